#include "engine/search/solver.h"

#include <math.h>
#include <string.h>

#include "engine/graph/arguments.h"
#include "engine/graph/groups.h"
#include "engine/search/tuples.h"
#include "graphwalker/random.h"
#include "graphwalker/task.h"

enum {
  /* So few arguments are all tried, since that is exact and no dearer than a search. */
  FEW_IN_A_RANGE = 32,
  FEW_IN_ALL = 256,
  /* The work for the guard or for one chain, a few milliseconds, and for all chains. */
  WORK_FOR_ONE = 600 * 1000,
  WORK_FOR_ALL = 4 * WORK_FOR_ONE,
  MOST_ORIGINS = 16,     /* That are searched from once the guard is open. */
  MOST_DATA_VALUES = 16, /* That are tried for one parameter, and as many literals. */
  BLIND_DRAWS = 32,      /* For a guard whose comparisons lead nowhere. */
  PLAIN_DRAWS = 4,       /* For a random step, before it searches. */
  BOUNDARY_ODDS = 8,     /* One random step in this many goes to a boundary. */
};

typedef struct {
  gw_probed probe;
  bool searched;
} origin;

typedef struct {
  const gw_solver_request *request;
  const gw_signature *signature;
  gw_arena *scratch;
  gw_machine machine; /* On `scratch`. */
  gw_prober prober;
  bool *varies;
  gw_solutions found; /* In `scratch` until the end. */
  double nearest_distance;
  gw_tuples kept; /* Hashes of the open arguments. */

  /* Of the search for one chain. */
  uint64_t limit;
  gw_tuples seen; /* Branches and boundaries. */
  GW_LIST(origin) origins;
  gw_probed best;
} solver;

static bool add_hash(gw_tuples *set, uint64_t hash) {
  return gw_tuples_add_new(set, (uint32_t[]){(uint32_t)hash, (uint32_t)(hash >> 32)});
}

static bool is_spent(const solver *s) { return s->machine.work > s->limit || gw_task_cancelled(); }

static void keep(solver *s, const gw_value *arguments) {
  uint64_t hash = 0;
  for (uint32_t i = 0; i < s->signature->count; i++)
    hash = gw_mix(hash + 1) ^ gw_value_hash(arguments[i]);
  if (add_hash(&s->kept, hash)) GW_PUSH(s->scratch, &s->found.open, arguments);
}

