/* Whether a walk may start. Only what cannot run is refused; other findings are remarks. */
#ifndef GW_SERVICE_ADMISSION_H
#define GW_SERVICE_ADMISSION_H
#include "service/source.h"

typedef struct {
  const gw_graph *graph;
  gw_walk_options options;
  gw_data_calls schedule; /* Those of a case. */
  gw_strings remarks;     /* The first few things that validation would say of the model. */
} gw_admitted;

/* Fails as gw_walk_request_resolve does, or with GW_INVALID_MODEL if `graph` cannot run. A
 * generator that is missing or does not parse is the model's fault only in a draft; otherwise it is
 * left for gw_walk_new, which calls it GW_INVALID_GENERATOR. A case that does not fit the model is
 * a GW_INVALID_INPUT. `admitted->graph` is always set. */
bool gw_admit(const gw_service *service, const gw_walk_request *request,
              const gw_document *document, const gw_graph *graph, gw_admitted *admitted,
              gw_error *err);

/* Reads, compiles and admits the request's source, for walker.h. */
bool gw_service_admit(const gw_service *service, const gw_walk_request *request,
                      gw_admitted *admitted, gw_error *err);
#endif
