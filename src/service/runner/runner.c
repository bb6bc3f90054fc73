/* Each worker is a job and what it is doing. When its execution ends, its phase says what follows:
 *
 *   GREETING -> REPLAYING saved cases -> WALKING -> (failure) SHRINKING -> CONFIRMING -> WALKING
 */
#include "service/runner/runner.h"

#include <inttypes.h>
#include <string.h>

#include "service/runner/agenda.h"
#include "service/runner/case_files.h"
#include "service/runner/failures.h"
#include "service/runner/job.h"
#include "service/shrinking.h"

enum { GRACE_AFTER_INTERRUPT_MS = 2000 };

typedef enum { IDLE, GREETING, REPLAYING, WALKING, SHRINKING, CONFIRMING } phase;

typedef struct {
  gw_job job;
  phase phase;
  const char *walk_id;   /* The walk or the replay, to which its shrinking belongs. */
  const char *rerun_id;  /* The replay that confirms a shrunk case. */
  const char *case_file; /* That it is replaying, */
  const cJSON *replayed; /* and what that holds. */
  uint32_t last_edge;    /* Of the walk that failed. */
  uint64_t failed_step;
  uint32_t failure; /* That it is confirming. */
} worker;

typedef struct {
  const gw_service *service;
  const gw_test_request *request;
  gw_test_result *result;
  gw_agenda agenda;
  worker *workers;
  gw_arena scratch; /* For one call of the service. */
  uint32_t failed_walks;
  gw_error *err;
} runner;

/* For a call whose reply is not kept. Its warnings are shown before the next such call. */
static gw_service brief_service(runner *r) {
  r->request->on_warnings(r->service);
  gw_arena_reset(&r->scratch);
  gw_json_use(&r->scratch);
  gw_service service = *r->service;
  service.arena = &r->scratch;
  return service;
}

static void note_shortfall(runner *r, const char *sentence) {
  GW_PUSH(r->service->arena, &r->result->shortfalls, gw_copy_text(r->service->arena, sentence));
}

static gw_reference reference_to(const runner *r, uint32_t element) {
  const gw_graph *graph = r->agenda.graph;
  const gw_graph_element *it = &graph->elements[element];
  return (gw_reference){.element = it->written->id, .model = graph->models[it->model].written->id};
}

/* Beginning and ending executions. */

static const char *start(runner *r, gw_start_request request, bool is_reported) {
  gw_service service = brief_service(r);
  /* Each execution of the run would bring the same remarks on the model. */
  gw_strings repeated = {0};
  if (r->result->execution_ids.count) service.warnings = &repeated;
  gw_started started;
  bool begun = gw_service_start(&service, &request, &started, r->err);
  r->request->on_warnings(r->service);
  if (!begun) return NULL;
  const char *id = gw_copy_text(r->service->arena, started.execution_id);
  if (is_reported) GW_PUSH(r->service->arena, &r->result->execution_ids, id);
  return id;
}

static bool close_execution(runner *r, const char **id, gw_error *err) {
  gw_service service = brief_service(r);
  bool closed = !*id || gw_service_close(&service, *id, err);
  *id = NULL;
  return closed;
}

static gw_job_state perform(runner *r, worker *w, phase next, const char *execution_id) {
  w->phase = next;
  return execution_id ? gw_job_begin(&w->job, execution_id, r->err) : GW_JOB_BROKEN;
}

/* False if the case cannot be replayed, which is noted. */
static bool start_replay(runner *r, worker *w) {
  gw_arena *arena = r->service->arena;
  w->case_file = r->agenda.cases.items[r->agenda.cases_begun++];
  w->replayed = gw_case_file_read(arena, w->case_file, r->err);
  const char *label = gw_format(arena, "case %s", w->case_file);
  w->walk_id =
      w->replayed ? start(r, gw_agenda_replay(&r->agenda, w->replayed, label), true) : NULL;
  if (!w->walk_id)
    note_shortfall(r, gw_format(arena, "%s was not replayed: %s", label, r->err->message));
  return w->walk_id;
}

