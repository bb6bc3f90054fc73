#include "service/runner/job.h"

#include <inttypes.h>

#include "graphwalker/walk_json.h"
#include "service/steps.h"

enum { MOST_LISTED_NAMES = 30 };

static void begin_turn(gw_job *job) {
  gw_arena_reset(&job->arena);
  job->service.arena = &job->arena;
  gw_json_use(&job->arena);
}

static gw_job_state send(gw_job *job, const cJSON *request, gw_error *err) {
  return gw_test_program_send(&job->program, request, err) ? GW_JOB_BUSY : GW_JOB_BROKEN;
}

/* Resetting. */

static gw_job_state send_reset(gw_job *job, gw_error *err) {
  gw_test_program *program = &job->program;
  if (job->cannot_reset) {
    const char *fault = gw_test_program_stop(program, program->timeout_ms, &job->arena);
    if (fault) {
      gw_error_set(err, GW_INVALID_INPUT, "%s", fault);
      return GW_JOB_BROKEN;
    }
  }
  cJSON *request = cJSON_CreateObject();
  gw_json_add(request, "do", gw_json_string("reset"));
  bool is_first = program->command ? !program->process.id : !job->is_used;
  if (is_first) cJSON_AddItemReferenceToObject(request, "names", (cJSON *)job->names);
  job->is_resetting = true;
  return send(job, request, err);
}

static gw_job_state refuse_missing(gw_job *job, const cJSON *missing, gw_error *err) {
  gw_text names = {.arena = &job->arena};
  int count = 0;
  for (const cJSON *name = missing->child; name; name = name->next)
    if (++count <= MOST_LISTED_NAMES)
      gw_text_add_format(&names, count > 1 ? ", %s" : "%s", name->valuestring);
  if (count > MOST_LISTED_NAMES)
    gw_text_add_format(&names, " and %d more", count - MOST_LISTED_NAMES);
  gw_error_set(err, GW_INVALID_INPUT,
               "the test program lacks methods, which 'graphwalker source' can write: %s",
               names.bytes);
  return GW_JOB_BROKEN;
}

/* Stepping. */

static cJSON *step_request(const gw_next_reply *reply) {
  const gw_graph *graph = reply->graph;
  const gw_graph_element *element = &graph->elements[reply->answer.step.element];
  const char *name = element->written->name, *model = graph->models[element->model].written->name;
  cJSON *request = cJSON_CreateObject();
  gw_json_add(request, "do", gw_json_string("step"));
  gw_json_add(request, "step", gw_json_unsigned(reply->answer.step.number));
  gw_json_add(request, "kind", gw_json_string(gw_kind_name(element->kind)));
  gw_json_add(request, "name", gw_json_string(name ? name : ""));
  gw_json_add(request, "model", gw_json_string(model ? model : ""));
  const gw_step *step = &reply->answer.step;
  gw_json_add(request, "arguments", gw_json_raw(step->arguments ? step->arguments : "{}"));
  gw_json_add(request, "variables", reply->variables);
  if (step->expected) gw_json_add(request, "expected", gw_json_raw(step->expected));
  if (step->alternatives) gw_json_add(request, "alternatives", gw_json_raw(step->alternatives));
  return request;
}

static gw_job_state send_step(gw_job *job, const cJSON *request, gw_error *err) {
  job->is_used = true;
  return send(job, request, err);
}

static gw_job_state fail_step(gw_job *job, const char *message, const char *signature,
                              gw_error *err) {
  job->failure = gw_copy_text(&job->step_arena, message);
  job->signature = gw_copy_text(&job->step_arena, signature);
  gw_fail_request request = {
      .execution_id = job->execution_id,
      .report = {.message = message, .signature = signature, .step = &job->step}};
  gw_fail_reply reply;
  return gw_service_fail(&job->service, &request, &reply, err) ? GW_JOB_FAILED : GW_JOB_BROKEN;
}

