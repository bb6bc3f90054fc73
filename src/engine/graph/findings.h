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

/* For the end of a message on an unknown id: which id is meant if it is an element's name, or "".
 * O(elements of the model). */
const char *gw_suggest_id(const gw_graph *graph, uint32_t model, const char *name, gw_arena *arena);
/* The same, but "" once there are many findings, so that their time stays linear. */
const char *gw_note_suggest_id(const gw_notes *notes, uint32_t model, const char *name);
#endif
