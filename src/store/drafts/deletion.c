#include "store/drafts/deletion.h"

#include "store/database.h"

void gw_draft_delete(gw_store *store, const char *id) {
  static const char *const deletions[] = {
      "DELETE FROM draft_part WHERE draft = (SELECT key FROM draft WHERE id = ?)",
      "DELETE FROM draft_past_part WHERE draft = (SELECT key FROM draft WHERE id = ?)",
      "DELETE FROM draft_revision WHERE draft = (SELECT key FROM draft WHERE id = ?)",
      "DELETE FROM draft WHERE id = ?"};
  for (size_t i = 0; i < GW_COUNT(deletions); i++) gw_db_run(store, deletions[i], gw_sql_text(id));
}

uint64_t gw_drafts_prune(gw_store *store, int64_t before_ms) {
  gw_arena arena = {0};
  gw_strings ids = {0};
  gw_row *row =
      gw_db_select(store, "SELECT id FROM draft WHERE discarded_at < ?", gw_sql_int(before_ms));
  while (gw_db_next(store, row)) GW_PUSH(&arena, &ids, gw_row_copy_text(row, 0, &arena));
  for (uint32_t i = 0; i < ids.count; i++) gw_draft_delete(store, ids.items[i]);
  gw_arena_free(&arena);
  return ids.count;
}
