/* Each row of the planner's table earns its place: some model is worse off without it. */
#include "graphwalker/random.h"
#include "oracle/planning.h"

enum { MOST_SEEDS = 30 };

typedef enum {
  COUNTERS, /* They wrap round, so every guard can be opened again. */
  FUSES,    /* They blow for good, so the order matters. */
} variable_kind;

/* A ring with as many random edges, of which some change a variable and the others have a guard. */
static const gw_graph *drawn(variable_kind kind, uint32_t vertices, uint32_t variables,
                             uint64_t seed) {
  gw_text lines = {.arena = test_arena};
  gw_text_add(&lines, "* -> v_0 : e_In");
  for (uint32_t i = 0; i < variables; i++) gw_text_add_format(&lines, "\nINIT n%u = 0", i);
  for (uint32_t i = 0; i < vertices; i++) {
    uint32_t from = gw_random_below(&seed, vertices), to = gw_random_below(&seed, vertices);
    uint32_t n = gw_random_below(&seed, variables), value = gw_random_below(&seed, 4);
    gw_text_add_format(&lines, "\nv_%u -> v_%u : e_On%u", i, (i + 1) % vertices, i);
    if (kind == FUSES && i % 3 == 2) gw_text_add_format(&lines, " / n%u = 1", i / 3 % variables);
    gw_text_add_format(&lines, "\nv_%u -> v_%u : e_Over%u", from, to, i);
    if (kind == FUSES && value) continue;
    if (kind == FUSES)
      gw_text_add_format(&lines, " [n%u == 0 && n%u == 1]", n, (n + 1) % variables);
    else if (i < variables)
      gw_text_add_format(&lines, " / n%u = (n%u + 1) %% 4", i, i);
    else if (i % 2)
      gw_text_add_format(&lines, " [n%u == %u]", n, value);
  }
  return sketch(gw_text_string(&lines));
}

static bool covers_more(planned with, planned without) { return with.missed < without.missed; }
static bool is_shorter(planned with, planned without) {
  return with.missed <= without.missed && with.cost < without.cost;
}
static bool takes_far_less_work(planned with, planned without) {
  return with.missed <= without.missed && 2 * with.work < without.work;
}

static bool helps(const char *strategy, bool (*is_better)(planned, planned), const gw_graph *graph,
                  gw_plan_request request) {
  planned with = plan(graph, request);
  request.without = strategy;
  return is_better(with, plan(graph, request));
}

/* A revision, for the sake of its smaller budget. */
static const gw_plan_request shortest = {.ambition = GW_SHORTEST, .is_revision = true};

static bool helps_some(const char *strategy, bool (*is_better)(planned, planned),
                       variable_kind kind, uint32_t vertices, uint32_t variables) {
  for (uint64_t seed = 1; seed <= MOST_SEEDS; seed++) {
    gw_arena_reset(test_arena);
    if (helps(strategy, is_better, drawn(kind, vertices, variables, seed), shortest)) return true;
  }
  return false;
}

#define CLOCK                                                          \
  "INIT t = 0; u = 0\n* -> v_A : e_In\nv_A -> v_A : e_Tick / t += 2\n" \
  "v_A -> v_A : e_Tock / u += 3\nv_A -> v_A : e_Late [t > u]\n"

TEST(following_the_tour_spares_a_sound_model_the_proofs) {
  CHECK(helps("following the tour", takes_far_less_work, drawn(COUNTERS, 30, 8, 1),
              (gw_plan_request){.ambition = GW_GOOD_ENOUGH}));
}

TEST(a_proof_spares_the_search_for_what_is_out_of_reach) {
  CHECK(helps("proving what is out of reach", takes_far_less_work,
              sketch(CLOCK "INIT n = 0\nv_A -> v_A : e_Turn / n = (n + 1) % 3\n"
                           "v_A -> v_A : e_Never [n == 3]"),
              shortest));
}

