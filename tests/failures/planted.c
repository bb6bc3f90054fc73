/* Shrinking planted faults of many kinds, each found by a long random walk. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "failures/rig.h"

enum { LONG_WALK = 200, SEEDS_PER_SYSTEM = 3 };

/* Draws systems until a random walk needs over 200 steps to show one's fault. */
static const char *find_failure(client *server, unsigned number, rig *system, gw_indexes *steps) {
  for (unsigned try = 0;; try++) {
    *system = rig_draw(1000 * (uint64_t)number + try / SEEDS_PER_SYSTEM, number % FAULT_KINDS);
    const char *id =
        text_at(CALL(server, "start_execution", "{'model':%s,'seed':%u}", rig_model(system), try),
                "execution_id");
    if (rig_run(system, server, id, true, steps) && steps->count > LONG_WALK) return id;
    CALL(server, "close_execution", "{'execution_id':'%s'}", id);
  }
}

static bool same_steps(gw_indexes a, gw_indexes b) {
  return a.count == b.count && memcmp(a.items, b.items, a.count * sizeof *a.items) == 0;
}

static void check_no_cycle_can_go(const rig *system, gw_indexes steps, unsigned number) {
  for (uint32_t from = 0; from < steps.count; from++) {
    for (uint32_t to = from + 1; to < steps.count; to++) {
      if (steps.items[from] != steps.items[to] || steps.items[to] >= system->vertex_count) continue;
      gw_indexes rest = {0};
      for (uint32_t i = 0; i < steps.count; i++)
        if (i <= from || i > to) GW_PUSH(test_arena, &rest, steps.items[i]);
      CHECK_THAT(rig_replay(system, rest) != FAILS, "fault %u: steps %u to %u can go", number,
                 from + 2, to + 1);
    }
  }
}

typedef struct {
  unsigned reruns, original, shrunk, steps_rerun;
} cost;

static cost shrink_planted(client *server, unsigned number) {
  rig system;
  gw_indexes shortest;
  const char *id = find_failure(server, number, &system, &shortest);
  cost spent = {.original = shortest.count};
  GW_LIST(gw_indexes) tried = {0};
  cJSON *reply;
  while (reply = CALL(server, "shrink_failure", "{'execution_id':'%s'}", id),
         !cJSON_IsTrue(json_at(reply, "done"))) {
    gw_indexes steps;
    CHECK(number_at(reply, "candidate_steps") < shortest.count);
    if (rig_run(&system, server, text_at(reply, "execution_id"), false, &steps)) shortest = steps;
    /* With data calls, equal steps need not be equal candidates. */
    for (uint32_t i = 0; i < tried.count && system.reporting == GW_NONE; i++)
      CHECK_THAT(!same_steps(tried.items[i], steps), "fault %u: a candidate came twice", number);
    GW_PUSH(test_arena, &tried, steps);
    spent.steps_rerun += steps.count;
  }
  CHECK(same_steps(rig_steps_of(json_at(reply, "path")), shortest));
  CHECK_NUMBER(number_at(reply, "reruns"), tried.count);
  CHECK_TEXT(text_at(reply, "minimal"), "true");
  check_no_cycle_can_go(&system, shortest, number);
  CALL(server, "close_execution", "{'execution_id':'%s'}", id);
  spent.reruns = tried.count;
  spent.shrunk = shortest.count;
  return spent;
}

static int compare_reruns(const void *a, const void *b) {
  return (int)((const cost *)a)->reruns - (int)((const cost *)b)->reruns;
}

TEST(planted_faults_shrink_until_no_cycle_can_go_in_few_reruns) {
  unsigned count = test_rounds(20, 220);
  cost *costs = GW_NEW(test_arena, cost, count);
  client *server = client_start(NULL);
  for (unsigned i = 0; i < count; i++) {
    costs[i] = shrink_planted(server, i);
    printf("fault %u, kind %u: %u steps to %u, in %u reruns of %u steps in all\n", i,
           i % FAULT_KINDS, costs[i].original, costs[i].shrunk, costs[i].reruns,
           costs[i].steps_rerun);
  }
  CHECK_NUMBER(number_at(CALL(server, "list_executions", "{}"), "total"), 0);
  client_close(server);
  qsort(costs, count, sizeof *costs, compare_reruns);
  printf("reruns: median %u, most %u\n", costs[count / 2].reruns, costs[count - 1].reruns);
  CHECK(costs[count / 2].reruns <= 25);
}
