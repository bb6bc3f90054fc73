/* Small random machines with one counter, and their mutants, run without the engine. */
#ifndef GW_TEST_MACHINE_H
#define GW_TEST_MACHINE_H
#include "engine/sketch.h"

enum { MOST_STATES = 5, INPUTS = 3, COUNTER_VALUES = 4 };

typedef enum { ALWAYS, IF_BELOW, IF_EQUAL } machine_guard;
typedef enum { KEEPS, COUNTS, CLEARS } machine_action;
enum { SHOWS_NOTHING = -1, SHOWS_COUNTER = -2 };

typedef struct {
  bool exists;
  unsigned target;
  machine_guard guard;
  int bound;
  machine_action action;
  int output; /* A constant above the counter's values, or one of SHOWS_. */
} machine_edge;

typedef struct {
  unsigned states, names[MOST_STATES];
  machine_edge edges[MOST_STATES][INPUTS];
} machine;

/* A test as a list of inputs, among which RESTART begins again. */
enum { RESTART = INPUTS };
typedef gw_indexes machine_test;

machine draw_machine(uint64_t seed, bool has_data);
const gw_graph *graph_of_machine(const machine *m);
/* Adds the step to the test, unless it is only an arrival. */
void add_to_test(machine_test *test, const gw_graph *graph, uint32_t element, bool restarts);

typedef struct {
  machine changed;
  bool is_of_guard;
} machine_mutant;
typedef GW_LIST(machine_mutant) machine_mutants;
machine_mutants mutants_of_machine(const machine *m);

/* With `sees_open`, a test also notices an edge that is open and should be closed. */
bool test_notices(const machine *right, const machine *wrong, machine_test test, bool sees_open);
bool some_test_notices(const machine *right, const machine *wrong, bool sees_open);
#endif
