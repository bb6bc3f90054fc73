#include "engine/criteria/faults/mutants.h"

#include <string.h>

/* The guards beside a move that are looked at. A hub's others have their turn when they are taken.
 */
enum { MOST_EDGES_PASSED = 64 };
/* What a move costs beside its scripts, in units of work. */
enum { WORK_OF_MOVE = 8 };

gw_mutator gw_mutator_new(gw_arena *arena, const gw_faults *faults, const gw_value *fresh) {
  const gw_graph *graph = faults->sight.graph;
  gw_mutator mutator = {.faults = faults,
                        .fresh = fresh,
                        .graph = *graph,
                        .slot_count = gw_program_slot_count(graph->program)};
  mutator.slots = GW_NEW(arena, gw_value, mutator.slot_count);
  mutator.graph.elements =
      gw_copy(arena, graph->elements, graph->element_count * sizeof *graph->elements);
  mutator.graph.models = gw_copy(arena, graph->models, graph->model_count * sizeof *graph->models);
  for (uint32_t model = 0; model < graph->model_count; model++)
    mutator.graph.models[model].invariants.count = 0;
  return mutator;
}

gw_wrong_data *gw_wrong_data_new(gw_arena *arena, uint32_t count) {
  return gw_alloc_zeroed(arena, 1, sizeof(gw_wrong_data) + count * sizeof(gw_wrong_value));
}

const gw_wrong_data *gw_wrong_data_copy(gw_arena *arena, const gw_wrong_data *data) {
  if (!data) return NULL;
  gw_wrong_data *copy = gw_wrong_data_new(arena, data->count);
  for (uint32_t i = 0; i < data->count; i++)
    gw_wrong_data_add(copy, data->items[i].slot, gw_value_copy(arena, data->items[i].value));
  return copy;
}

const gw_value *gw_slots_copy(gw_arena *arena, const gw_graph *graph, const gw_value *slots) {
  gw_value *copy = GW_NEW(arena, gw_value, gw_program_slot_count(graph->program));
  for (uint32_t slot = 0; slot < gw_program_slot_count(graph->program); slot++)
    copy[slot] = gw_value_copy(arena, slots[slot]);
  return copy;
}

const gw_value *gw_slots_after(const gw_mutator *mutator, gw_arena *arena,
                               const gw_prediction *predicted) {
  const gw_value *before = predicted->before.slots;
  gw_value *after = NULL;
  for (uint32_t slot = 0; predicted->after.slots != before && slot < mutator->slot_count; slot++) {
    gw_value value = predicted->after.slots[slot];
    if (gw_is_identical(value, before[slot])) continue;
    if (!after) after = gw_copy(arena, before, mutator->slot_count * sizeof *after);
    after[slot] = gw_value_copy(arena, value);
    mutator->machine->work += gw_value_weight(value) / 2;
  }
  if (after) mutator->machine->work += 4 * (uint64_t)mutator->slot_count;
  return after ? after : before;
}

/* On `slots`, which it fills with those of `right`, but for what is wrong. */
static gw_stepper stepper_at(gw_mutator *mutator, gw_value *slots, const gw_value *right,
                             const gw_infection *at) {
  memcpy(slots, right, mutator->slot_count * sizeof *slots);
  for (uint32_t i = 0; at->data && i < at->data->count; i++)
    slots[at->data->items[i].slot] = at->data->items[i].value;
  mutator->machine->work += WORK_OF_MOVE + mutator->slot_count / 4;
  return (gw_stepper){.graph = &mutator->graph,
                      .machine = mutator->machine,
                      .state = {.slots = slots, .position = at->vertex},
                      .slots = slots,
                      .fresh = mutator->fresh,
                      .checks = true};
}

static uint64_t take_reading(const gw_stepper *stepper) {
  return stepper->graph->elements[stepper->state.position].expect ? gw_reading_of(stepper->expected)
                                                                  : 0;
}

static gw_move_result apply(gw_stepper *stepper, gw_move move, gw_readings *readings) {
  gw_error ignored;
  *readings = (gw_readings){0};
  gw_move_result result = gw_move_begin(stepper, move, &ignored);
  if (result != GW_MOVED) return result;
  if (!gw_is_jump(stepper->graph, move.element)) {
    readings->of_step[0] = take_reading(stepper);
    result = gw_move_finish(stepper, &ignored);
  }
  if (result == GW_MOVED) readings->of_step[1] = take_reading(stepper);
  return result;
}

