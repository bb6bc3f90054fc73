/* Shrinking below the server: very long walks, and stored state that is damaged. */
#include <stdio.h>
#include <string.h>

#include "graphwalker/model_json.h"
#include "graphwalker/random.h"
#include "graphwalker/shrink.h"
#include "support/test.h"

enum { HUB, LEFT, RIGHT, RARE, OUT };

static const gw_graph *graph_of(const char *text) {
  gw_error err;
  const gw_document *document =
      gw_document_from_json(test_arena, gw_json_parse(test_arena, text, strlen(text), &err), &err);
  REQUIRE_THAT(document, "%s", err.message);
  return gw_graph_new(test_arena, document);
}

/* With no `path`, by the model's generator. */
static gw_walk *walk_of(const gw_graph *graph, gw_indexes path) {
  gw_error err;
  gw_walk_options options = {.generators = gw_generators_of(test_arena, graph->document, NULL),
                             .path = path};
  gw_walk *walk = gw_walk_new(graph, &options, &err);
  REQUIRE_THAT(walk, "%s", err.message);
  return walk;
}

/* Loops at one vertex. `left` counts in n, and `out` has the guard. */
static const gw_graph *hub(const char *guard) {
  return graph_of(gw_format(
      test_arena,
      "{\"models\":[{\"startElementId\":\"v\",\"actions\":[\"n = 0\"],\"vertices\":[{\"id\":\"v\"}]"
      ",\"generator\":\"random(never)\",\"edges\":["
      "{\"id\":\"left\",\"sourceVertexId\":\"v\",\"targetVertexId\":\"v\",\"actions\":[\"n++\"]},"
      "{\"id\":\"right\",\"sourceVertexId\":\"v\",\"targetVertexId\":\"v\"},"
      "{\"id\":\"rare\",\"sourceVertexId\":\"v\",\"targetVertexId\":\"v\"},"
      "{\"id\":\"out\",\"sourceVertexId\":\"v\",\"targetVertexId\":\"v\",\"guard\":\"%s\"}]}]}",
      guard));
}

/* Left and right in turn, but for one rare move, and then out. */
static gw_trace long_trace(uint32_t moves, uint32_t rare_move) {
  gw_trace trace = {0};
  for (uint32_t move = 0; move <= moves; move++) {
    GW_PUSH(test_arena, &trace.steps, HUB);
    GW_PUSH(test_arena, &trace.steps,
            move == moves       ? OUT
            : move == rare_move ? RARE
                                : LEFT + move % 2);
  }
  return trace;
}

static uint32_t visits_to(gw_indexes steps, uint32_t element) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < steps.count; i++) count += steps.items[i] == element;
  return count;
}

/* Ends the test if one of them is not legal. */
static gw_indexes take_steps(const gw_graph *graph, gw_indexes path, uint32_t count) {
  gw_walk *walk = walk_of(graph, path);
  gw_indexes steps = {0};
  gw_error err;
  while (steps.count < count && gw_walk_next(walk, 0, &err))
    GW_PUSH(test_arena, &steps, gw_walk_step(walk).element);
  gw_walk_free(walk);
  REQUIRE_THAT(steps.count == count, "%s", err.message);
  return steps;
}

typedef struct {
  uint32_t steps, reruns;
  size_t most_memory;
  bool minimal;
} outcome;

/* As a server does it, each proposal starts from the stored state. The failure needs `cause` so
 * many `times`. */
static outcome shrink_walk(const gw_graph *graph, gw_trace failed, uint32_t cause, uint32_t times) {
  gw_walk *walk = walk_of(graph, (gw_indexes){0});
  gw_text state = {.arena = test_arena};
  outcome end = {0};
  for (bool more = true; more;) {
    gw_arena arena = {0};
    gw_shrink *shrink = gw_shrink_new(&arena, walk, failed);
    CHECK(!state.length || gw_shrink_restore(shrink, (gw_reader){(unsigned char *)state.bytes,
                                                                 state.length, false}));
    gw_trace candidate;
    more = gw_shrink_propose(shrink, &candidate);
    if (more) take_steps(graph, candidate.steps, candidate.steps.count);
    gw_shrink_judge(shrink,
                    visits_to(candidate.steps, cause) >= times ? GW_RERUN_FAILED : GW_RERUN_PASSED,
                    candidate.steps.count);
    gw_text_clear(&state);
    gw_shrink_save(shrink, &state);
    gw_shrunk result = gw_shrink_result(shrink);
    end = (outcome){result.shortest.steps.count, result.reruns,
                    arena.used > end.most_memory ? arena.used : end.most_memory, result.minimal};
    gw_arena_free(&arena);
  }
  gw_walk_free(walk);
  printf("%u steps to %u in %u reruns\n", failed.steps.count, end.steps, end.reruns);
  return end;
}

