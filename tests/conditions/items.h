/* What the tests of conditions share, beside sketch.h. Results are in test_arena. */
#ifndef GW_TEST_ITEMS_H
#define GW_TEST_ITEMS_H
#include "engine/sketch.h"
#include "graphwalker/items.h"
#include "graphwalker/suite.h"

extern const char *const all_generators[6]; /* Those that take any condition. */

const gw_graph *from_a(const char *lines); /* A sketch that starts at v_A. */
const gw_graph *case_file(const char *name);

/* The words of the items with that standing, each followed by "; ". */
const char *items_of(const run *r, gw_item_standing standing);
uint32_t count_left(const run *r); /* Wanted items that are not covered. */

/* The edges of an offline walk that must complete, and cover every wanted item. */
const char *covering(const gw_graph *graph, const char *generator, const char *condition,
                     uint64_t seed);
gw_suite suite_of(const gw_graph *graph, const char *condition, uint32_t max_length);
#endif
