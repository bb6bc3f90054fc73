#include "engine/criteria/arguments/pairs.h"

double gw_count_pairs(gw_indexes sizes) {
  double classes = 0, pairs = 0;
  GW_EACH (size, sizes) {
    pairs += classes * size;
    classes += size;
  }
  return pairs;
}

gw_pair_index gw_pair_index_of(gw_arena *arena, gw_indexes sizes) {
  gw_pair_index index = {.columns = sizes.count,
                         .first_class = GW_NEW(arena, uint32_t, (size_t)sizes.count + 1)};
  for (uint32_t i = 0; i < sizes.count; i++)
    index.first_class[i + 1] = index.classes += sizes.items[i];
  index.column_of = GW_NEW(arena, uint32_t, index.classes);
  index.offset = GW_NEW(arena, uint32_t, index.classes);
  for (uint32_t column = 0; column < sizes.count; column++) {
    uint32_t later = index.first_class[column + 1];
    for (uint32_t class = index.first_class[column]; class < later; class ++) {
      index.column_of[class] = column;
      index.offset[class] = index.count - later; /* It may wrap, and adding wraps it back. */
      index.count += index.classes - later;
    }
  }
  return index;
}

gw_class_pair gw_classes_of(const gw_pair_index *index, uint32_t pair) {
  uint32_t low = 0, high = index->classes;
  while (high - low > 1) {
    uint32_t middle = (low + high) / 2;
    uint32_t first = index->offset[middle] + index->first_class[index->column_of[middle] + 1];
    *(first <= pair ? &low : &high) = middle;
  }
  return (gw_class_pair){low, pair - index->offset[low]};
}
