/* A leg is a legal way from a state to something wanted. It is found by means-ends analysis (Newell
 * and Simon, 1961): find a route as if flaws did not matter, make its first flaw a subgoal, reach
 * that in the same way, and look again. Each subgoal is searched for over the variables of its own
 * guard alone, so dozens of others cost nothing. */
#ifndef GW_LEGS_H
#define GW_LEGS_H
#include "engine/plan/errands.h"
#include "engine/plan/traps.h"

typedef enum {
  GW_HASTY,    /* A guard that climbing does not open stays closed. */
  GW_CAREFUL,  /* It is then searched for without commitment. */
  GW_THOROUGH, /* With far more work, and in the end over all states. */
} gw_care;

/* An edge that could not be reached from a position of the trial, nor so from any later one. */
typedef struct {
  uint32_t edge, position;
  bool is_nested; /* It was sought for another's sake, which may have stood in its way. */
} gw_failed_subgoal;

typedef struct {
  gw_arena *arena;
  gw_router router;
  gw_errands *errands; /* NULL unless the trial takes short cuts. */
  gw_traps *traps;     /* NULL if it need not look out for them. */
  gw_care care;
  uint64_t patience; /* For each route. */
  bool may_enter_traps, has_shunned_trap;
  GW_LIST(gw_failed_subgoal) failures;
  bool exhausted; /* The latest search has seen every state, and found nothing to gain. */

  gw_arena leg_arena, search_arena;
  uint32_t position, origin; /* Where the leg begins: in the trial, and in the router's space. */
  gw_arcs leg;
  gw_indexes lengths; /* Before each arc of the leg, and after the last. */
  uint32_t closed_at; /* A node at which the latest search found its subgoal closed, or GW_NONE. */
  uint32_t vain_searches;
  uint32_t vain_patterns; /* Searches by refinement in a row, over all legs. */
  uint32_t obstacles;     /* Counts the doors, traps and enablers that have been in the way. */
  bool has_saved_edge;    /* The leg has taken one that was at stake, and so need go no further. */
} gw_legs;

typedef struct {
  uint32_t node, length;            /* In the problem's space, and the edges since a reset. */
  uint32_t position;                /* How many arcs of the trial come before it. */
  gw_route_destination destination; /* A gain, a guarded one, or an errand. */
  bool may_reset;                   /* As its first move. */
  uint64_t limit;                   /* Of work. Past it, only routes without a flaw are found. */
} gw_leg_request;

gw_legs gw_legs_new(gw_arena *arena, const gw_problem *problem, const gw_progress *progress,
                    const gw_guide *guide);
void gw_legs_free(gw_legs *legs);
/* Empty if it finds none. The moves last until the next call. */
gw_moves gw_leg_find(gw_legs *legs, const gw_leg_request *request);
void gw_legs_forget_failures(gw_legs *legs);
#endif
