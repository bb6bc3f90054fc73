/* Chooses what to track, searches, and says what that proves.
 *
 * Tracking every variable comes first. If a slice would have fewer states, that gets only a share
 * of the limits, and the slice the rest. Each fault is then tried on real data; one that is not
 * real came from a script that lacked a value, and the search is repeated with that value tracked.
 */
#include "graphwalker/verify.h"

#include <inttypes.h>

#include "engine/check/counterexample.h"
#include "engine/check/exhaustive.h"
#include "engine/check/script_warnings.h"
#include "engine/graph/explain.h"
#include "engine/graph/findings.h"
#include "engine/graph/start.h"
#include "graphwalker/task.h"

enum {
  MILLION = 1000 * 1000,
  /* What a slice leaves out is mostly endless, so the search that has it is given up early: after a
     second, or a million small states. */
  WHOLE_SHARE = 16,
  MOST_NAMES = 8, /* In one sentence. */
};

typedef struct {
  gw_arena *arena, scratch;
  const gw_graph *graph;
  const char *global_data;
  gw_subgraph subgraph;
  const gw_value *fresh;
  uint32_t start;
  gw_verify_limits limits;
  gw_search_limits left;
  gw_exhaustion found; /* By the latest search. */
  gw_verification *answer;
} verifier;

/* Returns whether the walk has a fault, which is then the answer. */
static bool shows_fault(verifier *v, gw_moves moves, gw_counterexample *example) {
  gw_verify_result result =
      gw_counterexample_of(v->arena, v->graph, v->global_data, moves, example);
  if (result == GW_PROVED) return false;
  v->answer->result = result;
  v->answer->fault = *example;
  return true;
}

static void search(verifier *v, const gw_tracking *tracking, uint64_t share) {
  gw_search_limits limits = {v->left.work / share, v->left.bytes / share, v->left.arguments};
  gw_exhaustion *found = &v->found;
  *found = gw_search_exhaustively(&v->scratch, tracking, v->start, limits);
  v->left.work -= found->work < v->left.work ? found->work : v->left.work;
  gw_verification *answer = v->answer;
  *answer =
      (gw_verification){.result = found->limit || found->refusing_script ? GW_UNPROVED : GW_PROVED,
                        .states = found->states,
                        .depth = found->depth,
                        .limit = found->limit,
                        .shortest = found->sampled_edge == GW_NONE && !found->restarted,
                        .dead_end_vertices = found->dead_end_vertices};
  gw_counterexample example;
  if (found->refusing_script) shows_fault(v, found->to_fault, &example);
  for (uint32_t i = 0; i < found->to_dead_ends.count; i++) {
    gw_verification before = *answer;
    if (!shows_fault(v, found->to_dead_ends.items[i], &example))
      GW_PUSH(v->arena, &answer->dead_ends, example);
    else if (before.fault.message && before.fault.edges <= example.edges)
      *answer = before;
  }
  if (answer->fault.message) answer->limit = GW_NO_LIMIT;
}

static const char *names_of(verifier *v, gw_indexes slots) {
  gw_text names = {.arena = &v->scratch};
  for (uint32_t i = 0; i < slots.count && i < MOST_NAMES; i++) {
    const gw_slot_facts *variable = gw_slot_describe(v->graph->program, slots.items[i]);
    gw_text_add_format(&names, "%s%s%s", i ? ", " : "", variable->model == GW_NONE ? "global." : "",
                       variable->name);
  }
  if (slots.count > MOST_NAMES)
    gw_text_add_format(&names, " and %u more", slots.count - MOST_NAMES);
  return names.bytes;
}

static void search_slices(verifier *v, const gw_tracking *whole, gw_tracking slice) {
  gw_exhaustion of_whole = v->found;
  for (;;) {
    search(v, &slice, 1);
    const gw_script *doubted = v->found.refusing_script;
    if (v->answer->fault.message || !doubted || gw_tracking_knows(&slice, doubted) ||
        gw_task_cancelled())
      break;
    GW_PUSH(&v->scratch, &slice.doubted, doubted);
    slice = gw_track_slice(&v->scratch, &v->subgraph, v->fresh, slice.doubted);
  }
  gw_indexes lacking = gw_tracking_lacks(&v->scratch, &slice, whole);
  if (v->answer->result != GW_PROVED || !lacking.count) return;
  GW_PUSH(v->arena, &v->answer->outside,
          gw_format(v->arena,
                    "no guard, invariant, assert or throw depends on %s, whose values are too many "
                    "to search; other errors in scripts that use them, such as an overflow, were "
                    "looked for only in the first %" PRIu64 " states",
                    names_of(v, lacking), of_whole.states));
}

static void search_until_answered(verifier *v) {
  gw_tracking whole = gw_track_whole(&v->scratch, &v->subgraph, v->fresh);
  gw_tracking slice = gw_track_slice(&v->scratch, &v->subgraph, v->fresh, (gw_scripts){0});
  bool is_smaller = gw_tracking_lacks(&v->scratch, &slice, &whole).count > 0;
  search(v, &whole, is_smaller ? WHOLE_SHARE : 1);
  if (is_smaller && v->answer->result == GW_UNPROVED && !gw_task_cancelled())
    search_slices(v, &whole, slice);
}

