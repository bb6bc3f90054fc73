#include "mcp/drafts/arguments.h"

#include "graphwalker/model_json.h"

/* Leaves room for a document, and a request, around properties or parameters. */
enum { DEEPEST_OBJECT = GW_JSON_MAX_DEPTH - 16 };

static const gw_field new_annotations[] = {GW_FIELD("actions", STRINGS, OPTIONAL, NULL),
                                           GW_FIELD("requirements", STRINGS, OPTIONAL, NULL),
                                           GW_FIELD("properties", OBJECT, OPTIONAL, NULL),
                                           {0}};
static const gw_field patched_annotations[] = {GW_FIELD("actions", STRINGS, PATCH, NULL),
                                               GW_FIELD("requirements", STRINGS, PATCH, NULL),
                                               GW_FIELD("properties", OBJECT, PATCH, NULL),
                                               {0}};
#define MODEL_ID GW_FIELD("model_id", STRING, OPTIONAL, NULL)

const gw_field gw_add_vertex_input[] = {
    MODEL_ID,
    GW_FIELD("id", STRING, OPTIONAL, NULL),
    GW_FIELD("name", STRING, OPTIONAL, "Such as v_LoggedIn; no spaces.", .keeps_empty = true),
    GW_FIELD("shared_state", STRING, OPTIONAL, "Joins vertices across models."),
    GW_FIELD("shared_states", STRINGS, OPTIONAL, "Several, instead of shared_state."),
    GW_FIELD("expect", STRING, OPTIONAL, "An expression: what the system should show here."),
    GW_GROUP(new_annotations),
    {0}};

const gw_field gw_add_edge_input[] = {
    MODEL_ID,
    GW_FIELD("id", STRING, OPTIONAL, NULL),
    GW_FIELD("name", STRING, OPTIONAL, "Such as e_LogIn; no spaces.", .keeps_empty = true),
    GW_FIELD("source_vertex_id", STRING, OPTIONAL, "None for a start edge."),
    GW_FIELD("target_vertex_id", STRING, REQUIRED, NULL),
    GW_FIELD("guard", STRING, OPTIONAL, "Such as: tries < 3 && !locked"),
    GW_FIELD("parameters", OBJECT, OPTIONAL,
             "Each a list, a range or a script that gives a list: {\"role\":[\"a\",\"b\"],"
             "\"n\":{\"type\":\"integer\",\"minimum\":1,\"maximum\":9},\"id\":\"ids\"}"),
    GW_FIELD("expect", STRING, OPTIONAL, "An expression, read after the actions: the result."),
    GW_FIELD("optional", BOOL, OPTIONAL, "A result that the system need never give."),
    GW_FIELD("weight", NUMBER, OPTIONAL, "0 to 1."),
    GW_FIELD("dependency", I32, OPTIONAL, "0 to 100."),
    GW_GROUP(new_annotations),
    {0}};

const gw_field gw_update_vertex_input[] = {MODEL_ID,
                                           GW_FIELD("vertex_id", STRING, REQUIRED, NULL),
                                           GW_FIELD("name", STRING, PATCH, NULL),
                                           GW_FIELD("shared_state", STRING, PATCH, NULL),
                                           GW_FIELD("shared_states", STRINGS, PATCH, NULL),
                                           GW_FIELD("expect", STRING, PATCH, NULL),
                                           GW_GROUP(patched_annotations),
                                           {0}};

const gw_field gw_update_edge_input[] = {MODEL_ID,
                                         GW_FIELD("edge_id", STRING, REQUIRED, NULL),
                                         GW_FIELD("name", STRING, PATCH, NULL),
                                         GW_FIELD("source_vertex_id", STRING, PATCH, NULL),
                                         GW_FIELD("target_vertex_id", STRING, PATCH, NULL),
                                         GW_FIELD("guard", STRING, PATCH, NULL),
                                         GW_FIELD("parameters", OBJECT, PATCH, NULL),
                                         GW_FIELD("expect", STRING, PATCH, NULL),
                                         GW_FIELD("optional", BOOL, PATCH, NULL),
                                         GW_FIELD("weight", NUMBER, PATCH, NULL),
                                         GW_FIELD("dependency", I32, PATCH, NULL),
                                         GW_GROUP(patched_annotations),
                                         {0}};

const gw_field gw_remove_element_input[] = {
    MODEL_ID,
    GW_FIELD("element_id", STRING, REQUIRED, NULL),
    GW_FIELD("cascade", BOOL, OPTIONAL, "Remove a vertex's edges too."),
    GW_FIELD("cleanup_references", BOOL, OPTIONAL, "Drop it as start, and from the path."),
    {0}};

