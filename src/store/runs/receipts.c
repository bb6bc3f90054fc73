/* Which step of each run this process's client has received, and so may pass or fail without naming
 * it. A step is committed before its reply is sent, so the rows cannot tell that. It is kept in the
 * process: a crash forgets it, and a process that ends in good order hands it over. */
#include <stdio.h>
#include <string.h>

#include "store/runs/live.h"

typedef struct {
  char execution_id[GW_EXECUTION_ID_SIZE];
  gw_receipt now, before;
  uint64_t call; /* That made the change. */
  bool uncommitted;
} entry;

typedef struct {
  gw_arena arena;
  uint64_t call;          /* The current one. */
  GW_LIST(entry) entries; /* Only of runs that are under way, so there are few. */
} receipts;

static void transaction_ended(void *state, bool committed) {
  receipts *all = state;
  for (uint32_t i = all->entries.count; i-- > 0;) {
    entry *it = &all->entries.items[i];
    if (it->uncommitted && !committed) it->now = it->before;
    it->uncommitted = false;
    if (!it->now.attempt_row) *it = all->entries.items[--all->entries.count];
  }
}

static void free_receipts(void *state) { gw_arena_free(&((receipts *)state)->arena); }

static receipts *receipts_of(gw_store *store) {
  static const gw_db_module module = {
      .size = sizeof(receipts), .ended = transaction_ended, .free = free_receipts};
  return gw_db_state(store, &module);
}

static entry *find(gw_store *store, const char *execution_id) {
  const receipts *all = receipts_of(store);
  for (uint32_t i = all->entries.count; i-- > 0;)
    if (strcmp(all->entries.items[i].execution_id, execution_id) == 0)
      return &all->entries.items[i];
  return NULL;
}

gw_receipt gw_receipt_of(gw_store *store, const char *execution_id) {
  const entry *it = find(store, execution_id);
  return it ? it->now : (gw_receipt){0};
}

void gw_receipt_note(gw_store *store, const char *execution_id, gw_receipt receipt) {
  entry *it = find(store, execution_id);
  if (!it) {
    receipts *all = receipts_of(store);
    GW_PUSH(&all->arena, &all->entries, (entry){0});
    it = &all->entries.items[all->entries.count - 1];
    snprintf(it->execution_id, sizeof it->execution_id, "%s", execution_id);
  }
  if (!it->uncommitted) it->before = it->now;
  it->now = receipt;
  it->call = receipts_of(store)->call;
  it->uncommitted = true;
}

bool gw_receipt_is_current(gw_store *store, const gw_live *live) {
  uint64_t issued = gw_walk_position(live->run.walk).number;
  if (live->passed == issued || live->run.options.walk.offline) return true;
  gw_receipt receipt = gw_receipt_of(store, live->run.id);
  return (receipt.attempt_row == live->attempt_row && receipt.step == issued) ||
         gw_db_row(store, "SELECT 1 FROM attempt WHERE id = ? AND handed_over = steps",
                   gw_sql_int(live->attempt_row));
}

void gw_runs_name_call(gw_store *store, uint64_t call) { receipts_of(store)->call = call; }

void gw_runs_undeliver(gw_store *store, uint64_t call) {
  const receipts *all = receipts_of(store);
  for (entry *it = all->entries.items; it && it < all->entries.items + all->entries.count; it++)
    if (it->call == call) it->now = it->before;
}

bool gw_runs_await_client(gw_store *store) {
  return !gw_db_in_memory(store) && receipts_of(store)->entries.count;
}

bool gw_runs_hand_over(gw_store *store, gw_error *err) {
  if (!gw_store_begin(store, GW_WRITE, err)) return false;
  const receipts *all = receipts_of(store);
  for (uint32_t i = 0; i < all->entries.count; i++) {
    gw_receipt receipt = all->entries.items[i].now;
    gw_db_run(store, "UPDATE attempt SET handed_over = steps WHERE id = ? AND steps = ?",
              gw_sql_int(receipt.attempt_row), gw_sql_count(receipt.step));
  }
  return gw_store_end(store, true, err);
}
