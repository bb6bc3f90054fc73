/* Edges with parameters: what planners and random walks choose, and paths that give arguments. */
#include <string.h>

#include "engine/graph/groups.h"
#include "graphwalker/validate.h"
#include "sketch.h"

#define MILLION "{\"type\": \"integer\", \"minimum\": 1, \"maximum\": 1000000}"
#define SWEEPER "new_york_street_sweeper()"
#define TO_GOAL "a_star(reached_vertex(v_Goal))"

static const char *const planners[] = {SWEEPER, "quick_random(edge_coverage(100))",
                                       "a_star(edge_coverage(100))",
                                       "shortest_all_paths(edge_coverage(100))"};

static const gw_graph *from_a(const char *lines) {
  return sketch(gw_format(test_arena, "model startElementId \"v_A\"\n%s", lines));
}

static const gw_graph *sum_model(const char *action, const char *guard) {
  return from_a(
      gw_format(test_arena,
                "INIT sum = 0;\nv_A -> v_A : e_Add / %s\ne_Add parameters {\"n\": " MILLION
                "}\nv_A -> v_Goal : e_Hit [%s]",
                action, guard));
}

static const gw_graph *one_edge(const char *parameters, const char *guard) {
  return from_a(gw_format(test_arena,
                          "INIT keys = #{ann: 1, bob: 7}; names = [\"x\", \"yy\"];\nv_A -> v_Goal "
                          ": e_Go [%s]\ne_Go parameters %s",
                          guard, parameters));
}

TEST(a_planner_solves_for_a_later_guard) {
  const gw_graph *graph = sum_model("sum += n;", "sum == 777123");
  for (size_t i = 0; i < GW_COUNT(planners); i++)
    CHECK_TEXT(walk_of(graph, planners[i], 1), "v_A e_Add{\"n\":777123} v_A e_Hit v_Goal");
}

TEST(effects_need_not_be_linear_or_fit_in_one_edge) {
  static const struct {
    const char *action, *guard;
    unsigned edges;
  } cases[] = {
      {"sum = 3 * n - 7;", "sum == 299993", 2},
      {"sum -= n;", "sum == -41234", 2},
      {"sum = n * n;", "sum == 152399025", 2},
      {"sum = n / 1000;", "sum == 777", 2},
      {"sum = n;", "sum > 500000 && sum % 977 == 13", 2},
      {"sum = n;", "sum > 613612 && sum < 613614", 2},
      {"if n == 424242 { sum = 1; }", "sum == 1", 2},
      {"sum += n;", "sum == 2777123", 4},
  };
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    const char *walk = walk_of(sum_model(cases[i].action, cases[i].guard), TO_GOAL, 1);
    CHECK_THAT(count_of(walk, "e_") == cases[i].edges && !strcmp(last_of(walk), "v_Goal"), "%s: %s",
               cases[i].guard, walk);
  }
}

TEST(a_long_list_is_searched_like_a_range) {
  gw_text list = {.arena = test_arena};
  for (int i = 0; i < 20000; i++) gw_text_add_format(&list, "%s%d", i ? "," : "", i);
  const gw_graph *graph =
      from_a(gw_format(test_arena,
                       "INIT t = 0;\nv_A -> v_A : e_Set / t = n;\ne_Set parameters {\"n\": "
                       "[%s]}\nv_A -> v_Goal : e_Hit [t == 17777]",
                       list.bytes));
  CHECK_TEXT(walk_of(graph, SWEEPER, 1), "v_A e_Set{\"n\":17777} v_A e_Hit v_Goal");
}

TEST(a_value_is_followed_through_other_edges) {
  const gw_graph *graph = from_a(
      "INIT x = 0; y = 0; z = 0;\nv_A -> v_B : e_Set / x = n;\ne_Set parameters {\"n\": " MILLION
      "}\n"
      "v_B -> v_C : e_Double / y = 2 * x;\nv_C -> v_D : e_Add / z = y + 5;\nv_D -> v_Goal : e_Hit "
      "[z == 246917]");
  CHECK_CONTAINS(walk_of(graph, SWEEPER, 1),
                 "e_Set{\"n\":123456} v_B e_Double v_C e_Add v_D e_Hit v_Goal");
}

