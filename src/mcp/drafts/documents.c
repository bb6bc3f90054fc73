/* The tools that take or give a whole document. */
#include <string.h>

#include "graphwalker/graphml.h"
#include "graphwalker/model_json.h"
#include "mcp/drafts/arguments.h"
#include "mcp/drafts/tools.h"
#include "mcp/drafts/verification.h"
#include "mcp/files.h"
#include "service/executions.h"
#include "service/model_file.h"

enum { MOST_FINDINGS = 200 }; /* Of issues, and as many of warnings. */

static gw_document *read_document(gw_call *call, const cJSON *args, gw_error *err) {
  const char *text = gw_arg_string(args, "graphml");
  if (!text) return gw_arg_document(call, args, err);
  gw_graphml graphml = {.bytes = text, .size = strlen(text), .decoded = true};
  return gw_document_from_graphml(call->arena, &graphml, &call->warnings, err);
}

static bool store_draft(gw_call *call, const gw_document *document, const char *tool,
                        gw_error *err) {
  const char *id = gw_draft_create(call->store, document, tool, call->arena, err);
  if (!id) return false;
  gw_json_add(call->result, "draft_id", gw_json_string(id));
  gw_json_add(call->result, "revision", gw_json_unsigned(0));
  return true;
}

static const gw_field new_draft_output[] = {
    GW_FIELD("draft_id", STRING, REQUIRED, NULL), GW_FIELD("revision", U64, REQUIRED, NULL), {0}};
static const gw_field create_output[] = {
    GW_GROUP(new_draft_output), GW_FIELD("model_id", STRING, REQUIRED, NULL), {0}};

static bool create_model(gw_call *call, const cJSON *args, gw_error *err) {
  gw_edit edit;
  if (!gw_read_edit(call->arena, GW_ADD_MODEL, args, &edit, err)) return false;
  gw_json_add(call->result, "model_id", gw_json_string(edit.model.id));
  return store_draft(call, &(gw_document){.models = {&edit.model, 1, 0}}, "create_model", err);
}

static const gw_field import_input[] = {
    GW_FIELD("model", MODEL, OPTIONAL,
             "{models:[{name, generator, startElementId, vertices:[{id, name}], edges:[{id, name, "
             "sourceVertexId, targetVertexId, guard, actions}]}]}"),
    GW_FIELD("graphml", STRING, OPTIONAL, NULL),
    GW_MODEL_FILE,
    GW_FIELD("generator", STRING, OPTIONAL, "For every model; GraphML has none."),
    {0}};
static const gw_field imported_model_shape[] = {GW_FIELD("id", STRING, REQUIRED, NULL),
                                                GW_FIELD("name", STRING, NULLABLE, NULL),
                                                GW_FIELD("vertices", U64, REQUIRED, NULL),
                                                GW_FIELD("edges", U64, REQUIRED, NULL),
                                                {0}};
static const gw_field import_output[] = {
    GW_GROUP(new_draft_output),
    GW_FIELD("model_id", STRING, NULLABLE, "Of the first model."),
    GW_FIELD("models", OBJECTS, REQUIRED, NULL, .fields = imported_model_shape),
    {0}};

static cJSON *imported_model(const gw_model *model) {
  cJSON *json = cJSON_CreateObject();
  gw_json_add(json, "id", gw_json_string(model->id));
  gw_json_add(json, "name", gw_json_string(model->name));
  gw_json_add(json, "vertices", gw_json_unsigned(model->vertices.count));
  gw_json_add(json, "edges", gw_json_unsigned(model->edges.count));
  return json;
}

