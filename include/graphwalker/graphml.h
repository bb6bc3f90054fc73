/* Models as GraphML: drawn in yEd, in yEd Live or in another editor. A file is one model, unless it
 * has groups that say that they are models. docs/graphml.md has the rules. */
#ifndef GW_GRAPHML_H
#define GW_GRAPHML_H
#include "graphwalker/error.h"
#include "graphwalker/model.h"
#include "graphwalker/text.h"

typedef struct {
  const char *bytes;
  size_t size;
  const char *name; /* For the model; may be NULL. */
  bool decoded;     /* The bytes are UTF-8, whatever encoding the XML declares. */
} gw_graphml;

/* The document is in `arena`, and `warnings` gets a line for each decoration that was left out.
 * Fails with GW_INVALID_MODEL, naming the line, the element and the label. */
gw_document *gw_document_from_graphml(gw_arena *arena, const gw_graphml *graphml,
                                      gw_strings *warnings, gw_error *err);

/* Adds a drawing for yEd that reads back as the same document. Fails with GW_INVALID_MODEL if an
 * element cannot be drawn, as when an edge leads nowhere. O(size). */
bool gw_document_to_graphml(gw_text *out, const gw_document *document, gw_error *err);
#endif
