/* Snapshots: stored once, under the BLAKE2b-256 hash of their canonical JSON, and compiled once.
 * A graph is always compiled from that JSON, so a resumed run walks exactly what it started on. */
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "graphwalker/model_json.h"
#include "store/runs/live.h"

const gw_graph *gw_snapshot_graph(const gw_snapshot *snapshot) { return snapshot->graph; }
const char *gw_snapshot_id(const gw_snapshot *snapshot) { return snapshot->id; }

static gw_text canonical_text(const gw_document *document, gw_arena *arena) {
  gw_document bare = {0};
  for (uint32_t i = 0; i < document->models.count; i++) {
    GW_PUSH(arena, &bare.models, document->models.items[i]);
    bare.models.items[i].generator = NULL;
  }
  gw_text text = {.arena = arena};
  gw_arena tree = {0};
  gw_arena *before = gw_json_use(&tree);
  gw_json_print(&text, gw_document_to_json(&bare));
  gw_json_use(before);
  gw_arena_free(&tree);
  return text;
}

static gw_snapshot *compile(gw_store *store, const char *id, const char *text, gw_error *err) {
  gw_arena arena = {0};
  gw_snapshot *snapshot = GW_NEW(&arena, gw_snapshot, 1);
  const gw_document *document = gw_document_from_json_text(&arena, text, strlen(text), err);
  if (!document) {
    gw_arena_free(&arena);
    return NULL;
  }
  snapshot->arena = arena;
  snapshot->graph = gw_graph_new(&snapshot->arena, document);
  snprintf(snapshot->id, sizeof snapshot->id, "%s", id);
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

static void insert_if_new(gw_store *store, const gw_snapshot *snapshot, const char *text) {
  if (gw_db_row(store, "SELECT 1 FROM snapshot WHERE hash = ?", gw_sql_text(snapshot->id))) return;
  gw_db_run(store, "INSERT INTO snapshot (hash, document) VALUES (?, ?)", gw_sql_text(snapshot->id),
            gw_sql_text(text));
  if (!gw_db_in_memory(store)) spell_out(store, gw_db_inserted_id(store), snapshot->graph);
}

static bool name_after(const gw_text *text, char id[2 * GW_SNAPSHOT_HASH_SIZE + 1], gw_error *err) {
  unsigned char hash[GW_SNAPSHOT_HASH_SIZE];
  if (sodium_init() < 0) return gw_fail(err, GW_INTERNAL, "libsodium cannot start");
  crypto_generichash(hash, sizeof hash, (const unsigned char *)text->bytes, text->length, NULL, 0);
  sodium_bin2hex(id, 2 * sizeof hash + 1, hash, sizeof hash);
  return true;
}

gw_snapshot *gw_snapshot_of(gw_store *store, const gw_document *document, gw_error *err) {
  gw_arena scratch = {0};
  gw_text text = canonical_text(document, &scratch);
  char id[2 * GW_SNAPSHOT_HASH_SIZE + 1];
  gw_snapshot *snapshot = NULL;
  if (name_after(&text, id, err)) {
    snapshot = gw_cache_find_snapshot(store, id);
    if (!snapshot) snapshot = compile(store, id, text.bytes, err);
  }
  if (snapshot) insert_if_new(store, snapshot, text.bytes);
  gw_arena_free(&scratch);
  return snapshot;
}

gw_snapshot *gw_snapshot_load(gw_store *store, const char *id, gw_error *err) {
  gw_snapshot *snapshot = gw_cache_find_snapshot(store, id);
  if (snapshot) return snapshot;
  const char *text = gw_row_text(
      gw_db_row(store, "SELECT document FROM snapshot WHERE hash = ?", gw_sql_text(id)), 0);
  snapshot = text ? compile(store, id, text, err) : NULL;
  if (!snapshot) gw_db_damaged(store, "the execution's model", err);
  return snapshot;
}

gw_document *gw_run_document(gw_store *store, const char *execution_id, gw_arena *arena,
                             gw_error *err) {
  gw_row *row = gw_db_row(store,
                          "SELECT " GW_OPTION_COLUMNS
                          ", document FROM execution x "
                          "JOIN snapshot s ON s.id = x.snapshot WHERE name = ?",
                          gw_sql_text(execution_id));
  const char *text = gw_row_text(row, GW_OPTION_COLUMN_COUNT);
  if (!text) {
    gw_run_not_found(store, execution_id, err);
    return NULL;
  }
  gw_document *document = gw_document_from_json_text(arena, text, strlen(text), err);
  gw_run_options options;
  if (!document) gw_db_damaged(store, "the execution's model", err);
  if (!document || !gw_options_read(store, row, document, arena, &options, err)) return NULL;
  document->name = options.name;
  document->seed = options.walk.seed;
  document->has_seed = true;
  for (uint32_t i = 0; i < document->models.count; i++)
    document->models.items[i].generator = options.walk.generators.items[i];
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
