/* All sequences of up to N edges that a graph has if guards are ignored, as a trie. A jump may lie
 * between two edges. With suffix links it is the automaton that remembers the last N - 1 edges of a
 * walk (Aho and Corasick, 1975). O(sequences) to build, and O(log out-degree) a step. */
#ifndef GW_SEQUENCE_TREE_H
#define GW_SEQUENCE_TREE_H
#include "engine/criteria/request.h"

typedef struct {
  uint32_t edge, parent;
  uint32_t suffix;      /* The same sequence without its first edge. */
  uint32_t first_child; /* Its children end where those of the next node begin. */
} gw_sequence;

/* Nodes are numbered by length, from the empty sequence. */
typedef struct {
  GW_LIST(gw_sequence) nodes;
  uint32_t first_whole; /* The nodes from here on have N edges. */
} gw_sequence_tree;

/* Of the edges that the request counts, in its arena. Fails at once if there are too many. */
bool gw_sequence_tree_make(const gw_criterion_request *request, uint32_t length,
                           gw_sequence_tree *tree, gw_error *err);

/* Advances a history, which is a node before `first_whole`, over an edge. Gives the node of the
 * whole sequence that the edge ends, or GW_NONE. */
uint32_t gw_sequence_step(const gw_sequence_tree *tree, uint32_t *history, uint32_t edge);

/* Its first edge. */
uint32_t gw_sequence_head(const gw_sequence_tree *tree, uint32_t node);
#endif
