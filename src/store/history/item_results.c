#include "graphwalker/item_results.h"

const char *gw_item_status_name(gw_item_status status) {
  static const char *const names[GW_ITEM_STATUSES] = {
      "failed", "untested", "pending", "undecided", "infeasible", "planned", "passed"};
  return names[status];
}

gw_item_status gw_item_status_of(const gw_item_result *item) {
  static const gw_item_status by_result[] = {[GW_UNTESTED] = GW_ITEM_IS_UNTESTED,
                                             [GW_PENDING] = GW_ITEM_IS_PENDING,
                                             [GW_PLANNED] = GW_ITEM_IS_PLANNED,
                                             [GW_PASSED] = GW_ITEM_IS_PASSED,
                                             [GW_FAULTY] = GW_ITEM_IS_FAILED};
  if (gw_item_counts(item->standing)) return by_result[item->result];
  return item->standing == GW_ITEM_UNDECIDED ? GW_ITEM_IS_UNDECIDED : GW_ITEM_IS_INFEASIBLE;
}

gw_item_tally gw_count_items(const gw_condition_result *condition) {
  gw_item_tally tally = {0};
  for (uint32_t i = 0; i < condition->items.count; i++) {
    const gw_item_result *item = &condition->items.items[i];
    tally.of[gw_item_status_of(item)]++;
    tally.total += gw_item_counts(item->standing);
    tally.covered += item->result != GW_UNTESTED;
  }
  return tally;
}

gw_indexes gw_items_left(gw_arena *arena, const gw_condition_result *condition) {
  gw_indexes left = {0};
  for (gw_item_status status = 0; status < GW_ITEM_IS_PLANNED; status++)
    for (uint32_t i = 0; i < condition->items.count; i++)
      if (gw_item_status_of(&condition->items.items[i]) == status) GW_PUSH(arena, &left, i);
  return left;
}
