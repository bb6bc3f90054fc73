#include "engine/search/generational.h"

#include <math.h>
#include <string.h>

#include "engine/graph/groups.h"
#include "graphwalker/random.h"
#include "graphwalker/task.h"

enum {
  MOST_NOTABLE =
      64, /* Values of one list that are tried once no test needs more: each is an arc. */
  MOST_ORIGINS = 16,     /* That are searched from once the guard is open. */
  MOST_DATA_VALUES = 16, /* That are tried for one parameter, and as many literals. */
};

static bool add_hash(gw_tuples *set, uint64_t hash) {
  return gw_tuples_add_new(set, (uint32_t[]){(uint32_t)hash, (uint32_t)(hash >> 32)});
}

static bool is_spent(const gw_solver *s) {
  return s->machine.work > s->limit || gw_task_cancelled();
}

static void keep(gw_solver *s, const gw_value *arguments) {
  uint64_t hash = 0;
  for (uint32_t i = 0; i < s->signature->count; i++)
    hash = gw_mix(hash + 1) ^ gw_value_hash(arguments[i]);
  if (add_hash(&s->kept, hash)) GW_PUSH(s->scratch, &s->found.open, arguments);
}

void gw_solver_note_refusal(gw_solver *s, const gw_probed *probe) {
  if (probe->result == GW_GUARD_FAILED && !s->found.failure)
    s->found.failure = gw_copy_text(s->scratch, s->prober.err.message);
  if (s->found.nearest && probe->distance >= s->nearest_distance) return;
  s->found.nearest = probe->arguments;
  s->nearest_distance = probe->distance;
}

/* How each comparison came out, which stands for the branches that the scripts took. */
static uint64_t branches_of(const gw_probed *probe) {
  uint64_t hash = 2 * (uint64_t)probe->result + probe->passes_test;
  for (uint32_t i = 0; i < probe->comparisons.count; i++) {
    const gw_comparison *made = &probe->comparisons.items[i];
    double gap;
    uint64_t outcome = gw_comparison_gap(made, &gap)
                           ? (uint64_t)(gap > 0) + (gap >= 0)
                           : made->left.type <= GW_STRING && made->right.type <= GW_STRING &&
                                 gw_value_same(made->left, made->right);
    hash = gw_mix(hash + 1) ^ outcome;
  }
  return gw_mix(hash);
}

static bool is_better(const gw_probed *a, const gw_probed *b) {
  if ((a->result == GW_MOVED) != (b->result == GW_MOVED)) return a->result == GW_MOVED;
  return a->distance < b->distance;
}

void gw_solver_consider(gw_solver *s, const gw_value *arguments, bool notable) {
  gw_probed probe = gw_probe_arguments(&s->prober, arguments, true);
  bool better = !s->best.arguments || is_better(&probe, &s->best);
  bool is_new = add_hash(&s->seen, branches_of(&probe)) || better;
  if (better) s->best = probe;
  if (is_new) GW_PUSH(s->scratch, &s->origins, (gw_origin){.probe = probe});
  if (probe.result != GW_MOVED)
    gw_solver_note_refusal(s, &probe);
  else if (is_new || notable)
    keep(s, arguments);
}

static void consider_value(gw_solver *s, const gw_probed *from, uint32_t parameter, gw_value value,
                           bool notable) {
  gw_value member;
  if (!is_spent(s) && gw_value_set_has(&s->prober.sets[parameter], value, &member))
    gw_solver_consider(s, gw_with_argument(&s->prober, from->arguments, parameter, member),
                       notable);
}

static void consider_point(gw_solver *s, const gw_probed *from, uint32_t parameter, int64_t point,
                           bool notable) {
  const gw_value_set *set = &s->prober.sets[parameter];
  if (is_spent(s) || point < set->low || point > set->high) return;
  gw_value value = gw_value_at_point(s->scratch, set, point, from->arguments[parameter]);
  gw_solver_consider(s, gw_with_argument(&s->prober, from->arguments, parameter, value), notable);
}

/* Where the argument itself is compared, the other side is worth a try: a string, or a number off
 * the grid. */
static void try_operands(gw_solver *s, const gw_probed *from, uint32_t first, uint32_t parameter) {
  gw_value argument = from->arguments[parameter];
  for (uint32_t i = first; i < from->comparisons.count; i++) {
    gw_value sides[] = {from->comparisons.items[i].left, from->comparisons.items[i].right};
    for (int side = 0; side < 2; side++)
      if (sides[side].type == argument.type && sides[!side].type <= GW_STRING &&
          gw_value_same(sides[side], argument))
        consider_value(s, from, parameter, sides[!side], false);
  }
}

