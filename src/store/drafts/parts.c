#include "store/drafts/parts.h"

#include <inttypes.h>
#include <string.h>

#include "graphwalker/model_json.h"
#include "store/drafts/slots.h"

/* A statement about one part begins its values with PLACE_OF, which gives those of AT_PLACE. */
#define PLACE_OF(draft, part)                                                    \
  gw_sql_int((draft)->key), gw_sql_int((part)->model), gw_sql_int((part)->kind), \
      gw_sql_int((part)->position)
#define OF_KIND " draft = ?1 AND model = ?2 AND kind = ?3"
#define AT_PLACE OF_KIND " AND position = ?4"
/* Copies parts to the past as of revision ?n, but for those that it made itself. */
#define RETIRE(n)                                        \
  "INSERT INTO draft_past_part"                          \
  " SELECT draft, model, kind, position, born, ?" #n     \
  ", id, source, target, json, evidence FROM draft_part" \
  " WHERE born < ?" #n " AND"

static bool fail_as_expired(const gw_draft *draft, gw_error *err) {
  double seconds = (double)gw_store_settings(draft->store)->draft_idle_ms / 1000;
  if (draft->key)
    return gw_fail(
        err, GW_DRAFT_EXPIRED,
        "draft '%s' expired after %g seconds without use; restore_revision with revision %" PRId64
        " brings it back as it was. A server started with --db keeps its drafts",
        draft->id, seconds, draft->revision);
  return gw_fail(err, GW_DRAFT_EXPIRED,
                 "draft '%s' expired after %g seconds without use, and too many have since for it "
                 "to be kept; make it again with import_model or create_model. A server "
                 "started with --db keeps its drafts",
                 draft->id, seconds);
}

static bool fail_to_find(gw_store *store, const char *id, gw_error *err) {
  return gw_fail(err, GW_DRAFT_NOT_FOUND,
                 "there is no draft '%.200s'; list_drafts shows those that there are%s", id,
                 gw_db_in_memory(store) ? ". Drafts outlive the server only with --db" : "");
}

bool gw_draft_check_revision(const gw_draft *draft, uint64_t revision, gw_error *err) {
  return revision <= (uint64_t)draft->revision ||
         gw_fail(err, GW_INVALID_INPUT,
                 "draft '%s' has no revision %" PRIu64 "; use one from 0 to %" PRId64, draft->id,
                 revision, draft->revision);
}

bool gw_draft_open(gw_store *store, gw_draft_source source, gw_draft *draft, gw_error *err) {
  gw_row *row =
      gw_db_row(store,
                "SELECT draft, revision, vertices, edges, last_position, evidence"
                " FROM draft_revision"
                " WHERE draft = (SELECT key FROM draft WHERE id = ? AND discarded_at IS NULL)"
                " ORDER BY revision DESC LIMIT 1",
                gw_sql_text(source.id));
  *draft = (gw_draft){.store = store,
                      .id = source.id,
                      .key = gw_row_int(row, 0),
                      .revision = gw_row_int(row, 1),
                      .vertices = gw_row_int(row, 2),
                      .edges = gw_row_int(row, 3),
                      .last_position = gw_row_int(row, 4),
                      .evidence = (gw_dialect_evidence)gw_row_int(row, 5)};
  if (!row && !gw_slot_has_expired(store, source.id)) return fail_to_find(store, source.id, err);
  if (!row || (!source.may_have_expired && gw_slot_is_overdue(store, source.id)))
    return fail_as_expired(draft, err);
  if (!source.revision || *source.revision == (uint64_t)draft->revision) return true;
  if (!source.must_be_current) return gw_draft_check_revision(draft, *source.revision, err);
  return gw_fail(err, GW_REVISION_CONFLICT,
                 "draft '%s' is at revision %" PRId64 ", not %" PRIu64
                 "; see what changed with model_history, then try again with the current revision",
                 source.id, draft->revision, *source.revision);
}

bool gw_draft_check_size(const gw_draft *draft, gw_part_kind kind, gw_error *err) {
  const gw_store_options *limits = gw_store_settings(draft->store);
  bool edges = kind == GW_PART_EDGE;
  uint32_t most = edges ? limits->max_edges : limits->max_vertices;
  const char *what = edges ? "edges" : "vertices";
  return (edges ? draft->edges : draft->vertices) <= most ||
         gw_fail(err, GW_MODEL_LIMIT_REACHED,
                 "a draft may have at most %" PRIu32
                 " %s; remove some, or start the server with a higher --max-%s",
                 most, what, what);
}

