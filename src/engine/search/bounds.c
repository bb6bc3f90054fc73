#include "engine/search/bounds.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "engine/graph/findings.h"
#include "engine/graph/show.h"
#include "graphwalker/ranges.h"

enum {
  /* Rounds that a bound may grow without passing a limit. A step of `n += 3` after `n < 8` takes it
   * beyond that limit, and it must get the chance to stop there. */
  PATIENT_ROUNDS = 3,
  MOST_LIMITS = 32, /* Of one variable. A clock takes some rounds to pass each. */
  MOST_SHOWN = 4,   /* Variables in a message. */
  COLUMN_WORK = 2,  /* To copy or to join one range. */
  USUAL_ROUNDS = 8,
};

typedef struct {
  uint32_t slot;
  bool steady;
  GW_LIST(double) limits;
} column;

typedef struct {
  gw_range range;
  double last_low, last_high; /* At the start of the vertex's last round. */
  uint32_t growths;
} cell;

typedef struct {
  cell *cells;    /* By column; NULL until it is reached. */
  uint32_t order; /* In which it was. */
  bool queued;
  bool closes_cycle; /* A move leads back to it. Each cycle has one such, so only those widen. */
} site;

typedef struct {
  gw_effort *effort;
  const gw_graph *graph;
  gw_arena *arena;
  gw_range_machine machine;
  GW_LIST(gw_range)
  fixed; /* By slot: what it holds at first, and for good unless it is a column. */
  GW_LIST(column) columns;
  uint32_t *column_of; /* By slot, or GW_NONE. */
  site *sites;         /* By vertex. */
  cell *pool;          /* The cells of all sites, if they cannot each have their own. Else NULL. */
  bool pool_grew;
  gw_indexes touched; /* The columns that the current move has read or written. */
  gw_indexes queue;
  bool *is_closed; /* By element: in doubt, and not yet seen to open. */
  uint32_t closed_count;
} analysis;

static bool mixes_dialects(const gw_graph *graph) {
  for (uint32_t model = 1; model < graph->model_count; model++)
    if (gw_program_dialect(graph->program, model) != gw_program_dialect(graph->program, 0))
      return true;
  return false;
}

/* Whether actions set it only from constants and arguments. */
static bool is_steady(const analysis *a, uint32_t slot) {
  gw_indexes inputs = gw_slot_describe(a->graph->program, slot)->inputs;
  gw_spend(a->effort, inputs.count / 4);
  GW_EACH (input, inputs)
    if (!a->effort->constant[input]) return false;
  return true;
}

static void add_column(analysis *a, uint32_t slot, bool steady) {
  GW_PUSH(a->arena, &a->columns, (column){.slot = slot, .steady = steady});
}

static gw_range_fields add_fields(analysis *a, gw_value whole, bool constant) {
  gw_range_fields fields = {0};
  gw_values entries = gw_range_entries(a->arena, whole);
  for (uint32_t i = 0; i < entries.count; i += 2) {
    gw_range range = gw_range_of(entries.items[i + 1]);
    range.steady = constant;
    if (!constant) add_column(a, a->fixed.count, false);
    GW_PUSH(a->arena, &fields, (gw_range_field){entries.items[i], a->fixed.count});
    GW_PUSH(a->arena, &a->fixed, range);
  }
  return fields;
}

static void choose_columns(analysis *a, const gw_value *slots) {
  uint32_t count = gw_program_slot_count(a->graph->program);
  bool mixes = mixes_dialects(a->graph);
  gw_range_fields *fields = GW_NEW(a->arena, gw_range_fields, count);
  while (a->fixed.count < count) GW_PUSH(a->arena, &a->fixed, gw_range_unknown());
  for (uint32_t slot = 0; slot < count; slot++) {
    bool constant = a->effort->constant[slot];
    bool is_foreign = mixes && gw_slot_describe(a->graph->program, slot)->model == GW_NONE &&
                      (!constant || slots[slot].type != GW_UNSET);
    if (is_foreign || (!constant && !a->effort->tracked[slot])) continue;
    a->fixed.items[slot] = gw_range_of(slots[slot]);
    a->fixed.items[slot].steady = constant;
    if (!constant) add_column(a, slot, is_steady(a, slot));
    fields[slot] = add_fields(a, slots[slot], constant);
  }
  count = a->fixed.count;
  a->column_of = gw_no_indexes(a->arena, count);
  for (uint32_t i = 0; i < a->columns.count; i++) a->column_of[a->columns.items[i].slot] = i;
  a->machine.fields = fields;
  a->machine.slots = gw_copy(a->arena, a->fixed.items, count * sizeof(gw_range));
  a->machine.place_of = gw_no_indexes(a->arena, count);
  gw_spend(a->effort, 4 * (uint64_t)count);
}

