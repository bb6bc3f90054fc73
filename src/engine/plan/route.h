/* A route is a short way to somewhere, on real data. It may make moves that it has no right to yet,
 * and each of those has a flaw: its guard is closed, it would close a wanted guard for good, or it
 * enters a trap without the means to leave, or leaves behind what a later guard needs. legs.h
 * repairs flaws.
 *
 * This is what both searches for a route share: where it is to go, and what each move costs. */
#ifndef GW_ROUTE_H
#define GW_ROUTE_H
#include "engine/plan/router.h"
#include "engine/search/search.h"

typedef enum {
  GW_TO_SUBGOAL,
  GW_TO_ENABLER, /* Any of the targets' enablers, open or not. */
  GW_TO_GAIN,
  /* These two take no risk. */
  GW_TO_GUARDED_GAIN,
  GW_TO_ERRAND, /* An enabler or a guarded gain, which is open and spoils nothing. */
} gw_route_destination;

typedef struct {
  gw_indexes enablers;     /* Their kinds. */
  uint32_t last_component; /* An enabler that leads past it is of no use. */
  gw_indexes open_guards;  /* Some of the wanted ones. */
  const uint32_t *holder;  /* By column: GW_NONE, unless it had better not change. May be NULL. */
} gw_targets;

/* Which states a search tells apart, from the quickest to the only complete one. */
typedef enum {
  GW_BY_PLACE,
  /* By the slice of the subgoal's guard too. It commits to each state that brings that guard nearer
   * to opening (enforced hill-climbing: Hoffmann and Nebel, 2001), and once it is open goes on by
   * A* (Hart, Nilsson and Raphael, 1968). */
  GW_BY_CLIMBING,
  GW_BY_SLICE,   /* The same without commitment. */
  GW_BY_PATTERN, /* By the slices of some doors too, and heedless of what is known of traps. */
  GW_BY_STATE,   /* By all variables, and with no flaws. */
} gw_route_method;

typedef struct {
  uint32_t node, length; /* Where to begin, in the router's space, and the edges since a reset. */
  gw_route_destination destination;
  gw_subgoal goal; /* Its edge is GW_NONE for any other destination. */
  gw_targets targets;
  gw_route_method method;
  uint64_t patience; /* The work that a search over states may do without getting nearer. */
  gw_indexes doors;  /* For a search by pattern. */
  /* If set, the route goes on from its subgoal to a vertex that is never a trap. */
  struct gw_traps *traps;
  bool may_reset;   /* As the first move. */
  bool is_optional; /* If a lazy search fails, it is not worth a search of the whole graph. */
} gw_route_request;

typedef struct {
  gw_arcs arcs;    /* All of them; or with a flaw, those that are worth taking before its repair. */
  gw_subgoal flaw; /* The first. */
  bool is_door;    /* That is a closed edge which the route only has to pass. */
  uint32_t last;   /* The element of its last move. */
  double distance; /* How far the goal's guard would still be from opening. */
  uint64_t cost;
} gw_route;

/* What a move costs a route. One that the tour has to make anyway is cheap. A flaw costs as much as
 * a long detour, and so does a change to a variable that others are working on. */
enum {
  GW_JUMP_FARE = 1,
  GW_DUE_FARE = 12,
  GW_EDGE_FARE = 32,
  GW_FLAW_TOLL = 12 * GW_EDGE_FARE,
};

/* A route in the making, as its last move and the step before that. */
typedef struct {
  gw_arc arc;
  uint32_t parent, length;
  gw_subgoal flaw; /* Of the last move. */
  uint8_t risk;    /* The greatest so far. */
  bool flawed, has_reset, arrived;
  bool is_returning; /* It has taken the subgoal, and has yet to get back. */
  uint64_t cost;
  double distance; /* Of the goal's guard. */

  /* For a search over states. */
  uint32_t sightings;
  uint64_t waived; /* Of the cost, for moves that brought the guard nearer, when climbing. */
} gw_route_step;

/* The routes that have been tried for one request. Step 0 is where they all begin. */
typedef struct {
  gw_router *router;
  const gw_route_request *request;
  gw_space *space;
  gw_arena *arena;
  gw_indexes columns; /* Those that tell states apart. */
  GW_LIST(gw_route_step) steps;
  GW_LIST(gw_route_step) offers; /* The latest result of gw_route_offer. */
  gw_arcs moves;
  uint32_t closed_at; /* A node at which a route has found its subgoal closed, or GW_NONE. */
} gw_route_tree;

/* Only one is open at a time. */
gw_route_tree gw_route_tree_open(gw_arena *arena, gw_router *router,
                                 const gw_route_request *request);
void gw_route_tree_close(gw_route_tree *tree);
/* Lists in `offers` the steps that can follow `parent` by an element, or by a reset if that is
 * GW_NONE. Their distance is still the parent's. */
void gw_route_offer(gw_route_tree *tree, uint32_t parent, uint32_t element);
/* The route that ends with a step, in `arena`. */
gw_route gw_route_to(const gw_route_tree *tree, uint32_t last, gw_arena *arena);

/* The parts of a step's cost, for moves of any space. */
bool gw_route_arrives(const gw_route_tree *tree, const gw_space *space, gw_arc arc, bool is_closed);
/* `is_on_the_way` is for a move that neither arrives nor bears on the goal's guard. */
uint64_t gw_route_toll(const gw_route_tree *tree, uint32_t element, const gw_appraisal *appraisal,
                       bool is_on_the_way);

static inline uint64_t gw_route_fare(const gw_route_tree *tree, const gw_space *space, gw_arc arc) {
  const uint32_t *due = tree->router->guide->due;
  bool is_due = tree->request->method != GW_BY_STATE && due && due[arc.element];
  uint64_t edges = gw_arc_cost(space, arc) / GW_EDGE_COST;
  return edges ? edges * (is_due ? GW_DUE_FARE : GW_EDGE_FARE) : GW_JUMP_FARE;
}

static inline bool gw_takes_no_risk(const gw_route_request *request) {
  return request->destination >= GW_TO_GUARDED_GAIN;
}
#endif
