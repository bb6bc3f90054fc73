#include "conditions/items.h"

#include <string.h>

const char *const all_generators[6] = {"a_star", "quick_random",    "shortest_all_paths",
                                       "random", "weighted_random", "explore"};

const gw_graph *from_a(const char *lines) {
  return sketch(gw_format(test_arena, "model startElementId \"v_A\"\n%s", lines));
}

const gw_graph *case_file(const char *name) {
  return graph_of_json(
      test_read_file(test_source_path(gw_format(test_arena, "tests/cases/%s.json", name)), NULL));
}

const char *items_of(const run *r, gw_item_standing standing) {
  REQUIRE_THAT(r->walk, "%s", r->err.message);
  gw_text text = {.arena = test_arena};
  for (uint32_t i = 0; i < gw_walk_item_count(r->walk); i++) {
    if (gw_walk_describe_item(r->walk, i, NULL).standing != standing) continue;
    gw_walk_describe_item(r->walk, i, &text);
    gw_text_add(&text, "; ");
  }
  return gw_text_string(&text);
}

uint32_t count_left(const run *r) {
  uint32_t left = 0;
  for (uint32_t i = 0; i < gw_walk_item_count(r->walk); i++) {
    gw_walk_item item = gw_walk_describe_item(r->walk, i, NULL);
    left += item.standing == GW_ITEM_WANTED && !item.covered;
  }
  return left;
}

const char *covering(const gw_graph *graph, const char *generator, const char *condition,
                     uint64_t seed) {
  const char *text = gw_format(test_arena, "%s(%s)", generator, condition);
  run *r = start(graph, text, (gw_walk_options){.seed = seed, .offline = true});
  const char *walk = steps(r, 200000);
  CHECK_THAT(!gw_walk_has_next(r->walk), "%s: %s", text,
             strchr(walk, '!') ? r->err.message : "it does not end");
  CHECK_NUMBER(count_left(r), 0);
  return edges_of(walk);
}

gw_suite suite_of(const gw_graph *graph, const char *condition, uint32_t max_length) {
  const char *text = gw_format(test_arena, "random(%s)", condition);
  gw_suite_options options = {
      .walk.generators = gw_generators_of(test_arena, graph->document, text),
      .max_length = max_length,
      .shards = 1};
  gw_suite suite;
  gw_error err;
  REQUIRE_THAT(gw_suite_make(test_arena, graph, &options, &suite, &err), "%s", err.message);
  return suite;
}
