/* The inside of a walk, for the files that choose, take and store its steps. */
#ifndef GW_WALK_LIVE_H
#define GW_WALK_LIVE_H
#include "engine/graph/start.h"
#include "engine/search/diagnosis.h"
#include "graphwalker/items.h"

/* What changes with every step, apart from visits, progress and data. */
typedef struct {
  uint64_t step, random, elapsed_ms;
  uint32_t position, history; /* As in gw_state, as is `jumped`. */
  uint32_t offset;            /* Of the next move in the plan. */
  uint64_t fruitless;         /* Moves since the last one that brought the run nearer to its end. */
  uint64_t proof_due; /* The count of those at which a random generator asks whether any can. */
  uint64_t waited;    /* Stalled steps. */
  uint64_t resets;
  uint64_t search_work; /* What explore has spent on searches that the conditions did not need. */
  gw_outlook outlook;
  gw_move_kind move_kind; /* Of the latest move. */
  bool jumped;
  bool reset;         /* The latest step began again at a start element. */
  bool awaits_result; /* As in gw_step. */
  bool left_path;     /* The system gave another result than the given path has. */
  bool stalled;
  bool outdated;          /* The plan or the stall was made with other data, or in another place. */
  bool plan_finishes;     /* The plan collects all that is wanted. */
  bool sets_faults_aside; /* With this move, explore stops seeking those that it has not shown. */
} gw_cursor;

/* What the latest step carries, as in gw_step; each is empty if it has none. */
typedef struct {
  gw_text arguments, expected, alternatives;
} gw_step_texts;

struct gw_walk {
  gw_arena arena;
  const gw_graph *graph;
  gw_walk_options options; /* With `start` filled in, and `path` holding every step. */
  gw_subgraph subgraph;
  gw_goals goals;
  gw_progress progress;
  gw_data *data;
  gw_data *fresh;     /* As the data is after a reset; NULL if the walk may not. */
  gw_stepper stepper; /* On the data. Each call makes it ready (step.h). */
  gw_machine machine; /* Counts the work of the scripts that a step runs outside planning. */
  gw_visit *visits;
  bool *kept;          /* By element: covered by an earlier attempt. */
  bool *started;       /* By model: the walk has begun, or begun again, at its start element. */
  bool *covered_items; /* By item. */
  gw_item_visits new_items;
  gw_statistics statistics;
  gw_cursor cursor;
  gw_step_texts texts;
  const gw_value **path_arguments; /* By step of the given path; NULL where it has none. */
  gw_lookaheads *lookaheads;       /* For random arguments. */
  /* By element, or NULL until it is needed: how often in a row a result was tried for in vain. */
  uint32_t *misses;

  struct gw_explorer *explorer; /* NULL unless it has explore or fault_coverage. */

  gw_moves plan;
  gw_stall stall;
  gw_arena plan_arena, stall_arena;
  bool unsaved[GW_PART_COUNT];
  uint64_t saved_data_version;

  gw_arena scratch; /* Lasts until the next step, and holds the texts of `failure`. */
  gw_verdict failure;
};

static inline gw_state gw_walk_state(const gw_walk *walk) {
  const gw_cursor *cursor = &walk->cursor;
  return (gw_state){gw_data_slots(walk->data), cursor->position, cursor->jumped, cursor->history};
}

/* The variables as they are before the first step. The caller frees them. */
static inline gw_data *gw_walk_fresh_data(const gw_walk *walk, gw_error *err) {
  return gw_fresh_data(walk->graph, walk->options.global_data, err);
}

/* Counts an element that this walk or an earlier attempt has visited for the first time. */
void gw_walk_count_covered(gw_walk *walk, uint32_t element);
#endif
