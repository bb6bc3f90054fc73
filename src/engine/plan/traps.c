#include "engine/plan/traps.h"

#include "engine/graph/flood.h"
#include "engine/plan/enablers.h"

enum {
  MOST_DOORS_TRIED = 48, /* Of a usual way. The rest is taken on trust, to keep each look short. */
  ELEMENT_WORK = 3,
};

/* Here a door is any edge that reads or sets a variable, since one may use up another's key. A
 * region is what a flood has reached, and the doors that it has stopped at. */
typedef struct {
  gw_flood flood;
  gw_indexes doors;
} region;

/* Arrays are by element. */
struct gw_traps {
  gw_arena *arena;
  gw_router *router;
  const gw_subgraph *subgraph;
  const gw_graph_element *elements;
  bool *stops_flood;  /* It is a door, or leads into another component. */
  uint32_t component; /* Of home. */
  region homeward;
  uint32_t *next_door;  /* On a vertex's usual way home; GW_NONE if that has no guard. */
  uint32_t *remoteness; /* Of a vertex: how late that way was found. */

  uint32_t node;            /* The state that was judged last. */
  region inside;            /* What can be reached from there. */
  uint32_t *latest_of_kind; /* The edge of that kind which a search has passed last. */
  uint32_t *node_at;        /* Of a door in that: the data with which it was come to. */
};

gw_traps *gw_traps_new(gw_arena *arena, gw_router *router) {
  const gw_subgraph *subgraph = router->problem->effort->subgraph;
  uint32_t size = subgraph->graph->element_count;
  bool *stops = GW_NEW(arena, bool, size);
  for (uint32_t i = 0; i < size; i++)
    stops[i] = gw_group(&router->problem->variables->reads, i).count || router->notes[i].writes ||
               gw_is_one_way(subgraph, i);
  gw_traps *traps = GW_NEW(arena, gw_traps, 1);
  *traps = (gw_traps){.arena = arena,
                      .router = router,
                      .subgraph = subgraph,
                      .elements = subgraph->graph->elements,
                      .stops_flood = stops,
                      .component = GW_NONE,
                      .homeward.flood = gw_flood_new(arena, subgraph, GW_BACKWARD, stops),
                      .next_door = GW_NEW(arena, uint32_t, size),
                      .remoteness = GW_NEW(arena, uint32_t, size),

                      .inside.flood = gw_flood_new(arena, subgraph, GW_FORWARD, stops),
                      .latest_of_kind = GW_NEW(arena, uint32_t, size),
                      .node_at = GW_NEW(arena, uint32_t, size)};
  return traps;
}

static uint32_t door_after(const gw_traps *t, uint32_t edge) {
  return t->next_door[t->elements[edge].target];
}

/* Floods on from a vertex or through a door, with the data of `node`. */
static void spread(gw_traps *t, region *r, uint32_t seed, uint32_t node) {
  const gw_graph *graph = t->subgraph->graph;
  bool is_homeward = r == &t->homeward;
  bool is_free = !is_homeward || gw_is_jump(graph, seed) ||
                 (!t->elements[seed].guard && door_after(t, seed) == GW_NONE);
  uint32_t first = r->flood.reached.count;
  gw_flood_seed(&r->flood, seed);
  gw_flood_run(&r->flood);
  gw_spend(t->router->space->effort, ELEMENT_WORK * (uint64_t)(r->flood.reached.count - first));
  for (uint32_t i = first; i < r->flood.reached.count; i++) {
    uint32_t element = r->flood.reached.items[i];
    if (is_homeward) {
      t->next_door[element] = is_free ? GW_NONE : seed;
      t->remoteness[element] = i;
    }
    GW_EACH (edge, gw_group(is_homeward ? &graph->in_edges : &graph->out_edges, element)) {
      if (!t->stops_flood[edge] || !gw_walkable(t->subgraph, edge) ||
          gw_is_one_way(t->subgraph, edge))
        continue;
      GW_PUSH(t->arena, &r->doors, edge);
      if (!is_homeward) t->node_at[edge] = node;
    }
  }
}

