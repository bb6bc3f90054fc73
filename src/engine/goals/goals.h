/* The stop conditions of all models, compiled. They never change; progress.h follows a walk.
 *
 * Every condition on what is visited becomes a number of marks to collect. An element carries a
 * mark for each coverage condition that counts it. Elements that stand in for one another share a
 * mark: those with one requirement, and the targets of a reached_* condition. A condition that
 * counts other things has a criterion (criterion.h), and a mark for each of its items. marks.h says
 * which marks a step collects. */
#ifndef GW_GOALS_H
#define GW_GOALS_H
#include "engine/goals/chains.h"
#include "engine/goals/criterion.h"

/* One node of a condition's tree. The nodes of its parts follow it, up to `end`. */
typedef struct {
  gw_condition_kind kind;
  uint32_t model, end;
  uint32_t first_mark, mark_count;
  uint64_t needed; /* Marks, steps, milliseconds or edges of the predefined path. */
  double whole;    /* The count that a fulfilment of 1 stands for. */
  /* If it has one of several targets to reach: the edges from each element to a target, and the
   * most steps that is. */
  const uint32_t *distance;
  uint32_t farthest;
  /* Of one with a criterion: its marks are that one's items in its model, from `first_item` on. */
  const gw_criterion *criterion;
  uint32_t first_item;
  uint32_t items_before; /* Of all earlier goals. */
} gw_goal;

/* A criterion with a `collect`, as the goals use it. */
typedef struct {
  const gw_criterion *criterion;
  gw_groups goals;  /* By model. */
  uint32_t divisor; /* Its history is one digit of the state's, and this is that digit's worth. */
} gw_collector;

/* One generator of a model's chain. */
typedef struct {
  gw_algorithm algorithm;
  uint32_t root; /* Its condition. */
} gw_stage;

/* Room that each step uses again, since a search looks at millions. */
typedef struct {
  gw_item_list items;
  gw_indexes marks;
} gw_step_marks;

typedef struct {
  const gw_subgraph *subgraph;
  GW_LIST(gw_goal) list;
  GW_LIST(gw_stage) stages;
  uint32_t *first_stage; /* By model, and one past the last. */
  gw_indexes goal_of;    /* By mark. */
  gw_groups marks_of;    /* By element: those that it always collects. */
  gw_groups chances_of;  /* By element: those that it may collect besides. */
  gw_groups elements_of; /* By mark: where it may be collected. */
  /* Some marks depend on more than the element: on arguments, on the slots `reads`, or on which of
   * `history_count` histories a state has. */
  bool contextual;
  gw_indexes reads;
  uint32_t history_count;
  GW_LIST(gw_collector) collectors;
  gw_step_marks *latest; /* What marks.h last gave. */
  uint32_t item_count;
  gw_indexes waived; /* The marks of items that no walk waits for. */
  /* By element, or NULL if there are none: the optional edges, and what only they lead to. No
   * coverage condition counts them. */
  const bool *optional;
  gw_indexes timed; /* The models that have a time_duration. */
} gw_goals;

typedef struct {
  const gw_subgraph *subgraph;
  const gw_chain *chains; /* One for each model. */
  /* By element, or NULL: what earlier attempts covered keeps its marks even if it is avoided now.
   */
  const bool *kept;
  /* One for each condition of the chains that gw_has_criterion, in the order of their text. */
  const gw_criterion *const *criteria;
} gw_goals_request;

/* criteria/criteria.h makes the criteria and calls this. Fails with GW_INVALID_GENERATOR. */
bool gw_goals_compile(gw_arena *arena, const gw_goals_request *request, gw_goals *goals,
                      gw_error *err);
/* By element, or NULL if there are none: as `optional` of the goals. */
const bool *gw_optional_elements(gw_arena *arena, const gw_subgraph *subgraph);
/* Goals of a planner's own: to collect every mark. Each pair is a mark, numbered from 0 and in
 * order, and an element that carries it. */
gw_goals gw_subgoals(gw_arena *arena, const gw_subgraph *subgraph, gw_pairs carriers);

/* Whether conditions with nothing to cover are enough to meet all the goals. */
bool gw_goals_are_empty(const gw_goals *goals);

/* How far a condition is from being met, given in `lack` how far each leaf is: the greatest over
 * the parts of an `and`, the least over those of an `or`. Fills `lack` for the inner nodes too. */
uint32_t gw_goal_lack(const gw_goals *goals, uint32_t root, uint32_t *lack);

/* For messages: the elements that stand for a mark, */
gw_indexes gw_elements_to_name(const gw_goals *goals, uint32_t mark);
/* and `sentence`, after the words for its item if that is more than an element. */
const char *gw_say_of_mark(gw_arena *arena, const gw_goals *goals, uint32_t mark,
                           const char *sentence);

/* The steps from `element` to a target of a reached_* goal, or GW_NONE. */
uint32_t gw_goal_steps(const gw_goals *goals, const gw_goal *goal, uint32_t element);

static inline bool gw_is_leaf(gw_condition_kind kind) {
  return kind != GW_ALL_OF && kind != GW_ANY_OF;
}

static inline bool gw_has_criterion(gw_condition_kind kind) { return kind > GW_ANY_OF; }

/* Whether it counts only what a walk comes to while its own generator is in charge. */
static inline bool gw_is_reached(gw_condition_kind kind) {
  return kind == GW_REACHED_VERTEX || kind == GW_REACHED_EDGE || kind == GW_REACHED_SHARED_STATE ||
         kind == GW_REACHED_ALL || kind == GW_REACHED_DATA;
}

/* The item of a mark whose goal has a criterion. */
static inline uint32_t gw_item_of(const gw_goal *goal, uint32_t mark) {
  return goal->first_item + (mark - goal->first_mark);
}

/* Whether walking on, anywhere in the model, is all that it takes. */
static inline bool gw_is_open_ended(gw_condition_kind kind) {
  return kind == GW_LENGTH || kind == GW_TIME_DURATION || kind == GW_NEVER || kind == GW_PATH_ENDED;
}

static inline bool gw_is_planner(gw_algorithm algorithm) {
  return algorithm != GW_RANDOM && algorithm != GW_WEIGHTED_RANDOM &&
         algorithm != GW_PREDEFINED_PATH;
}
#endif
