/* One walk over a graph, a step at a time.
 *
 * Every call is atomic: one that fails changes nothing. The same graph, options and calls give the
 * same steps on any machine, also across gw_walk_save and gw_walk_restore. A step costs
 * O(out-degree), except when a planner has to plan, which is bounded by a budget of work. */
#ifndef GW_WALK_H
#define GW_WALK_H
#include "graphwalker/data.h"
#include "graphwalker/graph.h"

enum { GW_MAX_RESET_COST = 10000 }; /* So that the cost of any plan fits in 64 bits. */
enum { GW_DEFAULT_PATIENCE = 500, GW_MAX_UNREACHED = 20 };

/* What a walk along a given path does with the items (items.h) of its generators' conditions. */
typedef enum {
  GW_IGNORES_ITEMS,
  GW_COVERS_ITEMS, /* It tells those that it covers, and need not know which others count. */
  GW_LISTS_ITEMS,  /* It also tells the rest, as a suite sees them. */
} gw_path_items;

/* Indexes are the graph's elements. Zeroed fields are defaults, but for `generators`. */
typedef struct {
  gw_strings generators; /* One for each model, as gw_generators_of gives them. */
  uint64_t seed;
  const char *global_data;
  bool has_start;
  uint32_t start;           /* Instead of the first start element that a model names. */
  gw_indexes avoid;         /* Not walked or waited for; a vertex takes its edges with it. */
  gw_indexes covered;       /* By earlier attempts; they count as visited. */
  gw_indexes covered_items; /* The same for the items of items.h. */
  bool has_since;
  gw_indexes changed; /* Since an earlier version, as changes.h gives them. */
  /* If not empty, the walk is exactly this one and no generator chooses. It begins with the
   * start element or an edge from there; vertices that follow from the edges may be left out. */
  gw_indexes path;
  /* Empty, or one for each element of `path`: its arguments as a JSON object. Where that is NULL,
   * the walk chooses any that it needs. */
  gw_strings path_arguments;
  gw_path_items path_items;
  uint32_t
      patience; /* Steps to wait for the client's data, and tries for one result; 0 is for ever. */
  bool offline; /* No client will set data or tell results, so nothing is waited for. */
  bool walk_blocked; /* Ignore the property `blocked`. */
  /* The client can start the system afresh, at the price of this many edges. */
  bool may_reset;
  uint32_t reset_cost;
} gw_walk_options;

/* `override` for every model, or if it is NULL each model's own, which may be NULL too. */
gw_strings gw_generators_of(gw_arena *arena, const gw_document *document, const char *override);
/* The document's seed, else one in a generator string, else a random one. */
uint64_t gw_default_seed(const gw_document *document, gw_strings generators);

typedef enum {
  GW_NO_REASON,
  GW_DEAD_END,
  GW_NO_OPEN_EDGE,
  GW_SCRIPT_FAILED,
  GW_UNREACHABLE,
  GW_NEEDS_DATA,
  GW_SEARCH_BUDGET,
  GW_BROKEN_INVARIANT, /* A fault of the model, which ends the run. */
} gw_reason;

typedef enum {
  GW_NO_PATH,
  GW_LEFT_BEHIND,
  GW_CLOSED_GUARD,
  GW_FAILING_SCRIPT,
  GW_NOT_FOUND,    /* By a search that ran out of budget. */
  GW_TOO_LONG,     /* For the length cap of a suite. */
  GW_NOT_OBSERVED, /* The system gave other results. */
  GW_FALSE_INVARIANT,
} gw_cause;

typedef struct {
  uint32_t element;
  gw_cause cause;
  const char *detail; /* A sentence: the step, the guard and its values, or the script's error. */
} gw_unreached;

/* Why a run cannot go on, or cannot finish. */
typedef struct {
  gw_reason reason;
  uint32_t total; /* Of unreached elements, listed or not. */
  uint32_t count;
  gw_unreached unreached[GW_MAX_UNREACHED];
} gw_verdict;

const char *gw_reason_name(gw_reason reason); /* "dead_end" and so on. */
const char *gw_cause_name(gw_cause cause);

typedef struct {
  uint64_t number;  /* From 1; 0 before the first step. */
  uint32_t element; /* GW_NONE before the first step. */
  uint32_t model;   /* The current one, also before the first step. */
  uint64_t visits, model_visits;
  double fulfilment;         /* Of that model's conditions, from 0 to 1. */
  bool reset;                /* The walk began again at a start element. */
  bool fresh;                /* It did so with fresh data, so that no earlier step matters. */
  const gw_verdict *stalled; /* NULL unless it is waiting for data. */

  /* Each is compact JSON, or NULL if the step has none. */
  const char *arguments; /* An object. */
  const char *expected;
  const char *alternatives; /* An array of the legal results, if there are several. */
  /* Until gw_walk_observe tells which of those the system gave, `element` is only the edge that the
   * walk hopes for: it is not visited, its actions have not run, and there is no `expected`. */
  bool awaits_result;
} gw_step;

