/* Bidirectional search, against Bellman and Ford's on small networks. */
#include "engine/search/dijkstra.h"
#include "graphwalker/random.h"
#include "support/test.h"

enum { MOST_NODES = 30, SEARCHES = 4 };

typedef struct {
  uint32_t node_count, arc_count;
  gw_flow_arc *arcs;
  gw_price *prices;
  gw_groups leaving, entering;
} network;

static gw_price price_of(void *context, uint32_t arc) {
  return ((const network *)context)->prices[arc];
}

static network network_of(uint32_t node_count, gw_pairs ends) {
  network n = {node_count, ends.count, GW_NEW(test_arena, gw_flow_arc, ends.count),
               .prices = GW_NEW(test_arena, gw_price, ends.count)};
  gw_pairs tails = {0}, heads = {0};
  for (uint32_t i = 0; i < ends.count; i++) {
    n.arcs[i] = (gw_flow_arc){.from = ends.items[i].group, .to = ends.items[i].item};
    GW_PUSH(test_arena, &tails, (gw_pair){n.arcs[i].from, i});
    GW_PUSH(test_arena, &heads, (gw_pair){n.arcs[i].to, i});
  }
  n.leaving = gw_groups_of(test_arena, node_count, tails);
  n.entering = gw_groups_of(test_arena, node_count, heads);
  return n;
}

static gw_pathfinder *pathfinder_for(const network *n) {
  return gw_pathfinder_new(test_arena, n->node_count, n->arcs, &n->leaving, &n->entering);
}

static uint64_t least_cost(const network *n, uint32_t from) {
  uint64_t distance[MOST_NODES], least = GW_BARRED;
  for (uint32_t i = 0; i < MOST_NODES; i++) distance[i] = i == from ? 0 : GW_BARRED;
  for (uint32_t pass = 0; pass <= n->node_count; pass++)
    for (uint32_t i = 0; i < n->arc_count; i++) {
      uint64_t cost = distance[n->arcs[i].from] + n->prices[i].cost;
      uint64_t *known = n->prices[i].is_target ? &least : &distance[n->arcs[i].to];
      if (cost < *known) *known = cost;
    }
  return least;
}

static void check_path(const network *n, uint32_t node, gw_path path) {
  uint64_t cost = 0;
  for (uint32_t i = 0; i < path.arcs.count; i++) {
    uint32_t arc = path.arcs.items[i];
    REQUIRE(n->arcs[arc].from == node && n->prices[arc].is_target == (i + 1 == path.arcs.count));
    cost += n->prices[arc].cost;
    node = n->arcs[arc].to;
  }
  REQUIRE(path.cost == (path.arcs.count ? cost : GW_BARRED));
}

/* Returns the targets. */
static gw_indexes draw_prices(network *n, uint64_t *seed) {
  gw_indexes targets = {0};
  for (uint32_t i = 0; i < n->arc_count; i++) {
    uint32_t cost = gw_random_below(seed, 9);
    n->prices[i] = (gw_price){cost == 8 ? GW_BARRED : cost, !gw_random_below(seed, 16)};
    if (n->prices[i].is_target) GW_PUSH(test_arena, &targets, i);
  }
  return targets;
}

TEST(the_path_is_the_cheapest_to_any_target_within_the_tolerance) {
  uint32_t rounds = test_rounds(2000, 100000), long_paths = 0, none = 0;
  for (uint64_t round = 0; round < rounds; round++) {
    gw_arena_reset(test_arena);
    uint64_t seed = round;
    uint32_t nodes = 1 + gw_random_below(&seed, MOST_NODES);
    gw_pairs ends = {0};
    for (uint32_t i = 0; i < 3 * nodes; i++) {
      uint32_t from = gw_random_below(&seed, nodes);
      GW_PUSH(test_arena, &ends, (gw_pair){from, gw_random_below(&seed, nodes)});
    }
    network n = network_of(nodes, ends);
    gw_pathfinder *finder = pathfinder_for(&n);
    for (uint32_t search = 0; search < SEARCHES; search++) {
      gw_indexes targets = draw_prices(&n, &seed);
      if (search == 1) targets.count = 0;
      gw_path_request request = {gw_random_below(&seed, nodes),
                                 targets,
                                 price_of,
                                 &n,
                                 .tolerance = search == 2 ? 3 : 0,
                                 .arcs_per_cost = search == 2 ? 8 : 0,
                                 .head_start = round % 4};
      gw_path path = gw_cheapest_path(finder, &request);
      uint64_t least = least_cost(&n, request.from);
      uint64_t grown = request.arcs_per_cost ? path.arcs_seen / request.arcs_per_cost : 0;
      REQUIRE(path.cost >= least && path.cost <= least + request.tolerance + grown);
      check_path(&n, request.from, path);
      long_paths += path.arcs.count > 3;
      none += !path.arcs.count;
    }
  }
  CHECK(long_paths > rounds / 4 && none > rounds / 4);
}

TEST(a_way_through_a_hub_is_found_without_going_through_its_spokes) {
  enum { SPOKES = 10 * 1000 };
  gw_pairs ends = {0};
  for (uint32_t spoke = 1; spoke <= SPOKES; spoke++) {
    GW_PUSH(test_arena, &ends, (gw_pair){0, spoke});
    GW_PUSH(test_arena, &ends, (gw_pair){spoke, 0});
  }
  network n = network_of(SPOKES + 1, ends);
  uint32_t target = ends.count - 1;
  for (uint32_t i = 0; i < ends.count; i++) n.prices[i] = (gw_price){1, i == target};
  gw_path path = gw_cheapest_path(
      pathfinder_for(&n), &(gw_path_request){1, {&target, 1, 0}, price_of, &n, .tolerance = 0});
  CHECK_NUMBER(path.cost, 3);
  CHECK(path.arcs_seen < 10);
}
