/* The tools of executions, and the pieces that they share. */
#ifndef GW_MCP_RUNS_H
#define GW_MCP_RUNS_H
#include "graphwalker/runs.h"
#include "graphwalker/walk_json.h"
#include "mcp/tool.h"

extern const gw_tool gw_execution_tools[], gw_step_tools[], gw_status_tools[];

/* The run that the argument `execution_id` names. */
static inline gw_run *gw_arg_run(gw_call *call, const cJSON *args, gw_error *err) {
  return gw_run_open(call->store, gw_arg_string(args, "execution_id"), err);
}

/* source.c: the document of `model`, or of `draft_id` and `revision`, which it notes in `options`;
 * and the options of a walk on the graph of that document. */
const gw_document *gw_arg_document(gw_call *call, const cJSON *args, gw_run_options *options,
                                   gw_error *err);
bool gw_arg_walk(gw_call *call, const cJSON *args, const gw_document *document,
                 const gw_graph *graph, gw_walk_options *walk, gw_error *err);

/* elements.c: elements on the wire. */

/* Finds elements by id, by name, or by either after "MODEL/". Start with the first two fields. */
typedef struct {
  const gw_graph *graph;
  gw_arena *arena;
  gw_table names; /* Built when the first name is looked up. */
  uint32_t *first_named, *second_named;
} gw_finder;

/* Each fails with GW_INVALID_ELEMENT unless every reference means exactly one element. */
bool gw_find_element(gw_finder *finder, const char *reference, uint32_t *element, gw_error *err);
bool gw_arg_elements(gw_finder *finder, const cJSON *args, const char *name, gw_indexes *elements,
                     gw_error *err); /* Strings, or objects with `id` and `model_id`. */
/* By id or by name; fails with GW_INVALID_INPUT. */
bool gw_find_model(const gw_graph *graph, const char *reference, uint32_t *model, gw_error *err);
/* The row of such an argument. */
extern const gw_field gw_reference_shape[];
#define GW_ELEMENTS(name, description) \
  GW_FIELD(name, OBJECTS, OPTIONAL, description, .fields = gw_reference_shape, .or_string = true)

extern const gw_field gw_element_shape[]; /* Of gw_element_json. */

/* The same with the number of the step. */
extern const gw_field gw_step_place_shape[];
cJSON *gw_step_place_json(const gw_graph *graph, gw_step step);

extern const gw_field gw_verdict_shape[];
void gw_add_verdict(cJSON *object, const gw_graph *graph, const gw_verdict *verdict);

/* admission.c: fails with GW_INVALID_MODEL if the graph cannot run, and otherwise puts what
 * validation found in the call's warnings. Unless the generators are those `in_draft`, one that is
 * missing or does not parse is left for gw_walk_new, which calls it GW_INVALID_GENERATOR. */
bool gw_admit(gw_call *call, const gw_graph *graph, const gw_walk_options *walk, bool in_draft,
              gw_error *err);
#endif
