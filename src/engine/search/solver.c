#include "engine/search/solver.h"

#include "engine/graph/arguments.h"
#include "engine/graph/groups.h"
#include "engine/search/generational.h"
#include "graphwalker/random.h"
#include "graphwalker/task.h"

enum {
  /* So few arguments are all tried, since that is exact and no dearer than a search. */
  FEW_IN_A_RANGE = 32,
  FEW_IN_ALL = 256,
  WORK_FOR_ALL = 4 * GW_SOLVER_WORK, /* For all chains of an edge. */
  BLIND_DRAWS = 32,                  /* For a guard whose comparisons lead nowhere. */
  PLAIN_DRAWS = 4,                   /* For a random step, before it searches. */
  BOUNDARY_ODDS = 8,                 /* One random step in this many goes to a boundary. */
};

static gw_value *simplest_arguments(gw_solver *s) {
  gw_value *arguments = GW_NEW(s->scratch, gw_value, s->signature->count);
  for (uint32_t i = 0; i < s->signature->count; i++) {
    const gw_value_set *set = &s->prober.sets[i];
    if (gw_value_set_size(set))
      arguments[i] = gw_value_at_point(s->scratch, set, gw_simplest_point(set), arguments[i]);
  }
  return arguments;
}

/* Draws each argument with the earlier ones among the data, so that two are often equal. */
static gw_value *draw_arguments(gw_solver *s, uint64_t *random) {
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
static uint64_t count_arguments(const gw_solver *s, const bool *varies, uint64_t most_in_range) {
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
static void enumerate(gw_solver *s, const bool *varies, uint64_t count, bool briefly) {
  gw_value *arguments = simplest_arguments(s);
  s->prober.runs_actions = false;
  uint64_t number = 0, limit = s->machine.work + count * GW_SOLVER_WORK / FEW_IN_ALL + WORK_FOR_ALL;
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
      gw_solver_note_refusal(s, &probe);
  }
  s->found.complete = number == count && !(briefly && s->found.open.count);
}

static bool is_run(const gw_solver *s, const gw_script *script) {
  const gw_stepper *slice = s->request->slice;
  return script && (!slice || slice->runs(slice->context, script));
}

/* Whether a term of the guard is false that reads no argument. */
static bool is_closed_anyway(gw_solver *s) {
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
static void insist(gw_solver *s) {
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
    gw_solver_consider(s, draw_arguments(s, &random), false);
}

/* Looks for open arguments from `start` on, and gives them or NULL. */
static const gw_value *open_guard(gw_solver *s, const gw_value *start) {
  if (is_closed_anyway(s)) {
    s->prober.runs_actions = false;
    gw_probed probe = gw_probe_arguments(&s->prober, start, false);
    gw_solver_note_refusal(s, &probe);
    s->found.complete = true;
    return NULL;
  }
  gw_solver_search(s, start, true);
  if (!s->found.open.count) insist(s);
  return s->found.open.count ? s->found.open.items[0] : NULL;
}

static void solve(gw_solver *s) {
  const gw_solver_request *request = s->request;
  s->found.count = count_arguments(s, s->varies, GW_ENDLESS_SET);
  uint64_t count = count_arguments(
      s, s->varies, request->most_enumerated ? request->most_enumerated : FEW_IN_A_RANGE);
  if (count <= FEW_IN_ALL || count <= request->most_enumerated) {
    enumerate(s, s->varies, count, false);
    return;
  }
  const gw_value *arguments = open_guard(s, simplest_arguments(s));
  if (!arguments) return;
  s->prober.runs_actions = request->lookahead != NULL;
  gw_solver_search(s, arguments, false);
  uint64_t limit = s->machine.work + WORK_FOR_ALL;
  for (uint32_t i = 0;
       request->lookahead && i < request->lookahead->chains.count && s->machine.work <= limit;
       i++) {
    s->prober.chain = &request->lookahead->chains.items[i];
    if (s->prober.chain->test && !is_run(s, s->prober.chain->test)) continue;
    /* The next chain begins with what suits this one, so that the same arguments may suit both. */
    gw_probed best = gw_solver_search(s, arguments, false);
    if (best.passes_test) arguments = best.arguments;
  }
}

/* False if the edge is closed by a list that is empty or fails. */
static bool begin(gw_solver *s, const gw_solver_request *request, gw_arena *scratch) {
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
static gw_solutions end(gw_solver *s) {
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
  gw_solver s;
  if (begin(&s, request, &scratch)) solve(&s);
  gw_solutions found = end(&s);
  gw_arena_free(&scratch);
  return found;
}

/* Any of the open arguments that a search from `arguments` finds, for the edge's own comparisons or
 * for those of a random chain. */
static const gw_value *draw_boundary(gw_solver *s, const gw_value *arguments,
                                     const gw_lookahead *lookahead, uint64_t *random) {
  uint32_t chain =
      gw_random_below(random, 2) ? gw_random_below(random, lookahead->chains.count + 1) : GW_NONE;
  s->prober.chain = chain < lookahead->chains.count ? &lookahead->chains.items[chain] : NULL;
  s->prober.runs_actions = true;
  s->found.open.count = 0;
  s->kept = (gw_tuples){.arena = s->scratch, .width = 2};
  if (s->prober.chain) {
    gw_probed best = gw_solver_search(s, arguments, true);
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
static const gw_value *draw_open(gw_solver *s, uint64_t *random) {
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
  gw_solver s;
  const gw_value *arguments =
      begin(&s, request, request->machine->heap) ? draw_open(&s, random) : NULL;
  uint32_t odds = request->boundary_odds ? request->boundary_odds : BOUNDARY_ODDS;
  if (arguments && !gw_random_below(random, odds))
    arguments = draw_boundary(&s, arguments, gw_lookahead_of(lookaheads, request->edge), random);
  s.found.open.items = &arguments;
  s.found.open.count = arguments != NULL;
  return end(&s);
}
