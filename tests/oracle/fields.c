/* The planner takes the fields of an object for variables of their own, wherever that is the same.
 */
#include "engine/graph/start.h"
#include "oracle/drawing.h"

static const gw_plan_request shortest = {.ambition = GW_SHORTEST, .is_revision = true};

/* How many fields are split in a model with one loop. */
static uint32_t count_fields(const char *dialect, const char *setup, const char *label) {
  gw_error err;
  const gw_graph *graph =
      sketch(TEXT("model dialect \"%s\"\nINIT %s\n* -> v_A : e_In\nv_A -> v_A : e_Go %s", dialect,
                  setup, label));
  gw_subgraph subgraph = gw_subgraph_of(test_arena, graph, &(gw_walk_options){0});
  gw_data *data = gw_fresh_data(graph, NULL, &err);
  REQUIRE(graph->runnable && data);
  gw_table fields =
      gw_find_fields(test_arena, graph->program, gw_data_slots(data), subgraph.relevant);
  gw_data_free(data);
  return fields.keys.count;
}

TEST(a_variable_is_split_only_if_its_fields_are_all_that_is_ever_used) {
  static const struct {
    const char *setup, *label;
    uint32_t fields;
  } cases[] = {
      {"s = {a: 0, b: 0, c: 0}", "[s.a < 2] / s.a++; s['b'] += s.a", 2},
      {"s = [0, 0]; s.push(0)", "[s[2] < 2] / s[2]++", 1},
      {"s = {a: 0}; function up() { s.a++ }", "[s.a < 2] / up()", 1},
      {"s = {a: 0, b: 0}", "[s.a < 2] / s.a = s.b > 0 ? Math.min(s.a + 1, 5) : s.b", 2},
      {"s = {a: 0}", "[s.a !== false] / s.a = never_set", 0},
      {"s = {a: 0}", "[s.a !== false] / s.a = s.a > 0 ? 1 : never_set", 0},
      {"s = {length: 1}", "[s.length] / s.length = 2", 0},
      {"s = {a: 0}; t = s", "[s.a < 2] / s.a++; t.a++", 0},
      {"s = {a: 0}", "[s.a < 2] / s.a++; t = s", 0},
      {"s = {a: 0}", "[s.a < 2] / s = {a: s.a + 1}", 0},
      {"s = {a: 0}", "[s.a < 2] / delete s.a", 0},
      {"s = {a: 0}", "[s.a < 2] / s.a++; s.b = 1", 0},
      {"s = {a: [0]}", "[s.a.length < 2] / s.a.push(0)", 0},
      {"s = {a: 0}; k = 'a'", "[s.a < 2] / s[k]++", 0},
      {"s = [0, 0]", "[s[0] < s.length] / s[0]++", 0},
      {"s = [0, 0]", "[s[0] < 2] / s['0']++", 0},
      {"s = new Map([['a', 0]])", "[s.a < 2] / s.a = 1", 0},
      {"s = {a: 0}; function up(s) { s.a++ }", "[s.a < 2] / s.a++; up({a: 0})", 0},
      {"s = {a: 0}", "[s.a < 2] / s.a++; [{a: 5}].forEach(s => s.a++)", 0},
  };
  for (size_t i = 0; i < GW_COUNT(cases); i++)
    CHECK_THAT(count_fields("javascript", cases[i].setup, cases[i].label) == cases[i].fields,
               "%s: %s", cases[i].setup, cases[i].label);
}

TEST(a_field_of_rhai_may_be_emptied) {
  CHECK_NUMBER(count_fields("rhai", "let s = #{a: 0}", "[s.a != ()] / s.a = ()"), 1);
  const gw_graph *graph = sketch(
      "model dialect \"rhai\"\nINIT let s = #{a: 0}\n* -> v_A : e_In\nv_A -> v_A : e_Empty / s.a = "
      "()"
      "\nv_A -> v_B : e_Leave [s.a == ()]");
  CHECK_TEXT(plan(graph, shortest).walk, "e_Empty e_Leave");
}

