/* The inside of a walk, for the files that choose, take and store its steps. */
#ifndef GW_WALK_LIVE_H
#define GW_WALK_LIVE_H
#include "engine/goals/progress.h"

/* What changes with every step, apart from visits, progress and data. */
typedef struct {
  uint64_t step, random, elapsed_ms;
  uint32_t position;
  uint32_t offset;    /* Of the next step in the plan. */
  uint64_t fruitless; /* Moves since the last one that brought the run nearer to its end. */
  uint64_t proof_due; /* The count of those at which a random generator asks whether any can. */
  uint64_t waited;    /* Stalled steps. */
  bool jumped;        /* It came here by a jump, in order to take an edge. */
  bool reset;
  bool stalled;
  bool outdated;      /* The plan or the stall was made with other data, or in another place. */
  bool plan_finishes; /* The plan collects all that is wanted. */
} gw_cursor;

/* Why the walk cannot gain anything for now, and what it is waiting for. */
typedef struct {
  gw_verdict verdict;
  gw_indexes edges; /* Those that stand between it and what it wants. */
} gw_stall;

struct gw_walk {
  gw_arena arena;
  const gw_graph *graph;
  gw_walk_options options; /* With `start` filled in, and `path` holding every step. */
  gw_subgraph subgraph;
  gw_goals goals;
  gw_progress progress;
  gw_data *data;
  gw_visit *visits;
  bool *kept;    /* By element: covered by an earlier attempt. */
  bool *started; /* By model: the walk has begun, or begun again, at its start element. */
  gw_statistics statistics;
  gw_cursor cursor;

  gw_indexes plan; /* Steps. */
  gw_stall stall;
  gw_arena plan_arena, stall_arena;
  bool unsaved[GW_PART_COUNT];
  uint64_t saved_data_version;

  gw_arena scratch; /* Lasts until the next step, and holds the texts of `failure`. */
  gw_verdict failure;
};

/* A step in the making. The walk is changed only once the step's actions have run. */
typedef struct {
  const gw_walk *walk;
  gw_arena *scratch;
  gw_cursor cursor;
  uint32_t next;
  gw_indexes plan;       /* The walk's own, or a new one. */
  const gw_stall *stall; /* Likewise. */
  gw_verdict *failure;
  gw_error *err;
} gw_decision;

/* Decides the step after a vertex, by the active generator. On failure fills `failure` and `err`.
 */
bool gw_choose(gw_decision *decision);

/* Fails the decision because of one element, which becomes the only entry of `unreached`. */
bool gw_refuse(gw_decision *decision, gw_reason reason, uint32_t element, gw_cause cause,
               const char *detail);

/* Counts an element that this walk or an earlier attempt has visited for the first time. */
void gw_walk_count_covered(gw_walk *walk, uint32_t element);
/* The variables as they are before the first step. The caller frees them. */
gw_data *gw_walk_fresh_data(const gw_walk *walk, gw_error *err);
#endif
