#include "engine/graph/findings.h"

#include <string.h>

const char *gw_model_label(const gw_graph *graph, uint32_t model) {
  const gw_model *written = graph->models[model].written;
  return written->name && *written->name ? written->name : written->id;
}

const char *gw_element_label(const gw_graph *graph, uint32_t element) {
  const gw_element *written = graph->elements[element].written;
  return written->name && *written->name ? written->name : written->id;
}

const char *gw_graph_place(const gw_graph *graph, uint32_t element, gw_arena *arena) {
  const gw_graph_element *at = &graph->elements[element];
  const char *label = gw_element_label(graph, element);
  const char *place = gw_format(arena, "model '%s', %s '%s'", gw_model_label(graph, at->model),
                                gw_kind_name(at->kind), label);
  if (!strcmp(label, at->written->id)) return place;
  return gw_format(arena, "%s (%s)", place, at->written->id);
}

GW_PRINTF(4, 0)
static void note(const gw_notes *notes, gw_severity severity, const char *place, const char *format,
                 va_list arguments) {
  const char *cause = gw_vformat(notes->arena, format, arguments);
  GW_PUSH(notes->arena, notes->findings,
          (gw_finding){severity, gw_format(notes->arena, "%s: %s", place, cause)});
}

void gw_note_element(const gw_notes *notes, gw_severity severity, uint32_t element,
                     const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  note(notes, severity, gw_graph_place(notes->graph, element, notes->arena), format, arguments);
  va_end(arguments);
}

void gw_note_model(const gw_notes *notes, gw_severity severity, uint32_t model, const char *format,
                   ...) {
  const char *place = gw_format(notes->arena, "model '%s'", gw_model_label(notes->graph, model));
  va_list arguments;
  va_start(arguments, format);
  note(notes, severity, place, format, arguments);
  va_end(arguments);
}

const char *gw_suggest_id(const gw_graph *graph, uint32_t model, const char *name,
                          gw_arena *arena) {
  const gw_model *written = graph->models[model].written;
  const gw_elements lists[] = {written->vertices, written->edges};
  for (size_t k = 0; k < GW_COUNT(lists); k++) {
    for (uint32_t i = 0; i < lists[k].count; i++) {
      const gw_element *it = &lists[k].items[i];
      if (it->id && it->name && strcmp(it->name, name) == 0 && strcmp(it->id, name) != 0)
        return gw_format(arena, "; it is the name of the %s with the id '%s'",
                         k ? "edge" : "vertex", it->id);
    }
  }
  return "";
}

const char *gw_note_suggest_id(const gw_notes *notes, uint32_t model, const char *name) {
  enum { MOST_SUGGESTIONS = 200 };
  return notes->findings->count < MOST_SUGGESTIONS
             ? gw_suggest_id(notes->graph, model, name, notes->arena)
             : "";
}