enum { GOODS = 12 };
static const char *spelling; /* Of a good, as a format for its number. */

static const char *good(uint32_t number) {
  return *spelling == '[' ? TEXT("s[%u]", number) : TEXT("s%sn%u", spelling, number);
}

static bool is_reworded;

static const char *order(drawing *d) {
  const char *wanted = good(draw(d, GOODS));
  const char *terms[] = {TEXT("%s >= 2", wanted), TEXT("%s >= 1", good(draw(d, GOODS)))};
  return TEXT("[%s && %s] / %s -= 2", terms[is_reworded], terms[!is_reworded], wanted);
}

static void shop(drawing *d) {
  gw_text_add_format(&d->lines, "* -> v_0 : e_In\nINIT s = %s",
                     *spelling == '[' ? TEXT("Array(%d).fill(0)", GOODS) : "{}");
  for (uint32_t n = 0; n < GOODS; n++) gw_text_add_format(&d->lines, "\nINIT %s = 0", good(n));
  gw_text_add(&d->lines, "\nmodel dialect \"javascript\"");
  add_ring(d, "");
  for (uint32_t n = 0; n < GOODS; n++) add_chord(d, TEXT("[%s < 4] / %s++", good(n), good(n)));
  fill(d, order);
}

static planned plan_shop(const char *as, uint32_t vertices, uint64_t seed,
                         gw_plan_request request) {
  spelling = as;
  return plan(graph_of_family(shop, vertices, seed), request);
}

TEST(fields_are_planned_as_well_as_plain_variables) {
  for (uint64_t seed = 1; seed <= 4; seed++) {
    gw_plan_request request = shortest;
    request.begins_afresh = seed == 4;
    planned plain = plan_shop("_", 150, seed, request);
    check_at_most(plan_shop(".", 150, seed, request), plain.cost * 11 / 10, 2 * plain.work);
    check_at_most(plan_shop("[", 150, seed, request), plain.cost * 11 / 10, 2 * plain.work);
  }
}

static void shop_with_orders_first(drawing *d) {
  gw_text_add_format(&d->lines,
                     "* -> v_0 : e_In\nINIT s = Array(%d).fill(0)\nmodel dialect \"javascript\"",
                     GOODS);
  for (uint32_t i = 0; i < d->vertices / 3; i++) add_chord(d, order(d));
  add_ring(d, "");
  for (uint32_t n = 0; n < GOODS; n++) add_chord(d, TEXT("[%s < 4] / %s++", good(n), good(n)));
}

TEST(the_order_in_which_guards_name_fields_changes_nothing) {
  planned made[2];
  spelling = "[";
  for (size_t i = 0; i < GW_COUNT(made); i++) {
    is_reworded = i;
    made[i] = plan(graph_of_family(shop_with_orders_first, 150, 1), shortest);
  }
  is_reworded = false;
  CHECK_NUMBER(made[1].cost, made[0].cost);
  CHECK_NUMBER(made[1].work, made[0].work);
}

TEST(a_walk_over_fields_follows_the_clients_data_and_a_reset_drops_it) {
  const gw_graph *graph = sketch(
      "INIT s = {a: 0, b: 0}\n* -> v_A : e_In\nv_A -> v_A : e_Up [s.a < 3] / s.a++"
      "\nv_A -> v_B : e_Full [s.a == 3 && s.b == 1]\nv_A -> v_C : e_One [s.a == 1 && s.b == 0]");
  run *r = start(graph, "new_york_street_sweeper()", (gw_walk_options){.may_reset = true});
  CHECK_TEXT(steps(r, 2), "e_In v_A");
  set_data(r, "s.a = 3; s.b = 1");
  CHECK_TEXT(edges_of(steps(r, 20)), "e_Full ^e_In e_Up e_One");
}
