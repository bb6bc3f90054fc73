/* A draft as rows, inside a transaction.
 *
 * A document is cut into parts, each holding its own piece of the canonical JSON, so writing the
 * document is concatenation. A model's start element and each step of its predefined path are parts
 * too, so whatever refers to an element is found in an index. A part that is replaced or removed
 * moves to the past, from where any revision can be put together again.
 *
 * A change opens the draft, adds 1 to its `revision`, writes and removes any number of parts, and
 * ends with gw_draft_finish. */
#ifndef GW_DRAFT_PARTS_H
#define GW_DRAFT_PARTS_H
#include "graphwalker/drafts.h"
#include "graphwalker/inference.h"
#include "store/database.h"

/* These numbers are stored, and give the order of a model's parts. */
typedef enum {
  GW_PART_MODEL, /* All of a model but what the other kinds hold. */
  GW_PART_START,
  GW_PART_VERTEX,
  GW_PART_EDGE,
  GW_PART_PATH_STEP,
} gw_part_kind;

enum { GW_NO_MODEL = 0 };

typedef struct {
  int64_t model; /* The position of the model that it is in; a model is in GW_NO_MODEL. */
  gw_part_kind kind;
  int64_t position;            /* Orders the parts of one kind, and is kept by an update. */
  const char *id;              /* Of a model, vertex or edge. */
  const char *source, *target; /* An edge's ends. A start or a path step has only a target. */
  const char *json;
  gw_dialect_evidence evidence;
} gw_part;
typedef GW_LIST(gw_part) gw_parts;

typedef struct {
  gw_store *store;
  const char *id;
  int64_t key;
  int64_t revision; /* The current one; during a change, the one being made. */
  int64_t vertices, edges;
  int64_t last_position;        /* Of a model or an element. None is given out twice. */
  gw_dialect_evidence evidence; /* Of the revision that was opened. */
} gw_draft;

/* SQL for the evidence of the current parts of the draft with this key. */
#define GW_EVIDENCE_OF_DRAFT(key) \
  "(SELECT coalesce(max(evidence), 0) FROM draft_part WHERE evidence > 0 AND draft = " key ")"

bool gw_draft_open(gw_store *store, gw_draft_source source, gw_draft *draft, gw_error *err);
/* Fails unless the draft has reached `revision`. */
bool gw_draft_check_revision(const gw_draft *draft, uint64_t revision, gw_error *err);
/* Fails if the draft has more elements of that kind than it may. */
bool gw_draft_check_size(const gw_draft *draft, gw_part_kind kind, gw_error *err);
/* Records the revision. `restored_from` is a number or gw_sql_null(). */
gw_revised gw_draft_finish(const gw_draft *draft, const char *operation,
                           gw_sql_value restored_from);

const char *gw_part_kind_name(gw_part_kind kind);
static inline gw_kind gw_element_kind(gw_part_kind kind) {
  return kind == GW_PART_EDGE ? GW_EDGE : GW_VERTEX;
}

/* Sets only the part's place and id. */
bool gw_part_find(const gw_draft *draft, int64_t model, const char *id, gw_part *part);
/* The same for a model, where NULL means the only one. */
bool gw_part_find_model(const gw_draft *draft, const char *id, gw_part *part, gw_error *err);
const char *gw_part_json(const gw_draft *draft, const gw_part *part, gw_arena *arena);
/* From a part's JSON, by way of a tree in `scratch`. Failing, it fails the transaction. */
bool gw_part_read_element(gw_store *store, gw_reader json, gw_part_kind kind, gw_arena *scratch,
                          gw_arena *arena, gw_element *element, gw_error *err);
/* For text that goes to a client unparsed: SQLite does not notice damage inside a value. */
bool gw_check_stored_json(gw_store *store, const char *json, gw_error *err);
/* The places and ids of all in `model` whose source or target is `id`, in document order. */
gw_parts gw_parts_referring_to(const gw_draft *draft, int64_t model, const char *id,
                               gw_arena *arena);

/* Gives a model or an element the next position. */
void gw_part_add(gw_draft *draft, gw_part *part);
/* Each puts a part in the place that it names: an empty one, or that of an older version. */
void gw_part_write(const gw_draft *draft, const gw_part *part);
void gw_part_replace(const gw_draft *draft, const gw_part *part);
/* Each removes the parts of one kind from `first`'s position: that one only, or all from there. */
void gw_part_remove(gw_draft *draft, const gw_part *first);
void gw_parts_remove_from(gw_draft *draft, const gw_part *first);
/* Makes every part what it was in `revision`. */
void gw_parts_restore(gw_draft *draft, uint64_t revision);
#endif
