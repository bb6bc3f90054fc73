/* Systems that may have gone wrong, and that no test has caught yet.
 *
 * A move in a new situation has tested it only once its effects are seen. So beside the listed
 * faults, exploring guesses what a fault in that situation would leave behind: a twin of the right
 * vertex, or a value that is slightly off or was not written. Catching those is what makes a
 * walk look at data before it overwrites it. */
#ifndef GW_SUSPECTS_H
#define GW_SUSPECTS_H
#include "engine/plan/explore/situations.h"

typedef struct {
  gw_infection infection;
  /* The rest is for one that was guessed. */
  float worth;   /* Of catching it. */
  uint32_t cell; /* At a twin: the situation that is then tested. Else GW_NONE. */
} gw_suspect;
typedef GW_LIST(gw_suspect) gw_suspects;

typedef struct {
  gw_mutator *mutator;
  const gw_experience *experience;
  const gw_prediction *predicted;
  uint32_t previous; /* The element of the move before, as in gw_past_move. */
  float novelty;     /* The worth of the move's situations. */
  uint64_t random;
} gw_guess;

/* Adds those of a move, in the machine's heap, and drops the faintest if there are too many. */
void gw_guess_suspects(gw_guess *guess, gw_suspects *suspects);

static inline bool gw_is_guessed_data(const gw_suspect *suspect) {
  return suspect->infection.fault == GW_NONE && suspect->cell == GW_NONE;
}
#endif
