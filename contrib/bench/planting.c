/* Each variable gets its actions first, and then guards that hold whenever the tour takes their
 * edge. The only guards that the tour does not meet by itself want a loop taken several times;
 * every walk must add just those turns, so the optimum stays known. */
#include "planting.h"

#include "graphwalker/random.h"
#include "tour.h"

enum { GUARDS_PER_VARIABLE = 3, MOST_TURNS = 6, ANY_REGION = -1 };

/* Over all the times that the tour takes an edge. */
typedef struct {
  uint32_t least, most;
} value_range;

typedef struct {
  gw_arena *arena;
  gw_document *document;
  drawn_edges edges;
  uint64_t random;
  gw_indexes tour;
  uint32_t *turns;     /* By edge: how often the witness takes it each time that the tour does. */
  value_range *values; /* By edge: of the variable that is being planted. */
} garden;

typedef struct {
  const char *name;
  uint32_t raiser, clearer; /* Edges; the second may be GW_NONE. */
  int64_t region;           /* Of its guards, or ANY_REGION. */
} variable;

static gw_element *element_of(const garden *g, uint32_t edge) {
  drawn_edge drawn = g->edges.items[edge];
  return &g->document->models.items[drawn.model].edges.items[drawn.index];
}

typedef bool edge_test(const garden *g, uint32_t edge);

static bool is_any(const garden *g, uint32_t edge) { return g->turns[edge] == 1; }
static bool is_spare(const garden *g, uint32_t edge) {
  return g->edges.items[edge].role == ROLE_SPARE && is_any(g, edge);
}
static bool is_always_before(const garden *g, uint32_t edge) {
  return is_spare(g, edge) && g->values[edge].most == 0;
}
static bool is_always_after(const garden *g, uint32_t edge) {
  return g->edges.items[edge].role != ROLE_BACKBONE && g->values[edge].least > 0;
}
static bool is_spare_and_after(const garden *g, uint32_t edge) {
  return is_spare(g, edge) && is_always_after(g, edge);
}
static bool is_gate_and_after(const garden *g, uint32_t edge) {
  return g->edges.items[edge].role == ROLE_GATE && is_always_after(g, edge);
}

/* A random edge that passes the test, or GW_NONE. */
static uint32_t pick(garden *g, int64_t region, edge_test *test) {
  uint32_t chosen = GW_NONE, seen = 0;
  for (uint32_t e = 0; e < g->edges.count; e++) {
    if (region != ANY_REGION && g->edges.items[e].region != region) continue;
    if (test(g, e) && gw_random_below(&g->random, ++seen) == 0) chosen = e;
  }
  return chosen;
}

static void add_action(garden *g, uint32_t edge, const char *action) {
  GW_PUSH(g->arena, &element_of(g, edge)->actions, action);
}

static void add_guard(garden *g, uint32_t edge, const char *term) {
  if (edge == GW_NONE) return;
  gw_element *element = element_of(g, edge);
  element->guard = element->guard ? gw_format(g->arena, "%s && %s", element->guard, term) : term;
  g->values[edge] = (value_range){0, UINT32_MAX}; /* So that it is not picked twice. */
}

/* Gives the variable its first value, and follows it along the tour. */
static void declare(garden *g, variable v, const char *first_value) {
  uint32_t owner = v.region == ANY_REGION ? 0 : g->edges.items[v.raiser].model;
  GW_PUSH(g->arena, &g->document->models.items[owner].actions,
          gw_format(g->arena, "%s = %s;", v.name, first_value));
  for (uint32_t e = 0; e < g->edges.count; e++) g->values[e] = (value_range){UINT32_MAX, 0};
  for (uint32_t i = 0, value = 0; i < g->tour.count; i++) {
    uint32_t edge = g->tour.items[i];
    if (value < g->values[edge].least) g->values[edge].least = value;
    if (value > g->values[edge].most) g->values[edge].most = value;
    if (edge == v.raiser) value++;
    if (edge == v.clearer) value = 0;
  }
}

static variable local_variable(garden *g, const char *prefix, uint32_t number, uint32_t raiser) {
  return (variable){gw_format(g->arena, "%s%u", prefix, number), raiser, GW_NONE,
                    g->edges.items[raiser].region};
}

static void plant_flag(garden *g, uint32_t number) {
  variable flag = local_variable(g, "flag", number, pick(g, ANY_REGION, is_any));
  flag.clearer = pick(g, flag.region, is_spare);
  if (flag.clearer == GW_NONE || flag.clearer == flag.raiser) return;
  declare(g, flag, "false");
  add_action(g, flag.raiser, gw_format(g->arena, "%s = true;", flag.name));
  add_action(g, flag.clearer, gw_format(g->arena, "%s = false;", flag.name));
  for (int i = 1; i < GUARDS_PER_VARIABLE; i++)
    add_guard(g, pick(g, flag.region, is_spare_and_after), flag.name);
  /* Not where the flag can only be cleared with the flag clear. */
  uint32_t edge = pick(g, flag.region, is_always_before);
  if (edge != flag.clearer) add_guard(g, edge, gw_format(g->arena, "!%s", flag.name));
}

