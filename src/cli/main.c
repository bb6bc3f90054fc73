/* graphwalker: walks, checks and converts models from a shell, over the server's own layers. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/console.h"
#include "config.h"
#include "graphwalker/json.h"

static const gw_command *const commands[] = {
    &gw_run_command,          &gw_offline_command, &gw_online_command,  &gw_suite_command,
    &gw_check_command,        &gw_verify_command,  &gw_convert_command, &gw_methods_command,
    &gw_requirements_command, &gw_source_command,  &gw_report_command,  &gw_watch_command,
    &gw_prune_command,
};

static const char *started_as;

static void print_help(FILE *stream) {
  fputs(
      "Usage: graphwalker COMMAND [OPTION]... [FILE]...\n"
      "Model-based testing on GraphWalker's JSON and yEd models.\n\nCommands:\n",
      stream);
  for (size_t i = 0; i < GW_COUNT(commands); i++)
    fprintf(stream, "  %-14s %s\n", commands[i]->name, commands[i]->summary);
  fputs(
      "\nOptions:\n"
      "  -h, --help     Show this help, or after a command that command's.\n"
      "  -v, --version  Show the version.\n\n"
      "Example:\n  graphwalker offline -m login.json 'quick_random(edge_coverage(100))'\n",
      stream);
}

static bool is_option(const char *word, const char *short_form, const char *long_form) {
  return strcmp(word, short_form) == 0 || strcmp(word, long_form) == 0;
}

/* Scripts for the other GraphWalkers pass `--debug` or `--debug LEVEL`. There is no log here. */
static char **skip_debug_option(char **words) {
  static const char *const levels[] = {"off", "error", "warn", "info", "debug", "trace", "all"};
  if (!*words || !is_option(*words, "-d", "--debug")) return words;
  for (size_t i = 0; words[1] && i < GW_COUNT(levels); i++)
    if (strcasecmp(words[1], levels[i]) == 0) return words + 2;
  return words + 1;
}

static gw_exit invoke(const gw_command *command, int count, char **words, gw_arena *arena,
                      gw_error *err) {
  gw_invocation call = {.arena = arena,
                        .program = gw_format(arena, "graphwalker %s", command->name),
                        .started_as = started_as,
                        .options = command->options};
  if (!gw_options_parse(&call, count, words, err)) return GW_EXIT_TROUBLE;
  if (!call.wants_help) return command->run(&call, err);
  printf("Usage: %s %s\n%s\n\nOptions:\n", call.program, command->synopsis, command->summary);
  gw_options_print(&call);
  return GW_EXIT_SUCCESS;
}

static gw_exit run_command(int count, char **words, gw_arena *arena, gw_error *err) {
  for (size_t i = 0; i < GW_COUNT(commands); i++) {
    if (strcasecmp(*words, commands[i]->name) != 0) continue;
    gw_exit status = invoke(commands[i], count, words, arena, err);
    /* AltWalker shows its user the line that follows these words. */
    if (commands[i] == &gw_online_command && status != GW_EXIT_SUCCESS)
      gw_print_aside("An error occurred when running command: online");
    return status;
  }
  gw_error_set(err, GW_INVALID_INPUT, "unknown command '%s'; see 'graphwalker --help'", *words);
  return GW_EXIT_TROUBLE;
}

static gw_exit run(int count, char **words, gw_arena *arena, gw_error *err) {
  if (!*words) {
    print_help(stderr);
    return GW_EXIT_TROUBLE;
  }
  if (is_option(*words, "-h", "--help") || strcmp(*words, "help") == 0)
    print_help(stdout);
  else if (is_option(*words, "-v", "--version"))
    puts("graphwalker version: " PACKAGE_VERSION); /* AltWalker reads what follows the colon. */
  else
    return run_command(count, words, arena, err);
  return GW_EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  if (argc < 1) return GW_EXIT_TROUBLE;
  started_as = argv[0];
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  /* AltWalker runs this program as `gw`, and takes any byte on standard error for a failure. */
  const char *slash = strrchr(argv[0], '/');
  if (strcmp(slash ? slash + 1 : argv[0], "gw") == 0 && !isatty(STDERR_FILENO))
    gw_console_mute_notes();

  gw_arena arena = {0};
  gw_json_use(&arena);
  gw_error err = {0};
  char **words = skip_debug_option(argv + 1);
  gw_console_show_progress();
  gw_exit status = run(argc - (int)(words - argv), words, &arena, &err);
  gw_console_end_status();
  if (!gw_console_flush(&err)) status = GW_EXIT_TROUBLE;
  if (status != GW_EXIT_SUCCESS && *err.message) gw_print_error("%s", err.message);
  gw_arena_free(&arena);
  return (int)status;
}
