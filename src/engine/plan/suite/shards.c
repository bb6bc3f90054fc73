#include "engine/plan/suite/shards.h"

#include "engine/search/heap.h"

/* Pairs of paths. Where there are more, the paths are so many that the shards are even already. */
enum { MOST_COMPARISONS = 4 * 1000 * 1000 };

static void deal(gw_arena *scratch, gw_suite *suite, uint32_t shard_count, uint64_t *loads) {
  gw_heap paths = {.arena = scratch}, shards = {.arena = scratch};
  for (uint32_t i = 0; i < suite->paths.count; i++)
    gw_heap_push(&paths, UINT32_MAX - suite->paths.items[i].steps.count, i);
  for (uint32_t i = 0; i < shard_count; i++) gw_heap_push(&shards, 0, i);
  while (paths.entries.count) {
    gw_suite_path *path = &suite->paths.items[gw_heap_pop(&paths).item];
    path->shard = gw_heap_pop(&shards).item;
    loads[path->shard] += path->steps.count;
    gw_heap_push(&shards, loads[path->shard], path->shard);
  }
}

static uint32_t heaviest(const uint64_t *loads, uint32_t shard_count) {
  uint32_t found = 0;
  for (uint32_t i = 1; i < shard_count; i++)
    if (loads[i] > loads[found]) found = i;
  return found;
}

/* Swaps `path` for a shorter one, if that leaves both shards lighter than its own was. */
static bool swap(gw_suite *suite, gw_suite_path *path, uint64_t *loads) {
  uint32_t from = path->shard;
  for (uint32_t i = 0; i < suite->paths.count; i++) {
    gw_suite_path *other = &suite->paths.items[i];
    uint32_t moved = path->steps.count - other->steps.count;
    if (other->steps.count >= path->steps.count || loads[other->shard] + moved >= loads[from])
      continue;
    loads[from] -= moved;
    loads[other->shard] += moved;
    path->shard = other->shard;
    other->shard = from;
    return true;
  }
  return false;
}

static void even_out(gw_suite *suite, uint32_t shard_count, uint64_t *loads) {
  uint64_t comparisons = 0;
  for (bool swapped = shard_count > 1; swapped;) {
    uint32_t from = heaviest(loads, shard_count);
    swapped = false;
    for (uint32_t i = 0; i < suite->paths.count && !swapped && comparisons < MOST_COMPARISONS;
         i++) {
      if (suite->paths.items[i].shard != from) continue;
      swapped = swap(suite, &suite->paths.items[i], loads);
      comparisons += suite->paths.count;
    }
  }
}

static void warn_if_uneven(gw_arena *arena, gw_suite *suite, uint32_t shard_count) {
  uint32_t longest = 0, share = (suite->edges + shard_count - 1) / shard_count;
  for (uint32_t i = 0; i < suite->paths.count; i++)
    if (suite->paths.items[i].edges > longest) longest = suite->paths.items[i].edges;
  if (suite->paths.count < shard_count) {
    GW_PUSH(arena, &suite->warnings,
            gw_format(arena,
                      "only %u of the %u shards can have a path; ask for fewer, or cap the length "
                      "to get more paths",
                      suite->paths.count, shard_count));
  } else if (longest > share + share / 2) {
    GW_PUSH(arena, &suite->warnings,
            gw_format(arena,
                      "the shards are uneven, since one path has %u of the %u edges; cap the "
                      "length at about %u",
                      longest, suite->edges, share));
  }
}

void gw_shards_assign(gw_arena *arena, gw_suite *suite, uint32_t shard_count) {
  gw_arena scratch = {0};
  uint64_t *loads = GW_NEW(&scratch, uint64_t, shard_count);
  deal(&scratch, suite, shard_count, loads);
  even_out(suite, shard_count, loads);
  gw_arena_free(&scratch);
  suite->shards = GW_NEW(arena, gw_shard, shard_count);
  for (uint32_t i = 0; i < suite->paths.count; i++) {
    const gw_suite_path *path = &suite->paths.items[i];
    suite->shards[path->shard].paths++;
    suite->shards[path->shard].edges += path->edges;
  }
  if (shard_count > 1) warn_if_uneven(arena, suite, shard_count);
}
