/* Drafts of format 1 have no evidence of their dialect. This gathers it from their parts. */
#include "store/drafts/evidence.h"

#include <string.h>

#include "graphwalker/model_json.h"
#include "store/drafts/parts.h"

/* A part that cannot be read has none; whoever uses it is told that it is damaged. */
static gw_dialect_evidence evidence_in(gw_arena *arena, gw_part_kind kind, const char *text) {
  gw_error unreadable;
  const cJSON *json = text ? gw_json_parse(arena, text, strlen(text), &unreadable) : NULL;
  gw_model model;
  gw_element element;
  if (kind == GW_PART_MODEL)
    return gw_model_from_json(arena, json, &model, &unreadable) ? gw_model_evidence(&model)
                                                                : GW_NO_EVIDENCE;
  return json && gw_element_from_json(arena, json, gw_element_kind(kind), &element, &unreadable)
             ? gw_element_evidence(&element)
             : GW_NO_EVIDENCE;
}

typedef struct {
  int64_t draft, model, kind, position, born;
  gw_dialect_evidence evidence;
} found_part;

void gw_drafts_gather_evidence(gw_store *store) {
  gw_arena arena = {0}, tree = {0};
  GW_LIST(found_part) found = {0};
  gw_row *row =
      gw_db_select(store,
                   "SELECT draft, model, kind, position, born, json FROM draft_part UNION "
                   "ALL SELECT draft, model, kind, position, born, json FROM draft_past_part");
  gw_arena *before = gw_json_use(&tree);
  for (; gw_db_next(store, row); gw_arena_reset(&tree)) {
    found_part part = {gw_row_int(row, 0), gw_row_int(row, 1), gw_row_int(row, 2),
                       gw_row_int(row, 3), gw_row_int(row, 4), GW_NO_EVIDENCE};
    part.evidence = evidence_in(&tree, (gw_part_kind)part.kind, gw_row_text(row, 5));
    if (part.evidence) GW_PUSH(&arena, &found, part);
  }
  gw_json_use(before);
#define SET \
  " SET evidence = ? WHERE draft = ? AND model = ? AND kind = ? AND position = ? AND born = ?"
  static const char *const updates[] = {"UPDATE draft_part" SET, "UPDATE draft_past_part" SET};
  for (const found_part *part = found.items; found.count--; part++)
    for (size_t i = 0; i < GW_COUNT(updates); i++)
      gw_db_run(store, updates[i], gw_sql_int(part->evidence), gw_sql_int(part->draft),
                gw_sql_int(part->model), gw_sql_int(part->kind), gw_sql_int(part->position),
                gw_sql_int(part->born));
  gw_db_run(store,
            "UPDATE draft_revision AS r SET evidence = " GW_EVIDENCE_OF_DRAFT("r.draft")
            " WHERE revision = (SELECT max(revision) FROM draft_revision WHERE draft = r.draft)");
  gw_arena_free(&tree);
  gw_arena_free(&arena);
}
