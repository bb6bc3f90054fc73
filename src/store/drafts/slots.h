/* The drafts that this process holds: those it made or changed, until they have been idle too
 * long. Only they count toward `max_drafts`. In memory every draft has a slot and goes with it; in
 * a file the draft stays, and takes a slot again when it is next changed.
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
/* Whether a sweep would delete the draft now. */
bool gw_slot_is_overdue(gw_store *store, const char *id);
/* Whether it is among the last drafts that sweeps have deleted. */
bool gw_slot_has_expired(gw_store *store, const char *id);
#endif
