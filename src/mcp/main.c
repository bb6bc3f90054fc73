/* graphwalker-mcp: reads the flags, opens the store and serves. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "config.h"
#include "graphwalker/options.h"
#include "mcp/serve.h"
#include "service/root.h"

enum { EXIT_USAGE = 2, MIB = 1024 * 1024, USUAL_MIB = 64, MOST_MIB = 1024 };
enum { USUAL_REPLY_TIMEOUT_MS = 60000 };

typedef struct {
  gw_store_options store;
  gw_serve_options serve;
  const char *root;
} settings;

static const gw_option database_option = {
    "db", "", {"FILE"}, "Keep drafts and executions in this SQLite file, not in memory."};
static const gw_option root_option = {
    "root", "", {"DIR"}, "Let tools read and write files in this folder."};
static const gw_option version_option = {"version", "V", {0}, "Show the version."};

/* An option that sets a count or a time, and where that goes. */
typedef struct {
  gw_option option;
  uint32_t *count, most;
  int64_t *ms, least_ms;
} limit;

static const gw_option *with_default(gw_arena *arena, limit *it) {
  double usual = it->count ? *it->count : (double)*it->ms / 1000;
  it->option.help = gw_format(arena, "%s (%.10g)", it->option.help, usual);
  return &it->option;
}

static bool read_limit(const gw_invocation *call, const limit *it, gw_error *err) {
  if (it->ms) return gw_option_seconds(call, &it->option, it->least_ms, it->ms, err);
  return gw_option_count(call, &it->option, it->most ? it->most : INT32_MAX, it->count, err);
}

static bool refuse_plain_arguments(const gw_invocation *call, gw_error *err) {
  for (uint32_t i = 0; i < call->arguments.count; i++)
    if (!call->arguments.items[i].option)
      return gw_fail(err, GW_INVALID_INPUT,
                     "unexpected argument '%s'; a model is given through a tool",
                     call->arguments.items[i].values[0]);
  return true;
}

static void print_help(const gw_invocation *call) {
  puts("Usage: " PACKAGE_NAME
       " [OPTION]...\n"
       "Model-based testing for an MCP client, which starts this program and talks to it on\n"
       "standard input and output.\n\nOptions, with their defaults:");
  gw_options_print(call);
}

typedef enum { SERVE, DONE, BAD_USAGE } next_action;

static next_action read_flags(int argc, char **argv, gw_arena *arena, settings *chosen,
                              gw_error *err) {
  gw_store_options *store = &chosen->store;
  uint32_t message_mib = USUAL_MIB;
  limit limits[] = {
      {{"draft-idle", "", {"SECONDS"}, "Release a draft that is unused this long."},
       .ms = &store->draft_idle_ms,
       .least_ms = 1},
      {{"max-drafts", "", {"N"}, "Drafts held at once."}, .count = &store->max_drafts},
      {{"max-executions", "", {"N"}, "Executions held at once."}, .count = &store->max_executions},
      {{"max-vertices", "", {"N"}, "Vertices in a draft."}, .count = &store->max_vertices},
      {{"max-edges", "", {"N"}, "Edges in a draft."}, .count = &store->max_edges},
      {{"max-message", "", {"MIB"}, "Size of one message from the client."},
       .count = &message_mib,
       .most = MOST_MIB},
      {{"kept-steps", "", {"N"}, "Steps remembered of each execution, without --db."},
       .count = &store->kept_steps},
      {{"lock-wait", "", {"SECONDS"}, "Wait this long for another program's lock on FILE."},
       .ms = &store->lock_wait_ms},
      {{"reply-timeout",
        "",
        {"SECONDS"},
        "Stop if the client reads nothing this long; 0 for never."},
       .ms = &chosen->serve.reply_timeout_ms}};
  GW_LIST(const gw_option *) options = {0};
  GW_PUSH(arena, &options, &database_option);
  GW_PUSH(arena, &options, &root_option);
  for (size_t i = 0; i < GW_COUNT(limits); i++)
    GW_PUSH(arena, &options, with_default(arena, &limits[i]));
  GW_PUSH(arena, &options, &version_option);
  GW_PUSH(arena, &options, NULL);

  gw_invocation call = {.arena = arena, .program = PACKAGE_NAME, .options = options.items};
  if (!gw_options_parse(&call, argc, argv, err)) return BAD_USAGE;
  if (call.wants_help) {
    print_help(&call);
    return DONE;
  }
  if (gw_option_given(&call, &version_option)) {
    puts(PACKAGE_STRING);
    return DONE;
  }
  for (size_t i = 0; i < GW_COUNT(limits); i++)
    if (!read_limit(&call, &limits[i], err)) return BAD_USAGE;
  store->path = gw_option_value(&call, &database_option);
  chosen->root = gw_option_value(&call, &root_option);
  chosen->serve.max_message = (size_t)message_mib * MIB;
  return refuse_plain_arguments(&call, err) ? SERVE : BAD_USAGE;
}

int main(int argc, char **argv) {
  settings chosen = {.store = gw_store_defaults(),
                     .serve.reply_timeout_ms = USUAL_REPLY_TIMEOUT_MS};
  gw_arena arena = {0};
  gw_error err;
  next_action action = read_flags(argc, argv, &arena, &chosen, &err);
  gw_arena_free(&arena);
  if (action == BAD_USAGE) fprintf(stderr, PACKAGE_NAME ": %s\n", err.message);
  if (action != SERVE) return action == DONE ? EXIT_SUCCESS : EXIT_USAGE;

  gw_root *root = chosen.root ? gw_root_open(chosen.root, &err) : NULL;
  chosen.serve.root = root;
  gw_store *store = root || !chosen.root ? gw_store_open(&chosen.store, &err) : NULL;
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
  gw_root_close(root);
  if (!ok) fprintf(stderr, PACKAGE_NAME ": %s\n", err.message);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
