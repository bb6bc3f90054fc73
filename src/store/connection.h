/* The inside of a gw_store, shared by the files that open it and run its statements. */
#ifndef GW_STORE_CONNECTION_H
#define GW_STORE_CONNECTION_H
#include "store/database.h"

enum {
  GW_APPLICATION_ID = 0x47574d43, /* "GWMC" */
  GW_FORMAT = 2,
};

typedef struct {
  const char *sql;
  sqlite3_stmt *statement;
} gw_prepared;

typedef struct {
  const gw_db_module *module;
  void *state;
} gw_attached;

struct gw_store {
  gw_store_options options;
  gw_arena arena;
  sqlite3 *db; /* In memory, NULL until the first transaction: start-up does not wait for it. */
  gw_prepared *prepared; /* Open addressing by the address of the SQL; at most half full. */
  uint32_t prepared_count, prepared_capacity;
  GW_LIST(sqlite3_stmt *) reading; /* Statements that may be left on a row. */
  GW_LIST(gw_attached) modules;
  int64_t opened_at;
  int64_t wait_ms, give_up_at; /* For another process's lock. */

  /* Of the current transaction. */
  uint32_t depth;
  gw_access access;
  int64_t now;
  bool checkpoint, failed;
  gw_error failure;
};

/* Opens `db`, and creates or upgrades its tables. */
bool gw_db_connect(gw_store *store, gw_error *err);
void gw_db_disconnect(gw_store *store);
void gw_db_checkpoint(gw_store *store);
/* Puts the cause of SQLite's `result`, and the fix, in `err`. Always false. */
bool gw_db_explain(const gw_store *store, int result, gw_error *err);

const char *gw_db_name(const gw_store *store); /* For messages. */

/* gw_store_begin, on a database that is open. */
bool gw_db_begin(gw_store *store, gw_access access, gw_error *err);

/* migration.c. Both refuse a format that is newer than GW_FORMAT. */
bool gw_db_check_format(const gw_store *store, int64_t format, gw_error *err);
bool gw_db_read_format(gw_store *store, int64_t *format, gw_error *err);
bool gw_db_migrate(gw_store *store, gw_error *err);

/* Statements without values, which are not kept prepared. Failure is sticky, as for any other. */
void gw_db_run_script(gw_store *store, const char *sql);
void gw_db_reset_statements(gw_store *store);
void gw_db_finalize_statements(gw_store *store);

/* The files of sql/, in the order of sql/local.mk; a NULL name ends them. */
typedef struct {
  const char *name, *text;
} gw_sql_file;
extern const gw_sql_file gw_sql_files[];
#endif
