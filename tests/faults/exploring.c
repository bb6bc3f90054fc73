/* Where explore spends its steps. Each of these holds for every seed. */
#include <stdlib.h>
#include <string.h>

#include "engine/sketch.h"

#define RANGE(low, high) "{\"type\": \"integer\", \"minimum\": " #low ", \"maximum\": " #high "}"

static unsigned last_seed(void) { return test_rounds(2, 20); }

static const char *explored(const char *lines, unsigned edges, unsigned seed) {
  return edges_of(
      walk_of(sketch(lines), gw_format(test_arena, "explore(length(%u))", 2 * edges), seed));
}

static const char *const letters =
    "* -> v_A : e_Start\nv_A -> v_A : e_a\nv_A -> v_A : e_b\nv_A -> v_A : e_c\nv_A -> v_A : e_d";

TEST(a_seed_gives_one_walk_and_another_seed_another) {
  CHECK_TEXT(explored(letters, 30, 1), explored(letters, 30, 1));
  CHECK(strcmp(explored(letters, 30, 1), explored(letters, 30, 2)) != 0);
}

TEST(edges_come_first_then_their_pairs_then_their_triples) {
  for (unsigned seed = 1; seed <= last_seed(); seed++) {
    const char *first = explored(letters, 5, seed), *pairs = explored(letters, 19, seed),
               *triples = explored(letters, 120, seed);
    for (unsigned i = 0; i < 4 * 4 * 4; i++) {
      const char *triple =
          gw_format(test_arena, "e_%c e_%c e_%c", 'a' + i / 16, 'a' + i / 4 % 4, 'a' + i % 4);
      CHECK_CONTAINS(first, triple + 8);
      CHECK_CONTAINS(pairs, triple + 4);
      CHECK_CONTAINS(triples, triple);
    }
  }
}

/* At once. By chance a third would be, and without suspects a quarter is. */
TEST(much_of_what_is_written_is_read_before_it_is_overwritten) {
  static const char *const cell = "INIT x = 0;\n* -> v_A : e_Start\nv_A -> v_A : e_Write / x = n;\ne_Write parameters {\"n\": " RANGE(1, 9999) "}\n"
      "v_A -> v_A : e_Clear / x = 0;\nv_A -> v_A : e_Read\ne_Read expect \"x\"";
  for (unsigned seed = 1; seed <= last_seed(); seed++) {
    const char *walk = explored(cell, 60, seed);
    CHECK_THAT(9 * count_of(walk, "} e_Read") > 4 * count_of(walk, "e_Write"), "%s", walk);
  }
}

TEST(arguments_are_made_equal) {
  static const char *const copy =
      "* -> v_A : e_Start\nv_A -> v_A : e_Copy\n"
      "e_Copy parameters {\"from\": " RANGE(1000, 900000) ", \"to\": " RANGE(5000, 800000) "}";
  for (unsigned seed = 1; seed <= last_seed(); seed++) {
    run *r = start(sketch(copy), "explore(length(20))", (gw_walk_options){.seed = seed});
    bool were_equal = false;
    while (gw_walk_has_next(r->walk)) {
      steps(r, 1);
      const char *text = gw_walk_step(r->walk).arguments;
      const cJSON *arguments = text ? gw_json_parse(test_arena, text, strlen(text), &r->err) : NULL;
      were_equal |= arguments && arguments->child->valueint == arguments->child->next->valueint;
    }
    CHECK(were_equal);
  }
}

TEST(a_long_run_also_takes_ordinary_arguments) {
  static const char *const send =
      "* -> v_A : e_Start\nv_A -> v_A : e_Send\ne_Send parameters {\"n\": " RANGE(0, 999999) "}";
  for (unsigned seed = 1; seed <= last_seed(); seed++) {
    unsigned ordinary = 0;
    for (const char *at = explored(send, 1200, seed); (at = strchr(at, ':'));) {
      long n = strtol(++at, NULL, 10);
      ordinary += n >= 600000 && n < 900000;
    }
    CHECK_THAT(ordinary >= 150, "only %u were", ordinary);
  }
}

