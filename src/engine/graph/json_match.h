/* Whether two JSON values mean the same: numbers by value, and objects in any order of keys.
 * O(size). */
#ifndef GW_JSON_MATCH_H
#define GW_JSON_MATCH_H
#include "graphwalker/json.h"

bool gw_json_match(const cJSON *a, const cJSON *b);
#endif
