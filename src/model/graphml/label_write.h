/* The label of an element, with each field that reads back exactly as it is. */
#ifndef GW_LABEL_WRITE_H
#define GW_LABEL_WRITE_H
#include "graphwalker/json.h"
#include "graphwalker/model.h"

/* `keys` is the element's canonical JSON, and loses each key that the label holds. `blocked` adds
 * BLOCKED. `arena` is that of gw_json_use. */
const char *gw_label_write(gw_arena *arena, gw_kind kind, cJSON *keys, bool blocked);
#endif