bool gw_predict(gw_mutator *mutator, gw_state state, gw_move move, gw_comparisons *comparisons,
                gw_prediction *predicted) {
  const gw_appearance *of = mutator->faults->sight.of;
  uint32_t landing = gw_landing(&mutator->graph, move.element);
  predicted->move = move;
  predicted->before = state;
  predicted->after =
      (gw_state){state.slots, landing,
                 move.kind == GW_MOVE_JUMP && !gw_is_interchange(&mutator->graph, landing), 0};
  if (move.kind == GW_MOVE_RESET) predicted->before.slots = predicted->after.slots = mutator->fresh;
  if (of[move.element].is_plain) {
    predicted->readings.of_step[0] = landing == move.element ? 0 : of[move.element].reading;
    predicted->readings.of_step[1] = of[landing].reading;
    return true;
  }
  gw_value *slots = gw_alloc(mutator->machine->heap, mutator->slot_count * sizeof *slots);
  gw_infection here = {.vertex = state.position};
  gw_stepper stepper = stepper_at(mutator, slots, state.slots, &here);
  predicted->after.slots = slots;
  mutator->machine->comparisons = comparisons;
  gw_move_result result = apply(&stepper, move, &predicted->readings);
  mutator->machine->comparisons = NULL;
  if (result != GW_EXPECT_FAILED) return result == GW_MOVED;
  /* That is a fault of the model, which a walk should meet and report, not steer around. */
  stepper = stepper_at(mutator, slots, state.slots, &here);
  stepper.checks = false;
  return apply(&stepper, move, &predicted->readings) == GW_MOVED;
}

static void plant(gw_mutator *mutator, const gw_fault *fault) {
  gw_graph_element *element = &mutator->graph.elements[fault->element];
  if (fault->kind == GW_WRONG_TWIN) {
    element->target = fault->detail;
  } else if (fault->detail == GW_IN_GUARD) {
    element->guard = fault->mutant->script;
  } else if (fault->detail == GW_IN_EXPECT) {
    element->expect = fault->mutant->script;
  } else {
    element->actions.items =
        (const gw_script **)gw_copy(mutator->machine->heap, (const void *)element->actions.items,
                                    element->actions.count * sizeof *element->actions.items);
    element->actions.items[fault->detail - GW_IN_ACTIONS] = fault->mutant->script;
  }
}

static bool differs(const gw_sight *sight, const gw_prediction *predicted, uint32_t vertex,
                    gw_readings readings) {
  return sight->of[vertex].name != sight->of[predicted->after.position].name ||
         gw_readings_differ(readings.of_step[0], predicted->readings.of_step[0]) ||
         gw_readings_differ(readings.of_step[1], predicted->readings.of_step[1]);
}

static const gw_wrong_data *wrong_data(gw_mutator *mutator, const gw_value *right) {
  gw_indexes visible = mutator->faults->sight.visible;
  gw_wrong_data *data = NULL;
  for (uint32_t i = 0; i < visible.count; i++) {
    gw_value is = mutator->slots[visible.items[i]], should = right[visible.items[i]];
    if (gw_is_identical(is, should) || gw_value_same(is, should)) continue;
    if (!data) data = gw_wrong_data_new(mutator->machine->heap, visible.count - i);
    gw_wrong_data_add(data, visible.items[i], is);
  }
  return data;
}

/* Whether the system may take `element` for the model's move, and look the same. If so, it has. */
static bool passes_for(gw_mutator *mutator, const gw_prediction *predicted, uint32_t element,
                       gw_infection *infection) {
  const gw_sight *sight = &mutator->faults->sight;
  const gw_graph_element *elements = mutator->graph.elements;
  uint32_t landing = gw_landing(&mutator->graph, element), right = predicted->move.element;
  gw_readings readings = {
      {element == landing ? 0 : sight->of[element].reading, sight->of[landing].reading}};
  const gw_wrong_data *data = infection->data;
  bool runs_nothing =
      sight->of[element].is_plain && sight->of[landing].is_plain && sight->of[right].is_plain;
  if (!runs_nothing) {
    gw_stepper stepper = stepper_at(mutator, mutator->slots, predicted->before.slots, infection);
    gw_move move = {element, predicted->move.kind, predicted->move.arguments};
    /* What it would do with other parameters is unknown, so nothing is claimed. */
    if (elements[element].signature != elements[right].signature) {
      *infection = (gw_infection){infection->fault, predicted->after.position, NULL};
      return true;
    }
    if (apply(&stepper, move, &readings) != GW_MOVED) return false;
  }
  if (differs(sight, predicted, landing, readings)) return false;
  infection->vertex = landing;
  infection->data = runs_nothing ? data : wrong_data(mutator, predicted->after.slots);
  return true;
}

