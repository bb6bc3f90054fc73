/* Drawing through Graphviz's library. A build without it must say so. */
#include <stdlib.h>
#include <string.h>

#include "config.h"
#include "report/fixture.h"

static const char *page_of(const char *model, unsigned seconds, bool *drawn) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  start(server, model, "");
  client_close(server);
  gw_report *report = REPORT_OF_FILES(path);
  *drawn = gw_report_draw(report, seconds, &(gw_error){0});
  return written(report, GW_HTML);
}

static void check_listed_because(unsigned seconds, const char *cause) {
  bool drawn;
  const char *page = page_of(lights("Lights"), seconds, &drawn);
  CHECK(!drawn);
  CHECK_CONTAINS(page, cause);
  CHECK_CONTAINS(page, "e_Go</a> <code>[laps &gt;= 0]</code>");
  CHECK_LACKS(page, "class=\"canvas");
}

#ifdef GW_LIBGVC
#include "graphwalker/clock.h"
#include "report/svg.h"

TEST(the_server_draws_with_no_command_on_its_path) {
  const char *usual_path = gw_copy_text(test_arena, getenv("PATH"));
  setenv("PATH", test_scratch_path(""), 1);
  client *server = client_start(NULL);
  const char *page = exported_text(server, start(server, lights("Lights"), ""), "html");
  client_close(server);
  setenv("PATH", usual_path, 1);
  CHECK_CONTAINS(page, "e_Go</text>");
  CHECK_LACKS(page, "<?xml");
}

/* A tree in which each vertex has that many children. */
static const char *tree(unsigned vertices, unsigned children) {
  gw_text nodes = {.arena = test_arena}, edges = {.arena = test_arena};
  for (unsigned i = 1; i < vertices; i++) {
    gw_text_add_format(&nodes, ",{\"id\":\"v%u\",\"name\":\"v_Page%u\"}", i, i);
    gw_text_add_format(&edges,
                       ",{\"id\":\"e%u\",\"sourceVertexId\":\"v%u\",\"targetVertexId\":\"v%u\"}", i,
                       (i - 1) / children, i);
  }
  return gw_format(test_arena,
                   "{\"models\":[{\"generator\":\"random(length(1))\",\"startElementId\":\"v0\","
                   "\"vertices\":[{\"id\":\"v0\"}%s],\"edges\":[%s]}]}",
                   nodes.bytes, edges.bytes + 1);
}

TEST(a_small_model_is_drawn_in_layers) {
  bool drawn;
  CHECK_CONTAINS(page_of(tree(12, 2), GW_DRAW_SECONDS, &drawn), "class=\"canvas\"");
  CHECK(drawn);
}

TEST(layers_are_given_up_when_they_cannot_be_read) {
  bool drawn;
  CHECK_CONTAINS(page_of(tree(150, 5), GW_DRAW_SECONDS, &drawn), "class=\"canvas spread\"");
}

TEST(with_no_time_to_draw_the_page_lists_the_model) { check_listed_because(0, "ran out of time"); }

TEST(a_layout_under_way_is_stopped_at_the_deadline) {
  enum { VERTICES = 150 }; /* All joined to all, which takes hours. */
  gw_text dot = {.arena = test_arena};
  gw_text_add(&dot, "digraph {");
  for (unsigned i = 0; i < VERTICES * VERTICES; i++)
    gw_text_add_format(&dot, "%u -> %u;", i / VERTICES, i % VERTICES);
  gw_text_add(&dot, "}");
  gw_error err;
  CHECK(!gw_svg_of_dot(test_arena, dot.bytes, gw_steady_ms() + 100, &err));
  CHECK_CONTAINS(err.message, "ran out of time");
}

TEST(a_child_that_draws_nothing_is_an_error) {
  gw_error err;
  CHECK(!gw_svg_of_dot(test_arena, "digraph {", gw_steady_ms() + 1000L * GW_DRAW_SECONDS, &err));
  CHECK_CONTAINS(err.message, "gave no drawing");
}
#else
TEST(without_graphviz_the_page_lists_the_model) {
  check_listed_because(GW_DRAW_SECONDS, "this build has no Graphviz");
}
#endif
