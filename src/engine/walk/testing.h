/* Keeps a walk's explorer (plan/explore) in step with it. A walk has one if it has the generator
 * explore or the condition fault_coverage, and only then are these called. */
#ifndef GW_WALK_TESTING_H
#define GW_WALK_TESTING_H
#include "engine/plan/explore/explorer.h"
#include "engine/walk/live.h"

/* For a walk whose goals, progress and fresh data are ready; NULL if it needs none. */
gw_explorer *gw_explorer_for(gw_walk *walk);

/* What a move tests. It is worked out before the move runs, which may free the data. */
typedef struct {
  bool is_known;
  gw_arena arena;
  gw_aftermath aftermath;
  gw_yield yield;
} gw_tested;

/* From where the walk's stepper stands. */
gw_tested gw_test_move(gw_walk *walk, gw_move move);
/* Ends a gw_tested, once it is known whether the move was made. */
void gw_settle_tested(gw_walk *walk, gw_tested *tested, bool was_made);
/* Stops seeking those that have not been shown. */
void gw_set_faults_aside(gw_walk *walk);
/* For the last step of a move: `marks`, and those of the faults that the move has shown. */
gw_indexes gw_with_fault_marks(gw_walk *walk, gw_indexes marks);

/* Whether the goal's marks are faults. */
static inline bool gw_counts_faults(const gw_goal *goal) { return goal->kind == GW_FAULT_COVERAGE; }

/* Of the parts GW_PART_CHECKPOINT and GW_PART_JOURNAL. Saving returns whether it has changed. */
bool gw_explorer_save(gw_walk *walk, gw_walk_part part, gw_text *out);
bool gw_explorer_load(gw_walk *walk, gw_reader checkpoint, gw_reader journal);
#endif
