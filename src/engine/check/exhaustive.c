#include "engine/check/exhaustive.h"

#include <assert.h>
#include <string.h>

#include "engine/check/successors.h"
#include "engine/graph/arguments.h"
#include "engine/graph/domains.h"
#include "graphwalker/task.h"

enum {
  STATE_WORK = 6,        /* To look a state up. */
  BATCH = 64,            /* So many wait while their buckets are fetched from memory. */
  MOST_STATES = 1 << 30, /* A table has twice as many buckets, which a word must count. */
};

typedef struct {
  gw_arena *arena, scratch, state_arena;
  const gw_graph *graph;
  gw_successors successors;
  gw_trials *trials;
  gw_tuples states; /* The first is the one before the start. */
  gw_indexes parents;
  gw_indexes deltas;  /* Of the latest expansion. */
  gw_indexes waiting; /* Each is a parent and then a row. */
  uint32_t faulty;    /* The state that `trials->refused` is about. */
  gw_indexes stuck;   /* The states with no open edge, */
  gw_pairs jumps_to;  /* and by the target of each of their jumps, the state itself. */
  gw_exhaustion found;
} search;

/* What is tried in a state: the bundles of a kind, or else a start element. */
typedef struct {
  gw_bundle_kind kind;
  uint32_t start;
} way;
static const way by_edges = {GW_BY_EDGES, GW_NONE}, by_jumps = {GW_BY_JUMPS, GW_NONE};

static const uint32_t *row_of(const search *s, uint32_t state) {
  return gw_tuple(&s->states, state);
}

static uint32_t vertex_of(const search *s, uint32_t state) {
  return gw_vertex_of_row(s->trials, row_of(s, state));
}

static bool goes_on(search *s) {
  /* To grow, the table takes as much again, and for a moment a quarter more. */
  size_t table = s->state_arena.used, growth = table + table / 4;
  if (s->states.count == MOST_STATES) s->trials->limit = GW_MEMORY_LIMIT;
  return gw_trials_go_on(s->trials, table + (gw_tuples_is_full(&s->states) ? growth : 0) +
                                        s->scratch.used + s->successors.memo_arena.used);
}

static void add_state(search *s, uint32_t parent, const uint32_t *row) {
  if (!gw_tuples_add_new(&s->states, row)) return;
  GW_PUSH(&s->state_arena, &s->parents, parent);
  s->trials->opened[gw_vertex_of_row(s->trials, row)] = true;
  gw_successors_add(&s->successors, row, GW_BY_CHECKS, &s->scratch, &(gw_indexes){0});
  if (s->trials->refused.script) s->faulty = s->states.count - 1;
}

static void add_waiting(search *s) {
  uint32_t stride = 1 + s->states.width;
  uint64_t work = (uint64_t)s->waiting.count / stride * STATE_WORK + s->waiting.count / 4;
  for (uint32_t i = 0; i < s->waiting.count && goes_on(s); i += stride)
    add_state(s, s->waiting.items[i], &s->waiting.items[i + 1]);
  s->waiting.count = 0;
  s->trials->machine.work += work;
  gw_task_work(work);
  gw_task_stage("searching states", s->states.count, 0);
}

static void widen(search *s) {
  gw_successors_widen(&s->successors);
  gw_arena old_arena = s->state_arena;
  gw_tuples old = s->states;
  s->state_arena = (gw_arena){0};
  s->states = (gw_tuples){.arena = &s->state_arena, .width = s->trials->packing.width};
  uint32_t *row = GW_NEW(&old_arena, uint32_t, s->states.width);
  for (uint32_t i = 0; i < old.count; i++)
    gw_tuples_add(&s->states, memcpy(row, gw_tuple(&old, i), old.width * sizeof *row));
  s->parents.capacity = 0; /* The list now borrows, so a push copies it to the new arena. */
  GW_PUSH(&s->state_arena, &s->parents, 0);
  s->parents.count--;
  s->trials->machine.work += (uint64_t)old.count * (STATE_WORK + old.width);
  gw_arena_free(&old_arena);
}

/* Fills `deltas`. */
static gw_trial_result try_way(search *s, uint32_t state, way by) {
  for (;;) {
    s->deltas.count = 0;
    const uint32_t *row = row_of(s, state);
    gw_trial_result trial =
        by.start == GW_NONE
            ? gw_successors_add(&s->successors, row, by.kind, &s->scratch, &s->deltas)
            : gw_try_element(s->trials, row, by.start, &s->scratch, &s->deltas);
    if (s->trials->refused.script && s->faulty == GW_NONE) s->faulty = state;
    if (!gw_packing_is_outgrown(&s->trials->packing)) return trial;
    /* The rows that wait are right, but too short for the table once it is widened. */
    gw_indexes narrow = s->waiting;
    uint32_t stride = 1 + s->states.width;
    widen(s);
    s->waiting = (gw_indexes){0};
    for (uint32_t i = 0; i < narrow.count; i += stride)
      for (uint32_t k = 0; k <= s->states.width; k++)
        GW_PUSH(&s->scratch, &s->waiting, k < stride ? narrow.items[i + k] : 0);
  }
}

