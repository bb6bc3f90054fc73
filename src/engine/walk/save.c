/* The stored form of a walk. Databases hold it, so a change here needs a new version, and every
 * older one must still be read. */
#include <string.h>

#include "engine/graph/arguments.h"
#include "engine/walk/results.h"
#include "engine/walk/save_explorer.h"
#include "graphwalker/blob.h"

/* In version 1 a plan listed steps, not moves, and there was no history. */
enum { VERSION = 2 };
enum { MOVE_KINDS = GW_MOVE_RESET + 1 };

enum {
  JUMPED = 1,
  RESET = 2,
  STALLED = 4,
  OUTDATED = 8,
  PLAN_FINISHES = 16,
  AWAITS_RESULT = 32,
  LEFT_PATH = 64,
  HAS_TEXTS = 128,
  FLAG_LIMIT = 256
};

static void save_text(const gw_text *text, gw_text *out) {
  gw_pack_bytes(out, text->length ? text->bytes : "", text->length);
}

static void load_text(gw_text *text, gw_reader *in) {
  size_t length;
  const char *bytes = gw_unpack_bytes(in, &length);
  gw_text_add_bytes(text, bytes, length);
}

static void save_cursor(const gw_walk *walk, gw_text *out) {
  const gw_cursor *cursor = &walk->cursor;
  const gw_step_texts *texts = &walk->texts;
  bool has_texts = texts->arguments.length || texts->expected.length || texts->alternatives.length;
  int flags = cursor->jumped * JUMPED | cursor->reset * RESET | cursor->stalled * STALLED |
              cursor->outdated * OUTDATED | cursor->plan_finishes * PLAN_FINISHES |
              cursor->awaits_result * AWAITS_RESULT | cursor->left_path * LEFT_PATH |
              has_texts * HAS_TEXTS;
  const uint64_t numbers[] = {cursor->step,
                              cursor->random,
                              cursor->elapsed_ms,
                              cursor->fruitless,
                              cursor->proof_due,
                              cursor->waited,
                              cursor->offset,
                              (uint64_t)flags,
                              cursor->history,
                              cursor->move_kind,
                              cursor->resets,
                              cursor->outlook.length,
                              cursor->outlook.lower_bound};
  for (size_t i = 0; i < GW_COUNT(numbers); i++) gw_pack_number(out, numbers[i]);
  if (cursor->step) gw_pack_number(out, cursor->position);
  for (uint32_t model = 0; model < walk->graph->model_count; model++)
    if (walk->graph->models[model].start != GW_NONE) gw_pack_number(out, walk->started[model]);
  gw_progress_save(&walk->progress, out);
  if (!has_texts) return;
  save_text(&texts->arguments, out);
  save_text(&texts->expected, out);
  save_text(&texts->alternatives, out);
}

static void save_plan(const gw_walk *walk, gw_text *out) {
  gw_pack_number(out, walk->plan.count);
  gw_arena scratch = {0};
  gw_text arguments = {.arena = &scratch};
  for (uint32_t i = 0; i < walk->plan.count; i++) {
    gw_move move = walk->plan.items[i];
    const gw_signature *signature = walk->graph->elements[move.element].signature;
    gw_pack_number(out, (uint64_t)move.element * MOVE_KINDS + move.kind);
    if (!signature) continue;
    gw_text_clear(&arguments);
    gw_arguments_print(&arguments, signature, move.arguments);
    save_text(&arguments, out);
  }
  gw_arena_free(&scratch);
}

static void load_plan_of_steps(gw_walk *walk, gw_reader *in) {
  gw_indexes steps = gw_unpack_indexes(in, walk->graph->element_count, &walk->scratch);
  for (uint32_t i = 0; i < steps.count; i++) {
    bool jumps = gw_is_jump(walk->graph, steps.items[i]);
    GW_PUSH(&walk->plan_arena, &walk->plan,
            (gw_move){.element = steps.items[i], .kind = jumps ? GW_MOVE_JUMP : GW_MOVE_EDGE});
    i += !jumps;
  }
}

