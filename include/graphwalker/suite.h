/* Independent walks from the start that together meet the stop conditions, shared out over shards.
 *
 * Length is counted in edges. The total is the least possible for full edge coverage without guards
 * or a cap, and fewer paths break ties; otherwise it is the least that a bounded amount of work
 * finds. The same graph and options give the same suite on any machine. */
#ifndef GW_SUITE_H
#define GW_SUITE_H
#include "graphwalker/walk.h"

enum { GW_MAX_SUITE_EDGES = 4 * 1000 * 1000, GW_MAX_SHARDS = 1000 };
/* Pairs of vertices that share a state. The tour has an arc for each, at about 200 bytes. */
enum { GW_MAX_SUITE_JUMPS = 1000 * 1000 };

typedef struct {
  /* Only the conditions of `generators` are read, and one may be NULL. The seed, `covered` and
   * `path` are not read. */
  gw_walk_options walk;
  uint32_t max_length; /* Of a path; 0 is no cap. */
  uint32_t shards;     /* From 1 to GW_MAX_SHARDS. */
} gw_suite_options;

typedef struct {
  /* Every step. The first is the start element, or another model's for what that cannot reach. */
  gw_indexes steps;
  gw_strings arguments; /* As `path_arguments` of a walk. */
  uint32_t edges;
  uint32_t shard; /* From 0. */
} gw_suite_path;

typedef struct {
  uint32_t paths, edges;
} gw_shard;

typedef struct {
  GW_LIST(gw_suite_path) paths; /* Their order does not depend on the number of shards. */
  gw_shard *shards;
  uint32_t edges;
  gw_outlook outlook; /* Each path after the first counts as a reset. */
  gw_verdict verdict; /* Has no reason if the paths meet every condition. */
  gw_strings warnings;
} gw_suite;

/* The suite is in `arena`. Fails as gw_walk_new does, with GW_INVALID_MODEL if the first step
 * cannot be taken, and with GW_MODEL_LIMIT_REACHED past GW_MAX_SUITE_EDGES or _JUMPS. */
bool gw_suite_make(gw_arena *arena, const gw_graph *graph, const gw_suite_options *options,
                   gw_suite *suite, gw_error *err);

/* The options of a walk that takes the steps of `path`. */
gw_walk_options gw_suite_replay(gw_walk_options walk, const gw_suite_path *path);
#endif
