/* Drafts. Each operation of graphwalker/drafts.h is a whole, atomic request already, so front ends
 * call those as they are. This adds the one request that takes two of them. */
#ifndef GW_SERVICE_DRAFTS_H
#define GW_SERVICE_DRAFTS_H
#include "graphwalker/drafts.h"
#include "service/service.h"

/* As gw_draft_edit, and returns the model `model_id` as that very revision has it. */
const char *gw_service_edit_and_read(const gw_service *service, const gw_edit_request *request,
                                     const char *model_id, gw_edit_result *result, gw_error *err);
#endif