/* Gives GW_JOB_BUSY also if it is left idle. */
static gw_job_state begin_next(runner *r, worker *w) {
  w->phase = IDLE;
  if (!close_execution(r, &w->walk_id, r->err)) return GW_JOB_BROKEN;
  if (r->failed_walks >= r->request->max_failures) return GW_JOB_BUSY;
  bool can_reset = gw_job_can_reset(&w->job), is_fresh = !w->job.is_used;
  /* The one fresh system that cannot be had again is for the walk, if there is one. */
  while (r->agenda.cases_begun < r->agenda.cases.count &&
         (can_reset || (is_fresh && !r->agenda.walks)))
    if (start_replay(r, w)) return perform(r, w, REPLAYING, w->walk_id);
  if (!gw_agenda_walks_left(&r->agenda) || !(can_reset || is_fresh)) return GW_JOB_BUSY;
  gw_start_request request = gw_agenda_next_walk(&r->agenda);
  request.walk.has_reset_cost &= can_reset;
  return perform(r, w, WALKING, w->walk_id = start(r, request, true));
}

/* After a failure. */

static gw_job_state go_around(runner *r, worker *w) {
  if (!close_execution(r, &w->rerun_id, r->err)) return GW_JOB_BROKEN;
  if (r->agenda.has_suite || w->last_edge == GW_NONE || !gw_job_can_reset(&w->job) ||
      r->failed_walks >= r->request->max_failures)
    return begin_next(r, w);
  gw_service service = brief_service(r);
  gw_reference edge = reference_to(r, w->last_edge);
  gw_restart_request request = {
      .execution_id = w->walk_id, .keep_coverage = true, .avoid = {&edge, 1, 0}};
  gw_started restarted;
  if (gw_service_restart(&service, &request, &restarted, r->err))
    return perform(r, w, WALKING, w->walk_id);
  /* No walk is left, as when it was the start edge. */
  return r->err->code == GW_STORAGE_ERROR ? GW_JOB_BROKEN : begin_next(r, w);
}

static uint32_t keep_cases(runner *r, const worker *w, const gw_shrink_reply *reply) {
  gw_json_use(r->service->arena);
  uint32_t own = gw_failures_add(r->service, r->request, r->result, reply->shortest_case);
  if (own != GW_NONE) r->result->failures.items[own].found_at = w->failed_step;
  for (uint32_t i = 0; i < reply->other_cases.count; i++)
    gw_failures_add(r->service, r->request, r->result, reply->other_cases.items[i]);
  return own;
}

static gw_job_state shrink(runner *r, worker *w) {
  gw_service service = brief_service(r);
  gw_strings advice = {0}; /* It is for a client that runs the candidates itself. */
  service.warnings = &advice;
  bool can_rerun = gw_job_can_reset(&w->job);
  gw_shrink_reply reply;
  if (!gw_service_shrink(&service, w->walk_id, !can_rerun, &reply, r->err)) {
    if (r->err->code == GW_STORAGE_ERROR || gw_task_cancelled()) return GW_JOB_BROKEN;
    note_shortfall(r, gw_format(&r->scratch, "a failure was not shrunk: %s", r->err->message));
    return go_around(r, w);
  }
  if (reply.candidate_id)
    return perform(r, w, SHRINKING, gw_copy_text(r->service->arena, reply.candidate_id));
  w->phase = CONFIRMING;
  w->failure = keep_cases(r, w, &reply);
  if (w->failure == GW_NONE || !can_rerun) return go_around(r, w);
  gw_start_request again =
      gw_agenda_replay(&r->agenda, r->result->failures.items[w->failure].shortest, NULL);
  again.rerun_of = w->walk_id;
  return perform(r, w, CONFIRMING, w->rerun_id = start(r, again, false));
}

