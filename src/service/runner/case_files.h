/* Cases (case.h) as files in a folder, one each. */
#ifndef GW_CASE_FILES_H
#define GW_CASE_FILES_H
#include "graphwalker/json.h"

/* The paths of its `.json` files, sorted. A folder that does not exist has none. */
bool gw_case_files_list(gw_arena *arena, const char *folder, gw_strings *paths, gw_error *err);
const cJSON *gw_case_file_read(gw_arena *arena, const char *path, gw_error *err);
/* Makes the folder if need be, and gives the path. It is named after the case's walk, so saving
 * that again adds no file. `sources` are as for gw_output_write. */
const char *gw_case_file_save(gw_arena *arena, const char *folder, const cJSON *failed,
                              gw_strings sources, gw_error *err);

const cJSON *gw_case_last_step(const cJSON *failed);
#endif
