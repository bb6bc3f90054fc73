/* reached_data: one item, which any vertex covers where the expression is true. */
#include <string.h>

#include "engine/criteria/makers.h"
#include "engine/graph/show.h"

typedef struct {
  gw_criterion criterion;
  const gw_graph *graph;
} data_goal;

static void collect(const gw_criterion *self, const gw_transition *step,
                    uint32_t *history, /* NOLINT(readability-non-const-parameter) */
                    gw_machine *machine, gw_item_list *covered) {
  (void)history;
  bool holds;
  gw_error ignored; /* It may read a variable that is not set yet. */
  bool at_vertex = ((const data_goal *)self)->graph->elements[step->element].kind == GW_VERTEX;
  if (at_vertex && gw_guard_test(machine, self->test, step->after, &holds, &ignored) && holds)
    gw_item_list_add(covered, 0);
}

static double distance(const gw_criterion *self, uint32_t item, const gw_value *slots,
                       gw_machine *machine) {
  (void)item;
  return gw_guard_distance(machine, self->test, slots);
}

static void describe(const gw_criterion *self, uint32_t item, gw_text *out) {
  (void)item;
  gw_text_add(out, gw_script_describe(self->test)->source);
}

static bool reads_known_variable(const gw_criterion_request *request, const gw_script *test) {
  GW_EACH (slot, test ? gw_script_describe(test)->reads : (gw_indexes){0})
    if (gw_slot_describe(request->whole->graph->program, slot)->set_by_action ||
        request->fresh[slot].type != GW_UNSET)
      return true;
  return false;
}

/* As with a name: the model's own variables, or if it has none of those, another model's. */
static const gw_graph_test *choose_scope(const gw_criterion_request *request) {
  const gw_graph *graph = request->whole->graph;
  const gw_graph_test *tests = graph->tests.items;
  while (strcmp(tests->source, request->condition->name) != 0) tests += graph->model_count;
  if (reads_known_variable(request, tests[request->model].script)) return &tests[request->model];
  for (uint32_t model = 0; model < graph->model_count; model++)
    if (reads_known_variable(request, tests[model].script)) return &tests[model];
  return &tests[request->model];
}

static bool check_test(const gw_program *program, const gw_graph_test *test, gw_error *err) {
  if (!test->script) return gw_fail(err, GW_INVALID_GENERATOR, "%s", test->error);
  const gw_script_facts *facts = gw_script_describe(test->script);
  if (facts->undefined_function)
    return gw_fail(err, GW_INVALID_GENERATOR, "it calls %s(), which no script defines",
                   facts->undefined_function);
  if (facts->assigns_in_guard)
    return gw_fail(err, GW_INVALID_GENERATOR, "it assigns; to compare, write ==");
  GW_EACH (slot, facts->reads)
    if (gw_slot_describe(program, slot)->is_parameter)
      return gw_fail(err, GW_INVALID_GENERATOR,
                     "'%s' is a parameter, which has no value at a vertex; keep the argument in a "
                     "variable of another name",
                     gw_slot_describe(program, slot)->name);
  return true;
}

const gw_criterion *gw_data_criterion(const gw_criterion_request *request, gw_error *err) {
  const gw_graph *graph = request->whole->graph;
  const gw_graph_test *test = choose_scope(request);
  if (!check_test(graph->program, test, err)) {
    gw_error_place(err, GW_INVALID_GENERATOR, "`%s`", gw_excerpt(request->arena, test->source));
    return NULL;
  }
  data_goal *goal = GW_NEW(request->arena, data_goal, 1);
  gw_criterion *criterion = &goal->criterion;
  goal->graph = graph;
  *criterion = (gw_criterion){.label = gw_condition_name(GW_REACHED_DATA),
                              .is_anywhere = true,
                              .describe = describe,
                              .collect = collect,
                              .distance = distance,
                              .reads = gw_script_describe(test->script)->reads,
                              .test = test->script};
  const gw_graph_model *model = &graph->models[request->model];
  GW_PUSH(request->arena, &criterion->items,
          (gw_item){model->first_vertex < model->end ? model->first_vertex : 0, GW_ITEM_WANTED});
  return criterion;
}
