/* Makes each argument simpler in turn, the first one first; later ones may change to make up for
 * it. The simpler values of an argument are the rungs of a ladder, from the simplest up to its own,
 * and bisection finds the lowest that still fails: O(log value) reruns, and one if it is free. */
#include <stdlib.h>
#include <string.h>

#include "engine/graph/domains.h"
#include "engine/shrink/likeness.h"

enum {
  /* Two arguments that must stay close can lower each other by little in each pass, for ever. */
  MOST_PASSES = 6,
  MOST_CLOSED_RUNGS = 64, /* That are climbed past, since a guard may allow only every nth value. */
  LISTED_IN_TURN = 8,     /* A list's order may mean nothing, so its first values are all tried. */
  FEWEST_RUNGS = 100,     /* A number's are whole, unless its range has fewer than this. */
};

typedef struct {
  gw_shrink *shrink;
  gw_arena *scratch;
  gw_argument_place place;
  gw_ladder_kind kind;
  gw_value_set set;
  gw_value value;
  int64_t unit;    /* Points from one rung to the next; negative for a negative number. */
  uint64_t height; /* The rung of `value`. */
} ladder;

/* A scripted list is empty here if the data is not known. */
static gw_value_set set_at(gw_shrink *shrink, gw_argument_place place, gw_arena *scratch) {
  const gw_signature *signature = gw_signature_of(shrink, shrink->shortest.items[place.step]);
  gw_data *data =
      signature->items[place.parameter].list
          ? gw_dry_run_data(shrink, (gw_shrink_path){shrink->shortest.items, place.step, 0})
          : NULL;
  gw_machine machine = {.heap = scratch};
  gw_value_set set;
  gw_error ignored;
  if (!gw_value_set_at(&machine, signature, place.parameter, data ? gw_data_slots(data) : NULL,
                       &set, &ignored))
    set.values.count = 0;
  gw_values borrowed = set.values;
  if (data) set.values.items = GW_NEW(scratch, gw_value, borrowed.count);
  for (uint32_t i = 0; data && i < borrowed.count; i++)
    set.values.items[i] = gw_value_copy(scratch, borrowed.items[i]);
  gw_data_free(data);
  return set;
}

static uint64_t index_in_list(gw_values list, gw_value value) {
  for (uint32_t i = 0; i < list.count; i++)
    if (gw_value_same(list.items[i], value)) return i;
  return 0;
}

static void measure_range(ladder *l) {
  int64_t point = gw_point_of(&l->set, l->value), simplest = gw_simplest_point(&l->set), unit = 1;
  while ((double)unit < l->set.parameter->scale &&
         (l->set.high - l->set.low) / unit / 10 >= FEWEST_RUNGS)
    unit *= 10;
  if (point != simplest)
    l->height = (uint64_t)((llabs(point) + unit - 1) / unit - llabs(simplest) / unit);
  l->unit = point < 0 ? -unit : unit;
}

static gw_value plain_text(const ladder *l) {
  return gw_value_at_point(l->scratch, &l->set, gw_point_of(&l->set, l->value), (gw_value){0});
}

static ladder ladder_at(gw_shrink *shrink, gw_argument_place place, gw_ladder_kind kind,
                        gw_arena *scratch) {
  ladder l = {.shrink = shrink,
              .scratch = scratch,
              .place = place,
              .kind = kind,
              .set = set_at(shrink, place, scratch),
              .value = gw_argument_at(shrink->shortest, place)};
  if (kind >= GW_ENDINGS && l.set.parameter->written.domain != GW_STRING_DOMAIN) return l;
  if (kind == GW_PLAIN_LETTERS)
    l.height = !gw_value_same(l.value, plain_text(&l));
  else if (gw_is_list(&l.set))
    l.height = index_in_list(l.set.values, l.value);
  else
    measure_range(&l);
  return l;
}

static gw_value ending_of(const ladder *l, int64_t length) {
  const char *text = gw_value_text(l->scratch, l->value), *end = text + strlen(text);
  for (int64_t extra = gw_point_of(&l->set, l->value) - length; extra > 0; extra--)
    text += gw_utf8_size(text, (size_t)(end - text));
  return gw_value_of_text(l->scratch, text);
}

static gw_value value_at(const ladder *l, uint64_t rung) {
  if (gw_is_list(&l->set)) return l->set.values.items[rung];
  if (l->kind == GW_PLAIN_LETTERS) return plain_text(l);
  int64_t point = gw_simplest_point(&l->set);
  if (rung) point = (point / l->unit + (int64_t)rung) * l->unit;
  return l->kind == GW_ENDINGS ? ending_of(l, point)
                               : gw_value_at_point(l->scratch, &l->set, point, l->value);
}

static gw_shrink_path copy_of_shortest(gw_shrink *shrink, gw_arena *scratch) {
  gw_shrink_path path = {0};
  gw_shrink_copy_steps(shrink, 0, shrink->shortest.count, scratch, &path);
  return path;
}

