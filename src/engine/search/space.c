#include "engine/search/space.h"

#include <string.h>

#include "engine/graph/explain.h"
#include "engine/graph/weights.h"

enum { ARC_WORK = 14 };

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
                      .nodes = {.arena = arena, .width = 2}};
  for (uint32_t slot = 0; tracked && slot < slot_count; slot++) {
    if (!tracked[slot] || effort->constant[slot]) continue;
    space->column_of[slot] = space->columns.count;
    GW_PUSH(arena, &space->columns, slot);
  }
  space->data = (gw_tuples){.arena = arena, .width = space->columns.count};
  space->row = GW_NEW(arena, uint32_t, space->columns.count);
  gw_spend(effort, 100 + 2 * (uint64_t)slot_count);
  return space;
}

static uint32_t node_at(gw_space *space, uint32_t vertex, uint32_t data, bool jumped) {
  uint32_t node = gw_tuples_add(&space->nodes, (uint32_t[]){vertex << 1 | jumped, data});
  if (node == space->spans.count) GW_PUSH(space->arena, &space->spans, (gw_arc_range){GW_NONE, 0});
  return node;
}

uint32_t gw_space_enter(gw_space *space, uint32_t vertex, const gw_value *slots, bool jumped) {
  for (uint32_t i = 0; i < space->columns.count; i++)
    space->row[i] = encode(space, space->columns.items[i], slots[space->columns.items[i]]);
  return node_at(space, vertex, gw_tuples_add(&space->data, space->row), jumped);
}

uint32_t gw_space_settle(gw_space *space, uint32_t node) {
  gw_node_key at = gw_space_node(space, node);
  return at.jumped ? node_at(space, at.vertex, at.data, false) : node;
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

double gw_space_guard_distance(gw_space *space, uint32_t node, uint32_t edge) {
  return gw_guard_distance(&space->effort->machine, space->graph->elements[edge].guard,
                           gw_space_slots(space, node));
}

static bool knows_all(const gw_space *space, gw_indexes slots) {
  GW_EACH (slot, slots)
    if (space->column_of[slot] == GW_NONE && !space->effort->constant[slot]) return false;
  return !space->ignores_guards;
}

/* An action matters if it sets something tracked, or if it is known exactly whether it fails. */
static bool matters(const gw_space *space, const gw_script *action) {
  const gw_script_facts *facts = gw_script_describe(action);
  GW_EACH (slot, facts->writes)
    if (space->column_of[slot] != GW_NONE) return true;
  return knows_all(space, facts->reads);
}

static bool run_actions(gw_space *space, uint32_t element, gw_error *err) {
  gw_scripts actions = space->graph->elements[element].actions;
  for (uint32_t i = 0; i < actions.count; i++) {
    const gw_script *action = actions.items[i];
    if (!matters(space, action) ||
        gw_action_run(&space->effort->machine, action, space->slots, err))
      continue;
    if (!knows_all(space, gw_script_describe(action)->reads)) space->doubted = action;
    return false;
  }
  return true;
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

/* Where `element` leads from the loaded data, its guard aside. */
static uint32_t pass(gw_space *space, uint32_t element, gw_error *err) {
  const gw_graph *graph = space->graph;
  uint32_t vertex = gw_landing(graph, element), data = space->loaded;
  bool jump = vertex == element;
  if (graph->elements[element].actions.count || graph->elements[vertex].actions.count) {
    bool ran = run_actions(space, element, err) && (jump || run_actions(space, vertex, err));
    bool changed = ran && read_back(space, vertex, read_back(space, element, false));
    undo(space, element);
    undo(space, vertex);
    if (!ran) return GW_BROKEN;
    if (changed) {
      data = gw_tuples_add(&space->data, space->row);
      gw_spend(space->effort, ARC_WORK + 2 * (uint64_t)space->columns.count);
    }
  }
  return node_at(space, vertex, data, jump);
}

static bool decides_guard(const gw_space *space, uint32_t element) {
  const gw_script *guard = space->graph->elements[element].guard;
  return guard && knows_all(space, gw_script_describe(guard)->reads);
}

static uint32_t follow(gw_space *space, uint32_t element, gw_error *err) {
  bool open = true;
  gw_spend(space->effort, ARC_WORK);
  if (decides_guard(space, element) &&
      !gw_guard_test(&space->effort->machine, space->graph->elements[element].guard, space->slots,
                     &open, err))
    return GW_BROKEN;
  return open ? pass(space, element, err) : GW_SHUT;
}

static void starve_unweighted(gw_space *space, uint32_t first) {
  const gw_graph *graph = space->graph;
  double sum = 0;
  for (uint32_t i = first; i < space->arcs.count; i++) {
    gw_arc arc = space->arcs.items[i];
    if (gw_passable(arc) &&
        (!graph->elements[arc.element].guard || decides_guard(space, arc.element)))
      sum += gw_weight(graph, arc.element);
  }
  for (uint32_t i = first; i < space->arcs.count && !gw_weight_is_left(sum); i++) {
    gw_arc *arc = &space->arcs.items[i];
    if (gw_passable(*arc) && gw_weight(graph, arc->element) == 0) arc->to = GW_STARVED;
  }
}

static void add_arc(gw_space *space, uint32_t element) {
  gw_error ignored;
  gw_arc arc = {element, follow(space, element, &ignored)};
  GW_PUSH(space->arena, &space->arcs, arc);
}

static void expand(gw_space *space, uint32_t node) {
  const gw_effort *effort = space->effort;
  const gw_graph *graph = space->graph;
  gw_node_key at = gw_space_node(space, node);
  uint32_t first = space->arcs.count;
  load(space, at.data);
  GW_EACH (edge, gw_group(&graph->out_edges, at.vertex))
    if (gw_walkable(effort->subgraph, edge)) add_arc(space, edge);
  if (effort->weighted && effort->weighted[graph->elements[at.vertex].model])
    starve_unweighted(space, first);
  if (!at.jumped)
    GW_EACH (peer, gw_shared_with(effort->subgraph, at.vertex))
      if (!gw_same_model(graph, peer, at.vertex)) add_arc(space, peer);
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
  return found ? arcs.items[low] : (gw_arc){element, GW_SHUT};
}

gw_arc gw_space_force(gw_space *space, uint32_t node, uint32_t edge) {
  gw_error ignored;
  gw_space_slots(space, node);
  return (gw_arc){edge, pass(space, edge, &ignored)};
}

const char *gw_space_explain(gw_space *space, uint32_t node, uint32_t element, gw_arena *arena) {
  gw_error err = {0};
  gw_space_slots(space, node);
  follow(space, element, &err);
  return gw_explain_failure(arena, "script", &err);
}
