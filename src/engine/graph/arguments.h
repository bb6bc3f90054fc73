/* The arguments of a move, to and from the JSON object that clients see. */
#ifndef GW_GRAPH_ARGUMENTS_H
#define GW_GRAPH_ARGUMENTS_H
#include "engine/graph/move.h"

void gw_arguments_print(gw_text *out, const gw_signature *signature, const gw_value *arguments);
/* One for each step that gw_steps_of gives, or NULL where it has none; empty if no step has any. */
gw_strings gw_arguments_of_steps(gw_arena *arena, const gw_graph *graph, gw_moves moves);

/* For any element; they are NULL if it has no parameters. Fails with GW_INVALID_INPUT unless there
 * is one for each parameter, within its domain. A scripted list is left to the stepper. */
bool gw_arguments_parse(gw_arena *arena, const gw_graph *graph, uint32_t element, const char *text,
                        const gw_value **arguments, gw_error *err);

/* Borrows nothing but from the graph. */
gw_value *gw_arguments_copy(gw_arena *arena, const gw_signature *signature,
                            const gw_value *arguments);
static inline gw_move gw_move_copy(gw_arena *arena, const gw_graph *graph, gw_move move) {
  if (move.arguments)
    move.arguments =
        gw_arguments_copy(arena, graph->elements[move.element].signature, move.arguments);
  return move;
}
#endif
