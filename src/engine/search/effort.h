/* What all the searches of one call share: the subgraph that they search and the work done.
 *
 * Budgets are counted in work, never in time or bytes, so that every machine finds the same walk.
 * A unit is about five nanoseconds, and no more than a byte or two of memory. */
#ifndef GW_EFFORT_H
#define GW_EFFORT_H
#include "engine/graph/subgraph.h"
#include "engine/search/lookahead.h"
#include "graphwalker/task.h"

enum {
  GW_WORK_GLANCE = 400 * 1000,      /* For what is merely worth a try. */
  GW_WORK_SLICE = 8 * 1000 * 1000,  /* For one kind of attempt, in a call that has other ways. */
  GW_WORK_UTMOST = 24 * 1000 * 1000 /* For the last one, before a run is given up. */
};

/* So many arguments for one edge leave a search enough work for some hundreds of states. */
enum { GW_MOST_WHEN_WIDENED = 1024 };

/* How the system can be started afresh. */
typedef struct {
  const gw_value *fresh; /* The slots before the first step; NULL if it cannot. */
  gw_move move;
  uint32_t cost; /* In edges, beside the start element's own. */
} gw_reset;

typedef struct {
  gw_arena *arena; /* Lasts as long as the call. */
  const gw_subgraph *subgraph;
  gw_machine machine;   /* Its `work` counts search as well as scripts. */
  const bool *weighted; /* By model: a weighted_random picks its edges. May be NULL. */
  /* By slot. Those that searches track start as the subgraph's relevant ones, and grow by whatever
   * a failing action reads. */
  bool *tracked, *constant;
  int64_t *ceilings; /* INT64_MAX if there is none, and INT64_MIN until it is first needed. */
  gw_reset reset;
  gw_lookaheads *lookaheads; /* What arguments are chosen for. */
  uint64_t seed;             /* For the arguments that make no difference to a search. */
  bool takes_optional;       /* Results too, as a proof about the model must and a plan must not. */
  /* All arguments of an edge are tried if there are no more than this. If it is 0, only a few are.
   */
  uint64_t most_enumerated;
  bool could_widen; /* An edge's arguments were sampled, though there are not too many to try. */
} gw_effort;

gw_effort gw_effort_new(gw_arena *arena, const gw_subgraph *subgraph);
/* With the settings and the work of another, but no resets. */
gw_effort gw_effort_like(const gw_effort *other, const gw_subgraph *subgraph);
/* For searches from the slots `now`. */
void gw_effort_allow_resets(gw_effort *effort, gw_reset reset, const gw_value *now);
/* For a search that has failed: makes later ones try all arguments where they can. Returns whether
 * that is more than it tried. */
bool gw_effort_widen(gw_effort *effort);
/* Returns whether that is more than was tracked before. */
bool gw_effort_track_slots(gw_effort *effort, gw_indexes slots);
bool gw_effort_track(gw_effort *effort, const gw_script *script); /* What it reads. */

/* All search counts its work here, which is also where it reports progress and is cancelled. */
static inline void gw_spend(gw_effort *effort, uint64_t work) {
  effort->machine.work += work;
  gw_task_work(work);
}

/* Everyday scripts all count the same, so that how a guard is worded does not change what a budget
 * buys. */
static inline uint64_t gw_levelled_work(uint64_t work) {
  enum { USUAL = 24, MOST_EVERYDAY = 160 };
  return work ? USUAL + (work > MOST_EVERYDAY ? work - MOST_EVERYDAY : 0) : 0;
}

/* For the scripts that have run since the reading `began`. */
static inline void gw_level_work(gw_effort *effort, uint64_t began) {
  effort->machine.work = began + gw_levelled_work(effort->machine.work - began);
}

/* The reading that gw_spent must not pass if `work` more may be done. */
static inline uint64_t gw_limit(const gw_effort *effort, uint64_t work) {
  return effort->machine.work + work;
}

static inline bool gw_spent(const gw_effort *effort, uint64_t limit) {
  return effort->machine.work > limit || gw_task_cancelled();
}
#endif
