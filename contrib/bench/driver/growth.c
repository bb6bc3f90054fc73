/* How each tool's cost grows from the usual size limits to ten times as much. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "operations.h"

typedef enum { TIME, MEMORY, MEASURES } measure;
typedef struct {
  double of[MEASURES];
} usage;

/* Each operation gets its own peak of memory. */
static usage *usage_at(gw_arena *arena, uint32_t vertices) {
  gw_document *document = seeded_model(arena, FAMILY_RING, vertices, false).document;
  server *s = server_start_unlimited();
  server_call(s, "import_model", "\"model\":%s", family_json(arena, document, "random(never)"));
  usage *used = GW_NEW(arena, usage, operation_count);
  for (uint32_t i = 0; i < operation_count; i++) {
    if (!row_is_chosen(operations[i].label)) continue;
    server_call(s, "health", "%s",
                ""); /* The server frees the last call's memory after replying. */
    server_forget_peak(s);
    used[i].of[TIME] = operation_cost(s, &operations[i], document).cpu;
    used[i].of[MEMORY] = server_peak_bytes(s);
  }
  server_stop(s);
  return used;
}

void bench_growth(gw_arena *arena) {
  const usage *usual = usage_at(arena, 10000), *large = usage_at(arena, 100000);
  struct {
    const char *name, *label;
    double growth;
  } worst[MEASURES] = {{"time", "", NAN}, {"memory", "", NAN}};
  puts(
      "\n### Ten times the limits\n\nIn memory, on 100,000 vertices and, in brackets, over the "
      "same "
      "on 10,000.\n\n| Tool | CPU time | Peak memory |\n|---|--:|--:|");
  for (uint32_t i = 0; i < operation_count; i++) {
    if (!row_is_chosen(operations[i].label)) continue;
    double growth[MEASURES];
    bool exact_tour = strstr(operations[i].timed, "generate_paths");
    for (measure m = 0; m < MEASURES; m++) {
      growth[m] = isinf(large[i].of[m]) ? INFINITY : large[i].of[m] / usual[i].of[m];
      if (exact_tour || growth[m] <= worst[m].growth) continue;
      worst[m].growth = growth[m];
      worst[m].label = operations[i].label;
    }
    printf("| %s | %s (%s) | %s (%s) |\n", operations[i].label, show_time(large[i].of[TIME]),
           show_ratio(growth[TIME]), show_bytes(large[i].of[MEMORY]), show_ratio(growth[MEMORY]));
  }
  for (measure m = 0; m < MEASURES; m++)
    note_target(worst[m].growth, AT_MOST, 15, "Growth in %s at ten times the limits, at worst (%s)",
                worst[m].name, worst[m].label);
}
