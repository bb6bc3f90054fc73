/* What one more move would add to what a walk has tested. The live walk and the search for its next
 * moves ask the same function, so a plan yields what it was expected to. */
#ifndef GW_ADVANCE_H
#define GW_ADVANCE_H
#include "engine/plan/explore/explorer.h"

typedef enum {
  GW_SOUGHT_FAULTS, /* A search for those alone, */
  GW_ALL_NOVELTY,   /* or for situations too. */
  GW_LIVE_MOVE,     /* It also follows the faults that are not sought, which luck may show. */
} gw_purpose;

/* Brings `state` and `aftermath` over a move, in the heap of the mutator's machine. What the
 * explorer has tested stays as it is. False if the model refuses the move. */
bool gw_explorer_try(gw_explorer *explorer, gw_purpose purpose, gw_move move, gw_state *state,
                     gw_aftermath *aftermath, gw_yield *yield);
/* For the walk's next move. The result borrows nothing, and the caller keeps it or frees its arena.
 */
gw_tested gw_explorer_test(gw_explorer *explorer, gw_machine *machine, gw_state state,
                           gw_move move);
#endif
