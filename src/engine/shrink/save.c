/* The stored form of a gw_shrink: numbers, in the order below.
 *
 * Version 2 adds the joint, the cursors for arguments, and for each step whether other data calls
 * follow it than its own, and its arguments if it has parameters. */
#include <string.h>

#include "engine/shrink/state.h"
#include "graphwalker/blob.h"

enum { VERSION = 2 };

static uint32_t own_batch(const gw_shrink *shrink, uint32_t origin) {
  return origin ? shrink->batch_after[origin] : GW_EMPTY_BATCH;
}

static void pack_arguments(const gw_shrink *shrink, gw_text *out, gw_shrink_step step) {
  const char *json = gw_shrink_print_arguments(shrink, step, out->arena);
  gw_pack_bytes(out, json ? json : "", json ? strlen(json) : 0);
}

static void pack_path(const gw_shrink *shrink, gw_text *out, gw_shrink_path path) {
  gw_pack_number(out, path.count);
  for (uint32_t i = 0; i < path.count; i++) {
    gw_shrink_step step = path.items[i];
    bool joined = step.batch != own_batch(shrink, step.origin);
    gw_pack_number(out, step.element);
    gw_pack_number(out, step.origin);
    gw_pack_number(out, joined);
    if (joined) gw_pack_indexes(out, shrink->batches.items[step.batch].calls);
    if (gw_signature_of(shrink, step)) pack_arguments(shrink, out, step);
  }
}

static void pack_argument_cursors(gw_text *out, const gw_merge_cursor *merge,
                                  const gw_simplify_cursor *at) {
  const uint64_t numbers[] = {merge->visit,        merge->remedy, merge->shortened, at->place.step,
                              at->place.parameter, at->kind,      at->lowest,       at->rung,
                              at->doublings,       at->descended, at->simplified,   at->passes,
                              at->length};
  for (size_t i = 0; i < GW_COUNT(numbers); i++) gw_pack_number(out, numbers[i]);
}

void gw_shrink_save(const gw_shrink *shrink, gw_text *out) {
  gw_pack_version(out, VERSION);
  pack_path(shrink, out, shrink->shortest);
  pack_path(shrink, out, shrink->candidate);
  gw_pack_number(out, shrink->tried.count);
  for (uint32_t i = 0; i < shrink->tried.count; i++) gw_pack_number(out, shrink->tried.items[i]);
  gw_pack_indexes(out, shrink->avoided);
  const gw_bisection *bisection = &shrink->bisection;
  const gw_cycle_cursor *cycle = &shrink->cycle;
  const uint32_t numbers[] = {shrink->stage,           shrink->reruns,   shrink->moves_at_start,
                              shrink->incomplete,      bisection->round, bisection->settled,
                              bisection->enough,       bisection->least, bisection->stride,
                              bisection->detour_moves, cycle->visit,     cycle->laps,
                              cycle->doublings,        cycle->shortened, cycle->joint};
  for (size_t i = 0; i < GW_COUNT(numbers); i++) gw_pack_number(out, numbers[i]);
  pack_argument_cursors(out, &shrink->merge, &shrink->simplify);
}

static uint32_t unpack_any(gw_reader *in) { return gw_unpack_below(in, UINT32_MAX); }

static const char *unpack_arguments(const gw_shrink *shrink, gw_reader *in) {
  size_t size = 0;
  const char *json = gw_unpack_bytes(in, &size);
  return gw_copy_span(shrink->arena, json, size);
}

static gw_shrink_path unpack_path(gw_shrink *shrink, gw_reader *in, uint32_t version) {
  gw_shrink_path path = {.count = gw_unpack_count(in)};
  path.items = GW_NEW(shrink->arena, gw_shrink_step, path.count);
  for (uint32_t i = 0; i < path.count; i++) {
    uint32_t element = gw_unpack_below(in, shrink->walk->graph->element_count);
    uint32_t origin = gw_unpack_below(in, (uint64_t)shrink->failed.steps.count + 1);
    uint32_t batch = own_batch(shrink, origin);
    if (version >= 2 && gw_unpack_below(in, 2)) {
      gw_indexes calls = gw_unpack_indexes(in, shrink->failed.calls.count, shrink->arena);
      if (!in->damaged) batch = gw_batch_add(shrink, calls);
    }
    gw_shrink_step step = {.element = element, .origin = origin, .batch = batch};
    if (gw_signature_of(shrink, step)) {
      step.arguments = gw_shrink_parse_arguments(shrink, element, unpack_arguments(shrink, in));
      in->damaged |= !step.arguments;
    }
    path.items[i] = step;
  }
  return path;
}