TEST(a_start_edge_gets_the_arguments_that_later_guards_need) {
  const gw_graph *graph = sketch("* -> v_A : e_Init / size = n;\ne_Init parameters {\"n\": " MILLION
                                 "}\nv_A -> v_Goal : e_Hit [size == 4096]");
  CHECK_TEXT(walk_of(graph, SWEEPER, 1), "e_Init{\"n\":4096} v_A e_Hit v_Goal");
}

TEST(every_generator_opens_a_narrow_guard) {
  static const char *const cases[][3] = {
      {"{\"n\": " MILLION "}", "n * 7 + 1 == 700008", "{\"n\":100001}"},
      {"{\"a\": " MILLION ", \"b\": " MILLION "}", "a == 77777 && b == a + 5",
       "{\"a\":77777,\"b\":77782}"},
      {"{\"a\": " MILLION ", \"b\": " MILLION "}", "a + b == 90000 && a - b == 20000",
       "{\"a\":55000,\"b\":35000}"},
      {"{\"x\": {\"type\": \"number\", \"minimum\": 0, \"maximum\": 100}}", "x == 19.99",
       "{\"x\":19.99}"},
      {"{\"s\": {\"type\": \"string\"}}", "s == \"sesame\"", "{\"s\":\"sesame\"}"},
      {"{\"s\": {\"type\": \"string\"}}", "s in keys && keys[s] > 1", "{\"s\":\"bob\"}"},
      {"{\"s\": {\"type\": \"string\"}}", "s.starts_with(\"id-\") && s.len() == 3",
       "{\"s\":\"id-\"}"},
      {"{\"s\": \"names\", \"f\": {\"type\": \"boolean\"}}", "f && s != \"x\"",
       "{\"s\":\"yy\",\"f\":true}"},
      {"{\"n\": {\"type\": \"integer\", \"minimum\": 0, \"maximum\": 999}}",
       "(n * n * n) % 1000 == 861", "{\"n\":221}"},
  };
  const char *const generators[] = {TO_GOAL, "random(edge_coverage(100))"};
  for (size_t i = 0; i < GW_COUNT(cases); i++)
    for (uint64_t seed = 0; seed < 8; seed++)
      CHECK_TEXT(walk_of(one_edge(cases[i][0], cases[i][1]), generators[seed % 2], seed),
                 gw_format(test_arena, "v_A e_Go%s v_Goal", cases[i][2]));
}

TEST(a_guard_over_many_parameters_is_opened_one_term_at_a_time) {
  gw_text parameters = {.arena = test_arena}, guard = {.arena = test_arena};
  for (int i = 0; i < 40; i++) {
    gw_text_add_format(&parameters, "%s\"p%d\": [false, true]", i ? "," : "{", i);
    gw_text_add_format(&guard, "%sp%d", i ? " && " : "", i);
  }
  gw_text_add(&parameters, "}");
  CHECK_NUMBER(count_of(walk_of(one_edge(parameters.bytes, guard.bytes), TO_GOAL, 1), "true"), 40);
}

TEST(a_random_walk_finds_what_a_later_guard_needs) {
  for (unsigned seed = 1; seed <= 10; seed++) {
    run *r = start(sum_model("sum = n;", "sum == 777123"), "random(edge_coverage(100))",
                   (gw_walk_options){.seed = seed});
    CHECK_TEXT(last_of(steps(r, 4000)), "v_Goal");
  }
}

TEST(random_draws_favour_ends_boundaries_and_data) {
  const gw_graph *graph = from_a(
      "INIT known = [314159];\nv_A -> v_A : e_Go [n <= 700000]\ne_Go parameters {\"n\": " MILLION
      ", \"m\": " MILLION "}");
  const char *walk = walk_of(graph, "random(length(4000))", 1);
  const char *const favoured[] = {"\"n\":1,", "\"n\":700000,", "\"n\":699999,", "\"n\":314159,",
                                  "\"m\":1000000}"};
  for (size_t i = 0; i < GW_COUNT(favoured); i++)
    CHECK_THAT(count_of(walk, favoured[i]) >= 20, "%s", favoured[i]);
  CHECK(!strstr(walk, "\"n\":700001,") && !strstr(walk, "\"n\":1000000,"));
  CHECK(count_of(walk, "\"n\":4") > 50);
}

