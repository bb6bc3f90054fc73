/* An execution's life: starting, resuming, restarting and closing. */
#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "graphwalker/drafts.h"
#include "store/runs/live.h"

static const char *new_id(gw_arena *arena) {
  unsigned char bytes[16];
  char digits[2 * sizeof bytes + 1];
  randombytes_buf(bytes, sizeof bytes);
  return gw_format(arena, "execution_%s",
                   sodium_bin2hex(digits, sizeof digits, bytes, sizeof bytes));
}

/* Each distinct generator once, in the order of the models. */
static const char *describe_generators(const gw_walk_options *walk, gw_arena *arena) {
  if (walk->path.count) return "path";
  gw_table seen = {.arena = arena};
  gw_text text = {.arena = arena};
  for (uint32_t i = 0; i < walk->generators.count; i++) {
    const char *generator = walk->generators.items[i];
    uint32_t known = seen.keys.count;
    if (generator && gw_table_add(&seen, 0, generator) == known)
      gw_text_add_format(&text, "%s%s", known ? "; " : "", generator);
  }
  return text.bytes;
}

static void insert_ticket(gw_store *store, int64_t execution_row, const gw_suite_ticket *ticket) {
  gw_db_run(store, "INSERT INTO suite_path VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            gw_sql_int(execution_row), gw_sql_text(ticket->suite), gw_sql_int(ticket->number),
            gw_sql_int(ticket->paths), gw_sql_int(ticket->shard), gw_sql_int(ticket->shards),
            gw_sql_int(ticket->shard_paths), gw_sql_text(ticket->shortfall));
}

static void insert_execution(gw_store *store, const char *id, const gw_snapshot *snapshot,
                             const gw_run_options *options, gw_arena *arena) {
  gw_text packed = {.arena = arena};
  gw_options_pack(options, &packed);
  gw_db_run(store,
            "INSERT INTO execution (name, snapshot, generator, " GW_OPTION_COLUMNS
            ", planned, rerun_of) "
            "VALUES (?, (SELECT id FROM snapshot WHERE hash = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            gw_sql_text(id), gw_sql_text(snapshot->id),
            gw_sql_text(describe_generators(&options->walk, arena)),
            gw_sql_blob(packed.bytes, packed.length),
            gw_sql_text(gw_format(arena, "%" PRIu64, options->walk.seed)),
            gw_sql_int(options->walk.walk_blocked), gw_sql_text(options->draft_id),
            options->draft_id ? gw_sql_count(options->revision) : gw_sql_null(),
            gw_sql_text(options->label), gw_sql_int(options->walk.offline),
            gw_sql_text(options->rerun_of));
  if (options->ticket) insert_ticket(store, gw_db_inserted_id(store), options->ticket);
}

/* Columns: the options, then the execution's row and its snapshot's id. */
static gw_row *find_open(gw_store *store, const char *id, gw_error *err) {
  gw_row *row = gw_db_row(store,
                          "SELECT " GW_OPTION_COLUMNS
                          ", x.id, s.hash FROM execution x "
                          "JOIN snapshot s ON s.id = x.snapshot "
                          "WHERE name = ? AND closed_at IS NULL",
                          gw_sql_text(id));
  if (!row) gw_run_not_found(store, id, err);
  return row;
}

/* A run that has its options, and as yet no attempt. */
static gw_live *hold(gw_store *store, const char *id, bool started, gw_error *err) {
  gw_row *row = find_open(store, id, err);
  gw_snapshot *snapshot =
      row ? gw_snapshot_load(store, gw_row_text(row, GW_OPTION_COLUMN_COUNT + 1), err) : NULL;
  if (!snapshot) return NULL;
  gw_live *live = gw_cache_add(store, id, snapshot, started);
  live->execution_row = gw_row_int(row, GW_OPTION_COLUMN_COUNT);
  if (gw_options_read(store, row, snapshot->graph->document, &live->arena, &live->run.options, err))
    return live;
  gw_cache_drop(store, live);
  return NULL;
}

