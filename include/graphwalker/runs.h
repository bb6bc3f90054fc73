/* Executions: walks whose every step is stored, so that any process can go on with them.
 *
 * An execution walks a snapshot of a document; each restart begins a new attempt of it. A step
 * costs three small writes, however long the run and however large the graph.
 *
 * A step is pending until a client that has received it asks for the next. The steps of a walk
 * that is `offline` have no client: they are planned, and never pass.
 *
 * Call everything here inside a transaction (store.h), and roll it back if a call fails, unless
 * that call says otherwise. A gw_snapshot or gw_run lasts until the transaction ends, and the graph
 * until the next one that starts or opens a run. */
#ifndef GW_RUNS_H
#define GW_RUNS_H
#include "graphwalker/store.h"
#include "graphwalker/suite_ticket.h"
#include "graphwalker/trace.h"

enum { GW_EXECUTION_ID_SIZE = sizeof "execution_" + 32 };
/* What reports show of the way to a failure, and memory keeps longest: steps, and characters of the
 * data of each. */
enum { GW_TRAIL_STEPS = 100, GW_TRAIL_DATA = 1000 };

/* Snapshots */

/* A document without its name, generators and seed, compiled once for all its executions. */
typedef struct gw_snapshot gw_snapshot;

/* Needs no transaction: its first run stores it. Its elements are numbered as gw_graph_new numbers
 * them. */
gw_snapshot *gw_snapshot_of(gw_store *store, const gw_document *document, gw_error *err);
const gw_graph *gw_snapshot_graph(const gw_snapshot *snapshot);
const char *gw_snapshot_id(const gw_snapshot *snapshot);

/* What an execution walks, with the generators and seed that it uses; also once it is closed. */
gw_document *gw_run_document(gw_store *store, const char *execution_id, gw_arena *arena,
                             gw_error *err);

/* Starting and finding */

typedef struct {
  gw_walk_options walk; /* `covered` is not read. */
  const char *name;     /* The document's, or NULL. */
  const char *draft_id; /* NULL unless the document is `revision` of this draft. */
  uint64_t revision;
  gw_data_calls schedule; /* Made in this order, each just before the step after its own. */
  const char *label;      /* The client's name for the run, or NULL. */
  const char
      *rerun_of; /* The failed execution that this tries again, or NULL. Only a start reads it. */
  /* If `walk.path` is a path of a suite. A gw_run's options lack it, so a rerun is of no suite. */
  const gw_suite_ticket *ticket;
} gw_run_options;

typedef enum {
  GW_RUNNING,
  GW_COMPLETED,
  GW_FAILED,
  GW_UNFULFILLABLE,
  GW_ABANDONED,
  GW_RUN_PLANNED, /* What an offline walk has in place of GW_COMPLETED. */
} gw_run_status;
const char *gw_run_status_name(gw_run_status status);
bool gw_run_status_named(const char *name, gw_run_status *status); /* False for NULL, too. */

/* Only this module changes it. */
typedef struct {
  char id[GW_EXECUTION_ID_SIZE];
  uint64_t attempt; /* From 1. */
  gw_run_status status;
  const char *message;   /* Why it has failed or is unfulfillable; otherwise NULL. */
  const char *signature; /* Of its failure, or NULL. */
  bool violated; /* It is unfulfillable for good: it broke an invariant or failed an assertion. */
  gw_run_options options; /* As given at the start. */
  gw_snapshot *snapshot;
  const gw_graph *graph;
  gw_walk *walk;
} gw_run;

/* The latest step that stands. */
gw_step gw_run_step(const gw_run *run);
/* A walk with the place and the data of that step. Only the run's own has all the visits. */
const gw_walk *gw_run_position(const gw_run *run);

/* Fails as gw_walk_new does, or with GW_EXECUTION_LIMIT_REACHED if too many are still running.
 * Unless it is given a path it pauses the transaction (store.h), so earlier reads may be outdated.
 */
gw_run *gw_run_start(gw_store *store, gw_snapshot *snapshot, const gw_run_options *options,
                     gw_error *err);
/* Resumes it if need be. An unknown or closed id fails with GW_EXECUTION_NOT_FOUND. */
gw_run *gw_run_open(gw_store *store, const char *execution_id, gw_error *err);
/* Ends a pause (store.h) in which the engine worked for this run. Fails if the task was cancelled,
 * or if another process has changed the run, and the transaction must then be repeated. */
bool gw_run_resume(gw_store *store, const gw_run *run, gw_error *err);
/* Whether this process holds an open execution of the draft. Needs no transaction. */
bool gw_runs_use_draft(gw_store *store, const char *draft_id);

/* Walking. After a failure or a violation, steps and data are refused with
 * GW_EXECUTION_HALTED until a restart. */

/* Whether a walk has broken an invariant or failed an assertion. Other scripts may fail only for
 * want of the client's data, so their run can go on with that. */
bool gw_is_violation(const gw_graph *graph, const gw_verdict *verdict);

enum {
  GW_MOST_EDGES_AT_ONCE = 1000
}; /* Which bounds a reply, and the history that memory holds. */

typedef struct {
  /* What the system showed at the pending step, or NULL. A mismatch is that step's failure. */
  const cJSON *observed;
  const gw_data_input *data; /* Set before the step, and only if it succeeds; or NULL. */
  /* One that is not next, pending or last is a GW_STEP_CONFLICT. So is NULL, if the client may not
   * have received the pending steps. */
  const uint64_t *expected_step;
  /* If not 0, the reply has `steps`: up to this many edges with their vertices, as far as
   * gw_walk_ahead goes. All of them are pending until the next call. */
  uint64_t edges;
  bool with_variables; /* For `steps`. It needs gw_json_use. */
  /* Writes only the step's own row, and is for steps without `data`. After a batch of such steps,
   * gw_run_save must come before the commit and before any other use of the run. */
  bool batched;
} gw_step_request;

