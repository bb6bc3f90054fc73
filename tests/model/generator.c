/* Generator strings. */
#include "graphwalker/generator.h"

#include <inttypes.h>

#include "graphwalker/text.h"
#include "support/test.h"

static void describe(gw_text *out, const gw_condition *condition) {
  static const char *const kinds[] = {
      "edges",     "vertices",  "requirements", "dependency", "vertex", "edge", "state",
      "length",    "time",      "path",         "never",      "all",    "any",  "pairs",
      "sequences", "arguments", "faults",       "changes",    "each",   "data"};
  gw_text_add(out, kinds[condition->kind]);
  if (condition->name) gw_text_add_format(out, "<%s>", condition->name);
  for (uint32_t i = 0; condition->names.count > 1 && i < condition->names.count; i++)
    gw_text_add_format(out, "[%s]", condition->names.items[i]);
  if (condition->length) gw_text_add_format(out, "%ux", condition->length);
  if (condition->number) gw_text_add_unsigned(out, condition->number);
  for (uint32_t i = 0; i < condition->parts.count; i++) {
    gw_text_add_char(out, i ? ' ' : '(');
    describe(out, &condition->parts.items[i]);
  }
  if (condition->parts.count) gw_text_add_char(out, ')');
}

/* The chain in a short notation, or the error. */
static const char *reading(const char *text) {
  static const char *const algorithms[] = {"random", "weighted", "predefined", "astar",
                                           "quick",  "shortest", "sweeper",    "explore"};
  gw_chain chain;
  gw_error err;
  if (!gw_chain_parse(test_arena, text, &chain, &err)) {
    CHECK_NUMBER(err.code, GW_INVALID_GENERATOR);
    return gw_copy_text(test_arena, err.message);
  }
  gw_text out = {.arena = test_arena};
  for (uint32_t i = 0; i < chain.count; i++) {
    gw_text_add_format(&out, "%s%s:", i ? " " : "", algorithms[chain.items[i].algorithm]);
    describe(&out, &chain.items[i].condition);
    if (chain.items[i].has_seed) gw_text_add_format(&out, "#%" PRIu64, chain.items[i].seed);
  }
  return out.bytes;
}

TEST(every_generator_and_condition_is_read_in_each_spelling) {
  static const char *const cases[][2] = {
      {"random(edge_coverage(100))", "random:edges100"},
      {" RandomPath ( EdgeCoverage ( 50 % ) )\n", "random:edges50"},
      {"random_path(vertexcoverage(1))", "random:vertices1"},
      {"RandomPath(90835538976957, never)", "random:never#90835538976957"},
      {"random(-1, never)", "random:never#18446744073709551615"},
      {"weighted_random(requirement_coverage(9))", "weighted:requirements9"},
      {"WeightedRandomPath(dependencyEdgeCoverage(80))", "weighted:dependency80"},
      {"quickrandom(length(1000))", "quick:length1000"},
      {"quick_random_path(TIME_DURATION(60))", "quick:time60"},
      {"a_star(reached_vertex( shop.v_Café ))", "astar:vertex<shop.v_Café>"},
      {"astar(reachededge(\"e (1)\"))", "astar:edge<e (1)>"},
      {"AStarPath(reached_shared_state(A and B))", "astar:state<A and B>"},
      {"a_star(reached_vertex(a, b c,))", "astar:vertex<a, b c,>[a][b c]"},
      {"a_star(ReachedAll('a, b' , c))", "astar:each<'a, b' , c>[a, b][c]"},
      {"a_star(reached_data( (a || b) && c == ')' ))", "astar:data<(a || b) && c == ')'>"},
      {"a_star(reached_data(\"n > 3\"))", "astar:data<n > 3>"},
      {"a_star(reached_data('a\\'' == 'b'))", "astar:data<'a\\'' == 'b'>"},
      {"explore(fault_coverage(100))", "explore:faults100"},
      {"random(EdgePairCoverage(9) or sequence_coverage(3, 50%))",
       "random:any(pairs9 sequences3x50)"},
      {"random(argument_coverage(1) and changed_coverage(2))", "random:all(arguments1 changes2)"},
      {"shortestallpaths(never)", "shortest:never"},
      {"predefined_path(predefined_path)", "predefined:path"},
      {"new_york_street_sweeper()", "sweeper:edges100"},
      {"NewYorkStreetSweeper(never)", "sweeper:edges100"},
  };
  for (size_t i = 0; i < GW_COUNT(cases); i++) CHECK_TEXT(reading(cases[i][0]), cases[i][1]);
}

TEST(and_binds_tighter_than_or_and_parentheses_group) {
  CHECK_TEXT(reading("random(length(1) or length(2) AND length(3)&&never || never)"),
             "random:any(length1 all(length2 length3 never) never)");
  CHECK_TEXT(reading("random(((length(1) Or length(2))) and length(3))"),
             "random:all(any(length1 length2) length3)");
}

TEST(generators_in_a_row_are_a_chain) {
  CHECK_TEXT(reading("a_star(reached_edge(e))random(never), random(length(2))"),
             "astar:edge<e> random:never random:length2");
}

TEST(a_bad_generator_is_refused_with_the_column_and_what_would_fit) {
  static const char *const cases[][2] = {
      {"", "ends at column 1, where it needs one of random, "},
      {"plugin(never)", "'plugin(never)' at column 1"},
      {"random()", "column 8, where it needs a stop condition: edge_coverage, "},
      {"random(never or nevermore)", "'nevermore)' at column 17"},
      {"random(never())", "column 13"},
      {"random(edge_coverage(101))", "from 0 to 100"},
      {"random(edge_coverage(99.5))", "from 0 to 100"},
      {"random(length(-1))", "a whole number"},
      {"random(length(18446744073709551616))", "a whole number"},
      {"random(time_duration(18446744073709551615))", "number of seconds"},
      {"random(reached_vertex( ))", "a name"},
      {"random(reached_vertex(é) never)", "column 26, where it needs 'and', 'or' or ')'"},
      {"random(reached_data( ))", "an expression"},
      {"random(reached_data(f(\"x))", "ends at column 27, where it needs ')'"},
      {"random(sequence_coverage(100))", "a number of edges from 1 to 32"},
      {"random(sequence_coverage(0, 100))", "column 26, where it needs a number of edges"},
      {"random(sequence_coverage(3))", "',' and a percentage"},
      {"random(100)", "a stop condition such as"},
      {"random(never),", "ends at column 15"},
      {"random(never))", "column 14"},
      {"new_york_street_sweeper(length(1))", "use shortest_all_paths"},
  };
  for (size_t i = 0; i < GW_COUNT(cases); i++) CHECK_CONTAINS(reading(cases[i][0]), cases[i][1]);
}

TEST(nesting_of_conditions_is_bounded) {
  gw_text text = {.arena = test_arena};
  gw_text_add(&text, "random");
  for (int i = 0; i < 100000; i++) gw_text_add_char(&text, '(');
  CHECK_CONTAINS(reading(text.bytes), "at most 32 levels");
}
