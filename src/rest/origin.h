/* Keeps web pages away from a local server. Any page can make its browser send a request to
 * loopback, and one whose own name is made to resolve there (DNS rebinding) can read the reply. */
#ifndef GW_ORIGIN_H
#define GW_ORIGIN_H
#include <stdbool.h>

#include "graphwalker/arena.h"

typedef struct {
  gw_strings names;     /* Of the server, beside `localhost` and its addresses. */
  bool beyond_loopback; /* Then any address may be its own. */
  bool allows_links;
} gw_origin_policy;

/* A request's Host, Origin and Sec-Fetch-Site; NULL for each that it lacks. */
typedef struct {
  const char *host, *origin, *fetch_site;
} gw_origin_headers;

/* Why the request is refused, or NULL. */
const char *gw_origin_refusal(const gw_origin_policy *policy, gw_origin_headers headers);
bool gw_is_loopback_address(const char *text);
#endif
