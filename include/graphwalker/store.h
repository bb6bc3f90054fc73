/* The SQLite database that holds drafts and executions: in memory, or in a file that several
 * processes may share. drafts.h, runs.h and history.h say what can be done with it.
 *
 * Whatever goes wrong with the database itself is a GW_STORAGE_ERROR, and changes nothing. Nor does
 * a task (task.h) once it is cancelled: its transaction fails. */
#ifndef GW_STORE_H
#define GW_STORE_H
#include "graphwalker/error.h"

typedef struct {
  const char *path;      /* NULL for a database in memory. */
  bool must_exist;       /* Do not create the file. */
  bool read_only;        /* Change nothing; an older format is read through a copy. */
  int64_t draft_idle_ms; /* How long a draft may go unused before a sweep takes it. */
  int64_t lock_wait_ms;  /* How long a call waits for another process's transaction. */
  uint32_t max_drafts;   /* That this process holds, as is max_executions. */
  uint32_t max_executions;
  uint32_t max_vertices; /* Of one draft, as is max_edges. */
  uint32_t max_edges;
  uint32_t kept_steps;    /* Of each execution in memory; a file keeps them all. */
  int64_t (*clock)(void); /* Milliseconds since 1970. */
} gw_store_options;

gw_store_options gw_store_defaults(void);

typedef struct gw_store gw_store;

/* Borrows `options->path`. A file that is not ours, has a newer format, or lies beside the log of
 * another copy, is refused untouched. */
gw_store *gw_store_open(const gw_store_options *options, gw_error *err);
void gw_store_close(gw_store *store); /* Accepts NULL. Settles it, if the caller has not. */
const gw_store_options *gw_store_settings(const gw_store *store);

/* Work is safe once it is committed, but lies in the file's log until a checkpoint moves it. One
 * follows the start and the end of a run, so that a copy of the file alone never hides a run. If
 * another program has prevented that since this was last called, this says so; else it is NULL. */
const char *gw_store_take_warning(gw_store *store);
/* A last checkpoint, before closing. False, with a warning for the user, if the file alone lacks
 * some of this process's work. Call it outside any transaction. */
bool gw_store_settle(gw_store *store, gw_error *err);

/* Gives a file's unused space back to the system. Call it outside any transaction. */
bool gw_store_compact(gw_store *store, gw_error *err);

/* Lets go of what has been idle. Call it outside any transaction, every gw_store_sweep_ms. */
bool gw_store_sweep(gw_store *store, gw_error *err);
int gw_store_sweep_ms(const gw_store *store);

/* Each operation on a store is a transaction of its own, unless the caller has begun one: then it
 * is part of that, and only the outermost gw_store_end commits or rolls back. A write cannot be
 * part of a read.
 *
 *   return gw_store_begin(store, GW_WRITE, err) && gw_store_end(store, work(store, err), err);
 */
typedef enum { GW_READ, GW_WRITE } gw_access;
bool gw_store_begin(gw_store *store, gw_access access, gw_error *err);
/* Commits if `ok`, else rolls back, and returns whether the work stands. If the database failed
 * since gw_store_begin, that failure replaces whatever `err` held. */
bool gw_store_end(gw_store *store, bool ok, gw_error *err);

/* Work that may be long, and runs no SQL, goes between these two, before the transaction's first
 * write. If it does turn out long, the lock is given up meanwhile and the second returns true:
 * then no row is valid any more, and another process may have changed what was read. */
void gw_store_pause(gw_store *store);
bool gw_store_resume(gw_store *store);
/* Whether the last transaction failed only because of such a change, and is to be run again. */
bool gw_store_must_repeat(gw_store *store);

/* A whole transaction, for `work` that may pause: that expression is evaluated until it stands or
 * fails for another reason. */
#define GW_TRANSACT(store, access, work, err)                                         \
  __extension__({                                                                     \
    bool stands;                                                                      \
    do stands = gw_store_begin(store, access, err) && gw_store_end(store, work, err); \
    while (gw_store_must_repeat(store));                                              \
    stands;                                                                           \
  })
#endif