TEST(backjumping_saves_edges_that_a_greedy_walk_loses) {
  CHECK(helps("backjumping", covers_more, drawn(FUSES, 150, 50, 6), shortest));
}

TEST(an_open_move_is_taken_however_much_the_guards_cost) {
  enum { GUARDS = 60 };
  gw_text lines = {.arena = test_arena};
  gw_text_add(
      &lines,
      "INIT function slow(s) { for (let i = 0; i < 200000; i++) s = (s + i) % 9; return s; }"
      "\n* -> v_Hub : e_In");
  for (int i = 1; i <= GUARDS; i++)
    gw_text_add_format(&lines, "\nv_Hub -> v_Hub : e_%d [slow(%d) %s 9]", i, i,
                       i < GUARDS ? ">=" : "<");
  CHECK(helps("trying costly guards", covers_more, sketch(gw_text_string(&lines)),
              (gw_plan_request){.ambition = GW_ANY_GAIN}));
}

TEST(a_single_walk_can_beat_paths_that_set_their_data_up_again) {
  bool helped = false;
  gw_plan_request suite = shortest;
  suite.begins_afresh = true;
  for (uint64_t seed = 1; seed <= MOST_SEEDS && !helped; seed++)
    helped = helps("walking without resets", is_shorter, drawn(COUNTERS, 100, 8, seed), suite);
  CHECK(helped);
}

TEST(search_shows_that_no_order_covers_more_and_spares_the_restarts) {
  CHECK(helps_some("searching for a full walk", takes_far_less_work, FUSES, 9, 3));
}

TEST(restarts_cover_more_where_search_cannot) {
  CHECK(helps("restarting for a full walk", covers_more, drawn(FUSES, 120, 40, 7), shortest));
}

TEST(a_walk_that_cannot_finish_is_shortened_all_the_same) {
  CHECK(helps_some("settling for less", is_shorter, FUSES, 30, 8));
}

TEST(restarts_shorten_a_walk) {
  CHECK(helps_some("restarting for a shorter walk", is_shorter, COUNTERS, 60, 4));
}

TEST(patience_shortens_it_further) {
  gw_plan_request patient = shortest;
  patient.is_patient = true;
  bool helped = false;
  for (uint64_t seed = 1; seed <= MOST_SEEDS && !helped; seed++)
    helped = helps("restarting patiently", is_shorter, drawn(COUNTERS, 60, 8, seed), patient);
  CHECK(helped);
}

TEST(what_a_greedy_walk_saves_up_only_to_lose_is_dropped) {
  CHECK(helps("dropping detours", is_shorter,
              sketch("INIT points = 0; gifts = 0; stamps = 0\n* -> v_A : e_In\n"
                     "v_A -> v_A : e_Earn / points++\nv_A -> v_A : e_Stamp / stamps++\n"
                     "v_A -> v_A : e_Redeem [points > 0] / points = 0; gifts++\n"
                     "v_A -> v_Out : e_Leave [stamps > gifts && gifts >= 12 && points >= 200]\n"
                     "model generator \"a_star(reached_vertex(v_Out))\""),
              (gw_plan_request){.ambition = GW_SHORTEST}));
}

TEST(rejoining_shortens_a_walk_with_too_many_marks_for_search) {
  CHECK(helps_some("rejoining the gains", is_shorter, COUNTERS, 300, 8));
}

TEST(search_shortens_a_walk) {
  CHECK(helps_some("searching for a shorter walk", is_shorter, COUNTERS, 30, 4));
}

TEST(ties_go_by_the_document) {
  const gw_graph *graph = sketch(
      "INIT n = 0\n* -> v_A : e_In\nv_A -> v_A : e_1\nv_A -> v_A : e_2 / n = 1\n"
      "v_A -> v_A : e_3 [n]\nv_A -> v_A : e_4");
  CHECK_TEXT(plan(graph, shortest).walk, "e_1 e_2 e_3 e_4");
}
