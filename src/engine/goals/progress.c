#include "engine/goals/progress.h"

#include <assert.h>

static const gw_graph *graph_of(const gw_progress *progress) {
  return progress->goals->subgraph->graph;
}

static void set_open(gw_progress *progress, uint32_t index, bool open) {
  const gw_goal *goals = progress->goals->list.items;
  gw_goal_progress *tally = &progress->tallies[index];
  open = open && progress->unmet[index];
  if (open && !tally->open) progress->wanted += tally->left;
  if (!open && tally->open) progress->wanted -= tally->left;
  tally->open = open;
  progress->models[goals[index].model].open_ended |= open && gw_is_open_ended(goals[index].kind);
  for (uint32_t part = index + 1; part < goals[index].end; part = goals[part].end)
    set_open(progress, part, open);
}

/* Brings the active stage of an unfinished model up to date. Returns whether it is met. */
static bool refresh(gw_progress *progress, uint32_t model) {
  uint32_t root = gw_active_stage(progress, model)->root;
  bool met = !gw_goal_lack(progress->goals, root, progress->unmet);
  progress->models[model].open_ended = false;
  set_open(progress, root, true);
  return met;
}

static void open_active_stages(gw_progress *progress) {
  progress->wanted = progress->unfinished = 0;
  for (uint32_t i = 0; i < progress->goals->list.count; i++) progress->tallies[i].open = false;
  for (uint32_t model = 0; model < graph_of(progress)->model_count; model++) {
    progress->models[model].open_ended = false;
    if (gw_model_finished(progress, model)) continue;
    progress->unfinished++;
    refresh(progress, model);
  }
}

gw_progress gw_progress_new(gw_arena *arena, const gw_goals *goals) {
  uint32_t model_count = goals->subgraph->graph->model_count;
  gw_progress progress = {.goals = goals,
                          .taken = GW_NEW(arena, bool, goals->goal_of.count),
                          .tallies = GW_NEW(arena, gw_goal_progress, goals->list.count),
                          .unmet = GW_NEW(arena, uint32_t, goals->list.count),
                          .models = GW_NEW(arena, gw_model_progress, model_count)};
  for (uint32_t i = 0; i < goals->list.count; i++) {
    progress.tallies[i].left = goals->list.items[i].mark_count;
    progress.unmet[i] = 1;
  }
  for (uint32_t model = 0; model < model_count; model++)
    progress.models[model].stage = goals->first_stage[model];
  GW_EACH (mark, goals->waived) gw_progress_give_up(&progress, mark);
  open_active_stages(&progress);
  return progress;
}

gw_progress gw_progress_copy(gw_arena *arena, const gw_progress *progress) {
  const gw_goals *goals = progress->goals;
  gw_progress copy = *progress;
  copy.taken = gw_copy(arena, copy.taken, goals->goal_of.count * sizeof *copy.taken);
  copy.tallies = gw_copy(arena, copy.tallies, goals->list.count * sizeof *copy.tallies);
  copy.unmet = gw_copy(arena, copy.unmet, goals->list.count * sizeof *copy.unmet);
  copy.models = gw_copy(arena, copy.models, graph_of(progress)->model_count * sizeof *copy.models);
  return copy;
}

void gw_progress_give_up(gw_progress *progress, uint32_t mark) {
  if (progress->taken[mark]) return;
  gw_goal_progress *tally = &progress->tallies[progress->goals->goal_of.items[mark]];
  assert(tally->left > 0 && progress->wanted >= tally->open);
  progress->taken[mark] = true;
  progress->wanted -= tally->open;
  tally->left--;
}

void gw_progress_collect_mark(gw_progress *progress, uint32_t mark) {
  if (progress->taken[mark]) return;
  gw_progress_give_up(progress, mark);
  progress->tallies[progress->goals->goal_of.items[mark]].collected++;
}

static inline void collect(gw_progress *progress, gw_indexes marks, bool as_target) {
  const gw_goals *goals = progress->goals;
  GW_EACH (mark, marks) {
    if (progress->taken[mark]) continue;
    uint32_t goal = goals->goal_of.items[mark];
    if (!gw_is_reached(goals->list.items[goal].kind) || (as_target && progress->tallies[goal].open))
      gw_progress_collect_mark(progress, mark);
  }
}

