#include "engine/graph/move.h"

#include <assert.h>
#include <string.h>

#include "engine/graph/domains.h"
#include "engine/graph/groups.h"
#include "engine/graph/show.h"

static size_t size_of_slots(const gw_graph *graph) {
  return gw_program_slot_count(graph->program) * sizeof(gw_value);
}

gw_stepper gw_stepper_on_copy(gw_arena *arena, const gw_graph *graph, gw_machine *machine,
                              gw_state state) {
  gw_value *slots = gw_copy(arena, state.slots, size_of_slots(graph));
  state.slots = slots;
  return (gw_stepper){.graph = graph, .machine = machine, .state = state, .slots = slots};
}

gw_stepper gw_stepper_on_data(const gw_graph *graph, gw_machine *machine, gw_data *data,
                              uint32_t position) {
  return (gw_stepper){.graph = graph,
                      .machine = machine,
                      .state = {.slots = gw_data_slots(data), .position = position},
                      .data = data};
}

bool gw_can_jump(const gw_graph *graph, uint32_t from, uint32_t to) {
  uint32_t own = graph->elements[from].shared_state, other = graph->elements[to].shared_state;
  if (own == GW_NONE || other == GW_NONE || gw_same_model(graph, from, to)) return false;
  if (own == other) return true;
  GW_EACH (state, gw_group(&graph->shared_states_of, from))
    GW_EACH (other_state, gw_group(&graph->shared_states_of, to))
      if (state == other_state) return true;
  return false;
}

gw_move gw_move_to(const gw_graph *graph, uint32_t from, uint32_t element) {
  gw_move move = {.element = element, .kind = GW_MOVE_START};
  if (from == GW_NONE) return move;
  if (graph->elements[element].source == from)
    move.kind = GW_MOVE_EDGE;
  else if (gw_can_jump(graph, from, element))
    move.kind = GW_MOVE_JUMP;
  return move;
}

gw_indexes gw_steps_of(gw_arena *arena, const gw_graph *graph, gw_moves moves) {
  gw_indexes steps = {gw_alloc(arena, 2 * sizeof(uint32_t) * moves.count), 0, 0};
  for (uint32_t i = 0; i < moves.count; i++) {
    uint32_t element = moves.items[i].element;
    steps.items[steps.count++] = element;
    if (!gw_is_jump(graph, element)) steps.items[steps.count++] = gw_landing(graph, element);
  }
  return steps;
}

static bool runs(const gw_stepper *stepper, const gw_script *script) {
  return !stepper->runs || stepper->runs(stepper->context, script);
}

static gw_move_result refuse(gw_stepper *stepper, gw_move_result result, uint32_t element,
                             const gw_script *script) {
  stepper->refusing_element = element;
  stepper->refusing_script = script;
  return result;
}

/* Puts the arguments into their parameters' slots. NULL clears those. */
static void bind(gw_stepper *stepper, const gw_signature *signature, const gw_value *arguments) {
  for (uint32_t i = 0; i < signature->count; i++) {
    gw_value value = arguments ? arguments[i] : (gw_value){0};
    if (stepper->data)
      gw_data_bind(stepper->data, signature->items[i].slot, value);
    else
      stepper->slots[signature->items[i].slot] = value;
  }
}

static gw_move_result test_lists(gw_stepper *stepper, gw_move move, gw_error *err) {
  if (stepper->data) stepper->state.slots = gw_data_slots(stepper->data);
  const gw_signature *signature = stepper->graph->elements[move.element].signature;
  for (uint32_t i = 0; i < signature->count; i++) {
    const gw_script *list = signature->items[i].list;
    if (!list || !runs(stepper, list)) continue;
    gw_value_set set;
    gw_value member;
    if (!gw_value_set_at(stepper->machine, signature, i, stepper->state.slots, &set, err))
      return refuse(stepper, GW_LIST_FAILED, move.element, list);
    if (!gw_value_set_has(&set, move.arguments[i], &member))
      return refuse(stepper, GW_GUARD_CLOSED, move.element, list);
  }
  return GW_MOVED;
}

static inline gw_move_result test_guard(gw_stepper *stepper, uint32_t element, gw_error *err) {
  const gw_script *guard = stepper->graph->elements[element].guard;
  if (!guard || stepper->skips_guards || !runs(stepper, guard)) return GW_MOVED;
  if (stepper->data) stepper->state.slots = gw_data_slots(stepper->data);
  bool open;
  uint64_t began = stepper->machine->work;
  bool has_run = gw_guard_test(stepper->machine, guard, stepper->state.slots, &open, err);
  stepper->guard_work = stepper->machine->work - began;
  if (!has_run) return refuse(stepper, GW_GUARD_FAILED, element, guard);
  return open ? GW_MOVED : refuse(stepper, GW_GUARD_CLOSED, element, guard);
}

/* As gw_move_test for an edge with parameters, but it leaves the arguments bound. */
static gw_move_result test_arguments(gw_stepper *stepper, gw_move move, gw_error *err) {
  const gw_graph_element *element = &stepper->graph->elements[move.element];
  stepper->arguments = move.arguments;
  if (!move.arguments) return refuse(stepper, GW_GUARD_CLOSED, move.element, element->guard);
  bind(stepper, element->signature, move.arguments);
  bool tests_lists =
      element->signature->has_lists && !stepper->trusts_arguments && !stepper->skips_guards;
  gw_move_result result = tests_lists ? test_lists(stepper, move, err) : GW_MOVED;
  return result == GW_MOVED ? test_guard(stepper, move.element, err) : result;
}

