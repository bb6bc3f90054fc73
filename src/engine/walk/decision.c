#include "engine/walk/decision.h"

#include "engine/graph/explain.h"

gw_effort gw_decision_effort(const gw_decision *decision) {
  gw_effort effort = gw_effort_new(decision->scratch, &decision->walk->subgraph);
  effort.seed = decision->walk->options.seed + decision->cursor.step;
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
