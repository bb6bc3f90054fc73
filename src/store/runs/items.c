#include "store/runs/items.h"

#include <string.h>

#include "graphwalker/items.h"

static void insert_item(gw_store *store, const gw_live *live, uint32_t number, uint32_t condition,
                        gw_text *words) {
  gw_text_clear(words);
  gw_walk_item item = gw_walk_describe_item(live->run.walk, number, words);
  gw_db_run(store, "INSERT OR IGNORE INTO item VALUES (?, ?, ?, ?, ?, ?)",
            gw_sql_int(live->execution_row), gw_sql_int(number), gw_sql_int(condition),
            gw_sql_int(item.element), gw_sql_int(item.standing),
            gw_sql_text(gw_text_string(words)));
}

/* Inserts the conditions, and all their items or, unless that is NULL, those of `only`. */
static void insert_items(gw_store *store, const gw_live *live, const gw_item_visits *only) {
  gw_arena scratch = {0};
  gw_item_ranges ranges = gw_walk_item_ranges(live->run.walk, &scratch);
  gw_table labels = {.arena = &scratch};
  gw_text words = {.arena = &scratch};
  for (uint32_t i = 0; i < ranges.count; i++) {
    gw_item_range range = ranges.items[i];
    uint32_t known = labels.keys.count, condition = gw_table_add(&labels, 0, range.label);
    if (condition == known)
      gw_db_run(store, "INSERT OR IGNORE INTO item_condition VALUES (?, ?, ?)",
                gw_sql_int(live->execution_row), gw_sql_int(condition), gw_sql_text(range.label));
    for (uint32_t k = 0; !range.is_repeat && k < (only ? only->count : range.count); k++) {
      uint32_t number = only ? only->items[k].item : range.first + k;
      if (number - range.first < range.count) insert_item(store, live, number, condition, &words);
    }
  }
  gw_arena_free(&scratch);
}

static bool lists_only_covered(const gw_live *live) {
  return live->run.options.walk.path_items == GW_COVERS_ITEMS;
}

void gw_items_list(gw_store *store, const gw_live *live) {
  if (!lists_only_covered(live)) insert_items(store, live, NULL);
}

void gw_items_delete(gw_store *store, int64_t execution_row) {
  gw_db_run(store, "DELETE FROM item_condition WHERE execution = ?", gw_sql_int(execution_row));
  gw_db_run(store, "DELETE FROM item WHERE execution = ?", gw_sql_int(execution_row));
}

void gw_items_save(gw_store *store, const gw_live *live) {
  gw_item_visits visits = gw_walk_take_new_items(live->run.walk);
  if (visits.count && lists_only_covered(live)) insert_items(store, live, &visits);
  for (uint32_t i = 0; i < visits.count; i++)
    gw_db_run(store, "INSERT INTO item_visit VALUES (?, ?, ?)", gw_sql_int(live->attempt_row),
              gw_sql_int(visits.items[i].item), gw_sql_count(visits.items[i].step));
}

void gw_items_inherit(gw_store *store, const gw_live *live, int64_t heir_row) {
  gw_db_run(store,
            "INSERT INTO item_visit SELECT ?1, item, 0 FROM item_visit "
            "WHERE attempt = ?2 AND step <= ?3",
            gw_sql_int(heir_row), gw_sql_int(live->attempt_row), gw_sql_count(live->passed));
}

gw_indexes gw_items_until(gw_store *store, int64_t attempt_row, uint64_t step, gw_arena *arena) {
  gw_indexes items = {0};
  gw_row *row = gw_db_select(store, "SELECT item FROM item_visit WHERE attempt = ? AND step <= ?",
                             gw_sql_int(attempt_row), gw_sql_count(step));
  while (gw_db_next(store, row)) GW_PUSH(arena, &items, (uint32_t)gw_row_count(row, 0));
  return items;
}

bool gw_items_restore(gw_store *store, const gw_live *live) {
  if (!gw_walk_item_count(live->run.walk)) return true;
  gw_row *row = gw_db_select(store, "SELECT item FROM item_visit WHERE attempt = ?",
                             gw_sql_int(live->attempt_row));
  while (gw_db_next(store, row))
    if (!gw_walk_restore_item(live->run.walk, gw_row_count(row, 0))) return false;
  return true;
}

static gw_condition_result *condition_named(gw_arena *arena, gw_condition_results *conditions,
                                            const char *label) {
  for (uint32_t i = 0; i < conditions->count; i++)
    if (!strcmp(conditions->items[i].label, label)) return &conditions->items[i];
  GW_PUSH(arena, conditions,
          (gw_condition_result){gw_copy_text(arena, label), .known = {.arena = arena}});
  return &conditions->items[conditions->count - 1];
}

static void merge(gw_arena *arena, gw_condition_result *condition, gw_item_result item) {
  uint32_t index = gw_table_find(&condition->known, item.element, item.words);
  if (index >= condition->items.count) {
    item.words = gw_copy_text(arena, item.words);
    gw_table_add(&condition->known, item.element, item.words);
    GW_PUSH(arena, &condition->items, item);
    return;
  }
  gw_item_result *known = &condition->items.items[index];
  if (item.result > known->result) known->result = item.result;
  if (item.standing < known->standing) known->standing = item.standing;
}

bool gw_items_read(gw_store *store, int64_t attempt_row, const gw_graph *graph, gw_arena *arena,
                   gw_condition_results *conditions) {
  gw_row *row = gw_db_select(store,
                             "SELECT label FROM item_condition WHERE execution = "
                             "(SELECT execution FROM attempt WHERE id = ?) ORDER BY number",
                             gw_sql_int(attempt_row));
  bool has_any = false;
  for (; gw_db_next(store, row); has_any = true) {
    if (gw_row_is_null(row, 0)) return false;
    condition_named(arena, conditions, gw_row_text(row, 0));
  }
  if (!has_any) return true;
  row = gw_db_select(store,
                     "SELECT label, words, element, result, standing FROM item_result "
                     "WHERE attempt = ? ORDER BY number",
                     gw_sql_int(attempt_row));
  while (gw_db_next(store, row)) {
    if (gw_row_is_null(row, 1) || gw_row_count(row, 2) >= graph->element_count ||
        gw_row_count(row, 4) > GW_ITEM_INFEASIBLE)
      return false;
    merge(
        arena, condition_named(arena, conditions, gw_row_text(row, 0)),
        (gw_item_result){gw_row_text(row, 1), (uint32_t)gw_row_count(row, 2),
                         (gw_result)gw_row_count(row, 3), (gw_item_standing)gw_row_count(row, 4)});
  }
  return true;
}

bool gw_run_conditions(gw_store *store, const gw_run *run, gw_arena *arena,
                       gw_condition_results *conditions, gw_error *err) {
  *conditions = (gw_condition_results){0};
  return gw_items_read(store, ((const gw_live *)run)->attempt_row, run->graph, arena, conditions) ||
         gw_db_damaged(store, "the execution's coverage", err);
}
