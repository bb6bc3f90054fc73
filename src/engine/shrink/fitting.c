/* Fits a path's arguments, by steepest descent on its unlikeness: each round searches along every
 * argument, as in the alternating variable method (Korel, 1990), and keeps the best change. */
#include <stdlib.h>

#include "engine/graph/domains.h"
#include "engine/shrink/likeness.h"

enum {
  FIT_WORK = GW_WORK_SLICE / 2,
  MOST_LISTED = 16, /* Values of a list that are tried. */
};

void gw_set_argument(const gw_shrink *shrink, gw_shrink_path path, gw_argument_place place,
                     gw_value value, gw_arena *arena) {
  gw_shrink_step *step = &path.items[place.step];
  gw_value *arguments =
      gw_copy(arena, step->arguments, gw_signature_of(shrink, *step)->count * sizeof value);
  arguments[place.parameter] = value;
  step->arguments = arguments;
}

/* The values of a scripted list are not known here. */
static gw_value_set written_set(const gw_shrink *shrink, gw_shrink_path path,
                                gw_argument_place place) {
  gw_value_set set;
  gw_error ignored;
  gw_value_set_at(NULL, gw_signature_of(shrink, path.items[place.step]), place.parameter, NULL,
                  &set, &ignored);
  return set;
}

bool gw_rename_argument(const gw_shrink *shrink, gw_shrink_path path, gw_argument_place place,
                        gw_value value, gw_arena *arena) {
  gw_value old = gw_argument_at(path, place);
  gw_value_set own = written_set(shrink, path, place);
  gw_set_argument(shrink, path, place, value, arena);
  bool changed = false;
  for (place.parameter++; gw_seek_argument(shrink, path, &place); place.parameter++) {
    gw_value_set set = written_set(shrink, path, place);
    gw_value here = gw_argument_at(path, place), member = value;
    if (gw_is_list(&own) && gw_is_list(&set) && gw_value_same(here, value))
      member = old;
    else if (!gw_value_same(here, old))
      continue;
    if (!set.parameter->list && !gw_value_set_has(&set, member, &member)) continue;
    gw_set_argument(shrink, path, place, member, arena);
    changed = true;
  }
  return changed;
}

typedef struct {
  gw_shrink *shrink;
  gw_aspect last;
  gw_arena *arena, scratch;
  uint64_t limit;
  gw_shrink_path path, trial, best; /* Of one length. A trial differs from `path` in one change. */
  gw_unlikeness least;              /* Of `best`. */
} fit;

static void copy_steps(gw_shrink_path to, gw_shrink_path from) {
  for (uint32_t i = 0; i < from.count; i++) to.items[i] = from.items[i];
}

static bool goes_on(const fit *f) {
  return f->shrink->work < f->limit && gw_unlikeness_compare(f->least, (gw_unlikeness){{0}}) > 0 &&
         !gw_task_cancelled();
}

static gw_unlikeness measure_trial(fit *f) {
  return gw_unlikeness_of(f->shrink, f->trial, f->last, &f->scratch);
}

static void keep_trial_if_best(fit *f, gw_unlikeness unlikeness) {
  if (gw_unlikeness_compare(unlikeness, f->least) < 0) {
    f->least = unlikeness;
    copy_steps(f->best, f->trial);
  }
  copy_steps(f->trial, f->path);
}

static void search_list(fit *f, gw_argument_place place) {
  gw_shrink_path before = {f->path.items, place.step, 0};
  gw_machine machine = {.heap = f->arena};
  gw_value_set set = written_set(f->shrink, f->path, place);
  gw_error ignored;
  if (set.parameter->list &&
      !gw_value_set_at(&machine, gw_signature_of(f->shrink, f->path.items[place.step]),
                       place.parameter, gw_forced_slots(f->shrink, before, f->arena), &set,
                       &ignored))
    return;
  for (uint32_t i = 0; i < set.values.count && i < MOST_LISTED && goes_on(f); i++) {
    if (gw_value_same(set.values.items[i], gw_argument_at(f->path, place))) continue;
    gw_set_argument(f->shrink, f->trial, place, set.values.items[i], f->arena);
    keep_trial_if_best(f, measure_trial(f));
    if (gw_rename_argument(f->shrink, f->trial, place, set.values.items[i], f->arena))
      keep_trial_if_best(f, measure_trial(f));
    copy_steps(f->trial, f->path);
  }
}

static void move_trial_to(fit *f, gw_argument_place place, const gw_value_set *set, int64_t point) {
  gw_value value = gw_value_at_point(f->arena, set, point, gw_argument_at(f->path, place));
  gw_set_argument(f->shrink, f->trial, place, value, f->arena);
}

/* Strides halve from the width of the range, so that a plateau does not stop it. Of points that are
 * as good it takes the nearest, since the failure may need more of the value than the model shows.
 */
static void search_range(fit *f, gw_argument_place place, const gw_value_set *set,
                         gw_unlikeness here) {
  int64_t start = gw_point_of(set, gw_argument_at(f->path, place)), point = start;
  for (int64_t stride = set->high - set->low;
       stride > 0 && f->shrink->work<f->limit; stride = stride> 1 ? (stride + 1) / 2 : 0) {
    int64_t sides[] = {point - stride < set->low ? set->low : point - stride,
                       point + stride > set->high ? set->high : point + stride};
    for (size_t i = 0; i < GW_COUNT(sides); i++) {
      if (sides[i] == point) continue;
      move_trial_to(f, place, set, sides[i]);
      gw_unlikeness there = measure_trial(f);
      int order = gw_unlikeness_compare(there, here);
      if (order > 0 || (order == 0 && llabs(sides[i] - start) >= llabs(point - start))) continue;
      point = sides[i];
      here = there;
    }
  }
  move_trial_to(f, place, set, point);
  keep_trial_if_best(f, here);
}

/* From the last argument back, since the budget may not reach to the first. */
static bool improve(fit *f, gw_argument_place first) {
  gw_unlikeness before = f->least;
  for (uint32_t step = f->path.count; step-- > first.step;) {
    if (!f->path.items[step].arguments) continue;
    gw_argument_place place = {step, gw_signature_of(f->shrink, f->path.items[step])->count};
    while (place.parameter-- > (step == first.step ? first.parameter : 0) && goes_on(f)) {
      gw_value_set set = written_set(f->shrink, f->path, place);
      if (gw_is_list(&set))
        search_list(f, place);
      else
        search_range(f, place, &set, before);
    }
  }
  copy_steps(f->path, f->best);
  copy_steps(f->trial, f->best);
  return gw_unlikeness_compare(f->least, before) < 0;
}

bool gw_fit_arguments(gw_shrink *shrink, gw_shrink_path path, gw_argument_place first,
                      gw_aspect last, gw_arena *arena) {
  size_t size = path.count * sizeof *path.items;
  fit f = {.shrink = shrink,
           .last = last,
           .arena = arena,
           .limit = shrink->work < GW_PROPOSAL_WORK / 2 ? shrink->work + FIT_WORK : 0,
           .path = path,
           .trial = {gw_copy(arena, path.items, size), path.count, 0},
           .best = {gw_copy(arena, path.items, size), path.count, 0}};
  f.least = measure_trial(&f);
  for (bool improved = true; improved && goes_on(&f);) improved = improve(&f, first);
  gw_arena_free(&f.scratch);
  return gw_dry_run_legal_steps(shrink, path) == path.count;
}
