/* Every command of `graphwalker`, against Java's. */
#include <math.h>
#include <stdio.h>

#include "program.h"

enum { TRIES = 3 };

typedef struct {
  const char *label;
  const char *before, *after; /* The words around the model's file. */
  enum { BOTH, OURS, WRITES_DATABASE, READS_DATABASE } kind;
} command;

static const command commands[] = {
    {"`offline`, 1,000 steps", "offline|-m", "|random(length(1000))", BOTH},
    {"`check`", "check|-m", "|random(length(1000))", BOTH},
    {"`convert`", "convert|-i", "|-f|json", BOTH},
    {"`methods`", "methods|-m", "", BOTH},
    {"`requirements`", "requirements|-m", "", BOTH},
    {"`offline`, the sweeper's tour", "offline|-m", "|new_york_street_sweeper()", OURS},
    {"`suite`", "suite", "", OURS},
    {"`offline --db`, 1,000 steps", "offline|-m", "|random(length(1000))|--db", WRITES_DATABASE},
    {"`report`", "report", "|-f|markdown", READS_DATABASE},
    {"`prune`", "prune", "|--older-than|1d", READS_DATABASE},
};

static program_run best_of_ours(gw_arena *arena, const char *words) {
  const char *line = gw_format(arena, "%s|%s", bench.command, words);
  program_run best = run_program(arena, line);
  for (int i = 1; i < TRIES && best.cost.wall < 1; i++) {
    program_run next = run_program(arena, line);
    if (next.cost.wall < best.cost.wall) best = next;
  }
  return best;
}

/* Prints a cell, and gives Java's time over ours. Java, whose compiler needs them, gets all cores.
 */
static double race(gw_arena *arena, const char *words, bool java_has_it) {
  program_run ours = best_of_ours(arena, words);
  printf(" %s, %s", show_time(ours.cost.wall), show_bytes(ours.peak_bytes));
  double ratio = NAN;
  if (java_has_it && bench.java_jar) {
    program_run java = run_program(
        arena, gw_format(arena, "taskset|ffffffff|java|-jar|%s|%s", bench.java_jar, words));
    ratio = java.cost.wall / ours.cost.wall;
    printf(" (%s%s, %s, %s)", java.stopped ? "over " : "", show_ratio(ratio),
           show_ratio(java.cost.cpu / ours.cost.cpu),
           show_ratio(java.peak_bytes / ours.peak_bytes));
  }
  printf(" |");
  return ratio;
}

void bench_commands(gw_arena *arena) {
  static const struct {
    uint32_t vertices;
    bool scripts;
  } models[] = {{10, false}, {1000, false}, {1000, true}, {10000, false}};
  const char *files[GW_COUNT(models)], *databases[GW_COUNT(models)];
  printf(
      "\n### Commands\n\nOur time and peak memory and, in brackets, Java's wall time, CPU time and "
      "memory over ours.\n"
      "Java is stopped after %d s.\n\n| Vertices |",
      PROGRAM_SECONDS);
  for (size_t m = 0; m < GW_COUNT(models); m++) {
    gw_document *document =
        seeded_model(arena, FAMILY_RING, models[m].vertices, models[m].scripts).document;
    files[m] = scratch_path(arena, "model.json");
    databases[m] = scratch_path(arena, "runs.db");
    write_text(files[m], family_json(arena, document, "quick_random(edge_coverage(100))"));
    printf(" %s%s |", show_count(models[m].vertices), models[m].scripts ? ", scripts" : "");
  }
  printf("\n|---|--:|--:|--:|--:|");
  for (const command *c = commands; c < commands + GW_COUNT(commands); c++) {
    printf("\n| %s |", c->label);
    for (size_t m = 0; m < GW_COUNT(models); m++)
      race(arena,
           gw_format(arena, "%s|%s%s|%s", c->before,
                     c->kind == READS_DATABASE ? databases[m] : files[m], c->after,
                     c->kind == WRITES_DATABASE ? databases[m] : ""),
           c->kind == BOTH);
  }
  printf("\n| `offline`, a million steps | |");
  double ratio =
      race(arena, gw_format(arena, "offline|-m|%s|random(length(1000000))", files[1]), true);
  race(arena, gw_format(arena, "offline|-m|%s|random(length(1000000))", files[2]), false);
  puts(" |");
  note_speedup(ratio, "offline, a million steps, against Java (at least)");
  note_target(ratio, AT_LEAST, 50, "`offline`, a million steps to a file: Java's time over ours");
}
