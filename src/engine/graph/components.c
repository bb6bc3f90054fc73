#include "engine/graph/components.h"

typedef struct {
  uint32_t node, next_link;
  uint32_t height; /* Of the stack of unnumbered nodes when this one joined it. */
} frame;

uint32_t gw_number_components(const gw_groups *successors, uint32_t node_count, gw_indexes roots,
                              uint32_t *component, gw_arena *scratch) {
  /* By node: the lowest place in `unnumbered` that it is known to lead to. */
  uint32_t *lowest = gw_no_indexes(scratch, node_count);
  uint32_t *unnumbered = gw_alloc(scratch, node_count * sizeof *unnumbered);
  frame *path = gw_alloc(scratch, node_count * sizeof *path);
  uint32_t count = 0, height = 0, depth = 0;
  GW_EACH (root, roots) {
    uint32_t entering = lowest[root] == GW_NONE ? root : GW_NONE;
    while (entering != GW_NONE || depth) {
      if (entering != GW_NONE) {
        path[depth++] = (frame){entering, successors->first[entering], height};
        lowest[entering] = height;
        unnumbered[height++] = entering;
        entering = GW_NONE;
      }
      frame *top = &path[depth - 1];
      if (top->next_link < successors->first[top->node + 1]) {
        uint32_t next = successors->items[top->next_link];
        if (lowest[next] == GW_NONE) {
          entering = next; /* The link is looked at again on the way back. */
          continue;
        }
        if (component[next] == GW_NONE && lowest[next] < lowest[top->node])
          lowest[top->node] = lowest[next];
        top->next_link++;
        continue;
      }
      if (lowest[top->node] == top->height) {
        while (height > top->height) component[unnumbered[--height]] = count;
        count++;
      }
      depth--;
    }
  }
  return count;
}
