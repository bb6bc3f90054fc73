/* A coverage criterion: the items that one condition counts, and the rule by which steps cover
 * them.
 *
 * The goals give each item a mark, so planners, suites, saving, keep_coverage, status, views and
 * reports serve any criterion. engine/criteria makes them. */
#ifndef GW_CRITERION_H
#define GW_CRITERION_H
#include "engine/graph/subgraph.h"
#include "graphwalker/coverage.h"

/* One step of a move. Of the slots, only the goals' `reads` are sure to be right. */
typedef struct {
  gw_move move;     /* Only its first step is sure to have the arguments. */
  uint32_t element; /* The move's own, or in its second step the edge's target. */
  const gw_value *before, *after;
} gw_transition;

typedef struct {
  uint32_t element; /* A step that covers it is on this one. Its model's conditions count it. */
  gw_item_standing standing;
} gw_item;

typedef struct {
  gw_arena *arena;
  gw_indexes numbers;
} gw_item_list;

static inline void gw_item_list_add(gw_item_list *list, uint32_t item) {
  GW_PUSH(list->arena, &list->numbers, item);
}

typedef GW_LIST(const gw_value *) gw_argument_lists;

/* It is usually the first field of a larger struct, which its functions cast it to. */
typedef struct gw_criterion {
  const char *label; /* Such as "sequence_coverage(3)". Items of one label add up in reports. */
  /* In the order of their elements. Their numbers are stored, so what a run avoids may change only
   * their standing. */
  GW_LIST(gw_item) items;
  bool is_anywhere; /* Any vertex may cover an item, whatever its `element` says. */
  /* Words for a person, which no other item with that element has. */
  void (*describe)(const struct gw_criterion *self, uint32_t item, gw_text *out);

  /* The rest may be zeroed: a step on an item's element then covers it. */

  /* Lists the items that the step covers, and advances `history`. That is below `history_count`, is
   * 0 at each start and reset, and is all that the criterion may remember of the way. */
  void (*collect)(const struct gw_criterion *self, const gw_transition *step, uint32_t *history,
                  gw_machine *machine, gw_item_list *covered);
  uint32_t history_count;
  gw_indexes reads; /* The slots that `collect` and `offer` look at. */
  /* Arguments for an edge that cover items with this data, for planners and random draws to try. */
  gw_argument_lists (*offer)(const struct gw_criterion *self, uint32_t edge, const gw_value *slots,
                             gw_machine *machine);
  /* How far data is from allowing an item to be covered, as gw_guard_distance. */
  double (*distance)(const struct gw_criterion *self, uint32_t item, const gw_value *slots,
                     gw_machine *machine);
  const gw_script *test; /* A guard whose being true covers an item. */
} gw_criterion;

static inline uint32_t gw_history_count(const gw_criterion *criterion) {
  return criterion->history_count ? criterion->history_count : 1;
}
#endif
