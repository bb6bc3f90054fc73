/* The stored form of a snapshot: a document's models without their generators, packed in the order
 * below, which is part of the database format. Equal models give equal bytes on every machine. It
 * is far cheaper than JSON to write and to read, and every start does both.
 *
 * A snapshot is named after these bytes, so it takes the lowest version that can hold it. */
#include "graphwalker/blob.h"
#include "store/runs/live.h"
#include "store/runs/packing.h"

enum { BLOCKED = 1, HAS_WEIGHT = 2, HAS_DEPENDENCY = 4, FLAG_LIMIT = 8 };
enum { FIRST_VERSION = 1, VERSION_WITH_DATA = 2 };

typedef union {
  double number;
  uint64_t bits;
} weight;

static void pack_texts(gw_text *out, gw_strings texts) {
  gw_pack_number(out, texts.count);
  for (uint32_t i = 0; i < texts.count; i++) gw_pack_text(out, texts.items[i]);
}

static gw_strings unpack_texts(gw_reader *in, gw_arena *arena) {
  gw_strings texts = {.count = gw_unpack_count(in)};
  if (texts.count) texts.items = GW_NEW(arena, const char *, texts.count);
  for (uint32_t i = 0; i < texts.count; i++) texts.items[i] = gw_unpack_text(in);
  return texts;
}

static void pack_element(gw_text *out, const gw_element *element, gw_kind kind) {
  gw_pack_text(out, element->id);
  gw_pack_text(out, element->name);
  pack_texts(out, element->actions);
  pack_texts(out, element->requirements);
  gw_pack_text(out, element->properties);
  int flags = element->blocked * BLOCKED | element->has_weight * HAS_WEIGHT |
              element->has_dependency * HAS_DEPENDENCY;
  gw_pack_number(out, (uint64_t)flags);
  if (element->has_weight) gw_pack_number(out, (weight){.number = element->weight}.bits);
  if (element->has_dependency) gw_pack_number(out, (uint32_t)element->dependency);
  if (kind == GW_VERTEX) {
    gw_pack_text(out, element->shared_states.count ? element->shared_states.items[0] : NULL);
    return;
  }
  gw_pack_text(out, element->source_id);
  gw_pack_text(out, element->target_id);
  gw_pack_text(out, element->guard);
}

static void unpack_element(gw_reader *in, gw_arena *arena, gw_element *element, gw_kind kind) {
  element->id = gw_unpack_text(in);
  in->damaged |= !element->id;
  element->name = gw_unpack_text(in);
  element->actions = unpack_texts(in, arena);
  element->requirements = unpack_texts(in, arena);
  element->properties = gw_unpack_text(in);
  uint32_t flags = gw_unpack_below(in, FLAG_LIMIT);
  element->blocked = flags & BLOCKED;
  element->has_weight = flags & HAS_WEIGHT;
  element->has_dependency = flags & HAS_DEPENDENCY;
  if (element->has_weight) element->weight = (weight){.bits = gw_unpack_number(in)}.number;
  if (element->has_dependency) element->dependency = (int32_t)gw_unpack_number(in);
  if (kind == GW_VERTEX) {
    const char *state = gw_unpack_text(in);
    if (state) GW_PUSH(arena, &element->shared_states, state);
    return;
  }
  element->source_id = gw_unpack_text(in);
  element->target_id = gw_unpack_text(in);
  element->guard = gw_unpack_text(in);
}

static void pack_elements(gw_text *out, gw_elements elements, gw_kind kind) {
  gw_pack_number(out, elements.count);
  for (uint32_t i = 0; i < elements.count; i++) pack_element(out, &elements.items[i], kind);
}

static gw_elements unpack_elements(gw_reader *in, gw_arena *arena, gw_kind kind) {
  gw_elements elements = {.count = gw_unpack_count(in)};
  elements.items = GW_NEW(arena, gw_element, elements.count);
  for (uint32_t i = 0; i < elements.count; i++) unpack_element(in, arena, &elements.items[i], kind);
  return elements;
}

