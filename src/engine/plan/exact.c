#include "engine/plan/exact.h"

#include <string.h>

enum { MOST_MARKS = 1024, SET_WORK = 30 };

/* An open goal, and the bits of a set that its wanted marks have, or those of its parts. */
typedef struct {
  uint32_t first_bit, end_bit;
} bit_range;

/* Lower bounds that hold for a set wherever the walk stands. */
typedef struct {
  uint32_t left, edges;
} set_facts;

typedef struct {
  const gw_trial_request *request;
  const gw_goals *goals;
  gw_arena *arena;
  gw_exact_aim aim;
  uint64_t cost_to_beat;
  gw_search search;
  uint32_t *bit_of;  /* By mark, or GW_NONE. */
  bit_range *ranges; /* By goal. */
  gw_indexes roots;  /* Of the goals that have bits. */
  bool has_targets;
  uint32_t bit_count;
  uint32_t *row, *lack;
  gw_tuples sets, claimed;
  GW_LIST(set_facts) facts; /* By set. */
  uint32_t fullest, fewest_left;
} solver;

static bool has_bit(const uint32_t *row, uint32_t bit) { return row[bit / 32] >> bit % 32 & 1; }
static void set_bit(uint32_t *row, uint32_t bit) { row[bit / 32] |= UINT32_C(1) << bit % 32; }

static uint32_t bits_set(const uint32_t *row, bit_range range) {
  uint32_t count = 0;
  for (uint32_t bit = range.first_bit; bit < range.end_bit; bit++) count += has_bit(row, bit);
  return count;
}

static void number_bits(solver *s) {
  const gw_progress *progress = s->request->progress;
  const gw_goal *goals = s->goals->list.items;
  uint32_t goal_count = s->goals->list.count;
  s->bit_of = gw_no_indexes(s->arena, s->goals->goal_of.count);
  s->ranges = GW_NEW(s->arena, bit_range, (size_t)goal_count + 1);
  for (uint32_t i = 0; i < goal_count; i++) {
    s->ranges[i].first_bit = s->bit_count;
    for (uint32_t mark = goals[i].first_mark; mark < goals[i].first_mark + goals[i].mark_count;
         mark++)
      if (gw_mark_wanted(progress, mark)) s->bit_of[mark] = s->bit_count++;
    s->has_targets |= goals[i].distance && s->bit_count > s->ranges[i].first_bit;
  }
  s->ranges[goal_count].first_bit = s->bit_count;
  for (uint32_t i = 0; i < goal_count; i++)
    s->ranges[i].end_bit = s->ranges[goals[i].end].first_bit;
  for (uint32_t i = 0; i < goal_count; i = goals[i].end)
    if (s->ranges[i].end_bit > s->ranges[i].first_bit) GW_PUSH(s->arena, &s->roots, i);
}

/* Sets all bits of the goals that are met, so that sets which differ in nothing of use are one. */
static void close_met_goals(solver *s, uint32_t root) {
  const gw_progress *progress = s->request->progress;
  const gw_goal *goals = s->goals->list.items;
  for (uint32_t i = root; i < goals[root].end; i++) {
    bit_range range = s->ranges[i];
    s->lack[i] =
        progress->unmet[i] && (!progress->tallies[i].open || gw_is_open_ended(goals[i].kind) ||
                               bits_set(s->row, range) < gw_missing(progress, i));
  }
  gw_goal_lack(s->goals, root, s->lack);
  for (uint32_t i = root; i < goals[root].end; i++)
    for (uint32_t bit = s->ranges[i].first_bit; !s->lack[i] && bit < s->ranges[i].end_bit; bit++)
      set_bit(s->row, bit);
}

/* How many more marks a leaf will take before it wants no more. */
static uint32_t still_to_collect(const solver *s, const uint32_t *row, uint32_t goal) {
  bit_range range = s->ranges[goal];
  uint32_t have = bits_set(row, range), left = range.end_bit - range.first_bit - have;
  uint32_t missing = gw_missing(s->request->progress, goal);
  missing = missing > have ? missing - have : 0;
  return missing < left ? missing : left;
}

/* Each edge, and each vertex that no jump leads to, takes an edge of its own model. */
static uint32_t edges_needed(solver *s, uint32_t root) {
  const gw_goal *goals = s->goals->list.items;
  bool jumps =
      s->goals->subgraph->shared.first[s->goals->subgraph->graph->shared_states.keys.count];
  for (uint32_t i = root; i < goals[root].end; i++) {
    gw_condition_kind kind = goals[i].kind;
    bool one_each = kind == GW_EDGE_COVERAGE || kind == GW_DEPENDENCY_EDGE_COVERAGE ||
                    (kind == GW_VERTEX_COVERAGE && !jumps);
    s->lack[i] = one_each ? still_to_collect(s, s->row, i) : 0;
  }
  return gw_goal_lack(s->goals, root, s->lack);
}

