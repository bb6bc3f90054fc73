/* The known results of the models in tests/cases, for many seeds. */
#include <math.h>
#include <string.h>

#include "graphwalker/validate.h"
#include "sketch.h"

#define EACH_SEED for (unsigned seed = 1; seed <= test_rounds(10, 200); seed++)

/* With `old` in the file, if it is not NULL, replaced. */
static const gw_graph *changed_case(const char *name, const char *old, const char *replacement) {
  const char *text =
      test_read_file(test_source_path(gw_format(test_arena, "tests/cases/%s.json", name)), NULL);
  if (!old) return graph_of_json(text);
  const char *at = strstr(text, old);
  REQUIRE(at);
  return graph_of_json(
      gw_format(test_arena, "%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old)));
}

static const gw_graph *load_case(const char *name) { return changed_case(name, NULL, NULL); }

static run *served(const gw_graph *graph, const char *generator, unsigned seed) {
  return start(graph, generator, (gw_walk_options){.seed = seed, .patience = GW_DEFAULT_PATIENCE});
}

static const char *completed(run *r) {
  const char *walk = steps(r, 50000);
  CHECK_THAT(!gw_walk_has_next(r->walk), "%s", r->err.message);
  return walk;
}

static bool is_valid(const gw_graph *graph) {
  gw_findings findings = {0};
  return gw_validate(graph, gw_generators_of(test_arena, graph->document, NULL), true, test_arena,
                     &findings);
}

TEST(guard_never_true) {
  const gw_graph *graph = load_case("guard-never-true");
  const gw_graph *mended = changed_case("guard-never-true", "tries > 3", "tries >= 3");
  const char *const hopeless[] = {NULL, "random(edge_coverage(100))", "random(edge_coverage(67))"};
  EACH_SEED {
    for (size_t i = 0; i < GW_COUNT(hopeless); i++) {
      run *r = served(graph, hopeless[i], seed);
      CHECK_TEXT(last_of(steps(r, 1000)), "!needs_data");
      CHECK_TEXT(unreached(r), "e_LockOut:guard v_Locked:guard e_Unlock:guard");
    }
    completed(served(graph, "random(edge_coverage(66))", seed));
    CHECK_NUMBER(count_of(completed(served(mended, NULL, seed)), "e_"), 8);
  }
}

TEST(one_way_branches) {
  EACH_SEED {
    run *r = served(load_case("one-way-branches"), NULL, seed);
    const char *walk = steps(r, 1000);
    CHECK(last_of(walk)[0] == '!' && count_of(walk, "e_Browse") < 5);
    CHECK(gw_walk_statistics(r->walk).visited_edges <= 5);
  }
}

TEST(a_star_guard_detour) {
  run *r = served(load_case("a-star-guard-detour"), NULL, 1);
  CHECK_TEXT(steps(r, 3), "e_Enter v_Hall e_ToKiosk");
  CHECK_TEXT(data_of(r, 0), "coins=0");
  CHECK_TEXT(steps(r, 1), "v_Kiosk");
  CHECK_TEXT(data_of(r, 0), "coins=2");
  CHECK_TEXT(completed(r), "e_AskAgain v_Kiosk e_ToHall v_Hall e_PayGate v_Platform");
  CHECK_TEXT(data_of(r, 0), "coins=1");
}

TEST(sweeper_guarded_tour) {
  const gw_graph *graph = load_case("sweeper-guarded-tour");
  EACH_SEED {
    run *r = served(graph, NULL, seed);
    const char *walk = completed(r);
    CHECK(length_of(walk) == 17 && count_of(walk, "e_Brew") == 2);
    CHECK_CONTAINS(edges_of(walk), "e_TakeCup e_OpenTray e_EmptyTray e_CloseTray");
    CHECK_TEXT(data_of(r, 0), "pods=0");
    completed(served(graph, "quick_random(edge_coverage(100))", seed));
  }
}

TEST(ring_stop_conditions) {
  const gw_graph *graph = load_case("ring-stop-conditions");
  const struct {
    const char *generator;
    unsigned steps;
  } rows[] = {
      {NULL, 14},
      {"random(reached_vertex(v_Amber) && reached_vertex(v_RedAmber))", 8},
      {"random((vertex_coverage(100) and reached_vertex(v_RedAmber)) or length(40))", 8},
      {"random((edge_coverage(100) and reached_vertex(v_RedAmber)) or length(5))", 6},
  };
  for (size_t i = 0; i < GW_COUNT(rows); i++)
    CHECK_NUMBER(length_of(completed(served(graph, rows[i].generator, 1))), rows[i].steps);
  CHECK_CONTAINS(served(graph, "random(reached_vertex(v_Blue))", 1)->err.message, "v_Blue");
}

TEST(shared_state_guards) {
  const gw_graph *graph = load_case("shared-state-guards");
  CHECK(is_valid(graph));
  EACH_SEED {
    run *r = served(graph, NULL, seed);
    const char *walk = completed(r);
    CHECK_TEXT(edges_of(walk), "e_Arrive e_BuyTicket e_Watch e_StandUp e_GoOut");
    CHECK(length_of(walk) <= 12);
    CHECK_CONTAINS(data_of(r, 0), "global.ticket=false");
  }
}

TEST(local_and_global_data) {
  EACH_SEED {
    run *r = served(load_case("local-and-global-data"), NULL, seed);
    CHECK_TEXT(edges_of(completed(r)), "e_OpenTill e_Scan e_Scan e_Check e_File");
    CHECK_TEXT(data_of(r, 0), "count=2;global.total=13");
    CHECK_TEXT(data_of(r, 1), "count=9;total=100;global.total=13");
  }
}

TEST(weights_and_seed) {
  const gw_graph *graph = load_case("weights-and-seed");
  const struct {
    const char *from, *by;
    double share;
  } rows[] = {{"v_Home", "e_Help", 0.34},     {"v_Home", "e_List", 0.56},
              {"v_Home", "e_About", 0.10},    {"v_Help", "e_HelpRate", 0.25},
              {"v_List", "e_Pick", 0.50},     {"v_List", "e_Share", 0.25},
              {"v_About", "e_AboutBack", 1.0}};
  CHECK(is_valid(graph));
  const char *walk = completed(served(graph, NULL, 1));
  CHECK(length_of(walk) == 40000 && !count_of(walk, "e_MemberOffer"));
  for (size_t i = 0; i < GW_COUNT(rows); i++) {
    double taken = count_of(walk, gw_format(test_arena, "%s %s ", rows[i].from, rows[i].by));
    double share = taken / count_of(walk, gw_format(test_arena, "%s ", rows[i].from));
    CHECK_THAT(fabs(share - rows[i].share) < 0.04, "%s has %.3f", rows[i].by, share);
  }
  CHECK_TEXT(completed(served(graph, NULL, 1)), walk);
}

TEST(requirements_and_replay) {
  const gw_graph *graph = load_case("requirements-and-replay");
  const char *walk =
      "v_Draft e_Submit v_InReview e_Reject v_Draft e_Submit v_InReview e_Approve v_Published";
  const char *replay = "predefined_path(predefined_path)";
  CHECK_NUMBER(graph->requirements.keys.count, 5);
  EACH_SEED CHECK_TEXT(completed(served(graph, NULL, seed)), walk);
  CHECK_NUMBER(length_of(walk_of(graph, "random(requirement_coverage(40))", 1)), 1);
  CHECK_NUMBER(length_of(walk_of(graph, "random(requirement_coverage(60))", 1)), 3);
  CHECK_NUMBER(length_of(walk_of(graph, "random(requirement_coverage(61))", 1)), 5);
  CHECK_TEXT(completed(served(graph, replay, 1)), walk);
  run *r = served(changed_case("requirements-and-replay", "\"predefinedPathEdgeIds\"",
                               "\"predefinedPathEdgeIds\": [\"e0\", \"e2\"], \"unused\""),
                  replay, 1);
  CHECK_CONTAINS(steps(r, 9), "v_InReview !");
  CHECK_CONTAINS(r->err.message, "e_Approve");
}

TEST(truthy_guards) {
  EACH_SEED {
    run *r = served(load_case("truthy-guards"), NULL, seed);
    CHECK_TEXT(edges_of(completed(r)), "e_Visit e_AddItems e_EnterCoupon e_Checkout e_PayHalf");
    CHECK_TEXT(cJSON_PrintUnformatted(gw_data_to_json(gw_walk_data(r->walk), 0)),
               "{\"items\":3,\"coupon\":\"0\",\"memo\":\"a;b global.c\",\"half\":1.5}");
  }
}
