/* Searches every state of a document for a broken invariant, a failing script, a dead end and an
 * edge that never opens. docs/verifying.md says what a proof covers.
 *
 * It is an explicit-state model checker (Holzmann, 1997): breadth-first, so a walk to a fault is a
 * shortest one, and with no lossy hashing. Time and memory are linear in the states and moves. */
#ifndef GW_VERIFY_H
#define GW_VERIFY_H
#include "graphwalker/trace.h"

typedef struct {
  uint64_t megabytes;
  uint64_t work;      /* In millions of units (task.h). */
  uint64_t arguments; /* Of one edge in one state. Of more, only a sample is tried. */
} gw_verify_limits;

enum {
  GW_USUAL_VERIFY_MEGABYTES = 1000,    /* What any laptop or CI job can spare. */
  GW_USUAL_VERIFY_WORK = 4000,         /* About 20 seconds: less than an agent waits for a tool. */
  GW_USUAL_VERIFY_ARGUMENTS = 1 << 20, /* So that one state takes under a second. */
  GW_MAX_VERIFY_LIMIT = 1 << 30,       /* For each, so that no count overflows. */
  GW_MOST_DEAD_ENDS = 10,              /* Each comes with a walk, which people have to read. */
};

typedef enum {
  GW_PROVED, /* No invariant breaks and no script fails. There may be dead ends and closed edges. */
  GW_INVARIANT_DISPROVED,
  GW_SCRIPT_DISPROVED,
  GW_UNPROVED, /* The search did not see every state. */
} gw_verify_result;

typedef enum {
  GW_NO_LIMIT,
  GW_MEMORY_LIMIT,
  GW_WORK_LIMIT,
  GW_ARGUMENT_LIMIT,
  GW_ENDLESS_ARGUMENTS, /* Numbers or strings, which no limit is high enough for. */
} gw_verify_limit;

/* A walk that shows a fault. It has been taken on real data. */
typedef struct {
  const char *message; /* Names the place and the values. */
  gw_trace trace;      /* Its last step is the fault. Empty if a model's own action fails. */
  uint32_t edges;
  gw_strings lines; /* For people: each step with what it changes. A long walk lacks its middle. */
} gw_counterexample;

typedef struct {
  gw_verify_result result;
  uint64_t states;
  uint32_t depth; /* Every walk of up to this many edges was seen, but for sampled arguments. */
  gw_verify_limit limit;
  const char *why_unproved; /* If there is a limit: a phrase. */
  gw_counterexample fault;
  bool shortest; /* No walk to it, or to a dead end, has fewer edges. A sample may hide one. */
  GW_LIST(gw_counterexample) dead_ends; /* The nearest at each vertex. */
  uint32_t dead_end_vertices;           /* Of which the first GW_MOST_DEAD_ENDS are listed. */
  gw_strings never_open;                /* A sentence for each such edge; only with a proof. */
  gw_strings not_reached;               /* Without one: for each edge that the search never took. */
  gw_strings outside;                   /* What a proof does not cover. */
} gw_verification;

/* Reads the start, `global_data` and `walk_blocked` of the options. A limit of 0 is the usual one.
 * The answer is in `arena`. Fails if no walk can start, or if the task is cancelled. */
bool gw_verify(gw_arena *arena, const gw_graph *graph, const gw_walk_options *options,
               gw_verify_limits limits, gw_verification *answer, gw_error *err);
#endif
