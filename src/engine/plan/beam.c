#include "engine/plan/beam.h"

#include "engine/plan/distances.h"
#include "engine/plan/mark_sets.h"
#include "graphwalker/random.h"

enum {
  MOST_MARKS = 512, /* Judging a walk takes time for each. With more, a beam would be too narrow. */
  FIRST_WIDTH = 8,
  WIDENING = 4,
  WALK_WORK = 16,
  EXPLORING_WORK = 2000, /* Before a pass, for each walk that it has room for. */
};
/* What the tour's bound, the farthest mark, each mark's distance and a crowd count for in a rank.
 */
enum { TOUR_WEIGHT = 8, FARTHEST_WEIGHT = 2, DISTANCE_WEIGHT = 1, CROWD_WEIGHT = 100 };
/* A rank holds the marks that are lost, then that guess, then a lot for ties. */
enum { GUESS_SHIFT = 28, LOST_SHIFT = 52, MOST_GUESS = 1 << (LOST_SHIFT - GUESS_SHIFT - 1) };

/* A walk from the root, as its last move and the walk before that. */
typedef struct {
  gw_arc arc;
  uint32_t parent, set, length;
  uint64_t cost, bound;
  const uint16_t *likely; /* The distances that are guessed from here; may be NULL. */
  uint64_t rank;          /* Lower is more promising. */
} walk;
typedef GW_LIST(walk) walks;

typedef struct {
  gw_problem *problem;
  gw_mark_sets sets;
  gw_distances distances;
  uint64_t limit, salt;
  uint32_t width;
  bool wins_ties;

  gw_arena arena; /* Of a pass, like all below. */
  GW_LIST(gw_arc) last_arcs;
  gw_indexes parent_of;
  walks level, next; /* Those that cost no more edges than the current ones; and one more. */
  walks afresh;      /* Those that have reset at a price, cheapest first, from `next_afresh` on. */
  uint32_t next_afresh;
  uint64_t edges;
  gw_tuples closed;
  GW_LIST(uint64_t) closed_at; /* The cost. */
  uint64_t to_beat;            /* The cost; UINT64_MAX until some walk finishes. */
  uint32_t most_missed;        /* That a better walk can have. */
  walk best;
  uint64_t least_dropped; /* The least bound of a walk that there was no room for. */
} beam;

/* Fills in the bound and the rank. Returns whether the walk could still be better than the best. */
static bool judge(beam *b, walk *w) {
  const gw_mark_sets *sets = &b->sets;
  gw_set_facts facts = sets->facts.items[w->set];
  const uint16_t *least = gw_least_distances(&b->distances, w->arc.to);
  const uint16_t *likely = gw_likely_distances(&b->distances, w->arc.to);
  if (likely) w->likely = likely;
  const uint32_t *row = gw_tuple(&sets->sets, w->set);
  uint32_t nearest = GW_FAR, farthest = 0, lost = 0, sum = 0, most = 0;
  for (uint32_t bit = 0; bit < sets->bit_count; bit++) {
    if (gw_has_bit(row, bit)) continue;
    uint32_t edges = least ? least[bit] : 0;
    if (edges < nearest) nearest = edges;
    if (edges == GW_FAR) lost += sets->indispensable[bit];
    if (edges == GW_FAR || !sets->indispensable[bit]) continue;
    if (edges > farthest) farthest = edges;
    if (w->likely && w->likely[bit] > edges) edges = w->likely[bit];
    sum += edges;
    if (edges > most) most = edges;
  }
  gw_spend(b->problem->effort, WALK_WORK + (uint64_t)sets->bit_count / 3);
  if (nearest == GW_FAR || lost > b->most_missed) return false;
  uint64_t tour = (uint64_t)facts.edges * GW_EDGE_COST;
  uint32_t place = gw_distances_place(&b->distances, w->arc.to), sink = b->problem->network->sink;
  if (sets->potential && place < sink && !lost) {
    int64_t dual = facts.tolls + sets->potential[sink] - sets->potential[place];
    if (dual > (int64_t)tour) tour = (uint64_t)dual;
  }
  uint64_t way = (uint64_t)(nearest > farthest ? nearest : farthest) * GW_EDGE_COST;
  w->bound = w->cost + (tour > way ? tour : way);
  uint64_t guess = (uint64_t)TOUR_WEIGHT * (tour / GW_EDGE_COST) +
                   (uint64_t)FARTHEST_WEIGHT * (most > nearest ? most : nearest) +
                   (uint64_t)DISTANCE_WEIGHT * sum;
  if (guess > MOST_GUESS) guess = MOST_GUESS;
  uint64_t lot = gw_mix(b->salt + ((uint64_t)w->set << 32 | w->arc.to)) % (1 << GUESS_SHIFT);
  w->rank = (uint64_t)lost << LOST_SHIFT | guess << GUESS_SHIFT | lot;
  return w->bound < b->to_beat;
}

