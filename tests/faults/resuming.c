/* A walk that is saved and restored takes the steps that it would have taken anyway. */
#include <string.h>

#include "machine.h"

static const char *const store =
    "model dialect \"javascript\"\nINIT items = []; sizes = {a: 0, b: 0}; open = true;\n* -> v_A : "
    "e_Start\n"
    "v_A -> v_A : e_Put [open && items.length < 3] / items.push({key, n}); sizes[key] += n;\n"
    "e_Put parameters {\"key\": [\"a\", \"b\"], \"n\": {\"type\": \"integer\", \"minimum\": 0, "
    "\"maximum\": 99}}\n"
    "v_A -> v_A : e_Take [items.length > 0] / last = items.shift(); sizes[last.key] -= "
    "last.n;\ne_Take expect \"last.n\"\n"
    "v_A -> v_B : e_Close\nv_B -> v_A : e_Size\ne_Size expect \"sizes\"\nv_B -> v_End : e_Quit";

static void check_resumed(const gw_graph *graph, const char *generator, unsigned count,
                          unsigned stride, const char *call) {
  gw_walk_options options = {.seed = 7, .may_reset = true, .reset_cost = 2};
  run *whole = start_in(0, graph, generator, options),
      *resumed = start_in(1, graph, generator, options);
  for (unsigned i = 0; i < count && gw_walk_has_next(whole->walk); i++) {
    const char *expected = steps(whole, stride), *got = steps(resumed, stride);
    REQUIRE_THAT(!strcmp(got, expected), "%s, round %u: '%s' is not '%s'", generator, i, got,
                 expected);
    if (call && i % 7 == 0) {
      set_data(whole, call);
      set_data(resumed, call);
    }
    save_and_restore(resumed);
    CHECK(gw_walk_step(resumed->walk).fulfilment == gw_walk_step(whole->walk).fulfilment);
  }
  CHECK(gw_walk_has_next(resumed->walk) == gw_walk_has_next(whole->walk));
}

TEST(explore_resumes_after_each_step) {
  check_resumed(sketch(store), "explore(never)", 150, 1, NULL);
  check_resumed(sketch(store), "explore(never)", 60, 1, "open = !open");
}

TEST(explore_resumes_across_checkpoints_and_forgetting) {
  check_resumed(sketch(store), "explore(never)", test_rounds(8, 400), 101, NULL);
}

TEST(fault_coverage_resumes_after_each_step) {
  for (unsigned seed = 0; seed < test_rounds(4, 100); seed++) {
    machine m = draw_machine(seed, seed % 2);
    check_resumed(graph_of_machine(&m),
                  seed % 3 ? "explore(fault_coverage(100))" : "random(fault_coverage(100))", 100, 1,
                  NULL);
  }
}

TEST(a_damaged_journal_or_checkpoint_is_refused_or_harmless) {
  run *r = start(sketch(store), "explore(never)", (gw_walk_options){.may_reset = true});
  for (unsigned i = 0; i < 100 && !r->parts[GW_PART_CHECKPOINT].size; i++) {
    steps(r, 4);
    save_and_restore(r);
  }
  const gw_visit *visits = GW_NEW(test_arena, gw_visit, r->graph->element_count);
  for (gw_walk_part part = GW_PART_CHECKPOINT; part <= GW_PART_JOURNAL; part++) {
    size_t size = r->parts[part].size;
    REQUIRE(size > 1);
    for (size_t back = 1; back < size; back += 1 + back / 8) {
      gw_reader parts[GW_PART_COUNT];
      memcpy(parts, r->parts, sizeof parts);
      unsigned char *bytes = gw_copy(test_arena, parts[part].bytes, size);
      bytes[size - back] ^= (unsigned char)(1U << back % 8);
      parts[part] = (gw_reader){bytes, size - (back == 1), false};
      gw_walk *walk = gw_walk_new(r->graph, &r->options, &r->err);
      bool is_whole = gw_walk_restore(walk, parts, visits, &r->err);
      CHECK(!is_whole || back > 1);
      for (unsigned i = 0; is_whole && i < 2; i++) CHECK(gw_walk_next(walk, 0, &r->err));
      gw_walk_free(walk);
    }
  }
}
