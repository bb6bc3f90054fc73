#include "engine/plan/legs.h"

#include <stdlib.h>

#include "engine/flood.h"
#include "engine/search/survey.h"
#include "graphwalker/random.h"

/* A climb may look at each element this often without getting nearer. */
enum { CLIMB_WORK_PER_ELEMENT = 300, CLIMB_WORK = 20 * 1000, PROOF_WORK_FACTOR = 4 };

/* What a move costs besides, in edges, while guards are seen to first. */
enum { OFF_TOUR = 12, HINDRANCE = 40 };

typedef enum { BY_VERTEX, BY_SLICE, BY_STATE } likeness;

/* A closed edge that the search has met, and how promising it is; lower is more. */
typedef struct {
  uint32_t edge, order;
} door;

typedef struct {
  gw_legs *legs;
  gw_arena *scratch;
  gw_range range;
  bool careful;          /* It spoils no perishable edge. */
  uint32_t origin, home; /* Where the leg starts: the node, and its component. */
  uint64_t limit;        /* Of work, for all climbs. */
  uint32_t *tried;       /* By element: the node from which its guard was last climbed. */
  gw_arcs moves;
  uint32_t node; /* Where those end. */

  likeness likeness;
  uint32_t focus; /* The edge whose guard is being climbed, or GW_NONE. */
  gw_indexes columns;
  gw_tuples claimed;
  double nearest;
  uint32_t nearest_trail;

  GW_LIST(door) doors;
  bool was_careful;
} finder;

gw_legs gw_legs_new(gw_arena *arena, gw_space *space, const gw_progress *progress,
                    const bool *perishable) {
  uint32_t size = space->graph->element_count;
  gw_spend(space->effort, 2 * (uint64_t)size);
  return (gw_legs){.space = space,
                   .search = {.space = space, .arena = arena},
                   .progress = progress,
                   .descent = gw_descent_of(arena, progress),
                   .watch = gw_watch_of(arena, space, progress, perishable),
                   .stubborn = GW_NEW(arena, bool, size),
                   .seen = GW_NEW(arena, uint32_t, 2 * (size_t)size)};
}

static bool in_range(const finder *f, uint32_t element) {
  const gw_terrain *terrain = f->legs->space->effort->terrain;
  if (f->range == GW_ANYWHERE || gw_is_jump(terrain->graph, element)) return true;
  return !gw_is_one_way(terrain, element) ||
         (f->range == GW_BY_BEST_EXITS && f->legs->descent.best_exit[element]);
}

static bool ends_leg(const finder *f, uint32_t element) {
  const gw_legs *legs = f->legs;
  const gw_terrain *terrain = legs->space->effort->terrain;
  if (legs->on_tour)
    return terrain->graph->elements[element].guard && gw_gains(legs->progress, element);
  if (gw_is_jump(terrain->graph, element))
    return legs->jumps_to_visit && gw_wanted(legs->progress, element);
  return gw_gains(legs->progress, element) ||
         (f->range == GW_BY_BEST_EXITS && gw_is_one_way(terrain, element) &&
          legs->descent.inside[terrain->component[element]]);
}

static uint32_t *seen_at(const finder *f, uint32_t node) {
  gw_node at = gw_space_node(f->legs->space, node);
  return &f->legs->seen[2 * at.vertex + at.jumped];
}

static uint64_t climb_work(const finder *f) {
  return CLIMB_WORK + CLIMB_WORK_PER_ELEMENT * (uint64_t)f->legs->space->graph->element_count;
}

/* A priority for a guard's distance, on the scale of costs, that cannot overflow. */
static uint64_t as_cost(double distance, uint64_t unit) {
  return (uint64_t)(distance < 1 << 20 ? distance : 1 << 20) * unit;
}

static void rank_by_focus(finder *f, gw_trail *trail) {
  gw_search *search = &f->legs->search;
  double distance = gw_space_guard_distance(search->space, trail->move.to, f->focus);
  if (f->likeness == BY_STATE) {
    trail->priority += as_cost(distance, GW_EDGE_COST);
    return;
  }
  trail->priority += as_cost(distance, (uint64_t)GW_EDGE_COST << 20);
  if (distance >= f->nearest || gw_space_node(search->space, trail->move.to).jumped) return;
  f->nearest = distance;
  f->nearest_trail = search->trails.count;
  search->limit = gw_limit(search->space->effort, climb_work(f));
  if (search->limit > f->limit) search->limit = f->limit;
}

static void price_by_tour(const finder *f, gw_effect effect, gw_trail *trail) {
  uint32_t element = trail->move.element;
  bool is_edge = !gw_is_jump(f->legs->space->graph, element);
  uint64_t extra =
      (uint64_t)((is_edge && !f->legs->on_tour[element]) * OFF_TOUR + effect.hinders * HINDRANCE);
  trail->priority = trail->cost += extra * GW_EDGE_COST;
  /* Help counts only if the whole leg sets no guard back, or two guards could take turns for ever.
   */
  trail->tag |= effect.hinders || f->moves.count;
  trail->arrived |= is_edge && f->likeness == BY_VERTEX && effect.helps && !trail->tag;
}

