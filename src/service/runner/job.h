/* A job has one test program perform executions, one after another: it resets the system, hands
 * over each step, and reports each reply to the service. It never waits, so that jobs run side by
 * side: begin something, then call gw_job_advance after each gw_test_programs_wait until it has
 * ended. */
#ifndef GW_JOB_H
#define GW_JOB_H
#include "service/runner/test_program.h"
#include "service/service.h"

typedef enum {
  GW_JOB_BUSY,
  GW_JOB_READY,     /* The greeting was answered. */
  GW_JOB_COMPLETED, /* Every step passed. */
  GW_JOB_FAILED,    /* A step did, and that is stored. */
  GW_JOB_STUCK,     /* The walk could not go on; `failure` says why, and that is stored. */
  GW_JOB_BROKEN,    /* The run cannot go on; `err` says why. */
} gw_job_state;

/* Start with the first two fields. */
typedef struct {
  gw_test_program program;
  gw_service service; /* Its arena is the job's own, and lasts for one reply. */

  gw_arena arena, step_arena;
  const cJSON *names;       /* For the first reset of each process. */
  const char *execution_id; /* NULL while it only greets. */
  const char *held_step;    /* Handed out, and to be sent once the system is reset. */
  bool is_resetting, is_used, cannot_reset;
  uint64_t step, steps_passed;
  uint32_t element, last_edge; /* Of this execution; GW_NONE before there is one. */
  /* Of the latest failure, until the next execution begins. */
  const char *failure, *signature;
} gw_job;

/* Sends the first reset, with the `names` of all elements, which it borrows. Missing methods make
 * the job GW_JOB_BROKEN. */
gw_job_state gw_job_greet(gw_job *job, const cJSON *names, gw_error *err);
/* Borrows the id. Needs gw_job_can_reset, unless it is the first. */
gw_job_state gw_job_begin(gw_job *job, const char *execution_id, gw_error *err);
gw_job_state gw_job_advance(gw_job *job, gw_error *err);

/* Whether it can have a fresh system again, if need be by starting the command anew. */
static inline bool gw_job_can_reset(const gw_job *job) {
  return job->program.command || !job->cannot_reset;
}
/* As gw_test_program_stop, and frees the job. */
const char *gw_job_end(gw_job *job, int64_t grace_ms, gw_arena *arena);
#endif
