/* On small random machines, every mutant that some test notices is noticed by ours. */
#include "graphwalker/suite.h"
#include "machine.h"

/* Returns how many mutants some test notices. Where taking edges can show one, looking at closed
 * edges must not be needed, unless the fault is in a guard. */
static unsigned check_all_noticed(const machine *m, machine_test test, const char *what,
                                  unsigned seed) {
  machine_mutants mutants = mutants_of_machine(m);
  unsigned visible = 0;
  for (uint32_t i = 0; i < mutants.count; i++) {
    const machine *wrong = &mutants.items[i].changed;
    if (!some_test_notices(m, wrong, true)) continue;
    bool sees_open = mutants.items[i].is_of_guard || !some_test_notices(m, wrong, false);
    CHECK_THAT(test_notices(m, wrong, test, sees_open), "%s, seed %u: mutant %u is missed", what,
               seed, i);
    visible++;
  }
  return visible;
}

/* False if the walk says that it cannot finish. */
static bool walk_machine(const gw_graph *graph, const char *generator, gw_walk_options options,
                         machine_test *test) {
  run *r = start(graph, generator, options);
  REQUIRE_THAT(r->walk, "%s", r->err.message);
  while (gw_walk_has_next(r->walk)) {
    if (!gw_walk_next(r->walk, 0, &r->err)) return false;
    gw_step step = gw_walk_step(r->walk);
    add_to_test(test, graph, step.element, step.reset);
    REQUIRE_THAT(step.number < 100000, "%s, seed %u, does not end", generator,
                 (unsigned)options.seed);
  }
  return true;
}

TEST(with_resets_each_generator_shows_every_visible_fault) {
  static const char *const generators[] = {
      "explore(fault_coverage(100))", "quick_random(fault_coverage(100))",
      "a_star(fault_coverage(100))", "shortest_all_paths(fault_coverage(100))",
      "random(fault_coverage(100))"};
  unsigned visible = 0, all = 0;
  for (unsigned seed = 0; seed < test_rounds(60, 3000); seed++) {
    machine m = draw_machine(seed, seed % 3);
    const char *generator = generators[seed % GW_COUNT(generators)];
    gw_walk_options options = {
        .seed = seed, .offline = true, .may_reset = true, .reset_cost = seed % 4 * 3};
    machine_test test = {0};
    REQUIRE_THAT(walk_machine(graph_of_machine(&m), generator, options, &test),
                 "%s, seed %u, fails", generator, seed);
    visible += check_all_noticed(&m, test, generator, seed);
    all += mutants_of_machine(&m).count;
  }
  CHECK_THAT(visible > all / 3 && visible < all - all / 10, "%u of %u is no fair sample", visible,
             all);
}

TEST(without_resets_a_run_that_completes_has_shown_them_all) {
  unsigned completed = 0, rounds = test_rounds(40, 2000);
  for (unsigned seed = 0; seed < rounds; seed++) {
    machine m = draw_machine(seed, seed % 2);
    machine_test test = {0};
    if (!walk_machine(graph_of_machine(&m), "explore(fault_coverage(100))",
                      (gw_walk_options){.seed = seed, .offline = true}, &test))
      continue;
    check_all_noticed(&m, test, "no resets", seed);
    completed++;
  }
  CHECK_THAT(completed > rounds / 4 && completed < rounds, "%u of %u is no fair sample", completed,
             rounds);
}

TEST(a_suite_shows_every_visible_fault) {
  for (unsigned seed = 0; seed < test_rounds(30, 1000); seed++) {
    machine m = draw_machine(seed, seed % 3);
    const gw_graph *graph = graph_of_machine(&m);
    gw_suite_options options = {.walk.generators = gw_generators_of(test_arena, graph->document,
                                                                    "a_star(fault_coverage(100))"),
                                .max_length = seed % 2 * 6,
                                .shards = 1};
    gw_suite suite;
    gw_error err;
    REQUIRE_THAT(gw_suite_make(test_arena, graph, &options, &suite, &err), "%s", err.message);
    machine_test test = {0};
    for (uint32_t i = 0; i < suite.paths.count; i++) {
      gw_suite_path path = suite.paths.items[i];
      CHECK(!options.max_length || path.edges <= options.max_length);
      for (uint32_t k = 0; k < path.steps.count; k++)
        add_to_test(&test, graph, path.steps.items[k], !k);
    }
    CHECK(options.max_length || !suite.verdict.reason);
    if (!suite.verdict.reason) check_all_noticed(&m, test, "suite", seed);
  }
}

TEST(explore_covers_the_edges_wherever_the_sweeper_does) {
  for (unsigned seed = 0; seed < test_rounds(60, 2000); seed++) {
    machine m = draw_machine(seed, seed % 2);
    const gw_graph *graph = graph_of_machine(&m);
    gw_walk_options options = {
        .seed = seed, .offline = true, .may_reset = seed % 3 == 0, .reset_cost = 10};
    CHECK_THAT(walk_machine(graph, "explore(edge_coverage(100))", options, &(machine_test){0}) ==
                   walk_machine(graph, "new_york_street_sweeper()", options, &(machine_test){0}),
               "seed %u", seed);
  }
}
