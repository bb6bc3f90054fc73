/* The checks that need no analysis. */
#include "graphwalker/validate.h"

#include <string.h>

#include "engine/goals/goals.h"
#include "engine/graph/explain.h"
#include "engine/graph/findings.h"

static bool has_white_space(const char *name) {
  return strpbrk(name, " \t\n\v\f\r") || strstr(name, "\xc2\xa0" /* A no-break space. */);
}

static void check_element(const gw_notes *notes, uint32_t index, bool weights_matter) {
  const gw_graph_element *element = &notes->graph->elements[index];
  const gw_element *written = element->written;
  bool named = written->name && *written->name;
  if (!*written->id) gw_note_element(notes, GW_ISSUE, index, "its id is empty; give it one");
  if (named && has_white_space(written->name))
    gw_note_element(notes, GW_ISSUE, index,
                    "its name holds whitespace; use a name that a test method can have");
  if (!named && element->kind == GW_VERTEX)
    gw_note_element(notes, GW_ISSUE, index, "it has no name; name it after what it checks");
  if (!named && element->source != GW_NONE && element->source == element->target)
    gw_note_element(notes, GW_ISSUE, index, "it is a self-loop with no name; name it or remove it");
  if (written->weight < 0 || written->weight > 1)
    gw_note_element(notes, weights_matter ? GW_FATAL : GW_ISSUE, index,
                    "its weight is %g; use a value from 0 to 1", written->weight);
  if (written->dependency < 0 || written->dependency > 100)
    gw_note_element(notes, GW_WARNING, index, "its dependency is %d; use a value from 0 to 100",
                    written->dependency);
}

static void check_start(const gw_notes *notes, uint32_t index, bool any_start) {
  const gw_graph_model *model = &notes->graph->models[index];
  const char *id = model->written->start_element_id;
  if (model->start != GW_NONE) return;
  if (id && *id) {
    gw_note_model(notes, any_start ? GW_WARNING : GW_ISSUE, index,
                  "its start element '%s' is not the id of one of its vertices or edges%s%s", id,
                  gw_note_suggest_id(notes, index, id),
                  any_start ? ", and is ignored" : "; correct it");
    return;
  }
  for (uint32_t i = model->first_vertex; i < model->first_edge; i++)
    if (notes->graph->elements[i].shared_state != GW_NONE) return;
  gw_note_model(notes, GW_ISSUE, index,
                "it has neither a start element nor a shared state, so no walk can enter it; give "
                "it one of the two");
}

static bool is_random_edge_coverage(gw_chain chain) {
  return chain.count == 1 && chain.items[0].algorithm == GW_RANDOM &&
         chain.items[0].condition.kind == GW_EDGE_COVERAGE &&
         chain.items[0].condition.number == 100;
}

/* Without one, a walk has taken all that it can before it comes to an end. */
static bool has_choice(const gw_graph *graph, uint32_t index) {
  for (uint32_t i = graph->models[index].first_vertex; i < graph->models[index].first_edge; i++)
    if (gw_group(&graph->out_edges, i).count > 1 || graph->elements[i].shared_state != GW_NONE)
      return true;
  return false;
}

static void check_cul_de_sacs(const gw_notes *notes, uint32_t index) {
  const gw_graph *graph = notes->graph;
  gw_text names = {.arena = notes->arena};
  uint32_t count = 0;
  for (uint32_t i = graph->models[index].first_vertex; i < graph->models[index].first_edge; i++) {
    if (gw_group(&graph->out_edges, i).count || graph->elements[i].shared_state != GW_NONE ||
        graph->elements[i].blocked)
      continue;
    gw_text_add_format(&names, "%s'%s'", count++ ? ", " : "", gw_element_label(graph, i));
  }
  if (count)
    gw_note_model(notes, GW_ISSUE, index,
                  "%s %s, where random(edge_coverage(100)) can end before it has covered every "
                  "edge; add a way out, or use quick_random",
                  gw_excerpt(notes->arena, names.bytes),
                  count == 1 ? "is a cul-de-sac" : "are cul-de-sacs");
}

static void check_model(const gw_notes *notes, uint32_t index, const char *generator,
                        bool needs_generator, bool any_start) {
  const gw_graph_model *model = &notes->graph->models[index];
  gw_chain chain = {0};
  gw_error err;
  bool absent = !generator || !*gw_trim(notes->arena, generator);
  if (!gw_chain_of_model(notes->arena, notes->graph, index, generator, &chain, &err)) {
    chain.count = 0;
    GW_PUSH(notes->arena, notes->findings,
            (gw_finding){absent && !needs_generator ? GW_WARNING : GW_FATAL,
                         gw_copy_text(notes->arena, err.message)});
  }
  bool weights_matter = false;
  for (uint32_t i = 0; i < chain.count; i++)
    weights_matter |= chain.items[i].algorithm == GW_WEIGHTED_RANDOM;
  for (uint32_t i = model->first_vertex; i < model->end; i++)
    check_element(notes, i, weights_matter);
  check_start(notes, index, any_start);
  if (is_random_edge_coverage(chain) && has_choice(notes->graph, index))
    check_cul_de_sacs(notes, index);
}

bool gw_validate(const gw_graph *graph, gw_strings generators, bool needs_generator,
                 gw_arena *arena, gw_findings *findings) {
  gw_notes notes = {graph, arena, findings};
  uint32_t first = findings->count;
  for (uint32_t i = 0; i < graph->findings.count; i++)
    GW_PUSH(arena, findings,
            (gw_finding){graph->findings.items[i].severity,
                         gw_copy_text(arena, graph->findings.items[i].message)});
  bool any_start = false;
  for (uint32_t model = 0; model < graph->model_count; model++)
    any_start |= graph->models[model].start != GW_NONE;
  for (uint32_t model = 0; model < graph->model_count; model++)
    check_model(&notes, model, generators.items[model], needs_generator, any_start);
  for (uint32_t i = first; i < findings->count; i++)
    if (findings->items[i].severity != GW_WARNING) return false;
  return true;
}

static bool is_found(const gw_findings *findings, const char *message) {
  for (uint32_t i = 0; i < findings->count; i++)
    if (!strcmp(findings->items[i].message, message)) return true;
  return false;
}

bool gw_validate_goals(const gw_graph *graph, gw_strings generators, gw_arena *arena,
                       gw_findings *findings) {
  gw_error err;
  gw_walk *walk =
      gw_walk_new(graph, &(gw_walk_options){.generators = generators, .has_since = true}, &err);
  /* gw_validate and gw_analyse give any other reason that there is no walk. */
  if (!walk && err.code == GW_INVALID_GENERATOR && !is_found(findings, err.message)) {
    GW_PUSH(arena, findings, (gw_finding){GW_FATAL, gw_copy_text(arena, err.message)});
    return false;
  }
  bool empty = walk && gw_walk_has_nothing_to_cover(walk);
  gw_walk_free(walk);
  if (empty) {
    gw_note_model(
        &(gw_notes){graph, arena, findings}, GW_ISSUE, 0,
        "its generator `%s` has nothing to cover, so a run ends at once and tests nothing; "
        "add what it counts (requirements are an element's own key, and no property), or "
        "use another condition",
        gw_excerpt(arena, generators.items[0]));
  }
  return !empty;
}
