/* What all formats say around the steps of a failed attempt: each message with the walk that gave
 * it, and the case that replays the shortest. Texts are not yet escaped. */
#ifndef GW_FAILURE_BLOCKS_H
#define GW_FAILURE_BLOCKS_H
#include "graphwalker/history.h"

typedef enum {
  GW_BLOCK_SENTENCE, /* Ours, about the block after it. */
  GW_BLOCK_MESSAGE,  /* The client's, to be shown as it is. */
  GW_BLOCK_WALK,     /* "Shrunk to 5 steps: e_Open → e_Pay → v_Receipt" */
  GW_BLOCK_CASE,     /* JSON on one line, of any length. */
} gw_failure_block_kind;

#define GW_CASE_CAPTION "The case, for start_execution"

typedef struct {
  gw_failure_block_kind kind;
  const char *text;
} gw_failure_block;
typedef GW_LIST(gw_failure_block) gw_failure_blocks;

/* The shortest walk and its case. The last message among them is the attempt's own. */
gw_failure_blocks gw_blocks_before_steps(gw_arena *arena, const gw_graph *graph,
                                         const gw_attempt *attempt);
/* The other messages that reruns gave at that element. */
gw_failure_blocks gw_blocks_after_steps(gw_arena *arena, const gw_graph *graph,
                                        const gw_attempt *attempt);
#endif
