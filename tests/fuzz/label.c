/* The text on a yEd node or edge; or, if it begins with '<', a whole drawing. */
#include "model/graphml/label.h"

#include "fuzz/fuzz.h"
#include "graphwalker/graphml.h"
#include "graphwalker/inference.h"

static bool read_drawing(gw_arena *arena, const char *text, size_t size) {
  gw_strings warnings = {0};
  gw_error err;
  const gw_document *document =
      gw_document_from_graphml(arena, &(gw_graphml){text, size, "M", false}, &warnings, &err);
  if (!document) return refused(&err, "");
  for (uint32_t i = 0; i < warnings.count; i++)
    PROMISE(is_utf8(warnings.items[i]), "%s", warnings.items[i]);
  check_round_trip(arena, document);
  return true;
}

/* Whatever a label gives must be fit for a model file. */
static bool read_label(gw_arena *arena, const char *text, gw_kind kind) {
  gw_label label;
  gw_error err;
  if (!gw_label_parse(arena, text, kind, &label, &err)) return refused(&err, text);
  label.element.id = "element";
  gw_model model = {.id = "model", .actions = {&label.init, label.init != NULL, 0}};
  GW_PUSH(arena, kind == GW_EDGE ? &model.edges : &model.vertices, label.element);
  gw_document document = {.models = {&model, 1, 0}};
  gw_infer_dialects(&document, GW_RHAI);
  check_round_trip(arena, &document);
  return true;
}

static bool run(gw_arena *arena, const char *text, size_t size) {
  if (*text == '<') return read_drawing(arena, text, size);
  if (!is_utf8(text)) return false; /* libxml2 lets no such label through. */
  bool vertex = read_label(arena, text, GW_VERTEX);
  return read_label(arena, text, GW_EDGE) || vertex;
}

const fuzz_target fuzz_label = {"label", run, false};