void gw_progress_collect(gw_progress *progress, uint32_t element, bool as_target) {
  collect(progress, gw_group(&progress->goals->marks_of, element), as_target);
}

/* What a leaf has of what it needs. */
static uint64_t amount(const gw_progress *progress, uint32_t index, uint64_t elapsed_ms) {
  const gw_goal *goal = &progress->goals->list.items[index];
  if (goal->kind == GW_LENGTH) return progress->models[goal->model].visits;
  if (goal->kind == GW_PATH_ENDED) return progress->models[goal->model].path_edges;
  return goal->kind == GW_TIME_DURATION ? elapsed_ms : progress->tallies[index].collected;
}

/* Returns whether a leaf of the model's active stage has just been met. */
static bool latch_leaves(gw_progress *progress, uint32_t model, gw_kind at, uint64_t elapsed_ms) {
  const gw_goal *goals = progress->goals->list.items;
  uint32_t root = gw_active_stage(progress, model)->root;
  bool latched = false;
  for (uint32_t i = root; i < goals[root].end; i++) {
    if (!progress->unmet[i] || !gw_is_leaf(goals[i].kind)) continue;
    if (at == GW_EDGE && goals[i].kind != GW_REACHED_EDGE) continue;
    if (amount(progress, i, elapsed_ms) < goals[i].needed) continue;
    progress->unmet[i] = 0;
    latched = true;
  }
  return latched;
}

static void judge(gw_progress *progress, uint32_t model, uint32_t element, gw_indexes marks,
                  uint64_t elapsed_ms) {
  gw_kind at = graph_of(progress)->elements[element].kind;
  while (!gw_model_finished(progress, model) && latch_leaves(progress, model, at, elapsed_ms) &&
         refresh(progress, model)) {
    progress->models[model].stage++;
    if (gw_model_finished(progress, model)) {
      progress->unfinished--;
      return;
    }
    progress->takeovers++;
    refresh(progress, model);
    collect(progress, marks, true);
  }
}

static void follow_predefined_path(gw_progress *progress, uint32_t model, uint32_t edge) {
  gw_model_progress *standing = &progress->models[model];
  gw_indexes path = graph_of(progress)->models[model].predefined_path;
  if (standing->path_edges < path.count && path.items[standing->path_edges] == edge &&
      !gw_model_finished(progress, model) &&
      gw_active_stage(progress, model)->algorithm == GW_PREDEFINED_PATH)
    standing->path_edges++;
}

bool gw_progress_step(gw_progress *progress, uint32_t element, gw_indexes marks,
                      uint64_t elapsed_ms) {
  const gw_goals *goals = progress->goals;
  const gw_graph *graph = graph_of(progress);
  uint32_t model = graph->elements[element].model, wanted_before = progress->wanted;
  progress->models[model].visits++;
  collect(progress, marks, true);
  bool gained = progress->wanted < wanted_before;
  if (gained)
    GW_EACH (mark, marks)
      judge(progress, goals->list.items[goals->goal_of.items[mark]].model, element, marks,
            elapsed_ms);
  if (graph->elements[element].kind == GW_EDGE) {
    follow_predefined_path(progress, model, element);
    return gained;
  }
  judge(progress, model, element, marks, elapsed_ms);
  GW_EACH (timed, goals->timed) judge(progress, timed, element, marks, elapsed_ms);
  if (!progress->seen_vertex)
    for (uint32_t other = 0; other < graph->model_count; other++)
      judge(progress, other, element, marks, elapsed_ms);
  progress->seen_vertex = true;
  return gained;
}

bool gw_progress_visit(gw_progress *progress, uint32_t element, uint64_t elapsed_ms) {
  return gw_progress_step(progress, element, gw_group(&progress->goals->marks_of, element),
                          elapsed_ms);
}

bool gw_give_up_unreachable(gw_progress *progress, const bool *reachable) {
  uint32_t wanted = progress->wanted;
  for (uint32_t mark = 0; mark < progress->goals->goal_of.count; mark++) {
    if (!gw_mark_wanted(progress, mark)) continue;
    bool can = false;
    GW_EACH (element, gw_group(&progress->goals->elements_of, mark)) can |= reachable[element];
    if (!can) gw_progress_give_up(progress, mark);
  }
  return progress->wanted < wanted;
}

