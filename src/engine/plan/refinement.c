#include "engine/plan/refinement.h"

#include "engine/plan/state_search.h"
#include "engine/plan/traps.h"

static bool find_route(gw_arena *arena, gw_router *router, const gw_route_request *request,
                       gw_route *route) {
  gw_arena scratch = {0};
  gw_route_tree tree = gw_route_tree_open(&scratch, router, request);
  uint32_t last;
  bool is_found = gw_search_states(&tree, &last) == GW_FOUND;
  if (is_found) *route = gw_route_to(&tree, last, arena);
  gw_route_tree_close(&tree);
  gw_arena_free(&scratch);
  return is_found;
}

/* The way back has shown that there is one. It need only be walked until it is plain to see. */
static gw_arcs until_safe(const gw_router *router, gw_arcs arcs, const gw_route_request *request) {
  uint32_t last = 0;
  while (arcs.items[last].element != request->goal.edge ||
         !gw_arc_gains(router->space, router->progress, arcs.items[last]))
    last++;
  while (last + 1 < arcs.count && gw_is_trap(request->traps, arcs.items[last].to)) last++;
  return (gw_arcs){arcs.items, last + 1, 0};
}

gw_arcs gw_search_by_refinement(gw_arena *arena, gw_router *router, gw_route_request request) {
  gw_route route;
  request.method = GW_BY_PATTERN;
  while (find_route(arena, router, &request, &route)) {
    if (route.flaw.edge == GW_NONE)
      return request.traps ? until_safe(router, route.arcs, &request) : route.arcs;
    if (gw_contains(request.doors, route.flaw.edge)) break;
    GW_PUSH(arena, &request.doors, route.flaw.edge);
  }
  return (gw_arcs){0};
}
