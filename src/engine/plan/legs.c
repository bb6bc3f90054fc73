#include "engine/plan/legs.h"

#include "engine/graph/flood.h"
#include "engine/plan/climb.h"

/* How many fruitless climbs one leg may pay for. */
enum { CLIMBS = 16, HASTY_CLIMBS = 2 };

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
                   .barred = GW_NEW(arena, bool, size),
                   .seen = GW_NEW(arena, uint32_t, 2 * (size_t)size)};
}

/* The edges from each element to the end of a leg, if every guard but the dead ones opens. */
static gw_flood measure_promise(const gw_leg_finder *f) {
  const gw_subgraph *subgraph = f->legs->space->effort->subgraph;
  uint32_t size = subgraph->graph->element_count;
  bool *shut = gw_copy(f->scratch, f->legs->watch.dead, size * sizeof(bool));
  gw_indexes ends = {0};
  for (uint32_t i = 0; i < size; i++) {
    if (subgraph->component[i] > f->home || !gw_walkable(subgraph, i)) continue;
    shut[i] |= !gw_in_range(f, i);
    if (!shut[i] && gw_ends_leg(f, i)) GW_PUSH(f->scratch, &ends, i);
  }
  gw_spend(f->legs->space->effort, 6 * (uint64_t)size);
  return gw_flood_from(f->scratch, subgraph, GW_BACKWARD, shut, ends);
}

/* Keeps the doors that lead to something new, the most promising first. */
static void rank_doors(gw_leg_finder *f, const gw_flood *promise) {
  const gw_graph *graph = f->legs->space->graph;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < f->doors.count; i++) {
    gw_door met = f->doors.items[i];
    bool is_new = f->legs->seen[2 * (size_t)graph->elements[met.edge].target] != f->legs->stamp;
    if (!is_new && !gw_ends_leg(f, met.edge)) continue;
    met.order +=
        gw_flood_has(promise, met.edge) ? promise->distance[met.edge] : graph->element_count;
    f->doors.items[kept++] = met;
  }
  f->doors.count = kept;
  gw_sort_doors(f->doors);
}

static void start_over(gw_leg_finder *f) {
  f->moves.count = 0;
  f->node = f->origin;
}

/* If there is none, it lists the doors that are in the way. */
static bool find_open_way(gw_leg_finder *f) {
  f->doors.count = 0;
  return gw_finder_run(f, GW_BY_VERTEX, GW_NONE, GW_WORK_UTMOST) == GW_FOUND;
}

/* Climbs at one door after another until the walk has moved. A door gets a few turns. */
static gw_climb_result climb_any(gw_leg_finder *f, uint8_t *turns, bool stubborn_too) {
  enum { TURNS = 3 };
  for (int turn = 0; turn < TURNS; turn++) {
    for (uint32_t i = 0; i < f->doors.count; i++) {
      uint32_t edge = f->doors.items[i].edge;
      if (turns[edge] != turn || f->legs->watch.dead[edge] || f->tried[edge] == f->node) continue;
      if (f->legs->stubborn[edge] && !stubborn_too) continue;
      if (gw_spent(f->legs->space->effort, f->limit)) return GW_STAYED;
      f->tried[edge] = f->node;
      gw_climb_result result = gw_climb(f, edge);
      if (result == GW_CLIMBED) turns[edge]++;
      if (result != GW_STAYED) return result;
    }
  }
  return GW_STAYED;
}

static bool climb_all(gw_leg_finder *f, const gw_flood *promise, uint64_t work, bool stubborn_too) {
  uint32_t size = f->legs->space->graph->element_count;
  f->limit = gw_limit(f->legs->space->effort, work);
  f->tried = gw_no_indexes(f->scratch, size);
  uint8_t *turns = GW_NEW(f->scratch, uint8_t, size);
  for (gw_climb_result result; (result = climb_any(f, turns, stubborn_too)) != GW_STAYED;) {
    if (result == GW_ARRIVED || find_open_way(f)) return true;
    rank_doors(f, promise);
  }
  return false;
}

