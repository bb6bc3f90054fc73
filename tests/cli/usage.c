/* Commands, options, exit codes, and what goes to which stream. */
#include "cli/program.h"
#include "config.h"

TEST(help_lists_every_command_and_each_has_its_own) {
  static const char *const commands[] = {"offline",      "check",  "convert", "methods",
                                         "requirements", "report", "prune"};
  const char *help = output_of("graphwalker --help");
  for (size_t i = 0; i < GW_COUNT(commands); i++) {
    CHECK_CONTAINS(help, gw_format(test_arena, "\n  %s ", commands[i]));
    CHECK_CONTAINS(output_of("graphwalker %s -h", commands[i]),
                   gw_format(test_arena, "Usage: graphwalker %s ", commands[i]));
  }
  CHECK_CONTAINS(output_of("graphwalker offline --help"), "-m, --model FILE GENERATOR");
}

TEST(the_version_follows_a_colon_and_debug_is_accepted) {
  const char *version = "graphwalker version: " PACKAGE_VERSION "\n";
  CHECK_TEXT(output_of("gw --version"), version);
  CHECK_TEXT(output_of("graphwalker --debug ALL -v"), version);
  CHECK_TEXT(output_of("graphwalker -d -v"), version);
}

TEST(bad_usage_and_unreadable_input_exit_with_2_and_print_only_the_cause) {
  static const char *const cases[][2] = {
      {"", "Usage: graphwalker COMMAND"},
      {"walk", "unknown command 'walk'"},
      {"online", "give -s RESTFUL"},
      {"offline", "name a model file"},
      {"offline --fast m.json", "unknown option '--fast'"},
      {"offline -x m.json", "unknown option '-x'"},
      {"offline -m m.json", "--model FILE GENERATOR"},
      {"offline -m m.json -o", "--model FILE GENERATOR"},
      {"offline m.json --seed", "--seed N"},
      {"offline m.json --verbose=1", "as --verbose"},
      {"offline m.json --seed 1x", "--seed takes a whole number"},
      {"offline m.json -b maybe", "--blocked takes true or false, not 'maybe'"},
      {"offline -g m.json -m m.json 'random(never)'", "not both"},
      {"offline -m m.json 'random(edge_coverage(200))'", "from 0 to 100"},
      {"offline m.json -e v_Nowhere", "no element is named 'v_Nowhere'"},
      {"offline m.json --global-data 'a = '", "line 1"},
      {"offline \"$EXAMPLES/cart.graphml\"", "-m FILE 'GENERATOR' sets one"},
      {"check absent.json", "absent.json: cannot read it: No such file"},
      {"check .", "Is a directory"},
      {"check cart.txt", "its name does not end in .graphml"},
      {"methods broken.json", "broken.json: invalid JSON at line 1, column 13"},
      {"convert m.json -f java", "json, graphml, dot or mermaid, not 'java'"},
      {"convert m.json -f html", "json, graphml, dot or mermaid"},
      {"report", "name a database"},
      {"report m.json", "m.json"},
      {"prune runs.db", "--older-than 30d"},
      {"prune runs.db --older-than 30", "a whole number and a unit"},
      {"prune runs.db --older-than 30d", "runs.db"},
  };
  output_of("cp \"$EXAMPLES/login.json\" m.json; cp \"$EXAMPLES/cart.graphml\" cart.txt");
  write_json("broken.json", "{'models':[]]");
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    outcome result = shell("graphwalker %s", cases[i][0]);
    CHECK_THAT(result.status == 2, "%s: status %d", cases[i][0], result.status);
    CHECK_TEXT(result.output, "");
    CHECK_CONTAINS(result.errors, cases[i][1]);
  }
  output_of("test ! -e runs.db");
}

TEST(output_that_cannot_be_written_is_an_error) {
  if (shell("test -c /dev/full").status) test_skip("there is no /dev/full");
  static const char *const commands[] = {"offline", "methods", "convert"};
  for (size_t i = 0; i < GW_COUNT(commands); i++) {
    outcome result = shell("graphwalker %s \"$EXAMPLES/login.json\" >/dev/full", commands[i]);
    CHECK_NUMBER(result.status, 2);
    CHECK_CONTAINS(result.errors, "cannot write the output: No space left");
  }
}

TEST(control_characters_in_a_model_stay_text) {
  write_json("m.json",
             "{'models':[{'name':'\\u001b[2J','generator':'random(length(2))','startElementId':'a',"
             "'vertices':[{'id':'a','name':'\\u001b[2J\\n\\u009b\\u007fé'}]}]}");
  CHECK_TEXT(output_of("graphwalker methods m.json"), "\\u001b[2J\\u000a\\u009b\\u007fé\n");
  static const char *const commands[] = {"offline -ou", "check", "convert", "convert -f dot"};
  for (size_t i = 0; i < GW_COUNT(commands); i++) {
    const char *all = shell("graphwalker %s m.json 2>&1", commands[i]).output;
    CHECK_CONTAINS(all, "2J");
    CHECK_NUMBER(count_of(all, "\x1b") + count_of(all, "\xc2\x9b") + count_of(all, "\x7f"), 0);
  }
}

TEST(what_a_drawing_leaves_out_is_said_but_never_on_the_stderr_of_gw) {
  output_of("sed 's|</graph>|<node id=\"logo\"/>&|' \"$EXAMPLES/cart.graphml\" >m.GraphML");
  outcome listed = shell("graphwalker methods m.GraphML");
  CHECK_NUMBER(listed.status, 0);
  CHECK_CONTAINS(listed.errors, "warning: m.GraphML: line ");
  CHECK_TEXT(output_of("gw methods -m m.GraphML"), listed.output);
  CHECK_CONTAINS(output_of("gw check m.GraphML"), "node 'logo': left out");
}
