#include "store/history/past_steps.h"

void gw_past_step_follow(const gw_graph *graph, gw_past_step *step, const gw_past_step *before) {
  if (before->number + 1 == step->number && !step->reset &&
      graph->elements[before->element].model == graph->elements[step->element].model)
    step->data_before = before->data;
}

typedef struct {
  gw_arena *arena;
  const gw_graph *graph;
  gw_past_steps steps;
  gw_past_step before;
} retracing;

static const char *start_of(gw_arena *arena, const char *text) {
  return text ? gw_copy_span(arena, text, gw_utf8_prefix(text, GW_TRAIL_DATA)) : NULL;
}

static void note_data(void *context, const gw_walk *walk) {
  retracing *r = context;
  gw_step taken = gw_walk_position(walk);
  uint64_t first = r->steps.items[0].number;
  if (taken.number + 1 < first) return;
  gw_text data = {.arena = r->arena};
  gw_data_print(gw_walk_data(walk), taken.model, &data);
  gw_past_step step = {.number = taken.number,
                       .element = taken.element,
                       .reset = taken.reset,
                       .data = start_of(r->arena, gw_text_string(&data)),
                       .arguments = start_of(r->arena, taken.arguments),
                       .expected = start_of(r->arena, taken.expected),
                       .alternatives = start_of(r->arena, taken.alternatives)};
  gw_past_step_follow(r->graph, &step, &r->before);
  if (step.number >= first) r->steps.items[step.number - first] = step;
  r->before = step;
}

gw_past_steps gw_past_steps_of_case(gw_arena *arena, const gw_graph *graph, const gw_case *failed,
                                    uint64_t length, bool with_data) {
  retracing r = {.arena = arena, .graph = graph};
  uint32_t count = failed->trace.steps.count;
  for (uint32_t i = count > GW_TRAIL_STEPS ? count - GW_TRAIL_STEPS : 0; i < count; i++)
    GW_PUSH(arena, &r.steps,
            (gw_past_step){.number = length - count + i + 1,
                           .element = failed->trace.steps.items[i],
                           .data = "",
                           .arguments = gw_trace_arguments(failed->trace, i)});
  if (with_data && count == length) gw_case_retrace(graph, failed, note_data, &r);
  return r.steps;
}