static void unpack_argument_cursors(gw_reader *in, gw_merge_cursor *merge, gw_simplify_cursor *at) {
  merge->visit = unpack_any(in);
  merge->remedy = gw_unpack_below(in, GW_REMEDIES);
  merge->shortened = gw_unpack_below(in, 2);
  at->place.step = unpack_any(in);
  at->place.parameter = unpack_any(in);
  at->kind = (gw_ladder_kind)gw_unpack_below(in, GW_LADDER_KINDS);
  at->lowest = gw_unpack_number(in);
  at->rung = gw_unpack_number(in);
  at->doublings = gw_unpack_below(in, GW_MOST_DOUBLINGS + 1);
  at->descended = gw_unpack_below(in, 2);
  at->simplified = gw_unpack_below(in, 2);
  at->passes = unpack_any(in);
  at->length = unpack_any(in);
}

static bool bisection_fits(const gw_shrink *shrink) {
  const gw_bisection *at = &shrink->bisection;
  if (shrink->stage != GW_BISECTING) return true;
  if (at->least >= at->enough && shrink->candidate.count) return false;
  return at->enough == 0 ||
         ((uint64_t)at->settled + at->enough < shrink->visits.count && (at->stride || !at->round));
}

/* Version 1 tried one joint for each cycle, which does not show that a walk is minimal. What it has
 * tried is not offered again. */
static void look_at_cycles_again(gw_shrink *shrink) {
  if (shrink->stage < GW_DROPPING_CYCLES) return;
  shrink->stage = GW_DROPPING_CYCLES;
  shrink->cycle.shortened = true;
}

bool gw_shrink_restore(gw_shrink *shrink, gw_reader in) {
  uint32_t version = gw_unpack_version(&in, VERSION);
  gw_shrink_adopt(shrink, unpack_path(shrink, &in, version));
  shrink->candidate = unpack_path(shrink, &in, version);
  for (uint32_t left = gw_unpack_count(&in); left > 0; left--)
    GW_PUSH(shrink->arena, &shrink->tried, gw_unpack_number(&in));
  shrink->avoided = gw_unpack_indexes(&in, shrink->walk->graph->element_count, shrink->arena);
  shrink->stage = (gw_shrink_stage)gw_unpack_below(&in, GW_SHRINK_STAGES);
  shrink->reruns = unpack_any(&in);
  shrink->moves_at_start = unpack_any(&in);
  shrink->incomplete = gw_unpack_below(&in, 2);
  gw_bisection *bisection = &shrink->bisection;
  gw_cycle_cursor *cycle = &shrink->cycle;
  uint32_t *const numbers[] = {&bisection->round, &bisection->settled, &bisection->enough,
                               &bisection->least, &bisection->stride,  &bisection->detour_moves,
                               &cycle->visit,     &cycle->laps};
  for (size_t i = 0; i < GW_COUNT(numbers); i++) *numbers[i] = unpack_any(&in);
  cycle->doublings = gw_unpack_below(&in, GW_MOST_DOUBLINGS + 1);
  cycle->shortened = gw_unpack_below(&in, 2);
  if (version >= 2) {
    cycle->joint = (gw_joint)gw_unpack_below(&in, GW_JOINTS);
    unpack_argument_cursors(&in, &shrink->merge, &shrink->simplify);
  } else {
    look_at_cycles_again(shrink);
  }
  return !in.damaged && shrink->candidate.count <= shrink->shortest.count && cycle->laps > 0 &&
         bisection_fits(shrink);
}
