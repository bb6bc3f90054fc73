/* The tools that edit a draft: one edit a call, or many through edit_model. */
#include <inttypes.h>
#include <string.h>

#include "mcp/conversion.h"
#include "mcp/drafts/arguments.h"
#include "mcp/drafts/tools.h"
#include "mcp/rows.h"
#include "service/drafts.h"

/* The input of a tool: the draft, `rows`, and the revision. */
#define ON_DRAFT(rows)                                            \
  (const gw_field[]) {                                            \
    GW_FIELD("draft_id", STRING, REQUIRED, NULL), GW_GROUP(rows), \
        GW_FIELD("expected_revision", U64, OPTIONAL, NULL), {     \
      0                                                           \
    }                                                             \
  }
/* The output of a tool: `row`, and the revision. */
#define WITH_REVISION(row)                                \
  (const gw_field[]) {                                    \
    row, GW_FIELD("revision", U64, REQUIRED, NULL), { 0 } \
  }

static const gw_field element_shape[] = {GW_FIELD("id", STRING, REQUIRED, NULL),
                                         GW_FIELD("name", STRING, NULLABLE, NULL),
                                         GW_FIELD("actions", STRINGS, REQUIRED, NULL),
                                         GW_FIELD("requirements", STRINGS, REQUIRED, NULL),
                                         GW_FIELD("properties", OBJECT, REQUIRED, NULL),
                                         GW_FIELD("expect", STRING, SOMETIMES, NULL),
                                         {0}};
static const gw_field vertex_shape[] = {
    GW_GROUP(element_shape),
    GW_FIELD("shared_state", STRING, NULLABLE, "The first."),
    GW_FIELD("shared_states", STRINGS, SOMETIMES, "All, if there are several."),
    {0}};
static const gw_field edge_shape[] = {
    GW_GROUP(element_shape),
    GW_FIELD("source_vertex_id", STRING, NULLABLE, NULL),
    GW_FIELD("target_vertex_id", STRING, NULLABLE, "Null only if it was imported so."),
    GW_FIELD("guard", STRING, NULLABLE, NULL),
    GW_FIELD("weight", NUMBER, NULLABLE, NULL),
    GW_FIELD("dependency", I32, NULLABLE, NULL),
    GW_FIELD("parameters", OBJECT, SOMETIMES, NULL),
    GW_FIELD("optional", BOOL, SOMETIMES, NULL),
    {0}};

static void add_element(cJSON *result, const gw_element *element, gw_kind kind) {
  cJSON *json = gw_json_add(result, gw_kind_name(kind), cJSON_CreateObject());
  gw_json_add(json, "id", gw_json_string(element->id));
  gw_json_add(json, "name", gw_json_string(element->name));
  if (kind == GW_VERTEX) {
    gw_strings states = element->shared_states;
    gw_json_add(json, "shared_state", gw_json_string(states.count ? states.items[0] : NULL));
    if (states.count > 1) gw_json_add(json, "shared_states", gw_json_strings(states));
  } else {
    gw_json_add(json, "source_vertex_id", gw_json_string(element->source_id));
    gw_json_add(json, "target_vertex_id", gw_json_string(element->target_id));
    gw_json_add(json, "guard", gw_json_string(element->guard));
    gw_json_add(json, "weight",
                element->has_weight ? gw_json_double(element->weight) : cJSON_CreateNull());
    gw_json_add(
        json, "dependency",
        element->has_dependency ? gw_json_integer(element->dependency) : cJSON_CreateNull());
    if (element->parameters) gw_json_add(json, "parameters", gw_json_raw(element->parameters));
    if (element->optional) gw_json_add(json, "optional", cJSON_CreateTrue());
  }
  if (element->expect) gw_json_add(json, "expect", gw_json_string(element->expect));
  gw_json_add(json, "actions", gw_json_strings(element->actions));
  gw_json_add(json, "requirements", gw_json_strings(element->requirements));
  gw_json_add(json, "properties", gw_json_raw(element->properties ? element->properties : "{}"));
}

