/* The stored form of an explorer, in two parts, so that a step writes little.
 *
 * A checkpoint holds the faults' statuses and the counts. The journal holds what has changed since,
 * and the aftermath. A new checkpoint is made once the journals written add up to its own size,
 * which keeps the bytes for a step near the square root of that. */
#ifndef GW_JOURNAL_H
#define GW_JOURNAL_H
#include "engine/plan/explore/explorer.h"

/* If it is, the checkpoint must be saved before the journal. */
bool gw_checkpoint_is_due(const gw_explorer *explorer);
void gw_checkpoint_save(gw_explorer *explorer, gw_text *out);
void gw_journal_save(gw_explorer *explorer, gw_text *out);

/* Into a new explorer, in this order. There may be no checkpoint yet. */
void gw_checkpoint_load(gw_explorer *explorer, gw_reader *in);
void gw_journal_load(gw_explorer *explorer, gw_reader *in);
#endif
