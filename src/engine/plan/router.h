/* What the searches of one greedy trial share, and what they have learnt of the edges. */
#ifndef GW_ROUTER_H
#define GW_ROUTER_H
#include "engine/plan/guide.h"
#include "engine/plan/variables.h"

/* Something that has to be done before a move. */
typedef struct {
  uint32_t edge;  /* To take; or GW_NONE, for any move that collects a wanted mark. */
  bool only_open; /* It is enough that its guard is open. */
  bool must_gain; /* Taking it counts only if that collects a wanted mark. */
} gw_subgoal;

typedef enum { GW_SUBGOAL_UNTRIED, GW_SUBGOAL_PENDING, GW_SUBGOAL_FAILED } gw_subgoal_status;

/* Arrays are by element. */
typedef struct {
  gw_arena *arena;
  const gw_problem *problem;
  const gw_progress *progress;
  const gw_guide *guide;
  uint64_t *random;  /* Shuffles ties; may be NULL. */
  uint64_t patience; /* The work that a search may do without getting nearer. */
  uint64_t limit;    /* Of all work. */

  uint8_t *status;   /* A gw_subgoal_status. Only an untried edge is made a subgoal. */
  gw_indexes upheld; /* The edges whose guards the leg is opening, or has opened for later. */
  uint32_t *taken;   /* How often, since `progress` was last brought up to date. */
  uint32_t *turn;    /* Of a vertex: which of its edges to look at first. */
  bool *unavoidable; /* Some route has had no way round its flaw. */
  bool *deferred;    /* It has led to a dead end. */
  /* Of an edge into a trap: the edges there whose guards have to be open beforehand. */
  gw_indexes *doors;
  uint32_t door_count;
  uint32_t origin;     /* The vertex where the trial stands. */
  uint32_t trapped_by; /* A door that search has found closed for good from there, or GW_NONE. */

  /* Each is begun anew whenever it grows large. */
  gw_arena nodes, tables;
  gw_space *space;
  const uint32_t **distances_to;
} gw_router;

gw_router gw_router_new(gw_arena *arena, const gw_problem *problem, const gw_progress *progress,
                        const gw_guide *guide);
/* Gives a node of the problem's space its number in the router's. All earlier ones may be void. */
uint32_t gw_router_enter(gw_router *router, uint32_t node);
/* By element: the edges from there to the source of `edge` with every guard open, or GW_NONE. */
const uint32_t *gw_distances_to(gw_router *router, uint32_t edge);

/* What stands against a move whose own guard is open. */
typedef struct {
  gw_subgoal flaw; /* Its edge is GW_NONE if there is none. */
  gw_risk risk;
  gw_effect effect;
  bool undoes; /* It sets back an upheld guard, other than that of the edge `sought`. */
} gw_appraisal;
/* Without `whole_effect`, the effect says only what is spoiled. */
gw_appraisal gw_appraise(const gw_router *router, gw_space *space, uint32_t node, gw_arc arc,
                         uint32_t sought, bool whole_effect);
/* Whether the guard of some wanted edge is open at a node of the router's space. */
bool gw_any_guard_open(const gw_router *router, uint32_t node);

void gw_note_trap(gw_router *router, uint32_t entry, uint32_t door);
/* Whether the arc enters the trap of `door`, with that closed. */
bool gw_enters_trap(const gw_router *router, gw_space *space, gw_arc arc, uint32_t door);
#endif
