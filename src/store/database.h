/* Running SQL inside a transaction, for the modules of src/store.
 *
 * Failure is sticky, so callers need not check each statement: after the first one that fails the
 * rest do nothing and find no rows, and gw_store_end rolls back and reports that first failure.
 *
 *   gw_db_run(store, "UPDATE t SET name = ? WHERE id = ?", gw_sql_text(name), gw_sql_int(id));
 *   gw_row *row = gw_db_row(store, "SELECT name FROM t WHERE id = ?", gw_sql_int(id));
 *   for (gw_row *each = gw_db_select(store, "SELECT id FROM t"); gw_db_next(store, each);) ...
 *
 * SQL is a string constant: it is prepared once and found again by its address. A row, and the
 * text in it, lasts until its statement is used again or the transaction ends. */
#ifndef GW_STORE_DATABASE_H
#define GW_STORE_DATABASE_H
#include <sqlite3.h>

#include "graphwalker/store.h"
#include "graphwalker/text.h"

/* A value for a `?`. Bytes are borrowed for as long as the statement has rows to give. */
typedef struct {
  int type; /* SQLITE_INTEGER and so on; 0 ends a list. */
  union {
    int64_t integer;
    const void *bytes;
  };
  size_t size;
} gw_sql_value;

static inline gw_sql_value gw_sql_null(void) { return (gw_sql_value){.type = SQLITE_NULL}; }
static inline gw_sql_value gw_sql_int(int64_t integer) {
  return (gw_sql_value){.type = SQLITE_INTEGER, .integer = integer};
}
static inline gw_sql_value gw_sql_count(uint64_t count) { return gw_sql_int((int64_t)count); }
/* For both, a null pointer gives NULL. */
gw_sql_value gw_sql_text(const char *text);
static inline gw_sql_value gw_sql_blob(const void *bytes, size_t size) {
  return (gw_sql_value){.type = SQLITE_BLOB, .bytes = bytes, .size = size};
}

/* SQL that spells a stored time as the views do. */
#define GW_ISO_TIME(column) "strftime('%Y-%m-%dT%H:%M:%fZ', " column " / 1000.0, 'unixepoch')"

typedef sqlite3_stmt gw_row;

/* Each takes the SQL, then its values. */
#define gw_db_run(store, ...) gw_db_run_with(store, GW_SQL(__VA_ARGS__, {0}))
#define gw_db_row(store, ...) gw_db_row_with(store, GW_SQL(__VA_ARGS__, {0}))
#define gw_db_select(store, ...) gw_db_select_with(store, GW_SQL(__VA_ARGS__, {0}))
#define GW_SQL(sql, ...) sql, ((const gw_sql_value[]){__VA_ARGS__})

/* Returns how many rows an INSERT, UPDATE or DELETE changed. */
int64_t gw_db_run_with(gw_store *store, const char *sql, const gw_sql_value *values);
/* The first row, or NULL if there is none. */
gw_row *gw_db_row_with(gw_store *store, const char *sql, const gw_sql_value *values);
/* Stands before the first row. */
gw_row *gw_db_select_with(gw_store *store, const char *sql, const gw_sql_value *values);
bool gw_db_next(gw_store *store, gw_row *row);
int64_t gw_db_inserted_id(const gw_store *store);

/* Columns count from 0. A NULL value, or a NULL row, gives 0 or NULL. */
static inline int64_t gw_row_int(gw_row *row, int column) {
  return sqlite3_column_int64(row, column);
}
static inline uint64_t gw_row_count(gw_row *row, int column) {
  return (uint64_t)gw_row_int(row, column);
}
static inline bool gw_row_is_null(gw_row *row, int column) {
  return sqlite3_column_type(row, column) == SQLITE_NULL;
}
const char *gw_row_text(gw_row *row, int column);
const char *gw_row_copy_text(gw_row *row, int column, gw_arena *arena);
gw_reader gw_row_blob(gw_row *row, int column);
gw_reader gw_row_copy_blob(gw_row *row, int column, gw_arena *arena);

bool gw_db_failed(const gw_store *store);
/* Fails the transaction because `what` is not as it was written. Always false. */
bool gw_db_damaged(gw_store *store, const char *what, gw_error *err);
/* Fails it because what it read before a pause has changed, so that it is repeated. Always false.
 */
bool gw_db_overtaken(gw_store *store, gw_error *err);
/* Once the transaction has ended, moves the log into the file, so that a copy of it is whole. */
void gw_db_checkpoint_after(gw_store *store);

bool gw_db_in_memory(const gw_store *store);
int64_t gw_db_opened_at(const gw_store *store);
int64_t gw_db_now(const gw_store *store); /* When the transaction began, in ms since 1970. */

/* What a module keeps in this process, beside the database. Any function may be NULL. */
typedef struct {
  size_t size;
  void (*ended)(void *state, bool committed);  /* After each outermost write transaction. */
  void (*sweep)(gw_store *store, void *state); /* Inside a write transaction. */
  void (*free)(void *state);                   /* What the state points to, not itself. */
} gw_db_module;
/* Zeroed on first use. `module` is a static constant. */
void *gw_db_state(gw_store *store, const gw_db_module *module);
#endif
