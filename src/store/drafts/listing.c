/* Pages of drafts, and of a draft's revisions with what each changed. */
#include "store/drafts/parts.h"
#include "store/drafts/slots.h"

static void summarise_models(gw_store *store, gw_sql_value key, gw_arena *arena,
                             gw_draft_summary *summary) {
  gw_row *row = gw_db_select(store,
                             "SELECT id, json ->> 'name' FROM draft_part WHERE draft = ? AND model "
                             "= 0 ORDER BY kind, position",
                             key);
  while (gw_db_next(store, row))
    if (summary->model_count++ < GW_LISTED_MODELS)
      GW_PUSH(arena, &summary->models,
              (gw_model_summary){gw_row_copy_text(row, 0, arena), gw_row_copy_text(row, 1, arena)});
  if (!summary->name && summary->models.count) summary->name = summary->models.items[0].name;
}

static gw_draft_summary summarise(gw_store *store, gw_sql_value key, gw_arena *arena) {
  gw_row *row = gw_db_row(store,
                          "SELECT id, root ->> 'name', " GW_ISO_TIME("first.at") ", " GW_ISO_TIME("last.at") ","
                          " last.revision, last.vertices, last.edges"
                          " FROM draft, draft_revision first, draft_revision last"
                          " WHERE key = ?1 AND first.draft = ?1 AND first.revision = 0 AND last.draft = ?1"
                          " AND last.revision = (SELECT max(revision) FROM draft_revision WHERE draft = ?1)",
                          key);
  gw_draft_summary summary = {.id = gw_row_copy_text(row, 0, arena),
                              .name = gw_row_copy_text(row, 1, arena),
                              .created_at = gw_row_copy_text(row, 2, arena),
                              .updated_at = gw_row_copy_text(row, 3, arena),
                              .revision = gw_row_count(row, 4),
                              .vertex_count = gw_row_count(row, 5),
                              .edge_count = gw_row_count(row, 6)};
  summarise_models(store, key, arena, &summary);
  return summary;
}

bool gw_drafts_list(gw_store *store, uint32_t offset, uint32_t limit, gw_arena *arena,
                    gw_draft_list *list, gw_error *err) {
  *list = (gw_draft_list){0};
  if (!gw_store_begin(store, GW_READ, err)) return false;
  gw_row *row =
      gw_db_select(store, "SELECT key, id FROM draft WHERE discarded_at IS NULL ORDER BY key DESC");
  while (gw_db_next(store, row)) {
    if (gw_slot_is_overdue(store, gw_row_text(row, 1))) continue;
    if (list->total++ >= offset && list->drafts.count < limit)
      GW_PUSH(arena, &list->drafts, summarise(store, gw_sql_int(gw_row_int(row, 0)), arena));
  }
  return gw_store_end(store, true, err);
}

/* The model may be gone by now. */
static const char *model_id_at(const gw_draft *draft, int64_t position, gw_arena *arena) {
  gw_row *row = gw_db_row(
      draft->store,
      "SELECT id FROM draft_part WHERE draft = ?1 AND model = 0 AND kind = 0 AND position = ?2"
      " UNION ALL"
      " SELECT id FROM draft_past_part WHERE draft = ?1 AND model = 0 AND kind = 0 AND position = "
      "?2",
      gw_sql_int(draft->key), gw_sql_int(position));
  return gw_row_copy_text(row, 0, arena);
}

/* A start or a path step holds only an id, which is shown as an object like all else. */
static const char *shown(gw_row *row, int column, gw_arena *arena) {
  const char *json = gw_row_text(row, column);
  return json && *json == '"' ? gw_format(arena, "{\"id\":%s}", json) : gw_copy_text(arena, json);
}

static gw_change change_at(const gw_draft *draft, gw_row *row, gw_arena *arena) {
  gw_part_kind kind = (gw_part_kind)gw_row_int(row, 2);
  int64_t model = gw_row_int(row, kind == GW_PART_MODEL ? 3 : 1);
  return (gw_change){.kind = gw_part_kind_name(kind),
                     .model_id = model_id_at(draft, model, arena),
                     .id = gw_row_copy_text(row, 4, arena),
                     .before = shown(row, 5, arena),
                     .after = shown(row, 6, arena)};
}

