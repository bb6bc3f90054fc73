/* Planning independent paths that together cover a model. */
#ifndef GW_SERVICE_SUITES_H
#define GW_SERVICE_SUITES_H
#include "graphwalker/fingerprint.h"
#include "graphwalker/suite_ticket.h"
#include "service/source.h"

/* The latest suite, for a client that asks for it a page or a shard at a time. Zeroed, it is empty;
 * to end it, free its arena. */
typedef struct gw_suite_cache {
  gw_arena arena;
  bool filled;
  gw_fingerprint walk;
  uint32_t max_length, shards;
  gw_suite suite;
} gw_suite_cache;

typedef struct {
  gw_walk_request walk;
  uint32_t max_length; /* Of a path; 0 is no cap. */
  uint32_t shards;     /* From 1 to GW_MAX_SHARDS. */
  uint32_t shard;      /* The one that is wanted, from 1 to `shards`; 0 for all. */
} gw_suite_request;

typedef struct {
  const gw_graph *graph;
  gw_walk_options walk; /* For gw_suite_replay. */
  gw_suite suite;
  const gw_suite_ticket *tickets; /* By path. */
  gw_indexes chosen;              /* Of `suite.paths`, those in the wanted shard. */
} gw_suite_reply;

/* Fails as gw_walk_request_resolve and gw_suite_make do. */
bool gw_service_suite(const gw_service *service, const gw_suite_request *request,
                      gw_suite_reply *reply, gw_error *err);
#endif
