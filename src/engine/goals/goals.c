#include "engine/goals/goals.h"

#include <string.h>

#include "engine/graph/findings.h"
#include "engine/graph/flood.h"

/* Conditions times the elements that each looks at: hundreds of conditions on the largest model. */
enum { MAX_CONDITION_SIZE = 16 * 1024 * 1024 };

typedef struct {
  gw_goals *goals;
  const gw_graph *graph;
  const bool *kept;
  gw_arena *arena, *scratch;
  gw_pairs carriers;
  uint64_t size;
  /* By requirement: the goal that last counted it, and the mark that it has there. */
  uint32_t *counted_by, *mark_of;
} compiler;

static bool is_target(const gw_graph *graph, uint32_t index, const gw_condition *condition) {
  const gw_graph_element *element = &graph->elements[index];
  if (element->kind != (condition->kind == GW_REACHED_EDGE ? GW_EDGE : GW_VERTEX)) return false;
  if (condition->kind != GW_REACHED_SHARED_STATE)
    return element->written->name && !strcmp(element->written->name, condition->name);
  GW_EACH (state, gw_group(&graph->shared_states_of, index))
    if (!strcmp(graph->shared_states.keys.items[state].text, condition->name)) return true;
  return false;
}

/* A name means the model's own elements, or if it has none of that name, those of the others. */
static gw_indexes targets_of(gw_arena *arena, const gw_graph *graph, uint32_t model,
                             const gw_condition *condition) {
  gw_indexes targets = {0};
  for (uint32_t i = graph->models[model].first_vertex; i < graph->models[model].end; i++)
    if (is_target(graph, i, condition)) GW_PUSH(arena, &targets, i);
  if (targets.count) return targets;
  for (uint32_t i = 0; i < graph->element_count; i++)
    if (is_target(graph, i, condition)) GW_PUSH(arena, &targets, i);
  return targets;
}

static bool check_condition(gw_arena *arena, const gw_graph *graph, uint32_t model,
                            gw_algorithm algorithm, const gw_condition *condition, gw_error *err) {
  for (uint32_t i = 0; i < condition->parts.count; i++)
    if (!check_condition(arena, graph, model, algorithm, &condition->parts.items[i], err))
      return false;
  if (condition->kind == GW_PATH_ENDED && algorithm != GW_PREDEFINED_PATH)
    return gw_fail(err, GW_INVALID_GENERATOR,
                   "only the generator of that name can meet the condition predefined_path; write "
                   "predefined_path(predefined_path)");
  if (!gw_is_reached(condition->kind) || targets_of(arena, graph, model, condition).count)
    return true;
  const char *what = condition->kind == GW_REACHED_EDGE     ? "edge"
                     : condition->kind == GW_REACHED_VERTEX ? "vertex"
                                                            : "shared state";
  return gw_fail(err, GW_INVALID_GENERATOR,
                 "no %s is named '%s'; give a name, not an id, in its own letter case", what,
                 condition->name);
}

static bool check_generator(gw_arena *arena, const gw_graph *graph, uint32_t model,
                            const gw_generator *generator, gw_error *err) {
  if (generator->algorithm == GW_PREDEFINED_PATH) {
    gw_indexes path = graph->models[model].predefined_path;
    if (!path.count)
      return gw_fail(err, GW_INVALID_GENERATOR,
                     "the model has no predefined path; list its edges in predefinedPathEdgeIds");
    for (uint32_t i = 0; i < path.count; i++)
      if (path.items[i] == GW_NONE)
        return gw_fail(err, GW_INVALID_GENERATOR, "'%s' in the predefined path is no edge's id",
                       graph->models[model].written->predefined_path.items[i]);
  }
  return check_condition(arena, graph, model, generator->algorithm, &generator->condition, err);
}

bool gw_chain_of_model(gw_arena *arena, const gw_graph *graph, uint32_t model, const char *text,
                       gw_chain *chain, gw_error *err) {
  const char *label = gw_model_label(graph, model);
  if (!text || !*gw_trim(arena, text))
    return gw_fail(err, GW_INVALID_GENERATOR,
                   "model '%s': it has no generator; give it one, such as "
                   "quick_random(edge_coverage(100))",
                   label);
  bool good = gw_chain_parse(arena, text, chain, err);
  for (uint32_t i = 0; good && i < chain->count; i++)
    good = check_generator(arena, graph, model, &chain->items[i], err);
  return good || gw_fail_at(err, GW_INVALID_GENERATOR, "model '%s', generator `%s`", label, text);
}

static uint32_t add_mark(compiler *c, gw_goal *goal) {
  GW_PUSH(c->arena, &c->goals->goal_of, c->goals->list.count);
  return goal->first_mark + goal->mark_count++;
}

static bool counts(const compiler *c, uint32_t element) {
  return c->goals->subgraph->access[element] != GW_BLOCKED &&
         !(c->goals->optional && c->goals->optional[element]);
}

static bool can_carry(const compiler *c, uint32_t element) {
  return gw_walkable(c->goals->subgraph, element) || (c->kept && c->kept[element]);
}

