/* Plans the next few moves by beam search.
 *
 * A walk is worth the faults that it shows and the new situations that it tests, each less the
 * later it comes, and a part of what its suspects would be worth if they were caught. The best
 * walks of each length are continued, as many as the work allows and to different vertices first.
 * Only the first moves of the best are kept, since its end looks no further. */
#ifndef GW_NEXT_MOVES_H
#define GW_NEXT_MOVES_H
#include "engine/plan/explore/advance.h"
#include "engine/search/effort.h"

typedef struct {
  gw_explorer *explorer;
  gw_purpose purpose;
  const bool *models; /* By model, or NULL for all: whose faults are sought. */
  gw_state state;     /* Before the start, the plan begins with the reset. */
  gw_lookaheads *lookaheads;
  uint64_t seed;
  const gw_reset *reset; /* May be NULL. */
  /* For a suite: the edges since the last reset, and the most that there may be, or 0. */
  uint32_t length, max_length;
  bool is_blind;    /* The moves are drawn with equal chances, but for those into a dead end. */
  bool is_revision; /* The client has upset a plan and may again, so this one is short. */
} gw_exploring_request;

/* In `arena`. Empty if there is no move, or if only faults are sought and none is near. Without a
 * reset it takes no move that has no way back. */
gw_moves gw_plan_next_moves(gw_arena *arena, const gw_exploring_request *request);

/* Before a fault is given up: more than it took to find that it can be shown. */
enum { GW_WORK_FOR_LAST_WITNESS = 300 * 1000 * 1000 };
/* The way to one sought fault, however far it is (witness.h). `work` is then what it took. */
gw_moves gw_plan_witness(gw_arena *arena, const gw_exploring_request *request,
                         bool stays_in_component, uint64_t *work);
#endif
