/* graphwalker suite */
#include "cli/program.h"
#include "graphwalker/sanitizer.h"
#include "graphwalker/text.h"

#define SUITE "graphwalker suite \"$EXAMPLES\"/signup.json "

TEST(the_shards_are_the_whole_suite) {
  CHECK_TEXT(output_of("for k in 1 2 3; do " SUITE "--shards 3 --shard $k; done | sort"),
             output_of(SUITE "--shards 3"));
}

TEST(steps_mark_where_the_system_must_be_reset) {
  const char *steps = output_of(SUITE "--steps");
  CHECK_NUMBER(count_of(steps, "\n"), 20);
  CHECK_NUMBER(count_of(steps, "e_Open\",\"reset\":true"), 2);
  CHECK_NUMBER(count_of(steps, "reset"), 2);
  CHECK_NUMBER(count_of(output_of(SUITE "--verbose | grep e_Open"), "{\"reminders\":\"0\"}"), 3);
}

TEST(a_report_merges_the_databases_of_all_shards_even_an_empty_one) {
  outcome jobs =
      shell("for k in 1 2 3 4; do " SUITE "--shards 4 --shard $k --db $k.db || exit; done");
  CHECK_NUMBER(jobs.status, 0);
  CHECK_CONTAINS(jobs.errors, "only 3 of the 4 shards can have a path");
  CHECK_CONTAINS(shell("graphwalker report 1.db 2.db 3.db 4.db -f markdown").output,
                 "6 of 6 edges");
  CHECK_CONTAINS(shell("graphwalker report 1.db -f markdown").output, "4 of 6 edges");
}

TEST(a_suite_that_falls_short_is_printed_and_explained) {
  outcome result = shell(SUITE "--max-length 3");
  CHECK_NUMBER(result.status, 1);
  CHECK_NUMBER(count_of(result.output, "\n"), 3);
  CHECK_CONTAINS(result.errors, "'e_Expire' (e5): no legal path with a length of at most 3");
}

TEST(one_long_path_among_shards_gets_a_warning) {
  outcome result = shell(
      "sed 's/>= 2/>= 30/' \"$EXAMPLES\"/signup.json >m.json; graphwalker suite m.json --shards 2");
  CHECK_NUMBER(result.status, 0);
  CHECK_CONTAINS(result.errors, "one path has 33 of the 38 edges");
}

static void write_many_models(int count, const char *shared_state) {
  gw_text models = {.arena = test_arena};
  for (int i = 0; i < count; i++) {
    gw_text_add_format(
        &models,
        "%s{'startElementId':'a','vertices':[{'id':'a','sharedState':'%s'},{'id':'b'}],"
        "'edges':[{'id':'c','sourceVertexId':'a','targetVertexId':'b'},"
        "{'id':'d','sourceVertexId':'b','targetVertexId':'a'}]}",
        i ? "," : "", shared_state);
  }
  write_json("many.json", gw_format(test_arena, "{'models':[%s]}", models.bytes));
}

TEST(memory_does_not_grow_with_the_square_of_the_models_that_have_a_start) {
  if (GW_ADDRESSES_ARE_CHECKED) test_skip("the sanitizer cannot run within a limit on memory");
  write_many_models(1000, "");
  CHECK_NUMBER(count_of(output_of("ulimit -d 50000; graphwalker suite many.json"), "\n"), 1000);
}

TEST(too_many_jumps_are_refused) {
  write_many_models(1001, "HOME");
  outcome result = shell("graphwalker suite many.json");
  CHECK_NUMBER(result.status, 2);
  CHECK_CONTAINS(result.errors, "over 1000000 pairs of vertices");
}

TEST(a_guard_too_deep_to_chart_gets_its_shortest_path) {
  gw_text loops = {.arena = test_arena};
  for (const char *name = "abcd"; *name; name++) {
    gw_text_add_format(&loops,
                       "{'id':'%c','sourceVertexId':'r','targetVertexId':'r','actions':['%c++']},",
                       *name, *name);
  }
  write_json("lock.json", gw_format(test_arena,
                                    "{'actions':['a=0;b=0;c=0;d=0'],'startElementId':'r','vertices'"
                                    ":[{'id':'r'},{'id':'t'}],'edges':[%s"
                                    "{'id':'x','sourceVertexId':'r','targetVertexId':'t','guard':'"
                                    "a==40&&b==40&&c==40&&d==0'},"
                                    "{'id':'y','sourceVertexId':'r','targetVertexId':'t','guard':'"
                                    "a==0&&b==40&&c==40&&d==40'}]}",
                                    loops.bytes));
  CHECK_NUMBER(count_of(output_of("graphwalker suite lock.json -l 121"), "\"length\":121,"), 2);
}

TEST(bad_counts_are_usage_errors) {
  const char *const cases[][2] = {{"--shard 1", "--shard needs --shards"},
                                  {"--shards 2 --shard 0", "from 1 to 2, not '0'"},
                                  {"--shards -1", "from 1 to 1000"},
                                  {"--max-length x", "--max-length takes"}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    outcome result = shell(SUITE "%s", cases[i][0]);
    CHECK_NUMBER(result.status, 2);
    CHECK_CONTAINS(result.errors, cases[i][1]);
  }
}
