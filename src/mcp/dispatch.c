#include "mcp/dispatch.h"

#include "graphwalker/task.h"
#include "mcp/rows.h"

static const gw_vocabulary vocabulary = {
    .start = "start_element_id", .lists_elements = "export_model", .validates = "validate_model"};

static cJSON *failure_of(const gw_call *call, const gw_error *err) {
  cJSON *failure = cJSON_CreateObject();
  gw_json_add(failure, "code", gw_json_string(gw_code_name(err->code)));
  gw_json_add(failure, "message", gw_json_string(err->message));
  for (cJSON *detail; (detail = call->details->child);)
    cJSON_AddItemToArray(failure, cJSON_DetachItemViaPointer(call->details, detail));
  return failure;
}

static bool always_has_warnings(const gw_tool *tool) {
  const gw_field *row = gw_rows_find(tool->output, "warnings");
  return row && gw_row_is_required(row);
}

/* Repeats a part of `out` as the inside of a JSON string. The part is compact JSON, which has no
 * control characters, so this spares printing a large result twice. */
static void repeat_escaped(gw_text *out, size_t start, size_t end) {
  char *next = gw_text_reserve(out, 2 * (end - start));
  for (const char *c = out->bytes + start, *last = out->bytes + end; c < last; c++) {
    char character = *c;
    *next = '\\';
    next += character == '"' || character == '\\';
    *next++ = character;
  }
  *next = '\0';
  out->length = (size_t)(next - out->bytes);
}

/* GraphWalker's own server ignores what it does not know, and its clients may rely on that. */
static bool is_ours_alone(const gw_tool *tool) {
  static const char *const theirs[] = {"next_step",
                                       "add_edge",
                                       "add_vertex",
                                       "close_execution",
                                       "convert_graphml",
                                       "create_model",
                                       "discard_model",
                                       "execution_status",
                                       "export_model",
                                       "health",
                                       "remove_element",
                                       "restart_execution",
                                       "set_execution_data",
                                       "start_execution",
                                       "update_edge",
                                       "update_model",
                                       "update_vertex",
                                       "validate_model",
                                       NULL};
  return !theirs[gw_choice_index(theirs, tool->name)];
}

void gw_dispatch(gw_service service, const gw_tool *tool, const cJSON *args, gw_text *out) {
  gw_store *store = service.store;
  gw_call call = {.arena = out->arena,
                  .store = store,
                  .result = cJSON_CreateObject(),
                  .details = cJSON_CreateObject(),
                  .refuses_misspellings = is_ours_alone(tool)};
  service.arena = out->arena;
  service.vocabulary = &vocabulary;
  service.warnings = &call.warnings;
  call.service = &service;
  gw_error err;
  bool ok =
      gw_args_accept(&call, tool->input, (cJSON *)args, NULL, &err) && tool->run(&call, args, &err);
  if (gw_task_cancelled()) ok = gw_task_goes_on(&err); /* Whatever it gave may be wrong. */
  const char *unmoved = store ? gw_store_take_warning(store) : NULL;
  if (unmoved) gw_service_warn(call.service, "%s", unmoved);
  cJSON *content = ok ? call.result : failure_of(&call, &err);
  if (call.warnings.count || (ok && always_has_warnings(tool)))
    gw_json_add(content, "warnings", gw_json_strings(call.warnings));

  gw_text_add(out, "\"structuredContent\":");
  size_t start = out->length;
  gw_json_print(out, content);
  size_t end = out->length;
  gw_text_add(out, ",\"content\":[{\"type\":\"text\",\"text\":\"");
  repeat_escaped(out, start, end);
  gw_text_add(out, ok ? "\"}],\"isError\":false" : "\"}],\"isError\":true");
}
