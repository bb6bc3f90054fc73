#include "service/online.h"

#include <string.h>

#include "graphwalker/clock.h"
#include "graphwalker/task.h"
#include "service/admission.h"
#include "service/executions.h"
#include "service/steps.h"

enum { MAX_LABEL = 200 };

/* All that a restart replaces. */
typedef struct {
  gw_arena arena;
  uint64_t seed;
  gw_walk *walk;            /* NULL once the store has it, */
  const char *execution_id; /* under this id. */
  gw_data_calls early;      /* For the store, when it gets the walk. */
  int64_t began_ms;
  gw_run_status status;
  bool is_stuck;      /* It could not take a step. Other data may free it. */
  bool violated;      /* Then, as after a failure, the walk takes no more data, */
  gw_data *late_data; /* and this copy does. */
} current_walk;

struct gw_online {
  gw_walk_request request;
  const gw_graph *graph;
  current_walk current;
  uint8_t *earlier_results; /* A gw_result for each element. */
};

const gw_graph *gw_online_graph(const gw_online *online) { return online->graph; }

static gw_walk_request request_for(const gw_online *online, const current_walk *current) {
  gw_walk_request request = online->request;
  request.has_seed = true;
  request.seed = current->seed;
  return request;
}

/* For calls that repeat what the client was warned of before. */
static gw_service muted(const gw_service *service) {
  gw_service copy = *service;
  copy.warnings = GW_NEW(service->arena, gw_strings, 1);
  return copy;
}

static void end_walk(const gw_service *service, current_walk *current) {
  gw_error err;
  if (current->execution_id && !gw_service_close(service, current->execution_id, &err))
    gw_service_warn(service, "%s", err.message);
  gw_data_free(current->late_data);
  gw_walk_free(current->walk);
  gw_arena_free(&current->arena);
}

gw_online *gw_online_new(const gw_service *service, gw_arena *arena, const gw_walk_request *request,
                         gw_error *err) {
  const gw_document *document = request->source.document;
  gw_online *online = GW_NEW(arena, gw_online, 1);
  online->request = *request;
  online->graph = gw_graph_new(arena, document);
  online->earlier_results = GW_NEW(arena, uint8_t, online->graph->element_count);
  gw_admitted admitted;
  if (!gw_admit(service, request, document, online->graph, &admitted, err)) return NULL;
  online->current.seed = admitted.options.seed;
  online->current.walk = gw_walk_new(online->graph, &admitted.options, err);
  if (!online->current.walk) return NULL;
  for (uint32_t i = 0; i < admitted.remarks.count; i++)
    GW_PUSH(service->arena, service->warnings, admitted.remarks.items[i]);
  if (gw_walk_has_nothing_to_cover(online->current.walk))
    gw_service_warn(service, "%s", GW_NOTHING_TO_COVER);
  return online;
}

void gw_online_close(const gw_service *service, gw_online *online) {
  if (online) end_walk(service, &online->current);
}

static const gw_walk *walk_of(const gw_service *service, const gw_online *online, gw_error *err) {
  const char *id = online->current.execution_id;
  if (!id) return online->current.walk;
  const gw_run *run = NULL;
  bool opened =
      GW_TRANSACT(service->store, GW_READ, (run = gw_run_open(service->store, id, err)), err);
  return opened && run ? run->walk : NULL;
}

bool gw_online_look(const gw_service *service, const gw_online *online, gw_online_view *view,
                    gw_error *err) {
  const current_walk *current = &online->current;
  const gw_walk *walk = walk_of(service, online, err);
  if (walk)
    *view =
        (gw_online_view){online, walk, current->late_data ? current->late_data : gw_walk_data(walk),
                         current->status};
  if (walk && current->is_stuck && current->status == GW_RUNNING) view->status = GW_UNFULFILLABLE;
  return walk;
}

gw_result gw_online_result(const gw_online_view *view, uint32_t element) {
  uint64_t visits = gw_walk_visit(view->walk, element).count;
  if (element == gw_walk_position(view->walk).element) {
    if (view->status == GW_FAILED) return GW_FAULTY;
    if (visits && view->online->graph->elements[element].kind == GW_EDGE) visits--;
  }
  return visits ? GW_PASSED : (gw_result)view->online->earlier_results[element];
}

/* Recording */

