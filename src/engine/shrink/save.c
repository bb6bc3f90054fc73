/* The stored form of a gw_shrink: numbers, in the order below.
 *
 * Version 2 adds the joint, and for each step whether other data calls follow it than its own, and
 * its arguments if it has parameters. */
#include "engine/shrink/state.h"
#include "graphwalker/blob.h"

enum { VERSION = 2 };

static uint32_t own_batch(const gw_shrink *shrink, uint32_t origin) {
  return origin ? shrink->batch_after[origin] : GW_EMPTY_BATCH;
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
    if (gw_signature_of(shrink, step))
      gw_pack_text(out, gw_shrink_print_arguments(shrink, step, out->arena));
  }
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
}

static uint32_t unpack_any(gw_reader *in) { return gw_unpack_below(in, UINT32_MAX); }

static gw_shrink_path unpack_path(gw_shrink *shrink, gw_reader *in, uint32_t version) {
  gw_shrink_path path = {0};
  for (uint32_t left = gw_unpack_count(in); left > 0; left--) {
    uint32_t element = gw_unpack_below(in, shrink->walk->graph->element_count);
    uint32_t origin = gw_unpack_below(in, (uint64_t)shrink->failed.steps.count + 1);
    uint32_t batch = own_batch(shrink, origin);
    if (version >= 2 && gw_unpack_below(in, 2)) {
      gw_indexes calls = gw_unpack_indexes(in, shrink->failed.calls.count, shrink->arena);
      if (!in->damaged) batch = gw_batch_add(shrink, calls);
    }
    gw_shrink_step step = {.element = element, .origin = origin, .batch = batch};
    if (gw_signature_of(shrink, step)) {
      step.arguments = gw_shrink_parse_arguments(shrink, element, gw_unpack_text(in));
      in->damaged |= !step.arguments;
    }
    GW_PUSH(shrink->arena, &path, step);
  }
  return path;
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
  if (version >= 2)
    cycle->joint = (gw_joint)gw_unpack_below(&in, GW_JOINTS);
  else
    look_at_cycles_again(shrink);
  return !in.damaged && shrink->candidate.count < shrink->shortest.count && cycle->laps > 0 &&
         bisection_fits(shrink);
}
