/* The cache of prepared statements, binding, and the sticky failure that database.h describes. */
#include <assert.h>
#include <string.h>

#include "graphwalker/random.h"
#include "store/connection.h"

enum { FIRST_CAPACITY = 16 };

static bool succeeded(gw_store *store, int result) {
  if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return true;
  store->failed = true;
  return gw_db_explain(store, result, &store->failure);
}

static gw_prepared *place_of(const gw_store *store, const char *sql) {
  uint32_t mask = store->prepared_capacity - 1;
  uint32_t at = (uint32_t)gw_mix((uintptr_t)sql) & mask;
  while (store->prepared[at].sql && store->prepared[at].sql != sql) at = (at + 1) & mask;
  return &store->prepared[at];
}

static void grow_cache(gw_store *store) {
  const gw_prepared *old = store->prepared;
  uint32_t old_capacity = store->prepared_capacity;
  store->prepared_capacity = old_capacity ? 2 * old_capacity : FIRST_CAPACITY;
  store->prepared = GW_NEW(&store->arena, gw_prepared, store->prepared_capacity);
  for (uint32_t i = 0; i < old_capacity; i++)
    if (old[i].sql) *place_of(store, old[i].sql) = old[i];
}

static sqlite3_stmt *prepare(gw_store *store, const char *sql) {
  if (2 * store->prepared_count >= store->prepared_capacity) grow_cache(store);
  gw_prepared *place = place_of(store, sql);
  if (place->sql) return place->statement;
  int result =
      sqlite3_prepare_v3(store->db, sql, -1, SQLITE_PREPARE_PERSISTENT, &place->statement, NULL);
  if (!succeeded(store, result)) return NULL;
  place->sql = sql;
  store->prepared_count++;
  return place->statement;
}

static int bind(sqlite3_stmt *statement, int at, const gw_sql_value *value) {
  switch (value->type) {
    case SQLITE_INTEGER:
      return sqlite3_bind_int64(statement, at, value->integer);

    case SQLITE_TEXT:
      return sqlite3_bind_text64(statement, at, value->bytes, value->size, SQLITE_STATIC,
                                 SQLITE_UTF8);
    case SQLITE_BLOB:
      return sqlite3_bind_blob64(statement, at, value->bytes, value->size, SQLITE_STATIC);
    default:
      return sqlite3_bind_null(statement, at);
  }
}

static sqlite3_stmt *start(gw_store *store, const char *sql, const gw_sql_value *values) {
  assert(store->depth > 0);
  sqlite3_stmt *statement = store->failed ? NULL : prepare(store, sql);
  if (!statement) return NULL;
  if (sqlite3_stmt_busy(statement)) sqlite3_reset(statement);
  int count = 0;
  for (; values[count].type; count++)
    if (!succeeded(store, bind(statement, count + 1, &values[count]))) return NULL;
  assert(count == sqlite3_bind_parameter_count(statement));
  return statement;
}

bool gw_db_next(gw_store *store, gw_row *row) {
  if (store->failed) return false;
  int result = gw_task_cancelled() ? SQLITE_INTERRUPT : sqlite3_step(row);
  if (result == SQLITE_ROW) return true;
  succeeded(store, result);
  sqlite3_reset(row);
  return false;
}

int64_t gw_db_run_with(gw_store *store, const char *sql, const gw_sql_value *values) {
  sqlite3_stmt *statement = start(store, sql, values);
  while (gw_db_next(store, statement)) continue;
  return store->failed ? 0 : sqlite3_changes64(store->db);
}

gw_row *gw_db_select_with(gw_store *store, const char *sql, const gw_sql_value *values) {
  sqlite3_stmt *statement = start(store, sql, values);
  for (uint32_t i = 0; i < store->reading.count; i++)
    if (store->reading.items[i] == statement) return statement;
  GW_PUSH(&store->arena, &store->reading, statement);
  return statement;
}

gw_row *gw_db_row_with(gw_store *store, const char *sql, const gw_sql_value *values) {
  gw_row *row = gw_db_select_with(store, sql, values);
  return gw_db_next(store, row) ? row : NULL;
}

void gw_db_run_script(gw_store *store, const char *sql) {
  gw_db_reset_statements(store);
  if (!store->failed) succeeded(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL));
}

void gw_db_reset_statements(gw_store *store) {
  while (store->reading.count) sqlite3_reset(store->reading.items[--store->reading.count]);
}

void gw_db_finalize_statements(gw_store *store) {
  for (uint32_t i = 0; i < store->prepared_capacity; i++)
    sqlite3_finalize(store->prepared[i].statement);
  store->prepared_count = store->prepared_capacity = 0;
}

int64_t gw_db_inserted_id(const gw_store *store) { return sqlite3_last_insert_rowid(store->db); }

gw_sql_value gw_sql_text(const char *text) {
  return (gw_sql_value){.type = SQLITE_TEXT, .bytes = text, .size = text ? strlen(text) : 0};
}

const char *gw_row_text(gw_row *row, int column) {
  const char *text = (const char *)sqlite3_column_text(row, column);
  /* SQLite also gives NULL when it has no memory to end a long text. */
  if (!text && row && sqlite3_errcode(sqlite3_db_handle(row)) == SQLITE_NOMEM) gw_out_of_memory();
  return text;
}

const char *gw_row_copy_text(gw_row *row, int column, gw_arena *arena) {
  return gw_copy_text(arena, gw_row_text(row, column));
}

gw_reader gw_row_blob(gw_row *row, int column) {
  const unsigned char *bytes = sqlite3_column_blob(row, column);
  return (gw_reader){.bytes = bytes, .size = (size_t)sqlite3_column_bytes(row, column)};
}

gw_reader gw_row_copy_blob(gw_row *row, int column, gw_arena *arena) {
  gw_reader blob = gw_row_blob(row, column);
  if (blob.size) blob.bytes = gw_copy(arena, blob.bytes, blob.size);
  return blob;
}

bool gw_db_failed(const gw_store *store) { return store->failed; }

bool gw_db_damaged(gw_store *store, const char *what, gw_error *err) {
  if (!store->failed) {
    store->failed = true;
    gw_db_explain(store, SQLITE_CORRUPT, &store->failure);
    gw_error_place(&store->failure, GW_STORAGE_ERROR, "cannot read %s", what);
  }
  *err = store->failure;
  return false;
}