/* Starts an execution that stands where the walk does before its first step. */
static const char *start_execution(const gw_service *service, const gw_online *online,
                                   const char *label, gw_error *err) {
  gw_service quiet = muted(service);
  gw_start_request request = {.walk = request_for(online, &online->current), .label = label};
  gw_started started;
  if (!gw_service_start(&quiet, &request, &started, err)) return NULL;
  for (uint32_t i = 0; i < online->current.early.count; i++) {
    gw_data_input input = online->current.early.items[i].input;
    gw_client_data data = {online->graph->models[input.model].written->id, input.values,
                           input.script};
    const char *printed;
    if (gw_service_set_data(&quiet, started.execution_id, data, &printed, err)) continue;
    gw_service_close(&quiet, started.execution_id, &(gw_error){0});
    return NULL;
  }
  return started.execution_id;
}

static bool hand_to_store(const gw_service *service, gw_online *online, gw_error *err) {
  current_walk *current = &online->current;
  if (!service->store || current->execution_id) return true;
  current->execution_id =
      gw_copy_text(&current->arena, start_execution(service, online, NULL, err));
  if (!current->execution_id) return false;
  gw_walk_free(current->walk);
  current->walk = NULL;
  return true;
}

/* Steps */

/* Passes the pending step, and takes the next or completes the walk. */
static bool advance(const gw_service *service, gw_online *online, gw_error *err) {
  current_walk *current = &online->current;
  if (!hand_to_store(service, online, err)) return false;
  gw_next_reply reply = {0};
  bool advanced;
  if (current->execution_id) {
    advanced = gw_service_next(service, &(gw_next_request){.execution_id = current->execution_id},
                               &reply, err);
  } else {
    if (!gw_walk_position(current->walk).number) current->began_ms = gw_steady_ms();
    reply.answer.completed = !gw_walk_has_next(current->walk);
    advanced = reply.answer.completed ||
               gw_walk_next(current->walk, (uint64_t)(gw_steady_ms() - current->began_ms), err);
    if (!gw_task_goes_on(err)) return false;
    if (!advanced) reply.answer.verdict = gw_walk_verdict(current->walk);
  }
  if (reply.answer.verdict) {
    current->is_stuck = true;
    current->violated = gw_is_violation(online->graph, reply.answer.verdict);
  }
  if (!advanced) return false;
  current->status = reply.answer.completed ? GW_COMPLETED : GW_RUNNING;
  current->is_stuck = false;
  return true;
}

static bool is_halted(const current_walk *current) {
  return current->status == GW_FAILED || current->violated;
}

bool gw_online_has_next(const gw_service *service, gw_online *online, bool *has_next,
                        gw_error *err) {
  *has_next = false;
  if (is_halted(&online->current) || online->current.is_stuck) return true;
  const gw_walk *walk = walk_of(service, online, err);
  if (!walk) return false;
  *has_next = gw_walk_has_next(walk);
  return *has_next || online->current.status == GW_COMPLETED || advance(service, online, err);
}

static bool check_may_step(const gw_service *service, const gw_online *online, gw_error *err) {
  if (online->current.status == GW_FAILED)
    return gw_fail(err, GW_EXECUTION_HALTED, "the walk has failed; restart begins another");
  if (online->current.violated)
    return gw_fail(err, GW_EXECUTION_HALTED,
                   "the walk has broken an invariant or an assertion; restart begins another");
  const gw_walk *walk = walk_of(service, online, err);
  if (!walk) return false;
  gw_step step = gw_walk_position(walk);
  return !step.awaits_result ||
         gw_fail(err, GW_INVALID_INPUT,
                 "%s has several legal results, and these calls cannot tell which one came; use "
                 "'graphwalker run' or the MCP server for this model",
                 gw_graph_place(online->graph, step.element, service->arena));
}

const gw_walk *gw_online_next(const gw_service *service, gw_online *online, gw_error *err) {
  if (!check_may_step(service, online, err) || !advance(service, online, err)) return NULL;
  if (online->current.status != GW_COMPLETED) return walk_of(service, online, err);
  gw_error_set(err, GW_EXECUTION_HALTED,
               "the walk has met its stop condition; restart begins another");
  return NULL;
}

/* Data */

/* `input` must last as long as the walk. */
static bool set_early_data(const gw_service *service, current_walk *current, gw_data_input input,
                           gw_error *err) {
  if (!gw_walk_set_data(current->walk, &input, service->arena, &(gw_data_effect){0}, err))
    return false;
  GW_PUSH(&current->arena, &current->early, (gw_data_call){.input = input});
  return true;
}

static gw_data *copy_data(const gw_service *service, const gw_graph *graph, const gw_data *data) {
  gw_text saved = {.arena = service->arena};
  gw_data_save(data, &saved);
  gw_data *copy = gw_data_new(graph->program);
  gw_data_load(copy, &(gw_reader){(const unsigned char *)saved.bytes, saved.length, false});
  return copy;
}

