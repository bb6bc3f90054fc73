/* graphwalker watch, as an HTTP client sees it. watch.test.js has the page in a browser. */
#include <string.h>

#include "cli/program.h"
#include "report/fixture.h"
#include "rest/client.h"

/* "/SECRET/" */
static const char *folder_of(http_server server) {
  const char *path = strchr(server.banner + strlen("http://"), '/');
  REQUIRE(path);
  return gw_trim(test_arena, path);
}

static http_reply get(http_server server, const char *name) {
  return http_request(server, "GET", gw_format(test_arena, "%s%s", folder_of(server), name), "",
                      "");
}

static const char *changes_after(http_reply reply) {
  const char *version = strstr(reply.head, "Page-Version: ");
  REQUIRE(version);
  version += strlen("Page-Version: ");
  return gw_format(test_arena, "changes?%.*s", (int)strcspn(version, "\r"), version);
}

static http_reply next_change(http_server server, http_reply known) {
  enum { MOST_TRIES = 100000 };
  http_reply reply = {.status = 204};
  for (unsigned i = 0; i < MOST_TRIES && reply.status == 204; i++)
    reply = get(server, changes_after(known));
  return reply;
}

TEST(watch_follows_a_file_from_before_it_exists_to_its_failure) {
  http_server watcher = http_start("watch runs.db");
  http_reply reply = get(watcher, "changes");
  CHECK_CONTAINS(reply.body, "runs.db does not exist yet");
  CHECK_NUMBER(get(watcher, changes_after(reply)).status, 204);

  client *server = client_start("--db", test_scratch_path("runs.db"), NULL);
  const char *run = start(server, lights("Lights"), "");
  take_steps(server, run, 3);
  reply = next_change(watcher, reply);
  CHECK_CONTAINS(reply.body, "<title>Running: Lights</title>");
  CHECK_CONTAINS(reply.body, "Step 3 is <a href=\"#s0e3\">e_Go</a>");
  CHECK_LACKS(reply.body, "id=\"drawn-");
  CHECK_NUMBER(get(watcher, changes_after(reply)).status, 204);

  fail_here(server, run, "stuck on red");
  client_close(server);
  CHECK_CONTAINS(next_change(watcher, reply).body, "stuck on red");
  http_kill(watcher);
}

TEST(watch_answers_only_a_get_with_its_secret_from_its_own_origin) {
  http_server earlier = http_start("watch runs.db");
  http_kill(earlier);
  http_server watcher = http_start("watch runs.db");
  const char *folder = folder_of(watcher);
  const char *wrong[] = {"/", "/changes", folder_of(earlier),
                         gw_format(test_arena, "%.20s/", folder)};
  for (size_t i = 0; i < GW_COUNT(wrong); i++) {
    http_reply reply = http_request(watcher, "GET", wrong[i], "", "");
    CHECK_NUMBER(reply.status, 403);
    CHECK_LACKS(reply.body, "runs.db");
  }
  CHECK_NUMBER(http_request(watcher, "GET", folder, "Host: shop.test\r\n", "").status, 403);
  CHECK_NUMBER(http_request(watcher, "GET", folder, "Origin: http://shop.test\r\n", "").status,
               403);
  CHECK_NUMBER(http_request(watcher, "POST", folder, "", "").status, 405);
  CHECK_NUMBER(get(watcher, "runs.db").status, 404);
  CHECK_CONTAINS(get(watcher, "").head, "Cache-Control: no-store");
  http_kill(watcher);
  CHECK_LACKS(output_of("ls"), "runs.db");
}

TEST(watch_changes_nothing_and_says_when_the_file_is_no_database) {
  client *server = client_start("--db", test_scratch_path("runs.db"), NULL);
  finish(server, start(server, lights("Lights"), ""));
  client_close(server);
  const char *before = output_of("cksum runs.db");
  http_server watcher = http_start("watch runs.db");
  CHECK_CONTAINS(get(watcher, "").body, "<title>Passed: Lights</title>");
  CHECK_TEXT(output_of("cksum runs.db"), before);
  output_of("echo rubbish >runs.db");
  CHECK_NUMBER(get(watcher, "changes").status, 500);
  http_kill(watcher);
  CHECK_NUMBER(shell("graphwalker watch runs.db").status, 2);
}
