/* What counts as a change, and changed_coverage. */
#include "graphwalker/changes.h"

#include <string.h>

#include "conditions/items.h"

static const char shop[] =
    "INIT n = 0; most = 3;\nINIT fn price(x) { x * 2 }\nINIT fn total(x) { price(x) + 1 }\n"
    "v_A -> v_B : e_Add [n < most] / n++;\nv_B -> v_A : e_Back\nv_B -> v_C : e_Pay / paid = "
    "total(n);\n"
    "v_C -> v_A : e_Again / n = 0; note = \"a b\";\nv_A -> v_A : e_Look";

static const char *edited(const char *part, const char *replacement) {
  const char *at = *part ? strstr(shop, part) : strchr(shop, '\0');
  REQUIRE(at);
  return gw_format(test_arena, "%.*s%s%s", (int)(at - shop), shop, replacement, at + strlen(part));
}

static gw_indexes changes_in(const gw_graph *graph) {
  return gw_changed_elements(test_arena, graph, from_a(shop)->document);
}

TEST(an_element_changes_with_its_meaning_and_not_with_its_form) {
  static const char *const cases[][3] = {
      {"", "", ""},
      {"n < most", "n<most", ""},
      {"n++;", "n++ /* one more */", ""},
      {"", "\ne_Add weight 0.5\ne_Add properties {\"x\": 4}\nv_B properties {\"x\": 1, \"y\": 2}",
       ""},
      {"n < most", "n <= most", "e_Add"},
      {"\"a b\"", "\"ab\"", "e_Again"},
      {"v_B -> v_A : e_Back", "v_B -> v_C : e_Back", "e_Back"},
      {"", "\nv_C -> v_D : e_New", "v_D e_New"},
      {"e_Look", "e_Peek", "e_Peek"},
      {"", "\nv_C expect \"n\"", "v_C"},
      {"", "\nv_C requirements [\"R1\"]", "v_C"},
      {"", "\ne_Look parameters {\"p\": [1]}", "e_Look"},
      {"most = 3", "most = 4", "e_Add"},
      {"x * 2", "x * 3", "e_Pay"},
      {"", "\nmodel invariants [\"n < 9\"]", "v_A v_B v_C"},
      {"\nv_A -> v_A : e_Look", "", ""},
  };
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    const gw_graph *graph = from_a(edited(cases[i][0], cases[i][1]));
    CHECK_TEXT(names_of(graph, changes_in(graph)), cases[i][2]);
  }
}

TEST(new_ids_and_another_order_are_no_change) {
  static const char form[] =
      "{\"models\":[{\"name\":\"M\",\"startElementId\":\"%s\",\"vertices\":[{\"id\":\"n0\","
      "\"name\":\"%s\"},{\"id\":\"n1\",\"name\":\"%s\"}],"
      "\"edges\":[{\"id\":\"%s\",\"name\":\"e_Go\",\"sourceVertexId\":\"%s\",\"targetVertexId\":\"%"
      "s\"}]}]}";
  const gw_graph *then =
      graph_of_json(gw_format(test_arena, form, "n0", "v_A", "v_B", "e0", "n0", "n1"));
  const gw_graph *same =
      graph_of_json(gw_format(test_arena, form, "n1", "v_B", "v_A", "e7", "n1", "n0"));
  const gw_graph *turned =
      graph_of_json(gw_format(test_arena, form, "n0", "v_B", "v_A", "e0", "n0", "n1"));
  CHECK_NUMBER(gw_changed_elements(test_arena, same, then->document).count, 0);
  CHECK_TEXT(names_of(turned, gw_changed_elements(test_arena, turned, then->document)), "v_B e_Go");
}

TEST(changed_coverage_walks_a_change_and_what_can_follow_it) {
  const gw_graph *graph = from_a(edited("n < most", "n <= most"));
  gw_walk_options options = {.offline = true, .has_since = true, .changed = changes_in(graph)};
  for (size_t i = 0; i < GW_COUNT(all_generators); i++) {
    run *r = start(graph, gw_format(test_arena, "%s(changed_coverage(100))", all_generators[i]),
                   options);
    CHECK_TEXT(items_of(r, GW_ITEM_WANTED),
               "e_Add, which is new or changed; e_Back, which follows a change; e_Pay, which "
               "follows a change; ");
    const char *edges = edges_of(steps(r, 1000));
    CHECK(!gw_walk_has_next(r->walk) && strstr(edges, "e_Back") && strstr(edges, "e_Pay"));
    if (!i) CHECK_TEXT(edges, "e_Add e_Back e_Add e_Pay");
  }
}

TEST(changed_coverage_needs_since_and_is_met_by_no_change) {
  run *r = start(from_a(shop), "a_star(changed_coverage(100))", (gw_walk_options){0});
  CHECK_CONTAINS(r->walk ? "" : r->err.message, "give `since`");
  r = start(from_a(shop), "a_star(changed_coverage(100))", (gw_walk_options){.has_since = true});
  CHECK_TEXT(steps(r, 9), "v_A");
  CHECK(!gw_walk_has_nothing_to_cover(r->walk));
}
