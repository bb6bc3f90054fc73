#include "engine/walk/decision.h"

#include "engine/graph/explain.h"
#include "engine/search/choices.h"

static void allow_resets(const gw_walk *walk, gw_effort *effort) {
  const gw_value *fresh = gw_data_slots(walk->fresh), *now = gw_data_slots(walk->data);
  gw_move start = gw_move_to(walk->graph, GW_NONE, walk->options.start);
  start = gw_moves_to(effort, (gw_state){.slots = fresh, .position = GW_NONE}, start).items[0];
  start.kind = GW_MOVE_RESET;
  gw_effort_allow_resets(effort, (gw_reset){fresh, start, walk->options.reset_cost}, now);
}

gw_effort gw_decision_effort(const gw_decision *decision) {
  gw_effort effort = gw_effort_new(decision->scratch, &decision->walk->subgraph);
  effort.seed = decision->walk->options.seed + decision->cursor.step;
  if (decision->walk->fresh) allow_resets(decision->walk, &effort);
  return effort;
}

bool gw_decide_as_listed(gw_decision *decision, gw_move move, const char *list) {
  decision->next = move;
  decision->list = list;
  if (gw_walkable(&decision->walk->subgraph, move.element)) return true;
  const char *detail =
      gw_format(decision->scratch, "it is next in %s, but is blocked or avoided", list);
  return gw_refuse(decision, GW_UNREACHABLE, (gw_unreached){move.element, GW_NO_PATH, detail});
}

bool gw_refuse(gw_decision *decision, gw_reason reason, gw_unreached why) {
  *decision->failure = (gw_verdict){reason, 1, 1, {why}};
  return gw_fail_because(decision->scratch, decision->walk->graph, why, decision->err);
}

bool gw_refuse_move(gw_decision *decision, const gw_stepper *stepper, gw_move_result result) {
  gw_reason reason = result == GW_GUARD_CLOSED       ? GW_NO_OPEN_EDGE
                     : result == GW_INVARIANT_BROKEN ? GW_BROKEN_INVARIANT
                                                     : GW_SCRIPT_FAILED;
  return gw_refuse(
      decision, reason,
      gw_explain_refusal(decision->scratch, stepper, result, decision->list, decision->err));
}
