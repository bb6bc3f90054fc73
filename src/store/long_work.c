/* Transactions and long tasks (task.h): SQL counts as work and can be cancelled, and a transaction
 * that is paused for other work gives up its lock.
 *
 * Most pauses are over in microseconds, and cost nothing: the lock goes only when the task's
 * observers are first called. */
#include "store/connection.h"

/* SQLite's virtual machine takes about 50 ns for an instruction. */
enum { INSTRUCTIONS_PER_COUNT = 2000, WORK_PER_INSTRUCTION = 10 };
/* After this many in a row the lock is kept, so that a busier process cannot starve this one. */
enum { MOST_REPEATS = 3 };

/* The end of a transaction is never interrupted, or a ROLLBACK could be left undone. */
static int count_instructions(void *context) {
  const gw_store *store = context;
  gw_task_work((uint64_t)INSTRUCTIONS_PER_COUNT * WORK_PER_INSTRUCTION);
  return gw_task_cancelled() && store->depth && !store->ending;
}

void gw_db_join_task(gw_store *store) {
  sqlite3_progress_handler(store->db, INSTRUCTIONS_PER_COUNT, count_instructions, store);
}

static void let_go(void *context) {
  gw_store *store = context;
  if (!store->may_let_go || store->failed) return;
  store->may_let_go = false;
  store->has_let_go = true;
  gw_db_reset_statements(store);
  gw_db_run(store, "ROLLBACK");
}

void gw_store_pause(gw_store *store) {
  store->may_let_go = store->depth == 1 && store->log.started && store->repeats < MOST_REPEATS &&
                      sqlite3_total_changes64(store->db) == store->changes_before;
  store->has_let_go = false;
  store->pause = (gw_observer){.look = let_go, .context = store};
  gw_task_observe(&store->pause);
}

bool gw_store_resume(gw_store *store) {
  gw_task_unobserve(&store->pause);
  if (!store->has_let_go) return false;
  gw_db_take_lock(store);
  store->now = store->options.clock();
  return true;
}

bool gw_db_overtaken(gw_store *store, gw_error *err) {
  if (!store->failed) {
    store->failed = store->overtaken = true;
    gw_error_set(&store->failure, GW_STORAGE_ERROR,
                 "database %s: another program changed the execution meanwhile; try again",
                 gw_db_name(store));
  }
  *err = store->failure;
  return false;
}

bool gw_store_must_repeat(gw_store *store) {
  store->repeats = store->overtaken ? store->repeats + 1 : 0;
  store->overtaken = false;
  return store->repeats;
}
