#include "engine/check/trial.h"

#include <string.h>

#include "engine/graph/arguments.h"
#include "engine/graph/domains.h"
#include "engine/search/solver.h"
#include "graphwalker/task.h"

enum {
  MOVE_WORK = 6,
  HEAP_KEPT = 8 * 1024, /* Bytes of garbage, below which it is not worth a reset. */
};

/* The trial of one element in one state. */
typedef struct {
  gw_trials *trials;
  gw_move move;
  uint32_t from; /* The vertex, as the row has it. */
  gw_stepper stepper;
  gw_trial_result outcome;
  gw_arena *arena;
  gw_indexes *deltas;
  gw_tuples seen;         /* The deltas so far, if the element has parameters. */
  const uint32_t *wanted; /* If not NULL, the trial ends with the move that has this delta. */
} trial;

void gw_add_scripts_of_move(const gw_trials *trials, uint32_t element, gw_arena *arena,
                            gw_scripts *scripts) {
  gw_graph_element target = trials->graph->elements[gw_landing(trials->graph, element)];
  target.expect = NULL; /* It is read once for each state, not for each way there. */
  uint32_t kept = scripts->count;
  if (!gw_is_jump(trials->graph, element))
    gw_add_scripts_of(arena, &trials->graph->elements[element], scripts);
  gw_add_scripts_of(arena, &target, scripts);
  for (uint32_t i = kept; i < scripts->count; i++)
    if (gw_tracking_runs(trials->packing.tracking, scripts->items[i]))
      scripts->items[kept++] = scripts->items[i];
  scripts->count = kept;
}

static const bool *find_varying(gw_trials *trials, uint32_t edge, bool *is_read) {
  const gw_signature *signature = trials->graph->elements[edge].signature;
  bool *varies = GW_NEW(trials->arena, bool, signature->count);
  gw_scripts scripts = {0};
  gw_add_scripts_of_move(trials, edge, &trials->choices, &scripts);
  for (uint32_t i = 0; i < signature->count; i++) is_read[signature->items[i].slot] = false;
  for (uint32_t i = 0; i < scripts.count; i++)
    GW_EACH (slot, gw_script_describe(scripts.items[i])->reads) is_read[slot] = true;
  for (uint32_t i = 0; i < signature->count; i++) {
    uint32_t slot = signature->items[i].slot;
    varies[i] = is_read[slot] && trials->packing.tracking->tracked[slot];
  }
  return varies;
}

void gw_trials_begin(gw_trials *trials, gw_arena *arena, const gw_tracking *tracking) {
  const gw_graph *graph = tracking->subgraph->graph;
  *trials = (gw_trials){.arena = arena,
                        .graph = graph,
                        .machine = {.heap = &trials->heap},
                        .varies = GW_NEW(arena, const bool *, graph->element_count),
                        .lookaheads = gw_lookaheads_new(arena, graph, tracking->tracked),
                        .opened = GW_NEW(arena, bool, graph->element_count),
                        .sampled_edge = GW_NONE};
  gw_packing_begin(&trials->packing, tracking, &trials->machine.work);
  bool *is_read = GW_NEW(&trials->choices, bool, gw_program_slot_count(graph->program));
  for (uint32_t i = 0; i < graph->element_count; i++)
    if (graph->elements[i].signature) trials->varies[i] = find_varying(trials, i, is_read);
  for (uint32_t model = 0; model < graph->model_count; model++)
    for (uint32_t i = 0; i < graph->models[model].invariants.count; i++)
      gw_lookaheads_add_test(trials->lookaheads, graph->models[model].invariants.items[i]);
}

void gw_trials_end(gw_trials *trials) {
  gw_arena_free(&trials->packing.arena);
  gw_arena_free(&trials->heap);
  gw_arena_free(&trials->choices);
}

bool gw_trials_go_on(gw_trials *trials, size_t bytes) {
  if (trials->machine.work > trials->most_work) trials->limit = GW_WORK_LIMIT;
  if (bytes + trials->packing.arena.used > trials->most_bytes) trials->limit = GW_MEMORY_LIMIT;
  return !trials->limit && !trials->refused.script && !gw_task_cancelled();
}

