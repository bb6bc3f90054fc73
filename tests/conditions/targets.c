/* Lists of names, reached_all and reached_data. */
#include <string.h>

#include "conditions/items.h"
#include "graphwalker/validate.h"

static const gw_walk_options offline = {.offline = true};

static const char *refusal(const gw_graph *graph, const char *generator) {
  run *r = start(graph, generator, offline);
  return r->walk ? "" : r->err.message;
}

TEST(a_list_needs_one_element_of_each_name) {
  const gw_graph *graph = case_file("goal-list");
  const char *walk = walk_of(graph, NULL, 1);
  CHECK(length_of(walk) == 7 && strstr(walk, "v_Gym") && strstr(walk, "v_Pool"));
  CHECK_TEXT(edges_of(walk_of(graph, "a_star(reached_edge('e_ToCafe', e_LeaveGym))", 1)),
             "e_ToGym e_LeaveGym e_ToCafe");
  CHECK_CONTAINS(refusal(graph, "a_star(reached_vertex(v_Gym, v_Spa))"),
                 "no vertex is named 'v_Spa'");
}

TEST(a_name_with_a_comma_is_still_one_name) {
  const gw_graph *graph = from_a("v_A -> v_A,again : e_Go");
  CHECK_TEXT(walk_of(graph, "a_star(reached_vertex(v_A,again))", 1), "v_A e_Go v_A,again");
}

TEST(reached_all_needs_every_element_of_a_name) {
  const gw_graph *graph = case_file("all-of-a-name");
  CHECK_NUMBER(length_of(walk_of(graph, NULL, 1)), 3);
  CHECK_NUMBER(length_of(walk_of(graph, "a_star(reached_all(v_Room))", 1)), 7);
  CHECK_TEXT(
      items_of(start(graph, "a_star(reached_all(v_Room, e_ToCafe))", offline), GW_ITEM_WANTED),
      "v_Room (Gym); v_Room (Pool); e_ToCafe; ");
  for (size_t i = 0; i < GW_COUNT(all_generators); i++) {
    const char *edges = covering(graph, all_generators[i], "reached_all(v_Room)", i);
    CHECK(strstr(edges, "e_ToGym") && strstr(edges, "e_ToPool"));
  }
  CHECK_NUMBER(suite_of(graph, "reached_all(v_Room)", 1).paths.count, 2);
  CHECK_NUMBER(
      count_of(walk_of(graph, "a_star(reached_all(v_Room)) a_star(reached_all(v_Room))", 1),
               "v_Room"),
      3);
  CHECK_CONTAINS(refusal(graph, "a_star(reached_all(v_Spa))"), "no element is named 'v_Spa'");
}

static const gw_graph *counter(void) {
  return from_a(
      "INIT n = 0; other = 0;\nv_A -> v_A : e_Up / n++;\nv_A -> v_A : e_Down [n > 0] / n--;\nv_A "
      "-> v_A : e_Other / other++;");
}

TEST(reached_data_ends_at_the_first_vertex_where_it_is_true) {
  CHECK_TEXT(walk_of(counter(), "a_star(reached_data(n == 2))", 1), "v_A e_Up v_A e_Up v_A");
  CHECK_TEXT(walk_of(counter(), "a_star(reached_data(n == 0))", 1), "v_A");
  CHECK_TEXT(
      edges_of(walk_of(counter(), "a_star(reached_data(n == 1)) a_star(reached_data(n == 0))", 1)),
      "e_Up e_Down");
  for (size_t i = 0; i < GW_COUNT(all_generators); i++) {
    const char *edges =
        covering(counter(), all_generators[i], "reached_data(n == 3 && other > 1)", i);
    CHECK(count_of(edges, "e_Up") == 3 + count_of(edges, "e_Down") &&
          count_of(edges, "e_Other") > 1);
  }
  CHECK_NUMBER(suite_of(counter(), "reached_data(other == 4)", 0).edges, 4);
}

TEST(a_planner_steers_by_how_near_the_data_is) {
  gw_text lines = {.arena = test_arena};
  for (unsigned i = 0; i < 8; i++)
    gw_text_add_format(
        &lines,
        "INIT x%u = 0;\nv_A -> v_A : e_Up%u / x%u++;\nv_A -> v_A : e_Down%u [x%u > 0] / x%u--;\n",
        i, i, i, i, i, i);
  static const char far[] = "reached_data(x1 == 300 && x4 == 200 && x6 == x4 + 7)";
  CHECK_NUMBER(length_of(covering(from_a(lines.bytes), "quick_random", far, 1)), 707);
  CHECK_NUMBER(suite_of(from_a(lines.bytes), far, 0).edges, 707);
}

TEST(a_planner_solves_for_the_arguments_that_the_data_needs) {
  const gw_graph *graph = from_a(
      "INIT sum = 0;\nv_A -> v_A : e_Add / sum += n;\ne_Add parameters {\"n\": {\"type\": "
      "\"integer\", \"minimum\": 1, \"maximum\": 1000000}}");
  CHECK_TEXT(walk_of(graph, "a_star(reached_data(sum == 777123))", 1),
             "v_A e_Add{\"n\":777123} v_A");
  CHECK_CONTAINS(refusal(graph, "a_star(reached_data(n == 1))"), "'n' is a parameter");
}

TEST(reached_data_reads_the_model_that_has_the_variable) {
  const gw_graph *graph = from_a(
      "v_A -> v_A : e_One\nv_A sharedState \"X\"\nMODEL Two\nINIT n = 0;\nv_B -> v_B : e_Two / "
      "n++;\nv_B sharedState \"X\"");
  CHECK_TEXT(covering(graph, "a_star", "reached_data(n == 2)", 1), "e_Two e_Two");
}

TEST(data_that_the_model_cannot_give_is_waited_for) {
  const gw_graph *graph = from_a("INIT n = 0;\nv_A -> v_A : e_Turn / n = (n + 1) % 3;");
  for (size_t i = 0; i < GW_COUNT(all_generators); i++) {
    const char *generator =
        gw_format(test_arena, "%s(reached_data(n == 1 && done))", all_generators[i]);
    run *r = start(graph, generator, offline);
    CHECK_TEXT(last_of(steps(r, 5000)), "!needs_data");
    CHECK_CONTAINS(r->err.message, "reached_data lacks `n == 1 && done`");
    r = start(graph, generator, (gw_walk_options){.patience = 500});
    CHECK(!strchr(steps(r, 100), '!'));
    set_data(r, "done = true;");
    CHECK(length_of(steps(r, 100)) <= 7 && !gw_walk_has_next(r->walk));
  }
  run *failing = start(graph, "a_star(reached_data(n[2] > 0))", offline);
  steps(failing, 99);
  CHECK_CONTAINS(failing->err.message, "; here it fails: ");
  CHECK_CONTAINS(suite_of(graph, "reached_data(n == 5)", 0).verdict.unreached[0].detail,
                 "`n == 5`");
}

TEST(a_faulty_expression_is_refused_and_is_an_issue) {
  CHECK_CONTAINS(refusal(counter(), "a_star(reached_data(n >))"), "reached_data: `n >`: ");
  CHECK_CONTAINS(refusal(counter(), "a_star(reached_data(n = 3))"), "to compare, write ==");
  CHECK_CONTAINS(refusal(counter(), "a_star(reached_data(full()))"),
                 "full(), which no script defines");
  gw_findings findings = {0};
  const char *generator = "a_star(reached_data(n >))";
  CHECK(!gw_validate_goals(counter(), (gw_strings){&generator, 1, 0}, test_arena, &findings));
  CHECK_NUMBER(findings.count, 1);
}
