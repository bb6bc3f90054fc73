/* Small programs for tests, in the test's arena. */
#ifndef GW_TEST_SCRIPTS_H
#define GW_TEST_SCRIPTS_H
#include "graphwalker/data.h"
#include "support/test.h"

typedef struct {
  gw_program *program; /* Of two models in Rhai, and one in JavaScript. */
  gw_scripts scripts;
  gw_value *slots; /* After the setup scripts. */
  gw_machine machine;
} sample;

/* Each source is an action of the first model, but for a prefix: "2" or "3" is another model, then
 * "?" is a guard, ":" a setup script, "=" an expression and "%" an expectation. NULL ends the list.
 */
sample sample_of(const char *const *sources);
#define SAMPLE(...) sample_of((const char *[]){__VA_ARGS__, NULL})

uint32_t slot_named(const sample *s, const char *name); /* The first `n`, or `global.n`. */
gw_value *copy_of_slots(const sample *s, const gw_value *slots);
const char *data_string(const gw_data *data, uint32_t model);
#endif
