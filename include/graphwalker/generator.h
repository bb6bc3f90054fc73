/* Generator strings, such as `a_star(reached_vertex(v_Cart)) random(length(9) or never)`. */
#ifndef GW_GENERATOR_H
#define GW_GENERATOR_H
#include "graphwalker/error.h"

typedef enum {
  GW_RANDOM,
  GW_WEIGHTED_RANDOM,
  GW_PREDEFINED_PATH,
  GW_A_STAR,
  GW_QUICK_RANDOM,
  GW_SHORTEST_ALL_PATHS,
  GW_STREET_SWEEPER,
  GW_EXPLORE,
} gw_algorithm;

typedef enum {
  GW_EDGE_COVERAGE,
  GW_VERTEX_COVERAGE,
  GW_REQUIREMENT_COVERAGE,
  GW_DEPENDENCY_EDGE_COVERAGE,
  GW_REACHED_VERTEX,
  GW_REACHED_EDGE,
  GW_REACHED_SHARED_STATE,
  GW_LENGTH,
  GW_TIME_DURATION,
  GW_PATH_ENDED, /* Spelt `predefined_path`. */
  GW_NEVER,
  GW_ALL_OF,
  GW_ANY_OF,
  /* These count items of their own (coverage.h). */
  GW_EDGE_PAIR_COVERAGE,
  GW_SEQUENCE_COVERAGE,
  GW_ARGUMENT_COVERAGE,
  GW_FAULT_COVERAGE,
  GW_CHANGED_COVERAGE,
  GW_REACHED_ALL,
  GW_REACHED_DATA,
} gw_condition_kind;

/* Longer sequences are too many to walk in any model that branches. */
enum { GW_MAX_SEQUENCE_LENGTH = 32 };

typedef struct gw_condition {
  gw_condition_kind kind;
  uint64_t number; /* Percent, threshold, count or seconds. */
  uint32_t length; /* Of a sequence, in edges. */
  /* Of the reached_* conditions: the name or the expression. One with commas may be a list, and
   * `names` has its members. */
  const char *name;
  gw_strings names;
  GW_LIST(struct gw_condition) parts; /* Two or more, for GW_ALL_OF and GW_ANY_OF. */
} gw_condition;

typedef struct {
  gw_algorithm algorithm;
  gw_condition condition; /* For the street sweeper, which takes none: edge_coverage(100). */
  uint64_t seed;          /* From the spelling `RandomPath(123, EdgeCoverage(100))`. */
  bool has_seed;
} gw_generator;
typedef GW_LIST(gw_generator) gw_chain;

/* One or more generators, in `arena`. Fails with GW_INVALID_GENERATOR and gives the column. */
bool gw_chain_parse(gw_arena *arena, const char *text, gw_chain *chain, gw_error *err);
/* Whether any of these strings, which may be NULL or faulty, has such a condition. */
bool gw_generators_have(gw_strings texts, gw_condition_kind kind);
/* Such as "edge_coverage". `kind` is neither GW_ALL_OF nor GW_ANY_OF. */
const char *gw_condition_name(gw_condition_kind kind);
#endif
