/* Random small models with parameters, where the planners are judged by brute force. The rules are
 * written twice, as scripts and in C, so the judge shares nothing with the engine. */
#include <stdlib.h>
#include <string.h>

#include "graphwalker/random.h"
#include "sketch.h"

enum { VERTICES = 4, EDGES = 6, GUARDS = 8, ACTIONS = 6 };

typedef struct {
  int source, target, guard, action, constant;
} toy_edge;

/* Both variables and the one parameter are below `size`. */
typedef struct {
  int size;
  toy_edge edges[EDGES];
} toy;

typedef struct {
  int vertex, x, y;
  unsigned covered;
} toy_state;

static const char *guard_text(toy_edge e) {
  const char *const texts[GUARDS] = {
      "true", "true", "n < x", "n + y == ", "x == ", "x + y == ", "n > y && x != ", "y > "};
  return e.guard < 3 ? texts[e.guard] : gw_format(test_arena, "%s%d", texts[e.guard], e.constant);
}

static bool is_open(toy_edge e, toy_state s, int n) {
  const bool open[GUARDS] = {
      true, true,
      n<s.x, n + s.y == e.constant, s.x == e.constant, s.x + s.y == e.constant, n> s.y &&
          s.x != e.constant,
      s.y > e.constant};
  return open[e.guard];
}

static const char *action_text(const toy *t, toy_edge e) {
  const char *const texts[ACTIONS] = {"x = x",       "x = n",       "y = n",
                                      "x = (x + n)", "y = (x + 3)", "y = (2 * n)"};
  return e.action < 3 ? texts[e.action]
                      : gw_format(test_arena, "%s %% %d", texts[e.action], t->size);
}

static toy_state after(const toy *t, int index, toy_state s, int n) {
  toy_edge e = t->edges[index];
  const int xs[ACTIONS] = {s.x, n, s.x, s.x + n, s.x, s.x},
            ys[ACTIONS] = {s.y, s.y, n, s.y, s.x + 3, 2 * n};
  return (toy_state){e.target, xs[e.action] % t->size, ys[e.action] % t->size,
                     s.covered | 1U << index};
}

static int below(uint64_t *random, int bound) {
  return (int)gw_random_below(random, (uint32_t)bound);
}

/* A ring, so that only guards can keep an edge out of reach, and more edges anywhere. */
static toy draw_toy(uint64_t seed, int size) {
  toy t = {.size = size};
  for (int i = 0; i < EDGES; i++) {
    toy_edge *e = &t.edges[i];
    e->source = i < VERTICES ? i : below(&seed, VERTICES);
    e->target = i < VERTICES ? (i + 1) % VERTICES : below(&seed, VERTICES);
    e->guard = i ? below(&seed, GUARDS) : 0;
    e->action = below(&seed, ACTIONS);
    e->constant = below(&seed, size);
  }
  return t;
}

static const char *lines_of(const toy *t) {
  gw_text lines = {.arena = test_arena};
  gw_text_add(&lines, "INIT x = 0; y = 0;\nmodel startElementId \"v_0\"\n");
  for (int i = 0; i < EDGES; i++) {
    toy_edge e = t->edges[i];
    gw_text_add_format(&lines,
                       "v_%d -> v_%d : e_%d [%s] / %s;\ne_%d parameters {\"n\": {\"type\": "
                       "\"integer\", \"minimum\": 0, \"maximum\": %d}}\n",
                       e.source, e.target, i, guard_text(e), action_text(t, e), i, t->size - 1);
  }
  return lines.bytes;
}

/* The fewest edges of a walk that takes all those in `wanted`, or -1. */
static int optimum(const toy *t, unsigned wanted) {
  gw_arena arena = {0};
  size_t size = (size_t)t->size;
  bool *seen = GW_NEW(&arena, bool, VERTICES *size *size << EDGES);
  GW_LIST(toy_state) queue = {0};
  GW_PUSH(&arena, &queue, (toy_state){0});
  int found = -1;
  for (uint32_t next = 0, level_end = 1, depth = 1; next < queue.count && found < 0; next++) {
    if (next == level_end) {
      level_end = queue.count;
      depth++;
    }
    toy_state s = queue.items[next];
    for (int i = 0; i < EDGES; i++) {
      for (int n = 0; n < t->size && t->edges[i].source == s.vertex; n++) {
        if (!is_open(t->edges[i], s, n)) continue;
        toy_state to = after(t, i, s, n);
        to.covered &= wanted;
        if (to.covered == wanted) found = (int)depth;
        bool *known = &seen[(
            size_t)((((int)to.covered * VERTICES + to.vertex) * t->size + to.x) * t->size + to.y)];
        if (!*known) GW_PUSH(&arena, &queue, to);
        *known = true;
      }
    }
  }
  gw_arena_free(&arena);
  return found;
}

/* The edges of the walk, each of which must be legal; -1 if it does not finish. */
static int walked(const toy *t, const char *generator, uint64_t seed) {
  const char *walk = walk_of(sketch(lines_of(t)), generator, seed);
  toy_state s = {0};
  int edges = 0;
  for (const char *at = walk; (at = strstr(at, " e_")); at++, edges++) {
    int index = at[strlen(" e_")] - '0', n = (int)strtol(strchr(at, ':') + 1, NULL, 10);
    REQUIRE_THAT(t->edges[index].source == s.vertex && n >= 0 && n < t->size &&
                     is_open(t->edges[index], s, n),
                 "%s\n%s", lines_of(t), walk);
    s = after(t, index, s, n);
  }
  return strchr(walk, '!') ? -1 : edges;
}

TEST(planners_are_exact_where_all_arguments_are_tried) {
  unsigned rounds = test_rounds(120, 3000), possible = 0;
  for (uint64_t seed = 1; seed <= rounds; seed++) {
    toy t = draw_toy(seed, 3 + (int)(seed % 5));
    int least = optimum(&t, (1U << EDGES) - 1),
        swept = walked(&t, "new_york_street_sweeper()", seed);
    possible += least > 0;
    CHECK_THAT(swept == least, "%d edges, not %d:\n%s", swept, least, lines_of(&t));
    CHECK_THAT((walked(&t, "quick_random(edge_coverage(100))", seed) > 0) == (least > 0), "%s",
               lines_of(&t));
    CHECK_THAT(walked(&t, "a_star(reached_edge(e_3))", seed) == optimum(&t, 1U << 3), "%s",
               lines_of(&t));
  }
  CHECK(possible > rounds / 4 && possible < rounds);
}

/* Ranges of this size are searched, not tried in turn, so a shortest way can be missed. */
TEST(searched_arguments_nearly_always_give_the_shortest_way) {
  unsigned rounds = test_rounds(60, 1500), possible = 0, found = 0, shortest = 0;
  for (uint64_t seed = 1; seed <= rounds; seed++) {
    toy t = draw_toy(seed, 50);
    int least = optimum(&t, 1U << 3);
    if (least < 0) continue;
    int edges = walked(&t, "a_star(reached_edge(e_3))", seed);
    possible++;
    found += edges > 0;
    shortest += edges == least;
  }
  CHECK_THAT(possible > rounds / 4 && found == possible && shortest * 100 >= possible * 95,
             "of %u, %u found and %u shortest", possible, found, shortest);
}
