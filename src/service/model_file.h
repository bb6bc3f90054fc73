/* A model file of any format, told by its name. */
#ifndef GW_SERVICE_MODEL_FILE_H
#define GW_SERVICE_MODEL_FILE_H
#include <stdio.h>

#include "graphwalker/error.h"
#include "graphwalker/model.h"
#include "graphwalker/text.h"

bool gw_is_drawing(const char *path); /* GraphML; any other file is JSON. */

/* Reads and closes `file`, which is as for gw_stream_read. Fails with GW_INVALID_INPUT, at `path`.
 * `warnings` gets what a drawing's reader left out. */
gw_document *gw_model_file_read(gw_arena *arena, FILE *file, const char *path, gw_strings *warnings,
                                gw_error *err);
#endif
