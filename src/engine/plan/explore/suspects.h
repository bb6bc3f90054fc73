/* Systems that may have gone wrong, and that no test has caught yet.
 *
 * A move in a new situation has tested it only once its effects are seen. So beside the listed
 * faults, exploring suspects what a fault in that situation would leave behind: a twin of the right
 * vertex, a write that was lost, or a value that is slightly off. */
#ifndef GW_SUSPECTS_H
#define GW_SUSPECTS_H
#include "engine/plan/explore/situations.h"

typedef struct {
  gw_infection infection;
  /* Of one without a listed fault: what noticing it would be worth, and the situation that would
   * then have been tested, or GW_NONE. */
  float worth;
  uint32_t cell;
} gw_suspect;
typedef GW_LIST(gw_suspect) gw_suspects;

/* Adds those of a move that came after `past`, in the machine's heap. `novelty` is the worth of its
 * situations, and `random` decides among equals. */
void gw_add_suspects(gw_mutator *mutator, const gw_experience *experience,
                     const gw_prediction *predicted, const gw_past *past, float novelty,
                     uint64_t random, gw_suspects *suspects);
#endif