static void note_if_best(beam *b, const walk *w) {
  uint32_t left = b->sets.facts.items[w->set].left;
  if (left > b->most_missed || (!left && w->cost >= b->to_beat)) return;
  b->best = *w;
  b->most_missed = left ? left - 1 : 0;
  if (!left) b->to_beat = w->cost;
}

static void extend(beam *b, const walk *from, uint32_t parent, gw_arc arc) {
  gw_problem *problem = b->problem;
  gw_space *space = problem->space;
  const gw_subgraph *subgraph = problem->effort->subgraph;
  if (!gw_passable(arc) ||
      (problem->request->stays_in_component && !gw_is_jump(space->graph, arc.element) &&
       gw_is_one_way(subgraph, arc.element)))
    return;
  walk w = {.arc = arc,
            .parent = parent,
            .set = gw_set_after(&b->sets, from->set, arc),
            .length = gw_length_after(problem, space, from->length, arc),
            .cost = from->cost + gw_arc_cost(space, arc),
            .likely = from->likely};
  if (w.length == GW_NONE) return;
  if (w.set != from->set) {
    w.arc.to = gw_after_gain(problem, space, arc);
    note_if_best(b, &w);
  }
  if (!b->sets.facts.items[w.set].left || !judge(b, &w)) return;
  uint64_t edges = w.cost / GW_EDGE_COST;
  walks *list = edges == b->edges ? &b->level : edges == b->edges + 1 ? &b->next : &b->afresh;
  GW_PUSH(&b->arena, list, w);
}

static void expand(beam *b, const walk *w) {
  gw_space *space = b->problem->space;
  uint32_t parent = b->last_arcs.count, node = w->arc.to;
  GW_PUSH(&b->arena, &b->last_arcs, w->arc);
  GW_PUSH(&b->arena, &b->parent_of, w->parent);
  gw_arcs arcs = gw_space_arcs(space, node);
  uint32_t turn = b->problem->request->random ? (uint32_t)(w->rank % (arcs.count + 1)) : 0;
  for (uint32_t i = 0; i < arcs.count; i++)
    extend(b, w, parent, arcs.items[(turn + i) % arcs.count]);
  if (!gw_space_node(space, node).jumped) extend(b, w, parent, gw_space_reset(space));
}

/* Whether no walk that was kept has come to the same state with the same marks as cheaply. */
static bool is_first(beam *b, const walk *w) {
  uint32_t state = gw_tuples_add(&b->closed, (uint32_t[]){w->arc.to, w->set, w->length});
  gw_spend(b->problem->effort, WALK_WORK);
  if (state == b->closed_at.count) GW_PUSH(&b->arena, &b->closed_at, UINT64_MAX);
  if (w->cost >= b->closed_at.items[state]) return false;
  b->closed_at.items[state] = w->cost;
  return true;
}

/* Walks with the same marks tend to be alike, and a few such sets would fill the beam. So a walk's
 * rank suffers for each doubling of the better ones in its set (niching). */
static gw_heap spread(beam *b, gw_arena *arena, walks layer, gw_heap by_rank) {
  gw_heap order = {.arena = arena};
  gw_tuples sets = {.arena = arena, .width = 1};
  uint32_t *crowds = GW_NEW(arena, uint32_t, by_rank.entries.count);
  gw_spend(b->problem->effort, (uint64_t)WALK_WORK * by_rank.entries.count);
  for (uint64_t previous = UINT64_MAX; by_rank.entries.count;) {
    gw_heap_entry next = gw_heap_pop(&by_rank);
    uint32_t set = gw_tuples_add(&sets, &layer.items[next.item].set);
    crowds[set] += next.priority != previous; /* Else it is the same state. */
    previous = next.priority;
    for (uint32_t crowd = crowds[set]; crowd > 1; crowd /= 2)
      next.priority += (uint64_t)CROWD_WEIGHT << GUESS_SHIFT;
    gw_heap_push(&order, next.priority, next.item);
  }
  return order;
}

/* Extends the most promising of `layer`, in the order in which they came. */
static void advance(beam *b, walks layer) {
  gw_arena scratch = {0};
  gw_heap order = {.arena = &scratch};
  bool *kept = GW_NEW(&scratch, bool, layer.count);
  for (uint32_t i = 0; i < layer.count; i++) {
    if (layer.items[i].bound >= b->to_beat) continue;
    if (layer.count > b->width)
      gw_heap_push(&order, layer.items[i].rank, i);
    else
      kept[i] = is_first(b, &layer.items[i]);
  }
  order = spread(b, &scratch, layer, order);
  for (uint32_t count = 0; order.entries.count && count < b->width;) {
    uint32_t i = gw_heap_pop(&order).item;
    count += kept[i] = is_first(b, &layer.items[i]);
  }
  for (uint32_t i = 0; i < order.entries.count; i++) {
    uint64_t bound = layer.items[order.entries.items[i].item].bound;
    if (bound < b->least_dropped) b->least_dropped = bound;
  }
  for (uint32_t i = 0; i < layer.count && !gw_spent(b->problem->effort, b->limit); i++)
    if (kept[i]) expand(b, &layer.items[i]);
  gw_arena_free(&scratch);
}

