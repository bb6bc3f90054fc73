/* An attempt's rows and its walk, kept in step: beginning one, loading one, and saving changes.
 * Loading costs O(elements) whatever the number of steps, and neither replays nor plans. */
#include <string.h>

#include "graphwalker/task.h"
#include "store/runs/items.h"

static const char *const status_names[] = {"running",       "completed", "failed",
                                           "unfulfillable", "abandoned", "planned"};

const char *gw_run_status_name(gw_run_status status) { return status_names[status]; }

bool gw_run_status_named(const char *name, gw_run_status *status) {
  for (unsigned i = 0; name && i < GW_COUNT(status_names); i++) {
    *status = (gw_run_status)i;
    if (strcmp(name, status_names[i]) == 0) return true;
  }
  return false;
}

/* Returns the copy, or NULL for NULL. */
static const char *remember(gw_text *copy, const char *text) {
  gw_text_clear(copy);
  if (text) gw_text_add(copy, text);
  return text ? gw_text_string(copy) : NULL;
}

/* An attempt as it is read, before it is a walk. */
typedef struct {
  gw_arena arena;
  gw_walk_options options;
  uint64_t steps;
  gw_reader parts[GW_PART_COUNT];
  gw_visit *visits;
} stored_walk;

static bool read_attempt(gw_store *store, gw_live *live, stored_walk *stored) {
  gw_row *row =
      gw_db_row(store,
                "SELECT id, number, version, elapsed_ms, updated_at, status, message, "
                "steps, cursor, passed, signature, violated FROM attempt WHERE execution = ? "
                "ORDER BY number DESC LIMIT 1",
                gw_sql_int(live->execution_row));
  live->attempt_row = gw_row_int(row, 0);
  live->run.attempt = gw_row_count(row, 1);
  live->version = gw_row_count(row, 2);
  live->elapsed_ms = gw_row_count(row, 3);
  live->updated_at = gw_row_int(row, 4);
  live->run.message = remember(&live->message, gw_row_text(row, 6));
  live->run.signature = remember(&live->signature, gw_row_text(row, 10));
  live->passed = gw_row_count(row, 9);
  live->run.violated = gw_row_int(row, 11) != 0;
  stored->steps = gw_row_count(row, 7);
  stored->parts[GW_PART_CURSOR] = gw_row_copy_blob(row, 8, &stored->arena);
  return gw_run_status_named(gw_row_text(row, 5), &live->run.status);
}

static bool read_avoided(gw_store *store, const gw_live *live, stored_walk *stored) {
  stored->options.avoid = (gw_indexes){0};
  gw_row *row = gw_db_select(store, "SELECT element FROM avoided WHERE attempt = ?",
                             gw_sql_int(live->attempt_row));
  while (gw_db_next(store, row)) {
    if (gw_row_count(row, 0) >= live->run.graph->element_count) return false;
    GW_PUSH(&stored->arena, &stored->options.avoid, (uint32_t)gw_row_count(row, 0));
  }
  return true;
}

static bool read_visits(gw_store *store, gw_live *live, stored_walk *stored) {
  uint32_t element_count = live->run.graph->element_count;
  if (live->version) stored->visits = GW_NEW(&stored->arena, gw_visit, element_count);
  gw_row *row = gw_db_select(
      store, "SELECT element, count, last_step, inherited, kept FROM visit WHERE attempt = ?",
      gw_sql_int(live->attempt_row));
  while (gw_db_next(store, row)) {
    uint64_t element = gw_row_count(row, 0), inherited = gw_row_count(row, 3);
    if (element >= element_count || inherited > GW_FAULTY) return false;
    if (stored->visits)
      stored->visits[element] = (gw_visit){gw_row_count(row, 1), gw_row_count(row, 2)};
    if (inherited == GW_UNTESTED) continue;
    if (gw_row_int(row, 4)) GW_PUSH(&stored->arena, &stored->options.covered, (uint32_t)element);
  }
  return true;
}

static gw_sql_value part_id(const gw_live *live, gw_walk_part part) {
  return gw_sql_int(live->attempt_row * GW_PARTS_PER_ATTEMPT + part);
}

/* At version 0 nothing has happened yet, and the new walk is already right. */
static bool restore_walk(gw_store *store, gw_live *live, stored_walk *stored, gw_error *err) {
  if (live->version == 0) return true;
  if (!gw_items_restore(store, live)) return gw_db_damaged(store, "the execution's coverage", err);
  for (gw_walk_part part = GW_PART_CURSOR + 1; part < GW_PART_COUNT; part++)
    stored->parts[part] = gw_row_copy_blob(
        gw_db_row(store, "SELECT bytes FROM walk_part WHERE id = ?", part_id(live, part)), 0,
        &stored->arena);
  bool restored =
      !gw_db_failed(store) && gw_walk_restore(live->run.walk, stored->parts, stored->visits, err);
  if (restored && live->run.status == GW_FAILED)
    gw_failure_rewind(store, live, stored->options, stored->steps);
  return (restored && gw_run_step(&live->run).number == stored->steps) ||
         gw_db_damaged(store, "the execution's position", err);
}

