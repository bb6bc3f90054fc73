/* The slots as one run sees them.
 *
 * A JavaScript run keeps the collections that it has thawed or stored beside the slots, and freezes
 * them into the slots when it has succeeded. Only the slots of one group may then share an object,
 * and its identity counts within that group. Linking finds the groups (facts/aliases.h); sharing
 * that it has not foreseen is refused here, so no run can make the facts untrue. */
#ifndef GW_SLOTS_H
#define GW_SLOTS_H
#include "script/run/references.h"

/* Is told before each change of a slot. */
typedef struct gw_watcher {
  void (*before_store)(struct gw_watcher *watcher, uint32_t slot);
} gw_watcher;

typedef struct {
  const char *name;
  uint32_t group; /* Its first slot. */
  uint32_t next;  /* In its group, or GW_NONE. */
  bool editable;  /* The facts allow for scripts that change what it holds. */
  bool is_parameter;
} gw_slot_sharing;
typedef GW_LIST(gw_slot_sharing) gw_sharing;

typedef struct {
  gw_value *values;
  const gw_sharing *sharing; /* Of the program's slots. */
  gw_watcher *watcher;       /* May be NULL. */
  uint32_t count;  /* Above that of `sharing` if the client has slots. They are one group. */
  bool for_client; /* No facts describe the script. */
} gw_slots;

static inline void gw_slots_put(const gw_slots *slots, uint32_t slot, gw_value value) {
  if (slots->watcher) slots->watcher->before_store(slots->watcher, slot);
  slots->values[slot] = value;
}

/* The rest is for JavaScript. */

bool gw_slots_is_thawed(gw_runtime *run, uint32_t slot);
bool gw_slots_thaw(gw_runtime *run, const gw_slots *slots, uint32_t slot, gw_value *value);
/* For a store that puts a collection in a slot, or over one. */
void gw_slots_store(gw_runtime *run, const gw_slots *slots, uint32_t slot, gw_value value);
bool gw_slots_freeze(gw_runtime *run, const gw_slots *slots);
#endif
