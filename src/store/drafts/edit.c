/* The rules of editing. The order of the checks decides which code a client sees, and is that of
 * GraphWalker's own server. A check may follow a write, since failing rolls the transaction back.
 *
 * An edit checks only the values that it sets, so an imported model can be mended fault by fault.
 */
#include <inttypes.h>
#include <string.h>

#include "graphwalker/model_json.h"
#include "store/drafts/writing.h"

typedef struct {
  gw_draft draft;
  gw_part model;     /* The one being edited. */
  gw_arena *scratch; /* For one edit, and the arena of gw_json_use. */
  gw_arena *arena;   /* For `result`. */
  gw_edit_result *result;
} editor;

static const char *const find_ids = "export_model shows the ids";

static bool check_edge_values(const gw_element *edge, gw_error *err) {
  if (edge->has_weight && !(edge->weight >= 0 && edge->weight <= 1))
    return gw_fail(err, GW_INVALID_WEIGHT, "edge '%.200s': weight is %g; use a value from 0 to 1",
                   edge->id, edge->weight);
  if (edge->has_dependency && (edge->dependency < 0 || edge->dependency > 100))
    return gw_fail(err, GW_INVALID_DEPENDENCY,
                   "edge '%.200s': dependency is %" PRId32 "; use a value from 0 to 100", edge->id,
                   edge->dependency);
  return true;
}

/* The checks that come before the draft is looked up. */
static bool check_addition(const gw_edit *edit, gw_error *err) {
  if (edit->kind == GW_ADD_MODEL) return gw_check_new_id(edit->model.id, err);
  if (edit->kind != GW_ADD_VERTEX && edit->kind != GW_ADD_EDGE) return true;
  return gw_check_new_id(edit->element.id, err) && check_edge_values(&edit->element, err);
}

static bool find(const editor *e, const char *id, gw_part *part) {
  return gw_part_find(&e->draft, e->model.position, id, part);
}

static bool find_of_kind(const editor *e, const char *id, gw_part_kind kind, gw_part *part) {
  return find(e, id, part) && part->kind == kind;
}

/* What to do about an unknown id, which may be an element's name. */
static const char *advice_on(const editor *e, const char *id, const char *otherwise) {
  gw_row *row =
      gw_db_row(e->draft.store,
                "SELECT kind, id FROM draft_part WHERE draft = ?1 AND model = ?2 AND id <> ?3 "
                "AND iif(json_valid(json), json ->> 'name', NULL) = ?3 ORDER BY kind, position",
                gw_sql_int(e->draft.key), gw_sql_int(e->model.position), gw_sql_text(id));
  if (!row) return otherwise;
  return gw_format(e->scratch, "it is the name of the %s with the id '%.200s'",
                   gw_row_int(row, 0) == GW_PART_EDGE ? "edge" : "vertex", gw_row_text(row, 1));
}

static bool check_end(const editor *e, const char *field, const char *id, gw_error *err) {
  gw_part vertex;
  return !id || find_of_kind(e, id, GW_PART_VERTEX, &vertex) ||
         gw_fail(err, GW_UNKNOWN_VERTEX, "%s '%.200s' is not the id of a vertex of the model; %s",
                 field, id, advice_on(e, id, "add the vertex first"));
}

static bool check_ends(const editor *e, const gw_element *edge, gw_error *err) {
  return check_end(e, "source_vertex_id", edge->source_id, err) &&
         check_end(e, "target_vertex_id", edge->target_id, err);
}

static bool add_element(editor *e, const gw_element *element, gw_part_kind kind, gw_error *err) {
  e->result->element = *element;
  return gw_draft_add_element(&e->draft, e->model.position, element, kind, e->scratch, err) &&
         check_ends(e, element, err) && gw_draft_check_size(&e->draft, kind, err);
}

static void patch_element(gw_element *element, const gw_element *patch, unsigned set) {
  if (set & GW_SET_NAME) element->name = patch->name;
  if (set & GW_SET_ACTIONS) element->actions = patch->actions;
  if (set & GW_SET_REQUIREMENTS) element->requirements = patch->requirements;
  if (set & GW_SET_SHARED_STATE) element->shared_states = patch->shared_states;
  if (set & GW_SET_SOURCE) element->source_id = patch->source_id;
  if (set & GW_SET_TARGET) element->target_id = patch->target_id;
  if (set & GW_SET_GUARD) element->guard = patch->guard;
  if (set & GW_SET_PARAMETERS) element->parameters = patch->parameters;
  if (set & GW_SET_EXPECT) element->expect = patch->expect;
  if (set & GW_SET_OPTIONAL) element->optional = patch->optional;
  if (set & GW_SET_PROPERTIES) {
    element->properties = patch->properties;
    element->blocked = patch->blocked;
  }
  if (set & GW_SET_WEIGHT) {
    element->weight = patch->weight;
    element->has_weight = patch->has_weight;
  }
  if (set & GW_SET_DEPENDENCY) {
    element->dependency = patch->dependency;
    element->has_dependency = patch->has_dependency;
  }
}

