/* What render_model draws. */
#include <string.h>

#include "report/fixture.h"

static const char *mermaid_of(client *server, const char *model) {
  return text_at(CALL(server, "render_model", "{'model':%s}", model), "text");
}

TEST(a_model_is_drawn_with_its_start_edge_its_guards_and_what_is_blocked) {
  client *server = client_start(NULL);
  CHECK_TEXT(mermaid_of(server, lights("Lights")),
             "flowchart TD\n"
             "  s0e0(\"v_Red\")\n"
             "  s0e1(\"v_Green\")\n"
             "  from0((\"start\"))\n"
             "  from0 -->|\"e_On\"| s0e0\n"
             "  s0e0 -->|\"e_Go<br>[laps #gt;= 0]\"| s0e1\n"
             "  s0e1 -->|\"e_Stop\"| s0e0\n"
             "  s0e0 -.->|\"⊘ e_Blink\"| s0e0\n"
             "  linkStyle 3 stroke:#64748b\n");
  client_close(server);
}

TEST(an_execution_marks_each_element_in_more_than_colour) {
  client *server = client_start(NULL);
  const char *run = start(server, lights("Lights"), "");
  take_steps(server, run, 3);
  fail_here(server, run, "stuck");
  const char *dot =
      text_at(CALL(server, "render_model", "{'execution_id':'%s','format':'dot'}", run), "text");
  CHECK_CONTAINS(dot, "[label=\"e_On\", id=\"drawn-s0e2\", class=covered");
  CHECK_CONTAINS(dot, "[label=\"✕ e_Go\\n[laps >= 0]\", id=\"drawn-s0e3\", class=failed");
  CHECK_CONTAINS(dot, "[label=\"○ e_Stop\", id=\"drawn-s0e4\", style=dashed, class=uncovered");
  CHECK_CONTAINS(dot, "[label=\"⊘ e_Blink\", id=\"drawn-s0e5\", style=dashed, class=excluded");
  client_close(server);
}

TEST(models_are_framed_and_joined_at_their_shared_states) {
  client *server = client_start(NULL);
  const char *text = text_at(
      CALL(server, "render_model",
           "{'model':{'models':["
           "{'name':'Door','startElementId':'v','vertices':[{'id':'v','sharedState':'HALL'}]},"
           "{'name':'Stairs','vertices':[{'id':'v','sharedState':'HALL'}]}]}}"),
      "text");
  CHECK_CONTAINS(text, "subgraph model1[\"Stairs\"]\n  s0e1(\"v<br>⇄ HALL\")\n  end\n");
  CHECK_CONTAINS(text, "from0 --> s0e0\n  s0e0 -.- shared0\n  s0e1 -.- shared0\n");
  client_close(server);
}

TEST(a_faulty_model_is_drawn_with_its_loose_ends) {
  client *server = client_start(NULL);
  const char *text = text_at(CALL(server, "render_model",
                                  "{'model':{'models':[{'edges':[{'id':'e','guard':'((',"
                                  "'sourceVertexId':'here','targetVertexId':'there'}]}]}}"),
                             "text");
  CHECK_CONTAINS(text, "from0>\"? here\"]\n  to0>\"? there\"]\n");
  client_close(server);
}

TEST(a_draft_is_drawn_at_any_revision) {
  client *server = client_start(NULL);
  cJSON *created = CALL(server, "create_model", "{}");
  const char *draft = text_at(created, "draft_id");
  CALL(server, "add_vertex", "{'draft_id':'%s','name':'v_New'}", draft);
  CHECK_CONTAINS(text_at(CALL(server, "render_model", "{'draft_id':'%s'}", draft), "text"),
                 "v_New");
  CHECK_TEXT(text_at(CALL(server, "render_model", "{'draft_id':'%s','revision':%s}", draft,
                          text_at(created, "revision")),
                     "text"),
             "flowchart TD\n");
  client_close(server);
}

TEST(exactly_one_source_is_needed) {
  client *server = client_start(NULL);
  CHECK_REFUSED("invalid_input", server, "render_model", "{}");
  CHECK_REFUSED("invalid_input", server, "render_model", "{'draft_id':'a','execution_id':'b'}");
  CHECK_REFUSED("invalid_input", server, "render_model", "{'execution_id':'b','revision':1}");
  CHECK_REFUSED("invalid_input", server, "render_model", "{'draft_id':'a','format':'html'}");
  CHECK_REFUSED("draft_not_found", server, "render_model", "{'draft_id':'a'}");
  CHECK_REFUSED("execution_not_found", server, "render_model", "{'execution_id':'b'}");
  client_close(server);
}

TEST(a_model_too_large_for_mermaid_comes_with_a_warning) {
  gw_text edges = {.arena = test_arena};
  for (unsigned i = 0; i < 501; i++)
    gw_text_add_format(&edges,
                       "%s{\"id\":\"e%u\",\"sourceVertexId\":\"v\",\"targetVertexId\":\"v\"}",
                       i ? "," : "", i);
  client *server = client_start(NULL);
  cJSON *reply = CALL(server, "render_model",
                      "{'model':{'models':[{'vertices':[{'id':'v'}],'edges':[%s]}]}}", edges.bytes);
  CHECK_CONTAINS(text_at(reply, "warnings.0"), "ask for the format dot");
  client_close(server);
}
