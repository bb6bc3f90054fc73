/* Snapshots: stored once, under the BLAKE2b-256 hash of their packed models, and compiled once.
 * A graph is always compiled from those bytes, so a resumed run walks exactly what it started on.
 */
#include <sodium.h>
#include <string.h>

#include "graphwalker/inference.h"
#include "store/runs/live.h"

const gw_graph *gw_snapshot_graph(const gw_snapshot *snapshot) { return snapshot->graph; }
const char *gw_snapshot_id(const gw_snapshot *snapshot) { return snapshot->id; }

static bool name_after(gw_reader packed, char id[GW_SNAPSHOT_ID_SIZE], gw_error *err) {
  unsigned char hash[GW_SNAPSHOT_ID_SIZE / 2];
  if (sodium_init() < 0) return gw_fail(err, GW_INTERNAL, "libsodium cannot start");
  crypto_generichash(hash, sizeof hash, packed.bytes, packed.size, NULL, 0);
  sodium_bin2hex(id, GW_SNAPSHOT_ID_SIZE, hash, sizeof hash);
  return true;
}

/* Moves `packed` into the arena, since the document points into it. */
static gw_document *unpack(gw_store *store, gw_reader *packed, gw_arena *arena, gw_error *err) {
  packed->bytes = gw_copy(arena, packed->bytes, packed->size);
  gw_document *document = gw_models_unpack(*packed, arena);
  if (!document) gw_db_damaged(store, "the execution's model", err);
  return document;
}

static gw_snapshot *compile(gw_store *store, const char id[GW_SNAPSHOT_ID_SIZE], gw_reader packed,
                            gw_error *err) {
  gw_arena arena = {0};
  const gw_document *document = unpack(store, &packed, &arena, err);
  if (!document) {
    gw_arena_free(&arena);
    return NULL;
  }
  gw_snapshot *snapshot = GW_NEW(&arena, gw_snapshot, 1);
  snapshot->arena = arena;
  snapshot->graph = gw_graph_new(&snapshot->arena, document);
  snapshot->packed = packed;
  memcpy(snapshot->id, id, sizeof snapshot->id);
  gw_cache_add_snapshot(store, snapshot);
  return snapshot;
}

static void spell_out(gw_store *store, int64_t row, const gw_graph *graph) {
  for (uint32_t i = 0; i < graph->element_count; i++) {
    const gw_graph_element *element = &graph->elements[i];
    gw_db_run(store, "INSERT INTO snapshot_element VALUES (?, ?, ?, ?, ?, ?, ?)", gw_sql_int(row),
              gw_sql_int(i), gw_sql_text(graph->models[element->model].written->id),
              gw_sql_text(element->written->id), gw_sql_text(element->written->name),
              gw_sql_text(gw_kind_name(element->kind)), gw_sql_int(element->blocked));
    gw_indexes requirements = gw_group(&graph->requirements_of, i);
    for (uint32_t k = 0; k < requirements.count; k++)
      gw_db_run(store, "INSERT INTO snapshot_requirement VALUES (?, ?, ?)", gw_sql_int(row),
                gw_sql_text(graph->requirements.keys.items[requirements.items[k]].text),
                gw_sql_int(i));
  }
}

void gw_snapshot_insert_if_new(gw_store *store, const gw_snapshot *snapshot) {
  gw_reader packed = snapshot->packed;
  if (gw_db_row(store, "SELECT 1 FROM snapshot WHERE hash = ?", gw_sql_text(snapshot->id))) return;
  gw_db_run(store, "INSERT INTO snapshot (hash, models) VALUES (?, ?)", gw_sql_text(snapshot->id),
            gw_sql_blob(packed.bytes, packed.size));
  if (!gw_db_in_memory(store)) spell_out(store, gw_db_inserted_id(store), snapshot->graph);
}

gw_snapshot *gw_snapshot_of(gw_store *store, const gw_document *document, gw_error *err) {
  gw_cache_drop_older_snapshots(store); /* A start that is refused ends no transaction. */
  gw_arena scratch = {0};
  gw_text text = {.arena = &scratch};
  gw_models_pack(document, &text);
  gw_reader packed = {.bytes = (const unsigned char *)text.bytes, .size = text.length};
  char id[GW_SNAPSHOT_ID_SIZE];
  gw_snapshot *snapshot = NULL;
  if (name_after(packed, id, err)) {
    snapshot = gw_cache_find_snapshot(store, id);
    if (!snapshot) snapshot = compile(store, id, packed, err);
  }
  gw_arena_free(&scratch);
  return snapshot;
}

/* The hash shows any damage, also one that would leave a model that loads. */
static bool read_packed(gw_store *store, const char *id, gw_reader *packed, gw_error *err) {
  char found[GW_SNAPSHOT_ID_SIZE];
  *packed = gw_row_blob(
      gw_db_row(store, "SELECT models FROM snapshot WHERE hash = ?", gw_sql_text(id)), 0);
  return name_after(*packed, found, err) &&
         (strcmp(found, id) == 0 || gw_db_damaged(store, "the execution's model", err));
}

gw_snapshot *gw_snapshot_load(gw_store *store, const char *id, gw_error *err) {
  gw_snapshot *snapshot = gw_cache_find_snapshot(store, id);
  if (snapshot) return snapshot;
  gw_reader packed;
  return read_packed(store, id, &packed, err) ? compile(store, id, packed, err) : NULL;
}

bool gw_run_not_found(const gw_store *store, const char *execution_id, gw_error *err) {
  return gw_fail(err, GW_EXECUTION_NOT_FOUND,
                 "no open execution has the id '%.*s'%s; use list_executions or start_execution",
                 (int)gw_utf8_prefix(execution_id, 100), execution_id,
                 gw_db_in_memory(store) ? " (without --db, ids end with the server)" : "");
}

gw_document *gw_run_document(gw_store *store, const char *execution_id, gw_arena *arena,
                             gw_error *err) {
  gw_row *row = gw_db_row(store,
                          "SELECT " GW_OPTION_COLUMNS
                          ", hash FROM execution x "
                          "JOIN snapshot s ON s.id = x.snapshot WHERE name = ?",
                          gw_sql_text(execution_id));
  const char *id = gw_row_text(row, GW_OPTION_COLUMN_COUNT);
  gw_reader packed;
  if (!id) gw_run_not_found(store, execution_id, err);
  if (!id || !read_packed(store, id, &packed, err)) return NULL;
  gw_document *document = unpack(store, &packed, arena, err);
  gw_run_options options;
  if (!document || !gw_options_read(store, row, document, arena, &options, err)) return NULL;
  document->name = options.name;
  document->seed = options.walk.seed;
  document->has_seed = true;
  /* A snapshot keeps the dialect that it ran in, whatever its spellings suggest. */
  gw_dialect suggested = gw_inferred_dialect(document, GW_RHAI);
  for (uint32_t i = 0; i < document->models.count; i++) {
    gw_model *model = &document->models.items[i];
    model->generator = options.walk.generators.items[i];
    model->has_dialect |= model->dialect != suggested;
  }
  return document;
}

uint64_t gw_snapshots_delete_unused(gw_store *store) {
#define UNUSED "(SELECT id FROM snapshot EXCEPT SELECT snapshot FROM execution)"
  if (!gw_db_in_memory(store)) {
    gw_db_run(store, "DELETE FROM snapshot_element WHERE snapshot IN " UNUSED);
    gw_db_run(store, "DELETE FROM snapshot_requirement WHERE snapshot IN " UNUSED);
  }
  return (uint64_t)gw_db_run(store, "DELETE FROM snapshot WHERE id IN " UNUSED);
}
