#include "engine/search/choices.h"

#include "engine/graph/arguments.h"

/* For a guard that search does not open: few enough to try in each state, and to prove it closed.
 */
enum { MOST_TRIED_IN_TURN = 1024 };

gw_choices gw_choices_new(gw_arena *arena, gw_effort *effort, const bool *tracked,
                          const gw_stepper *stepper) {
  const gw_program *program = stepper->graph->program;
  uint32_t slot_count = gw_program_slot_count(program);
  gw_choices choices = {
      .arena = arena,
      .effort = effort,
      .stepper = stepper,
      .tracked = tracked ? gw_copy(arena, tracked, slot_count * sizeof(bool)) : NULL,
      .fixed = gw_copy(arena, effort->constant, slot_count * sizeof(bool)),
      .watched = GW_NEW(arena, bool, slot_count),
      .views = {.arena = arena, .width = 3}};
  /* An argument from a scripted list is known only if what the list reads is. */
  for (uint32_t slot = 0; slot < slot_count; slot++) {
    const gw_slot_facts *facts = gw_slot_describe(program, slot);
    if (!facts->is_parameter) continue;
    GW_EACH (input, facts->inputs)
      choices.fixed[slot] &= effort->constant[input] || (tracked && tracked[input]);
  }
  return choices;
}

gw_indexes gw_choice_reads(gw_choices *choices, uint32_t edge) {
  gw_indexes reads = gw_lookahead_of(choices->effort->lookaheads, edge)->reads;
  gw_spend(choices->effort, reads.count / 2);
  return reads;
}

static bool reads_slot(const gw_script *script, uint32_t slot) {
  GW_EACH (read, gw_script_describe(script)->reads)
    if (read == slot) return true;
  return false;
}

/* Whether the edge's actions may carry the argument in `slot` into a tracked variable. */
static bool is_stored(const gw_choices *choices, const gw_graph_element *edge, uint32_t slot) {
  if (!choices->tracked || !choices->tracked[slot]) return false;
  for (uint32_t i = 0; i < edge->actions.count; i++) {
    if (!reads_slot(edge->actions.items[i], slot)) continue;
    GW_EACH (written, gw_script_describe(edge->actions.items[i])->writes)
      if (choices->tracked[written]) return true;
  }
  return false;
}

static bool runs(const gw_choices *choices, const gw_script *script) {
  return script && choices->stepper->runs(choices->stepper->context, script);
}

/* Whether the guard of the edge, or of another result of its action, reads the argument. */
static bool is_tested(const gw_choices *choices, uint32_t edge, uint32_t slot) {
  const gw_graph_element *elements = choices->stepper->graph->elements;
  uint32_t result = edge;
  do {
    if (runs(choices, elements[result].guard) && reads_slot(elements[result].guard, slot))
      return true;
    result = elements[result].next_result;
  } while (result != GW_NONE && result != edge && elements[edge].written->optional);
  return false;
}

static gw_solver_request request_for(gw_effort *effort, const gw_value *slots, uint32_t edge) {
  return (gw_solver_request){.graph = effort->subgraph->graph,
                             .machine = &effort->machine,
                             .slots = slots,
                             .edge = edge,
                             .most_enumerated = effort->most_enumerated,
                             .most_tried_in_turn = MOST_TRIED_IN_TURN};
}

static gw_choice *choose(gw_choices *choices, uint32_t edge, bool varies_all) {
  const gw_graph_element *element = &choices->stepper->graph->elements[edge];
  gw_choice *choice = GW_NEW(choices->arena, gw_choice, 1);
  bool *varies = GW_NEW(choices->arena, bool, element->signature->count);
  *choice = (gw_choice){.edge = edge, .varies = varies};
  for (uint32_t i = 0; i < element->signature->count; i++) {
    uint32_t slot = element->signature->items[i].slot;
    bool steers = choices->watched[slot] || is_stored(choices, element, slot);
    varies[i] = varies_all || steers || is_tested(choices, edge, slot);
    choice->steers |= steers;
    choice->has_free |= !varies[i];
  }
  gw_solver_request request = request_for(choices->effort, choices->stepper->slots, edge);
  request.slice = choices->stepper;
  request.varies = varies;
  request.lookahead = choice->steers ? gw_lookahead_of(choices->effort->lookaheads, edge) : NULL;
  choice->solutions = gw_solve(&request);
  choices->effort->could_widen |= choice->steers && !choice->solutions.complete &&
                                  choice->solutions.count <= GW_MOST_WHEN_WIDENED;
  return choice;
}

const gw_choice *gw_choice_for(gw_choices *choices, uint32_t edge, uint64_t view) {
  uint32_t index =
      gw_tuples_add(&choices->views, (uint32_t[]){edge, (uint32_t)view, (uint32_t)(view >> 32)});
  if (index == choices->by_view.count)
    GW_PUSH(choices->arena, &choices->by_view, choose(choices, edge, false));
  return choices->by_view.items[index];
}

const gw_choice *gw_choice_of_all(gw_choices *choices, uint32_t edge) {
  return choose(choices, edge, true);
}

const gw_value *gw_choice_arguments(gw_choices *choices, const gw_choice *choice, uint32_t index,
                                    uint64_t *random) {
  const gw_value *solution = choice->solutions.open.items[index];
  if (!choice->has_free) return solution;
  const gw_signature *signature = choices->stepper->graph->elements[choice->edge].signature;
  gw_effort *effort = choices->effort;
  gw_value *arguments = gw_copy(effort->arena, solution, signature->count * sizeof *arguments);
  for (uint32_t i = 0; i < signature->count; i++) {
    const gw_script *list = signature->items[i].list;
    gw_value_set set;
    gw_error ignored;
    if (choice->varies[i] || (list && !runs(choices, list)) ||
        !gw_value_set_at(&effort->machine, signature, i, choices->stepper->slots, &set, &ignored) ||
        !gw_value_set_size(&set))
      continue;
    arguments[i] = gw_value_draw(effort->arena, &set, (gw_values){0}, random);
    if (list) arguments[i] = gw_value_copy(effort->arena, arguments[i]);
    gw_spend(effort, gw_value_weight(arguments[i]));
  }
  return arguments;
}

gw_moves gw_moves_to(gw_effort *effort, gw_state state, gw_move move) {
  gw_moves moves = {0};
  if (effort->subgraph->graph->elements[move.element].signature) {
    gw_solver_request request = request_for(effort, state.slots, move.element);
    request.lookahead = gw_lookahead_of(effort->lookaheads, move.element);
    gw_solutions found = gw_solve(&request);
    for (uint32_t i = 0; i < found.open.count; i++)
      GW_PUSH(effort->arena, &moves, (gw_move){move.element, move.kind, found.open.items[i]});
    move.arguments = found.nearest;
  }
  if (!moves.count) GW_PUSH(effort->arena, &moves, move);
  return moves;
}

bool gw_is_open_at(gw_effort *effort, gw_state state, uint32_t element) {
  const gw_graph_element *edge = &effort->subgraph->graph->elements[element];
  if (!edge->guard) return true;
  if (!edge->signature) return gw_guard_distance(&effort->machine, edge->guard, state.slots) == 0;
  gw_solver_request request = request_for(effort, state.slots, element);
  return gw_solve(&request).open.count > 0;
}