const gw_field gw_add_model_input[] = {
    MODEL_ID,
    GW_FIELD("name", STRING, OPTIONAL, "For people.", .keeps_empty = true),
    GW_FIELD("generator", STRING, OPTIONAL, "Such as explore(length(200))."),
    GW_FIELD("dialect", STRING, OPTIONAL, "Of the scripts: javascript or rhai. Default: inferred."),
    GW_FIELD("invariants", STRINGS, OPTIONAL, "Expressions that hold at every vertex."),
    GW_GROUP(new_annotations),
    {0}};

const gw_field gw_update_model_input[] = {
    MODEL_ID,
    GW_FIELD("name", STRING, PATCH, NULL),
    GW_FIELD("generator", STRING, PATCH, NULL),
    GW_FIELD("start_element_id", STRING, PATCH, NULL),
    GW_FIELD("predefined_path_edge_ids", STRINGS, PATCH, NULL),
    GW_FIELD("dialect", STRING, PATCH, NULL),
    GW_FIELD("invariants", STRINGS, PATCH, NULL),
    GW_GROUP(patched_annotations),
    {0}};

static const gw_field remove_model_input[] = {GW_FIELD("model_id", STRING, REQUIRED, NULL), {0}};

const char *const gw_edit_names[] = {[GW_ADD_VERTEX] = "add_vertex",
                                     [GW_ADD_EDGE] = "add_edge",
                                     [GW_UPDATE_VERTEX] = "update_vertex",
                                     [GW_UPDATE_EDGE] = "update_edge",
                                     [GW_REMOVE_ELEMENT] = "remove_element",
                                     [GW_ADD_MODEL] = "add_model",
                                     [GW_UPDATE_MODEL] = "update_model",
                                     [GW_REMOVE_MODEL] = "remove_model",
                                     NULL};

const gw_field *const gw_edit_inputs[] = {
    [GW_ADD_VERTEX] = gw_add_vertex_input,         [GW_ADD_EDGE] = gw_add_edge_input,
    [GW_UPDATE_VERTEX] = gw_update_vertex_input,   [GW_UPDATE_EDGE] = gw_update_edge_input,
    [GW_REMOVE_ELEMENT] = gw_remove_element_input, [GW_ADD_MODEL] = gw_add_model_input,
    [GW_UPDATE_MODEL] = gw_update_model_input,     [GW_REMOVE_MODEL] = remove_model_input};

static bool is_deeper_than(const cJSON *json, int levels) {
  if (levels < 0) return true;
  for (const cJSON *child = json->child; child; child = child->next)
    if (is_deeper_than(child, levels - 1)) return true;
  return false;
}

static bool check_depth(const cJSON *args, const char *name, gw_error *err) {
  const cJSON *object = gw_arg(args, name);
  return !object || !is_deeper_than(object, DEEPEST_OBJECT) ||
         gw_fail(err, GW_INVALID_INPUT, "'%s' is nested over %d levels deep; flatten it", name,
                 DEEPEST_OBJECT);
}

/* These serve models and elements alike. */
static unsigned read_annotations(gw_arena *arena, const cJSON *args, gw_element *element) {
  element->name = gw_arg_string(args, "name");
  element->actions = gw_arg_strings(arena, args, "actions");
  element->requirements = gw_arg_strings(arena, args, "requirements");
  gw_element_set_properties(arena, element, gw_arg(args, "properties"));
  return (gw_arg_patches(args, "name") ? GW_SET_NAME : 0) |
         (gw_arg_patches(args, "actions") ? GW_SET_ACTIONS : 0) |
         (gw_arg_patches(args, "requirements") ? GW_SET_REQUIREMENTS : 0) |
         (gw_arg_patches(args, "properties") ? GW_SET_PROPERTIES : 0);
}

static const char *read_text(const cJSON *args, const char *name, unsigned field, gw_edit *edit) {
  if (gw_arg_patches(args, name)) edit->set |= field;
  return gw_arg_string(args, name);
}

static gw_strings read_texts(gw_arena *arena, const cJSON *args, const char *name, unsigned field,
                             gw_edit *edit) {
  if (gw_arg_patches(args, name)) edit->set |= field;
  return gw_arg_strings(arena, args, name);
}

static bool read_vertex(gw_arena *arena, const cJSON *args, const char *id_name, gw_edit *edit,
                        gw_error *err) {
  gw_element *vertex = &edit->element;
  vertex->id = gw_arg_string(args, id_name);
  vertex->expect = read_text(args, "expect", GW_SET_EXPECT, edit);
  vertex->shared_states = read_texts(arena, args, "shared_states", GW_SET_SHARED_STATE, edit);
  const char *state = read_text(args, "shared_state", GW_SET_SHARED_STATE, edit);
  if (state && vertex->shared_states.count)
    return gw_fail(err, GW_INVALID_INPUT, "give only one of 'shared_state' and 'shared_states'");
  if (state) GW_PUSH(arena, &vertex->shared_states, state);
  return true;
}

