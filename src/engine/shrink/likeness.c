#include "engine/shrink/likeness.h"

#include <math.h>

#include "engine/graph/domains.h"

enum {
  STEP_WORK = 20,         /* In the units of search/effort.h. */
  MOST_COMPARISONS = 256, /* That are looked at in one step. */
  MOST_TIES = 64,         /* The latest count. */
};

struct gw_behaviour {
  GW_LIST(const void *) ties; /* Their sites, those of the last move first. */
  uint32_t last_ties;
  const gw_value *slots;
  gw_value expected;
};

/* A path that is being taken on a copy of the fresh data. It must not be moved. */
typedef struct {
  gw_shrink *shrink;
  gw_machine machine;
  gw_stepper stepper;
  double illegality;
} simulation;

static uint32_t slot_count(const gw_shrink *shrink) {
  return gw_program_slot_count(shrink->walk->graph->program);
}

static const gw_value *fresh_slots(gw_shrink *shrink) {
  if (shrink->fresh_slots) return shrink->fresh_slots;
  gw_error ignored;
  gw_data *data = gw_walk_fresh_data(shrink->walk, &ignored);
  gw_value *slots = GW_NEW(shrink->arena, gw_value, slot_count(shrink) + 1);
  for (uint32_t slot = 0; data && slot < slot_count(shrink); slot++)
    slots[slot] = gw_value_copy(shrink->arena, gw_data_slots(data)[slot]);
  gw_data_free(data);
  return shrink->fresh_slots = slots;
}

static void begin(simulation *s, gw_shrink *shrink, gw_arena *arena) {
  *s = (simulation){.shrink = shrink, .machine = {.heap = arena, .work = slot_count(shrink)}};
  s->stepper = gw_stepper_on_copy(arena, shrink->walk->graph, &s->machine,
                                  (gw_state){.slots = fresh_slots(shrink), .position = GW_NONE});
}

static gw_move_result take(simulation *s, gw_shrink_step step) {
  gw_move_result result = gw_shrink_take_step(&s->stepper, step);
  s->shrink->work += STEP_WORK + s->machine.work;
  s->machine.work = 0;
  return result;
}

/* From 0 up to 1, so that no one distance drowns the others. */
static double bounded(double distance) {
  return isfinite(distance) ? distance / (distance + 1) : 1;
}

static double distance_to_open(simulation *s, gw_shrink_step step) {
  const gw_graph_element *edge = &s->stepper.graph->elements[step.element];
  if (!edge->guard || s->stepper.refusing_script != edge->guard) return 1;
  gw_value *slots =
      gw_copy(s->machine.heap, s->stepper.slots, slot_count(s->shrink) * sizeof *slots);
  for (uint32_t i = 0; step.arguments && i < edge->signature->count; i++)
    slots[edge->signature->items[i].slot] = step.arguments[i];
  return bounded(gw_guard_distance(&s->machine, edge->guard, slots));
}

/* False if a script fails. */
static bool force(simulation *s, gw_shrink_step step) {
  gw_move_result result = take(s, step);
  if (result != GW_GUARD_CLOSED) return result == GW_MOVED;
  s->illegality += 1 + distance_to_open(s, step);
  s->stepper.skips_guards = true;
  result = take(s, step);
  s->stepper.skips_guards = false;
  return result == GW_MOVED;
}

const gw_value *gw_forced_slots(gw_shrink *shrink, gw_shrink_path path, gw_arena *arena) {
  simulation s;
  begin(&s, shrink, arena);
  for (uint32_t i = 0; i < path.count; i++)
    if (!force(&s, path.items[i])) return NULL;
  return s.stepper.slots;
}

/* The next step after `index` that is at the same vertex as the one before it, or GW_NONE. */
static uint32_t end_of_cycle(gw_shrink *shrink, gw_shrink_path path, uint32_t index) {
  for (uint32_t end = index + 1; index > 0 && end < path.count; end++, shrink->work++)
    if (path.items[end].element == path.items[index - 1].element) return end;
  return GW_NONE;
}

gw_shrink_path gw_without_closed_cycles(gw_shrink *shrink, gw_shrink_path path, gw_arena *arena) {
  gw_shrink_path rest = {0};
  simulation s;
  begin(&s, shrink, arena);
  bool going = true;
  for (uint32_t i = 0; i < path.count; i++) {
    gw_move_result result = going ? take(&s, path.items[i]) : GW_MOVED;
    uint32_t end = result == GW_GUARD_CLOSED ? end_of_cycle(shrink, path, i) : GW_NONE;
    if (end != GW_NONE) {
      i = end;
      continue;
    }
    if (result != GW_MOVED) going = result == GW_GUARD_CLOSED && force(&s, path.items[i]);
    GW_PUSH(arena, &rest, path.items[i]);
  }
  return rest;
}

/* How far apart the two sides were, or INFINITY unless they are numbers. */
static double gap_of(const gw_comparison *comparison) {
  double left = 0, right = 0;
  bool are_numbers =
      gw_value_as_number(comparison->left, &left) && gw_value_as_number(comparison->right, &right);
  return are_numbers ? fabs(left - right) : INFINITY;
}

static uint32_t first_step_of_last_move(const gw_shrink *shrink, gw_shrink_path path) {
  bool arrives =
      path.count > 1 && gw_is_on_edge(shrink->walk->graph, path.items[path.count - 2].element);
  return path.count - 1 - arrives;
}