/* Makes `level` the walks with the fewest edges of all that are waiting. False if there are none.
 */
static bool next_level(beam *b) {
  if (b->level.count) return true;
  walks emptied = b->level;
  b->level = b->next;
  b->next = emptied;
  b->edges++;
  for (; b->next_afresh < b->afresh.count; b->next_afresh++) {
    const walk *w = &b->afresh.items[b->next_afresh];
    if (!b->level.count) b->edges = w->cost / GW_EDGE_COST;
    if (w->cost / GW_EDGE_COST > b->edges) break;
    GW_PUSH(&b->arena, &b->level, *w);
  }
  return b->level.count > 0;
}

static void offer_best(beam *b) {
  uint32_t count = 1;
  for (uint32_t i = b->best.parent; i; i = b->parent_of.items[i]) count++;
  gw_arcs arcs = {GW_NEW(&b->arena, gw_arc, count), count, 0};
  arcs.items[--count] = b->best.arc;
  for (uint32_t i = b->best.parent; i; i = b->parent_of.items[i])
    arcs.items[--count] = b->last_arcs.items[i];
  gw_offer_arcs(b->problem, arcs, b->wins_ties);
}

static void raise_lower_bound(gw_problem *problem, uint64_t bound) {
  if (bound > problem->lower_bound && gw_space_is_exact(problem->space))
    problem->lower_bound = bound;
}

/* Returns whether it has seen every walk that could be better. */
static bool pass(beam *b) {
  gw_problem *problem = b->problem;
  bool finished = problem->best.ending == GW_FINISHED;
  *b = (beam){.problem = problem,
              .sets = b->sets,
              .distances = b->distances,
              .limit = b->limit,
              .salt = gw_random_next(&problem->random),
              .width = b->width,
              .wins_ties = b->wins_ties,
              .closed = {.arena = &b->arena, .width = 3},
              .to_beat = finished ? problem->best.cost + b->wins_ties : UINT64_MAX,
              .best.parent = GW_NONE,
              .least_dropped = UINT64_MAX};
  if (!finished)
    b->most_missed =
        (problem->best.arcs.count ? problem->best.missed : problem->progress.wanted) - 1;
  else if (!b->wins_ties) /* Only fewer edges are worth so much work. */
    b->to_beat -= b->to_beat % GW_EDGE_COST;
  walk root = {.arc = {.element = GW_NONE, .to = problem->root}, .length = problem->root_length};
  if (judge(b, &root)) GW_PUSH(&b->arena, &b->level, root);
  raise_lower_bound(problem, root.bound);
  walks layer = {0};
  while (next_level(b) && !gw_spent(problem->effort, b->limit)) {
    walks emptied = {layer.items, 0, layer.capacity};
    layer = b->level;
    b->level = emptied;
    advance(b, layer);
  }
  bool ended = !gw_spent(problem->effort, b->limit);
  if (b->best.parent != GW_NONE) offer_best(b);
  if (ended)
    raise_lower_bound(problem, b->least_dropped < b->to_beat ? b->least_dropped : b->to_beat);
  gw_arena_free(&b->arena);
  return ended && b->least_dropped >= b->to_beat;
}

static void widen(beam *b) {
  gw_problem *problem = b->problem;
  const gw_machine *machine = &problem->effort->machine;
  gw_ending at_first = problem->best.ending;
  for (b->width = FIRST_WIDTH;;) {
    uint64_t began = machine->work;
    gw_distances_learn(&b->distances, (uint64_t)EXPLORING_WORK * b->width);
    if (pass(b) || problem->best.ending != at_first || gw_is_short_enough(problem) ||
        gw_spent(problem->effort, b->limit))
      return;
    /* The next pass costs about as much more as it is wider, and the last one uses what is left. */
    uint64_t affordable = b->width * (b->limit - machine->work) / (machine->work - began + 1);
    if (affordable < b->width) return;
    uint64_t wider = (uint64_t)WIDENING * b->width;
    b->width = (uint32_t)(affordable < 2 * wider ? affordable - affordable / 8 : wider);
  }
}

static void search(gw_problem *problem, uint64_t work, bool wins_ties) {
  if (problem->progress.wanted > MOST_MARKS || !problem->network) return;
  gw_arena arena = {0};
  beam b = {.problem = problem,
            .limit = gw_limit(problem->effort, work),
            .sets = gw_mark_sets_new(&arena, problem),
            .width = UINT32_MAX,
            .wins_ties = wins_ties};
  b.distances = (gw_distances){
      .arena = &arena, .problem = problem, .bit_of = b.sets.bit_of, .bit_count = b.sets.bit_count};
  if (wins_ties) {
    gw_distances_learn(&b.distances, work / 4);
    pass(&b);
  } else {
    widen(&b);
  }
  gw_distances_free(&b.distances);
  gw_arena_free(&arena);
}

void gw_beam_search(gw_problem *problem, uint64_t work) { search(problem, work, false); }
void gw_break_ties(gw_problem *problem, uint64_t work) { search(problem, work, true); }
