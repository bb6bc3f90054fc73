/* The graph of positions and data that a walk can be in, built as far as it is looked at.
 *
 * Only the tracked slots tell two states apart. A guard that reads any other, unless no action sets
 * it, is taken to be open. So a space that tracks a slice allows every walk that the model does,
 * and one that tracks all relevant slots allows exactly those. The live data is never touched.
 *
 * An edge with parameters has an arc for each node that the arguments which solver.h finds lead to.
 * Where those may not be all, the space allows fewer walks than the model, and is not exact. */
#ifndef GW_SPACE_H
#define GW_SPACE_H
#include "engine/goals/progress.h"
#include "engine/search/choices.h"
#include "engine/search/tuples.h"

/* In place of a node, for an arc that cannot be taken. */
#define GW_SHUT (GW_NONE - 1)   /* Its guard is false. */
#define GW_BROKEN (GW_NONE - 2) /* One of its scripts fails. */
#define GW_STARVED                                                               \
  (GW_NONE - 3) /* Other edges take all the weight, or it is an optional result. \
                 */

/* A move from a node. Only the functions below read its label. */
typedef struct {
  uint32_t element, to;
  uint32_t label; /* 0 if the element says all; else an index of `labels`, plus one. */
} gw_arc;
typedef GW_LIST(gw_arc) gw_arcs;

typedef struct {
  gw_move move;
  gw_indexes marks;          /* If the space has goals: those of both steps. */
  uint32_t first_step_marks; /* How many of them belong to the first. */
} gw_arc_label;

/* A state as a space holds it. */
typedef struct {
  uint32_t vertex, data;
  bool jumped; /* It must take an edge before it jumps again. */
  uint32_t history;
} gw_node_key;

typedef struct {
  uint32_t first, end;
} gw_arc_range;

typedef struct {
  gw_arena *arena;
  gw_effort *effort;
  const gw_graph *graph;
  const gw_goals *goals; /* Contextual ones, whose marks the labels hold; or NULL. */
  bool ignores_guards;
  /* An action that failed although it reads untracked slots, so that it might not really. */
  const gw_script *doubted;
  bool sampled; /* Some edge has arguments that were not tried, and might lead elsewhere. */

  gw_indexes columns;  /* The tracked slots that actions set. */
  uint32_t *column_of; /* By slot, or GW_NONE. */
  gw_tuples data;      /* A word for each column. */
  gw_tuples large_keys;
  GW_LIST(gw_value) large_values; /* Those that do not fit a word. */
  const gw_value *base;           /* What untracked slots hold. */
  gw_value *slots;                /* Holds the data `loaded`. */
  uint32_t loaded;
  uint32_t *row;
  gw_stepper stepper; /* On `slots`. */
  gw_value *before;   /* For the goals: the slots before a step. */

  gw_tuples nodes;
  GW_LIST(gw_arc_range) spans; /* By node: where its arcs are, or GW_NONE until they are needed. */
  gw_arcs arcs;
  gw_choices choices;
  gw_arcs loose_arcs; /* The latest result of gw_space_arcs_by. */
  /* If set, that has only a few of the arguments that the goals offer, which collect marks that
   * this wants. By edge, `turns` is where the last such were, so going through all takes linear
   * time. */
  const gw_progress *wanting;
  uint32_t *turns;
  GW_LIST(gw_arc_label) labels;
  gw_arc reset; /* Its element is GW_NONE until it is needed. */
} gw_space;

/* `tracked` is by slot and closed under `inputs`. If it is NULL, all guards are open. */
gw_space *gw_space_new(gw_arena *arena, gw_effort *effort, const bool *tracked,
                       const gw_value *slots);
/* Before any node is entered: makes nodes and arcs serve these goals, whose `reads` are tracked. */
void gw_space_serve(gw_space *space, const gw_goals *goals);
/* The node of a state at a vertex, by its tracked values. */
uint32_t gw_space_enter(gw_space *space, gw_state state);
/* The same place, free to jump again: after a jump to a vertex that a condition needed. */
uint32_t gw_space_settle(gw_space *space, uint32_t node);
/* Walkable edges in document order, then jumps; no reset. Valid until another node's arcs are asked
 * for. */