/* An argument that is a collection is a new copy for each script, so it is left unknown. */
static gw_range range_of_parameter(analysis *a, const gw_graph_parameter *parameter) {
  gw_parameter written = parameter->written;
  if (written.domain == GW_STRING_DOMAIN)
    return gw_range_of_texts(written.minimum, written.maximum);
  if (written.domain == GW_INTEGER_DOMAIN || written.domain == GW_NUMBER_DOMAIN)
    return gw_range_of_numbers(written.minimum, written.maximum,
                               written.domain == GW_INTEGER_DOMAIN);
  gw_range range = {0};
  gw_spend(a->effort, COLUMN_WORK * (uint64_t)parameter->values.count);
  for (uint32_t i = 0; i < parameter->values.count; i++) {
    gw_value value = parameter->values.items[i];
    range = gw_range_join(range, value.type < GW_ARRAY ? gw_range_of(value) : gw_range_unknown());
  }
  return range.kinds ? range : gw_range_unknown();
}

static void bind_parameters(analysis *a, const gw_signature *signature) {
  for (uint32_t i = 0; signature && i < signature->count; i++) {
    gw_range *slot = &a->machine.slots[signature->items[i].slot];
    *slot = range_of_parameter(a, &signature->items[i]);
    slot->steady = true;
  }
}

static bool sets_column(const analysis *a, gw_scripts actions) {
  for (uint32_t i = 0; i < actions.count; i++)
    GW_EACH (slot, gw_script_describe(actions.items[i])->writes)
      if (a->column_of[slot] != GW_NONE) return true;
  return false;
}

static void add_limits(analysis *a, column *to) {
  for (uint32_t i = 0; i < a->machine.limits.count; i++) {
    double limit = a->machine.limits.items[i];
    uint32_t at = 0;
    while (at < to->limits.count && to->limits.items[at] != limit) at++;
    if (at == to->limits.count && at < MOST_LIMITS) GW_PUSH(a->arena, &to->limits, limit);
  }
  gw_spend(a->effort, a->machine.limits.count);
}

/* Runs the scripts of one element on the machine's slots. Returns whether it may get through. */
static bool step(analysis *a, uint32_t index) {
  const gw_graph_element *element = &a->graph->elements[index];
  gw_scripts actions = sets_column(a, element->actions) ? element->actions : (gw_scripts){0};
  if (!element->guard && !actions.count) return true;
  bind_parameters(a, element->signature);
  bool passes =
      gw_range_step(&a->machine, element->kind == GW_EDGE ? element->guard : NULL, actions);
  gw_spend(a->effort, a->machine.work);
  GW_EACH (slot, a->machine.touched) {
    uint32_t at = a->column_of[slot];
    if (at == GW_NONE) {
      a->machine.slots[slot] = a->fixed.items[slot];
      continue;
    }
    add_limits(a, &a->columns.items[at]);
    GW_PUSH(a->arena, &a->touched, at);
  }
  if (a->machine.opened && a->is_closed[index]) {
    a->is_closed[index] = false;
    a->closed_count--;
  }
  return passes;
}

static void load_column(analysis *a, const cell *cells, uint32_t index) {
  assert(index < a->columns.count);
  gw_range *slot = &a->machine.slots[a->columns.items[index].slot];
  *slot = cells[index].range;
  slot->steady = a->columns.items[index].steady;
}

static void load(analysis *a, const cell *cells) {
  for (uint32_t i = 0; i < a->columns.count; i++) load_column(a, cells, i);
  gw_spend(a->effort, COLUMN_WORK * (1 + (uint64_t)a->columns.count));
}

/* Adds what the machine has for a column to its cell. Returns whether that has grown. */
static bool join_column(const analysis *a, cell *cells, uint32_t index) {
  gw_range old = cells[index].range, added = a->machine.slots[a->columns.items[index].slot];
  if (gw_range_same(old, added)) return false;
  cells[index].range = gw_range_join(old, added);
  return !gw_range_same(old, cells[index].range);
}

static void arrive(analysis *a, uint32_t vertex) {
  site *at = &a->sites[vertex];
  bool grew = !at->cells;
  if (grew)
    *at = (site){.cells = GW_NEW(a->arena, cell, a->columns.count + 1), .order = a->queue.count};
  for (uint32_t i = 0; i < a->columns.count; i++) grew |= join_column(a, at->cells, i);
  if (grew && !at->queued) GW_PUSH(a->arena, &a->queue, vertex);
  at->queued |= grew;
}