/* Each of these adds the goal's marks, and returns how many things it counts, avoided ones too. */
static uint32_t mark_elements(compiler *c, gw_goal *goal, uint32_t first, uint32_t end,
                              int64_t least_dependency) {
  uint32_t total = 0;
  for (uint32_t i = first; i < end; i++) {
    if (!counts(c, i)) continue;
    if (least_dependency && c->graph->elements[i].written->dependency < least_dependency) continue;
    total++;
    if (can_carry(c, i)) GW_PUSH(c->scratch, &c->carriers, (gw_pair){add_mark(c, goal), i});
  }
  return total;
}

static uint32_t mark_requirements(compiler *c, gw_goal *goal, const gw_graph_model *model) {
  uint32_t total = 0;
  for (uint32_t i = model->first_vertex; i < model->end; i++) {
    if (!counts(c, i)) continue;
    GW_EACH (requirement, gw_group(&c->graph->requirements_of, i)) {
      if (c->counted_by[requirement] != c->goals->list.count) {
        c->counted_by[requirement] = c->goals->list.count;
        c->mark_of[requirement] = GW_NONE;
        total++;
      }
      if (!can_carry(c, i)) continue;
      if (c->mark_of[requirement] == GW_NONE) c->mark_of[requirement] = add_mark(c, goal);
      GW_PUSH(c->scratch, &c->carriers, (gw_pair){c->mark_of[requirement], i});
    }
  }
  return total;
}

static void need_share(gw_goal *goal, uint32_t total, uint64_t percent) {
  goal->needed = (percent * total + 99) / 100;
  if (goal->needed > goal->mark_count) goal->needed = goal->mark_count;
  goal->whole = (double)(percent * total) / 100;
}

uint32_t gw_goal_steps(const gw_goals *goals, const gw_goal *goal, uint32_t element) {
  uint32_t edges = goal->distance[element];
  if (edges == GW_NONE) return GW_NONE;
  return 2 * edges + (goals->subgraph->graph->elements[element].kind == GW_EDGE) -
         (goal->kind == GW_REACHED_EDGE);
}

static void mark_targets(compiler *c, gw_goal *goal, const gw_condition *condition) {
  gw_indexes targets = targets_of(c->scratch, c->graph, goal->model, condition);
  uint32_t mark = add_mark(c, goal);
  GW_EACH (target, targets) GW_PUSH(c->scratch, &c->carriers, (gw_pair){mark, target});
  gw_arena scratch = {0};
  gw_flood flood = gw_flood_from(&scratch, c->goals->subgraph, GW_BACKWARD, NULL, targets);
  goal->needed = 1;
  goal->distance = gw_copy(c->arena, flood.distance, c->graph->element_count * sizeof(uint32_t));
  GW_EACH (element, flood.reached) {
    uint32_t steps = gw_goal_steps(c->goals, goal, element);
    if (steps > goal->farthest) goal->farthest = steps;
  }
  gw_arena_free(&scratch);
  c->size += c->graph->element_count;
}

static void fill_leaf(compiler *c, gw_goal *goal, const gw_condition *condition) {
  const gw_graph_model *model = &c->graph->models[goal->model];
  uint64_t number = condition->number;
  c->size += model->end - model->first_vertex;
  switch (condition->kind) {
    case GW_EDGE_COVERAGE:
      need_share(goal, mark_elements(c, goal, model->first_edge, model->end, 0), number);
      return;
    case GW_VERTEX_COVERAGE:
      need_share(goal, mark_elements(c, goal, model->first_vertex, model->first_edge, 0), number);
      return;
    case GW_DEPENDENCY_EDGE_COVERAGE:
      need_share(goal, mark_elements(c, goal, model->first_edge, model->end, (int64_t)number), 100);
      return;
    case GW_REQUIREMENT_COVERAGE:
      need_share(goal, mark_requirements(c, goal, model), number);
      return;
    case GW_TIME_DURATION:
      GW_PUSH(c->arena, &c->goals->timed, goal->model);
      goal->needed = number < UINT64_MAX / 1000 ? 1000 * number : UINT64_MAX;
      break;
    case GW_LENGTH:
      goal->needed = number;
      break;
    case GW_PATH_ENDED:
      goal->needed = model->predefined_path.count;
      break;
    case GW_NEVER:
      goal->needed = UINT64_MAX;
      break;
    default:
      mark_targets(c, goal, condition);
  }
  goal->whole = (double)goal->needed;
}

static void add_goal(compiler *c, uint32_t model, const gw_condition *condition) {
  gw_goals *goals = c->goals;
  uint32_t index = goals->list.count;
  gw_goal goal = {.kind = condition->kind, .model = model, .first_mark = goals->goal_of.count};
  if (gw_is_leaf(goal.kind) && c->size <= MAX_CONDITION_SIZE) fill_leaf(c, &goal, condition);
  GW_PUSH(c->arena, &goals->list, goal);
  for (uint32_t i = 0; i < condition->parts.count; i++)
    add_goal(c, model, &condition->parts.items[i]);
  goals->list.items[index].end = goals->list.count;
}

