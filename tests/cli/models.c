/* check, convert, methods and requirements. */
#include <string.h>

#include "cli/program.h"

TEST(check_says_that_the_examples_are_sound) {
  CHECK_TEXT(output_of("cd \"$EXAMPLES\"; graphwalker check login.json profile.json"),
             "No issues found with the model(s).\n");
  CHECK_TEXT(output_of("graphwalker check -m \"$EXAMPLES/cart.graphml\" 'random(never)' -b False"),
             "No issues found with the model(s).\n");
}

TEST(check_lists_one_issue_a_line_and_exits_with_1) {
  write_json("m.json",
             "{'models':[{'startElementId':'a','vertices':[{'id':'a','name':'v A'}],'edges':["
             "{'id':'e','name':'e_B','sourceVertexId':'a','targetVertexId':'a','weight':2,"
             "'properties':{'blocked':true}}]}]}");
  outcome all = shell("graphwalker check -g m.json --blocked false");
  CHECK_NUMBER(all.status, 1);
  CHECK_TEXT(all.errors, "");
  CHECK_NUMBER(count_of(all.output, "\n") - count_of(all.output, "warning: "), 2);
  CHECK_CONTAINS(all.output, "v A");
  CHECK_CONTAINS(all.output, "e_B");
  CHECK(!strstr(shell("graphwalker check -g m.json").output, "e_B"));
}

TEST(methods_and_requirements_are_sorted_and_distinct) {
  CHECK_TEXT(output_of("cd \"$EXAMPLES\"; graphwalker methods -m profile.json -m profile.json"),
             "e_ChangeName\ne_GoHome\ne_OpenProfile\nv_Home\nv_Profile\n");
  CHECK_TEXT(output_of("cd \"$EXAMPLES\"; graphwalker requirements cart.graphml login.json"),
             "AUTH-1\nAUTH-2\nAUTH-3\nCART-1\nPAY-1\nPAY-2\n");
}

TEST(a_blocked_vertex_takes_its_edges_with_it) {
  write_json(
      "m.json",
      "{'vertices':[{'id':'a','name':'v_A'},{'id':'b','name':'v_B','properties':{'blocked':true}}],"
      "'edges':[{'id':'c','targetVertexId':'a','requirements':[' R ','']},"
      "{'id':'d','name':'e_D','sourceVertexId':'a','targetVertexId':'b'}]}");
  CHECK_TEXT(output_of("graphwalker methods m.json"), "v_A\n");
  CHECK_TEXT(output_of("graphwalker methods m.json -b FALSE"), "e_D\nv_A\nv_B\n");
  CHECK_TEXT(output_of("graphwalker requirements m.json"), "R\n");
}

TEST(convert_drops_nothing_unless_asked_to) {
  const char *json = output_of("graphwalker convert -i \"$EXAMPLES/cart.graphml\" -f JSON");
  CHECK_CONTAINS(json, "\"cart\"");
  CHECK_CONTAINS(json, "e_PayByVoucher");
  CHECK(!strstr(output_of("graphwalker convert \"$EXAMPLES/cart.graphml\" -b true"), "Voucher"));
  write_json("m.json", "{'seed':9007199254740993,'models':[{'generator':'RandomPath(never)'}]}");
  json = output_of("graphwalker convert m.json");
  CHECK_CONTAINS(json, "9007199254740993");
  CHECK_CONTAINS(json, "RandomPath(never)");
}

TEST(convert_draws_diagrams) {
  CHECK_CONTAINS(output_of("graphwalker convert \"$EXAMPLES/login.json\" -f dot"), "digraph");
  CHECK_CONTAINS(output_of("graphwalker convert \"$EXAMPLES/login.json\" -f mermaid"), "-->");
}

TEST(copies_of_a_file_get_model_ids_of_their_own) {
  const char *json = output_of("cd \"$EXAMPLES\"; graphwalker convert profile.json profile.json");
  CHECK_NUMBER(count_of(json, "\"profile\""), 1);
  CHECK_NUMBER(count_of(json, "\"profile-2\""), 1);
}