/* Keys and items of the data, which an argument may have to look up. */
static void try_data(gw_solver *s, const gw_probed *from, uint32_t parameter, gw_value value,
                     uint32_t *left) {
  gw_values inside;
  if (!gw_value_items(value, &inside) && !gw_value_entries(value, &inside)) return;
  for (uint32_t i = 0; i < inside.count && *left; i++) {
    --*left;
    consider_value(s, from, parameter, inside.items[i], false);
    try_data(s, from, parameter, inside.items[i], left);
  }
}

/* The quoted texts of a script, for tests such as `name.startsWith("x-")` that compare nothing.
 * Each is tried alone, and before and after the argument. */
static void try_literals(gw_solver *s, const gw_probed *from, uint32_t parameter,
                         const char *source) {
  const gw_value_set *set = &s->prober.sets[parameter];
  const char *now = gw_value_text(s->scratch, from->arguments[parameter]);
  for (int left = MOST_DATA_VALUES; left && (source = strpbrk(source, "\"'")); left--) {
    const char *end = strchr(source + 1, *source);
    if (!end) return;
    const char *literal = gw_copy_span(s->scratch, source + 1, (size_t)(end - source - 1));
    const char *texts[] = {literal, gw_format(s->scratch, "%s%s", literal, now),
                           gw_format(s->scratch, "%s%s", now, literal)};
    for (size_t i = 0; i < GW_COUNT(texts); i++) {
      gw_value text = gw_value_of_text(s->scratch, texts[i]);
      int64_t length = gw_point_of(set, text);
      length = length < set->low ? set->low : length > set->high ? set->high : length;
      consider_value(s, from, parameter, gw_value_at_point(s->scratch, set, length, text), false);
    }
    source = end + 1;
  }
}

/* What the test that is still to be passed reads or spells. */
static void try_what_test_mentions(gw_solver *s, const gw_probed *from, uint32_t parameter) {
  const gw_script *test = from->result != GW_MOVED
                              ? s->request->graph->elements[s->request->edge].guard
                          : s->prober.chain && !from->passes_test ? s->prober.chain->test
                                                                  : NULL;
  if (!test) return;
  const gw_script_facts *facts = gw_script_describe(test);
  uint32_t left = MOST_DATA_VALUES;
  GW_EACH (slot, facts->reads) try_data(s, from, parameter, s->request->slots[slot], &left);
  if (from->arguments[parameter].type == GW_STRING) try_literals(s, from, parameter, facts->source);
}

/* With `parameter` at a new point, moves another argument so that the sides of the comparison
 * `equality` meet again. */
static bool restore_equality(gw_solver *s, const gw_probed *from, uint32_t equality, uint32_t other,
                             const gw_value *arguments, gw_probed *restored) {
  gw_probed moved = gw_probe_arguments(&s->prober, arguments, false);
  const gw_comparison *same = gw_same_comparison(from, equality, &moved);
  if (!same) return false;
  uint32_t index = (uint32_t)(same - moved.comparisons.items);
  gw_boundaries found = gw_find_boundaries(&s->prober, &moved, index, other);
  if (!found.count || found.items[0].comparison != index) return false;
  gw_value value =
      gw_value_at_point(s->scratch, &s->prober.sets[other], found.items[0].point, arguments[other]);
  *restored =
      gw_probe_arguments(&s->prober, gw_with_argument(&s->prober, arguments, other, value), false);
  return true;
}

/* For `a + b == 100 && a - b == 20`: slides along the equality, with `other` following `parameter`,
 * to where the last comparison's sides would meet if all is linear. */
static void slide_along(gw_solver *s, const gw_probed *from, uint32_t equality, uint32_t parameter,
                        uint32_t other) {
  const gw_value_set *set = &s->prober.sets[parameter];
  uint32_t last = from->comparisons.count - 1;
  int64_t start = gw_point_of(set, from->arguments[parameter]);
  double gap, gap_after;
  if (!gw_comparison_gap(&from->comparisons.items[last], &gap)) return;
  for (int64_t step = 1; step >= -1; step -= 2) {
    gw_probed probe;
    if (start + step < set->low || start + step > set->high) continue;
    gw_value value = gw_value_at_point(s->scratch, set, start + step, from->arguments[parameter]);
    if (!restore_equality(s, from, equality, other,
                          gw_with_argument(&s->prober, from->arguments, parameter, value), &probe))
      continue;
    const gw_comparison *same = gw_same_comparison(from, last, &probe);
    if (!same || !gw_comparison_gap(same, &gap_after) || gap_after == gap) continue;
    double root = (double)start + round(gap / (gap - gap_after) * (double)step);
    for (int beside = -1; beside <= 1; beside++) {
      if (root + beside < (double)set->low || root + beside > (double)set->high) continue;
      value =
          gw_value_at_point(s->scratch, set, (int64_t)root + beside, from->arguments[parameter]);
      if (restore_equality(s, from, equality, other,
                           gw_with_argument(&s->prober, from->arguments, parameter, value), &probe))
        gw_solver_consider(s, probe.arguments, false);
    }
    return;
  }
}