bool gw_attempt_is_current(gw_store *store, const gw_live *live) {
  return gw_db_row(store, "SELECT 1 FROM attempt WHERE id = ? AND version = ?",
                   gw_sql_int(live->attempt_row), gw_sql_count(live->version));
}

bool gw_run_resume(gw_store *store, const gw_run *run, gw_error *err) {
  gw_live *live = gw_live_of((gw_run *)run);
  bool overtaken = gw_store_resume(store) && !gw_attempt_is_current(store, live);
  if (gw_task_goes_on(err) && !overtaken) return true;
  live->stale = true;
  return overtaken && gw_db_overtaken(store, err);
}

static gw_walk *new_walk(gw_store *store, const gw_live *live, const gw_walk_options *options,
                         gw_error *err) {
  gw_store_pause(store);
  gw_walk *walk = gw_walk_new(live->run.graph, options, err);
  if (gw_run_resume(store, &live->run, err)) return walk;
  gw_walk_free(walk);
  return NULL;
}

static bool read_and_restore(gw_store *store, gw_live *live, stored_walk *stored, gw_error *err) {
  if (!read_attempt(store, live, stored) || !read_avoided(store, live, stored) ||
      !read_visits(store, live, stored))
    return gw_db_damaged(store, "the execution's progress", err);
  if (!live->run.walk) {
    stored->options.covered_items = gw_items_until(store, live->attempt_row, 0, &stored->arena);
    live->run.walk = new_walk(store, live, &stored->options, err);
  }
  return live->run.walk && restore_walk(store, live, stored, err) && gw_task_goes_on(err);
}

/* `walk` is a new one for the latest attempt, or NULL to have that made. */
static bool load(gw_store *store, gw_live *live, gw_walk *walk, gw_error *err) {
  stored_walk stored = {.options = live->run.options.walk};
  gw_cache_touch(store, live);
  gw_walk_free(live->run.walk);
  live->run.walk = walk;
  live->scheduled = live->unsaved_steps.count = 0;
  live->blamed = (gw_step){0};
  gw_walk_free(live->replayed);
  live->replayed = NULL;
  memset(live->stored_data, 0, live->run.graph->model_count * sizeof *live->stored_data);
  live->stale = !read_and_restore(store, live, &stored, err);
  gw_arena_free(&stored.arena);
  return !live->stale;
}

bool gw_attempt_load(gw_store *store, gw_live *live, gw_error *err) {
  return load(store, live, NULL, err);
}

/* It reads what gw_attempt_begin will then write. */
gw_walk *gw_attempt_next_walk(gw_store *store, gw_live *live, bool keep_coverage, gw_indexes avoid,
                              gw_error *err) {
  stored_walk next = {.options = live->run.options.walk};
  next.options.avoid.capacity = 0; /* The list stays the run's. */
  if (keep_coverage) {
    if (!read_avoided(store, live, &next)) gw_db_damaged(store, "the execution's progress", err);
    gw_row *row = gw_db_select(store,
                               "SELECT element FROM visit_result "
                               "WHERE attempt = ? AND result >= ? AND has_passed AND element < ?",
                               gw_sql_int(live->attempt_row), gw_sql_int(GW_PASSED),
                               gw_sql_int(live->run.graph->element_count));
    while (gw_db_next(store, row))
      GW_PUSH(&next.arena, &next.options.covered, (uint32_t)gw_row_count(row, 0));
    next.options.covered_items =
        gw_items_until(store, live->attempt_row, live->passed, &next.arena);
  }
  for (uint32_t i = 0; i < avoid.count; i++)
    GW_PUSH(&next.arena, &next.options.avoid, avoid.items[i]);
  gw_walk *walk = new_walk(store, live, &next.options, err);
  gw_arena_free(&next.arena);
  return walk;
}

static void add_avoided(gw_store *store, int64_t attempt_row, gw_indexes avoid) {
  for (uint32_t i = 0; i < avoid.count; i++)
    gw_db_run(store, "INSERT OR IGNORE INTO avoided VALUES (?, ?)", gw_sql_int(attempt_row),
              gw_sql_int(avoid.items[i]));
}

static void inherit(gw_store *store, int64_t heir_row, int64_t attempt_row) {
  gw_db_run(store, "INSERT INTO avoided SELECT ?, element FROM avoided WHERE attempt = ?",
            gw_sql_int(heir_row), gw_sql_int(attempt_row));
  gw_db_run(store,
            "INSERT INTO visit (attempt, element, inherited, kept) "
            "SELECT ?, element, result, has_passed FROM visit_result "
            "WHERE attempt = ? AND result >= ?",
            gw_sql_int(heir_row), gw_sql_int(attempt_row), gw_sql_int(GW_PASSED));
}

static gw_sql_value percent(uint64_t part, uint64_t whole) {
  return gw_sql_count(whole ? 100 * part / whole : 0);
}

