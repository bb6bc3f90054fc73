/* What the searches of one greedy trial share, and what they have learnt of the edges. */
#ifndef GW_ROUTER_H
#define GW_ROUTER_H
#include "engine/plan/guide.h"
#include "engine/plan/variables.h"

/* Something that has to be done before a move. */
typedef struct {
  uint32_t edge;    /* To take; or GW_NONE, for nothing. */
  bool only_open;   /* It is enough that its guard is open. */
  bool must_gain;   /* Taking it counts only if that collects a wanted mark. */
  bool is_at_stake; /* It is wanted, and the move would spoil it. */
  bool provides;    /* For the guard of the edge `served`, which lies beyond the move. */
  uint32_t served;
} gw_subgoal;

typedef enum { GW_SUBGOAL_UNTRIED, GW_SUBGOAL_PENDING, GW_SUBGOAL_FAILED } gw_subgoal_status;

/* What is known of one element. */
typedef struct {
  uint32_t door;   /* If it leads into a trap: the edge that has to be open beforehand. */
  uint32_t spoils; /* The wanted edge that it closed for good when it was last tried. */
  uint32_t taken;  /* How often, since `progress` was last brought up to date. */
  uint8_t status;  /* A gw_subgoal_status. Only an untried edge is made a subgoal. */
  bool has_guard : 1, writes : 1;
  bool is_enabler : 1;     /* Its kind is, for the route that is being searched for. */
  bool is_unavoidable : 1; /* Some route has had no way round its flaw. */
  bool is_deferred : 1;    /* It has led to a dead end. */
  bool is_abandoned : 1;   /* As an errand, it could not be reached. */
} gw_router_note;

/* Arrays are by element. */
typedef struct {
  gw_arena *arena;
  const gw_problem *problem;
  const gw_progress *progress;
  const gw_guide *guide;
  uint64_t *random; /* Shuffles ties; may be NULL. */
  uint64_t limit;   /* Of all work. */
  uint64_t salt;    /* Varies what seems nearest, unless it is 0. */
  bool takes_short_cuts;
  bool ignores_traps; /* For a search that finds its own way back. */

  gw_router_note *notes;
  gw_indexes upheld; /* The edges whose guards the leg is opening, or has opened for later. */
  uint32_t *turn;    /* Of a vertex: which of its edges to look at first. */
  struct gw_known_gap *gaps;
  struct gw_lazy_memory *lazy; /* NULL until it is needed. */

  /* Each is begun anew whenever it grows large. */
  gw_arena nodes, tables, clause_arena;
  gw_space *space;
  uint32_t generation;              /* How many spaces there have been. */
  struct gw_enabler_memo *enablers; /* In the space's arena; NULL until it is needed. */
  struct gw_clause_memo *clauses;   /* The same, in an arena of its own. */
  const uint32_t **distances_to;
} gw_router;

gw_router gw_router_new(gw_arena *arena, const gw_problem *problem, const gw_progress *progress,
                        const gw_guide *guide);
void gw_router_free(gw_router *router);
/* Gives a node of the problem's space its number in the router's. All earlier ones may be void. */
uint32_t gw_router_enter(gw_router *router, uint32_t node);
/* By element: the edges from there to the source of `edge` with every guard open, or GW_NONE. */
const uint32_t *gw_distances_to(gw_router *router, uint32_t edge);
/* How far the element's guard is from opening at a node of the router's space; 0 if it is open, or
 * there is none. It is measured again only once a variable that it reads has another value. */
double gw_gap(gw_router *router, uint32_t node, uint32_t element);
/* Whether the edge is known to close a guard for good that is still wanted. */
bool gw_would_spoil(const gw_router *router, uint32_t edge);

/* Whether the move sets back an upheld guard, other than that of the edge `sought`. */
bool gw_undoes(const gw_router *router, gw_space *space, uint32_t node, gw_arc arc,
               uint32_t sought);

/* What stands against a move, beside its own guard. */
typedef struct {
  gw_subgoal flaw;
  gw_risk risk;
  bool undoes;
} gw_appraisal;
gw_appraisal gw_appraise(gw_router *router, gw_space *space, uint32_t node, gw_arc arc,
                         uint32_t sought);
/* As much of that as can be told without making the move, from a node of the router's space. */
void gw_foresee(gw_router *router, uint32_t node, uint32_t element, gw_appraisal *appraisal);
#endif
