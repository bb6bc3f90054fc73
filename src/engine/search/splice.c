#include "engine/search/splice.h"

#include "engine/graph/groups.h"

typedef struct {
  const gw_flow_arc *arcs;
  int64_t *taken;
  const bool *required;
  bool *swapped_in;
  gw_groups leaving, entering; /* Cheap arcs alone. */
  uint32_t *leader;            /* By node, toward the one that stands for its piece; or GW_NONE. */
} splicer;

static uint32_t piece_of(const splicer *s, uint32_t node) {
  uint32_t root = node;
  while (s->leader[root] != GW_NONE) root = s->leader[root];
  for (uint32_t next; node != root; node = next) {
    next = s->leader[node];
    s->leader[node] = root;
  }
  return root;
}

static void unite(const splicer *s, gw_flow_arc arc) {
  uint32_t first = piece_of(s, arc.from), second = piece_of(s, arc.to);
  if (first != second) s->leader[second] = first;
}

static bool is_spare(const splicer *s, uint32_t arc) { return s->taken[arc] > s->required[arc]; }

static uint32_t arc_between(const splicer *s, uint32_t from, uint32_t to) {
  GW_EACH (arc, gw_group(&s->leaving, from))
    if (s->arcs[arc].to == to) return arc;
  return GW_NONE;
}

/* Takes `there`, which leads from one piece to another, if some arc can be taken back for it. */
static void swap_in(const splicer *s, uint32_t there) {
  GW_EACH (own, gw_group(&s->leaving, s->arcs[there].from)) {
    if (!is_spare(s, own)) continue;
    GW_EACH (other, gw_group(&s->entering, s->arcs[there].to)) {
      uint32_t back =
          is_spare(s, other) ? arc_between(s, s->arcs[other].from, s->arcs[own].to) : GW_NONE;
      if (back == GW_NONE) continue;
      s->taken[own]--;
      s->taken[other]--;
      s->taken[there]++;
      s->taken[back]++;
      s->swapped_in[there] = s->swapped_in[back] = true;
      unite(s, s->arcs[there]);
      return;
    }
  }
}

void gw_splice(gw_arena *arena, const gw_network *network, int64_t cheap, int64_t *taken,
               bool *required) {
  splicer s = {.arcs = network->arcs,
               .required = required,
               .swapped_in = GW_NEW(arena, bool, network->arc_count),
               .leader = gw_no_indexes(arena, network->node_count)};
  s.taken = taken;
  gw_pairs by_tail = {0}, by_head = {0};
  bool *on_tour = GW_NEW(arena, bool, network->node_count);
  for (uint32_t i = 0; i < network->arc_count; i++) {
    if (taken[i]) unite(&s, s.arcs[i]);
    if (taken[i]) on_tour[s.arcs[i].from] = on_tour[s.arcs[i].to] = true;
    if (s.arcs[i].cost > cheap) continue;
    GW_PUSH(arena, &by_tail, (gw_pair){s.arcs[i].from, i});
    GW_PUSH(arena, &by_head, (gw_pair){s.arcs[i].to, i});
  }
  s.leaving = gw_groups_of(arena, network->node_count, by_tail);
  s.entering = gw_groups_of(arena, network->node_count, by_head);
  for (uint32_t i = 0; i < by_tail.count; i++) {
    gw_flow_arc arc = s.arcs[by_tail.items[i].item];
    if (on_tour[arc.from] && on_tour[arc.to] && piece_of(&s, arc.from) != piece_of(&s, arc.to))
      swap_in(&s, by_tail.items[i].item);
  }
  for (uint32_t i = 0; i < network->arc_count; i++) required[i] |= s.swapped_in[i] && taken[i];
}
