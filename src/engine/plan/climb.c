#include "engine/plan/climb.h"

#include "engine/search/reachability.h"

enum {
  PROOF_WORK_FACTOR = 4,
  MOST_DEPTH = 8,    /* Of levers that open levers. */
  MOST_LEVERS = 3,   /* Tried for one step toward a guard. */
  MOST_SETBACKS = 3, /* Levers that undo as much as they gain. */
};

/* The edges that are being opened, each for the sake of the one before. */
typedef struct ladder {
  uint32_t edge, depth;
  const struct ladder *below;
} ladder;

static void add_to_slice(gw_leg_finder *f, const gw_script *guard, bool *slice) {
  gw_slice_add(f->legs->space->graph->program, gw_script_describe(guard)->reads, slice, f->scratch);
}

static void list_columns(gw_leg_finder *f, const bool *slice) {
  const gw_space *space = f->legs->space;
  f->columns.count = 0;
  for (uint32_t i = 0; i < space->columns.count; i++)
    if (slice[space->columns.items[i]]) GW_PUSH(f->scratch, &f->columns, i);
}

static void slice_by(gw_leg_finder *f, uint32_t edge) {
  const gw_graph *graph = f->legs->space->graph;
  bool *slice = GW_NEW(f->scratch, bool, gw_program_slot_count(graph->program));
  add_to_slice(f, graph->elements[edge].guard, slice);
  list_columns(f, slice);
  if (!f->tactic.broad) return;
  gw_spend(f->legs->space->effort, graph->element_count);
  for (uint32_t i = 0; i < graph->element_count; i++)
    if (graph->elements[i].guard && gw_sets_slice(f, i))
      add_to_slice(f, graph->elements[i].guard, slice);
  list_columns(f, slice);
}

static gw_search_result approach(gw_leg_finder *f, uint32_t edge) {
  slice_by(f, edge);
  f->focus = edge;
  f->nearest = gw_focus_distance(f, f->node);
  f->nearest_trail = GW_NONE;
  f->levers = (gw_doors){0};
  return gw_finder_run(f, GW_BY_SLICE, edge, gw_climb_work(f));
}

static bool has_arrived(const gw_leg_finder *f) {
  return gw_ends_leg(f, f->moves.items[f->moves.count - 1].element);
}

static bool is_on(const ladder *rung, uint32_t edge) {
  while (rung && rung->edge != edge) rung = rung->below;
  return rung;
}

/* Goes to where the last approach came nearest, unless that is where it began. */
static bool advance(gw_leg_finder *f) {
  if (f->nearest_trail == GW_NONE) return false;
  gw_finder_follow(f, f->nearest_trail);
  return true;
}

static bool open_by_levers(gw_leg_finder *f, const ladder *rung);

/* Takes one of the levers that the last approach has met. */
static bool pull_lever(gw_leg_finder *f, const ladder *rung) {
  gw_doors levers = f->levers;
  double nearest = f->nearest + f->tactic.slack;
  gw_sort_doors(levers);
  for (uint32_t i = 0, tried = 0; i < levers.count && tried < MOST_LEVERS; i++) {
    gw_door lever = levers.items[i];
    if (lever.order >= nearest || gw_spent(f->legs->space->effort, f->limit)) break;
    if (is_on(rung, lever.edge) || (i && lever.edge == levers.items[i - 1].edge)) continue;
    tried++;
    if (approach(f, lever.edge) == GW_FOUND ||
        open_by_levers(f, &(ladder){lever.edge, rung->depth + 1, rung}))
      return true;
    f->legs->barred[lever.edge] = true;
  }
  return false;
}

/* Goes on after an approach has failed. If it fails too, no move is added. */
static bool open_by_levers(gw_leg_finder *f, const ladder *rung) {
  uint32_t count = f->moves.count, node = f->node, setbacks = 0;
  double best = f->nearest;
  while (rung->depth < MOST_DEPTH && setbacks < (uint32_t)MOST_SETBACKS << f->tactic.slack &&
         pull_lever(f, rung)) {
    if (has_arrived(f) || approach(f, rung->edge) == GW_FOUND) return true;
    if (f->nearest < best) {
      best = f->nearest;
      setbacks = 0;
    } else {
      setbacks++;
      advance(f);
    }
  }
  f->moves.count = count;
  f->node = node;
  return false;
}

/* From the leg's origin: what lies behind a detour is not dead for the walk that does without it.
 */
static bool is_dead(const gw_leg_finder *f, uint32_t edge) {
  gw_space *space = f->legs->space;
  gw_node_key at = gw_space_node(space, f->origin);
  gw_state state = {gw_space_slots(space, f->origin), at.vertex, at.jumped, at.history};
  return gw_never_opens(space->effort, state, edge, f->legs->watch.dead,
                        PROOF_WORK_FACTOR * gw_climb_work(f), NULL);
}

gw_climb_result gw_climb(gw_leg_finder *f, uint32_t edge) {
  gw_legs *legs = f->legs;
  gw_search_result outcome = approach(f, edge);
  gw_arcs nearer = {0};
  if (outcome != GW_FOUND && f->nearest_trail != GW_NONE)
    gw_search_moves(&legs->search, f->nearest_trail, f->scratch, &nearer);
  if (outcome == GW_FOUND || open_by_levers(f, &(ladder){.edge = edge}))
    return has_arrived(f) ? GW_ARRIVED : GW_CLIMBED;

  legs->barred[edge] = true;
  if (!legs->stubborn[edge] && !legs->hasty) legs->watch.dead[edge] = is_dead(f, edge);
  legs->stubborn[edge] = outcome == GW_OUT_OF_WORK;
  if (legs->watch.dead[edge] || !nearer.count) return GW_STAYED;
  for (uint32_t i = 0; i < nearer.count; i++) GW_PUSH(f->scratch, &f->moves, nearer.items[i]);
  f->node = nearer.items[nearer.count - 1].to;
  return GW_CLIMBED;
}

bool gw_climb_ahead(gw_leg_finder *f, uint32_t edge) {
  return approach(f, edge) == GW_FOUND || advance(f) || pull_lever(f, &(ladder){.edge = edge});
}