TEST(random_strings_include_the_awkward_ones) {
  const gw_graph *graph = from_a(
      "v_A -> v_A : e_Go\ne_Go parameters {\"s\": {\"type\": \"string\", \"maxLength\": 3}}");
  const char *walk = walk_of(graph, "random(length(2000))", 1);
  const char *const awkward[] = {":\"\"}", ":\"   \"}", ":\"aaa\"}", "\u4e2d", "\U0001f600", "\\n"};
  for (size_t i = 0; i < GW_COUNT(awkward); i++) CHECK_CONTAINS(walk, awkward[i]);
  CHECK(!strstr(walk, "aaaa"));
}

TEST(arguments_that_no_guard_needs_vary_in_a_plan) {
  const gw_graph *graph = from_a("v_A -> v_Goal : e_Go\ne_Go parameters {\"n\": " MILLION "}");
  gw_table walks = {.arena = test_arena};
  for (uint64_t seed = 1; seed <= 20; seed++)
    gw_table_add(&walks, 0, walk_of(graph, SWEEPER, seed));
  CHECK(walks.keys.count >= 8);
}

TEST(a_planner_avoids_arguments_that_an_action_fails_on) {
  const gw_graph *graph =
      from_a("v_A -> v_Goal : e_Go / x = 10 / n;\ne_Go parameters {\"n\": [0, 5]}");
  for (uint64_t seed = 1; seed <= 10; seed++)
    CHECK_TEXT(walk_of(graph, SWEEPER, seed), "v_A e_Go{\"n\":5} v_Goal");
}

static const char *const SHOP =
    "INIT cart = [];\nv_A -> v_A : e_Add [cart.len() < 2] / cart.push(item);\ne_Add parameters "
    "{\"item\": [\"tea\", \"jam\"]}\n"
    "v_A -> v_Goal : e_Buy\ne_Buy parameters {\"bought\": \"cart\"}";

TEST(an_empty_list_closes_its_edge) {
  for (uint64_t seed = 1; seed <= 10; seed++) {
    const char *walk = walk_of(from_a(SHOP), TO_GOAL, seed);
    const char *item = strstr(walk, "tea") ? "tea" : "jam";
    CHECK_TEXT(walk, gw_format(test_arena,
                               "v_A e_Add{\"item\":\"%s\"} v_A e_Buy{\"bought\":\"%s\"} v_Goal",
                               item, item));
  }
  run *r = start(one_edge("{\"x\": \"[]\"}", "true"), SWEEPER, (gw_walk_options){0});
  CHECK_TEXT(steps(r, 9), "v_A !no_open_edge");
  CHECK_CONTAINS(r->err.message, "the list `[]` of its parameter 'x' is empty");
}

TEST(a_list_that_is_none_fails_the_step) {
  for (int plans = 0; plans < 2; plans++) {
    run *r = start(one_edge("{\"x\": \"7\"}", "true"), plans ? SWEEPER : "random(never)",
                   (gw_walk_options){0});
    CHECK_TEXT(steps(r, 9), "v_A !script_failed");
    CHECK_CONTAINS(r->err.message, "the list `7` of 'x': it gives no array");
  }
}

TEST(a_sample_of_arguments_proves_no_guard_closed) {
  const char *model =
      "INIT top = 0;\nv_A -> v_A : e_Idle\nv_A -> v_Goal : e_Go [(n | 0) < top]\ne_Go parameters "
      "{\"n\": "
      "%s}";
  const char *cut = strstr(model, "%s");
  for (int small = 0; small < 2; small++) {
    const gw_graph *graph = from_a(
        gw_format(test_arena, "%.*s%s}", (int)(cut - model), model, small ? "[1, 2]" : MILLION));
    run *r = start(graph, SWEEPER, (gw_walk_options){.offline = true});
    CHECK_TEXT(last_of(steps(r, 20)), small ? "!needs_data" : "!search_budget");
    CHECK_CONTAINS(r->err.message,
                   "no arguments were found to open it: its guard `(n | 0) < top` is false with");
    set_data(r, "top = 2");
    CHECK_TEXT(steps(r, 20), "e_Go{\"n\":1} v_Goal");
  }
}

