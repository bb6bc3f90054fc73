/* reached_all and changed_coverage, whose items are elements. */
#include "engine/criteria/makers.h"
#include "engine/goals/chains.h"

typedef struct {
  gw_criterion criterion;
  const gw_namer *namer;
  const char **roles; /* By element: what follows its name, or NULL if it is no item. */
} elements;

static void describe(const gw_criterion *self, uint32_t item, gw_text *out) {
  const elements *all = (const elements *)self;
  gw_name_element(all->namer, self->items.items[item].element, out);
  gw_text_add(out, all->roles[self->items.items[item].element]);
}

static elements *elements_new(const gw_criterion_request *request) {
  const gw_graph *graph = request->whole->graph;
  elements *all = GW_NEW(request->arena, elements, 1);
  *all = (elements){{.label = gw_condition_name(request->condition->kind), .describe = describe},
                    gw_namer_new(request->arena, graph),
                    GW_NEW(request->arena, const char *, graph->element_count)};
  return all;
}

static const gw_criterion *list_items(const gw_criterion_request *request, elements *all) {
  for (uint32_t i = 0; i < request->whole->graph->element_count; i++)
    if (all->roles[i] && gw_is_counted(request, i))
      GW_PUSH(request->arena, &all->criterion.items,
              (gw_item){i, gw_walkable(request->subgraph, i) ? GW_ITEM_WANTED : GW_ITEM_AVOIDED});
  return &all->criterion;
}

const gw_criterion *gw_names_criterion(const gw_criterion_request *request, gw_error *err) {
  (void)err;
  elements *all = elements_new(request);
  gw_strings names = request->condition->names;
  gw_arena scratch = {0};
  for (uint32_t i = 0; i < names.count; i++)
    GW_EACH (element, gw_targets_of(&scratch, request->whole->graph, request->model, GW_REACHED_ALL,
                                    names.items[i]))
      all->roles[element] = "";
  gw_arena_free(&scratch);
  return list_items(request, all);
}

const gw_criterion *gw_change_criterion(const gw_criterion_request *request, gw_error *err) {
  if (!request->options->has_since) {
    gw_error_set(err, GW_INVALID_GENERATOR,
                 "it needs an earlier version to compare with; give `since`, or --since FILE");
    return NULL;
  }
  const gw_graph *graph = request->whole->graph;
  elements *all = elements_new(request);
  gw_arena scratch = {0};
  bool *is_followed = GW_NEW(&scratch, bool, graph->element_count);
  gw_indexes followers = {0};
  GW_EACH (element, request->options->changed) {
    all->roles[element] = ", which is new or changed";
    uint32_t vertex = gw_landing(graph, element);
    if (!gw_is_counted(request, element) || is_followed[vertex]) continue;
    is_followed[vertex] = true;
    followers.count = 0;
    gw_add_followers(request->whole, vertex, &followers, &scratch);
    GW_EACH (edge, followers)
      if (!all->roles[edge]) all->roles[edge] = ", which follows a change";
  }
  gw_arena_free(&scratch);
  return list_items(request, all);
}
