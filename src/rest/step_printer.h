/* The JSON of each step of `offline` and `online`, in the shape that GraphWalker for Java has. What
 * depends only on the element is made once, so a plain step costs one copy. */
#ifndef GW_STEP_PRINTER_H
#define GW_STEP_PRINTER_H
#include "graphwalker/walk.h"

typedef struct gw_step_printer gw_step_printer;

typedef struct {
  bool verbose, unvisited;
  /* As Java's REST service: values as in values.h, no globals, and a model's name as a class's. */
  bool as_rest;
} gw_step_style;

/* It lives in `arena`, and borrows `graph`. The walks that it gets are of the same document. */
gw_step_printer *gw_step_printer_new(gw_arena *arena, const gw_graph *graph, gw_step_style style);
void gw_step_printer_free(gw_step_printer *printer);
/* Adds the line for the walk's latest step, marked as a reset if it is one or `reset` says so. */
void gw_print_step(gw_step_printer *printer, const gw_walk *walk, bool reset, gw_text *out);
/* The same without the braces, for a walk that need not be the one of the last call. */
void gw_print_step_members(gw_step_printer *printer, const gw_walk *walk, gw_text *out);
#endif
