#include "rest/origin.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <string.h>
#include <strings.h>

enum { MAX_NAME = 255 }; /* RFC 1035. */

bool gw_is_loopback_address(const char *text) {
  struct in_addr four;
  struct in6_addr six;
  if (inet_pton(AF_INET, text, &four) == 1) return ntohl(four.s_addr) >> 24 == 127;
  return inet_pton(AF_INET6, text, &six) == 1 && IN6_IS_ADDR_LOOPBACK(&six);
}

static bool is_address(const char *text) {
  struct in6_addr any;
  return inet_pton(AF_INET, text, &any) == 1 || inet_pton(AF_INET6, text, &any) == 1;
}

/* The port is not compared, since a tunnel or a container may forward from another. */
static bool is_own_host(const gw_origin_policy *policy, const char *host) {
  bool bracketed = *host == '[';
  size_t length = strcspn(host + bracketed, bracketed ? "]" : ":");
  const char *rest = host + bracketed + length;
  if (length > MAX_NAME || (bracketed && *rest++ != ']')) return false;
  if (*rest == ':') rest += 1 + strspn(rest + 1, "0123456789");
  if (*rest) return false;
  char name[MAX_NAME + 1];
  memcpy(name, host + bracketed, length);
  name[length] = '\0';
  if (gw_is_loopback_address(name) || strcasecmp(name, "localhost") == 0) return true;
  for (uint32_t i = 0; i < policy->names.count; i++)
    if (strcasecmp(name, policy->names.items[i]) == 0) return true;
  return policy->beyond_loopback && is_address(name);
}

static bool is_own_origin(const char *origin, const char *host) {
  static const char scheme[] = "http://";
  return host && strncasecmp(origin, scheme, strlen(scheme)) == 0 &&
         strcasecmp(origin + strlen(scheme), host) == 0;
}

const char *gw_origin_refusal(const gw_origin_policy *policy, gw_origin_headers headers) {
  if (headers.host && !is_own_host(policy, headers.host))
    return "the request's Host is no name of this server; use the address that it printed";
  if (headers.origin && !is_own_origin(headers.origin, headers.host))
    return "the request's Origin is another site, and those may not call this server";
  /* An image or a link has no Origin, but browsers say where it comes from. */
  if (headers.fetch_site && !policy->allows_links && strcmp(headers.fetch_site, "none") != 0 &&
      strcmp(headers.fetch_site, "same-origin") != 0)
    return "the request comes from a page of another site, and those may not call this server";
  return NULL;
}
