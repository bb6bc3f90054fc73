/* Drafts: model documents that are edited in numbered revisions, each of which stays readable.
 *
 * A call is one transaction, and a failed one changes nothing. An edit costs what it touches,
 * whatever the size of the draft. Results are in the caller's `arena`, which must also be the arena
 * of gw_json_use. An unknown or discarded id fails with GW_DRAFT_NOT_FOUND, and one that a sweep
 * deleted with GW_DRAFT_EXPIRED. */
#ifndef GW_DRAFTS_H
#define GW_DRAFTS_H
#include "graphwalker/error.h"
#include "graphwalker/model.h"

typedef struct gw_store gw_store;

#define GW_CURRENT_REVISION NULL

/* Reading */

/* Which draft to read, and at which revision. */
typedef struct {
  const char *id;
  const uint64_t *revision; /* Or GW_CURRENT_REVISION. */
  bool must_be_current;     /* Any other revision is a GW_REVISION_CONFLICT. */
} gw_draft_source;

/* Each renews the draft, and sets `revision` to the one that it read. The text is canonical JSON.
 */
const char *gw_draft_text(gw_store *store, gw_draft_source source, gw_arena *arena,
                          uint64_t *revision, gw_error *err);
gw_document *gw_draft_document(gw_store *store, gw_draft_source source, gw_arena *arena,
                               uint64_t *revision, gw_error *err);

/* Expiry */

/* Starts the draft's idle time again, if this process holds it. */
void gw_draft_renew(gw_store *store, const char *id);
/* Milliseconds until gw_drafts_sweep has work, 0 if it has now, or -1 for never. O(1). */
int64_t gw_drafts_sweep_due(const gw_store *store);
/* Lets go of the drafts that were idle too long: in memory they are deleted, and in a file only
 * their slots are freed. Call it outside any transaction. */
bool gw_drafts_sweep(gw_store *store, gw_error *err);
#endif
