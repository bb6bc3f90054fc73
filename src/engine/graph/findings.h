/* Adds findings that start with their place. */
#ifndef GW_FINDINGS_H
#define GW_FINDINGS_H
#include "graphwalker/graph.h"

typedef struct {
  const gw_graph *graph;
  gw_arena *arena;
  gw_findings *findings;
} gw_notes;

void gw_note_element(const gw_notes *notes, gw_severity severity, uint32_t element,
                     const char *format, ...) GW_PRINTF(4, 5);
void gw_note_model(const gw_notes *notes, gw_severity severity, uint32_t model, const char *format,
                   ...) GW_PRINTF(4, 5);

/* The name, or the id if there is none. */
const char *gw_model_label(const gw_graph *graph, uint32_t model);
const char *gw_element_label(const gw_graph *graph, uint32_t element);
#endif