static uint32_t intern_row(solver *s) {
  GW_EACH (root, s->roots) close_met_goals(s, root);
  uint32_t set = gw_tuples_add(&s->sets, s->row);
  gw_spend(s->search.space->effort, SET_WORK + (uint64_t)s->bit_count / 2);
  if (set < s->facts.count) return set;
  set_facts facts = {s->bit_count - bits_set(s->row, (bit_range){0, s->bit_count}), 0};
  GW_EACH (root, s->roots) facts.edges += edges_needed(s, root);
  GW_PUSH(s->arena, &s->facts, facts);
  return set;
}

/* The edges from `vertex` to the farthest target that is needed, if guards are ignored. */
static uint32_t edges_to_targets(solver *s, uint32_t set, uint32_t vertex) {
  const gw_goal *goals = s->goals->list.items;
  uint32_t most = 0;
  GW_EACH (root, s->roots) {
    for (uint32_t i = root; i < goals[root].end; i++) {
      bool wanted = goals[i].distance && still_to_collect(s, gw_tuple(&s->sets, set), i);
      s->lack[i] = wanted ? goals[i].distance[vertex] : 0;
    }
    uint32_t edges = gw_goal_lack(s->goals, root, s->lack);
    if (edges > most) most = edges;
    gw_spend(s->search.space->effort, 2 * (uint64_t)(goals[root].end - root));
  }
  return most;
}

/* Adds the element's marks to `row`, and returns whether any is new. */
static bool collect(solver *s, uint32_t element) {
  bool gained = false;
  GW_EACH (mark, gw_group(&s->goals->marks_of, element)) {
    uint32_t bit = s->bit_of[mark];
    if (bit == GW_NONE || has_bit(s->row, bit)) continue;
    set_bit(s->row, bit);
    gained = true;
  }
  return gained;
}

static bool extend(void *context, const gw_trail *from, gw_trail *trail) {
  solver *s = context;
  gw_space *space = s->search.space;
  uint32_t element = trail->move.element, vertex = gw_landing(space->graph, element);
  memcpy(s->row, gw_tuple(&s->sets, from->tag), s->sets.width * sizeof *s->row);
  bool gained = collect(s, element);
  if (gained && vertex == element && s->request->jumps_to_visit)
    trail->move.to = gw_space_settle(space, trail->move.to);
  if (collect(s, vertex) || gained) trail->tag = intern_row(s);

  set_facts facts = s->facts.items[trail->tag];
  trail->arrived = !facts.left;
  if (s->aim == GW_FULLEST) {
    trail->priority += (uint64_t)facts.left << 48;
    if (facts.left < s->fewest_left && !gw_space_node(space, trail->move.to).jumped) {
      s->fewest_left = facts.left;
      s->fullest = s->search.trails.count;
    }
    return true;
  }
  uint32_t edges = s->has_targets ? edges_to_targets(s, trail->tag, vertex) : 0;
  if (edges == GW_NONE) return false;
  trail->priority += (uint64_t)(edges > facts.edges ? edges : facts.edges) * GW_EDGE_COST;
  return trail->priority < s->cost_to_beat;
}

static bool claim(void *context, const gw_trail *trail) {
  solver *s = context;
  return gw_tuples_add_new(&s->claimed, (uint32_t[]){trail->move.to, trail->tag});
}

static bool solve(solver *s, uint64_t work, gw_arena *arena, gw_trial *best) {
  uint32_t width = (s->bit_count + 31) / 32;
  s->sets = (gw_tuples){.arena = s->arena, .width = width};
  s->claimed = (gw_tuples){.arena = s->arena, .width = 2};
  s->row = GW_NEW(s->arena, uint32_t, width);
  s->lack = GW_NEW(s->arena, uint32_t, s->goals->list.count);
  intern_row(s);
  uint64_t *random = s->request->random;
  gw_search_rules rules = {s, extend, claim, NULL, random, s->aim == GW_SHORTEST};
  gw_search_result outcome = gw_search_run(&s->search, &rules, s->request->root, work);
  uint32_t last = outcome == GW_FOUND ? s->search.current : s->fullest;
  if (last != GW_NONE) {
    *best = (gw_trial){.ending = outcome == GW_FOUND ? GW_FINISHED : GW_STUCK,
                       .missed = outcome == GW_FOUND ? 0 : s->fewest_left,
                       .cost = s->search.trails.items[last].cost};
    gw_search_moves(&s->search, last, arena, &best->moves);
  }
  return outcome != GW_OUT_OF_WORK;
}

bool gw_exact_improve(gw_arena *arena, const gw_trial_request *request, gw_exact_aim aim,
                      uint64_t work, gw_trial *best) {
  if (request->progress->wanted > MOST_MARKS) return false;
  gw_arena scratch = {0};
  solver s = {.request = request,
              .goals = request->progress->goals,
              .arena = &scratch,
              .aim = aim,
              .cost_to_beat = best->ending == GW_FINISHED ? best->cost : UINT64_MAX,
              .search = {.space = request->space, .arena = &scratch},
              .fullest = GW_NONE,
              .fewest_left = best->moves.count ? best->missed : request->progress->wanted};
  number_bits(&s);
  bool complete = solve(&s, work, arena, best);
  gw_arena_free(&scratch);
  return complete;
}