static gw_edit_request request_for(gw_call *call, const cJSON *args, const char *tool) {
  return (gw_edit_request){.draft = gw_arg_draft(call->arena, args, "expected_revision"),
                           .operation = tool};
}

/* The request of a tool that makes one edit. */
static bool read_request(gw_call *call, gw_edit_kind kind, const cJSON *args,
                         gw_edit_request *request, gw_error *err) {
  *request = request_for(call, args, gw_edit_names[kind]);
  request->edits.items = GW_NEW(call->arena, gw_edit, 1);
  request->edits.count = 1;
  return gw_read_edit(call->arena, kind, args, request->edits.items, err);
}

static bool edit_once(gw_call *call, gw_edit_kind kind, const cJSON *args, gw_edit_result *result,
                      gw_error *err) {
  gw_edit_request request;
  if (!read_request(call, kind, args, &request, err) ||
      !gw_draft_edit(call->store, &request, call->arena, result, err))
    return false;
  gw_add_revision(call, result->revised);
  return true;
}

static bool edit_element(gw_call *call, gw_edit_kind kind, const cJSON *args, gw_error *err) {
  gw_edit_result result;
  if (!edit_once(call, kind, args, &result, err)) return false;
  add_element(call->result, &result.element,
              kind == GW_ADD_EDGE || kind == GW_UPDATE_EDGE ? GW_EDGE : GW_VERTEX);
  return true;
}

static bool add_vertex(gw_call *call, const cJSON *args, gw_error *err) {
  return edit_element(call, GW_ADD_VERTEX, args, err);
}

static bool add_edge(gw_call *call, const cJSON *args, gw_error *err) {
  return edit_element(call, GW_ADD_EDGE, args, err);
}

static bool update_vertex(gw_call *call, const cJSON *args, gw_error *err) {
  return edit_element(call, GW_UPDATE_VERTEX, args, err);
}

static bool update_edge(gw_call *call, const cJSON *args, gw_error *err) {
  return edit_element(call, GW_UPDATE_EDGE, args, err);
}

static bool remove_element(gw_call *call, const cJSON *args, gw_error *err) {
  gw_edit_result result;
  if (!edit_once(call, GW_REMOVE_ELEMENT, args, &result, err)) return false;
  gw_json_add(call->result, "removed_ids", gw_json_strings(result.removed_ids));
  return true;
}

static bool update_model(gw_call *call, const cJSON *args, gw_error *err) {
  gw_edit_result result;
  gw_edit_request request;
  if (!read_request(call, GW_UPDATE_MODEL, args, &request, err)) return false;
  const char *model = gw_service_edit_and_read(call->service, &request,
                                               gw_arg_string(args, "model_id"), &result, err);
  if (!model) return false;
  gw_add_revision(call, result.revised);
  gw_json_add(call->result, "model", gw_json_raw(model));
  return true;
}

static const gw_field operation_head[] = {
    GW_FIELD("op", STRING, REQUIRED, NULL, .choices = gw_edit_names), {0}};
/* Those of updates come first, since theirs are the shortest descriptions. */
static const gw_field all_operations[] = {
    GW_FIELD("id", STRING, OPTIONAL, NULL), GW_GROUP(gw_update_edge_input),
    GW_GROUP(gw_update_vertex_input),       GW_GROUP(gw_update_model_input),
    GW_GROUP(gw_remove_element_input),      {0}};
static const gw_field edit_model_input[] = {
    GW_FIELD("operations", OBJECTS, REQUIRED, "In order.", .fields = operation_head,
             .shown = all_operations),
    {0}};
static const gw_field generated_id_shape[] = {
    GW_FIELD("operation", U64, REQUIRED, NULL), GW_FIELD("id", STRING, REQUIRED, NULL), {0}};
