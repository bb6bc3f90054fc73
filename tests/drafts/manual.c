/* Runs the examples of docs/drafts.md. */
#include <ctype.h>
#include <string.h>

#include "drafts/fixture.h"

/* A call goes on until a line that starts with the next tool's name, or ends the block. */
static const char *end_of_call(const char *call) {
  const char *line = strchr(call, '\n') + 1;
  while (!islower((unsigned char)*line) && *line != '`') line = strchr(line, '\n') + 1;
  return line;
}

static cJSON *make_call(draft d, const char *call) {
  const char *tool = gw_copy_span(test_arena, call, strcspn(call, " "));
  const char *args = call + strlen(tool), *id = strstr(args, "DRAFT");
  if (id)
    args = gw_format(test_arena, "%.*s%s%s", (int)(id - args), args, d.id, id + strlen("DRAFT"));
  char *line = gw_copy_text(test_arena, args);
  for (char *end = line; (end = strchr(end, '\n'));) *end = ' ';
  return CALL(d.server, tool, "%s", line);
}

TEST(the_examples_of_the_manual_work_without_a_warning) {
  draft d = {.server = client_start(NULL)};
  const char *text = test_read_file(test_source_path("docs/drafts.md"), NULL);
  while ((text = strstr(text, "```tool\n"))) {
    for (text += strlen("```tool\n"); *text != '`'; text = end_of_call(text)) {
      cJSON *reply =
          make_call(d, gw_copy_span(test_arena, text, (size_t)(end_of_call(text) - text)));
      if (!d.id) d.id = text_at(reply, "draft_id");
      CHECK_TEXT(text_at(reply, "issues.0"), "(absent)");
      CHECK_TEXT(text_at(reply, "warnings.0"), "(absent)");
    }
  }
  REQUIRE(d.id);
  CHECK_NUMBER(number_at(ASK(d, "export_model"), "revision"), 2);
  client_close(d.server);
}
