/* Calling Graphviz, with a shell script in the place of `dot`. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "report/fixture.h"

/* The page, with only `script` as `dot` on PATH, or nothing for NULL. */
static const char *page_drawn_by(const char *script, unsigned seconds, bool *drawn) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  finish(server, start(server, lights("Lights"), ""));
  client_close(server);
  gw_report *report = REPORT_OF_FILES(path);

  const char *usual_path = gw_copy_text(test_arena, getenv("PATH"));
  if (script) {
    const char *text = gw_format(test_arena, "#!/bin/sh\nPATH='%s'\n%s\n", usual_path, script);
    test_write_file(test_scratch_path("dot"), text, strlen(text));
    CHECK(chmod(test_scratch_path("dot"), 0700) == 0);
  }
  setenv("PATH", test_scratch_path(""), 1);
  gw_error err;
  *drawn = gw_report_draw(report, seconds, &err);
  setenv("PATH", usual_path, 1);
  return written(report, GW_HTML);
}

static void check_listed_because(const char *script, unsigned seconds, const char *cause) {
  bool drawn;
  const char *page = page_drawn_by(script, seconds, &drawn);
  CHECK(!drawn);
  CHECK_CONTAINS(page, cause);
  CHECK_CONTAINS(page, "e_Go</a> <code>[laps &gt;= 0]</code>");
  CHECK_LACKS(page, "class=\"canvas");
}

TEST(the_drawing_goes_into_the_page_without_its_prolog) {
  bool drawn;
  const char *page =
      page_drawn_by("echo \"<?xml?><svg>$(grep -c -- '->') links</svg>\"", 60, &drawn);
  CHECK(drawn);
  CHECK_CONTAINS(page, ">\n<svg>4 links</svg>");
}

/* The page when each of the three layouts comes out that many points high. */
static const char *page_with_heights(unsigned downward, unsigned sideways, unsigned spread) {
  bool drawn;
  return page_drawn_by(
      gw_format(test_arena,
                "case $(cat) in *sfdp*) n=%u;; *rankdir=LR*) n=%u;; *) n=%u;; esac\n"
                "echo \"<svg height=\\\"$n\\\"></svg>\"",
                spread, sideways, downward),
      60, &drawn);
}

TEST(layers_are_given_up_only_when_they_cannot_be_read) {
  CHECK_CONTAINS(page_with_heights(600, 500, 400), "<svg height=\"600\">");
  CHECK_CONTAINS(page_with_heights(3000, 1000, 400), "<svg height=\"1000\">");
  CHECK_LACKS(page_with_heights(3000, 4000, 5000), "canvas spread");
  const char *page = page_with_heights(3000, 4000, 900);
  CHECK_CONTAINS(page, "<svg height=\"900\">");
  CHECK_CONTAINS(page, "canvas spread");
}

TEST(without_graphviz_the_page_lists_the_model) {
  check_listed_because(NULL, 60, "install Graphviz");
}

TEST(graphviz_is_stopped_at_the_time_limit) {
  check_listed_because("exec sleep 600", 1, "ran out of time");
}

TEST(half_a_drawing_is_not_used) {
  check_listed_because("echo '<svg><g>'; exit 1", 60, "gave no drawing");
}