static bool read_edge(gw_arena *arena, const cJSON *args, const char *id_name, gw_edit *edit,
                      gw_error *err) {
  gw_element *edge = &edit->element;
  edge->id = gw_arg_string(args, id_name);
  edge->source_id = read_text(args, "source_vertex_id", GW_SET_SOURCE, edit);
  edge->target_id = read_text(args, "target_vertex_id", GW_SET_TARGET, edit);
  edge->guard = read_text(args, "guard", GW_SET_GUARD, edit);
  if (gw_arg_patches(args, "weight")) edit->set |= GW_SET_WEIGHT;
  edge->has_weight = gw_arg(args, "weight");
  edge->weight = gw_arg_number(args, "weight", 0);
  if (gw_arg_patches(args, "dependency")) edit->set |= GW_SET_DEPENDENCY;
  edge->has_dependency = gw_arg(args, "dependency");
  edge->dependency = gw_arg_i32(args, "dependency", 0);
  edge->expect = read_text(args, "expect", GW_SET_EXPECT, edit);
  if (gw_arg_patches(args, "optional")) edit->set |= GW_SET_OPTIONAL;
  edge->optional = gw_arg_bool(args, "optional", false);
  if (gw_arg_patches(args, "parameters")) edit->set |= GW_SET_PARAMETERS;
  return gw_element_set_parameters(arena, edge, gw_arg(args, "parameters"), err) ||
         gw_fail_at(err, GW_INVALID_INPUT, "'parameters'");
}

static bool read_model(gw_arena *arena, const cJSON *args, gw_edit *edit, gw_error *err) {
  gw_model *model = &edit->model;
  model->name = edit->element.name;
  model->actions = edit->element.actions;
  model->requirements = edit->element.requirements;
  model->properties = edit->element.properties;
  model->generator = read_text(args, "generator", GW_SET_GENERATOR, edit);
  model->invariants = read_texts(arena, args, "invariants", GW_SET_INVARIANTS, edit);
  if (!gw_model_set_dialect(model, read_text(args, "dialect", GW_SET_DIALECT, edit), err)) {
    err->code = GW_INVALID_INPUT;
    return false;
  }
  if (edit->kind == GW_ADD_MODEL) return true;
  model->start_element_id = read_text(args, "start_element_id", GW_SET_START, edit);
  model->predefined_path = read_texts(arena, args, "predefined_path_edge_ids", GW_SET_PATH, edit);
  return true;
}

static bool read_values(gw_arena *arena, const cJSON *args, gw_edit *edit, gw_error *err) {
  if (!check_depth(args, "properties", err) || !check_depth(args, "parameters", err)) return false;
  edit->set = read_annotations(arena, args, &edit->element);
  if (edit->kind == GW_ADD_VERTEX || edit->kind == GW_UPDATE_VERTEX)
    return read_vertex(arena, args, edit->kind == GW_ADD_VERTEX ? "id" : "vertex_id", edit, err);
  if (edit->kind == GW_ADD_EDGE || edit->kind == GW_UPDATE_EDGE)
    return read_edge(arena, args, edit->kind == GW_ADD_EDGE ? "id" : "edge_id", edit, err);
  return read_model(arena, args, edit, err);
}

bool gw_read_edit(gw_arena *arena, gw_edit_kind kind, const cJSON *args, gw_edit *edit,
                  gw_error *err) {
  *edit = (gw_edit){.kind = kind, .model.id = gw_arg_string(args, "model_id")};
  if (kind == GW_REMOVE_ELEMENT) {
    edit->element.id = gw_arg_string(args, "element_id");
    edit->cascade = gw_arg_bool(args, "cascade", false);
    edit->cleanup_references = gw_arg_bool(args, "cleanup_references", false);
    return true;
  }
  if (kind != GW_REMOVE_MODEL && !read_values(arena, args, edit, err)) return false;
  if (kind == GW_ADD_MODEL && !edit->model.id) edit->model.id = gw_new_id(arena);
  if ((kind == GW_ADD_VERTEX || kind == GW_ADD_EDGE) && !edit->element.id)
    edit->element.id = gw_new_id(arena);
  return true;
}

gw_draft_source gw_arg_draft(gw_arena *arena, const cJSON *args, const char *revision_name) {
  uint64_t revision = gw_arg_u64(args, revision_name, 0);
  return (gw_draft_source){
      .id = gw_arg_string(args, "draft_id"),
      .revision = gw_arg(args, revision_name) ? gw_copy(arena, &revision, sizeof revision) : NULL};
}

void gw_add_revision(gw_call *call, gw_revised revised) {
  gw_json_add(call->result, "revision", gw_json_unsigned(revised.revision));
  if (revised.changed_dialect)
    gw_call_warn(call,
                 "the draft's dialect is now %s, as inferred from how its scripts are spelt; that "
                 "decides what they compute, so to settle it give update_model a dialect",
                 gw_dialect_name(revised.dialect));
}
