/* The shortest tour of what is wanted if every guard were open. It guides a greedy trial, and no
 * legal walk is shorter.
 *
 * The components of the relaxation form an acyclic graph. The tour keeps to its heaviest path,
 * where an arc weighs what its wanted marks do, and takes every arc there that an indispensable
 * mark depends on. */
#ifndef GW_GUIDE_H
#define GW_GUIDE_H
#include "engine/plan/tour.h"

typedef enum {
  GW_SAFE,
  GW_ONE_WAY, /* There is no way back, but no other way out loses less. */
  GW_LOSING,  /* It leaves more behind than it has to. */
} gw_risk;

/* Start with `{.problem = problem}`. */
typedef struct {
  const gw_problem *problem;
  gw_arena arena;
  uint8_t *risk; /* A gw_risk, by element; NULL before a laying, or without a network. */
  gw_tour tour;
  uint32_t *due; /* By element: how often the tour has yet to take it. NULL if there is no tour. */
  bool is_bound; /* Every walk that finishes takes the arcs that the tour requires. */
  bool is_hopeless; /* No walk can collect all the indispensable marks. */
} gw_guide;

/* Lays a new tour from `node`. An edge that is closed there counts for `surcharge` more edges. */
void gw_guide_lay(gw_guide *guide, const gw_progress *progress, uint32_t node, uint32_t surcharge,
                  uint64_t *random);
/* Takes a move off the tour that was not the tour's choice. */
void gw_guide_strike(gw_guide *guide, uint32_t node, gw_arc arc);
void gw_guide_free(gw_guide *guide);
#endif
