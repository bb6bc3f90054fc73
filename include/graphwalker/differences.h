/* For a model whose dialect was inferred to be JavaScript: which scripts would mean something else
 * in Rhai, the dialect of models that name none and show none. It finds what a few runs can find.
 */
#ifndef GW_DIFFERENCES_H
#define GW_DIFFERENCES_H
#include "graphwalker/script.h"

/* Takes the scripts of one model, its own actions first. Gives a clause for each that differs, such
 * as "n is `3.5`, where Rhai gives `3`", and NULL for the others. */
const char **gw_dialect_differences(gw_scripts scripts, gw_arena *arena);
#endif
