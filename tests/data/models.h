/* Small models with data, and what the tests of data share. Results are in test_arena. */
#ifndef GW_TEST_DATA_MODELS_H
#define GW_TEST_DATA_MODELS_H
#include "cli/program.h"
#include "runs/fixtures.h"

/* JavaScript, with the vertices v_Home, where it starts, and v_Away. `keys` is further keys of the
 * model, each before a comma. Both take ' for ". */
const char *model_with(const char *keys, const char *edges);
#define EDGE(id, name, from, to, more) \
  "{'id':'" id "','name':'" name "','sourceVertexId':'" from "','targetVertexId':'" to "'," more "}"
#define LOOP(name, more) EDGE(name, name, "v_Home", "v_Home", more)
#define INTEGER(minimum, maximum) "{'type':'integer','minimum':" #minimum ",'maximum':" #maximum "}"

/* e_Add(n) adds 1 to 100 to `sum` and expects that; e_Leave needs a sum of exactly 150. */
const char *adder(void);

cJSON *report_of(client *server, const char *run, const char *format);
/* The edges of a path, as "e_Add{'n':3} e_Leave". */
const char *edges_text(const cJSON *path);
#endif
