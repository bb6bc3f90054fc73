#include "graphwalker/history.h"

#include <string.h>

#include "store/history/past_steps.h"
#include "store/runs/items.h"

/* One execution, while its attempts are read. */
typedef struct {
  gw_store *store;
  gw_arena *arena;
  gw_snapshot_runs *runs;
  int64_t id;
  const char *name, *generator, *seed, *label;
  uint32_t path;
  bool walks_blocked;
} execution;

static const char *text_or_empty(gw_row *row, int column, gw_arena *arena) {
  return gw_row_is_null(row, column) ? "" : gw_row_copy_text(row, column, arena);
}

static bool damaged(const execution *from, gw_error *err) {
  gw_db_damaged(from->store, gw_format(from->arena, "execution '%s'", from->name), err);
  return false;
}

/* The element in the row's first column, or GW_NONE if the snapshot has no such one. */
static uint32_t element_of(const execution *from, gw_row *row) {
  uint64_t element = gw_row_count(row, 0);
  return element < from->runs->graph->element_count ? (uint32_t)element : GW_NONE;
}

static bool read_visits(const execution *from, int64_t id, gw_attempt *attempt, gw_error *err) {
  gw_row *row = gw_db_select(from->store,
                             "SELECT element, count, first_step, result, failed_here "
                             "FROM visit_result WHERE attempt = ?",
                             gw_sql_int(id));
  while (gw_db_next(from->store, row)) {
    uint32_t index = element_of(from, row);
    uint64_t visits = gw_row_count(row, 1), result = gw_row_count(row, 3);
    if (index == GW_NONE || result > GW_FAULTY) return damaged(from, err);
    gw_element_runs *element = &from->runs->elements[index];
    if (visits && !element->visits) element->first_step = from->runs->steps + gw_row_count(row, 2);
    element->visits += visits;
    if (result > element->result) element->result = (gw_result)result;
    if (gw_row_int(row, 4)) attempt->failed_element = index;
  }
  return true;
}

/* It reads one step more than it keeps, for the data before the first. */
static bool read_trail(const execution *from, int64_t id, gw_attempt *attempt, gw_error *err) {
  gw_row *row = gw_db_select(
      from->store,
      "SELECT element, number, reset, substr(coalesce(data, (SELECT d.data FROM step d "
      "WHERE d.attempt = t.attempt AND d.number = t.data_step)), 1, ?4), substr(arguments, 1, ?4), "
      "substr(expected, 1, ?4), substr(alternatives, 1, ?4), substr(observed, 1, ?4) "
      "FROM step t WHERE attempt = ?1 AND number >= ?2 - ?3 AND number <= ?2 ORDER BY number",
      gw_sql_int(id), gw_sql_count(attempt->steps), gw_sql_int(GW_TRAIL_STEPS),
      gw_sql_int(GW_TRAIL_DATA));
  for (gw_past_step before = {0}; gw_db_next(from->store, row);) {
    gw_past_step step = {.number = gw_row_count(row, 1),
                         .element = element_of(from, row),
                         .reset = gw_row_int(row, 2) != 0,
                         .data = text_or_empty(row, 3, from->arena),
                         .arguments = gw_row_copy_text(row, 4, from->arena),
                         .expected = gw_row_copy_text(row, 5, from->arena),
                         .alternatives = gw_row_copy_text(row, 6, from->arena),
                         .observed = gw_row_copy_text(row, 7, from->arena)};
    if (step.element == GW_NONE) return damaged(from, err);
    gw_past_step_follow(from->runs->graph, &step, &before);
    if (attempt->steps - step.number < GW_TRAIL_STEPS) GW_PUSH(from->arena, &attempt->trail, step);
    before = step;
  }
  return true;
}

static bool read_reasons(const execution *from, int64_t id, gw_attempt *attempt, gw_error *err) {
  gw_row *row = gw_db_select(
      from->store, "SELECT element, detail FROM unreached WHERE attempt = ? ORDER BY number",
      gw_sql_int(id));
  while (gw_db_next(from->store, row)) {
    gw_past_reason reason = {element_of(from, row), text_or_empty(row, 1, from->arena)};
    if (reason.element == GW_NONE) return damaged(from, err);
    GW_PUSH(from->arena, &attempt->reasons, reason);
  }
  return true;
}

