/* Beginning, finding and ending executions. steps.h walks them. */
#ifndef GW_SERVICE_EXECUTIONS_H
#define GW_SERVICE_EXECUTIONS_H
#include "graphwalker/runs.h"
#include "service/suites.h"

/* An attempt that has just begun. */
typedef struct {
  const char *execution_id, *snapshot_id;
  const gw_graph *graph;
  const char *draft_id; /* NULL unless it walks `revision` of this draft. */
  uint64_t revision, attempt, seed;
  uint32_t excluded; /* How many elements are blocked or avoided. */
} gw_started;

typedef struct {
  gw_walk_request walk;
  const char *label;  /* Or NULL. */
  const char *ticket; /* The text that came with `walk.path` from its suite, or NULL. */
  /* If not NULL, it walks this `path` of it, and only the source of `walk` is read. */
  const gw_suite_reply *suite;
  uint32_t path;
  const char *rerun_of; /* A failed execution, if this only tries that failure again. */
} gw_start_request;

/* Fails as gw_admit and gw_run_start do. Admission's remarks become warnings. */
bool gw_service_start(const gw_service *service, const gw_start_request *request,
                      gw_started *started, gw_error *err);

typedef struct {
  const char *execution_id;
  bool keep_coverage;
  gw_references avoid;
} gw_restart_request;

bool gw_service_restart(const gw_service *service, const gw_restart_request *request,
                        gw_started *started, gw_error *err);
bool gw_service_close(const gw_service *service, const char *execution_id, gw_error *err);

/* As gw_runs_list. */
bool gw_service_list(const gw_service *service, gw_run_filter filter, gw_run_summaries *summaries,
                     uint64_t *total, gw_error *err);
/* As gw_run_document. */
const gw_document *gw_service_document_of(const gw_service *service, const char *execution_id,
                                          gw_error *err);
#endif
