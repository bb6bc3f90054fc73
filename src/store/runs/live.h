/* What this process keeps of executions, and the functions that the files here share.
 *
 * All of it is a cache of rows. A walk is trusted only while its attempt's row has the version that
 * it remembers, and not after a transaction that changed it was rolled back. */
#ifndef GW_STORE_RUNS_LIVE_H
#define GW_STORE_RUNS_LIVE_H
#include "graphwalker/runs.h"
#include "store/database.h"

enum { GW_SNAPSHOT_ID_SIZE = 2 * 32 + 1, GW_PARTS_PER_ATTEMPT = 16 };
enum { GW_STEP_RESTARTED = 1, GW_STEP_FRESH = 2 }; /* The column step.reset. */
enum { GW_TEXT_PER_KEPT_STEP = 100 }; /* Bytes of data that memory holds for each of kept_steps. */

struct gw_snapshot {
  gw_arena arena; /* Holds the snapshot itself. */
  gw_snapshot *next;
  uint32_t users;
  char id[GW_SNAPSHOT_ID_SIZE];
  const gw_graph *graph;
  gw_reader packed; /* What it was compiled from. */
};

/* The latest step whose row spells out a model's `data`, and the version of the variables then. */
typedef struct {
  uint64_t step, data_version;
} gw_stored_data;

/* In memory, what comes before a mark is cut when enough has been written after it. */
typedef struct {
  uint64_t step, version, written;
} gw_history_mark;

typedef struct gw_live {
  gw_run run;     /* First, so that a gw_run is its gw_live. */
  gw_arena arena; /* Holds the gw_live itself. */
  struct gw_live *next;
  int64_t execution_row, used_at;
  bool takes_slot;              /* It was started here: while it runs, it counts to the limit. */
  bool closed;                  /* By the current transaction. */
  bool stale;                   /* The walk is not what the rows say. */
  uint64_t born_in, changed_in; /* Numbers of transactions, or 0. */

  /* Of the current attempt. */
  int64_t attempt_row, updated_at;
  uint64_t version, elapsed_ms;
  uint64_t passed;   /* How many of its steps have. */
  gw_step blamed;    /* The failed step, if the walk could not be taken back to it; else zeroed. */
  gw_walk *replayed; /* Then the steps since the last reset, up to that one; or NULL. */
  gw_text message, signature;
  gw_table unread; /* By model: the client's values that it has been told nothing reads. */
  gw_stored_data *stored_data; /* By model. */
  uint32_t scheduled;          /* No call of the schedule before this one is still to be made. */
  gw_history_mark mark, text_mark; /* For steps and data calls, and for the steps' data. */
  gw_indexes unsaved_steps;        /* The elements of the steps since gw_run_save. */
} gw_live;

static inline gw_live *gw_live_of(gw_run *run) { return (gw_live *)run; }

/* cache.c */
gw_snapshot *gw_cache_find_snapshot(gw_store *store, const char *id);
void gw_cache_add_snapshot(gw_store *store, gw_snapshot *snapshot);
void gw_cache_drop_older_snapshots(gw_store *store); /* The unused ones, but for the latest. */
gw_live *gw_cache_find(gw_store *store, const char *execution_id);
/* A run with no options or attempt yet. If `started`, it goes when the transaction fails. */
gw_live *gw_cache_add(gw_store *store, const char *execution_id, gw_snapshot *snapshot,
                      bool started);
void gw_cache_drop(gw_store *store, gw_live *live);
void gw_cache_drop_on_commit(gw_store *store, gw_live *live);
/* To be called whenever a run is changed. */
void gw_cache_touch(gw_store *store, gw_live *live);
bool gw_cache_check_slot(gw_store *store, gw_error *err); /* Whether one more may run. */
gw_text *gw_cache_buffer(gw_store *store); /* Empty, and the caller's until the next call. */

/* snapshot.c */
bool gw_run_not_found(const gw_store *store, const char *execution_id, gw_error *err);
void gw_snapshot_insert_if_new(gw_store *store, const gw_snapshot *snapshot);
gw_snapshot *gw_snapshot_load(gw_store *store, const char *id, gw_error *err);
uint64_t gw_snapshots_delete_unused(gw_store *store);

/* models.c */
void gw_models_pack(const gw_document *document, gw_text *out);
gw_document *gw_models_unpack(gw_reader in, gw_arena *arena); /* Borrows `in`; NULL if damaged. */

/* options.c */
void gw_options_pack(const gw_run_options *options, gw_text *out);
/* Reads the columns GW_OPTION_COLUMNS, with which `row` begins, for a run of `document`. */
#define GW_OPTION_COLUMNS "options, seed, walks_blocked, draft_id, revision, label"
enum { GW_OPTION_COLUMN_COUNT = 6 };
bool gw_options_read(gw_store *store, gw_row *row, const gw_document *document, gw_arena *arena,
                     gw_run_options *options, gw_error *err);
