#include "cli/run_summary.h"

#include <inttypes.h>
#include <string.h>

#include "cli/console.h"
#include "service/runner/case_files.h"

enum { MOST_SHOWN_STEPS = 60, MOST_SHOWN_LINES = 40, LONGEST_VALUE = 200 };

const char *gw_shell_words(gw_arena *arena, gw_strings words) {
  static const char plain[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@";
  gw_text out = {.arena = arena};
  for (uint32_t i = 0; i < words.count; i++) {
    const char *word = words.items[i], *quote = *word && !word[strspn(word, plain)] ? "" : "'";
    gw_text_add_format(&out, i ? " %s" : "%s", quote);
    for (; *word; word++) gw_text_add_format(&out, *word == '\'' ? "%c\\''" : "%c", *word);
    gw_text_add(&out, quote);
  }
  return gw_text_string(&out);
}

static void print_indented(const char *indent, const char *text) {
  size_t length;
  for (int lines = 0; *text; text += length + (text[length] == '\n')) {
    length = strcspn(text, "\n");
    if (++lines > MOST_SHOWN_LINES) {
      gw_print_aside("%s... (a report has the rest)", indent);
      return;
    }
    gw_print_aside("%s%.*s", indent, (int)length, text);
  }
}

static const char *name_of(const cJSON *step) {
  const char *name = cJSON_GetStringValue(gw_json_get(step, "name"));
  if (!name || !*name) name = cJSON_GetStringValue(gw_json_get(step, "id"));
  return cJSON_IsString(step) ? step->valuestring : name ? name : "";
}

static void add_members(gw_text *out, const cJSON *object) {
  for (const cJSON *member = object ? object->child : NULL; member; member = member->next) {
    const char *value = gw_json_text(out->arena, member);
    size_t length = gw_utf8_prefix(value, LONGEST_VALUE);
    gw_text_add_format(out, "%s%s=%.*s%s", member == object->child ? "" : ", ", member->string,
                       (int)length, value, value[length] ? "..." : "");
  }
}

static void print_step(gw_arena *arena, int number, const cJSON *step) {
  gw_text line = {.arena = arena};
  const cJSON *arguments = gw_json_get(step, "arguments");
  gw_text_add(&line, name_of(step));
  if (arguments && arguments->child) {
    gw_text_add_char(&line, '(');
    add_members(&line, arguments);
    gw_text_add_char(&line, ')');
  }
  gw_print_aside("  %4d. %s", number, line.bytes);
}

static void print_steps(gw_arena *arena, const cJSON *path) {
  int count = cJSON_GetArraySize(path), number = 0;
  if (count > MOST_SHOWN_STEPS)
    gw_print_aside("        ... (%d earlier steps)", count - MOST_SHOWN_STEPS);
  for (const cJSON *step = path ? path->child : NULL; step; step = step->next)
    if (++number > count - MOST_SHOWN_STEPS) print_step(arena, number, step);
}

static const char *origin_of(gw_arena *arena, const gw_test_failure *failure) {
  if (failure->was_saved)
    return gw_format(arena, "a saved case, which fails at step %" PRIu64, failure->found_at);
  if (!failure->found_at) return "met while shrinking another";
  return gw_format(arena, "found at step %" PRIu64 " of a walk", failure->found_at);
}

void gw_print_test_result(gw_arena *arena, const gw_test_result *result, const char *before,
                          const char *after) {
  for (uint32_t i = 0; i < result->failures.count; i++) {
    const gw_test_failure *failure = &result->failures.items[i];
    gw_print_aside("%s", "");
    gw_print_aside("Failure %" PRIu32 ": %s, %s", i + 1,
                   name_of(gw_case_last_step(failure->shortest)), origin_of(arena, failure));
    print_indented("    ", failure->message);
    gw_print_aside("  Shortest steps:");
    print_steps(arena, gw_json_get(failure->shortest, "path"));
    if (failure->is_flaky)
      gw_print_aside(
          "  Flaky: these steps did not fail so when they were run again. Check that a reset "
          "leaves "
          "nothing behind, and that the system gives the same results each time.");
    const char *file = failure->file;
    if (file)
      gw_print_aside("  To repeat it: %s --case %s%s", before,
                     gw_shell_words(arena, (gw_strings){&file, 1, 0}), after);
  }
  if (result->failures.count) gw_print_aside("%s", "");
  for (uint32_t i = 0; i < result->shortfalls.count; i++)
    print_indented("", gw_format(arena, "graphwalker: %s", result->shortfalls.items[i]));
  if (result->cases_passed)
    gw_print_aside("%" PRIu32 " saved %s passed.", result->cases_passed,
                   result->cases_passed == 1 ? "case" : "cases");
}
