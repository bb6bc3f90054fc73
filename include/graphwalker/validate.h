/* What is wrong with a document, and what looks wrong. Findings are added to `findings`, in
 * `arena`. `generators` has one for each model, as gw_generators_of gives them. */
#ifndef GW_VALIDATE_H
#define GW_VALIDATE_H
#include "graphwalker/graph.h"

/* Adds all the issues, and the warnings that compiling met, in O(size). Returns whether there is no
 * issue. A model with no generator is one only if `needs_generator`. */
bool gw_validate(const gw_graph *graph, gw_strings generators, bool needs_generator,
                 gw_arena *arena, gw_findings *findings);

/* Adds an issue, and returns false, if a walk would end at once with nothing to cover. */
bool gw_validate_goals(const gw_graph *graph, gw_strings generators, gw_arena *arena,
                       gw_findings *findings);

/* Adds the warnings that take analysis, within a budget of work: unreachable elements, guards that
 * never open, traps, variables that nothing sets, weights that sum above 1. */
void gw_analyse(const gw_graph *graph, gw_arena *arena, gw_findings *findings);
/* Only those of them that are about scripts, in O(size). `written` is what `graph` was made from,
 * and tells whether a dialect was inferred. A variable that `global_data` names counts as set. */
void gw_analyse_scripts(const gw_graph *graph, const gw_document *written, const char *global_data,
                        gw_arena *arena, gw_findings *findings);
#endif
