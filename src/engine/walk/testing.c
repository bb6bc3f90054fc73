#include "engine/walk/testing.h"

#include "engine/plan/explore/journal.h"
#include "graphwalker/blob.h"

enum { VERSION = 1 };

/* What earlier attempts have shown need not be shown again. */
static void take_over(const gw_walk *walk, gw_explorer *explorer, const gw_goal *goal) {
  for (uint32_t mark = goal->first_mark; mark < goal->first_mark + goal->mark_count; mark++)
    if (walk->progress.taken[mark] && explorer->status[gw_item_of(goal, mark)] == GW_FAULT_SOUGHT)
      gw_explorer_set_status(explorer, gw_item_of(goal, mark), GW_FAULT_SHOWN);
}

gw_explorer *gw_explorer_for(gw_walk *walk) {
  const gw_goals *goals = &walk->goals;
  gw_explorer_request request = {&walk->subgraph,           NULL,
                                 goals->optional,           walk->options.start,
                                 gw_data_slots(walk->data), false};
  for (uint32_t i = 0; i < goals->stages.count; i++)
    request.has_situations |= goals->stages.items[i].algorithm == GW_EXPLORE;
  for (uint32_t i = 0; i < goals->list.count; i++)
    if (gw_counts_faults(&goals->list.items[i]))
      request.criterion = (const gw_fault_criterion *)goals->list.items[i].criterion;
  if (!request.criterion && !request.has_situations) return NULL;
  gw_explorer *explorer = gw_explorer_new(&walk->arena, &request);
  for (uint32_t i = 0; i < goals->list.count; i++)
    if (gw_counts_faults(&goals->list.items[i])) take_over(walk, explorer, &goals->list.items[i]);
  return explorer;
}

gw_tested gw_test_move(gw_walk *walk, gw_move move) {
  gw_explorer *explorer = walk->explorer;
  gw_machine machine = {.heap = &walk->scratch};
  gw_tested tested = {.aftermath = explorer->aftermath};
  gw_prediction predicted;
  explorer->mutator.machine = &machine;
  tested.is_known = gw_explorer_try(explorer, GW_LIVE_MOVE, walk->stepper.state, move, &predicted,
                                    &tested.aftermath, &tested.yield);
  /* The arrival will fail, unless the client first sets data that it needs. */
  if (!tested.is_known) tested.aftermath.suspects.count = 0;
  tested.aftermath = gw_aftermath_copy(&tested.arena, &tested.aftermath);
  return tested;
}

void gw_settle_tested(gw_walk *walk, gw_tested *tested, bool was_made) {
  if (was_made)
    gw_explorer_keep(walk->explorer, &tested->arena, &tested->aftermath, &tested->yield);
  walk->unsaved[GW_PART_JOURNAL] |= was_made;
  gw_arena_free(&tested->arena);
}

void gw_set_faults_aside(gw_walk *walk) {
  gw_explorer *explorer = walk->explorer;
  for (uint32_t i = 0; i < explorer->faults->list.count; i++)
    if (explorer->status[i] == GW_FAULT_SOUGHT)
      gw_explorer_set_status(explorer, i, GW_FAULT_SET_ASIDE);
  walk->cursor.sets_faults_aside = false;
  walk->unsaved[GW_PART_JOURNAL] = true;
}

gw_indexes gw_with_fault_marks(gw_walk *walk, gw_indexes marks) {
  const gw_goals *goals = &walk->goals;
  marks.capacity = 0;
  for (uint32_t i = 0; i < goals->collectors.count; i++)
    GW_EACH (fault, walk->explorer->just_shown) {
      const gw_fault *shown = &walk->explorer->faults->list.items[fault];
      if (gw_shows_at_once(shown)) continue;
      GW_EACH (index, gw_group(&goals->collectors.items[i].goals,
                               walk->graph->elements[shown->element].model)) {
        const gw_goal *goal = &goals->list.items[index];
        if (gw_counts_faults(goal))
          GW_PUSH(&walk->scratch, &marks, goal->first_mark + (fault - goal->first_item));
      }
    }
  return marks;
}

bool gw_explorer_save(gw_walk *walk, gw_walk_part part, gw_text *out) {
  if (!walk->unsaved[GW_PART_JOURNAL]) return false;
  if (part == GW_PART_CHECKPOINT && !gw_checkpoint_is_due(walk->explorer)) return false;
  gw_pack_version(out, VERSION);
  if (part == GW_PART_CHECKPOINT) {
    gw_checkpoint_save(walk->explorer, out);
    return true;
  }
  gw_pack_number(out, walk->cursor.search_work);
  gw_journal_save(walk->explorer, out);
  walk->unsaved[GW_PART_JOURNAL] = false;
  return true;
}

bool gw_explorer_load(gw_walk *walk, gw_reader checkpoint, gw_reader journal) {
  if (checkpoint.size) {
    gw_unpack_version(&checkpoint, VERSION);
    gw_checkpoint_load(walk->explorer, &checkpoint);
  }
  if (journal.size) {
    gw_unpack_version(&journal, VERSION);
    walk->cursor.search_work = gw_unpack_number(&journal);
    gw_journal_load(walk->explorer, &journal);
  }
  return !checkpoint.damaged && !journal.damaged;
}
