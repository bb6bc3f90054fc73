/* An attempt's history: its steps, visits and data calls.
 *
 * In memory it is bounded. Each time `kept_steps` more have been written, everything before them is
 * cut, so between one and two times as many are held. Long arguments, or a data call with long
 * text, count as several. The steps' data and results, which no replay needs, are cut in the same
 * way but on their own. */
#include <inttypes.h>
#include <string.h>

#include "store/runs/live.h"

/* Shrinking needs every data call, so they get more room than the steps' data does. */
enum { CALL_TEXT_PER_KEPT_STEP = 4 * GW_TEXT_PER_KEPT_STEP };

void gw_trace_cut(gw_store *store, int64_t attempt_row, uint64_t steps, uint64_t version) {
  gw_db_run(store,
            "DELETE FROM step WHERE attempt = ?1 AND number <= ?2 AND number NOT IN "
            "(SELECT data_step FROM step WHERE attempt = ?1 AND number > ?2 AND data_step <= ?2)",
            gw_sql_int(attempt_row), gw_sql_count(steps));
  gw_db_run(store, "DELETE FROM data_call WHERE attempt = ? AND version < ?",
            gw_sql_int(attempt_row), gw_sql_count(version));
  gw_db_run(store, "UPDATE attempt SET cut_steps = max(?, coalesce(cut_steps, 0)) WHERE id = ?",
            gw_sql_count(steps), gw_sql_int(attempt_row));
}

/* Later steps then refer to the data of no earlier one. */
static void forget_stored_data(gw_live *live) {
  memset(live->stored_data, 0, live->run.graph->model_count * sizeof *live->stored_data);
}

/* Pending steps always stay, since they may be asked for again. */
static uint64_t before_pending(const gw_live *live, uint64_t step) {
  return live->run.options.walk.offline || step < live->passed ? step : live->passed;
}

/* To be called before a row that counts as `weight` steps is added, when `issued` steps have rows.
 */
static void make_room(gw_store *store, gw_live *live, uint64_t issued, uint64_t weight) {
  if (!gw_db_in_memory(store)) return;
  if (live->mark.written >= gw_store_settings(store)->kept_steps) {
    if (live->mark.version) {
      gw_trace_cut(store, live->attempt_row, live->mark.step, live->mark.version);
      forget_stored_data(live);
    }
    /* So does the latest step. */
    live->mark = (gw_history_mark){.step = before_pending(live, issued ? issued - 1 : 0),
                                   .version = live->version};
  }
  live->mark.written += weight;
}

/* To be called before step `number` is added. */
static void make_room_for_data(gw_store *store, gw_live *live, uint64_t number) {
  uint64_t room = (uint64_t)gw_store_settings(store)->kept_steps * GW_TEXT_PER_KEPT_STEP;
  if (!gw_db_in_memory(store) || live->text_mark.written < room) return;
  gw_db_run(store,
            "UPDATE step SET data = NULL, expected = NULL, alternatives = NULL, observed = NULL, "
            "variables = NULL WHERE attempt = ? AND number < ? "
            "AND coalesce(data, expected, alternatives, variables) IS NOT NULL",
            gw_sql_int(live->attempt_row), gw_sql_count(live->text_mark.step));
  forget_stored_data(live);
  live->text_mark = (gw_history_mark){.step = before_pending(live, number - 1) + 1};
}

static void add_visit(gw_store *store, gw_live *live, const gw_step *step) {
  GW_PUSH(&live->arena, &live->unsaved_steps, step->element);
  if (step->visits > 1 || step->awaits_result) return;
  gw_db_run(store,
            "INSERT INTO visit VALUES (?1, ?2, 1, ?3, ?3, 0, 0) ON CONFLICT DO UPDATE "
            "SET count = 1, first_step = ?3, last_step = ?3",
            gw_sql_int(live->attempt_row), gw_sql_int(step->element), gw_sql_count(step->number));
}

