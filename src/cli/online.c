/* graphwalker online */
#include <strings.h>

#include "cli/console.h"
#include "cli/models.h"
#include "cli/requests.h"
#include "cli/signals.h"
#include "cli/walking.h"
#include "rest/calls.h"

enum { DEFAULT_PORT = 8887, LOOK_FOR_SIGNALS_MS = 100 };

static const gw_option service_option = {"service", "s", {"RESTFUL"}, "Required, as in Java."};
static const gw_option port_option = {"port", "p", {"N"}, "0 takes a free one. Default: 8887."};
static const gw_option host_option = {
    "host", "", {"ADDRESS"}, "Where to listen, such as 0.0.0.0. Default: loopback."};
static const gw_option allow_host_option = {
    "allow-host", "", {"NAME"}, "A name that clients use for it. May be repeated."};
static const gw_option seed_option = {
    "seed", "", {"N"}, "Repeat a walk. 0 means the file's or a new seed."};
static const gw_option patience_option = {
    "patience", "", {"N"}, "Steps to wait for setData; 0 is for ever. Default: 500."};

typedef struct {
  gw_service service;
  gw_rest rest;
} server;

static void print_warnings(const gw_service *service) {
  const char *warning = service->store ? gw_store_take_warning(service->store) : NULL;
  if (warning) gw_service_warn(service, "%s", warning);
  gw_print_warnings(service, true);
}

static void handle(void *context, const gw_http_request *request, gw_http_reply *reply) {
  server *s = context;
  gw_service service = s->service;
  service.arena = reply->body.arena;
  service.warnings = &(gw_strings){0};
  gw_task_begin();
  gw_rest_answer(&service, &s->rest, request, reply);
  gw_console_end_status();
  print_warnings(&service);
}

static bool goes_on(void *unused) {
  (void)unused;
  return !gw_stop_requested();
}

static bool read_options(const gw_invocation *call, gw_rest *rest, gw_http_options *http,
                         gw_error *err) {
  const char *kind = gw_option_value(call, &service_option);
  if (!kind || strcasecmp(kind, "RESTFUL") != 0)
    return gw_fail(err, GW_INVALID_INPUT,
                   "give -s RESTFUL; there is no WebSocket service, which is Java's default");
  gw_walk_request *request = &rest->request;
  uint64_t port = DEFAULT_PORT;
  bool skip_blocked = true;
  if (!gw_option_number(call, &port_option, UINT16_MAX, &port, err) ||
      !gw_option_number(call, &seed_option, UINT64_MAX, &request->seed, err) ||
      !gw_option_number(call, &patience_option, UINT32_MAX, &request->patience, err) ||
      !gw_option_truth(call, &gw_blocked_option, &skip_blocked, err))
    return false;
  request->has_seed = request->seed != 0;
  request->has_patience = gw_option_given(call, &patience_option);
  request->walk_blocked = !skip_blocked;
  request->global_data = gw_option_value(call, &gw_global_data_option);
  rest->style = (gw_step_style){.verbose = gw_option_given(call, &gw_verbose_option),
                                .unvisited = gw_option_given(call, &gw_unvisited_option),
                                .as_rest = true};
  http->port = (uint16_t)port;
  http->host = gw_option_value(call, &host_option);
  http->names = gw_option_values(call, &allow_host_option);
  return true;
}

static bool load_models(const gw_invocation *call, server *s, gw_error *err) {
  if (!gw_model_files(call).count) return true;
  gw_invocation as_in_java = *call;
  as_in_java.arguments.capacity = 0; /* It only borrows them. */
  GW_PUSH(call->arena, &as_in_java.arguments, (gw_argument){&gw_dialect_option, {"javascript"}});
  const gw_document *document = gw_models_load(&as_in_java, NULL, err);
  const char *start = gw_option_value(call, &gw_start_option);
  return document &&
         gw_print_warnings(&s->service, gw_rest_load(&s->service, &s->rest, document, start, err));
}

static bool open_store(const gw_invocation *call, gw_service *service, gw_error *err) {
  gw_store_options settings = gw_store_defaults();
  settings.path = gw_option_value(call, &gw_record_option);
  return !settings.path || (service->store = gw_store_open(&settings, err));
}

static void serve(gw_http *http) {
  gw_signals_catch(true);
  gw_observer observer = gw_cancel_on_stop();
  gw_task_observe(&observer);
  const char *address = gw_http_address(http);
  gw_print_line("Try %s/graphwalker/hasNext or %s/graphwalker/getNext", address, address);
  gw_print_line("Press Control+C to end...");
  gw_console_flush(&(gw_error){0});
  gw_print_aside("INFO: [HttpServer] Started."); /* AltWalker waits for these words. */
  gw_http_serve(http);
  gw_task_unobserve(&observer);
  gw_task_begin(); /* A cancelled task could not close the run. */
}

static gw_exit run(const gw_invocation *call, gw_error *err) {
  server s = {.service = *gw_command_service(call)};
  gw_http_options options = {
      .handle = handle, .tick = goes_on, .tick_ms = LOOK_FOR_SIGNALS_MS, .context = &s};
  gw_http *http = NULL;
  bool started = read_options(call, &s.rest, &options, err) && load_models(call, &s, err) &&
                 (http = gw_http_listen(&options, err)) && open_store(call, &s.service, err);
  if (started) serve(http);
  gw_http_close(http);
  gw_rest_close(&s.service, &s.rest);
  print_warnings(&s.service);
  gw_store_close(s.service.store);
  gw_signals_pass_on();
  return started ? GW_EXIT_SUCCESS : GW_EXIT_TROUBLE;
}

const gw_command gw_online_command = {
    "online", "-s RESTFUL [OPTION]... [FILE]...",
    "Serve steps over HTTP, as GraphWalker for Java does.",
    (const gw_option *const[]){&service_option, &port_option, &host_option, &allow_host_option,
                               &gw_model_and_generator_option, &seed_option, &gw_start_option,
                               &gw_global_data_option, &gw_blocked_option, &patience_option,
                               &gw_verbose_option, &gw_unvisited_option, &gw_record_option, NULL},
    run};
