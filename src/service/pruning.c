#include "service/pruning.h"

#include "graphwalker/drafts.h"

static bool prune(gw_store *store, const gw_prune_request *request, gw_prune_reply *reply,
                  gw_error *err) {
  if (!gw_store_begin(store, GW_WRITE, err)) return false;
  int64_t before_ms = gw_store_settings(store)->clock() - request->age_ms;
  reply->runs = gw_runs_prune(store, before_ms, request->include_open);
  reply->drafts = gw_drafts_prune(store, before_ms);
  gw_error ending = {0}; /* A dry run rolls back, and has failed only if this then says why. */
  reply->counted = gw_store_end(store, !request->dry, &ending) || !*ending.message;
  if (!reply->counted) *err = ending;
  return reply->counted && (request->dry || gw_store_compact(store, err));
}

bool gw_service_prune(const gw_prune_request *request, gw_prune_reply *reply, gw_error *err) {
  *reply = (gw_prune_reply){0};
  gw_store_options settings = gw_store_defaults();
  settings.path = request->path;
  settings.must_exist = true;
  gw_store *store = gw_store_open(&settings, err);
  bool ok = store && prune(store, request, reply, err);
  gw_store_close(store);
  return ok;
}