static void begin(gw_traps *t, region *r, uint32_t node) {
  gw_flood_clear(&r->flood);
  r->doors.count = 0;
  spread(t, r, gw_space_node(t->router->space, node).vertex, node);
}

/* A closed door is only passed when the open ones lead no further. */
void gw_traps_set_home(gw_traps *t, uint32_t node) {
  region *r = &t->homeward;
  t->component = t->subgraph->component[gw_space_node(t->router->space, node).vertex];
  begin(t, r, node);
  for (uint32_t first_closed = 0, next = 0; first_closed < r->doors.count;) {
    bool takes_closed = next == r->doors.count;
    uint32_t door = r->doors.items[takes_closed ? first_closed++ : next++];
    if (!gw_flood_has(&r->flood, t->elements[door].source) &&
        (takes_closed || gw_gap(t->router, node, door) == 0))
      spread(t, r, door, node);
  }
}

bool gw_is_never_trap(const gw_traps *t, uint32_t vertex) {
  return t->subgraph->component[vertex] != t->component || t->next_door[vertex] == GW_NONE;
}

/* The data of `node` once the door's actions have run. */
static uint32_t node_after(const gw_traps *t, uint32_t node, uint32_t door) {
  if (!t->router->notes[door].writes) return node;
  gw_arc arc = gw_space_force(t->router->space, node, door);
  return gw_passable(arc) ? arc.to : node;
}

static bool is_usual_way_open(gw_traps *t, uint32_t vertex, uint32_t node) {
  for (uint32_t door = t->next_door[vertex], tried = 0; door != GW_NONE && tried < MOST_DOORS_TRIED;
       door = door_after(t, door), tried++) {
    if (gw_gap(t->router, node, door) > 0) return false;
    node = node_after(t, node, door);
  }
  return true;
}

static bool leads_further(const gw_traps *t, uint32_t door) {
  return !gw_flood_has(&t->inside.flood, t->elements[door].target);
}

/* The first door on a usual way that the search has not passed. It stands for the room before it.
 */
static uint32_t room_of(const gw_traps *t, uint32_t vertex) {
  uint32_t door = t->next_door[vertex];
  for (uint32_t tried = 0;
       door != GW_NONE && gw_flood_has(&t->inside.flood, door) && tried < MOST_DOORS_TRIED; tried++)
    door = door_after(t, door);
  return door;
}

static bool lies_in_room(const gw_traps *t, uint32_t kind, uint32_t room) {
  uint32_t edge = t->latest_of_kind[kind];
  return gw_flood_has(&t->inside.flood, edge) &&
         t->router->problem->variables->kind_of[edge] == kind &&
         room_of(t, t->elements[edge].target) == room;
}

/* Whether an edge in the room changes what the door reads, but not its gap. Enablers do not show
 * where that may lead. */
static bool has_blind_move(gw_traps *t, uint32_t door, uint32_t room) {
  const gw_variable_index *variables = t->router->problem->variables;
  gw_indexes reads = gw_group(&variables->reads, door);
  uint32_t node = t->node_at[door];
  double gap = gw_gap(t->router, node, door);
  GW_EACH (column, reads)
    GW_EACH (kind, gw_group(&variables->writers, column)) {
      uint32_t after = lies_in_room(t, kind, room) ? node_after(t, node, kind) : node;
      if (gw_differ_in(t->router->space, reads, node, after) &&
          gw_space_guard_distance(t->router->space, after, door) == gap)
        return true;
    }
  return false;
}