/* Each is slow, and opens guards that defeat the others. One leg has one budget for them all, since
 * the states that they see stay in memory. */
static bool try_tactics(gw_leg_finder *f, const gw_flood *promise, uint64_t work) {
  static const gw_tactic tactics[] = {{.stamina = 2, .stressed = 1}, {.stamina = 2, .stressed = 2},
                                      {.stamina = 2, .stressed = 3}, {.stamina = 3, .broad = true},
                                      {.stamina = 5, .broad = true}, {.slack = 3}};
  bool found = false;
  for (size_t i = 0; i < GW_COUNT(tactics) && !found && f->tactics_work < 4 * work; i++) {
    const gw_machine *machine = &f->legs->space->effort->machine;
    uint64_t began = machine->work;
    f->tactic = tactics[i];
    start_over(f);
    found = find_open_way(f);
    rank_doors(f, promise);
    found = found || climb_all(f, promise, work / 3, true);
    f->tactics_work += machine->work - began;
  }
  f->tactic = (gw_tactic){0};
  return found;
}

static bool find(gw_leg_finder *f, uint64_t work) {
  gw_legs *legs = f->legs;
  start_over(f);
  if (find_open_way(f)) return true;
  if (!legs->space->columns.count) return false;
  gw_flood promise = measure_promise(f);
  uint32_t vertex = gw_space_node(legs->space, f->origin).vertex;
  if (!gw_flood_has(&promise, vertex)) return false;

  bool is_last_chance = work > GW_WORK_GLANCE;
  uint64_t climbing =
      legs->hasty ? HASTY_CLIMBS * gw_climb_work(f) : work + CLIMBS * gw_climb_work(f);
  rank_doors(f, &promise);
  uint32_t first_door = f->doors.count ? f->doors.items[0].edge : GW_NONE;
  if (climb_all(f, &promise, climbing, is_last_chance)) return true;

  if (legs->hasty) return false;
  promise = measure_promise(f);
  if (!gw_flood_has(&promise, vertex)) return false;
  start_over(f);
  if (first_door != GW_NONE && legs->watch.dead[first_door]) first_door = GW_NONE;
  gw_search_result outcome = gw_finder_run(f, GW_BY_STATE, first_door, work);
  if (outcome == GW_OUT_OF_WORK && is_last_chance) return try_tactics(f, &promise, work);
  return outcome == GW_FOUND;
}

bool gw_legs_find(gw_legs *legs, uint32_t node, gw_range range, uint64_t work, gw_arena *arena,
                  gw_arcs *moves) {
  gw_arena scratch = {0};
  uint32_t home = legs->space->effort->subgraph->component[gw_space_node(legs->space, node).vertex];
  gw_leg_finder f = {.legs = legs, .scratch = &scratch, .home = home, .origin = node};
  bool found = false;
  f.range = legs->descent.inside[home] ? GW_INSIDE : GW_BY_BEST_EXITS;
  if (legs->heedless) f.range = range;
  for (; !found && f.range <= range; f.range++) {
    for (f.most_harm = GW_HINDERS; !found && f.most_harm; f.most_harm = f.least_refused) {
      f.least_refused = GW_HARMLESS;
      found = find(&f, work);
    }
    if (!gw_group(&legs->descent.exits, home).count) break;
  }
  for (uint32_t i = 0; found && i < f.moves.count; i++) GW_PUSH(arena, moves, f.moves.items[i]);
  gw_arena_free(&scratch);
  return found;
}

bool gw_legs_prepare(gw_legs *legs, uint32_t node, uint32_t edge, gw_arena *arena, gw_arcs *moves) {
  gw_leg_finder f = {.legs = legs,
                     .scratch = arena,
                     .range = GW_INSIDE,
                     .most_harm = GW_HINDERS,
                     .origin = node,
                     .node = node,
                     .prepares = true};
  f.limit = gw_limit(legs->space->effort, CLIMBS * gw_climb_work(&f));
  legs->target = edge;
  bool moved = gw_climb_ahead(&f, edge);
  *moves = f.moves;
  return moved;
}
