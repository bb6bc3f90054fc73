/* What bash is offered. Completion reads --help, so these hold the form of that help in place. */
#include <string.h>

#include "cli/program.h"

/* The offers for the last of `words`, which are split as bash does it, each with a space after. */
static const char *offers(const char *words) {
  if (shell("bash -c 'type compgen mapfile'").status) test_skip("bash 4 is not installed");
  return output_of(
      "bash -c '. \"$0\"; COMP_WORDS=(\"$@\") COMP_CWORD=$(($# - 1)); _graphwalker \"$1\" "
      "\"${!#}\"\n"
      "for word in \"${COMPREPLY[@]}\"; do printf \"%%s \" \"$word\"; done' '%s' %s",
      test_source_path("contrib/completion/graphwalker"), words);
}

/* What the group in `pattern` matches on each line of that part, with a space after each. */
static const char *in_page(const char *name, const char *part, const char *pattern) {
  return output_of("sed -n '%s{s/%s/\\1/p;}' '%s/%s' | tr '\\n' ' '", part, pattern,
                   test_source_path("man"), name);
}

static const char option[] = "^[.]It .*Fl \\(-[a-z-]*\\).*";

static void check_has_options(const char *offered, const char *documented) {
  REQUIRE(*documented);
  for (char *name = strtok(gw_format(test_arena, "%s", documented), " "); name;
       name = strtok(NULL, " "))
    CHECK_CONTAINS(offered, gw_format(test_arena, "-%s ", name));
}

TEST(every_command_and_option_of_the_man_pages_is_offered) {
  const char *commands = in_page("graphwalker.1", "", "^[.]Ss \\(.*\\)");
  CHECK_TEXT(offers("graphwalker ''"), commands);
  for (const char *at = commands; *at; at = strchr(at, ' ') + 1) {
    const char *command = gw_format(test_arena, "%.*s", (int)strcspn(at, " "), at);
    const char *part = gw_format(test_arena, "/^[.]Ss %s$/,/^[.]S[hs] /", command);
    check_has_options(offers(gw_format(test_arena, "gw %s --", command)),
                      in_page("graphwalker.1", part, option));
  }
  check_has_options(offers("graphwalker-mcp ''"), in_page("graphwalker-mcp.1", "", option));
}

TEST(a_begun_word_narrows_the_offers) {
  CHECK_TEXT(offers("graphwalker re"), "requirements report ");
  CHECK_TEXT(offers("graphwalker --v"), "--version ");
  CHECK_TEXT(offers("graphwalker offline --verbose --un"), "--unvisited ");
  CHECK_TEXT(offers("graphwalker-mcp --db runs.db --max-e"), "--max-executions --max-edges ");
}

TEST(an_option_with_a_few_values_offers_them) {
  CHECK_TEXT(offers("graphwalker report -f ''"), "html markdown junit mermaid dot ");
  CHECK_TEXT(offers("graphwalker convert --format ''"), "json graphml dot mermaid ");
  CHECK_TEXT(offers("graphwalker check --blocked = f"), "false ");
  CHECK_TEXT(offers("graphwalker check --blocked ="), "true false ");
  CHECK_TEXT(offers("graphwalker report -f html ''"), "");
}

TEST(files_and_free_values_are_left_alone) {
  CHECK_TEXT(offers("graphwalker offline ''"), "");
  CHECK_TEXT(offers("graphwalker offline -m ''"), "");
  CHECK_TEXT(offers("graphwalker offline --seed -"), "");
  CHECK_TEXT(offers("graphwalker-mcp --db ''"), "");
  CHECK_TEXT(offers("graphwalker typo --"), "");
  CHECK_TEXT(offers("graphwalker offline '-[' ''"), "");
}