static bool import_model(gw_call *call, const cJSON *args, gw_error *err) {
  static const char *const sources[] = {"model", "graphml", NULL};
  if (!gw_args_check_source(args, sources, err)) return false;
  gw_document *document = read_document(call, args, err);
  if (!document) return false;
  const char *path = gw_arg_string(args, "file");
  bool is_drawing = path ? gw_is_drawing(path) : gw_arg(args, "graphml") != NULL;
  gw_json_add(call->result, "model_id",
              gw_json_string(document->models.count ? document->models.items[0].id : NULL));
  cJSON *models = gw_json_add(call->result, "models", cJSON_CreateArray());
  const char *generator = gw_arg_string(args, "generator");
  for (uint32_t i = 0; i < document->models.count; i++) {
    gw_model *model = &document->models.items[i];
    if (generator) model->generator = generator;
    /* The draft would not know that it came from a drawing. */
    model->has_dialect |= is_drawing && model->dialect == GW_JAVASCRIPT;
    cJSON_AddItemToArray(models, imported_model(model));
  }
  return store_draft(call, document, "import_model", err);
}

static const gw_field convert_input[] = {
    GW_FIELD("graphml", STRING, OPTIONAL, NULL), GW_MODEL_FILE, {0}};
static const gw_field convert_output[] = {GW_FIELD("model", OBJECT, REQUIRED, NULL), {0}};

static bool give_document(gw_call *call, const gw_document *document) {
  if (document) gw_json_add(call->result, "model", gw_document_to_json(document));
  return document;
}

static bool convert_graphml(gw_call *call, const cJSON *args, gw_error *err) {
  static const char *const sources[] = {"graphml", NULL};
  return gw_args_check_source(args, sources, err) &&
         give_document(call, read_document(call, args, err));
}

static const gw_field export_input[] = {GW_FIELD("draft_id", STRING, OPTIONAL, NULL),
                                        GW_FIELD("revision", U64, OPTIONAL, NULL),
                                        GW_FIELD("execution_id", STRING, OPTIONAL, NULL),
                                        GW_GROUP(gw_destination_input),
                                        {0}};
static const gw_field export_output[] = {
    GW_FIELD("model", OBJECT, SOMETIMES, "Unless file was given."),
    GW_GROUP(gw_destination_output),
    GW_FIELD("revision", U64, NULLABLE, "Null for an execution."),
    {0}};

static bool export_execution(gw_call *call, const char *id, gw_destination to, gw_error *err) {
  gw_json_add(call->result, "revision", cJSON_CreateNull());
  const gw_document *document = gw_service_document_of(call->service, id, err);
  return document && to.path ? gw_root_write_model(call->service, to, document, err)
                             : give_document(call, document);
}

static bool export_model(gw_call *call, const cJSON *args, gw_error *err) {
  const char *execution_id = gw_arg_string(args, "execution_id");
  if (!gw_arg(args, "draft_id") == !execution_id)
    return gw_fail(err, GW_INVALID_INPUT, "give exactly one of 'draft_id' and 'execution_id'");
  if (!gw_args_check_revision(args, err)) return false;
  gw_destination to = gw_arg_destination(call, args);
  if (execution_id) return export_execution(call, execution_id, to, err);
  gw_draft_source draft = gw_arg_draft(call->arena, args, "revision");
  uint64_t revision;
  if (to.path) {
    const gw_document *document =
        gw_draft_document(call->store, draft, call->arena, &revision, err);
    if (!document || !gw_root_write_model(call->service, to, document, err)) return false;
  } else {
    const char *text = gw_draft_text(call->store, draft, call->arena, &revision, err);
    if (!text) return false;
    gw_json_add(call->result, "model", gw_json_raw(text));
  }
  gw_json_add(call->result, "revision", gw_json_unsigned(revision));
  return true;
}

static const gw_field validate_input[] = {GW_FIELD("draft_id", STRING, OPTIONAL, NULL),
                                          GW_FIELD("model", MODEL, OPTIONAL, NULL),
                                          GW_MODEL_FILE,
                                          GW_GROUP(gw_verification_input),
                                          {0}};
static const gw_field validate_output[] = {
    GW_FIELD("valid", BOOL, REQUIRED, NULL),
    GW_FIELD("dialect", STRING, REQUIRED, "Of the scripts: javascript, rhai or mixed."),
    GW_FIELD("issues", STRINGS, REQUIRED, NULL),
    GW_FIELD("issues_omitted", U64, SOMETIMES, "How many more there are."),
    GW_FIELD("warnings", STRINGS, REQUIRED, NULL),
    GW_FIELD("warnings_omitted", U64, SOMETIMES, "How many more there are."),
    GW_FIELD("revision", U64, NULLABLE, "Null for an inline model."),
    GW_GROUP(gw_verification_output),
    {0}};

