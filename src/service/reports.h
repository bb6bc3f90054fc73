/* Summing up runs. report.h gives the outcome, and writes the report in any format. */
#ifndef GW_SERVICE_REPORTS_H
#define GW_SERVICE_REPORTS_H
#include "graphwalker/report.h"
#include "service/service.h"

/* Of executions in the service's store, as they all stood at one moment. A single one is judged
 * without the rest of its suite; so is a `shard`, unless that is 0. */
gw_report *gw_service_report(const gw_service *service, gw_strings execution_ids, uint32_t shard,
                             gw_error *err);

typedef struct {
  gw_strings paths;         /* Of database files, which are only read. */
  const char *execution_id; /* NULL for all. */
  uint32_t shard;           /* Of a suite; 0 for all. */
  bool with_reruns;         /* Whether all includes the candidates of shrinking. */
} gw_files_request;

gw_report *gw_service_report_files(const gw_service *service, const gw_files_request *request,
                                   gw_error *err);

/* Of a file that others are writing. While it has no runs, or does not exist, the report is empty
 * and `notice` says so; otherwise that is NULL. */
gw_report *gw_service_report_so_far(gw_arena *arena, const char *path, const char **notice,
                                    gw_error *err);
#endif
