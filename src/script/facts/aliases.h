/* Which JavaScript variables may hold the same object, and which of them an edit may change.
 *
 * Points-to analysis by unification (Steensgaard, 1996), in nearly linear time. Each expression has
 * a shape, and a value can only flow between expressions of one shape. A shape that something
 * builds or looks into is a collection's, and has one further shape for all its parts. Slots are in
 * one group if their shapes, or those of their parts, meet in a collection's. */
#ifndef GW_ALIASES_H
#define GW_ALIASES_H
#include "script/facts/program.h"

/* Gives the nodes of a compiled JavaScript routine their shapes, before it is summed up. */
void gw_aliases_add(gw_program *program, const gw_routine *routine, const gw_chunk *chunk,
                    gw_arena *scratch);

/* How scripts may change a slot without naming it. */
typedef struct {
  uint8_t kinds; /* A bit for each gw_script_kind that does. */
  uint32_t node; /* Decides what actions make of it so. */
} gw_indirect_change;

/* Fills the program's `sharing`, and adds to its graph what follows from that. It needs each
 * summary's `run_by`. The result is by slot, in `scratch`. */
const gw_indirect_change *gw_aliases_link(gw_program *program, gw_arena *scratch);
#endif
