/* The runs and compiled snapshots that this process holds, most recently used first.
 *
 * A run that was started here holds one of the limited slots while it is running. One that has
 * ended, or was resumed from a file, is only cached, so old work never blocks new work. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "store/runs/live.h"

enum { MAX_WITHOUT_SLOT = 64 };

typedef struct {
  gw_live *runs;
  gw_snapshot *snapshots;
  uint64_t transactions; /* That have ended. */
  bool untidy;           /* A run was closed, or a snapshot may be unused. */
  gw_arena arena;
  gw_text buffer;
} run_cache;

static uint64_t this_transaction(const run_cache *cache) { return cache->transactions + 1; }

static void free_owner(gw_arena arena) { gw_arena_free(&arena); }

static void drop(run_cache *cache, gw_live **link) {
  gw_live *live = *link;
  *link = live->next;
  live->run.snapshot->users--;
  cache->untidy = true;
  gw_walk_free(live->run.walk);
  gw_walk_free(live->replayed);
  free_owner(live->arena);
}

/* Test suites run one model again and again, so the latest may stay though it is unused. */
static void drop_unused_snapshots(run_cache *cache, bool keep_latest) {
  gw_snapshot **link =
      keep_latest && cache->snapshots ? &cache->snapshots->next : &cache->snapshots;
  while (*link) {
    gw_snapshot *snapshot = *link;
    if (snapshot->users) {
      link = &snapshot->next;
    } else {
      *link = snapshot->next;
      free_owner(snapshot->arena);
    }
  }
}

static void tidy(run_cache *cache, bool committed) {
  for (gw_live **link = &cache->runs; *link;) {
    gw_live *live = *link;
    if (committed ? live->closed : live->born_in == this_transaction(cache)) {
      drop(cache, link);
      continue;
    }
    live->closed = false;
    live->stale |= !committed && live->changed_in == this_transaction(cache);
    link = &live->next;
  }
  drop_unused_snapshots(cache, true);
  cache->untidy = false;
}

static void transaction_ended(void *state, bool committed) {
  run_cache *cache = state;
  if (!committed || cache->untidy) tidy(cache, committed);
  cache->transactions++;
}

/* In memory a slot bounds what a run may write, so only its client lets go of it. */
static void sweep(gw_store *store, void *state) {
  run_cache *cache = state;
  int64_t idle_since = gw_db_now(store) - gw_store_settings(store)->draft_idle_ms;
  for (gw_live **link = &cache->runs; *link && !gw_db_in_memory(store);) {
    if ((*link)->used_at <= idle_since)
      drop(cache, link);
    else
      link = &(*link)->next;
  }
  drop_unused_snapshots(cache, false);
}

static void free_cache(void *state) {
  run_cache *cache = state;
  while (cache->runs) drop(cache, &cache->runs);
  drop_unused_snapshots(cache, false);
  gw_arena_free(&cache->arena);
}

static run_cache *cache_of(gw_store *store) {
  static const gw_db_module module = {sizeof(run_cache), transaction_ended, sweep, free_cache};
  return gw_db_state(store, &module);
}

void gw_cache_add_snapshot(gw_store *store, gw_snapshot *snapshot) {
  run_cache *cache = cache_of(store);
  snapshot->next = cache->snapshots;
  cache->snapshots = snapshot;
  cache->untidy = true;
}

void gw_cache_drop_older_snapshots(gw_store *store) {
  drop_unused_snapshots(cache_of(store), true);
}

gw_snapshot *gw_cache_find_snapshot(gw_store *store, const char *id) {
  gw_snapshot **link = &cache_of(store)->snapshots;
  while (*link && strcmp((*link)->id, id) != 0) link = &(*link)->next;
  gw_snapshot *snapshot = *link;
  if (!snapshot) return NULL;
  *link = snapshot->next;
  gw_cache_add_snapshot(store, snapshot);
  return snapshot;
}