/* Turns the delta of the entry at `index` into the row that it leads to. */
static uint32_t *apply_delta(search *s, uint32_t state, uint32_t index) {
  uint32_t *delta = &s->deltas.items[index + 1];
  const uint32_t *row = row_of(s, state);
  for (uint32_t i = 0; i < s->states.width; i++) delta[i] ^= row[i];
  return delta;
}

static gw_trial_result expand(search *s, uint32_t state, way by) {
  gw_trial_result trial = try_way(s, state, by);
  uint32_t width = s->states.width;
  for (uint32_t i = 0; i < s->deltas.count; i += 1 + width) {
    const uint32_t *row = apply_delta(s, state, i);
    gw_tuples_prefetch(&s->states, row);
    GW_PUSH(&s->scratch, &s->waiting, state);
    for (uint32_t k = 0; k < width; k++) GW_PUSH(&s->scratch, &s->waiting, row[k]);
    if (s->waiting.count >= BATCH * (1 + width)) add_waiting(s);
  }
  return trial;
}

static void note_stuck(search *s, uint32_t state) {
  try_way(s, state, by_jumps);
  if (!goes_on(s)) return;
  GW_PUSH(&s->scratch, &s->stuck, state);
  for (uint32_t i = 0; i < s->deltas.count; i += 1 + s->states.width)
    GW_PUSH(&s->scratch, &s->jumps_to,
            (gw_pair){gw_tuples_find(&s->states, apply_delta(s, state, i)), state});
}

/* From the states that are numbered `first` and up. */
static void search_levels(search *s, uint32_t first) {
  bool has_jumps = s->graph->shared_set_count && s->graph->model_count > 1;
  while (first < s->states.count) {
    for (uint32_t state = first; has_jumps && state < s->states.count && goes_on(s); state++) {
      expand(s, state, by_jumps);
      add_waiting(s);
    }
    uint32_t end = s->states.count;
    for (; first < end && goes_on(s); first++) {
      gw_trial_result trial = expand(s, first, by_edges);
      if (!trial.moved && !trial.sampled && goes_on(s)) note_stuck(s, first);
    }
    add_waiting(s);
    if (!goes_on(s)) return;
    s->found.depth += first < s->states.count && !s->found.restarted;
  }
}

/* Takes a start element from the states before `end`. */
static void search_from(search *s, uint32_t start, uint32_t from, uint32_t end) {
  uint32_t first = s->states.count;
  for (uint32_t state = from; state < end && goes_on(s); state++)
    if (!state || !gw_same_model(s->graph, vertex_of(s, state), start))
      expand(s, state, (way){.start = start});
  add_waiting(s);
  search_levels(s, first);
}

/* Whether what happens in one model can bear on another. */
static bool models_interact(const search *s) {
  const gw_packing *packing = &s->trials->packing;
  for (uint32_t i = 0; i < packing->columns.count; i++)
    if (gw_slot_describe(s->graph->program, packing->columns.items[i].slot)->model == GW_NONE)
      return true;
  return s->graph->shared_set_count > 0;
}

static void search_other_starts(search *s, uint32_t first_start) {
  bool interact = models_interact(s);
  for (uint32_t model = 0; model < s->graph->model_count && goes_on(s); model++) {
    uint32_t start = s->graph->models[model].start;
    if (start == GW_NONE || gw_same_model(s->graph, start, first_start) ||
        s->trials->opened[start] || !gw_walkable(s->trials->packing.tracking->subgraph, start))
      continue;
    s->found.restarted = true;
    search_from(s, start, 1, interact ? s->states.count : 2);
  }
}

static bool find_move(search *s, uint32_t state, way by, gw_move *move) {
  uint32_t parent = s->parents.items[state];
  try_way(s, parent, by);
  s->trials->refused.script = NULL; /* It comes after the move that is sought. */
  for (uint32_t i = 0; i < s->deltas.count; i += 1 + s->states.width) {
    if (memcmp(apply_delta(s, parent, i), row_of(s, state), s->states.width * sizeof(uint32_t)) !=
        0)
      continue;
    const uint32_t *delta = apply_delta(s, parent, i);
    *move = gw_find_move(s->trials, row_of(s, parent), s->deltas.items[i], delta);
    return true;
  }
  return false;
}

