/* The part of validate_model that `exhaustive` asks for. */
#ifndef GW_MCP_VERIFICATION_H
#define GW_MCP_VERIFICATION_H
#include "mcp/tool.h"
#include "service/validation.h"

extern const gw_field gw_verification_input[], gw_verification_output[];

/* If the arguments ask for it, adds `verification` to the result, and a fault to `validation`. */
bool gw_call_verify(gw_call *call, const cJSON *args, gw_validation *validation, gw_error *err);
#endif
