#include "model/documents.h"

#include <string.h>

#include "support/test.h"

const char *printed(const cJSON *json) {
  gw_text out = {.arena = test_arena};
  gw_json_print(&out, json);
  return gw_text_string(&out);
}

const char *exported(const gw_document *document) { return printed(gw_document_to_json(document)); }

const char *quoted(const char *text) {
  char *copy = gw_copy_text(test_arena, text);
  for (char *c = copy; (c = strchr(c, '\''));) *c = '"';
  return copy;
}