static const gw_field edit_model_output[] = {
    GW_FIELD("generated_ids", OBJECTS, REQUIRED, "For additions that gave no id.",
             .fields = generated_id_shape),
    GW_FIELD("removed_ids", STRINGS, REQUIRED, "Of all remove_element operations."),
    {0}};
static const gw_field edit_model_details[] = {
    GW_FIELD("operation", U64, SOMETIMES, "The index of the operation that failed, from 0."), {0}};

/* Ignoring either of these would edit a draft, or a revision, that the client did not mean. */
static bool check_scope(const cJSON *operation, const char *draft_id, gw_error *err) {
  const char *own = gw_arg_string(operation, "draft_id");
  return ((!own || strcmp(own, draft_id) == 0) && !gw_arg(operation, "expected_revision")) ||
         gw_fail(err, GW_INVALID_INPUT,
                 "draft_id and expected_revision hold for the whole call; give them beside "
                 "'operations'");
}

/* They stand beside `op`, or else in `arguments`, as in a call of the tool. */
static cJSON *arguments_of(cJSON *operation) {
  cJSON *nested = gw_json_get(operation, "arguments");
  return cJSON_IsObject(nested) && cJSON_GetArraySize(operation) == 2 ? nested : operation;
}

/* A host that must fill every member of the schema also sends those of the other kinds. */
static void drop_fillers(cJSON *operation, const gw_field *rows) {
  for (cJSON *member = operation->child, *next; member; member = next) {
    next = member->next;
    double number;
    bool is_filler = gw_is_blank(member) || cJSON_IsFalse(member) ||
                     (gw_json_to_double(member, &number) && number == 0);
    if (is_filler && !gw_rows_find(rows, member->string))
      cJSON_DetachItemViaPointer(operation, member);
  }
}

static bool read_operation(gw_call *call, cJSON *operation, gw_edit_request *request,
                           gw_error *err) {
  gw_edit_kind kind = (gw_edit_kind)gw_arg_choice(operation, "op", gw_edit_names, 0);
  operation = arguments_of(operation);
  const gw_field rows[] = {GW_FIELD("op", STRING, OPTIONAL, NULL),
                           GW_FIELD("draft_id", STRING, OPTIONAL, NULL),
                           GW_FIELD("expected_revision", U64, OPTIONAL, NULL),
                           GW_GROUP(gw_edit_inputs[kind]),
                           {0}};
  const char *place = gw_format(call->arena, "operations[%" PRIu32 "]", request->edits.count);
  gw_edit edit;
  drop_fillers(operation, rows);
  if (!gw_args_accept(call, rows, operation, place, err)) return false;
  if (!check_scope(operation, request->draft.id, err) ||
      !gw_read_edit(call->arena, kind, operation, &edit, err))
    return gw_fail_at(err, err->code, "%s", place);
  GW_PUSH(call->arena, &request->edits, edit);
  return true;
}

static const char *generated_id(const cJSON *operation, const gw_edit *edit) {
  if (edit->kind == GW_ADD_MODEL) return gw_arg(operation, "model_id") ? NULL : edit->model.id;
  bool adds = edit->kind == GW_ADD_VERTEX || edit->kind == GW_ADD_EDGE;
  return adds && !gw_arg(operation, "id") ? edit->element.id : NULL;
}

static void add_generated_ids(gw_call *call, cJSON *operation, const gw_edit_request *request) {
  cJSON *list = gw_json_add(call->result, "generated_ids", cJSON_CreateArray());
  for (uint32_t i = 0; operation && i < request->edits.count; i++, operation = operation->next) {
    const char *id = generated_id(arguments_of(operation), &request->edits.items[i]);
    if (!id) continue;
    cJSON *entry = cJSON_CreateObject();
    gw_json_add(entry, "operation", gw_json_unsigned(i));
    gw_json_add(entry, "id", gw_json_string(id));
    cJSON_AddItemToArray(list, entry);
  }
}

static bool blame(gw_call *call, uint32_t operation) {
  gw_json_add(call->details, "operation", gw_json_unsigned(operation));
  return false;
}

