/* Warnings about a model that is valid but probably not what its author meant. */
#include "engine/graph/explain.h"
#include "engine/graph/findings.h"
#include "engine/graph/flood.h"
#include "engine/graph/start.h"
#include "engine/graph/weights.h"
#include "engine/search/reachability.h"
#include "graphwalker/validate.h"

typedef struct {
  gw_notes notes;
  gw_arena *scratch;

} analyst;

static void check_weights(const analyst *a, uint32_t index) {
  const gw_graph *graph = a->notes.graph;
  double sum = 0;
  GW_EACH (edge, gw_group(&graph->out_edges, index)) sum += gw_edge_weight(graph, edge);
  if (sum > 1 + GW_WEIGHT_MARGIN)
    gw_note_element(&a->notes, GW_WARNING, index,
                    "the weights of its edges add up to %g; make that at most 1", sum);
}

/* A one-way edge is a trap if the walk has a choice there, and so may take it too early. */
static void check_traps(const analyst *a, const gw_flood *reach) {
  const gw_subgraph *subgraph = reach->subgraph;
  const gw_graph_element *elements = subgraph->graph->elements;
  uint32_t *ways = GW_NEW(a->scratch, uint32_t, subgraph->component_count);
  GW_EACH (i, reach->reached)
    if (elements[i].source != GW_NONE) ways[subgraph->component[elements[i].source]]++;
  GW_EACH (i, reach->reached)
    if (elements[i].source != GW_NONE && gw_is_one_way(subgraph, i) &&
        ways[subgraph->component[elements[i].source]] > 1)
      gw_note_element(&a->notes, GW_WARNING, i,
                      "there is no way back after it, so a random walk can miss what it leaves "
                      "behind; add one, or use a planner or several walks");
}

/* Looks for guards that the model's own actions never open. */
static void check_guards(const analyst *a, const gw_subgraph *subgraph, uint32_t start,
                         const gw_value *fresh) {
  const gw_graph *graph = subgraph->graph;
  gw_error ignored;
  gw_state state;
  gw_effort effort = gw_effort_new(a->scratch, subgraph);
  /* With arguments at the start, there is no one state to look from. */
  if (graph->elements[start].signature ||
      !gw_state_after_start(a->scratch, graph, fresh, gw_move_to(graph, GW_NONE, start), &state,
                            &ignored))
    return;
  effort.takes_optional = true;
  gw_reachability reach = gw_reachability_if_sound(&effort, state, GW_WORK_GLANCE);
  for (uint32_t i = 0; i < graph->element_count; i++)
    if (reach.obstacles[i].detail && i != start && i != state.position)
      gw_note_element(
          &a->notes, GW_WARNING, i,
          "no walk can take it, because %s%s; correct that, unless the client sets the data",
          reach.by_bounds && reach.by_bounds[i] ? "" : "at best ", reach.obstacles[i].detail);
}

static void check_scripts_from(const analyst *a, const gw_subgraph *subgraph, uint32_t start) {
  gw_error err;
  gw_data *fresh = gw_fresh_data(subgraph->graph, NULL, &err);
  if (fresh)
    check_guards(a, subgraph, start, gw_data_slots(fresh));
  else
    GW_PUSH(a->notes.arena, a->notes.findings,
            (gw_finding){GW_WARNING, gw_copy_text(a->notes.arena, err.message)});
  gw_data_free(fresh);
}

static void check_shape(const analyst *a) {
  const gw_graph *graph = a->notes.graph;
  gw_subgraph subgraph = gw_subgraph_of(a->scratch, graph, &(gw_walk_options){0});
  gw_indexes starts = {0};
  for (uint32_t model = 0; model < graph->model_count; model++) {
    uint32_t start = graph->models[model].start;
    if (start != GW_NONE && gw_walkable(&subgraph, start)) GW_PUSH(a->scratch, &starts, start);
  }
  if (!starts.count) return;
  gw_flood reach = gw_flood_from(a->scratch, &subgraph, GW_FORWARD, NULL, starts);
  const char *cause = gw_explain_no_path(&subgraph);
  for (uint32_t i = 0; i < graph->element_count; i++)
    if (gw_walkable(&subgraph, i) && !gw_flood_has(&reach, i))
      gw_note_element(
          &a->notes, GW_WARNING, i,
          "it is unreachable: %s from a start element; connect it, block it or remove it", cause);
  check_traps(a, &reach);
  /* With several starts, the data at the later ones depends on the walk. */
  if (starts.count == 1 && gw_program_slot_count(graph->program))
    check_scripts_from(a, &subgraph, starts.items[0]);
}

void gw_analyse(const gw_graph *graph, gw_arena *arena, gw_findings *findings) {
  gw_arena scratch = {0};
  analyst a = {{graph, arena, findings}, &scratch};
  for (uint32_t i = 0; i < graph->element_count; i++) check_weights(&a, i);
  gw_analyse_scripts(graph, graph->document, NULL, arena, findings);
  if (graph->runnable) check_shape(&a);
  gw_arena_free(&scratch);
}