void gw_trace_add_step(gw_store *store, gw_live *live, const gw_issued_step *issued) {
  const gw_step *step = &issued->step;
  const char *data = issued->data;
  gw_stored_data *stored = &live->stored_data[step->model];
  uint64_t data_version = issued->data_version;
  if (stored->data_version != data_version) stored->step = 0;
  if (step->fresh) forget_stored_data(live); /* Fresh data counts its versions anew. */
  gw_sql_value arguments = gw_sql_text(step->arguments), expected = gw_sql_text(step->expected);
  gw_sql_value alternatives = gw_sql_text(step->alternatives);
  gw_sql_value variables = gw_sql_text(issued->variables);
  make_room(store, live, step->number - 1, 1 + arguments.size / CALL_TEXT_PER_KEPT_STEP);
  make_room_for_data(store, live, step->number);
  gw_sql_value text = gw_sql_text(stored->step ? NULL : data);
  gw_db_run(store, "INSERT INTO step VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?)",
            gw_sql_int(live->attempt_row), gw_sql_count(step->number), gw_sql_int(step->element),
            gw_sql_int(gw_db_now(store)), stored->step ? gw_sql_count(stored->step) : gw_sql_null(),
            text, gw_sql_int(step->fresh ? GW_STEP_FRESH : step->reset), arguments, expected,
            alternatives, variables);
  live->text_mark.written += text.size + expected.size + alternatives.size + variables.size;
  /* A step that awaits its result will get other data, so no later one may refer to it. */
  if (!stored->step && *data && !step->awaits_result)
    *stored = (gw_stored_data){step->number, data_version};
  add_visit(store, live, step);
}

void gw_trace_settle_step(gw_store *store, gw_live *live, const gw_step *step, const char *data) {
  gw_db_run(store,
            "UPDATE step SET element = ?, data_step = NULL, data = ?, expected = ? "
            "WHERE attempt = ? AND number = ?",
            gw_sql_int(step->element), gw_sql_text(data), gw_sql_text(step->expected),
            gw_sql_int(live->attempt_row), gw_sql_count(step->number));
  live->text_mark.written += strlen(data) + strlen(step->expected);
  add_visit(store, live, step);
}

void gw_trace_add_observed(gw_store *store, gw_live *live, uint64_t step, const cJSON *observed) {
  gw_text *json = gw_cache_buffer(store);
  gw_json_print(json, observed);
  live->text_mark.written += json->length;
  gw_db_run(store, "UPDATE step SET observed = ? WHERE attempt = ? AND number = ?",
            gw_sql_text(json->bytes), gw_sql_int(live->attempt_row), gw_sql_count(step));
}

void gw_trace_add_hoped_visit(gw_store *store, const gw_live *live, const gw_step *step) {
  gw_db_run(store,
            "INSERT INTO visit VALUES (?1, ?2, 1, ?3, ?3, 0, 0) ON CONFLICT DO UPDATE "
            "SET count = count + 1, first_step = coalesce(first_step, ?3), last_step = ?3",
            gw_sql_int(live->attempt_row), gw_sql_int(step->element), gw_sql_count(step->number));
}

/* Each element is written once, at the last of its steps. */
void gw_trace_save_visits(gw_store *store, gw_live *live) {
  uint64_t number = gw_walk_step(live->run.walk).number - live->unsaved_steps.count;
  for (uint32_t i = 0; i < live->unsaved_steps.count; i++) {
    uint32_t element = live->unsaved_steps.items[i];
    gw_visit visit = gw_walk_visit(live->run.walk, element);
    if (++number == visit.last_step && visit.count > 1)
      gw_db_run(store,
                "UPDATE visit SET count = ?, last_step = ? WHERE attempt = ? AND element = ?",
                gw_sql_count(visit.count), gw_sql_count(number), gw_sql_int(live->attempt_row),
                gw_sql_int(element));
  }
  live->unsaved_steps.count = 0;
}

const char *gw_trace_data(gw_store *store, const gw_live *live, uint64_t step, gw_arena *arena) {
  gw_row *row = gw_db_row(store,
                          "SELECT data FROM step WHERE attempt = ?1 AND number = "
                          "(SELECT coalesce(data_step, number) FROM step "
                          "WHERE attempt = ?1 AND number = ?2)",
                          gw_sql_int(live->attempt_row), gw_sql_count(step));
  return gw_row_is_null(row, 0) ? "" : gw_row_copy_text(row, 0, arena);
}

void gw_trace_add_call(gw_store *store, gw_live *live, uint64_t after_step,
                       const gw_data_input *input) {
  gw_text *json = gw_cache_buffer(store);
  if (input->values) gw_json_print(json, input->values);
  gw_sql_value script = gw_sql_text(input->script);
  make_room(store, live, after_step, 1 + (json->length + script.size) / CALL_TEXT_PER_KEPT_STEP);
  gw_db_run(store,
            "INSERT INTO data_call VALUES (?1, ?2, "
            "(SELECT count(*) FROM data_call WHERE attempt = ?1 AND version = ?2), ?3, ?4, ?5, ?6)",
            gw_sql_int(live->attempt_row), gw_sql_count(live->version), gw_sql_count(after_step),
            gw_sql_int(input->model), gw_sql_text(input->values ? json->bytes : NULL), script);
}