static gw_move move_into(search *s, uint32_t state, uint32_t start) {
  const gw_graph *graph = s->graph;
  uint32_t parent = s->parents.items[state], vertex = vertex_of(s, state);
  gw_move move = {.element = vertex};
  if (parent && gw_same_model(graph, vertex_of(s, parent), vertex))
    find_move(s, state, by_edges, &move);
  else if (!parent)
    find_move(s, state, (way){.start = start}, &move);
  else if (!find_move(s, state, by_jumps, &move))
    find_move(s, state, (way){.start = graph->models[graph->elements[vertex].model].start}, &move);
  return move;
}

static void add_move(search *s, gw_move move, gw_moves *moves) {
  if (move.arguments)
    move.arguments =
        gw_arguments_copy(s->arena, s->graph->elements[move.element].signature, move.arguments);
  GW_PUSH(s->arena, moves, move);
}

static gw_moves moves_to(search *s, uint32_t state, uint32_t start) {
  gw_indexes backward = {0};
  for (; state; state = s->parents.items[state]) GW_PUSH(&s->scratch, &backward, state);
  gw_moves moves = {0};
  while (backward.count && !gw_task_cancelled())
    add_move(s, move_into(s, backward.items[--backward.count], start), &moves);
  return moves;
}

/* A state is a dead end if it has no open edge, and no jumps lead to a state that may have one. */
static void list_dead_ends(search *s, uint32_t start) {
  if (!s->stuck.count) return;
  bool *dead = GW_NEW(&s->scratch, bool, s->states.count);
  GW_EACH (state, s->stuck) dead[state] = true;
  gw_groups sources = gw_groups_of(&s->scratch, s->states.count, s->jumps_to);
  gw_indexes live = {0};
  for (uint32_t i = 0; i < s->jumps_to.count; i++)
    if (!dead[s->jumps_to.items[i].group]) GW_PUSH(&s->scratch, &live, s->jumps_to.items[i].group);
  bool *followed = GW_NEW(&s->scratch, bool, s->states.count);
  while (live.count) {
    uint32_t target = live.items[--live.count];
    dead[target] = false;
    if (followed[target]) continue;
    followed[target] = true;
    GW_EACH (source, gw_group(&sources, target)) GW_PUSH(&s->scratch, &live, source);
  }
  bool *listed = GW_NEW(&s->scratch, bool, s->graph->element_count);
  GW_EACH (state, s->stuck) {
    if (!dead[state] || listed[vertex_of(s, state)]) continue;
    listed[vertex_of(s, state)] = true;
    if (s->found.dead_end_vertices++ >= GW_MOST_DEAD_ENDS) continue;
    gw_moves moves = moves_to(s, state, start);
    GW_PUSH(s->arena, &s->found.to_dead_ends, moves);
  }
}

static void conclude(search *s, uint32_t start) {
  gw_trials *trials = s->trials;
  gw_exhaustion *found = &s->found;
  gw_refused_move refused = trials->refused;
  found->states = s->states.count - 1;
  found->work = trials->machine.work;
  found->limit = trials->limit;
  found->sampled_edge = trials->sampled_edge;
  found->sampled_size = trials->sampled_size;
  if (!found->limit && found->sampled_edge != GW_NONE)
    found->limit = found->sampled_size == GW_ENDLESS_SET ? GW_ENDLESS_ARGUMENTS : GW_ARGUMENT_LIMIT;
  found->reached = gw_copy(s->arena, trials->opened, s->graph->element_count * sizeof(bool));
  found->refusing_script = refused.script;

  /* Finding a walk again repeats only what was done within the limits. */
  trials->refused.script = NULL;
  trials->limit = GW_NO_LIMIT;
  trials->most_work = trials->most_bytes = UINT64_MAX;
  if (refused.script) found->to_fault = moves_to(s, s->faulty, start);
  if (refused.script && refused.move.element != GW_NONE)
    add_move(s, refused.move, &found->to_fault);
  list_dead_ends(s, start);
}

gw_exhaustion gw_search_exhaustively(gw_arena *arena, const gw_tracking *tracking, uint32_t start,
                                     gw_search_limits limits) {
  search s = {.arena = arena, .graph = tracking->subgraph->graph, .faulty = GW_NONE};
  gw_successors_begin(&s.successors, &s.scratch, tracking);
  s.trials = &s.successors.trials;
  s.trials->most_work = limits.work;
  s.trials->most_bytes = limits.bytes;
  s.trials->most_arguments = limits.arguments;
  s.states = (gw_tuples){.arena = &s.state_arena, .width = s.trials->packing.width};
  assert(s.states.width == 1);
  gw_tuples_add(&s.states, &s.graph->element_count);
  GW_PUSH(&s.state_arena, &s.parents, 0);
  s.found.depth = !gw_is_jump(s.graph, start);

  search_from(&s, start, 0, 1);
  if (s.states.count > 1) search_other_starts(&s, start);
  if (!gw_task_cancelled()) conclude(&s, start);
  gw_successors_end(&s.successors);
  gw_arena_free(&s.state_arena);
  gw_arena_free(&s.scratch);
  return s.found;
}
