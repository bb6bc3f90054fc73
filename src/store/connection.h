/* The inside of a gw_store, shared by the files that open it and run its statements. */
#ifndef GW_STORE_CONNECTION_H
#define GW_STORE_CONNECTION_H
#include "graphwalker/task.h"
#include "store/database.h"
#include "store/stamp.h"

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

/* FILE, its log FILE-wal, and the log's index FILE-shm. */
enum { GW_MAIN_FILE, GW_LOG_FILE, GW_INDEX_FILE, GW_FILE_COUNT };
typedef struct {
  const char *path; /* Absolute, and through no symbolic link. */
  uint64_t inode;   /* When it was opened; 0 if there was no such file. */
} gw_db_file;

typedef struct {
  bool started;        /* This is a file, and is open for writing. */
  int pages;           /* After our last commit. */
  bool holds_our_work; /* We have committed since our last checkpoint. */
  bool settled;        /* We have not committed since gw_store_settle. */
  bool due;            /* A checkpoint is to follow this commit, though no call needs it. */
  bool held_up;        /* The last checkpoint failed, */
  bool outwaited;      /* and one has since the last success, for all its waiting. */
  int64_t next_try_at;
  gw_file_page stamp_page;
  gw_stamp seen;             /* The latest that we have found in the file, */
  bool continues_seen;       /* and whether the log is known to go on from it with later ones. */
  bool ends_with_last_stamp; /* Ours, whose checkpoint has not come about. */
  bool has_shared_base; /* A copy of some other state may have the stamp that the log began from. */
} gw_log;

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

  gw_db_file files[GW_FILE_COUNT];
  gw_log log;
  bool unlocked;      /* The file is read without locks, */
  int64_t written_at; /* and was last written then. */
  uint32_t repeats;   /* Of the transaction, because it was overtaken. */
  bool connected;     /* The tables are made and upgraded, which is no call's own change. */
  bool warned;
  gw_error warning;

  /* Of the current transaction. */
  uint32_t depth;
  gw_access access;
  int64_t now, changes_before;
  bool checkpoint, failed;
  gw_error failure;
  bool ending; /* It is being committed or rolled back. */
  gw_observer pause;
  bool may_let_go, has_let_go, overtaken;
};

/* connection.c. Opens `db`, and creates or upgrades its tables. */
bool gw_db_connect(gw_store *store, gw_error *err);
void gw_db_disconnect(gw_store *store);

/* migration.c. Both refuse a format that is newer than GW_FORMAT. */
bool gw_db_read_format(gw_store *store, int64_t *format, gw_error *err);
bool gw_db_migrate(gw_store *store, gw_error *err);

/* transaction.c. As gw_store_begin, on a database that is open. */
bool gw_db_begin(gw_store *store, gw_access access, gw_error *err);
void gw_db_take_lock(gw_store *store);

/* long_work.c. From now on SQL counts as work of the task. */
void gw_db_join_task(gw_store *store);

/* log.c. The first comes before any write, and the second once the tables are there. */
void gw_log_take_over(gw_store *store);
bool gw_log_start(gw_store *store, gw_error *err);
/* Around the commit of each write. The first fails it if the files are no longer ours. */
void gw_log_before_commit(gw_store *store);
void gw_log_after_commit(gw_store *store);
int64_t gw_log_wait_ms(const gw_store *store); /* How long the next checkpoint may wait. */
/* Leaves the warning that SQLite's `result` has kept our work out of the file, if it has. */
void gw_log_warn(gw_store *store, int result);

/* file.c. Creates the file if it may, and fills `files`. */
bool gw_file_find(gw_store *store, gw_error *err);
bool gw_file_is_writable(gw_store *store); /* With its folder. */
sqlite3_file *gw_file_handle(const gw_store *store);
/* Refuses another program's file, a newer format, and a file beside a foreign log. */
bool gw_file_check_owner(gw_store *store, gw_error *err);
bool gw_file_check_format(const gw_store *store, int64_t format, gw_error *err);
void gw_file_note_inodes(gw_store *store);
bool gw_file_check_in_place(const gw_store *store, int which, gw_error *err);
bool gw_file_neighbours_changed(const gw_store *store); /* The log or its index came or went. */
/* What is read without locks counts only if no server has opened the file since. */
void gw_file_do_without_locks(gw_store *store);
bool gw_file_was_opened_meanwhile(const gw_store *store);

/* waiting.c. The busy handler, whose context is the store. */
int gw_db_wait_for_lock(void *context, int tries);
/* Repeats what may fail with SQLITE_BUSY without ever calling the handler. */
int gw_db_insist(gw_store *store, int64_t wait_ms, int (*action)(gw_store *store));

/* errors.c */
const char *gw_db_name(const gw_store *store);
/* Puts the cause of SQLite's `result`, and the fix, in `err`. Always false. */
bool gw_db_explain(const gw_store *store, int result, gw_error *err);
bool gw_db_check(const gw_store *store, int result, gw_error *err); /* The same, unless it is OK. */

/* statements.c. Statements without values, which are not kept prepared. Failure is sticky, as for
 * any other. */
void gw_db_run_script(gw_store *store, const char *sql);
void gw_db_reset_statements(gw_store *store);
void gw_db_finalize_statements(gw_store *store);

/* The files of sql/, in the order of sql/local.mk; a NULL name ends them. */
typedef struct {
  const char *name, *text;
} gw_sql_file;
extern const gw_sql_file gw_sql_files[];
#endif
