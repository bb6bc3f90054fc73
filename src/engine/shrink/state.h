/* The inside of a gw_shrink, and the functions that the files here share.
 *
 * A visit is a step at a vertex, so a move leads from one visit to the next. Paths are cut and
 * joined only at visits. */
#ifndef GW_SHRINK_STATE_H
#define GW_SHRINK_STATE_H
#include "engine/search/effort.h"
#include "engine/walk/live.h"
#include "graphwalker/shrink.h"
#include "graphwalker/task.h"

/* The data calls that come between two steps. */
typedef struct {
  gw_indexes calls; /* Among the failed walk's. */
  uint64_t digest;
} gw_batch;
enum { GW_EMPTY_BATCH };

typedef struct {
  uint32_t element;
  uint32_t origin; /* The number of the failed walk's step that this is; 0 if search added it. */
  uint32_t batch;  /* The data calls that follow it. */
  const gw_value *arguments; /* NULL unless it is an edge with parameters. */
} gw_shrink_step;
/* A walk from the start to the failing element. */
typedef GW_LIST(gw_shrink_step) gw_shrink_path;

enum {
  GW_PROPOSAL_WORK = 5 * GW_WORK_UTMOST, /* Search may use the first half. */
  GW_MOST_DOUBLINGS = 24,                /* 2^24 laps are more than a stored walk has. */
};

typedef enum {
  GW_BISECTING,
  GW_REROUTING,
  GW_DROPPING_CYCLES,
  GW_SHRUNK,
  /* For a walk with arguments, these two take turns before the cycles are dropped. */
  GW_MERGING,
  GW_SIMPLIFYING,
  GW_SHRINK_STAGES
} gw_shrink_stage;

/* A round keeps the first `settled` moves, and finds how many of the last ones must stay too: at
 * least `least`, and at most `enough`. The first of those is needed, and is settled in its turn. */
typedef struct {
  uint32_t round, settled, least, enough;
  uint32_t stride;       /* How many moves lie between two needed ones, as far as can be guessed. */
  uint32_t detour_moves; /* That the candidate has among those it keeps. */
} gw_bisection;

/* Whose data calls stay when two visits become one. The server cannot tell what the client saw on
 * arriving, which belongs to the earlier visit, from its input for the next edge. */
typedef enum { GW_BOTH_BATCHES, GW_LATER_BATCH, GW_EARLIER_BATCH, GW_JOINTS } gw_joint;

/* The next cycle to leave out begins at `visit`, and returns to that vertex `laps` times. */
typedef struct {
  uint32_t visit, laps;
  uint32_t doublings; /* Of `laps`, for as long as more and more can go at this visit. */
  gw_joint joint;
  bool shortened; /* Since `visit` was 0. */
} gw_cycle_cursor;

/* The next cycle to merge into the rest begins at `visit`. */
enum { GW_REMEDIES = 5 };
typedef struct {
  uint32_t visit, remedy;
  bool shortened; /* Since `visit` was 0. */
} gw_merge_cursor;

/* A parameter of a step of a path. */
typedef struct {
  uint32_t step, parameter;
} gw_argument_place;

typedef enum {
  GW_TOGETHER,      /* Later arguments follow: equal ones stay equal, and the rest are fitted. */
  GW_ALONE,         /* In both, a string loses its end. */
  GW_ENDINGS,       /* A string loses its beginning. */
  GW_PLAIN_LETTERS, /* It becomes "aaa". */
  GW_LADDER_KINDS
} gw_ladder_kind;

/* The argument that is being made simpler. No rung below `lowest` is tried any more. */
typedef struct {
  gw_argument_place place;
  gw_ladder_kind kind;
  uint64_t lowest, rung;   /* The latter is the candidate's. */
  uint32_t doublings;      /* Of the run of arguments that become the simplest at once. */
  bool descended;          /* On this ladder. */
  bool simplified;         /* In this pass. */
  uint32_t passes, length; /* That have ended, and the steps that the walk had after the latest. */
} gw_simplify_cursor;

