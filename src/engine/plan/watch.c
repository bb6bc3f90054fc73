#include "engine/plan/watch.h"

/* A guard that is further off is only worked toward by a search that has shown it to open. */
enum { NEAR = 32 };

gw_watch gw_watch_of(gw_arena *arena, gw_space *space, const gw_progress *progress,
                     const bool *perishable) {
  const gw_graph *graph = space->graph;
  gw_watch watch = {.space = space,
                    .progress = progress,
                    .perishable = perishable,
                    .dead = GW_NEW(arena, bool, graph->element_count)};
  gw_pairs pairs = {0};
  for (uint32_t i = 0; i < graph->element_count && space->columns.count; i++) {
    if (!graph->elements[i].guard || !gw_gains(progress, i)) continue;
    uint32_t before = pairs.count;
    GW_EACH (slot, gw_script_describe(graph->elements[i].guard)->reads)
      if (space->column_of[slot] != GW_NONE)
        GW_PUSH(arena, &pairs, (gw_pair){space->column_of[slot], i});
    watch.guard_count += pairs.count > before;
  }
  watch.readers = gw_groups_of(arena, space->columns.count, pairs);
  return watch;
}

/* The distance of a guard before and after a move, which changes a slot that it reads. */
typedef struct {
  uint32_t edge, slot;
  double before, after;
} shift;
typedef void shift_reader(void *context, shift s);

/* Tells how the distance of each wanted guard changes, among those that read what `move` sets. */
static void read_shifts(const gw_watch *watch, uint32_t node, gw_arc move, shift_reader *read,
                        void *context) {
  gw_space *space = watch->space;
  uint32_t before = gw_space_node(space, node).data, after = gw_space_node(space, move.to).data;
  if (before == after) return;
  gw_spend(space->effort, space->columns.count / 4);
  for (uint32_t column = 0; column < space->columns.count; column++) {
    if (gw_tuple(&space->data, before)[column] == gw_tuple(&space->data, after)[column]) continue;
    GW_EACH (edge, gw_group(&watch->readers, column)) {
      gw_spend(space->effort, 1);
      if (edge == move.element || !gw_gains(watch->progress, edge)) continue;
      double distance = gw_space_guard_distance(space, node, edge);
      read(context, (shift){edge, space->columns.items[column], distance,
                            gw_space_guard_distance(space, move.to, edge)});
    }
  }
}

typedef struct {
  const gw_watch *watch;
  gw_effect effect;
} appraisal;

static gw_harm harm_of(const gw_watch *watch, shift s) {
  if (s.after <= s.before) return GW_HARMLESS;
  if (!watch->perishable[s.edge]) return GW_HINDERS;
  return gw_slot_describe(watch->space->graph->program, s.slot)->one_way ? GW_RUINS : GW_SPOILS;
}

static void appraise(void *context, shift s) {
  appraisal *a = context;
  if (a->watch->dead[s.edge]) return;
  a->effect.helps |= s.after <= s.before - 1 && s.after < NEAR;
  gw_harm harm = harm_of(a->watch, s);
  if (harm > a->effect.harm) a->effect.harm = harm;
}

gw_effect gw_effect_of(const gw_watch *watch, uint32_t node, gw_arc move) {
  appraisal a = {.watch = watch};
  read_shifts(watch, node, move, appraise, &a);
  return a.effect;
}

typedef struct {
  gw_arena *arena;
  bool *listed;
  gw_indexes edges;
} hindered_list;

static void list_if_hindered(void *context, shift s) {
  hindered_list *list = context;
  if (s.after <= s.before || list->listed[s.edge]) return;
  list->listed[s.edge] = true;
  GW_PUSH(list->arena, &list->edges, s.edge);
}

gw_indexes gw_hindered_by(gw_arena *arena, const gw_watch *watch, uint32_t node, gw_arcs moves) {
  hindered_list list = {arena, GW_NEW(arena, bool, watch->space->graph->element_count), {0}};
  for (uint32_t i = 0; i < moves.count; node = moves.items[i++].to)
    read_shifts(watch, node, moves.items[i], list_if_hindered, &list);
  return list.edges;
}
