/* An id for a model that has none: the same on every load, and shaped like a UUID. */
#ifndef GW_MODEL_ID_H
#define GW_MODEL_ID_H
#include "graphwalker/model.h"

/* From the position and the name. An unnamed model goes by the ids and names of its elements, so
 * that two which were read apart can be put in one document. */
const char *gw_derive_model_id(gw_arena *arena, const gw_model *model, uint32_t position);
#endif
