/* What happens to a draft as a whole: it is created, taken back to a revision, and discarded. */
#include <inttypes.h>
#include <sodium.h>

#include "graphwalker/json.h"
#include "store/drafts/slots.h"
#include "store/drafts/writing.h"

const char *gw_new_id(gw_arena *arena) {
  unsigned char bytes[GW_UUID_SIZE];
  randombytes_buf(bytes, sizeof bytes);
  return gw_uuid_text(arena, bytes);
}

static bool add_elements(gw_draft *draft, int64_t model, gw_elements elements, gw_part_kind kind,
                         gw_arena *scratch, gw_error *err) {
  for (uint32_t i = 0; i < elements.count; i++) {
    gw_arena_reset(scratch);
    if (!gw_draft_add_element(draft, model, &elements.items[i], kind, scratch, err))
      return gw_fail_at(err, err->code, "%s %" PRIu32, gw_part_kind_name(kind), i + 1);
    if (!gw_draft_check_size(draft, kind, err)) return false;
  }
  return true;
}

static bool add_whole_model(gw_draft *draft, const gw_model *model, gw_arena *scratch,
                            gw_error *err) {
  int64_t position;
  if (!gw_draft_add_model(draft, model, scratch, &position, err)) return false;
  if (model->start_element_id)
    gw_draft_set_start(draft, position, model->start_element_id, scratch);
  if (model->predefined_path.count)
    gw_draft_set_path(draft, position, model->predefined_path, scratch);
  return add_elements(draft, position, model->vertices, GW_PART_VERTEX, scratch, err) &&
         add_elements(draft, position, model->edges, GW_PART_EDGE, scratch, err);
}

static bool check_room(gw_store *store, gw_error *err) {
  return gw_slots_have_room(store) ||
         gw_fail(err, GW_DRAFT_LIMIT_REACHED,
                 "this server already holds %" PRIu32
                 " drafts; discard one with discard_model, or start the server with a higher "
                 "--max-drafts",
                 gw_store_settings(store)->max_drafts);
}

static bool create(gw_draft *draft, const gw_document *document, const char *operation,
                   gw_arena *scratch, gw_error *err) {
  gw_store *store = draft->store;
  for (uint32_t i = 0; i < document->models.count; i++)
    if (!gw_check_new_id(document->models.items[i].id, err)) return false;
  if (!check_room(store, err)) return false;
  gw_db_run(store, "INSERT INTO draft (id, root) VALUES (?, ?)", gw_sql_text(draft->id),
            gw_sql_text(gw_root_json(document, scratch)));
  draft->key = gw_db_inserted_id(store);
  for (uint32_t i = 0; i < document->models.count; i++) {
    const gw_model *model = &document->models.items[i];
    if (!add_whole_model(draft, model, scratch, err))
      return gw_fail_at(err, err->code, "model %" PRIu32 " ('%s')", i + 1,
                        model->name ? model->name : model->id);
  }
  gw_draft_finish(draft, operation, gw_sql_null());
  return true;
}

const char *gw_draft_create(gw_store *store, const gw_document *document, const char *operation,
                            gw_arena *arena, gw_error *err) {
  gw_draft draft = {.store = store, .id = gw_format(arena, "draft_%s", gw_new_id(arena))};
  if (!gw_store_begin(store, GW_WRITE, err)) return NULL;
  gw_arena scratch = {0}, *before = gw_json_use(&scratch);
  bool created = create(&draft, document, operation, &scratch, err);
  gw_json_use(before);
  gw_arena_free(&scratch);
  return gw_store_end(store, created, err) ? draft.id : NULL;
}

static bool restore(gw_store *store, gw_draft_source source, uint64_t wanted, gw_revised *revised,
                    gw_error *err) {
  gw_draft draft;
  source.must_be_current = source.may_have_expired = true;
  if (!gw_draft_open(store, source, &draft, err) || !gw_draft_check_revision(&draft, wanted, err))
    return false;
  if (gw_slot_is_overdue(store, source.id) && !check_room(store, err)) return false;
  draft.revision++;
  gw_parts_restore(&draft, wanted);
  *revised = gw_draft_finish(&draft, "restore_revision", gw_sql_count(wanted));
  return true;
}

bool gw_draft_restore(gw_store *store, gw_draft_source draft, uint64_t wanted, gw_revised *revised,
                      gw_error *err) {
  return gw_store_begin(store, GW_WRITE, err) &&
         gw_store_end(store, restore(store, draft, wanted, revised, err), err);
}

static bool discard(gw_store *store, const char *id, gw_error *err) {
  gw_draft draft;
  if (!gw_draft_open(store, (gw_draft_source){.id = id}, &draft, err)) return false;
  gw_db_run(store, "UPDATE draft SET discarded_at = ? WHERE key = ?", gw_sql_int(gw_db_now(store)),
            gw_sql_int(draft.key));
  gw_slot_release(store, id);
  return true;
}

bool gw_draft_discard(gw_store *store, const char *id, gw_error *err) {
  return gw_store_begin(store, GW_WRITE, err) && gw_store_end(store, discard(store, id, err), err);
}
