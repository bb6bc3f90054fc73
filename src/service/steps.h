/* The test loop: the next step, data from the system under test, and a failure. */
#ifndef GW_SERVICE_STEPS_H
#define GW_SERVICE_STEPS_H
#include "graphwalker/runs.h"
#include "service/service.h"

/* Any may be NULL. Names in `values` that no script reads are warned of, once in a run. */
typedef struct {
  const char *model; /* Whose variables, by id or name; by default the current model's. */
  const cJSON *values;
  const char *script;
} gw_client_data;

typedef struct {
  const char *execution_id;
  /* What the system showed at the pending step; NULL if left out, since JSON's null is a value. */
  const cJSON *observed;
  gw_client_data data;           /* Set before the step, and only if it succeeds. */
  const uint64_t *expected_step; /* Or NULL. */
  uint64_t edges;                /* As in gw_step_request. */
  bool with_variables;
} gw_next_request;

typedef struct {
  const gw_graph *graph;
  gw_step_reply answer;
  cJSON *variables; /* If wanted, and the answer has no `steps`: those of the step's model. */
} gw_next_reply;

/* The reply also explains a GW_STEP_CONFLICT, a walk that cannot go on, and an `observed` that does
 * not match, which is GW_EXECUTION_HALTED with the failure's message. The last two are stored. */
bool gw_service_next(const gw_service *service, const gw_next_request *request,
                     gw_next_reply *reply, gw_error *err);

/* For people: a line for each element that the verdict lists, and one for the rest. */
gw_strings gw_describe_unreached(gw_arena *arena, const gw_graph *graph, const gw_verdict *verdict);

/* Sets `printed` to that model's variables afterwards, as gw_data_print gives them. */
bool gw_service_set_data(const gw_service *service, const char *execution_id, gw_client_data data,
                         const char **printed, gw_error *err);

typedef struct {
  const char *execution_id;
  gw_failure_report report;
} gw_fail_request;

typedef struct {
  const gw_graph *graph;
  gw_run_status status;
  gw_step step;            /* That failed. */
  gw_strings requirements; /* That failed with it. */
} gw_fail_reply;

bool gw_service_fail(const gw_service *service, const gw_fail_request *request,
                     gw_fail_reply *reply, gw_error *err);

/* For a front end whose replies may go unread, as in runs.h. `store` may be NULL. */
void gw_service_name_call(gw_store *store, uint64_t call);
void gw_service_undeliver(gw_store *store, uint64_t call);
/* When the client has ended the session. `all_was_read` is asked only if it matters. */
bool gw_service_hand_over(gw_store *store, bool (*all_was_read)(void), gw_error *err);
#endif
