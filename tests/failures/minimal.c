/* `minimal` against brute force, with a client that sets data before its edges. */
#include <stdio.h>
#include <string.h>

#include "graphwalker/model_json.h"
#include "graphwalker/random.h"
#include "graphwalker/shrink.h"
#include "support/test.h"

enum { VERTICES = 3, EDGES = 9, VARIABLES = 2, VALUES = 4, MOST_MOVES = 300, ORDER = 2 };

/* An element, and for one variable a value that it must have, or GW_NONE for any. */
typedef struct {
  uint32_t element, variable, value;
} event;

/* Vertices come first. The system fails at the last event, once the others have come in order. */
typedef struct {
  uint32_t source[VERTICES + EDGES], target[VERTICES + EDGES];
  bool needs_x[VERTICES + EDGES]; /* Its guard is x > 0. */
  event events[ORDER + 1];
} system_under_test;

static system_under_test draw_system(uint64_t *random) {
  system_under_test system = {0};
  for (uint32_t i = 0, edge = VERTICES; i < EDGES; i++, edge++) {
    system.source[edge] = i % VERTICES;
    system.target[edge] = i < VERTICES ? (i + 1) % VERTICES : gw_random_below(random, VERTICES);
    system.needs_x[edge] = i >= VERTICES && gw_random_below(random, 4) == 0;
  }
  for (uint32_t i = 0; i <= ORDER; i++) {
    system.events[i].element = gw_random_below(random, VERTICES + EDGES);
    system.events[i].variable = gw_random_below(random, VARIABLES);
    system.events[i].value = gw_random_below(random, 3) ? gw_random_below(random, VALUES) : GW_NONE;
  }
  return system;
}

static gw_walk *walk_of(const system_under_test *system) {
  gw_text text = {.arena = test_arena};
  gw_text_add(&text,
              "{\"models\":[{\"startElementId\":\"0\",\"actions\":[\"x = 0; y = 0\"],"
              "\"generator\":\"random(never)\","
              "\"vertices\":[{\"id\":\"0\"},{\"id\":\"1\"},{\"id\":\"2\"}],\"edges\":[");
  for (uint32_t edge = VERTICES; edge < VERTICES + EDGES; edge++)
    gw_text_add_format(&text,
                       "%s{\"id\":\"%u\",\"sourceVertexId\":\"%u\",\"targetVertexId\":\"%u\"%s}",
                       edge > VERTICES ? "," : "", edge, system->source[edge], system->target[edge],
                       system->needs_x[edge] ? ",\"guard\":\"x > 0\"" : "");
  gw_text_add(&text, "]}]}");
  gw_error err;
  const gw_document *document = gw_document_from_json(
      test_arena, gw_json_parse(test_arena, text.bytes, text.length, &err), &err);
  REQUIRE_THAT(document, "%s", err.message);
  gw_walk_options options = {.generators = gw_generators_of(test_arena, document, NULL)};
  gw_walk *walk = gw_walk_new(gw_graph_new(test_arena, document), &options, &err);
  REQUIRE_THAT(walk, "%s", err.message);
  return walk;
}

/* Every call is a script such as "x = 2". */
static void make_call(const gw_data_call *call, uint32_t values[VARIABLES]) {
  values[call->input.script[0] - 'x'] = (uint32_t)(call->input.script[4] - '0');
}

/* The number of the step that fails: 0 if none does, and GW_NONE if one before is not legal. */
static uint32_t failing_step(const system_under_test *system, gw_trace trace) {
  uint32_t values[VARIABLES] = {0}, seen = 0;
  for (uint32_t i = 0, call = 0; i < trace.steps.count; i++) {
    for (; call < trace.calls.count && trace.calls.items[call].after_step == i; call++)
      make_call(&trace.calls.items[call], values);
    uint32_t element = trace.steps.items[i], before = i ? trace.steps.items[i - 1] : GW_NONE;
    bool follows = element < VERTICES ? element == (i ? system->target[before] : 0)
                                      : system->source[element] == before;
    if (!follows || (system->needs_x[element] && !values[0])) return GW_NONE;
    const event *next = &system->events[seen];
    seen += element == next->element &&
            (next->value == GW_NONE || next->value == values[next->variable]);
    if (seen > ORDER) return i + 1;
  }
  return 0;
}

/* A random walk up to the failure, or an empty one. Each variable is set before an edge in
 * `quarters` of four cases. */
