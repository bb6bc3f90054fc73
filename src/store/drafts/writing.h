/* From models and elements to parts. The JSON is made in `arena`, the arena of gw_json_use. */
#ifndef GW_DRAFT_WRITING_H
#define GW_DRAFT_WRITING_H
#include "graphwalker/json.h"
#include "store/drafts/parts.h"

/* What the draft's own row holds: the document without its models. */
const char *gw_root_json(const gw_document *document, gw_arena *arena);
/* What a model's own part holds, from its canonical JSON, which loses its elements. */
const char *gw_head_json(cJSON *model, gw_arena *arena);
/* Each is complete but for its position. */
gw_part gw_part_of_model(const gw_model *model, gw_arena *arena);
gw_part gw_part_of_element(int64_t model, const gw_element *element, gw_part_kind kind,
                           gw_arena *arena);

/* Fails if it is empty. */
bool gw_check_new_id(const char *id, gw_error *err);
/* Each fails if the id is taken. The first adds none of the model's elements or references. */
bool gw_draft_add_model(gw_draft *draft, const gw_model *model, gw_arena *arena, int64_t *position,
                        gw_error *err);
bool gw_draft_add_element(gw_draft *draft, int64_t model, const gw_element *element,
                          gw_part_kind kind, gw_arena *arena, gw_error *err);

/* Each replaces what the model had, and does not check that the ids name anything. */
void gw_draft_set_start(gw_draft *draft, int64_t model, const char *id, gw_arena *arena);
void gw_draft_set_path(gw_draft *draft, int64_t model, gw_strings ids, gw_arena *arena);
#endif
