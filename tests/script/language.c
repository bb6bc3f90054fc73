/* Runs the cases of language.txt and the examples of docs/scripts.md, and tries the limits. */
#include <string.h>

#include "scripts.h"

/* "GUARD <guard>" may follow the action. Gives the guard's answer, the data, or "error: <message>".
 */
static const char *outcome_in(gw_dialect dialect, const char *source) {
  gw_program *program = gw_program_new(test_arena, 1);
  gw_program_set_dialect(program, 0, dialect);
  const char *bracket = strstr(source, "GUARD ");
  const char *action = bracket ? gw_copy_span(test_arena, source, bracket - source) : source;
  gw_error err;
  const gw_script *script = gw_program_add(program, 0, GW_ACTION, action, &err);
  const gw_script *guard =
      script && bracket ? gw_program_add(program, 0, GW_GUARD, bracket + 6, &err) : NULL;
  if (!script || (bracket && !guard)) return gw_format(test_arena, "error: %s", err.message);
  gw_program_link(program);
  gw_data *data = gw_data_new(program);
  gw_machine machine = {.heap = test_arena};
  bool open = false;
  bool ran = gw_data_run(data, (gw_scripts){&script, 1, 0}, &err) &&
             (!guard || gw_guard_test(&machine, guard, gw_data_slots(data), &open, &err));
  const char *result = !ran    ? gw_format(test_arena, "error: %s", err.message)
                       : guard ? (open ? "open" : "closed")
                               : data_string(data, 0);
  gw_data_free(data);
  return result;
}

static const char *outcome(const char *source) { return outcome_in(GW_RHAI, source); }

/* Each line with `//=> ` is a script and its outcome; of an error, any part of the message.
 * A fence of Markdown names the dialect of the lines after it. */
static unsigned run_cases(const char *path) {
  char *text = gw_copy_text(test_arena, test_read_file(test_source_path(path), NULL)), *rest;
  unsigned count = 0;
  gw_dialect dialect = GW_RHAI;
  for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
    if (!strncmp(line, "```", 3)) dialect = !strcmp(line, "```js") ? GW_JAVASCRIPT : GW_RHAI;
    char *arrow = strstr(line, " //=>");
    if (!arrow) continue;
    *arrow = '\0';
    const char *expected = gw_trim(test_arena, arrow + 5), *actual = outcome_in(dialect, line);
    bool errors = !strncmp(expected, "error: ", 7) && !strncmp(actual, "error: ", 7);
    CHECK_THAT(errors ? strstr(actual, expected + 7) != NULL : !strcmp(actual, expected),
               "%s\n  gave %.300s\n  not  %s", line, actual, expected);
    count++;
  }
  return count;
}

TEST(every_case_of_the_language_holds) { CHECK(run_cases("tests/script/language.txt") > 100); }
TEST(every_case_of_javascript_holds) { CHECK(run_cases("tests/script/javascript.txt") > 40); }
TEST(every_example_in_the_manual_holds) { CHECK(run_cases("docs/scripts.md") > 10); }

TEST(a_line_break_ends_a_statement_and_is_counted_in_messages) {
  CHECK_TEXT(outcome("\xef\xbb\xbf a = 1 // one\r\nb = 2\n++a\nc = a +\n b"), "a=2;b=2;c=4");
  CHECK_CONTAINS(outcome("a = 1;\r\n\xc3\xa9 = @"), "line 2, column 5");
  CHECK_CONTAINS(outcome("a = '\xc3'"), "line 1, column 6: the script is not UTF-8");
}

static const char *repeated(const char *start, const char *piece, unsigned times) {
  gw_text text = {.arena = test_arena};
  gw_text_add(&text, start);
  while (times--) gw_text_add(&text, piece);
  return text.bytes;
}

TEST(deep_and_long_scripts_are_refused_before_the_stack_runs_out) {
  const char *deep[] = {"(",    "[",   "{",  "!",    "a=",  "if(a)",
                        "#{a:", "`${", "f(", "a?1:", "2**", "do "};
  for (size_t i = 0; i < GW_COUNT(deep); i++)
    CHECK_CONTAINS(outcome(repeated("", deep[i], 40000)), "nests deeper than the limit of 128");
  const char *deep_javascript[] = {"(",     "[",         "a={a:", "([",  "let [[",
                                   "(()=>", "a.map(x=>", "l:",    "a?.["};
  for (size_t i = 0; i < GW_COUNT(deep_javascript); i++) {
    const char *start = deep_javascript[i], *piece = !strcmp(start, "let [[") ? "[" : start;
    CHECK_CONTAINS(outcome_in(GW_JAVASCRIPT, repeated(start, piece, 20000)), "error: line 1");
  }
  const char *chains[] = {"+a", "&&a", ".b", "[0]", ".abs()"};
  for (size_t i = 0; i < GW_COUNT(chains); i++)
    CHECK_CONTAINS(outcome(repeated("a", chains[i], 40000)), "limit of 512 operators");
  CHECK_TEXT(outcome(repeated("a=0", "+1", 500)), "a=500");
  CHECK_TEXT(outcome(repeated("a=0", ",a++", 50000)), "a=50000");
  CHECK_TEXT(outcome(repeated("a=0;if(a){}", "else if(!a)a=1;", 5000)), "a=1");
  CHECK_CONTAINS(outcome(repeated("", "a++;", 70000)), "longer than the limit of 256 KiB");
  CHECK_CONTAINS(outcome(gw_format(test_arena, "%s]", repeated("[", "a,", 3000))), "2048 values");
}
