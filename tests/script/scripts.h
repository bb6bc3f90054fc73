/* Small programs for tests, in the test's arena. */
#ifndef GW_TEST_SCRIPTS_H
#define GW_TEST_SCRIPTS_H
#include "graphwalker/data.h"
#include "support/test.h"

typedef struct {
  gw_program *program; /* Of two models. */
  gw_scripts scripts;
  gw_value *slots; /* After the setup scripts. */
  gw_machine machine;
} sample;

/* Each source is an action of model 0, but for a prefix: "2" is model 1, then "?" is a guard and
 * ":" a setup script. The list ends with NULL. */
sample sample_of(const char *const *sources);
#define SAMPLE(...) sample_of((const char *[]){__VA_ARGS__, NULL})

uint32_t slot_named(const sample *s, const char *name); /* `n` of model 0, or `global.n`. */
gw_value *copy_of_slots(const sample *s, const gw_value *slots);
const char *data_string(const gw_data *data, uint32_t model);
#endif