static const char *identity_of_failure(const runner *r, const gw_job *job) {
  gw_reference element = reference_to(r, job->element);
  return gw_failure_identity(r->service->arena, element.model, element.element, job->signature);
}

static gw_job_state end_walk(runner *r, worker *w, gw_job_state state) {
  if (state == GW_JOB_STUCK && !r->failed_walks) note_shortfall(r, w->job.failure);
  if (state != GW_JOB_FAILED) return begin_next(r, w);
  r->failed_walks++;
  w->last_edge = w->job.last_edge;
  w->failed_step = w->job.step;
  if (gw_failures_find(r->result, identity_of_failure(r, &w->job))) return go_around(r, w);
  w->phase = SHRINKING;
  return shrink(r, w);
}

static gw_job_state end_replay(runner *r, worker *w, gw_job_state state) {
  gw_arena *arena = r->service->arena;
  r->result->cases_passed += state == GW_JOB_COMPLETED;
  if (state == GW_JOB_STUCK)
    note_shortfall(r,
                   gw_format(arena, "case %s could not go on: %s", w->case_file, w->job.failure));
  if (state == GW_JOB_FAILED) {
    GW_PUSH(arena, &r->result->failures,
            (gw_test_failure){.identity = identity_of_failure(r, &w->job),
                              .shortest = w->replayed,
                              .message = gw_copy_text(arena, w->job.failure),
                              .file = w->case_file,
                              .found_at = w->job.step,
                              .was_saved = true});
  }
  return begin_next(r, w);
}

static gw_job_state end_confirmation(runner *r, worker *w, gw_job_state state) {
  gw_test_failure *failure = &r->result->failures.items[w->failure];
  failure->is_flaky =
      state != GW_JOB_FAILED || strcmp(identity_of_failure(r, &w->job), failure->identity) != 0;
  return go_around(r, w);
}

static gw_job_state follow(runner *r, worker *w, gw_job_state state) {
  switch (w->phase) {
    case REPLAYING:
      return end_replay(r, w, state);
    case WALKING:
      return end_walk(r, w, state);
    case SHRINKING:
      return shrink(r, w);
    case CONFIRMING:
      return end_confirmation(r, w, state);
    default:
      return begin_next(r, w);
  }
}

/* The whole run. */

/* Until the worker waits for its program, or is idle. */
static bool settle(runner *r, worker *w, gw_job_state state) {
  while (state != GW_JOB_BUSY && state != GW_JOB_BROKEN) {
    r->request->on_warnings(r->service);
    state = follow(r, w, state);
  }
  r->request->on_warnings(r->service);
  return state == GW_JOB_BUSY;
}

static const cJSON *names_in(gw_arena *arena, const gw_graph *graph, bool with_blocked) {
  gw_json_use(arena);
  gw_table seen = {.arena = arena};
  cJSON *names = cJSON_CreateArray();
  for (uint32_t i = 0; i < graph->element_count; i++) {
    const char *name = graph->elements[i].written->name;
    uint32_t count = seen.keys.count;
    if (name && *name && (with_blocked || !graph->elements[i].blocked) &&
        gw_table_add(&seen, 0, name) == count)
      cJSON_AddItemToArray(names, gw_json_string(name));
  }
  return names;
}

static bool work(runner *r) {
  const gw_test_request *request = r->request;
  const cJSON *names =
      names_in(r->service->arena, r->agenda.graph, request->suite.walk.walk_blocked);
  gw_test_program *programs[GW_MAX_JOBS];
  for (uint32_t i = 0; i < request->jobs; i++) {
    worker *w = &r->workers[i];
    w->job = (gw_job){{.command = request->command, .timeout_ms = request->step_timeout_ms},
                      .service = *r->service};
    programs[i] = &w->job.program;
    w->phase = GREETING;
    if (!settle(r, w, gw_job_greet(&w->job, names, r->err))) return false;
  }
  for (bool is_busy = true; is_busy;) {
    gw_test_programs_wait(programs, request->jobs);
    gw_task_look();
    if (!gw_task_goes_on(r->err)) return false;
    gw_test_progress progress = {0};
    is_busy = false;
    for (worker *w = r->workers; w < r->workers + request->jobs; w++) {
      if (w->phase != IDLE && !settle(r, w, gw_job_advance(&w->job, r->err))) return false;
      is_busy |= w->phase != IDLE;
      progress.steps_passed += w->job.steps_passed;
      progress.is_shrinking |= w->phase == SHRINKING;
    }
    progress.failures = r->result->failures.count;
    request->on_progress(progress);
  }
  return true;
}

