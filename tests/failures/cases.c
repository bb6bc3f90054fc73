/* A case: what it holds, how long it is kept, and its replay on a model that may have changed. */
#include <string.h>

#include "failures/ring.h"

/* Fails at cd if `code` is 5 there. With `codes`, it sets the next of them before each edge.
 * Returns whether it failed. */
static bool run_with_codes(client *server, const char *id, const char *codes) {
  for (;;) {
    cJSON *reply = CALL(server, "next_step", ON "}", id);
    if (cJSON_IsTrue(json_at(reply, "completed"))) return false;
    if (strcmp(text_at(reply, "element.id"), "cd") == 0 &&
        strstr(text_at(reply, "element.data"), "code=5")) {
      CALL(server, "report_failure", ON ",'message':'five'}", id);
      return true;
    }
    if (*codes && strcmp(text_at(reply, "element.kind"), "vertex") == 0)
      CALL(server, "set_execution_data", ON ",'script':'code = %c'}", id, *codes++);
  }
}

static cJSON *shrink_with_codes(client *server, const char *id, const char *codes) {
  cJSON *reply;
  while (reply = shrink(server, id), cJSON_IsFalse(json_at(reply, "done")))
    run_with_codes(server, text_at(reply, "execution_id"), codes);
  return reply;
}

static const char *fail_with_codes(client *server) {
  const char *id = start_path(server, ring, "ab bb bc cc cc cd", "");
  REQUIRE(run_with_codes(server, id, "123415"));
  return id;
}

static const char *replay(client *server, const char *model, const cJSON *failed) {
  return text_at(
      CALL(server, "start_execution", "{'model':%s,'case':%s}", model, json_text(failed)),
      "execution_id");
}

static const char *replaced(const char *text, const char *from, const char *to) {
  gw_text out = {.arena = test_arena};
  REQUIRE_THAT(strstr(text, from), "no %s in %s", from, text);
  for (const char *at; (at = strstr(text, from)); text = at + strlen(from))
    gw_text_add_format(&out, "%.*s%s", (int)(at - text), text, to);
  gw_text_add(&out, text);
  return out.bytes;
}

TEST(data_that_is_set_before_each_edge_stays_with_its_edge_and_is_replayed) {
  client *server = client_start(NULL);
  cJSON *reply = shrink_with_codes(server, fail_with_codes(server), "");
  CHECK_TEXT(path_of(reply), "a ac c cd");
  CHECK_NUMBER(number_at(reply, "reruns"), 1);
  CHECK_TEXT(text_at(reply, "case.path"), text_at(reply, "path"));
  const char *id = replay(server, ring, json_at(reply, "case"));
  CHECK(run_with_codes(server, id, ""));
  CALL(server, "restart_execution", ON "}", id);
  CHECK(run_with_codes(server, id, ""));
  CHECK_TEXT(text_at(shrink_with_codes(server, id, ""), "case"), text_at(reply, "case"));
  client_close(server);
}

TEST(a_case_holds_the_data_that_the_client_added_to_the_candidate) {
  client *server = client_start(NULL);
  const char *id = fail_on(server, "ab bc cc cd", "cd");
  cJSON *reply = shrink_with_codes(server, id, "15");
  CHECK_TEXT(path_of(reply), "a ac c cd");
  CHECK(run_with_codes(server, replay(server, ring, json_at(reply, "case")), ""));
  client_close(server);
}

TEST(a_case_holds_the_start_the_global_data_and_the_leave_to_walk_what_is_blocked) {
  const char *model =
      replaced(ring, "{\"id\":\"key\",", "{\"id\":\"key\",\"properties\":{\"blocked\":true},");
  client *server = client_start(NULL);
  const char *id = start_path(server, model, "bb bc key",
                              ",\"start_element_id\":\"b\",\"global_data\":\"code = 7\","
                              "\"blocked\":false");
  run(server, id, "key");
  const cJSON *failed = json_at(shrink_fully(server, id, "key"), "case");
  CHECK_TEXT(run(server, replay(server, model, failed), "key"), "b bc c key");
  client_close(server);
}

TEST(a_case_is_kept_after_closing_and_is_in_every_report) {
  static const char *const formats[] = {"markdown", "html", "junit"};
  for (unsigned with_file = 0; with_file < 2; with_file++) {
    client *server =
        with_file ? client_start("--db", test_scratch_path("runs.db"), NULL) : client_start(NULL);
    const char *id = fail_with_codes(server);
    cJSON *reply = shrink_with_codes(server, id, "");
    CALL(server, "close_execution", ON "}", id);
    CHECK_TEXT(json_text(shrink(server, id)), json_text(reply));
    for (size_t i = 0; i < GW_COUNT(formats); i++) {
      const char *report =
          text_at(CALL(server, "export_report", ON ",'format':'%s'}", id, formats[i]), "text");
      if (strstr(report, "&quot;")) report = replaced(report, "&quot;", "\"");
      CHECK_CONTAINS(report, json_text(json_at(reply, "case")));
    }
    client_close(server);
  }
}

