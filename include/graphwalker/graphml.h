/* Models drawn in yEd. One file is one model, with no generator. */
#ifndef GW_GRAPHML_H
#define GW_GRAPHML_H
#include "graphwalker/error.h"
#include "graphwalker/model.h"

typedef struct {
  const char *bytes;
  size_t size;
  const char *name; /* For the model; may be NULL. */
  bool decoded;     /* The bytes are UTF-8, whatever encoding the XML declares. */
} gw_graphml;

/* The document is in `arena`, and `warnings` gets a line for each thing that was left out.
 * Fails with GW_INVALID_MODEL, naming the line, the element and the label. */
gw_document *gw_document_from_graphml(gw_arena *arena, const gw_graphml *graphml,
                                      gw_strings *warnings, gw_error *err);
#endif
