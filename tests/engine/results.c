/* What a step expects, what the system showed, several legal results, and invariants. */
#include <string.h>

#include "sketch.h"

static const char *const generators[] = {
    "new_york_street_sweeper()", "quick_random(edge_coverage(100))", "random(edge_coverage(100))"};

static const char *observe(run *r, const char *json) {
  gw_error err;
  const cJSON *observed = gw_json_parse(test_arena, json, strlen(json), &err);
  REQUIRE(observed);
  return gw_walk_observe(r->walk, observed, &r->err) ? "ok" : gw_code_name(r->err.code);
}

static run *expecting(const char *expression) {
  return start(
      sketch(gw_format(test_arena, "INIT n = 1;\n* -> v_A : e_Go / n += 1;\ne_Go expect %s",
                       gw_json_text(test_arena, gw_json_string(expression)))),
      "random(never)", (gw_walk_options){0});
}

TEST(expect_is_read_after_the_actions) {
  const gw_graph *graph = sketch(
      "INIT n = 1;\n* -> v_A : e_Go / n += k;\ne_Go parameters {\"k\": [2]}\ne_Go expect \"[n, "
      "k]\"\nv_A actions [\"n *= 2\"]\nv_A expect \"n\"");
  CHECK_TEXT(walk_of(graph, "random(vertex_coverage(100))", 1), "e_Go{\"k\":2}=[3,2] v_A=6");
}

TEST(a_failing_expect_changes_nothing) {
  run *r = expecting("n / 0");
  CHECK_TEXT(steps(r, 1), "!script_failed");
  CHECK_CONTAINS(r->err.message, "its expect fails");
  CHECK_TEXT(data_of(r, 0), "n=1");
}

TEST(observed_compares_by_meaning) {
  static const struct {
    const char *expect, *observed;
    bool matches;
  } cases[] = {
      {"n", "2", true},
      {"n", "2.0", true},
      {"n", "2e0", true},
      {"n", "\"2\"", true},
      {"n", "3", false},
      {"n", "[2]", false},
      {"n", "null", false},
      {"\"2\"", "2", false},
      {"\"2\"", "\"2\"", true},
      {"n > 1", "true", true},
      {"n > 1", "1", false},
      {"()", "null", true},
      {"\"\"", "\"\"", true},
      {"9007199254740993", "9007199254740992", false},
      {"#{a: 1, b: [n, 0.5]}", "{\"b\": [2.0, 0.5], \"a\": 1}", true},
      {"#{a: 1, b: 2}", "\"{\\\"b\\\": 2, \\\"a\\\": 1}\"", true},
      {"#{a: 1, b: 2}", "{\"b\": 2}", false},
      {"#{a: 1, b: 2}", "{\"b\": 2, \"b\": 2}", false},
      {"#{a: 1, b: 2}", "{\"b\": 2, \"a\": 1, \"c\": 0}", false},
      {"[1, 2]", "[2, 1]", false},
      {"[1, 2]", "[1]", false},
      {"[]", "{}", false},
  };
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    run *r = expecting(cases[i].expect);
    steps(r, 1);
    CHECK_THAT(!strcmp(observe(r, cases[i].observed), cases[i].matches ? "ok" : "execution_halted"),
               "%s and %s", cases[i].expect, cases[i].observed);
  }
}

TEST(observed_needs_a_step_that_expects) {
  run *r = expecting("n");
  CHECK_TEXT(observe(r, "2"), "invalid_input");
  steps(r, 1);
  observe(r, "5");
  CHECK_TEXT(r->err.message, "expected 2, but observed 5");
  steps(r, 1);
  CHECK_TEXT(observe(r, "2"), "invalid_input");
  CHECK_CONTAINS(r->err.message, "step 2, model 'Main', vertex 'v_A', has no `expect`");
}

