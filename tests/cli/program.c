#include "cli/program.h"

#include <spawn.h>
#include <string.h>
#include <sys/wait.h>

#include "graphwalker/text.h"

extern char **environ;

/* A program that hangs is ended by the limit on processor time. */
static const char preamble[] =
    "cd \"$1\" && { test -h gw || ln -s \"$2/graphwalker\" gw; } && ulimit -t 60 || exit 99\n"
    "PATH=$2:$1:$PATH EXAMPLES=$3\n"
    "exec >output 2>errors </dev/null\n";

GW_PRINTF(1, 0) static outcome run(const char *format, va_list arguments) {
  const char *script =
      gw_format(test_arena, "%s%s", preamble, gw_vformat(test_arena, format, arguments));
  const char *words[] = {"sh",
                         "-c",
                         script,
                         "sh",
                         test_scratch_path("."),
                         test_build_path("."),
                         test_source_path("contrib/examples/models"),
                         NULL};
  pid_t child;
  int status;
  REQUIRE(posix_spawnp(&child, "sh", NULL, NULL, (char **)words, environ) == 0);
  REQUIRE(waitpid(child, &status, 0) == child);
  return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                   test_read_file(test_scratch_path("output"), NULL),
                   test_read_file(test_scratch_path("errors"), NULL)};
}

outcome shell(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  outcome result = run(format, arguments);
  va_end(arguments);
  return result;
}

const char *output_of(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *command = gw_vformat(test_arena, format, arguments);
  va_end(arguments);
  outcome result = shell("%s", command);
  CHECK_THAT(!result.status && !*result.errors, "%s: status %d: %s", command, result.status,
             result.errors);
  return result.output;
}

const char *names_in(const char *steps) {
  static const char key[] = "\"currentElementName\":\"";
  gw_text names = {.arena = test_arena};
  while ((steps = strstr(steps, key))) {
    steps += strlen(key);
    if (names.length) gw_text_add_char(&names, ' ');
    gw_text_add_bytes(&names, steps, strcspn(steps, "\""));
  }
  return gw_text_string(&names);
}

const char *replaced(const char *text, const char *part, const char *replacement) {
  gw_text out = {.arena = test_arena};
  for (size_t length = strlen(part); *text;) {
    bool found = *text == *part && strncmp(text, part, length) == 0;
    gw_text_add_bytes(&out, found ? replacement : text, found ? strlen(replacement) : 1);
    text += found ? length : 1;
  }
  return gw_text_string(&out);
}

void write_json(const char *name, const char *text) {
  test_write_file(test_scratch_path(name), replaced(text, "'", "\""), strlen(text));
}