static void add_case(const execution *from, gw_attempt *attempt, gw_row *row, const gw_case *failed,
                     const char *json) {
  gw_past_case it = {.length = gw_row_count(row, 1),
                     .message = gw_copy_text(from->arena, failed->message ? failed->message : ""),
                     .json = json};
  it.steps = gw_past_steps_of_case(from->arena, from->runs->graph, failed, it.length,
                                   !attempt->cases.count);
  it.steps.items[it.steps.count - 1].observed = gw_row_copy_text(row, 2, from->arena);
  GW_PUSH(from->arena, &attempt->cases, it);
}

static bool read_cases(const execution *from, int64_t id, gw_attempt *attempt, gw_error *err) {
  gw_row *row = gw_db_select(
      from->store,
      "SELECT json, steps, substr(observed, 1, ?2) FROM failure_case WHERE attempt = ?1 "
      "ORDER BY steps, rowid DESC",
      gw_sql_int(id), gw_sql_int(GW_TRAIL_DATA));
  gw_arena scratch = {0};
  bool whole = true;
  while (whole && gw_db_next(from->store, row)) {
    const char *text = text_or_empty(row, 0, from->arena);
    const cJSON *json = gw_json_parse(&scratch, text, strlen(text), err);
    gw_case failed;
    whole = json && gw_case_from_json(from->arena, from->runs->graph, json, &failed, err);
    if (whole) add_case(from, attempt, row, &failed, text);
    gw_arena_reset(&scratch);
  }
  gw_arena_free(&scratch);
  return whole || damaged(from, err);
}

/* How it came to stand where it does. */
static bool read_ending(const execution *from, int64_t id, gw_attempt *attempt, gw_error *err) {
  switch (attempt->status) {
    case GW_FAILED:
      if (attempt->failed_element == GW_NONE) return damaged(from, err);
      return read_trail(from, id, attempt, err) && read_cases(from, id, attempt, err);
    case GW_UNFULFILLABLE:
      return read_trail(from, id, attempt, err) && read_reasons(from, id, attempt, err);
    case GW_RUNNING:
      return read_trail(from, id, attempt, err);
    default:
      return from->runs->attempts.count >= GW_TRAILED_ATTEMPTS ||
             read_trail(from, id, attempt, err);
  }
}

static bool read_exclusions(const execution *from, int64_t last_attempt, gw_error *err) {
  const gw_graph *graph = from->runs->graph;
  bool *done = &from->runs->avoided_nothing[from->walks_blocked];
  if (*done) return true;
  *done = true;
  gw_arena scratch = {0};
  bool *avoided = GW_NEW(&scratch, bool, graph->element_count), whole = true;
  gw_row *row = gw_db_select(from->store, "SELECT element FROM avoided WHERE attempt = ?",
                             gw_sql_int(last_attempt));
  while (whole && gw_db_next(from->store, row)) {
    uint32_t element = element_of(from, row);
    whole = element != GW_NONE;
    if (whole) avoided[element] = true;
    *done = false;
  }
  for (uint32_t i = 0; i < graph->element_count; i++) {
    const gw_graph_element *it = &graph->elements[i];
    if (it->blocked && !from->walks_blocked) continue;
    bool at_avoided_vertex =
        it->kind == GW_EDGE &&
        (avoided[it->target] || (it->source != GW_NONE && avoided[it->source]));
    from->runs->elements[i].counts = true;
    from->runs->elements[i].wanted |= !avoided[i] && !at_avoided_vertex;
  }
  gw_arena_free(&scratch);
  return whole || damaged(from, err);
}

