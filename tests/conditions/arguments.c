/* argument_coverage: classes, constraints and the size of its arrays. */
#include <stdlib.h>
#include <string.h>

#include "conditions/items.h"
#include "graphwalker/random.h"

#define ARGUMENTS "argument_coverage(100)"
#define RANGE(low, high) "{\"type\": \"integer\", \"minimum\": " #low ", \"maximum\": " #high "}"

enum { MOST_COLUMNS = 100, MOST_VALUES = 10 };

static const gw_graph *form(const char *parameters, const char *guard) {
  return from_a(
      gw_format(test_arena, "v_A -> v_A : e_Go [%s]\ne_Go parameters {%s}", guard, parameters));
}

static const char *items(const gw_graph *graph, gw_item_standing standing) {
  return items_of(start(graph, "a_star(" ARGUMENTS ")", (gw_walk_options){.offline = true}),
                  standing);
}

typedef struct {
  unsigned columns, sizes[MOST_COLUMNS];
} shape;

/* As in "4^15 3^17". */
static shape shape_of(const char *text) {
  shape s = {0};
  for (char *rest = gw_copy_text(test_arena, text); *rest;) {
    unsigned size = (unsigned)strtoul(rest, &rest, 10);
    for (unsigned long count = strtoul(rest + 1, &rest, 10); count--;) s.sizes[s.columns++] = size;
  }
  return s;
}

static const gw_graph *form_of(const shape *s, const char *guard) {
  gw_text parameters = {.arena = test_arena};
  for (unsigned i = 0; i < s->columns; i++) {
    gw_text_add_format(&parameters, "%s\"p%u\": [0", i ? ", " : "", i);
    for (unsigned value = 1; value < s->sizes[i]; value++)
      gw_text_add_format(&parameters, ",%u", value);
    gw_text_add_char(&parameters, ']');
  }
  return form(parameters.bytes, guard);
}

typedef struct {
  bool has[MOST_COLUMNS][MOST_VALUES][MOST_COLUMNS][MOST_VALUES];
  unsigned count;
} pair_set;

static void add_pairs(pair_set *set, const shape *s, const unsigned *row) {
  for (unsigned a = 0; a < s->columns; a++)
    for (unsigned b = 0; b < a; b++) {
      set->count += !set->has[a][row[a]][b][row[b]];
      set->has[a][row[a]][b][row[b]] = true;
    }
}

/* How many distinct pairs the arguments of a walk have. */
static unsigned count_pairs(const shape *s, const char *edges) {
  pair_set *set = GW_NEW(test_arena, pair_set, 1);
  for (const char *at = edges; strchr(at, ':');) {
    unsigned row[MOST_COLUMNS];
    for (unsigned i = 0; i < s->columns; i++)
      row[i] = (unsigned)(*(at = strchr(at, ':') + 1) - '0');
    add_pairs(set, s, row);
  }
  return set->count;
}

TEST(arrays_are_as_small_as_the_published_ones) {
  static const struct {
    const char *shape;
    unsigned edges;
  } cases[] = {{"3^4", 9},    {"3^13", 15},        {"4^15 3^17 2^29", 28},
               {"2^100", 10}, {"10^20", 180},      {"2^2", 4},
               {"7^8", 49},   {"8^9", 64},         {"6^3", 36},
               {"4^6", 19},   {"5^1 3^8 2^2", 15}, {"1^1 5^1", 5}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    shape s = shape_of(cases[i].shape);
    unsigned pairs = 0;
    for (unsigned a = 0; a < s.columns; a++)
      for (unsigned b = 0; b < a; b++) pairs += s.sizes[a] * s.sizes[b];
    const char *edges = covering(form_of(&s, "true"), "quick_random", ARGUMENTS, i);
    CHECK_NUMBER(count_pairs(&s, edges), pairs);
    CHECK_THAT(length_of(edges) <= cases[i].edges, "%s takes %u edges", cases[i].shape,
               length_of(edges));
  }
}

