/* What a path carries of its suite, so that a report can tell which paths are missing, although
 * each may have been run by another program and stored in another file.
 *
 * As text it is "SUITE:NUMBER/PATHS:SHARD/SHARDS:SHARD_PATHS:CHECK", and then ":SHORTFALL" if there
 * is one. CHECK is a hash of the rest and of the path's entries, so a ticket is good for its own
 * path alone. */
#ifndef GW_SUITE_TICKET_H
#define GW_SUITE_TICKET_H
#include "graphwalker/suite.h"
#include "graphwalker/trace.h"

typedef struct {
  const char *suite; /* The same paths give the same id, however they are shared out. */
  uint32_t number, paths;
  uint32_t shard, shards; /* Like `number`, from 1. */
  uint32_t shard_paths;   /* How many paths that shard has. */
  const char *shortfall;  /* Why all paths together do not meet the condition, or NULL. */
} gw_suite_ticket;

/* One for each path, in `arena`. `options` are those that the suite was made with. */
const gw_suite_ticket *gw_suite_tickets(gw_arena *arena, const gw_graph *graph,
                                        const gw_suite_options *options, const gw_suite *suite);

/* `entries` are the elements of the path and their arguments, as a client is given them. */
const char *gw_suite_ticket_text(gw_arena *arena, const gw_graph *graph,
                                 const gw_suite_ticket *ticket, gw_trace entries);
/* False unless `text` was made for exactly these entries. The ticket borrows from `text`. */
bool gw_suite_ticket_read(gw_arena *arena, const gw_graph *graph, const char *text,
                          gw_trace entries, gw_suite_ticket *ticket);
#endif
