/* How users refer to elements and models, in every front end: by id, by name, or by either after
 * "MODEL/", where MODEL is a model's id or name. An id wins over a name. */
#ifndef GW_SERVICE_NAMES_H
#define GW_SERVICE_NAMES_H
#include "graphwalker/graph.h"
#include "service/service.h"

typedef struct {
  const char *element;
  const char *model;     /* NULL to look in all. */
  const char *arguments; /* Of an entry of a path: a JSON object, or NULL. */
} gw_reference;
typedef GW_LIST(gw_reference) gw_references;

/* Start with the first two fields. O(1) for each reference, after O(elements) for the first name.
 */
typedef struct {
  const gw_service *service;
  const gw_graph *graph;
  gw_table names;
  uint32_t *first_named, *second_named;
} gw_resolver;

/* Fails with GW_INVALID_ELEMENT, at `list_name[i]`, unless each means exactly one element. */
bool gw_resolve_elements(gw_resolver *resolver, gw_references references, const char *list_name,
                         gw_indexes *elements, gw_error *err);
/* The same for a path from `start`, or from the document's own if that is GW_NONE. Of several
 * elements, a reference means the only one that can come next. */
bool gw_resolve_path(gw_resolver *resolver, gw_references references, uint32_t start,
                     gw_indexes *elements, gw_error *err);
/* The same, but a name that several models have means the element in the first of them. */
bool gw_resolve_start(gw_resolver *resolver, const char *reference, uint32_t *element,
                      gw_error *err);
/* Fails with GW_INVALID_INPUT. */
bool gw_resolve_model(const gw_resolver *resolver, const char *reference, uint32_t *model,
                      gw_error *err);
#endif
