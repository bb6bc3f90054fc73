#include "failures/ring.h"

#include <fnmatch.h>
#include <string.h>

const char ring[] =
    "{\"models\":[{\"id\":\"m\",\"startElementId\":\"a\",\"actions\":[\"n = 0\"],"
    "\"vertices\":[{\"id\":\"a\"},{\"id\":\"b\"},{\"id\":\"c\"},{\"id\":\"d\"}],\"edges\":["
    "{\"id\":\"ab\",\"sourceVertexId\":\"a\",\"targetVertexId\":\"b\"},"
    "{\"id\":\"bb\",\"sourceVertexId\":\"b\",\"targetVertexId\":\"b\",\"actions\":[\"n++\"]},"
    "{\"id\":\"bc\",\"sourceVertexId\":\"b\",\"targetVertexId\":\"c\"},"
    "{\"id\":\"ac\",\"sourceVertexId\":\"a\",\"targetVertexId\":\"c\"},"
    "{\"id\":\"cc\",\"sourceVertexId\":\"c\",\"targetVertexId\":\"c\"},"
    "{\"id\":\"cd\",\"sourceVertexId\":\"c\",\"targetVertexId\":\"d\"},"
    "{\"id\":\"key\",\"sourceVertexId\":\"c\",\"targetVertexId\":\"d\",\"guard\":\"code == 7\"},"
    "{\"id\":\"n3\",\"sourceVertexId\":\"c\",\"targetVertexId\":\"d\",\"guard\":\"n >= 3\"},"
    "{\"id\":\"da\",\"sourceVertexId\":\"d\",\"targetVertexId\":\"a\"}]}]}";

const char *start_path(client *server, const char *model, const char *ids, const char *more) {
  gw_text path = {.arena = test_arena};
  char *rest = NULL;
  for (char *id = strtok_r(gw_copy_text(test_arena, ids), " ", &rest); id;
       id = strtok_r(NULL, " ", &rest))
    gw_text_add_format(&path, "%s{\"id\":\"%s\"}", path.length ? "," : "", id);
  return text_at(
      CALL(server, "start_execution", "{'model':%s,'path':[%s]%s}", model, path.bytes, more),
      "execution_id");
}

const char *run_system(client *server, const char *id, const defect *defects) {
  gw_text steps = {.arena = test_arena};
  for (;;) {
    cJSON *reply = CALL(server, "next_step", ON "}", id);
    if (cJSON_IsTrue(json_at(reply, "completed"))) return steps.bytes;
    gw_text_add_format(&steps, "%s%s", steps.length ? " " : "", text_at(reply, "element.id"));
    for (const defect *it = defects; it->steps; it++) {
      if (fnmatch(it->steps, steps.bytes, 0) != 0) continue;
      CALL(server, "report_failure", ON "%s}", id, it->report);
      return steps.bytes;
    }
  }
}

const char *run(client *server, const char *id, const char *fault) {
  return run_system(server, id, (defect[]){{gw_format(test_arena, "*%s*", fault), ""}, {0}});
}

const char *fail_on(client *server, const char *ids, const char *fault) {
  const char *id = start_path(server, ring, ids, "");
  run(server, id, fault);
  return id;
}

cJSON *shrink(client *server, const char *id) { return CALL(server, "shrink_failure", ON "}", id); }

const char *next_candidate(client *server, const char *id) {
  cJSON *reply = shrink(server, id);
  REQUIRE(cJSON_IsFalse(json_at(reply, "done")));
  return text_at(reply, "execution_id");
}

cJSON *shrink_system(client *server, const char *id, const defect *defects) {
  for (;;) {
    cJSON *reply = shrink(server, id);
    if (cJSON_IsTrue(json_at(reply, "done"))) return reply;
    run_system(server, text_at(reply, "execution_id"), defects);
  }
}

cJSON *shrink_fully(client *server, const char *id, const char *fault) {
  return shrink_system(server, id, (defect[]){{gw_format(test_arena, "*%s*", fault), ""}, {0}});
}

const char *path_of(const cJSON *reply_or_case) {
  gw_text ids = {.arena = test_arena};
  const cJSON *element = NULL;
  cJSON_ArrayForEach(element, json_at(reply_or_case, "path")) {
    gw_text_add_format(&ids, "%s%s", ids.length ? " " : "", text_at(element, "id"));
  }
  return gw_text_string(&ids);
}
