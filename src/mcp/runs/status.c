/* execution_status: where a run stands. Its lists come on request, and share one page. */
#include "service/status.h"

#include "mcp/runs/runs.h"

enum { USUAL_ITEMS = 100 }; /* On a page. A condition may have a million. */

static const char *const result_names[] = {
    [GW_UNTESTED] = "untested", [GW_PASSED] = "passed", [GW_FAULTY] = "failed"};

/* A list being written, of which only the items on the page are made. */
typedef struct {
  gw_page page;
  cJSON *array;
  uint64_t length, longest;
} pager;

static void begin_list(pager *lists, cJSON *object, const char *name) {
  lists->array = gw_json_add(object, name, cJSON_CreateArray());
  lists->length = 0;
}

/* Counts one more item, and returns whether it is wanted. */
static bool on_page(pager *lists) {
  uint64_t at = lists->length++;
  if (lists->length > lists->longest) lists->longest = lists->length;
  return at >= lists->page.offset && at < lists->page.offset + lists->page.limit;
}

static cJSON *add_item(const pager *lists, cJSON *item) {
  cJSON_AddItemToArray(lists->array, item);
  return item;
}

static cJSON *percent(uint64_t part, uint64_t whole) {
  return gw_json_unsigned(whole ? 100 * part / whole : 0);
}

static void add_statistics(cJSON *result, gw_statistics count) {
  cJSON *json = gw_json_add(result, "statistics", cJSON_CreateObject());
  gw_json_add(json, "total_vertices", gw_json_unsigned(count.vertices));
  gw_json_add(json, "total_edges", gw_json_unsigned(count.edges));
  gw_json_add(json, "visited_vertices", gw_json_unsigned(count.visited_vertices));
  gw_json_add(json, "visited_edges", gw_json_unsigned(count.visited_edges));
  gw_json_add(json, "unvisited_vertices",
              gw_json_unsigned(count.vertices - count.visited_vertices));
  gw_json_add(json, "unvisited_edges", gw_json_unsigned(count.edges - count.visited_edges));
  gw_json_add(json, "vertex_coverage", percent(count.visited_vertices, count.vertices));
  gw_json_add(json, "edge_coverage", percent(count.visited_edges, count.edges));
  gw_json_add(result, "excluded", gw_json_unsigned(count.excluded));
}

static void add_plan(cJSON *result, gw_outlook outlook) {
  if (!outlook.length && !outlook.lower_bound) return;
  cJSON *json = gw_json_add(result, "plan", cJSON_CreateObject());
  gw_json_add(json, "length",
              outlook.length ? gw_json_unsigned(outlook.length) : cJSON_CreateNull());
  gw_json_add(json, "lower_bound", gw_json_unsigned(outlook.lower_bound));
  gw_json_add(json, "proved_shortest", cJSON_CreateBool(gw_is_proved_shortest(outlook)));
}

static void add_position(gw_call *call, const gw_status_reply *run) {
  gw_json_add(call->result, "status", gw_json_string(gw_run_status_name(run->status)));
  if (run->message) gw_json_add(call->result, "message", gw_json_string(run->message));
  gw_json_add(call->result, "attempt", gw_json_unsigned(run->attempt));
  gw_json_add(call->result, "has_next", cJSON_CreateBool(run->has_next));
  gw_json_add(
      call->result, "current",
      run->current.number ? gw_step_place_json(run->graph, run->current) : cJSON_CreateNull());
  if (run->current.stalled)
    gw_add_verdict(gw_json_add(call->result, "stalled", cJSON_CreateObject()), run->graph,
                   run->current.stalled);
  gw_json_add(call->result, "data", gw_json_string(run->data));
  gw_json_add(call->result, "variables", run->variables);
}

static void add_requirements(gw_call *call, gw_requirements all, pager *lists) {
  static const gw_result worst_first[] = {GW_FAULTY, GW_UNTESTED, GW_PASSED};
  cJSON *json = gw_json_add(call->result, "requirements", cJSON_CreateObject());
  if (lists) begin_list(lists, json, "items");
  for (size_t k = 0; k < GW_COUNT(worst_first); k++) {
    const char *status = result_names[worst_first[k]];
    uint32_t count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
      if (all.items[i].result != worst_first[k]) continue;
      count++;
      if (!lists || !on_page(lists)) continue;
      cJSON *item = add_item(lists, cJSON_CreateObject());
      gw_json_add(item, "requirement", gw_json_string(all.items[i].name));
      gw_json_add(item, "status", gw_json_string(status));
    }
    gw_json_add(json, status, gw_json_unsigned(count));
  }
}

static void add_items_left(gw_call *call, const gw_condition_result *condition, pager *lists) {
  gw_indexes left = gw_items_left(call->arena, condition);
  for (uint32_t i = 0; i < left.count; i++) {
    if (!on_page(lists)) continue;
    const gw_item_result *it = &condition->items.items[left.items[i]];
    cJSON *item = add_item(lists, cJSON_CreateObject());
    gw_json_add(item, "item", gw_json_string(it->words));
    gw_json_add(item, "status", gw_json_string(gw_item_status_name(gw_item_status_of(it))));
  }
}

