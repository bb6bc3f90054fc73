/* What a diagram shows, apart from any syntax. Ids are ours, so only labels need escaping. */
#ifndef GW_PICTURE_H
#define GW_PICTURE_H
#include "report/section.h"

typedef enum {
  GW_SHAPE_VERTEX,
  GW_SHAPE_START,   /* The dot that a start edge, or the arrow to a start vertex, comes from. */
  GW_SHAPE_MISSING, /* What an edge names, although its model has no such vertex. */
  GW_SHAPE_SHARED,  /* Joins the vertices of one shared state. */
} gw_shape;

typedef struct {
  const char *id, *label;
  gw_shape shape;
  gw_mark mark;
} gw_node;
typedef GW_LIST(gw_node) gw_nodes;

typedef struct {
  const char *id; /* NULL unless it is an edge of the model. */
  const char *from, *to, *label;
  gw_mark mark;
  bool nested; /* One of several loops at its vertex. */
  bool shared; /* From a vertex to its shared state; it has no direction. */
} gw_link;

typedef struct {
  const char *label;
  gw_nodes nodes;
} gw_frame;

typedef enum {
  GW_LAYERS_DOWNWARD,
  GW_LAYERS_SIDEWAYS,
  GW_SPREAD, /* By forces: compact and quick, but it leaves no room for the names of edges. */
} gw_layout;

/* Start with `{.arena = arena}`. */
typedef struct {
  gw_arena *arena;
  GW_LIST(gw_frame) frames; /* One for each model. */
  gw_nodes shared_states;
  GW_LIST(gw_link) links;
  uint32_t edge_count; /* The links that have an id. */
  gw_layout layout;    /* Adding a model chooses one that suits the size. */
} gw_picture;

/* The same in diagrams and in the page. */
const char *gw_element_anchor(gw_arena *arena, const gw_section *section, uint32_t element);

void gw_picture_add_model(gw_picture *picture, const gw_section *section, uint32_t model);
/* All its models, and the shared states that join them. */
void gw_picture_add_section(gw_picture *picture, const gw_section *section);
#endif