static void note_refusal(solver *s, const gw_probed *probe) {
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

/* Tries arguments. Open ones are kept if they show something new, or are `notable` in themselves.
 */
static void consider(solver *s, const gw_value *arguments, bool notable) {
  gw_probed probe = gw_probe_arguments(&s->prober, arguments, true);
  bool better = !s->best.arguments || is_better(&probe, &s->best);
  bool is_new = add_hash(&s->seen, branches_of(&probe)) || better;
  if (better) s->best = probe;
  if (is_new) GW_PUSH(s->scratch, &s->origins, (origin){.probe = probe});
  if (probe.result != GW_MOVED)
    note_refusal(s, &probe);
  else if (is_new || notable)
    keep(s, arguments);
}

static void consider_value(solver *s, const gw_probed *from, uint32_t parameter, gw_value value,
                           bool notable) {
  gw_value member;
  if (!is_spent(s) && gw_value_set_has(&s->prober.sets[parameter], value, &member))
    consider(s, gw_with_argument(&s->prober, from->arguments, parameter, member), notable);
}

static void consider_point(solver *s, const gw_probed *from, uint32_t parameter, int64_t point,
                           bool notable) {
  const gw_value_set *set = &s->prober.sets[parameter];
  if (is_spent(s) || point < set->low || point > set->high) return;
  gw_value value = gw_value_at_point(s->scratch, set, point, from->arguments[parameter]);
  consider(s, gw_with_argument(&s->prober, from->arguments, parameter, value), notable);
}

/* Where the argument itself is compared, the other side is worth a try: a string, or a number off
 * the grid. */
static void try_operands(solver *s, const gw_probed *from, uint32_t first, uint32_t parameter) {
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
static void try_data(solver *s, const gw_probed *from, uint32_t parameter, gw_value value,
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
static void try_literals(solver *s, const gw_probed *from, uint32_t parameter, const char *source) {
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
static void try_what_test_mentions(solver *s, const gw_probed *from, uint32_t parameter) {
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
static bool restore_equality(solver *s, const gw_probed *from, uint32_t equality, uint32_t other,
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
static void slide_along(solver *s, const gw_probed *from, uint32_t equality, uint32_t parameter,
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
        consider(s, probe.arguments, false);
    }
    return;
  }
}

static bool has_succeeded(const solver *s, const gw_probed *probe) {
  return probe->result == GW_MOVED &&
         (!s->prober.chain || !s->prober.chain->test || probe->passes_test);
}

static bool is_varied_range(const solver *s, uint32_t parameter) {
  return s->varies[parameter] && !gw_is_list(&s->prober.sets[parameter]);
}

/* For a test that fails after an equality which changing any one argument would undo. */
static void try_pairs(solver *s, const gw_probed *from) {
  for (uint32_t equality = 0; equality + 1 < from->comparisons.count; equality++) {
    double gap;
    if (!gw_comparison_gap(&from->comparisons.items[equality], &gap) || gap != 0) continue;
    for (uint32_t a = 0; a < s->signature->count && !is_spent(s); a++)
      for (uint32_t b = 0; b < s->signature->count && is_varied_range(s, a) && !is_spent(s); b++)
        if (a != b && is_varied_range(s, b)) slide_along(s, from, equality, a, b);
  }
}

static void try_range(solver *s, const gw_probed *from, uint32_t parameter, bool notable) {
  const gw_value_set *set = &s->prober.sets[parameter];
  /* The move's own comparisons were searched before any chain was. */
  uint32_t first = s->prober.chain && from->result == GW_MOVED ? from->first_of_chain : 0;
  consider_point(s, from, parameter, set->low, notable);
  consider_point(s, from, parameter, set->high, notable);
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

/* Varies each argument in turn. Until it has succeeded, it goes on from whatever is an improvement.
 */
static void search_from(solver *s, gw_probed from, bool notable) {
  for (uint32_t i = 0; i < s->signature->count && !is_spent(s); i++) {
    const gw_value_set *set = &s->prober.sets[i];
    if (!s->varies[i]) continue;
    const gw_value *best_before = s->best.arguments;
    if (gw_is_list(set))
      for (int64_t point = 0; point <= set->high; point++)
        consider_point(s, &from, i, point, notable);
    else
      try_range(s, &from, i, notable);
    if (notable || s->best.arguments == best_before) continue;
    if (has_succeeded(s, &s->best)) return;
    from = s->best;
  }
  if (!has_succeeded(s, &s->best) && from.arguments == s->best.arguments) try_pairs(s, &from);
}

/* The best that was not searched from yet, or NULL. */
static origin *next_origin(solver *s) {
  origin *next = NULL;
  for (uint32_t i = 0; i < s->origins.count; i++) {
    origin *candidate = &s->origins.items[i];
    if (!candidate->searched && (!next || is_better(&candidate->probe, &next->probe)))
      next = candidate;
  }
  s->machine.work += s->origins.count;
  return next;
}

/* Searches from `arguments` for the prober's chain, and gives the best that it finds. If `briefly`,
 * it ends at the first success. */
static gw_probed search(solver *s, const gw_value *arguments, bool briefly) {
  s->limit = s->machine.work + WORK_FOR_ONE;
  s->seen = (gw_tuples){.arena = s->scratch, .width = 2};
  s->origins.count = 0;
  s->best = (gw_probed){0};
  consider(s, arguments, !s->prober.chain);
  if (s->prober.chain && !s->prober.chain->test &&
      s->best.first_of_chain == s->best.comparisons.count)
    return s->best;
  uint32_t after_success = 0;
  for (origin *from; after_success < MOST_ORIGINS && !is_spent(s) &&
                     !(briefly && has_succeeded(s, &s->best)) && (from = next_origin(s));) {
    from->searched = true;
    /* Around the first open arguments, every value is worth keeping: an action may store it. */
    bool notable = !s->prober.chain && from->probe.result == GW_MOVED && !after_success;
    after_success += s->best.result == GW_MOVED;
    search_from(s, from->probe, notable);
  }
  return s->best;
}

static gw_value *simplest_arguments(solver *s) {
  gw_value *arguments = GW_NEW(s->scratch, gw_value, s->signature->count);
  for (uint32_t i = 0; i < s->signature->count; i++) {
    const gw_value_set *set = &s->prober.sets[i];
    if (gw_value_set_size(set))
      arguments[i] = gw_value_at_point(s->scratch, set, gw_simplest_point(set), arguments[i]);
  }
  return arguments;
}

/* Draws each argument with the earlier ones among the data, so that two are often equal. */
static gw_value *draw_arguments(solver *s, uint64_t *random) {
  gw_values slots = {s->prober.stepper.slots, gw_program_slot_count(s->request->graph->program), 0};
  gw_value *arguments = gw_alloc(s->scratch, s->signature->count * sizeof *arguments);
  for (uint32_t i = 0; i < s->signature->count; i++) {
    const gw_value_set *set = &s->prober.sets[i];
    arguments[i] =
        gw_value_set_size(set) ? gw_value_draw(s->scratch, set, slots, random) : (gw_value){0};
    slots.items[s->signature->items[i].slot] = arguments[i];
  }
  return arguments;
}

/* How many arguments there are, as far as they vary; GW_ENDLESS_SET if a range has more than
 * `most_in_range`. */
static uint64_t count_arguments(const solver *s, const bool *varies, uint64_t most_in_range) {
  uint64_t count = 1;
  for (uint32_t i = 0; i < s->signature->count; i++) {
    uint64_t size = varies[i] ? gw_value_set_size(&s->prober.sets[i]) : 1;
    if ((size > most_in_range && !gw_is_list(&s->prober.sets[i])) ||
        __builtin_mul_overflow(count, size, &count))
      return GW_ENDLESS_SET;
  }
  return count;
}

/* Tries all `count` arguments in turn, or if `briefly` until some are open. */
static void enumerate(solver *s, const bool *varies, uint64_t count, bool briefly) {
  gw_value *arguments = simplest_arguments(s);
  s->prober.runs_actions = false;
  uint64_t number = 0, limit = s->machine.work + count * WORK_FOR_ONE / FEW_IN_ALL + WORK_FOR_ALL;
  for (; number < count && s->machine.work <= limit && !(briefly && s->found.open.count) &&
         !gw_task_cancelled();
       number++) {
    uint64_t rest = number;
    for (uint32_t i = s->signature->count; i--;) {
      const gw_value_set *set = &s->prober.sets[i];
      if (!varies[i]) continue;
      arguments[i] = gw_value_at_point(
          s->scratch, set, set->low + (int64_t)(rest % gw_value_set_size(set)), arguments[i]);
      rest /= gw_value_set_size(set);
    }
    gw_probed probe = gw_probe_arguments(
        &s->prober, gw_copy(s->scratch, arguments, s->signature->count * sizeof *arguments),
        !s->found.open.count && count <= FEW_IN_ALL);
    if (probe.result == GW_MOVED)
      GW_PUSH(s->scratch, &s->found.open, probe.arguments);
    else if (count <= FEW_IN_ALL || !s->found.nearest || probe.result == GW_GUARD_FAILED)
      note_refusal(s, &probe);
  }
  s->found.complete = number == count && !(briefly && s->found.open.count);
}

static bool is_run(const solver *s, const gw_script *script) {
  const gw_stepper *slice = s->request->slice;
  return script && (!slice || slice->runs(slice->context, script));
}

/* Whether a term of the guard is false that reads no argument. */
static bool is_closed_anyway(solver *s) {
  const gw_graph *graph = s->request->graph;
  const gw_script *guard = graph->elements[s->request->edge].guard;
  for (uint32_t term = 0; is_run(s, guard) && term < gw_guard_term_count(guard); term++) {
    bool reads_argument = false;
    GW_EACH (slot, gw_guard_term_reads(guard, term))
      reads_argument |= gw_slot_describe(graph->program, slot)->is_parameter;
    if (!reads_argument && gw_guard_term_distance(&s->machine, guard, term, s->request->slots) > 0)
      return true;
  }
  return false;
}

/* The last resorts for a guard that search has not opened. */
static void insist(solver *s) {
  const gw_script *guard = s->request->graph->elements[s->request->edge].guard;
  bool *read = GW_NEW(s->scratch, bool, s->signature->count);
  for (uint32_t i = 0; i < s->signature->count; i++)
    GW_EACH (slot, gw_script_describe(guard)->reads)
      read[i] |= slot == s->signature->items[i].slot && s->varies[i];
  uint64_t count = count_arguments(s, read, s->request->most_tried_in_turn), random = 0;
  if (count <= s->request->most_tried_in_turn) {
    enumerate(s, read, count, true);
    return;
  }
  for (int i = 0; i < BLIND_DRAWS && s->request->most_tried_in_turn && !s->found.open.count; i++)
    consider(s, draw_arguments(s, &random), false);
}

/* Looks for open arguments from `start` on, and gives them or NULL. */
static const gw_value *open_guard(solver *s, const gw_value *start) {
  if (is_closed_anyway(s)) {
    s->prober.runs_actions = false;
    gw_probed probe = gw_probe_arguments(&s->prober, start, false);
    note_refusal(s, &probe);
    s->found.complete = true;
    return NULL;
  }
  search(s, start, true);
  if (!s->found.open.count) insist(s);
  return s->found.open.count ? s->found.open.items[0] : NULL;
}

static void solve(solver *s) {
  const gw_solver_request *request = s->request;
  uint64_t count = count_arguments(
      s, s->varies, request->most_enumerated ? request->most_enumerated : FEW_IN_A_RANGE);
  if (count <= FEW_IN_ALL || count <= request->most_enumerated) {
    enumerate(s, s->varies, count, false);
    return;
  }
  const gw_value *arguments = open_guard(s, simplest_arguments(s));
  if (!arguments) return;
  s->prober.runs_actions = request->lookahead != NULL;
  search(s, arguments, false);
  uint64_t limit = s->machine.work + WORK_FOR_ALL;
  for (uint32_t i = 0;
       request->lookahead && i < request->lookahead->chains.count && s->machine.work <= limit;
       i++) {
    s->prober.chain = &request->lookahead->chains.items[i];
    if (s->prober.chain->test && !is_run(s, s->prober.chain->test)) continue;
    /* The next chain begins with what suits this one, so that the same arguments may suit both. */
    gw_probed best = search(s, arguments, false);
    if (best.passes_test) arguments = best.arguments;
  }
}

/* False if the edge is closed by a list that is empty or fails. */
static bool begin(solver *s, const gw_solver_request *request, gw_arena *scratch) {
  const gw_signature *signature = request->graph->elements[request->edge].signature;
  s->request = request;
  s->signature = signature;
  s->scratch = scratch;
  s->machine = *request->machine;
  s->machine.heap = scratch;
  s->found = (gw_solutions){0};
  s->kept = (gw_tuples){.arena = scratch, .width = 2};
  s->origins.items = NULL;
  s->origins.count = s->origins.capacity = 0;
  s->varies = gw_alloc(scratch, signature->count * sizeof *s->varies);
  gw_prober *prober = &s->prober;
  gw_value_set *sets = gw_alloc(scratch, signature->count * sizeof *sets);
  prober->stepper =
      gw_stepper_on_copy(scratch, request->graph, &s->machine, (gw_state){.slots = request->slots});
  prober->stepper.trusts_arguments = true;
  prober->stepper.runs = request->slice ? request->slice->runs : NULL;
  prober->stepper.context = request->slice ? request->slice->context : NULL;
  prober->base = request->slots;
  prober->edge = request->edge;
  prober->sets = sets;
  prober->runs_actions = false;
  prober->chain = NULL;
  s->machine.work += gw_program_slot_count(request->graph->program) / 2;
  for (uint32_t i = 0; i < signature->count; i++) {
    /* A list that the slice cannot work out has no values, but does not close the edge. */
    bool is_known = !signature->items[i].list || is_run(s, signature->items[i].list);
    s->varies[i] = is_known && (!request->varies || request->varies[i]);
    if (!gw_value_set_at(&s->machine, signature, i, is_known ? request->slots : NULL, &sets[i],
                         &prober->err))
      s->found.failure = gw_copy_text(scratch, prober->err.message);
    s->found.complete = s->found.failure || (is_known && !gw_value_set_size(&sets[i]));
    if (s->found.complete) return false;
  }
  return true;
}

/* Moves the results to the request's machine. */
static gw_solutions end(solver *s) {
  gw_machine *machine = s->request->machine;
  gw_arena *heap = machine->heap;
  *machine = s->machine;
  machine->heap = heap;
  gw_solutions found = s->found;
  found.complete &= !machine->cut_short;
  found.failure = found.open.count ? NULL : gw_copy_text(heap, found.failure);
  found.open.items = (const gw_value **)gw_alloc(heap, found.open.count * sizeof *found.open.items);
  found.open.capacity = 0;
  for (uint32_t i = 0; i < found.open.count; i++)
    found.open.items[i] = gw_arguments_copy(heap, s->signature, s->found.open.items[i]);
  if (found.open.count)
    found.nearest = found.open.items[0];
  else if (found.nearest)
    found.nearest = gw_arguments_copy(heap, s->signature, found.nearest);
  return found;
}

gw_solutions gw_solve(const gw_solver_request *request) {
  gw_arena scratch = {0};
  solver s;
  if (begin(&s, request, &scratch)) solve(&s);
  gw_solutions found = end(&s);
  gw_arena_free(&scratch);
  return found;
}

/* Any of the open arguments that a search from `arguments` finds, for the edge's own comparisons or
 * for those of a random chain. */
static const gw_value *draw_boundary(solver *s, const gw_value *arguments,
                                     const gw_lookahead *lookahead, uint64_t *random) {
  uint32_t chain =
      gw_random_below(random, 2) ? gw_random_below(random, lookahead->chains.count + 1) : GW_NONE;
  s->prober.chain = chain < lookahead->chains.count ? &lookahead->chains.items[chain] : NULL;
  s->prober.runs_actions = true;
  s->found.open.count = 0;
  s->kept = (gw_tuples){.arena = s->scratch, .width = 2};
  if (s->prober.chain) {
    gw_probed best = search(s, arguments, true);
    if (best.passes_test && gw_random_below(random, 2)) return best.arguments;
  } else {
    gw_probed from = gw_probe_arguments(&s->prober, arguments, false);
    uint32_t parameter = gw_random_below(random, s->signature->count);
    const gw_value_set *set = &s->prober.sets[parameter];
    gw_boundaries found =
        gw_is_list(set) ? (gw_boundaries){0} : gw_find_boundaries(&s->prober, &from, 0, parameter);
    int64_t root = found.count ? found.items[gw_random_below(random, found.count)].point : 0;
    for (int64_t point = root - 1; found.count && point <= root + 1; point++) {
      if (point < set->low || point > set->high) continue;
      gw_probed probe = gw_probe_arguments(
          &s->prober,
          gw_with_argument(&s->prober, arguments, parameter,
                           gw_value_at_point(s->scratch, set, point, arguments[parameter])),
          false);
      if (probe.result == GW_MOVED) GW_PUSH(s->scratch, &s->found.open, probe.arguments);
    }
  }
  return s->found.open.count ? s->found.open.items[gw_random_below(random, s->found.open.count)]
                             : arguments;
}

/* Random open arguments; NULL if there are none, or the guard fails. */
static const gw_value *draw_open(solver *s, uint64_t *random) {
  gw_move move = {.element = s->request->edge};
  for (int i = 0; i < PLAIN_DRAWS; i++) {
    move.arguments = draw_arguments(s, random);
    gw_move_result result = gw_move_test(&s->prober.stepper, move, &s->prober.err);
    if (result == GW_MOVED) return move.arguments;
    if (result != GW_GUARD_FAILED) continue;
    gw_text text = {.arena = s->scratch};
    gw_text_add_format(&text, "%s, with the arguments ", s->prober.err.message);
    gw_arguments_print(&text, s->signature, move.arguments);
    s->found.failure = text.bytes;
    return NULL;
  }
  return open_guard(s, move.arguments)
             ? s->found.open.items[gw_random_below(random, s->found.open.count)]
             : NULL;
}

gw_solutions gw_solver_draw(const gw_solver_request *request, gw_lookaheads *lookaheads,
                            uint64_t *random) {
  solver s;
  const gw_value *arguments =
      begin(&s, request, request->machine->heap) ? draw_open(&s, random) : NULL;
  if (arguments && !gw_random_below(random, BOUNDARY_ODDS))
    arguments = draw_boundary(&s, arguments, gw_lookahead_of(lookaheads, request->edge), random);
  s.found.open.items = &arguments;
  s.found.open.count = arguments != NULL;
  return end(&s);
}
