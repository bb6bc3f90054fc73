/* Takes a walk's steps and its client's data, and tells where it stands. */
#include "engine/graph/explain.h"
#include "engine/walk/path.h"
#include "engine/walk/random.h"

/* A planner's working memory is given back at once; a step's is kept for the next. */
enum { SCRATCH_KEPT = 16 * 1024 };
/* On a graph of up to this many elements, a proof costs about as much as a call does. */
enum { SMALL_GRAPH = 1000 };

bool gw_walk_has_next(const gw_walk *walk) {
  if (walk->options.path.count) return walk->cursor.step < walk->options.path.count;
  return walk->progress.unfinished > 0;
}

static void keep_plan(gw_walk *walk, gw_indexes plan) {
  gw_arena_reset(&walk->plan_arena);
  walk->plan = (gw_indexes){gw_copy(&walk->plan_arena, plan.items, plan.count * sizeof(uint32_t)),
                            plan.count, 0};
  walk->unsaved[GW_PART_PLAN] = true;
}

static void keep_stall(gw_walk *walk, const gw_stall *stall) {
  gw_arena *arena = &walk->stall_arena;
  gw_arena_reset(arena);
  walk->stall = (gw_stall){.verdict = stall->verdict};
  for (uint32_t i = 0; i < stall->verdict.count; i++)
    walk->stall.verdict.unreached[i].detail =
        gw_copy_text(arena, stall->verdict.unreached[i].detail);
  GW_EACH (edge, stall->edges) GW_PUSH(arena, &walk->stall.edges, edge);
  walk->unsaved[GW_PART_STALL] = true;
}

void gw_walk_count_covered(gw_walk *walk, uint32_t element) {
  bool is_edge = walk->graph->elements[element].kind == GW_EDGE;
  ++*(is_edge ? &walk->statistics.visited_edges : &walk->statistics.visited_vertices);
}

static bool decide(gw_decision *decision) {
  const gw_walk *walk = decision->walk;
  uint32_t here = walk->cursor.position;
  if (here == GW_NONE) return gw_move_as_listed(decision, walk->options.start, "the run");
  if (walk->graph->elements[here].kind == GW_VERTEX)
    return walk->options.path.count ? gw_follow_given_path(decision) : gw_choose(decision);
  decision->next = walk->graph->elements[here].target;
  return true;
}

/* After a step that may have left nothing to gain, a random walk should not wait long to find out.
 */
static void prove_soon(gw_walk *walk) {
  if (walk->graph->element_count <= SMALL_GRAPH) walk->cursor.proof_due = 1;
  walk->cursor.outdated |= walk->cursor.stalled;
}

static void move_cursor(gw_walk *walk, const gw_decision *decision, uint64_t elapsed_ms) {
  const gw_graph_element *elements = walk->graph->elements;
  uint32_t from = walk->cursor.position, to = decision->next;
  gw_cursor *cursor = &walk->cursor;
  *cursor = decision->cursor;
  bool begins = from == GW_NONE || cursor->reset;
  cursor->jumped = !begins && elements[from].kind == GW_VERTEX && elements[to].kind == GW_VERTEX &&
                   !gw_wanted(&walk->progress, to);
  cursor->position = to;
  cursor->step++;
  cursor->elapsed_ms = elapsed_ms;
  cursor->offset += cursor->offset < walk->plan.count;
  cursor->waited += cursor->stalled;
  if (elements[to].kind == GW_EDGE && gw_is_one_way(&walk->subgraph, to)) prove_soon(walk);
  if (begins) walk->started[elements[to].model] = true;
  walk->unsaved[GW_PART_CURSOR] = true;
}

static void count_visit(gw_walk *walk) {
  gw_cursor *cursor = &walk->cursor;
  uint32_t element = cursor->position, takeovers = walk->progress.takeovers;
  uint32_t unfinished = walk->progress.unfinished;
  if (!gw_walk_covered(walk, element)) gw_walk_count_covered(walk, element);
  walk->visits[element].count++;
  walk->visits[element].last_step = cursor->step;
  bool gained = gw_progress_visit(&walk->progress, element, cursor->elapsed_ms);
  bool taken_over = walk->progress.takeovers != takeovers;
  if (taken_over || walk->progress.unfinished < unfinished) prove_soon(walk);
  if (taken_over) cursor->offset = walk->plan.count;
  if (!gained && !taken_over) return;
  /* The count that one hard gain took must not delay the verdict for the rest of the run. */
  if (cursor->proof_due > walk->graph->element_count)
    cursor->proof_due = walk->graph->element_count;
  cursor->fruitless = cursor->waited = 0;
  cursor->stalled = false;
}