/* e_Send is mostly accepted, sometimes refused, and perhaps never times out. */
static const gw_graph *sender(const char *more) {
  return graph_of_json(gw_format(
      test_arena,
      "{\"models\": [{\"name\": \"M\", \"startElementId\": \"a\", \"actions\": [\"sent = 0;\"], "
      "\"vertices\": [{\"id\": \"a\", \"name\": \"v_Idle\"},"
      "{\"id\": \"b\", \"name\": \"v_Busy\"}, {\"id\": \"c\", \"name\": \"v_Lost\"}], \"edges\": ["
      "{\"id\": \"ok\", \"name\": \"e_Send\", \"sourceVertexId\": \"a\", \"targetVertexId\": "
      "\"a\", \"expect\": \"200\", \"actions\": [\"sent++\"]},"
      "{\"id\": \"busy\", \"name\": \"e_Send\", \"sourceVertexId\": \"a\", \"targetVertexId\": "
      "\"b\", \"expect\": \"503\"},"
      "{\"id\": \"lost\", \"name\": \"e_Send\", \"sourceVertexId\": \"a\", \"targetVertexId\": "
      "\"c\", \"expect\": \"504\", \"optional\": true},"
      "{\"id\": \"wait\", \"name\": \"e_Wait\", \"sourceVertexId\": \"b\", \"targetVertexId\": "
      "\"a\"},"
      "{\"id\": \"again\", \"name\": \"e_Reconnect\", \"sourceVertexId\": \"c\", "
      "\"targetVertexId\": \"a\"}%s]}]}",
      more));
}

typedef struct {
  unsigned busy_at, lost_at; /* The try that gives each; 0 is never. */
  unsigned tries;
} server;

/* Gives the last step, or the refusal. */
static const char *serve(run *r, server *s) {
  const char *step = "";
  for (int i = 0; i < 2000 && step[0] != '!' && gw_walk_has_next(r->walk); i++) {
    step = steps(r, 1);
    save_and_restore(r);
    if (!gw_walk_step(r->walk).awaits_result) continue;
    s->tries++;
    CHECK_TEXT(observe(r, s->tries == s->busy_at   ? "503"
                          : s->tries == s->lost_at ? "504"
                                                   : "200"),
               "ok");
    save_and_restore(r);
  }
  return step;
}

TEST(the_observed_result_decides_the_edge) {
  const gw_graph *graph = sender("");
  run *r = start(graph, "random(never)", (gw_walk_options){0});
  CHECK_TEXT(steps(r, 2), "v_Idle e_Send~[200,503,504]");
  CHECK_TEXT(data_of(r, 0), "sent=0");
  CHECK_NUMBER(gw_walk_statistics(r->walk).visited_edges, 0);
  CHECK(!gw_walk_next(r->walk, 0, &r->err) && r->err.code == GW_INVALID_INPUT);
  CHECK_CONTAINS(r->err.message, "step 2 has several legal results, [200,503,504]");
  CHECK_TEXT(observe(r, "404"), "execution_halted");
  CHECK_TEXT(r->err.message, "expected one of [200,503,504], but observed 404");
  CHECK_TEXT(observe(r, "200"), "ok");
  gw_step step = gw_walk_step(r->walk);
  CHECK(step.number == 2 && step.visits == 1 && !step.awaits_result &&
        step.element == gw_graph_find(graph, 0, "ok"));
  CHECK_TEXT(step.expected, "200");
  CHECK_TEXT(data_of(r, 0), "sent=1");
  steps(r, 2);
  CHECK_TEXT(observe(r, "\"504\""), "ok");
  CHECK_TEXT(steps(r, 2), "v_Lost e_Reconnect");
}

TEST(a_rare_result_is_sought_and_an_optional_one_is_not) {
  for (size_t i = 0; i < GW_COUNT(generators); i++) {
    for (unsigned lost_at = 0; lost_at < 3; lost_at++) {
      run *r = start(sender(""), generators[i], (gw_walk_options){.seed = lost_at, .patience = 50});
      server s = {.busy_at = 40, .lost_at = lost_at};
      CHECK_TEXT(serve(r, &s), "v_Idle");
      CHECK_NUMBER(s.tries, 40);
      CHECK_NUMBER(gw_walk_statistics(r->walk).visited_edges, lost_at ? 5 : 3);
    }
  }
}

TEST(a_result_that_never_comes_leaves_the_run_incomplete) {
  for (size_t i = 0; i < GW_COUNT(generators); i++) {
    run *r = start(sender(",{\"id\": \"x\", \"name\": \"e_Other\", \"sourceVertexId\": \"a\", "
                          "\"targetVertexId\": \"a\"}"),
                   generators[i], (gw_walk_options){.seed = i, .patience = 20});
    server s = {0};
    CHECK_TEXT(serve(r, &s), "!unreachable");
    CHECK(s.tries >= 20 && s.tries <= 22);
    CHECK_NUMBER(gw_walk_statistics(r->walk).visited_edges, 2);
    CHECK(!gw_walk_next(r->walk, 0, &r->err));
    CHECK_CONTAINS(unreached(r), "e_Send:not_observed");
  }
}

