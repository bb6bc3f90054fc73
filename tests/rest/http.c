/* The server under the calls: what it refuses, and that it then goes on. */
#include "rest/http.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "rest/door.h"
#include "rest/origin.h"

#define HAS_NEXT "GET /graphwalker/hasNext HTTP/1.1\r\nHost: localhost\r\n\r\n"

static http_server start(void) {
  write_door("");
  return http_start("online -s RESTFUL door.json --allow-host walker");
}

static void check_untouched(http_server server) {
  CHECK_TEXT(text_at(rest_call(server, "GET getNext"), "currentElementName"), "e_Start");
  http_kill(server);
}

TEST(a_wrong_path_or_method_is_refused_and_any_type_is_taken) {
  static const struct {
    const char *method, *path;
    int status;
  } cases[] = {{"GET", "/", 404},
               {"GET", "/graphwalker/getnext", 404},
               {"GET", "/graphwalker/get", 404},
               {"GET", "/graphwalker/getNext/1", 404},
               {"PUT", "/graphwalker/fail/", 404},
               {"PUT", "/graphwalker/setData/n=4/2", 404},
               {"POST", "/graphwalker/getNext", 405},
               {"OPTIONS", "/graphwalker/getNext", 405},
               {"HEAD", "/graphwalker/getNext", 405},
               {"GET", "/graphwalker/fail/why", 405},
               {"GET", "/graphwalker/hasNext", 200}};
  http_server server = start();
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    http_reply reply = http_request(server, cases[i].method, cases[i].path,
                                    "Accept: application/json\r\nContent-Type: a/b\r\n", "");
    CHECK_THAT(reply.status == cases[i].status, "%s: %s", cases[i].path, reply.head);
    CHECK_CONTAINS(reply.head, "Content-Type: text/plain;charset=UTF-8\r\n");
    CHECK(!strstr(reply.head, "Access-Control"));
  }
  check_untouched(server);
}

TEST(a_page_of_another_site_is_forbidden) {
  static const char *const foreign[] = {"Host: site.example\r\n", "Origin: http://site.example\r\n",
                                        "Origin: null\r\n", "Sec-Fetch-Site: cross-site\r\n",
                                        "Host: site.example\r\nOrigin: http://site.example\r\n"};
  static const char *const own[] = {"Host: LocalHost:1\r\nOrigin: http://localhost:1\r\n",
                                    "Host: walker:8887\r\n", "Sec-Fetch-Site: none\r\n"};
  http_server server = start();
  for (size_t i = 0; i < GW_COUNT(foreign); i++)
    CHECK_NUMBER(http_request(server, "GET", "/graphwalker/getNext", foreign[i], "").status, 403);
  for (size_t i = 0; i < GW_COUNT(own); i++)
    CHECK_NUMBER(http_request(server, "GET", "/graphwalker/hasNext", own[i], "").status, 200);
  check_untouched(server);
}

TEST(only_loopback_is_an_own_host_unless_the_server_listens_beyond_it) {
  static const struct {
    const char *host;
    bool on_loopback, beyond;
  } cases[] = {{"127.0.0.1", true, true},
               {"[::1]:80", true, true},
               {"192.0.2.1:80", false, true},
               {"[2001:db8::1]", false, true},
               {"localhost.site.example", false, false},
               {"127.0.0.1.site.example", false, false},
               {"localhost:80@site.example", false, false},
               {"[::1", false, false},
               {"", false, false}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    gw_origin_headers headers = {.host = cases[i].host};
    CHECK_THAT(!gw_origin_refusal(&(gw_origin_policy){0}, headers) == cases[i].on_loopback &&
                   !gw_origin_refusal(&(gw_origin_policy){.beyond_loopback = true}, headers) ==
                       cases[i].beyond,
               "%s", cases[i].host);
  }
  CHECK(gw_origin_refusal(&(gw_origin_policy){0},
                          (gw_origin_headers){"localhost:1", "http://localhost:2", NULL}));
}

static const char *repeated(char character, size_t count) {
  char *text = GW_NEW(test_arena, char, count + 1);
  return memset(text, character, count);
}

static int status_for(http_server server, const char *bytes) {
  int connection = http_connect(server);
  http_send(connection, bytes);
  int status = http_receive(connection).status;
  close(connection);
  return status;
}

TEST(rubbish_and_huge_requests_are_refused) {
  http_server server = start();
  CHECK_NUMBER(status_for(server, "\x16\x03\x01 hello\r\n\r\n"), 400);
  CHECK_NUMBER(status_for(server, "POST /graphwalker/load HTTP/1.1\r\nContent-Length: -1\r\n\r\n"),
               400);
  CHECK_NUMBER(status_for(server, gw_format(test_arena,
                                            "POST /graphwalker/load HTTP/1.1\r\n"
                                            "Content-Length: %d\r\n\r\n",
                                            GW_HTTP_MAX_BODY + 1)),
               413);
  /* The server hangs up on the rest, which may take its reply with it. */
  int status = status_for(server, gw_format(test_arena, "PUT /graphwalker/fail/%s HTTP/1.1\r\n\r\n",
                                            repeated('x', (size_t)2 * GW_HTTP_MAX_HEAD)));
  CHECK(status == 0 || status == 400 || status == 413);
  CHECK_NOK(rest_load(server, repeated('[', 100000)), "nest");
  CHECK_OK(rest_call(server, "PUT setData/s='%s'", repeated('x', 60000)));
  check_untouched(server);
}

TEST(a_slow_request_is_cut_off_and_holds_up_nobody_while_an_idle_connection_stays) {
  enum { DRIP_MS = 100 };
  http_server server = start();
  int idle = http_connect(server), silent = http_connect(server), dripping = http_connect(server);
  http_send(idle, HAS_NEXT HAS_NEXT);
  for (int i = 0; i < 2; i++) CHECK_NUMBER(http_receive(idle).status, 200);
  http_send(silent, "POST /graphwalker/load HTTP/1.1\r\nContent-Length: 9\r\n\r\n{");
  http_send(dripping, "GET /graphwalker/getNext HTTP/1.1\r\nA: ");
  int drips = 0;
  while (!poll(&(struct pollfd){dripping, POLLIN, 0}, 1, DRIP_MS) && http_send(dripping, "a")) {
    REQUIRE(++drips < 2 * GW_HTTP_REQUEST_MS / DRIP_MS);
    CHECK(has_next(server));
  }
  CHECK_NUMBER(http_receive(dripping).status, 0);
  CHECK_NUMBER(http_receive(silent).status, 0);
  http_send(idle, HAS_NEXT);
  CHECK_NUMBER(http_receive(idle).status, 200);
  close(idle), close(silent), close(dripping);
  check_untouched(server);
}
