#include "judge.h"

#include <inttypes.h>

#include "graphwalker/model_json.h"
#include "graphwalker/random.h"
#include "graphwalker/walk.h"
#include "twin.h"

enum { MOST_STEPS = 200000, STEPS_SHOWN = 60, PATIENCE = 6 };

typedef struct {
  gw_arena *arena;
  trial trial;
  const toy *toy;
  gw_walk *walk;
  twin *twin;
  gw_error err;
  gw_text story;

  toy_state state;
  toy_set started;   /* By model. */
  bool owes_an_edge; /* It has jumped to a vertex that nothing needs. */
  bool stalled;
  toy_prospect prospect; /* From the start, or from where the client set data. */
  uint32_t edges, jumps; /* Since then. */
} hearing;

static bool can_gain(const hearing *h) {
  toy_prospect prospect = toy_search(h->toy, h->state);
  return prospect.reachable & toy_needed(h->toy, h->state.visited);
}

static const char *judge_reset(const hearing *h, uint32_t element) {
  uint32_t model = h->toy->elements[element].model;
  if (element != h->toy->start[model] || h->started & toy_bit(model))
    return "a reset to what is no unused start";
  if (toy_is_met(h->toy->conditions[model], h->state.visited)) return "a reset to a finished model";
  return can_gain(h) ? "a reset while more could be gained" : NULL;
}

static const char *judge_move(const hearing *h, gw_step step) {
  const toy *t = h->toy;
  uint32_t from = h->state.at, to = step.element;
  if (!toy_is_open(t, h->state, to)) return "a closed edge was taken";
  if (from == GW_NONE) return to == t->start[0] ? NULL : "the first step is not the start";
  if (t->elements[from].is_edge)
    return to == t->elements[from].target ? NULL : "an edge led elsewhere than to its target";
  if (h->owes_an_edge && (step.reset || !t->elements[to].is_edge)) return "an idle jump";
  if (step.reset) return judge_reset(h, to);
  if (t->elements[to].is_edge)
    return t->elements[to].source == from ? NULL : "an edge from another vertex was taken";
  return toy_are_linked(t, from, to) ? NULL : "a jump between vertices that share no state";
}

static const char *follow(hearing *h, gw_step step) {
  const toy *t = h->toy;
  const toy_element *element = &t->elements[step.element];
  if (step.number <= STEPS_SHOWN)
    gw_text_add_format(&h->story, " %s%c%u", step.reset ? "reset:" : "",
                       element->is_edge ? 'e' : 'v', step.element);
  const char *fault = judge_move(h, step);
  if (fault) return fault;
  bool begins = h->state.at == GW_NONE || step.reset;
  bool jumped = !begins && !element->is_edge && !t->elements[h->state.at].is_edge;
  if (begins) h->started |= toy_bit(element->model);
  h->owes_an_edge = jumped && !(toy_needed(t, h->state.visited) & toy_bit(step.element));
  h->edges += element->is_edge;
  h->jumps += jumped;
  /* The step to an edge's target is no choice, so the walk has not looked at new data yet. */
  if (h->state.at == GW_NONE || !t->elements[h->state.at].is_edge) {
    if (step.stalled && !h->stalled && toy_search(t, h->state).can_finish)
      return "it stalls, but could finish";
    h->stalled = step.stalled;
  }
  h->state = toy_enter(t, h->state, step.element);
  bool goes_on = gw_walk_has_next(h->walk), done = toy_is_done(t, h->state.visited);
  if (!goes_on && !done) return "it completed with a condition unmet";
  return goes_on && done && !element->is_edge ? "it goes on with all conditions met" : NULL;
}

static const char *judge_data(const hearing *h) {
  for (uint32_t slot = 0; slot < TOY_SLOTS; slot++) {
    uint32_t model = slot / TOY_LOCALS == TOY_MODELS ? 0 : slot / TOY_LOCALS;
    if (model >= h->toy->model_count) continue;
    const cJSON *json =
        gw_json_get(gw_data_to_json(gw_walk_data(h->walk), model), toy_variable(h->arena, slot));
    int64_t value = cJSON_IsTrue(json);
    if (!cJSON_IsBool(json) && !gw_json_to_integer(json, &value)) return "a variable is missing";
    if ((value < TOY_VALUES ? value : TOY_VALUES) != h->state.values[slot])
      return "a variable is not what the actions made it";
  }
  return NULL;
}

static const char *judge_completion(const hearing *h) {
  bool names_edges = false;
  for (uint32_t m = 0; m < h->toy->model_count; m++)
    names_edges |= h->toy->conditions[m]->names_edges;
  if (h->toy->elements[h->state.at].is_edge && !names_edges) return "it ended on an edge";
  if (h->owes_an_edge) return "an idle jump";
  if (h->trial.features & WITH_OTHER_STARTS) return NULL;
  if (!h->prospect.can_finish || h->edges < h->prospect.edges) return "it beat the oracle";
  if (!h->trial.client_sets_data && gw_walk_outlook(h->walk).lower_bound > h->prospect.edges)
    return "its lower bound is above the optimum";
  if (h->trial.promise >= FEWEST_EDGES && h->edges > h->prospect.edges)
    return "more edges than needed";
  return h->trial.promise >= FEWEST_JUMPS && h->jumps > h->prospect.jumps ? "more jumps than needed"
                                                                          : NULL;
}

static bool could_finish_unguarded(const hearing *h) {
  toy unguarded = *h->toy;
  for (toy_element *e = unguarded.elements; e < unguarded.elements + TOY_ELEMENTS; e++) {
    e->guard[0].test = e->guard[1].test = ALWAYS;
    e->actions[0].verb = e->actions[1].verb = NOTHING;
  }
  return toy_search(&unguarded, h->state).can_finish;
}

