/* A store's life: options, transactions, sweeps, and the state that its modules attach. */
#include <assert.h>

#include "graphwalker/clock.h"
#include "store/connection.h"

enum { SHORTEST_SWEEP_MS = 50, LONGEST_SWEEP_MS = 60000 };

gw_store_options gw_store_defaults(void) {
  return (gw_store_options){.draft_idle_ms = INT64_C(30) * 60 * 1000,
                            .lock_wait_ms = 10000,
                            .max_drafts = 64,
                            .max_executions = 64,
                            .max_vertices = 10000,
                            .max_edges = 20000,
                            .kept_steps = 100000,
                            .clock = gw_calendar_ms};
}

gw_store *gw_store_open(const gw_store_options *options, gw_error *err) {
  gw_arena arena = {0};
  gw_store *store = GW_NEW(&arena, gw_store, 1);
  store->arena = arena;
  store->options = *options;
  store->opened_at = options->clock();
  store->wait_ms = options->lock_wait_ms;
  if (gw_db_in_memory(store) || gw_db_connect(store, err)) return store;
  gw_store_close(store);
  return NULL;
}

void gw_store_close(gw_store *store) {
  if (!store) return;
  for (uint32_t i = 0; i < store->modules.count; i++) {
    gw_attached attached = store->modules.items[i];
    if (attached.module->free) attached.module->free(attached.state);
  }
  gw_db_disconnect(store);
  gw_arena arena = store->arena;
  gw_arena_free(&arena);
}

const gw_store_options *gw_store_settings(const gw_store *store) { return &store->options; }
bool gw_db_in_memory(const gw_store *store) { return !store->options.path; }
int64_t gw_db_opened_at(const gw_store *store) { return store->opened_at; }
int64_t gw_db_now(const gw_store *store) { return store->now; }
void gw_db_checkpoint_after(gw_store *store) { store->checkpoint = !gw_db_in_memory(store); }

void *gw_db_state(gw_store *store, const gw_db_module *module) {
  for (uint32_t i = 0; i < store->modules.count; i++)
    if (store->modules.items[i].module == module) return store->modules.items[i].state;
  void *state = gw_alloc_zeroed(&store->arena, 1, module->size);
  GW_PUSH(&store->arena, &store->modules, (gw_attached){module, state});
  return state;
}

bool gw_store_begin(gw_store *store, gw_access access, gw_error *err) {
  return (store->db || gw_db_connect(store, err)) && gw_db_begin(store, access, err);
}

bool gw_db_begin(gw_store *store, gw_access access, gw_error *err) {
  if (store->depth++ == 0) {
    store->access = access;
    store->checkpoint = store->failed = false;
    /* Taking the lock first means that a transaction never has to be run again. */
    gw_db_run(store, access == GW_WRITE ? "BEGIN IMMEDIATE" : "BEGIN");
  }
  assert(access <= store->access);
  store->now = store->options.clock();
  return !store->failed || gw_store_end(store, false, err);
}

static bool finish(gw_store *store, bool ok) {
  gw_db_reset_statements(store);
  if (ok) gw_db_run(store, "COMMIT");
  ok = ok && !store->failed;
  if (!sqlite3_get_autocommit(store->db)) sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
  for (uint32_t i = 0; store->access == GW_WRITE && i < store->modules.count; i++) {
    gw_attached attached = store->modules.items[i];
    if (attached.module->ended) attached.module->ended(attached.state, ok);
  }
  if (ok && store->checkpoint) gw_db_checkpoint(store);
  return ok;
}

bool gw_store_end(gw_store *store, bool ok, gw_error *err) {
  if (store->depth == 1) ok = finish(store, ok);
  store->depth--;
  if (store->failed) *err = store->failure;
  return ok && !store->failed;
}

bool gw_store_compact(gw_store *store, gw_error *err) {
  int result = sqlite3_exec(store->db, "VACUUM", NULL, NULL, NULL);
  return result == SQLITE_OK || gw_db_explain(store, result, err);
}

bool gw_store_sweep(gw_store *store, gw_error *err) {
  for (uint32_t i = 0; i < store->modules.count; i++) {
    gw_attached attached = store->modules.items[i];
    if (!attached.module->sweep) continue;
    if (!gw_store_begin(store, GW_WRITE, err)) return false;
    attached.module->sweep(store, attached.state);
    if (!gw_store_end(store, true, err)) return false;
  }
  return true;
}

int gw_store_sweep_ms(const gw_store *store) {
  int64_t period = store->options.draft_idle_ms / 4;
  if (period < SHORTEST_SWEEP_MS) return SHORTEST_SWEEP_MS;
  return period > LONGEST_SWEEP_MS ? LONGEST_SWEEP_MS : (int)period;
}
