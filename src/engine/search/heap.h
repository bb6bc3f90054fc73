/* A binary heap of numbered items, least priority first. */
#ifndef GW_HEAP_H
#define GW_HEAP_H
#include "engine/graph/groups.h"

typedef struct {
  uint64_t priority;
  uint32_t item;
} gw_heap_entry;

/* Start with `{.arena = arena}`. Ties go to the lower item. */
typedef struct {
  gw_arena *arena;
  GW_LIST(gw_heap_entry) entries;
} gw_heap;

void gw_heap_push(gw_heap *heap, uint64_t priority, uint32_t item);
gw_heap_entry gw_heap_pop(gw_heap *heap); /* It must not be empty. */
#endif
