/* What a yEd file shows, before any meaning is given to it: nodes and edges of all depths, in file
 * order. Read in one pass, with no tree, no network and no entities. */
#ifndef GW_DRAWING_H
#define GW_DRAWING_H
#include "graphwalker/graphml.h"
#include "graphwalker/table.h"

typedef enum {
  GW_UNKNOWN_FIGURE, /* Not drawn with any of yEd's ordinary shapes or lines. */
  GW_SHAPE,
  GW_NOTE,
  GW_GROUP,
} gw_figure_form;

typedef struct {
  uint32_t name; /* In the drawing's `property_names`. */
  const char *value;
} gw_property;
typedef GW_LIST(gw_property) gw_properties;

typedef struct {
  gw_kind kind;
  gw_figure_form form;
  int line;
  const char *id, *source, *target, *label, *x, *y; /* Each may be NULL. */
  gw_properties properties;
} gw_figure;

typedef struct {
  GW_LIST(gw_figure) figures;
  gw_table property_names;
  gw_properties defaults[2]; /* By gw_kind. */
} gw_drawing;

bool gw_drawing_read(gw_arena *arena, const gw_graphml *graphml, gw_drawing *drawing,
                     gw_error *err);
#endif