bool gw_walk_next(gw_walk *walk, uint64_t elapsed_ms, gw_error *err) {
  gw_arena_reset(&walk->scratch);
  gw_decision decision = {.walk = walk,
                          .scratch = &walk->scratch,
                          .cursor = walk->cursor,
                          .plan = walk->plan,
                          .stall = &walk->stall,
                          .failure = &walk->failure,
                          .err = err};
  decision.cursor.reset = false;
  if (!decide(&decision)) return false;
  gw_scripts actions = walk->graph->elements[decision.next].actions;
  if (actions.count && !gw_data_run(walk->data, actions, err))
    return gw_refuse(&decision, GW_SCRIPT_FAILED, decision.next, GW_FAILING_SCRIPT,
                     gw_explain_failure(&walk->scratch, "action", err));

  if (decision.plan.items != walk->plan.items) keep_plan(walk, decision.plan);
  if (decision.stall != &walk->stall) keep_stall(walk, decision.stall);
  move_cursor(walk, &decision, elapsed_ms);
  count_visit(walk);
  walk->failure.reason = GW_NO_REASON;
  walk->failure.count = walk->failure.total = 0;
  if (walk->scratch.used > SCRATCH_KEPT) gw_arena_free(&walk->scratch);
  return true;
}

static bool is_awaited(const gw_walk *walk, uint32_t slot) {
  if (!walk->cursor.stalled) return false;
  GW_EACH (edge, walk->stall.edges) {
    const gw_script *guard = walk->graph->elements[edge].guard;
    if (!guard) continue;
    GW_EACH (read, gw_script_describe(guard)->reads)
      if (read == slot) return true;
  }
  return false;
}

bool gw_walk_set_data(gw_walk *walk, const gw_data_input *input, gw_arena *arena,
                      gw_data_effect *effect, gw_error *err) {
  if (!gw_data_apply(walk->data, input, arena, effect, err)) return false;
  GW_EACH (slot, effect->changed) {
    /* A stall may also be due to a failing action, which any variable might mend. */
    if (!walk->cursor.stalled && !walk->subgraph.relevant[slot]) continue;
    walk->cursor.outdated = walk->unsaved[GW_PART_CURSOR] = true;
    if (!is_awaited(walk, slot)) continue;
    walk->cursor.stalled = walk->cursor.plan_finishes = false;
    walk->cursor.waited = 0;
    walk->cursor.fruitless = walk->cursor.proof_due;
  }
  return true;
}

gw_step gw_walk_position(const gw_walk *walk) {
  const gw_cursor *cursor = &walk->cursor;
  const gw_graph_element *elements = walk->graph->elements;
  if (!cursor->step)
    return (gw_step){.element = GW_NONE, .model = elements[walk->options.start].model};
  return (gw_step){
      .number = cursor->step,
      .element = cursor->position,
      .model = elements[cursor->position].model,
      .reset = cursor->reset,
      .stalled = cursor->stalled ? &walk->stall.verdict : NULL,
  };
}

gw_step gw_walk_step(const gw_walk *walk) {
  gw_step step = gw_walk_position(walk);
  uint32_t path_length = walk->options.path.count;
  if (!step.number) return step;
  step.visits = walk->visits[step.element].count;
  step.model_visits = walk->progress.models[step.model].visits;
  step.fulfilment =
      path_length ? (double)step.number / path_length
                  : gw_progress_fulfilment(&walk->progress, step.element, walk->cursor.elapsed_ms);
  return step;
}

const gw_verdict *gw_walk_verdict(const gw_walk *walk) { return &walk->failure; }
const gw_data *gw_walk_data(const gw_walk *walk) { return walk->data; }
gw_statistics gw_walk_statistics(const gw_walk *walk) { return walk->statistics; }
gw_visit gw_walk_visit(const gw_walk *walk, uint32_t element) { return walk->visits[element]; }

bool gw_walk_counts(const gw_walk *walk, uint32_t element) {
  return walk->subgraph.access[element] != GW_BLOCKED;
}

bool gw_walk_covered(const gw_walk *walk, uint32_t element) {
  return walk->visits[element].count || walk->kept[element];
}

const char *gw_reason_name(gw_reason reason) {
  static const char *const names[] = {[GW_NO_REASON] = "none",
                                      [GW_DEAD_END] = "dead_end",
                                      [GW_NO_OPEN_EDGE] = "no_open_edge",
                                      [GW_SCRIPT_FAILED] = "script_failed",
                                      [GW_UNREACHABLE] = "unreachable",
                                      [GW_NEEDS_DATA] = "needs_data",
                                      [GW_SEARCH_BUDGET] = "search_budget"};
  return names[reason];
}

const char *gw_cause_name(gw_cause cause) {
  static const char *const names[] = {
      [GW_NO_PATH] = "no_path",       [GW_LEFT_BEHIND] = "left_behind", [GW_CLOSED_GUARD] = "guard",
      [GW_FAILING_SCRIPT] = "script", [GW_NOT_FOUND] = "not_found",     [GW_TOO_LONG] = "too_long"};
  return names[cause];
}
