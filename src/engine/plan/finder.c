#include "engine/plan/finder.h"

#include <stdlib.h>

#include "graphwalker/random.h"

/* A climb may look at each element this often without getting nearer. */
enum { CLIMB_WORK_PER_ELEMENT = 300, CLIMB_WORK = 20 * 1000 };
/* What a move costs besides, in edges, while guards are seen to first. */
enum { OFF_TOUR = 12, HINDRANCE = 40 };

bool gw_in_range(const gw_leg_finder *f, uint32_t element) {
  const gw_subgraph *subgraph = f->legs->space->effort->subgraph;
  if (f->range == GW_ANYWHERE || gw_is_jump(subgraph->graph, element)) return true;
  return !gw_is_one_way(subgraph, element) ||
         (f->range == GW_BY_BEST_EXITS && f->legs->descent.best_exit[element]);
}

bool gw_ends_leg(const gw_leg_finder *f, uint32_t element) {
  const gw_legs *legs = f->legs;
  const gw_subgraph *subgraph = legs->space->effort->subgraph;
  if (legs->target != GW_NONE) return element == legs->target;
  if (legs->on_tour)
    return subgraph->graph->elements[element].guard && gw_gains(legs->progress, element);
  if (gw_is_jump(subgraph->graph, element))
    return legs->jumps_to_visit && gw_wanted(legs->progress, element);
  return gw_gains(legs->progress, element) ||
         (f->range == GW_BY_BEST_EXITS && gw_is_one_way(subgraph, element) &&
          (legs->stops_at_exits || legs->descent.inside[subgraph->component[element]]));
}

static uint32_t *seen_at(const gw_leg_finder *f, uint32_t node) {
  gw_node_key at = gw_space_node(f->legs->space, node);
  return &f->legs->seen[2 * at.vertex + at.jumped];
}

uint64_t gw_climb_work(const gw_leg_finder *f) {
  uint64_t size = f->legs->space->graph->element_count;
  uint64_t work = CLIMB_WORK + CLIMB_WORK_PER_ELEMENT * size;
  for (int i = 0; i < f->tactic.stamina && 2 * work <= GW_WORK_SLICE; i++) work *= 2;
  return work;
}

double gw_focus_distance(const gw_leg_finder *f, uint32_t node) {
  gw_space *space = f->legs->space;
  return gw_stressed_distance(&space->effort->machine, space->graph->elements[f->focus].guard,
                              gw_space_slots(space, node), f->tactic.stressed);
}

/* A priority for a guard's distance, on the scale of costs, that cannot overflow. */
static uint64_t as_cost(double distance, uint64_t unit) {
  return (uint64_t)((distance < 1 << 20 ? distance : 1 << 20) * (double)unit);
}

static uint64_t as_rank(double distance) { return as_cost(distance, (uint64_t)GW_EDGE_COST << 20); }

static void rank_by_focus(gw_leg_finder *f, const gw_trail *from, gw_trail *trail) {
  gw_search *search = &f->legs->search;
  double distance = gw_focus_distance(f, trail->move.to);
  if (f->likeness == GW_BY_STATE) {
    trail->priority += as_cost(distance, GW_EDGE_COST);
    return;
  }
  uint64_t rank = as_rank(distance);
  if (f->tactic.broad) { /* A trail ranks by the nearest that it has been. */
    uint64_t record =
        from->depth ? from->priority - from->cost : as_rank(gw_focus_distance(f, f->node));
    if (record < rank) rank = record;
  }
  trail->priority += rank;
  if (distance >= f->nearest || gw_space_node(search->space, trail->move.to).jumped) return;
  f->nearest = distance;
  trail->arrived = f->prepares && f->focus == f->legs->target && distance == 0;
  f->nearest_trail = search->trails.count;
  search->limit = gw_limit(search->space->effort, gw_climb_work(f));
  if (search->limit > f->limit) search->limit = f->limit;
}

static void price_by_tour(const gw_leg_finder *f, gw_effect effect, gw_trail *trail) {
  uint32_t element = trail->move.element;
  bool is_edge = !gw_is_jump(f->legs->space->graph, element);
  uint64_t extra = effect.harm ? HINDRANCE : 0;
  if (is_edge && !f->legs->on_tour[element]) extra += OFF_TOUR;
  trail->priority = trail->cost += extra * GW_EDGE_COST;
  /* Help counts only if the whole leg sets no guard back, or two guards could take turns for ever.
   */
  trail->tag |= effect.harm || f->moves.count || f->legs->target != GW_NONE;
  trail->arrived |= is_edge && f->likeness == GW_BY_VERTEX && effect.helps && !trail->tag;
}

static bool extend(void *context, const gw_trail *from, gw_trail *trail) {
  gw_leg_finder *f = context;
  gw_legs *legs = f->legs;
  uint32_t element = trail->move.element;
  if (!gw_in_range(f, element)) return false;
  trail->arrived = gw_ends_leg(f, element) || (element == f->focus && f->likeness == GW_BY_SLICE);
  if (!trail->arrived && !legs->on_tour && f->likeness == GW_BY_VERTEX &&
      *seen_at(f, trail->move.to) == legs->stamp)
    return false;
  gw_effect effect = gw_effect_of(&legs->watch, from->move.to, trail->move);
  if (effect.harm > f->most_harm) {
    if (!f->least_refused || effect.harm < f->least_refused) f->least_refused = effect.harm;
    return false;
  }
  if (legs->on_tour) price_by_tour(f, effect, trail);
  if (trail->arrived) {
    trail->move.to = gw_space_settle(legs->space, trail->move.to);
    /* Of the moves that arrive from here, a jump comes first: it costs no edge. */
    if (!legs->on_tour || f->focus != GW_NONE)
      trail->priority = !gw_is_jump(legs->space->graph, element);
  } else if (f->focus != GW_NONE) {
    rank_by_focus(f, from, trail);
  }
  return true;
}