static gw_live *put_first(gw_store *store, run_cache *cache, gw_live *live) {
  live->used_at = gw_db_now(store);
  live->next = cache->runs;
  cache->runs = live;
  return live;
}

gw_live *gw_cache_find(gw_store *store, const char *execution_id) {
  run_cache *cache = cache_of(store);
  gw_live **link = &cache->runs;
  while (*link && strcmp((*link)->run.id, execution_id) != 0) link = &(*link)->next;
  gw_live *live = *link;
  if (!live) return NULL;
  *link = live->next;
  return put_first(store, cache, live);
}

static bool holds_slot(const gw_live *live) {
  return live->takes_slot && live->run.status == GW_RUNNING;
}

static void make_room(run_cache *cache) {
  uint32_t without_slot = 0;
  for (gw_live **link = &cache->runs; *link;) {
    if (!holds_slot(*link) && ++without_slot >= MAX_WITHOUT_SLOT)
      drop(cache, link);
    else
      link = &(*link)->next;
  }
  drop_unused_snapshots(cache, true);
}

gw_live *gw_cache_add(gw_store *store, const char *execution_id, gw_snapshot *snapshot,
                      bool started) {
  run_cache *cache = cache_of(store);
  snapshot->users++;
  make_room(cache);
  gw_arena arena = {0};
  gw_live *live = GW_NEW(&arena, gw_live, 1);
  live->arena = arena;
  snprintf(live->run.id, sizeof live->run.id, "%s", execution_id);
  live->run.snapshot = snapshot;
  live->run.graph = snapshot->graph;
  live->takes_slot = started || gw_db_in_memory(store);
  live->born_in = started ? this_transaction(cache) : 0;
  live->stale = true;
  live->message.arena = live->signature.arena = live->unread.arena = &live->arena;
  live->stored_data = GW_NEW(&live->arena, gw_stored_data, snapshot->graph->model_count);
  return put_first(store, cache, live);
}

void gw_cache_drop(gw_store *store, gw_live *live) {
  run_cache *cache = cache_of(store);
  gw_live **link = &cache->runs;
  while (*link != live) link = &(*link)->next;
  drop(cache, link);
}

void gw_cache_drop_on_commit(gw_store *store, gw_live *live) {
  live->closed = true;
  cache_of(store)->untidy = true;
}

void gw_cache_touch(gw_store *store, gw_live *live) {
  live->changed_in = this_transaction(cache_of(store));
}

static bool is_still_running(gw_store *store, const gw_live *live) {
  return gw_db_row(store, "SELECT 1 FROM attempt WHERE execution = ? AND status = 'running'",
                   gw_sql_int(live->execution_row));
}

bool gw_cache_check_slot(gw_store *store, gw_error *err) {
  const run_cache *cache = cache_of(store);
  uint32_t held = 0, slots = gw_store_settings(store)->max_executions;
  for (const gw_live *live = cache->runs; live; live = live->next) held += holds_slot(live);
  if (held < slots) return true;
  /* Another server may have ended one of them, or this transaction. */
  for (const gw_live *live = cache->runs; live; live = live->next)
    held -= holds_slot(live) && !is_still_running(store, live);
  return held < slots || gw_fail(err, GW_EXECUTION_LIMIT_REACHED,
                                 "this server already holds %" PRIu32
                                 " executions that are running; end one with close_execution "
                                 "(list_executions shows them), or raise --max-executions",
                                 slots);
}

gw_text *gw_cache_buffer(gw_store *store) {
  run_cache *cache = cache_of(store);
  cache->buffer.arena = &cache->arena;
  gw_text_clear(&cache->buffer);
  return &cache->buffer;
}

bool gw_runs_use_draft(gw_store *store, const char *draft_id) {
  for (const gw_live *live = cache_of(store)->runs; live; live = live->next) {
    const char *used = live->run.options.draft_id;
    if (used && !live->closed && strcmp(used, draft_id) == 0) return true;
  }
  return false;
}