/* A failure that was being shrunk keeps the shortest case that was found so far. */
static void dismiss(runner *r, worker *w, int64_t grace_ms) {
  gw_service service = brief_service(r);
  gw_shrink_reply reply;
  gw_error already_told;
  if (w->phase == SHRINKING && gw_service_shrink(&service, w->walk_id, true, &reply, &already_told))
    keep_cases(r, w, &reply);
  close_execution(r, &w->rerun_id, &already_told);
  close_execution(r, &w->walk_id, &already_told);
  const char *fault = gw_job_end(&w->job, grace_ms, r->service->arena);
  if (fault && w->phase == IDLE) note_shortfall(r, fault);
}

static void note_what_is_left(runner *r) {
  gw_arena *arena = r->service->arena;
  uint32_t cases = r->agenda.cases.count - r->agenda.cases_begun;
  if (r->failed_walks >= r->request->max_failures)
    gw_service_warn(r->service,
                    "it ended after %" PRIu32 " failed walks; --max-failures allows more",
                    r->failed_walks);
  else if (!gw_job_can_reset(&r->workers->job))
    gw_service_warn(r->service,
                    "the test program cannot reset the system, and there is no command to start "
                    "again, so there was one walk and no shrinking or replay; let it make a fresh "
                    "system each time, or name its command after --");
  if (cases)
    note_shortfall(r, gw_format(arena, "%" PRIu32 " saved cases were not replayed", cases));
}

/* Each becomes an execution that took no step. */
static void record_shortfalls(runner *r) {
  gw_error *cause = r->err, unrecorded;
  r->err = &unrecorded;
  for (uint32_t i = 0; i < r->result->shortfalls.count; i++) {
    gw_start_request request = {.walk = r->agenda.walk, .label = r->result->shortfalls.items[i]};
    const char *id = start(r, request, true);
    close_execution(r, &id, &unrecorded);
  }
  r->err = cause;
}

bool gw_service_test(const gw_service *service, const gw_test_request *request,
                     gw_observer *interrupter, gw_test_result *result, gw_error *err) {
  *result = (gw_test_result){0};
  runner r = {.service = service,
              .request = request,
              .result = result,
              .workers = GW_NEW(service->arena, worker, request->jobs),
              .err = err};
  gw_task_observe(interrupter);
  bool planned = gw_agenda_make(service, request, &r.agenda, err), finished = planned && work(&r);
  gw_task_unobserve(interrupter);
  if (!planned) return false;
  result->seed = r.agenda.walk.seed;
  int64_t grace_ms = gw_task_cancelled() ? GRACE_AFTER_INTERRUPT_MS : request->step_timeout_ms;
  if (finished) note_what_is_left(&r);
  if (!finished) note_shortfall(&r, gw_task_cancelled() ? "the run was interrupted" : err->message);
  gw_task_begin();
  /* All clean up at once. */
  for (uint32_t i = 0; i < request->jobs; i++)
    if (r.workers[i].job.program.process.id)
      gw_process_end_input(&r.workers[i].job.program.process);
  for (uint32_t i = 0; i < request->jobs; i++) dismiss(&r, &r.workers[i], grace_ms);
  record_shortfalls(&r);
  request->on_warnings(service);
  gw_json_use(service->arena);
  gw_arena_free(&r.scratch);
  return finished;
}