static gw_stepper stepper_at(gw_trials *trials, const uint32_t *row) {
  gw_packing *packing = &trials->packing;
  gw_packing_load(packing, row);
  return (gw_stepper){.graph = trials->graph,
                      .machine = &trials->machine,
                      .state = {.slots = packing->slots, .position = gw_vertex_of_row(trials, row)},
                      .slots = packing->slots,
                      .runs = packing->tracking->whole ? NULL : gw_tracking_runs,
                      .context = packing->tracking,
                      .trusts_arguments = true};
}

static void begin_move(gw_trials *trials) {
  if (trials->heap.used > HEAP_KEPT) gw_arena_reset(&trials->heap);
  trials->machine.work += MOVE_WORK;
  gw_task_work(MOVE_WORK);
}

static void take_back(gw_trials *trials, uint32_t element, uint32_t *delta) {
  gw_scripts actions = trials->graph->elements[element].actions;
  for (uint32_t i = 0; i < actions.count; i++)
    GW_EACH (slot, gw_script_describe(actions.items[i])->writes)
      gw_packing_take_back(&trials->packing, slot, delta);
}

static void keep_arguments(trial *t) {
  const gw_signature *signature = t->trials->graph->elements[t->move.element].signature;
  if (t->move.arguments)
    t->move.arguments = gw_arguments_copy(t->trials->arena, signature, t->move.arguments);
}

static void refuse(trial *t, const gw_script *script) {
  keep_arguments(t);
  t->trials->refused = (gw_refused_move){script, t->move};
}

/* Returns whether more arguments are to be tried. */
static bool try_move(trial *t) {
  gw_trials *trials = t->trials;
  uint32_t element = t->move.element, target = gw_landing(trials->graph, element);
  gw_stepper *stepper = &t->stepper;
  gw_error ignored;
  begin_move(trials);
  stepper->state.position = t->from;
  stepper->checks = target != element;
  gw_move_result result = gw_move_begin(stepper, t->move, &ignored);
  if (result == GW_GUARD_CLOSED) return true;
  stepper->checks = false;
  if (result == GW_MOVED) result = gw_move_finish(stepper, &ignored);

  uint32_t width = trials->packing.width, first = t->deltas->count, any = 0;
  GW_PUSH(t->arena, t->deltas, element);
  GW_PUSH(t->arena, t->deltas, t->from ^ target);
  for (uint32_t i = 1; i < width; i++) GW_PUSH(t->arena, t->deltas, 0);
  uint32_t *delta = t->deltas->items + first + 1;
  take_back(trials, element, result == GW_MOVED ? delta : NULL);
  take_back(trials, target, result == GW_MOVED ? delta : NULL);
  if (result != GW_MOVED) {
    t->deltas->count = first;
    refuse(t, stepper->refusing_script);
    return false;
  }
  t->outcome.moved = trials->opened[element] = true;
  if (t->wanted) {
    t->deltas->count = first;
    return memcmp(delta, t->wanted, width * sizeof *delta) != 0;
  }
  for (uint32_t i = 0; i < width; i++) any |= delta[i];
  if (!any || (t->move.arguments && !gw_tuples_add_new(&t->seen, delta))) t->deltas->count = first;
  return !gw_packing_is_outgrown(&trials->packing);
}

static bool try_arguments(trial *t, const gw_value *arguments) {
  t->move.arguments = arguments;
  size_t bytes = t->arena->used + t->trials->choices.used;
  return try_move(t) && (t->wanted ? !gw_task_cancelled() : gw_trials_go_on(t->trials, bytes));
}

/* Counts through all points of the sets, as an odometer does. */
static bool try_all(trial *t, const gw_value_set *sets, uint32_t count) {
  gw_arena *arena = &t->trials->choices;
  int64_t *points = GW_NEW(arena, int64_t, count);
  gw_value *arguments = GW_NEW(arena, gw_value, count);
  for (uint32_t i = 0; i < count; i++) {
    points[i] = sets[i].low;
    arguments[i] = gw_value_at_point(arena, &sets[i], points[i], (gw_value){0});
  }
  while (try_arguments(t, arguments)) {
    uint32_t i = count;
    for (bool carries = true; carries;) {
      if (!i--) return true;
      carries = points[i] == sets[i].high;
      points[i] = carries ? sets[i].low : points[i] + 1;
      if (sets[i].low < sets[i].high)
        arguments[i] = gw_value_at_point(arena, &sets[i], points[i], (gw_value){0});
    }
  }
  return false;
}

