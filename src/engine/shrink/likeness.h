/* How unlike the shortest failing walk a path behaves, as far as the model can tell.
 *
 * A failure that depends on data mostly needs a comparison to be at its boundary, or the data to be
 * as it was. The model runs for free, so candidates can be fitted to that before a rerun is spent.
 * It is only a guide: data calls are left out here, and a dry run has the last word. */
#ifndef GW_SHRINK_LIKENESS_H
#define GW_SHRINK_LIKENESS_H
#include "engine/shrink/state.h"

/* What a path can have in common with the walk. Each matters more than all later ones. A tie is a
 * comparison of two equal numbers. */
typedef enum {
  GW_LEGALITY,
  GW_LAST_TIES, /* Those of the last move. */
  GW_ALL_TIES,
  GW_OUTCOME, /* The variables at the end, and what the last step expects. */
  GW_ASPECTS
} gw_aspect;

typedef struct {
  double in[GW_ASPECTS]; /* 0 where they are alike. */
} gw_unlikeness;

/* In the aspects up to `last`. It resets `scratch`. O(steps). */
gw_unlikeness gw_unlikeness_of(gw_shrink *shrink, gw_shrink_path path, gw_aspect last,
                               gw_arena *scratch);
/* Negative if `a` is more alike than `b`, and 0 if neither is. */
int gw_unlikeness_compare(gw_unlikeness a, gw_unlikeness b);

/* The variables after a path whose guards are taken to be open; NULL if a script fails. */
const gw_value *gw_forced_slots(gw_shrink *shrink, gw_shrink_path path, gw_arena *arena);
/* The path less each cycle that begins with a closed edge. */
gw_shrink_path gw_without_closed_cycles(gw_shrink *shrink, gw_shrink_path path, gw_arena *arena);

/* fitting.c */
/* These change the path's steps, and leave the arguments that those had as they are. */
void gw_set_argument(const gw_shrink *shrink, gw_shrink_path path, gw_argument_place place,
                     gw_value value, gw_arena *arena);
/* Also puts `value` wherever a later argument is the same as that one, and may be. In lists the two
 * values change places, so that what was distinct stays so. Returns whether it changed any other.
 */
bool gw_rename_argument(const gw_shrink *shrink, gw_shrink_path path, gw_argument_place place,
                        gw_value value, gw_arena *arena);
/* Changes the arguments from `first` on, to make the path more alike in the aspects up to `last`.
 * Returns whether it is then legal. */
bool gw_fit_arguments(gw_shrink *shrink, gw_shrink_path path, gw_argument_place first,
                      gw_aspect last, gw_arena *arena);
#endif
