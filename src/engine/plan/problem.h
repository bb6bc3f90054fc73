/* What all strategies share: the problem that one plan is to solve, the best solution so far, and
 * the trial walks by which they offer better ones. */
#ifndef GW_PROBLEM_H
#define GW_PROBLEM_H
#include "engine/plan/planner.h"

typedef enum {
  GW_STUCK,
  GW_CUT_SHORT, /* By its budget, or because a generator that does not plan takes over. */
  GW_FINISHED,
} gw_ending;

typedef struct {
  gw_arcs arcs; /* From the root. */
  gw_ending ending;
  uint32_t missed; /* Marks. */
  uint64_t cost;
} gw_solution;

typedef struct {
  gw_arena *arena;
  const gw_plan_request *request;
  gw_effort *effort;
  const bool *tracked; /* The effort's, as they were at first; NULL if guards are ignored. */
  gw_space *space;
  uint32_t root, root_length; /* A length is the edges since a reset, and 0 without a cap. */
  gw_progress asked;          /* What the request wants at the root. */
  gw_progress progress;       /* The same, less what has been set aside. */
  bool *reachable;            /* By element: it has a path within the cap. */
  bool has_settled;           /* Some of that was set aside without a proof. */
  bool gave_up;               /* So much has been set aside that the conditions will not be met. */
  uint64_t random;

  /* The relaxation: the same moves with every guard open. Its nodes are called places. */
  gw_space *relaxed;
  const struct gw_move_network *network; /* All of it; NULL if that is too large, or not needed. */
  const struct gw_variable_index *variables;
  const struct gw_perishables *perishables;

  gw_solution best;
  uint64_t lower_bound; /* On the cost of any walk that finishes; UINT64_MAX if none does. */
  uint64_t trial_work;  /* What the latest greedy trial took. */
  bool exhausted;       /* It is proved that no walk collects any mark that the best one misses. */
} gw_problem;

void gw_problem_pose(gw_problem *problem, gw_arena *arena, gw_effort *effort,
                     const gw_plan_request *request);
/* A new space like the problem's own, for a search whose nodes need not be kept. */
gw_space *gw_problem_space(gw_arena *arena, const gw_problem *problem);
/* The place of a node of any space. */
uint32_t gw_place_of(const gw_problem *problem, const gw_space *space, uint32_t node);
/* Where a jump leads if it collects a wanted mark: the walk may then jump again. */
uint32_t gw_after_gain(const gw_problem *problem, gw_space *space, gw_arc arc);
/* The edges since the last reset, once `arc` is taken; GW_NONE if that is over the cap. */
uint32_t gw_length_after(const gw_problem *problem, const gw_space *space, uint32_t length,
                         gw_arc arc);
/* Whether the best solution finishes, and is as near the lower bound as the request asks. */
bool gw_is_short_enough(const gw_problem *problem);
/* Whether no walk can meet the conditions without this mark. */
bool gw_is_indispensable(const gw_progress *progress, uint32_t mark);

/* A legal walk from the root, in the making. */
typedef struct {
  gw_problem *problem;
  gw_arena arena;
  gw_progress progress;
  gw_arcs arcs;
  gw_indexes lengths; /* By arc: the edges since the last reset, before it. */
  gw_indexes gains;   /* The positions of the arcs that collect a wanted mark. */
  uint32_t node, length;
  gw_ending ending;
} gw_trial;

gw_trial gw_trial_new(gw_problem *problem);
gw_trial gw_trial_of_best(gw_problem *problem);
void gw_trial_free(gw_trial *trial);
/* Adds an arc that leaves the trial's node. False if it is not legal, or the trial has ended. */
bool gw_trial_add(gw_trial *trial, gw_arc arc);
bool gw_trial_take(gw_trial *trial, gw_move move); /* The same for a move. */
/* Keeps only the first `count` arcs, in O(count). */
void gw_trial_rewind(gw_trial *trial, uint32_t count);
/* Makes it the problem's best solution if it gets further, or as far at less cost; or, with
 * `wins_ties`, at no more. Returns whether it did. */
bool gw_trial_offer(const gw_trial *trial, bool wins_ties);
bool gw_offer_arcs(gw_problem *problem, gw_arcs arcs,
                   bool wins_ties); /* As far as they are legal. */

/* The node before the arc at `position`, which may be one past the last. */
static inline uint32_t gw_node_before(const gw_problem *problem, gw_arcs arcs, uint32_t position) {
  return position ? arcs.items[position - 1].to : problem->root;
}
#endif
