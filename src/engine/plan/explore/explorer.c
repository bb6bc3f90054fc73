#include "engine/plan/explore/explorer.h"

enum {
  /* A system that is dropped counts as healthy again. Only data that nothing reads for a very long
   * time gets there. */
  MOST_INFECTED = 4096,
  MOST_WRONG_DATA = 8, /* Of the suspects without a listed fault, since each runs every script. */
  MOST_COMPARISONS = 64,
};
/* With each move, a suspicion is less likely to be what the faulty system really has. */
static const float FADING = 0.9F;

gw_explorer *gw_explorer_new(gw_arena *arena, const gw_explorer_request *request) {
  const gw_graph *graph = request->subgraph->graph;
  const gw_fault_criterion *criterion = request->criterion;
  gw_explorer *explorer = GW_NEW(arena, gw_explorer, 1);
  gw_faults listed =
      criterion ? criterion->faults
                : gw_faults_of(arena, request->subgraph, request->optional, request->start);
  const gw_faults *faults = explorer->faults = gw_copy(arena, &listed, sizeof listed);
  gw_value *fresh = GW_NEW(arena, gw_value, gw_program_slot_count(graph->program));
  for (uint32_t slot = 0; slot < gw_program_slot_count(graph->program); slot++)
    fresh[slot] = gw_value_copy(arena, request->fresh[slot]);
  explorer->subgraph = request->subgraph;
  explorer->has_criterion = criterion;
  explorer->mutator = gw_mutator_new(arena, faults, fresh);
  explorer->mutator.only_opens = criterion ? criterion->only_opens : NULL;
  explorer->status = GW_NEW(arena, uint8_t, faults->list.count);
  explorer->stamps = GW_NEW(arena, uint64_t, faults->list.count);
  explorer->sought = GW_NEW(arena, uint32_t, graph->element_count);
  explorer->journal.arena = &explorer->journal_arena;
  for (uint32_t i = 0; i < faults->list.count; i++) {
    bool is_sought = !criterion || criterion->criterion.items.items[i].standing == GW_ITEM_WANTED;
    explorer->status[i] = is_sought ? GW_FAULT_SOUGHT : GW_FAULT_SET_ASIDE;
    explorer->sought[faults->list.items[i].element] += is_sought;
    explorer->sought_count += is_sought;
  }
  if (request->has_situations) explorer->experience = gw_experience_new(arena, graph);
  return explorer;
}

void gw_explorer_free(gw_explorer *explorer) {
  if (!explorer) return;
  gw_arena_free(&explorer->aftermath_arena);
  gw_arena_free(&explorer->journal_arena);
}

/* A move in the making. */
typedef struct {
  gw_explorer *explorer;
  gw_purpose purpose;
  const gw_prediction *predicted;
  gw_arena *heap;
  gw_suspects suspects;
  gw_yield *yield;
} advance;

static bool is_followed(const advance *a, uint32_t fault) {
  uint8_t status = a->explorer->status[fault];
  return status == GW_FAULT_SOUGHT || (status == GW_FAULT_SET_ASIDE && a->purpose == GW_LIVE_MOVE);
}

static void settle(advance *a, gw_fate fate, gw_suspect suspect) {
  if (fate == GW_INFECTED && a->suspects.count < MOST_INFECTED)
    GW_PUSH(a->heap, &a->suspects, suspect);
  if (fate != GW_NOTICED) return;
  if (suspect.infection.fault != GW_NONE) {
    GW_PUSH(a->heap, &a->yield->faults, suspect.infection.fault);
    return;
  }
  if (suspect.cell != GW_NONE && a->explorer->experience.counts[suspect.cell]) return;
  a->yield->worth += suspect.worth;
  if (suspect.cell != GW_NONE) GW_PUSH(a->heap, &a->yield->cells, suspect.cell);
}

static void follow_suspects(advance *a, gw_suspects suspects) {
  gw_explorer *explorer = a->explorer;
  for (uint32_t i = 0; i < suspects.count; i++) {
    gw_suspect suspect = suspects.items[i];
    uint32_t fault = suspect.infection.fault;
    if (fault == GW_NONE ? a->purpose == GW_SOUGHT_FAULTS : !is_followed(a, fault)) continue;
    if (fault != GW_NONE) explorer->stamps[fault] = explorer->stamp;
    if (suspect.cell == GW_NONE) suspect.worth *= FADING;
    gw_fate fate = gw_follow(&explorer->mutator, a->predicted, &suspect.infection);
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
      gw_suspect suspect = {.cell = GW_NONE};
      explorer->stamps[fault] = explorer->stamp;
      gw_fate fate = gw_provoke(&explorer->mutator, a->predicted, fault, &suspect.infection);
      settle(a, fate, suspect);
    }
  }
}

static bool has_only_wrong_data(const gw_suspect *suspect) {
  return suspect->infection.fault == GW_NONE && suspect->cell == GW_NONE;
}

