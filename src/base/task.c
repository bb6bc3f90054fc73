#include "graphwalker/task.h"

#include <assert.h>
#include <inttypes.h>

gw_task_state gw_task = {.next_look = GW_WORK_PER_MS};

static gw_observer *observers; /* The innermost first. */
static bool looking;           /* An observer's own work must not call it again. */

void gw_task_look(void) {
  gw_task.next_look = gw_task.work + GW_WORK_PER_MS;
  if (looking) return;
  looking = true;
  for (const gw_observer *observer = observers; observer; observer = observer->outer)
    observer->look(observer->context);
  looking = false;
}

bool gw_task_goes_on(gw_error *err) {
  return !gw_task.cancelled || gw_fail(err, GW_INTERNAL, "the call was cancelled");
}

void gw_task_begin(void) { gw_task = (gw_task_state){.next_look = GW_WORK_PER_MS}; }

void gw_task_cancel(void) { gw_task.cancelled = true; }

void gw_task_observe(gw_observer *observer) {
  observer->outer = observers;
  observers = observer;
}

void gw_task_unobserve(const gw_observer *observer) {
  assert(observers == observer);
  observers = observer->outer;
}

const char *gw_task_describe(gw_arena *arena) {
  if (!gw_task.stage) return "working";
  if (!gw_task.total) return gw_task.stage;
  return gw_format(arena, "%s: %" PRIu64 " of %" PRIu64, gw_task.stage, gw_task.done,
                   gw_task.total);
}
