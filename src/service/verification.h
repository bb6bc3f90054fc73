/* The exhaustive search of a model (verify.h), with its answer in words and as cases. */
#ifndef GW_SERVICE_VERIFICATION_H
#define GW_SERVICE_VERIFICATION_H
#include "graphwalker/verify.h"
#include "service/source.h"

typedef struct {
  gw_walk_request walk; /* Its source, start, `global_data` and `walk_blocked`. */
  gw_verify_limits limits;
  /* What the front end's users call the three limits. */
  const char *memory_name, *work_name, *arguments_name;
} gw_verify_request;

typedef struct {
  const gw_graph *graph;
  gw_verification found;
  const char *result;  /* proved, broken_invariant, failing_script or incomplete. */
  const char *summary; /* One sentence. */
} gw_verify_reply;

/* Fails with GW_INVALID_MODEL if no walk can start. It holds no lock while it searches. */
bool gw_service_verify(const gw_service *service, const gw_verify_request *request,
                       gw_verify_reply *reply, gw_error *err);

/* The walk as a case (case.h), which has its path; NULL if it has no step. */
cJSON *gw_counterexample_case(const gw_verify_request *request, const gw_verify_reply *reply,
                              const gw_counterexample *example);
#endif
