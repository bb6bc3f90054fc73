#include "engine/plan/network.h"

/* Flow takes about 200 bytes for each arc. */
enum { MOST_ARCS = 1100 * 1000, ARC_WORK = 10 };

typedef struct {
  gw_arena *arena;
  const gw_problem *problem;
  gw_move_network *network;
} builder;

static uint32_t push_arc(builder *b, uint32_t from, gw_arc move) {
  gw_move_network *network = b->network;
  uint64_t cost = move.element == GW_NONE ? 0 : gw_arc_cost(network->space, move);
  GW_PUSH(b->arena, &network->arcs, (gw_flow_arc){from, move.to, (int64_t)cost});
  GW_PUSH(b->arena, &network->moves, move);
  gw_spend(network->space->effort, ARC_WORK);
  return network->arcs.count - 1;
}

/* Moves that differ only in their arguments share an arc. */
static uint32_t add_arc(builder *b, uint32_t from, gw_arc move) {
  uint32_t arc = gw_tuples_add(&b->network->keys, (uint32_t[]){from, move.to, move.element});
  return arc < b->network->arcs.count ? arc : push_arc(b, from, move);
}

static void note_carrier(builder *b, uint32_t arc, gw_indexes marks) {
  uint32_t *carrier = b->network->carrier;
  GW_EACH (mark, marks)
    carrier[mark] = carrier[mark] == GW_NONE || carrier[mark] == arc ? arc : GW_SEVERAL_ARCS;
}

static bool is_shared(const builder *b, uint32_t vertex) {
  return gw_shared_with(b->problem->effort->subgraph, vertex).count > 0;
}

/* Whether the marks of a vertex are on its own arc, rather than on the edges that lead to it. */
static bool carries_own_marks(const builder *b, uint32_t vertex) {
  return !b->network->space->goals && gw_wanted(&b->problem->progress, vertex) &&
         !is_shared(b, vertex);
}

static uint32_t add_departure(builder *b, uint32_t node) {
  gw_space *space = b->network->space;
  gw_node_key at = gw_space_node(space, node);
  bool has_marks = carries_own_marks(b, at.vertex);
  if (at.jumped || !(has_marks || is_shared(b, at.vertex))) return node;
  gw_state twin = gw_space_state(space, node);
  twin.jumped = true;
  uint32_t departure = gw_space_enter(space, twin);
  uint32_t arc = add_arc(b, node, (gw_arc){.element = GW_NONE, .to = departure});
  if (has_marks) note_carrier(b, arc, gw_group(&b->problem->progress.goals->marks_of, at.vertex));
  return departure;
}

static void add_moves(builder *b, uint32_t node, uint32_t departure) {
  const gw_progress *progress = &b->problem->progress;
  gw_space *space = b->network->space;
  gw_arcs moves = gw_space_arcs(space, node);
  for (uint32_t i = 0; i < moves.count; i++) {
    gw_arc move = moves.items[i];
    if (!gw_passable(move)) continue;
    bool jumps = gw_is_jump(space->graph, move.element);
    if (jumps && gw_arc_gains(space, progress, move))
      move.to = gw_after_gain(b->problem, space, move);
    uint32_t arc = add_arc(b, jumps ? node : departure, move);
    gw_move_marks marks = gw_arc_marks(space, progress->goals, move);
    note_carrier(b, arc, marks.of_step[0]);
    if (!carries_own_marks(b, gw_landing(space->graph, move.element)))
      note_carrier(b, arc, marks.of_step[1]);
  }
}

static void add_endings(builder *b, gw_arc reset) {
  gw_move_network *network = b->network;
  network->sink = network->departure.count;
  for (uint32_t node = 0; node < network->sink; node++) {
    bool departs = network->departure.items[node] == node;
    if (departs) push_arc(b, node, (gw_arc){.element = GW_NONE, .to = network->sink});
    uint32_t arc = departs && gw_passable(reset) ? push_arc(b, node, reset) : GW_NONE;
    GW_PUSH(b->arena, &network->resets, arc);
  }
  if (!gw_passable(reset)) return;
  gw_move_marks marks = gw_arc_marks(network->space, b->problem->progress.goals, reset);
  note_carrier(b, GW_SEVERAL_ARCS, marks.of_step[0]);
  note_carrier(b, GW_SEVERAL_ARCS, marks.of_step[1]);
}

static void group_arcs(gw_arena *arena, gw_move_network *network) {
  gw_arena scratch = {0};
  gw_pairs tails = {0}, heads = {0}, elements = {0};
  for (uint32_t i = 0; i < network->arcs.count; i++) {
    GW_PUSH(&scratch, &tails, (gw_pair){network->arcs.items[i].from, i});
    if (!gw_is_step_arc(network, i)) continue;
    GW_PUSH(&scratch, &heads, (gw_pair){network->arcs.items[i].to, i});
    uint32_t element = network->moves.items[i].element;
    if (element != GW_NONE) GW_PUSH(&scratch, &elements, (gw_pair){element, i});
  }
  network->leaving = gw_groups_of(arena, network->sink + 1, tails);
  network->entering = gw_groups_of(arena, network->sink + 1, heads);
  network->arcs_of = gw_groups_of(arena, network->space->graph->element_count, elements);
  gw_arena_free(&scratch);
}

gw_move_network *gw_move_network_of(gw_arena *arena, const gw_problem *problem, gw_space *space,
                                    bool whole) {
  gw_move_network *network = GW_NEW(arena, gw_move_network, 1);
  *network =
      (gw_move_network){.space = space,
                        .carrier = gw_no_indexes(arena, problem->progress.goals->goal_of.count),
                        .keys = {.arena = arena, .width = 3}};
  builder b = {arena, problem, network};
  gw_arc reset = gw_space_reset(space);
  for (uint32_t node = 0; node < space->nodes.count; node++) {
    if (network->arcs.count > MOST_ARCS || gw_task_cancelled()) return NULL;
    uint32_t departure = add_departure(&b, node);
    GW_PUSH(arena, &network->departure, departure);
    if (whole || gw_space_has_arcs(space, node)) add_moves(&b, node, departure);
  }
  add_endings(&b, reset);
  group_arcs(arena, network);
  return network;
}

uint32_t gw_network_arc(const gw_move_network *network, uint32_t from, uint32_t to,
                        uint32_t element) {
  return gw_tuples_find(&network->keys, (uint32_t[]){from, to, element});
}
