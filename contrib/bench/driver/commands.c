/* Every command of `graphwalker`, against Rust's and Java's. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "program.h"

enum { TRIES = 3, TARGET_VERTICES = 1000 };

typedef enum { OURS, RUST, JAVA, RUNNERS } runner;

typedef struct {
  const char *label;
  const char *before, *after; /* The words around the model's file. */
  enum { SHARED, TARGETED, OURS_ALONE, WRITES_DATABASE, READS_DATABASE } kind;
  uint32_t lines; /* A run that prints fewer has failed. */
} command;

static const command commands[] = {
    {"`offline`, 1,000 steps", "offline|-m", "|random(length(1000))", SHARED, 1000},
    /* The peers take a condition that is 99.9999% met as met. */
    {"`offline`, a million steps", "offline|-m", "|random(length(1000000))", TARGETED, 999999},
    {"`check`", "check|-m", "|random(length(1000))", SHARED, 1},
    {"`convert`", "convert|-i", "|-f|json", SHARED, 1},
    {"`methods`", "methods|-m", "", SHARED, 10},
    {"`requirements`", "requirements|-m", "", SHARED, 0},
    {"`offline`, the sweeper's tour", "offline|-m", "|new_york_street_sweeper()", OURS_ALONE, 20},
    {"`suite`", "suite|-g", "", OURS_ALONE, 1},
    {"`offline --db`, 1,000 steps", "offline|-m", "|random(length(1000))|--db", WRITES_DATABASE,
     1000},
    {"`report`", "report", "|-f|markdown", READS_DATABASE, 1},
    {"`prune`", "prune", "|--older-than|1d", READS_DATABASE, 1},
};

typedef struct {
  uint32_t vertices;
  bool scripts;
  const char *title, *file, *database;
} input;

static uint32_t lines_in(const char *path) {
  gw_arena scratch = {0};
  uint32_t count = count_of("\n", read_text(&scratch, path));
  gw_arena_free(&scratch);
  return count;
}

/* NULL for a peer that is absent. Java, whose compiler needs them, gets all cores. */
static const char *program_of(gw_arena *arena, runner who) {
  if (who != JAVA) return who == OURS ? bench.command : bench.rust;
  return bench.java_jar
             ? gw_format(arena, "taskset|-c|%s|java|-jar|%s", bench.all_cores, bench.java_jar)
             : NULL;
}

static program_run best_run(gw_arena *arena, runner who, const command *c, const input *in) {
  const program_run failure = {cost_of_failure(who == OURS), NAN, NULL};
  const char *program = program_of(arena, who);
  if (!program || (who != OURS && c->kind > TARGETED)) return failure;
  const char *line = gw_format(arena, "%s|%s|%s%s|%s", program, c->before,
                               c->kind == READS_DATABASE ? in->database : in->file, c->after,
                               c->kind == WRITES_DATABASE ? in->database : "");
  /* The database holds a plan, which is no pass. */
  int exit_status = strcmp(c->before, "report") == 0;
  program_run best = run_program_expecting(arena, line, who == OURS, exit_status);
  if (isfinite(best.cost.wall) && !best.cost.stopped && lines_in(best.output) < c->lines) {
    fprintf(stderr, "bench: this printed too little: %s\n", line);
    return failure;
  }
  for (int i = 1; i < TRIES && best.cost.wall < 0.5; i++) {
    program_run next = run_program_expecting(arena, line, who == OURS, exit_status);
    if (next.cost.wall < best.cost.wall) best = next;
  }
  return best;
}

static void race(gw_arena *arena, const command *c, const input *in) {
  static const char *const names[RUNNERS] = {[RUST] = "Rust", [JAVA] = "Java"};
  static const double targets[RUNNERS] = {[RUST] = 2, [JAVA] = 50};
  program_run ours = best_run(arena, OURS, c, in);
  printf("| %s | %s | %s | %s |", c->label, in->title, show_time(ours.cost.wall),
         show_bytes(ours.peak_bytes));
  for (runner who = RUST; who < RUNNERS; who++) {
    program_run peer = best_run(arena, who, c, in);
    if (!isnan(peer.cost.wall))
      printf(" %s, %s, %s", show_speedup(peer.cost, ours.cost),
             show_ratio(peer.cost.cpu / ours.cost.cpu),
             show_ratio(peer.peak_bytes / ours.peak_bytes));
    printf(" |");
    if (c->kind != TARGETED) continue;
    note_race(peer.cost, ours.cost, targets[who], "%s (%s): %s's time over ours", c->label,
              in->title, names[who]);
    if (!in->scripts) note_bar(peer.cost, ours.cost, "%s, against %s", c->label, names[who]);
  }
  puts("");
}

void bench_commands(gw_arena *arena) {
  input inputs[] = {{.vertices = 10},
                    {.vertices = 1000},
                    {.vertices = 1000, .scripts = true},
                    {.vertices = 10000}};
  for (input *in = inputs; in < inputs + GW_COUNT(inputs); in++) {
    gw_document *document = seeded_model(arena, FAMILY_RING, in->vertices, in->scripts).document;
    in->title = gw_format(arena, "%s%s", show_count(in->vertices), in->scripts ? ", scripts" : "");
    in->file = scratch_path(arena, "model.json");
    in->database = scratch_path(arena, "runs.db");
    write_text(in->file, family_json(arena, document, "quick_random(edge_coverage(100))"));
  }
  puts(
      "\n### Commands\n\nFor a peer: its wall time, CPU time and memory over ours.\n\n"
      "| Command | Vertices | Our time | Our memory | Rust | Java |\n|---|--:|--:|--:|--:|--:|");
  for (const command *c = commands; c < commands + GW_COUNT(commands); c++)
    for (const input *in = inputs; in < inputs + GW_COUNT(inputs); in++)
      if (row_is_chosen(c->label) && size_is_chosen(in->vertices) &&
          (c->kind != TARGETED || in->vertices == TARGET_VERTICES))
        race(arena, c, in);
}