/* The first of `findings`. How many more there are goes into the result under `omitted_name`. */
static gw_strings first_findings(gw_call *call, gw_strings findings, const char *omitted_name) {
  if (findings.count <= MOST_FINDINGS) return findings;
  gw_json_add(call->result, omitted_name, gw_json_unsigned(findings.count - MOST_FINDINGS));
  return (gw_strings){findings.items, MOST_FINDINGS, 0};
}

static bool validate_model(gw_call *call, const cJSON *args, gw_error *err) {
  static const char *const sources[] = {"model", "draft_id", NULL};
  if (!gw_args_check_source(args, sources, err)) return false;
  gw_model_source source = {.draft.id = gw_arg_string(args, "draft_id")};
  if (!source.draft.id && !(source.document = gw_arg_document(call, args, err))) return false;
  gw_validation validation;
  if (!gw_service_validate(call->service, source, &validation, err) ||
      !gw_call_verify(call, args, &validation, err))
    return false;
  gw_json_add(call->result, "valid", cJSON_CreateBool(validation.valid));
  gw_json_add(call->result, "dialect",
              gw_json_string(gw_document_dialect_name(validation.graph->document)));
  gw_json_add(call->result, "revision",
              source.draft.id ? gw_json_unsigned(validation.revision) : cJSON_CreateNull());
  gw_json_add(call->result, "issues",
              gw_json_strings(first_findings(call, validation.issues, "issues_omitted")));
  gw_strings warnings = first_findings(call, validation.warnings, "warnings_omitted");
  for (uint32_t i = 0; i < warnings.count; i++)
    GW_PUSH(call->arena, &call->warnings, warnings.items[i]);
  return true;
}

static const gw_field discard_input[] = {GW_FIELD("draft_id", STRING, REQUIRED, NULL), {0}};
static const gw_field discard_output[] = {GW_FIELD("discarded", BOOL, REQUIRED, NULL), {0}};

static bool discard_model(gw_call *call, const cJSON *args, gw_error *err) {
  gw_json_add(call->result, "discarded", cJSON_CreateTrue());
  return gw_draft_discard(call->store, gw_arg_string(args, "draft_id"), err);
}

const gw_tool gw_document_tools[] = {
    {.name = "create_model",
     .description = "Begin an empty draft, then fill it with edit_model. Each edit adds 1 to its "
                    "revision; pass expected_revision to fail if someone else edited first.",
     .input = gw_add_model_input,
     .output = create_output,
     .effect = GW_TOOL_WRITES,
     .run = create_model},
    {.name = "import_model",
     .description = "Make a draft in one call from GraphWalker JSON (model) or yEd GraphML text. "
                    "It may have faults: validate_model finds them.",
     .input = import_input,
     .output = import_output,
     .effect = GW_TOOL_WRITES,
     .run = import_model},
    {.name = "convert_graphml",
     .description = "Turn yEd GraphML text into GraphWalker JSON, storing nothing.",
     .input = convert_input,
     .output = convert_output,
     .effect = GW_TOOL_READS,
     .run = convert_graphml},
    {.name = "export_model",
     .description = "Get GraphWalker JSON to read or save: a draft, at any revision, or the model "
                    "that an execution runs. A file named .graphml gets a drawing.",
     .input = export_input,
     .output = export_output,
     .effect = GW_TOOL_READS,
     .run = export_model},
    {.name = "validate_model",
     .description = "Check a draft or an inline model before running it. issues are faults; "
                    "warnings are likely mistakes, such as a guard that never opens.",
     .input = validate_input,
     .output = validate_output,
     .effect = GW_TOOL_READS,
     .run = validate_model},
    {.name = "discard_model",
     .description =
         "Release a draft for good, once it is exported or unwanted. Its executions go on.",
     .input = discard_input,
     .output = discard_output,
     .effect = GW_TOOL_ENDS,
     .run = discard_model},
    {0}};
