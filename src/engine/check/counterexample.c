#include "engine/check/counterexample.h"

#include <assert.h>

#include "engine/graph/arguments.h"
#include "engine/graph/domains.h"
#include "engine/graph/explain.h"
#include "engine/graph/findings.h"
#include "engine/graph/start.h"
#include "graphwalker/task.h"

enum { SHOWN_AT_EACH_END = 50 }; /* Moves of a long walk: a few screens. */

typedef struct {
  gw_arena *arena, scratch;
  gw_stepper stepper;
  gw_counterexample *example;
  uint64_t *hashes; /* By slot: of the value that the lines have shown. */
  bool shows;       /* The current move. */
  gw_error err;
} replay;

/* Adds the variables that differ from what was shown before. */
static void add_changes(replay *r, gw_text *line) {
  const gw_program *program = r->stepper.graph->program;
  const gw_value *slots = gw_data_slots(r->stepper.data);
  const char *separator = "  ";
  for (uint32_t slot = 0; slot < gw_program_slot_count(program); slot++) {
    uint64_t hash = slots[slot].type == GW_UNSET ? 0 : gw_value_hash(slots[slot]);
    if (hash == r->hashes[slot]) continue;
    r->hashes[slot] = hash;
    const gw_slot_facts *variable = gw_slot_describe(program, slot);
    gw_text value = {.arena = &r->scratch};
    gw_value_print_json(&value, slots[slot]);
    gw_text_add_format(line, "%s%s%s=%s", separator, variable->model == GW_NONE ? "global." : "",
                       variable->name, gw_excerpt(&r->scratch, gw_text_string(&value)));
    separator = ", ";
  }
}

static void add_step(replay *r, uint32_t element, const gw_value *arguments) {
  const gw_graph *graph = r->stepper.graph;
  gw_text json = {.arena = r->arena}, line = {.arena = r->arena};
  if (arguments) gw_arguments_print(&json, graph->elements[element].signature, arguments);
  gw_trace_push(r->arena, &r->example->trace, element, json.bytes);
  r->example->edges += !gw_is_jump(graph, element);
  if (!r->shows) return;
  gw_text_add_format(&line, "%u. ", r->example->trace.steps.count);
  if (graph->model_count > 1)
    gw_text_add_format(&line, "%s/", gw_model_label(graph, graph->elements[element].model));
  gw_text_add(&line, gw_element_label(graph, element));
  if (arguments) gw_text_add_format(&line, " %s", gw_excerpt(&r->scratch, json.bytes));
  add_changes(r, &line);
  GW_PUSH(r->arena, &r->example->lines, line.bytes);
}

/* An edge with parameters has no arguments only if one of its lists fails. */
static gw_move_result begin(replay *r, gw_move move) {
  gw_stepper *stepper = &r->stepper;
  const gw_signature *signature = stepper->graph->elements[move.element].signature;
  if (!signature || move.arguments ||
      gw_value_sets_at(stepper->machine, signature, gw_data_slots(stepper->data), &r->err))
    return gw_move_begin(stepper, move, &r->err);
  stepper->refusing_element = move.element;
  return GW_LIST_FAILED;
}

static gw_move_result take(replay *r, gw_move move) {
  gw_arena_reset(&r->scratch);
  gw_move_result result = begin(r, move);
  add_step(r, move.element, move.arguments);
  if (result != GW_MOVED || gw_is_jump(r->stepper.graph, move.element)) return result;
  result = gw_move_finish(&r->stepper, &r->err);
  add_step(r, gw_landing(r->stepper.graph, move.element), NULL);
  return result;
}

static const char *describe_dead_end(replay *r, uint32_t vertex) {
  const gw_graph *graph = r->stepper.graph;
  if (!gw_group(&graph->out_edges, vertex).count) return "it is a dead end: no edge leaves it";
  gw_text data = {.arena = &r->scratch};
  gw_data_print(r->stepper.data, graph->elements[vertex].model, &data);
  return gw_format(&r->scratch, "it is a dead end: no edge opens%s%s", data.length ? " with " : "",
                   gw_excerpt(&r->scratch, gw_text_string(&data)));
}

static const char *describe(replay *r, gw_move_result result) {
  uint32_t element = r->stepper.state.position;
  const char *detail;
  if (result == GW_MOVED) {
    detail = describe_dead_end(r, element);
  } else {
    element = r->stepper.refusing_element;
    detail = gw_explain_refusal(&r->scratch, &r->stepper, result, "the walk", &r->err).detail;
  }
  return gw_format(r->arena, "%s: %s", gw_graph_place(r->stepper.graph, element, &r->scratch),
                   detail);
}

gw_verify_result gw_counterexample_of(gw_arena *arena, const gw_graph *graph,
                                      const char *global_data, gw_moves moves,
                                      gw_counterexample *example) {
  *example = (gw_counterexample){0};
  replay r = {.arena = arena,
              .example = example,
              .hashes = GW_NEW(arena, uint64_t, gw_program_slot_count(graph->program))};
  gw_machine machine = {.heap = &r.scratch};
  gw_data *data = gw_fresh_data(graph, global_data, &r.err);
  assert(data || gw_task_cancelled());
  if (!data) return GW_PROVED;
  r.stepper = gw_stepper_on_data(graph, &machine, data, GW_NONE);
  r.stepper.checks = true;
  gw_move_result result = GW_MOVED;
  for (uint32_t i = 0; i < moves.count && result == GW_MOVED && !gw_task_cancelled(); i++) {
    r.shows = i < SHOWN_AT_EACH_END || moves.count - i <= SHOWN_AT_EACH_END;
    if (!r.shows && i == SHOWN_AT_EACH_END) GW_PUSH(arena, &example->lines, "...");
    result = take(&r, moves.items[i]);
    gw_task_work(1);
  }
  if (!gw_task_cancelled()) example->message = describe(&r, result);
  gw_data_free(data);
  gw_arena_free(&r.scratch);
  if (result == GW_MOVED) return GW_PROVED;
  return result == GW_INVARIANT_BROKEN ? GW_INVARIANT_DISPROVED : GW_SCRIPT_DISPROVED;
}
