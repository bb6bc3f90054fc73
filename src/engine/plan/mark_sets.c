#include "engine/plan/mark_sets.h"

#include <string.h>

enum { SET_WORK = 10 };

static void set_bit(uint32_t *row, uint32_t bit) {
  row[bit / GW_WORD_BITS] |= UINT32_C(1) << bit % GW_WORD_BITS;
}

static const gw_goal *goals_of(const gw_mark_sets *s) {
  return s->problem->progress.goals->list.items;
}

static uint32_t end_bit(const gw_mark_sets *s, uint32_t goal) {
  return s->first_bit[goals_of(s)[goal].end];
}

static uint32_t count_collected(const gw_mark_sets *s, uint32_t goal) {
  uint32_t count = 0;
  for (uint32_t bit = s->first_bit[goal]; bit < end_bit(s, goal); bit++)
    count += gw_has_bit(s->row, bit);
  return count;
}

static void close_met_goals(gw_mark_sets *s, uint32_t root) {
  const gw_progress *progress = &s->problem->progress;
  const gw_goal *goals = goals_of(s);
  for (uint32_t i = root; i < goals[root].end; i++)
    s->lack[i] =
        progress->unmet[i] && (!progress->tallies[i].open || gw_is_open_ended(goals[i].kind) ||
                               count_collected(s, i) < gw_missing(progress, i));
  gw_goal_lack(progress->goals, root, s->lack);
  for (uint32_t i = root; i < goals[root].end; i++)
    for (uint32_t bit = s->first_bit[i]; !s->lack[i] && bit < end_bit(s, i); bit++)
      set_bit(s->row, bit);
}

/* Whether each mark of such a goal takes an edge of its own, in the goal's own model. */
static bool takes_an_edge_each(const gw_mark_sets *s, gw_condition_kind kind) {
  const gw_subgraph *subgraph = s->problem->effort->subgraph;
  bool jumps = subgraph->shared.first[subgraph->graph->shared_states.keys.count];
  return kind == GW_EDGE_COVERAGE || kind == GW_DEPENDENCY_EDGE_COVERAGE ||
         kind == GW_EDGE_PAIR_COVERAGE || kind == GW_SEQUENCE_COVERAGE ||
         (kind == GW_VERTEX_COVERAGE && !jumps);
}

static uint32_t edges_needed(gw_mark_sets *s, uint32_t root) {
  const gw_progress *progress = &s->problem->progress;
  for (uint32_t i = root; i < goals_of(s)[root].end; i++) {
    s->lack[i] = 0;
    if (!takes_an_edge_each(s, goals_of(s)[i].kind)) continue;
    uint32_t collected = count_collected(s, i), missing = gw_missing(progress, i);
    uint32_t bits = end_bit(s, i) - s->first_bit[i], needed = missing < bits ? missing : bits;
    if (needed > collected) s->lack[i] = needed - collected;
  }
  return gw_goal_lack(progress->goals, root, s->lack);
}

static uint32_t number_of_row(gw_mark_sets *s) {
  gw_spend(s->problem->effort, SET_WORK);
  uint32_t set = gw_tuples_find(&s->sets, s->row);
  if (set != GW_NONE) return set;
  gw_spend(s->problem->effort, SET_WORK + (uint64_t)s->bit_count);
  GW_EACH (root, s->roots) close_met_goals(s, root);
  set = gw_tuples_add(&s->sets, s->row);
  if (set < s->facts.count) return set;
  gw_set_facts facts = {0};
  for (uint32_t bit = 0; bit < s->bit_count; bit++) {
    if (gw_has_bit(s->row, bit)) continue;
    facts.left++;
    facts.tolls += s->tolls[bit];
  }
  GW_EACH (root, s->roots) facts.edges += edges_needed(s, root);
  GW_PUSH(s->arena, &s->facts, facts);
  return set;
}

static void number_bits(gw_mark_sets *s) {
  const gw_progress *progress = &s->problem->progress;
  const gw_goal *goals = goals_of(s);
  uint32_t goal_count = progress->goals->list.count;
  for (uint32_t i = 0; i < goal_count; i++) {
    s->first_bit[i] = s->bit_count;
    for (uint32_t mark = goals[i].first_mark; mark < goals[i].first_mark + goals[i].mark_count;
         mark++) {
      if (!gw_mark_wanted(progress, mark)) continue;
      s->indispensable[s->bit_count] = gw_is_indispensable(progress, mark);
      s->bit_of[mark] = s->bit_count++;
    }
  }
  s->first_bit[goal_count] = s->bit_count;
  for (uint32_t i = 0; i < goal_count; i = goals[i].end)
    if (end_bit(s, i) > s->first_bit[i]) GW_PUSH(s->arena, &s->roots, i);
}

static void set_tolls(gw_mark_sets *s) {
  const gw_problem *problem = s->problem;
  const gw_move_network *network = problem->network;
  gw_guide guide = {.problem = problem};
  gw_guide_lay(&guide, &problem->progress, problem->root, 0, NULL);
  if (guide.is_bound)
    s->potential = gw_copy(s->arena, guide.tour.potential, (network->sink + 1) * sizeof(int64_t));
  for (uint32_t mark = 0; guide.is_bound && mark < problem->progress.goals->goal_of.count; mark++) {
    uint32_t bit = s->bit_of[mark], index = network->carrier[mark];
    if (bit == GW_NONE || !s->indispensable[bit] || !s->tolls || index >= GW_SEVERAL_ARCS ||
        !guide.tour.required[index])
      continue;
    s->tolls[bit] = gw_reduced_cost(&guide.tour, index);
    guide.tour.required[index] = false; /* Its other marks must not pay again. */
  }
  gw_guide_free(&guide);
}

gw_mark_sets gw_mark_sets_new(gw_arena *arena, const gw_problem *problem) {
  const gw_goals *goals = problem->progress.goals;
  uint32_t wanted = problem->progress.wanted, width = (wanted + GW_WORD_BITS - 1) / GW_WORD_BITS;
  gw_mark_sets s = {.arena = arena,
                    .problem = problem,
                    .bit_of = gw_no_indexes(arena, goals->goal_of.count),
                    .indispensable = GW_NEW(arena, bool, wanted),
                    .tolls = GW_NEW(arena, int64_t, wanted),
                    .first_bit = GW_NEW(arena, uint32_t, (size_t)goals->list.count + 1),
                    .row = GW_NEW(arena, uint32_t, width),
                    .lack = GW_NEW(arena, uint32_t, goals->list.count),
                    .sets = {.arena = arena, .width = width}};
  number_bits(&s);
  set_tolls(&s);
  number_of_row(&s);
  return s;
}

uint32_t gw_set_after(gw_mark_sets *s, uint32_t set, gw_arc arc) {
  gw_move_marks marks = gw_arc_marks(s->problem->space, s->problem->progress.goals, arc);
  const uint32_t *before = gw_tuple(&s->sets, set);
  bool gained = false;
  for (size_t step = 0; step < GW_COUNT(marks.of_step); step++) {
    GW_EACH (mark, marks.of_step[step]) {
      uint32_t bit = s->bit_of[mark];
      if (bit == GW_NONE || gw_has_bit(before, bit)) continue;
      if (!gained) memcpy(s->row, before, s->sets.width * sizeof *s->row);
      set_bit(s->row, bit);
      gained = true;
    }
  }
  return gained ? number_of_row(s) : set;
}
