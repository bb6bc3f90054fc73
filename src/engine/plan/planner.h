/* The planner that a_star, quick_random, shortest_all_paths and the street sweeper share.
 *
 * It sets aside what is proved out of reach, and keeps the best of a few trial walks, each of which
 * takes care not to close the guards that earlier ones missed. Exact search then shortens that
 * walk, or finds one where they all got stuck. Work is bounded; a long walk may be planned in
 * parts. */
#ifndef GW_PLANNER_H
#define GW_PLANNER_H
#include "engine/plan/legs.h"
#include "engine/search/reachability.h"

typedef enum {
  GW_ANY_GAIN,      /* The way to the first gain, as evidence that there is one. */
  GW_GOOD_ENOUGH,   /* The first trial walk. */
  GW_NEAR_SHORTEST, /* Within a few percent, where that can be told. */
  GW_SHORTEST_TOUR,
  GW_SHORTEST_WAY, /* Exact search comes first. */
} gw_ambition;

typedef struct {
  const gw_progress *progress; /* What to collect. */
  gw_state state;
  gw_ambition ambition;
  uint64_t *random; /* If NULL, ties go by the order of the document. */
  uint64_t elapsed_ms;
  /* The walk's own progress, if its open-ended goals are to be kept within reach. */
  const gw_progress *lasting;
  bool must_move;  /* For their sake, even if nothing can be collected. */
  bool is_subgoal; /* The marks are the planner's own, and no reason for a jump. */
  bool stays_in_component, ignores_guards;
} gw_plan_request;

typedef struct {
  gw_moves moves; /* Empty if it found nothing to gain. */
  bool finishes;  /* It collects all that was asked for. */
} gw_plan;

/* The plan is in the effort's arena. */
gw_plan gw_plan_make(gw_effort *effort, const gw_plan_request *request);

/* How many of `moves` can be taken, one after another, with all variables and scripts. */
uint32_t gw_plan_rehearse(gw_effort *effort, gw_state state, gw_moves moves,
                          const gw_script **failed);
#endif