bool gw_could_be_met(const gw_progress *progress, uint32_t model, uint32_t *lack) {
  const gw_goal *goals = progress->goals->list.items;
  uint32_t root = gw_active_stage(progress, model)->root;
  for (uint32_t i = root; i < goals[root].end; i++)
    lack[i] = progress->unmet[i] && !gw_is_open_ended(goals[i].kind) &&
              gw_missing(progress, i) > progress->tallies[i].left;
  return !gw_goal_lack(progress->goals, root, lack);
}

void gw_progress_save(const gw_progress *progress, gw_text *out) {
  const gw_goals *goals = progress->goals;
  gw_pack_number(out, progress->seen_vertex);
  for (uint32_t model = 0; model < graph_of(progress)->model_count; model++) {
    gw_pack_number(out, progress->models[model].stage - goals->first_stage[model]);
    if (graph_of(progress)->models[model].predefined_path.count)
      gw_pack_number(out, progress->models[model].path_edges);
    if (gw_model_finished(progress, model)) continue;
    uint32_t root = gw_active_stage(progress, model)->root;
    for (uint32_t i = root + 1; i < goals->list.items[root].end; i++)
      gw_pack_number(out, progress->unmet[i]);
  }
}

void gw_progress_load(gw_progress *progress, gw_reader *in) {
  const gw_goals *goals = progress->goals;
  progress->seen_vertex = gw_unpack_below(in, 2);
  for (uint32_t model = 0; model < graph_of(progress)->model_count; model++) {
    gw_model_progress *standing = &progress->models[model];
    uint32_t first = goals->first_stage[model];
    uint32_t path_length = graph_of(progress)->models[model].predefined_path.count;
    standing->stage = first + gw_unpack_below(in, goals->first_stage[model + 1] - first + 1);
    if (path_length) standing->path_edges = gw_unpack_below(in, path_length + 1);
    if (gw_model_finished(progress, model)) continue;
    uint32_t root = gw_active_stage(progress, model)->root;
    for (uint32_t i = root + 1; i < goals->list.items[root].end; i++)
      progress->unmet[i] = gw_unpack_below(in, 2);
  }
  open_active_stages(progress);
}

static double leaf_fulfilment(const gw_progress *progress, uint32_t index, uint32_t element,
                              uint64_t elapsed_ms) {
  const gw_goal *goal = &progress->goals->list.items[index];
  uint64_t have = amount(progress, index, elapsed_ms);
  if (goal->kind == GW_PATH_ENDED) {
    bool at_vertex = graph_of(progress)->elements[element].kind == GW_VERTEX;
    return (double)(2 * have + at_vertex) / (2 * goal->whole + 1);
  }
  if (have >= goal->needed) return 1;
  if (!goal->distance) return (double)have / goal->whole;
  uint32_t steps = gw_goal_steps(progress->goals, goal, element);
  return steps >= goal->farthest ? 0 : 1 - (double)steps / goal->farthest;
}

static double goal_fulfilment(const gw_progress *progress, uint32_t index, uint32_t element,
                              uint64_t elapsed_ms) {
  const gw_goal *goals = progress->goals->list.items;
  if (!progress->unmet[index]) return 1;
  if (gw_is_leaf(goals[index].kind)) return leaf_fulfilment(progress, index, element, elapsed_ms);
  double sum = 0, most = 0, parts = 0;
  for (uint32_t part = index + 1; part < goals[index].end; part = goals[part].end, parts++) {
    double of_part = goal_fulfilment(progress, part, element, elapsed_ms);
    sum += of_part;
    if (of_part > most) most = of_part;
  }
  return goals[index].kind == GW_ALL_OF ? sum / parts : most;
}

double gw_progress_fulfilment(const gw_progress *progress, uint32_t element, uint64_t elapsed_ms) {
  uint32_t model = graph_of(progress)->elements[element].model;
  if (gw_model_finished(progress, model)) return 1;
  const uint32_t *first = &progress->goals->first_stage[model];
  double active =
      goal_fulfilment(progress, gw_active_stage(progress, model)->root, element, elapsed_ms);
  return (progress->models[model].stage - first[0] + active) / (first[1] - first[0]);
}
