/* Takes walks straight on the engine, or as executions in a database file. There, steps
 * are committed in batches, and the write lock is free between a pause and the next step. */
#ifndef GW_WALKER_H
#define GW_WALKER_H
#include "graphwalker/runs.h"

typedef struct {
  gw_walk *walk;   /* Valid from a step until the next pause. */
  gw_store *store; /* NULL without a database, and then the rest is unused. */
  gw_run *run;     /* NULL outside a transaction. */
  char execution_id[GW_EXECUTION_ID_SIZE];
  gw_arena scratch;
} gw_walker;

typedef enum {
  GW_WALKER_STEPPED,
  GW_WALKER_COMPLETED,
  GW_WALKER_STUCK,
  GW_WALKER_BROKEN
} gw_walker_result;

bool gw_walker_open(gw_walker *walker, const char *database, gw_error *err); /* It may be NULL. */
void gw_walker_close(gw_walker *walker);

/* One walk at a time. Call gw_walker_end also after a failure. `ticket` may be NULL. */
bool gw_walker_begin(gw_walker *walker, const gw_graph *graph, const gw_walk_options *options,
                     const gw_suite_ticket *ticket, gw_error *err);
/* When stuck, gw_walk_verdict says why. When broken, the steps since the last pause are lost. */
gw_walker_result gw_walker_step(gw_walker *walker, uint64_t elapsed_ms, gw_error *err);
bool gw_walker_pause(gw_walker *walker, gw_error *err);
/* After a pause. An execution that was not complete is closed as abandoned. */
bool gw_walker_end(gw_walker *walker, gw_error *err);
#endif
