#include "mcp/glossary.h"

#include <string.h>

#include "graphwalker/arena.h"

/* An agent pays for each of these in every tool that has it, so they are as short as can be. */
static const char *const descriptions[][2] = {
    {"actions", "Scripts, such as n++;"},
    {"avoid", "Elements not to walk."},
    {"blocked", "False walks blocked elements too."},
    {"dependency", "0 to 100."},
    {"dialect", "javascript or rhai."},
    {"draft_id", "A draft."},
    {"edge_id", "The edge."},
    {"element_id", "A vertex or an edge."},
    {"execution_id", "From start_execution."},
    {"expect", "An expression: the result."},
    {"expected_revision", "Fail unless it is current."},
    {"from_revision", "The first."},
    {"generator", "How to walk."},
    {"global_data", "A script that sets globals."},
    {"graphml", "A drawing's XML."},
    {"guard", "A condition."},
    {"id", "Unique in its model."},
    {"include_closed", "Closed ones too."},
    {"include_properties", "Add properties, actions and requirements."},
    {"invariants", "Expressions that always hold."},
    {"limit", "Items on a page."},
    {"model", "A GraphWalker JSON document."},
    {"model_id", "Which of several models."},
    {"name", "No spaces."},
    {"op", "The kind of edit."},
    {"optional", "A result that need never come."},
    {"parameters", "As for add_edge."},
    {"predefined_path_edge_ids", "For predefined_path."},
    {"properties", "Your own data."},
    {"requirements", "That it tests."},
    {"revision", "Of the draft."},
    {"shared_state", "Joins vertices across models."},
    {"shared_states", "Several of them."},
    {"source_vertex_id", "Where it starts."},
    {"start_element_id", "A vertex or an edge."},
    {"target_vertex_id", "Where it ends."},
    {"to_revision", "The last."},
    {"values", "Variables to set."},
    {"vertex_id", "The vertex."},
    {"weight", "0 to 1."},
};

const char *gw_usual_description(const char *argument) {
  for (size_t i = 0; i < GW_COUNT(descriptions); i++)
    if (strcmp(descriptions[i][0], argument) == 0) return descriptions[i][1];
  return NULL;
}
