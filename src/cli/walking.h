/* Takes whole walks, and prints their steps in batches of whole lines. With a database, a batch is
 * committed before it is printed. */
#ifndef GW_WALKING_H
#define GW_WALKING_H
#include "cli/command.h"
#include "graphwalker/suite_ticket.h"

/* For a command's table. */
extern const gw_option gw_verbose_option, gw_unvisited_option, gw_record_option, gw_summary_option;

typedef struct {
  gw_walk_options options;
  const gw_suite_ticket *ticket; /* NULL unless it is a path of a suite. */
} gw_planned_walk;
typedef GW_LIST(gw_planned_walk) gw_walks;

/* One after another, until one cannot finish. The first step of each later one is marked as a
 * reset. If a signal ends the walking, it then ends the program. */
gw_exit gw_take_walks(const gw_invocation *call, const gw_graph *graph, gw_walks walks,
                      gw_error *err);
/* Each unreached element with its cause, on standard error. */
void gw_print_unreached(gw_arena *arena, const gw_graph *graph, const gw_verdict *verdict);
/* Says whether a plan is proved shortest, if its length is known: on a terminal, or if asked. */
void gw_print_outlook(const gw_invocation *call, gw_outlook outlook);
#endif
