/* Searches for witnesses: walks on which a test would notice a fault.
 *
 * A node is a state of the model, alone or with one infected system. Nodes come first that have
 * something which few before them had (a vertex, a value, a size), and among those the nearest. So
 * the search goes deep where the data allows, and is still exhaustive if the states are few.
 *
 * All faults share the nodes of the model alone, as if none had struck on the way there. That finds
 * every witness and some false ones, so each is checked. A fault that fails the check is searched
 * for again with nodes of its own. */
#ifndef GW_WITNESS_H
#define GW_WITNESS_H
#include "engine/criteria/faults/candidates.h"
#include "engine/search/effort.h"

typedef struct {
  gw_mutator *mutator;
  const gw_subgraph *subgraph;
  gw_lookaheads *lookaheads;
  uint64_t seed, work;
  /* Where the walk stands, with the systems that are infected there; GW_NONE before the start. */
  gw_state state;
  GW_LIST(gw_infection) infections;
  gw_moves starts; /* The moves that it may begin again with, without their arguments. */
  uint32_t start_cost;
  uint32_t length, max_length; /* Edges since the last start, and the most there may be, or 0. */
  bool stays_in_component;
  bool *sought;        /* By fault. It is cleared for each that is found. */
  bool finds_all;      /* Otherwise it ends at the first. */
  gw_moves *witnesses; /* By fault, or NULL: gets those that it finds, as far as there is room. */
} gw_witness_request;

typedef struct {
  gw_moves moves;  /* Of the first witness, if only that was wanted. */
  bool exhaustive; /* No walk shows a fault that is still sought. */
  uint64_t work;
} gw_witness;

/* All moves are in `arena`. */
gw_witness gw_find_witness(gw_arena *arena, const gw_witness_request *request);
#endif
