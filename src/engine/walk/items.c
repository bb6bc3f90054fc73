#include "engine/walk/items.h"

uint32_t gw_walk_item_count(const gw_walk *walk) { return walk->goals.item_count; }

static uint32_t mark_of(const gw_goal *goal, uint32_t item) {
  return goal->first_mark + (item - goal->items_before);
}

/* The last goal with no more items before it than that. */
static const gw_goal *goal_with(const gw_walk *walk, uint32_t item) {
  uint32_t low = 0, high = walk->goals.list.count;
  while (high - low > 1) {
    uint32_t middle = (low + high) / 2;
    *(walk->goals.list.items[middle].items_before <= item ? &low : &high) = middle;
  }
  return &walk->goals.list.items[low];
}

bool gw_walk_restore_item(gw_walk *walk, uint64_t item) {
  if (item >= walk->goals.item_count) return false;
  walk->covered_items[item] = true;
  gw_progress_collect_mark(&walk->progress,
                           mark_of(goal_with(walk, (uint32_t)item), (uint32_t)item));
  return true;
}

void gw_items_note(gw_walk *walk, gw_indexes marks) {
  GW_EACH (mark, marks) {
    const gw_goal *goal = &walk->goals.list.items[walk->goals.goal_of.items[mark]];
    uint32_t item = goal->items_before + (mark - goal->first_mark);
    if (!goal->criterion || walk->covered_items[item] || !walk->progress.taken[mark]) continue;
    walk->covered_items[item] = true;
    GW_PUSH(&walk->arena, &walk->new_items, (gw_item_visit){item, walk->cursor.step});
  }
}

gw_item_visits gw_walk_take_new_items(gw_walk *walk) {
  gw_item_visits taken = walk->new_items;
  walk->new_items.count = 0;
  return taken;
}

gw_walk_item gw_walk_describe_item(const gw_walk *walk, uint32_t item, gw_text *words) {
  const gw_goal *goal = goal_with(walk, item);
  uint32_t own = gw_item_of(goal, mark_of(goal, item));
  if (words) goal->criterion->describe(goal->criterion, own, words);
  gw_item it = goal->criterion->items.items[own];
  return (gw_walk_item){it.element, it.standing, walk->covered_items[item]};
}

static bool is_repeat(const gw_goals *goals, const gw_goal *goal) {
  const gw_goal *first =
      &goals->list.items[goals->stages.items[goals->first_stage[goal->model]].root];
  for (const gw_goal *earlier = first; earlier < goal; earlier++)
    if (earlier->criterion == goal->criterion) return true;
  return false;
}

gw_item_ranges gw_walk_item_ranges(const gw_walk *walk, gw_arena *arena) {
  gw_item_ranges ranges = {0};
  for (uint32_t i = 0; i < walk->goals.list.count; i++) {
    const gw_goal *goal = &walk->goals.list.items[i];
    if (goal->criterion)
      GW_PUSH(arena, &ranges,
              (gw_item_range){goal->criterion->label, goal->items_before, goal->mark_count,
                              is_repeat(&walk->goals, goal)});
  }
  return ranges;
}