TEST(the_range_of_a_parameter_proves_a_guard_closed) {
  const gw_graph *graph = from_a(
      "INIT top = 0;\nv_A -> v_Goal : e_Go [n < top]\nv_A -> v_A : e_Idle\ne_Go parameters "
      "{\"n\": " MILLION "}");
  run *r = start(graph, SWEEPER, (gw_walk_options){.offline = true});
  CHECK_TEXT(last_of(steps(r, 20)), "!needs_data");
  CHECK_CONTAINS(r->err.message, "where n stays between 1 and 1000000, and top is always 0");
}

static run *replay(const gw_graph *graph, const char *names, const char *const *arguments) {
  gw_indexes path = elements_named(graph, names);
  return start(graph, NULL,
               (gw_walk_options){
                   .path = path,
                   .path_arguments = {(const char **)arguments, arguments ? path.count : 0, 0}});
}

TEST(a_path_gives_arguments_or_leaves_them_to_the_walk) {
  const gw_graph *graph = sum_model("sum += n;", "sum == 777123");
  CHECK_TEXT(
      steps(replay(graph, "e_Add e_Add e_Hit", (const char *[]){"{\"n\": 7.0}", NULL, "{}"}), 20),
      "v_A e_Add{\"n\":7} v_A e_Add{\"n\":777116} v_A e_Hit v_Goal");
  CHECK_TEXT(last_of(steps(replay(graph, "e_Add e_Add e_Add e_Hit", NULL), 20)), "v_Goal");
  run *r = replay(from_a(SHOP), "e_Add e_Buy",
                  (const char *[]){"{\"item\": \"tea\"}", "{\"bought\": \"jam\"}"});
  CHECK_TEXT(last_of(steps(r, 20)), "!no_open_edge");
  CHECK_CONTAINS(r->err.message, "its argument bought=\"jam\" is not in the list `cart`");
  r = replay(one_edge("{\"n\": [1, 9]}", "n > 5"), "e_Go", (const char *[]){"{\"n\": 1}"});
  CHECK_TEXT(steps(r, 20), "v_A !no_open_edge");
  CHECK_CONTAINS(r->err.message, "its guard `n > 5` is false with n=1");
}

TEST(bad_arguments_in_a_path_are_refused_at_the_start) {
  static const char *const cases[][2] = {
      {"{\"n\": 0}", "its argument 'n' is 0; give an integer from 1 to 1000000"},
      {"{\"n\": 1.5}", "its argument 'n' is 1.5"},
      {"{\"n\": \"x\"}", "its argument 'n' is \"x\""},
      {"{}", "its argument 'n' is missing"},
      {"{\"n\": 1, \"m\": 1}", "it has no parameter 'm'"},
      {"[1]", "its arguments must be an object"},
  };
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    run *r = replay(sum_model("sum += n;", "true"), "e_Add", &cases[i][0]);
    CHECK(!r->walk && r->err.code == GW_INVALID_INPUT);
    CHECK_CONTAINS(r->err.message, "path[0]: model 'Main', edge 'e_Add'");
    CHECK_CONTAINS(r->err.message, cases[i][1]);
  }
}

TEST(a_route_has_the_arguments_that_lead_to_the_same_data) {
  const gw_graph *graph = sum_model("sum += n;", "sum == 777123");
  run *r = start(graph, SWEEPER, (gw_walk_options){0});
  steps(r, 4);
  gw_walk_options options = {0};
  REQUIRE(gw_walk_route(r->walk, test_arena, &options.path, &options.path_arguments));
  CHECK_TEXT(steps(start(graph, NULL, options), 4), "v_A e_Add{\"n\":777123} v_A e_Hit");
}

