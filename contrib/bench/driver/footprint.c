/* What the server costs by being there: its start, and its memory. */
#include <stdio.h>

#include "server.h"

enum { STARTS = 41, EXECUTIONS = 64, STEPS_EACH = 10 };

static void print_heading(const char *title) {
  printf("\n### %s\n\n| | In memory | With `--db` | Reference |\n|---|--:|--:|--:|\n", title);
}

void bench_start(gw_arena *arena) {
  (void)arena;
  static const server_kind kinds[] = {IN_MEMORY, ON_DISK, FLOOR, REFERENCE};
  double times[GW_COUNT(kinds)][STARTS], typical[FLOOR + 1];
  for (int i = 0; i < STARTS; i++)
    for (size_t k = 0; k < GW_COUNT(kinds); k++) {
      server *s = server_start(kinds[k], NULL);
      times[k][i] = s->start_up;
      server_stop(s);
    }
  for (size_t k = 0; k < GW_COUNT(kinds); k++) typical[kinds[k]] = median(times[k], STARTS);
  print_heading("Start");
  printf("| Start to first reply | %s | %s | %s |\n", show_time(typical[IN_MEMORY]),
         show_time(typical[ON_DISK]), show_time(typical[REFERENCE]));
  printf("| Floor: an empty program with the same libraries | %s | | |\n",
         show_time(typical[FLOOR]));
  note_target(typical[IN_MEMORY] / typical[FLOOR], AT_MOST, 1.3,
              "Start to first reply over that of an empty program");
}

static double peak_with_executions(server_kind kind, const char *model) {
  server *s = server_start(kind, NULL);
  for (int i = 0; i < EXECUTIONS; i++) {
    server_start_execution(s, model);
    server_steps(s, STEPS_EACH);
  }
  double peak = s->broken ? cost_of_failure(s->ours).wall : server_peak_bytes(s);
  server_stop(s);
  return peak;
}

static void measure_long_run(const char *model) {
  uint32_t steps = bench.quick ? 1000000 : 10000000;
  server *s = server_start(IN_MEMORY, NULL);
  server_start_execution(s, model);
  double peaks[2];
  for (uint32_t half = 0; half < 2; half++) {
    server_hurry(s, steps / 2);
    peaks[half] = server_peak_bytes(s);
    printf("| Peak memory after %s steps | %s | | |\n",
           show_count((half + 1) * (uint64_t)steps / 2), show_bytes(peaks[half]));
  }
  server_stop(s);
  note_target(peaks[1] / peaks[0], AT_MOST, 1.05, "Memory after %s steps over that at half way",
              show_count(steps));
}

void bench_memory(gw_arena *arena) {
  print_heading("Memory");
  const char *model =
      family_json(arena, seeded_model(arena, FAMILY_RING, 1000, false).document, "random(never)");
  double ours = peak_with_executions(IN_MEMORY, model),
         peer = peak_with_executions(REFERENCE, model);
  printf("| Peak memory with %d executions of 1,000 vertices | %s | %s | %s |\n", EXECUTIONS,
         show_bytes(ours), show_bytes(peak_with_executions(ON_DISK, model)), show_bytes(peer));
  note_target(peer / ours, AT_LEAST, 4, "Memory with %d executions: the reference's over ours",
              EXECUTIONS);
  if (row_is_chosen("steps")) measure_long_run(model);
}
