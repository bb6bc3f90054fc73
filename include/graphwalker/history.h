/* What runs did, read from one database or several into plain data for reports.
 *
 * Runs are grouped by snapshot: visits add up within one, and never across two. Reading an attempt
 * costs O(visited elements + items + steps of its shrunk walk), however many steps it took. */
#ifndef GW_HISTORY_H
#define GW_HISTORY_H
#include "graphwalker/item_results.h"

/* Of a very long text it has only the start. */
typedef struct {
  uint64_t number;
  uint32_t element;
  bool reset;
  const char *data; /* Its model's variables after the step; "" if they are not known. */
  /* The same after the step before; NULL if that is gone, of another model, or before a reset. */
  const char *data_before;
  const char *arguments, *expected, *alternatives, *observed; /* JSON, or NULL. */
} gw_past_step;
typedef GW_LIST(gw_past_step) gw_past_steps;

/* A walk that shows an attempt's failure. */
typedef struct {
  uint64_t length;
  gw_past_steps steps; /* Its last ones. Only the shortest walk's have data. */
  const char *message; /* That this walk gave; not NULL. */
  const char *json;    /* As in case.h. */
} gw_past_case;

/* Why a walk could not reach an element, or go on from it. */
typedef struct {
  uint32_t element;
  const char *detail; /* A sentence. */
} gw_past_reason;

/* The first attempts of a snapshot have their last steps, however they ended. Nobody reads more. */
enum { GW_TRAILED_ATTEMPTS = 20 };

/* No string is NULL. */
typedef struct {
  const char *execution_id, *generator, *seed, *started_at;
  uint64_t number, steps, milliseconds;
  gw_run_status status;
  const char *message;   /* Why it failed or is unfulfillable. */
  const char *signature; /* Of its failure. */
  const char *shortfall; /* Why it is no success although it completed. */
  const char *label;
  bool restarted;   /* A later attempt followed it. */
  bool violated;    /* As in gw_run. No later attempt makes up for that. */
  bool history_cut; /* Its early steps are gone from memory. */
  uint32_t path;    /* Its number in a suite, or 0. */
  /* Its last steps, if it failed, is stuck or still open, or is among the GW_TRAILED_ATTEMPTS. */
  gw_past_steps trail;
  GW_LIST(gw_past_reason) reasons; /* Why it is stuck. */
  /* Only if it failed. */
  uint32_t failed_element;
  GW_LIST(gw_past_case) cases; /* That shrinking has left, the shortest first. */
} gw_attempt;

/* The length of the shortest walk that is known to show its failure. */
static inline uint64_t gw_steps_to_reproduce(const gw_attempt *attempt) {
  return attempt->cases.count ? attempt->cases.items[0].length : attempt->steps;
}

/* Whether it only records, in its label, that `graphwalker run` could not run something. */
static inline bool gw_attempt_was_not_run(const gw_attempt *attempt) {
  return attempt->status == GW_ABANDONED && !attempt->steps && !attempt->restarted &&
         *attempt->label;
}

/* One element, over all attempts. */
typedef struct {
  gw_result result;
  uint64_t visits;
  uint64_t first_step; /* With the attempts laid end to end; 0 if none of them visited it. */
  bool counts;         /* For some attempt it was not blocked. */
  bool wanted;         /* For some execution's last attempt it was neither blocked nor avoided. */
} gw_element_runs;

typedef struct {
  const char *snapshot_id;
  const gw_graph *graph;
  gw_element_runs *elements;
  gw_condition_results conditions; /* Those with items, over all attempts. */
  GW_LIST(gw_attempt) attempts;
  GW_LIST(gw_suite_ticket) tickets; /* Of the executions that walk a path of a suite. */
  uint64_t steps;
  /* By whether it walked blocked elements: some execution avoided nothing, so no other can add to
   * what is wanted. */
  bool avoided_nothing[2];
  /* Attempts that are gone from memory. None of them failed. */
  uint64_t cut_attempts;
} gw_snapshot_runs;

/* Start with `(gw_history){.arena = arena}`. After a failure it must not be used. */
typedef struct {
  gw_arena *arena;
  bool with_reruns; /* Whether all runs of a store include the candidates of shrinks.h. */
  /* Either makes it a part, which is judged without the rest of its suite. */
  bool single_execution; /* Only one will be added. */
  uint32_t shard;        /* Unless 0, only the paths of this shard are added. */
  bool has_others;       /* A file had more executions than the one that was asked for. */
  GW_LIST(gw_snapshot_runs) snapshots;
  gw_table executions; /* Their ids, */
  gw_strings progress; /* and how far each had come. */
} gw_history;

/* Adds all runs of a store, or those of `execution_id` if that is not NULL. An execution that
 * `history` already has, from a copy of the file, counts once; if the copies differ, that fails. */
bool gw_history_add(gw_history *history, gw_store *store, const char *execution_id, gw_error *err);
/* The same for a database file, which is only read. */
bool gw_history_add_file(gw_history *history, const char *path, const char *execution_id,
                         gw_error *err);
/* Fails with GW_EXECUTION_NOT_FOUND unless that execution, or for NULL any, was added. */
bool gw_history_check_found(const gw_history *history, const char *execution_id, gw_error *err);
#endif
