/* For a walk with arguments: each short cycle is left out, and the rest makes up for it. */
#include <string.h>

#include "engine/graph/domains.h"
#include "engine/shrink/likeness.h"

/* The ways to make up for it, in the order in which they are tried. */
static const struct {
  bool drops_closed_cycles, hands_on_numbers, postpones;
  gw_aspect fitted;
} remedies[GW_REMEDIES] = {{.drops_closed_cycles = true, .fitted = GW_LEGALITY},
                           {.fitted = GW_LAST_TIES},
                           {.hands_on_numbers = true, .fitted = GW_LEGALITY},
                           {.fitted = GW_OUTCOME},
                           {.postpones = true, .fitted = GW_LEGALITY}};

static bool is_number(const gw_graph_parameter *parameter) {
  gw_domain domain = parameter->written.domain;
  return domain == GW_INTEGER_DOMAIN || domain == GW_NUMBER_DOMAIN;
}

static bool differ_in_numbers_only(const gw_signature *signature, gw_shrink_step a,
                                   gw_shrink_step b) {
  bool same = a.element == b.element;
  for (uint32_t i = 0; same && i < signature->count; i++)
    same = is_number(&signature->items[i]) || gw_value_same(a.arguments[i], b.arguments[i]);
  return same;
}

/* Adds a number of a step that was left out before step `gap` to steps like it, the nearest first,
 * as far as their range allows. */
static void hand_on(const gw_shrink *shrink, gw_shrink_step dropped, uint32_t parameter,
                    gw_shrink_path path, uint32_t gap, gw_arena *scratch) {
  const gw_signature *signature = gw_signature_of(shrink, dropped);
  gw_value_set set;
  gw_error ignored;
  gw_value_set_at(NULL, signature, parameter, NULL, &set, &ignored);
  int64_t left = gw_point_of(&set, dropped.arguments[parameter]);
  for (uint32_t turn = 0; left && turn < path.count; turn++) {
    gw_argument_place place = {turn < gap ? gap - 1 - turn : turn, parameter};
    if (!differ_in_numbers_only(signature, dropped, path.items[place.step])) continue;
    int64_t wanted = gw_point_of(&set, gw_argument_at(path, place)) + left;
    int64_t point = wanted < set.low ? set.low : wanted > set.high ? set.high : wanted;
    gw_set_argument(shrink, path, place, gw_value_at_point(scratch, &set, point, (gw_value){0}),
                    scratch);
    left = wanted - point;
  }
}

static void hand_on_numbers(const gw_shrink *shrink, uint32_t first, uint32_t end,
                            gw_shrink_path path, gw_arena *scratch) {
  for (gw_argument_place place = {first, 0};
       gw_seek_argument(shrink, shrink->shortest, &place) && place.step < end; place.parameter++) {
    gw_shrink_step dropped = shrink->shortest.items[place.step];
    if (is_number(&gw_signature_of(shrink, dropped)->items[place.parameter]))
      hand_on(shrink, dropped, place.parameter, path, first, scratch);
  }
}

static bool share_a_name(const gw_shrink *shrink, gw_shrink_step a, gw_shrink_step b) {
  if (!a.arguments || !b.arguments) return false;
  const gw_signature *first = gw_signature_of(shrink, a), *second = gw_signature_of(shrink, b);
  for (uint32_t i = 0; i < first->count; i++)
    for (uint32_t k = 0; k < second->count && !is_number(&first->items[i]); k++)
      if (gw_value_same(a.arguments[i], b.arguments[k])) return true;
  return false;
}

/* The step that was left out may only have made something the most recent. So the latest loop that
 * names the same thing moves into the gap. */
static void postpone(gw_shrink *shrink, gw_shrink_path path, uint32_t gap) {
  gw_shrink_step *steps = path.items;
  uint32_t vertex = steps[gap - 1].element, edge = gap - 1;
  while (edge > 0 && !share_a_name(shrink, steps[edge], shrink->shortest.items[gap])) edge--;
  shrink->work += gap;
  if (!edge || steps[edge - 1].element != vertex || steps[edge + 1].element != vertex) return;
  gw_shrink_step loop[] = {steps[edge], steps[edge + 1]};
  memmove(steps + edge, steps + edge + 2, (gap - edge - 2) * sizeof *steps);
  memcpy(steps + gap - 2, loop, sizeof loop);
}

static gw_shrink_path merged(gw_shrink *shrink, const gw_merge_cursor *at, gw_arena *scratch) {
  gw_shrink_path path = {0};
  uint32_t last_visit = gw_end_of_cycle(shrink, at->visit, 1);
  if (last_visit == GW_NONE) return path;
  uint32_t first = gw_step_after(shrink, at->visit), end = gw_step_after(shrink, last_visit);
  gw_shrink_copy_steps(shrink, 0, first, scratch, &path);
  path.items[first - 1].batch =
      gw_batch_join(shrink, gw_batch_at(shrink, at->visit), gw_batch_at(shrink, last_visit));
  gw_shrink_copy_steps(shrink, end, shrink->shortest.count, scratch, &path);
  if (remedies[at->remedy].drops_closed_cycles && !shrink->failed.calls.count)
    path = gw_without_closed_cycles(shrink, path, scratch);
  if (remedies[at->remedy].hands_on_numbers) hand_on_numbers(shrink, first, end, path, scratch);
  if (remedies[at->remedy].postpones) postpone(shrink, path, first);
  bool legal =
      gw_fit_arguments(shrink, path, (gw_argument_place){0}, remedies[at->remedy].fitted, scratch);
  return legal && gw_shrink_is_untried(shrink, path) ? path : (gw_shrink_path){0};
}

void gw_merges_learn(gw_merge_cursor *at, bool reproduced) {
  at->shortened |= reproduced;
  at->remedy = reproduced ? 0 : (at->remedy + 1) % GW_REMEDIES;
  at->visit += !reproduced && at->remedy == 0;
}

gw_shrink_path gw_merges_propose(gw_shrink *shrink, gw_arena *scratch) {
  gw_merge_cursor *at = &shrink->merge;
  if (at->visit >= shrink->visits.count) {
    if (!at->shortened) shrink->stage = GW_SIMPLIFYING;
    *at = (gw_merge_cursor){0};
    return (gw_shrink_path){0};
  }
  gw_shrink_path path = merged(shrink, at, scratch);
  if (!path.count) gw_merges_learn(at, false);
  return path;
}