static bool read_attempts(const execution *from, gw_error *err) {
  gw_row *row =
      gw_db_select(from->store,
                   "SELECT id, number, steps, elapsed_ms, status, message, cut_steps IS NOT NULL, "
                   "strftime('%Y-%m-%d %H:%M:%S UTC', started_at / 1000, 'unixepoch'), "
                   "number < (SELECT max(number) FROM attempt WHERE execution = ?1), "
                   "signature, shortfall, violated "
                   "FROM attempt WHERE execution = ?1 ORDER BY number",
                   gw_sql_int(from->id));
  for (uint64_t expected = 1; gw_db_next(from->store, row);) {
    int64_t id = gw_row_int(row, 0);
    gw_attempt attempt = {.execution_id = from->name,
                          .generator = from->generator,
                          .seed = from->seed,
                          .label = from->label,
                          .path = from->path,
                          .signature = text_or_empty(row, 9, from->arena),
                          .shortfall = text_or_empty(row, 10, from->arena),
                          .number = gw_row_count(row, 1),
                          .steps = gw_row_count(row, 2),
                          .milliseconds = gw_row_count(row, 3),
                          .message = text_or_empty(row, 5, from->arena),
                          .history_cut = gw_row_int(row, 6) != 0,
                          .started_at = text_or_empty(row, 7, from->arena),
                          .restarted = gw_row_int(row, 8) != 0,
                          .violated = gw_row_int(row, 11) != 0,
                          .failed_element = GW_NONE};
    if (!gw_run_status_named(gw_row_text(row, 4), &attempt.status) || gw_row_int(row, 2) < 0)
      return damaged(from, err);
    if (!read_visits(from, id, &attempt, err)) return false;
    if (!gw_items_read(from->store, id, from->runs->graph, from->arena, &from->runs->conditions))
      return damaged(from, err);
    if (!read_ending(from, id, &attempt, err)) return false;
    if (!attempt.restarted && !read_exclusions(from, id, err)) return false;
    from->runs->cut_attempts += attempt.number - expected;
    expected = attempt.number + 1;
    from->runs->steps += attempt.steps;
    GW_PUSH(from->arena, &from->runs->attempts, attempt);
  }
  return true;
}

static bool read_ticket(execution *from, gw_error *err) {
  gw_row *row = gw_db_row(from->store,
                          "SELECT suite, number, paths, shard, shards, shard_paths, shortfall "
                          "FROM suite_path WHERE execution = ?",
                          gw_sql_int(from->id));
  if (!row) return true;
  gw_suite_ticket ticket = {.suite = text_or_empty(row, 0, from->arena),
                            .number = (uint32_t)gw_row_count(row, 1),
                            .paths = (uint32_t)gw_row_count(row, 2),
                            .shard = (uint32_t)gw_row_count(row, 3),
                            .shards = (uint32_t)gw_row_count(row, 4),
                            .shard_paths = (uint32_t)gw_row_count(row, 5),
                            .shortfall = gw_row_copy_text(row, 6, from->arena)};
  from->path = ticket.number;
  GW_PUSH(from->arena, &from->runs->tickets, ticket);
  return (ticket.number >= 1 && ticket.number <= ticket.paths) || damaged(from, err);
}

static bool find_snapshot(gw_history *history, execution *from, const char *id, gw_error *err) {
  for (uint32_t i = 0; i < history->snapshots.count; i++) {
    from->runs = &history->snapshots.items[i];
    if (strcmp(from->runs->snapshot_id, id) == 0) return true;
  }
  const gw_document *document = gw_run_document(from->store, from->name, history->arena, err);
  if (!document) return false;
  const gw_graph *graph = gw_graph_new(history->arena, document);
  if (!graph->runnable) return damaged(from, err);
  gw_snapshot_runs runs = {
      .snapshot_id = id,
      .graph = graph,
      .elements = GW_NEW(history->arena, gw_element_runs, graph->element_count)};
  GW_PUSH(history->arena, &history->snapshots, runs);
  from->runs = &history->snapshots.items[history->snapshots.count - 1];
  return true;
}

