#include "twin.h"

/* A long random walk crashes at only some of its later steps. */
enum { EVERY_STEP_UNTIL = 64, THEN_EVERY = 37 };

struct twin {
  gw_arena *arena;
  const gw_graph *graph;
  const gw_walk_options *options;
  gw_walk *walk;
  gw_reader parts[GW_PART_COUNT];
  gw_visit *visits;
};

twin *twin_new(gw_arena *arena, const gw_graph *graph, const gw_walk_options *options) {
  gw_error err;
  twin *t = GW_NEW(arena, twin, 1);
  *t = (twin){.arena = arena,
              .graph = graph,
              .options = options,
              .walk = gw_walk_new(graph, options, &err),
              .visits = GW_NEW(arena, gw_visit, graph->element_count)};
  return t;
}

void twin_free(twin *t) {
  if (t) gw_walk_free(t->walk);
}

void twin_set_data(twin *t, const gw_data_input *input) {
  gw_data_effect effect;
  gw_error err;
  gw_walk_set_data(t->walk, input, t->arena, &effect, &err);
}

static bool crash(twin *t) {
  for (gw_walk_part part = 0; part < GW_PART_COUNT; part++) {
    gw_text saved = {.arena = t->arena};
    if (gw_walk_save(t->walk, part, &saved))
      t->parts[part] = (gw_reader){(const unsigned char *)saved.bytes, saved.length, false};
  }
  for (uint32_t i = 0; i < t->graph->element_count; i++) t->visits[i] = gw_walk_visit(t->walk, i);
  gw_walk_free(t->walk);
  gw_error err;
  t->walk = gw_walk_new(t->graph, t->options, &err);
  return t->walk && gw_walk_restore(t->walk, t->parts, t->visits, &err);
}

static bool same_verdict(const gw_verdict *a, const gw_verdict *b) {
  if (!a || !b) return a == b;
  bool same = a->reason == b->reason && a->total == b->total && a->count == b->count;
  for (uint32_t i = 0; same && i < a->count; i++)
    same = a->unreached[i].element == b->unreached[i].element &&
           a->unreached[i].cause == b->unreached[i].cause;
  return same;
}

static bool same_step(gw_step a, gw_step b) {
  return a.number == b.number && a.element == b.element && a.visits == b.visits &&
         a.model_visits == b.model_visits && a.fulfilment == b.fulfilment && a.reset == b.reset &&
         same_verdict(a.stalled, b.stalled);
}

const char *twin_follow(twin *t, const gw_walk *original, bool stepped) {
  uint64_t step = gw_walk_step(t->walk).number;
  if ((step < EVERY_STEP_UNTIL || step % THEN_EVERY == 0) && !crash(t))
    return "it could not be restored";
  gw_error err;
  if (!gw_walk_has_next(t->walk) || gw_walk_next(t->walk, 0, &err) != stepped ||
      gw_walk_has_next(t->walk) != gw_walk_has_next(original))
    return "restored, it ends at another step";
  if (!stepped)
    return same_verdict(gw_walk_verdict(t->walk), gw_walk_verdict(original))
               ? NULL
               : "restored, it gives another verdict";
  return same_step(gw_walk_step(t->walk), gw_walk_step(original))
             ? NULL
             : "restored, it takes another step";
}
