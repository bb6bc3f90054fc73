/* The planners, through the server: how long their walks are, and how soon they begin. */
#include <math.h>
#include <stdio.h>

#include "server.h"

enum { MOST_STEPS = 400000, SAMPLE_STEPS = 50000, TRIES = 3, LARGE = 10000 };

typedef enum { QUICK_RANDOM, SWEEPER, A_STAR, PLANNER_COUNT } planner;
static const char *const planner_names[] = {"`quick_random`", "sweeper", "`a_star`"};

typedef struct {
  cost first;                 /* Up to the first edge. */
  double slowest_later, peak; /* CPU time, and bytes. */
  uint64_t edges;
  bool finished, failed;
} walk;

static const char *model_for(gw_arena *arena, gw_document *document, planner kind,
                             uint32_t vertices) {
  const char *generators[] = {"quick_random(edge_coverage(100))", "new_york_street_sweeper()",
                              gw_format(arena, "a_star(reached_vertex(v_%u))", vertices - 1)};
  return family_json(arena, document, generators[kind]);
}

/* Takes a new server to the first edge, and then up to `more_steps` further. */
static walk take_walk(server_kind kind, const char *model, uint32_t more_steps) {
  server *s = server_start(kind, NULL);
  walk w = {.first = server_start_execution(s, model), .edges = 1};
  while (!s->broken && !server_replied(s, "\"kind\":\"edge\""))
    w.first = cost_sum(w.first, server_step(s));
  for (; more_steps > 0 && !s->broken && !w.finished; more_steps--) {
    w.slowest_later = fmax(w.slowest_later, server_step(s).cpu);
    w.edges += server_replied(s, "\"kind\":\"edge\"");
    w.finished = server_replied(s, "\"completed\":true");
  }
  w.peak = server_peak_bytes(s);
  w.failed = s->broken;
  server_stop(s);
  return w;
}

/* Its time to the first edge is the best of a few tries. */
static walk our_walk(const char *model, uint32_t more_steps) {
  walk w = take_walk(IN_MEMORY, model, more_steps);
  for (int i = 1; i < TRIES && w.first.wall < 1; i++)
    w.first.wall = fmin(w.first.wall, take_walk(IN_MEMORY, model, 0).first.wall);
  return w;
}

typedef struct {
  double length[PLANNER_COUNT], first_edge, slowest, peak;
} worst_cases;

static void print_length(const walk *w, uint64_t optimum, planner kind) {
  if (!w->finished)
    printf(" %s |", w->failed ? "failed" : "cut short");
  else if (kind == A_STAR)
    printf(" %s |", show_count(w->edges));
  else
    printf(" %s (%.3fx) |", show_count(w->edges), (double)w->edges / (double)optimum);
}

static void walk_family(family_shape shape, uint32_t vertices, worst_cases *worst) {
  gw_arena arena = {0};
  family_model model = seeded_model(&arena, shape, vertices, false);
  double random =
      our_walk(family_json(&arena, model.document, "random(edge_coverage(100))"), 0).first.wall;
  uint32_t steps = 2 * model.optimum < MOST_STEPS ? MOST_STEPS : SAMPLE_STEPS;
  for (planner kind = 0; kind < PLANNER_COUNT; kind++) {
    walk w = our_walk(model_for(&arena, model.document, kind, vertices), steps);
    if (kind == 0)
      printf("| %s %s (%s) |", family_names[shape], show_count(vertices),
             show_count(model.optimum));
    else
      printf("| |");
    printf(" %s |", planner_names[kind]);
    print_length(&w, model.optimum, kind);
    printf(" %s (%s) | %s | %s |\n", show_time(w.first.wall), show_ratio(w.first.wall / random),
           show_time(w.slowest_later), show_bytes(w.peak));
    double *length = &worst->length[kind];
    if (steps == MOST_STEPS || w.failed)
      *length = fmax(*length, w.failed ? INFINITY : (double)w.edges / (double)model.optimum);
    worst->first_edge = fmax(worst->first_edge, w.first.wall / random);
    worst->slowest = fmax(worst->slowest, w.slowest_later / random);
    worst->peak = fmax(worst->peak, w.peak);
  }
  gw_arena_free(&arena);
}

void bench_walks(gw_arena *arena) {
  (void)arena;
  worst_cases worst = {{NAN, NAN, NAN}, NAN, NAN, NAN};
  printf(
      "\n### Planners on large models without guards\n\nThe first edge's time runs from "
      "`start_execution`, and is "
      "compared with that "
      "of `random`.\n"
      "A walk that would pass %s steps is cut short. `a_star` goes to the last vertex.\n\n"
      "| Model (optimum) | Planner | Edges | First edge | Slowest later call | Peak memory "
      "|\n|---|---|--:|--:|--:|--:|\n",
      show_count(MOST_STEPS));
  uint32_t vertices = bench.vertices ? bench.vertices : LARGE;
  for (family_shape shape = 0; shape < FAMILY_COUNT; shape++) {
    if (!row_is_chosen(family_names[shape])) continue;
    walk_family(shape, vertices, &worst);
  }
  note_target(worst.length[SWEEPER], AT_MOST, 1,
              "%s vertices: the sweeper's length over the optimum, at worst", show_count(vertices));
  note_target(worst.length[QUICK_RANDOM], AT_MOST, 1.1, "The same for `quick_random`");
  note_target(worst.first_edge, AT_MOST, 4,
              "A planner's time to the first edge over `random`'s, at worst");
  note_target(worst.slowest, AT_MOST, 4, "Its slowest later call over the same");
  note_target(worst.peak / 100e6, AT_MOST, 1, "A planner's peak memory over 100 MB");
}

void bench_peer_planners(gw_arena *arena) {
  static const struct {
    planner kind;
    uint32_t vertices;
    double target;
  } races[] = {
      {QUICK_RANDOM, 1000, 200}, {A_STAR, 1000, 200}, {SWEEPER, 1000, 5}, {SWEEPER, LARGE, 100}};
  puts(
      "\n### Planners against the reference\n\nFrom `start_execution` to the first edge, on a "
      "ring.\n\n"
      "| Planner | Vertices | Ours | Reference | Ratio | Our memory | Reference's "
      "|\n|---|--:|--:|--:|--:|--:|--:|");
  for (size_t i = 0; i < GW_COUNT(races); i++) {
    const char *name = planner_names[races[i].kind], *size = show_count(races[i].vertices);
    if (!row_is_chosen(name) || !size_is_chosen(races[i].vertices)) continue;
    gw_document *document = seeded_model(arena, FAMILY_RING, races[i].vertices, false).document;
    const char *model = model_for(arena, document, races[i].kind, races[i].vertices);
    walk ours = our_walk(model, 0), peer = take_walk(REFERENCE, model, 0);
    printf("| %s | %s | %s | %s%s | %s | %s | %s |\n", name, size, show_time(ours.first.wall),
           peer.first.stopped ? ">" : "", show_time(peer.first.wall),
           show_speedup(peer.first, ours.first), show_bytes(ours.peak), show_bytes(peer.peak));
    note_bar(peer.first, ours.first, "%s to its first edge, %s vertices", name, size);
    note_race(peer.first, ours.first, races[i].target,
              "First edge of %s, %s vertices: the reference's time over ours", name, size);
    if (races[i].vertices == LARGE)
      note_target(peer.peak / ours.peak, AT_LEAST, 15, "The reference's memory for that over ours");
  }
}
