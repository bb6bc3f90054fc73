/* The single faults that a system could have, as small changes of its model.
 *
 * Each edge may give a wrong result, or lead to a wrong vertex. A vertex of another name shows at
 * once, so all those are one fault, while each twin of the right vertex (sight.h) is a fault of its
 * own. Each comparison of a script may be off by one, and each statement of an action left out.
 * What is plainly invisible is not listed: a twin that behaves alike, an action that sets nothing
 * visible, and an element that has no path from a start. */
#ifndef GW_FAULTS_H
#define GW_FAULTS_H
#include "engine/criteria/faults/sight.h"
#include "graphwalker/coverage.h"

typedef enum { GW_WRONG_RESULT, GW_WRONG_NAME, GW_WRONG_TWIN, GW_WRONG_SCRIPT } gw_fault_kind;

/* Which script of an element is wrong; its actions follow in order. */
enum { GW_IN_GUARD, GW_IN_EXPECT, GW_IN_ACTIONS };

typedef struct {
  gw_fault_kind kind;
  uint32_t element;
  uint32_t detail;  /* The twin, or which script. */
  float likelihood; /* Beside a wrong result, which has 1. */
  const gw_mutant *mutant;
} gw_fault;

typedef struct {
  gw_sight sight;
  GW_LIST(gw_fault) list; /* In the order of their elements. */
  uint32_t *first;        /* By element, and one past the last. */
  uint64_t whole_count;   /* If it is above GW_MAX_ITEMS, the list is only a sample. */
} gw_faults;

/* `optional` is by element, or NULL: those have no faults. `start` counts beside the models' own.
 */
gw_faults gw_faults_of(gw_arena *arena, const gw_subgraph *subgraph, const bool *optional,
                       uint32_t start);

/* Such as "it leads to vertex n4 instead". */
void gw_fault_describe(const gw_faults *faults, uint32_t index, gw_text *out);

static inline bool gw_shows_at_once(const gw_fault *fault) { return fault->kind < GW_WRONG_TWIN; }
#endif
