/* Route first, cluster second (Beasley, 1983): a shortest path over the places to cut, where a new
 * path comes to its first vital move by the atlas's way to that very node. O(n log n). */
#include "engine/plan/suite/sketch.h"

/* A path that may be begun at a move of the sketch. */
typedef struct {
  uint32_t first;
  uint32_t previous, previous_end; /* The opening of the path before, and one past its last move. */
  /* Both count the rest of the sketch too, so that they hold wherever the path ends. */
  uint64_t own_length, total_length;
} opening;

typedef GW_LIST(opening) openings;

static gw_arcs paths_of(gw_arena *arena, const gw_atlas *atlas, gw_arcs sketch, openings all,
                        uint32_t last, uint32_t end) {
  gw_arcs paths = {0};
  while (last != GW_NONE) {
    opening path = all.items[last];
    if (sketch.items[path.first].element != GW_RESTART)
      gw_atlas_follow(atlas, gw_atlas_way(atlas, sketch.items[path.first - 1].to), arena, &paths);
    for (uint32_t i = path.first; i < end; i++) GW_PUSH(arena, &paths, sketch.items[i]);
    last = path.previous;
    end = path.previous_end;
  }
  return gw_paths_reversed(arena, paths);
}

gw_arcs gw_split(gw_arena *arena, gw_sketcher *sketcher, gw_arcs sketch) {
  const gw_atlas *atlas = &sketcher->atlas;
  gw_arena scratch = {0};
  const bool *vital = gw_vital_moves(&scratch, sketcher, sketch);
  gw_heap open = {.arena = &scratch};
  openings all = {0};
  uint64_t rest = gw_sketch_length(sketcher, sketch);
  uint64_t length = 0; /* Of the best paths so far. */
  uint32_t last = GW_NONE, end = 0;

  for (uint32_t i = 0; i < sketch.count && length <= sketcher->longest; i++) {
    bool restarts = sketch.items[i].element == GW_RESTART;
    uint64_t way = restarts ? 0 : gw_atlas_way(atlas, sketch.items[i - 1].to).length;
    if (restarts) open.entries.count = 0;
    if ((restarts || vital[i]) && way <= sketcher->cap) {
      gw_heap_push(&open, length + way + rest, all.count);
      GW_PUSH(&scratch, &all, (opening){i, last, end, way + rest, length + way + rest});
    }
    rest -= gw_length_of(atlas, sketch.items[i]);
    while (open.entries.count &&
           all.items[open.entries.items[0].item].own_length - rest > sketcher->cap)
      gw_heap_pop(&open);
    if (!vital[i] || !open.entries.count) continue;
    last = open.entries.items[0].item;
    end = i + 1;
    length = all.items[last].total_length - rest;
  }
  sketcher->overflowed |= length > sketcher->longest;
  gw_arcs paths = paths_of(arena, atlas, sketch, all, sketcher->overflowed ? GW_NONE : last, end);
  gw_arena_free(&scratch);
  return paths;
}
