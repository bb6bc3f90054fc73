/* Compiles all scripts and parameters of a graph whose elements are connected, and finds the edges
 * that are results of one action. What is wrong is added to the graph's findings. O(size). */
#ifndef GW_GRAPH_SCRIPTS_H
#define GW_GRAPH_SCRIPTS_H
#include "graphwalker/graph.h"

/* `fields` is for gw_program_split. */
void gw_compile_scripts(gw_graph *graph, gw_strings tests, const gw_table *fields, gw_arena *arena);
#endif
