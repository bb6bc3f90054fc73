#include "rest/http.h"

#include "config.h"

#ifdef GW_LIBEVENT
#include <dlfcn.h>
#include <errno.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/listener.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>

#include "graphwalker/clock.h"
#include "graphwalker/json.h"
#include "rest/origin.h"

/* clang-format off */
#define FUNCTIONS(X) \
  X(bufferevent_get_input) X(bufferevent_getfd) X(bufferevent_set_timeouts) \
  X(bufferevent_socket_new) X(evbuffer_add) X(evbuffer_add_cb) X(evbuffer_get_length) \
  X(evbuffer_pullup) X(evbuffer_remove_cb) X(evconnlistener_disable) X(evconnlistener_enable) \
  X(evconnlistener_get_fd) X(evconnlistener_new_bind) X(evconnlistener_set_error_cb) X(event_add) \
  X(event_base_dispatch) X(event_base_free) X(event_base_loopbreak) X(event_base_new_with_config) \
  X(event_config_avoid_method) X(event_config_free) X(event_config_new) X(event_free) X(event_new) \
  X(evhttp_add_header) X(evhttp_bind_listener) X(evhttp_connection_get_bufferevent) \
  X(evhttp_find_header) X(evhttp_free) X(evhttp_new) X(evhttp_request_get_command) \
  X(evhttp_request_get_connection) X(evhttp_request_get_evhttp_uri) \
  X(evhttp_request_get_input_buffer) X(evhttp_request_get_input_headers) \
  X(evhttp_request_get_output_buffer) X(evhttp_request_get_output_headers) X(evhttp_send_reply) \
  X(evhttp_set_allowed_methods) X(evhttp_set_bevcb) X(evhttp_set_gencb) X(evhttp_set_max_body_size) \
  X(evhttp_set_max_headers_size) X(evhttp_set_timeout_tv) X(evhttp_uri_get_path) \
  X(evhttp_uri_get_query)
/* clang-format on */

#define MEMBER(name) __typeof__(name) *(name);
static struct { FUNCTIONS(MEMBER) } lib;

/* By descriptor: when the request that is arriving must be whole, or 0. It is not the server's,
 * because a buffer's callback gets only its connection. */
static struct {
  int64_t *ms;
  size_t count;
} deadlines;

struct gw_http {
  gw_arena arena, scratch;
  gw_http_options options;
  gw_origin_policy policy;
  const char *address;
  struct event_base *base;
  struct evhttp *http;
  struct event *timer;
  GW_LIST(struct evconnlistener *) listeners;
};

static bool load_library(gw_error *err) {
  void *library = dlopen(GW_LIBEVENT, RTLD_LAZY);
#define FIND(name) &&(*(void **)&lib.name = dlsym(library, #name))
  return (library FUNCTIONS(FIND)) ||
         gw_fail(err, GW_INVALID_INPUT, "cannot load the HTTP library: %s; install libevent",
                 dlerror());
}

static void *allocated(void *pointer) {
  if (!pointer) gw_out_of_memory();
  return pointer;
}

/* Slow clients. libevent limits only the silence between two bytes. */

static struct timeval duration(int64_t ms) {
  return (struct timeval){.tv_sec = (time_t)(ms / 1000),
                          .tv_usec = (suseconds_t)(ms % 1000 * 1000)};
}

static int64_t *deadline_of(struct bufferevent *connection) {
  size_t descriptor = (size_t)lib.bufferevent_getfd(connection);
  if (descriptor >= deadlines.count) {
    deadlines.count = 2 * descriptor + 1;
    deadlines.ms = allocated(realloc(deadlines.ms, deadlines.count * sizeof *deadlines.ms));
  }
  return &deadlines.ms[descriptor];
}

static void wait_for_input(struct bufferevent *connection, int64_t ms) {
  struct timeval reading = duration(ms > 0 ? ms : 1), writing = duration(GW_HTTP_IDLE_MS);
  lib.bufferevent_set_timeouts(connection, &reading, &writing);
}

static void on_input(struct evbuffer *input, const struct evbuffer_cb_info *change,
                     void *connection) {
  (void)input;
  if (!change->n_added) return;
  int64_t now = gw_steady_ms(), *deadline = deadline_of(connection);
  if (!*deadline) *deadline = now + GW_HTTP_REQUEST_MS;
  *deadline += (int64_t)(change->n_added / GW_HTTP_BYTES_PER_MS);
  /* What came fast earns no time for silence. */
  if (*deadline > now + GW_HTTP_REQUEST_MS) *deadline = now + GW_HTTP_REQUEST_MS;
  wait_for_input(connection, *deadline - now);
}

