/* The stored form of a gw_shrink: numbers, in the order below. */
#include "engine/shrink/state.h"

static void pack_course(gw_text *out, gw_course course) {
  gw_pack_number(out, course.count);
  for (uint32_t i = 0; i < course.count; i++) {
    gw_pack_number(out, course.items[i].element);
    gw_pack_number(out, course.items[i].origin);
  }
}

void gw_shrink_save(const gw_shrink *shrink, gw_text *out) {
  pack_course(out, shrink->shortest);
  pack_course(out, shrink->candidate);
  gw_pack_number(out, shrink->cleared.count);
  for (uint32_t i = 0; i < shrink->cleared.count; i++)
    gw_pack_number(out, shrink->cleared.items[i]);
  gw_pack_indexes(out, shrink->shunned);
  const gw_halving *halving = &shrink->halving;
  const gw_cycling *cycling = &shrink->cycling;
  const uint32_t numbers[] = {shrink->stage,         shrink->reruns,    shrink->moves_at_start,
                              shrink->doubtful,      halving->round,    halving->settled,
                              halving->enough,       halving->least,    halving->stride,
                              halving->detour_moves, cycling->stop,     cycling->laps,
                              cycling->doublings,    cycling->shortened};
  for (size_t i = 0; i < GW_COUNT(numbers); i++) gw_pack_number(out, numbers[i]);
}

static uint32_t unpack_any(gw_reader *in) { return gw_unpack_below(in, UINT32_MAX); }

static gw_course unpack_course(const gw_shrink *shrink, gw_reader *in) {
  gw_course course = {0};
  for (uint32_t left = gw_unpack_count(in); left > 0; left--) {
    uint32_t element = gw_unpack_below(in, shrink->walk->graph->element_count);
    uint32_t origin = gw_unpack_below(in, (uint64_t)shrink->failed.steps.count + 1);
    GW_PUSH(shrink->arena, &course, (gw_course_step){element, origin});
  }
  return course;
}

static bool halving_fits(const gw_shrink *shrink) {
  const gw_halving *at = &shrink->halving;
  if (shrink->stage != GW_HALVING) return true;
  if (at->least >= at->enough && shrink->candidate.count) return false;
  return at->enough == 0 ||
         ((uint64_t)at->settled + at->enough < shrink->stops.count && (at->stride || !at->round));
}

bool gw_shrink_restore(gw_shrink *shrink, gw_reader in) {
  gw_course_adopt(shrink, unpack_course(shrink, &in));
  shrink->candidate = unpack_course(shrink, &in);
  for (uint32_t left = gw_unpack_count(&in); left > 0; left--)
    GW_PUSH(shrink->arena, &shrink->cleared, gw_unpack_number(&in));
  shrink->shunned = gw_unpack_indexes(&in, shrink->walk->graph->element_count, shrink->arena);
  shrink->stage = (gw_shrink_stage)gw_unpack_below(&in, GW_SHRINK_STAGES);
  shrink->reruns = unpack_any(&in);
  shrink->moves_at_start = unpack_any(&in);
  shrink->doubtful = gw_unpack_below(&in, 2);
  gw_halving *halving = &shrink->halving;
  gw_cycling *cycling = &shrink->cycling;
  uint32_t *const numbers[] = {&halving->round, &halving->settled, &halving->enough,
                               &halving->least, &halving->stride,  &halving->detour_moves,
                               &cycling->stop,  &cycling->laps};
  for (size_t i = 0; i < GW_COUNT(numbers); i++) *numbers[i] = unpack_any(&in);
  cycling->doublings = gw_unpack_below(&in, GW_MOST_DOUBLINGS + 1);
  cycling->shortened = gw_unpack_below(&in, 2);
  return !in.damaged && shrink->candidate.count < shrink->shortest.count && cycling->laps > 0 &&
         halving_fits(shrink);
}

bool gw_shrink_read_steps(gw_arena *arena, const gw_graph *graph, gw_reader in, gw_indexes *steps) {
  for (uint32_t left = gw_unpack_count(&in); left > 0; left--) {
    GW_PUSH(arena, steps, gw_unpack_below(&in, graph->element_count));
    unpack_any(&in); /* Its origin. */
  }
  return !in.damaged;
}