static bool edit_model(gw_call *call, const cJSON *args, gw_error *err) {
  gw_edit_request request = request_for(call, args, "edit_model");
  cJSON *first = gw_arg(args, "operations")->child;
  for (cJSON *operation = first; operation; operation = operation->next)
    if (!read_operation(call, operation, &request, err)) return blame(call, request.edits.count);

  gw_edit_result result;
  if (!gw_draft_edit(call->store, &request, call->arena, &result, err)) {
    if (result.failed_edit >= request.edits.count) return false;
    gw_error_place(err, err->code, "nothing was changed; operations[%" PRIu32 "] (%s)",
                   result.failed_edit, gw_edit_names[request.edits.items[result.failed_edit].kind]);
    return blame(call, result.failed_edit);
  }
  gw_add_revision(call, result.revised);
  add_generated_ids(call, first, &request);
  gw_json_add(call->result, "removed_ids", gw_json_strings(result.removed_ids));
  return true;
}

#define PATCH_RULE "An absent field is kept; null clears it."

const gw_tool gw_edit_tools[] = {
    {.name = "add_vertex",
     .description = "Add a state, which a test verifies, to a draft. For many, use edit_model.",
     .input = ON_DRAFT(gw_add_vertex_input),
     .output = WITH_REVISION(GW_FIELD("vertex", OBJECT, REQUIRED, NULL, .fields = vertex_shape)),
     .effect = GW_TOOL_WRITES,
     .run = add_vertex},
    {.name = "add_edge",
     .description = "Add a transition, which a test performs, to a draft. It is taken only while "
                    "its guard is true; actions are scripts such as tries++;",
     .input = ON_DRAFT(gw_add_edge_input),
     .output = WITH_REVISION(GW_FIELD("edge", OBJECT, REQUIRED, NULL, .fields = edge_shape)),
     .effect = GW_TOOL_WRITES,
     .run = add_edge},
    {.name = "update_vertex",
     .description = "Change a draft's vertex. " PATCH_RULE,
     .input = ON_DRAFT(gw_update_vertex_input),
     .output = WITH_REVISION(GW_FIELD("vertex", OBJECT, REQUIRED, NULL, .fields = vertex_shape)),
     .effect = GW_TOOL_REMOVES,
     .run = update_vertex},
    {.name = "update_edge",
     .description = "Change a draft's edge. " PATCH_RULE,
     .input = ON_DRAFT(gw_update_edge_input),
     .output = WITH_REVISION(GW_FIELD("edge", OBJECT, REQUIRED, NULL, .fields = edge_shape)),
     .effect = GW_TOOL_REMOVES,
     .run = update_edge},
    {.name = "update_model",
     .description = "Set a draft model's start element, generator or other fields. " PATCH_RULE
                    " Returns the whole model; edit_model does not.",
     .input = ON_DRAFT(gw_update_model_input),
     .output = WITH_REVISION(GW_FIELD("model", OBJECT, REQUIRED, NULL)),
     .effect = GW_TOOL_REMOVES,
     .run = update_model},
    {.name = "remove_element",
     .description = "Remove a vertex or an edge from a draft.",
     .input = ON_DRAFT(gw_remove_element_input),
     .output = WITH_REVISION(GW_FIELD("removed_ids", STRINGS, REQUIRED, NULL)),
     .effect = GW_TOOL_REMOVES,
     .run = remove_element},
    {.name = "edit_model",
     .description =
         "Make many edits to a draft as one revision: all, in order, or none. Each operation is "
         "an op with that tool's arguments, less draft_id; add_model takes create_model's, "
         "remove_model a model_id. In a draft of several models every edit needs model_id.",
     .input = ON_DRAFT(edit_model_input),
     .output = WITH_REVISION(GW_GROUP(edit_model_output)),
     .details = edit_model_details,
     .effect = GW_TOOL_REMOVES,
     .run = edit_model},
    {0}};
