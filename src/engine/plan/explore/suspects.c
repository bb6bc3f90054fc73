#include "engine/plan/explore/suspects.h"

#include "graphwalker/random.h"

enum {
  TWINS_SUSPECTED = 8,   /* After each pair of edges; a sample of them stands for all. */
  MOST_WRONG_DATA = 5,   /* At one time, since each runs the scripts of every move again. */
  HEAVIEST_VALUE = 4096, /* Likewise. */
};
/* What a wrong target after a certain edge is worth, beside a single fault. */
static const float TWIN_AFTER_MOVE = 0.13F;
/* What wrong data is worth, beside the novelty of the move that is suspected of it. */
static const float WRONG_DATA = 1;

/* A wrong target that only this pair of edges has is how a hidden state looks. */
static void suspect_twins(const gw_guess *guess, gw_suspects *suspects) {
  const gw_sight *sight = &guess->mutator->faults->sight;
  uint32_t landing = guess->predicted->after.position;
  gw_indexes twins = gw_twins_of(sight, landing);
  uint64_t pair = gw_mix(((uint64_t)guess->previous << 32) + guess->predicted->move.element);
  uint32_t count = twins.count < TWINS_SUSPECTED ? twins.count : TWINS_SUSPECTED;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t twin = twins.items[((uint32_t)pair + (uint64_t)i * twins.count / count) % twins.count];
    uint32_t cell = gw_cell_of(guess->experience, gw_mix(pair + twin));
    if (gw_twin_distance(sight, landing, twin) != GW_ALIKE && !guess->experience->counts[cell])
      GW_PUSH(guess->mutator->machine->heap, suspects,
              (gw_suspect){{GW_NONE, twin, NULL}, TWIN_AFTER_MOVE / (float)count, cell});
  }
}

/* Changes one number or boolean of the value, in the part that the arguments name if any. */
static bool nudge(gw_arena *arena, gw_value *value, gw_values arguments, uint64_t *random) {
  if (value->type == GW_BOOLEAN) {
    value->integer = !value->integer;
    return true;
  }
  if (value->type == GW_INTEGER) {
    int64_t change = value->integer < 0 ? 1 : 1 + value->integer / 4;
    bool falls = value->integer > INT32_MAX || (value->integer > 0 && gw_random_below(random, 2));
    value->integer += falls ? -change : change;
    return true;
  }
  gw_values parts;
  uint32_t at = gw_part_named(*value, arguments, &parts);
  if (!parts.count) return false;
  if (at == GW_NONE)
    at = gw_random_below(random, parts.count) | gw_value_entries(*value, &(gw_values){0});
  gw_value part = parts.items[at];
  if (!nudge(arena, &part, arguments, random)) return false;
  *value = gw_value_with_part(arena, *value, at, part);
  return true;
}

/* Of the variables that the move changes; else of those that it reads; else of any. */
static uint32_t draw_slot(gw_guess *guess) {
  const gw_sight *sight = &guess->mutator->faults->sight;
  const gw_prediction *predicted = guess->predicted;
  uint64_t touched = gw_touched_by(sight, predicted->move.element);
  uint32_t drawn = GW_NONE, best = 0, equals = 0;
  GW_EACH (slot, sight->visible) {
    gw_value before = predicted->before.slots[slot], after = predicted->after.slots[slot];
    uint32_t rank = !(touched & gw_slot_bit(slot)) ? 0 : gw_is_identical(before, after) ? 1 : 2;
    if (rank < best || gw_value_weight(before) + gw_value_weight(after) > HEAVIEST_VALUE) continue;
    if (rank > best) equals = 0;
    best = rank;
    if (!gw_random_below(&guess->random, ++equals)) drawn = slot;
  }
  guess->mutator->machine->work += sight->visible.count;
  return drawn;
}

static void suspect_data(gw_guess *guess, gw_suspects *suspects) {
  const gw_prediction *predicted = guess->predicted;
  gw_arena *heap = guess->mutator->machine->heap;
  gw_values arguments = gw_arguments_of(&guess->mutator->graph, predicted);
  uint32_t slot = draw_slot(guess);
  if (slot == GW_NONE) return;
  gw_value wrong = predicted->after.slots[slot];
  /* A nudge keeps the order and the number of an array's items, so there it is only one guess of
   * two. */
  bool is_lost = wrong.type == GW_ARRAY && gw_random_below(&guess->random, 2) &&
                 !gw_value_same(wrong, predicted->before.slots[slot]);
  if (is_lost || !nudge(heap, &wrong, arguments, &guess->random))
    wrong = predicted->before.slots[slot];
  if (gw_value_same(wrong, predicted->after.slots[slot])) return;
  gw_wrong_data *data = gw_wrong_data_new(heap, 1);
  gw_wrong_data_add(data, slot, wrong);
  GW_PUSH(heap, suspects,
          (gw_suspect){
              {GW_NONE, predicted->after.position, data}, WRONG_DATA * guess->novelty, GW_NONE});
}

static bool drop_faintest(gw_suspects *suspects) {
  uint32_t count = 0, faintest = 0;
  for (uint32_t i = 0; i < suspects->count; i++)
    if (gw_is_guessed_data(&suspects->items[i]) &&
        (!count++ || suspects->items[i].worth < suspects->items[faintest].worth))
      faintest = i;
  if (count <= MOST_WRONG_DATA) return false;
  suspects->items[faintest] = suspects->items[--suspects->count];
  return true;
}

void gw_guess_suspects(gw_guess *guess, gw_suspects *suspects) {
  if (guess->predicted->move.kind != GW_MOVE_EDGE) return;
  suspect_twins(guess, suspects);
  if (!guess->mutator->faults->sight.visible.count) return;
  suspect_data(guess, suspects);
  while (drop_faintest(suspects)) continue;
}