/* Most arguments do not matter, so runs of them become the simplest at once, and the runs double
 * for as long as that works. */
static gw_shrink_path with_simplest_run(ladder l, uint64_t count) {
  gw_shrink_path path = copy_of_shortest(l.shrink, l.scratch);
  for (gw_argument_place place = l.place; count && gw_seek_argument(l.shrink, path, &place);
       place.parameter++) {
    l = ladder_at(l.shrink, place, GW_ALONE, l.scratch);
    if (!l.height) continue;
    gw_set_argument(l.shrink, path, place, value_at(&l, 0), l.scratch);
    count--;
  }
  return path;
}

static gw_shrink_path with_rung(const ladder *l, uint64_t rung) {
  gw_shrink_path path = copy_of_shortest(l->shrink, l->scratch);
  if (l->kind == GW_ALONE)
    gw_set_argument(l->shrink, path, l->place, value_at(l, rung), l->scratch);
  else
    gw_rename_argument(l->shrink, path, l->place, value_at(l, rung), l->scratch);
  return path;
}

static int bit_length(uint64_t number) { return 64 - __builtin_clzll(number); }

/* It finds the order of magnitude first, so the reruns depend on the answer more than on the range.
 * After one descent a value is likely the lowest already, which the rung below it shows. */
static uint64_t next_rung(const ladder *l, const gw_simplify_cursor *at) {
  uint64_t height = l->height;
  if (!at->lowest) return 0;
  if ((at->passes || at->kind == GW_ALONE) && at->lowest == 1 && !at->descended) return height - 1;
  if (gw_is_list(&l->set) && at->lowest < LISTED_IN_TURN) return at->lowest;
  int low = bit_length(at->lowest), high = bit_length(height);
  if (high - low > 1) return UINT64_C(1) << ((low + high) / 2 - 1);
  return at->lowest + (height - at->lowest) / 2;
}

static bool is_legal(gw_shrink *shrink, gw_shrink_path path) {
  return gw_dry_run_legal_steps(shrink, path) == path.count;
}

/* Empty if no legal walk is found. */
static gw_shrink_path climb(const ladder *l, gw_simplify_cursor *at) {
  uint64_t first = at->rung = next_rung(l, at);
  gw_shrink_path path =
      at->doublings ? with_simplest_run(*l, UINT64_C(1) << at->doublings) : with_rung(l, first);
  if (at->doublings) return is_legal(l->shrink, path) ? path : (gw_shrink_path){0};
  gw_argument_place later = {l->place.step, l->place.parameter + 1};
  if (l->kind == GW_TOGETHER ? gw_fit_arguments(l->shrink, path, later, GW_LAST_TIES, l->scratch)
                             : is_legal(l->shrink, path))
    return path;
  while (at->rung + 1 < l->height && at->rung - first < MOST_CLOSED_RUNGS) {
    path = with_rung(l, ++at->rung);
    if (is_legal(l->shrink, path)) return path;
  }
  return (gw_shrink_path){0};
}

void gw_simplify_learn(gw_simplify_cursor *at, bool reproduced) {
  at->simplified |= reproduced;
  at->descended |= reproduced;
  if (reproduced && at->rung == 0 && at->kind == GW_TOGETHER)
    at->doublings += at->doublings < GW_MOST_DOUBLINGS;
  else if (!reproduced && at->doublings)
    at->doublings--;
  else if (!reproduced)
    at->lowest = at->rung + 1;
}

static void next_ladder(gw_simplify_cursor *at) {
  at->kind = (at->kind + 1) % GW_LADDER_KINDS;
  at->place.parameter += at->kind == 0;
  at->lowest = 0;
  at->descended = false;
}

static void end_pass(gw_shrink *shrink) {
  gw_simplify_cursor *at = &shrink->simplify;
  bool again = at->simplified && at->passes + 1 < MOST_PASSES;
  shrink->incomplete |= at->simplified && !again;
  shrink->stage = again ? GW_MERGING : GW_DROPPING_CYCLES;
  shrink->cycle = (gw_cycle_cursor){.laps = 1};
  *at = (gw_simplify_cursor){.passes = at->passes + 1, .length = shrink->shortest.count};
}

gw_shrink_path gw_simplify_propose(gw_shrink *shrink, gw_arena *scratch) {
  gw_simplify_cursor *at = &shrink->simplify;
  if (!gw_seek_argument(shrink, shrink->shortest, &at->place)) {
    end_pass(shrink);
    return (gw_shrink_path){0};
  }
  ladder l = ladder_at(shrink, at->place, at->kind, scratch);
  shrink->work++;
  if (at->lowest >= l.height) {
    next_ladder(at);
    return (gw_shrink_path){0};
  }
  if (at->kind != GW_TOGETHER) at->doublings = 0;
  gw_shrink_path path = climb(&l, at);
  if (path.count && gw_shrink_is_untried(shrink, path)) return path;
  gw_simplify_learn(at, false);
  return (gw_shrink_path){0};
}
