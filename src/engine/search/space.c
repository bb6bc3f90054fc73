#include "engine/search/space.h"

#include <assert.h>
#include <string.h>

#include "engine/goals/marks.h"
#include "engine/graph/explain.h"
#include "engine/graph/weights.h"
#include "graphwalker/random.h"

enum { ARC_WORK = 14 };
enum { FEW_ARGUMENTS = 2 }; /* Each offered one is needed anyway, so there is little to choose. */

/* A word is a kind in its two low bits, and above them a value or an index of `large_values`. */
enum { UNSET, BOOLEAN, SMALL, LARGE, KIND_BITS = 2, SMALL_BIAS = 1 << 29 };

static uint32_t large_index(gw_space *space, gw_value value) {
  uint64_t hash = gw_value_hash(value);
  for (uint32_t key[] = {(uint32_t)hash, (uint32_t)(hash >> 32), 0};; key[2]++) {
    uint32_t index = gw_tuples_add(&space->large_keys, key);
    gw_spend(space->effort, 100 + gw_value_weight(value) / 4);
    if (index == space->large_values.count) GW_PUSH(space->arena, &space->large_values, value);
    if (gw_value_same(space->large_values.items[index], value)) return index;
  }
}

static uint32_t encode(gw_space *space, uint32_t slot, gw_value value) {
  if (value.type == GW_UNSET) return UNSET;
  if (value.type == GW_BOOLEAN) return (uint32_t)value.integer << KIND_BITS | BOOLEAN;
  if (value.type == GW_INTEGER) {
    int64_t *ceiling = &space->effort->ceilings[slot];
    if (*ceiling == INT64_MIN &&
        !gw_slot_ceiling(space->graph->program, slot, space->base, ceiling))
      *ceiling = INT64_MAX;
    if (value.integer > *ceiling) value.integer = *ceiling;
    if (value.integer >= -SMALL_BIAS && value.integer < SMALL_BIAS)
      return (uint32_t)(value.integer + SMALL_BIAS) << KIND_BITS | SMALL;
  }
  return large_index(space, value) << KIND_BITS | LARGE;
}

static gw_value decode(const gw_space *space, uint32_t word) {
  uint32_t kind = word & ((1 << KIND_BITS) - 1), rest = word >> KIND_BITS;
  if (kind == LARGE) return space->large_values.items[rest];
  if (kind == SMALL) return (gw_value){GW_INTEGER, {(int64_t)rest - SMALL_BIAS}};
  return (gw_value){kind == BOOLEAN ? GW_BOOLEAN : GW_UNSET, {rest}};
}

static bool knows_all(const gw_space *space, gw_indexes slots) {
  GW_EACH (slot, slots)
    if (space->column_of[slot] == GW_NONE && !space->choices.fixed[slot]) return false;
  return !space->ignores_guards;
}

/* A script matters if it sets something tracked, or if it is known exactly whether it fails. */
static bool matters(const void *context, const gw_script *script) {
  const gw_space *space = context;
  const gw_script_facts *facts = gw_script_describe(script);
  GW_EACH (slot, facts->writes)
    if (space->column_of[slot] != GW_NONE) return true;
  return knows_all(space, facts->reads);
}

gw_space *gw_space_new(gw_arena *arena, gw_effort *effort, const bool *tracked,
                       const gw_value *slots) {
  const gw_graph *graph = effort->subgraph->graph;
  uint32_t slot_count = gw_program_slot_count(graph->program);
  gw_space *space = GW_NEW(arena, gw_space, 1);
  *space = (gw_space){.arena = arena,
                      .effort = effort,
                      .graph = graph,
                      .ignores_guards = !tracked,
                      .column_of = gw_no_indexes(arena, slot_count),
                      .large_keys = {.arena = arena, .width = 3},
                      .base = gw_copy(arena, slots, slot_count * sizeof *slots),
                      .slots = gw_copy(arena, slots, slot_count * sizeof *slots),
                      .loaded = GW_NONE,
                      .nodes = {.arena = arena, .width = 2},
                      .reset = {.element = GW_NONE}};
  space->stepper = (gw_stepper){.graph = graph,
                                .machine = &effort->machine,
                                .state = {.slots = space->slots},
                                .slots = space->slots,
                                .runs = matters,
                                .trusts_arguments = true,
                                .context = space};
  for (uint32_t slot = 0; tracked && slot < slot_count; slot++) {
    if (!tracked[slot] || effort->constant[slot]) continue;
    space->column_of[slot] = space->columns.count;
    GW_PUSH(arena, &space->columns, slot);
  }
  space->data = (gw_tuples){.arena = arena, .width = space->columns.count};
  space->choices = gw_choices_new(arena, effort, tracked, &space->stepper);
  space->row = GW_NEW(arena, uint32_t, space->columns.count);
  gw_spend(effort, 100 + 2 * (uint64_t)slot_count);
  return space;
}

