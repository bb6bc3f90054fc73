/* Seeded families of models, each with about two edges for a vertex and a known optimum.
 *
 * Variables and guards are planted along one shortest tour of the bare graph, so that the tour
 * stays legal. A guarded model can therefore be finished, and its optimum is known at any size. */
#ifndef BENCH_FAMILY_H
#define BENCH_FAMILY_H
#include "graphwalker/model.h"

typedef enum {
  FAMILY_RING,   /* A ring, and as many edges again between random vertices. */
  FAMILY_GRID,   /* One-way streets: rows in turn east and west, columns at random. */
  FAMILY_LOCK,   /* A chain, and from each vertex an edge back to the start; tours are quadratic. */
  FAMILY_STAGES, /* Rings in a row, with one edge from each to the next and no way back. */
  FAMILY_LINKED, /* Rings in models of their own, joined by shared states. */
  FAMILY_COUNT,
} family_shape;

typedef enum {
  FAMILY_FLAGS = 1,     /* Set by one edge and cleared by another; guards want either value. */
  FAMILY_COUNTERS = 2,  /* Raised without bound; a guard wants some least value. */
  FAMILY_KEYS = 4,      /* Picked up for good; they open doors, which may bar a whole region. */
  FAMILY_ONE_SHOTS = 8, /* Keys that also close an edge, which must so be taken first. */
  FAMILY_ALL_KINDS = 15,
} family_kinds;

enum { FAMILY_LEAST_VERTICES = 6 };

typedef struct {
  family_shape shape;
  uint32_t vertices;
  uint32_t variables; /* A small model may have room for fewer. */
  unsigned kinds;     /* Of variable, in turn; 0 is all. */
  uint64_t seed;
} family_options;

typedef struct {
  gw_document *document; /* It starts at v_0, and the vertices are v_0, v_1 and so on. */
  uint64_t optimum;      /* The edges in the shortest legal walk over all edges. */
  gw_indexes witness;    /* With variables, such a walk, numbered as by tour_edges. */
} family_model;

extern const char *const family_names[FAMILY_COUNT];

family_model family_build(gw_arena *arena, family_options options);
/* Gives every model this generator, and prints the document as JSON. */
const char *family_json(gw_arena *arena, gw_document *document, const char *generator);
#endif