static bool has_succeeded(const gw_solver *s, const gw_probed *probe) {
  return probe->result == GW_MOVED &&
         (!s->prober.chain || !s->prober.chain->test || probe->passes_test);
}

static bool is_varied_range(const gw_solver *s, uint32_t parameter) {
  return s->varies[parameter] && !gw_is_list(&s->prober.sets[parameter]);
}

/* For a test that fails after an equality which changing any one argument would undo. */
static void try_pairs(gw_solver *s, const gw_probed *from) {
  for (uint32_t equality = 0; equality + 1 < from->comparisons.count; equality++) {
    double gap;
    if (!gw_comparison_gap(&from->comparisons.items[equality], &gap) || gap != 0) continue;
    for (uint32_t a = 0; a < s->signature->count && !is_spent(s); a++)
      for (uint32_t b = 0; b < s->signature->count && is_varied_range(s, a) && !is_spent(s); b++)
        if (a != b && is_varied_range(s, b)) slide_along(s, from, equality, a, b);
  }
}

static void try_range(gw_solver *s, const gw_probed *from, uint32_t parameter, bool notable) {
  const gw_value_set *set = &s->prober.sets[parameter];
  /* The move's own comparisons were searched before any chain was. */
  uint32_t first = s->prober.chain && from->result == GW_MOVED ? from->first_of_chain : 0;
  consider_point(s, from, parameter, set->low, notable);
  consider_point(s, from, parameter, set->high, notable);
  if (notable) consider_point(s, from, parameter, set->low + (set->high - set->low) / 2, true);
  if (set->parameter->written.domain != GW_INTEGER_DOMAIN) try_operands(s, from, first, parameter);
  gw_boundaries found = gw_find_boundaries(&s->prober, from, first, parameter);
  for (uint32_t i = 0; i < found.count; i++) {
    bool is_new =
        add_hash(&s->seen, (uint64_t)found.items[i].comparison << 32 | parameter << 1 | notable);
    for (int beside = -1; beside <= 1; beside++)
      consider_point(s, from, parameter, found.items[i].point + beside, is_new);
  }
  try_what_test_mentions(s, from, parameter);
}

/* The work may run out in a long list, so what it is compared with comes first. */
static void try_list(gw_solver *s, const gw_probed *from, uint32_t parameter, bool notable) {
  int64_t last = s->prober.sets[parameter].high, stride = last / MOST_NOTABLE + 1;
  try_operands(s, from, 0, parameter);
  for (int64_t point = 0; point <= last && !is_spent(s);
       point += has_succeeded(s, &s->best) ? stride : 1)
    consider_point(s, from, parameter, point, notable);
}

/* Varies each argument in turn. Until it has succeeded, it goes on from whatever is an improvement.
 */
static void search_from(gw_solver *s, gw_probed from, bool notable) {
  for (uint32_t i = 0; i < s->signature->count && !is_spent(s); i++) {
    const gw_value_set *set = &s->prober.sets[i];
    if (!s->varies[i]) continue;
    const gw_value *best_before = s->best.arguments;
    if (gw_is_list(set))
      try_list(s, &from, i, notable);
    else
      try_range(s, &from, i, notable);
    if (notable || s->best.arguments == best_before) continue;
    if (has_succeeded(s, &s->best)) return;
    from = s->best;
  }
  if (!has_succeeded(s, &s->best) && from.arguments == s->best.arguments) try_pairs(s, &from);
}

/* The best that was not searched from yet, or NULL. */
static gw_origin *next_origin(gw_solver *s) {
  gw_origin *next = NULL;
  for (uint32_t i = 0; i < s->origins.count; i++) {
    gw_origin *candidate = &s->origins.items[i];
    if (!candidate->searched && (!next || is_better(&candidate->probe, &next->probe)))
      next = candidate;
  }
  s->machine.work += s->origins.count;
  return next;
}

gw_probed gw_solver_search(gw_solver *s, const gw_value *arguments, bool briefly) {
  s->limit = s->machine.work + GW_SOLVER_WORK;
  s->seen = (gw_tuples){.arena = s->scratch, .width = 2};
  s->origins.count = 0;
  s->best = (gw_probed){0};
  gw_solver_consider(s, arguments, !s->prober.chain);
  if (s->prober.chain && !s->prober.chain->test &&
      s->best.first_of_chain == s->best.comparisons.count)
    return s->best;
  uint32_t after_success = 0;
  for (gw_origin *from; after_success < MOST_ORIGINS && !is_spent(s) &&
                        !(briefly && has_succeeded(s, &s->best)) && (from = next_origin(s));) {
    from->searched = true;
    /* Around the first open arguments, every value is worth keeping: an action may store it. */
    bool notable = !s->prober.chain && from->probe.result == GW_MOVED && !after_success;
    after_success += s->best.result == GW_MOVED;
    search_from(s, from->probe, notable);
  }
  return s->best;
}
