/* A walk written down, with all that it takes to walk it again from fresh data. */
#ifndef GW_TRACE_H
#define GW_TRACE_H
#include "graphwalker/walk.h"

typedef struct {
  gw_indexes steps;     /* The element of each. */
  gw_data_calls calls;  /* In order. */
  gw_strings arguments; /* As `path_arguments` in walk.h: empty, or JSON or NULL for each step. */
} gw_trace;

static inline const char *gw_trace_arguments(gw_trace trace, uint32_t index) {
  return index < trace.arguments.count ? trace.arguments.items[index] : NULL;
}

/* Borrows `arguments`, which may be NULL. */
static inline void gw_trace_push(gw_arena *arena, gw_trace *trace, uint32_t element,
                                 const char *arguments) {
  while (arguments && trace->arguments.count < trace->steps.count)
    GW_PUSH(arena, &trace->arguments, NULL);
  if (arguments || trace->arguments.count) GW_PUSH(arena, &trace->arguments, arguments);
  GW_PUSH(arena, &trace->steps, element);
}

/* Makes `options` take exactly these steps, of which there must be one. The data calls are the
 * caller's to make. */
static inline void gw_trace_follow(gw_trace trace, gw_walk_options *options) {
  options->has_start = true;
  options->start = trace.steps.items[0];
  options->path = trace.steps;
  options->path_arguments = trace.arguments;
}
#endif
