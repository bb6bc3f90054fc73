/* The tools that find drafts again, show how one came to be, and take it back. */
#include "mcp/drafts/arguments.h"
#include "mcp/drafts/tools.h"

static const gw_field model_shape[] = {
    GW_FIELD("id", STRING, REQUIRED, NULL), GW_FIELD("name", STRING, NULLABLE, NULL), {0}};
static const gw_field draft_shape[] = {
    GW_FIELD("draft_id", STRING, REQUIRED, NULL),
    GW_FIELD("name", STRING, NULLABLE, NULL),
    GW_FIELD("revision", U64, REQUIRED, NULL),
    GW_FIELD("models", OBJECTS, REQUIRED, NULL, .fields = model_shape),
    GW_FIELD("models_omitted", U64, SOMETIMES, "How many more there are."),
    GW_FIELD("vertices", U64, REQUIRED, NULL),
    GW_FIELD("edges", U64, REQUIRED, NULL),
    GW_FIELD("created_at", STRING, REQUIRED, NULL),
    GW_FIELD("updated_at", STRING, REQUIRED, NULL),
    {0}};
static const gw_field list_output[] = {
    GW_FIELD("drafts", OBJECTS, REQUIRED, NULL, .fields = draft_shape),
    GW_GROUP(gw_page_output),
    {0}};

static cJSON *new_item(cJSON *list) {
  cJSON *item = cJSON_CreateObject();
  cJSON_AddItemToArray(list, item);
  return item;
}

static void describe_draft(cJSON *json, const gw_draft_summary *draft) {
  gw_json_add(json, "draft_id", gw_json_string(draft->id));
  gw_json_add(json, "name", gw_json_string(draft->name));
  gw_json_add(json, "revision", gw_json_unsigned(draft->revision));
  cJSON *models = gw_json_add(json, "models", cJSON_CreateArray());
  for (uint32_t i = 0; i < draft->models.count; i++) {
    cJSON *model = new_item(models);
    gw_json_add(model, "id", gw_json_string(draft->models.items[i].id));
    gw_json_add(model, "name", gw_json_string(draft->models.items[i].name));
  }
  if (draft->model_count > draft->models.count)
    gw_json_add(json, "models_omitted", gw_json_unsigned(draft->model_count - draft->models.count));
  gw_json_add(json, "vertices", gw_json_unsigned(draft->vertex_count));
  gw_json_add(json, "edges", gw_json_unsigned(draft->edge_count));
  gw_json_add(json, "created_at", gw_json_string(draft->created_at));
  gw_json_add(json, "updated_at", gw_json_string(draft->updated_at));
}

static bool list_drafts(gw_call *call, const cJSON *args, gw_error *err) {
  gw_page page = gw_arg_page(args, GW_USUAL_PAGE);
  gw_draft_list list;
  if (!gw_drafts_list(call->store, page.offset, page.limit, call->arena, &list, err)) return false;
  cJSON *drafts = gw_json_add(call->result, "drafts", cJSON_CreateArray());
  for (uint32_t i = 0; i < list.drafts.count; i++)
    describe_draft(new_item(drafts), &list.drafts.items[i]);
  gw_call_end_page(call, page, list.total);
  return true;
}

static const gw_field history_input[] = {GW_FIELD("draft_id", STRING, REQUIRED, NULL),
                                         GW_FIELD("from_revision", U64, OPTIONAL, NULL),
                                         GW_FIELD("to_revision", U64, OPTIONAL, NULL),
                                         GW_GROUP(gw_page_input),
                                         {0}};
static const char *const change_names[] = {"added", "updated", "removed", NULL};
static const gw_field change_shape[] = {
    GW_FIELD("change", STRING, REQUIRED, NULL, .choices = change_names),
    GW_FIELD("kind", STRING, REQUIRED, "model, start_element, vertex, edge or path_step."),
    GW_FIELD("model_id", STRING, REQUIRED, NULL),
    GW_FIELD("id", STRING, REQUIRED, NULL),
    GW_FIELD("before", OBJECT, SOMETIMES, NULL),
    GW_FIELD("after", OBJECT, SOMETIMES, NULL),
    {0}};
static const gw_field revision_shape[] = {
    GW_FIELD("revision", U64, REQUIRED, NULL),
    GW_FIELD("operation", STRING, REQUIRED, "The tool that made it."),
    GW_FIELD("restored_from", U64, SOMETIMES, NULL),
    GW_FIELD("at", STRING, REQUIRED, NULL),
    GW_FIELD("changes", OBJECTS, REQUIRED, NULL, .fields = change_shape),
    GW_FIELD("changes_omitted", U64, SOMETIMES, "A smaller page lists more for each revision."),
    {0}};
