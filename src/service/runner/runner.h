/* Runs a user's test program over a model: replays the saved cases, walks, shrinks each failure,
 * saves it as a case and goes on around it. docs/running.md has the protocol.
 *
 * All that happens is an execution in the service's store, so the verdict is that of their report.
 * Whatever else keeps the run from being whole, such as a case that no longer fits, is recorded as
 * an abandoned execution, and so no report of the store calls it passed. */
#ifndef GW_RUNNER_H
#define GW_RUNNER_H
#include "graphwalker/json.h"
#include "graphwalker/task.h"
#include "service/suites.h"

enum { GW_USUAL_RESET_COST = 10, GW_USUAL_MAX_FAILURES = 20, GW_USUAL_STEP_TIMEOUT_MS = 60 * 1000 };

typedef struct {
  uint64_t steps_passed;
  uint32_t failures;
  bool is_shrinking;
} gw_test_progress;

typedef struct {
  /* With more than one job or shard, or a longest path, it walks the paths of a suite. A model with
   * no generator gets one that looks for faults. */
  gw_suite_request suite;
  const char *label;
  char *const *command; /* NULL to talk over our own standard input and output. */
  int64_t step_timeout_ms;
  uint32_t max_failures; /* Of walks, after which it ends. */

  uint32_t jobs;

  const char *cases_folder;
  gw_strings only_cases; /* If any: replay these files, and do nothing else. */
  gw_strings sources;    /* A case is no more open than these files. */

  void (*on_progress)(gw_test_progress progress);
  /* Must show the service's warnings, and forget them: they may not last beyond this call. */
  void (*on_warnings)(const gw_service *service);
} gw_test_request;

typedef struct {
  const char *identity;  /* Its element and its signature. */
  const cJSON *shortest; /* A case. */
  const char *message;
  const char *file;  /* That holds it; NULL if it could not be saved. */
  uint64_t found_at; /* The step at which it first failed; 0 if shrinking stumbled on it. */
  bool was_saved;    /* By an earlier run. */
  bool is_flaky;     /* Its case passed when it was run again. */
} gw_test_failure;

typedef struct {
  gw_strings execution_ids;
  GW_LIST(gw_test_failure) failures;
  gw_strings shortfalls; /* Sentences on what could not be run. */
  uint32_t cases_passed;
  uint64_t seed;
} gw_test_result;

/* Leaves no child behind, also when `interrupter` cancels the task. After a failure, the result
 * still holds what was done until then. */
bool gw_service_test(const gw_service *service, const gw_test_request *request,
                     gw_observer *interrupter, gw_test_result *result, gw_error *err);
#endif
