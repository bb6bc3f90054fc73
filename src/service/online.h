/* One walk after another for one client, in the order of calls that GraphWalker for Java has:
 * "is there a next step?", "give it", and "it failed". That client never says that a step passed,
 * and may kill the process at any time.
 *
 * So a step passes when the client asks for the next, and the last one when it is told that there
 * is none. A failure may still follow, and is then the last step's.
 *
 * Without a store the walk runs straight on the engine. With one, each walk becomes an execution at
 * its first step or failure, so that loading and restarting before that leave nothing unfinished.
 * Every call must get the same store. */
#ifndef GW_SERVICE_ONLINE_H
#define GW_SERVICE_ONLINE_H
#include "graphwalker/runs.h"
#include "service/source.h"

typedef struct gw_online gw_online;

/* It lives in `arena`, and borrows what `request` points to, whose source is a document. Fails as
 * gw_admit and gw_walk_new do. Admission's remarks become warnings. */
gw_online *gw_online_new(const gw_service *service, gw_arena *arena, const gw_walk_request *request,
                         gw_error *err);
/* Abandons a walk that has not ended. Accepts NULL. */
void gw_online_close(const gw_service *service, gw_online *online);
const gw_graph *gw_online_graph(const gw_online *online);

/* After a step that could not be taken there is none, until data is set. */
bool gw_online_has_next(const gw_service *service, gw_online *online, bool *has_next,
                        gw_error *err);
/* The walk after its next step, until the next call. Fails after the end and after a failure. */
const gw_walk *gw_online_next(const gw_service *service, gw_online *online, gw_error *err);
/* In the current model. It also works after a failure, as tests clean up, but is not recorded. */
bool gw_online_set_data(const gw_service *service, gw_online *online, const char *script,
                        gw_error *err);
/* Only the first failure of a walk is kept. Before any step there is none to blame, and the walk is
 * recorded as abandoned. The walk has failed even if this fails to record that. */
bool gw_online_fail(const gw_service *service, gw_online *online, const char *message,
                    gw_error *err);
/* Begins another walk with the next seed, unless this one is still at its start. Variables that the
 * models' actions do not set keep their values, if JSON can hold those. */
bool gw_online_restart(const gw_service *service, gw_online *online, gw_error *err);

/* Valid until the next call. */
typedef struct {
  const gw_online *online;
  const gw_walk *walk;
  const gw_data *data;
  gw_run_status status; /* Running, completed, failed or unfulfillable. */
} gw_online_view;

bool gw_online_look(const gw_service *service, const gw_online *online, gw_online_view *view,
                    gw_error *err);
/* GW_UNTESTED, GW_PASSED or GW_FAULTY, from the latest walk that tested the element. As in Java, a
 * vertex counts as passed from its visit until a failure says otherwise. */
gw_result gw_online_result(const gw_online_view *view, uint32_t element);
#endif
