/* A state, a move, and the one place where a move is applied. Walks, planners, suites, shrinking
 * and proofs all go through it, so they cannot disagree on what is legal.
 *
 * A move has one or two steps: its element and then, after an edge, that edge's target. A client
 * may set data between the two, so a live walk calls gw_move_begin and gw_move_finish apart. */
#ifndef GW_MOVE_H
#define GW_MOVE_H
#include "graphwalker/data.h"
#include "graphwalker/graph.h"

typedef struct {
  const gw_value *slots;
  uint32_t position; /* A vertex; an edge half-way through a move; GW_NONE before the start. */
  bool jumped;       /* It came by a jump, so a generator takes an edge before it jumps again. */
  uint32_t history;  /* What the goals remember of the way here (goals/marks.h); 0 at a start. */
} gw_state;

typedef enum {
  GW_MOVE_EDGE,
  GW_MOVE_JUMP,  /* To a vertex of another model that shares a state with this one. */
  GW_MOVE_START, /* To a start element, from anywhere, with the data as it is. */
  GW_MOVE_RESET, /* The same with fresh data. */
} gw_move_kind;

typedef struct {
  uint32_t element;
  gw_move_kind kind;
  const gw_value *arguments; /* One for each parameter of the element; NULL if it has none. */
} gw_move;
typedef GW_LIST(gw_move) gw_moves;

typedef enum {
  GW_MOVED,
  GW_GUARD_CLOSED, /* Or an argument is not in its scripted list. */
  GW_GUARD_FAILED,
  GW_LIST_FAILED,
  GW_ACTION_FAILED,
  /* Only a stepper that `checks` gives these. */
  GW_EXPECT_FAILED,
  GW_INVARIANT_FAILED,
  GW_INVARIANT_BROKEN, /* The error names its values. */
} gw_move_result;

/* Applies moves to a state, whose variables are either `slots` or `data`. */
typedef struct {
  const gw_graph *graph;
  gw_machine *machine;
  gw_state state;
  gw_value *slots;
  gw_data *data;
  /* What a reset puts into `slots`. With `data`, the caller brings fresh data instead. */
  const gw_value *fresh;
  /* If set, a script that it declines is left out: a guard is then open, and an action does
   * nothing. That is how a search keeps to a slice of the variables. */
  bool (*runs)(const void *context, const gw_script *script);
  const void *context;
  bool skips_guards;
  bool trusts_arguments; /* To be in their scripted lists. */
  /* Whether a step also reads its `expect`, and at a vertex its model's invariants. A planner does
   * not, or it would steer around the model's faults. */
  bool checks;
  gw_value expected;         /* Of the latest step, if so; in the machine's heap. */
  const gw_value *arguments; /* Of the latest move. */
  uint64_t guard_work;       /* Of the latest guard that was tested. */
  /* After a move that was refused: the script that did so, and its element. The script is not
   * known for an action on `data`. */
  const gw_script *refusing_script;
  uint32_t refusing_element;
} gw_stepper;

/* On a copy of the state's slots, in `arena`. A move that fails may leave them half changed. */
gw_stepper gw_stepper_on_copy(gw_arena *arena, const gw_graph *graph, gw_machine *machine,
                              gw_state state);
/* On live data, where each step is atomic. The data may be changed by others between steps. */
gw_stepper gw_stepper_on_data(const gw_graph *graph, gw_machine *machine, gw_data *data,
                              uint32_t position);

/* Each of these fills `err` if a script fails. */

/* Whether the guard would let the move begin. It changes no state. */
gw_move_result gw_move_test(gw_stepper *stepper, gw_move move, gw_error *err);
/* Takes the first step of a move, which must follow from the position. */
gw_move_result gw_move_begin(gw_stepper *stepper, gw_move move, gw_error *err);
/* Takes the second step, if the position is an edge. */
gw_move_result gw_move_finish(gw_stepper *stepper, gw_error *err);

static inline gw_move_result gw_move_apply(gw_stepper *stepper, gw_move move, gw_error *err) {
  gw_move_result result = gw_move_begin(stepper, move, err);
  return result == GW_MOVED ? gw_move_finish(stepper, err) : result;
}

/* The vertex where the walk stands once `element` is done. */
static inline uint32_t gw_landing(const gw_graph *graph, uint32_t element) {
  return graph->elements[element].kind == GW_EDGE ? graph->elements[element].target : element;
}

static inline bool gw_is_on_edge(const gw_graph *graph, uint32_t position) {
  return position != GW_NONE && graph->elements[position].kind == GW_EDGE;
}

/* Whether a move to `element` has only one step. */
static inline bool gw_is_jump(const gw_graph *graph, uint32_t element) {
  return graph->elements[element].kind == GW_VERTEX;
}

static inline bool gw_same_model(const gw_graph *graph, uint32_t a, uint32_t b) {
  return graph->elements[a].model == graph->elements[b].model;
}

/* Whether the vertex has several shared states. A walk may jump there only to jump on. */
static inline bool gw_is_interchange(const gw_graph *graph, uint32_t vertex) {
  return gw_group(&graph->shared_states_of, vertex).count > 1;
}

/* The rule for a jump: the vertices share a state, and are in different models. */
bool gw_can_jump(const gw_graph *graph, uint32_t from, uint32_t to);
/* The move to `element` from the vertex `from`, which may be GW_NONE: along an edge or by a jump if
 * it can be, and else a start. It has no arguments yet. */
gw_move gw_move_to(const gw_graph *graph, uint32_t from, uint32_t element);
/* The element of each step. arguments.h gives their arguments. */
gw_indexes gw_steps_of(gw_arena *arena, const gw_graph *graph, gw_moves moves);
#endif