/* A change is a place where one version died, another was born, or both, and the two differ. */
static bool add_changes(const gw_draft *draft, gw_arena *arena, gw_draft_history *history,
                        gw_error *err) {
  uint32_t count = history->revisions.count;
  uint64_t newest = history->revisions.items[0].revision;
  gw_row *row = gw_db_select(
      draft->store,
      "SELECT revision, model, kind, position, coalesce(max(id), max(new_target), max(old_target)),"
      " max(old), max(new) FROM ("
      " SELECT born AS revision, model, kind, position, id,"
      " NULL AS old_target, NULL AS old, target AS new_target, json AS new"
      " FROM draft_part WHERE draft = ?1 AND born BETWEEN ?2 AND ?3 UNION ALL"
      " SELECT born, model, kind, position, id, NULL, NULL, target, json"
      " FROM draft_past_part WHERE draft = ?1 AND born BETWEEN ?2 AND ?3 UNION ALL"
      " SELECT died, model, kind, position, id, target, json, NULL, NULL"
      " FROM draft_past_part WHERE draft = ?1 AND died BETWEEN ?2 AND ?3)"
      " GROUP BY 1, 2, 3, 4 HAVING max(old) IS NOT max(new) ORDER BY 1, 2, 3, 4",
      gw_sql_int(draft->key), gw_sql_count(newest + 1 - count), gw_sql_count(newest));
  uint32_t share = (GW_LISTED_CHANGES + count - 1) / count;
  while (gw_db_next(draft->store, row)) {
    gw_revision *revision = &history->revisions.items[newest - gw_row_count(row, 0)];
    if (revision->change_count++ >= share) continue;
    gw_change change = change_at(draft, row, arena);
    if (!gw_check_stored_json(draft->store, change.before, err) ||
        !gw_check_stored_json(draft->store, change.after, err))
      return false;
    GW_PUSH(arena, &revision->changes, change);
  }
  return true;
}

static gw_revision revision_at(gw_row *row, gw_arena *arena) {
  return (gw_revision){.revision = gw_row_count(row, 0),
                       .operation = gw_row_copy_text(row, 1, arena),
                       .at = gw_row_copy_text(row, 2, arena),
                       .restored_from = gw_row_count(row, 3),
                       .is_restored = !gw_row_is_null(row, 3)};
}

static bool read_history(gw_store *store, const gw_history_request *request, gw_arena *arena,
                         gw_draft_history *history, gw_error *err) {
  gw_draft draft;
  if (!gw_draft_open(store, (gw_draft_source){.id = request->draft_id}, &draft, err)) return false;
  gw_draft_renew(store, draft.id);
  history->current = (uint64_t)draft.revision;
  uint64_t last = request->last < history->current ? request->last : history->current;
  history->total = request->first <= last ? last - request->first + 1 : 0;
  if (request->offset >= history->total) return true;

  gw_row *row = gw_db_select(store,
                             "SELECT revision, operation, " GW_ISO_TIME("at") ", restored_from"
                             " FROM draft_revision WHERE draft = ? AND revision BETWEEN ? AND ?"
                             " ORDER BY revision DESC LIMIT ?",
                             gw_sql_int(draft.key), gw_sql_count(request->first),
                             gw_sql_count(last - request->offset), gw_sql_count(request->limit));
  while (gw_db_next(store, row)) GW_PUSH(arena, &history->revisions, revision_at(row, arena));
  return !history->revisions.count || add_changes(&draft, arena, history, err);
}

bool gw_draft_read_history(gw_store *store, const gw_history_request *request, gw_arena *arena,
                           gw_draft_history *history, gw_error *err) {
  *history = (gw_draft_history){0};
  return gw_store_begin(store, GW_READ, err) &&
         gw_store_end(store, read_history(store, request, arena, history, err), err);
}
