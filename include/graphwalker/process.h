/* A command that runs beside this program, and talks to it over two pipes of its own.
 *
 * It leads a process group, so that stopping it also stops whatever it has started, and so that
 * Ctrl-C reaches only this program, which can then end it in good order. */
#ifndef GW_PROCESS_H
#define GW_PROCESS_H
#include <sys/types.h>

#include "graphwalker/error.h"

enum { GW_CHILD_READS = 3, GW_CHILD_WRITES = 4 }; /* Its descriptors. */

typedef struct {
  pid_t id;     /* 0 unless it has been started, and not yet stopped. */
  int to, from; /* Our ends. Neither blocks. */
} gw_process;

/* `words` ends with NULL, and the first is looked for on PATH. Its standard input is empty; its
 * output and errors are ours. Fails with GW_INVALID_INPUT. */
bool gw_process_start(gw_process *process, char *const *words, gw_error *err);
bool gw_process_has_ended(const gw_process *process);
void gw_process_end_input(gw_process *process);
/* Ends its input, gives it until `deadline` (gw_steady_ms) to exit, and kills what is left of its
 * group. Gives how it ended by itself, as "exited with status 3", or NULL if it did not. */
const char *gw_process_stop(gw_process *process, int64_t deadline, gw_arena *arena);
#endif