static gw_trace find_failure(const system_under_test *system, uint32_t quarters, uint64_t *random) {
  gw_trace trace = {0};
  uint32_t values[VARIABLES] = {0};
  for (uint32_t move = 0, here = 0; move < MOST_MOVES; move++) {
    GW_PUSH(test_arena, &trace.steps, here);
    for (uint32_t variable = 0; variable < VARIABLES; variable++) {
      if (gw_random_below(random, 4) >= quarters) continue;
      values[variable] = gw_random_below(random, VALUES);
      const char *script =
          gw_format(test_arena, "%c = %u", (int)('x' + variable), values[variable]);
      GW_PUSH(test_arena, &trace.calls, (gw_data_call){trace.steps.count, {.script = script}});
    }
    uint32_t edge = 0;
    do edge = VERTICES + gw_random_below(random, EDGES);
    while (system->source[edge] != here || (system->needs_x[edge] && !values[0]));
    GW_PUSH(test_arena, &trace.steps, edge);
    here = system->target[edge];
  }
  trace.steps.count = failing_step(system, trace);
  while (trace.calls.count &&
         trace.calls.items[trace.calls.count - 1].after_step >= trace.steps.count)
    trace.calls.count--;
  return trace;
}

/* Without the steps after number `from` up to `to`, which are both at one vertex. */
static gw_trace without(gw_trace trace, uint32_t from, uint32_t to, bool earlier_calls,
                        bool later_calls) {
  gw_trace rest = {0};
  for (uint32_t i = 0; i < trace.steps.count; i++)
    if (i < from || i >= to) GW_PUSH(test_arena, &rest.steps, trace.steps.items[i]);
  for (uint32_t i = 0; i < trace.calls.count; i++) {
    gw_data_call call = trace.calls.items[i];
    bool stays = call.after_step < from + earlier_calls || call.after_step > to - later_calls;
    if (call.after_step >= to) call.after_step -= to - from;
    if (stays) GW_PUSH(test_arena, &rest.calls, call);
  }
  return rest;
}

static bool a_cycle_can_go(const system_under_test *system, gw_trace trace) {
  for (uint32_t from = 1; from <= trace.steps.count; from += 2) {
    for (uint32_t to = from + 2; to <= trace.steps.count; to += 2) {
      if (trace.steps.items[from - 1] != trace.steps.items[to - 1]) continue;
      for (unsigned calls = 1; calls <= 3; calls++) {
        uint32_t step = failing_step(system, without(trace, from, to, calls & 1, calls & 2));
        if (step && step != GW_NONE) return true;
      }
    }
  }
  return false;
}

/* As a server does it, each proposal starts from the stored state. */
static gw_shrunk shrink_fully(const system_under_test *system, gw_trace failed) {
  gw_walk *walk = walk_of(system);
  gw_text state = {.arena = test_arena};
  for (;;) {
    gw_shrink *shrink = gw_shrink_new(test_arena, walk, failed);
    CHECK(!state.length || gw_shrink_restore(shrink, (gw_reader){(unsigned char *)state.bytes,
                                                                 state.length, false}));
    gw_trace candidate;
    if (!gw_shrink_propose(shrink, &candidate)) {
      gw_shrunk result = gw_shrink_result(shrink);
      gw_walk_free(walk);
      return result;
    }
    uint32_t step = failing_step(system, candidate);
    REQUIRE(step != GW_NONE);
    gw_shrink_judge(shrink, step ? GW_RERUN_FAILED : GW_RERUN_PASSED,
                    step ? step : candidate.steps.count);
    gw_text_clear(&state);
    gw_shrink_save(shrink, &state);
  }
}

TEST(no_cycle_can_go_from_a_minimal_walk_whichever_data_calls_stay) {
  unsigned failures = 0, shortened = 0, reruns = 0, steps = 0, calls = 0;
  for (uint64_t seed = 1; failures < test_rounds(150, 3000); seed++) {
    uint64_t random = seed;
    system_under_test system = draw_system(&random);
    gw_trace failed = find_failure(&system, 1 + seed % 4, &random);
    if (!failed.steps.count) continue;
    gw_shrunk result = shrink_fully(&system, failed);
    CHECK_NUMBER(failing_step(&system, result.shortest), result.shortest.steps.count);
    CHECK(result.minimal);
    CHECK_THAT(!a_cycle_can_go(&system, result.shortest), "seed %u", (unsigned)seed);
    failures++;
    shortened += a_cycle_can_go(&system, failed);
    reruns += result.reruns;
    steps += result.shortest.steps.count;
    calls += result.shortest.calls.count;
  }
  printf("%u failures: %u steps and %u data calls left, after %u reruns\n", failures, steps, calls,
         reruns);
  CHECK_THAT(shortened > failures / 2, "brute force finds too little to be a judge");
}