void gw_space_serve(gw_space *space, const gw_goals *goals) {
  assert(!space->nodes.count);
  if (!goals->contextual) return;
  space->goals = goals;
  GW_EACH (slot, goals->reads) space->choices.watched[slot] = true;
  space->nodes.width = 3;
  space->before = GW_NEW(space->arena, gw_value, gw_program_slot_count(space->graph->program));
}

static uint32_t node_at(gw_space *space, gw_node_key key) {
  uint32_t node = gw_tuples_add(&space->nodes,
                                (uint32_t[]){key.vertex << 1 | key.jumped, key.data, key.history});
  if (node == space->spans.count) GW_PUSH(space->arena, &space->spans, (gw_arc_range){GW_NONE, 0});
  return node;
}

uint32_t gw_space_enter(gw_space *space, gw_state state) {
  assert(space->graph->elements[state.position].kind == GW_VERTEX);
  for (uint32_t i = 0; i < space->columns.count; i++)
    space->row[i] = encode(space, space->columns.items[i], state.slots[space->columns.items[i]]);
  return node_at(space, (gw_node_key){state.position, gw_tuples_add(&space->data, space->row),
                                      state.jumped, state.history});
}

uint32_t gw_space_settle(gw_space *space, uint32_t node) {
  gw_node_key at = gw_space_node(space, node);
  return at.jumped ? node_at(space, (gw_node_key){at.vertex, at.data, false, at.history}) : node;
}

static void load(gw_space *space, uint32_t data) {
  if (space->loaded == data) return;
  const uint32_t *row = gw_tuple(&space->data, data);
  const uint32_t *held = space->loaded == GW_NONE ? NULL : gw_tuple(&space->data, space->loaded);
  for (uint32_t i = 0; i < space->columns.count; i++)
    if (!held || held[i] != row[i]) space->slots[space->columns.items[i]] = decode(space, row[i]);
  space->loaded = data;
  gw_spend(space->effort, space->columns.count / 4);
}

const gw_value *gw_space_slots(gw_space *space, uint32_t node) {
  load(space, gw_space_node(space, node).data);
  return space->slots;
}

gw_state gw_space_state(gw_space *space, uint32_t node) {
  gw_node_key at = gw_space_node(space, node);
  return (gw_state){gw_space_slots(space, node), at.vertex, at.jumped, at.history};
}

uint64_t gw_space_value_hash(const gw_space *space, uint32_t node, uint32_t column) {
  uint32_t word = gw_tuple(&space->data, gw_space_node(space, node).data)[column];
  if ((word & ((1 << KIND_BITS) - 1)) != LARGE) return word;
  const uint32_t *key = gw_tuple(&space->large_keys, word >> KIND_BITS);
  return (uint64_t)key[1] << 32 | key[0];
}

bool gw_space_is_exact(const gw_space *space) {
  return !space->sampled && !space->effort->machine.cut_short && !gw_task_cancelled();
}

/* The arguments to try for an edge with the loaded data. */
static const gw_choice *choice_for(gw_space *space, uint32_t edge) {
  const uint32_t *row = gw_tuple(&space->data, space->loaded);
  uint64_t view = 0;
  GW_EACH (slot, gw_choice_reads(&space->choices, edge))
    if (space->column_of[slot] != GW_NONE) view = gw_mix(view + 1) ^ row[space->column_of[slot]];
  return gw_choice_for(&space->choices, edge, view);
}

const gw_value *gw_space_slots_for(gw_space *space, uint32_t node, uint32_t edge) {
  const gw_signature *signature = space->graph->elements[edge].signature;
  gw_space_slots(space, node);
  const gw_value *nearest = signature ? choice_for(space, edge)->solutions.nearest : NULL;
  for (uint32_t i = 0; signature && i < signature->count; i++)
    space->slots[signature->items[i].slot] = nearest ? nearest[i] : (gw_value){0};
  return space->slots;
}

