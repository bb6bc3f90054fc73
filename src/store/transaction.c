/* Transactions, which nest, and the state that modules keep beside them. */
#include <assert.h>

#include "store/connection.h"

const gw_store_options *gw_store_settings(const gw_store *store) { return &store->options; }
int64_t gw_db_opened_at(const gw_store *store) { return store->opened_at; }
int64_t gw_db_now(const gw_store *store) { return store->now; }
bool gw_db_in_memory(const gw_store *store) { return !store->options.path; }
void gw_db_checkpoint_after(gw_store *store) { store->checkpoint = store->log.started; }

void *gw_db_state(gw_store *store, const gw_db_module *module) {
  for (uint32_t i = 0; i < store->modules.count; i++)
    if (store->modules.items[i].module == module) return store->modules.items[i].state;
  void *state = gw_alloc_zeroed(&store->arena, 1, module->size);
  GW_PUSH(&store->arena, &store->modules, (gw_attached){module, state});
  return state;
}

/* Taking the lock first means that no statement has to be run again. */
void gw_db_take_lock(gw_store *store) {
  gw_db_run(store, store->access == GW_WRITE ? "BEGIN IMMEDIATE" : "BEGIN");
}

bool gw_db_begin(gw_store *store, gw_access access, gw_error *err) {
  if (store->depth++ == 0) {
    store->access = access;
    store->checkpoint = store->failed = store->overtaken = false;
    store->changes_before = sqlite3_total_changes64(store->db);
    gw_db_take_lock(store);
  }
  assert(access <= store->access);
  store->now = store->options.clock();
  return !store->failed || gw_store_end(store, false, err);
}

static void check_undisturbed(gw_store *store) {
  if (!gw_file_was_opened_meanwhile(store)) return;
  store->failed = true;
  gw_fail(&store->failure, GW_STORAGE_ERROR,
          "database %s: a server opened it while it was being read; try again", gw_db_name(store));
}

static bool finish(gw_store *store, bool ok) {
  bool writes = store->access == GW_WRITE;
  gw_db_reset_statements(store);
  store->ending = true;
  if (store->unlocked) check_undisturbed(store);
  if (ok && writes && store->connected) gw_task_commit();
  if (ok && writes && !store->failed) gw_log_before_commit(store);
  if (ok) gw_db_run(store, "COMMIT");
  ok = ok && !store->failed;
  if (!sqlite3_get_autocommit(store->db)) sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
  for (uint32_t i = 0; writes && i < store->modules.count; i++) {
    gw_attached attached = store->modules.items[i];
    if (attached.module->ended) attached.module->ended(attached.state, ok);
  }
  if (ok && writes) gw_log_after_commit(store);
  store->ending = false;
  return ok;
}

bool gw_store_end(gw_store *store, bool ok, gw_error *err) {
  if (store->depth == 1) ok = finish(store, ok);
  store->depth--;
  if (store->failed) *err = store->failure;
  return ok && !store->failed;
}
