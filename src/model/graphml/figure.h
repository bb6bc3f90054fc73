/* What one node or edge of a drawing says: its label and its properties, as an element. */
#ifndef GW_FIGURE_H
#define GW_FIGURE_H
#include "model/graphml/drawing.h"
#include "model/graphml/key_properties.h"
#include "model/graphml/label.h"

typedef struct {
  gw_arena *arena;   /* For elements. */
  gw_arena *scratch; /* Holds the drawing, and is the arena of gw_json_use. */
  gw_arena json;     /* For one figure. The owner frees it. */
  gw_yed_drawing drawing;
  uint32_t *listed_in; /* By property name: the last of `listings` that had it. */
  uint32_t listings;
  gw_error *err;
} gw_figure_reader;

/* Readies a reader whose drawing has been read, and gives each plain figure its label. */
bool gw_figures_prepare(gw_figure_reader *reader);

/* Its own properties, then the defaults of the others; for NULL, those of the graph. The list is in
 * `json`, which the next gw_figure_read resets. */
gw_properties gw_figure_properties(gw_figure_reader *reader, const gw_figure *figure);
/* What the figure's `gw.id` says, or NULL. */
const char *gw_figure_own_id(gw_figure_reader *reader, const gw_figure *figure);

/* Gives the element but for its id and ends. What the figure says of its model, as INIT does, is
 * added to the object `model_keys`. Fails, naming the figure. */
bool gw_figure_read(gw_figure_reader *reader, const gw_figure *figure, cJSON *model_keys,
                    gw_label *label);

/* "line 3, node 'n1', label "v_A"", in `scratch`. */
const char *gw_figure_place(const gw_figure_reader *reader, const gw_figure *figure);
/* Puts that before the reader's error, and returns false. */
bool gw_figure_blame(const gw_figure_reader *reader, const gw_figure *figure);
#endif
