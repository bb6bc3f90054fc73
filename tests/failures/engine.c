/* Shrinking below the server: very long walks, and stored state that is damaged. */
#include <stdio.h>
#include <string.h>

#include "graphwalker/model_json.h"
#include "graphwalker/shrink.h"
#include "support/test.h"

enum { HUB, LEFT, RIGHT, RARE, OUT };

/* Loops at one vertex. `left` counts in n, and `out` has the guard. */
static gw_walk *hub_walk(const char *guard) {
  const char *text = gw_format(
      test_arena,
      "{\"models\":[{\"startElementId\":\"v\",\"actions\":[\"n = 0\"],\"vertices\":[{\"id\":\"v\"}]"
      ",\"generator\":\"random(never)\",\"edges\":["
      "{\"id\":\"left\",\"sourceVertexId\":\"v\",\"targetVertexId\":\"v\",\"actions\":[\"n++\"]},"
      "{\"id\":\"right\",\"sourceVertexId\":\"v\",\"targetVertexId\":\"v\"},"
      "{\"id\":\"rare\",\"sourceVertexId\":\"v\",\"targetVertexId\":\"v\"},"
      "{\"id\":\"out\",\"sourceVertexId\":\"v\",\"targetVertexId\":\"v\",\"guard\":\"%s\"}]}]}",
      guard);
  gw_error err;
  const gw_document *document =
      gw_document_from_json(test_arena, gw_json_parse(test_arena, text, strlen(text), &err), &err);
  REQUIRE_THAT(document, "%s", err.message);
  gw_walk_options options = {.generators = gw_generators_of(test_arena, document, NULL)};
  gw_walk *walk = gw_walk_new(gw_graph_new(test_arena, document), &options, &err);
  REQUIRE_THAT(walk, "%s", err.message);
  return walk;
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

static uint32_t count_of(gw_indexes steps, uint32_t element) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < steps.count; i++) count += steps.items[i] == element;
  return count;
}

typedef struct {
  uint32_t steps, reruns;
  size_t most_memory;
  bool minimal;
} outcome;

/* As a server does it, each proposal starts from the stored state. The failure needs `cause` so
 * many `times`. */
static outcome shrink_hub(const char *guard, gw_trace failed, uint32_t cause, uint32_t times) {
  gw_walk *walk = hub_walk(guard);
  gw_text state = {.arena = test_arena};
  outcome end = {0};
  for (bool more = true; more;) {
    gw_arena arena = {0};
    gw_shrink *shrink = gw_shrink_new(&arena, walk, failed);
    CHECK(!state.length || gw_shrink_restore(shrink, (gw_reader){(unsigned char *)state.bytes,
                                                                 state.length, false}));
    gw_trace candidate;
    more = gw_shrink_propose(shrink, &candidate);
    gw_shrink_judge(shrink,
                    count_of(candidate.steps, cause) >= times ? GW_RERUN_FAILED : GW_RERUN_PASSED,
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
  outcome end = shrink_hub("true", long_trace(50000, 123), RARE, 1);
  CHECK_NUMBER(end.steps, 4);
  CHECK(end.minimal);
  CHECK(end.reruns <= 30);
  CHECK(end.most_memory < 100 * (size_t)100000);
}

TEST(a_failure_that_needs_many_moves_takes_a_few_reruns_for_each) {
  outcome end = shrink_hub("true", long_trace(1000, GW_NONE), RIGHT, 50);
  CHECK_NUMBER(end.steps, 2 * 50 + 2);
  CHECK(end.minimal);
  CHECK(end.reruns <= 4 * 50);
}

TEST(a_guard_that_needs_a_thousand_moves_takes_one_rerun) {
  outcome end = shrink_hub("n >= 1000", long_trace(5000, GW_NONE), OUT, 1);
  CHECK_NUMBER(end.steps, 2 * 1000 + 2);
  CHECK_NUMBER(end.reruns, 1);
  CHECK(end.minimal);
}

TEST(a_walk_too_long_to_check_in_full_ends_and_is_not_called_minimal) {
  outcome end = shrink_hub("n >= 20000", long_trace(50000, GW_NONE), OUT, 1);
  CHECK_NUMBER(end.steps, 2 * 20000 + 2);
  CHECK(!end.minimal);
}

TEST(damaged_state_is_refused_or_still_leads_to_an_end) {
  gw_walk *walk = hub_walk("n > 1");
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