double gw_space_guard_distance(gw_space *space, uint32_t node, uint32_t edge) {
  const gw_graph_element *element = &space->graph->elements[edge];
  const gw_value *slots = gw_space_slots_for(space, node, edge);
  if (element->signature && !choice_for(space, edge)->solutions.nearest) return 1;
  uint64_t began = space->effort->machine.work;
  double distance = gw_guard_distance(&space->effort->machine, element->guard, slots);
  gw_level_work(space->effort, began);
  return distance;
}

/* Notes in `row` what the actions of `element` have set, and returns whether that is new. */
static bool read_back(gw_space *space, uint32_t element, bool changed) {
  gw_scripts actions = space->graph->elements[element].actions;
  const uint32_t *held = gw_tuple(&space->data, space->loaded);
  for (uint32_t i = 0; i < actions.count; i++) {
    GW_EACH (slot, gw_script_describe(actions.items[i])->writes) {
      uint32_t column = space->column_of[slot];
      if (column == GW_NONE) continue;
      uint32_t word = encode(space, slot, space->slots[slot]);
      if (word == held[column]) continue;
      if (!changed) memcpy(space->row, held, space->columns.count * sizeof *held);
      changed = true;
      space->row[column] = word;
    }
  }
  return changed;
}

static void undo(gw_space *space, uint32_t element) {
  gw_scripts actions = space->graph->elements[element].actions;
  const uint32_t *held = gw_tuple(&space->data, space->loaded);
  for (uint32_t i = 0; i < actions.count; i++)
    GW_EACH (slot, gw_script_describe(actions.items[i])->writes) {
      uint32_t column = space->column_of[slot];
      space->slots[slot] = column == GW_NONE ? space->base[slot] : decode(space, held[column]);
    }
}

static uint32_t add_label(gw_space *space, gw_arc_label label) {
  GW_PUSH(space->arena, &space->labels, label);
  return space->labels.count;
}

static void keep_slots_for_goals(gw_space *space) {
  GW_EACH (slot, space->goals->reads) space->before[slot] = space->slots[slot];
}

static void add_marks_of_step(gw_space *space, gw_arc_label *label) {
  gw_state *state = &space->stepper.state;
  gw_transition step = {label->move, state->position, space->before, space->slots};
  GW_EACH (mark, gw_marks_of_step(space->goals, &step, &state->history, &space->effort->machine))
    GW_PUSH(space->arena, &label->marks, mark);
  gw_spend(space->effort, ARC_WORK + label->marks.count);
}

/* Applies the label's move to the loaded slots, and notes its marks if the space has goals. */
static gw_move_result apply(gw_space *space, gw_arc_label *label, gw_error *err) {
  if (!space->goals) return gw_move_apply(&space->stepper, label->move, err);
  keep_slots_for_goals(space);
  gw_move_result result = gw_move_begin(&space->stepper, label->move, err);
  if (result != GW_MOVED) return result;
  add_marks_of_step(space, label);
  label->first_step_marks = label->marks.count;
  if (gw_is_jump(space->graph, label->move.element)) return result;
  keep_slots_for_goals(space);
  result = gw_move_finish(&space->stepper, err);
  if (result == GW_MOVED) add_marks_of_step(space, label);
  return result;
}

/* The data that the actions of a move have made of the loaded data, which is then put back. */
static uint32_t data_after(gw_space *space, uint32_t element, bool moved) {
  const gw_graph *graph = space->graph;
  uint32_t vertex = gw_landing(graph, element);
  if (!graph->elements[element].actions.count && !graph->elements[vertex].actions.count)
    return space->loaded;
  bool changed = moved && read_back(space, vertex, read_back(space, element, false));
  undo(space, element);
  undo(space, vertex);
  if (!changed) return space->loaded;
  gw_spend(space->effort, ARC_WORK + 2 * (uint64_t)space->columns.count);
  return gw_tuples_add(&space->data, space->row);
}

