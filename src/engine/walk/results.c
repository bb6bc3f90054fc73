#include "engine/walk/results.h"

#include <string.h>

#include "engine/graph/findings.h"
#include "engine/graph/json_match.h"
#include "engine/graph/show.h"

/* The first in the document of the ring that `edge` is in. */
static uint32_t first_result(const gw_graph *graph, uint32_t edge) {
  while (graph->elements[edge].next_result > edge) edge = graph->elements[edge].next_result;
  return graph->elements[edge].next_result;
}

static bool add_result(gw_decision *decision, uint32_t edge, gw_value expected,
                       gw_results *results) {
  gw_arena *scratch = decision->scratch;
  gw_text text = {.arena = scratch};
  gw_value_print_json(&text, expected);
  const cJSON *value = gw_json_parse(scratch, text.bytes, text.length, decision->err);
  if (!value) return false;
  for (uint32_t i = 0; i < results->count; i++) {
    if (gw_json_match(results->items[i].value, value)) {
      return gw_refuse(
          decision, GW_SCRIPT_FAILED,
          (gw_unreached){
              edge, GW_FAILING_SCRIPT,
              gw_format(
                  scratch,
                  "it expects %s, and so does the edge '%s' of the same name, so no result tells "
                  "them apart; change an `expect`, or give them guards that exclude each other",
                  gw_excerpt(scratch, text.bytes),
                  decision->walk->graph->elements[results->items[i].edge].written->id)});
    }
  }
  GW_PUSH(scratch, results, (gw_legal_result){edge, text.bytes, value});
  return true;
}

bool gw_list_results(gw_decision *decision, gw_results *results) {
  const gw_walk *walk = decision->walk;
  const gw_graph *graph = walk->graph;
  gw_move move = decision->next;
  gw_state state = gw_walk_state(walk);
  state.position = graph->elements[move.element].source;
  uint32_t first = first_result(graph, move.element);
  move.element = first;
  do {
    if (walk->subgraph.access[move.element] != GW_BLOCKED) {
      gw_stepper stepper =
          gw_stepper_on_copy(decision->scratch, graph, decision->stepper->machine, state);
      stepper.checks = true;
      gw_move_result result = gw_move_begin(&stepper, move, decision->err);
      if (result == GW_GUARD_CLOSED && move.element == decision->next.element) {
        results->count = 0;
        return true;
      }
      if (result != GW_MOVED && result != GW_GUARD_CLOSED)
        return gw_refuse_move(decision, &stepper, result);
      if (result == GW_MOVED && !add_result(decision, move.element, stepper.expected, results))
        return false;
    }
    move.element = graph->elements[move.element].next_result;
  } while (move.element != first);
  return true;
}

void gw_results_print(gw_text *out, gw_results results) {
  gw_text_add_char(out, '[');
  for (uint32_t i = 0; i < results.count; i++) {
    if (i) gw_text_add_char(out, ',');
    gw_text_add(out, results.items[i].text);
  }
  gw_text_add_char(out, ']');
}

/* The first that `observed` matches as it is, else the first that it matches as JSON text; or NULL.
 */
static const gw_legal_result *find_result(gw_arena *scratch, gw_results results,
                                          const cJSON *observed) {
  for (uint32_t i = 0; i < results.count; i++)
    if (gw_json_match(results.items[i].value, observed)) return &results.items[i];
  gw_error ignored;
  const cJSON *parsed =
      cJSON_IsString(observed)
          ? gw_json_parse(scratch, observed->valuestring, strlen(observed->valuestring), &ignored)
          : NULL;
  for (uint32_t i = 0; parsed && i < results.count; i++)
    if (gw_json_match(results.items[i].value, parsed)) return &results.items[i];
  return NULL;
}