TEST(one_early_cause_in_100000_steps_takes_few_reruns_and_little_memory) {
  outcome end = shrink_walk(hub("true"), long_trace(50000, 123), RARE, 1);
  CHECK_NUMBER(end.steps, 4);
  CHECK(end.minimal);
  CHECK(end.reruns <= 30);
  CHECK(end.most_memory < 100 * (size_t)100000);
}

TEST(a_failure_that_needs_many_moves_takes_a_few_reruns_for_each) {
  outcome end = shrink_walk(hub("true"), long_trace(1000, GW_NONE), RIGHT, 50);
  CHECK_NUMBER(end.steps, 2 * 50 + 2);
  CHECK(end.minimal);
  CHECK(end.reruns <= 4 * 50);
}

TEST(a_guard_that_needs_a_thousand_moves_takes_one_rerun) {
  outcome end = shrink_walk(hub("n >= 1000"), long_trace(5000, GW_NONE), OUT, 1);
  CHECK_NUMBER(end.steps, 2 * 1000 + 2);
  CHECK_NUMBER(end.reruns, 1);
  CHECK(end.minimal);
}

TEST(a_walk_too_long_to_check_in_full_ends_and_is_not_called_minimal) {
  outcome end = shrink_walk(hub("n >= 20000"), long_trace(50000, GW_NONE), OUT, 1);
  CHECK_NUMBER(end.steps, 2 * 20000 + 2);
  CHECK(!end.minimal);
}

/* A ring, and from each vertex an edge to any other, of which some flip a flag and some need one.
 */
static const gw_graph *ring_with_flags(uint32_t size, uint32_t flags) {
  gw_text text = {.arena = test_arena};
  uint64_t random = 1;
  gw_text_add(
      &text,
      "{\"models\":[{\"generator\":\"random(never)\",\"startElementId\":\"v0\",\"vertices\":[");
  for (uint32_t i = 0; i < size; i++)
    gw_text_add_format(&text, "%s{\"id\":\"v%u\"}", i ? "," : "", i);
  for (uint32_t i = 0; i < 2 * size; i++) {
    uint32_t flag = i / 5 % flags;
    gw_text_add_format(&text,
                       "%s{\"id\":\"e%u\",\"sourceVertexId\":\"v%u\",\"targetVertexId\":\"v%u\"",
                       i ? "," : "],\"edges\":[", i, i % size,
                       i < size ? (i + 1) % size : gw_random_below(&random, size));
    if (i >= size && i % 5 == 0)
      gw_text_add_format(&text, ",\"actions\":[\"f%u = !f%u\"]", flag, flag);
    if (i >= size && i % 5 == 1) gw_text_add_format(&text, ",\"guard\":\"f%u\"", flag);
    gw_text_add(&text, "}");
  }
  gw_text_add(&text, "]}]}");
  return graph_of(text.bytes);
}

TEST(a_model_too_large_for_exact_search_still_gets_legal_candidates_and_a_short_walk) {
  const gw_graph *graph = ring_with_flags(1000, 10);
  gw_trace failed = {.steps = take_steps(graph, (gw_indexes){0}, 5000)};
  outcome end = shrink_walk(graph, failed, failed.steps.items[4201], 1);
  /* Two ways across this ring, and their guards, come to about 50 steps. */
  CHECK(end.steps <= 100);
  CHECK(end.reruns <= 40);
}

TEST(damaged_state_is_refused_or_still_leads_to_an_end) {
  gw_walk *walk = walk_of(hub("n > 1"), (gw_indexes){0});
  gw_trace failed = long_trace(8, 2), candidate;
  gw_shrink *shrink = gw_shrink_new(test_arena, walk, failed);
  gw_shrink_propose(shrink, &candidate);
  gw_shrink_judge(shrink, GW_RERUN_PASSED, candidate.steps.count);
  gw_shrink_propose(shrink, &candidate);
  gw_text state = {.arena = test_arena};
  gw_shrink_save(shrink, &state);
  for (size_t at = 0; at < state.length; at++) {
    unsigned char *bytes = gw_copy(test_arena, state.bytes, state.length);
    CHECK(
        !gw_shrink_restore(gw_shrink_new(test_arena, walk, failed), (gw_reader){bytes, at, false}));
    for (bytes[at] = 0; bytes[at] < 20; bytes[at]++) {
      shrink = gw_shrink_new(test_arena, walk, failed);
      if (!gw_shrink_restore(shrink, (gw_reader){bytes, state.length, false})) continue;
      for (unsigned reruns = 0; gw_shrink_propose(shrink, &candidate); reruns++) {
        REQUIRE(reruns < 200);
        gw_shrink_judge(shrink, reruns % 2 ? GW_RERUN_FAILED : GW_RERUN_PASSED,
                        candidate.steps.count);
      }
    }
  }
  gw_walk_free(walk);
}