static bool extend(void *context, const gw_trail *from, gw_trail *trail) {
  finder *f = context;
  gw_legs *legs = f->legs;
  uint32_t element = trail->move.element;
  if (!in_range(f, element)) return false;
  trail->arrived = ends_leg(f, element) || (element == f->focus && f->likeness == BY_SLICE);
  if (!trail->arrived && !legs->on_tour && f->likeness == BY_VERTEX &&
      *seen_at(f, trail->move.to) == legs->stamp)
    return false;
  gw_effect effect = gw_effect_of(&legs->watch, from->move.to, trail->move);
  if (f->careful && effect.spoils) {
    f->was_careful = true;
    return false;
  }
  if (legs->on_tour) price_by_tour(f, effect, trail);
  if (trail->arrived) {
    trail->move.to = gw_space_settle(legs->space, trail->move.to);
    /* Of the moves that arrive from here, a jump comes first: it costs no edge. */
    if (!legs->on_tour || f->focus != GW_NONE)
      trail->priority = !gw_is_jump(legs->space->graph, element);
  } else if (f->focus != GW_NONE) {
    rank_by_focus(f, trail);
  }
  return true;
}

static bool claim(void *context, const gw_trail *trail) {
  finder *f = context;
  const gw_space *space = f->legs->space;
  if (f->likeness == BY_VERTEX) {
    uint32_t *seen = seen_at(f, trail->move.to);
    bool first = *seen != f->legs->stamp;
    *seen = f->legs->stamp;
    return first;
  }
  /* Two slices with one hash only make an incomplete search a little more so. */
  gw_node at = gw_space_node(space, trail->move.to);
  uint64_t key = f->likeness == BY_STATE ? at.data : 0;
  if (f->likeness == BY_SLICE)
    GW_EACH (column, f->columns) key = gw_mix(key + 1 + gw_tuple(&space->data, at.data)[column]);
  return gw_tuples_add_new(&f->claimed, (uint32_t[]){2 * at.vertex + at.jumped, (uint32_t)key});
}

static void refused(void *context, const gw_trail *from, gw_arc arc) {
  finder *f = context;
  if (f->likeness == BY_VERTEX && arc.to == GW_SHUT && !f->legs->watch.dead[arc.element] &&
      in_range(f, arc.element))
    GW_PUSH(f->scratch, &f->doors, (door){arc.element, from->depth});
}

static void advance(finder *f, uint32_t trail) {
  gw_search_moves(&f->legs->search, trail, f->scratch, &f->moves);
  f->node = f->legs->search.trails.items[trail].move.to;
}

static gw_outcome run(finder *f, likeness alike, uint32_t focus, uint64_t work) {
  gw_arena arena = {0};
  f->likeness = alike;
  f->focus = focus;
  f->claimed = (gw_tuples){.arena = &arena, .width = 2};
  f->legs->stamp += alike == BY_VERTEX;
  gw_search_rules rules = {f, extend, claim, refused, f->legs->random, false};
  gw_outcome outcome = gw_search_run(&f->legs->search, &rules, f->node, work);
  if (outcome == GW_FOUND) advance(f, f->legs->search.current);
  gw_arena_free(&arena);
  return outcome;
}

static int by_promise(const void *a, const void *b) {
  const door *first = a, *second = b;
  if (first->order != second->order) return first->order < second->order ? -1 : 1;
  return (first->edge > second->edge) - (first->edge < second->edge);
}

/* The edges from each element to the end of a leg, if every guard but the dead ones opens. */
static gw_flood measure_promise(const finder *f) {
  const gw_terrain *terrain = f->legs->space->effort->terrain;
  uint32_t size = terrain->graph->element_count;
  bool *shut = gw_copy(f->scratch, f->legs->watch.dead, size * sizeof(bool));
  gw_indexes ends = {0};
  for (uint32_t i = 0; i < size; i++) {
    if (terrain->component[i] > f->home || !gw_walkable(terrain, i)) continue;
    shut[i] |= !in_range(f, i);
    if (!shut[i] && ends_leg(f, i)) GW_PUSH(f->scratch, &ends, i);
  }
  gw_spend(f->legs->space->effort, 6 * (uint64_t)size);
  return gw_flood_from(f->scratch, terrain, GW_BACKWARD, shut, ends);
}

/* Keeps the doors that lead to something new, the most promising first. */
static void sort_doors(finder *f, const gw_flood *promise) {
  const gw_graph *graph = f->legs->space->graph;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < f->doors.count; i++) {
    door met = f->doors.items[i];
    bool is_new = f->legs->seen[2 * (size_t)graph->elements[met.edge].target] != f->legs->stamp;
    if (!is_new && !ends_leg(f, met.edge)) continue;
    met.order +=
        gw_flood_has(promise, met.edge) ? promise->distance[met.edge] : graph->element_count;
    f->doors.items[kept++] = met;
  }
  f->doors.count = kept;
  if (kept) qsort(f->doors.items, kept, sizeof(door), by_promise);
}

typedef enum { STUCK, MOVED, ARRIVED } climb_result;

