/* graphwalker-mcp: reads the flags, opens the store and serves. */
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "config.h"
#include "mcp/serve.h"

enum { EXIT_USAGE = 2, MIB = 1024 * 1024, MOST_MIB = 1024, MOST_SECONDS = 1000000000 };

typedef struct {
  gw_store_options store;
  gw_serve_options serve;
} settings;

static const struct option flags[] = {{"db", required_argument, NULL, 'f'},
                                      {"draft-idle", required_argument, NULL, 'i'},
                                      {"max-drafts", required_argument, NULL, 'd'},
                                      {"max-executions", required_argument, NULL, 'x'},
                                      {"max-vertices", required_argument, NULL, 'v'},
                                      {"max-edges", required_argument, NULL, 'e'},
                                      {"max-message", required_argument, NULL, 'm'},
                                      {"kept-steps", required_argument, NULL, 'k'},
                                      {"lock-wait", required_argument, NULL, 'l'},
                                      {"reply-timeout", required_argument, NULL, 'r'},
                                      {"help", no_argument, NULL, 'h'},
                                      {"version", no_argument, NULL, 'V'},
                                      {0}};

static settings default_settings(void) {
  return (settings){gw_store_defaults(),
                    {.max_message = (size_t)64 * MIB, .reply_timeout_ms = 60000}};
}

static void print_help(void) {
  settings usual = default_settings();
  printf(
      "Usage: " PACKAGE_NAME
      " [OPTION]...\n"
      "Model-based testing for an MCP client, which starts this program and talks to it on\n"
      "standard input and output.\n\n"
      "  --db FILE                keep drafts and executions in this SQLite file, not in memory\n"
      "  --draft-idle SECONDS     release a draft that is unused this long (%g)\n"
      "  --max-drafts N           drafts held at once (%u)\n"
      "  --max-executions N       executions held at once (%u)\n"
      "  --max-vertices N         vertices in a draft (%u)\n"
      "  --max-edges N            edges in a draft (%u)\n"
      "  --max-message MIB        size of one message from the client (%zu)\n"
      "  --kept-steps N           steps remembered of each execution, without --db (%u)\n"
      "  --lock-wait SECONDS      wait this long for another program's lock on FILE (%g)\n"
      "  --reply-timeout SECONDS  stop if the client reads nothing this long; 0 for never (%g)\n"
      "  -h, --help               show this help\n"
      "  -V, --version            show the version\n",
      (double)usual.store.draft_idle_ms / 1000, usual.store.max_drafts, usual.store.max_executions,
      usual.store.max_vertices, usual.store.max_edges, usual.serve.max_message / MIB,
      usual.store.kept_steps, (double)usual.store.lock_wait_ms / 1000,
      (double)usual.serve.reply_timeout_ms / 1000);
}

static _Noreturn void exit_for_usage(void) {
  fputs("Try '" PACKAGE_NAME " --help'.\n", stderr);
  exit(EXIT_USAGE);
}

static double read_number(const char *flag, bool whole, double least, double most) {
  char *end;
  double number = strtod(optarg, &end);
  if (end > optarg && !*end && number >= least && number <= most &&
      (!whole || number == trunc(number)))
    return number;
  fprintf(stderr, PACKAGE_NAME ": --%s needs a %snumber from %.10g to %.10g, not '%s'\n", flag,
          whole ? "whole " : "", least, most, optarg);
  exit_for_usage();
}

static uint32_t read_count(const char *flag) {
  return (uint32_t)read_number(flag, true, 1, INT32_MAX);
}

static int64_t read_ms(const char *flag, double least_seconds) {
  return (int64_t)ceil(1000 * read_number(flag, false, least_seconds, MOST_SECONDS));
}

static void apply_flag(settings *chosen, int letter, const char *flag) {
  switch (letter) {
    case 'f':
      chosen->store.path = optarg;
      break;
    case 'i':
      chosen->store.draft_idle_ms = read_ms(flag, 0.001);
      break;
    case 'd':
      chosen->store.max_drafts = read_count(flag);
      break;
    case 'x':
      chosen->store.max_executions = read_count(flag);
      break;
    case 'v':
      chosen->store.max_vertices = read_count(flag);
      break;
    case 'e':
      chosen->store.max_edges = read_count(flag);
      break;
    case 'm':
      chosen->serve.max_message = (size_t)read_number(flag, true, 1, MOST_MIB) * MIB;
      break;
    case 'k':
      chosen->store.kept_steps = read_count(flag);
      break;
    case 'l':
      chosen->store.lock_wait_ms = read_ms(flag, 0);
      break;
    case 'r':
      chosen->serve.reply_timeout_ms = read_ms(flag, 0);
      break;
    case 'h':
      print_help();
      exit(EXIT_SUCCESS);
    case 'V':
      puts(PACKAGE_STRING);
      exit(EXIT_SUCCESS);
    default:
      exit_for_usage();
  }
}

static settings read_flags(int argc, char **argv) {
  settings chosen = default_settings();
  for (int letter, index = 0; (letter = getopt_long(argc, argv, "hV", flags, &index)) != -1;)
    apply_flag(&chosen, letter, flags[index].name);
  if (optind == argc) return chosen;
  fprintf(stderr, PACKAGE_NAME ": unexpected argument '%s'; a model is given through a tool\n",
          argv[optind]);
  exit_for_usage();
}

int main(int argc, char **argv) {
  settings chosen = read_flags(argc, argv);
  gw_error err;
  gw_store *store = gw_store_open(&chosen.store, &err);
  if (store && isatty(STDIN_FILENO))
    fputs(PACKAGE_NAME
          ": waiting for an MCP client's messages on standard input; "
          "Ctrl-D ends it, and --help says more\n",
          stderr);
  bool ok = store && gw_serve(store, &chosen.serve, &err);
  gw_error unsettled;
  if (store && !gw_store_settle(store, &unsettled))
    fprintf(stderr, PACKAGE_NAME ": warning: %s\n", unsettled.message);
  gw_store_close(store);
  if (!ok) fprintf(stderr, PACKAGE_NAME ": %s\n", err.message);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
