/* Writing a file that a user has named. */
#ifndef GW_SERVICE_OUTPUT_H
#define GW_SERVICE_OUTPUT_H
#include "graphwalker/error.h"
#include "graphwalker/text.h"

/* Replaces the file whole, or leaves it as it was. `sources` are the files that the text was made
 * from: it may hold their secrets, so nobody gets a right that one of them, or the file that was
 * there, does not give. A link is followed, a pipe or device is just written to, and a database or
 * its log is refused. `argument` is what the user calls the path. */
bool gw_output_write(const char *path, const char *argument, const gw_text *text,
                     gw_strings sources, gw_error *err);
/* The same for a name in an open folder, where only a regular file is written and no link is
 * followed. One that exists is replaced only with `overwrite`. The caller adds the place. */
bool gw_output_write_in(int folder, const char *name, bool overwrite, const gw_text *text,
                        gw_strings sources, gw_error *err);

/* Whether it is one of `sources`, any SQLite database, or the log of either. Links are followed
 * only if `folder` is AT_FDCWD. */
bool gw_belongs_to_database(gw_arena *arena, int folder, const char *path, gw_strings sources);
#endif
