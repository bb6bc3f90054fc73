/* cJSON, made exact. Trees live in an arena and are never passed to cJSON_Delete.
 *
 * cJSON holds numbers as doubles, cuts strings at \u0000 and does not check UTF-8. So after
 * gw_json_parse only a plain integer that an `int` holds is a cJSON_Number; any other number is a
 * cJSON_Raw with its text in `valuestring` and its value in `valuedouble`, as is every number made
 * here. Read numbers with gw_json_to_*, which take both. */
#ifndef GW_JSON_H
#define GW_JSON_H
#include <cJSON.h>

#include "graphwalker/error.h"
#include "graphwalker/text.h"

enum { GW_JSON_MAX_DEPTH = 128 };

/* From now on cJSON allocates in `arena`. Returns the one before, for the caller to put back. */
gw_arena *gw_json_use(gw_arena *arena);

/* The tree is in `arena`. Refuses bad syntax, bad UTF-8, \u0000 and deep nesting with
 * GW_INVALID_INPUT, and gives the line and column. */
cJSON *gw_json_parse(gw_arena *arena, const char *text, size_t length, gw_error *err);
void gw_json_print(gw_text *out, const cJSON *json);    /* Compact. */
char *gw_json_text(gw_arena *arena, const cJSON *json); /* The same, on its own. */

/* The member with exactly this name; NULL if there is none, or `object` is no object. */
cJSON *gw_json_get(const cJSON *object, const char *name);
/* Each is false unless `json` is a number of that kind; `1.0` is no integer. */
bool gw_json_to_unsigned(const cJSON *json, uint64_t *number);
bool gw_json_to_integer(const cJSON *json, int64_t *number);
bool gw_json_to_double(const cJSON *json, double *number);

/* Nodes in the arena of gw_json_use. Strings are borrowed, and NULL gives null. */
cJSON *gw_json_string(const char *string);
cJSON *gw_json_raw(const char *json_text);
cJSON *gw_json_strings(gw_strings strings);
cJSON *gw_json_unsigned(uint64_t number);
cJSON *gw_json_integer(int64_t number);
cJSON *gw_json_double(double number); /* Shortest exact form; `1.0` if whole, null if not finite. */
/* Adds a member under a borrowed name, and returns it. */
cJSON *gw_json_add(cJSON *object, const char *name, cJSON *member);
#endif
