/* A small HTTP server on one thread, over libevent. That library is loaded by gw_http_listen, so
 * that no other command pays for it.
 *
 * The handler sees only whole requests that are within the limits and pass origin.h. A client that
 * is slow or sends rubbish is refused, and holds up no other. The caller must ignore SIGPIPE. */
#ifndef GW_HTTP_H
#define GW_HTTP_H
#include "graphwalker/error.h"
#include "graphwalker/text.h"

enum {
  GW_HTTP_MAX_HEAD = 1 << 20,  /* A path may hold a script, or a whole stack trace. */
  GW_HTTP_MAX_BODY = 64 << 20, /* A model of some 100,000 elements. */
  GW_HTTP_REQUEST_MS = 5000,   /* From a request's first byte to its last, */
  GW_HTTP_BYTES_PER_MS = 100,  /* with more time for a long one. */
  GW_HTTP_IDLE_MS = 600000,    /* Between requests a test may be busy with a slow step. */
};

typedef enum {
  GW_HTTP_OK = 200,
  GW_HTTP_NO_CONTENT = 204,
  GW_HTTP_BAD_REQUEST = 400,
  GW_HTTP_FORBIDDEN = 403,
  GW_HTTP_NOT_FOUND = 404,
  GW_HTTP_BAD_METHOD = 405,
  GW_HTTP_SERVER_ERROR = 500,
} gw_http_status;

typedef struct {
  const char *method;       /* "GET", "POST", "PUT", or "" for any other. */
  const char *path, *query; /* Still percent-encoded. `query` is "" if there is none. */
  const char *body;         /* It has no closing NUL. */
  size_t body_size;
} gw_http_request;

typedef struct {
  const char *name, *value;
} gw_http_header;

/* It begins as an empty GW_HTTP_OK in plain text. The body's arena lasts for this request, and is
 * that of gw_json_use. */
typedef struct {
  gw_http_status status;
  const char *content_type;
  GW_LIST(gw_http_header) headers;
  gw_text body;
} gw_http_reply;

typedef struct {
  const char *host;  /* A name or address to listen on. NULL is loopback, in IPv4 and IPv6. */
  uint16_t port;     /* 0 takes any that is free. */
  gw_strings names;  /* Further ones that a request's Host may have. */
  bool allows_links; /* From other sites; only safe where a GET changes nothing. */
  void (*handle)(void *context, const gw_http_request *request, gw_http_reply *reply);
  /* Called every `tick_ms`, between requests. Serving ends when it returns false. */
  bool (*tick)(void *context);
  int tick_ms;
  void *context;
} gw_http_options;

typedef struct gw_http gw_http;

/* The port accepts from now on. Borrows what `options` points to. Fails with GW_INVALID_INPUT, also
 * in a build without libevent. */
gw_http *gw_http_listen(const gw_http_options *options, gw_error *err);
const char *gw_http_address(const gw_http *server); /* As in "http://127.0.0.1:8887". */
void gw_http_serve(gw_http *server);
void gw_http_close(gw_http *server); /* Accepts NULL. */
#endif