static bool is_open(gw_mutator *mutator, const gw_value *right, const gw_infection *at,
                    gw_move move) {
  gw_stepper stepper = stepper_at(mutator, mutator->slots, right, at);
  gw_error ignored;
  return gw_move_test(&stepper, move, &ignored) == GW_MOVED;
}

/* Whether the system would take `edge`, although the model has no edge of its name open. */
static bool opens_wrongly(gw_mutator *mutator, gw_state state, const gw_infection *infection,
                          gw_move move) {
  if (!is_open(mutator, state.slots, infection, move)) return false;
  const gw_graph *model = mutator->faults->sight.graph;
  gw_infection right = {.vertex = state.position};
  gw_stepper stepper = stepper_at(mutator, mutator->slots, state.slots, &right);
  stepper.graph = model;
  gw_error ignored;
  GW_EACH (edge, gw_namesakes(&mutator->faults->sight, state.position, move.element))
    if (model->elements[edge].signature != model->elements[move.element].signature ||
        gw_move_test(&stepper, (gw_move){edge, GW_MOVE_EDGE, move.arguments}, &ignored) == GW_MOVED)
      return false;
  return true;
}

/* A closed edge with parameters is seen when its arguments are given to another of its vertex. */
static bool opens_beside(gw_mutator *mutator, const gw_prediction *predicted,
                         const gw_infection *infection, uint32_t edge) {
  const gw_graph_element *elements = mutator->graph.elements;
  return predicted->move.arguments && predicted->move.kind == GW_MOVE_EDGE &&
         elements[edge].source == infection->vertex &&
         elements[edge].signature == elements[predicted->move.element].signature &&
         opens_wrongly(mutator, predicted->before, infection,
                       (gw_move){edge, GW_MOVE_EDGE, predicted->move.arguments});
}

/* One without is seen on arrival. */
static bool opens_ahead(gw_mutator *mutator, const gw_prediction *predicted,
                        const gw_infection *infection, uint32_t edge) {
  const gw_graph_element *element = &mutator->graph.elements[edge];
  return element->source == infection->vertex && !element->signature &&
         opens_wrongly(mutator, predicted->after, infection, (gw_move){.element = edge});
}

static bool only_opens(const gw_mutator *mutator, const gw_infection *infection) {
  return mutator->only_opens && infection->fault != GW_NONE &&
         mutator->only_opens[infection->fault];
}

typedef bool openness_test(gw_mutator *, const gw_prediction *, const gw_infection *,
                           uint32_t edge);

static bool shows_open_edge(gw_mutator *mutator, const gw_prediction *predicted,
                            const gw_fault *fault, const gw_infection *infection,
                            openness_test *opens) {
  if (!only_opens(mutator, infection) || infection->vertex == GW_NONE)
    return fault && fault->kind == GW_WRONG_SCRIPT && fault->detail == GW_IN_GUARD &&
           opens(mutator, predicted, infection, fault->element);
  GW_EACH (edge, gw_group(&mutator->graph.out_edges, infection->vertex))
    if (opens(mutator, predicted, infection, edge)) return true;
  return false;
}

static bool passes(gw_mutator *mutator, const gw_prediction *predicted, gw_infection *infection) {
  uint32_t element = predicted->move.element;
  bool is_in_place = infection->vertex == predicted->before.position;
  if (predicted->move.kind != GW_MOVE_EDGE) {
    infection->vertex = predicted->before.position;
    return passes_for(mutator, predicted, element, infection);
  }
  if (is_in_place && passes_for(mutator, predicted, element, infection)) return true;
  GW_EACH (edge, gw_namesakes(&mutator->faults->sight, infection->vertex, element))
    if (edge != element && passes_for(mutator, predicted, edge, infection)) return true;
  return false;
}

