/* The service is what a user can do, as typed requests and replies. It owns names, admission,
 * transactions and verdicts, so a front end only parses a request, calls it and prints the reply.
 *
 * Each call is atomic, and must be made outside any transaction. A reply is in the service's
 * arena, but for its graph and what a walk says of itself, which last until the next call. */
#ifndef GW_SERVICE_H
#define GW_SERVICE_H
#include "graphwalker/store.h"

/* What a front end's users call things, for messages that name a place or a fix. */
typedef struct {
  const char *start;          /* The argument that names a start element. */
  const char *lists_elements; /* The command that shows a model's ids and names. */
  const char *validates;      /* The command that lists all findings. */
} gw_vocabulary;

typedef struct {
  gw_store *store; /* May be NULL for requests that name no draft or execution. */
  gw_arena *arena; /* Of this request. It is also that of gw_json_use. */
  const gw_vocabulary *vocabulary;
  struct gw_suite_cache *suites; /* May be NULL; see suites.h. */
  gw_strings *warnings;          /* A call adds to these whether it succeeds or fails. */
  const struct gw_root *root;    /* May be NULL; see root.h. */
} gw_service;

#define gw_service_warn(service, ...) \
  GW_PUSH((service)->arena, (service)->warnings, gw_format((service)->arena, __VA_ARGS__))
#endif