TEST(every_generator_and_suites_cover_the_pairs) {
  shape s = shape_of("3^4");
  for (size_t i = 0; i < GW_COUNT(all_generators); i++)
    CHECK_NUMBER(count_pairs(&s, covering(form_of(&s, "true"), all_generators[i], ARGUMENTS, i)),
                 54);
  const gw_graph *once =
      from_a("v_A -> v_B : e_Go\ne_Go parameters {\"a\": [0, 1, 2], \"b\": [0, 1], \"c\": [0, 1]}");
  gw_suite suite = suite_of(once, ARGUMENTS, 0);
  CHECK(suite.verdict.reason == GW_NO_REASON && suite.paths.count == 6);
}

enum { CLAUSES = 5, LITERALS = 3 };
/* No row may have all the values of one clause. A column past the last is no literal. */
typedef struct {
  unsigned column, value;
} clause_set[CLAUSES][LITERALS];

static bool is_allowed(clause_set clauses, const shape *s, const unsigned *row) {
  for (unsigned c = 0; c < CLAUSES; c++) {
    bool matches = true;
    for (unsigned l = 0; l < LITERALS; l++)
      matches &=
          clauses[c][l].column >= s->columns || row[clauses[c][l].column] == clauses[c][l].value;
    if (matches) return false;
  }
  return true;
}

static const char *draw_guard(clause_set clauses, const shape *s, uint64_t *random) {
  gw_text guard = {.arena = test_arena};
  REQUIRE(s->columns);
  for (unsigned c = 0; c < CLAUSES; c++) {
    unsigned literals = 2 + gw_random_below(random, 2);
    for (unsigned l = 0; l < LITERALS; l++) {
      unsigned column = (2 * c + l) % s->columns, value = gw_random_below(random, s->sizes[column]);
      clauses[c][l].column = l < literals ? column : s->columns;
      clauses[c][l].value = value;
      if (l < literals)
        gw_text_add_format(&guard, "%sp%u != %u", l ? " || " : c ? ") && (" : "(", column, value);
    }
  }
  gw_text_add_char(&guard, ')');
  return guard.bytes;
}

static unsigned count_allowed_pairs(clause_set clauses, const shape *s) {
  pair_set *set = GW_NEW(test_arena, pair_set, 1);
  unsigned row[MOST_COLUMNS] = {0};
  for (unsigned column = 0; column < s->columns;) {
    if (is_allowed(clauses, s, row)) add_pairs(set, s, row);
    for (column = 0; column < s->columns && ++row[column] == s->sizes[column];) row[column++] = 0;
  }
  return set->count;
}

TEST(the_pairs_that_a_guard_allows_agree_with_brute_force) {
  static const char *const shapes[] = {"2^5", "3^4 2^2", "4^2 3^3",
                                       "3^10"}; /* The last is not enumerated. */
  for (uint64_t seed = 0; seed < test_rounds(16, 400); seed++) {
    shape s = shape_of(shapes[seed % GW_COUNT(shapes)]);
    clause_set clauses;
    uint64_t random = seed;
    const char *guard = draw_guard(clauses, &s, &random);
    const char *edges = covering(form_of(&s, guard), "quick_random", ARGUMENTS, seed);
    CHECK_THAT(count_pairs(&s, edges) == count_allowed_pairs(clauses, &s), "with %s", guard);
    CHECK_THAT(length_of(edges) <= 2 * s.sizes[0] * s.sizes[1] + 2, "%u edges with %s",
               length_of(edges), guard);
    gw_arena_reset(test_arena);
  }
}

TEST(a_range_has_its_ends_its_middle_and_both_sides_of_each_boundary) {
  const gw_graph *plain = form("\"n\": " RANGE(1, 99), "n != 7 && n <= 80");
  CHECK_TEXT(
      items(plain, GW_ITEM_WANTED),
      "e_Go with n = 1; e_Go with n = 50; e_Go with n = 6; e_Go with n = 8; e_Go with n = 80; ");
  CHECK_TEXT(items(plain, GW_ITEM_INFEASIBLE),
             "e_Go with n = 99; e_Go with n = 7; e_Go with n = 81; ");

  const gw_graph *limit = form("\"role\": [\"teller\", \"manager\"], \"amount\": " RANGE(1, 150),
                               "role == \"manager\" || amount < 100");
  const char *edges = covering(limit, "a_star", ARGUMENTS, 1);
  CHECK_NUMBER(length_of(edges), 5 + 3);
  CHECK(strstr(edges, "\"teller\",\"amount\":99}") &&
        strstr(edges, "\"manager\",\"amount\":100}") &&
        strstr(edges, "\"manager\",\"amount\":150}"));
}