TEST(a_parameter_is_no_variable) {
  static const char *const cases[][2] = {
      {"INIT n = 1;", "its parameter 'n' hides a variable that `n = 1;` of the model itself sets"},
      {"v_Goal -> v_A : e_Back / n++;",
       "its parameter 'n' hides a variable that `n++;` of 'e_Back' sets"},
      {"INIT global.n = 1;", "its parameter 'n' hides the global variable"},
      {"v_Goal expect \"n\"",
       "has a value only in that edge's guard, actions and expect, but `n` of 'v_Goal' reads"},
  };
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    run *r =
        start(from_a(gw_format(test_arena, "v_A -> v_Goal : e_Go\ne_Go parameters {\"n\": [1]}\n%s",
                               cases[i][0])),
              SWEEPER, (gw_walk_options){0});
    CHECK(!r->walk);
    CHECK_CONTAINS(r->err.message, cases[i][1]);
  }
  const gw_graph *graph = sum_model("sum += n;", "sum == 777123");
  run *r = start(graph, SWEEPER, (gw_walk_options){0});
  steps(r, 2);
  CHECK_TEXT(data_of(r, 0), "sum=777123");
  gw_data_effect effect = {0};
  CHECK(!gw_walk_set_data(r->walk, &(gw_data_input){.script = "n = 3"}, test_arena, &effect,
                          &r->err));
  CHECK_CONTAINS(r->err.message, "'n' is a parameter of an edge");
  gw_findings findings = {0};
  gw_analyse(graph, test_arena, &findings);
  for (uint32_t i = 0; i < findings.count; i++)
    CHECK_CONTAINS(findings.items[i].message, "no way back");
}

TEST(a_walk_with_arguments_is_the_same_after_each_restore) {
  const gw_graph *graph = from_a(
      "INIT sum = 0; seen = [\"a\"];\n"
      "v_A -> v_A : e_Add [sum < 900000] / sum += n; seen = [\"a\", s];\n"
      "e_Add parameters {\"n\": " MILLION
      ", \"s\": {\"type\": \"string\"}, \"x\": {\"type\": \"number\"}, \"o\": [{\"k\": [1.0]}, "
      "null]}\ne_Add expect \"[sum, s, x, o]\"\n"
      "v_A -> v_A : e_Clear / sum = 0;\ne_Clear parameters {\"t\": \"seen\"}\nv_A -> v_A : e_Hit "
      "[sum == 777123]\nv_A expect \"sum\"");
  const char *const generators[] = {"random(length(60))",
                                    "quick_random(edge_coverage(100)) quick_random(length(40))"};
  for (uint64_t seed = 1; seed <= 10; seed++) {
    run *whole = start_in(1, graph, generators[seed % 2], (gw_walk_options){.seed = seed});
    run *resumed = start(graph, generators[seed % 2], (gw_walk_options){.seed = seed});
    while (gw_walk_has_next(whole->walk)) {
      const char *step = steps(whole, 1);
      REQUIRE_THAT(step[0] != '!', "%s", whole->err.message);
      CHECK_TEXT(steps(resumed, 1), step);
      save_and_restore(resumed);
      CHECK_TEXT(gw_walk_step(resumed->walk).expected ? gw_walk_step(resumed->walk).expected : "",
                 strstr(step, "}=") ? strstr(step, "}=") + 2
                 : step[0] == 'v'   ? step + 4
                                    : "");
    }
  }
}

TEST(a_vertex_with_several_shared_states_joins_them_all) {
  const gw_graph *graph = sketch(
      "MODEL One\nmodel startElementId \"v_A\"\nv_A -> v_A : e_One\nv_A sharedState \"X\"\n"
      "MODEL Two\nv_B -> v_B : e_Two\nv_B sharedState [\"X\", \"Y\"]\nMODEL Three\nv_C -> v_C : "
      "e_Three\nv_C sharedState \"Y\"");
  CHECK_TEXT(walk_of(graph, SWEEPER, 1), "v_A e_One v_A v_B e_Two v_B v_C e_Three v_C");
  CHECK_TEXT(walk_of(graph, "a_star(reached_shared_state(X))", 1), "v_A v_B");
  for (uint64_t seed = 1; seed <= 10; seed++) {
    const char *walk = walk_of(graph, "random(edge_coverage(100))", seed);
    CHECK(strstr(walk, "e_Three") && !strstr(walk, "v_A v_C") && !strstr(walk, "v_C v_A") &&
          !strchr(walk, '!'));
  }
}
