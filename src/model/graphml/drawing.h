/* What a GraphML file shows, before any meaning is given to it: nodes and edges of all depths, in
 * file order. Read in one pass, with no tree, no network and no entities. */
#ifndef GW_DRAWING_H
#define GW_DRAWING_H
#include "graphwalker/graphml.h"
#include "graphwalker/table.h"

typedef enum {
  GW_PLAIN_FIGURE, /* It has none of the graphics of yEd for desktop. */
  GW_SHAPE,
  GW_PICTURE, /* A shape that people also use as decoration: clip art, or a UML class. */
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
  uint32_t group;                                   /* The nearest around it, or GW_NONE. */
  const char *id, *source, *target, *label, *x, *y; /* Each may be NULL. */
  gw_properties properties;
} gw_figure;

enum { GW_GRAPH_DEFAULTS = GW_EDGE + 1 };

typedef struct {
  GW_LIST(gw_figure) figures;
  gw_table property_names;
  gw_properties properties;                      /* Of the outermost graph. */
  gw_properties defaults[GW_GRAPH_DEFAULTS + 1]; /* By gw_kind, and then the graph's. */
} gw_yed_drawing;

bool gw_drawing_read(gw_arena *arena, const gw_graphml *graphml, gw_yed_drawing *drawing,
                     gw_error *err);

static inline const char *gw_property_name(const gw_yed_drawing *drawing, gw_property property) {
  return drawing->property_names.keys.items[property.name].text;
}
#endif
