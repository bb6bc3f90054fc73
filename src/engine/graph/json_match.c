#include "engine/graph/json_match.h"

#include <string.h>

#include "graphwalker/table.h"

static bool numbers_match(const cJSON *a, const cJSON *b) {
  int64_t whole[2];
  double real[2];
  if (gw_json_to_integer(a, &whole[0]) && gw_json_to_integer(b, &whole[1]))
    return whole[0] == whole[1];
  return gw_json_to_double(a, &real[0]) && gw_json_to_double(b, &real[1]) && real[0] == real[1];
}

/* For the members from `a` and from `b` on, in any order. */
static bool members_match(const cJSON *a, const cJSON *b) {
  gw_arena scratch = {0};
  gw_table keys = {.arena = &scratch};
  GW_LIST(const cJSON *) unmatched = {0};
  bool match = true;
  for (; b && match; b = b->next) {
    match = gw_table_add(&keys, 0, b->string) == unmatched.count;
    GW_PUSH(&scratch, &unmatched, b);
  }
  uint32_t left = unmatched.count;
  for (; a && match; a = a->next, left--) {
    uint32_t key = gw_table_find(&keys, 0, a->string);
    match = key < unmatched.count && unmatched.items[key] && gw_json_match(a, unmatched.items[key]);
    if (match) unmatched.items[key] = NULL;
  }
  gw_arena_free(&scratch);
  return match && !left;
}

bool gw_json_match(const cJSON *a, const cJSON *b) {
  if (cJSON_IsNumber(a) || cJSON_IsRaw(a)) return numbers_match(a, b);
  if (cJSON_IsString(a)) return cJSON_IsString(b) && !strcmp(a->valuestring, b->valuestring);
  if (cJSON_IsBool(a)) return cJSON_IsBool(b) && cJSON_IsTrue(a) == cJSON_IsTrue(b);
  if (cJSON_IsNull(a)) return cJSON_IsNull(b);
  bool has_keys = cJSON_IsObject(a);
  if (!(has_keys ? cJSON_IsObject(b) : cJSON_IsArray(b))) return false;
  for (a = a->child, b = b->child; a && b; a = a->next, b = b->next) {
    if (has_keys && strcmp(a->string, b->string) != 0) return members_match(a, b);
    if (!gw_json_match(a, b)) return false;
  }
  return !a && !b;
}
