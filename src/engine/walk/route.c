/* A short legal walk from a start to where a walk stands, for bringing a fresh system there. */
#include "engine/graph/arguments.h"
#include "engine/plan/planner.h"
#include "engine/search/search.h"
#include "engine/walk/live.h"

enum { MOST_STARTS = 8 }; /* Arguments of a start edge to try; each costs a search. */

typedef struct {
  const gw_walk *walk;
  gw_arena *arena;
  gw_effort effort;
  uint32_t position;
  gw_space *space;
  uint32_t goal_data; /* Where the walk stands, once the step that it is in is done. */
  gw_tuples claimed;
} router;

static gw_value *copy_slots(const router *r, const gw_value *slots) {
  return gw_copy(r->arena, slots, gw_program_slot_count(r->walk->graph->program) * sizeof *slots);
}

static bool arrives(const router *r, uint32_t element) {
  return element == r->position || gw_landing(r->walk->graph, element) == r->position;
}

static bool extend(void *context, const gw_trail *from, gw_trail *trail) {
  (void)from;
  const router *r = context;
  trail->arrived = arrives(r, trail->move.element) &&
                   gw_space_node(r->space, trail->move.to).data == r->goal_data;
  return true;
}

static bool claim(void *context, const gw_trail *trail) {
  return gw_tuples_add_new(&((router *)context)->claimed, &trail->move.to);
}

/* Each of these two adds the moves from `state` to `route`. */
static bool reach_same_data(router *r, gw_state state, uint32_t start, gw_moves *route) {
  const gw_graph *graph = r->walk->graph;
  gw_error ignored;
  gw_stepper goal = gw_stepper_on_copy(r->arena, graph, &r->effort.machine, gw_walk_state(r->walk));
  if (gw_move_finish(&goal, &ignored) != GW_MOVED) return false;
  r->space = gw_space_new(r->arena, &r->effort, r->effort.tracked, state.slots);
  r->goal_data = gw_space_node(r->space, gw_space_enter(r->space, goal.state)).data;
  r->claimed = (gw_tuples){.arena = r->arena, .width = 1};
  uint32_t root = gw_space_enter(r->space, state);
  if (arrives(r, start) && gw_space_node(r->space, root).data == r->goal_data) return true;
  gw_search search = {.space = r->space, .arena = r->arena};
  gw_search_rules rules = {.context = r, .extend = extend, .claim = claim};
  if (gw_search_run(&search, &rules, root, GW_WORK_SLICE) != GW_FOUND) return false;
  gw_arcs moves = {0};
  gw_search_moves(&search, search.current, r->arena, &moves);
  for (uint32_t i = 0; i < moves.count; i++)
    GW_PUSH(r->arena, route, gw_space_move(r->space, moves.items[i]));
  return true;
}

static bool reach_position(router *r, gw_state state, uint32_t start, gw_moves *route) {
  if (arrives(r, start)) return true;
  gw_goals goals =
      gw_subgoals(r->arena, &r->walk->subgraph, (gw_pairs){&(gw_pair){0, r->position}, 1, 0});
  gw_progress progress = gw_progress_new(r->arena, &goals);
  gw_plan_request request = {.progress = &progress, .state = state, .ambition = GW_SHORTEST};
  gw_plan plan = gw_plan_make(&r->effort, &request);
  if (!plan.finishes) return false;
  for (uint32_t i = 0; i < plan.moves.count; i++) GW_PUSH(r->arena, route, plan.moves.items[i]);
  return true;
}

static bool route_from(router *r, uint32_t start, const gw_value *fresh, gw_moves *route) {
  const gw_graph *graph = r->walk->graph;
  r->effort = gw_effort_new(r->arena, &r->walk->subgraph);
  r->effort.takes_optional = true;
  gw_moves starts = gw_moves_to(&r->effort, (gw_state){.slots = fresh, .position = GW_NONE},
                                gw_move_to(graph, GW_NONE, start));
  for (uint32_t i = 0; i < starts.count && i < MOST_STARTS; i++) {
    gw_state state;
    gw_error ignored;
    if (!gw_state_after_start(r->arena, graph, fresh, starts.items[i], &state, &ignored)) continue;
    route->count = 0;
    GW_PUSH(r->arena, route, starts.items[i]);
    if (reach_same_data(r, state, start, route) || reach_position(r, state, start, route))
      return true;
  }
  return false;
}

static bool route_from_any_start(router *r, const gw_value *fresh, gw_moves *route) {
  const gw_walk *walk = r->walk;
  if (route_from(r, walk->options.start, fresh, route)) return true;
  for (uint32_t model = 0; model < walk->graph->model_count; model++) {
    uint32_t start = walk->graph->models[model].start;
    if (walk->started[model] && start != GW_NONE && start != walk->options.start &&
        route_from(r, start, fresh, route))
      return true;
  }
  return false;
}

/* What no action sets can only have come from the client, who can set it again. */
static const gw_value *with_client_values(const router *r, const gw_value *fresh) {
  const gw_program *program = r->walk->graph->program;
  gw_value *slots = copy_slots(r, fresh);
  for (uint32_t slot = 0; slot < gw_program_slot_count(program); slot++)
    if (!gw_slot_describe(program, slot)->set_by_action)
      slots[slot] = gw_data_slots(r->walk->data)[slot];
  return slots;
}

bool gw_walk_route(const gw_walk *walk, gw_arena *arena, gw_indexes *route, gw_strings *arguments) {
  *route = (gw_indexes){0};
  if (arguments) *arguments = (gw_strings){0};
  if (!walk->cursor.step) return true;
  gw_error ignored;
  gw_data *fresh = gw_walk_fresh_data(walk, &ignored);
  if (!fresh) return false;
  gw_arena scratch = {0};
  router r = {.walk = walk, .arena = &scratch, .position = walk->cursor.position};
  gw_moves moves = {0};
  bool found = route_from_any_start(&r, gw_data_slots(fresh), &moves) ||
               route_from_any_start(&r, with_client_values(&r, gw_data_slots(fresh)), &moves);
  if (found) {
    *route = gw_steps_of(arena, walk->graph, moves);
    route->count -= walk->graph->elements[r.position].kind == GW_EDGE;
    if (arguments) *arguments = gw_arguments_of_steps(arena, walk->graph, moves);
    if (arguments && arguments->count) arguments->count = route->count;
  }
  gw_arena_free(&scratch);
  gw_data_free(fresh);
  return found;
}
