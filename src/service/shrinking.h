/* Shortening a failed execution's walk, one rerun at a time. */
#ifndef GW_SERVICE_SHRINKING_H
#define GW_SERVICE_SHRINKING_H
#include "graphwalker/shrinks.h"
#include "service/service.h"

/* As gw_run_shrink, and warns a client that does not seem to be running the candidates. */
bool gw_service_shrink(const gw_service *service, const char *execution_id, bool stop,
                       gw_shrink_reply *reply, gw_error *err);
#endif