static void note_client_data(verifier *v) {
  const gw_program *program = v->graph->program;
  bool *noted = GW_NEW(&v->scratch, bool, gw_program_slot_count(program));
  gw_indexes unset = {0};
  gw_scripts scripts = gw_scripts_of_walks(&v->scratch, &v->subgraph);
  for (uint32_t i = 0; i < scripts.count; i++) {
    gw_indexes reads = gw_script_describe(scripts.items[i])->reads;
    GW_EACH (slot, reads) {
      uint32_t global = gw_slot_describe(program, slot)->global_slot;
      if (noted[slot] || gw_is_set_by_script(program, slot) || v->fresh[slot].type != GW_UNSET ||
          (global != GW_NONE && v->fresh[global].type != GW_UNSET) ||
          gw_is_fallback(program, reads, slot))
        continue;
      noted[slot] = true;
      GW_PUSH(&v->scratch, &unset, slot);
    }
  }
  if (!unset.count) return;
  GW_PUSH(v->arena, &v->answer->outside,
          gw_format(v->arena,
                    "no script sets %s, so the search took %s as unset; what follows when a "
                    "client sets %s was not searched",
                    names_of(v, unset), unset.count == 1 ? "it" : "them",
                    unset.count == 1 ? "it" : "them"));
}

static void list_closed_edges(verifier *v) {
  for (uint32_t i = 0; i < v->graph->element_count; i++) {
    const gw_graph_element *edge = &v->graph->elements[i];
    if (edge->kind != GW_EDGE || v->found.reached[i] || !gw_walkable(&v->subgraph, i)) continue;
    const char *place = gw_graph_place(v->graph, i, &v->scratch), *why = "no walk comes to it";
    if (v->answer->result != GW_PROVED) {
      GW_PUSH(v->arena, &v->answer->not_reached,
              gw_format(v->arena, "%s: the search ended before it was taken", place));
      continue;
    }
    if (edge->guard && edge->source != GW_NONE && v->found.reached[edge->source])
      why = gw_format(&v->scratch, "%sits guard `%s` is false in every state",
                      edge->signature && edge->signature->has_lists ? "a list is empty or " : "",
                      gw_excerpt(&v->scratch, gw_script_describe(edge->guard)->source));
    GW_PUSH(v->arena, &v->answer->never_open,
            gw_format(v->arena, "%s: it never opens: %s", place, why));
  }
}

static const char *why_unproved(verifier *v) {
  if (v->answer->limit == GW_MEMORY_LIMIT)
    return gw_format(v->arena, "the search reached its limit of %" PRIu64 " MB",
                     v->limits.megabytes);
  if (v->answer->limit == GW_WORK_LIMIT)
    return gw_format(v->arena, "the search reached its limit of %" PRIu64 " million units of work",
                     v->limits.work);
  if (v->answer->limit == GW_NO_LIMIT) return "a script failed in the search, but not on real data";
  const char *place = gw_graph_place(v->graph, v->found.sampled_edge, &v->scratch);
  if (v->answer->limit == GW_ENDLESS_ARGUMENTS)
    return gw_format(v->arena,
                     "%s: only a sample of its numbers or strings was tried; for a proof, give "
                     "that parameter a list of values or a range of integers",
                     place);
  return gw_format(v->arena,
                   "%s: its arguments are more than the limit of %" PRIu64
                   ", so only a sample was tried",
                   place, v->limits.arguments);
}

static bool verify_from(verifier *v, gw_error *err) {
  search_until_answered(v);
  if (!gw_task_goes_on(err)) return false;
  gw_verification *answer = v->answer;
  if (answer->result == GW_PROVED && !answer->states)
    return gw_fail(
        err, GW_INVALID_MODEL,
        "%s: the start edge is closed, so there is no state to search; set the data that "
        "its guard needs",
        gw_graph_place(v->graph, v->start, &v->scratch));
  if (answer->result == GW_UNPROVED) answer->why_unproved = why_unproved(v);
  if (!answer->fault.message) list_closed_edges(v);
  note_client_data(v);
  return true;
}

static uint64_t limit_or(uint64_t limit, uint64_t usual) {
  return !limit ? usual : limit < GW_MAX_VERIFY_LIMIT ? limit : GW_MAX_VERIFY_LIMIT;
}

static bool verify(verifier *v, const gw_walk_options *options, gw_error *err) {
  v->subgraph = gw_subgraph_of(&v->scratch, v->graph, options);
  if (!gw_choose_start(&v->subgraph, options, &v->start, err)) return false;
  gw_data *fresh = gw_fresh_data(v->graph, v->global_data, err);
  if (!fresh) {
    if (err->code != GW_INVALID_MODEL || !gw_task_goes_on(err)) return false;
    *v->answer = (gw_verification){.result = GW_SCRIPT_DISPROVED,
                                   .fault = {.message = gw_copy_text(v->arena, err->message)},
                                   .shortest = true};
    *err = (gw_error){0};
    return true;
  }
  v->fresh = gw_data_slots(fresh);
  bool answered = verify_from(v, err);
  gw_data_free(fresh);
  return answered;
}

bool gw_verify(gw_arena *arena, const gw_graph *graph, const gw_walk_options *options,
               gw_verify_limits limits, gw_verification *answer, gw_error *err) {
  limits = (gw_verify_limits){limit_or(limits.megabytes, GW_USUAL_VERIFY_MEGABYTES),
                              limit_or(limits.work, GW_USUAL_VERIFY_WORK),
                              limit_or(limits.arguments, GW_USUAL_VERIFY_ARGUMENTS)};
  verifier v = {.arena = arena,
                .graph = graph,
                .global_data = options->global_data,
                .limits = limits,
                .left = {limits.work * MILLION, limits.megabytes * MILLION, limits.arguments},
                .answer = answer};
  bool answered = gw_check_runnable(graph, err) && verify(&v, options, err);
  gw_arena_free(&v.scratch);
  return answered;
}
