#include "graphwalker/json.h"

#include <stdlib.h>

static gw_arena *current_arena;

static void *allocate(size_t size) { return gw_alloc(current_arena, size); }
static void leave_to_arena(void *memory) { (void)memory; }

gw_arena *gw_json_use(gw_arena *arena) {
  gw_arena *before = current_arena;
  if (!before) cJSON_InitHooks(&(cJSON_Hooks){allocate, leave_to_arena});
  current_arena = arena;
  return before;
}