TEST(strings_and_numbers_have_classes_too) {
  static const char name[] = "\"s\": {\"type\": \"string\", \"maxLength\": 20}";
  CHECK_TEXT(items(form(name, "s.len() >= 8"), GW_ITEM_WANTED),
             "e_Go with s of length 10; e_Go with s of length 20; e_Go with s of length 8; ");
  CHECK_TEXT(covering(form(name, "s == \"admin\""), "a_star", ARGUMENTS, 1),
             "e_Go{\"s\":\"admin\"}");
  CHECK_CONTAINS(
      covering(form("\"x\": {\"type\": \"number\", \"minimum\": 0, \"maximum\": 1}", "x < 0.25"),
               "random", ARGUMENTS, 1),
      "0.249999");
}

TEST(a_boundary_moves_with_the_data) {
  const gw_graph *graph = from_a(
      "INIT balance = 37;\nv_A -> v_A : e_Save / balance += 41;\nv_A -> v_A : e_Pay [amount <= "
      "balance] / balance -= amount;\n"
      "e_Pay parameters {\"card\": [1, 2], \"amount\": " RANGE(1, 150) "}");
  CHECK_CONTAINS(items(graph, GW_ITEM_WANTED),
                 "e_Pay with card = 2 and amount on its boundary 1; ");
  for (size_t i = 0; i < GW_COUNT(all_generators); i++) {
    const char *edges = covering(graph, all_generators[i], ARGUMENTS, i);
    long balance = 37, emptied_by = 0;
    for (const char *at = edges; (at = strstr(at, "e_")); at++) {
      balance += at[2] == 'S' ? 41 : -strtol(strstr(at, "amount") + strlen("amount\":"), NULL, 10);
      if (!balance) emptied_by |= strtol(strchr(at, ':') + 1, NULL, 10);
    }
    CHECK(emptied_by == 3 && strstr(edges, "1,\"amount\":150}") &&
          strstr(edges, "2,\"amount\":150}"));
  }
}

TEST(a_planner_builds_up_the_data_that_a_class_needs) {
  const gw_graph *graph = from_a(
      "INIT n = 0; m = 0;\nv_A -> v_A : e_Up / n++;\nv_A -> v_A : e_Down / n--;\nv_A -> v_A : "
      "e_Other [m >= 0] / m++;\n"
      "v_A -> v_A : e_Go [k <= n]\ne_Go parameters {\"k\": [1, 800]}");
  CHECK_NUMBER(length_of(covering(graph, "quick_random", ARGUMENTS, 1)), 802);
}

TEST(a_boundary_moves_with_another_argument) {
  const char *edges = covering(form("\"a\": " RANGE(0, 100) ", \"b\": " RANGE(0, 100), "a < b"),
                               "a_star", ARGUMENTS, 1);
  CHECK(strstr(edges, "{\"a\":49,\"b\":50}") && strstr(edges, "{\"a\":99,\"b\":100}") &&
        strstr(edges, "{\"a\":0,\"b\":1}"));
}

TEST(a_scripted_list_has_the_values_that_later_data_gives_it) {
  const gw_graph *graph = from_a(
      "INIT users = [\"ann\"];\nv_A -> v_A : e_Join [users.len() < 2] / users.push(\"bob\");\nv_A "
      "-> v_A : e_Go\n"
      "e_Go parameters {\"user\": \"users\", \"fast\": {\"type\": \"boolean\"}}");
  CHECK_NUMBER(length_of(covering(graph, "a_star", ARGUMENTS, 1)), 5);
  CHECK_CONTAINS(covering(graph, "random", ARGUMENTS, 1), "{\"user\":\"bob\",\"fast\":true}");
}

TEST(too_many_pairs_of_arguments_are_refused_with_their_number) {
  gw_text parameters = {.arena = test_arena};
  for (unsigned i = 0; i < 1000; i++)
    gw_text_add_format(&parameters, "%s\"p%u\": [0, 1]", i ? ", " : "", i);
  run *r = start(form(parameters.bytes, "true"), "random(" ARGUMENTS ")", (gw_walk_options){0});
  CHECK_CONTAINS(r->walk ? "" : r->err.message, "there are 1998000 pairs of arguments");
}
