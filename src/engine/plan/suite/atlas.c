#include "engine/plan/suite/atlas.h"

static gw_atlas_entry *entry_of(gw_atlas *atlas, uint32_t node) {
  while (atlas->entries.count <= node)
    GW_PUSH(atlas->space->arena, &atlas->entries, (gw_atlas_entry){.way.length = GW_NO_WAY});
  return &atlas->entries.items[node];
}

static void offer(gw_atlas *atlas, gw_way way) {
  uint32_t element = gw_element_of(atlas, way.move);
  uint32_t vertex = gw_landing(atlas->space->graph, element);
  if (way.length < atlas->way_to[element].length) atlas->way_to[element] = way;
  if (way.length < atlas->way_to[vertex].length) atlas->way_to[vertex] = way;
  gw_atlas_entry *entry = entry_of(atlas, way.move.to);
  if (way.length >= entry->way.length) return;
  entry->way = way;
  gw_heap_push(&atlas->frontier, way.length, way.move.to);
}

gw_atlas gw_atlas_new(gw_space *space, uint32_t start, uint32_t root) {
  uint32_t size = space->graph->element_count;
  gw_atlas atlas = {.space = space,
                    .start = start,
                    .root = root,
                    .way_to = GW_NEW(space->arena, gw_way, size),
                    .has_charted = GW_NEW(space->arena, bool, 2 * (size_t)size),
                    .frontier = {.arena = space->arena}};
  for (uint32_t i = 0; i < size; i++) atlas.way_to[i].length = GW_NO_WAY;
  gw_arc restart = {.element = GW_RESTART, .to = root};
  offer(&atlas, (gw_way){GW_NONE, restart, gw_length_of(&atlas, restart)});
  return atlas;
}

static bool *has_charted_vertex(const gw_atlas *atlas, uint32_t node) {
  gw_node_key at = gw_space_node(atlas->space, node);
  return &atlas->has_charted[2 * (size_t)at.vertex + at.jumped];
}

/* Returns whether that is new. */
static bool chart(gw_atlas *atlas, uint32_t node) {
  gw_atlas_entry *entry = entry_of(atlas, node);
  if (entry->charted) return false;
  entry->charted = *has_charted_vertex(atlas, node) = true;
  GW_PUSH(atlas->space->arena, &atlas->charted, node);
  return true;
}

/* Returns the length of the shortest way to a node that it has passed over. */
static uint64_t spread(gw_atlas *atlas, uint64_t work) {
  gw_effort *effort = atlas->space->effort;
  uint64_t limit = gw_limit(effort, work), passed_over = GW_NO_WAY;
  while (atlas->frontier.entries.count) {
    gw_heap_entry nearest = gw_heap_pop(&atlas->frontier);
    uint32_t node = nearest.item;
    if (nearest.priority > atlas->entries.items[node].way.length) continue;
    if ((work && !gw_spent(effort, limit)) || !*has_charted_vertex(atlas, node)) chart(atlas, node);
    if (!atlas->entries.items[node].charted) {
      if (nearest.priority < passed_over) passed_over = nearest.priority;
      continue;
    }
    gw_arcs arcs = gw_space_arcs(atlas->space, node);
    gw_spend(effort, 10 * (uint64_t)arcs.count);
    for (uint32_t i = 0; i < arcs.count; i++)
      if (gw_passable(arcs.items[i]))
        offer(atlas,
              (gw_way){node, arcs.items[i], nearest.priority + gw_length_of(atlas, arcs.items[i])});
  }
  return passed_over;
}

static void enqueue(gw_atlas *atlas, uint32_t node) {
  uint64_t length = gw_atlas_way(atlas, node).length;
  if (length != GW_NO_WAY) gw_heap_push(&atlas->frontier, length, node);
}

void gw_atlas_explore(gw_atlas *atlas, uint64_t work) {
  for (uint32_t node = 0; node < atlas->entries.count; node++)
    if (!atlas->entries.items[node].charted) enqueue(atlas, node);
  atlas->horizon = spread(atlas, work);
}

void gw_atlas_learn(gw_atlas *atlas, gw_arcs moves) {
  for (uint32_t i = 0; i < moves.count; i++)
    if (chart(atlas, moves.items[i].to)) enqueue(atlas, moves.items[i].to);
  spread(atlas, 0);
}

gw_way gw_atlas_way(const gw_atlas *atlas, uint32_t node) {
  return node < atlas->entries.count ? atlas->entries.items[node].way
                                     : (gw_way){.length = GW_NO_WAY};
}

void gw_atlas_follow(const gw_atlas *atlas, gw_way way, gw_arena *arena, gw_arcs *moves) {
  uint32_t first = moves->count;
  for (;; way = gw_atlas_way(atlas, way.from)) {
    GW_PUSH(arena, moves, way.move);
    if (way.move.element == GW_RESTART) break;
  }
  for (uint32_t last = moves->count - 1; first < last; first++, last--) {
    gw_arc move = moves->items[first];
    moves->items[first] = moves->items[last];
    moves->items[last] = move;
  }
}
