/* A document compiled for walking: all models in one index space, adjacency in flat arrays and
 * scripts as bytecode. O(size) to build. It never changes and knows no generator or seed, so all
 * executions of one snapshot share it.
 *
 * Elements are numbered model by model: its vertices, then its edges, in document order. */
#ifndef GW_GRAPH_H
#define GW_GRAPH_H
#include "graphwalker/model.h"
#include "graphwalker/parameters.h"
#include "graphwalker/script.h"
#include "graphwalker/table.h"

typedef enum {
  GW_WARNING, /* Found by analysis; the model is still valid. */
  GW_ISSUE,   /* The model is not valid, but it can run. */
  GW_FATAL,   /* An issue that stops it from running. */
} gw_severity;

typedef struct {
  gw_severity severity;
  const char *message; /* Names the model, the element and the fix. */
} gw_finding;
typedef GW_LIST(gw_finding) gw_findings;

/* Many lists of indexes in two flat arrays; list `i` is items[first[i]] up to items[first[i + 1]].
 */
typedef struct {
  uint32_t *first, *items;
} gw_groups;

static inline gw_indexes gw_group(const gw_groups *groups, uint32_t i) {
  return (gw_indexes){groups->items + groups->first[i], groups->first[i + 1] - groups->first[i], 0};
}

typedef struct {
  gw_parameter written;
  uint32_t slot;         /* Holds the argument while the edge's scripts run. */
  gw_values values;      /* Of a listed domain. */
  const gw_script *list; /* Of a scripted one. */
  /* A range as whole points: an integer, the length of a string, or a number times `scale`. */
  int64_t low, high;
  double scale;
} gw_graph_parameter;

/* The parameters of an edge. Edges of a model that have the same ones share it. */
typedef struct {
  gw_graph_parameter *items;
  uint32_t count;
  gw_dialect dialect;
  bool has_lists;        /* Some domain is scripted, */
  gw_indexes list_reads; /* and reads these slots. */
} gw_signature;

typedef struct {
  const gw_element *written; /* Its id, name and properties. */
  const gw_script *guard;    /* NULL if it is always open. */
  gw_scripts actions;
  const gw_signature *signature; /* NULL if it has no parameters. */
  const gw_script *expect;       /* May be NULL. */
  gw_kind kind;
  uint32_t model;
  uint32_t source, target; /* Of an edge; a start edge's source is GW_NONE. */
  /* Of a vertex: its shared state, or GW_NONE. If it has several, it is a number past theirs, which
   * vertices with just those states have in common. */
  uint32_t shared_state;
  /* The next in a ring of the edges that are results of one action, or GW_NONE if it is alone. */
  uint32_t next_result;
  bool blocked; /* By its own property, or as an edge of a blocked vertex. */
} gw_graph_element;

typedef struct {
  const gw_model *written;
  uint32_t first_vertex, first_edge, end; /* Its elements are first_vertex up to end. */
  uint32_t start;                         /* Or GW_NONE. */
  gw_scripts setup, invariants;
  gw_indexes predefined_path;
} gw_graph_model;

/* An expression that is no part of the document, as one model reads it. */
typedef struct {
  const char *source;
  const gw_script *script; /* NULL if it has an error. */
  const char *error;
} gw_graph_test;

typedef struct {
  const gw_document *document;
  gw_graph_model *models;
  gw_graph_element *elements;
  uint32_t model_count, element_count;
  gw_groups out_edges, in_edges; /* By element, in document order; empty for an edge. */
  gw_table shared_states;
  gw_groups shared_vertices;  /* By shared state. */
  gw_groups shared_states_of; /* By element. */
  uint32_t shared_set_count;  /* One past the greatest `shared_state`. */
  gw_table requirements;      /* The distinct requirements of all elements, trimmed. */
  gw_groups requirements_of;  /* By element, each once. */
  gw_program *program;
  GW_LIST(gw_graph_test) tests; /* Each source, for one model after another. */
  gw_findings findings;         /* What compiling met; validate.h adds the rest. */
  bool runnable;                /* None of those findings is fatal. */
  gw_table ids;
  uint32_t *element_of_id;
} gw_graph;

/* Compiles any document, however faulty, into `arena`. Borrows `document`. */
const gw_graph *gw_graph_new(gw_arena *arena, const gw_document *document);
/* The same with expressions, such as those of reached_data, among its scripts. Borrows them too. */
const gw_graph *gw_graph_with_tests(gw_arena *arena, const gw_document *document, gw_strings tests);

/* Each gives an index, or GW_NONE. */
uint32_t gw_graph_find_model(const gw_graph *graph, const char *id);
uint32_t gw_graph_find(const gw_graph *graph, uint32_t model, const char *id);

/* For messages: "model 'Shop', edge 'e_Pay' (e7)". */
const char *gw_graph_place(const gw_graph *graph, uint32_t element, gw_arena *arena);
#endif
