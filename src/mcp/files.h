/* The arguments that give a model, in the call or in a file, and those that name a file to write.
 */
#ifndef GW_MCP_FILES_H
#define GW_MCP_FILES_H
#include "mcp/tool.h"
#include "service/root.h"

#define GW_MODEL_FILE GW_FIELD("file", STRING, OPTIONAL, "Or a model file in --root.")
/* Fails unless exactly one of `file` and the others is given; `others` ends with NULL. */
bool gw_args_check_source(const cJSON *args, const char *const *others, gw_error *err);
/* Fails if `revision` lacks `draft_id`. But 0 is then what a host sends that must fill it. */
bool gw_args_check_revision(const cJSON *args, gw_error *err);
/* From `file`, or else from `model`. */
gw_document *gw_arg_document(gw_call *call, const cJSON *args, gw_error *err);

extern const gw_field gw_destination_input[], gw_destination_output[];
/* Its path is NULL if there is none; otherwise the result gets that as `file`. */
gw_destination gw_arg_destination(gw_call *call, const cJSON *args);
#endif
