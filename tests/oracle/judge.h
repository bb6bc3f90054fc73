/* Runs the engine on one toy, and judges every step and the ending by the toy's own rules. */
#ifndef ORACLE_JUDGE_H
#define ORACLE_JUDGE_H
#include "toy.h"

/* Each promises what those before it do. */
typedef enum {
  LEGAL,    /* Steps are legal, the run ends, and what it says of its end is true. */
  FINISHES, /* If any walk can. */
  FEWEST_EDGES,
  FEWEST_JUMPS, /* Among the walks with the fewest edges. */
} promise;

typedef struct {
  const char *generator;
  toy_aim aim;
  promise promise;
  unsigned features;
  bool client_sets_data; /* Once, early on; the promise then holds from there. */
  bool restores;         /* A twin that is saved and restored at each step must keep pace. */
} trial;

typedef struct {
  bool judged, finished; /* It is not judged if the toy has too many states. */
  uint32_t size;
  const char *fault;   /* NULL, or a constant. */
  const char *details; /* Of a fault: the seed, the steps and the model as JSON. */
} ruling;

ruling judge(gw_arena *arena, trial plan, uint64_t seed);
#endif