/* Whether the move is an optional result of an action that is sure to have another as well. */
static bool may_never_come(gw_space *space, gw_move move) {
  const gw_graph_element *elements = space->graph->elements;
  uint32_t edge = move.element;
  if (elements[edge].next_result == GW_NONE || !elements[edge].written->optional ||
      space->effort->takes_optional || space->stepper.skips_guards)
    return false;
  gw_error ignored;
  if (gw_move_test(&space->stepper, move, &ignored) != GW_MOVED) return false;
  for (move.element = elements[edge].next_result; move.element != edge;
       move.element = elements[move.element].next_result) {
    const gw_graph_element *other = &elements[move.element];
    if (!other->written->optional && space->effort->subgraph->access[move.element] != GW_BLOCKED &&
        (!other->guard || matters(space, other->guard)) &&
        gw_move_test(&space->stepper, move, &ignored) == GW_MOVED)
      return true;
  }
  return false;
}

/* The arc of an edge or a jump from `at`, whose data is loaded. */
static gw_arc follow(gw_space *space, gw_node_key at, gw_move move, gw_error *err) {
  gw_stepper *stepper = &space->stepper;
  assert(space->loaded == at.data);
  stepper->state.position = at.vertex;
  stepper->state.history = at.history;
  if (!stepper->skips_guards) gw_spend(space->effort, ARC_WORK);
  if (may_never_come(space, move)) return (gw_arc){.element = move.element, .to = GW_STARVED};
  gw_arc_label label = {.move = move};
  uint64_t began = space->effort->machine.work;
  stepper->guard_work = 0;
  gw_move_result result = apply(space, &label, err);
  /* The guard is levelled by itself first, or costly actions would let its wording show. */
  space->effort->machine.work -= stepper->guard_work - gw_levelled_work(stepper->guard_work);
  gw_level_work(space->effort, began);
  gw_arc arc = {.element = move.element, .to = result == GW_GUARD_CLOSED ? GW_SHUT : GW_BROKEN};
  if (result != GW_MOVED && result != GW_ACTION_FAILED) return arc;
  uint32_t data = data_after(space, move.element, result == GW_MOVED);
  if (result != GW_MOVED) {
    if (!knows_all(space, gw_script_describe(stepper->refusing_script)->reads))
      space->doubted = stepper->refusing_script;
    return arc;
  }
  gw_state after = stepper->state;
  arc.to = node_at(space, (gw_node_key){after.position, data, after.jumped, after.history});
  if (space->goals || move.arguments) arc.label = add_label(space, label);
  return arc;
}

static bool decides_guard(const gw_space *space, uint32_t element) {
  const gw_script *guard = space->graph->elements[element].guard;
  return guard && knows_all(space, gw_script_describe(guard)->reads);
}

static void starve_unweighted(gw_space *space, uint32_t first) {
  const gw_graph *graph = space->graph;
  double sum = 0;
  for (uint32_t i = first; i < space->arcs.count; i++) {
    gw_arc arc = space->arcs.items[i];
    bool is_first = i == first || space->arcs.items[i - 1].element != arc.element;
    if (is_first && gw_passable(arc) &&
        (!graph->elements[arc.element].guard || decides_guard(space, arc.element)))
      sum += gw_edge_weight(graph, arc.element);
  }
  for (uint32_t i = first; i < space->arcs.count && !gw_weight_is_left(sum); i++) {
    gw_arc *arc = &space->arcs.items[i];
    if (gw_passable(*arc) && gw_edge_weight(graph, arc->element) == 0) arc->to = GW_STARVED;
  }
}

static gw_move plain_move(const gw_space *space, uint32_t element) {
  return gw_space_move(space, (gw_arc){.element = element});
}

/* Tells apart the arcs of one edge that a search needs to. */
static bool is_new_outcome(gw_space *space, gw_tuples *outcomes, gw_arc arc) {
  uint64_t marks = 0;
  GW_EACH (mark, space->labels.items[arc.label - 1].marks) marks = gw_mix(marks + 1) ^ mark;
  return gw_tuples_add_new(outcomes,
                           (uint32_t[]){arc.to, (uint32_t)marks, (uint32_t)(marks >> 32)});
}

