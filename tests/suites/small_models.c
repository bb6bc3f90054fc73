/* Suites of small random models, judged by the toys' own rules and by brute force. */
#include <stdio.h>

#include "graphwalker/model_json.h"
#include "graphwalker/suite.h"
#include "suites/brute_force.h"
#include "support/test.h"

enum { SCRIPTED = WITH_GUARDS | WITH_VERTEX_ACTIONS };

typedef struct {
  unsigned features;
  toy_aim aim;
  bool capped;
  bool exact;
  unsigned most_excess; /* In percent of the optima's sum. */
} trial;

typedef struct {
  const toy *toy;
  const gw_graph *graph;
  gw_suite_options options;
  gw_suite suite;
  toy_set visited;
} specimen;

static bool is_start(const toy *t, uint32_t element) {
  return t->start[t->elements[element].model] == element;
}

static bool follows(const toy *t, toy_state state, gw_indexes steps, uint32_t i) {
  uint32_t element = steps.items[i];
  if (!i) return is_start(t, element);
  const toy_element *last = &t->elements[state.at];
  if (last->is_edge) return element == last->target;
  if (t->elements[element].is_edge) return t->elements[element].source == state.at;
  bool for_an_edge = i + 1 < steps.count && t->elements[steps.items[i + 1]].is_edge;
  return toy_are_linked(t, state.at, element) &&
         (for_an_edge || toy_needed(t, 0) & toy_bit(element));
}

static bool replays(const specimen *s, const gw_suite_path *path) {
  gw_error err;
  gw_walk_options options = gw_suite_replay(s->options.walk, path);
  gw_walk *walk = gw_walk_new(s->graph, &options, &err);
  uint32_t taken = 0;
  while (walk && gw_walk_has_next(walk) && gw_walk_next(walk, 0, &err) &&
         gw_walk_step(walk).element == path->steps.items[taken])
    taken++;
  gw_walk_free(walk);
  return taken == path->steps.count;
}

/* Each of these gives the fault that it finds, or NULL. */
static const char *judge_path(specimen *s, const gw_suite_path *path) {
  toy_state state = toy_first_state(s->toy);
  uint32_t edges = 0;
  for (uint32_t i = 0; i < path->steps.count; i++) {
    uint32_t element = path->steps.items[i];
    if (!follows(s->toy, state, path->steps, i)) return "a step does not follow";
    if (!toy_is_open(s->toy, state, element)) return "a guard is closed";
    state = toy_enter(s->toy, state, element);
    edges += s->toy->elements[element].is_edge;
  }
  s->visited |= state.visited;
  if (edges != path->edges) return "the length is wrong";
  if (s->options.max_length && edges > s->options.max_length) return "a path is over the cap";
  if (s->toy->elements[state.at].is_edge) return "a path ends on an edge";
  return replays(s, path) ? NULL : "a path does not replay";
}

static const char *judge_coverage(const specimen *s, trial plan) {
  const gw_verdict *verdict = &s->suite.verdict;
  toy_set missing = toy_needed(s->toy, s->visited), listed = 0;
  if (missing & reachable_within(s->toy, s->options.max_length)) return "it misses something";
  if (toy_is_done(s->toy, s->visited) != (verdict->reason == GW_NO_REASON))
    return "the verdict is wrong";
  for (uint32_t i = 0; i < verdict->count; i++) {
    gw_unreached entry = verdict->unreached[i];
    bool reachable = reachable_within(s->toy, 0) & toy_bit(entry.element);
    listed |= toy_bit(entry.element);
    if (entry.cause == GW_NOT_FOUND && plan.features & WITH_TALLIES) continue;
    if (entry.cause == GW_NOT_FOUND) return "a finite search is not complete";
    if (reachable && missing & toy_bit(entry.element) && entry.cause != GW_TOO_LONG)
      return "a cause is untrue";
  }
  if (listed & s->visited) return "something covered is listed";
  bool explained = verdict->total > verdict->count || toy_is_done(s->toy, s->visited | listed);
  return explained ? NULL : "something is not listed";
}

typedef struct {
  unsigned compared, optimal, split;
  uint64_t edges, least_edges;
} tally;