bool gw_online_set_data(const gw_service *service, gw_online *online, const char *script,
                        gw_error *err) {
  current_walk *current = &online->current;
  gw_online_view view;
  if (!gw_online_look(service, online, &view, err)) return false;
  gw_data_input input = {.model = gw_walk_position(view.walk).model, .script = script};
  gw_data_effect effect = {0};
  const char *printed;
  bool is_set;
  if (is_halted(current)) {
    if (!current->late_data) current->late_data = copy_data(service, online->graph, view.data);
    is_set = gw_data_apply(current->late_data, &input, service->arena, &effect, err);
  } else if (current->execution_id) {
    is_set = gw_service_set_data(service, current->execution_id, (gw_client_data){.script = script},
                                 &printed, err);
  } else if (service->store) {
    input.script = gw_copy_text(&current->arena, script);
    is_set = set_early_data(service, current, input, err);
  } else {
    is_set = gw_walk_set_data(current->walk, &input, service->arena, &effect, err);
  }
  current->is_stuck &= !is_set;
  return is_set;
}

/* Failing and restarting */

static bool record_early_failure(const gw_service *service, const gw_online *online,
                                 const char *message, gw_error *err) {
  char *label = gw_format(service->arena, "failed before the first step: %s", message);
  label[gw_utf8_prefix(label, MAX_LABEL)] = '\0';
  const char *id = start_execution(service, online, label, err);
  return id && gw_service_close(service, id, err);
}

bool gw_online_fail(const gw_service *service, gw_online *online, const char *message,
                    gw_error *err) {
  current_walk *current = &online->current;
  if (current->status == GW_FAILED) return true;
  current->status = GW_FAILED;
  if (!service->store) return true;
  if (!current->execution_id) return record_early_failure(service, online, message, err);
  gw_fail_request request = {current->execution_id, {.message = message}};
  return gw_service_fail(service, &request, &(gw_fail_reply){0}, err);
}

static const char *full_name(gw_arena *arena, const gw_variable *variable) {
  return gw_format(arena, "%s%s", variable->global ? "global." : "", variable->name);
}

/* The variables of `before` that `fresh` lacks, as an object in `kept`. */
static const cJSON *survivors(gw_arena *arena, const gw_data *before, const gw_data *fresh,
                              uint32_t model, gw_arena *kept) {
  gw_table known = {.arena = arena};
  gw_variables variables = gw_data_variables(fresh, model, arena);
  for (uint32_t i = 0; i < variables.count; i++)
    gw_table_add(&known, 0, full_name(arena, &variables.items[i]));
  uint32_t fresh_count = known.keys.count;
  cJSON *values = cJSON_CreateObject();
  gw_error unused;
  variables = gw_data_variables(before, model, arena);
  for (const gw_variable *it = variables.items; variables.count--; it++) {
    const char *name = full_name(arena, it);
    if (gw_table_add(&known, 0, name) < fresh_count) continue;
    cJSON *json = gw_value_to_json(it->value);
    gw_value copy;
    if (gw_value_from_json(arena, it->dialect, json, &copy, &unused) &&
        gw_value_same(copy, it->value))
      gw_json_add(values, name, json);
  }
  const char *text = gw_json_text(arena, values);
  return values->child ? gw_json_parse(kept, text, strlen(text), &unused) : NULL;
}

static bool begin_walk(const gw_service *service, const gw_online *online, const gw_data *before,
                       current_walk *next, gw_error *err) {
  gw_service quiet = muted(service);
  gw_walk_request request = request_for(online, next);
  gw_walk_options options;
  if (!gw_walk_request_resolve(&quiet, &request, request.source.document, online->graph, &options,
                               err) ||
      !(next->walk = gw_walk_new(online->graph, &options, err)))
    return false;
  for (uint32_t model = 0; model < online->graph->model_count; model++) {
    const cJSON *values =
        survivors(service->arena, before, gw_walk_data(next->walk), model, &next->arena);
    if (values && !set_early_data(service, next, (gw_data_input){model, values, NULL}, err))
      return false;
  }
  return true;
}

bool gw_online_restart(const gw_service *service, gw_online *online, gw_error *err) {
  gw_online_view view;
  if (!gw_online_look(service, online, &view, err)) return false;
  bool has_stepped = gw_walk_position(view.walk).number > 0;
  if (!has_stepped && view.status == GW_RUNNING) return true;
  current_walk next = {.seed = online->current.seed + has_stepped};
  if (!begin_walk(service, online, view.data, &next, err)) {
    end_walk(service, &next);
    return false;
  }
  for (uint32_t element = 0; element < online->graph->element_count; element++)
    online->earlier_results[element] = (uint8_t)gw_online_result(&view, element);
  end_walk(service, &online->current);
  online->current = next;
  return true;
}
