/* Waiting for another process's lock. */
#include <time.h>

#include "graphwalker/clock.h"
#include "store/connection.h"

enum { LOCK_POLL_NS = 500000 };

/* SQLite's own handler backs off to 100 ms, which lets busier servers starve this one. */
int gw_db_wait_for_lock(void *context, int tries) {
  gw_store *store = context;
  int64_t now = gw_steady_ms();
  if (tries == 0) store->give_up_at = now + store->wait_ms;
  gw_task_stage("waiting for another program's lock on the database", 0, 0);
  gw_task_look();
  gw_task_stage(NULL, 0, 0);
  if (now >= store->give_up_at || gw_task_cancelled()) return 0;
  nanosleep(&(struct timespec){.tv_nsec = LOCK_POLL_NS}, NULL);
  return 1;
}

int gw_db_insist(gw_store *store, int64_t wait_ms, int (*action)(gw_store *store)) {
  sqlite3_busy_handler(store->db, NULL, NULL);
  store->wait_ms = wait_ms;
  int result = action(store);
  for (int tries = 0; result == SQLITE_BUSY && gw_db_wait_for_lock(store, tries); tries++)
    result = action(store);
  store->wait_ms = store->options.lock_wait_ms;
  sqlite3_busy_handler(store->db, gw_db_wait_for_lock, store);
  return result;
}
