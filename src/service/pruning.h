/* Deleting old runs and discarded drafts from a database file. */
#ifndef GW_SERVICE_PRUNING_H
#define GW_SERVICE_PRUNING_H
#include "graphwalker/runs.h"

typedef struct {
  const char *path;
  int64_t age_ms;    /* What has not changed for this long goes. */
  bool include_open; /* Also runs that were never closed. */
  bool dry;          /* Only count. */
} gw_prune_request;

typedef struct {
  bool counted; /* The rest holds, even if the file could then not be made smaller. */
  gw_pruned runs;
  uint64_t drafts;
} gw_prune_reply;

bool gw_service_prune(const gw_prune_request *request, gw_prune_reply *reply, gw_error *err);
#endif
