/* How far a walk has come with its goals. Planners advance a copy through the walks they try, so
 * what they expect of a step is what the step does. A visit costs O(size of the model's condition).
 */
#ifndef GW_PROGRESS_H
#define GW_PROGRESS_H
#include "engine/goals/goals.h"

typedef struct {
  uint32_t collected, left; /* Marks. Those that were given up are in neither. */
  bool open;                /* Its stage is active, and neither it nor a goal above it is met. */
} gw_goal_progress;

typedef struct {
  uint32_t stage;      /* The active one, or the next model's first once all are done. */
  uint32_t path_edges; /* Taken from the predefined path. */
  uint64_t visits;
  bool open_ended; /* An open-ended goal is open. */
} gw_model_progress;

typedef struct {
  const gw_goals *goals;
  bool *taken;               /* By mark. */
  gw_goal_progress *tallies; /* By goal. */
  uint32_t *unmet;           /* By goal: 1 until it is met, then 0 for good. */
  gw_model_progress *models;
  uint32_t wanted;     /* Marks that open goals could use. */
  uint32_t unfinished; /* Models. */
  uint32_t takeovers;  /* How often one generator has followed another. */
  bool seen_vertex;    /* Conditions are first judged on a vertex. */
} gw_progress;

gw_progress gw_progress_new(gw_arena *arena, const gw_goals *goals);
gw_progress gw_progress_copy(gw_arena *arena, const gw_progress *progress);

/* Counts a step and its marks (marks.h). Returns whether it collected a wanted one. */
bool gw_progress_step(gw_progress *progress, uint32_t element, gw_indexes marks,
                      uint64_t elapsed_ms);
/* The same with only the marks that the element always collects, so it may count too few. */
bool gw_progress_visit(gw_progress *progress, uint32_t element, uint64_t elapsed_ms);
/* Collects the marks of an element that was visited before; reached_* ones only if `as_target`. */
void gw_progress_collect(gw_progress *progress, uint32_t element, bool as_target);
/* Collects one that the walk, or an earlier attempt, is known to have collected. */
void gw_progress_collect_mark(gw_progress *progress, uint32_t mark);
/* Stops wanting a mark, without counting it. */
void gw_progress_give_up(gw_progress *progress, uint32_t mark);

/* Gives up the wanted marks that no `reachable` element carries, and returns whether it did. */
bool gw_give_up_unreachable(gw_progress *progress, const bool *reachable);
/* Whether the marks not given up are enough for the active stage of a model that is not finished.
 * Leaves in `lack`, by goal, which of its parts they are not enough for. */
bool gw_could_be_met(const gw_progress *progress, uint32_t model, uint32_t *lack);

/* The stages and the met goals, which cannot be told from the visits. Load after collecting. */
void gw_progress_save(const gw_progress *progress, gw_text *out);
void gw_progress_load(gw_progress *progress, gw_reader *in);

/* From 0 to 1, for the model of `element`, where the walk stands. */
double gw_progress_fulfilment(const gw_progress *progress, uint32_t element, uint64_t elapsed_ms);

static inline bool gw_mark_wanted(const gw_progress *progress, uint32_t mark) {
  return !progress->taken[mark] && progress->tallies[progress->goals->goal_of.items[mark]].open;
}

static inline bool gw_any_wanted(const gw_progress *progress, gw_indexes marks) {
  GW_EACH (mark, marks)
    if (gw_mark_wanted(progress, mark)) return true;
  return false;
}

/* Whether stepping on `element` is sure to collect a wanted mark. */
static inline bool gw_wanted(const gw_progress *progress, uint32_t element) {
  return gw_any_wanted(progress, gw_group(&progress->goals->marks_of, element));
}

/* Whether stepping on `element`, and from an edge on to its target, is sure to. */
static inline bool gw_gains(const gw_progress *progress, uint32_t element) {
  return gw_wanted(progress, element) ||
         gw_wanted(progress, gw_landing(progress->goals->subgraph->graph, element));
}

/* The same, or whether it may, by its arguments or the way there. */
static inline bool gw_may_gain(const gw_progress *progress, uint32_t element) {
  return gw_gains(progress, element) ||
         gw_any_wanted(progress, gw_group(&progress->goals->chances_of, element));
}

/* How many more marks a leaf needs. */
static inline uint32_t gw_missing(const gw_progress *progress, uint32_t goal) {
  uint64_t needed = progress->goals->list.items[goal].needed;
  uint32_t collected = progress->tallies[goal].collected;
  return needed > collected ? (uint32_t)(needed - collected) : 0;
}

static inline bool gw_model_finished(const gw_progress *progress, uint32_t model) {
  return progress->models[model].stage == progress->goals->first_stage[model + 1];
}

/* A finished model keeps its last generator. */
static inline const gw_stage *gw_active_stage(const gw_progress *progress, uint32_t model) {
  uint32_t stage = progress->models[model].stage - gw_model_finished(progress, model);
  return &progress->goals->stages.items[stage];
}
#endif
