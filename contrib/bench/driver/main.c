/* Runs the sections that its arguments name. contrib/bench/run sets its environment. */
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
} sections[] = {
    {"walks", "length against the optimum, time and memory, for each family", bench_walks},
    {"planners", "time to the first edge, against the reference", bench_peer_planners},
    {"steps", "a step in memory, against the reference and the floors", bench_steps},
    {"durability", "a step with --db, against a bare commit; resuming", bench_durability},
    {"tools", "every tool, in memory and with --db, against the reference", bench_tools},
    {"commands", "every command, against Java's", bench_commands},
    {"footprint", "start-up time and memory", bench_footprint},
    {"growth", "every tool at ten times the size limits", bench_growth},
};

static int usage(FILE *to) {
  fputs(
      "Usage: contrib/dev bench [--docs] [--long] [--seed=N] [--model=FILE]... [SECTION]...\n"
      "Prints Markdown. With no section it runs them all.\n"
      "  --docs        put the figures and the plot into docs/performance.md\n"
      "  --long        ten times the steps in the long runs\n"
      "  --seed=N      repeat a run's models; they are otherwise new each time\n"
      "  --model=FILE  also time the tools on this JSON file, which has one model\n",
      to);
  for (size_t i = 0; i < GW_COUNT(sections); i++)
    fprintf(to, "  %-13s %s\n", sections[i].name, sections[i].about);
  return to == stdout ? 0 : 2;
}

static const char *value_of(const char *argument, const char *option) {
  return strncmp(argument, option, strlen(option)) == 0 ? argument + strlen(option) : NULL;
}

static const char *setting(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

/* `chosen` gets a bit for each section. */
static bool read_argument(gw_arena *arena, const char *argument, unsigned *chosen) {
  const char *seed = value_of(argument, "--seed="), *model = value_of(argument, "--model=");
  bool thorough = strcmp(argument, "--long") == 0;
  if (seed) bench.seed = strtoull(seed, NULL, 10);
  if (model) GW_PUSH(arena, &bench.real_models, model);
  bench.thorough |= thorough;
  for (size_t i = 0; i < GW_COUNT(sections); i++) {
    if (strcmp(argument, sections[i].name) != 0) continue;
    *chosen |= 1U << i;
    return true;
  }
  return seed || model || thorough;
}

int main(int argc, char **argv) {
  static gw_arena arena;
  const char *build = setting("BENCH_BUILD");
  bench = (settings){.reference = setting("BENCH_REFERENCE"),
                     .java_jar = setting("BENCH_JAVA_JAR"),
                     .folder = setting("BENCH_FOLDER"),
                     .seed = gw_random_seed() % 1000000};
  unsigned chosen = 0;
  for (int i = 1; i < argc; i++)
    if (!read_argument(&arena, argv[i], &chosen))
      return usage(strcmp(argv[i], "--help") ? stderr : stdout);
  if (!build || !bench.folder) return usage(stderr);
  bench.server = gw_format(&arena, "%s/graphwalker-mcp", build);
  bench.command = gw_format(&arena, "%s/graphwalker", build);
  bench.floor = gw_format(&arena, "%s/contrib/bench/floor", build);

  setvbuf(stdout, NULL, _IOLBF, 0);
  printf("The models' seed is %" PRIu64 ".\n", bench.seed);
  for (size_t i = 0; i < GW_COUNT(sections); i++) {
    if (chosen && !(chosen & 1U << i)) continue;
    gw_arena section = {0};
    double began = now();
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