static void load_plan(gw_walk *walk, gw_reader *in) {
  if (gw_unpack_version(in, VERSION) == 1) {
    load_plan_of_steps(walk, in);
    return;
  }
  uint32_t count = gw_unpack_count(in);
  walk->plan = (gw_moves){GW_NEW(&walk->plan_arena, gw_move, count), count, 0};
  for (uint32_t i = 0; i < count; i++) {
    uint32_t word = gw_unpack_below(in, (uint64_t)walk->graph->element_count * MOVE_KINDS);
    gw_move *move = &walk->plan.items[i];
    *move = (gw_move){.element = word / MOVE_KINDS, .kind = word % MOVE_KINDS};
    if (in->damaged || !walk->graph->elements[move->element].signature) continue;
    gw_text arguments = {.arena = &walk->scratch};
    gw_error ignored;
    load_text(&arguments, in);
    in->damaged |= !gw_arguments_parse(&walk->plan_arena, walk->graph, move->element,
                                       gw_text_string(&arguments), &move->arguments, &ignored);
  }
}

/* How many moves of the plan have begun after that many of its steps. */
static uint32_t moves_begun(const gw_walk *walk, uint64_t steps) {
  uint32_t moves = 0;
  for (uint64_t taken = 0; taken < steps && moves < walk->plan.count; moves++)
    taken += gw_is_jump(walk->graph, walk->plan.items[moves].element) ? 1 : 2;
  return moves;
}

/* Whether the rest of the plan goes on from where the walk stands, as the stepper takes for
 * granted. */
static bool plan_is_connected(const gw_walk *walk) {
  uint32_t here = walk->cursor.position;
  for (uint32_t i = walk->cursor.offset; i < walk->plan.count; i++) {
    gw_move move = walk->plan.items[i];
    if (here != GW_NONE) here = gw_landing(walk->graph, here);
    if (move.kind < GW_MOVE_START && gw_move_to(walk->graph, here, move.element).kind != move.kind)
      return false;
    here = move.element;
  }
  return true;
}

static bool cursor_fits(const gw_walk *walk) {
  const gw_cursor *cursor = &walk->cursor;
  if (cursor->left_path && (!cursor->step || cursor->step > walk->options.path.count)) return false;
  return !cursor->awaits_result || (cursor->step && walk->texts.alternatives.length &&
                                    walk->graph->elements[cursor->position].next_result != GW_NONE);
}

static void load_cursor(gw_walk *walk, gw_reader *in) {
  uint32_t version = gw_unpack_version(in, VERSION);
  gw_cursor *cursor = &walk->cursor;
  uint64_t *const numbers[] = {&cursor->step,      &cursor->random,    &cursor->elapsed_ms,
                               &cursor->fruitless, &cursor->proof_due, &cursor->waited};
  for (size_t i = 0; i < GW_COUNT(numbers); i++) *numbers[i] = gw_unpack_number(in);
  cursor->offset = version == 1 ? moves_begun(walk, gw_unpack_number(in))
                                : gw_unpack_below(in, (uint64_t)walk->plan.count + 1);
  uint32_t flags = gw_unpack_below(in, FLAG_LIMIT);
  cursor->jumped = flags & JUMPED;
  cursor->reset = flags & RESET;
  cursor->stalled = flags & STALLED;
  cursor->outdated = flags & OUTDATED;
  cursor->plan_finishes = flags & PLAN_FINISHES;
  cursor->awaits_result = flags & AWAITS_RESULT;
  cursor->left_path = flags & LEFT_PATH;
  if (version > 1) {
    cursor->history = gw_unpack_below(in, walk->goals.history_count);
    cursor->move_kind = gw_unpack_below(in, MOVE_KINDS);
    cursor->resets = gw_unpack_number(in);
    cursor->outlook.length = gw_unpack_number(in);
    cursor->outlook.lower_bound = gw_unpack_number(in);
  }
  if (cursor->step) cursor->position = gw_unpack_below(in, walk->graph->element_count);
  for (uint32_t model = 0; model < walk->graph->model_count; model++)
    if (walk->graph->models[model].start != GW_NONE) walk->started[model] = gw_unpack_below(in, 2);
  gw_progress_load(&walk->progress, in);
  if (flags & HAS_TEXTS) {
    load_text(&walk->texts.arguments, in);
    load_text(&walk->texts.expected, in);
    load_text(&walk->texts.alternatives, in);
  }
  in->damaged |= !plan_is_connected(walk) || !cursor_fits(walk);
}

