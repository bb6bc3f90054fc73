/* Standard output and error. All text goes through harmless.h. */
#ifndef GW_CONSOLE_H
#define GW_CONSOLE_H
#include "graphwalker/error.h"
#include "graphwalker/harmless.h"

/* To standard output. A failure to write shows in gw_console_flush. */
void gw_print_line(const char *format, ...) GW_PRINTF(1, 2);
void gw_print_page(const char *text); /* Keeps its line breaks and tabs. */
/* False, with a message in `err`, if output was lost; but a reader that has left is no failure. */
bool gw_console_flush(gw_error *err);

void gw_print_aside(const char *format, ...) GW_PRINTF(1, 2); /* A line on standard error. */
/* To standard error, after the program's name. */
void gw_print_error(const char *format, ...) GW_PRINTF(1, 2);
/* The same, for what does not stop the command; gw_console_mute_notes turns these off. */
void gw_print_note(const char *format, ...) GW_PRINTF(1, 2);
void gw_console_mute_notes(void);

/* If standard error is a terminal, from now on a task that takes over a second shows its progress
 * there, in a status line. All the printing above takes that line away first. */
void gw_console_show_progress(void);
void gw_console_set_status(const char *text); /* For work that has better words of its own. */
void gw_console_end_status(void); /* The task has come to something: the wait is over. */
#endif
