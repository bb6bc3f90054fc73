/* Minimum-cost flow, against a slow solver on small networks, and by its own proof on large ones.
 */
#include "engine/search/flow.h"

#include "graphwalker/random.h"
#include "support/test.h"

enum { MOST_NODES = 24, MOST_ARCS = 4 * MOST_NODES, INFEASIBLE = -1 };

/* Sends one unit along a cheapest path from any surplus to `to`, found by Bellman and Ford. */
static bool send_one_unit(const gw_network *network, int64_t *surplus, int64_t *flow, uint32_t to) {
  int64_t distance[MOST_NODES];
  uint32_t last_arc[MOST_NODES];
  for (uint32_t n = 0; n < MOST_NODES; n++) {
    distance[n] = surplus[n] > 0 ? 0 : INT64_MAX;
    last_arc[n] = GW_NONE;
  }
  for (uint32_t pass = 0; pass < network->node_count; pass++) {
    for (uint32_t a = 0; a < network->arc_count; a++) {
      gw_flow_arc arc = network->arcs[a];
      if (distance[arc.from] != INT64_MAX && distance[arc.from] + arc.cost < distance[arc.to]) {
        distance[arc.to] = distance[arc.from] + arc.cost;
        last_arc[arc.to] = a;
      }
      if (flow[a] > 0 && distance[arc.to] != INT64_MAX &&
          distance[arc.to] - arc.cost < distance[arc.from]) {
        distance[arc.from] = distance[arc.to] - arc.cost;
        last_arc[arc.from] = a;
      }
    }
  }
  if (distance[to] == INT64_MAX) return false;
  surplus[to]++;
  while (last_arc[to] != GW_NONE) {
    gw_flow_arc arc = network->arcs[last_arc[to]];
    flow[last_arc[to]] += arc.to == to ? 1 : -1;
    to = arc.to == to ? arc.from : arc.to;
  }
  surplus[to]--;
  return true;
}

static int64_t cost_of(const gw_network *network, const int64_t *flow) {
  int64_t cost = 0;
  for (uint32_t a = 0; a < network->arc_count; a++) cost += flow[a] * network->arcs[a].cost;
  return cost;
}

static int64_t least_cost(const gw_network *network) {
  int64_t surplus[MOST_NODES] = {0}, flow[MOST_ARCS] = {0};
  for (uint32_t n = 0; n < network->node_count; n++) surplus[n] = network->supply[n];
  for (uint32_t n = 0; n < network->node_count; n++)
    while (surplus[n] < 0)
      if (!send_one_unit(network, surplus, flow, n)) return INFEASIBLE;
  return cost_of(network, flow);
}

/* A flow that meets the supplies, with potentials as the header promises, is the cheapest. */
static bool proves_itself(gw_arena *arena, const gw_network *network, const gw_flow *result) {
  int64_t *left = gw_copy(arena, network->supply, network->node_count * sizeof *left);
  for (uint32_t a = 0; a < network->arc_count; a++) {
    gw_flow_arc arc = network->arcs[a];
    int64_t flow = result->flow[a];
    int64_t slack = arc.cost + result->potential[arc.from] - result->potential[arc.to];
    if (flow < 0 || slack < 0 || (flow > 0 && slack > 0)) return false;
    left[arc.from] -= flow;
    left[arc.to] += flow;
  }
  for (uint32_t n = 0; n < network->node_count; n++)
    if (left[n] != 0) return false;
  return true;
}