typedef struct {
  uint64_t count, last_step; /* In this walk alone. */
} gw_visit;

/* Blocked elements are in `excluded` alone; avoided ones are also in the totals. */
typedef struct {
  uint32_t vertices, edges, visited_vertices, visited_edges, excluded;
} gw_statistics;

/* What a planner knows of the length of the whole run, in edges and with the price of resets. The
 * steps before its plan count as given. */
typedef struct {
  uint64_t length;      /* 0 unless the plan completes the run. */
  uint64_t lower_bound; /* No walk that completes it is shorter; 0 if nothing is known. */
} gw_outlook;

static inline bool gw_is_proved_shortest(gw_outlook outlook) {
  return outlook.length && outlook.length == outlook.lower_bound;
}

typedef struct gw_walk gw_walk;

/* Borrows `graph`, and copies `options`. Runs the models' actions, then `global_data`. Fails with
 * GW_INVALID_MODEL, GW_INVALID_GENERATOR or GW_INVALID_DATA; for a bad path, GW_INVALID_INPUT. */
gw_walk *gw_walk_new(const gw_graph *graph, const gw_walk_options *options, gw_error *err);
void gw_walk_free(gw_walk *walk); /* Accepts NULL. */

/* Whether the walk will end at its first vertex because its conditions have nothing to cover. */
bool gw_walk_has_nothing_to_cover(const gw_walk *walk);
#define GW_NOTHING_TO_COVER \
  "The stop condition has nothing to cover, so it is met at once and tests nothing."

/* False once the last step is out. */
bool gw_walk_has_next(const gw_walk *walk);
/* Takes one step, which needs gw_walk_has_next; `elapsed_ms` is how long the run has lasted. Fails
 * with GW_INVALID_MODEL, and gw_walk_verdict then says why; or with GW_INVALID_INPUT while the
 * latest step awaits its result. */
bool gw_walk_next(gw_walk *walk, uint64_t elapsed_ms, gw_error *err);
/* As gw_data_apply, and tells the planners. It too is refused while a result is awaited. */
bool gw_walk_set_data(gw_walk *walk, const gw_data_input *input, gw_arena *arena,
                      gw_data_effect *effect, gw_error *err);

/* Compares what the system showed at the latest step with what is expected. Numbers compare by
 * value, objects in any order of keys, and text that is JSON also matches that value.
 *
 * If a result was awaited, the step keeps its number, but its element, its counts and the data are
 * now those of the edge that was taken. A mismatch fails with GW_EXECUTION_HALTED and a message
 * that is fit to be the step's failure; a step that expects nothing with GW_INVALID_INPUT. */
bool gw_walk_observe(gw_walk *walk, const cJSON *observed, gw_error *err);

/* Pointers in these results are valid until the next call that may change the walk. */
gw_step gw_walk_step(const gw_walk *walk);     /* The latest. */
gw_step gw_walk_position(const gw_walk *walk); /* The same, but for its counts and fulfilment. */
const gw_verdict *gw_walk_verdict(const gw_walk *walk);
const gw_data *gw_walk_data(const gw_walk *walk);
gw_statistics gw_walk_statistics(const gw_walk *walk);
gw_outlook gw_walk_outlook(const gw_walk *walk);
gw_visit gw_walk_visit(const gw_walk *walk, uint32_t element);
bool gw_walk_counts(const gw_walk *walk, uint32_t element);  /* False if it is blocked. */
bool gw_walk_covered(const gw_walk *walk, uint32_t element); /* Here or by an earlier attempt. */

/* The steps of a short legal walk from the start to where this one stands, with the same values in
 * the variables that guards read if there is such a walk. False if search finds none at all.
 * `arguments` is as `path_arguments`, and may be NULL. */
bool gw_walk_route(const gw_walk *walk, gw_arena *arena, gw_indexes *route, gw_strings *arguments);

/* A walk's state is its options, its visits and these parts, which belong to the database format.
 */
typedef enum {
  GW_PART_CURSOR, /* Changes with every step, and does not grow with the walk or the graph. */
  GW_PART_DATA,
  GW_PART_PLAN,
  GW_PART_STALL,
  GW_PART_CHECKPOINT, /* What a walk that looks for faults had tested some steps ago, */
  GW_PART_JOURNAL,    /* and since then. Parts are saved in this order. */
  GW_PART_COUNT,
} gw_walk_part;

/* If the part has changed since it was last saved or restored, or since gw_walk_new, adds it to
 * `out` and returns true. */
bool gw_walk_save(gw_walk *walk, gw_walk_part part, gw_text *out);
/* Brings a new walk with the same graph and options to a saved state, without planning or running
 * anything. A part that was never saved has size 0; `visits` has one for each element. If the state
 * is damaged it fails with GW_STORAGE_ERROR, and the walk can only be freed. */
bool gw_walk_restore(gw_walk *walk, const gw_reader parts[GW_PART_COUNT], const gw_visit *visits,
                     gw_error *err);
#endif
