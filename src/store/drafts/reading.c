/* From parts to a document: one ordered scan, joining the JSON that the parts hold. */
#include <string.h>

#include "graphwalker/model_json.h"
#include "store/drafts/writing.h"

/* Rows of model, kind, JSON and position, in document order. */
#define PARTS "SELECT model, kind, json, position FROM draft_part WHERE draft = ?1"
#define IN_ORDER " ORDER BY model, kind, position"

/* Elements that are read one by one and left out of the text, so that a large draft never becomes
 * one large tree. */
typedef struct {
  gw_arena *arena;
  gw_arena tree;              /* Of one element. */
  GW_LIST(gw_elements) lists; /* The vertices, then the edges, of each model. */
} element_lists;

typedef struct {
  gw_store *store;
  gw_row *row;
  element_lists *apart; /* NULL to have the elements in the text. */
  bool ended;
  int64_t model, kind; /* Of the row. */
} part_scan;

static void advance(part_scan *scan) {
  scan->ended = !gw_db_next(scan->store, scan->row);
  if (scan->ended) return;
  scan->model = gw_row_int(scan->row, 0);
  scan->kind = gw_row_int(scan->row, 1);
}

static part_scan begin_scan(gw_store *store, gw_row *rows) {
  part_scan scan = {.store = store, .row = rows};
  advance(&scan);
  return scan;
}

static bool is_at(const part_scan *scan, int64_t model, gw_part_kind kind) {
  return !scan->ended && scan->model == model && scan->kind == kind;
}

static void add_parts(gw_text *out, part_scan *scan, int64_t model, gw_part_kind kind,
                      const char *opening, const char *closing) {
  gw_text_add(out, opening);
  for (bool first = true; is_at(scan, model, kind); first = false, advance(scan)) {
    if (!first) gw_text_add_char(out, ',');
    gw_reader json = gw_row_blob(scan->row, 2);
    gw_text_add_bytes(out, json.bytes, json.size);
  }
  gw_text_add(out, closing);
}

/* Adds an object without its end, ready for more members. */
static void reopen_object(gw_text *out, const char *json) {
  size_t length = json ? strlen(json) : 0;
  if (length > strlen("{}")) {
    gw_text_add_bytes(out, json, length - 1);
    gw_text_add_char(out, ',');
  } else {
    gw_text_add_char(out, '{');
  }
}

static void add_elements(gw_text *out, part_scan *scan, int64_t model, gw_part_kind kind) {
  element_lists *apart = scan->apart;
  gw_elements elements = {0};
  for (; apart && is_at(scan, model, kind); advance(scan)) {
    gw_element element;
    gw_error reported_at_the_end;
    gw_arena_reset(&apart->tree);
    if (gw_part_read_element(scan->store, gw_row_blob(scan->row, 2), kind, &apart->tree,
                             apart->arena, &element, &reported_at_the_end))
      GW_PUSH(apart->arena, &elements, element);
  }
  if (apart) GW_PUSH(out->arena, &apart->lists, elements);
  add_parts(out, scan, model, kind, kind == GW_PART_EDGE ? ",\"edges\":[" : "\"vertices\":[", "]");
}

static void add_model(gw_text *out, const gw_part *head, part_scan *scan) {
  int64_t model = head->position;
  reopen_object(out, head->json);
  if (is_at(scan, model, GW_PART_START))
    add_parts(out, scan, model, GW_PART_START, "\"startElementId\":", ",");
  add_elements(out, scan, model, GW_PART_VERTEX);
  add_elements(out, scan, model, GW_PART_EDGE);
  if (is_at(scan, model, GW_PART_PATH_STEP))
    add_parts(out, scan, model, GW_PART_PATH_STEP, ",\"predefinedPathEdgeIds\":[", "]");
  gw_text_add_char(out, '}');
}

static gw_row *parts_at(const gw_draft *draft, uint64_t revision) {
  if (revision == (uint64_t)draft->revision)
    return gw_db_select(draft->store, PARTS IN_ORDER, gw_sql_int(draft->key));
  return gw_db_select(draft->store,
                      PARTS
                      " AND born <= ?2 UNION ALL"
                      " SELECT model, kind, json, position FROM draft_past_part"
                      " WHERE draft = ?1 AND born <= ?2 AND died > ?2" IN_ORDER,
                      gw_sql_int(draft->key), gw_sql_count(revision));
}

/* Puts the dialects where the canonical form has them: that of all models at the top, or else in
 * each of `heads`. Gives what is left of the root. */
static const char *show_dialects(gw_store *store, gw_arena *arena, const char *root, gw_parts heads,
                                 gw_dialect inferred) {
  gw_text text = {.arena = arena};
  reopen_object(&text, root);
  gw_text_add(&text, "\"models\":[");
  for (uint32_t i = 0; i < heads.count; i++)
    gw_text_add_format(&text, i ? ",%s" : "%s", heads.items[i].json);
  gw_text_add(&text, "]}");
  gw_error reported_at_the_end;
  const cJSON *json = gw_json_parse(arena, text.bytes, text.length, &reported_at_the_end);
  gw_document *document = json ? gw_document_from_json(arena, json, &reported_at_the_end) : NULL;
  if (!document || document->models.count != heads.count) {
    gw_db_damaged(store, "a draft", &reported_at_the_end);
    return root;
  }
  for (uint32_t i = 0; i < heads.count; i++)
    if (!document->models.items[i].has_dialect) document->models.items[i].dialect = inferred;
  cJSON *canonical = gw_document_to_json(document);
  cJSON *model = cJSON_DetachItemFromObjectCaseSensitive(canonical, "models")->child;
  for (uint32_t i = 0; i < heads.count; i++, model = model->next)
    heads.items[i].json = gw_head_json(model, arena);
  return gw_json_text(arena, canonical);
}

