#include "fuzz/mutate.h"

#include <string.h>

#include "graphwalker/json.h"
#include "graphwalker/random.h"

enum { STRING_GROWTH = 64, TRIES = 64 };

typedef struct {
  cJSON *node, *parent;
  const char *role; /* The name of the nearest member that holds its parent. */
} place;
typedef GW_LIST(place) places;

typedef struct {
  gw_arena arena;
  uint64_t random;
} workshop;

static void list_places(workshop *w, cJSON *parent, const char *role, places *all) {
  for (cJSON *node = parent->child; node; node = node->next) {
    GW_PUSH(&w->arena, all, (place){node, parent, role});
    list_places(w, node, node->string ? node->string : role, all);
  }
}

/* The first place's parent is the root. */
static places read_places(workshop *w, const uint8_t *bytes, size_t size) {
  gw_error err;
  cJSON *root = gw_json_parse(&w->arena, (const char *)bytes, size, &err);
  places all = {0};
  if (root) list_places(w, root, "", &all);
  return all;
}

static place any(workshop *w, places all) {
  return all.items[gw_random_below(&w->random, all.count)];
}

static void replace(place at, cJSON *with) {
  with->string = at.node->string;
  cJSON_ReplaceItemViaPointer(at.parent, at.node, with);
}

static void change_value(workshop *w, place at) {
  static const char *const edges[] = {"null",
                                      "true",
                                      "false",
                                      "0",
                                      "1",
                                      "2",
                                      "3",
                                      "-1",
                                      "0.5",
                                      "100",
                                      "2147483647",
                                      "4294967296",
                                      "1e308",
                                      "\"\"",
                                      "[]",
                                      "{}",
                                      "9223372036854775807",
                                      "18446744073709551615"};
  if (!cJSON_IsString(at.node) || !gw_random_below(&w->random, 8)) {
    replace(at, gw_json_raw(edges[gw_random_below(&w->random, GW_COUNT(edges))]));
    return;
  }
  size_t size = strlen(at.node->valuestring), room = size + STRING_GROWTH;
  char *text = memcpy(gw_alloc(&w->arena, room + 1), at.node->valuestring, size + 1);
  text[LLVMFuzzerMutate((uint8_t *)text, size, room)] = '\0';
  at.node->valuestring = text;
}

static bool graft(workshop *w, places all, places donors) {
  place from = any(w, donors);
  for (unsigned i = 0; i < TRIES; i++) {
    place at = any(w, all);
    if (strcmp(at.role, from.role) != 0 || !at.node->string != !from.node->string) continue;
    cJSON *copy = cJSON_Duplicate(from.node, true);
    cJSON *old = copy->string ? gw_json_get(at.parent, copy->string) : NULL;
    if (old) cJSON_DetachItemViaPointer(at.parent, old);
    int position = (int)gw_random_below(&w->random, (uint32_t)cJSON_GetArraySize(at.parent) + 1);
    return cJSON_InsertItemInArray(at.parent, position, copy);
  }
  return false;
}

/* So that ids come to refer to other things. */
static bool borrow_string(workshop *w, places all) {
  for (unsigned i = 0; i < TRIES; i++) {
    cJSON *to = any(w, all).node, *from = any(w, all).node;
    if (!cJSON_IsString(to) || !cJSON_IsString(from)) continue;
    if (strlen(from->valuestring) > 2 * strlen(to->valuestring)) continue;
    to->valuestring = from->valuestring;
    return true;
  }
  return false;
}

static bool mutate(workshop *w, places all) {
  place at = any(w, all);
  switch (gw_random_below(&w->random, 6)) {
    case 0:
      return cJSON_DetachItemViaPointer(at.parent, at.node) != NULL;
    case 1:
      return graft(w, all, all);
    case 2:
    case 3:
      return borrow_string(w, all);
    default:
      change_value(w, at);
      return true;
  }
}

size_t graft_json(uint8_t *bytes, size_t size, size_t room, const uint8_t *donor, size_t donor_size,
                  unsigned seed) {
  workshop w = {.random = seed};
  gw_arena *before = gw_json_use(&w.arena);
  places all = read_places(&w, bytes, size),
         donors = donor ? read_places(&w, donor, donor_size) : all;
  gw_text text = {.arena = &w.arena};
  if (all.count && donors.count && (donor ? graft(&w, all, donors) : mutate(&w, all)))
    gw_json_print(&text, all.items[0].parent);
  size = text.length <= room ? text.length : 0;
  if (size) memcpy(bytes, text.bytes, size);
  gw_json_use(before);
  gw_arena_free(&w.arena);
  return size;
}

size_t mutate_json(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
  return graft_json(bytes, size, room, NULL, 0, seed);
}