static void index_marks(gw_arena *arena, gw_goals *goals, gw_pairs carriers) {
  gw_arena scratch = {0};
  gw_pairs carried = {GW_NEW(&scratch, gw_pair, carriers.count), carriers.count, 0};
  for (uint32_t i = 0; i < carriers.count; i++)
    carried.items[i] = (gw_pair){carriers.items[i].item, carriers.items[i].group};
  goals->elements_of = gw_groups_of(arena, goals->goal_of.count, carriers);
  goals->marks_of = gw_groups_of(arena, goals->subgraph->graph->element_count, carried);
  gw_arena_free(&scratch);
}

static const bool *find_optional(gw_arena *arena, const gw_subgraph *subgraph, gw_arena *scratch) {
  const gw_graph *graph = subgraph->graph;
  bool *optional = NULL;
  for (uint32_t i = 0; i < graph->element_count; i++) {
    if (!graph->elements[i].written->optional) continue;
    if (!optional) optional = GW_NEW(arena, bool, graph->element_count);
    optional[i] = true;
  }
  if (!optional) return NULL;
  gw_indexes starts = {0};
  if (subgraph->start != GW_NONE) GW_PUSH(scratch, &starts, subgraph->start);
  for (uint32_t model = 0; model < graph->model_count; model++)
    if (graph->models[model].start != GW_NONE)
      GW_PUSH(scratch, &starts, graph->models[model].start);
  gw_flood without = gw_flood_from(scratch, subgraph, GW_FORWARD, optional, starts);
  gw_flood with = gw_flood_from(scratch, subgraph, GW_FORWARD, NULL, starts);
  GW_EACH (element, with.reached) optional[element] |= !gw_flood_has(&without, element);
  return optional;
}

bool gw_goals_compile(gw_arena *arena, const gw_subgraph *subgraph, const gw_chain *chains,
                      const bool *kept, gw_goals *goals, gw_error *err) {
  const gw_graph *graph = subgraph->graph;
  gw_arena scratch = {0};
  compiler c = {.goals = goals, .graph = graph, .kept = kept, .arena = arena, .scratch = &scratch};
  c.counted_by = gw_no_indexes(&scratch, graph->requirements.keys.count);
  c.mark_of = gw_no_indexes(&scratch, graph->requirements.keys.count);
  *goals = (gw_goals){.subgraph = subgraph, .history_count = 1};
  goals->optional = find_optional(arena, subgraph, &scratch);
  goals->first_stage = GW_NEW(arena, uint32_t, (size_t)graph->model_count + 1);
  for (uint32_t model = 0; model < graph->model_count; model++) {
    for (uint32_t i = 0; i < chains[model].count; i++) {
      const gw_generator *generator = &chains[model].items[i];
      GW_PUSH(arena, &goals->stages, (gw_stage){generator->algorithm, goals->list.count});
      add_goal(&c, model, &generator->condition);
    }
    goals->first_stage[model + 1] = goals->stages.count;
  }
  bool fits = c.size <= MAX_CONDITION_SIZE;
  if (fits) index_marks(arena, goals, c.carriers);
  gw_arena_free(&scratch);
  return fits || gw_fail(err, GW_INVALID_GENERATOR,
                         "the generators' conditions look at over %d elements in all; use fewer",
                         MAX_CONDITION_SIZE);
}

gw_goals gw_subgoals(gw_arena *arena, const gw_subgraph *subgraph, gw_pairs carriers) {
  uint32_t marks = carriers.count ? carriers.items[carriers.count - 1].group + 1 : 0;
  uint32_t model_count = subgraph->graph->model_count;
  gw_goals goals = {.subgraph = subgraph,
                    .goal_of = {GW_NEW(arena, uint32_t, marks), marks, 0},
                    .history_count = 1};
  GW_PUSH(
      arena, &goals.list,
      (gw_goal){.kind = GW_REQUIREMENT_COVERAGE, .end = 1, .mark_count = marks, .needed = marks});
  GW_PUSH(arena, &goals.stages, (gw_stage){GW_QUICK_RANDOM, 0});
  goals.first_stage = GW_NEW(arena, uint32_t, (size_t)model_count + 1);
  for (uint32_t model = 1; model <= model_count; model++) goals.first_stage[model] = 1;
  index_marks(arena, &goals, carriers);
  return goals;
}

uint32_t gw_goal_lack(const gw_goals *goals, uint32_t root, uint32_t *lack) {
  const gw_goal *goal = &goals->list.items[root];
  if (gw_is_leaf(goal->kind)) return lack[root];
  bool all = goal->kind == GW_ALL_OF;
  uint32_t result = all ? 0 : UINT32_MAX;
  for (uint32_t part = root + 1; part < goal->end; part = goals->list.items[part].end) {
    uint32_t of_part = gw_goal_lack(goals, part, lack);
    if (all ? of_part > result : of_part < result) result = of_part;
  }
  return lack[root] = result;
}
