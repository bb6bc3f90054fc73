#include "service/runner/failures.h"

#include <string.h>

#include "service/runner/case_files.h"

const char *gw_failure_identity(gw_arena *arena, const char *model_id, const char *element_id,
                                const char *signature) {
  return gw_format(arena, "%s\n%s\n%s", model_id, element_id, signature ? signature : "");
}

gw_test_failure *gw_failures_find(const gw_test_result *result, const char *identity) {
  for (uint32_t i = 0; i < result->failures.count; i++)
    if (strcmp(result->failures.items[i].identity, identity) == 0)
      return &result->failures.items[i];
  return NULL;
}

static const char *text_in(const cJSON *object, const char *key) {
  const char *text = cJSON_GetStringValue(gw_json_get(object, key));
  return text ? text : "";
}

uint32_t gw_failures_add(const gw_service *service, const gw_test_request *request,
                         gw_test_result *result, const char *case_text) {
  gw_arena *arena = service->arena;
  gw_error err;
  const cJSON *failed = gw_json_parse(arena, case_text, strlen(case_text), &err);
  if (!failed) return GW_NONE;
  const cJSON *step = gw_case_last_step(failed), *report = gw_json_get(failed, "failure");
  gw_test_failure failure = {
      .identity = gw_failure_identity(arena, text_in(step, "model_id"), text_in(step, "id"),
                                      text_in(report, "signature")),
      .shortest = failed,
      .message = text_in(report, "message")};
  if (gw_failures_find(result, failure.identity)) return GW_NONE;
  failure.file = gw_case_file_save(arena, request->cases_folder, failed, request->sources, &err);
  if (!failure.file) gw_service_warn(service, "a case was not saved: %s", err.message);
  GW_PUSH(arena, &result->failures, failure);
  return result->failures.count - 1;
}
