#include "engine/walk/path.h"

#include "engine/graph/arguments.h"
#include "engine/graph/findings.h"
#include "engine/walk/random.h"

/* How many elements of a list arguments are chosen for. It bounds the recursion. */
enum { MOST_LOOKED_AHEAD = 64 };

static bool is_start(const gw_graph *graph, uint32_t element) {
  return element != GW_NONE && graph->models[graph->elements[element].model].start == element;
}

/* Adds the steps that lead from the last of `steps` up to and including `element`. */
static bool extend(gw_arena *arena, const gw_graph *graph, gw_indexes *steps, uint32_t element) {
  uint32_t last = steps->items[steps->count - 1], here = gw_landing(graph, last);
  if (here != last) GW_PUSH(arena, steps, here);
  if (here != last && here == element) return true;
  uint32_t source = graph->elements[element].source;
  if (source != here && !gw_can_jump(graph, here, element)) {
    if ((source != GW_NONE && gw_can_jump(graph, here, source)) ||
        (is_start(graph, source) && !gw_same_model(graph, here, source)))
      GW_PUSH(arena, steps, source);
    else if (!is_start(graph, element) || gw_same_model(graph, here, element))
      return false;
  }
  GW_PUSH(arena, steps, element);
  return true;
}

typedef GW_LIST(const gw_value *) argument_list;

/* Reads the arguments of the listed element `index`, which has become the latest of `steps`. */
static bool add_arguments(gw_walk *walk, uint32_t index, gw_indexes steps, argument_list *all,
                          gw_error *err) {
  gw_strings given = walk->options.path_arguments;
  while (given.count && all->count < steps.count) GW_PUSH(&walk->arena, all, NULL);
  if (index >= given.count || !given.items[index]) return true;
  uint32_t element = steps.items[steps.count - 1];
  return gw_arguments_parse(&walk->arena, walk->graph, element, given.items[index],
                            &all->items[steps.count - 1], err) ||
         gw_fail_at(err, GW_INVALID_INPUT, "path[%u]: %s", index,
                    gw_graph_place(walk->graph, element, &walk->arena));
}

bool gw_path_complete(gw_walk *walk, gw_error *err) {
  const gw_graph *graph = walk->graph;
  gw_arena *arena = &walk->arena;
  gw_indexes listed = walk->options.path, steps = {0};
  argument_list arguments = {0};
  GW_PUSH(arena, &steps, walk->options.start);
  for (uint32_t i = 0; i < listed.count; i++) {
    if ((i || listed.items[0] != walk->options.start) &&
        !extend(arena, graph, &steps, listed.items[i]))
      return gw_fail(err, GW_INVALID_INPUT,
                     "path[%u]: %s does not follow from '%s', where the walk stands by then", i,
                     gw_graph_place(graph, listed.items[i], arena),
                     gw_element_label(graph, steps.items[steps.count - 1]));
    if (!add_arguments(walk, i, steps, &arguments, err)) return false;
  }
  uint32_t last = steps.items[steps.count - 1];
  if (graph->elements[last].kind == GW_EDGE) GW_PUSH(arena, &steps, graph->elements[last].target);
  walk->options.path = steps;
  walk->options.path_arguments = (gw_strings){0};
  walk->path_arguments = arguments.items;
  return true;
}

/* A depth-first search for arguments that keep the rest of a list legal. */
typedef struct {
  gw_effort effort;
  uint64_t limit;
  gw_indexes rest;              /* The vertices after edges may be left out. */
  const gw_value *const *given; /* By item of `rest`; may be NULL. */
} list_search;

static uint32_t items_followed(list_search *s, gw_state state, uint32_t next, gw_move *best);

/* How many items of the list are passed, from its beginning, if `move` is made for item `next`. */
static uint32_t items_followed_after(list_search *s, gw_state state, uint32_t next, gw_move move) {
  const gw_graph *graph = s->effort.subgraph->graph;
  gw_stepper stepper = gw_stepper_on_copy(s->effort.arena, graph, &s->effort.machine, state);
  gw_spend(&s->effort, gw_program_slot_count(graph->program) + UINT64_C(100));
  gw_error ignored;
  if (gw_move_apply(&stepper, move, &ignored) != GW_MOVED) return next;
  next++;
  next += next < s->rest.count && s->rest.items[next] == stepper.state.position;
  gw_move unused;
  return next < s->rest.count ? items_followed(s, stepper.state, next, &unused) : next;
}