static gw_job_state end_of_walk(gw_job *job, const gw_next_reply *reply, gw_error *err) {
  if (reply->answer.verdict) {
    gw_text why = {.arena = &job->step_arena};
    gw_text_add(&why, err->message);
    gw_strings lines = gw_describe_unreached(&job->arena, reply->graph, reply->answer.verdict);
    for (uint32_t i = 0; i < lines.count; i++) gw_text_add_format(&why, "\n  %s", lines.items[i]);
    job->failure = why.bytes;
    return GW_JOB_STUCK;
  }
  if (err->code == GW_EXECUTION_HALTED) { /* What it observed is not what was expected. */
    job->failure = gw_copy_text(&job->step_arena, err->message);
    return GW_JOB_FAILED;
  }
  if (!job->step || (err->code != GW_INVALID_DATA && err->code != GW_INVALID_INPUT))
    return GW_JOB_BROKEN;
  return fail_step(job,
                   gw_format(&job->arena, "the test program's reply was refused: %s", err->message),
                   "bad reply", err);
}

/* Passes the step that `passed` replies to, if there is one, and sends the next. */
static gw_job_state take_step(gw_job *job, const gw_test_reply *passed, gw_error *err) {
  uint64_t number = job->step + 1;
  gw_next_request request = {.execution_id = job->execution_id,
                             .observed = passed->observed,
                             .data.values = passed->values,
                             .expected_step = &number,
                             .with_variables = true};
  gw_next_reply reply = {0};
  if (!gw_service_next(&job->service, &request, &reply, err)) return end_of_walk(job, &reply, err);
  job->steps_passed += job->step != 0;
  if (reply.answer.completed) return GW_JOB_COMPLETED;
  job->step = number;
  job->element = reply.answer.step.element;
  if (reply.graph->elements[job->element].kind == GW_EDGE) job->last_edge = job->element;
  cJSON *step = step_request(&reply);
  bool begins_again = number == 1 || reply.answer.step.reset;
  if (!begins_again || !job->is_used || !gw_job_can_reset(job)) return send_step(job, step, err);
  gw_arena_reset(&job->step_arena);
  job->held_step = gw_json_text(&job->step_arena, step);
  return send_reset(job, err);
}

static gw_job_state end_reset(gw_job *job, const gw_test_reply *reply, gw_error *err) {
  job->is_resetting = false;
  /* What the last walk did may have left the process beyond help, so a new one gets a try. */
  if (reply->failure && job->is_used && job->program.command) {
    gw_test_program_stop(&job->program, 0, &job->arena);
    job->is_used = false;
    return send_reset(job, err);
  }
  if (reply->failure) {
    gw_error_set(err, GW_INVALID_INPUT, "the system could not be reset: %s", reply->failure);
    return GW_JOB_BROKEN;
  }
  if (reply->missing && reply->missing->child) return refuse_missing(job, reply->missing, err);
  job->cannot_reset |= reply->cannot_reset;
  job->is_used = false;
  return job->execution_id ? send_step(job, gw_json_raw(job->held_step), err) : GW_JOB_READY;
}

gw_job_state gw_job_greet(gw_job *job, const cJSON *names, gw_error *err) {
  begin_turn(job);
  job->names = names;
  return send_reset(job, err);
}

gw_job_state gw_job_begin(gw_job *job, const char *execution_id, gw_error *err) {
  begin_turn(job);
  gw_arena_reset(&job->step_arena);
  job->execution_id = execution_id;
  job->step = 0;
  job->element = job->last_edge = GW_NONE;
  job->failure = job->signature = NULL;
  return take_step(job, &(gw_test_reply){0}, err);
}

gw_job_state gw_job_advance(gw_job *job, gw_error *err) {
  begin_turn(job);
  gw_test_reply reply;
  if (!gw_test_program_receive(&job->program, &job->arena, &reply)) return GW_JOB_BUSY;
  /* Whoever is at our own pipes cannot be started again. */
  job->cannot_reset |= reply.is_broken && !job->program.command;
  if (job->is_resetting) return end_reset(job, &reply, err);
  return reply.failure ? fail_step(job, reply.failure, reply.signature, err)
                       : take_step(job, &reply, err);
}

const char *gw_job_end(gw_job *job, int64_t grace_ms, gw_arena *arena) {
  const char *fault = gw_test_program_stop(&job->program, grace_ms, arena);
  gw_arena_free(&job->arena);
  gw_arena_free(&job->step_arena);
  return fault;
}
