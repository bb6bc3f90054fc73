#include "engine/plan/distances.h"

#include <string.h>

#include "graphwalker/random.h"

enum { NODE_WORK = 30, LINK_WORK = 4 };

static uint64_t signature_of(gw_distances *d, uint32_t node) {
  gw_space *space = d->problem->space;
  uint32_t data = gw_space_node(space, node).data;
  while (d->signatures.count <= data) GW_PUSH(d->arena, &d->signatures, 0);
  uint64_t signature = d->signatures.items[data];
  if (signature) return signature;
  GW_EACH (edge, d->guarded) {
    double distance = gw_space_guard_distance(space, node, edge);
    uint64_t bits;
    memcpy(&bits, &distance, sizeof bits);
    signature = gw_mix(signature + bits + 1);
  }
  return d->signatures.items[data] = signature | 1;
}

/* Sorts the nodes up to this one into classes, and queues them to be explored. */
static void classify(gw_distances *d, uint32_t last) {
  gw_space *space = d->problem->space;
  for (uint32_t node = d->class_of.count; node <= last; node++) {
    uint32_t place = gw_place_of(d->problem, space, node);
    uint64_t signature = signature_of(d, node);
    uint32_t class = gw_tuples_add(
        &d->classes, (uint32_t[]){place, (uint32_t)signature, (uint32_t)(signature >> 32)});
    if (class == d->members.count) GW_PUSH(d->arena, &d->members, 0);
    GW_PUSH(d->arena, &d->class_of, class);
    GW_PUSH(d->arena, &d->place_of, place);
    gw_heap_push(&d->unexplored, d->members.items[class]++, node);
    gw_spend(space->effort, NODE_WORK);
  }
}

/* Where an arc leads at best: a jump that gains leaves the walk free to jump again. */
static uint32_t best_end(const gw_distances *d, gw_space *space, gw_arc arc) {
  bool may_settle =
      gw_is_jump(space->graph, arc.element) && gw_arc_gains(space, &d->problem->progress, arc);
  return may_settle ? gw_after_gain(d->problem, space, arc) : arc.to;
}

/* Returns whether nothing is left. */
static bool explore(gw_distances *d, uint64_t work) {
  gw_space *space = d->problem->space;
  uint64_t limit = gw_limit(space->effort, work);
  gw_space_reset(space);
  for (;;) {
    classify(d, space->nodes.count - 1);
    if (!d->unexplored.entries.count || gw_spent(space->effort, limit)) break;
    gw_arcs arcs = gw_space_arcs(space, gw_heap_pop(&d->unexplored).item);
    for (uint32_t i = 0; i < arcs.count; i++)
      if (gw_passable(arcs.items[i])) best_end(d, space, arcs.items[i]);
  }
  return !d->unexplored.entries.count;
}

/* The arcs that a space has worked out, between the classes of their nodes. An item is a class
 * shifted left, and 1 for an edge or 0 for a jump. */
typedef struct {
  gw_groups entering; /* By class: where its arcs come from. */
  gw_groups carriers; /* By bit: where the arcs with that mark come from. */
} links;

static links links_of(const gw_distances *d, gw_arena *arena, gw_space *space,
                      const uint32_t *class_of, gw_distance_table *table) {
  gw_pairs entering = {0}, carriers = {0};
  for (uint32_t node = 0, count = space->nodes.count; node < count; node++) {
    if (!gw_space_has_arcs(space, node)) continue;
    uint32_t class = class_of ? class_of[node] : node;
    gw_arcs arcs = gw_space_arcs(space, node);
    table->is_known[class] = true;
    for (uint32_t i = 0; i < arcs.count; i++) {
      gw_arc arc = arcs.items[i];
      if (!gw_passable(arc)) continue;
      uint32_t from = class << 1 | !gw_is_jump(space->graph, arc.element);
      uint32_t to = best_end(d, space, arc);
      if (to >= count) to = arc.to;
      GW_PUSH(arena, &entering, (gw_pair){class_of ? class_of[to] : to, from});
      gw_move_marks marks = gw_arc_marks(space, d->problem->progress.goals, arc);
      for (size_t step = 0; step < GW_COUNT(marks.of_step); step++)
        GW_EACH (mark, marks.of_step[step])
          if (d->bit_of[mark] != GW_NONE)
            GW_PUSH(arena, &carriers, (gw_pair){d->bit_of[mark], from});
    }
  }
  gw_spend(space->effort, (LINK_WORK + (uint64_t)d->bit_count) * (entering.count + table->count));
  return (links){gw_groups_of(arena, table->count, entering),
                 gw_groups_of(arena, d->bit_count, carriers)};
}

static void relax(gw_arena *arena, gw_indexes items, uint32_t beyond, uint16_t *distance,
                  gw_indexes *queue) {
  GW_EACH (item, items) {
    uint32_t edges = beyond + (item & 1) < GW_FAR ? beyond + (item & 1) : GW_FAR - 1;
    if (edges >= distance[item >> 1]) continue;
    distance[item >> 1] = (uint16_t)edges;
    GW_PUSH(arena, queue, item >> 1);
  }
}

