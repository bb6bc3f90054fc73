#include "graphwalker/task.h"

#include <assert.h>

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

void gw_task_begin(void) { gw_task = (gw_task_state){.next_look = GW_WORK_PER_MS}; }

void gw_task_cancel(void) { gw_task.cancelled = true; }

void gw_task_cancel_unless_committed(void) { gw_task.cancelled |= !gw_task.committed; }

void gw_task_commit(void) { gw_task.committed = true; }

void gw_task_observe(gw_observer *observer) {
  observer->outer = observers;
  observers = observer;
}

void gw_task_unobserve(const gw_observer *observer) {
  assert(observers == observer);
  observers = observer->outer;
}
