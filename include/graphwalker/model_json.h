/* GraphWalker's JSON format, in and out. Reading fails with GW_INVALID_MODEL and names the place.
 * What is read is copied into `arena`; what is written borrows from the document, and its nodes
 * are in the arena of gw_json_use. */
#ifndef GW_MODEL_JSON_H
#define GW_MODEL_JSON_H
#include "graphwalker/json.h"
#include "graphwalker/model.h"

gw_document *gw_document_from_json(gw_arena *arena, const cJSON *json, gw_error *err);
/* From a file's bytes, which may start with a byte order mark, hold comments, or be one model. */
gw_document *gw_document_from_json_text(gw_arena *arena, const char *text, size_t length,
                                        gw_error *err);
/* Any JSON file, which may have such a mark and comments too. */
cJSON *gw_json_from_file(gw_arena *arena, const char *bytes, size_t size, gw_error *err);
/* One model on its own, whose id may be NULL. */
bool gw_model_from_json(gw_arena *arena, const cJSON *json, gw_model *model, gw_error *err);
bool gw_element_from_json(gw_arena *arena, const cJSON *json, gw_kind kind, gw_element *element,
                          gw_error *err);
/* Sets `properties` and `blocked` from a JSON object, or clears them for NULL. */
void gw_element_set_properties(gw_arena *arena, gw_element *element, const cJSON *properties);
/* The same for `parameters`, which must be as parameters.h asks. */
bool gw_element_set_parameters(gw_arena *arena, gw_element *element, const cJSON *parameters,
                               gw_error *err);
/* Gives `model` the dialect of this name, in any letter case; NULL or a blank takes its own away.
 */
bool gw_model_set_dialect(gw_model *model, const char *name, gw_error *err);

/* The canonical form. If it names the dialect of one model, it names that of all. */
bool gw_document_shows_dialects(const gw_document *document);
cJSON *gw_document_to_json(const gw_document *document);
cJSON *gw_model_to_json(const gw_model *model);
cJSON *gw_element_to_json(const gw_element *element, gw_kind kind);
#endif