TEST(things_pile_up_although_most_edges_take_them_away) {
  static const char *const pile =
      "INIT items = [];\n* -> v_A : e_Start\nv_A -> v_A : e_Add / items.push(1);\n"
      "v_A -> v_A : e_Drop / items.pop();\nv_A -> v_A : e_Clear / items = [];\nv_A -> v_A : "
      "e_Empty / items.clear();\n"
      "v_A -> v_A : e_Size\ne_Size expect \"items.len()\"";
  for (unsigned seed = 1; seed <= last_seed(); seed++) {
    long largest = 0;
    for (const char *at = explored(pile, 200, seed); (at = strchr(at, '='));) {
      long size = strtol(++at, NULL, 10);
      if (size > largest) largest = size;
    }
    CHECK_THAT(largest >= 10, "at most %ld were seen", largest);
  }
}

TEST(an_edge_beyond_the_horizon_is_fetched) {
  static const char *const far =
      "INIT n = 0;\n* -> v_A : e_Start\nv_A -> v_A : e_Add / n += 1;\nv_A -> v_A : e_Clear / n = "
      "0;\n"
      "v_A -> v_A : e_Rare [n == 150]";
  for (unsigned seed = 1; seed <= last_seed(); seed++)
    CHECK_CONTAINS(explored(far, 400, seed), "e_Rare");
}

static const char *const trap =
    "* -> v_A : e_Start\nv_A -> v_B : e_Go\nv_B -> v_A : e_Back\nv_B -> v_End : e_Quit";

TEST(without_resets_a_dead_end_comes_last) {
  const char *walk = walk_of(sketch(trap), "explore(edge_coverage(100) and length(200))", 1);
  CHECK_TEXT(last_of(walk), "v_End");
  CHECK_THAT(length_of(walk) >= 200 && length_of(walk) < 230, "%u", length_of(walk));
  CHECK(!strchr(walk_of(sketch(trap), "explore(length(500))", 1), '!'));
}

TEST(with_resets_it_goes_on_from_a_dead_end_and_dear_ones_are_fewer) {
  unsigned resets[2];
  for (unsigned i = 0; i < 2; i++) {
    run *r = start(sketch(gw_format(test_arena, "%s\nv_A -> v_End : e_Quit", letters)),
                   "explore(never)", (gw_walk_options){.may_reset = true, .reset_cost = i * 100});
    const char *walk = steps(r, 400);
    CHECK_NUMBER(length_of(walk), 400);
    CHECK_CONTAINS(walk, "e_Quit v_End ^e_Start");
    resets[i] = count_of(walk, "^");
  }
  CHECK_THAT(resets[1] * 3 < resets[0], "%u and %u", resets[0], resets[1]);
}

TEST(it_says_why_it_cannot_finish) {
  run *r = start(sketch("INIT shut = true;\n* -> v_A : e_Start\nv_A -> v_A : e_Stay\nv_A -> v_A : "
                        "e_Never [!shut]"),
                 "explore(edge_coverage(100))", (gw_walk_options){.patience = 10});
  CHECK_TEXT(last_of(steps(r, 1000)), "!needs_data");
  CHECK_TEXT(unreached(r), "e_Never:guard");
  set_data(r, "shut = false");
  CHECK_CONTAINS(steps(r, 1000), "e_Never");
  CHECK(!gw_walk_has_next(r->walk));
}

TEST(each_model_gets_its_length) {
  const char *walk = walk_of(sketch("* -> v_A : e_Start\nv_A -> v_A : e_Stay\nMODEL Other\n* -> "
                                    "v_B : e_Begin\nv_B -> v_B : e_Rest"),
                             "explore(length(40))", 1);
  CHECK(count_of(walk, "v_B") >= 20 && length_of(walk) < 120 && !strchr(walk, '!'));
}