static void add_conditions(gw_call *call, gw_condition_results all, pager *lists) {
  if (!all.count) return;
  cJSON *array = gw_json_add(call->result, "conditions", cJSON_CreateArray());
  for (uint32_t i = 0; i < all.count; i++) {
    gw_item_tally tally = gw_count_items(&all.items[i]);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToArray(array, json);
    gw_json_add(json, "condition", gw_json_string(all.items[i].label));
    gw_json_add(json, "total", gw_json_unsigned(tally.total));
    gw_json_add(json, "covered", gw_json_unsigned(tally.covered));
    gw_json_add(json, "passed", gw_json_unsigned(tally.of[GW_ITEM_IS_PASSED]));
    gw_json_add(json, "undecided", gw_json_unsigned(tally.of[GW_ITEM_IS_UNDECIDED]));
    gw_json_add(json, "infeasible", gw_json_unsigned(tally.of[GW_ITEM_IS_INFEASIBLE]));
    if (!lists) continue;
    begin_list(lists, json, "left");
    add_items_left(call, &all.items[i], lists);
  }
}

/* Written as text, since most of the cost of a tree this large is in getting its memory. */
static void add_elements(gw_call *call, const gw_status_reply *run, pager *lists) {
  gw_text list = {.arena = call->arena};
  gw_text_add_char(&list, '[');
  lists->length = 0;
  const char *opening = NULL;
  for (uint32_t i = 0, model = GW_NONE; i < run->visits.count; i++) {
    if (!on_page(lists)) continue;
    gw_element_visits visits = run->visits.items[i];
    const gw_graph_element *element = &run->graph->elements[visits.element];
    if (!opening || element->model != model) {
      model = element->model;
      const cJSON *id = gw_json_string(run->graph->models[model].written->id);
      opening =
          gw_format(call->arena, "{\"model_id\":%s,\"element_id\":", gw_json_text(call->arena, id));
    }
    if (list.length > 1) gw_text_add_char(&list, ',');
    gw_text_add(&list, opening);
    gw_json_print(&list, gw_json_string(element->written->id));
    gw_text_add(&list, ",\"visited_count\":");
    gw_text_add_unsigned(&list, visits.count);
    if (!visits.count && visits.covered) gw_text_add(&list, ",\"covered_earlier\":true");
    gw_text_add_char(&list, '}');
  }
  gw_text_add_char(&list, ']');
  gw_json_add(call->result, "elements", gw_json_raw(gw_text_string(&list)));
}

static void add_route(gw_call *call, const gw_status_reply *run, pager *lists) {
  begin_list(lists, call->result, "route");
  for (uint32_t i = 0; i < run->route.steps.count; i++)
    if (on_page(lists))
      add_item(lists, gw_walked_json(run->graph, run->route.steps.items[i],
                                     gw_trace_arguments(run->route, i)));
}

static bool execution_status(gw_call *call, const cJSON *args, gw_error *err) {
  gw_status_request request = {
      .execution_id = gw_arg_string(args, "execution_id"),
      .with_visits = gw_arg_bool(args, "include_elements", false),
      .with_route = gw_arg_bool(args, "include_route", gw_arg_bool(args, "route", false))};
  gw_status_reply run;
  if (!gw_service_status(call->service, &request, &run, err)) return false;
  bool with_items = gw_arg_bool(args, "include_items", false);
  pager lists = {.page = gw_arg_page(args, with_items ? USUAL_ITEMS : INT32_MAX)};
  add_position(call, &run);
  add_statistics(call->result, run.statistics);
  add_plan(call->result, run.outlook);
  add_requirements(call, run.requirements,
                   gw_arg_bool(args, "include_requirements", false) ? &lists : NULL);
  add_conditions(call, run.conditions, with_items ? &lists : NULL);
  if (run.has_route) add_route(call, &run, &lists);
  if (request.with_visits)
    add_elements(call, &run, &lists);
  else
    gw_json_add(call->result, "elements", cJSON_CreateNull());
  uint64_t end = lists.page.offset + lists.page.limit;
  if (end < lists.longest) gw_json_add(call->result, "next_offset", gw_json_unsigned(end));
  return true;
}

static const gw_field input[] = {
    GW_FIELD("execution_id", STRING, REQUIRED, NULL),
    GW_FIELD("include_elements", BOOL, OPTIONAL, "Visits of each element."),
    GW_FIELD("include_requirements", BOOL, OPTIONAL, "Each requirement, worst first."),
    GW_FIELD(
        "include_items", BOOL, OPTIONAL,
        "What is left of the pairs, arguments, faults or changes to cover; limit is then 100."),
    GW_FIELD("include_route", BOOL, OPTIONAL,
             "A short walk that brings a fresh system to the current element."),
    GW_FIELD("route", BOOL, OPTIONAL, "The same as include_route."),
    GW_GROUP(gw_page_input),
    {0}};
