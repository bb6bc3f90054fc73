/* What this process keeps of executions, and the functions that the files here share.
 *
 * All of it is a cache of rows. A walk is trusted only while its attempt's row has the version that
 * it remembers, and not after a transaction that changed it was rolled back. */
#ifndef GW_STORE_RUNS_LIVE_H
#define GW_STORE_RUNS_LIVE_H
#include "graphwalker/runs.h"
#include "store/database.h"

enum { GW_SNAPSHOT_ID_SIZE = 2 * 32 + 1, GW_PARTS_PER_ATTEMPT = 16 };

struct gw_snapshot {
  gw_arena arena; /* Holds the snapshot itself. */
  gw_snapshot *next;
  uint32_t users;
  char id[GW_SNAPSHOT_ID_SIZE];
  const gw_graph *graph;
};

/* The latest step whose row spells out a model's `data`, and the version of the variables then. */
typedef struct {
  uint64_t step, data_version;
} gw_stored_data;

/* In memory, history up to the mark is cut when enough has been written after it. */
typedef struct {
  uint64_t step, version, written;
} gw_history_mark;

typedef struct gw_live {
  gw_run run;     /* First, so that a gw_run is its gw_live. */
  gw_arena arena; /* Holds the gw_live itself. */
  struct gw_live *next;
  int64_t execution_row, used_at;
  bool takes_slot;              /* It was started here, so it counts toward the limit. */
  bool closed;                  /* By the current transaction. */
  bool stale;                   /* The walk is not what the rows say. */
  uint64_t born_in, changed_in; /* Numbers of transactions, or 0. */

  /* Of the current attempt. */
  int64_t attempt_row, updated_at;
  uint64_t version, elapsed_ms;
  gw_text message;
  uint8_t *inherited;          /* A gw_result for each element; NULL if there never was any. */
  gw_stored_data *stored_data; /* By model. */
  uint32_t scheduled;          /* No call of the schedule before this one is still to be made. */
  gw_history_mark mark;
  gw_indexes unsaved_steps; /* The elements of the steps since gw_run_save. */
} gw_live;

static inline gw_live *gw_live_of(gw_run *run) { return (gw_live *)run; }

/* cache.c */
gw_snapshot *gw_cache_find_snapshot(gw_store *store, const char *id);
void gw_cache_add_snapshot(gw_store *store, gw_snapshot *snapshot);
gw_live *gw_cache_find(gw_store *store, const char *execution_id);
/* A run with no options or attempt yet. If `started`, it goes when the transaction fails. */
gw_live *gw_cache_add(gw_store *store, const char *execution_id, gw_snapshot *snapshot,
                      bool started);
void gw_cache_drop(gw_store *store, gw_live *live);
void gw_cache_drop_on_commit(gw_store *store, gw_live *live);
/* To be called whenever a run is changed. */
void gw_cache_touch(gw_store *store, gw_live *live);
bool gw_cache_has_slot(gw_store *store);
gw_text *gw_cache_buffer(gw_store *store); /* Empty, and the caller's until the next call. */

/* snapshot.c */
gw_snapshot *gw_snapshot_load(gw_store *store, const char *id, gw_error *err);
uint64_t gw_snapshots_delete_unused(gw_store *store);

/* models.c */
void gw_models_pack(const gw_document *document, gw_text *out);
gw_document *gw_models_unpack(gw_reader in, gw_arena *arena); /* NULL if it is damaged. */

/* options.c */
void gw_options_pack(const gw_run_options *options, gw_text *out);
/* Reads the columns GW_OPTION_COLUMNS, with which `row` begins, for a run of `document`. */
#define GW_OPTION_COLUMNS "options, seed, walks_blocked, draft_id, revision"
enum { GW_OPTION_COLUMN_COUNT = 5 };
bool gw_options_read(gw_store *store, gw_row *row, const gw_document *document, gw_arena *arena,
                     gw_run_options *options, gw_error *err);
uint64_t gw_row_seed(gw_row *row, int column);

/* attempt.c */
bool gw_attempt_begin(gw_store *store, gw_live *live, bool keep_coverage, gw_indexes avoid,
                      gw_error *err);
bool gw_attempt_load(gw_store *store, gw_live *live, gw_error *err); /* The latest. */
uint64_t gw_attempt_elapsed_ms(const gw_store *store, const gw_live *live);
void gw_attempt_set_status(gw_store *store, gw_live *live, gw_run_status status, const char *reason,
                           const char *message);
/* Abandons the execution's latest attempt if it is running, and outdates every cache of it. */
void gw_attempt_end(gw_store *store, int64_t execution_row);

/* trace.c */
void gw_trace_add_step(gw_store *store, gw_live *live, const gw_step *step, const char *data);
void gw_trace_save_visits(gw_store *store, gw_live *live);
void gw_trace_add_call(gw_store *store, gw_live *live, uint64_t after_step,
                       const gw_data_input *input);
const char *gw_trace_data(gw_store *store, const gw_live *live, uint64_t step, gw_arena *arena);
/* Cuts the history of an attempt that is over down to GW_KEPT_EARLIER_STEPS. */
void gw_trace_keep_end(gw_store *store, const gw_live *live);

/* catalog.c */
void gw_delete_walk_parts(gw_store *store, int64_t attempt_row);
/* Each returns how many steps went. */
uint64_t gw_delete_attempts(gw_store *store, int64_t execution_row, int64_t through_attempt);
uint64_t gw_delete_execution(gw_store *store, int64_t execution_row);

bool gw_run_not_found(const gw_store *store, const char *execution_id, gw_error *err);
#endif