static void save_stall(const gw_walk *walk, gw_text *out) {
  const gw_stall *stall = &walk->stall;
  const gw_verdict *verdict = &stall->verdict;
  gw_pack_number(out, verdict->reason);
  gw_pack_number(out, verdict->total);
  gw_pack_number(out, verdict->count);
  for (uint32_t i = 0; i < verdict->count; i++) {
    gw_pack_number(out, verdict->unreached[i].element);
    gw_pack_number(out, verdict->unreached[i].cause);
    gw_pack_bytes(out, verdict->unreached[i].detail, strlen(verdict->unreached[i].detail));
  }
  gw_pack_indexes(out, stall->edges);
  gw_misses_save(walk, out);
}

static void load_stall(gw_walk *walk, gw_reader *in) {
  uint32_t version = gw_unpack_version(in, VERSION);
  gw_arena *arena = &walk->stall_arena;
  uint32_t element_count = walk->graph->element_count;
  gw_verdict *verdict = &walk->stall.verdict;
  verdict->reason = gw_unpack_below(in, GW_SEARCH_BUDGET + 1);
  verdict->total = gw_unpack_below(in, (uint64_t)element_count + 1);
  verdict->count = gw_unpack_below(in, GW_MAX_UNREACHED + 1);
  for (uint32_t i = 0; i < verdict->count; i++) {
    verdict->unreached[i].element = gw_unpack_below(in, element_count);
    verdict->unreached[i].cause = gw_unpack_below(in, GW_NOT_OBSERVED + 1);
    size_t length;
    const char *detail = gw_unpack_bytes(in, &length);
    verdict->unreached[i].detail = gw_copy_span(arena, detail, length);
  }
  walk->stall.edges = gw_unpack_indexes(in, element_count, arena);
  GW_EACH (edge, walk->stall.edges) in->damaged |= walk->graph->elements[edge].kind != GW_EDGE;
  if (version > 1) gw_misses_load(walk, in);
}

bool gw_walk_save(gw_walk *walk, gw_walk_part part, gw_text *out) {
  walk->unsaved[GW_PART_DATA] |= gw_data_version(walk->data) != walk->saved_data_version;
  walk->saved_data_version = gw_data_version(walk->data);
  if (part >= GW_PART_CHECKPOINT) return gw_explorer_save(walk, part, out);
  if (!walk->unsaved[part]) return false;
  walk->unsaved[part] = false;
  if (part == GW_PART_DATA) {
    gw_data_save(walk->data, out); /* It has a version of its own. */
    return true;
  }
  gw_pack_version(out, VERSION);
  if (part == GW_PART_CURSOR) save_cursor(walk, out);
  if (part == GW_PART_PLAN) save_plan(walk, out);
  if (part == GW_PART_STALL) save_stall(walk, out);
  return true;
}

static void load_visits(gw_walk *walk, const gw_visit *visits) {
  for (uint32_t i = 0; i < walk->graph->element_count; i++) {
    if (!visits[i].count) continue;
    if (!walk->kept[i]) gw_walk_count_covered(walk, i);
    walk->visits[i] = visits[i];
    walk->progress.models[walk->graph->elements[i].model].visits += visits[i].count;
    gw_progress_collect(&walk->progress, i, false);
  }
}

bool gw_walk_restore(gw_walk *walk, const gw_reader parts[GW_PART_COUNT], const gw_visit *visits,
                     gw_error *err) {
  gw_reader cursor = parts[GW_PART_CURSOR], data = parts[GW_PART_DATA];
  gw_reader plan = parts[GW_PART_PLAN], stall = parts[GW_PART_STALL];
  load_visits(walk, visits);
  if (plan.size) load_plan(walk, &plan);
  if (stall.size) load_stall(walk, &stall);
  if (cursor.size) load_cursor(walk, &cursor);
  bool whole = !data.size || gw_data_load(walk->data, &data);
  whole &=
      !walk->explorer || gw_explorer_load(walk, parts[GW_PART_CHECKPOINT], parts[GW_PART_JOURNAL]);
  walk->saved_data_version = gw_data_version(walk->data);
  if (whole && !cursor.damaged && !plan.damaged && !stall.damaged) return true;
  return gw_fail(err, GW_STORAGE_ERROR,
                 "the stored state of this execution is damaged; start a new execution");
}
