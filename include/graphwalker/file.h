/* Reading a user's file whole. */
#ifndef GW_FILE_H
#define GW_FILE_H
#include <stdio.h>

#include "graphwalker/error.h"
#include "graphwalker/text.h"

/* Adds its bytes. Fails with GW_INVALID_INPUT, also past 256 MiB, and leaves the path to the
 * caller.
 */
bool gw_file_read(const char *path, gw_text *bytes, gw_error *err);
/* The same, and closes it. NULL stands for one that could not be opened, as `errno` says. */
bool gw_stream_read(FILE *file, gw_text *bytes, gw_error *err);
#endif