/* How many steps come before the latest that began with fresh data. */
static uint64_t steps_before_reset(gw_store *store, const gw_live *live) {
  return gw_row_count(gw_db_row(store,
                                "SELECT number - 1 FROM step WHERE attempt = ? AND reset = ? "
                                "ORDER BY number DESC",
                                gw_sql_int(live->attempt_row), gw_sql_int(GW_STEP_FRESH)),
                      0);
}

static bool read_steps(gw_store *store, const gw_live *live, uint64_t skipped, gw_arena *arena,
                       gw_trace *trace) {
  gw_row *row = gw_db_select(
      store, "SELECT element, arguments FROM step WHERE attempt = ? AND number > ? ORDER BY number",
      gw_sql_int(live->attempt_row), gw_sql_count(skipped));
  while (gw_db_next(store, row)) {
    if (gw_row_count(row, 0) >= live->run.graph->element_count) return false;
    gw_trace_push(arena, trace, (uint32_t)gw_row_count(row, 0), gw_row_copy_text(row, 1, arena));
  }
  return true;
}

/* A reset drops the data that was set just before it. */
static bool read_calls(gw_store *store, const gw_live *live, uint64_t skipped, gw_arena *arena,
                       gw_data_calls *calls, gw_error *err) {
  gw_row *row =
      gw_db_select(store,
                   "SELECT after_step - ?2, model, json, script FROM data_call "
                   "WHERE attempt = ?1 AND (?2 = 0 OR after_step > ?2) ORDER BY version, number",
                   gw_sql_int(live->attempt_row), gw_sql_count(skipped));
  while (gw_db_next(store, row)) {
    gw_data_input input = {.model = (uint32_t)gw_row_count(row, 1),
                           .script = gw_row_copy_text(row, 3, arena)};
    const char *json = gw_row_copy_text(row, 2, arena);
    if (json) input.values = gw_json_parse(arena, json, strlen(json), err);
    if (json && !cJSON_IsObject(input.values)) return false;
    if (input.model != GW_NONE && input.model >= live->run.graph->model_count) return false;
    GW_PUSH(arena, calls, (gw_data_call){gw_row_count(row, 0), input});
  }
  return true;
}

bool gw_trace_read(gw_store *store, const gw_live *live, uint64_t count, gw_arena *arena,
                   gw_trace *trace, gw_error *err) {
  *trace = (gw_trace){0};
  uint64_t skipped = steps_before_reset(store, live);
  if (gw_db_row(store, "SELECT 1 FROM attempt WHERE id = ? AND cut_steps >= ?",
                gw_sql_int(live->attempt_row), gw_sql_count(skipped))) {
    return gw_fail(err, GW_INVALID_INPUT,
                   "the start of this run is gone, because memory holds about %" PRIu32
                   " steps of a run, and as many of all older runs together; each %d bytes of data "
                   "that the client set count as a step. Run it again with --db, or with more "
                   "--kept-steps",
                   gw_store_settings(store)->kept_steps, CALL_TEXT_PER_KEPT_STEP);
  }
  return (read_steps(store, live, skipped, arena, trace) && skipped + trace->steps.count == count &&
          read_calls(store, live, skipped, arena, &trace->calls, err)) ||
         gw_db_damaged(store, "the execution's steps", err);
}

gw_step gw_run_step(const gw_run *run) {
  const gw_live *live = (const gw_live *)run;
  return live->blamed.number ? live->blamed : gw_walk_step(run->walk);
}

const gw_walk *gw_run_position(const gw_run *run) {
  const gw_live *live = (const gw_live *)run;
  return live->replayed ? live->replayed : run->walk;
}

uint32_t gw_trace_element(gw_store *store, const gw_live *live, uint64_t step) {
  gw_row *row = gw_db_row(store, "SELECT element FROM step WHERE attempt = ? AND number = ?",
                          gw_sql_int(live->attempt_row), gw_sql_count(step));
  uint64_t element = gw_row_count(row, 0);
  return row && element < live->run.graph->element_count ? (uint32_t)element : GW_NONE;
}

bool gw_run_trace(gw_store *store, const gw_run *run, gw_arena *arena, gw_trace *trace,
                  gw_error *err) {
  return gw_trace_read(store, (const gw_live *)run, gw_run_step(run).number, arena, trace, err);
}
