/* Custom properties whose names start with `gw.`: each gives a key of the JSON format, so a drawing
 * can say all that a JSON file can. `gw.json` holds any number of keys as one JSON object. */
#ifndef GW_KEY_PROPERTIES_H
#define GW_KEY_PROPERTIES_H
#include "graphwalker/json.h"

typedef enum {
  GW_KEY_OF_VERTEX = 1,
  GW_KEY_OF_EDGE = 2,
  GW_KEY_OF_MODEL = 4,
  GW_KEY_OF_FILE = 8,
} gw_key_owner;

/* The property that makes a group a model of its own, and keeps an id that yEd would renumber. */
#define GW_ID_PROPERTY "gw.id"
#define GW_JSON_PROPERTY "gw.json"
/* As `gw.dialect`: infer it as for a JSON file, where a drawing would be JavaScript. */
#define GW_INFERRED_DIALECT "inferred"

bool gw_is_key_property(const char *name);
/* The gw_key_owner bits of those that can have it; 0 if there is no such key. */
unsigned gw_key_property_owners(const char *name);

/* Adds what the property says to the object `keys`, whose nodes are in `arena`, the arena of
 * gw_json_use. Lists add up. Fails if `owner` cannot have it, or `keys` has it already. */
bool gw_key_property_read(gw_arena *arena, const char *name, const char *text, gw_key_owner owner,
                          cJSON *keys, gw_error *err);

/* The property that gives the member `key` of an object, and its text. False if none can. */
bool gw_key_property_write(gw_arena *arena, const cJSON *key, const char **name, const char **text);

/* Whether XML holds the text, and reading it back, which trims it, gives the same. */
bool gw_survives_xml(const char *text);
#endif
