#include "engine/plan/suite/aim.h"

#include "engine/criteria/criteria.h"
#include "engine/graph/explain.h"
#include "engine/graph/findings.h"

/* Adds to the parts of `whole` what a suite can meet of `condition`. Returns whether that is all.
 */
static bool add_part(gw_arena *arena, gw_condition *whole, const gw_condition *condition) {
  if (gw_is_open_ended(condition->kind)) return false;
  gw_condition kept = *condition;
  kept.parts.count = kept.parts.capacity = 0;
  bool all = true;
  for (uint32_t i = 0; i < condition->parts.count; i++)
    all &= add_part(arena, &kept, &condition->parts.items[i]);
  if (gw_is_leaf(kept.kind) || kept.parts.count)
    GW_PUSH(arena, &whole->parts, kept.parts.count == 1 ? kept.parts.items[0] : kept);
  return all;
}

/* Returns whether the one generator that is left asks for all that the chain did. */
static bool merge(gw_arena *arena, gw_chain *chain) {
  gw_condition whole = {.kind = GW_ALL_OF};
  bool all = true;
  for (uint32_t i = 0; i < chain->count; i++)
    all &= add_part(arena, &whole, &chain->items[i].condition);
  if (!whole.parts.count)
    whole = (gw_condition){.kind = GW_EDGE_COVERAGE, .number = 100};
  else if (whole.parts.count == 1)
    whole = whole.parts.items[0];
  chain->count = 0;
  GW_PUSH(arena, chain, (gw_generator){.algorithm = GW_QUICK_RANDOM, .condition = whole});
  return all;
}

bool gw_aim_compile(gw_arena *arena, const gw_subgraph *subgraph, const gw_walk_options *options,
                    gw_goals *goals, gw_strings *warnings, gw_error *err) {
  const gw_graph *graph = subgraph->graph;
  gw_chain *chains = GW_NEW(arena, gw_chain, graph->model_count);
  bool warned = false;
  for (uint32_t model = 0; model < graph->model_count; model++) {
    const char *text = options->generators.items[model];
    if (text && *gw_trim(arena, text) &&
        !gw_chain_of_model(arena, graph, model, text, &chains[model], err))
      return false;
    if (merge(arena, &chains[model]) || warned) continue;
    warned = true;
    GW_PUSH(arena, warnings,
            gw_format(arena,
                      "model '%s', generator `%s`: a suite leaves out length, time_duration, never "
                      "and predefined_path, and covers all edges if no other condition is left",
                      gw_model_label(graph, model), gw_excerpt(arena, text)));
  }
  gw_walk_options planned = *options;
  planned.offline = true; /* A path is fixed before any client sets data. */
  gw_conditions conditions = {subgraph, &planned, chains, .may_reset = true};
  return gw_conditions_compile(arena, &conditions, goals, err);
}