static void add_tie(gw_shrink *shrink, gw_behaviour *behaviour, const void *site) {
  for (uint32_t i = 0; i < behaviour->ties.count; i++)
    if (behaviour->ties.items[i] == site) return;
  if (behaviour->ties.count < MOST_TIES) GW_PUSH(shrink->arena, &behaviour->ties, site);
}

static const gw_behaviour *behaviour_of_shortest(gw_shrink *shrink) {
  if (shrink->behaviour) return shrink->behaviour;
  gw_behaviour *behaviour = GW_NEW(shrink->arena, gw_behaviour, 1);
  gw_shrink_path path = shrink->shortest;
  gw_comparison made[MOST_COMPARISONS];
  gw_comparisons comparisons = {made, 0, MOST_COMPARISONS};
  GW_LIST(const void *) ties = {0};
  uint32_t last_move = first_step_of_last_move(shrink, path), earlier_ties = 0;
  simulation s;
  begin(&s, shrink, shrink->arena);
  s.machine.comparisons = &comparisons;
  for (uint32_t i = 0; i < path.count && force(&s, path.items[i]); i++, comparisons.count = 0) {
    for (uint32_t k = 0; k < comparisons.count; k++)
      if (gap_of(&made[k]) == 0) GW_PUSH(shrink->arena, &ties, made[k].site);
    if (i < last_move) earlier_ties = ties.count;
  }
  for (uint32_t i = ties.count; i-- > 0;) {
    add_tie(shrink, behaviour, ties.items[i]);
    if (i >= earlier_ties) behaviour->last_ties = behaviour->ties.count;
  }
  behaviour->slots = s.stepper.slots;
  behaviour->expected = s.stepper.expected;
  return shrink->behaviour = behaviour;
}

static bool parts_of(gw_value value, gw_values *parts) {
  return gw_value_items(value, parts) || gw_value_entries(value, parts);
}

static double distance_between(gw_shrink *shrink, gw_value a, gw_value b) {
  double x = 0, y = 0;
  gw_values first, second;
  shrink->work++;
  if (gw_value_as_number(a, &x) && gw_value_as_number(b, &y)) return bounded(fabs(x - y));
  if (!parts_of(a, &first) || !parts_of(b, &second)) return !gw_value_same(a, b);
  double sum = fabs((double)first.count - second.count);
  for (uint32_t i = 0; i < first.count && i < second.count; i++)
    sum += distance_between(shrink, first.items[i], second.items[i]);
  return sum;
}

static double outcome_distance(const simulation *s, const gw_behaviour *wanted) {
  double sum = distance_between(s->shrink, s->stepper.expected, wanted->expected);
  for (uint32_t slot = 0; slot < slot_count(s->shrink); slot++)
    sum += distance_between(s->shrink, s->stepper.slots[slot], wanted->slots[slot]);
  return sum;
}

/* Lowers `gaps`, by tie, to those of the comparisons. */
static void narrow(const gw_behaviour *wanted, gw_comparisons comparisons, bool is_last,
                   double *gaps) {
  for (uint32_t tie = is_last ? 0 : wanted->last_ties; tie < wanted->ties.count; tie++)
    for (uint32_t i = 0; i < comparisons.count; i++)
      if (comparisons.items[i].site == wanted->ties.items[tie])
        gaps[tie] = fmin(gaps[tie], gap_of(&comparisons.items[i]));
}

gw_unlikeness gw_unlikeness_of(gw_shrink *shrink, gw_shrink_path path, gw_aspect last,
                               gw_arena *scratch) {
  const gw_behaviour *wanted = behaviour_of_shortest(shrink);
  gw_comparison made[MOST_COMPARISONS];
  gw_comparisons comparisons = {made, 0, MOST_COMPARISONS};
  double gaps[MOST_TIES];
  for (uint32_t tie = 0; tie < MOST_TIES; tie++) gaps[tie] = INFINITY;
  gw_arena_reset(scratch);
  simulation s;
  begin(&s, shrink, scratch);
  uint32_t last_move = first_step_of_last_move(shrink, path), taken = 0;
  for (; taken < path.count; taken++, comparisons.count = 0) {
    if (last >= (taken < last_move ? GW_ALL_TIES : GW_LAST_TIES))
      s.machine.comparisons = &comparisons;
    if (!force(&s, path.items[taken])) break;
    narrow(wanted, comparisons, taken >= last_move, gaps);
  }
  /* A step that was not reached is worse than one that was closed. */
  gw_unlikeness result = {.in[GW_LEGALITY] = s.illegality + 2.0 * (path.count - taken)};
  for (uint32_t tie = 0; tie < wanted->ties.count; tie++) {
    gw_aspect aspect = tie < wanted->last_ties ? GW_LAST_TIES : GW_ALL_TIES;
    if (aspect <= last) result.in[aspect] += bounded(gaps[tie]);
  }
  if (last == GW_OUTCOME) result.in[GW_OUTCOME] = outcome_distance(&s, wanted);
  return result;
}

int gw_unlikeness_compare(gw_unlikeness a, gw_unlikeness b) {
  for (gw_aspect aspect = 0; aspect < GW_ASPECTS; aspect++)
    if (a.in[aspect] != b.in[aspect]) return a.in[aspect] < b.in[aspect] ? -1 : 1;
  return 0;
}