bool gw_match_result(gw_arena *scratch, gw_results results, const cJSON *observed, uint32_t *edge,
                     gw_error *err) {
  const gw_legal_result *found = find_result(scratch, results, observed);
  if (found) {
    *edge = found->edge;
    return true;
  }
  gw_text expected = {.arena = scratch};
  if (results.count == 1)
    gw_text_add(&expected, results.items[0].text);
  else
    gw_results_print(&expected, results);
  /* Hosts send each value as text, and quotes would suggest that its type is what is wrong. */
  const char *text = cJSON_GetStringValue(observed);
  const cJSON *spelt = text && !cJSON_IsString(results.items[0].value)
                           ? gw_json_parse(scratch, text, strlen(text), err)
                           : NULL;
  return gw_fail(err, GW_EXECUTION_HALTED, "expected %s%s, but observed %s",
                 results.count == 1 ? "" : "one of ", gw_excerpt(scratch, expected.bytes),
                 gw_excerpt(scratch, gw_json_text(scratch, spelt ? spelt : observed)));
}

bool gw_match_expected(gw_arena *scratch, const char *expected, const cJSON *observed,
                       gw_error *err) {
  gw_legal_result only = {.text = expected,
                          .value = gw_json_parse(scratch, expected, strlen(expected), err)};
  return only.value &&
         gw_match_result(scratch, (gw_results){&only, 1, 0}, observed, &only.edge, err);
}

static bool is_out_of_tries(const gw_walk *walk, uint32_t edge) {
  return walk->options.patience && walk->misses[edge] >= walk->options.patience &&
         gw_walkable(&walk->subgraph, edge);
}

void gw_count_misses(gw_walk *walk, gw_results results, uint32_t hoped_for) {
  if (!walk->misses) walk->misses = GW_NEW(&walk->arena, uint32_t, walk->graph->element_count);
  uint32_t taken = walk->cursor.position;
  bool comes_back = walk->subgraph.access[taken] == GW_GIVEN_UP;
  if (comes_back) gw_subgraph_set_access(&walk->subgraph, (gw_indexes){&taken, 1, 0}, GW_WALKABLE);
  walk->unsaved[GW_PART_STALL] |= walk->misses[taken] > 0;
  walk->misses[taken] = 0;
  gw_indexes given_up = {0};
  for (uint32_t i = 0; i < results.count && walk->options.patience; i++) {
    uint32_t edge = results.items[i].edge;
    if (edge == taken || !gw_walkable(&walk->subgraph, edge) ||
        walk->graph->elements[edge].written->optional ||
        (edge != hoped_for && !gw_wanted(&walk->progress, edge)))
      continue;
    walk->misses[edge]++;
    walk->unsaved[GW_PART_STALL] = true;
    if (is_out_of_tries(walk, edge)) GW_PUSH(&walk->scratch, &given_up, edge);
  }
  if (given_up.count) gw_subgraph_set_access(&walk->subgraph, given_up, GW_GIVEN_UP);
  if (!given_up.count && !comes_back) return;
  walk->cursor.offset = walk->plan.count;
  walk->cursor.outdated = true;
  walk->cursor.proof_due = 1;
}

void gw_misses_save(const gw_walk *walk, gw_text *out) {
  for (uint32_t edge = 0; walk->misses && edge < walk->graph->element_count; edge++) {
    if (!walk->misses[edge]) continue;
    gw_pack_number(out, walk->misses[edge]);
    gw_pack_number(out, edge);
  }
  gw_pack_number(out, 0);
}

void gw_misses_load(gw_walk *walk, gw_reader *in) {
  gw_indexes given_up = {0};
  for (uint32_t misses; (misses = gw_unpack_below(in, (uint64_t)UINT32_MAX + 1));) {
    if (!walk->misses) walk->misses = GW_NEW(&walk->arena, uint32_t, walk->graph->element_count);
    uint32_t edge = gw_unpack_below(in, walk->graph->element_count);
    in->damaged |= walk->graph->elements[edge].next_result == GW_NONE;
    walk->misses[edge] = misses;
    if (is_out_of_tries(walk, edge)) GW_PUSH(&walk->scratch, &given_up, edge);
  }
  if (given_up.count && !in->damaged)
    gw_subgraph_set_access(&walk->subgraph, given_up, GW_GIVEN_UP);
}