/* The boundaries of the edge's own comparisons, and of the guards and invariants that follow. */
static void try_sample(trial *t, uint64_t size) {
  gw_trials *trials = t->trials;
  uint32_t edge = t->move.element;
  t->outcome.sampled = true;
  if (trials->sampled_edge == GW_NONE) {
    trials->sampled_edge = edge;
    trials->sampled_size = size;
  }
  gw_machine machine = {.heap = &trials->choices};
  gw_solutions found =
      gw_solve(&(gw_solver_request){.graph = trials->graph,
                                    .machine = &machine,
                                    .slots = trials->packing.loaded,
                                    .edge = edge,
                                    .slice = t->stepper.runs ? &t->stepper : NULL,
                                    .varies = trials->varies[edge],
                                    .lookahead = gw_lookahead_of(trials->lookaheads, edge)});
  trials->machine.work += machine.work;
  if (found.nearest) GW_PUSH(&trials->choices, &found.open, found.nearest);
  for (uint32_t i = 0; i < found.open.count; i++)
    if (!try_arguments(t, found.open.items[i])) return;
}

static void try_with_parameters(trial *t, const gw_signature *signature) {
  gw_trials *trials = t->trials;
  gw_arena_reset(&trials->choices);
  t->seen = (gw_tuples){.arena = &trials->choices, .width = trials->packing.width};
  gw_machine machine = {.heap = &trials->choices};
  gw_value_set *sets = GW_NEW(&trials->choices, gw_value_set, signature->count);
  uint64_t size = 1;
  bool endless = false;
  for (uint32_t i = 0; i < signature->count; i++) {
    gw_error ignored;
    if (!gw_value_set_at(&machine, signature, i, trials->packing.loaded, &sets[i], &ignored)) {
      refuse(t, signature->items[i].list);
      return;
    }
    uint64_t values = gw_value_set_size(&sets[i]);
    if (values && !trials->varies[t->move.element][i]) {
      sets[i].low = sets[i].high = gw_simplest_point(&sets[i]);
      continue;
    }
    endless |= values == GW_ENDLESS_SET;
    if (__builtin_mul_overflow(size, values, &size)) size = GW_ENDLESS_SET - 1;
  }
  trials->machine.work += machine.work + MOVE_WORK;
  if (size > trials->most_arguments)
    try_sample(t, endless ? GW_ENDLESS_SET : size);
  else if (size)
    try_all(t, sets, signature->count);
}

static void run(trial *t, const uint32_t *row, uint32_t element) {
  const gw_graph *graph = t->trials->graph;
  t->stepper = stepper_at(t->trials, row);
  t->from = row[0] & t->trials->packing.vertex_mask;
  t->move = gw_move_to(graph, t->stepper.state.position, element);
  if (graph->elements[element].signature)
    try_with_parameters(t, graph->elements[element].signature);
  else
    try_move(t);
}

gw_trial_result gw_try_element(gw_trials *trials, const uint32_t *row, uint32_t element,
                               gw_arena *arena, gw_indexes *deltas) {
  trial t = {.trials = trials, .arena = arena, .deltas = deltas};
  run(&t, row, element);
  return t.outcome;
}

gw_move gw_find_move(gw_trials *trials, const uint32_t *row, uint32_t element,
                     const uint32_t *delta) {
  if (!trials->graph->elements[element].signature)
    return gw_move_to(trials->graph, gw_vertex_of_row(trials, row), element);
  trial t = {
      .trials = trials, .arena = &trials->choices, .deltas = &(gw_indexes){0}, .wanted = delta};
  run(&t, row, element);
  keep_arguments(&t);
  return t.move;
}

static bool is_same(const void *check, const gw_script *script) { return check == script; }

bool gw_try_check(gw_trials *trials, const uint32_t *row, const gw_script *check) {
  gw_stepper stepper = stepper_at(trials, row);
  stepper.runs = is_same;
  stepper.context = check;
  stepper.checks = true;
  gw_error ignored;
  begin_move(trials);
  gw_move stay = {.element = stepper.state.position, .kind = GW_MOVE_START};
  if (gw_move_apply(&stepper, stay, &ignored) == GW_MOVED) return true;
  trials->refused = (gw_refused_move){check, {.element = GW_NONE}};
  return false;
}
