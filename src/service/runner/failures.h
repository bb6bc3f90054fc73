/* The distinct failures of a test run, each with its shortest case. Two are the same if they are at
 * one element with one signature. */
#ifndef GW_RUNNER_FAILURES_H
#define GW_RUNNER_FAILURES_H
#include "service/runner/runner.h"

const char *gw_failure_identity(gw_arena *arena, const char *model_id, const char *element_id,
                                const char *signature);
/* NULL if it is not among them. Valid until one is added. */
gw_test_failure *gw_failures_find(const gw_test_result *result, const char *identity);

/* Adds the failure of a case, given as text, and saves the case; that it cannot be saved is only a
 * warning. Gives the index of the failure, or GW_NONE if it was known. */
uint32_t gw_failures_add(const gw_service *service, const gw_test_request *request,
                         gw_test_result *result, const char *case_text);
#endif
