/* Spells a toy as a model document. An element's id is its index. */
#include <string.h>

#include "toy.h"

const char *toy_variable(gw_arena *arena, uint32_t slot) {
  bool global = slot / TOY_LOCALS == TOY_MODELS;
  return gw_format(arena, "%s%c", global ? "global." : "", 'x' + (int)(slot % TOY_LOCALS));
}

const char *toy_assignment(gw_arena *arena, const toy *t, uint32_t slot, uint32_t value) {
  const char *name = toy_variable(arena, slot);
  if (t->types[slot] == FLAG) return gw_format(arena, "%s = %s;", name, value ? "true" : "false");
  return gw_format(arena, "%s = %u;", name, value);
}

static const char *action_text(gw_arena *arena, const toy *t, toy_action action) {
  const char *name = toy_variable(arena, action.slot);
  if (action.verb == SET) return toy_assignment(arena, t, action.slot, action.operand);
  if (action.verb == COPY)
    return gw_format(arena, "%s = %s;", name, toy_variable(arena, action.operand));
  if (t->types[action.slot] == FLAG) return gw_format(arena, "%s = !%s;", name, name);
  if (t->types[action.slot] == TALLY) return gw_format(arena, "%s += 1;", name);
  return gw_format(arena, "%s = (%s + 1) %% %d;", name, name, TOY_VALUES);
}

static const char *term_text(gw_arena *arena, const toy *t, toy_term term) {
  static const char *const signs[] = {
      [EQUAL] = "==", [UNEQUAL] = "!=", [BELOW] = "<", [AT_LEAST] = ">="};
  const char *name = toy_variable(arena, term.slot);
  if (t->types[term.slot] == FLAG) return gw_format(arena, "%s%s", term.value ? "" : "!", name);
  return gw_format(arena, "%s %s %u", name, signs[term.test], term.value);
}

static const char *guard_text(gw_arena *arena, const toy *t, const toy_element *e) {
  if (e->guard[0].test == ALWAYS) return NULL;
  const char *first = term_text(arena, t, e->guard[0]);
  if (e->guard[1].test == ALWAYS) return first;
  return gw_format(arena, "%s %s %s", first, e->either ? "||" : "&&",
                   term_text(arena, t, e->guard[1]));
}

static const char *id_text(gw_arena *arena, uint32_t element) {
  return element == GW_NONE ? NULL : gw_format(arena, "%u", element);
}

static gw_element spell_element(gw_arena *arena, const toy *t, uint32_t index) {
  const toy_element *e = &t->elements[index];
  gw_element element = {.id = id_text(arena, index),
                        .name = gw_format(arena, "%c_%u", e->is_edge ? 'e' : 'v', e->name),
                        .guard = guard_text(arena, t, e),
                        .dependency = (int32_t)e->dependency,
                        .has_dependency = e->dependency > 0};
  if (e->is_edge) {
    element.source_id = id_text(arena, e->source);
    element.target_id = id_text(arena, e->target);
  }
  if (e->shared_state)
    GW_PUSH(arena, &element.shared_states, gw_format(arena, "S%u", e->shared_state));
  if (e->requirement)
    GW_PUSH(arena, &element.requirements, gw_format(arena, "R%u.%u", e->model, e->requirement));
  for (size_t i = 0; i < GW_COUNT(e->actions); i++)
    if (e->actions[i].verb != NOTHING)
      GW_PUSH(arena, &element.actions, action_text(arena, t, e->actions[i]));
  return element;
}

gw_document *toy_document(gw_arena *arena, const toy *t, const char *generator) {
  gw_document *document = GW_NEW(arena, gw_document, 1);
  bool sweeps = strcmp(generator, "new_york_street_sweeper") == 0;
  for (uint32_t m = 0; m < t->model_count; m++) {
    gw_model model = {
        .id = gw_format(arena, "m%u", m),
        .name = gw_format(arena, "M%u", m),
        .generator = gw_format(arena, "%s(%s)", generator, sweeps ? "" : t->conditions[m]->text),
        .start_element_id = id_text(arena, t->start[m])};
    for (uint32_t slot = 0; slot < TOY_SLOTS; slot++)
      if (slot / TOY_LOCALS == m || (m == 0 && slot / TOY_LOCALS == TOY_MODELS))
        GW_PUSH(arena, &model.actions, toy_assignment(arena, t, slot, t->first_values[slot]));
    GW_PUSH(arena, &document->models, model);
  }
  for (uint32_t i = 0; i < t->element_count; i++) {
    gw_model *model = &document->models.items[t->elements[i].model];
    gw_elements *list = t->elements[i].is_edge ? &model->edges : &model->vertices;
    GW_PUSH(arena, list, spell_element(arena, t, i));
  }
  return document;
}