TEST(a_case_that_no_longer_fits_is_refused_with_its_step) {
  static const struct {
    bool in_model;
    const char *from, *to, *message;
  } changes[] = {
      {true, "\"id\":\"ac\"", "\"id\":\"short\"", "step 2: the model no longer has 'ac'"},
      {true, "\"id\":\"ac\"", "\"id\":\"ac\",\"name\":\"e_Other\"", "step 2"},
      {true, "\"ac\",\"sourceVertexId\":\"a\"", "\"ac\",\"sourceVertexId\":\"b\"", "step 2"},
      {true, "\"a\",\"targetVertexId\":\"c\"", "\"a\",\"targetVertexId\":\"b\"", "step 3"},
      {true, "\"id\":\"cd\"", "\"id\":\"cd\",\"guard\":\"code < 5\"", "step 4 no longer fits"},
      {true, "\"id\":\"cd\"", "\"id\":\"cd\",\"properties\":{\"blocked\":true}", "step 4"},
      {true, "\"id\":\"m\"", "\"id\":\"shop\"", "step 1: no model has the id 'm'"},
      {false, "code = 5", "code = [1][9]", "step 4 no longer fits the model: data_calls[1]"},
      {false, "\"after_step\":3", "\"after_step\":4", "after_step must be from 1 to 3"},
      {false, "\"after_step\":3", "\"after_step\":-1", "after_step must be a whole number"},
      {false, "\"data_calls\"", "\"calls\"", "the key 'calls' is unknown"},
      {false, "\"kind\":\"edge\"", "\"speed\":1", "step 2: the key 'speed' is unknown"},
      {false, "\"id\":\"cd\"", "\"id\":7", "step 4: id must be a string"},
  };
  client *server = client_start(NULL);
  const char *failed =
      json_text(json_at(shrink_with_codes(server, fail_with_codes(server), ""), "case"));
  for (size_t i = 0; i < GW_COUNT(changes); i++) {
    bool in_model = changes[i].in_model;
    const char *changed = replaced(in_model ? ring : failed, changes[i].from, changes[i].to);
    cJSON *refusal = CALL_FAILS(server, "start_execution", "{'model':%s,'case':%s}",
                                in_model ? changed : ring, in_model ? failed : changed);
    CHECK_TEXT(text_at(refusal, "code"), "invalid_input");
    CHECK_CONTAINS(text_at(refusal, "message"), changes[i].message);
  }
  CHECK_REFUSED("invalid_input", server, "start_execution", "{'model':%s,'case':%s,'path':['ab']}",
                ring, failed);
  CHECK_REFUSED("invalid_input", server, "start_execution", "{'model':%s,'case':{'path':[]}}",
                ring);
  CHECK_NUMBER(number_at(CALL(server, "list_executions", "{}"), "total"), 1);
  client_close(server);
}

/* Two edges have one name, and the ids begin at `first`. */
static const char *drawing(unsigned first) {
  return gw_format(
      test_arena,
      "{\"models\":[{\"id\":\"m\",\"startElementId\":\"n0\",\"vertices\":[{\"id\":\"n0\",\"name\":"
      "\"v_A\"},{\"id\":\"n1\",\"name\":\"v_B\"}],\"edges\":["
      "{\"id\":\"e%u\",\"name\":\"e_Go\",\"sourceVertexId\":\"n0\",\"targetVertexId\":\"n1\"},"
      "{\"id\":\"e%u\",\"name\":\"e_Go\",\"sourceVertexId\":\"n1\",\"targetVertexId\":\"n0\"},"
      "{\"id\":\"e%u\",\"name\":\"e_Pay\",\"sourceVertexId\":\"n1\",\"targetVertexId\":\"n1\"}]}]}",
      first, (first + 1) % 3, (first + 2) % 3);
}

TEST(a_case_follows_the_names_when_an_editor_has_numbered_the_elements_anew) {
  client *server = client_start(NULL);
  const char *id = start_path(server, drawing(0), "e0 e2", "");
  run(server, id, "e2");
  const cJSON *failed = json_at(shrink(server, id), "case");
  CHECK_TEXT(run(server, replay(server, drawing(2), failed), "nothing"), "n0 e2 n1 e1 n1");
  client_close(server);
}
