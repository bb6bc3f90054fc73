/* The text on a node or an edge in yEd: optional fields in any order, as in
 * `e_Pay [total > 0] / paid = true; weight=0.3`. O(length). */
#ifndef GW_LABEL_H
#define GW_LABEL_H
#include "graphwalker/error.h"
#include "graphwalker/model.h"

typedef struct {
  gw_element element; /* With no id, ends or properties. */
  const char *init;   /* A vertex's script for the whole model, or NULL. */
  bool is_start;      /* It marks where the walk begins, and is no vertex. */
} gw_label;

/* Copies what it keeps into `arena`. The error says what is wrong, but not in which label. */
bool gw_label_parse(gw_arena *arena, const char *text, gw_kind kind, gw_label *label,
                    gw_error *err);
#endif
