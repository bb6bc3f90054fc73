/* The generators against a brute-force search, on thousands of small random models. Of each kind
 * of fault, the smallest case is shown. */
#include <string.h>

#include "judge.h"
#include "support/test.h"

enum { SCRIPTED = WITH_GUARDS | WITH_VERTEX_ACTIONS };
static const unsigned usual_features[] = {0,
                                          WITH_GUARDS,
                                          SCRIPTED,
                                          WITH_SHARED_STATES,
                                          WITH_SHARED_STATES | WITH_GUARDS,
                                          WITH_SHARED_STATES | SCRIPTED};

typedef struct {
  ruling smallest;
  unsigned count;
} fault_kind;
typedef GW_LIST(fault_kind) fault_kinds;

static void note(fault_kinds *kinds, ruling found) {
  uint32_t i = 0;
  while (i < kinds->count && strcmp(kinds->items[i].smallest.fault, found.fault) != 0) i++;
  if (i == kinds->count) GW_PUSH(test_arena, kinds, (fault_kind){.smallest.size = UINT32_MAX});
  kinds->items[i].count++;
  if (found.size >= kinds->items[i].smallest.size) return;
  found.details = gw_copy_text(test_arena, found.details);
  kinds->items[i].smallest = found;
}

/* Adds each of the usual sets of features to the trial's own, in turn. */
static void try_on(unsigned models, trial plan) {
  unsigned rounds = test_rounds(models, 50 * models), judged = 0, finished = 0;
  fault_kinds kinds = {0};
  gw_arena arena = {0};
  for (unsigned seed = 1; seed <= rounds; seed++) {
    trial one = plan;
    one.features |= usual_features[seed % GW_COUNT(usual_features)];
    ruling result = judge(&arena, one, seed);
    judged += result.judged;
    finished += result.finished;
    if (result.fault) note(&kinds, result);
    gw_arena_reset(&arena);
  }
  gw_arena_free(&arena);
  for (fault_kind *kind = kinds.items; kind && kind != kinds.items + kinds.count; kind++)
    test_fail(__FILE__, __LINE__, "%s, on %u of %u models: %s; %s", plan.generator, kind->count,
              judged, kind->smallest.fault, kind->smallest.details);
  CHECK_THAT(judged > rounds * 9 / 10 && finished > judged / 6 && finished < judged * 19 / 20,
             "a poor sample: of %u models, %u judged and %u finished", rounds, judged, finished);
}

static const trial random_walk = {.generator = "random", .aim = ANY_CONDITION, .promise = LEGAL};
static const trial weighted_walk = {
    .generator = "weighted_random", .aim = ANY_CONDITION, .promise = LEGAL};
static const trial all_paths = {
    .generator = "shortest_all_paths", .aim = ANY_CONDITION, .promise = LEGAL};
static const trial quick = {.generator = "quick_random", .aim = ANY_CONDITION, .promise = FINISHES};
static const trial quick_tour = {
    .generator = "quick_random", .aim = ALL_EDGES, .promise = FINISHES};
static const trial sweeper = {
    .generator = "new_york_street_sweeper", .aim = ALL_EDGES, .promise = FEWEST_EDGES};
static const trial a_star = {.generator = "a_star", .aim = ONE_TARGET, .promise = FEWEST_JUMPS};
static const trial a_star_to_all = {
    .generator = "a_star", .aim = ANY_CONDITION, .promise = FEWEST_JUMPS};

TEST(random_walks_are_legal_and_end_truthfully) {
  try_on(1500, random_walk);
  try_on(500, weighted_walk);
}

TEST(a_star_is_exactly_shortest_to_a_target) { try_on(1500, a_star); }
TEST(a_star_is_exactly_shortest_for_any_condition) { try_on(1000, a_star_to_all); }
TEST(the_sweeper_is_exactly_shortest) { try_on(1500, sweeper); }
TEST(shortest_all_paths_is_legal_and_ends_truthfully) { try_on(500, all_paths); }

TEST(quick_random_finishes_whenever_some_walk_can) {
  try_on(1000, quick);
  try_on(1000, quick_tour);
}

/* Tries each kind of generator with more features, and promises no more than `at_most`. */
static void try_all(trial changes, promise at_most) {
  const trial trials[] = {random_walk, quick, sweeper, a_star};
  for (size_t i = 0; i < GW_COUNT(trials); i++) {
    changes.generator = trials[i].generator;
    changes.aim = trials[i].aim;
    changes.promise = trials[i].promise < at_most ? trials[i].promise : at_most;
    try_on(250, changes);
  }
}

TEST(counters_without_a_bound_break_no_promise) {
  try_all((trial){.features = WITH_GUARDS | WITH_TALLIES}, FEWEST_JUMPS);
}

TEST(planners_plan_again_when_the_client_sets_data) {
  try_all((trial){.features = WITH_GUARDS, .client_sets_data = true}, FEWEST_JUMPS);
}

TEST(another_models_start_is_taken_only_when_nothing_can_be_gained) {
  try_all((trial){.features = WITH_SHARED_STATES | WITH_OTHER_STARTS}, FINISHES);
}

TEST(a_restored_walk_equals_an_undisturbed_one) {
  try_all((trial){.restores = true}, LEGAL);
  try_all((trial){.features = WITH_OTHER_STARTS, .client_sets_data = true, .restores = true},
          LEGAL);
}