static bool read_element(editor *e, const gw_part *part, gw_element *element, gw_error *err) {
  const char *text = gw_part_json(&e->draft, part, e->scratch);
  gw_reader json = {.bytes = (const unsigned char *)text, .size = strlen(text)};
  return gw_part_read_element(e->draft.store, json, part->kind, e->scratch, e->scratch, element,
                              err);
}

static bool update_element(editor *e, const gw_edit *edit, gw_part_kind kind, gw_error *err) {
  const gw_element *patch = &edit->element;
  gw_part old;
  if (!find_of_kind(e, patch->id, kind, &old))
    return gw_fail(err, GW_INVALID_ELEMENT, "the model has no %s with the id '%.200s'; %s",
                   gw_part_kind_name(kind), patch->id, advice_on(e, patch->id, find_ids));
  if ((edit->set & GW_SET_TARGET) && !patch->target_id)
    return gw_fail(err, GW_MISSING_TARGET_VERTEX,
                   "edge '%.200s' needs a target; give target_vertex_id a vertex's id, or leave it "
                   "out to keep the one it has",
                   patch->id);
  gw_element *element = &e->result->element;
  if (!check_edge_values(patch, err) || !check_ends(e, patch, err) ||
      !read_element(e, &old, element, err))
    return false;
  patch_element(element, patch, edit->set);
  gw_part part = gw_part_of_element(old.model, element, kind, e->scratch);
  part.position = old.position;
  gw_part_replace(&e->draft, &part);
  return true;
}

static void remove_listed(editor *e, const gw_part *element) {
  gw_part_remove(&e->draft, element);
  GW_PUSH(e->arena, &e->result->removed_ids, gw_copy_text(e->arena, element->id));
}

/* Of all that refers to the element `id`, drops the start and the path steps. */
static bool drop_references(editor *e, const gw_edit *edit, const char *id, gw_parts referring,
                            gw_error *err) {
  for (uint32_t i = 0; i < referring.count; i++) {
    const gw_part *part = &referring.items[i];
    if (part->kind == GW_PART_EDGE) continue;
    if (!edit->cleanup_references)
      return gw_fail(err, GW_REFERENCED_ELEMENT,
                     "'%.200s' is %s; pass cleanup_references: true to drop that reference too", id,
                     part->kind == GW_PART_START ? "the start element" : "in the predefined path");
    gw_part_remove(&e->draft, part);
  }
  return true;
}

static gw_parts referring_to(const editor *e, const char *id) {
  return gw_parts_referring_to(&e->draft, e->model.position, id, e->scratch);
}

static bool remove_edges_among(editor *e, const gw_edit *edit, gw_parts parts, gw_error *err) {
  for (uint32_t i = 0; i < parts.count; i++) {
    const gw_part *edge = &parts.items[i];
    if (edge->kind != GW_PART_EDGE) continue;
    if (!edit->cascade)
      return gw_fail(err, GW_REFERENCED_ELEMENT,
                     "vertex '%.200s' has edges, such as '%.200s'; pass cascade: true to remove "
                     "them with it",
                     edit->element.id, edge->id);
    remove_listed(e, edge);
    if (!drop_references(e, edit, edge->id, referring_to(e, edge->id), err)) return false;
  }
  return true;
}

static bool remove_element(editor *e, const gw_edit *edit, gw_error *err) {
  gw_part element;
  if (!find(e, edit->element.id, &element))
    return gw_fail(err, GW_INVALID_ELEMENT, "the model has no element with the id '%.200s'; %s",
                   edit->element.id, advice_on(e, edit->element.id, find_ids));
  gw_parts referring = referring_to(e, element.id);
  remove_listed(e, &element);
  return (element.kind != GW_PART_VERTEX || remove_edges_among(e, edit, referring, err)) &&
         drop_references(e, edit, element.id, referring, err);
}

static bool check_references(const editor *e, const gw_model *patch, gw_error *err) {
  gw_part part;
  if (patch->start_element_id && !find(e, patch->start_element_id, &part))
    return gw_fail(err, GW_INVALID_ELEMENT,
                   "start_element_id '%.200s' is not the id of an element of the model; %s",
                   patch->start_element_id, advice_on(e, patch->start_element_id, find_ids));
  for (uint32_t i = 0; i < patch->predefined_path.count; i++) {
    if (!find_of_kind(e, patch->predefined_path.items[i], GW_PART_EDGE, &part))
      return gw_fail(err, GW_INVALID_ELEMENT,
                     "predefined_path_edge_ids[%" PRIu32
                     "], '%.200s', is not the id of an edge of the model; %s",
                     i, patch->predefined_path.items[i],
                     advice_on(e, patch->predefined_path.items[i], find_ids));
  }
  return true;
}

