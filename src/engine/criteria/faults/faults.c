#include "engine/criteria/faults/faults.h"

#include "engine/graph/flood.h"
#include "graphwalker/random.h"

/* Only a generated script has more, and each costs a run of that script at each visit. */
enum { MOST_MUTANTS_OF_SCRIPT = 1000 };

typedef struct {
  gw_faults *faults;
  gw_arena *arena;
  const gw_graph *graph;
  bool *is_visible;    /* By slot. */
  uint32_t most_twins; /* For each edge. */
} lister;

static void add(lister *l, gw_fault fault) {
  l->faults->whole_count++;
  if (l->faults->list.count < GW_MAX_ITEMS) GW_PUSH(l->arena, &l->faults->list, fault);
}

/* Every other vertex of the model is as likely, and together they are as likely as a wrong result.
 */
static void add_wrong_targets(lister *l, uint32_t edge) {
  const gw_sight *sight = &l->faults->sight;
  const gw_graph_model *model = &l->graph->models[l->graph->elements[edge].model];
  uint32_t target = l->graph->elements[edge].target;
  uint32_t vertices = model->first_edge - model->first_vertex;
  gw_indexes twins = gw_twins_of(sight, target);
  if (vertices < 2) return;
  float each = 1.0F / (float)(vertices - 1);
  if (twins.count < vertices)
    add(l, (gw_fault){GW_WRONG_NAME, edge, 0, each * (float)(vertices - twins.count), NULL});
  uint32_t sampled = twins.count < l->most_twins ? twins.count : l->most_twins;
  uint32_t offset = sampled < twins.count ? (uint32_t)(gw_mix(edge) % twins.count) : 0;
  uint64_t whole_count = l->faults->whole_count + twins.count - 1;
  for (uint32_t i = 0; i < sampled; i++) {
    uint32_t twin = twins.items[(offset + (uint64_t)i * twins.count / sampled) % twins.count];
    if (twin == target) continue;
    if (gw_twin_distance(sight, target, twin) != GW_ALIKE || !sight->of[target].is_plain ||
        !sight->of[twin].is_plain || sight->of[target].reading != sight->of[twin].reading)
      add(l,
          (gw_fault){GW_WRONG_TWIN, edge, twin, each * (float)twins.count / (float)sampled, NULL});
  }
  if (sampled < twins.count) l->faults->whole_count = whole_count;
}

static void add_mutants(lister *l, uint32_t element, uint32_t which, const gw_script *script) {
  if (!script) return;
  bool matters = which < GW_IN_ACTIONS;
  GW_EACH (slot, gw_script_describe(script)->writes) matters |= l->is_visible[slot];
  if (!matters) return;
  gw_mutants mutants = gw_script_mutants(script, MOST_MUTANTS_OF_SCRIPT, l->arena);
  for (uint32_t i = 0; i < mutants.count; i++)
    add(l, (gw_fault){GW_WRONG_SCRIPT, element, which, 1, &mutants.items[i]});
}

static void add_faults(lister *l, uint32_t index) {
  const gw_graph_element *element = &l->graph->elements[index];
  if (element->kind == GW_EDGE) {
    add(l, (gw_fault){GW_WRONG_RESULT, index, 0, 1, NULL});
    add_wrong_targets(l, index);
  }
  add_mutants(l, index, GW_IN_GUARD, element->guard);
  add_mutants(l, index, GW_IN_EXPECT, element->expect);
  for (uint32_t i = 0; i < element->actions.count; i++)
    add_mutants(l, index, GW_IN_ACTIONS + i, element->actions.items[i]);
}

static gw_indexes list_elements(gw_arena *scratch, const gw_subgraph *subgraph,
                                const bool *optional, uint32_t start) {
  const gw_graph *graph = subgraph->graph;
  gw_indexes starts = {0}, elements = {0};
  if (start != GW_NONE) GW_PUSH(scratch, &starts, start);
  for (uint32_t model = 0; model < graph->model_count; model++)
    if (graph->models[model].start != GW_NONE)
      GW_PUSH(scratch, &starts, graph->models[model].start);
  gw_flood flood = gw_flood_from(scratch, subgraph, GW_FORWARD, NULL, starts);
  for (uint32_t i = 0; i < graph->element_count; i++)
    if (gw_flood_has(&flood, i) && !(optional && optional[i])) GW_PUSH(scratch, &elements, i);
  return elements;
}

/* All twins if they fit, and else a sample that fills a quarter of the list. */
static uint32_t twins_for_each(const gw_sight *sight, gw_indexes elements) {
  uint64_t all = 0, edges = 0;
  GW_EACH (element, elements) {
    if (sight->graph->elements[element].kind != GW_EDGE) continue;
    all += gw_twins_of(sight, sight->graph->elements[element].target).count;
    edges++;
  }
  return all <= GW_MAX_ITEMS ? GW_NONE : (uint32_t)(1 + GW_MAX_ITEMS / 4 / edges);
}

gw_faults gw_faults_of(gw_arena *arena, const gw_subgraph *subgraph, const bool *optional,
                       uint32_t start) {
  const gw_graph *graph = subgraph->graph;
  gw_arena scratch = {0};
  gw_faults faults = {.sight = gw_sight_of(arena, subgraph),
                      .first = GW_NEW(arena, uint32_t, (size_t)graph->element_count + 1)};
  gw_indexes elements = list_elements(&scratch, subgraph, optional, start);
  lister l = {&faults, arena, graph, GW_NEW(&scratch, bool, gw_program_slot_count(graph->program)),
              twins_for_each(&faults.sight, elements)};
  GW_EACH (slot, faults.sight.visible) l.is_visible[slot] = true;
  for (uint32_t i = 0, next = 0; i < graph->element_count; i++) {
    if (next < elements.count && elements.items[next] == i) add_faults(&l, elements.items[next++]);
    faults.first[i + 1] = faults.list.count;
  }
  gw_arena_free(&scratch);
  return faults;
}

void gw_fault_describe(const gw_faults *faults, uint32_t index, gw_text *out) {
  const gw_fault *fault = &faults->list.items[index];
  if (fault->kind == GW_WRONG_RESULT) {
    gw_text_add(out, "it gives a wrong result");
  } else if (fault->kind == GW_WRONG_NAME) {
    gw_text_add(out, "it leads to a vertex of another name");
  } else if (fault->kind == GW_WRONG_TWIN) {
    gw_text_add_format(out, "it leads to vertex %s instead",
                       faults->sight.graph->elements[fault->detail].written->id);
  } else if (fault->detail < GW_IN_ACTIONS) {
    gw_text_add_format(out, "in its %s, %s", fault->detail == GW_IN_GUARD ? "guard" : "expect",
                       fault->mutant->description);
  } else {
    gw_text_add_format(out, "in its action %u, %s", fault->detail - GW_IN_ACTIONS + 1,
                       fault->mutant->description);
  }
}
