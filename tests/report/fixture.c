#include "report/fixture.h"

#include <string.h>

const char *lights(const char *name) {
  char *model = gw_format(
      test_arena,
      "{'models':[{'id':'m','name':'%s','generator':'random(edge_coverage(100))',"
      "'startElementId':'on','actions':['laps = 0;'],'vertices':["
      "{'id':'red','name':'v_Red'},{'id':'green','name':'v_Green','requirements':['GO']}],'edges':["
      "{'id':'on','name':'e_On','targetVertexId':'red','requirements':['ON']},"
      "{'id':'go','name':'e_Go','sourceVertexId':'red','targetVertexId':'green',"
      "'guard':'laps >= 0','requirements':['GO']},"
      "{'id':'stop','name':'e_Stop','sourceVertexId':'green','targetVertexId':'red',"
      "'actions':['laps += 1;'],'requirements':['STOP']},"
      "{'id':'blink','name':'e_Blink','sourceVertexId':'red','targetVertexId':'red',"
      "'properties':{'blocked':true},'requirements':['BLINK']}]}]}",
      name);
  for (char *quote = model; (quote = strchr(quote, '\''));) *quote = '"';
  return model;
}

const char *start(client *server, const char *model, const char *more) {
  return text_at(CALL(server, "start_execution", "{'model':%s,'seed':1%s}", model, more),
                 "execution_id");
}

static bool take_step(client *server, const char *execution) {
  cJSON *reply = CALL(server, "next_step", "{'execution_id':'%s'}", execution);
  return !cJSON_IsTrue(json_at(reply, "completed"));
}

void take_steps(client *server, const char *execution, unsigned count) {
  for (unsigned i = 0; i < count; i++) REQUIRE(take_step(server, execution));
}

void finish(client *server, const char *execution) {
  while (take_step(server, execution)) continue;
}

void fail_here(client *server, const char *execution, const char *message) {
  CALL(server, "report_failure", "{'execution_id':'%s','message':%s}", execution,
       json_quote(message));
}

void restart(client *server, const char *execution, const char *more) {
  CALL(server, "restart_execution", "{'execution_id':'%s'%s}", execution, more);
}

cJSON *exported(client *server, const char *execution, const char *format) {
  return CALL(server, "export_report", "{'execution_id':'%s','format':'%s'}", execution, format);
}

const char *exported_text(client *server, const char *execution, const char *format) {
  return text_at(exported(server, execution, format), "text");
}

gw_report *report_of_files(const char *const *paths) {
  gw_history *history = GW_NEW(test_arena, gw_history, 1);
  history->arena = test_arena;
  gw_error err;
  for (; *paths; paths++)
    REQUIRE_THAT(gw_history_add_file(history, *paths, NULL, &err), "%s", err.message);
  return gw_report_new(test_arena, history);
}

const char *written(const gw_report *report, gw_report_format format) {
  gw_text text = {.arena = test_arena};
  gw_report_write(&text, report, format);
  return gw_text_string(&text);
}