/* Adds one arc for each outcome of `choice`. If there is none, gives the arc that says why. */
static gw_arc add_outcomes(gw_space *space, gw_node_key at, uint32_t edge, const gw_choice *choice,
                           gw_arcs *arcs, gw_error *err) {
  gw_arc refused = {.element = edge, .to = choice->solutions.failure ? GW_BROKEN : GW_SHUT};
  if (choice->solutions.failure)
    gw_error_set(err, GW_INVALID_DATA, "%s", choice->solutions.failure);
  gw_arena scratch = {0};
  gw_tuples outcomes = {.arena = &scratch, .width = 3};
  uint32_t count = choice->solutions.open.count;
  uint64_t random = gw_mix(space->effort->seed + edge) ^ at.data;
  uint32_t turn = count ? gw_random_below(&random, count) : 0;
  for (uint32_t i = 0; i < count && !(outcomes.count && !choice->steers); i++) {
    gw_move move = {
        .element = edge,
        .arguments = gw_choice_arguments(&space->choices, choice, (i + turn) % count, &random)};
    gw_arc arc = follow(space, at, move, err);
    if (!gw_passable(arc))
      refused = arc;
    else if (count == 1 || is_new_outcome(space, &outcomes, arc))
      GW_PUSH(space->arena, arcs, arc);
    else
      space->labels.count--;
  }
  gw_arena_free(&scratch);
  return refused;
}

static bool is_wanted(gw_space *space, gw_move move) {
  gw_transition step = {move, move.element, space->slots, space->slots};
  gw_spend(space->effort, ARC_WORK);
  return gw_wants_arguments(space->wanting, &step, &space->effort->machine);
}

/* Returns whether any of the arguments that the goals offer can be taken. */
static bool add_offered_arguments(gw_space *space, gw_node_key at, uint32_t edge, gw_arcs *arcs) {
  if (!space->goals) return false;
  gw_argument_lists offered =
      gw_arguments_wanted(space->goals, edge, space->slots, &space->effort->machine);
  bool selects = space->wanting && arcs == &space->loose_arcs && offered.count > FEW_ARGUMENTS;
  if (selects && !space->turns)
    space->turns = GW_NEW(space->arena, uint32_t, space->graph->element_count);
  uint32_t first = arcs->count, turn = selects ? space->turns[edge] : 0;
  gw_error ignored;
  space->stepper.trusts_arguments = false;
  for (uint32_t i = 0; i < offered.count && !(selects && arcs->count - first == FEW_ARGUMENTS);
       i++) {
    gw_move move = {.element = edge, .arguments = offered.items[(turn + i) % offered.count]};
    if (selects && !is_wanted(space, move)) continue;
    gw_arc arc = follow(space, at, move, &ignored);
    if (!gw_passable(arc)) continue;
    if (selects && arcs->count == first) space->turns[edge] = (turn + i) % offered.count;
    GW_PUSH(space->arena, arcs, arc);
  }
  space->stepper.trusts_arguments = true;
  return arcs->count > first;
}

static void add_arcs_with_arguments(gw_space *space, gw_node_key at, uint32_t edge, gw_arcs *arcs,
                                    gw_error *err) {
  uint32_t first = arcs->count;
  const gw_choice *choice = choice_for(space, edge);
  /* Others would only lure a planner away from the few that are enough. */
  if (add_offered_arguments(space, at, edge, arcs) && !choice->steers) return;
  gw_arc refused = add_outcomes(space, at, edge, choice, arcs, err);
  if (arcs->count == first && choice->solutions.open.count && choice->has_free) {
    /* An argument that was left to chance may be what an action fails on. */
    choice = gw_choice_of_all(&space->choices, edge);
    refused = add_outcomes(space, at, edge, choice, arcs, err);
  }
  space->sampled |= !choice->solutions.complete && (choice->steers || arcs->count == first);
  if (arcs->count == first) GW_PUSH(space->arena, arcs, refused);
}

static void add_arcs(gw_space *space, gw_node_key at, uint32_t element, gw_arcs *arcs,
                     gw_error *err) {
  if (space->graph->elements[element].signature) {
    add_arcs_with_arguments(space, at, element, arcs, err);
    return;
  }
  gw_arc arc = follow(space, at, plain_move(space, element), err);
  GW_PUSH(space->arena, arcs, arc);
}

