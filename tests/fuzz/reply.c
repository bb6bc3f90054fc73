/* A test program's reply to `graphwalker run`. No line may pass a step by accident. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "service/runner/test_program.h"

static bool run(gw_arena *arena, const char *text, size_t size) {
  gw_test_reply reply = {0};
  const char *fault = gw_test_reply_read(arena, text, size, &reply);
  PROMISE(!fault || is_utf8(fault) || !is_utf8(text), "%s", fault);
  if (fault) return false;
  gw_error err;
  const cJSON *json = gw_json_parse(arena, text, size, &err);
  PROMISE(cJSON_IsObject(json), "%s", text);
  for (const cJSON *member = json->child; member; member = member->next)
    PROMISE(reply.failure || cJSON_IsNull(member) || strcmp(member->string, "failure") != 0,
            "a failure was lost: %s", text);
  PROMISE(!reply.values || cJSON_IsObject(reply.values), "%s", text);
  PROMISE(!reply.missing || cJSON_IsArray(reply.missing), "%s", text);
  return true;
}

const fuzz_target fuzz_reply = {"reply", run, true};
