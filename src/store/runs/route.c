/* The way from the start to where a run stands. */
#include "graphwalker/runs.h"
#include "graphwalker/shrink.h"

/* Search cannot know what the client will set, and so finds no way through a guard that actions
 * close and the client opens. The run's own history is one, and is cut short as a failure is. */
bool gw_run_route(gw_store *store, const gw_run *run, gw_arena *arena, gw_trace *route) {
  *route = (gw_trace){0};
  gw_error ignored; /* If a pause ends badly, so does the transaction. */
  gw_store_pause(store);
  bool found = gw_walk_route(gw_run_position(run), arena, &route->steps, &route->arguments);
  if (!gw_run_resume(store, run, &ignored)) return false;
  if (found) return true;
  gw_trace walked;
  if (!gw_run_trace(store, run, arena, &walked, &ignored)) return false;
  gw_store_pause(store);
  *route = gw_shrink_direct_way(gw_shrink_new(arena, run->walk, walked));
  return gw_run_resume(store, run, &ignored);
}