static const gw_field statistics_shape[] = {GW_FIELD("total_vertices", U64, REQUIRED, NULL),
                                            GW_FIELD("total_edges", U64, REQUIRED, NULL),
                                            GW_FIELD("visited_vertices", U64, REQUIRED, NULL),
                                            GW_FIELD("visited_edges", U64, REQUIRED, NULL),
                                            GW_FIELD("unvisited_vertices", U64, REQUIRED, NULL),
                                            GW_FIELD("unvisited_edges", U64, REQUIRED, NULL),
                                            GW_FIELD("vertex_coverage", U64, REQUIRED, NULL),
                                            GW_FIELD("edge_coverage", U64, REQUIRED, NULL),
                                            {0}};
static const gw_field plan_shape[] = {
    GW_FIELD("length", U64, NULLABLE, "Edges of the whole run; null if only a part is planned."),
    GW_FIELD("lower_bound", U64, REQUIRED, "No walk that completes it has fewer."),
    GW_FIELD("proved_shortest", BOOL, REQUIRED, NULL),
    {0}};
static const gw_field requirement_shape[] = {GW_FIELD("requirement", STRING, REQUIRED, NULL),
                                             GW_FIELD("status", STRING, REQUIRED, NULL),
                                             {0}};
static const gw_field requirements_shape[] = {
    GW_FIELD("passed", U64, REQUIRED, NULL),
    GW_FIELD("failed", U64, REQUIRED, NULL),
    GW_FIELD("untested", U64, REQUIRED, NULL),
    GW_FIELD("items", OBJECTS, SOMETIMES, NULL, .fields = requirement_shape),
    {0}};
static const gw_field item_shape[] = {
    GW_FIELD("item", STRING, REQUIRED, NULL),
    GW_FIELD("status", STRING, REQUIRED, "failed, untested, pending, undecided or infeasible."),
    {0}};
static const gw_field condition_shape[] = {
    GW_FIELD("condition", STRING, REQUIRED, NULL),
    GW_FIELD("total", U64, REQUIRED, "Items that count."),
    GW_FIELD("covered", U64, REQUIRED, "Also by a step that is pending or has failed."),
    GW_FIELD("passed", U64, REQUIRED, NULL),
    GW_FIELD("undecided", U64, REQUIRED, "Not in total: search found no way to them."),
    GW_FIELD("infeasible", U64, REQUIRED, "Not in total: the run cannot cover them."),
    GW_FIELD("left", OBJECTS, SOMETIMES, NULL, .fields = item_shape),
    {0}};
static const gw_field visit_shape[] = {
    GW_FIELD("model_id", STRING, REQUIRED, NULL),
    GW_FIELD("element_id", STRING, REQUIRED, NULL),
    GW_FIELD("visited_count", U64, REQUIRED, "In this attempt."),
    GW_FIELD("covered_earlier", BOOL, SOMETIMES,
             "Not visited in this attempt, but kept by keep_coverage."),
    {0}};
static const gw_field output[] = {
    GW_FIELD("status", STRING, REQUIRED, "running, completed, failed or unfulfillable."),
    GW_FIELD("message", STRING, SOMETIMES, "Why the run has failed or is unfulfillable."),
    GW_FIELD("attempt", U64, REQUIRED, NULL),
    GW_FIELD("has_next", BOOL, REQUIRED, NULL),
    GW_FIELD("current", OBJECT, NULLABLE, NULL, .fields = gw_step_place_shape),
    GW_FIELD("stalled", OBJECT, SOMETIMES, "As in next_step.", .fields = gw_verdict_shape),
    GW_FIELD("data", STRING, REQUIRED, NULL),
    GW_FIELD("variables", OBJECT, REQUIRED, NULL),
    GW_FIELD("statistics", OBJECT, REQUIRED, NULL, .fields = statistics_shape),
    GW_FIELD("plan", OBJECT, SOMETIMES, "Once a planner has one.", .fields = plan_shape),
    GW_FIELD("excluded", U64, REQUIRED, "How many elements are blocked or avoided."),
    GW_FIELD("requirements", OBJECT, REQUIRED, NULL, .fields = requirements_shape),
    GW_FIELD("conditions", OBJECTS, SOMETIMES, "Those that count items of their own.",
             .fields = condition_shape),
    GW_FIELD("elements", OBJECTS, NULLABLE, NULL, .fields = visit_shape),
    GW_FIELD("route", OBJECTS, SOMETIMES, NULL, .fields = gw_walked_shape),
    GW_FIELD("next_offset", U64, SOMETIMES, "Present if limit cut a list short."),
    {0}};

const gw_tool gw_status_tools[] = {
    {.name = "execution_status",
     .description = "See a run's status, current element, variables, coverage and requirements "
                    "without advancing it. Lists are whole unless limit is given.",
     .input = input,
     .output = output,
     .effect = GW_TOOL_READS,
     .run = execution_status},
    {0}};
