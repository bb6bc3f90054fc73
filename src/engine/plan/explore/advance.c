#include "engine/plan/explore/advance.h"

#include "engine/search/boundaries.h"

enum {
  /* These keep a step cheap where wrong data stays unread for very long, or is very large. A system
   * past them is dropped, unless a condition counts the faults. */
  MOST_INFECTED = 4096,
  HEAVIEST_WRONG_DATA = 64 * 1024,
  MOST_COMPARISONS = 64, /* Of one move that are looked at. */
  WORK_OF_ADVANCE = 40,
};

/* With each move, guessed data is less likely to be what a faulty system really has. */
static const float FADING = 0.9F;

typedef struct {
  gw_explorer *explorer;
  gw_purpose purpose;
  const gw_prediction *predicted;
  gw_arena *heap;
  gw_suspects suspects;
  gw_yield *yield;
  bool is_off_boundaries; /* No comparison was close, so none that is off by one can matter. */
} advance;

static bool is_followed(const advance *a, uint32_t fault) {
  return a->purpose == GW_LIVE_MOVE ? a->explorer->status[fault] != GW_FAULT_SHOWN
                                    : gw_is_sought(a->explorer, fault);
}

static bool is_light(const gw_wrong_data *data) {
  uint64_t weight = 0;
  for (uint32_t i = 0; data && i < data->count; i++)
    weight += gw_value_weight(data->items[i].value);
  return weight <= HEAVIEST_WRONG_DATA;
}

static void settle(advance *a, gw_fate fate, gw_suspect suspect) {
  if (fate == GW_INFECTED && (a->explorer->has_criterion || (a->suspects.count < MOST_INFECTED &&
                                                             is_light(suspect.infection.data))))
    GW_PUSH(a->heap, &a->suspects, suspect);
  if (fate != GW_NOTICED) return;
  if (suspect.infection.fault != GW_NONE) {
    GW_PUSH(a->heap, &a->yield->faults, suspect.infection.fault);
  } else if (suspect.cell == GW_NONE) {
    a->yield->worth += suspect.worth;
  } else if (!a->explorer->experience.counts[suspect.cell]) {
    a->yield->worth += suspect.worth;
    GW_PUSH(a->heap, &a->yield->cells, suspect.cell);
  }
}

static void follow_suspects(advance *a, gw_suspects suspects) {
  gw_explorer *explorer = a->explorer;
  for (uint32_t i = 0; i < suspects.count; i++) {
    gw_suspect suspect = suspects.items[i];
    uint32_t fault = suspect.infection.fault;
    if (fault == GW_NONE ? a->purpose == GW_SOUGHT_FAULTS : !is_followed(a, fault)) continue;
    if (fault != GW_NONE) explorer->stamps[fault] = explorer->stamp;
    gw_fate fate = gw_follow(&explorer->mutator, a->predicted, &suspect.infection);
    if (gw_is_guessed_data(&suspect)) suspect.worth *= FADING;
    settle(a, fate, suspect);
  }
}

static void provoke_faults(advance *a) {
  gw_explorer *explorer = a->explorer;
  const uint32_t *first = explorer->faults->first;
  GW_EACH (element, gw_elements_at_risk(&explorer->mutator, a->predicted)) {
    if (!explorer->sought[element] && a->purpose != GW_LIVE_MOVE) continue;
    explorer->mutator.machine->work += (first[element + 1] - first[element]) / 4;
    for (uint32_t fault = first[element]; fault < first[element + 1]; fault++) {
      if (!is_followed(a, fault) || explorer->stamps[fault] == explorer->stamp) continue;
      const gw_mutant *mutant = explorer->faults->list.items[fault].mutant;
      if (a->is_off_boundaries && mutant && mutant->mutation == GW_OFF_BY_ONE) continue;
      gw_suspect suspect = {.cell = GW_NONE};
      explorer->stamps[fault] = explorer->stamp;
      gw_fate fate = gw_provoke(&explorer->mutator, a->predicted, fault, &suspect.infection);
      settle(a, fate, suspect);
    }
  }
}

static bool is_any_close(gw_comparisons comparisons) {
  double gap;
  for (uint32_t i = 0; i < comparisons.count; i++)
    if (gw_comparison_gap(&comparisons.items[i], &gap) && gap >= -1 && gap <= 1) return true;
  return comparisons.count == comparisons.capacity;
}

bool gw_explorer_try(gw_explorer *explorer, gw_purpose purpose, gw_move move, gw_state *state,
                     gw_aftermath *aftermath, gw_yield *yield) {
  gw_mutator *mutator = &explorer->mutator;
  gw_comparison made[MOST_COMPARISONS];
  gw_comparisons comparisons = {made, 0, MOST_COMPARISONS};
  gw_prediction predicted;
  bool has_situations = explorer->experience.counts && purpose != GW_SOUGHT_FAULTS;
  *yield = (gw_yield){0};
  if (!gw_predict(mutator, *state, move, has_situations ? &comparisons : NULL, &predicted))
    return false;
  advance a = {
      explorer,       purpose,
      &predicted,     mutator->machine->heap,
      .yield = yield, .is_off_boundaries = purpose == GW_ALL_NOVELTY && !is_any_close(comparisons)};
  gw_guess guess = {mutator, &explorer->experience, &predicted, aftermath->past.moves[0].element,
                    .random = aftermath->past.all_moves};
  if (has_situations)
    guess.novelty = yield->worth =
        gw_situations_of(&explorer->experience, &explorer->faults->sight, &predicted, comparisons,
                         &aftermath->past, a.heap, &yield->cells);
  mutator->machine->work += WORK_OF_ADVANCE + yield->cells.count;
  explorer->stamp++;
  a.suspects.capacity = aftermath->suspects.count;
  a.suspects.items = gw_alloc(a.heap, a.suspects.capacity * sizeof *a.suspects.items);
  if (move.kind != GW_MOVE_RESET) follow_suspects(&a, aftermath->suspects);
  provoke_faults(&a);
  if (has_situations) gw_guess_suspects(&guess, &a.suspects);
  aftermath->suspects = a.suspects;
  *state = predicted.after;
  return true;
}

static gw_indexes copy_of(gw_arena *arena, gw_indexes indexes) {
  return (gw_indexes){gw_copy(arena, indexes.items, indexes.count * sizeof(uint32_t)),
                      indexes.count, 0};
}

gw_tested gw_explorer_test(gw_explorer *explorer, gw_machine *machine, gw_state state,
                           gw_move move) {
  gw_tested tested = {.aftermath = explorer->aftermath};
  gw_suspects *suspects = &tested.aftermath.suspects;
  explorer->mutator.machine = machine;
  /* A move may be made although its arrival would fail, if the client first sets data for that. */
  if (!gw_explorer_try(explorer, GW_LIVE_MOVE, move, &state, &tested.aftermath, &tested.yield))
    suspects->count = 0;
  tested.yield.faults = copy_of(&tested.arena, tested.yield.faults);
  tested.yield.cells = copy_of(&tested.arena, tested.yield.cells);
  suspects->items =
      gw_copy(&tested.arena, suspects->items, suspects->count * sizeof *suspects->items);
  suspects->capacity = 0;
  for (uint32_t i = 0; i < suspects->count; i++)
    suspects->items[i].infection.data =
        gw_wrong_data_copy(&tested.arena, suspects->items[i].infection.data);
  return tested;
}