static gw_network small_network(gw_arena *arena, uint64_t seed) {
  static const int64_t costs[] = {1 << 20, 1, 0, 3 << 20, 2, 7, INT64_C(1) << 32};
  uint32_t nodes = 1 + gw_random_below(&seed, MOST_NODES);
  uint32_t arc_count = gw_random_below(&seed, 4 * nodes + 1);
  uint32_t cost_count = 1 + gw_random_below(&seed, GW_COUNT(costs));
  bool has_ring = gw_random_below(&seed, 2);
  gw_flow_arc *arcs = GW_NEW(arena, gw_flow_arc, arc_count);
  for (uint32_t a = 0; a < arc_count; a++) {
    bool on_ring = has_ring && a < nodes;
    arcs[a].from = on_ring ? a : gw_random_below(&seed, nodes);
    arcs[a].to = on_ring ? (a + 1) % nodes : gw_random_below(&seed, nodes);
    arcs[a].cost = costs[gw_random_below(&seed, cost_count)];
  }
  int64_t *supply = GW_NEW(arena, int64_t, nodes);
  for (uint32_t pairs = gw_random_below(&seed, nodes + 1); pairs > 0; pairs--) {
    int64_t amount = 1 + gw_random_below(&seed, 3);
    supply[gw_random_below(&seed, nodes)] += amount;
    supply[gw_random_below(&seed, nodes)] -= amount;
  }
  return (gw_network){nodes, arc_count, arcs, supply};
}

TEST(small_networks_cost_what_a_slow_solver_finds) {
  unsigned rounds = test_rounds(5000, 500000), feasible = 0;
  for (unsigned seed = 1; seed <= rounds; seed++) {
    gw_arena_reset(test_arena);
    gw_network network = small_network(test_arena, seed);
    gw_flow result = {0};
    bool solved = gw_flow_solve(test_arena, &network, &result);
    REQUIRE_THAT((solved ? cost_of(&network, result.flow) : INFEASIBLE) == least_cost(&network),
                 "seed %u", seed);
    REQUIRE_THAT(!solved || proves_itself(test_arena, &network, &result), "seed %u", seed);
    feasible += solved;
  }
  CHECK(feasible > rounds / 4 && feasible < rounds * 3 / 4);
}

TEST(a_solution_for_other_supplies_is_a_sound_start) {
  for (unsigned seed = 1; seed <= test_rounds(2000, 200000); seed++) {
    gw_arena_reset(test_arena);
    gw_network network = small_network(test_arena, seed);
    gw_flow result = {0};
    if (!gw_flow_solve(test_arena, &network, &result)) continue;
    int64_t *supply = gw_copy(test_arena, network.supply, network.node_count * sizeof *supply);
    supply[seed % network.node_count] += 2;
    supply[seed / 7 % network.node_count] -= 2;
    network.supply = supply;
    bool solved = gw_flow_solve(test_arena, &network, &result);
    REQUIRE_THAT((solved ? cost_of(&network, result.flow) : INFEASIBLE) == least_cost(&network),
                 "seed %u", seed);
    REQUIRE_THAT(!solved || proves_itself(test_arena, &network, &result), "seed %u", seed);
  }
}

TEST(an_empty_network_is_solved) {
  gw_flow result = {0};
  CHECK(gw_flow_solve(test_arena, &(gw_network){0}, &result));
}

/* The postman problem of a ring with one more edge from each node, to one of the `reach` before. */
static gw_network postman_network(uint32_t nodes, uint32_t reach) {
  uint64_t seed = reach;
  gw_flow_arc *arcs = GW_NEW(test_arena, gw_flow_arc, 2 * (size_t)nodes);
  int64_t *supply = GW_NEW(test_arena, int64_t, nodes);
  for (uint32_t n = 0; n < nodes; n++) {
    uint32_t to = reach ? (n + nodes - gw_random_below(&seed, reach)) % nodes : 0;
    arcs[n] = (gw_flow_arc){n, (n + 1) % nodes, 1 << 20};
    arcs[nodes + n] = (gw_flow_arc){n, to, 1 << 20};
    supply[n]--;
    supply[to]++;
  }
  return (gw_network){nodes, 2 * nodes, arcs, supply};
}

TEST(large_postman_problems_take_few_passes) {
  enum { NODES = 10000, PASSES = 150 };
  const uint32_t reaches[] = {0, 10, 300, NODES};
  for (size_t i = 0; i < GW_COUNT(reaches); i++) {
    gw_network network = postman_network(NODES, reaches[i]);
    gw_flow result = {0};
    REQUIRE(gw_flow_solve(test_arena, &network, &result));
    CHECK(proves_itself(test_arena, &network, &result));
    uint64_t passes = result.work / (3 * (uint64_t)NODES);
    CHECK_THAT(passes <= PASSES, "reach %u: %u passes", reaches[i], (unsigned)passes);
  }
}
