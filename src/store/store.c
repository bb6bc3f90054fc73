/* A store's life: its options, opening, sweeps and closing. */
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

const char *gw_store_take_warning(gw_store *store) {
  bool warned = store->warned;
  store->warned = false;
  return warned ? store->warning.message : NULL;
}

static bool move_log(gw_store *store, gw_error *err) {
  store->wait_ms = gw_log_wait_ms(store);
  bool began = gw_db_begin(store, GW_WRITE, err);
  store->wait_ms = store->options.lock_wait_ms;
  if (!began) {
    gw_log_warn(store, SQLITE_BUSY);
    return true;
  }
  gw_db_checkpoint_after(store);
  return gw_store_end(store, true, err);
}

bool gw_store_settle(gw_store *store, gw_error *err) {
  if (!store->log.started) return true;
  store->log.outwaited = store->warned = false;
  bool moved = move_log(store, err);
  store->log.settled = true;
  if (store->warned) *err = store->warning;
  return moved && !gw_store_take_warning(store);
}

void gw_store_close(gw_store *store) {
  if (!store) return;
  gw_error ignored;
  if (!store->log.settled) gw_store_settle(store, &ignored);
  for (uint32_t i = 0; i < store->modules.count; i++) {
    gw_attached attached = store->modules.items[i];
    if (attached.module->free) attached.module->free(attached.state);
  }
  gw_db_disconnect(store);
  gw_arena arena = store->arena;
  gw_arena_free(&arena);
}

bool gw_store_begin(gw_store *store, gw_access access, gw_error *err) {
  return (store->db || gw_db_connect(store, err)) && gw_db_begin(store, access, err);
}

bool gw_store_compact(gw_store *store, gw_error *err) {
  return gw_db_check(store, sqlite3_exec(store->db, "VACUUM", NULL, NULL, NULL), err);
}

bool gw_store_sweep(gw_store *store, gw_error *err) {
  for (uint32_t i = 0; i < store->modules.count; i++) {
    gw_attached attached = store->modules.items[i];
    if (!attached.module->sweep) continue;
    if (!gw_store_begin(store, GW_WRITE, err)) return false;
    attached.module->sweep(store, attached.state);
    if (!gw_store_end(store, true, err)) return false;
  }
  /* No call is waiting for this, and the next one that matters will say what is wrong. */
  gw_error ignored;
  if (store->log.started && store->log.holds_our_work) move_log(store, &ignored);
  store->warned = false;
  return true;
}

int gw_store_sweep_ms(const gw_store *store) {
  int64_t period = store->options.draft_idle_ms / 4;
  if (period < SHORTEST_SWEEP_MS) return SHORTEST_SWEEP_MS;
  return period > LONGEST_SWEEP_MS ? LONGEST_SWEEP_MS : (int)period;
}