/* Runs an edge and its target, or a jump. */
static bool gets_through(analysis *a, uint32_t element) {
  uint32_t to = gw_landing(a->graph, element);
  a->touched.count = 0;
  return step(a, element) && (to == element || step(a, to));
}

static void move(analysis *a, uint32_t from, uint32_t element) {
  uint32_t to = gw_landing(a->graph, element);
  load(a, a->sites[from].cells);
  if (!gets_through(a, element)) return;
  arrive(a, to);
  a->sites[to].closes_cycle |= a->sites[to].order <= a->sites[from].order;
}

/* The machine holds the pool before and after, so this costs only what the scripts touch. */
static void move_in_pool(analysis *a, uint32_t element) {
  uint32_t to = gw_landing(a->graph, element);
  gw_spend(a->effort, COLUMN_WORK);
  if (gets_through(a, element)) {
    GW_EACH (index, a->touched) a->pool_grew |= join_column(a, a->pool, index);
    if (!a->sites[to].cells) GW_PUSH(a->arena, &a->queue, to);
    a->sites[to].cells = a->pool;
  }
  GW_EACH (index, a->touched) load_column(a, a->pool, index);
}

/* Returns false if the work has run out. */
static bool move_on_from(analysis *a, uint32_t vertex, uint64_t limit) {
  const gw_subgraph *subgraph = a->effort->subgraph;
  gw_indexes edges = gw_group(&a->graph->out_edges, vertex),
             peers = gw_shared_with(subgraph, vertex);
  gw_spend(a->effort, peers.count);
  for (uint32_t i = 0; i < edges.count + peers.count && !gw_spent(a->effort, limit); i++) {
    bool is_edge = i < edges.count;
    uint32_t element = is_edge ? edges.items[i] : peers.items[i - edges.count];
    if (is_edge ? !gw_walkable(subgraph, element) : !gw_can_jump(a->graph, vertex, element))
      continue;
    if (a->pool)
      move_in_pool(a, element);
    else
      move(a, vertex, element);
  }
  return !gw_spent(a->effort, limit);
}

/* The nearest place beyond `bound` where a variable might stop: at a limit, or one short of it.
 * `direction` is 1 or -1. */
static double next_stop(const column *of, double bound, double direction) {
  double nearest = INFINITY;
  for (uint32_t i = 0; i < of->limits.count; i++) {
    double limit = direction * of->limits.items[i];
    double stop = limit - 1 > direction * bound ? limit - 1 : limit;
    if (stop > direction * bound) nearest = fmin(nearest, stop);
  }
  return direction * nearest;
}

static void widen(cell *c, const column *of) {
  double low = c->range.low, high = c->range.high;
  bool fell = low < c->last_low;
  bool rose = high > c->last_high;
  if (fell || rose) {
    double lower = fell ? next_stop(of, c->last_low, -1) : low;
    double higher = rose ? next_stop(of, c->last_high, 1) : high;
    bool creeps = lower < low || higher > high;
    c->growths = creeps ? (c->growths + 1) % (PATIENT_ROUNDS + 1) : 0;
    if (creeps && !c->growths)
      c->range = gw_range_between(c->range, fmin(low, lower), fmax(high, higher));
  }
  c->last_low = c->range.low;
  c->last_high = c->range.high;
}

static void widen_all(const analysis *a, cell *cells) {
  for (uint32_t i = 0; i < a->columns.count; i++) widen(&cells[i], &a->columns.items[i]);
  gw_spend(a->effort, a->columns.count);
}

/* These two return whether the ranges have stopped growing with some edge still closed. */

static bool settle_each_vertex(analysis *a, uint64_t limit) {
  for (uint32_t next = 0; next < a->queue.count && a->closed_count; next++) {
    uint32_t vertex = a->queue.items[next];
    site *at = &a->sites[vertex];
    at->queued = false;
    if (at->closes_cycle) widen_all(a, at->cells);
    if (!move_on_from(a, vertex, limit)) return false;
  }
  return a->closed_count;
}

static bool settle_pool(analysis *a, uint64_t limit) {
  a->pool = a->sites[a->queue.items[0]].cells;
  do {
    a->pool_grew = false;
    widen_all(a, a->pool);
    load(a, a->pool);
    for (uint32_t next = 0; next < a->queue.count; next++)
      if (!move_on_from(a, a->queue.items[next], limit)) return false;
  } while (a->pool_grew && a->closed_count);
  return a->closed_count;
}

