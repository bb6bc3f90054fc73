/* The methods that a test of some models must have: one for each name. O(n log n). */
#ifndef GW_TEST_METHODS_H
#define GW_TEST_METHODS_H
#include "graphwalker/model.h"

typedef struct {
  const char *name;
  GW_LIST(const gw_element *) elements; /* All that have the name. */
} gw_test_method;
typedef GW_LIST(gw_test_method) gw_test_methods;

/* Of `count` models, sorted by the bytes of their names. */
gw_test_methods gw_methods_of(gw_arena *arena, const gw_model *models, uint32_t count);
#endif
