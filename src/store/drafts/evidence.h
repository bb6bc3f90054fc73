#ifndef GW_DRAFT_EVIDENCE_H
#define GW_DRAFT_EVIDENCE_H
#include "graphwalker/store.h"

/* A step of the migration to format 2. */
void gw_drafts_gather_evidence(gw_store *store);
#endif
