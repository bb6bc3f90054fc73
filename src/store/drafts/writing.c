#include "store/drafts/writing.h"

#include "graphwalker/model_json.h"

const char *gw_root_json(const gw_document *document, gw_arena *arena) {
  gw_document root = *document;
  root.models.count = 0;
  cJSON *json = gw_document_to_json(&root);
  cJSON_DetachItemFromObjectCaseSensitive(json, "models");
  return gw_json_text(arena, json);
}

const char *gw_head_json(cJSON *model, gw_arena *arena) {
  cJSON_DetachItemFromObjectCaseSensitive(model, "vertices");
  cJSON_DetachItemFromObjectCaseSensitive(model, "edges");
  return gw_json_text(arena, model);
}

gw_part gw_part_of_model(const gw_model *model, gw_arena *arena) {
  gw_model head = *model;
  head.start_element_id = NULL;
  if (!head.has_dialect) head.dialect = GW_RHAI; /* An inferred one follows the edits. */
  head.vertices.count = head.edges.count = head.predefined_path.count = 0;
  return (gw_part){.model = GW_NO_MODEL,
                   .kind = GW_PART_MODEL,
                   .id = model->id,
                   .json = gw_head_json(gw_model_to_json(&head), arena),
                   .evidence = gw_model_evidence(model)};
}

gw_part gw_part_of_element(int64_t model, const gw_element *element, gw_part_kind kind,
                           gw_arena *arena) {
  return (gw_part){.model = model,
                   .kind = kind,
                   .id = element->id,
                   .source = element->source_id,
                   .target = element->target_id,
                   .json = gw_json_text(arena, gw_element_to_json(element, gw_element_kind(kind))),
                   .evidence = gw_element_evidence(element)};
}

bool gw_check_new_id(const char *id, gw_error *err) {
  return *id || gw_fail(err, GW_INVALID_ELEMENT, "an id may not be empty; leave it out to get one");
}

static bool add_unique(gw_draft *draft, gw_part *part, gw_error *err) {
  gw_part other;
  if (gw_part_find(draft, part->model, part->id, &other))
    return gw_fail(err, GW_DUPLICATE_ELEMENT_ID,
                   "the id '%.200s' is already that of another %s; give each its own id", part->id,
                   gw_part_kind_name(other.kind));
  gw_part_add(draft, part);
  return true;
}

bool gw_draft_add_model(gw_draft *draft, const gw_model *model, gw_arena *arena, int64_t *position,
                        gw_error *err) {
  gw_part part = gw_part_of_model(model, arena);
  if (!add_unique(draft, &part, err)) return false;
  *position = part.position;
  return true;
}

bool gw_draft_add_element(gw_draft *draft, int64_t model, const gw_element *element,
                          gw_part_kind kind, gw_arena *arena, gw_error *err) {
  gw_part part = gw_part_of_element(model, element, kind, arena);
  return add_unique(draft, &part, err);
}

static void set_references(gw_draft *draft, int64_t model, gw_part_kind kind, gw_strings ids,
                           gw_arena *arena) {
  gw_part part = {.model = model, .kind = kind};
  gw_parts_remove_from(draft, &part);
  for (; part.position < ids.count; part.position++) {
    part.target = ids.items[part.position];
    part.json = gw_json_text(arena, gw_json_string(part.target));
    gw_part_write(draft, &part);
  }
}

void gw_draft_set_start(gw_draft *draft, int64_t model, const char *id, gw_arena *arena) {
  set_references(draft, model, GW_PART_START, (gw_strings){&id, id != NULL, 0}, arena);
}

void gw_draft_set_path(gw_draft *draft, int64_t model, gw_strings ids, gw_arena *arena) {
  set_references(draft, model, GW_PART_PATH_STEP, ids, arena);
}
