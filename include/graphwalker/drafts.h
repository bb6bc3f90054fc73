/* Drafts: model documents that are edited in numbered revisions, each of which stays readable.
 *
 * A call is one transaction, and a failed one changes nothing. Results are in the caller's `arena`,
 * which must also be the arena of gw_json_use. An unknown or discarded id fails with
 * GW_DRAFT_NOT_FOUND. In memory a draft that was idle too long fails with GW_DRAFT_EXPIRED, and
 * gw_store_sweep deletes it; in a file it only stops counting toward `max_drafts`. Each call that
 * succeeds on a draft starts its idle time again. */
#ifndef GW_DRAFTS_H
#define GW_DRAFTS_H
#include "graphwalker/model.h"
#include "graphwalker/store.h"

#define GW_CURRENT_REVISION NULL

/* Which draft, and at which revision. */
typedef struct {
  const char *id;
  const uint64_t *revision; /* Or GW_CURRENT_REVISION. */
  bool must_be_current;     /* Any other is a GW_REVISION_CONFLICT. Always so for a change. */
  bool may_have_expired;    /* Only gw_draft_restore sets it. */
} gw_draft_source;

/* Beginning and ending */

/* A random UUID, for a model or an element that was given no id. */
const char *gw_new_id(gw_arena *arena);
/* Stores `document` as revision 0 and returns the draft's id. It may have any fault but ids that
 * repeat. `operation` is for the history. */
const char *gw_draft_create(gw_store *store, const gw_document *document, const char *operation,
                            gw_arena *arena, gw_error *err);
void gw_draft_renew(gw_store *store, const char *id); /* Inside a transaction. */
/* In memory the draft is deleted; in a file it is hidden from all but the SQL views. */
bool gw_draft_discard(gw_store *store, const char *id, gw_error *err);
/* Inside a write transaction, deletes the drafts discarded before `before_ms`, and counts them. */
uint64_t gw_drafts_prune(gw_store *store, int64_t before_ms);

/* Reading */

/* Each sets `revision` to the one that it read. The text is canonical JSON. */
const char *gw_draft_text(gw_store *store, gw_draft_source source, gw_arena *arena,
                          uint64_t *revision, gw_error *err);
gw_document *gw_draft_document(gw_store *store, gw_draft_source source, gw_arena *arena,
                               uint64_t *revision, gw_error *err);
/* One model of the current revision; `model_id` may be NULL if it is the only one. */
const char *gw_draft_model_text(gw_store *store, const char *id, const char *model_id,
                                gw_arena *arena, gw_error *err);

/* Editing */

typedef enum {
  GW_ADD_VERTEX,
  GW_ADD_EDGE,
  GW_UPDATE_VERTEX,
  GW_UPDATE_EDGE,
  GW_REMOVE_ELEMENT,
  GW_ADD_MODEL,
  GW_UPDATE_MODEL,
  GW_REMOVE_MODEL,
} gw_edit_kind;

/* The fields that an update replaces. */
enum {
  GW_SET_NAME = 1 << 0,
  GW_SET_ACTIONS = 1 << 1,
  GW_SET_REQUIREMENTS = 1 << 2,
  GW_SET_PROPERTIES = 1 << 3,
  GW_SET_SHARED_STATE = 1 << 4,
  GW_SET_SOURCE = 1 << 5,
  GW_SET_TARGET = 1 << 6,
  GW_SET_GUARD = 1 << 7,
  GW_SET_WEIGHT = 1 << 8,
  GW_SET_DEPENDENCY = 1 << 9,
  GW_SET_GENERATOR = 1 << 10,
  GW_SET_START = 1 << 11,
  GW_SET_PATH = 1 << 12,
  GW_SET_PARAMETERS = 1 << 13,
  GW_SET_EXPECT = 1 << 14,
  GW_SET_OPTIONAL = 1 << 15,
  GW_SET_INVARIANTS = 1 << 16,
  GW_SET_DIALECT = 1 << 17,
};

typedef struct {
  gw_edit_kind kind;
  unsigned set;
  gw_model model;     /* The id, which may be NULL for the only model, and a model's new values. */
  gw_element element; /* The id, and an element's new values. */
  bool cascade, cleanup_references;
} gw_edit;

typedef struct {
  gw_draft_source draft;
  const char *operation; /* For the history. */
  GW_LIST(gw_edit) edits;
} gw_edit_request;

typedef struct {
  uint64_t revision;
  gw_dialect dialect;   /* That is inferred for its models that name none. */
  bool changed_dialect; /* There is such a model, and the revision before had the other. */
} gw_revised;

typedef struct {
  gw_revised revised;
  gw_element element;     /* As the last edit left it, if that added or updated one. */
  gw_strings removed_ids; /* Each removed element, then the edges that went with it. */
  uint32_t failed_edit;   /* Its index, or GW_NONE. */
} gw_edit_result;

/* Applies the edits in order, as one revision. Each costs what it touches, whatever the size of
 * the draft. */
bool gw_draft_edit(gw_store *store, const gw_edit_request *request, gw_arena *arena,
                   gw_edit_result *result, gw_error *err);
/* Adds a revision that equals the earlier one `wanted`. This also brings back an expired draft, if
 * it is still kept and there is room for it. */
bool gw_draft_restore(gw_store *store, gw_draft_source draft, uint64_t wanted, gw_revised *revised,
                      gw_error *err);

/* Listing. A page is `limit` items after the first `offset`, newest first; times are ISO 8601. */

enum { GW_LISTED_MODELS = 50, GW_LISTED_CHANGES = 500 };

typedef struct {
  const char *id, *name;
} gw_model_summary;

typedef struct {
  const char *id, *name; /* The document's name, or else that of its first model. */
  const char *created_at, *updated_at;
  uint64_t revision, vertex_count, edge_count, model_count;
  GW_LIST(gw_model_summary) models; /* The first GW_LISTED_MODELS. */
} gw_draft_summary;

typedef struct {
  GW_LIST(gw_draft_summary) drafts;
  uint64_t total;
} gw_draft_list;

bool gw_drafts_list(gw_store *store, uint32_t offset, uint32_t limit, gw_arena *arena,
                    gw_draft_list *list, gw_error *err);

typedef struct {
  const char *kind; /* model, start_element, vertex, edge or path_step. */
  const char *model_id, *id;
  const char *before, *after; /* JSON objects; NULL before an addition and after a removal. */
} gw_change;

typedef struct {
  uint64_t revision;
  const char *operation, *at;
  uint64_t restored_from;
  bool is_restored;
  GW_LIST(gw_change) changes; /* The revisions of a page share GW_LISTED_CHANGES evenly. */
  uint64_t change_count;
} gw_revision;

typedef struct {
  const char *draft_id;
  uint64_t first, last; /* The revisions wanted, both included; `last` may lie in the future. */
  uint32_t offset, limit;
} gw_history_request;

typedef struct {
  GW_LIST(gw_revision) revisions;
  uint64_t total, current;
} gw_draft_history;

/* One pass over all that the draft has ever held. */
bool gw_draft_read_history(gw_store *store, const gw_history_request *request, gw_arena *arena,
                           gw_draft_history *history, gw_error *err);
#endif