static bool infers_a_dialect(const gw_draft *draft) {
  return gw_db_row(draft->store,
                   "SELECT 1 FROM draft_part WHERE draft = ? AND model = 0"
                   " AND iif(json_valid(json), json_type(json, '$.dialect'), NULL) IS NULL",
                   gw_sql_int(draft->key));
}

gw_revised gw_draft_finish(const gw_draft *draft, const char *operation,
                           gw_sql_value restored_from) {
  gw_dialect_evidence evidence = (gw_dialect_evidence)gw_row_int(
      gw_db_row(draft->store, "SELECT " GW_EVIDENCE_OF_DRAFT("?"), gw_sql_int(draft->key)), 0);
  gw_db_run(draft->store, "INSERT INTO draft_revision VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            gw_sql_int(draft->key), gw_sql_int(draft->revision), gw_sql_text(operation),
            restored_from, gw_sql_int(gw_db_now(draft->store)), gw_sql_int(draft->vertices),
            gw_sql_int(draft->edges), gw_sql_int(draft->last_position), gw_sql_int(evidence));
  gw_slot_take(draft->store, draft->id);
  gw_dialect dialect = gw_dialect_from(evidence, GW_RHAI);
  return (gw_revised){
      (uint64_t)draft->revision, dialect,
      dialect != gw_dialect_from(draft->evidence, GW_RHAI) && infers_a_dialect(draft)};
}

const char *gw_part_kind_name(gw_part_kind kind) {
  static const char *const names[] = {"model", "start_element", "vertex", "edge", "path_step"};
  return kind < GW_COUNT(names) ? names[kind] : "part";
}

/* From a row that starts with the kind and the position. */
static gw_part part_at(gw_row *row, int64_t model, const char *id) {
  return (gw_part){.model = model,
                   .kind = (gw_part_kind)gw_row_int(row, 0),
                   .position = gw_row_int(row, 1),
                   .id = id};
}

bool gw_part_find(const gw_draft *draft, int64_t model, const char *id, gw_part *part) {
  gw_row *row = gw_db_row(draft->store,
                          "SELECT kind, position FROM draft_part INDEXED BY draft_part_by_id"
                          " WHERE draft = ? AND model = ? AND id = ?",
                          gw_sql_int(draft->key), gw_sql_int(model), gw_sql_text(id));
  *part = part_at(row, model, id);
  return row != NULL;
}

static bool fail_to_find_model(const gw_draft *draft, const char *id, gw_error *err) {
  gw_row *row = gw_db_row(draft->store,
                          "SELECT group_concat(quote(id), ', ') FROM"
                          " (SELECT id FROM draft_part WHERE draft = ? AND model = 0"
                          " ORDER BY kind, position LIMIT 30)",
                          gw_sql_int(draft->key));
  const char *ids = gw_row_text(row, 0);
  if (!ids)
    return gw_fail(err, GW_INVALID_ELEMENT,
                   "the draft has no model; add one with the add_model operation of edit_model");
  if (!id)
    return gw_fail(err, GW_INVALID_INPUT,
                   "the draft has several models; say which with model_id: %s", ids);
  return gw_fail(err, GW_INVALID_ELEMENT, "the draft has no model '%.200s'; it has %s", id, ids);
}

static bool find_only_model(const gw_draft *draft, gw_part *part) {
  gw_row *row = gw_db_row(draft->store,
                          "SELECT kind, position FROM draft_part"
                          " WHERE draft = ? AND model = 0 AND kind = 0",
                          gw_sql_int(draft->key));
  *part = part_at(row, GW_NO_MODEL, NULL);
  return row && !gw_db_next(draft->store, row);
}

bool gw_part_find_model(const gw_draft *draft, const char *id, gw_part *part, gw_error *err) {
  return (id ? gw_part_find(draft, GW_NO_MODEL, id, part) : find_only_model(draft, part)) ||
         fail_to_find_model(draft, id, err);
}

const char *gw_part_json(const gw_draft *draft, const gw_part *part, gw_arena *arena) {
  gw_row *row =
      gw_db_row(draft->store, "SELECT json FROM draft_part WHERE" AT_PLACE, PLACE_OF(draft, part));
  return row ? gw_row_copy_text(row, 0, arena) : "";
}

