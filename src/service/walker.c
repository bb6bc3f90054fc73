#include "service/walker.h"

#include <string.h>

#include "graphwalker/task.h"

static bool start_run(gw_walker *walker, const gw_document *document, gw_run_options options,
                      gw_error *err) {
  gw_snapshot *snapshot = gw_snapshot_of(walker->store, document, err);
  options.name = document->name;
  const gw_run *run = snapshot ? gw_run_start(walker->store, snapshot, &options, err) : NULL;
  if (run) memcpy(walker->execution_id, run->id, sizeof run->id);
  return run;
}

bool gw_walker_open(gw_walker *walker, const char *database, gw_error *err) {
  *walker = (gw_walker){0};
  gw_store_options settings = gw_store_defaults();
  settings.path = database;
  return !database || (walker->store = gw_store_open(&settings, err));
}

void gw_walker_close(gw_walker *walker) {
  gw_store_close(walker->store);
  gw_arena_free(&walker->scratch);
}

bool gw_walker_begin(gw_walker *walker, const gw_graph *graph, const gw_walk_options *options,
                     const gw_suite_ticket *ticket, gw_error *err) {
  gw_store *store = walker->store;
  if (!store) return (walker->walk = gw_walk_new(graph, options, err));
  if (gw_store_begin(store, GW_WRITE, err) &&
      gw_store_end(store,
                   start_run(walker, graph->document,
                             (gw_run_options){.walk = *options, .ticket = ticket}, err),
                   err))
    return true;
  walker->execution_id[0] = '\0';
  return false;
}

static gw_walker_result step_in_database(gw_walker *walker, gw_error *err) {
  if (!walker->run) {
    if (!gw_store_begin(walker->store, GW_WRITE, err)) return GW_WALKER_BROKEN;
    walker->run = gw_run_open(walker->store, walker->execution_id, err);
  }
  if (walker->run) {
    walker->walk = walker->run->walk;
    gw_arena_reset(&walker->scratch);
    gw_step_reply reply = {0};
    if (gw_run_next(walker->store, walker->run, (gw_step_request){.batched = true},
                    &walker->scratch, &reply, err))
      return reply.completed ? GW_WALKER_COMPLETED : GW_WALKER_STEPPED;
    if (reply.verdict && !gw_task_cancelled()) return GW_WALKER_STUCK;
  }
  walker->run = NULL;
  gw_store_end(walker->store, false, err);
  return GW_WALKER_BROKEN;
}

gw_walker_result gw_walker_step(gw_walker *walker, uint64_t elapsed_ms, gw_error *err) {
  if (walker->store) return step_in_database(walker, err);
  if (!gw_walk_has_next(walker->walk)) return GW_WALKER_COMPLETED;
  bool stepped = gw_walk_next(walker->walk, elapsed_ms, err);
  if (!gw_task_goes_on(err)) return GW_WALKER_BROKEN;
  return stepped ? GW_WALKER_STEPPED : GW_WALKER_STUCK;
}

bool gw_walker_pause(gw_walker *walker, gw_error *err) {
  if (!walker->run) return true;
  gw_run_save(walker->store, walker->run);
  walker->run = NULL;
  return gw_store_end(walker->store, true, err);
}

bool gw_walker_end(gw_walker *walker, gw_error *err) {
  gw_store *store = walker->store;
  bool closed = !*walker->execution_id ||
                (gw_store_begin(store, GW_WRITE, err) &&
                 gw_store_end(store, gw_run_close(store, walker->execution_id, err), err));
  if (!store) gw_walk_free(walker->walk);
  return closed;
}