static gw_walk *first_walk(gw_store *store, const gw_graph *graph, gw_walk_options options,
                           gw_error *err) {
  options.covered = (gw_indexes){0};
  if (options.path.count)
    return gw_walk_new(graph, &options, err); /* It has no goals to compile. */
  gw_store_pause(store);
  gw_walk *walk = gw_walk_new(graph, &options, err);
  gw_store_resume(store);
  return walk;
}

static gw_live *insert_and_hold(gw_store *store, const gw_snapshot *snapshot,
                                const gw_run_options *options, gw_error *err) {
  if (!gw_cache_check_slot(store, err)) return NULL;
  gw_arena scratch = {0};
  const char *id = new_id(&scratch);
  gw_snapshot_insert_if_new(store, snapshot);
  insert_execution(store, id, snapshot, options, &scratch);
  gw_live *live = hold(store, id, true, err);
  gw_arena_free(&scratch);
  return live;
}

gw_run *gw_run_start(gw_store *store, gw_snapshot *snapshot, const gw_run_options *options,
                     gw_error *err) {
  gw_run_options own = *options;
  /* A report adds up the paths of a suite, so one list of all its items is enough. */
  own.walk.path_items = !options->ticket               ? GW_IGNORES_ITEMS
                        : options->ticket->number == 1 ? GW_LISTS_ITEMS
                                                       : GW_COVERS_ITEMS;
  gw_walk *walk = first_walk(store, snapshot->graph, own.walk, err);
  gw_live *live = walk ? insert_and_hold(store, snapshot, &own, err) : NULL;
  if (!live) gw_walk_free(walk);
  return live && gw_attempt_begin(store, live, walk, false, (gw_indexes){0}, err) ? &live->run
                                                                                  : NULL;
}

gw_run *gw_run_open(gw_store *store, const char *execution_id, gw_error *err) {
  gw_live *live = gw_cache_find(store, execution_id);
  if (live && !live->stale && gw_attempt_is_current(store, live)) return &live->run;
  if (live && !find_open(store, execution_id, err)) {
    if (!gw_db_failed(store) && !live->closed) gw_cache_drop(store, live);
    return NULL;
  }
  if (!live) live = hold(store, execution_id, false, err);
  return live && gw_attempt_load(store, live, err) ? &live->run : NULL;
}

bool gw_run_restart(gw_store *store, gw_run *run, bool keep_coverage, gw_indexes avoid,
                    gw_error *err) {
  gw_live *live = gw_live_of(run);
  if (gw_db_in_memory(store) && run->status != GW_RUNNING && !gw_cache_check_slot(store, err))
    return false;
  gw_walk *walk = gw_attempt_next_walk(store, live, keep_coverage, avoid, err);
  if (!walk) return false;
  int64_t earlier_row = gw_attempt_end(store, live->execution_row);
  if (!gw_attempt_begin(store, live, walk, keep_coverage, avoid, err)) return false;
  gw_receipt_note(store, run->id, (gw_receipt){0});
  gw_retention_add(store, earlier_row, false);
  return true;
}

bool gw_run_close(gw_store *store, const char *execution_id, gw_error *err) {
  gw_row *row =
      gw_db_row(store, "SELECT id, draft_id FROM execution WHERE name = ? AND closed_at IS NULL",
                gw_sql_text(execution_id));
  if (!row) return gw_run_not_found(store, execution_id, err);
  int64_t execution_row = gw_row_int(row, 0);
  if (!gw_row_is_null(row, 1)) gw_draft_renew(store, gw_row_text(row, 1));
  gw_live *live = gw_cache_find(store, execution_id);
  if (live) gw_cache_drop_on_commit(store, live);
  gw_receipt_note(store, execution_id, (gw_receipt){0});
  int64_t attempt_row = gw_attempt_end(store, execution_row);
  gw_db_run(store, "UPDATE execution SET closed_at = ? WHERE id = ?", gw_sql_int(gw_db_now(store)),
            gw_sql_int(execution_row));
  gw_retention_add(store, attempt_row, false);
  gw_db_checkpoint_after(store);
  return true;
}