/* Raised by `loop` if there is one, and else by an edge that the tour may take anyway. */
static void plant_counter(garden *g, uint32_t number, uint32_t loop) {
  variable counter =
      local_variable(g, "count", number, loop != GW_NONE ? loop : pick(g, ANY_REGION, is_any));
  declare(g, counter, "0");
  add_action(g, counter.raiser, gw_format(g->arena, "%s += 1;", counter.name));
  for (int i = 0; i < GUARDS_PER_VARIABLE; i++) {
    uint32_t edge = pick(g, counter.region, is_always_after);
    if (edge == GW_NONE) return;
    uint32_t wanted = 2 + gw_random_below(&g->random, MOST_TURNS - 1);
    if (loop == GW_NONE && wanted > g->values[edge].least) wanted = g->values[edge].least;
    if (loop != GW_NONE && wanted > g->turns[loop]) g->turns[loop] = wanted;
    add_guard(g, edge, gw_format(g->arena, "%s >= %u", counter.name, wanted));
  }
}

static void plant_key(garden *g, uint32_t number, bool closes_an_edge) {
  const char *scope = g->document->models.count > 1 ? "global." : "";
  variable key = {gw_format(g->arena, "%skey%u", scope, number), pick(g, ANY_REGION, is_spare),
                  GW_NONE, ANY_REGION};
  if (key.raiser == GW_NONE) return;
  declare(g, key, "false");
  add_action(g, key.raiser, gw_format(g->arena, "%s = true;", key.name));
  add_guard(g, pick(g, ANY_REGION, is_gate_and_after), key.name);
  for (int i = 1; i < GUARDS_PER_VARIABLE; i++)
    add_guard(g, pick(g, ANY_REGION, is_always_after), key.name);
  if (closes_an_edge)
    add_guard(g, pick(g, ANY_REGION, is_always_before), gw_format(g->arena, "!%s", key.name));
}

static unsigned kind_of(unsigned kinds, uint32_t number) {
  if (kinds == 0) kinds = FAMILY_ALL_KINDS;
  for (number %= (uint32_t)__builtin_popcount(kinds); number > 0; number--) kinds &= kinds - 1;
  return kinds & -kinds;
}

/* Turns spare edges into loops for about half of the counters. Gives each variable's, or GW_NONE.
 */
static uint32_t *bend_loops(garden *g, family_options options) {
  uint32_t *loops = GW_NEW(g->arena, uint32_t, options.variables);
  for (uint32_t n = 0; n < options.variables; n++) {
    bool wanted = kind_of(options.kinds, n) == FAMILY_COUNTERS && gw_random_below(&g->random, 2);
    loops[n] = wanted ? pick(g, ANY_REGION, is_spare) : GW_NONE;
    if (loops[n] == GW_NONE) continue;
    element_of(g, loops[n])->target_id = element_of(g, loops[n])->source_id;
    g->turns[loops[n]] = 0; /* Keeps other variables off it. */
  }
  return loops;
}

void plant_variables(gw_arena *arena, family_options options, drawn_edges edges,
                     family_model *model) {
  garden g = {.arena = arena,
              .document = model->document,
              .edges = edges,
              .random = gw_mix(options.seed),
              .turns = GW_NEW(arena, uint32_t, edges.count),
              .values = GW_NEW(arena, value_range, edges.count)};
  for (uint32_t e = 0; e < edges.count; e++) g.turns[e] = 1;
  const uint32_t *loops = bend_loops(&g, options);
  g.tour = tour_edges(arena, model->document, options.seed);
  for (uint32_t n = 0; n < options.variables; n++) {
    unsigned kind = kind_of(options.kinds, n);
    if (kind == FAMILY_FLAGS)
      plant_flag(&g, n);
    else if (kind == FAMILY_COUNTERS)
      plant_counter(&g, n, loops[n]);
    else
      plant_key(&g, n, kind == FAMILY_ONE_SHOTS);
  }
  for (uint32_t i = 0; i < g.tour.count; i++) {
    uint32_t edge = g.tour.items[i];
    for (uint32_t turn = 0; turn == 0 || turn < g.turns[edge]; turn++)
      GW_PUSH(arena, &model->witness, edge);
  }
  model->optimum = model->witness.count;
}