static void slice_by(finder *f, uint32_t edge) {
  const gw_space *space = f->legs->space;
  bool *slice = GW_NEW(f->scratch, bool, gw_program_slot_count(space->graph->program));
  gw_slice_add(space->graph->program, gw_script_describe(space->graph->elements[edge].guard)->reads,
               slice, f->scratch);
  f->columns.count = 0;
  for (uint32_t i = 0; i < space->columns.count; i++)
    if (slice[space->columns.items[i]]) GW_PUSH(f->scratch, &f->columns, i);
}

static climb_result climb(finder *f, uint32_t edge) {
  gw_legs *legs = f->legs;
  gw_space *space = legs->space;
  slice_by(f, edge);
  f->nearest = gw_space_guard_distance(space, f->node, edge);
  f->nearest_trail = GW_NONE;
  gw_outcome outcome = run(f, BY_SLICE, edge, climb_work(f));
  if (outcome == GW_FOUND)
    return ends_leg(f, f->moves.items[f->moves.count - 1].element) ? ARRIVED : MOVED;
  /* What lies behind a detour is not dead for the walk that does without it. */
  gw_node at = gw_space_node(space, f->origin);
  gw_place place = {gw_space_slots(space, f->origin), at.vertex, at.jumped};
  if (!legs->stubborn[edge])
    legs->watch.dead[edge] = gw_never_opens(space->effort, place, edge, legs->watch.dead,
                                            PROOF_WORK_FACTOR * climb_work(f), NULL);
  legs->stubborn[edge] = outcome == GW_OUT_OF_WORK;
  if (legs->watch.dead[edge] || f->nearest_trail == GW_NONE) return STUCK;
  advance(f, f->nearest_trail);
  return MOVED;
}

/* Climbs at one door after another until the walk has moved. A door gets a few turns. */
static climb_result climb_any(finder *f, uint8_t *turns, bool stubborn_too) {
  enum { TURNS = 3 };
  for (uint8_t turn = 0; turn < TURNS; turn++)
    for (uint32_t i = 0; i < f->doors.count; i++) {
      uint32_t edge = f->doors.items[i].edge;
      if (turns[edge] != turn || f->legs->watch.dead[edge] || f->tried[edge] == f->node) continue;
      if (f->legs->stubborn[edge] && !stubborn_too) continue;
      if (gw_spent(f->legs->space->effort, f->limit)) return STUCK;
      f->tried[edge] = f->node;
      climb_result result = climb(f, edge);
      if (result == MOVED) turns[edge]++;
      if (result != STUCK) return result;
    }
  return STUCK;
}

static bool find(finder *f, uint64_t work) {
  gw_legs *legs = f->legs;
  uint32_t size = legs->space->graph->element_count;
  f->moves.count = f->doors.count = 0;
  f->node = f->origin;
  if (run(f, BY_VERTEX, GW_NONE, GW_WORK_UTMOST) == GW_FOUND) return true;
  if (!legs->space->columns.count) return false;
  gw_flood promise = measure_promise(f);
  uint32_t vertex = gw_space_node(legs->space, f->origin).vertex;
  if (!gw_flood_has(&promise, vertex)) return false;

  f->limit = gw_limit(legs->space->effort, work + 16 * climb_work(f));
  f->tried = gw_no_indexes(f->scratch, size);
  uint8_t *turns = GW_NEW(f->scratch, uint8_t, size);
  sort_doors(f, &promise);
  uint32_t first_door = f->doors.count ? f->doors.items[0].edge : GW_NONE;
  for (climb_result result; (result = climb_any(f, turns, work > GW_WORK_GLANCE)) != STUCK;) {
    if (result == ARRIVED) return true;
    f->doors.count = 0;
    if (run(f, BY_VERTEX, GW_NONE, GW_WORK_UTMOST) == GW_FOUND) return true;
    sort_doors(f, &promise);
  }

  promise = measure_promise(f);
  if (!gw_flood_has(&promise, vertex)) return false;
  f->moves.count = 0;
  f->node = f->origin;
  if (first_door != GW_NONE && legs->watch.dead[first_door]) first_door = GW_NONE;
  return run(f, BY_STATE, first_door, work) == GW_FOUND;
}

bool gw_legs_find(gw_legs *legs, uint32_t node, gw_range range, uint64_t work, gw_arena *arena,
                  gw_arcs *moves) {
  gw_arena scratch = {0};
  uint32_t home = legs->space->effort->terrain->component[gw_space_node(legs->space, node).vertex];
  finder f = {.legs = legs, .scratch = &scratch, .home = home, .origin = node};
  bool found = false;
  f.range = legs->descent.inside[home] ? GW_INSIDE : GW_BY_BEST_EXITS;
  for (; !found && f.range <= range; f.range++) {
    f.careful = true;
    f.was_careful = false;
    found = find(&f, work);
    f.careful = false;
    if (!found && f.was_careful) found = find(&f, work);
    if (!gw_group(&legs->descent.exits, home).count) break;
  }
  for (uint32_t i = 0; found && i < f.moves.count; i++) GW_PUSH(arena, moves, f.moves.items[i]);
  gw_arena_free(&scratch);
  return found;
}
