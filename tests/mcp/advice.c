/* Warnings and errors that tell a client what it probably meant. */
#include <string.h>

#include "support/client.h"

/* e_Go leads from a to b and back, and twice from c. Takes an action, and the first edge's target.
 */
#define MODEL                                                                                      \
  "{'models':[{'id':'m','generator':'random(edge_coverage(100))','startElementId':'a','actions':[" \
  "'%s'],"                                                                                         \
  "'vertices':[{'id':'a','name':'v_A'},{'id':'b','name':'v_B'},{'id':'c','name':'v_C'}],'edges':[" \
  "{'id':'ab','name':'e_Go','sourceVertexId':'a','targetVertexId':'%s'},"                          \
  "{'id':'ba','name':'e_Go','sourceVertexId':'b','targetVertexId':'a'},"                           \
  "{'id':'bc','name':'e_On','sourceVertexId':'b','targetVertexId':'c'},"                           \
  "{'id':'ca','name':'e_Go','sourceVertexId':'c','targetVertexId':'a'},"                           \
  "{'id':'cb','name':'e_Go','sourceVertexId':'c','targetVertexId':'b'}]}]}"
#define SOUND "n = 0;", "b"

TEST(a_value_that_nothing_reads_is_mentioned_once_in_a_run) {
  client *server = client_start(NULL);
  for (int runs = 0; runs < 2; runs++) {
    const char *run =
        text_at(CALL(server, "start_execution", "{'model':" MODEL "}", SOUND), "execution_id");
    for (int i = 0; i < 3; i++) {
      const cJSON *reply = CALL(server, i % 2 ? "set_execution_data" : "next_step",
                                "{'execution_id':'%s','values':{'typo':%d}}", run, i);
      CHECK_NUMBER(count_of(text_at(reply, "warnings"), "typo"), i == 0);
    }
  }
  client_close(server);
}

TEST(a_start_warns_of_scripts_as_validation_does) {
  static const char *const scripts[][2] = {{"n = 7; n = Math.abs(n) / 2;", "taken for JavaScript"},
                                           {"n = 7; n = n / 2;", "may divide integers"}};
  client *server = client_start(NULL);
  for (size_t i = 0; i < GW_COUNT(scripts); i++) {
    const char *warnings = text_at(
        CALL(server, "start_execution", "{'model':" MODEL "}", scripts[i][0], "b"), "warnings");
    CHECK_CONTAINS(warnings, scripts[i][1]);
    CHECK_TEXT(warnings,
               text_at(CALL(server, "validate_model", "{'model':" MODEL "}", scripts[i][0], "b"),
                       "warnings"));
  }
  client_close(server);
}

TEST(a_name_given_as_an_id_suggests_the_id) {
  static const char advice[] = "the name of the vertex with the id 'b'";
  client *server = client_start(NULL);
  CHECK_CONTAINS(
      text_at(CALL_FAILS(server, "start_execution", "{'model':" MODEL "}", "n = 0;", "v_B"),
              "message"),
      advice);
  const char *draft =
      text_at(CALL(server, "import_model", "{'model':" MODEL "}", SOUND), "draft_id");
  static const char *const calls[][2] = {{"add_edge", "target_vertex_id"},
                                         {"update_vertex", "vertex_id"},
                                         {"update_model", "start_element_id"},
                                         {"remove_element", "element_id"}};
  for (size_t i = 0; i < GW_COUNT(calls); i++)
    CHECK_CONTAINS(
        text_at(CALL_FAILS(server, calls[i][0], "{'draft_id':'%s','%s':'v_B'}", draft, calls[i][1]),
                "message"),
        advice);
  client_close(server);
}

TEST(a_name_in_a_path_means_the_one_edge_that_can_come_next) {
  client *server = client_start(NULL);
  const char *run =
      text_at(CALL(server, "start_execution",
                   "{'model':" MODEL ",'path':['e_Go','v_B','m/e_Go','e_Go','e_On']}", SOUND),
              "execution_id");
  CHECK_TEXT(
      text_at(CALL(server, "next_step", "{'execution_id':'%s','edges':9}", run), "steps.8.name"),
      "v_C");
  CHECK_CONTAINS(
      text_at(CALL_FAILS(server, "start_execution",
                         "{'model':" MODEL ",'path':['e_Go','e_On','e_Go']}", SOUND),
              "message"),
      "path[2]: 'e_Go' could mean several elements; give an id instead, such as 'ca' or 'cb'");
  client_close(server);
}

TEST(revision_0_beside_a_model_is_unused) {
  static const char *const tools[] = {"start_execution", "generate_paths", "render_model"};
  client *server = client_start(NULL);
  for (size_t i = 0; i < GW_COUNT(tools); i++) {
    CALL(server, tools[i], "{'model':" MODEL ",'draft_id':'','revision':0}", SOUND);
    CHECK_REFUSED("invalid_input", server, tools[i], "{'model':" MODEL ",'revision':1}", SOUND);
  }
  client_close(server);
}

TEST(a_file_in_dot_is_said_to_be_that) {
  static const char *const files[][2] = {{"a.gv", "/* a */ digraph { a -> b }"},
                                         {"a.json", "\n DiGraph G { a -> b }"},
                                         {"a.graphml", "strict graph{a}"}};
  client *server = client_start("--root", test_scratch_path(""), NULL);
  for (size_t i = 0; i < GW_COUNT(files); i++) {
    test_write_file(test_scratch_path(files[i][0]), files[i][1], strlen(files[i][1]));
    CHECK_CONTAINS(
        text_at(CALL_FAILS(server, "validate_model", "{'file':'%s'}", files[i][0]), "message"),
        "Graphviz DOT");
  }
  client_close(server);
}