static bool add_execution(gw_history *history, gw_store *store, gw_row *row, gw_error *err) {
  gw_arena *arena = history->arena;
  execution from = {.store = store,
                    .arena = arena,
                    .id = gw_row_int(row, 0),
                    .name = text_or_empty(row, 1, arena),
                    .generator = text_or_empty(row, 2, arena),
                    .seed = text_or_empty(row, 3, arena),
                    .label = text_or_empty(row, 7, arena),
                    .walks_blocked = gw_row_int(row, 4) != 0};
  const char *progress = gw_row_copy_text(row, 6, arena);
  if (!progress || gw_row_is_null(row, 5)) return damaged(&from, err);
  uint32_t known = gw_table_add(&history->executions, 0, from.name);
  if (known < history->progress.count)
    return strcmp(history->progress.items[known], progress) == 0 ||
           gw_fail(err, GW_INVALID_INPUT,
                   "execution '%s' is in an earlier file too, at another point of its walk; "
                   "give only the newer copy",
                   from.name);
  GW_PUSH(arena, &history->progress, progress);
  return find_snapshot(history, &from, text_or_empty(row, 5, arena), err) &&
         read_ticket(&from, err) && read_attempts(&from, err);
}

#define SELECT_EXECUTIONS                                               \
  "SELECT x.id, x.name, x.generator, x.seed, x.walks_blocked, s.hash, " \
  "(SELECT number || ' ' || steps || ' ' || status FROM attempt "       \
  "WHERE execution = x.id ORDER BY number DESC), x.label "              \
  "FROM execution x LEFT JOIN snapshot s ON s.id = x.snapshot "         \
  "WHERE (?1 = 0 OR x.id IN (SELECT execution FROM suite_path WHERE shard = ?1)) AND "
#define IS_NO_RERUN "(rerun_of IS NULL OR stumbled)"

static bool add_executions(gw_history *history, gw_store *store, const char *id, gw_error *err) {
  gw_sql_value shard = gw_sql_int(history->shard);
  gw_row *row = id ? gw_db_select(store,
                                  SELECT_EXECUTIONS
                                  "(x.name = ?2 OR (stumbled AND rerun_of = ?2)) ORDER BY x.id",
                                  shard, gw_sql_text(id))
                   : gw_db_select(store, SELECT_EXECUTIONS "(?2 OR " IS_NO_RERUN ") ORDER BY x.id",
                                  shard, gw_sql_int(history->with_reruns));
  while (gw_db_next(store, row))
    if (!add_execution(history, store, row, err)) return false;
  return true;
}

static bool note_others(gw_history *history, gw_store *store, const char *id, gw_error *err) {
  if (!id) return true;
  if (!gw_store_begin(store, GW_READ, err)) return false;
  history->has_others |=
      gw_db_row(store,
                "SELECT 1 FROM execution WHERE name <> ?1 AND rerun_of IS NOT ?1 AND " IS_NO_RERUN,
                gw_sql_text(id)) != NULL;
  return gw_store_end(store, true, err);
}

bool gw_history_add(gw_history *history, gw_store *store, const char *execution_id, gw_error *err) {
  history->executions.arena = history->arena;
  gw_arena *before = gw_json_use(history->arena);
  bool added = gw_store_begin(store, GW_READ, err) &&
               gw_store_end(store, add_executions(history, store, execution_id, err), err);
  gw_json_use(before);
  return added;
}

bool gw_history_add_file(gw_history *history, const char *path, const char *execution_id,
                         gw_error *err) {
  gw_store_options options = gw_store_defaults();
  options.path = path;
  options.must_exist = options.read_only = true;
  gw_store *store = gw_store_open(&options, err);
  bool added = store && gw_history_add(history, store, execution_id, err) &&
               note_others(history, store, execution_id, err);
  gw_store_close(store);
  if (store && !added && err->code != GW_STORAGE_ERROR) gw_error_place(err, err->code, "%s", path);
  return added;
}

bool gw_history_check_found(const gw_history *history, const char *execution_id, gw_error *err) {
  if (history->shard && !history->snapshots.count)
    return gw_fail(err, GW_EXECUTION_NOT_FOUND,
                   "no run is of shard %u of a suite; check the number, and that its job has run",
                   history->shard);
  if (!execution_id)
    return history->snapshots.count ||
           gw_fail(err, GW_EXECUTION_NOT_FOUND,
                   "there are no runs to report; record some with the option --db");
  return gw_table_find(&history->executions, 0, execution_id) != GW_NONE ||
         gw_fail(err, GW_EXECUTION_NOT_FOUND,
                 "there is no execution '%s'; list_executions gives the ids. Without --db, the "
                 "oldest results but failures give way to newer ones; --kept-steps gives them more "
                 "room",
                 execution_id);
}
