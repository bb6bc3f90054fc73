#include "engine/graph/move.h"

#include <assert.h>
#include <string.h>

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
  uint32_t state = graph->elements[from].shared_state;
  return state != GW_NONE && state == graph->elements[to].shared_state &&
         !gw_same_model(graph, from, to);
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

gw_move_result gw_move_test(gw_stepper *stepper, gw_move move, gw_error *err) {
  const gw_script *guard = stepper->graph->elements[move.element].guard;
  if (!guard || stepper->skips_guards || !runs(stepper, guard)) return GW_MOVED;
  if (stepper->data) stepper->state.slots = gw_data_slots(stepper->data);
  bool open;
  if (!gw_guard_test(stepper->machine, guard, stepper->state.slots, &open, err))
    return refuse(stepper, GW_GUARD_FAILED, move.element, guard);
  return open ? GW_MOVED : refuse(stepper, GW_GUARD_CLOSED, move.element, guard);
}

/* Runs the actions of `element`, and stands there. */
static gw_move_result enter(gw_stepper *stepper, uint32_t element, gw_error *err) {
  gw_scripts actions = stepper->graph->elements[element].actions;
  if (stepper->data) {
    bool ran = !actions.count || gw_data_run(stepper->data, actions, err);
    stepper->state.slots = gw_data_slots(stepper->data);
    if (!ran) return refuse(stepper, GW_ACTION_FAILED, element, NULL);
  } else {
    for (uint32_t i = 0; i < actions.count; i++)
      if (runs(stepper, actions.items[i]) &&
          !gw_action_run(stepper->machine, actions.items[i], stepper->slots, err))
        return refuse(stepper, GW_ACTION_FAILED, element, actions.items[i]);
  }
  stepper->state.position = element;
  return GW_MOVED;
}

gw_move_result gw_move_begin(gw_stepper *stepper, gw_move move, gw_error *err) {
  const gw_graph *graph = stepper->graph;
  gw_state *state = &stepper->state;
  assert(move.kind != GW_MOVE_EDGE || graph->elements[move.element].source == state->position);
  assert(move.kind != GW_MOVE_JUMP || gw_can_jump(graph, state->position, move.element));
  if (move.kind == GW_MOVE_RESET && !stepper->data)
    memcpy(stepper->slots, stepper->fresh, size_of_slots(graph));
  gw_move_result result = gw_move_test(stepper, move, err);
  if (result == GW_MOVED) result = enter(stepper, move.element, err);
  if (result != GW_MOVED) return result;
  state->jumped = move.kind == GW_MOVE_JUMP;
  if (move.kind >= GW_MOVE_START) state->history = 0;
  return GW_MOVED;
}

gw_move_result gw_move_finish(gw_stepper *stepper, gw_error *err) {
  const gw_graph_element *at = &stepper->graph->elements[stepper->state.position];
  return at->kind == GW_EDGE ? enter(stepper, at->target, err) : GW_MOVED;
}