gw_arcs gw_space_arcs(gw_space *space, uint32_t node);
/* The first of those for `element`, or a shut one. O(log out-degree). */
gw_arc gw_space_arc(gw_space *space, uint32_t node, uint32_t element);
/* All those for one edge or jump that leaves the node, without looking at the others. Valid until
 * the next call on the space. */
gw_arcs gw_space_arcs_by(gw_space *space, uint32_t node, uint32_t element);
/* The arc of any move that leaves the node, whatever its arguments. */
gw_arc gw_space_take(gw_space *space, uint32_t node, gw_move move);
/* The effort's reset, which is the same from every node; shut if it has none. */
gw_arc gw_space_reset(gw_space *space);
/* The move along `edge` as it would be if its guard were open. */
gw_arc gw_space_force(gw_space *space, uint32_t node, uint32_t edge);
/* All slots as they are at `node`. Valid until the next call on the space. */
const gw_value *gw_space_slots(gw_space *space, uint32_t node);
gw_state gw_space_state(gw_space *space, uint32_t node); /* Valid as long. */
/* Of what a column holds at `node`. Unlike its word, it is the same in every space. */
uint64_t gw_space_value_hash(const gw_space *space, uint32_t node, uint32_t column);
/* As gw_space_slots, with the arguments that are nearest to opening `edge` in its parameters. */
const gw_value *gw_space_slots_for(gw_space *space, uint32_t node, uint32_t edge);
/* How far the guard of `edge` is from opening with the data of `node`; 0 if it is open. */
double gw_space_guard_distance(gw_space *space, uint32_t node, uint32_t edge);
/* Why a GW_BROKEN arc is. */
const char *gw_space_explain(gw_space *space, uint32_t node, uint32_t element, gw_arena *arena);

/* Whether a search that has run out of nodes has seen all that the model allows. */
bool gw_space_is_exact(const gw_space *space);

/* The arguments of these last as long as the effort's arena. */
gw_move gw_space_move(const gw_space *space, gw_arc arc);
gw_moves gw_space_moves(gw_arena *arena, const gw_space *space, gw_arcs arcs);

/* The marks of the arc's two steps; the second has none after a move to a vertex. For other goals
 * than the space serves, they are only those that the elements always collect. */
typedef struct {
  gw_indexes of_step[2];
} gw_move_marks;
gw_move_marks gw_arc_marks(const gw_space *space, const gw_goals *goals, gw_arc arc);
bool gw_arc_gains(const gw_space *space, const gw_progress *progress, gw_arc arc);
/* Counts its steps, and returns whether they collect a wanted mark. */
bool gw_arc_visit(const gw_space *space, gw_progress *progress, gw_arc arc, uint64_t elapsed_ms);

static inline bool gw_passable(gw_arc arc) { return arc.to < GW_STARVED; }
static inline bool gw_space_may_reset(gw_space *space) {
  return gw_passable(gw_space_reset(space));
}

static inline gw_node_key gw_space_node(const gw_space *space, uint32_t node) {
  const uint32_t *row = gw_tuple(&space->nodes, node);
  return (gw_node_key){row[0] >> 1, row[1], row[0] & 1, space->goals ? row[2] : 0};
}

/* Whether the node's arcs have been worked out, so that asking for them costs nothing more. */
static inline bool gw_space_has_arcs(const gw_space *space, uint32_t node) {
  return space->spans.items[node].first != GW_NONE;
}

static inline bool gw_is_reset(const gw_space *space, gw_arc arc) {
  return arc.label && arc.label == space->reset.label;
}

/* Edges count for more than any number of resets and jumps, and a reset for more than a few jumps.
 */
enum { GW_EDGE_COST = 1 << 28, GW_RESET_TIE_COST = 1 << 6 };
static inline uint64_t gw_arc_cost(const gw_space *space, gw_arc arc) {
  uint64_t cost = gw_is_jump(space->graph, arc.element) ? 1 : GW_EDGE_COST;
  if (!gw_is_reset(space, arc)) return cost;
  return cost + GW_RESET_TIE_COST + (uint64_t)space->effort->reset.cost * GW_EDGE_COST;
}
#endif
