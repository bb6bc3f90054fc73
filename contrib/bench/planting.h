/* What family.c, which draws a graph, hands to planting.c, which gives it variables and guards. */
#ifndef BENCH_PLANTING_H
#define BENCH_PLANTING_H
#include "family.h"

typedef enum {
  ROLE_BACKBONE, /* Never guarded, so that no vertex is a trap. */
  ROLE_GATE,     /* The only way on; it can take a guard that never closes again. */
  ROLE_SPARE,    /* Can take any guard. */
} edge_role;

typedef struct {
  edge_role role;
  uint32_t region; /* Its stage or model. */
  uint32_t model, index;
} drawn_edge;
typedef GW_LIST(drawn_edge) drawn_edges; /* In document order. */

/* Changes the document, and sets the optimum and the witness. */
void plant_variables(gw_arena *arena, family_options options, drawn_edges edges,
                     family_model *model);
#endif
