#include "engine/search/heap.h"

/* Without a branch, since the outcome cannot be predicted. */
static bool before(gw_heap_entry a, gw_heap_entry b) {
  return (a.priority < b.priority) | ((a.priority == b.priority) & (a.item < b.item));
}

void gw_heap_push(gw_heap *heap, uint64_t priority, uint32_t item) {
  gw_heap_entry entry = {priority, item};
  uint32_t at = heap->entries.count;
  GW_PUSH(heap->arena, &heap->entries, entry);
  gw_heap_entry *entries = heap->entries.items;
  for (; at && before(entry, entries[(at - 1) / 2]); at = (at - 1) / 2)
    entries[at] = entries[(at - 1) / 2];
  entries[at] = entry;
}

gw_heap_entry gw_heap_pop(gw_heap *heap) {
  gw_heap_entry *entries = heap->entries.items;
  uint32_t count = --heap->entries.count, at = 0;
  gw_heap_entry first = entries[0], last = entries[count];
  for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
    child += child + 1 < count && before(entries[child + 1], entries[child]);
    if (!before(entries[child], last)) break;
    entries[at] = entries[child];
  }
  entries[at] = last;
  return first;
}
