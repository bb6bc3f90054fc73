#include "engine/search/dijkstra.h"

typedef struct {
  uint64_t cost;
  uint32_t arc;    /* Toward where its side began; GW_NONE at the start of the path. */
  uint32_t search; /* That set it, so that labels need no clearing. */
} label;

typedef struct {
  const gw_groups *arcs_at;
  label *labels; /* By node. */
  gw_heap frontier;
  uint32_t node, next, left; /* What it is going through: a node, and a place in its arcs. */
  uint64_t radius;           /* That node's cost. */
  uint32_t arcs_seen;
} side;

struct gw_pathfinder {
  gw_arena *arena;
  const gw_flow_arc *arcs;
  side forward, backward;
  uint32_t *turn; /* By node: where its last target was. The next may be beside that. */
  uint32_t search;
  uint32_t meeting; /* The node where the two halves of the best path join. */
  uint64_t least;
  gw_indexes path;
};

static side new_side(gw_arena *arena, uint32_t node_count, const gw_groups *arcs) {
  return (side){
      .arcs_at = arcs, .labels = GW_NEW(arena, label, node_count), .frontier = {.arena = arena}};
}

gw_pathfinder *gw_pathfinder_new(gw_arena *arena, uint32_t node_count, const gw_flow_arc *arcs,
                                 const gw_groups *leaving, const gw_groups *entering) {
  gw_pathfinder *finder = GW_NEW(arena, gw_pathfinder, 1);
  *finder = (gw_pathfinder){.arena = arena,
                            .arcs = arcs,
                            .forward = new_side(arena, node_count, leaving),
                            .backward = new_side(arena, node_count, entering),
                            .turn = GW_NEW(arena, uint32_t, node_count)};
  return finder;
}

static void relax(gw_pathfinder *f, side *s, uint32_t node, uint32_t arc, uint64_t cost) {
  label *own = &s->labels[node];
  if (cost >= f->least || (own->search == f->search && cost >= own->cost)) return;
  *own = (label){cost, arc, f->search};
  gw_heap_push(&s->frontier, cost, node);
  label other = (s == &f->forward ? &f->backward : &f->forward)->labels[node];
  if (other.search != f->search || cost + other.cost >= f->least) return;
  f->least = cost + other.cost;
  f->meeting = node;
}

/* Goes on to the nearest node that it has not gone through. False if there is none. */
static bool settle_next(gw_pathfinder *f, side *s) {
  gw_heap_entry nearest;
  do {
    if (!s->frontier.entries.count) return false;
    nearest = gw_heap_pop(&s->frontier);
  } while (nearest.priority > s->labels[nearest.item].cost);
  s->node = nearest.item;
  s->radius = nearest.priority;
  s->left = gw_group(s->arcs_at, s->node).count;
  s->next = s == &f->forward ? f->turn[s->node] : 0;
  return true;
}

static void look_at_next_arc(gw_pathfinder *f, side *s, const gw_path_request *request) {
  gw_indexes arcs = gw_group(s->arcs_at, s->node);
  uint32_t arc = arcs.items[s->next];
  if (++s->next == arcs.count) s->next = 0;
  s->left--;
  s->arcs_seen++;
  gw_price price = request->price(request->context, arc);
  if (price.is_target) {
    if (s == &f->forward) f->turn[s->node] = s->next;
    relax(f, &f->backward, f->arcs[arc].from, arc, price.cost);
  } else {
    relax(f, s, s == &f->forward ? f->arcs[arc].to : f->arcs[arc].from, arc,
          s->radius + price.cost);
  }
}

static void begin_backward(gw_pathfinder *f, const gw_path_request *request) {
  GW_EACH (arc, request->targets) {
    gw_price price = request->price(request->context, arc);
    if (price.is_target) relax(f, &f->backward, f->arcs[arc].from, arc, price.cost);
  }
  f->backward.arcs_seen = request->targets.count;
}

static void trace_path(gw_pathfinder *f, const gw_path_request *request) {
  for (uint32_t node = f->meeting, arc; (arc = f->forward.labels[node].arc) != GW_NONE;
       node = f->arcs[arc].from)
    GW_PUSH(f->arena, &f->path, arc);
  for (uint32_t i = 0; i < f->path.count / 2; i++) {
    uint32_t *mirrored = &f->path.items[f->path.count - 1 - i], arc = *mirrored;
    *mirrored = f->path.items[i];
    f->path.items[i] = arc;
  }
  for (uint32_t node = f->meeting, arc;; node = f->arcs[arc].to) {
    arc = f->backward.labels[node].arc;
    GW_PUSH(f->arena, &f->path, arc);
    if (request->price(request->context, arc).is_target) return;
  }
}

static void clear(side *s) {
  s->frontier.entries.count = s->left = s->arcs_seen = 0;
  s->radius = 0;
}

static uint64_t tolerance_of(const gw_pathfinder *f, const gw_path_request *request) {
  uint32_t arcs_seen = f->forward.arcs_seen + f->backward.arcs_seen;
  return request->tolerance + (request->arcs_per_cost ? arcs_seen / request->arcs_per_cost : 0);
}

gw_path gw_cheapest_path(gw_pathfinder *f, const gw_path_request *request) {
  side *forward = &f->forward, *backward = &f->backward;
  f->search++;
  f->least = GW_BARRED;
  f->path.count = 0;
  clear(forward);
  clear(backward);
  relax(f, forward, request->from, GW_NONE, 0);
  while (forward->radius + backward->radius + tolerance_of(f, request) < f->least) {
    if (request->targets.count &&
        forward->arcs_seen == request->targets.count + request->head_start && !backward->arcs_seen)
      begin_backward(f, request);
    side *s = backward->arcs_seen && backward->arcs_seen < forward->arcs_seen ? backward : forward;
    if (s->left)
      look_at_next_arc(f, s, request);
    else if (!settle_next(f, s))
      break;
  }
  if (f->least < GW_BARRED) trace_path(f, request);
  return (gw_path){f->path, f->least, forward->arcs_seen + backward->arcs_seen};
}
