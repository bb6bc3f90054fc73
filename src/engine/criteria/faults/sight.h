/* What a test can see of a model: the names of vertices, `expect` values, and whether an edge is
 * open. It asks for an edge by its name.
 *
 * Twins are the vertices of one model that have the same name. Only what follows tells them apart,
 * and Moore's (1956) refinement finds how many edges that takes. O(size), and a bounded amount of
 * work for the twins. */
#ifndef GW_SIGHT_H
#define GW_SIGHT_H
#include "engine/graph/subgraph.h"

/* What a move shows beside the name of its vertex: a digest of the `expect` of each of its steps,
 * or 0 where there is none. */
typedef struct {
  uint64_t of_step[2];
} gw_readings;

typedef struct {
  uint32_t name; /* Equal for the elements of one model and kind that have the same name. */
  uint32_t rank; /* Of an edge among `by_name`; of a vertex among its twins. */
  /* It has no script but for constant `expect`s, and nor has the target of an edge. */
  bool is_plain;
  uint64_t reading; /* If so. */
  uint64_t touches; /* As gw_slot_bit: what its scripts read or write. */
} gw_appearance;

typedef struct {
  const gw_subgraph *subgraph;
  const gw_graph *graph;
  gw_appearance *of;   /* By element. */
  gw_groups by_name;   /* By vertex: its edges, sorted by name. */
  gw_groups twins;     /* By name: the walkable vertices. */
  uint8_t **distances; /* By name: a square of twins, or NULL. */
  gw_indexes visible;  /* The slots that actions set, and that can reach a guard or an `expect`. */
  bool has_twins;
} gw_sight;

enum {
  GW_ALIKE = 0,     /* No test tells them apart. */
  GW_FAR_APART = 16 /* It takes this many edges or more, or it depends on data. */
};

gw_sight gw_sight_of(gw_arena *arena, const gw_subgraph *subgraph);

/* Never 0, and equal for values that an `observed` would not tell apart. */
uint64_t gw_reading_of(gw_value value);
/* The edges of `vertex` that have the name of `edge`. O(log out-degree). */
gw_indexes gw_namesakes(const gw_sight *sight, uint32_t vertex, uint32_t edge);

static inline uint64_t gw_slot_bit(uint32_t slot) { return UINT64_C(1) << slot % 64; }

/* By the scripts of a move to `element`. */
static inline uint64_t gw_touched_by(const gw_sight *sight, uint32_t element) {
  return sight->of[element].touches | sight->of[gw_landing(sight->graph, element)].touches;
}

static inline bool gw_readings_differ(uint64_t a, uint64_t b) { return a && b && a != b; }

static inline gw_indexes gw_twins_of(const gw_sight *sight, uint32_t vertex) {
  return gw_group(&sight->twins, sight->of[vertex].name);
}

/* The fewest edges after which a system at the twin `wrong` differs from one at `right`. */
static inline uint32_t gw_twin_distance(const gw_sight *sight, uint32_t right, uint32_t wrong) {
  const uint8_t *square = sight->distances[sight->of[right].name];
  if (!square) return right == wrong ? GW_ALIKE : 1;
  return square[sight->of[right].rank * gw_twins_of(sight, right).count + sight->of[wrong].rank];
}
#endif
