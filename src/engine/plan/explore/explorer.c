#include "engine/plan/explore/explorer.h"

gw_explorer *gw_explorer_new(gw_arena *arena, const gw_explorer_request *request) {
  const gw_graph *graph = request->subgraph->graph;
  const gw_fault_criterion *criterion = request->criterion;
  gw_explorer *explorer = GW_NEW(arena, gw_explorer, 1);
  gw_faults listed =
      criterion ? criterion->faults
                : gw_faults_of(arena, request->subgraph, request->optional, request->start);
  const gw_faults *faults = explorer->faults = gw_copy(arena, &listed, sizeof listed);
  explorer->subgraph = request->subgraph;
  explorer->has_criterion = criterion;
  explorer->witnesses = criterion ? criterion->witnesses : NULL;
  explorer->mutator = gw_mutator_new(arena, faults, gw_slots_copy(arena, graph, request->fresh));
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
  if (request->has_situations) explorer->experience = gw_experience_new(arena, &faults->sight);
  return explorer;
}

void gw_explorer_free(gw_explorer *explorer) {
  if (!explorer) return;
  gw_arena_free(&explorer->aftermath_arena);
  gw_arena_free(&explorer->journal_arena);
  gw_arena_free(&explorer->search_arena);
  gw_arena_free(&explorer->search_scratch);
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

void gw_explorer_set_aside(gw_explorer *explorer) {
  for (uint32_t i = 0; i < explorer->faults->list.count; i++)
    if (explorer->status[i] == GW_FAULT_SOUGHT)
      gw_explorer_set_status(explorer, i, GW_FAULT_SET_ASIDE);
}

void gw_explorer_keep(gw_explorer *explorer, gw_tested *tested) {
  GW_EACH (fault, tested->yield.faults) gw_explorer_set_status(explorer, fault, GW_FAULT_SHOWN);
  GW_EACH (cell, tested->yield.cells) gw_explorer_count(explorer, cell);
  explorer->idle = tested->yield.faults.count ? 0 : explorer->idle + 1;
  explorer->just_shown = tested->yield.faults;
  explorer->aftermath = tested->aftermath;
  gw_arena_free(&explorer->aftermath_arena);
  explorer->aftermath_arena = tested->arena;
  tested->arena = (gw_arena){0};
}