typedef struct gw_behaviour gw_behaviour; /* See likeness.c. */

struct gw_shrink {
  gw_arena *arena;
  const gw_walk *walk;
  gw_trace failed;
  GW_LIST(gw_batch) batches;
  uint32_t *batch_after; /* By the number of a step of `failed`; 0 is before the first. */
  gw_text text;          /* For working out digests. */

  gw_shrink_path shortest, candidate; /* The candidate is empty unless it awaits its judgement. */
  GW_LIST(uint64_t) tried; /* The hashes of the candidates that did not show the failure. */
  gw_indexes avoided;      /* Moves that search added and that went wrong in some other way. */
  gw_shrink_stage stage;
  gw_bisection bisection;
  gw_cycle_cursor cycle;
  gw_merge_cursor merge;
  gw_simplify_cursor simplify;
  uint32_t reruns;
  uint32_t moves_at_start; /* Of the latest bisection. */
  bool incomplete;         /* Something that should have been tried was not. */

  /* Of `shortest`. */
  gw_indexes visits;     /* Indexes of its steps. */
  uint32_t *by_vertex;   /* The visits, with those at one vertex together and in order. */
  uint32_t *ranks;       /* By visit: where it is in `by_vertex`. */
  uint32_t most_laps;    /* How often it returns to the vertex that it visits most. */
  uint64_t *guard_views; /* By visit: a hash of the data that guards can see. NULL until needed. */
  const gw_behaviour *behaviour; /* Likewise. */

  const gw_value *fresh_slots; /* NULL until needed. */
  uint64_t work;               /* Of this proposal, in the units of search/effort.h. */
};

static inline uint32_t gw_vertex_at(const gw_shrink *shrink, uint32_t visit) {
  return shrink->shortest.items[shrink->visits.items[visit]].element;
}

static inline uint32_t gw_batch_at(const gw_shrink *shrink, uint32_t visit) {
  return shrink->shortest.items[shrink->visits.items[visit]].batch;
}

static inline uint32_t gw_shrink_moves(const gw_shrink *shrink) {
  return shrink->visits.count ? shrink->visits.count - 1 : 0;
}

static inline uint32_t gw_step_after(const gw_shrink *shrink, uint32_t visit) {
  return shrink->visits.items[visit] + 1;
}

static inline const gw_signature *gw_signature_of(const gw_shrink *shrink, gw_shrink_step step) {
  return shrink->walk->graph->elements[step.element].signature;
}

static inline gw_value gw_argument_at(gw_shrink_path path, gw_argument_place place) {
  return path.items[place.step].arguments[place.parameter];
}

/* Moves `place` on until an argument is there. False if the path has no more. */
static inline bool gw_seek_argument(const gw_shrink *shrink, gw_shrink_path path,
                                    gw_argument_place *place) {
  for (; place->step < path.count; *place = (gw_argument_place){place->step + 1, 0}) {
    gw_shrink_step step = path.items[place->step];
    if (step.arguments && place->parameter < gw_signature_of(shrink, step)->count) return true;
  }
  return false;
}

static inline bool gw_has_arguments(const gw_shrink *shrink, gw_shrink_path path) {
  return gw_seek_argument(shrink, path, &(gw_argument_place){0});
}

static inline bool gw_shrink_is_out_of_work(const gw_shrink *shrink) {
  return shrink->work > GW_PROPOSAL_WORK || gw_task_cancelled();
}

/* batches.c */
void gw_batches_index(gw_shrink *shrink);
/* Each gives an index into `batches`. */
uint32_t gw_batch_add(gw_shrink *shrink, gw_indexes calls);
uint32_t gw_batch_join(gw_shrink *shrink, uint32_t earlier, uint32_t later);

/* paths.c */
void gw_shrink_adopt(gw_shrink *shrink, gw_shrink_path shortest);
/* Adds the steps of the shortest walk from `first` up to `end`. */
void gw_shrink_copy_steps(gw_shrink *shrink, uint32_t first, uint32_t end, gw_arena *arena,
                          gw_shrink_path *path);