static void describe(analysis *a, gw_strings *facts, uint32_t slot, const char *name) {
  const char *fact = gw_range_describe(a->arena, a->machine.slots[slot], name);
  if (fact) GW_PUSH(a->arena, facts, fact);
}

/* Tells of the fields that the guard seems to name, or else of the variable itself. */
static void describe_variable(analysis *a, gw_strings *facts, uint32_t slot, const char *guard) {
  const gw_slot_facts *variable = gw_slot_describe(a->graph->program, slot);
  const char *name =
      gw_format(a->arena, "%s%s", variable->model == GW_NONE ? "global." : "", variable->name);
  gw_range_fields fields = a->machine.fields[slot];
  uint32_t before = facts->count;
  for (uint32_t i = 0; i < fields.count; i++) {
    const char *key = gw_value_text(a->arena, fields.items[i].key);
    if (strstr(guard, key))
      describe(a, facts, fields.items[i].slot, gw_format(a->arena, "%s.%s", name, key));
  }
  if (facts->count == before) describe(a, facts, slot, name);
}

/* Not all columns, since there may be as many closed guards. */
static void load_for_guard(analysis *a, const gw_graph_element *edge) {
  const cell *cells = a->sites[edge->source].cells;
  GW_EACH (slot, gw_script_describe(edge->guard)->reads) {
    if (a->column_of[slot] == GW_NONE) continue;
    /* The columns of its fields follow its own. */
    for (uint32_t i = 0; i <= a->machine.fields[slot].count; i++)
      load_column(a, cells, a->column_of[slot] + i);
  }
  bind_parameters(a, edge->signature);
}

static const char *explain(analysis *a, const gw_graph_element *edge) {
  const gw_program *program = a->graph->program;
  const gw_script_facts *guard = gw_script_describe(edge->guard);
  gw_text text = {.arena = a->effort->arena};
  gw_text_add_format(&text, "its guard `%s` is never true at '%s'",
                     gw_excerpt(a->arena, guard->source), gw_element_label(a->graph, edge->source));
  load_for_guard(a, edge);
  const gw_range *slots = a->machine.slots, unset = gw_range_of((gw_value){0});
  gw_strings facts = {0};
  GW_EACH (slot, guard->reads) {
    const gw_slot_facts *variable = gw_slot_describe(program, slot);
    bool is_passed_over =
        gw_range_same(slots[slot], unset) &&
        (variable->model == GW_NONE ? gw_is_fallback(program, guard->reads, slot)
                                    : !gw_range_same(slots[variable->global_slot], unset));
    if (facts.count < MOST_SHOWN && !is_passed_over)
      describe_variable(a, &facts, slot, guard->source);
  }
  for (uint32_t i = 0; i < facts.count && i < MOST_SHOWN; i++)
    gw_text_add_format(&text, "%s%s", i ? ", and " : ", where ", facts.items[i]);
  return text.bytes;
}

const char **gw_closed_by_bounds(gw_effort *effort, gw_state state, const bool *in_doubt,
                                 uint64_t work) {
  const gw_graph *graph = effort->subgraph->graph;
  uint32_t size = graph->element_count;
  uint64_t limit = gw_limit(effort, work);
  gw_arena arena = {0};
  analysis a = {.effort = effort, .graph = graph, .arena = &arena};
  for (uint32_t i = 0; i < size; i++) a.closed_count += in_doubt[i];
  if (!a.closed_count || gw_is_on_edge(graph, state.position)) return NULL;
  a.is_closed = gw_copy(&arena, in_doubt, size * sizeof(bool));
  a.sites = GW_NEW(&arena, site, size);
  gw_spend(effort, size);
  choose_columns(&a, state.slots);
  arrive(&a, state.position);
  bool fits = (uint64_t)size * a.columns.count * COLUMN_WORK * USUAL_ROUNDS <= work;
  bool proved = (fits ? settle_each_vertex : settle_pool)(&a, limit);
  const char **reasons = proved ? GW_NEW(effort->arena, const char *, size) : NULL;
  for (uint32_t i = 0; reasons && i < size; i++)
    if (a.is_closed[i] && a.sites[graph->elements[i].source].cells)
      reasons[i] = explain(&a, &graph->elements[i]);
  gw_arena_free(&a.machine.scratch);
  gw_arena_free(&arena);
  return reasons;
}
