#include "engine/check/successors.h"

#include <stdlib.h>
#include <string.h>

#include "graphwalker/task.h"

enum {
  LOOKUP_WORK = 3,
  /* A bundle may store so many memories, and one more for each time that one was of use. So one
     whose footprint seldom repeats costs little. */
  FREE_MEMORIES = 16 * 1024,
  MEMO_SHARE = 8, /* The memo starts afresh when it takes this part of the memory. */
};

typedef struct gw_bundle {
  uint32_t number;
  gw_indexes elements;
  const gw_script *check; /* In place of elements. */
  gw_indexes columns;     /* Its footprint. */
  bool repeats;           /* Two states can agree in that. */
  uint32_t *mask;
  uint32_t mask_width, mask_bits; /* Of the packing, when the mask was made. */
  uint64_t credit;                /* How many more memories it may store. */
} bundle;

static void forget(gw_successors *s) {
  gw_arena_free(&s->memo_arena);
  s->memo = (gw_tuples){.arena = &s->memo_arena, .width = 1 + s->trials.packing.width};
  s->starts = s->memories = (gw_indexes){0};
  s->key = GW_NEW(&s->memo_arena, uint32_t, s->memo.width);
}

void gw_successors_begin(gw_successors *s, gw_arena *arena, const gw_tracking *tracking) {
  *s = (gw_successors){0};
  gw_trials_begin(&s->trials, arena, tracking);
  s->bundles = gw_alloc_zeroed(arena, s->trials.graph->element_count, sizeof *s->bundles);
  forget(s);
}

void gw_successors_end(gw_successors *s) {
  gw_trials_end(&s->trials);
  gw_arena_free(&s->memo_arena);
}

void gw_successors_widen(gw_successors *s) {
  gw_packing_widen(&s->trials.packing);
  forget(s);
}

static int ascending(const void *a, const void *b) {
  uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
  return (first > second) - (first < second);
}

static void add_columns(const gw_packing *packing, gw_indexes slots, gw_arena *arena,
                        gw_indexes *columns) {
  GW_EACH (slot, slots)
    if (packing->column_of[slot] != GW_NONE) GW_PUSH(arena, columns, packing->column_of[slot]);
}

/* In order. What a script may write is in it, since a delta depends on the value before. */
static gw_indexes footprint_of(const gw_packing *packing, gw_scripts scripts, gw_arena *arena) {
  gw_indexes columns = {0};
  for (uint32_t i = 0; i < scripts.count; i++) {
    add_columns(packing, gw_script_describe(scripts.items[i])->reads, arena, &columns);
    add_columns(packing, gw_script_describe(scripts.items[i])->writes, arena, &columns);
  }
  if (columns.count) qsort(columns.items, columns.count, sizeof(uint32_t), ascending);
  uint32_t kept = 0;
  GW_EACH (column, columns)
    if (!kept || columns.items[kept - 1] != column) columns.items[kept++] = column;
  columns.count = kept;
  return columns;
}

static bundle new_bundle(gw_successors *s, gw_indexes columns, const gw_script *check) {
  columns.items = gw_copy(s->trials.arena, columns.items, columns.count * sizeof(uint32_t));
  return (bundle){.number = s->bundle_count++,
                  .check = check,
                  .columns = {columns.items, columns.count, 0},
                  .repeats = columns.count < s->trials.packing.columns.count,
                  .credit = FREE_MEMORIES};
}

static void bundle_moves(gw_successors *s, uint32_t vertex, gw_bundle_kind kind,
                         gw_bundles *bundles) {
  const gw_trials *trials = &s->trials;
  const gw_subgraph *subgraph = trials->packing.tracking->subgraph;
  gw_arena scratch = {0};
  gw_table footprints = {.arena = &scratch};
  GW_EACH (element, kind == GW_BY_EDGES ? gw_group(&trials->graph->out_edges, vertex)
                                        : gw_shared_with(subgraph, vertex)) {
    if (kind == GW_BY_EDGES ? !gw_walkable(subgraph, element)
                            : !gw_can_jump(trials->graph, vertex, element))
      continue;
    gw_scripts scripts = {0};
    gw_add_scripts_of_move(trials, element, &scratch, &scripts);
    gw_indexes columns = footprint_of(&trials->packing, scripts, &scratch);
    gw_text name = {.arena = &scratch};
    GW_EACH (column, columns) gw_text_add_format(&name, "%u ", column);
    uint32_t index = gw_table_add(&footprints, 0, gw_text_string(&name));
    if (index == bundles->count) GW_PUSH(trials->arena, bundles, new_bundle(s, columns, NULL));
    GW_PUSH(trials->arena, &bundles->items[index].elements, element);
  }
  gw_arena_free(&scratch);
}

static void bundle_check(gw_successors *s, const gw_script *check, gw_bundles *bundles) {
  if (!check || !gw_tracking_runs(s->trials.packing.tracking, check)) return;
  gw_arena scratch = {0};
  gw_indexes columns = footprint_of(&s->trials.packing, (gw_scripts){&check, 1, 0}, &scratch);
  GW_PUSH(s->trials.arena, bundles, new_bundle(s, columns, check));
  gw_arena_free(&scratch);
}

