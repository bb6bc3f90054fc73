#include "engine/search/effort.h"

gw_effort gw_effort_new(gw_arena *arena, const gw_subgraph *subgraph) {
  const gw_program *program = subgraph->graph->program;
  uint32_t slot_count = gw_program_slot_count(program);
  gw_effort effort = {.arena = arena,
                      .subgraph = subgraph,
                      .machine = {.heap = arena, .rationed = true},
                      .tracked = gw_copy(arena, subgraph->relevant, slot_count * sizeof(bool)),
                      .constant = GW_NEW(arena, bool, slot_count),
                      .ceilings = GW_NEW(arena, int64_t, slot_count)};
  effort.lookaheads = gw_lookaheads_new(arena, subgraph->graph, effort.tracked);
  for (uint32_t slot = 0; slot < slot_count; slot++) {
    effort.constant[slot] = !gw_slot_describe(program, slot)->set_by_action;
    effort.ceilings[slot] = INT64_MIN;
  }
  return effort;
}

gw_effort gw_effort_like(const gw_effort *other, const gw_subgraph *subgraph) {
  gw_effort effort = gw_effort_new(other->arena, subgraph);
  effort.machine = other->machine;
  effort.weighted = other->weighted;
  effort.seed = other->seed;
  effort.takes_optional = other->takes_optional;
  effort.most_enumerated = other->most_enumerated;
  return effort;
}

/* A reset drops what the client has set, so to a search those variables are no constants. */
void gw_effort_allow_resets(gw_effort *effort, gw_reset reset, const gw_value *now) {
  effort->reset = reset;
  uint32_t slot_count = gw_program_slot_count(effort->subgraph->graph->program);
  bool has_client_data = false;
  for (uint32_t slot = 0; slot < slot_count; slot++) {
    if (!effort->constant[slot] || gw_value_same(now[slot], reset.fresh[slot])) continue;
    effort->constant[slot] = false;
    has_client_data = true;
  }
  for (uint32_t slot = 0; has_client_data && slot < slot_count; slot++)
    effort->ceilings[slot] = INT64_MAX;
}

bool gw_effort_widen(gw_effort *effort) {
  if (!effort->could_widen || effort->most_enumerated >= GW_MOST_WHEN_WIDENED) return false;
  effort->most_enumerated = GW_MOST_WHEN_WIDENED;
  return true;
}

bool gw_effort_track_slots(gw_effort *effort, gw_indexes slots) {
  bool more = false;
  GW_EACH (slot, slots) more |= !effort->tracked[slot] && !effort->constant[slot];
  gw_slice_add(effort->subgraph->graph->program, slots, effort->tracked, effort->arena);
  return more;
}

bool gw_effort_track(gw_effort *effort, const gw_script *script) {
  return gw_effort_track_slots(effort, gw_script_describe(script)->reads);
}
