/* The only code that deletes a draft's rows: for a sweep or a discard in memory, and for pruning.
 */
#ifndef GW_DRAFT_DELETION_H
#define GW_DRAFT_DELETION_H
#include "graphwalker/drafts.h"

void gw_draft_delete(gw_store *store, const char *id); /* Inside a write transaction. */
#endif