static uint32_t items_followed(list_search *s, gw_state state, uint32_t next, gw_move *best) {
  const gw_graph *graph = s->effort.subgraph->graph;
  *best = gw_move_to(graph, state.position, s->rest.items[next]);
  if (graph->elements[best->element].signature && s->given) best->arguments = s->given[next];
  gw_moves moves = best->arguments ? (gw_moves){best, 1, 0} : gw_moves_to(&s->effort, state, *best);
  uint32_t most = next;
  *best = moves.items[0];
  for (uint32_t i = 0; i < moves.count && most < s->rest.count && !gw_spent(&s->effort, s->limit);
       i++) {
    uint32_t followed = items_followed_after(s, state, next, moves.items[i]);
    if (followed > most) *best = moves.items[i];
    if (followed > most) most = followed;
  }
  return most;
}

/* Decides on the first of `rest`. Arguments that are not given are random, unless others would let
 * the walk follow the list further. */
static bool follow_list(gw_decision *decision, gw_indexes rest, const gw_value *const *given,
                        const char *list) {
  const gw_walk *walk = decision->walk;
  gw_state state = gw_walk_state(walk);
  gw_move move = gw_move_to(walk->graph, state.position, rest.items[0]);
  if (!walk->graph->elements[move.element].signature)
    return gw_decide_as_listed(decision, move, list);
  move.arguments = given ? given[0] : NULL;
  if (move.arguments) return gw_decide_as_listed(decision, move, list);
  if (!gw_draw_arguments(decision, state, true, &move)) return false;
  if (rest.count > MOST_LOOKED_AHEAD) rest.count = MOST_LOOKED_AHEAD;
  list_search search = {gw_decision_effort(decision), GW_WORK_SLICE, rest, given};
  uint32_t by_chance = items_followed_after(&search, state, 0, move);
  gw_move best;
  search.limit = gw_limit(&search.effort, GW_WORK_SLICE);
  if (by_chance < rest.count && items_followed(&search, state, 0, &best) > by_chance) move = best;
  return gw_decide_as_listed(decision, move, list);
}

bool gw_follow_given_path(gw_decision *decision) {
  const gw_walk *walk = decision->walk;
  gw_indexes path = walk->options.path;
  uint32_t next = (uint32_t)decision->cursor.step;
  if (decision->cursor.left_path) {
    return gw_refuse(
        decision, GW_UNREACHABLE,
        (gw_unreached){path.items[next - 2], GW_NOT_OBSERVED,
                       gw_format(decision->scratch,
                                 "the path has this result at step %u, but the system gave another "
                                 "legal one; replay it, or use a generator, which tries again",
                                 next - 1)});
  }
  return follow_list(decision, (gw_indexes){path.items + next, path.count - next, 0},
                     walk->path_arguments ? walk->path_arguments + next : NULL,
                     next ? "the path" : "the run");
}

bool gw_follow_predefined_path(gw_decision *decision) {
  const gw_walk *walk = decision->walk;
  uint32_t here = decision->cursor.position, model = walk->graph->elements[here].model;
  gw_indexes path = walk->graph->models[model].predefined_path;
  if (walk->progress.models[model].path_edges == path.count) {
    return gw_refuse(
        decision, GW_UNREACHABLE,
        (gw_unreached){
            here, GW_NO_PATH,
            "the predefined path ends here, and the stop condition is not met; extend the "
            "path, or stop with the condition predefined_path"});
  }
  uint32_t taken = walk->progress.models[model].path_edges, edge = path.items[taken];
  if (walk->subgraph.access[edge] == GW_GIVEN_UP)
    return gw_refuse(decision, GW_UNREACHABLE,
                     (gw_unreached){edge, GW_NOT_OBSERVED,
                                    "it is next in the predefined path, but the system gave other "
                                    "results in as many tries as `patience` allows"});
  if (walk->graph->elements[edge].source == here)
    return follow_list(decision, (gw_indexes){path.items + taken, path.count - taken, 0}, NULL,
                       "the predefined path");
  return gw_refuse(
      decision, GW_UNREACHABLE,
      (gw_unreached){edge, GW_NO_PATH,
                     gw_format(decision->scratch,
                               "it is next in the predefined path, but does not leave '%s', where "
                               "the walk stands; correct predefinedPathEdgeIds",
                               gw_element_label(walk->graph, here))});
}
