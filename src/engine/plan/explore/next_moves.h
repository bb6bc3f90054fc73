/* Plans the next few moves by beam search (Lowerre, 1976).
 *
 * A walk is worth the faults that it shows and the new situations that it tests, each less the
 * later it comes, and a part of what its suspects would be worth if they were caught. The best
 * walks of each length are continued, as many as the work allows and to different vertices first.
 * Only the first moves of the best are kept, since its end looks no further. */
#ifndef GW_NEXT_MOVES_H
#define GW_NEXT_MOVES_H
#include "engine/criteria/faults/witness.h"
#include "engine/plan/explore/explorer.h"

typedef struct {
  gw_explorer *explorer;
  gw_purpose purpose;
  gw_state state;
  gw_lookaheads *lookaheads;
  uint64_t seed;
  const gw_reset *reset; /* If there is none, it takes no edge that has no way back. */
  bool is_revision;      /* The client has upset a plan and may again, so this one is short. */
} gw_exploring_request;

/* The search for one of the faults that are sought, as witness.h does it. */
gw_witness gw_plan_witness(gw_arena *arena, const gw_exploring_request *request,
                           bool stays_in_component, uint64_t work);
/* In `arena`. Empty if there is no move, or if only faults are sought and it has come near none. */
gw_moves gw_plan_next_moves(gw_arena *arena, const gw_exploring_request *request);
#endif