static const gw_field history_output[] = {
    GW_FIELD("revision", U64, REQUIRED, "The current one."),
    GW_FIELD("revisions", OBJECTS, REQUIRED, NULL, .fields = revision_shape),
    GW_GROUP(gw_page_output),
    {0}};

static void describe_change(cJSON *json, const gw_change *change) {
  gw_json_add(json, "change",
              gw_json_string(change_names[!change->before ? 0
                                          : change->after ? 1
                                                          : 2]));
  gw_json_add(json, "kind", gw_json_string(change->kind));
  gw_json_add(json, "model_id", gw_json_string(change->model_id));
  gw_json_add(json, "id", gw_json_string(change->id));
  if (change->before) gw_json_add(json, "before", gw_json_raw(change->before));
  if (change->after) gw_json_add(json, "after", gw_json_raw(change->after));
}

static void describe_revision(cJSON *json, const gw_revision *revision) {
  gw_json_add(json, "revision", gw_json_unsigned(revision->revision));
  gw_json_add(json, "operation", gw_json_string(revision->operation));
  if (revision->is_restored)
    gw_json_add(json, "restored_from", gw_json_unsigned(revision->restored_from));
  gw_json_add(json, "at", gw_json_string(revision->at));
  cJSON *changes = gw_json_add(json, "changes", cJSON_CreateArray());
  for (uint32_t i = 0; i < revision->changes.count; i++)
    describe_change(new_item(changes), &revision->changes.items[i]);
  uint64_t omitted = revision->change_count - revision->changes.count;
  if (omitted) gw_json_add(json, "changes_omitted", gw_json_unsigned(omitted));
}

static bool model_history(gw_call *call, const cJSON *args, gw_error *err) {
  gw_page page = gw_arg_page(args, GW_USUAL_PAGE);
  gw_history_request request = {.draft_id = gw_arg_string(args, "draft_id"),
                                .first = gw_arg_u64(args, "from_revision", 0),
                                .last = gw_arg_u64(args, "to_revision", UINT64_MAX),
                                .offset = page.offset,
                                .limit = page.limit};
  if (request.first > request.last)
    return gw_fail(err, GW_INVALID_INPUT, "from_revision is after to_revision; swap them");
  gw_draft_history history;
  if (!gw_draft_read_history(call->store, &request, call->arena, &history, err)) return false;
  gw_json_add(call->result, "revision", gw_json_unsigned(history.current));
  cJSON *revisions = gw_json_add(call->result, "revisions", cJSON_CreateArray());
  for (uint32_t i = 0; i < history.revisions.count; i++)
    describe_revision(new_item(revisions), &history.revisions.items[i]);
  gw_call_end_page(call, page, history.total);
  return true;
}

static const gw_field restore_input[] = {GW_FIELD("draft_id", STRING, REQUIRED, NULL),
                                         GW_FIELD("revision", U64, REQUIRED, NULL),
                                         GW_FIELD("expected_revision", U64, OPTIONAL, NULL),
                                         {0}};
static const gw_field restore_output[] = {GW_FIELD("revision", U64, REQUIRED, "The new one."),
                                          GW_FIELD("restored_from", U64, REQUIRED, NULL),
                                          {0}};

static bool restore_revision(gw_call *call, const cJSON *args, gw_error *err) {
  uint64_t wanted = gw_arg_u64(args, "revision", 0);
  gw_revised revised;
  if (!gw_draft_restore(call->store, gw_arg_draft(call->arena, args, "expected_revision"), wanted,
                        &revised, err))
    return false;
  gw_add_revision(call, revised);
  gw_json_add(call->result, "restored_from", gw_json_unsigned(wanted));
  return true;
}

const gw_tool gw_history_tools[] = {
    {.name = "list_drafts",
     .description = "Find drafts and their model ids again, newest first.",
     .input = gw_page_input,
     .output = list_output,
     .effect = GW_TOOL_READS,
     .run = list_drafts},
    {.name = "model_history",
     .description = "See what each revision of a draft changed, newest first.",
     .input = history_input,
     .output = history_output,
     .effect = GW_TOOL_READS,
     .run = model_history},
    {.name = "restore_revision",
     .description = "Undo: make a draft what it was at a revision, as a new revision.",
     .input = restore_input,
     .output = restore_output,
     .effect = GW_TOOL_WRITES,
     .run = restore_revision},
    {0}};
