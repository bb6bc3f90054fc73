#include "engine/check/tracking.h"

static void add(gw_arena *arena, const gw_script *script, gw_scripts *scripts) {
  if (script) GW_PUSH(arena, scripts, script);
}

void gw_add_scripts_of(gw_arena *arena, const gw_graph_element *element, gw_scripts *scripts) {
  for (uint32_t i = 0; element->signature && i < element->signature->count; i++)
    add(arena, element->signature->items[i].list, scripts);
  add(arena, element->guard, scripts);
  for (uint32_t i = 0; i < element->actions.count; i++)
    add(arena, element->actions.items[i], scripts);
  add(arena, element->expect, scripts);
}

gw_scripts gw_scripts_of_walks(gw_arena *arena, const gw_subgraph *subgraph) {
  const gw_graph *graph = subgraph->graph;
  gw_scripts scripts = {0};
  for (uint32_t i = 0; i < graph->element_count; i++)
    if (gw_walkable(subgraph, i)) gw_add_scripts_of(arena, &graph->elements[i], &scripts);
  for (uint32_t model = 0; model < graph->model_count; model++)
    for (uint32_t i = 0; i < graph->models[model].invariants.count; i++)
      add(arena, graph->models[model].invariants.items[i], &scripts);
  return scripts;
}

static const gw_program *program_of(const gw_tracking *tracking) {
  return tracking->subgraph->graph->program;
}

static bool decides_verdict(const gw_script_facts *facts) {
  return facts->kind == GW_GUARD || facts->kind == GW_EXPRESSION || facts->can_throw;
}

static gw_tracking track(gw_arena *arena, gw_tracking tracking) {
  const gw_program *program = program_of(&tracking);
  uint32_t slot_count = gw_program_slot_count(program);
  gw_arena scratch = {0};
  tracking.tracked = GW_NEW(arena, bool, slot_count);
  tracking.ceilings = GW_NEW(arena, int64_t, slot_count);
  bool *exact = GW_NEW(&scratch, bool, slot_count); /* A ceiling does not allow for `expect`. */
  gw_scripts scripts = gw_scripts_of_walks(&scratch, tracking.subgraph);
  uint32_t first_doubted = scripts.count;
  for (uint32_t i = 0; i < tracking.doubted.count; i++)
    add(&scratch, tracking.doubted.items[i], &scripts);
  for (uint32_t i = 0; i < scripts.count; i++) {
    const gw_script_facts *facts = gw_script_describe(scripts.items[i]);
    if (!tracking.whole && i < first_doubted && !decides_verdict(facts)) continue;
    gw_slice_add(program, facts->reads, tracking.tracked, &scratch);
    GW_EACH (slot, facts->reads) exact[slot] |= facts->kind == GW_EXPECTATION;
  }
  for (uint32_t slot = 0; slot < slot_count; slot++)
    if (exact[slot] || !gw_tracking_stores(&tracking, slot) ||
        !gw_slot_ceiling(program, slot, tracking.fresh, &tracking.ceilings[slot]))
      tracking.ceilings[slot] = INT64_MAX;
  gw_arena_free(&scratch);
  return tracking;
}

gw_tracking gw_track_whole(gw_arena *arena, const gw_subgraph *subgraph, const gw_value *fresh) {
  return track(arena, (gw_tracking){.subgraph = subgraph, .fresh = fresh, .whole = true});
}

gw_tracking gw_track_slice(gw_arena *arena, const gw_subgraph *subgraph, const gw_value *fresh,
                           gw_scripts doubted) {
  return track(arena, (gw_tracking){.subgraph = subgraph, .fresh = fresh, .doubted = doubted});
}

static bool can_vary(const gw_tracking *tracking, uint32_t slot) {
  const gw_slot_facts *facts = gw_slot_describe(program_of(tracking), slot);
  return facts->set_by_action || facts->is_parameter;
}

bool gw_tracking_stores(const gw_tracking *tracking, uint32_t slot) {
  return tracking->tracked[slot] && gw_slot_describe(program_of(tracking), slot)->set_by_action;
}

bool gw_tracking_knows(const gw_tracking *tracking, const gw_script *script) {
  const gw_script_facts *facts = gw_script_describe(script);
  GW_EACH (slot, facts->reads) {
    if (!tracking->tracked[slot] && can_vary(tracking, slot)) return false;
    if (facts->kind == GW_EXPECTATION && tracking->ceilings[slot] != INT64_MAX) return false;
  }
  return true;
}

bool gw_tracking_runs(const void *tracking, const gw_script *script) {
  const gw_tracking *self = tracking;
  GW_EACH (slot, gw_script_describe(script)->writes)
    if (self->tracked[slot]) return true;
  return gw_tracking_knows(self, script);
}

gw_indexes gw_tracking_lacks(gw_arena *arena, const gw_tracking *slice, const gw_tracking *whole) {
  gw_indexes slots = {0};
  for (uint32_t slot = 0; slot < gw_program_slot_count(program_of(slice)); slot++)
    if (can_vary(slice, slot) && (slice->tracked[slot] != whole->tracked[slot] ||
                                  slice->ceilings[slot] < whole->ceilings[slot]))
      GW_PUSH(arena, &slots, slot);
  return slots;
}