/* Breadth-first search back from the carriers of each mark. Without `class_of`, each node is a
 * class of its own. */
static gw_distance_table measure(const gw_distances *d, gw_arena *arena, gw_space *space,
                                 const uint32_t *class_of, uint32_t count) {
  gw_arena scratch = {0};
  gw_distance_table table = {GW_NEW(arena, uint16_t, (size_t)count * d->bit_count),
                             GW_NEW(arena, bool, count), count};
  links all = links_of(d, &scratch, space, class_of, &table);
  uint16_t *distance = GW_NEW(&scratch, uint16_t, count);
  gw_indexes queue = {0};
  gw_arc reset = gw_space_reset(space);
  for (uint32_t bit = 0; bit < d->bit_count && !gw_task_cancelled(); bit++) {
    /* The relaxation knows nothing of a mark that depends on data. */
    bool is_unknown = space == d->problem->relaxed && d->problem->space->goals &&
                      !gw_group(&all.carriers, bit).count;
    memset(distance, is_unknown ? 0 : UINT8_MAX, count * sizeof *distance);
    queue.count = 0;
    relax(&scratch, gw_group(&all.carriers, bit), 0, distance, &queue);
    for (uint32_t next = 0; next < queue.count; next++) {
      uint32_t class = queue.items[next];
      relax(&scratch, gw_group(&all.entering, class), distance[class], distance, &queue);
    }
    uint64_t most = GW_FAR;
    if (gw_passable(reset)) {
      uint64_t afresh = distance[class_of ? class_of[reset.to] : reset.to];
      if (afresh != GW_FAR) most = afresh + gw_arc_cost(space, reset) / GW_EDGE_COST;
      if (afresh != GW_FAR && most >= GW_FAR) most = GW_FAR - 1;
    }
    for (uint32_t class = 0; class < count; class ++)
      table.rows[(size_t) class * d->bit_count + bit] =
          distance[class] < most ? distance[class] : (uint16_t)most;
  }
  gw_arena_free(&scratch);
  return table;
}

/* Where no way to a mark has been seen, there may still be one, beyond those that have. */
static void fill_gaps(const gw_distances *d, gw_distance_table *table) {
  for (uint32_t bit = 0; bit < d->bit_count; bit++) {
    uint16_t farthest = 0, *end = table->rows + (size_t)table->count * d->bit_count;
    for (const uint16_t *at = table->rows + bit; at < end; at += d->bit_count)
      if (*at != GW_FAR && *at > farthest) farthest = *at;
    for (uint16_t *at = table->rows + bit; at < end; at += d->bit_count)
      if (*at == GW_FAR) *at = farthest;
  }
}

static void begin(gw_distances *d) {
  gw_problem *problem = d->problem;
  const gw_space *space = problem->space;
  d->unexplored.arena = d->arena;
  d->classes = (gw_tuples){.arena = d->arena, .width = 3};
  for (uint32_t i = 0; i < space->graph->element_count; i++) {
    bool varies = false;
    if (space->graph->elements[i].guard && gw_walkable(problem->effort->subgraph, i))
      GW_EACH (slot, gw_script_describe(space->graph->elements[i].guard)->reads)
        varies |= space->column_of[slot] != GW_NONE;
    if (varies) GW_PUSH(d->arena, &d->guarded, i);
  }
  d->bounds = measure(d, d->arena, problem->relaxed, NULL, problem->relaxed->nodes.count);
}

void gw_distances_learn(gw_distances *d, uint64_t work) {
  gw_space *space = d->problem->space;
  if (d->is_exact) return;
  if (!d->bounds.rows) begin(d);
  gw_arena_reset(&d->guess_arena);
  d->is_exact = explore(d, work);
  if (d->is_exact) {
    d->bounds = d->guesses = measure(d, d->arena, space, NULL, space->nodes.count);
    return;
  }
  d->guesses = measure(d, &d->guess_arena, space, d->class_of.items, d->classes.count);
  fill_gaps(d, &d->guesses);
}

void gw_distances_free(gw_distances *d) { gw_arena_free(&d->guess_arena); }

static const uint16_t *row_of(const gw_distances *d, gw_distance_table table, uint32_t class) {
  return class < table.count && table.is_known[class] ? table.rows + (size_t) class * d->bit_count
                                                      : NULL;
}

uint32_t gw_distances_place(gw_distances *d, uint32_t node) {
  classify(d, node);
  return d->place_of.items[node];
}

const uint16_t *gw_least_distances(gw_distances *d, uint32_t node) {
  return row_of(d, d->bounds, d->is_exact ? node : gw_distances_place(d, node));
}

const uint16_t *gw_likely_distances(gw_distances *d, uint32_t node) {
  classify(d, node);
  return row_of(d, d->guesses, d->is_exact ? node : d->class_of.items[node]);
}
