/* Edge pairs of small random models with guards, judged by brute force that shares no code with the
 * engine. */
#include <string.h>

#include "conditions/items.h"
#include "graphwalker/random.h"

enum { MOST_VERTICES = 3, MOST_EDGES = 5, VALUES = 3, NO_EDGE = MOST_EDGES, MOST_PAIRS = 14 };

typedef enum { ALWAYS, EQUALS, DIFFERS, GUARD_KINDS } guard_kind;
typedef enum { KEEPS, STEPS, SETS, ACTION_KINDS } action_kind;

typedef struct {
  unsigned source, target, guard, tested, action, stored;
} toy_edge;

typedef struct {
  toy_edge edges[MOST_EDGES];
  unsigned count;
  int bit_of[MOST_EDGES + 1][MOST_EDGES]; /* Of a pair that can be walked; else -1. */
  unsigned pairs;
} toy;

typedef struct {
  unsigned last, value, covered, length;
} toy_state;

static toy draw_toy(uint64_t seed) {
  toy t = {0};
  unsigned vertices = 1 + gw_random_below(&seed, MOST_VERTICES);
  t.count = vertices + 1 + gw_random_below(&seed, MOST_EDGES - vertices);
  for (unsigned i = 0; i < t.count; i++) {
    toy_edge *edge = &t.edges[i];
    edge->source = i < vertices ? i : gw_random_below(&seed, vertices);
    edge->target = i < vertices ? (i + 1) % vertices : gw_random_below(&seed, vertices);
    edge->guard = gw_random_below(&seed, 2) ? ALWAYS : gw_random_below(&seed, GUARD_KINDS);
    edge->tested = gw_random_below(&seed, VALUES);
    edge->action = gw_random_below(&seed, ACTION_KINDS);
    edge->stored = gw_random_below(&seed, VALUES);
  }
  return t;
}

static const char *sketch_of(const toy *t) {
  gw_text lines = {.arena = test_arena};
  gw_text_add(&lines, "INIT n = 0;");
  for (unsigned i = 0; i < t->count; i++) {
    toy_edge e = t->edges[i];
    gw_text_add_format(&lines, "\nv_%c -> v_%c : e_%u", 'A' + e.source, 'A' + e.target, i);
    if (e.guard)
      gw_text_add_format(&lines, " [n %s %u]", e.guard == EQUALS ? "==" : "!=", e.tested);
    if (e.action == STEPS) gw_text_add(&lines, " / n = (n + 1) % 3;");
    if (e.action == SETS) gw_text_add_format(&lines, " / n = %u;", e.stored);
  }
  return lines.bytes;
}

static bool take(const toy *t, toy_state *state, unsigned index) {
  toy_edge edge = t->edges[index];
  unsigned vertex = state->last == NO_EDGE ? 0 : t->edges[state->last].target;
  if (edge.source != vertex ||
      (edge.guard && (state->value == edge.tested) != (edge.guard == EQUALS)))
    return false;
  if (edge.action) state->value = edge.action == SETS ? edge.stored : (state->value + 1) % VALUES;
  if (t->bit_of[state->last][index] >= 0) state->covered |= 1U << t->bit_of[state->last][index];
  state->last = index;
  state->length++;
  return true;
}

/* With `finds_pairs` it numbers the pairs that can be walked. Otherwise it gives the length of the
 * shortest walk over all of those, or 0 if there is none. */
static unsigned search(toy *t, bool finds_pairs) {
  bool *seen = GW_NEW(test_arena, bool, (size_t)(MOST_EDGES * VALUES) << t->pairs);
  GW_LIST(toy_state) queue = {0};
  GW_PUSH(test_arena, &queue, (toy_state){.last = NO_EDGE});
  for (uint32_t next = 0; next < queue.count; next++) {
    for (unsigned edge = 0; edge < t->count; edge++) {
      toy_state state = queue.items[next];
      unsigned last = state.last;
      if (!take(t, &state, edge)) continue;
      if (finds_pairs && last != NO_EDGE && t->bit_of[last][edge] < 0)
        t->bit_of[last][edge] = (int)t->pairs++;
      if (finds_pairs) state.covered = 0;
      if (!finds_pairs && state.covered + 1 == 1U << t->pairs) return state.length;
      bool *known = &seen[(state.covered * MOST_EDGES + state.last) * VALUES + state.value];
      if (!*known) GW_PUSH(test_arena, &queue, state);
      *known = true;
    }
  }
  return 0;
}

/* The walk must be legal. Returns whether it covers every pair. */
static bool covers_all(const toy *t, const char *edges) {
  toy_state state = {.last = NO_EDGE};
  for (const char *at = edges; (at = strstr(at, "e_")); at += 2)
    REQUIRE(take(t, &state, (unsigned)(at[2] - '0')));
  return state.covered + 1 == 1U << t->pairs;
}

static void check_items(const toy *t, const run *r, const char *model) {
  const char *wanted = items_of(r, GW_ITEM_WANTED);
  for (unsigned a = 0; a < t->count; a++)
    for (unsigned b = 0; b < t->count; b++)
      CHECK_THAT(
          !strstr(wanted, gw_format(test_arena, "e_%u → e_%u;", a, b)) == (t->bit_of[a][b] < 0),
          "e_%u then e_%u in\n%s", a, b, model);
}

TEST(edge_pairs_with_guards_agree_with_brute_force) {
  unsigned with_walk = 0, without = 0, ruled_out = 0, rounds = test_rounds(250, 5000);
  for (unsigned seed = 1; seed <= rounds; seed++) {
    toy t = draw_toy(seed);
    memset(t.bit_of, -1, sizeof t.bit_of);
    search(&t, true);
    if (!t.pairs || t.pairs > MOST_PAIRS) continue;
    unsigned shortest = search(&t, false);
    const char *model = sketch_of(&t);
    run *r =
        start(from_a(model), "a_star(edge_pair_coverage(100))", (gw_walk_options){.offline = true});
    check_items(&t, r, model);
    ruled_out += *items_of(r, GW_ITEM_INFEASIBLE) != '\0';
    const char *edges = edges_of(steps(r, 1000));
    bool completed = !gw_walk_has_next(r->walk);
    CHECK_THAT(completed == covers_all(&t, edges), "a false verdict on\n%s", model);
    CHECK_THAT(completed == (shortest > 0) && (!completed || length_of(edges) == shortest),
               "%s, but the shortest has %u edges in\n%s", edges, shortest, model);
    CHECK_THAT(suite_of(r->graph, "edge_pair_coverage(100)", 0).verdict.reason == GW_NO_REASON,
               "no suite for\n%s", model);
    ++*(shortest ? &with_walk : &without);
    gw_arena_reset(test_arena);
  }
  CHECK_THAT(with_walk > rounds / 3 && without > rounds / 30 && ruled_out > rounds / 4,
             "an unfair sample: %u with a walk, %u without, %u with pairs ruled out", with_walk,
             without, ruled_out);
}
