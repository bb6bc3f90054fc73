/* A model whose walk has no choice: e_Start v_Shut e_Open v_Open, and two unnamed elements. */
#ifndef GW_TEST_DOOR_H
#define GW_TEST_DOOR_H
#include "cli/program.h"
#include "rest/client.h"

enum { DOOR_STEPS = 6 };

/* Writes it to door.json, with `keys` in e_Open, and gives its text. */
static inline const char *write_door(const char *keys) {
  write_json(
      "door.json",
      gw_format(test_arena,
                "{'models':[{'id':'m','name':'Door.v1','generator':'random(edge_coverage(100))',"
                "'startElementId':'e0','actions':['n = 7; global.g = 1;'],'vertices':["
                "{'id':'v0','name':'v_Shut','requirements':['R1'],'properties':{'x':1.5}},"
                "{'id':'v1','name':'v_Open','requirements':['R3']},{'id':'v2'}],'edges':["
                "{'id':'e0','name':'e_Start','targetVertexId':'v0','actions':['n = n / 2;']},"
                "{'id':'e1','name':'e_Open','sourceVertexId':'v0','targetVertexId':'v1',"
                "%s'requirements':['R2']},"
                "{'id':'e2','sourceVertexId':'v1','targetVertexId':'v2'}]}]}",
                keys));
  return test_read_file(test_scratch_path("door.json"), NULL);
}

#define CHECK_OK(reply) CHECK_CONTAINS(json_text(reply), "{\"result\":\"ok\"")
#define CHECK_NOK(reply, part) CHECK_CONTAINS(text_at(reply, "error"), part)

static inline bool has_next(http_server server) {
  const cJSON *has = json_at(rest_call(server, "GET hasNext"), "hasNext");
  REQUIRE(cJSON_IsString(has));
  return has->valuestring[0] == 't';
}

static inline void take_steps(http_server server, int count) {
  for (int i = 0; i < count; i++) {
    CHECK(has_next(server));
    CHECK_OK(rest_call(server, "GET getNext"));
  }
}
#endif
