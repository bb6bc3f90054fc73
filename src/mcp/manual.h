/* What the server offers an agent to read: pages of the manual as resources, compiled in from
 * docs/, and one prompt. Each function gives the members of a result, as JSON text in `arena`. */
#ifndef GW_MANUAL_H
#define GW_MANUAL_H
#include "graphwalker/json.h"

/* For the client's model, at the start. It is put into JSON as it is. */
#define GW_INSTRUCTIONS                                                                      \
  "Model-based testing: describe a system as a graph, and ask what to test next. Edges are " \
  "actions and vertices are states to check. The resources give the model format; read "     \
  "model-format.md and data.md before you write one. Pass a model to start_execution, or "   \
  "build a draft first. To find bugs, give edges parameters and expect, and use the "        \
  "generator explore(length(200)). Then call next_step with edges 10, perform or check its " \
  "steps in order in the real system, and repeat until completed is true. Asking again "     \
  "passes them all, so do every one first. At the first that differs from expected, call "   \
  "report_failure with its step. If the last has alternatives, send what the system showed " \
  "as observed. After a failure, shrink_failure finds the shortest way to it."

const char *gw_resources_list(gw_arena *arena);
const char *gw_resource_read(gw_arena *arena, const char *uri); /* NULL if there is no such. */
const char *gw_prompts_list(void);
/* NULL if there is no such. `arguments` may be NULL. */
const char *gw_prompt_get(gw_arena *arena, const char *name, const cJSON *arguments);

typedef struct {
  const char *name, *text;
} gw_manual_page;
extern const gw_manual_page gw_manual_pages[]; /* A NULL name ends them. */
#endif
