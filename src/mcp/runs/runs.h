/* The tools of executions, and the pieces that they share. */
#ifndef GW_MCP_RUNS_H
#define GW_MCP_RUNS_H
#include "graphwalker/walk_json.h"
#include "mcp/files.h"
#include "service/source.h"

extern const gw_tool gw_execution_tools[], gw_step_tools[], gw_status_tools[];

/* source.c: `model`, `file`, or `draft_id` and `revision`; and with that, how to walk it. */
bool gw_arg_source(gw_call *call, const cJSON *args, gw_model_source *source, gw_error *err);
bool gw_arg_walk(gw_call *call, const cJSON *args, gw_walk_request *walk, gw_error *err);

/* elements.c: elements on the wire. */

/* Strings, or objects with `id` and `model_id`. */
gw_references gw_arg_references(gw_arena *arena, const cJSON *args, const char *name);
/* The row of such an argument. */
extern const gw_field gw_reference_shape[], gw_path_entry_shape[];
#define GW_ELEMENTS(name, description) \
  GW_FIELD(name, OBJECTS, OPTIONAL, description, .fields = gw_reference_shape, .or_string = true)

extern const gw_field gw_element_shape[]; /* Of gw_element_json. */

/* The same with its arguments, which are JSON or NULL. */
extern const gw_field gw_walked_shape[];
cJSON *gw_walked_json(const gw_graph *graph, uint32_t element, const char *arguments);

/* The same with the number of the step and what it expects. */
extern const gw_field gw_step_place_shape[];
cJSON *gw_step_place_json(const gw_graph *graph, gw_step step);

extern const gw_field gw_expectation_shape[];
void gw_add_expectation(cJSON *object, const gw_step *step);

extern const gw_field gw_verdict_shape[];
void gw_add_verdict(cJSON *object, const gw_graph *graph, const gw_verdict *verdict);
#endif
