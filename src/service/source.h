/* What a request says to walk, and how. Executions, offline walks and suites all begin with this.
 */
#ifndef GW_SERVICE_SOURCE_H
#define GW_SERVICE_SOURCE_H
#include "graphwalker/drafts.h"
#include "graphwalker/walk.h"
#include "service/names.h"

typedef struct {
  const gw_document *document; /* Or, if that is NULL, */
  gw_draft_source draft;
} gw_model_source;

/* `revision` is set only for a draft. */
const gw_document *gw_source_read(const gw_service *service, gw_model_source source,
                                  uint64_t *revision, gw_error *err);

/* That of its scripts, or "mixed" if its models differ. */
const char *gw_document_dialect_name(const gw_document *document);

/* Zeroed fields are defaults, but for `source`. */
typedef struct {
  gw_model_source source;
  const char *generator; /* For every model, instead of its own. */
  const char *global_data;
  const char *start; /* As names.h reads it. */
  gw_references avoid, path;
  /* For changed_coverage: an earlier document, or a revision of the source's draft. */
  gw_model_source since;
  const cJSON *replayed; /* A case (case.h), instead of a generator, a start or a path. */
  bool has_seed, has_patience, has_reset_cost;
  uint64_t seed, patience, reset_cost;
  bool walk_blocked;
  bool reviews_scripts; /* Admission also remarks on them, as validation does. */
  bool offline;         /* No client will perform the steps or set data. */
} gw_walk_request;

/* Fills in the defaults and resolves the names. Fails with GW_INVALID_ELEMENT. `document` is the
 * source's own, since a snapshot's graph has neither generators nor a seed. */
bool gw_walk_request_resolve(const gw_service *service, const gw_walk_request *request,
                             const gw_document *document, const gw_graph *graph,
                             gw_walk_options *options, gw_error *err);
#endif
