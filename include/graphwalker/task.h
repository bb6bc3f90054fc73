/* The task is the one call that the program is working on. Long work tells it how much was done,
 * and asks whether to stop. About once a millisecond of work the task calls its observers, on the
 * same thread: that is when a server answers `ping`, and a terminal shows progress.
 *
 *   for (uint32_t i = 0; i < count && !gw_task_cancelled(); i++) {
 *     gw_task_stage("checking edges", i, count);
 *     gw_task_work(check(i));
 *   }
 *
 * Arenas count the memory that they take as work, so observers are also called during work that
 * knows nothing of them.
 *
 * Once a task is cancelled, work acts as if every budget were spent and returns soon. What it gives
 * then may be wrong, and a walk that it touched can only be freed: the caller throws both away. So
 * it must leave nothing wrong in what outlives the call, such as a graph. A task that is not
 * cancelled has no effect on any result. */
#ifndef GW_TASK_H
#define GW_TASK_H
#include "graphwalker/error.h"

/* A unit of work is about five nanoseconds, as in the planners' budgets. */
enum { GW_WORK_PER_MS = 200 * 1000 };

typedef struct gw_observer {
  /* May call gw_task_cancel, and must not touch what the work is using. */
  void (*look)(void *context);
  void *context;
  struct gw_observer *outer; /* Set by gw_task_observe. */
} gw_observer;

/* For observers to read. Only the functions below change it. */
typedef struct {
  uint64_t work, next_look; /* Since gw_task_begin. */
  bool cancelled, committed;
  const char *stage;    /* For people, such as "planning"; NULL if the work has named none. */
  uint64_t done, total; /* Of that stage; `total` is 0 if it is not known. */
} gw_task_state;
extern gw_task_state gw_task;

/* For the work. Each but the first costs a few instructions. */

void gw_task_look(void); /* Calls the observers now, for work that waits rather than computes. */
static inline void gw_task_work(uint64_t work) {
  if ((gw_task.work += work) >= gw_task.next_look) gw_task_look();
}
static inline bool gw_task_cancelled(void) { return gw_task.cancelled; }
/* `stage` is a string constant. */
static inline void gw_task_stage(const char *stage, uint64_t done, uint64_t total) {
  gw_task.stage = stage;
  gw_task.done = done;
  gw_task.total = total;
}
static inline bool gw_task_goes_on(gw_error *err) {
  return !gw_task.cancelled || gw_fail(err, GW_INTERNAL, "the call was cancelled");
}

/* For whoever runs it. */

void gw_task_begin(void); /* Forgets the last task, and its cancellation. Observers stay. */
void gw_task_cancel(void);
/* For a task that is one atomic call. Once the store has begun to commit, which it tells with the
 * second, the first does nothing: so such a task, if cancelled, has changed nothing. */
void gw_task_cancel_unless_committed(void);
void gw_task_commit(void);
/* Observers are borrowed, and removed in the reverse order of their coming. */
void gw_task_observe(gw_observer *observer);
void gw_task_unobserve(const gw_observer *observer);
#endif
