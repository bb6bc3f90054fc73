/* The REST service of GraphWalker for Java, translated to and from service/online.h. It knows no
 * socket. A call that fails has status 200 too, and `"result":"nok"`. */
#ifndef GW_REST_CALLS_H
#define GW_REST_CALLS_H
#include "rest/http.h"
#include "rest/step_printer.h"
#include "service/online.h"

/* Start with the first two fields. */
typedef struct {
  gw_walk_request request; /* For every model that is loaded; its source is not read. */
  gw_step_style style;
  gw_arena *arena; /* Holds the rest, which is NULL until a model is loaded. */
  gw_online *online;
  gw_step_printer *printer;
} gw_rest;

/* Borrows `document` and `start`, which may be NULL. After a failure the earlier walk goes on. */
bool gw_rest_load(const gw_service *service, gw_rest *rest, const gw_document *document,
                  const char *start, gw_error *err);
/* The service's arena is that of the reply's body. */
void gw_rest_answer(const gw_service *service, gw_rest *rest, const gw_http_request *request,
                    gw_http_reply *reply);
void gw_rest_close(const gw_service *service, gw_rest *rest);
#endif
