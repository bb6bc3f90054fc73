#include "engine/goals/goals.h"

#include <inttypes.h>

#include "engine/graph/flood.h"
#include "engine/graph/show.h"

/* Conditions times the elements that each looks at: hundreds of conditions on the largest model. */
enum { MAX_CONDITION_SIZE = 16 * 1024 * 1024 };

typedef struct {
  gw_goals *goals;
  const gw_graph *graph;
  const bool *kept;
  const gw_criterion *const *criteria; /* Those that are yet to be used. */
  gw_arena *arena, *scratch;
  gw_pairs carriers,
      chances; /* Of marks: where they are always collected, and where they may be. */
  uint64_t size;
  /* By requirement: the goal that last counted it, and the mark that it has there. */
  uint32_t *counted_by, *mark_of;
} compiler;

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
  gw_indexes targets =
      gw_targets_of(c->scratch, c->graph, goal->model, goal->kind, condition->name);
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

/* The first item whose element is not before `element`. */
static uint32_t first_item_from(const gw_criterion *criterion, uint32_t element) {
  uint32_t low = 0, high = criterion->items.count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (criterion->items.items[middle].element < element)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void add_chances(compiler *c, const gw_goal *goal, uint32_t mark, uint32_t element) {
  const gw_criterion *criterion = goal->criterion;
  if (!criterion->is_anywhere) {
    GW_PUSH(c->scratch, criterion->collect ? &c->chances : &c->carriers, (gw_pair){mark, element});
    return;
  }
  for (uint32_t i = 0; i < c->graph->element_count; i++)
    if (gw_is_jump(c->graph, i)) GW_PUSH(c->scratch, &c->chances, (gw_pair){mark, i});
  c->size += c->graph->element_count;
}

static void mark_items(compiler *c, gw_goal *goal, uint64_t percent) {
  const gw_criterion *criterion = goal->criterion = *c->criteria++;
  const gw_graph_model *model = &c->graph->models[goal->model];
  bool is_own = gw_is_reached(goal->kind);
  uint32_t end = is_own ? criterion->items.count : first_item_from(criterion, model->end);
  uint32_t total = 0, wanted = 0;
  goal->first_item = is_own ? 0 : first_item_from(criterion, model->first_vertex);
  for (uint32_t i = goal->first_item; i < end; i++) {
    gw_item item = criterion->items.items[i];
    uint32_t mark = add_mark(c, goal);
    add_chances(c, goal, mark, item.element);
    total += gw_item_counts(item.standing);
    wanted += item.standing == GW_ITEM_WANTED;
    if (item.standing != GW_ITEM_WANTED) GW_PUSH(c->arena, &c->goals->waived, mark);
  }
  need_share(goal, total, is_own ? 100 : percent);
  if (goal->needed > wanted) goal->needed = wanted;
  c->goals->item_count += goal->mark_count;
  c->size += goal->mark_count;
}

static void fill_leaf(compiler *c, gw_goal *goal, const gw_condition *condition) {
  const gw_graph_model *model = &c->graph->models[goal->model];
  uint64_t number = condition->number;
  c->size += model->end - model->first_vertex;
  if (gw_has_criterion(condition->kind)) {
    mark_items(c, goal, number);
    return;
  }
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
  gw_goal goal = {.kind = condition->kind,
                  .model = model,
                  .first_mark = goals->goal_of.count,
                  .items_before = goals->item_count};
  if (gw_is_leaf(goal.kind) && c->size <= MAX_CONDITION_SIZE) fill_leaf(c, &goal, condition);
  GW_PUSH(c->arena, &goals->list, goal);
  for (uint32_t i = 0; i < condition->parts.count; i++)
    add_goal(c, model, &condition->parts.items[i]);
  goals->list.items[index].end = goals->list.count;
}

static void index_marks(gw_arena *arena, gw_goals *goals, gw_pairs carriers, gw_pairs chances) {
  gw_arena scratch = {0};
  gw_pairs carried = {GW_NEW(&scratch, gw_pair, carriers.count), carriers.count, 0};
  for (uint32_t i = 0; i < carriers.count; i++)
    carried.items[i] = (gw_pair){carriers.items[i].item, carriers.items[i].group};
  gw_pairs all = {gw_copy(&scratch, carriers.items, carriers.count * sizeof(gw_pair)),
                  carriers.count, carriers.count};
  for (uint32_t i = 0; i < chances.count; i++) GW_PUSH(&scratch, &all, chances.items[i]);
  goals->elements_of = gw_groups_of(arena, goals->goal_of.count, all);
  gw_pairs possible = {0};
  for (uint32_t i = 0; i < chances.count; i++)
    GW_PUSH(&scratch, &possible, (gw_pair){chances.items[i].item, chances.items[i].group});
  goals->chances_of = gw_groups_of(arena, goals->subgraph->graph->element_count, possible);
  goals->marks_of = gw_groups_of(arena, goals->subgraph->graph->element_count, carried);
  gw_arena_free(&scratch);
}

static gw_collector collector_of(compiler *c, const gw_criterion *criterion) {
  gw_pairs users = {0};
  for (uint32_t i = 0; i < c->goals->list.count; i++)
    if (c->goals->list.items[i].criterion == criterion)
      for (uint32_t model = 0; model < c->graph->model_count; model++)
        if (criterion->is_anywhere || model == c->goals->list.items[i].model)
          GW_PUSH(c->scratch, &users, (gw_pair){model, i});
  return (gw_collector){criterion, gw_groups_of(c->arena, c->graph->model_count, users),
                        c->goals->history_count};
}

static bool has_collector(const gw_goals *goals, const gw_criterion *criterion) {
  for (uint32_t i = 0; i < goals->collectors.count; i++)
    if (goals->collectors.items[i].criterion == criterion) return true;
  return false;
}

static bool add_collectors(compiler *c, gw_error *err) {
  gw_goals *goals = c->goals;
  goals->latest = GW_NEW(c->arena, gw_step_marks, 1);
  goals->latest->items.arena = c->arena;
  for (uint32_t i = 0; i < goals->list.count; i++) {
    const gw_criterion *criterion = goals->list.items[i].criterion;
    if (!criterion || !criterion->collect || has_collector(goals, criterion)) continue;
    gw_collector collector = collector_of(c, criterion);
    GW_PUSH(c->arena, &goals->collectors, collector);
    GW_EACH (slot, criterion->reads) GW_PUSH(c->arena, &goals->reads, slot);
    uint64_t histories = (uint64_t)goals->history_count * gw_history_count(criterion);
    if (histories > UINT32_MAX)
      return gw_fail(err, GW_INVALID_GENERATOR,
                     "together, the conditions tell apart %" PRIu64
                     " ways to a vertex, which is too many; run %s on its own",
                     histories, criterion->label);
    goals->history_count = (uint32_t)histories;
    goals->contextual = true;
  }
  return true;
}

const bool *gw_optional_elements(gw_arena *arena, const gw_subgraph *subgraph) {
  const gw_graph *graph = subgraph->graph;
  bool *optional = NULL;
  for (uint32_t i = 0; i < graph->element_count; i++) {
    if (!graph->elements[i].written->optional) continue;
    if (!optional) optional = GW_NEW(arena, bool, graph->element_count);
    optional[i] = true;
  }
  if (!optional) return NULL;
  gw_arena scratch = {0};
  gw_indexes starts = {0};
  if (subgraph->start != GW_NONE) GW_PUSH(&scratch, &starts, subgraph->start);
  for (uint32_t model = 0; model < graph->model_count; model++)
    if (graph->models[model].start != GW_NONE)
      GW_PUSH(&scratch, &starts, graph->models[model].start);
  gw_flood without = gw_flood_from(&scratch, subgraph, GW_FORWARD, optional, starts);
  gw_flood with = gw_flood_from(&scratch, subgraph, GW_FORWARD, NULL, starts);
  GW_EACH (element, with.reached) optional[element] |= !gw_flood_has(&without, element);
  gw_arena_free(&scratch);
  return optional;
}

bool gw_goals_compile(gw_arena *arena, const gw_goals_request *request, gw_goals *goals,
                      gw_error *err) {
  const gw_subgraph *subgraph = request->subgraph;
  const gw_chain *chains = request->chains;
  const gw_graph *graph = subgraph->graph;
  gw_arena scratch = {0};
  compiler c = {.goals = goals,
                .graph = graph,
                .kept = request->kept,
                .criteria = request->criteria,
                .arena = arena,
                .scratch = &scratch};
  c.counted_by = gw_no_indexes(&scratch, graph->requirements.keys.count);
  c.mark_of = gw_no_indexes(&scratch, graph->requirements.keys.count);
  *goals = (gw_goals){.subgraph = subgraph, .history_count = 1};
  goals->optional = gw_optional_elements(arena, subgraph);
  goals->first_stage = GW_NEW(arena, uint32_t, (size_t)graph->model_count + 1);
  for (uint32_t model = 0; model < graph->model_count; model++) {
    for (uint32_t i = 0; i < chains[model].count; i++) {
      const gw_generator *generator = &chains[model].items[i];
      GW_PUSH(arena, &goals->stages, (gw_stage){generator->algorithm, goals->list.count});
      add_goal(&c, model, &generator->condition);
    }
    goals->first_stage[model + 1] = goals->stages.count;
  }
  bool fits = c.size <= MAX_CONDITION_SIZE
                  ? add_collectors(&c, err)
                  : gw_fail(err, GW_INVALID_GENERATOR,
                            "the generators' conditions look at over %d elements in all; use fewer",
                            MAX_CONDITION_SIZE);
  if (fits) index_marks(arena, goals, c.carriers, c.chances);
  gw_arena_free(&scratch);
  return fits;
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
  index_marks(arena, &goals, carriers, (gw_pairs){0});
  return goals;
}

gw_indexes gw_elements_to_name(const gw_goals *goals, uint32_t mark) {
  const gw_goal *goal = &goals->list.items[goals->goal_of.items[mark]];
  if (!goal->criterion) return gw_group(&goals->elements_of, mark);
  return (gw_indexes){&goal->criterion->items.items[gw_item_of(goal, mark)].element, 1, 0};
}

const char *gw_say_of_mark(gw_arena *arena, const gw_goals *goals, uint32_t mark,
                           const char *sentence) {
  const gw_goal *goal = &goals->list.items[goals->goal_of.items[mark]];
  if (!goal->criterion || !goal->criterion->collect) return sentence;
  gw_text words = {.arena = arena};
  goal->criterion->describe(goal->criterion, gw_item_of(goal, mark), &words);
  return gw_format(arena, "%s lacks `%s`, and %s", goal->criterion->label,
                   gw_excerpt(arena, gw_text_string(&words)), sentence);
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
