#include "engine/plan/explore/suspects.h"

#include "graphwalker/random.h"
#include "script/run/value.h"

enum { TWINS_SUSPECTED = 8, MOST_WRITES_SUSPECTED = 2 };
static const float TWIN_AFTER_MOVE = 0.1F, LOST_WRITE = 0.5F, NUDGE = 0.5F;

/* A wrong target that only this pair of edges has is how a hidden state looks. */
static void suspect_twins(gw_mutator *mutator, const gw_experience *experience,
                          const gw_prediction *predicted, const gw_past *past,
                          gw_suspects *suspects) {
  const gw_sight *sight = &mutator->faults->sight;
  uint32_t landing = predicted->after.position;
  gw_indexes twins = gw_twins_of(sight, landing);
  if (twins.count < 2 || predicted->move.kind != GW_MOVE_EDGE) return;
  uint64_t pair = gw_mix(((uint64_t)past->moves[0].element << 32) + predicted->move.element);
  uint32_t count = twins.count < TWINS_SUSPECTED ? twins.count : TWINS_SUSPECTED;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t twin = twins.items[((uint32_t)pair + (uint64_t)i * twins.count / count) % twins.count];
    if (gw_twin_distance(sight, landing, twin) == GW_ALIKE) continue;
    uint32_t cell = gw_cell_of(experience, gw_mix(pair + twin));
    if (experience->counts[cell]) continue;
    GW_PUSH(mutator->machine->heap, suspects,
            (gw_suspect){{GW_NONE, twin, NULL}, TWIN_AFTER_MOVE / (float)count, cell});
  }
}

static void suspect_value(gw_mutator *mutator, const gw_prediction *predicted, gw_wrong_value wrong,
                          float worth, gw_suspects *suspects) {
  gw_wrong_data *data = gw_wrong_data_new(mutator->machine->heap, 1);
  gw_wrong_data_add(data, wrong.slot, wrong.value);
  GW_PUSH(mutator->machine->heap, suspects,
          (gw_suspect){{GW_NONE, predicted->after.position, data}, worth, GW_NONE});
}

/* The value with one number or boolean changed, in the part that the arguments name if any. */
static bool nudge(gw_arena *arena, gw_value *value, gw_values arguments, uint64_t *random) {
  gw_values parts;
  if (value->type == GW_BOOLEAN) value->integer = !value->integer;
  if (value->type == GW_INTEGER)
    value->integer += value->integer > 0 && gw_random_below(random, 2) ? -1 - value->integer / 4
                                                                       : 1 + value->integer / 4;
  if (value->type == GW_BOOLEAN || value->type == GW_INTEGER) return true;
  uint32_t at = gw_part_named(*value, arguments, &parts);
  bool has_keys = gw_value_entries(*value, &(gw_values){0});
  if (!parts.count || parts.count > 64) return false;
  if (at == GW_NONE) at = gw_random_below(random, parts.count) | has_keys;
  gw_value part = parts.items[at];
  if (!nudge(arena, &part, arguments, random)) return false;
  gw_value *copy = gw_copy(arena, parts.items, parts.count * sizeof *copy);
  copy[at] = part;
  *value = gw_value_new(arena, value->type, copy, parts.count);
  return true;
}

static void suspect_data(gw_mutator *mutator, const gw_prediction *predicted, float novelty,
                         uint64_t random, gw_suspects *suspects) {
  const gw_sight *sight = &mutator->faults->sight;
  uint64_t touched =
      sight->of[predicted->move.element].touches | sight->of[predicted->after.position].touches;
  uint32_t lost = 0, candidates = 0, nudged = GW_NONE;
  if (!touched) touched = UINT64_MAX;
  GW_EACH (slot, sight->visible) {
    if (!(touched & gw_slot_bit(slot))) continue;
    gw_value before = predicted->before.slots[slot], after = predicted->after.slots[slot];
    if (!gw_random_below(&random, ++candidates)) nudged = slot;
    if (lost < MOST_WRITES_SUSPECTED && LOST_WRITE > 0 && !gw_is_identical(before, after) &&
        !gw_value_same(before, after)) {
      lost++;
      suspect_value(mutator, predicted, (gw_wrong_value){slot, before}, LOST_WRITE * novelty,
                    suspects);
    }
  }
  if (nudged == GW_NONE || NUDGE <= 0) return;
  gw_value value = predicted->after.slots[nudged];
  if (nudge(mutator->machine->heap, &value, gw_arguments_of(sight->graph, predicted), &random))
    suspect_value(mutator, predicted, (gw_wrong_value){nudged, value}, NUDGE * novelty, suspects);
}

void gw_add_suspects(gw_mutator *mutator, const gw_experience *experience,
                     const gw_prediction *predicted, const gw_past *past, float novelty,
                     uint64_t random, gw_suspects *suspects) {
  suspect_twins(mutator, experience, predicted, past, suspects);
  if (predicted->move.kind == GW_MOVE_EDGE)
    suspect_data(mutator, predicted, novelty, random, suspects);
}
