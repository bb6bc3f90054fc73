/* A case is a failing walk as one JSON value, with all that a replay needs but the model:
 *
 *   {"path": [{"id": "v", "name": "v_Cart", "model_id": "m", "kind": "vertex"}, ...],
 *    "data_calls": [{"after_step": 1, "model_id": "m", "values": {"n": 3}, "script": "n++"}],
 *    "global_data": "a = 1", "blocked": false, "failure": {"message": "...", "signature": "..."}}
 *
 * `path` has an object for every step, with its `arguments` if it has any, and the last one failed.
 * People keep cases while the model
 * changes, so reading one checks it against the model of the day. A key that this version does not
 * know is refused, since a replay without it might pass. */
#ifndef GW_CASE_H
#define GW_CASE_H
#include "graphwalker/shrink.h"

/* Any string may be NULL. */
typedef struct {
  gw_trace trace;
  const char *global_data;
  bool walk_blocked;
  const char *message, *signature; /* As reported when this very walk failed. */
} gw_case;

/* In the arena of gw_json_use. */
cJSON *gw_case_to_json(const gw_graph *graph, const gw_case *failed);

/* The result is in `arena` and borrows from `json`. A step is found by its id, or by its name if
 * the ids have changed. Fails with GW_INVALID_INPUT, and names the step that does not fit. */
bool gw_case_from_json(gw_arena *arena, const gw_graph *graph, const cJSON *json, gw_case *failed,
                       gw_error *err);

/* Makes `options` those of a replay, whose client or store must make the case's data calls; their
 * own `global_data` wins. Takes the walk once to see that it is still legal, and if it is not,
 * fails with GW_INVALID_INPUT and names the step. */
bool gw_case_prepare_replay(const gw_graph *graph, const gw_case *failed, gw_walk_options *options,
                            gw_error *err);

/* Takes the case's steps with no client, for as long as they fit, and calls `look` after each. */
void gw_case_retrace(const gw_graph *graph, const gw_case *failed,
                     void (*look)(void *context, const gw_walk *walk), void *context);
#endif
