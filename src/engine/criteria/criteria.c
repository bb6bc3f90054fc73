#include "engine/criteria/criteria.h"

#include <assert.h>

#include "engine/criteria/faults/criterion.h"
#include "engine/criteria/makers.h"
#include "engine/graph/findings.h"
#include "engine/graph/start.h"

/* Gives NULL on failure. */
typedef const gw_criterion *maker(const gw_criterion_request *request, gw_error *err);

static maker *const makers[] = {
    [GW_EDGE_PAIR_COVERAGE] = gw_sequence_criterion, [GW_SEQUENCE_COVERAGE] = gw_sequence_criterion,
    [GW_ARGUMENT_COVERAGE] = gw_argument_criterion,  [GW_FAULT_COVERAGE] = gw_fault_criterion_new,
    [GW_CHANGED_COVERAGE] = gw_change_criterion,     [GW_REACHED_ALL] = gw_names_criterion,
    [GW_REACHED_DATA] = gw_data_criterion,
};

/* A condition that needs a criterion. */
typedef struct {
  const gw_condition *condition;
  uint32_t model;
} use;
typedef GW_LIST(use) uses;

static void find_uses(gw_arena *arena, const gw_condition *condition, uint32_t model, uses *found) {
  if (gw_has_criterion(condition->kind)) GW_PUSH(arena, found, (use){condition, model});
  for (uint32_t i = 0; i < condition->parts.count; i++)
    find_uses(arena, &condition->parts.items[i], model, found);
}

static bool share_criterion(const gw_condition *a, const gw_condition *b) {
  return a == b || (a->kind == b->kind && a->length == b->length && !gw_is_reached(a->kind));
}

/* Makes the criterion of use `first`, and gives it to the later uses that share it. */
static bool make(gw_arena *scratch, gw_criterion_request request, uses all, uint32_t first,
                 const gw_criterion **criteria, gw_error *err) {
  const gw_graph *graph = request.subgraph->graph;
  const gw_condition *condition = request.condition = all.items[first].condition;
  bool *models = GW_NEW(scratch, bool, graph->model_count);
  for (uint32_t i = first; i < all.count; i++)
    models[all.items[i].model] |= share_criterion(condition, all.items[i].condition);
  request.model = all.items[first].model;
  request.models = models;
  assert(makers[condition->kind]);
  const gw_criterion *criterion = makers[condition->kind](&request, err);
  if (!criterion)
    return gw_fail_at(err, err->code, "model '%s', %s", gw_model_label(graph, request.model),
                      gw_condition_name(condition->kind));
  for (uint32_t i = first; i < all.count; i++)
    if (share_criterion(condition, all.items[i].condition)) criteria[i] = criterion;
  return true;
}

static const gw_subgraph *with_nothing_avoided(gw_arena *arena, const gw_conditions *conditions) {
  gw_walk_options options = *conditions->options;
  options.avoid.count = 0;
  gw_subgraph whole = gw_subgraph_of(arena, conditions->subgraph->graph, &options);
  return gw_copy(arena, &whole, sizeof whole);
}

static bool make_all(gw_arena *arena, gw_arena *scratch, const gw_conditions *conditions, uses all,
                     const gw_criterion **criteria, gw_error *err) {
  const gw_walk_options *options = conditions->options;
  gw_data *fresh = gw_fresh_data(conditions->subgraph->graph, options->global_data, err);
  if (!fresh) return false;
  gw_criterion_request request = {.arena = arena,
                                  .options = options,
                                  .subgraph = conditions->subgraph,
                                  .whole = with_nothing_avoided(arena, conditions),
                                  .fresh = gw_data_slots(fresh),
                                  .may_reset = conditions->may_reset};
  request.optional = gw_optional_elements(arena, request.whole);
  gw_error ignored; /* Starting reports it. */
  if (!gw_choose_start(request.whole, options, &request.start, &ignored)) request.start = GW_NONE;
  bool made = true;
  double count = 0;
  for (uint32_t i = 0; made && i < all.count; i++) {
    if (criteria[i]) continue;
    made = make(scratch, request, all, i, criteria, err) &&
           gw_check_item_count(count += criteria[i]->items.count, "items to cover",
                               "run the conditions one at a time", err);
  }
  gw_data_free(fresh);
  return made;
}

bool gw_conditions_compile(gw_arena *arena, const gw_conditions *conditions, gw_goals *goals,
                           gw_error *err) {
  gw_arena scratch = {0};
  uses all = {0};
  for (uint32_t model = 0; model < conditions->subgraph->graph->model_count; model++)
    for (uint32_t i = 0; i < conditions->chains[model].count; i++)
      find_uses(&scratch, &conditions->chains[model].items[i].condition, model, &all);
  const gw_criterion **criteria = GW_NEW(&scratch, const gw_criterion *, all.count);
  gw_goals_request request = {conditions->subgraph, conditions->chains, conditions->kept, criteria};
  bool compiled = (!all.count || make_all(arena, &scratch, conditions, all, criteria, err)) &&
                  gw_goals_compile(arena, &request, goals, err);
  gw_arena_free(&scratch);
  return compiled;
}

static gw_chain chain_for_path(gw_arena *arena, const gw_graph *graph, uint32_t model,
                               const char *text) {
  gw_chain written, chain = {0};
  gw_error ignored;
  if (!gw_chain_of_model(arena, graph, model, text, &written, &ignored)) return chain;
  uses found = {0};
  for (uint32_t i = 0; i < written.count; i++)
    find_uses(arena, &written.items[i].condition, model, &found);
  gw_condition all = {.kind = GW_ALL_OF};
  for (uint32_t i = 0; i < found.count; i++)
    if (found.items[i].condition->kind != GW_FAULT_COVERAGE)
      GW_PUSH(arena, &all.parts, *found.items[i].condition);
  if (all.parts.count) GW_PUSH(arena, &chain, (gw_generator){.condition = all});
  return chain;
}

void gw_conditions_for_path(gw_arena *arena, const gw_subgraph *subgraph,
                            const gw_walk_options *options, gw_goals *goals) {
  uint32_t count = subgraph->graph->model_count;
  gw_arena scratch = {0};
  gw_chain *chains = GW_NEW(&scratch, gw_chain, count);
  for (uint32_t model = 0; model < count && options->path_items != GW_IGNORES_ITEMS; model++)
    chains[model] =
        chain_for_path(&scratch, subgraph->graph, model, options->generators.items[model]);
  gw_walk_options planned = *options;
  planned.offline = true;
  gw_conditions conditions = {subgraph, &planned, chains, .may_reset = true};
  gw_error ignored;
  if (!gw_conditions_compile(arena, &conditions, goals, &ignored)) {
    conditions.chains = GW_NEW(&scratch, gw_chain, count);
    gw_conditions_compile(arena, &conditions, goals, &ignored);
  }
  gw_arena_free(&scratch);
}