static void add_document(gw_text *out, const gw_draft *draft, uint64_t revision,
                         element_lists *apart) {
  gw_store *store = draft->store;
  gw_row *row = gw_db_row(store,
                          "SELECT root, evidence FROM draft, draft_revision"
                          " WHERE key = ?1 AND draft = ?1 AND revision = ?2",
                          gw_sql_int(draft->key), gw_sql_count(revision));
  const char *root = gw_row_text(row, 0);
  gw_dialect_evidence evidence = (gw_dialect_evidence)gw_row_int(row, 1);

  part_scan scan = begin_scan(store, parts_at(draft, revision));
  scan.apart = apart;
  gw_parts heads = {0};
  for (; is_at(&scan, GW_NO_MODEL, GW_PART_MODEL); advance(&scan))
    GW_PUSH(out->arena, &heads,
            (gw_part){.json = gw_row_copy_text(scan.row, 2, out->arena),
                      .position = gw_row_int(scan.row, 3)});

  if (evidence && !apart)
    root = show_dialects(store, out->arena, root, heads, gw_dialect_from(evidence, GW_RHAI));
  reopen_object(out, root);
  gw_text_add(out, "\"models\":[");
  for (uint32_t i = 0; i < heads.count; i++) {
    if (i) gw_text_add_char(out, ',');
    add_model(out, &heads.items[i], &scan);
  }
  gw_text_add(out, "]}");
}

static bool read_document(gw_store *store, gw_draft_source source, gw_text *out,
                          element_lists *apart, uint64_t *revision, gw_error *err) {
  gw_draft draft;
  if (!gw_draft_open(store, source, &draft, err)) return false;
  *revision = source.revision ? *source.revision : (uint64_t)draft.revision;
  add_document(out, &draft, *revision, apart);
  gw_draft_renew(store, source.id);
  return true;
}

const char *gw_draft_text(gw_store *store, gw_draft_source source, gw_arena *arena,
                          uint64_t *revision, gw_error *err) {
  gw_text text = {.arena = arena};
  bool ok = gw_store_begin(store, GW_READ, err) &&
            gw_store_end(store,
                         read_document(store, source, &text, NULL, revision, err) &&
                             gw_check_stored_json(store, text.bytes, err),
                         err);
  return ok ? text.bytes : NULL;
}

static bool attach_elements(gw_document *document, const element_lists *apart) {
  if (apart->lists.count != 2 * document->models.count) return false;
  for (uint32_t i = 0; i < apart->lists.count; i++) {
    gw_model *model = &document->models.items[i / 2];
    *(i % 2 ? &model->edges : &model->vertices) = apart->lists.items[i];
  }
  gw_infer_dialects(document, GW_RHAI);
  return true;
}

static gw_document *parse_document(gw_store *store, gw_draft_source source, gw_arena *arena,
                                   uint64_t *revision, gw_error *err) {
  gw_arena scratch = {0};
  gw_text text = {.arena = &scratch};
  gw_document *document = NULL;
  element_lists apart = {.arena = arena};
  if (read_document(store, source, &text, &apart, revision, err)) {
    const cJSON *json = gw_json_parse(&scratch, text.bytes, text.length, err);
    document = json ? gw_document_from_json(arena, json, err) : NULL;
    if (!document || !attach_elements(document, &apart)) gw_db_damaged(store, "a draft", err);
  }
  gw_arena_free(&apart.tree);
  gw_arena_free(&scratch);
  return document;
}

gw_document *gw_draft_document(gw_store *store, gw_draft_source source, gw_arena *arena,
                               uint64_t *revision, gw_error *err) {
  if (!gw_store_begin(store, GW_READ, err)) return NULL;
  gw_document *document = parse_document(store, source, arena, revision, err);
  return gw_store_end(store, document != NULL, err) ? document : NULL;
}

static bool read_model(gw_store *store, const char *id, const char *model_id, gw_text *out,
                       gw_error *err) {
  gw_draft draft;
  gw_part head;
  if (!gw_draft_open(store, (gw_draft_source){.id = id}, &draft, err) ||
      !gw_part_find_model(&draft, model_id, &head, err))
    return false;
  head.json = gw_part_json(&draft, &head, out->arena);
  part_scan scan =
      begin_scan(store, gw_db_select(store, PARTS " AND model = ?2" IN_ORDER, gw_sql_int(draft.key),
                                     gw_sql_int(head.position)));
  add_model(out, &head, &scan);
  gw_draft_renew(store, id);
  return gw_check_stored_json(store, out->bytes, err);
}

const char *gw_draft_model_text(gw_store *store, const char *id, const char *model_id,
                                gw_arena *arena, gw_error *err) {
  gw_text text = {.arena = arena};
  bool ok = gw_store_begin(store, GW_READ, err) &&
            gw_store_end(store, read_model(store, id, model_id, &text, err), err);
  return ok ? text.bytes : NULL;
}