uint64_t gw_row_seed(gw_row *row, int column);

/* attempt.c */
/* The walk for the attempt after `live`'s. It comes before any write, as it may take long to make.
 */
gw_walk *gw_attempt_next_walk(gw_store *store, gw_live *live, bool keep_coverage, gw_indexes avoid,
                              gw_error *err);
/* Takes over `walk`, which was made for this attempt. */
bool gw_attempt_begin(gw_store *store, gw_live *live, gw_walk *walk, bool keep_coverage,
                      gw_indexes avoid, gw_error *err);
bool gw_attempt_is_current(gw_store *store, const gw_live *live);    /* By its row's version. */
bool gw_attempt_load(gw_store *store, gw_live *live, gw_error *err); /* The latest. */
uint64_t gw_attempt_elapsed_ms(const gw_store *store, const gw_live *live);
typedef struct {
  gw_run_status status;
  const char *reason, *message, *signature; /* Each may be NULL. */
  bool violated;
} gw_status_change;
/* Also stores `live->passed`. */
void gw_attempt_set_status(gw_store *store, gw_live *live, gw_status_change change);

/* batch.c */
gw_issued_step gw_batch_capture(const gw_live *live, bool with_variables, gw_arena *arena);
/* Lists the walk's latest step, and takes as many more as `request` wants. It runs no SQL. */
void gw_batch_take(gw_live *live, gw_step_request request, uint64_t elapsed_ms, gw_arena *arena,
                   gw_issued_steps *steps);
/* The steps from `first` on, which is pending or the latest. */
bool gw_batch_read(gw_store *store, const gw_live *live, uint64_t first, bool with_variables,
                   gw_arena *arena, gw_issued_steps *steps, gw_error *err);

/* failure.c */
bool gw_run_check_not_halted(const gw_run *run, gw_error *err);
/* Fails one of the steps that were issued; `report.step` is not read. */
bool gw_run_fail_step(gw_store *store, gw_live *live, uint64_t step, gw_failure_report report,
                      gw_error *err);

/* rewind.c: takes a walk that was loaded back to the failed step, if later ones were undone.
 * `options` are those that it was made with. */
void gw_failure_rewind(gw_store *store, gw_live *live, gw_walk_options options, uint64_t step);

/* receipts.c */
typedef struct {
  int64_t attempt_row; /* 0 if the client has received no step. */
  uint64_t step;
} gw_receipt;
gw_receipt gw_receipt_of(gw_store *store, const char *execution_id);
void gw_receipt_note(gw_store *store, const char *execution_id, gw_receipt receipt);
/* Whether the client has received every step that is pending. */
bool gw_receipt_is_current(gw_store *store, const gw_live *live);

/* retention.c; with a file, both do nothing. An attempt that has ended is `resumable` while it is
 * the latest of an open execution. */
void gw_retention_add(gw_store *store, int64_t attempt_row, bool resumable);
void gw_retention_remove(gw_store *store, int64_t attempt_row); /* It is running again. */

/* trace.c */
void gw_trace_add_step(gw_store *store, gw_live *live, const gw_issued_step *issued);
/* Rewrites the latest step, which awaited its result, as the edge that was taken. */
void gw_trace_settle_step(gw_store *store, gw_live *live, const gw_step *step, const char *data);
void gw_trace_add_observed(gw_store *store, gw_live *live, uint64_t step, const cJSON *observed);
/* Counts a step that will never get its result as a visit of the edge that it hoped for. */
void gw_trace_add_hoped_visit(gw_store *store, const gw_live *live, const gw_step *step);
void gw_trace_save_visits(gw_store *store, gw_live *live);
void gw_trace_add_call(gw_store *store, gw_live *live, uint64_t after_step,
                       const gw_data_input *input);
/* GW_NONE if the step's row is gone. */
uint32_t gw_trace_element(gw_store *store, const gw_live *live, uint64_t step);
const char *gw_trace_data(gw_store *store, const gw_live *live, uint64_t step, gw_arena *arena);
/* As gw_run_trace, for an attempt that has `count` steps. */
bool gw_trace_read(gw_store *store, const gw_live *live, uint64_t count, gw_arena *arena,
                   gw_trace *trace, gw_error *err);
/* Deletes the first `steps` steps, and the data calls before the attempt's `version`. */
void gw_trace_cut(gw_store *store, int64_t attempt_row, uint64_t steps, uint64_t version);

/* catalog.c */
/* Abandons the execution's latest attempt if it is running, and outdates every cache of it. */
int64_t gw_attempt_end(gw_store *store, int64_t execution_row); /* Returns its row. */
void gw_delete_walk_parts(gw_store *store, int64_t attempt_row);
/* Each returns how many steps went. */
uint64_t gw_delete_attempt(gw_store *store, int64_t attempt_row);
uint64_t gw_delete_execution(gw_store *store, int64_t execution_row);
#endif
