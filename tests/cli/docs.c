/* The examples in the manual. */
#include <string.h>

#include "cli/program.h"

/* The text of the next fenced block in this language, or NULL; moves `page` past it. */
static const char *next_block(const char **page, const char *language) {
  const char *fence = gw_format(test_arena, "```%s\n", language), *start = strstr(*page, fence);
  if (!start) return NULL;
  start += strlen(fence);
  REQUIRE((*page = strstr(start, "```")));
  return gw_copy_span(test_arena, start, (size_t)(*page - start));
}

static const char *read_page(const char *name) {
  return test_read_file(test_source_path(gw_format(test_arena, "docs/%s", name)), NULL);
}

static void run_commands_of(const char *name) {
  const char *page = read_page(name), *block;
  output_of("cp \"$EXAMPLES\"/* .");
  REQUIRE(strstr(page, "```console"));
  while ((block = next_block(&page, "console"))) {
    while (*block) {
      const char *shown = strchr(block, '\n') + 1, *next = strstr(shown - 1, "\n$ ");
      next = next ? next + 1 : strchr(shown, '\0');
      CHECK_TEXT(output_of("%.*s", (int)(shown - block) - 2, block + 2),
                 gw_copy_span(test_arena, shown, (size_t)(next - shown)));
      block = next;
    }
  }
}

TEST(each_command_in_the_manual_prints_what_it_shows) {
  run_commands_of("command-line.md");
  run_commands_of("suites.md");
  run_commands_of("generators.md");
  run_commands_of("first-test.md");
}

TEST(the_manual_names_every_option) {
  const char *page = read_page("command-line.md");
  const char *options = output_of(
      "for command in $(graphwalker --help | sed -n 's/^  \\([a-z]*\\)  .*/\\1/p'); do "
      "graphwalker $command --help; done | sed -n 's/^ [ ,a-z-]\\{4\\} \\(--[a-z-]*\\).*/\\1/p'");
  CHECK_CONTAINS(options, "--older-than");
  for (const char *end; (end = strchr(options, '\n')); options = end + 1)
    CHECK_CONTAINS(page, gw_copy_span(test_arena, options, (size_t)(end - options)));
}

TEST(the_model_and_the_error_of_the_format_page_are_real) {
  const char *page = read_page("model-format.md"), *model = next_block(&page, "json");
  REQUIRE(model);
  write_json("m.json", model);
  CHECK_TEXT(names_in(output_of("graphwalker offline m.json")),
             "v_Shut e_Unlock v_Shut e_Open v_Open");
  write_json("m.json", replaced(model, "\"!locked\"", "null, 'weight': 'high'"));
  CHECK_CONTAINS(shell("graphwalker check m.json").errors, next_block(&page, "text"));
}