static bool patch_model_head(editor *e, const gw_model *patch, unsigned set, gw_error *err) {
  const char *text = gw_part_json(&e->draft, &e->model, e->scratch);
  const cJSON *json = gw_json_parse(e->scratch, text, strlen(text), err);
  gw_model *model = GW_NEW(e->scratch, gw_model, 1);
  if (!json || !gw_model_from_json(e->scratch, json, model, err))
    return gw_db_damaged(e->draft.store, "a model of a draft", err);
  if (set & GW_SET_NAME) model->name = patch->name;
  if (set & GW_SET_GENERATOR) model->generator = patch->generator;
  if (set & GW_SET_ACTIONS) model->actions = patch->actions;
  if (set & GW_SET_REQUIREMENTS) model->requirements = patch->requirements;
  if (set & GW_SET_PROPERTIES) model->properties = patch->properties;
  if (set & GW_SET_INVARIANTS) model->invariants = patch->invariants;
  if (set & GW_SET_DIALECT) {
    model->dialect = patch->dialect;
    model->has_dialect = patch->has_dialect;
  }
  gw_part part = gw_part_of_model(model, e->scratch);
  part.position = e->model.position;
  gw_part_replace(&e->draft, &part);
  return true;
}

static bool update_model(editor *e, const gw_edit *edit, gw_error *err) {
  const gw_model *patch = &edit->model;
  if (!check_references(e, patch, err)) return false;
  if (edit->set & GW_SET_START)
    gw_draft_set_start(&e->draft, e->model.position, patch->start_element_id, e->scratch);
  if (edit->set & GW_SET_PATH)
    gw_draft_set_path(&e->draft, e->model.position, patch->predefined_path, e->scratch);
  unsigned in_head = edit->set & ~(unsigned)(GW_SET_START | GW_SET_PATH);
  return !in_head || patch_model_head(e, patch, in_head, err);
}

static void remove_model(editor *e) {
  for (gw_part_kind kind = GW_PART_START; kind <= GW_PART_PATH_STEP; kind++)
    gw_parts_remove_from(&e->draft, &(gw_part){.model = e->model.position, .kind = kind});
  gw_part_remove(&e->draft, &e->model);
}

static bool apply(editor *e, const gw_edit *edit, gw_error *err) {
  if (edit->kind != GW_ADD_MODEL && !gw_part_find_model(&e->draft, edit->model.id, &e->model, err))
    return false;
  switch (edit->kind) {
    case GW_ADD_VERTEX:
      return add_element(e, &edit->element, GW_PART_VERTEX, err);
    case GW_ADD_EDGE:
      return add_element(e, &edit->element, GW_PART_EDGE, err);
    case GW_UPDATE_VERTEX:
      return update_element(e, edit, GW_PART_VERTEX, err);
    case GW_UPDATE_EDGE:
      return update_element(e, edit, GW_PART_EDGE, err);
    case GW_REMOVE_ELEMENT:
      return remove_element(e, edit, err);
    case GW_ADD_MODEL:
      return gw_draft_add_model(&e->draft, &edit->model, e->scratch, &e->model.position, err);
    case GW_UPDATE_MODEL:
      return update_model(e, edit, err);
    case GW_REMOVE_MODEL:
      remove_model(e);
  }
  return true;
}

/* Only what the last edit makes is part of the result, so the others share one scratch arena. */
static bool apply_all(editor *e, const gw_edit_request *request, gw_error *err) {
  gw_arena scratch = {0};
  uint32_t i = 0;
  for (; i < request->edits.count; i++) {
    gw_arena_reset(&scratch);
    e->scratch = i + 1 < request->edits.count ? &scratch : e->arena;
    e->result->element = (gw_element){0};
    gw_json_use(e->scratch);
    const gw_edit *edit = &request->edits.items[i];
    if (!check_addition(edit, err) || !apply(e, edit, err)) break;
  }
  gw_json_use(e->scratch = e->arena);
  gw_arena_free(&scratch);
  if (i < request->edits.count) e->result->failed_edit = i;
  return i == request->edits.count;
}

static bool edit_draft(gw_store *store, editor *e, const gw_edit_request *request, gw_error *err) {
  if (request->edits.count && !check_addition(request->edits.items, err)) {
    e->result->failed_edit = 0;
    return false;
  }
  gw_draft_source source = request->draft;
  source.must_be_current = true;
  if (!gw_draft_open(store, source, &e->draft, err)) return false;
  e->draft.revision++;
  if (!apply_all(e, request, err)) return false;
  e->result->revised = gw_draft_finish(&e->draft, request->operation, gw_sql_null());
  return true;
}

bool gw_draft_edit(gw_store *store, const gw_edit_request *request, gw_arena *arena,
                   gw_edit_result *result, gw_error *err) {
  *result = (gw_edit_result){.failed_edit = GW_NONE};
  editor e = {.arena = arena, .result = result};
  return gw_store_begin(store, GW_WRITE, err) &&
         gw_store_end(store, edit_draft(store, &e, request, err), err);
}
