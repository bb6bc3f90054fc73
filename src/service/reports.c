#include "service/reports.h"

#include <sys/stat.h>

static gw_history *new_history(gw_arena *arena) {
  gw_history *history = GW_NEW(arena, gw_history, 1);
  history->arena = arena;
  return history;
}

gw_report *gw_service_report(const gw_service *service, gw_strings execution_ids, uint32_t shard,
                             gw_error *err) {
  gw_history *history = new_history(service->arena);
  history->single_execution = execution_ids.count == 1 && !shard;
  history->shard = shard;
  if (!gw_store_begin(service->store, GW_READ, err)) return NULL;
  bool ok = true;
  for (uint32_t i = 0; ok && i < execution_ids.count; i++)
    ok = gw_history_add(history, service->store, execution_ids.items[i], err) &&
         (shard || gw_history_check_found(history, execution_ids.items[i], err));
  ok = ok && gw_history_check_found(history, NULL, err);
  return gw_store_end(service->store, ok, err) ? gw_report_new(service->arena, history) : NULL;
}

gw_report *gw_service_report_files(const gw_service *service, const gw_files_request *request,
                                   gw_error *err) {
  gw_history *history = new_history(service->arena);
  history->with_reruns = request->with_reruns;
  history->single_execution = request->execution_id;
  history->shard = request->shard;
  gw_strings paths = request->paths;
  for (uint32_t i = 0; i < paths.count; i++) {
    uint32_t known = history->progress.count;
    if (!gw_history_add_file(history, paths.items[i], request->execution_id, err)) return NULL;
    if (paths.count > 1 && !request->execution_id && !request->shard &&
        history->progress.count == known)
      gw_service_warn(service, "%s adds no runs; it is a copy, or its job never started one",
                      paths.items[i]);
  }
  if (!gw_history_check_found(history, request->execution_id, err)) return NULL;
  return gw_report_new(service->arena, history);
}

gw_report *gw_service_report_so_far(gw_arena *arena, const char *path, const char **notice,
                                    gw_error *err) {
  gw_history *history = new_history(arena);
  struct stat status;
  bool exists = stat(path, &status) == 0;
  /* An empty file is one that its writer has only just made. */
  if (exists && status.st_size && !gw_history_add_file(history, path, NULL, err)) return NULL;
  const char *lack = exists ? "has no runs" : "does not exist";
  *notice = history->snapshots.count ? NULL : gw_format(arena, "%s %s yet.", path, lack);
  return gw_report_new(arena, history);
}