/* Adds the steps of a move that search has found, with a copy of its arguments. */
void gw_shrink_add_move(const gw_shrink *shrink, gw_move move, gw_arena *arena,
                        gw_shrink_path *path);
/* Borrows nothing from the original. */
gw_shrink_path gw_shrink_copy_path(const gw_shrink *shrink, gw_shrink_path path, gw_arena *arena);
/* A step's arguments to and from JSON. Each gives NULL for NULL, and the first for bad text too. */
const gw_value *gw_shrink_parse_arguments(const gw_shrink *shrink, uint32_t element,
                                          const char *text);
const char *gw_shrink_print_arguments(const gw_shrink *shrink, gw_shrink_step step,
                                      gw_arena *arena);
/* Equal for walks that a client could not tell apart. */
uint64_t gw_shrink_hash(const gw_shrink *shrink, gw_shrink_path path);
/* Whether a rerun of it could tell anything new. */
bool gw_shrink_is_untried(const gw_shrink *shrink, gw_shrink_path path);
gw_trace gw_shrink_trace(const gw_shrink *shrink, gw_shrink_path path);
/* The data calls that come just before the step `index`. */
gw_indexes gw_shrink_calls_before(const gw_shrink *shrink, gw_shrink_path path, uint32_t index);

/* dry_run.c */
gw_move_result gw_shrink_take_step(gw_stepper *stepper, gw_shrink_step step);
/* How many steps come before the first closed guard, or failing action or data call. */
uint32_t gw_dry_run_legal_steps(gw_shrink *shrink, gw_shrink_path path);
/* The variables once the calls that follow the last step are made, or NULL. The caller frees them.
 */
gw_data *gw_dry_run_data(gw_shrink *shrink, gw_shrink_path path);
const uint64_t *gw_dry_run_guard_views(gw_shrink *shrink);

/* shortcut.c */
/* The shortest walk with something shorter between two of its visits; empty if nothing legal is
 * found. With no `search_work`, it only leaves moves out. It may add `detour_moves` after `to`. */
gw_shrink_path gw_shrink_shortcut(gw_shrink *shrink, uint32_t from, uint32_t to,
                                  uint64_t search_work, gw_arena *scratch, uint32_t *detour_moves);
/* The same with nothing between two visits at one vertex. */
gw_shrink_path gw_shrink_without_cycle(gw_shrink *shrink, uint32_t from, uint32_t to,
                                       gw_joint joint, gw_arena *scratch);
/* The same with the shortest legal walk that has, in order, all the moves that search did not add.
 * Shortcuts see one gap each; this can open a late guard early, where that is on the way. */
gw_shrink_path gw_shrink_rerouted(gw_shrink *shrink, uint64_t search_work, gw_arena *scratch);

/* cycles.c: the last stage. It gives a candidate, or moves on and gives an empty path. */
gw_shrink_path gw_cycles_propose(gw_shrink *shrink, gw_arena *scratch);
void gw_cycles_learn(gw_cycle_cursor *at, bool reproduced);
/* The visit at which the walk is back at the vertex of `visit` for the `laps`th time, or GW_NONE.
 */
uint32_t gw_end_of_cycle(const gw_shrink *shrink, uint32_t visit, uint64_t laps);

/* merges.c and simplify.c: stages like that one. */
gw_shrink_path gw_merges_propose(gw_shrink *shrink, gw_arena *scratch);
void gw_merges_learn(gw_merge_cursor *at, bool reproduced);
gw_shrink_path gw_simplify_propose(gw_shrink *shrink, gw_arena *scratch);
void gw_simplify_learn(gw_simplify_cursor *at, bool reproduced);

/* detours.c: as gw_shrink_shortcut, by the planner, for where exact search has failed. */
gw_shrink_path gw_shrink_with_detours(gw_shrink *shrink, uint32_t from, uint32_t to,
                                      gw_arena *scratch, uint32_t *detour_moves);
#endif
