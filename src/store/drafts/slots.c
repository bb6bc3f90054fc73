#include "store/drafts/slots.h"

#include <stdio.h>
#include <string.h>

#include "graphwalker/runs.h"
#include "store/drafts/deletion.h"

enum {
  ID_SIZE = sizeof "draft_" + 36,
  REMEMBERED_EXPIRIES = 1024, /* Ids, as in the reference server. */
  KEPT_EXPIRIES = 64,         /* Whole drafts: as many as may be in use by default. */
};

typedef struct {
  char id[ID_SIZE];
  int64_t used_at;
} draft_slot;

typedef struct {
  gw_arena arena;
  GW_LIST(draft_slot) held;
  GW_LIST(draft_slot) expired; /* In the order of their last use. */
} draft_slots;

static void sweep(gw_store *store, void *state);

static void free_slots(void *state) { gw_arena_free(&((draft_slots *)state)->arena); }

static draft_slots *slots_of(gw_store *store) {
  static const gw_db_module module = {
      .size = sizeof(draft_slots), .sweep = sweep, .free = free_slots};
  return gw_db_state(store, &module);
}

static draft_slot *find(draft_slot *slots, uint32_t count, const char *id) {
  for (uint32_t i = 0; i < count; i++)
    if (strcmp(slots[i].id, id) == 0) return &slots[i];
  return NULL;
}

static draft_slot *find_held(gw_store *store, const char *id) {
  draft_slots *slots = slots_of(store);
  return find(slots->held.items, slots->held.count, id);
}

static bool is_idle(gw_store *store, const draft_slot *slot) {
  return gw_db_now(store) - slot->used_at >= gw_store_settings(store)->draft_idle_ms &&
         !gw_runs_use_draft(store, slot->id);
}

/* A slot outlives its draft if another process discards that, or its first commit fails. */
static bool has_draft(gw_store *store, const draft_slot *slot) {
  return gw_db_row(store, "SELECT 1 FROM draft WHERE id = ? AND discarded_at IS NULL",
                   gw_sql_text(slot->id)) != NULL;
}

bool gw_slots_have_room(gw_store *store) {
  const draft_slots *slots = slots_of(store);
  uint32_t most = gw_store_settings(store)->max_drafts, used = slots->held.count;
  for (uint32_t i = 0; used >= most && i < slots->held.count; i++)
    if (is_idle(store, &slots->held.items[i]) || !has_draft(store, &slots->held.items[i])) used--;
  return used < most;
}

static void forget_expiry(draft_slots *slots, draft_slot *slot) {
  const draft_slot *last = &slots->expired.items[--slots->expired.count];
  memmove(slot, slot + 1, (size_t)(last - slot) * sizeof *slot);
}

void gw_slot_take(gw_store *store, const char *id) {
  draft_slot *slot = find_held(store, id);
  if (!slot) {
    draft_slots *slots = slots_of(store);
    draft_slot *expired = find(slots->expired.items, slots->expired.count, id);
    if (expired) forget_expiry(slots, expired);
    GW_PUSH(&slots->arena, &slots->held, (draft_slot){0});
    slot = &slots->held.items[slots->held.count - 1];
    snprintf(slot->id, sizeof slot->id, "%s", id);
  }
  slot->used_at = gw_db_now(store);
}

void gw_draft_renew(gw_store *store, const char *id) {
  draft_slot *slot = find_held(store, id);
  if (slot) slot->used_at = gw_db_now(store);
}

/* The last slot takes the place of `slot`. */
static void release(gw_store *store, draft_slot *slot) {
  draft_slots *slots = slots_of(store);
  *slot = slots->held.items[--slots->held.count];
}

void gw_slot_release(gw_store *store, const char *id) {
  draft_slot *slot = find_held(store, id);
  if (slot) release(store, slot);
  if (gw_db_in_memory(store)) gw_draft_delete(store, id);
}

bool gw_slot_is_overdue(gw_store *store, const char *id) {
  if (!gw_db_in_memory(store)) return false;
  const draft_slot *slot = find_held(store, id);
  return !slot || is_idle(store, slot);
}

bool gw_slot_has_expired(gw_store *store, const char *id) {
  draft_slots *slots = slots_of(store);
  return find(slots->expired.items, slots->expired.count, id) != NULL;
}

/* Whichever draft this pushes out of the last KEPT_EXPIRIES is deleted. */
static void expire(gw_store *store, draft_slots *slots, const draft_slot *slot) {
  GW_PUSH(&slots->arena, &slots->expired, *slot);
  draft_slot *all = slots->expired.items;
  uint32_t count = slots->expired.count, at = count - 1;
  for (; at && all[at - 1].used_at > slot->used_at; at--) all[at] = all[at - 1];
  all[at] = *slot;
  if (count > KEPT_EXPIRIES) {
    uint32_t last_unkept = count - KEPT_EXPIRIES - 1;
    gw_draft_delete(store, all[at < last_unkept ? at : last_unkept].id);
  }
  if (count > REMEMBERED_EXPIRIES) forget_expiry(slots, all);
}

static void sweep(gw_store *store, void *state) {
  draft_slots *slots = state;
  for (uint32_t i = slots->held.count; i--;) {
    draft_slot *slot = &slots->held.items[i];
    if (!is_idle(store, slot)) continue;
    if (gw_db_in_memory(store) && has_draft(store, slot)) expire(store, slots, slot);
    release(store, slot);
  }
}