/* It errs on the side of hope, since a walk can back out of a trap. */
static bool opens_from_inside(gw_traps *t, uint32_t door) {
  if (t->router->notes[door].status == GW_SUBGOAL_FAILED) return false;
  uint32_t room = room_of(t, t->elements[door].source);
  gw_closed_terms terms = gw_closed_terms_of(t->router, t->node_at[door], door);
  for (uint32_t i = 0; i < terms.count; i++) {
    bool has_enabler = false;
    GW_EACH (kind, terms.items[i].enablers) has_enabler |= lies_in_room(t, kind, room);
    if (!has_enabler) return has_blind_move(t, door, room);
  }
  return terms.count > 0;
}

bool gw_is_trap(gw_traps *t, uint32_t node) {
  uint32_t vertex = gw_space_node(t->router->space, node).vertex;
  if (gw_is_never_trap(t, vertex) || is_usual_way_open(t, vertex, node)) return false;
  region *inside = &t->inside;
  t->node = node;
  begin(t, inside, node);
  /* Enablers are only looked for once the open doors lead no further. */
  for (bool has_grown = true, is_first = true; has_grown; is_first = false) {
    uint32_t kept = 0;
    has_grown = is_first;
    for (uint32_t i = 0; i < inside->doors.count; i++) {
      uint32_t door = inside->doors.items[i];
      /* A door that leads nowhere new may still be the enabler of another. */
      if (!leads_further(t, door) && !t->router->notes[door].writes) continue;
      if (gw_gap(t->router, t->node_at[door], door) > 0 &&
          (is_first || !opens_from_inside(t, door))) {
        inside->doors.items[kept++] = door;
        continue;
      }
      uint32_t beyond = node_after(t, t->node_at[door], door);
      if (is_usual_way_open(t, t->elements[door].target, beyond)) return false;
      if (t->router->notes[door].writes)
        t->latest_of_kind[t->router->problem->variables->kind_of[door]] = door;
      spread(t, inside, door, beyond);
      has_grown = true;
    }
    inside->doors.count = kept;
  }
  return true;
}

/* The closed door out of the trap that leads nearest to home. Those come last that it is no use to
 * open: they are open at `outside` already, or cannot be made a subgoal. */
static uint32_t best_way_out(gw_traps *t, gw_space *space, uint32_t outside) {
  uint32_t best = GW_NONE;
  uint64_t least = UINT64_MAX;
  GW_EACH (door, t->inside.doors) {
    if (!leads_further(t, door) || gw_gap(t->router, t->node, door) == 0) continue;
    bool is_no_use = t->router->notes[door].status != GW_SUBGOAL_UNTRIED ||
                     gw_space_guard_distance(space, outside, door) == 0;
    uint64_t rank = (uint64_t)is_no_use << 32 | t->remoteness[t->elements[door].target];
    if (rank >= least) continue;
    least = rank;
    best = door;
  }
  return best;
}

uint32_t gw_learn_trap(gw_traps *t, gw_space *space, uint32_t first, gw_arcs arcs) {
  const gw_flood *inside = &t->inside.flood;
  uint32_t entered = arcs.count;
  while (entered && gw_flood_has(inside, gw_space_node(space, arcs.items[entered - 1].to).vertex))
    entered--;
  gw_spend(space->effort, ELEMENT_WORK * (uint64_t)(arcs.count - entered));
  uint32_t door = best_way_out(t, space, entered ? arcs.items[entered - 1].to : first);
  /* The way in is the last move that came from outside, or closed the door. */
  for (uint32_t position = arcs.count; door != GW_NONE && position--;) {
    gw_arc arc = arcs.items[position];
    uint32_t node = position ? arcs.items[position - 1].to : first;
    gw_node_key before = gw_space_node(space, node);
    bool closes_door = before.data != gw_space_node(space, arc.to).data &&
                       gw_space_guard_distance(space, node, door) == 0;
    if (gw_flood_has(inside, before.vertex) && !closes_door) continue;
    gw_router_note *entry = &t->router->notes[arc.element];
    if (entry->door == door) break;
    entry->door = door;
    return position;
  }
  return GW_NONE;
}