static const char *judge_refusal(const hearing *h) {
  const gw_verdict *verdict = gw_walk_verdict(h->walk);
  toy_prospect left = toy_search(h->toy, h->state);
  if (h->err.code != GW_INVALID_MODEL || verdict->reason == GW_NO_REASON)
    return "an error with no reason";
  if (h->owes_an_edge) return "an idle jump";
  if (left.can_finish) return "it gave up where it could still finish";
  if (h->trial.promise >= FINISHES && h->prospect.can_finish)
    return "it threw away its chance to finish";
  if (left.reachable & toy_needed(h->toy, h->state.visited))
    return "it gave up before covering what it could";
  if (verdict->reason == GW_SCRIPT_FAILED) return "it blames a script, but none can fail";
  if (verdict->reason == GW_SEARCH_BUDGET && !(h->trial.features & WITH_TALLIES))
    return "out of budget on a small model";
  if (verdict->reason == GW_UNREACHABLE && could_finish_unguarded(h))
    return "unreachable whatever the data, but only guards are in the way";
  if (verdict->count == 0) return "a refusal that names no element";
  for (uint32_t i = 0; i < verdict->count; i++)
    if (left.reachable & ~h->state.visited & toy_bit(verdict->unreached[i].element))
      return "what it calls unreached can be reached";
  return NULL;
}

static const char *set_data(hearing *h, uint64_t random) {
  uint32_t model = h->toy->elements[h->state.at].model;
  uint32_t slot = (gw_random_below(&random, 3) ? model : TOY_MODELS) * TOY_LOCALS;
  uint32_t value = gw_random_below(&random, h->toy->types[slot] == FLAG ? 2 : TOY_VALUES);
  gw_data_input input = {.model = model, .script = toy_assignment(h->arena, h->toy, slot, value)};
  gw_text_add_format(&h->story, " [%s]", input.script);
  gw_data_effect effect;
  if (!gw_walk_set_data(h->walk, &input, h->arena, &effect, &h->err)) return "data was refused";
  if (h->twin) twin_set_data(h->twin, &input);
  h->state.values[slot] = (uint8_t)value;
  h->prospect = toy_search(h->toy, h->state);
  h->edges = h->jumps = 0;
  h->stalled = false;
  return NULL;
}

static const char *hear(hearing *h, uint64_t seed) {
  uint64_t data_step = h->trial.client_sets_data ? 1 + gw_mix(seed) % 8 : 0;
  for (uint64_t step = 1; gw_walk_has_next(h->walk); step++) {
    if (step > MOST_STEPS) return "a silent loop";
    bool stepped = gw_walk_next(h->walk, 0, &h->err);
    const char *fault = h->twin ? twin_follow(h->twin, h->walk, stepped) : NULL;
    if (fault) return fault;
    if (!stepped) return judge_refusal(h);
    fault = follow(h, gw_walk_step(h->walk));
    if (!fault && step == data_step && !h->owes_an_edge && gw_walk_has_next(h->walk))
      fault = set_data(h, seed);
    if (fault || h->prospect.too_large) return fault;
  }
  return h->state.at == GW_NONE ? "it completed before its first step" : judge_completion(h);
}

static const char *describe(hearing *h, const gw_document *document,
                            const gw_walk_options *options) {
  gw_text text = {.arena = h->arena};
  gw_text_add_format(&text, "seed %" PRIu64 ", features %u, %s\n  steps, by id:%s\n", options->seed,
                     h->trial.features, options->offline ? "offline" : "with a client",
                     gw_text_string(&h->story));
  if (h->prospect.can_finish)
    gw_text_add_format(&text, "  the best walk has %u edges and %u jumps\n", h->prospect.edges,
                       h->prospect.jumps);
  if (*h->err.message)
    gw_text_add_format(&text, "  %s: %s\n",
                       h->walk ? gw_reason_name(gw_walk_verdict(h->walk)->reason) : "error",
                       h->err.message);
  gw_json_print(&text, gw_document_to_json(document));
  return text.bytes;
}

ruling judge(gw_arena *arena, trial plan, uint64_t seed) {
  const toy *t = toy_draw(arena, seed, plan.features, plan.aim);
  hearing h = {.arena = arena,
               .trial = plan,
               .toy = t,
               .story = {.arena = arena},
               .state = toy_first_state(t)};
  h.prospect = toy_search(t, h.state);
  if (h.prospect.too_large) return (ruling){0};

  const gw_document *document = toy_document(arena, t, plan.generator);
  const gw_graph *graph = gw_graph_new(arena, document);
  gw_walk_options options = {.generators = gw_generators_of(arena, document, NULL),
                             .seed = seed,
                             .patience = PATIENCE,
                             .offline = !plan.client_sets_data && gw_mix(seed) % 2};
  gw_arena *json_arena = gw_json_use(arena);
  h.walk = gw_walk_new(graph, &options, &h.err);
  if (h.walk && plan.restores) h.twin = twin_new(arena, graph, &options);
  ruling result = {.size = t->element_count, .fault = h.walk ? hear(&h, seed) : "it did not start"};
  if (!result.fault) result.fault = judge_data(&h);
  if (result.fault) result.details = describe(&h, document, &options);
  result.judged = !h.prospect.too_large;
  result.finished = toy_is_done(t, h.state.visited);
  twin_free(h.twin);
  gw_walk_free(h.walk);
  gw_json_use(json_arena);
  return result;
}
