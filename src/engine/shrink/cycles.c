/* The last stage of shrinking: the walk without each of its cycles in turn, short ones first. Only
 * a pass over all of them that finds nothing shows that the walk is minimal. */
#include "engine/shrink/state.h"

/* Cycles that return to their vertex no more often are tried however long the walk is. */
enum { FEW_LAPS = 2 };

void gw_cycles_learn(gw_cycle_cursor *at, bool reproduced) {
  at->shortened |= reproduced;
  if (reproduced) {
    at->doublings += at->doublings < GW_MOST_DOUBLINGS;
  } else if (at->doublings) {
    at->doublings--;
  } else if (++at->joint == GW_JOINTS) {
    at->joint = 0;
    at->visit++;
  }
}

uint32_t gw_end_of_cycle(const gw_shrink *shrink, uint32_t visit, uint64_t laps) {
  uint64_t rank = shrink->ranks[visit] + laps;
  if (rank >= shrink->visits.count) return GW_NONE;
  uint32_t end = shrink->by_vertex[rank];
  return gw_vertex_at(shrink, end) == gw_vertex_at(shrink, visit) ? end : GW_NONE;
}

/* Whether the same move, with no arguments or data calls, leads to both ends. Then the cycle that
 * begins one move earlier leaves the same walk, and a row of n equal moves has n cycles to try, not
 * n^2 / 2.
 */
static bool repeats_earlier_cycle(const gw_shrink *shrink, uint32_t from, uint32_t to) {
  if (from == 0) return false;
  const gw_shrink_step *steps = shrink->shortest.items;
  uint32_t a = shrink->visits.items[from - 1], b = shrink->visits.items[to - 1];
  for (; a <= shrink->visits.items[from]; a++, b++)
    if (steps[a].element != steps[b].element || steps[a].arguments || steps[a].batch ||
        steps[b].batch)
      return false;
  return true;
}

/* Empty unless that cycle exists, and the walk without it is legal and untried. */
static gw_shrink_path without_cycle(gw_shrink *shrink, const gw_cycle_cursor *at,
                                    gw_arena *scratch) {
  uint32_t end = gw_end_of_cycle(shrink, at->visit, (uint64_t)at->laps << at->doublings);
  shrink->work++;
  if (end == GW_NONE || (!at->doublings && repeats_earlier_cycle(shrink, at->visit, end)))
    return (gw_shrink_path){0};
  gw_shrink_path path = gw_shrink_without_cycle(shrink, at->visit, end, at->joint, scratch);
  return path.count && gw_shrink_is_untried(shrink, path) ? path : (gw_shrink_path){0};
}

/* Whether the cycles of more than a few laps can all be tried in one rerun for each move. */
static bool long_cycles_are_few(gw_shrink *shrink, gw_arena *scratch) {
  uint32_t reruns = 0;
  for (uint32_t laps = FEW_LAPS + 1; laps <= shrink->most_laps; laps++) {
    for (gw_cycle_cursor at = {.laps = laps}; at.visit < shrink->visits.count;
         gw_cycles_learn(&at, false)) {
      gw_arena_reset(scratch);
      reruns += without_cycle(shrink, &at, scratch).count > 0;
      if (reruns > gw_shrink_moves(shrink) || gw_shrink_is_out_of_work(shrink)) return false;
    }
  }
  return true;
}

static void end_pass(gw_shrink *shrink, gw_arena *scratch) {
  uint32_t laps = shrink->cycle.shortened ? 1 : shrink->cycle.laps + 1;
  bool too_many = laps == FEW_LAPS + 1 && gw_shrink_moves(shrink) > GW_SHRINK_THOROUGH_MOVES &&
                  !long_cycles_are_few(shrink, scratch);
  shrink->incomplete |= too_many;
  bool merges_again = shrink->shortest.count != shrink->simplify.length &&
                      gw_has_arguments(shrink, shrink->shortest);
  if (too_many || laps > shrink->most_laps) shrink->stage = GW_SHRUNK;
  if (merges_again) shrink->stage = GW_MERGING;
  shrink->cycle = (gw_cycle_cursor){.laps = laps};
}

gw_shrink_path gw_cycles_propose(gw_shrink *shrink, gw_arena *scratch) {
  if (shrink->cycle.visit >= shrink->visits.count) {
    end_pass(shrink, scratch);
    return (gw_shrink_path){0};
  }
  gw_shrink_path path = without_cycle(shrink, &shrink->cycle, scratch);
  if (!path.count) gw_cycles_learn(&shrink->cycle, false);
  return path;
}