static void expand(gw_space *space, uint32_t node) {
  const gw_effort *effort = space->effort;
  const gw_graph *graph = space->graph;
  gw_node_key at = gw_space_node(space, node);
  gw_error ignored;
  uint32_t first = space->arcs.count;
  load(space, at.data);
  GW_EACH (edge, gw_group(&graph->out_edges, at.vertex))
    if (gw_walkable(effort->subgraph, edge)) add_arcs(space, at, edge, &space->arcs, &ignored);
  if (effort->weighted && effort->weighted[graph->elements[at.vertex].model])
    starve_unweighted(space, first);
  if (!at.jumped)
    GW_EACH (peer, gw_shared_with(effort->subgraph, at.vertex))
      if (gw_can_jump(graph, at.vertex, peer)) add_arcs(space, at, peer, &space->arcs, &ignored);
  space->spans.items[node] = (gw_arc_range){first, space->arcs.count};
}

gw_arcs gw_space_arcs(gw_space *space, uint32_t node) {
  if (space->spans.items[node].first == GW_NONE) expand(space, node);
  gw_arc_range span = space->spans.items[node];
  uint32_t count = span.end - span.first;
  gw_spend(space->effort, 1 + (uint64_t)count);
  return (gw_arcs){count ? space->arcs.items + span.first : NULL, count, 0};
}

gw_arc gw_space_arc(gw_space *space, uint32_t node, uint32_t element) {
  gw_arcs arcs = gw_space_arcs(space, node);
  uint32_t low = 0, high = arcs.count;
  bool jump = gw_is_jump(space->graph, element);
  while (low < high) {
    uint32_t middle = (low + high) / 2, there = arcs.items[middle].element;
    bool earlier = gw_is_jump(space->graph, there) == jump ? there < element : jump;
    if (earlier)
      low = middle + 1;
    else
      high = middle;
  }
  bool found = low < arcs.count && arcs.items[low].element == element;
  return found ? arcs.items[low] : (gw_arc){.element = element, .to = GW_SHUT};
}

static gw_node_key load_node(gw_space *space, uint32_t node) {
  gw_node_key at = gw_space_node(space, node);
  load(space, at.data);
  return at;
}

gw_arcs gw_space_arcs_by(gw_space *space, uint32_t node, uint32_t element) {
  gw_error ignored;
  space->loose_arcs.count = 0;
  add_arcs(space, load_node(space, node), element, &space->loose_arcs, &ignored);
  return (gw_arcs){space->loose_arcs.items, space->loose_arcs.count, 0};
}

gw_arc gw_space_take(gw_space *space, uint32_t node, gw_move move) {
  gw_error ignored;
  if (move.kind == GW_MOVE_RESET) return gw_space_reset(space);
  space->stepper.trusts_arguments = false;
  gw_arc arc = follow(space, load_node(space, node), move, &ignored);
  space->stepper.trusts_arguments = true;
  return arc;
}

gw_arc gw_space_reset(gw_space *space) {
  const gw_reset *reset = &space->effort->reset;
  if (space->reset.element != GW_NONE) return space->reset;
  space->reset = (gw_arc){.element = reset->move.element, .to = GW_SHUT};
  if (!reset->fresh) return space->reset;
  gw_error ignored;
  gw_arc_label label = {.move = reset->move};
  size_t size = gw_program_slot_count(space->graph->program) * sizeof(gw_value);
  memcpy(space->slots, reset->fresh, size);
  space->stepper.fresh = reset->fresh;
  if (apply(space, &label, &ignored) == GW_MOVED) {
    space->reset.to = gw_space_enter(space, space->stepper.state);
    space->reset.label = add_label(space, label);
  }
  memcpy(space->slots, space->base, size);
  space->loaded = GW_NONE;
  return space->reset;
}

gw_arc gw_space_force(gw_space *space, uint32_t node, uint32_t edge) {
  gw_error ignored;
  gw_node_key at = load_node(space, node);
  at.vertex = space->graph->elements[edge].source;
  gw_move move = plain_move(space, edge);
  if (space->graph->elements[edge].signature)
    move.arguments = choice_for(space, edge)->solutions.nearest;
  space->stepper.skips_guards = true;
  gw_arc arc = follow(space, at, move, &ignored);
  space->stepper.skips_guards = false;
  return arc;
}

const char *gw_space_explain(gw_space *space, uint32_t node, uint32_t element, gw_arena *arena) {
  gw_error err = {0};
  space->loose_arcs.count = 0;
  add_arcs(space, load_node(space, node), element, &space->loose_arcs, &err);
  return gw_explain_failure(arena, "script", &err);
}
