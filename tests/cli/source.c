/* graphwalker source. tests/adapters runs the programs that it prints. */
#include <string.h>

#include "cli/program.h"

static void write_models(void) {
  write_json("m.json",
             "{'models':[{'vertices':[{'id':'b','name':'v_B'},{'id':'a','name':'pass'},"
             "{'id':'c','name':'v_C','properties':{'blocked':true}}],'edges':[{'id':'e',"
             "'name':'e.Pay','sourceVertexId':'a','targetVertexId':'b','parameters':{'sum':[1]},"
             "'expect':'sum'},{'id':'f','targetVertexId':'a'}]},"
             "{'vertices':[{'id':'b','name':'v_B'},{'id':'x','name':'x();evil'}]}]}");
}

static void write_template(const char *text) {
  test_write_file(test_scratch_path("t"), text, strlen(text));
}

TEST(a_template_is_filled_once_for_each_model) {
  write_models();
  write_template("\xef\xbb\xbfout HEADER<{{<\r\n}}>HEADER {LABEL}={LABEL} FOOTER<{{>}}>FOOTER out");
  CHECK_TEXT(output_of("graphwalker source -i m.json t"),
             "<\n\n e.Pay=e.Pay \n pass=pass \n v_B=v_B \n>\n"
             "<\n\n v_B=v_B \n x();evil=x();evil \n>\n");
  CHECK_CONTAINS(output_of("graphwalker source m.json t -b false"), "v_C=v_C");
}

TEST(source_says_what_it_lacks) {
  write_models();
  write_template("HEADER<{{}}>HEADER {LABEL}");
  outcome result = shell("graphwalker source -i m.json t");
  CHECK_NUMBER(result.status, 2);
  CHECK_CONTAINS(result.errors, "t: the template lacks FOOTER<{{");
  CHECK_CONTAINS(shell("graphwalker source m.json").errors, "or give --language");
  CHECK_CONTAINS(shell("graphwalker source m.json -l cobol").errors, "python, javascript or java");
  CHECK_CONTAINS(shell("graphwalker source m.json absent").errors, "absent: cannot read it");
}

TEST(a_name_becomes_an_identifier_and_never_code) {
  write_models();
  const char *python = output_of("graphwalker source --language Python m.json");
  CHECK_CONTAINS(python, "def e_Pay(self, step, sum):\n        return step.get(\"expected\")");
  CHECK_CONTAINS(python, "def pass_(self):");
  CHECK_CONTAINS(python, "def x___evil(self):");
  CHECK_NUMBER(count_of(python, "def v_B("), 1);
  CHECK_CONTAINS(output_of("graphwalker source -l javascript m.json"), "e_Pay({ sum }, step) {");
}