gw_move_result gw_move_test(gw_stepper *stepper, gw_move move, gw_error *err) {
  const gw_signature *signature = stepper->graph->elements[move.element].signature;
  if (!signature) return test_guard(stepper, move.element, err);
  gw_move_result result = test_arguments(stepper, move, err);
  bind(stepper, signature, NULL);
  return result;
}

static gw_move_result check_invariants(gw_stepper *stepper, uint32_t vertex, gw_error *err) {
  const gw_graph *graph = stepper->graph;
  gw_scripts invariants = graph->models[graph->elements[vertex].model].invariants;
  for (uint32_t i = 0; i < invariants.count; i++) {
    const gw_script *invariant = invariants.items[i];
    bool holds = true;
    if (runs(stepper, invariant) &&
        !gw_guard_test(stepper->machine, invariant, stepper->state.slots, &holds, err))
      return refuse(stepper, GW_INVARIANT_FAILED, vertex, invariant);
    if (holds) continue;
    gw_error_set(
        err, GW_INVALID_MODEL, "the invariant %s; correct the model's actions or the invariant",
        gw_show_false(stepper->machine->heap, graph->program, invariant, stepper->state.slots));
    return refuse(stepper, GW_INVARIANT_BROKEN, vertex, invariant);
  }
  return GW_MOVED;
}

static bool has_checks(const gw_stepper *stepper, const gw_graph_element *element) {
  return stepper->checks &&
         (element->expect || stepper->graph->models[element->model].invariants.count);
}

static gw_move_result check(gw_stepper *stepper, uint32_t index, gw_error *err) {
  const gw_graph_element *element = &stepper->graph->elements[index];
  if (element->expect && runs(stepper, element->expect)) {
    gw_value expected;
    if (!gw_expression_value(stepper->machine, element->expect, stepper->state.slots, &expected,
                             err))
      return refuse(stepper, GW_EXPECT_FAILED, index, element->expect);
    stepper->expected = gw_value_copy(stepper->machine->heap, expected);
  }
  return element->kind == GW_VERTEX ? check_invariants(stepper, index, err) : GW_MOVED;
}

static gw_move_result run_on_slots(gw_stepper *stepper, uint32_t element, gw_error *err) {
  gw_scripts actions = stepper->graph->elements[element].actions;
  for (uint32_t i = 0; i < actions.count; i++)
    if (runs(stepper, actions.items[i]) &&
        !gw_action_run(stepper->machine, actions.items[i], stepper->slots, err))
      return refuse(stepper, GW_ACTION_FAILED, element, actions.items[i]);
  return stepper->checks ? check(stepper, element, err) : GW_MOVED;
}

static gw_move_result run_on_data(gw_stepper *stepper, uint32_t index, gw_error *err) {
  const gw_graph_element *element = &stepper->graph->elements[index];
  bool changes = element->actions.count || element->signature;
  gw_move_result result = GW_MOVED;
  if (changes && !gw_data_try(stepper->data, element->actions, err))
    result = refuse(stepper, GW_ACTION_FAILED, index, NULL);
  stepper->state.slots = gw_data_slots(stepper->data);
  if (result == GW_MOVED && has_checks(stepper, element)) result = check(stepper, index, err);
  if (changes && !gw_data_settle(stepper->data, result == GW_MOVED, err))
    result = refuse(stepper, GW_ACTION_FAILED, index, NULL);
  return result;
}

/* Runs the actions of `element`, and stands there. */
static inline gw_move_result enter(gw_stepper *stepper, uint32_t element, gw_error *err) {
  const gw_graph_element *at = &stepper->graph->elements[element];
  gw_move_result result = !at->actions.count && !at->signature && !has_checks(stepper, at)
                              ? GW_MOVED
                          : stepper->data ? run_on_data(stepper, element, err)
                                          : run_on_slots(stepper, element, err);
  if (result == GW_MOVED) stepper->state.position = element;
  return result;
}

gw_move_result gw_move_begin(gw_stepper *stepper, gw_move move, gw_error *err) {
  const gw_graph *graph = stepper->graph;
  gw_state *state = &stepper->state;
  assert(move.kind != GW_MOVE_EDGE || graph->elements[move.element].source == state->position);
  assert(move.kind != GW_MOVE_JUMP || gw_can_jump(graph, state->position, move.element));
  if (move.kind == GW_MOVE_RESET && !stepper->data)
    memcpy(stepper->slots, stepper->fresh, size_of_slots(graph));
  const gw_signature *signature = graph->elements[move.element].signature;
  gw_move_result result =
      signature ? test_arguments(stepper, move, err) : test_guard(stepper, move.element, err);
  if (result == GW_MOVED) result = enter(stepper, move.element, err);
  if (signature) bind(stepper, signature, NULL);
  if (result != GW_MOVED) return result;
  state->jumped = move.kind == GW_MOVE_JUMP && !gw_is_interchange(graph, move.element);
  if (move.kind >= GW_MOVE_START) state->history = 0;
  return GW_MOVED;
}

gw_move_result gw_move_finish(gw_stepper *stepper, gw_error *err) {
  const gw_graph_element *at = &stepper->graph->elements[stepper->state.position];
  return at->kind == GW_EDGE ? enter(stepper, at->target, err) : GW_MOVED;
}
