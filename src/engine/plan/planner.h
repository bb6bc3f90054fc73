/* The planner that all generators and suites share: a short legal walk that collects the marks
 * which the conditions still need, and a lower bound on every such walk.
 *
 * It runs the rows of one table (strategies.c) over one problem (problem.h). Work is bounded, so a
 * very long walk is planned in parts. docs/architecture.md follows an example through it. */
#ifndef GW_PLANNER_H
#define GW_PLANNER_H
#include "engine/search/reachability.h"

typedef enum {
  GW_ANY_GAIN,      /* The way to the first gain, as evidence that there is one. */
  GW_GOOD_ENOUGH,   /* The first walk that gains anything. */
  GW_NEAR_SHORTEST, /* Within a few percent, where that can be told. */
  GW_SHORTEST,
} gw_ambition;

/* The plan may reset if the effort allows it. */
typedef struct {
  const gw_progress *progress; /* What to collect. */
  gw_state state;
  gw_ambition ambition;
  uint64_t *random; /* If NULL, ties go by the order of the document. */
  uint64_t elapsed_ms;
  /* The walk's own progress, if its open-ended goals are to be kept within reach. */
  const gw_progress *lasting;
  bool must_move;   /* For their sake, even if nothing can be collected. */
  bool is_subgoal;  /* The marks are the caller's own, and no reason for a jump. */
  bool is_revision; /* The client has upset an earlier plan and may again, so it gets less work. */
  bool is_patient;  /* Nobody waits for its first move, so it gets more work. */
  bool stays_in_component, ignores_guards;
  const char *without; /* NULL, or a strategy to leave out, which shows what it is worth. */

  /* For a suite. The first move is a reset, which leads to `state`. */
  bool begins_afresh;
  uint32_t max_length; /* The most edges from one reset to the next; 0 is no cap. */
} gw_plan_request;

typedef struct {
  gw_moves moves;    /* Empty if it found nothing to gain. */
  gw_progress after; /* The request's, once those are made. */
  bool finishes;     /* It collects all that was asked for. */
  bool is_part;      /* More is to be planned from where it ends. */
  bool is_fullest;   /* It is proved that no walk collects a mark that it misses. */
  /* In edges, with the price of resets. The second holds for every walk that finishes. */
  uint64_t cost, lower_bound;
} gw_plan;

/* The plan is in the effort's arena. */
gw_plan gw_plan_make(gw_effort *effort, const gw_plan_request *request);

/* How many of `moves` can be taken, one after another, with all variables and scripts. */
uint32_t gw_plan_rehearse(gw_effort *effort, gw_state state, gw_moves moves,
                          const gw_script **failed);
#endif
