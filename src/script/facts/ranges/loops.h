/* The loops of scripts. A loop is run round by round from its entry, with wider ranges for what the
 * rounds before have changed, until a round adds nothing. */
#ifndef GW_RANGE_LOOPS_H
#define GW_RANGE_LOOPS_H
#include "script/facts/ranges/path.h"

typedef struct gw_range_loop {
  const gw_range_path *entry;
  uint32_t end;
  struct gw_loop_place *places;
  bool grew;
  bool is_settled; /* Its ranges hold at the start of every round. Only then may paths leave. */
} gw_range_loop;

gw_range_loop gw_loop_new(const gw_range_path *entry);
gw_range_path gw_loop_begin_round(gw_range_loop *loop);
/* For each path that comes back to the start of its loop. */
void gw_loop_end_round(gw_range_path *p);

static inline bool gw_is_in_loop_at(const gw_range_path *p, uint32_t start) {
  return p->loop && p->loop->entry->frame == p->frame && p->loop->entry->next == start;
}
#endif
