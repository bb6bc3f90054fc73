/* Ending in good order when the user asks for it. */
#ifndef GW_CLI_SIGNALS_H
#define GW_CLI_SIGNALS_H
#include <stdbool.h>

#include "graphwalker/task.h"

/* From now on SIGINT, SIGTERM and SIGHUP only ask for a stop. With `once`, a second one kills. */
void gw_signals_catch(bool once);
bool gw_stop_requested(void);
gw_observer gw_cancel_on_stop(void); /* For gw_task_observe. */
/* Ends the program by that signal, if there was one, so that a shell knows. */
void gw_signals_pass_on(void);
#endif