static void drop_faintest(gw_suspects *suspects) {
  for (;;) {
    uint32_t count = 0, faintest = GW_NONE;
    for (uint32_t i = 0; i < suspects->count; i++) {
      if (!has_only_wrong_data(&suspects->items[i])) continue;
      count++;
      if (faintest == GW_NONE || suspects->items[i].worth < suspects->items[faintest].worth)
        faintest = i;
    }
    if (count <= MOST_WRONG_DATA) return;
    suspects->items[faintest] = suspects->items[--suspects->count];
  }
}

bool gw_explorer_try(gw_explorer *explorer, gw_purpose purpose, gw_state state, gw_move move,
                     gw_prediction *predicted, gw_aftermath *aftermath, gw_yield *yield) {
  gw_mutator *mutator = &explorer->mutator;
  gw_comparison made[MOST_COMPARISONS];
  gw_comparisons comparisons = {made, 0, MOST_COMPARISONS};
  bool has_situations = explorer->experience.counts && purpose != GW_SOUGHT_FAULTS;
  if (!gw_predict(mutator, state, move, has_situations ? &comparisons : NULL, predicted))
    return false;
  advance a = {explorer, purpose, predicted, mutator->machine->heap, .yield = yield};
  gw_past past = aftermath->past;
  *yield = (gw_yield){0};
  if (has_situations)
    yield->worth = gw_situations_of(&explorer->experience, &explorer->faults->sight, predicted,
                                    comparisons, &aftermath->past, a.heap, &yield->cells);
  float novelty = yield->worth;
  mutator->machine->work += 20 + yield->cells.count;
  explorer->stamp++;
  a.suspects.capacity = aftermath->suspects.count + 16;
  a.suspects.items = gw_alloc(a.heap, a.suspects.capacity * sizeof *a.suspects.items);
  if (move.kind != GW_MOVE_RESET) follow_suspects(&a, aftermath->suspects);
  provoke_faults(&a);
  if (has_situations) {
    gw_add_suspects(mutator, &explorer->experience, predicted, &past, novelty, aftermath->moves,
                    &a.suspects);
    if (explorer->faults->sight.visible.count) drop_faintest(&a.suspects);
  }
  aftermath->suspects = a.suspects;
  aftermath->moves++;
  return true;
}

gw_aftermath gw_aftermath_copy(gw_arena *arena, const gw_aftermath *aftermath) {
  gw_aftermath copy = *aftermath;
  gw_suspects *suspects = &copy.suspects;
  suspects->items = gw_copy(arena, suspects->items, suspects->count * sizeof *suspects->items);
  suspects->capacity = 0;
  for (uint32_t i = 0; i < suspects->count; i++)
    suspects->items[i].infection.data =
        gw_wrong_data_copy(arena, suspects->items[i].infection.data);
  return copy;
}

static void note(gw_explorer *explorer, uint64_t entry) {
  if (explorer->needs_checkpoint) return;
  gw_pack_number(&explorer->journal, entry);
  /* Nobody may be saving at all. */
  explorer->needs_checkpoint =
      explorer->journal.length > explorer->experience.size + explorer->faults->list.count;
}

void gw_explorer_set_status(gw_explorer *explorer, uint32_t fault, gw_fault_status status) {
  if (explorer->status[fault] == status) return;
  uint32_t change =
      (uint32_t)(status == GW_FAULT_SOUGHT) - (explorer->status[fault] == GW_FAULT_SOUGHT);
  explorer->sought[explorer->faults->list.items[fault].element] += change;
  explorer->sought_count += change;
  explorer->status[fault] = (uint8_t)status;
  note(explorer, GW_ENTRY_KINDS * (uint64_t)fault + status);
}

/* Once half of the table is used, a new situation would too often look old. So all counts are
 * halved, and what was seen only once becomes new again. */
void gw_explorer_count(gw_explorer *explorer, uint32_t cell) {
  gw_experience *experience = &explorer->experience;
  if (experience->counts[cell] >= GW_MOST_COUNTED) return;
  note(explorer, GW_ENTRY_KINDS * (uint64_t)cell + GW_CELL_ENTRY);
  explorer->used_cells += !experience->counts[cell]++;
  while (explorer->used_cells > experience->size / 2) {
    explorer->used_cells = 0;
    for (uint32_t i = 0; i < experience->size; i++)
      explorer->used_cells += (experience->counts[i] /= 2) > 0;
  }
}

void gw_explorer_keep(gw_explorer *explorer, gw_arena *arena, const gw_aftermath *aftermath,
                      const gw_yield *yield) {
  GW_EACH (fault, yield->faults) gw_explorer_set_status(explorer, fault, GW_FAULT_SHOWN);
  GW_EACH (cell, yield->cells) gw_explorer_count(explorer, cell);
  explorer->idle = yield->faults.count ? 0 : explorer->idle + 1;
  explorer->just_shown =
      (gw_indexes){gw_copy(arena, yield->faults.items, yield->faults.count * sizeof(uint32_t)),
                   yield->faults.count, 0};
  explorer->aftermath = *aftermath;
  gw_arena_free(&explorer->aftermath_arena);
  explorer->aftermath_arena = *arena;
  *arena = (gw_arena){0};
}
