/* The drafts that this process holds: those it made or changed, until they have been idle too
 * long. Only they count toward `max_drafts`. In memory a draft without a slot has expired, and the
 * last 64 such stay, for gw_draft_restore alone. In a file every draft stays, and takes a slot
 * again when it is next changed.
 *
 * Call these inside a transaction. Each looks through all the slots. */
#ifndef GW_DRAFT_SLOTS_H
#define GW_DRAFT_SLOTS_H
#include "store/database.h"

bool gw_slots_have_room(gw_store *store);
/* Takes a slot, room or not, or renews the one that the draft has. */
void gw_slot_take(gw_store *store, const char *id);
/* Frees the slot, and in memory deletes the draft. */
void gw_slot_release(gw_store *store, const char *id);
/* Of a draft that has its rows: whether it has expired, even if no sweep has come by. */
bool gw_slot_is_overdue(gw_store *store, const char *id);
/* Whether it is among the last drafts that sweeps have found expired, with its rows or not. */
bool gw_slot_has_expired(gw_store *store, const char *id);
#endif
