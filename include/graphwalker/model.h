/* The model document: what a file or a draft says, as plain data in an arena.
 *
 * Values are kept as given. An absent string is NULL; the engine is what trims scripts and takes an
 * empty guard, shared state or start id as absent, and what checks that ids resolve. */
#ifndef GW_MODEL_H
#define GW_MODEL_H
#include <stdbool.h>

#include "graphwalker/arena.h"
#include "graphwalker/dialect.h"

typedef enum { GW_VERTEX, GW_EDGE } gw_kind;

typedef struct {
  const char *id, *name;
  gw_strings actions, requirements;
  const char *properties; /* A compact JSON object; NULL if it would be empty. */
  const char *expect;
  gw_strings shared_states;                  /* Vertices only. */
  const char *source_id, *target_id, *guard; /* Edges only, as is all below but `blocked`. */
  const char *parameters; /* Like `properties`; parameters.h gives them their meaning. */
  double weight;
  int32_t dependency;
  bool has_weight, has_dependency, optional;
  bool blocked; /* Whether `properties` says so. */
} gw_element;
typedef GW_LIST(gw_element) gw_elements;

typedef struct {
  const char *id; /* Never NULL: a reader derives a missing one from position and name. */
  const char *name, *generator, *start_element_id;
  gw_strings actions, requirements, predefined_path, invariants;
  const char *properties;
  gw_elements vertices, edges;
  gw_dialect dialect; /* The one that holds. */
  bool has_dialect;   /* It was given, by the model or its file, and not inferred. */
} gw_model;

typedef struct {
  const char *name;
  uint64_t seed;
  bool has_seed;
  GW_LIST(gw_model) models;
} gw_document;

static inline const char *gw_kind_name(gw_kind kind) { return kind == GW_EDGE ? "edge" : "vertex"; }
#endif