static gw_fate fate_of(const gw_prediction *predicted, const gw_infection *infection) {
  return infection->data || infection->vertex != predicted->after.position ? GW_INFECTED
                                                                           : GW_HEALTHY;
}

/* Whether the move touches neither the fault nor a wrong value, and so leaves all as it is. */
static bool is_untouched(const gw_mutator *mutator, const gw_prediction *predicted,
                         const gw_fault *fault, const gw_infection *infection) {
  uint32_t element = predicted->move.element, landing = predicted->after.position;
  return infection->data && infection->vertex == predicted->before.position &&
         !only_opens(mutator, infection) &&
         !(infection->data->slots & gw_touched_by(&mutator->faults->sight, element)) &&
         !(fault && (fault->element == element || fault->element == landing));
}

gw_fate gw_follow(gw_mutator *mutator, const gw_prediction *predicted, gw_infection *infection) {
  const gw_fault *fault =
      infection->fault == GW_NONE ? NULL : &mutator->faults->list.items[infection->fault];
  mutator->machine->work += 2;
  if (is_untouched(mutator, predicted, fault, infection)) {
    infection->vertex = predicted->after.position;
    return GW_INFECTED;
  }
  if (fault) plant(mutator, fault);
  bool is_noticed = shows_open_edge(mutator, predicted, fault, infection, opens_beside) ||
                    !passes(mutator, predicted, infection) ||
                    shows_open_edge(mutator, predicted, fault, infection, opens_ahead);
  if (fault) {
    const gw_graph_element *right = &mutator->faults->sight.graph->elements[fault->element];
    gw_graph_element *element = &mutator->graph.elements[fault->element];
    if (fault->kind == GW_WRONG_TWIN)
      element->target = right->target;
    else
      *element = *right;
  }
  return is_noticed ? GW_NOTICED : fate_of(predicted, infection);
}

gw_fate gw_provoke(gw_mutator *mutator, const gw_prediction *predicted, uint32_t index,
                   gw_infection *infection) {
  const gw_fault *fault = &mutator->faults->list.items[index];
  *infection = (gw_infection){index, predicted->before.position, NULL};
  if (fault->element == predicted->move.element || fault->element == predicted->after.position)
    return gw_shows_at_once(fault) ? GW_NOTICED : gw_follow(mutator, predicted, infection);
  if (fault->kind != GW_WRONG_SCRIPT || fault->detail != GW_IN_GUARD) return GW_HEALTHY;
  gw_infection ahead = {index, predicted->after.position, NULL};
  plant(mutator, fault);
  bool is_noticed = opens_beside(mutator, predicted, infection, fault->element) ||
                    opens_ahead(mutator, predicted, &ahead, fault->element);
  mutator->graph.elements[fault->element] = mutator->faults->sight.graph->elements[fault->element];
  return is_noticed ? GW_NOTICED : GW_HEALTHY;
}

gw_indexes gw_elements_at_risk(const gw_mutator *mutator, const gw_prediction *predicted) {
  const gw_graph *graph = &mutator->graph;
  gw_arena *heap = mutator->machine->heap;
  uint32_t element = predicted->move.element, landing = predicted->after.position;
  gw_indexes elements = {0};
  GW_PUSH(heap, &elements, element);
  if (landing != element) GW_PUSH(heap, &elements, landing);
  if (!mutator->slot_count) return elements;
  GW_EACH (edge, gw_group(&graph->out_edges, landing))
    if (edge != element && graph->elements[edge].guard && !graph->elements[edge].signature &&
        elements.count < MOST_EDGES_PASSED)
      GW_PUSH(heap, &elements, edge);
  mutator->machine->work += gw_group(&graph->out_edges, landing).count / 2;
  if (!predicted->move.arguments || predicted->move.kind != GW_MOVE_EDGE) return elements;
  GW_EACH (edge, gw_group(&graph->out_edges, predicted->before.position))
    if (edge != element && graph->elements[edge].guard && elements.count < MOST_EDGES_PASSED &&
        graph->elements[edge].signature == graph->elements[element].signature)
      GW_PUSH(heap, &elements, edge);
  return elements;
}
