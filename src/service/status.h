/* Where an execution stands. Reading it changes nothing. */
#ifndef GW_SERVICE_STATUS_H
#define GW_SERVICE_STATUS_H
#include "graphwalker/item_results.h"
#include "service/service.h"

typedef struct {
  const char *execution_id;
  bool with_visits, with_route;
} gw_status_request;

typedef struct {
  uint64_t count; /* In this attempt. */
  uint32_t element;
  bool covered; /* In this attempt, or kept from an earlier one. */
} gw_element_visits;

typedef struct {
  const gw_graph *graph;
  gw_run_status status;
  const char *message; /* Why it has failed or is unfulfillable; otherwise NULL. */
  uint64_t attempt;
  bool has_next;
  gw_step current;
  const char *data; /* The current model's variables, as text */
  cJSON *variables; /* and as an object. */
  gw_statistics statistics;
  gw_outlook outlook;
  gw_requirements requirements;
  gw_condition_results conditions;
  GW_LIST(gw_element_visits) visits; /* Of each element that counts, in order. */
  bool has_route;                    /* If one was wanted and none was found, there is a warning. */
  gw_trace route;
} gw_status_reply;

bool gw_service_status(const gw_service *service, const gw_status_request *request,
                       gw_status_reply *reply, gw_error *err);
#endif
