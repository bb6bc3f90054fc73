/* Where a model's elements go in a drawing. A vertex keeps the position in its properties; the
 * others stand in rows by their distance from the start (breadth-first search). O(size). */
#ifndef GW_LAYOUT_H
#define GW_LAYOUT_H
#include "graphwalker/json.h"
#include "graphwalker/model.h"

enum { GW_NODE_WIDTH = 160, GW_NODE_HEIGHT = 40 };

typedef struct {
  double x, y;
} gw_point;

typedef struct {
  uint32_t source, target; /* Vertices; their number stands for Start, or no vertex. */
  gw_point bends[2];       /* They keep apart the edges that join the same two vertices. */
  unsigned bend_count;
} gw_yed_line;

typedef struct {
  gw_point *corners;  /* Top left, by vertex and then of Start. */
  gw_yed_line *lines; /* By edge. */
  double right;       /* Where the next model may begin. */
} gw_yed_layout;

/* Rows begin at `left`. Fails with GW_INVALID_MODEL if an id repeats or an edge has no target. */
bool gw_layout_make(gw_arena *arena, const gw_model *model, double left, gw_yed_layout *layout,
                    gw_error *err);
/* Whether the properties, which may be NULL, have the numbers `x` and `y`. */
bool gw_position_in(const cJSON *properties, gw_point *position);
#endif
