/* graphwalker watch */
#include "cli/console.h"
#include "cli/requests.h"
#include "cli/signals.h"
#include "rest/watcher.h"

enum { LOOK_FOR_SIGNALS_MS = 100 };

static const gw_option port_option = {"port", "p", {"N"}, "Default: any that is free."};

static bool goes_on(void *unused) {
  (void)unused;
  return !gw_stop_requested();
}

static void serve(gw_http *http, const gw_watch *watcher) {
  gw_signals_catch(true);
  gw_observer observer = gw_cancel_on_stop();
  gw_task_observe(&observer);
  gw_print_line("%s/%s/", gw_http_address(http), watcher->secret);
  gw_console_flush(&(gw_error){0});
  gw_print_note("watching %s; open that address, and press Control+C to end", watcher->path);
  gw_http_serve(http);
  gw_task_unobserve(&observer);
}

static gw_exit run(const gw_invocation *call, gw_error *err) {
  gw_strings databases;
  uint64_t port = 0;
  if (!gw_option_number(call, &port_option, UINT16_MAX, &port, err) ||
      !gw_databases_named(call, &databases, err))
    return GW_EXIT_TROUBLE;
  if (databases.count > 1) {
    gw_fail(err, GW_INVALID_INPUT, "give one database; 'graphwalker report' merges several");
    return GW_EXIT_TROUBLE;
  }
  gw_watch watcher;
  if (!gw_watch_start(&watcher, call->arena, databases.items[0], err)) return GW_EXIT_TROUBLE;
  gw_http_options options = {.port = (uint16_t)port,
                             .allows_links = true,
                             .handle = gw_watch_answer,
                             .tick = goes_on,
                             .tick_ms = LOOK_FOR_SIGNALS_MS,
                             .context = &watcher};
  gw_http *http = gw_http_listen(&options, err);
  if (!http) return GW_EXIT_TROUBLE;
  serve(http, &watcher);
  gw_http_close(http);
  gw_signals_pass_on();
  return GW_EXIT_SUCCESS;
}

const gw_command gw_watch_command = {"watch", "[OPTION]... DATABASE",
                                     "Show the report of a database in a browser, live.",
                                     (const gw_option *const[]){&port_option, NULL}, run};
