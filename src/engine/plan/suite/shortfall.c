#include "engine/plan/suite/shortfall.h"

#include <string.h>

#include "engine/graph/explain.h"
#include "engine/graph/flood.h"
#include "engine/graph/start.h"
#include "engine/search/collectable.h"
#include "engine/search/diagnosis.h"

typedef struct {
  gw_effort *effort;
  const gw_shortfall *shortfall;
  gw_progress unexplained;
  gw_verdict verdict;
} explainer;

/* What stays out of reach whatever the data outweighs what might not, and the reasons are in that
 * order. */
static void add_reason(gw_verdict *verdict, gw_reason reason) {
  if (!verdict->reason || reason < verdict->reason) verdict->reason = reason;
}

static void add_entry(gw_verdict *verdict, gw_unreached entry) {
  if (verdict->count < GW_MAX_UNREACHED) verdict->unreached[verdict->count++] = entry;
}

/* Lists the wanted elements that are `chosen`, and stops wanting their marks. */
static void list(explainer *e, gw_progress *progress, const bool *chosen, gw_unreached entry) {
  const gw_goals *goals = progress->goals;
  gw_arena *arena = e->effort->arena;
  uint32_t *first_mark = gw_no_indexes(arena, goals->subgraph->graph->element_count);
  for (uint32_t mark = 0; mark < goals->goal_of.count; mark++) {
    if (!gw_mark_wanted(progress, mark)) continue;
    GW_EACH (element, gw_elements_to_name(goals, mark)) {
      if (!chosen[element]) continue;
      if (first_mark[element] == GW_NONE) first_mark[element] = mark;
      gw_progress_give_up(progress, mark);
    }
  }
  for (uint32_t i = 0; i < goals->subgraph->graph->element_count; i++) {
    if (first_mark[i] == GW_NONE) continue;
    if (e->verdict.count < GW_MAX_UNREACHED)
      add_entry(&e->verdict,
                (gw_unreached){i, entry.cause,
                               gw_say_of_mark(arena, goals, first_mark[i], entry.detail)});
    add_reason(&e->verdict, entry.cause == GW_NOT_FOUND ? GW_SEARCH_BUDGET : GW_UNREACHABLE);
    e->verdict.total++;
  }
}

static gw_unreached unproved_cause(const explainer *e) {
  const gw_shortfall *shortfall = e->shortfall;
  if (!shortfall->proved || !shortfall->max_length)
    return (gw_unreached){0, GW_NOT_FOUND,
                          shortfall->max_length ? "search found no way to it within the length cap"
                                                : "search found no legal way to it"};
  return (gw_unreached){
      0, GW_TOO_LONG,
      gw_format(e->effort->arena, "no legal path with a length of at most %u reaches it",
                shortfall->max_length)};
}

static void diagnose(explainer *e, const gw_progress *progress, gw_state start) {
  gw_diagnosis_request request = {.progress = progress,
                                  .state = start,
                                  .covered = e->shortfall->covered,
                                  .found_nothing = true};
  const gw_verdict *found = &gw_diagnose(e->effort, &request)->verdict;
  for (uint32_t i = 0; i < found->count; i++) add_entry(&e->verdict, found->unreached[i]);
  e->verdict.total += found->total;
  add_reason(&e->verdict, found->reason);
}

static void leave_to(gw_progress *progress, const gw_progress *other) {
  for (uint32_t mark = 0; mark < other->goals->goal_of.count; mark++)
    if (gw_mark_wanted(other, mark)) gw_progress_give_up(progress, mark);
}

/* Explains the marks that this start has a path to, and leaves the others to later starts. */
static void explain_from(explainer *e, gw_state start) {
  gw_arena arena = {0};
  gw_progress own = gw_progress_copy(&arena, &e->unexplained);
  gw_give_up_unreachable(&own, gw_has_path_from(&arena, e->effort->subgraph, start.position));
  leave_to(&e->unexplained, &own);
  if (own.wanted) {
    gw_reachability survey =
        gw_reachability_from(e->effort, start, &own, 2 * (uint64_t)GW_WORK_SLICE);
    gw_progress barred = gw_progress_copy(&arena, &own);
    gw_give_up_unreachable(&own, survey.reachable);
    gw_give_up_uncollectable(e->effort, start, &own, GW_WORK_SLICE);
    leave_to(&barred, &own);
    if (barred.wanted) diagnose(e, &barred, start);
    list(e, &own, survey.reachable, unproved_cause(e));
  }
  gw_arena_free(&arena);
}

gw_verdict gw_shortfall_explain(gw_effort *effort, const gw_shortfall *shortfall) {
  const gw_graph *graph = effort->subgraph->graph;
  uint32_t size = graph->element_count;
  explainer e = {effort, shortfall, gw_progress_copy(effort->arena, shortfall->progress), {0}};
  for (uint32_t i = 0; i < shortfall->starts.count && e.unexplained.wanted; i++) {
    gw_arena arena = {0};
    gw_state start;
    gw_error ignored;
    if (gw_state_after_start(&arena, graph, shortfall->fresh, shortfall->starts.items[i], &start,
                             &ignored))
      explain_from(&e, start);
    gw_arena_free(&arena);
  }
  const bool *all = memset(GW_NEW(effort->arena, bool, size), true, size * sizeof(bool));
  list(&e, &e.unexplained, all,
       (gw_unreached){0, GW_NO_PATH, gw_explain_no_path(effort->subgraph)});
  if (!e.verdict.reason) e.verdict.reason = GW_UNREACHABLE;
  return e.verdict;
}
