#include "service/drafts.h"

const char *gw_service_edit_and_read(const gw_service *service, const gw_edit_request *request,
                                     const char *model_id, gw_edit_result *result, gw_error *err) {
  gw_store *store = service->store;
  if (!gw_store_begin(store, GW_WRITE, err)) return NULL;
  const char *model =
      gw_draft_edit(store, request, service->arena, result, err)
          ? gw_draft_model_text(store, request->draft.id, model_id, service->arena, err)
          : NULL;
  return gw_store_end(store, model, err) ? model : NULL;
}
