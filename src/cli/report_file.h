/* A report as a file, for the commands that write one. */
#ifndef GW_CLI_REPORT_FILE_H
#define GW_CLI_REPORT_FILE_H
#include "graphwalker/report.h"

/* By its extension; HTML for any other, and for NULL. */
gw_report_format gw_format_of_file(const char *path);
/* Draws for at most `draw_seconds`; that a model was not drawn is only a note. */
gw_text gw_report_text(gw_arena *arena, gw_report *report, gw_report_format format,
                       unsigned draw_seconds);
#endif