static bool claim_values(gw_leg_finder *f, const gw_trail *trail) {
  const gw_space *space = f->legs->space;
  gw_node_key at = gw_space_node(space, trail->move.to);
  uint64_t rank = gw_mix(trail->priority - trail->cost);
  bool is_new = false;
  GW_EACH (column, f->columns) {
    uint64_t key =
        gw_mix(rank + ((uint64_t)column << 32) + gw_tuple(&space->data, at.data)[column]);
    is_new |=
        gw_tuples_add_new(&f->claimed, (uint32_t[]){2 * at.vertex + at.jumped, (uint32_t)key});
  }
  gw_spend(space->effort, 4 * (uint64_t)f->columns.count);
  return is_new;
}

static bool claim(void *context, const gw_trail *trail) {
  gw_leg_finder *f = context;
  const gw_space *space = f->legs->space;
  if (f->likeness == GW_BY_VERTEX) {
    uint32_t *seen = seen_at(f, trail->move.to);
    bool first = *seen != f->legs->stamp;
    *seen = f->legs->stamp;
    return first;
  }
  if (f->likeness == GW_BY_SLICE && f->tactic.broad) return claim_values(f, trail);
  /* Two slices with one hash only make an incomplete search a little more so. */
  gw_node_key at = gw_space_node(space, trail->move.to);
  uint64_t key = f->likeness == GW_BY_STATE ? at.data : 0;
  if (f->likeness == GW_BY_SLICE)
    GW_EACH (column, f->columns) key = gw_mix(key + 1 + gw_tuple(&space->data, at.data)[column]);
  return gw_tuples_add_new(&f->claimed, (uint32_t[]){2 * at.vertex + at.jumped, (uint32_t)key});
}

static bool own_actions_set_slice(const gw_leg_finder *f, uint32_t element) {
  const gw_space *space = f->legs->space;
  gw_scripts actions = space->graph->elements[element].actions;
  for (uint32_t i = 0; i < actions.count; i++)
    GW_EACH (slot, gw_script_describe(actions.items[i])->writes)
      GW_EACH (column, f->columns)
        if (space->column_of[slot] == column) return true;
  return false;
}

bool gw_sets_slice(const gw_leg_finder *f, uint32_t edge) {
  return own_actions_set_slice(f, edge) ||
         own_actions_set_slice(f, gw_landing(f->legs->space->graph, edge));
}

static void note_lever(gw_leg_finder *f, uint32_t node, uint32_t edge) {
  gw_space *space = f->legs->space;
  if (!gw_sets_slice(f, edge)) return;
  gw_arc forced = gw_space_force(space, node, edge);
  if (!gw_passable(forced)) return;
  double distance = gw_focus_distance(f, forced.to);
  if (distance < f->nearest + f->tactic.slack)
    GW_PUSH(f->scratch, &f->levers, (gw_door){edge, (uint32_t)as_cost(distance, 1)});
}

static void refused(void *context, const gw_trail *from, gw_arc arc) {
  gw_leg_finder *f = context;
  if (arc.to != GW_SHUT || f->legs->watch.dead[arc.element] || !gw_in_range(f, arc.element)) return;
  if (f->likeness == GW_BY_VERTEX)
    GW_PUSH(f->scratch, &f->doors, (gw_door){arc.element, from->depth});
  else if (f->likeness == GW_BY_SLICE && arc.element != f->focus)
    note_lever(f, from->move.to, arc.element);
}

void gw_finder_follow(gw_leg_finder *f, uint32_t trail) {
  gw_search_moves(&f->legs->search, trail, f->scratch, &f->moves);
  f->node = f->moves.items[f->moves.count - 1].to;
}

gw_search_result gw_finder_run(gw_leg_finder *f, gw_likeness alike, uint32_t focus, uint64_t work) {
  gw_arena arena = {0};
  f->likeness = alike;
  f->focus = focus;
  f->claimed = (gw_tuples){.arena = &arena, .width = 2};
  f->legs->stamp += alike == GW_BY_VERTEX;
  gw_search_rules rules = {f, extend, claim, refused, f->legs->random, false};
  gw_search_result outcome = gw_search_run(&f->legs->search, &rules, f->node, work);
  if (outcome == GW_FOUND) gw_finder_follow(f, f->legs->search.current);
  gw_arena_free(&arena);
  return outcome;
}

static int by_promise(const void *a, const void *b) {
  const gw_door *first = a, *second = b;
  if (first->order != second->order) return first->order < second->order ? -1 : 1;
  return (first->edge > second->edge) - (first->edge < second->edge);
}

void gw_sort_doors(gw_doors doors) {
  if (doors.count) qsort(doors.items, doors.count, sizeof(gw_door), by_promise);
}