typedef struct {
  gw_step step;
  const char *variables; /* A JSON object. NULL unless wanted, also when it was first issued. */
  const char *data;      /* This and its version are for the step's row. */
  uint64_t data_version;
} gw_issued_step;
typedef GW_LIST(gw_issued_step) gw_issued_steps;

/* All in the caller's arena, but for what `step` points to, which is the walk's. */
typedef struct {
  bool completed; /* There is no step, because the run is complete. */
  bool replayed;  /* This was answered before, and nothing has run now. */
  bool pending;   /* After a GW_STEP_CONFLICT: `step` and `data` are those of the pending step. */
  /* Ending with `step`. Empty, unless `edges` was given or several steps are sent again. */
  gw_issued_steps steps;
  gw_step step;
  const char *data;  /* As gw_data_print gave it after the step. */
  gw_strings unread; /* As in gw_data_effect. */
  /* After a failure: why the walk cannot go on, or NULL if the cause is another. With a verdict the
   * run has become unfulfillable, and the transaction is to be committed all the same. */
  const gw_verdict *verdict;
  bool mismatched; /* Likewise after a failure: `step` has failed, and that is to be committed. */
} gw_step_reply;

bool gw_run_next(gw_store *store, gw_run *run, gw_step_request request, gw_arena *arena,
                 gw_step_reply *reply, gw_error *err);
void gw_run_save(gw_store *store, gw_run *run);
bool gw_run_set_data(gw_store *store, gw_run *run, const gw_data_input *input, gw_arena *arena,
                     gw_strings *unread, gw_error *err);

typedef struct {
  const char *message, *signature; /* Either may be NULL. A blank signature is none. */
  const uint64_t *step; /* NULL for the last that this process's client received, or the latest. */
} gw_failure_report;

/* Marks a step failed. Those before it pass, and those after it are undone, which gives the run
 * another walk. Fails with GW_INVALID_INPUT before the first step or if several are pending and
 * none is named, and with GW_STEP_CONFLICT for a step that the current attempt has not issued. */
bool gw_run_fail(gw_store *store, gw_run *run, gw_failure_report report, gw_error *err);

/* A front end whose client can cancel a call after it was answered, and then ignores the reply,
 * names each call before it is made. Neither needs a transaction. */
void gw_runs_name_call(gw_store *store, uint64_t call);
void gw_runs_undeliver(gw_store *store, uint64_t call);
/* Whether this process's client has steps that it has not answered for. Needs no transaction. */
bool gw_runs_await_client(gw_store *store);
/* For a process that ends after its client has read every reply: the next to open these runs may
 * then go on without an expected step. Call it outside any transaction. */
bool gw_runs_hand_over(gw_store *store, gw_error *err);

/* Begins the next attempt, which avoids `avoid` beside what the start named. With `keep_coverage`
 * it also takes over what this attempt avoided, the elements that passed, and its failure. */
bool gw_run_restart(gw_store *store, gw_run *run, bool keep_coverage, gw_indexes avoid,
                    gw_error *err);
/* A run that was still going is abandoned. Its results stay: in memory, up to a limit. */
bool gw_run_close(gw_store *store, const char *execution_id, gw_error *err);

/* Results */

/* In rising order: where there are several, the last counts. The database holds these numbers. */
typedef enum { GW_UNTESTED, GW_PENDING, GW_PLANNED, GW_PASSED, GW_FAULTY } gw_result;

typedef struct {
  const char *name;
  gw_result result; /* GW_UNTESTED, GW_PASSED or GW_FAULTY. */
} gw_requirement;
typedef GW_LIST(gw_requirement) gw_requirements;
/* Those of the elements that count, in document order. */
gw_requirements gw_run_requirements(gw_store *store, const gw_run *run, gw_arena *arena);

/* The current attempt since it last began with fresh data. Fails with GW_INVALID_INPUT if that part
 * of its history was cut in memory. */
bool gw_run_trace(gw_store *store, const gw_run *run, gw_arena *arena, gw_trace *trace,
                  gw_error *err);

/* As gw_walk_route, or else a walk that is legal if the client sets the data that it set before. */
bool gw_run_route(gw_store *store, const gw_run *run, gw_arena *arena, gw_trace *route);

/* Listing and pruning */

typedef struct {
  const char *id, *snapshot_id, *draft_id, *generator, *label, *status, *started_at, *updated_at;
  uint64_t revision, seed, attempt, steps;
  bool closed;
} gw_run_summary;
typedef GW_LIST(gw_run_summary) gw_run_summaries;

typedef struct {
  const char *draft_id; /* NULL for all. */
  bool include_closed;
  uint32_t offset, limit;
} gw_run_filter;

/* The newest first. `total` counts all that pass the filter. */
gw_run_summaries gw_runs_list(gw_store *store, gw_run_filter filter, gw_arena *arena,
                              uint64_t *total);

typedef struct {
  uint64_t executions, steps, snapshots;
  uint64_t left_open; /* As old, but not deleted. */
} gw_pruned;

/* Deletes the executions that have not changed since `before_ms`, and the snapshots that then have
 * none. Those that were never closed go only with `include_open`. For a dry run, roll back. */
gw_pruned gw_runs_prune(gw_store *store, int64_t before_ms, bool include_open);
#endif
