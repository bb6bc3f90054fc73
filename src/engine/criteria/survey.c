#include "engine/criteria/survey.h"

#include "engine/graph/flood.h"

enum { STEP_WORK = 8 }; /* To look up a node and a tag. */

static bool is_never_set(const gw_criterion_request *request, uint32_t slot) {
  const gw_slot_facts *facts = gw_slot_describe(request->whole->graph->program, slot);
  return !facts->set_by_action && !facts->is_parameter && request->fresh[slot].type == GW_UNSET;
}

static bool is_clients(const gw_criterion_request *request, uint32_t slot) {
  const gw_slot_facts *facts = gw_slot_describe(request->whole->graph->program, slot);
  if (request->options->offline || !is_never_set(request, slot)) return false;
  return facts->model == GW_NONE ? !facts->only_falls_back
                                 : is_never_set(request, facts->global_slot);
}

static bool *find_unknown(gw_arena *arena, const gw_criterion_request *request) {
  const gw_program *program = request->whole->graph->program;
  uint32_t count = gw_program_slot_count(program);
  bool *is_unknown = GW_NEW(arena, bool, count);
  gw_pairs flows = {0};
  gw_indexes found = {0};
  for (uint32_t slot = 0; slot < count; slot++) {
    GW_EACH (input, gw_slot_describe(program, slot)->inputs)
      GW_PUSH(arena, &flows, (gw_pair){input, slot});
    is_unknown[slot] = is_clients(request, slot);
    if (is_unknown[slot]) GW_PUSH(arena, &found, slot);
  }
  gw_groups outputs = gw_groups_of(arena, count, flows);
  for (uint32_t i = 0; i < found.count; i++)
    GW_EACH (output, gw_group(&outputs, found.items[i])) {
      if (!is_unknown[output]) GW_PUSH(arena, &found, output);
      is_unknown[output] = true;
    }
  return is_unknown;
}

static gw_indexes find_starts(gw_arena *arena, const gw_subgraph *subgraph, uint32_t own) {
  gw_indexes starts = {0};
  if (own == GW_NONE) return starts;
  GW_PUSH(arena, &starts, own);
  gw_flood flood = gw_flood_onward(arena, subgraph, own);
  for (uint32_t model = 0; model < subgraph->graph->model_count; model++) {
    uint32_t start = subgraph->graph->models[model].start;
    if (start != GW_NONE && gw_walkable(subgraph, start) && !gw_flood_has(&flood, start))
      GW_PUSH(arena, &starts, start);
  }
  return starts;
}

gw_survey *gw_survey_new(gw_arena *arena, const gw_criterion_request *request,
                         const gw_subgraph *subgraph) {
  gw_survey *survey = GW_NEW(arena, gw_survey, 1);
  *survey = (gw_survey){request, gw_effort_new(arena, subgraph),
                        find_starts(arena, subgraph, request->start), find_unknown(arena, request)};
  for (uint32_t slot = 0; slot < gw_program_slot_count(subgraph->graph->program); slot++)
    survey->effort.constant[slot] &= !survey->is_unknown[slot];
  gw_effort_widen(&survey->effort);
  return survey;
}

void gw_slice_add_edge(const gw_graph *graph, uint32_t edge, bool *slice, gw_arena *scratch) {
  const gw_graph_element *element = &graph->elements[edge];
  if (element->guard)
    gw_slice_add(graph->program, gw_script_describe(element->guard)->reads, slice, scratch);
  if (element->signature)
    gw_slice_add(graph->program, element->signature->list_reads, slice, scratch);
}

typedef struct {
  gw_survey *survey;
  const gw_surveyor *surveyor;
  gw_space *space;
  gw_tuples queue;    /* Of nodes and tags. */
  gw_tuples restarts; /* The data from which the other starts have been taken. */
  bool is_sampled;
} explorer;

static void take(explorer *e, uint32_t node, gw_arc arc, uint32_t tag) {
  tag = e->surveyor->see(e->surveyor->context, e->space, node, arc, tag);
  if (gw_passable(arc)) gw_tuples_add(&e->queue, (uint32_t[]){arc.to, tag});
  gw_spend(&e->survey->effort, STEP_WORK);
}

static void take_start(explorer *e, uint32_t node, uint32_t start) {
  gw_space *space = e->space;
  const gw_signature *signature = space->graph->elements[start].signature;
  for (uint32_t i = 0; signature && i < signature->count; i++)
    e->is_sampled |= space->choices.tracked[signature->items[i].slot];
  gw_moves moves = gw_moves_to(space->effort, gw_space_state(space, node),
                               gw_move_to(space->graph, GW_NONE, start));
  for (uint32_t i = 0; i < moves.count; i++)
    take(e, node, gw_space_take(space, node, moves.items[i]), 0);
}

static void go_on_from(explorer *e, uint32_t node, uint32_t tag) {
  gw_arcs arcs = gw_space_arcs(e->space, node);
  for (uint32_t i = 0; i < arcs.count; i++) take(e, node, arcs.items[i], tag);
  gw_indexes starts = e->survey->starts;
  uint32_t data = gw_space_node(e->space, node).data;
  if (starts.count > 1 && gw_tuples_add_new(&e->restarts, &data))
    for (uint32_t i = 1; i < starts.count; i++) take_start(e, node, starts.items[i]);
}

bool gw_survey_run(gw_survey *survey, const bool *slice, const gw_surveyor *surveyor,
                   uint64_t work) {
  if (!survey->starts.count) return false;
  gw_effort *effort = &survey->effort;
  const gw_graph *graph = effort->subgraph->graph;
  const gw_value *fresh = survey->request->fresh;
  uint64_t limit = gw_limit(effort, work);
  gw_arena arena = {0};
  bool *tracked = GW_NEW(&arena, bool, gw_program_slot_count(graph->program));
  for (uint32_t slot = 0; slot < gw_program_slot_count(graph->program); slot++)
    tracked[slot] = slice[slot] && !survey->is_unknown[slot];
  explorer e = {survey, surveyor, gw_space_new(&arena, effort, tracked, fresh),
                .queue = {.arena = &arena, .width = 2}, .restarts = {.arena = &arena, .width = 1}};
  uint32_t start = survey->starts.items[0], next = 0;
  take_start(
      &e, gw_space_enter(e.space, (gw_state){.slots = fresh, .position = gw_landing(graph, start)}),
      start);
  for (; next < e.queue.count && !gw_spent(effort, limit); next++) {
    if (surveyor->has_seen_enough && *surveyor->has_seen_enough) break;
    go_on_from(&e, gw_tuple(&e.queue, next)[0], gw_tuple(&e.queue, next)[1]);
  }
  bool is_whole =
      next == e.queue.count && !e.is_sampled && !e.space->doubted && gw_space_is_exact(e.space);
  gw_arena_free(&arena);
  return is_whole;
}
