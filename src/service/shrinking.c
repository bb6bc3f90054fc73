#include "service/shrinking.h"

/* After this many reruns, a failure that has never come again is worth a word. */
enum { SUSPICIOUS_RERUNS = 15 };

static void warn_of_candidate(const gw_service *service, const gw_shrink_reply *reply) {
  if (reply->unfinished)
    gw_service_warn(service,
                    "this is the same candidate as before; call next_step on it until completed, "
                    "or report_failure, or skip it with close_execution");
  if (reply->reruns >= SUSPICIOUS_RERUNS && reply->steps == reply->original_steps)
    gw_service_warn(service,
                    "no candidate has shown the failure yet; check that the system under test is "
                    "reset before each, and that the failure comes every time. To give up, pass "
                    "stop");
}

bool gw_service_shrink(const gw_service *service, const char *execution_id, bool stop,
                       gw_shrink_reply *reply, gw_error *err) {
  gw_store *store = service->store;
  if (!GW_TRANSACT(store, GW_WRITE,
                   gw_run_shrink(store, execution_id, stop, service->arena, reply, err), err))
    return false;
  if (reply->candidate_id) warn_of_candidate(service, reply);
  return true;
}
