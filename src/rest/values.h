/* Values as the REST service of GraphWalker for Java shows them: `(2)[1, "a"]` and `{k: 1}`. Unlike
 * there, nothing is cut short. */
#ifndef GW_REST_VALUES_H
#define GW_REST_VALUES_H
#include "graphwalker/data.h"

const char *gw_java_text(gw_arena *arena, const gw_variable *variable);
#endif