bool gw_part_read_element(gw_store *store, gw_reader json, gw_part_kind kind, gw_arena *scratch,
                          gw_arena *arena, gw_element *element, gw_error *err) {
  const cJSON *tree =
      json.size ? gw_json_parse(scratch, (const char *)json.bytes, json.size, err) : NULL;
  return (tree && gw_element_from_json(arena, tree, gw_element_kind(kind), element, err)) ||
         gw_db_damaged(store, "an element of a draft", err);
}

bool gw_check_stored_json(gw_store *store, const char *json, gw_error *err) {
  if (gw_db_in_memory(store) || !json) return true;
  gw_arena scratch = {0};
  bool whole = gw_json_parse(&scratch, json, strlen(json), err) != NULL;
  gw_arena_free(&scratch);
  return whole || gw_db_damaged(store, "a draft", err);
}

gw_parts gw_parts_referring_to(const gw_draft *draft, int64_t model, const char *id,
                               gw_arena *arena) {
  gw_row *row =
      gw_db_select(draft->store,
                   "SELECT kind, position, id FROM draft_part INDEXED BY draft_part_by_source"
                   " WHERE draft = ?1 AND model = ?2 AND source = ?3 UNION"
                   " SELECT kind, position, id FROM draft_part INDEXED BY draft_part_by_target"
                   " WHERE draft = ?1 AND model = ?2 AND target = ?3 ORDER BY 1, 2",
                   gw_sql_int(draft->key), gw_sql_int(model), gw_sql_text(id));
  gw_parts parts = {0};
  while (gw_db_next(draft->store, row))
    GW_PUSH(arena, &parts, part_at(row, model, gw_row_copy_text(row, 2, arena)));
  return parts;
}

static void count_parts(gw_draft *draft, gw_part_kind kind, int64_t more) {
  if (kind == GW_PART_VERTEX) draft->vertices += more;
  if (kind == GW_PART_EDGE) draft->edges += more;
}

void gw_part_write(const gw_draft *draft, const gw_part *part) {
  gw_db_run(draft->store, "REPLACE INTO draft_part VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            PLACE_OF(draft, part), gw_sql_int(draft->revision), gw_sql_text(part->id),
            gw_sql_text(part->source), gw_sql_text(part->target), gw_sql_text(part->json),
            gw_sql_int(part->evidence));
}

void gw_part_add(gw_draft *draft, gw_part *part) {
  part->position = ++draft->last_position;
  gw_part_write(draft, part);
  count_parts(draft, part->kind, 1);
}

void gw_part_replace(const gw_draft *draft, const gw_part *part) {
  gw_db_run(draft->store, RETIRE(5) AT_PLACE, PLACE_OF(draft, part), gw_sql_int(draft->revision));
  gw_part_write(draft, part);
}

static void remove_up_to(gw_draft *draft, const gw_part *first, int64_t last) {
  gw_db_run(draft->store, RETIRE(6) OF_KIND " AND position BETWEEN ?4 AND ?5",
            PLACE_OF(draft, first), gw_sql_int(last), gw_sql_int(draft->revision));
  count_parts(draft, first->kind,
              -gw_db_run(draft->store,
                         "DELETE FROM draft_part WHERE" OF_KIND " AND position BETWEEN ?4 AND ?5",
                         PLACE_OF(draft, first), gw_sql_int(last)));
}

void gw_part_remove(gw_draft *draft, const gw_part *first) {
  remove_up_to(draft, first, first->position);
}

void gw_parts_remove_from(gw_draft *draft, const gw_part *first) {
  remove_up_to(draft, first, INT64_MAX);
}

void gw_parts_restore(gw_draft *draft, uint64_t revision) {
  gw_store *store = draft->store;
  gw_sql_value key = gw_sql_int(draft->key), then = gw_sql_count(revision);
  gw_sql_value now = gw_sql_int(draft->revision);
  gw_db_run(store, RETIRE(3) " draft = ?1 AND born > ?2", key, then, now);
  gw_db_run(store, "DELETE FROM draft_part WHERE draft = ? AND born > ?", key, then);
  gw_db_run(
      store,
      "INSERT INTO draft_part SELECT draft, model, kind, position, ?3, id, source, target, json,"
      " evidence FROM draft_past_part WHERE draft = ?1 AND born <= ?2 AND died > ?2",
      key, then, now);
  gw_row *row = gw_db_row(
      store, "SELECT vertices, edges FROM draft_revision WHERE draft = ? AND revision = ?", key,
      then);
  draft->vertices = gw_row_int(row, 0);
  draft->edges = gw_row_int(row, 1);
}
