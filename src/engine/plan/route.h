/* One search for a short route to a subgoal, on real data. A route may make moves that it has no
 * right to yet, and each of those has a flaw: its guard is closed, it would close a wanted guard
 * for good, or it enters a trap without the means to leave. legs.h repairs flaws. */
#ifndef GW_ROUTE_H
#define GW_ROUTE_H
#include "engine/plan/router.h"
#include "engine/search/search.h"

/* Which states a search tells apart, from the quickest to the only complete one. */
typedef enum {
  GW_BY_PLACE,
  /* By the slice of the subgoal's guard too. It commits to each state that brings that guard nearer
   * to opening (enforced hill-climbing: Hoffmann and Nebel, 2001), and once it is open goes on by
   * A* (Hart, Nilsson and Raphael, 1968). */
  GW_BY_CLIMBING,
  GW_BY_SLICE, /* The same without commitment. */
  GW_BY_STATE, /* By all variables, and with no flaws. */
} gw_route_method;

typedef struct {
  uint32_t node, length; /* Where to begin, in the router's space, and the edges since a reset. */
  gw_subgoal goal;
  gw_route_method method;
  bool may_reset; /* As the first move. */
  /* For any gain: only a guarded edge counts, or a move that helps one, and no risk is taken. */
  bool for_guards;
} gw_route_request;

typedef struct {
  gw_arcs arcs;    /* All of them; or with a flaw, those that are worth taking before its repair. */
  gw_subgoal flaw; /* The first. Its edge is GW_NONE if there is none. */
  bool is_door;    /* That is a closed edge which the route only has to pass. */
  double distance; /* How far the goal's guard would still be from opening. */
  uint64_t cost;
} gw_route;

/* If it finds that the goal's guard cannot be opened from within some part of the graph, it tells
 * the router of that trap. */
gw_search_result gw_route_find(gw_router *router, const gw_route_request *request, gw_arena *arena,
                               gw_route *route);
#endif
