/* The classes of an edge's parameters.
 *
 * Those of a list are its values. Those of a range are its ends, its middle, and the points on both
 * sides of each boundary in the guard. A boundary that moves with the data or with other arguments,
 * as in `amount <= balance`, has classes that move with it. Boundaries are found by running the
 * guard (search/boundaries.h). */
#ifndef GW_ARGUMENT_CLASSES_H
#define GW_ARGUMENT_CLASSES_H
#include "engine/search/boundaries.h"

typedef enum { GW_CLASS_OF_VALUE, GW_CLASS_OF_POINT, GW_CLASS_OF_BOUNDARY } gw_class_kind;

typedef struct {
  gw_class_kind kind;
  gw_value value; /* A member; of a boundary, with some data. */
  int64_t point;  /* Of that member, in a range. */
  /* Of a boundary: a comparison, which time the guard makes it, and its number among those of the
   * parameter. `side` is the step from a member to the boundary, or 0 if the two sides are equal.
   */
  const void *site;
  uint32_t occurrence, number;
  int side;
} gw_class;
typedef GW_LIST(gw_class) gw_class_list;

/* Tests the guard of one edge with one set of data. What it gives is in its machine's heap. */
gw_prober *gw_guard_prober_new(gw_arena *arena, const gw_graph *graph, uint32_t edge,
                               const gw_value *slots, gw_machine *machine);

/* Whether the guard or a scripted list decides which values the parameter may have. */
bool gw_is_constrained(const gw_graph_element *edge, uint32_t parameter);

typedef GW_LIST(const gw_value *) gw_data_samples; /* The slots, in each. */

/* By parameter, in `arena`, from some data that the edge is reached with; there must be one. */
gw_class_list *gw_classes_find(gw_arena *arena, const gw_graph *graph, uint32_t edge,
                               gw_data_samples samples);

/* Whether the argument is in the class. Only a boundary's needs a prober. */
bool gw_class_has(const gw_class *class, const gw_signature *signature, const gw_value *arguments,
                  uint32_t parameter, gw_prober *prober);
/* Arguments with one class each; NULL if it finds none. The guard may close them. */
const gw_value *gw_arguments_in(gw_prober *prober, const gw_class *const *classes);

void gw_class_describe(const gw_class *class, const gw_graph_parameter *parameter, gw_text *out);
#endif