/* What version 2 adds after each model. */

static bool has_data_keys(gw_elements elements) {
  for (const gw_element *element = elements.items; elements.count--; element++)
    if (element->parameters || element->expect || element->optional ||
        element->shared_states.count > 1)
      return true;
  return false;
}

static unsigned version_for(const gw_document *document) {
  for (uint32_t i = 0; i < document->models.count; i++) {
    const gw_model *model = &document->models.items[i];
    if (model->dialect != GW_RHAI || model->invariants.count || has_data_keys(model->vertices) ||
        has_data_keys(model->edges))
      return VERSION_WITH_DATA;
  }
  return FIRST_VERSION;
}

static void pack_data_keys(gw_text *out, gw_elements elements) {
  for (const gw_element *element = elements.items; elements.count--; element++) {
    gw_pack_text(out, element->parameters);
    gw_pack_text(out, element->expect);
    gw_pack_number(out, element->optional);
    pack_texts(out, element->shared_states);
  }
}

static void unpack_data_keys(gw_reader *in, gw_arena *arena, gw_elements elements) {
  for (gw_element *element = elements.items; elements.count--; element++) {
    element->parameters = gw_unpack_text(in);
    element->expect = gw_unpack_text(in);
    element->optional = gw_unpack_below(in, 2);
    element->shared_states = unpack_texts(in, arena);
  }
}

void gw_models_pack(const gw_document *document, gw_text *out) {
  unsigned version = version_for(document);
  gw_pack_version(out, version);
  gw_pack_number(out, document->models.count);
  for (uint32_t i = 0; i < document->models.count; i++) {
    const gw_model *model = &document->models.items[i];
    gw_pack_text(out, model->id);
    gw_pack_text(out, model->name);
    gw_pack_text(out, model->start_element_id);
    pack_texts(out, model->actions);
    pack_texts(out, model->requirements);
    pack_texts(out, model->predefined_path);
    pack_elements(out, model->vertices, GW_VERTEX);
    pack_elements(out, model->edges, GW_EDGE);
    gw_pack_text(out, model->properties);
    if (version < VERSION_WITH_DATA) continue;
    gw_pack_number(out, model->dialect);
    pack_texts(out, model->invariants);
    pack_data_keys(out, model->vertices);
    pack_data_keys(out, model->edges);
  }
}

gw_document *gw_models_unpack(gw_reader in, gw_arena *arena) {
  gw_document *document = GW_NEW(arena, gw_document, 1);
  uint32_t version = gw_unpack_version(&in, VERSION_WITH_DATA);
  document->models.count = gw_unpack_count(&in);
  document->models.items = GW_NEW(arena, gw_model, document->models.count);
  for (uint32_t i = 0; i < document->models.count && !in.damaged; i++) {
    gw_model *model = &document->models.items[i];
    model->id = gw_unpack_text(&in);
    in.damaged |= !model->id;
    model->name = gw_unpack_text(&in);
    model->start_element_id = gw_unpack_text(&in);
    model->actions = unpack_texts(&in, arena);
    model->requirements = unpack_texts(&in, arena);
    model->predefined_path = unpack_texts(&in, arena);
    model->vertices = unpack_elements(&in, arena, GW_VERTEX);
    model->edges = unpack_elements(&in, arena, GW_EDGE);
    model->properties = gw_unpack_text(&in);
    if (version < VERSION_WITH_DATA) continue;
    model->dialect = (gw_dialect)gw_unpack_below(&in, GW_JAVASCRIPT + 1);
    model->has_dialect = model->dialect != GW_RHAI;
    model->invariants = unpack_texts(&in, arena);
    unpack_data_keys(&in, arena, model->vertices);
    unpack_data_keys(&in, arena, model->edges);
  }
  return in.damaged ? NULL : document;
}
