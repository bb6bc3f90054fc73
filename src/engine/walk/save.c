/* The stored form of a walk. Databases hold it, so a change here needs a new format version. */
#include <string.h>

#include "engine/walk/live.h"

enum { JUMPED = 1, RESET = 2, STALLED = 4, OUTDATED = 8, PLAN_FINISHES = 16, FLAG_LIMIT = 32 };

static void save_cursor(const gw_walk *walk, gw_text *out) {
  const gw_cursor *cursor = &walk->cursor;
  int flags = cursor->jumped * JUMPED | cursor->reset * RESET | cursor->stalled * STALLED |
              cursor->outdated * OUTDATED | cursor->plan_finishes * PLAN_FINISHES;
  const uint64_t numbers[] = {cursor->step,      cursor->random,    cursor->elapsed_ms,
                              cursor->fruitless, cursor->proof_due, cursor->waited,
                              cursor->offset,    (uint64_t)flags};
  for (size_t i = 0; i < GW_COUNT(numbers); i++) gw_pack_number(out, numbers[i]);
  if (cursor->step) gw_pack_number(out, cursor->position);
  for (uint32_t model = 0; model < walk->graph->model_count; model++)
    if (walk->graph->models[model].start != GW_NONE) gw_pack_number(out, walk->started[model]);
  gw_progress_save(&walk->progress, out);
}

static void load_cursor(gw_walk *walk, gw_reader *in) {
  gw_cursor *cursor = &walk->cursor;
  uint64_t *const numbers[] = {&cursor->step,      &cursor->random,    &cursor->elapsed_ms,
                               &cursor->fruitless, &cursor->proof_due, &cursor->waited};
  for (size_t i = 0; i < GW_COUNT(numbers); i++) *numbers[i] = gw_unpack_number(in);
  cursor->offset = gw_unpack_below(in, (uint64_t)walk->plan.count + 1);
  uint32_t flags = gw_unpack_below(in, FLAG_LIMIT);
  cursor->jumped = flags & JUMPED;
  cursor->reset = flags & RESET;
  cursor->stalled = flags & STALLED;
  cursor->outdated = flags & OUTDATED;
  cursor->plan_finishes = flags & PLAN_FINISHES;
  if (cursor->step) cursor->position = gw_unpack_below(in, walk->graph->element_count);
  for (uint32_t model = 0; model < walk->graph->model_count; model++)
    if (walk->graph->models[model].start != GW_NONE) walk->started[model] = gw_unpack_below(in, 2);
  gw_progress_load(&walk->progress, in);
}

static void save_stall(const gw_stall *stall, gw_text *out) {
  const gw_verdict *verdict = &stall->verdict;
  gw_pack_number(out, verdict->reason);
  gw_pack_number(out, verdict->total);
  gw_pack_number(out, verdict->count);
  for (uint32_t i = 0; i < verdict->count; i++) {
    gw_pack_number(out, verdict->unreached[i].element);
    gw_pack_number(out, verdict->unreached[i].cause);
    gw_pack_bytes(out, verdict->unreached[i].detail, strlen(verdict->unreached[i].detail));
  }
  gw_pack_indexes(out, stall->edges);
}

static void load_stall(gw_walk *walk, gw_reader *in) {
  gw_arena *arena = &walk->stall_arena;
  uint32_t element_count = walk->graph->element_count;
  gw_verdict *verdict = &walk->stall.verdict;
  verdict->reason = gw_unpack_below(in, GW_SEARCH_BUDGET + 1);
  verdict->total = gw_unpack_below(in, (uint64_t)element_count + 1);
  verdict->count = gw_unpack_below(in, GW_MAX_UNREACHED + 1);
  for (uint32_t i = 0; i < verdict->count; i++) {
    verdict->unreached[i].element = gw_unpack_below(in, element_count);
    verdict->unreached[i].cause = gw_unpack_below(in, GW_NOT_FOUND + 1);
    size_t length;
    const char *detail = gw_unpack_bytes(in, &length);
    verdict->unreached[i].detail = gw_copy_span(arena, detail, length);
  }
  walk->stall.edges = gw_unpack_indexes(in, element_count, arena);
  GW_EACH (edge, walk->stall.edges) in->damaged |= walk->graph->elements[edge].kind != GW_EDGE;
}

bool gw_walk_save(gw_walk *walk, gw_walk_part part, gw_text *out) {
  if (part == GW_PART_DATA) {
    if (gw_data_version(walk->data) == walk->saved_data_version) return false;
    walk->saved_data_version = gw_data_version(walk->data);
    gw_data_save(walk->data, out);
    return true;
  }
  if (!walk->unsaved[part]) return false;
  walk->unsaved[part] = false;
  if (part == GW_PART_CURSOR) save_cursor(walk, out);
  if (part == GW_PART_PLAN) gw_pack_indexes(out, walk->plan);
  if (part == GW_PART_STALL) save_stall(&walk->stall, out);
  return true;
}

static void load_visits(gw_walk *walk, const gw_visit *visits) {
  for (uint32_t i = 0; i < walk->graph->element_count; i++) {
    if (!visits[i].count) continue;
    if (!walk->kept[i]) gw_walk_count_covered(walk, i);
    walk->visits[i] = visits[i];
    walk->progress.models[walk->graph->elements[i].model].visits += visits[i].count;
    gw_progress_collect(&walk->progress, i, false);
  }
}

bool gw_walk_restore(gw_walk *walk, const gw_reader parts[GW_PART_COUNT], const gw_visit *visits,
                     gw_error *err) {
  gw_reader cursor = parts[GW_PART_CURSOR], data = parts[GW_PART_DATA];
  gw_reader plan = parts[GW_PART_PLAN], stall = parts[GW_PART_STALL];
  load_visits(walk, visits);
  if (plan.size)
    walk->plan = gw_unpack_indexes(&plan, walk->graph->element_count, &walk->plan_arena);
  if (stall.size) load_stall(walk, &stall);
  if (cursor.size) load_cursor(walk, &cursor);
  bool whole = !data.size || gw_data_load(walk->data, &data);
  walk->saved_data_version = gw_data_version(walk->data);
  if (whole && !cursor.damaged && !plan.damaged && !stall.damaged) return true;
  return gw_fail(err, GW_STORAGE_ERROR,
                 "the stored state of this execution is damaged; start a new execution");
}
