/* A seeded model, a system under test with a planted fault, and a runner for the real server.
 * The system has its own idea of what is legal, and checks every step that it is given. */
#ifndef GW_TEST_RIG_H
#define GW_TEST_RIG_H
#include "support/client.h"

enum { MOST_ELEMENTS = 100 };

typedef enum { PLAIN, SIGNS_IN, SIGNS_OUT, NEEDS_SIGN_IN, ADDS, REMOVES, NEEDS_DATA } effect;

/* When the `victim` fails. The edges a, b and c are the fault's `causes`. */
typedef enum {
  ALWAYS,
  AFTER_A,
  AFTER_A_THEN_B,
  AFTER_A_THEN_B_THEN_C,
  AFTER_A_AND_B,
  AFTER_A_UNLESS_B_SINCE,
  AFTER_A_THREE_TIMES,
  AFTER_ODD_A_AND_ANY_B,
  SOON_AFTER_A,
  ON_THIRD_VISIT,
  WHEN_FULL_AND_SIGNED_IN,
  FAULT_KINDS
} fault_kind;

/* Elements are vertices, then edges. */
typedef struct {
  uint32_t vertex_count, element_count;
  uint32_t second_model; /* Its first vertex, which shares a state with vertex 1; or GW_NONE. */
  uint32_t reporting;    /* The vertex after which the client sets data; or GW_NONE. */
  uint32_t source[MOST_ELEMENTS], target[MOST_ELEMENTS];
  effect effects[MOST_ELEMENTS];
  fault_kind fault;
  uint32_t victim, causes[3];
} rig;

rig rig_draw(uint64_t seed, fault_kind fault);
const char *rig_model(const rig *system);

typedef enum { PASSES, FAILS, ILLEGAL } ending;
/* What a fresh system makes of `steps`. */
ending rig_replay(const rig *system, gw_indexes steps);

/* Runs an execution on a fresh system until it completes or fails, and returns whether it failed.
 * Only with `sets_data` does it tell the server what the system shows. */
bool rig_run(const rig *system, client *server, const char *execution_id, bool sets_data,
             gw_indexes *steps);
gw_indexes rig_steps_of(const cJSON *path);
#endif