static void bundle_checks(gw_successors *s, uint32_t vertex, gw_bundles *bundles) {
  const gw_graph_element *element = &s->trials.graph->elements[vertex];
  gw_scripts invariants = s->trials.graph->models[element->model].invariants;
  bundle_check(s, element->expect, bundles);
  for (uint32_t i = 0; i < invariants.count; i++) bundle_check(s, invariants.items[i], bundles);
}

static gw_bundles bundles_of(gw_successors *s, uint32_t vertex, gw_bundle_kind kind) {
  static bundle none;
  gw_bundles *bundles = &s->bundles[vertex][kind];
  if (bundles->items) return *bundles;
  bundles->items = &none;
  if (kind == GW_BY_CHECKS)
    bundle_checks(s, vertex, bundles);
  else
    bundle_moves(s, vertex, kind, bundles);
  return *bundles;
}

/* A memory that was stored under an older mask stays true: its row had 0 in the newer bits. */
static void update_mask(gw_successors *s, bundle *b) {
  const gw_packing *packing = &s->trials.packing;
  if (b->mask_width != packing->width) b->mask = GW_NEW(s->trials.arena, uint32_t, packing->width);
  memset(b->mask, 0, packing->width * sizeof *b->mask);
  GW_EACH (column, b->columns) gw_packing_mask(packing, column, b->mask);
  b->mask_width = packing->width;
  b->mask_bits = packing->owners.count;
}

static bool recall(gw_successors *s, bundle *b, const uint32_t *row, gw_arena *arena,
                   gw_indexes *deltas, gw_trial_result *outcome) {
  const gw_packing *packing = &s->trials.packing;
  if (b->mask_bits != packing->owners.count || b->mask_width != packing->width) update_mask(s, b);
  s->key[0] = b->number;
  for (uint32_t i = 0; i < packing->width; i++) s->key[i + 1] = row[i] & b->mask[i];
  uint32_t known = gw_tuples_find(&s->memo, s->key);
  if (known == GW_NONE) return false;
  b->credit++;
  const uint32_t *memory = s->memories.items + s->starts.items[known];
  outcome->moved |= *memory & 1;
  for (uint32_t i = 1; i <= *memory / 2; i++) GW_PUSH(arena, deltas, memory[i]);
  return true;
}

static void remember(gw_successors *s, bundle *b, gw_indexes entries, bool moved) {
  b->credit--;
  gw_tuples_add(&s->memo, s->key);
  GW_PUSH(&s->memo_arena, &s->starts, s->memories.count);
  GW_PUSH(&s->memo_arena, &s->memories, 2 * entries.count + moved);
  GW_EACH (word, entries) GW_PUSH(&s->memo_arena, &s->memories, word);
  if (s->memo_arena.used > s->trials.most_bytes / MEMO_SHARE) forget(s);
}

static bool goes_on(gw_successors *s, const gw_arena *arena) {
  return gw_trials_go_on(&s->trials, arena->used) && !gw_packing_is_outgrown(&s->trials.packing);
}

/* Returns whether it got to the end. */
static bool try_bundle(gw_successors *s, bundle *b, const uint32_t *row, gw_arena *arena,
                       gw_indexes *deltas, gw_trial_result *outcome) {
  uint32_t first = deltas->count;
  gw_trial_result all = {0};
  if (b->check && !gw_try_check(&s->trials, row, b->check)) return false;
  GW_EACH (element, b->elements) {
    gw_trial_result one = gw_try_element(&s->trials, row, element, arena, deltas);
    all.moved |= one.moved;
    all.sampled |= one.sampled;
    if (!goes_on(s, arena)) return false;
  }
  outcome->moved |= all.moved;
  outcome->sampled |= all.sampled;
  /* A sample looks ahead, so it depends on more than the footprint. */
  if (b->repeats && b->credit && !all.sampled) {
    uint32_t count = deltas->count - first;
    remember(s, b, (gw_indexes){count ? deltas->items + first : NULL, count, 0}, all.moved);
  }
  return true;
}

gw_trial_result gw_successors_add(gw_successors *s, const uint32_t *row, gw_bundle_kind kind,
                                  gw_arena *arena, gw_indexes *deltas) {
  gw_bundles bundles = bundles_of(s, gw_vertex_of_row(&s->trials, row), kind);
  gw_trial_result outcome = {0};
  uint64_t work = 1 + (uint64_t)bundles.count * (LOOKUP_WORK + s->trials.packing.width);
  s->trials.machine.work += work;
  gw_task_work(work);
  for (uint32_t i = 0; i < bundles.count; i++) {
    bundle *b = &bundles.items[i];
    if (!(b->repeats && recall(s, b, row, arena, deltas, &outcome)) &&
        !try_bundle(s, b, row, arena, deltas, &outcome))
      break;
  }
  return outcome;
}
