/* Runs the sections that its arguments name. contrib/bench/run sets its environment. */
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "graphwalker/json.h"
#include "graphwalker/random.h"

settings bench;

static const struct {
  const char *name, *about;
  void (*run)(gw_arena *arena);
  bool timed; /* Nothing else may run meanwhile. */
} sections[] = {
    {"lengths", "walks against the optimum over many seeds, on drawn and real models",
     bench_lengths, false},
    {"memory", "64 executions against the reference; ten million steps", bench_memory, false},
    {"walks", "the planners' length, time and memory on large models", bench_walks, true},
    {"planners", "time to the first edge, against the reference", bench_peer_planners, true},
    {"start", "time to the first reply, against the floor", bench_start, true},
    {"steps", "a step in memory, against the reference and the floors", bench_steps, true},
    {"durability", "a step with --db, against a bare commit; resuming", bench_durability, true},
    {"tools", "every tool, in memory and with --db, against the reference", bench_tools, true},
    {"commands", "every command, against Rust's and Java's", bench_commands, true},
    {"growth", "every tool at ten times the size limits", bench_growth, true},
};

static int usage(FILE *to) {
  fputs(
      "Usage: contrib/dev bench [OPTION]... [SECTION]...\n"
      "Prints Markdown. With no section it runs them all.\n"
      "  --docs        put the targets and the plots into docs/performance.md\n"
      "  --quick       a tenth of the steps and seeds in the long runs\n"
      "  --cpu         take CPU time for wall time, on a busy machine; it hides waits for the "
      "disk\n"
      "  --only=TEXT   only the tools, commands or families whose label has this text\n"
      "  --vertices=N  only models of this size: 10, 1000 or 10000\n"
      "  --no-peers    measure this project alone\n"
      "  --seed=N      repeat a run's models; they are otherwise new each time\n"
      "  --real=DIR    take the real models from the JSON files under this folder\n",
      to);
  for (size_t i = 0; i < GW_COUNT(sections); i++)
    fprintf(to, "  %-13s %s\n", sections[i].name, sections[i].about);
  return to == stdout ? 0 : 2;
}

static const char *setting(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

bool row_is_chosen(const char *label) { return !bench.only || strstr(label, bench.only); }

bool size_is_chosen(uint32_t vertices) { return !bench.vertices || bench.vertices == vertices; }

static bool read_options(int argc, char **argv) {
  static const struct option options[] = {{"quick", no_argument, NULL, 'q'},
                                          {"cpu", no_argument, NULL, 'c'},
                                          {"only", required_argument, NULL, 'o'},
                                          {"vertices", required_argument, NULL, 'v'},
                                          {"seed", required_argument, NULL, 's'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
  for (int letter; (letter = getopt_long(argc, argv, "", options, NULL)) != -1;) {
    if (letter == '?') return false;
    if (letter == 'h') exit(usage(stdout));
    if (letter == 'o') bench.only = optarg;
    if (letter == 'v') bench.vertices = (uint32_t)strtoul(optarg, NULL, 10);
    if (letter == 's') bench.seed = strtoull(optarg, NULL, 10);
    bench.quick |= letter == 'q';
    bench.by_cpu |= letter == 'c';
  }
  return true;
}

/* A bit for the section of this name; 0 if there is none. */
static unsigned section_named(const char *name) {
  for (size_t i = 0; i < GW_COUNT(sections); i++)
    if (strcmp(name, sections[i].name) == 0) return 1U << i;
  return 0;
}

int main(int argc, char **argv) {
  static gw_arena arena;
  const char *build = setting("BENCH_BUILD");
  bench = (settings){.reference = setting("BENCH_REFERENCE"),
                     .rust = setting("BENCH_RUST"),
                     .memory_folder = setting("BENCH_MEMORY_FOLDER"),
                     .core = setting("BENCH_CORE"),
                     .all_cores = setting("BENCH_ALL_CORES"),
                     .java_jar = setting("BENCH_JAVA_JAR"),
                     .folder = setting("BENCH_FOLDER"),
                     .seed = gw_random_seed() % 1000000};
  if (!read_options(argc, argv) || !build) return usage(stderr);
  unsigned chosen = 0;
  for (int i = optind; i < argc; i++) {
    if (!section_named(argv[i])) return usage(stderr);
    chosen |= section_named(argv[i]);
  }
  for (char *path = strtok(gw_format(&arena, "%s", getenv("BENCH_MODELS")), "\n"); path;
       path = strtok(NULL, "\n"))
    GW_PUSH(&arena, &bench.real_models, path);
  bench.server = gw_format(&arena, "%s/graphwalker-mcp", build);
  bench.command = gw_format(&arena, "%s/graphwalker", build);
  bench.floor = gw_format(&arena, "%s/contrib/bench/floor", build);

  gw_json_use(&arena);
  setvbuf(stdout, NULL, _IOLBF, 0);
  printf("The models' seed is %" PRIu64 ".\n", bench.seed);
  if (!chosen || chosen & section_named("tools")) begin_largest_draft(&arena);
  for (size_t i = 0; i < GW_COUNT(sections); i++) {
    if (chosen && !(chosen & 1U << i)) continue;
    gw_arena section = {0};
    double began = now();
    if (sections[i].timed) await_largest_draft();
    gw_json_use(&section);
    sections[i].run(&section);
    gw_json_use(&arena);
    gw_arena_free(&section);
    fprintf(stderr, "bench: %s took %.0f s\n", sections[i].name, now() - began);
  }
  print_targets();
  write_plot(gw_format(&arena, "%s/plot.svg", bench.folder));
  return 0;
}