/* Only now has the connection its descriptor, which an earlier one may have had. */
static void on_first_input(struct evbuffer *input, const struct evbuffer_cb_info *change,
                           void *connection) {
  *deadline_of(connection) = 0;
  lib.evbuffer_remove_cb(input, on_first_input, connection);
  allocated(lib.evbuffer_add_cb(input, on_input, connection));
  on_input(input, change, connection);
}

static struct bufferevent *new_connection(struct event_base *base, void *unused) {
  (void)unused;
  struct bufferevent *connection =
      allocated(lib.bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE));
  allocated(lib.evbuffer_add_cb(lib.bufferevent_get_input(connection), on_first_input, connection));
  return connection;
}

static void await_next_request(struct evhttp_request *last) {
  struct bufferevent *connection =
      lib.evhttp_connection_get_bufferevent(lib.evhttp_request_get_connection(last));
  *deadline_of(connection) = 0;
  wait_for_input(connection, GW_HTTP_IDLE_MS);
}

/* Requests */

static const char *or_empty(const char *text) { return text ? text : ""; }

static gw_http_request read_request(struct evhttp_request *in) {
  enum evhttp_cmd_type method = lib.evhttp_request_get_command(in);
  const struct evhttp_uri *uri = lib.evhttp_request_get_evhttp_uri(in);
  struct evbuffer *body = lib.evhttp_request_get_input_buffer(in);
  size_t size = lib.evbuffer_get_length(body);
  return (gw_http_request){.method = method == EVHTTP_REQ_GET    ? "GET"
                                     : method == EVHTTP_REQ_POST ? "POST"
                                     : method == EVHTTP_REQ_PUT  ? "PUT"
                                                                 : "",
                           .path = or_empty(lib.evhttp_uri_get_path(uri)),
                           .query = or_empty(lib.evhttp_uri_get_query(uri)),
                           .body = size ? allocated(lib.evbuffer_pullup(body, -1)) : "",
                           .body_size = size};
}

static void send_reply(struct evhttp_request *to, const gw_http_reply *reply) {
  struct evkeyvalq *headers = lib.evhttp_request_get_output_headers(to);
  lib.evhttp_add_header(headers, "Content-Type", reply->content_type);
  lib.evhttp_add_header(headers, "X-Content-Type-Options", "nosniff");
  for (uint32_t i = 0; i < reply->headers.count; i++)
    lib.evhttp_add_header(headers, reply->headers.items[i].name, reply->headers.items[i].value);
  if (lib.evhttp_request_get_command(to) != EVHTTP_REQ_HEAD &&
      lib.evbuffer_add(lib.evhttp_request_get_output_buffer(to), gw_text_string(&reply->body),
                       reply->body.length) != 0)
    gw_out_of_memory();
  lib.evhttp_send_reply(to, (int)reply->status, NULL, NULL);
}

static void on_request(struct evhttp_request *in, void *context) {
  gw_http *server = context;
  gw_arena *before = gw_json_use(&server->scratch);
  gw_http_reply reply = {.status = GW_HTTP_OK,
                         .content_type = "text/plain;charset=UTF-8",
                         .body = {.arena = &server->scratch}};
  const struct evkeyvalq *headers = lib.evhttp_request_get_input_headers(in);
  const char *refusal = gw_origin_refusal(
      &server->policy, (gw_origin_headers){lib.evhttp_find_header(headers, "Host"),
                                           lib.evhttp_find_header(headers, "Origin"),
                                           lib.evhttp_find_header(headers, "Sec-Fetch-Site")});
  if (refusal) {
    reply.status = GW_HTTP_FORBIDDEN;
    gw_text_add_format(&reply.body, "%s\n", refusal);
  } else {
    gw_http_request request = read_request(in);
    server->options.handle(server->options.context, &request, &reply);
  }
  await_next_request(in);
  send_reply(in, &reply);
  gw_json_use(before);
  gw_arena_reset(&server->scratch);
}

/* Listening */

/* With no descriptor left, accepting at once would fail again for ever. The next tick goes on. */
static void pause_accepting(struct evconnlistener *listener, void *unused) {
  (void)unused;
  lib.evconnlistener_disable(listener);
}

static void on_tick(evutil_socket_t descriptor, short events, void *context) {
  (void)descriptor, (void)events;
  gw_http *server = context;
  for (uint32_t i = 0; i < server->listeners.count; i++)
    lib.evconnlistener_enable(server->listeners.items[i]);
  if (!server->options.tick(server->options.context)) lib.event_base_loopbreak(server->base);
}

