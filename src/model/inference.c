#include "graphwalker/inference.h"

#include "graphwalker/parameters.h"

static gw_dialect_evidence stronger(gw_dialect_evidence one, gw_dialect_evidence other) {
  return one > other ? one : other;
}

static gw_dialect_evidence of_script(const char *source) {
  unsigned spellings = source ? gw_script_spellings(source) : 0;
  if (spellings & GW_RHAI_SPELLING) return GW_RHAI_EVIDENCE;
  if (spellings & GW_DEFINES_RHAI_NAME) return GW_OWN_NAME_EVIDENCE;
  if (spellings & GW_USES_RHAI_NAME) return GW_RHAI_NAME_EVIDENCE;
  return spellings ? GW_JAVASCRIPT_EVIDENCE : GW_NO_EVIDENCE;
}

static gw_dialect_evidence of_scripts(gw_strings sources) {
  gw_dialect_evidence evidence = GW_NO_EVIDENCE;
  for (uint32_t i = 0; i < sources.count; i++)
    evidence = stronger(evidence, of_script(sources.items[i]));
  return evidence;
}

static gw_dialect_evidence of_parameters(const char *text) {
  gw_dialect_evidence evidence = GW_NO_EVIDENCE;
  if (!text) return evidence;
  gw_arena scratch = {0};
  gw_parameters parameters;
  gw_error reported_by_validation;
  gw_parameters_parse(&scratch, text, &parameters, &reported_by_validation);
  for (uint32_t i = 0; i < parameters.count; i++)
    evidence = stronger(evidence, of_script(parameters.items[i].script));
  gw_arena_free(&scratch);
  return evidence;
}

gw_dialect_evidence gw_element_evidence(const gw_element *element) {
  return stronger(stronger(of_script(element->guard), of_scripts(element->actions)),
                  stronger(of_script(element->expect), of_parameters(element->parameters)));
}

gw_dialect_evidence gw_model_evidence(const gw_model *model) {
  if (model->has_dialect)
    return model->dialect == GW_RHAI ? GW_RHAI_EVIDENCE : GW_JAVASCRIPT_EVIDENCE;
  return stronger(of_scripts(model->actions), of_scripts(model->invariants));
}

static gw_dialect_evidence of_elements(gw_elements elements, gw_dialect_evidence evidence) {
  for (uint32_t i = 0; i < elements.count && evidence != GW_RHAI_EVIDENCE; i++)
    evidence = stronger(evidence, gw_element_evidence(&elements.items[i]));
  return evidence;
}

gw_dialect gw_inferred_dialect(const gw_document *document, gw_dialect otherwise) {
  gw_dialect_evidence evidence = GW_NO_EVIDENCE;
  for (uint32_t i = 0; i < document->models.count; i++) {
    const gw_model *model = &document->models.items[i];
    evidence = stronger(evidence, gw_model_evidence(model));
    evidence = of_elements(model->edges, of_elements(model->vertices, evidence));
  }
  return gw_dialect_from(evidence, otherwise);
}

void gw_infer_dialects(gw_document *document, gw_dialect otherwise) {
  gw_model *models = document->models.items;
  uint32_t i = 0, count = document->models.count;
  while (i < count && models[i].has_dialect) i++;
  gw_dialect inferred = i < count ? gw_inferred_dialect(document, otherwise) : otherwise;
  for (; i < count; i++)
    if (!models[i].has_dialect) models[i].dialect = inferred;
}