TEST(offline_takes_the_result_that_it_plans) {
  CHECK_TEXT(
      walk_of(sender(""), generators[0], 1),
      "v_Idle e_Send~[200,503,504]=200 v_Idle e_Send~[200,503,504]=503 v_Busy e_Wait v_Idle");
}

TEST(a_path_cannot_pass_with_another_result) {
  const gw_graph *graph = sender("");
  uint32_t busy = gw_graph_find(graph, 0, "busy");
  run *r = start(graph, NULL, (gw_walk_options){.path = {&busy, 1, 0}});
  steps(r, 2);
  CHECK_TEXT(observe(r, "200"), "ok");
  CHECK_TEXT(steps(r, 1), "v_Idle");
  save_and_restore(r);
  CHECK_TEXT(steps(r, 9), "!unreachable");
  CHECK_TEXT(unreached(r), "e_Send:not_observed");
}

static const gw_graph *two_results(const char *first, const char *second) {
  return graph_of_json(gw_format(
      test_arena,
      "{\"models\": [{\"name\": \"M\", \"startElementId\": \"a\", \"vertices\": [{\"id\": \"a\", "
      "\"name\": \"v_A\"}], \"edges\": ["
      "{\"id\": \"x\", \"name\": \"e_Go\", \"sourceVertexId\": \"a\", \"targetVertexId\": \"a\", "
      "\"parameters\": {\"n\": [1, 2, 3], \"m\": [0]}, %s},"
      "{\"id\": \"y\", \"name\": \"e_Go\", \"sourceVertexId\": \"a\", \"targetVertexId\": \"a\", "
      "\"parameters\": {\"m\": [0], \"n\": [1, 2, 3]}, %s}]}]}",
      first, second));
}

TEST(arguments_decide_which_results_are_legal) {
  const char *walk = walk_of(two_results("\"guard\": \"n <= 2\", \"expect\": \"n\"",
                                         "\"guard\": \"n >= 2\", \"expect\": \"-n\""),
                             "random(length(200))", 1);
  CHECK_CONTAINS(walk, "{\"n\":1,\"m\":0}=1 ");
  CHECK_CONTAINS(walk, "{\"n\":2,\"m\":0}~[2,-2]=-2 ");
  CHECK_CONTAINS(walk, "{\"n\":3,\"m\":0}=-3 ");
  CHECK_NUMBER(count_of(walk, "~"), count_of(walk, "\"n\":2"));
}

TEST(results_with_equal_values_are_an_error) {
  run *r = start(two_results("\"expect\": \"1\"", "\"expect\": \"1.0\""), "random(never)",
                 (gw_walk_options){0});
  CHECK_TEXT(steps(r, 9), "v_A !script_failed");
  CHECK_CONTAINS(r->err.message, "(y): it expects 1.0, and so does the edge 'x' of the same name");
}

TEST(a_broken_invariant_ends_the_run_and_names_its_values) {
  const gw_graph *graph = sketch(
      "INIT n = 0; top = 1;\nmodel invariants [\"n >= 0\", \"n <= top\"]\n* -> v_A : e_Start\nv_A "
      "-> v_A : e_Up / n++;\nv_A -> v_B : e_Done [n == 3]");
  for (size_t i = 0; i < GW_COUNT(generators); i++) {
    run *r = start(graph, generators[i], (gw_walk_options){0});
    CHECK_TEXT(steps(r, 99), "e_Start v_A e_Up v_A e_Up !broken_invariant");
    CHECK_CONTAINS(r->err.message,
                   "vertex 'v_A': the invariant `n <= top` is false with n=2, top=1");
    CHECK_TEXT(unreached(r), "v_A:invariant");
  }
}

TEST(a_step_has_a_budget_for_its_guards) {
  gw_text lines = {.arena = test_arena};
  gw_text_add(&lines,
              "model startElementId \"v_A\"\nINIT fn slow() { let s = 0; for i in 0..300000 { s += "
              "i; } s }\n");
  for (int i = 0; i < 1000; i++) gw_text_add_format(&lines, "v_A -> v_A : e_%d [slow() < 0]\n", i);
  run *r = start(sketch(lines.bytes), "random(never)", (gw_walk_options){0});
  CHECK_TEXT(steps(r, 2), "v_A !search_budget");
  gw_text_add(&lines, "v_A -> v_A : e_Open");
  CHECK_TEXT(steps(start(sketch(lines.bytes), "random(never)", (gw_walk_options){0}), 2),
             "v_A e_Open");
}