static const char *judge_length(const specimen *s, trial plan, tally *sum) {
  toy_set edges = s->visited & toy_needed(s->toy, 0);
  optimum best = best_suite(s->toy, s->options.max_length, edges);
  if (!best.known) return NULL;
  sum->compared++;
  sum->optimal += s->suite.edges == best.edges;
  sum->edges += s->suite.edges;
  sum->least_edges += best.edges;
  if (s->suite.edges < best.edges) return "the brute force is beaten";
  if (plan.exact && s->suite.edges > best.edges) return "it has too many edges";
  return plan.exact && s->suite.paths.count != best.paths ? "it has too many paths" : NULL;
}

static const char *judge(gw_arena *arena, specimen *s, trial plan, tally *sum) {
  gw_error err;
  if (!gw_suite_make(arena, s->graph, &s->options, &s->suite, &err))
    return toy_is_open(s->toy, toy_first_state(s->toy), s->toy->start[0]) ? "it fails" : NULL;
  const char *fault = NULL;
  for (uint32_t i = 0; i < s->suite.paths.count && !fault; i++)
    fault = judge_path(s, &s->suite.paths.items[i]);
  sum->split += s->suite.paths.count > 1;
  if (!fault) fault = judge_coverage(s, plan);
  return fault || !plan.most_excess ? fault : judge_length(s, plan, sum);
}

static void try_on(unsigned models, trial plan) {
  unsigned rounds = test_rounds(models, 50 * models), faults = 0;
  tally sum = {0};
  gw_arena arena = {0};
  for (unsigned seed = 1; seed <= rounds && faults < 3; seed++) {
    unsigned features = plan.features | (seed % 2 ? WITH_SHARED_STATES : 0);
    specimen s = {.toy = toy_draw(&arena, seed, features, plan.aim)};
    gw_document *document = toy_document(&arena, s.toy, "random");
    s.graph = gw_graph_new(&arena, document);
    s.options = (gw_suite_options){.walk.generators = gw_generators_of(&arena, document, NULL),
                                   .max_length = plan.capped ? 1 + seed / 2 % 6 : 0,
                                   .shards = 1};
    const char *fault = judge(&arena, &s, plan, &sum);
    if (fault) {
      gw_text model = {.arena = &arena};
      gw_json_print(&model, gw_document_to_json(document));
      test_fail(__FILE__, __LINE__, "seed %u, cap %u: %s: %s", seed, s.options.max_length, fault,
                model.bytes);
      faults++;
    }
    gw_arena_reset(&arena);
  }
  gw_arena_free(&arena);
  CHECK_THAT(sum.split > rounds / 40, "a poor sample: %u suites of several paths", sum.split);
  if (!plan.most_excess) return;
  printf("%u of %u are shortest; in all, %.4f of the optimum\n", sum.optimal, sum.compared,
         (double)sum.edges / (double)sum.least_edges);
  CHECK(sum.compared > rounds * 2 / 3);
  CHECK(100 * sum.edges <= (100 + plan.most_excess) * sum.least_edges);
}

TEST(without_guards_a_suite_has_the_fewest_edges_and_then_the_fewest_paths) {
  try_on(2000, (trial){.aim = ALL_EDGES, .exact = true, .most_excess = 1});
}

TEST(with_guards_a_suite_covers_all_that_can_be_reached) {
  try_on(1000, (trial){SCRIPTED, ALL_EDGES, .most_excess = 2});
  try_on(200, (trial){SCRIPTED | WITH_TALLIES, ALL_EDGES, .most_excess = 2});
}

TEST(under_a_cap_a_suite_covers_all_that_is_near_enough) {
  try_on(500, (trial){0, ALL_EDGES, true, .most_excess = 3});
  try_on(1000, (trial){SCRIPTED, ALL_EDGES, true, .most_excess = 3});
}

TEST(a_suite_meets_any_condition_that_can_be_met) {
  try_on(1000, (trial){.features = SCRIPTED, .aim = ANY_CONDITION});
  try_on(1000, (trial){.features = SCRIPTED, .aim = ANY_CONDITION, .capped = true});
}

TEST(paths_from_other_starts_are_legal_too) {
  try_on(600, (trial){.features = SCRIPTED | WITH_OTHER_STARTS, .aim = ALL_EDGES});
}