static void note_address(gw_http *server, int descriptor) {
  struct sockaddr_storage bound;
  socklen_t size = sizeof bound;
  char host[2 * INET6_ADDRSTRLEN] = "", port[sizeof "65535"] = ""; /* With room for a zone. */
  getsockname(descriptor, (struct sockaddr *)&bound, &size);
  getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
              NI_NUMERICHOST | NI_NUMERICSERV);
  server->policy.beyond_loopback |= !gw_is_loopback_address(host);
  if (server->address) return;
  server->options.port = (uint16_t)strtol(port, NULL, 10);
  server->address = strchr(host, ':') ? gw_format(&server->arena, "http://[%s]:%s", host, port)
                                      : gw_format(&server->arena, "http://%s:%s", host, port);
}

static bool listen_at(gw_http *server, const struct addrinfo *place) {
  struct evconnlistener *listener = lib.evconnlistener_new_bind(
      server->base, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE,
      SOMAXCONN, place->ai_addr, (int)place->ai_addrlen);
  if (!listener) return false;
  int descriptor = lib.evconnlistener_get_fd(listener);
  /* Connections inherit this. Without it the end of a long reply waits for a delayed ACK. */
  setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  allocated(lib.evhttp_bind_listener(server->http, listener));
  lib.evconnlistener_set_error_cb(listener, pause_accepting);
  GW_PUSH(&server->arena, &server->listeners, listener);
  note_address(server, descriptor);
  return true;
}

static bool listen_on(gw_http *server, const char *host, gw_error *err) {
  const char *port = gw_format(&server->arena, "%u", (unsigned)server->options.port);
  struct addrinfo *places, wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
  int failure = getaddrinfo(host, port, &wanted, &places);
  if (failure)
    return gw_fail(err, GW_INVALID_INPUT, "cannot listen on '%s': %s", host, gai_strerror(failure));
  bool listens = listen_at(server, places);
  if (!listens)
    gw_error_set(err, GW_INVALID_INPUT, "cannot listen on port %s of %s: %s; choose another", port,
                 host, strerror(errno));
  freeaddrinfo(places);
  return listens;
}

/* With few connections poll is fastest: epoll needs four more system calls for each request. */
static struct event_base *new_base(void) {
  struct event_config *config = allocated(lib.event_config_new());
  lib.event_config_avoid_method(config, "epoll");
  struct event_base *base = allocated(lib.event_base_new_with_config(config));
  lib.event_config_free(config);
  return base;
}

gw_http *gw_http_listen(const gw_http_options *options, gw_error *err) {
  if (!load_library(err)) return NULL;
  gw_http *server = allocated(calloc(1, sizeof *server));
  server->options = *options;
  server->policy = (gw_origin_policy){.names = {options->names.items, options->names.count, 0},
                                      .allows_links = options->allows_links};
  if (options->host) GW_PUSH(&server->arena, &server->policy.names, options->host);
  server->base = new_base();
  server->http = allocated(lib.evhttp_new(server->base));
  server->timer = allocated(lib.event_new(server->base, -1, EV_PERSIST, on_tick, server));
  struct timeval idle = duration(GW_HTTP_IDLE_MS), tick = duration(options->tick_ms);
  lib.event_add(server->timer, &tick);
  lib.evhttp_set_timeout_tv(server->http, &idle);
  lib.evhttp_set_max_headers_size(server->http, GW_HTTP_MAX_HEAD);
  lib.evhttp_set_max_body_size(server->http, GW_HTTP_MAX_BODY);
  lib.evhttp_set_allowed_methods(server->http, UINT16_MAX);
  lib.evhttp_set_bevcb(server->http, new_connection, NULL);
  lib.evhttp_set_gencb(server->http, on_request, server);
  if (!listen_on(server, options->host ? options->host : "127.0.0.1", err)) {
    gw_http_close(server);
    return NULL;
  }
  /* Some clients try only this for `localhost`, and some machines lack it. */
  if (!options->host) listen_on(server, "::1", &(gw_error){0});
  return server;
}

const char *gw_http_address(const gw_http *server) { return server->address; }

void gw_http_serve(gw_http *server) { lib.event_base_dispatch(server->base); }

void gw_http_close(gw_http *server) {
  if (!server) return;
  lib.event_free(server->timer);
  lib.evhttp_free(server->http);
  lib.event_base_free(server->base);
  gw_arena_free(&server->scratch);
  gw_arena_free(&server->arena);
  free(server);
}

#else

gw_http *gw_http_listen(const gw_http_options *options, gw_error *err) {
  (void)options;
  gw_error_set(err, GW_INVALID_INPUT,
               "this program was built without libevent, so it cannot serve HTTP; install that "
               "library's headers (libevent-dev), and configure and build again");
  return NULL;
}

const char *gw_http_address(const gw_http *server) {
  (void)server;
  return "";
}

void gw_http_serve(gw_http *server) { (void)server; }

void gw_http_close(gw_http *server) { (void)server; }
#endif