/* What only the new walk can tell. */
static void describe_start(gw_store *store, const gw_live *live) {
  gw_statistics count = gw_walk_statistics(live->run.walk);
  const char *shortfall = gw_walk_has_nothing_to_cover(live->run.walk) ? GW_NOTHING_TO_COVER : NULL;
  if (!shortfall && !count.visited_edges && !count.visited_vertices) return;
  gw_db_run(store,
            "UPDATE attempt SET shortfall = ?, edge_coverage = ?, vertex_coverage = ? WHERE id = ?",
            gw_sql_text(shortfall), percent(count.visited_edges, count.edges),
            percent(count.visited_vertices, count.vertices), gw_sql_int(live->attempt_row));
}

bool gw_attempt_begin(gw_store *store, gw_live *live, gw_walk *walk, bool keep_coverage,
                      gw_indexes avoid, gw_error *err) {
  gw_db_run(store,
            "INSERT INTO attempt (execution, number, keeps_coverage, started_at, updated_at) "
            "VALUES (?1, ?2, ?3, ?4, ?4)",
            gw_sql_int(live->execution_row), gw_sql_count(live->run.attempt + 1),
            gw_sql_int(keep_coverage), gw_sql_int(gw_db_now(store)));
  int64_t attempt_row = gw_db_inserted_id(store);
  if (keep_coverage) inherit(store, attempt_row, live->attempt_row);
  if (keep_coverage) gw_items_inherit(store, live, attempt_row);
  add_avoided(store, attempt_row, live->run.options.walk.avoid);
  add_avoided(store, attempt_row, avoid);
  if (!load(store, live, walk, err)) return false;
  live->mark = live->text_mark = (gw_history_mark){0};
  describe_start(store, live);
  if (live->run.attempt == 1) gw_items_list(store, live);
  gw_db_checkpoint_after(store);
  return true;
}

/* Time before this process opened the store is downtime, and does not count. */
uint64_t gw_attempt_elapsed_ms(const gw_store *store, const gw_live *live) {
  int64_t opened_at = gw_db_opened_at(store), now = gw_db_now(store);
  int64_t since = live->updated_at > opened_at ? live->updated_at : opened_at;
  return live->elapsed_ms + (now > since ? (uint64_t)(now - since) : 0);
}

/* Raises the attempt's version. A NULL `cursor` stays as it is. */
static void save_progress(gw_store *store, gw_live *live, gw_sql_value cursor) {
  gw_cache_touch(store, live);
  live->elapsed_ms = gw_attempt_elapsed_ms(store, live);
  live->updated_at = gw_db_now(store);
  live->version++;
  gw_statistics count = gw_walk_statistics(live->run.walk);
  gw_db_run(
      store,
      "UPDATE attempt SET version = ?, elapsed_ms = ?, updated_at = ?, steps = ?, passed = ?, "
      "edge_coverage = ?, vertex_coverage = ?, cursor = coalesce(?, cursor) WHERE id = ?",
      gw_sql_count(live->version), gw_sql_count(live->elapsed_ms), gw_sql_int(live->updated_at),
      gw_sql_count(gw_run_step(&live->run).number), gw_sql_count(live->passed),
      percent(count.visited_edges, count.edges), percent(count.visited_vertices, count.vertices),
      cursor, gw_sql_int(live->attempt_row));
}

static gw_sql_value changed_part(gw_store *store, gw_live *live, gw_walk_part part) {
  gw_text *bytes = gw_cache_buffer(store);
  if (!gw_walk_save(live->run.walk, part, bytes)) return gw_sql_null();
  return gw_sql_blob(gw_text_string(bytes), bytes->length);
}

void gw_run_save(gw_store *store, gw_run *run) {
  gw_live *live = gw_live_of(run);
  gw_trace_save_visits(store, live);
  gw_items_save(store, live);
  gw_sql_value steps = gw_sql_count(gw_walk_step(live->run.walk).number);
  for (gw_walk_part part = GW_PART_CURSOR + 1; part < GW_PART_COUNT; part++) {
    gw_sql_value bytes = changed_part(store, live, part);
    if (bytes.type == SQLITE_BLOB)
      gw_db_run(store, "REPLACE INTO walk_part VALUES (?, ?, ?)", part_id(live, part), steps,
                bytes);
  }
  save_progress(store, live, changed_part(store, live, GW_PART_CURSOR));
}

void gw_attempt_set_status(gw_store *store, gw_live *live, gw_status_change change) {
  live->run.status = change.status;
  live->run.violated = change.violated;
  live->run.message = remember(&live->message, change.message);
  live->run.signature = remember(&live->signature, change.signature);
  save_progress(store, live, gw_sql_null());
  gw_db_run(store,
            "UPDATE attempt SET status = ?, reason = ?, message = ?, signature = ?, violated = ? "
            "WHERE id = ?",
            gw_sql_text(status_names[change.status]), gw_sql_text(change.reason),
            gw_sql_text(change.message), gw_sql_text(change.signature), gw_sql_int(change.violated),
            gw_sql_int(live->attempt_row));
  if (change.status == GW_RUNNING) {
    gw_retention_remove(store, live->attempt_row);
    return;
  }
  gw_retention_add(store, live->attempt_row, true);
  gw_db_checkpoint_after(store);
}
