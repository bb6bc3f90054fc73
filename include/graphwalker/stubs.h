/* Source code with a method for each name in a document. */
#ifndef GW_STUBS_H
#define GW_STUBS_H
#include "graphwalker/error.h"
#include "graphwalker/model.h"
#include "graphwalker/text.h"

/* By a template of GraphWalker for Java, once for each model. Fails with GW_INVALID_INPUT if it
 * lacks its marks. */
bool gw_stubs_from_template(gw_text *out, const gw_document *document, const char *template_text,
                            gw_error *err);

/* A whole program for `graphwalker run`, whose steps do nothing. `name` is "python",
 * "javascript" or "java", in any letter case; false for another. */
bool gw_stubs_in_language(gw_text *out, const gw_document *document, const char *name);
#endif
