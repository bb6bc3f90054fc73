#include "engine/criteria/sequence_proofs.h"

#include <string.h>

#include "engine/criteria/survey.h"
#include "engine/graph/flood.h"

enum {
  WHOLE_WORK = GW_WORK_SLICE,
  SLICES_WORK = 2 * GW_WORK_UTMOST,
  SLICE_WORK = GW_WORK_SLICE,
  /* Beside those, for each sequence up to a limit: enough to see it with a dozen values of each of
   * twenty slices. A planner spends far more on one that is infeasible and not known to be. */
  WORK_PER_SEQUENCE = 500,
  USUAL_SLICES = 20,
  MOST_PAID_FOR = 100 * 1000,
  MANY_TRIES = 500, /* With different data. Fewer say little of a space that is merely large. */
};

/* Arrays are by whole sequence. */
typedef struct {
  gw_arena *arena;
  const gw_sequence_tree *tree;
  const gw_graph *graph;
  gw_survey *survey;
  uint32_t count;
  gw_item_standing *standings;
  bool *is_witnessed; /* Some run walks it. */

  /* Of one survey. */
  bool *is_sought, *is_seen;
  uint32_t *tries; /* By node of the tree: how often its last edge was closed. */
  bool *opens;     /* By element. */
  uint32_t unseen; /* Of those that are sought. */
  bool has_seen_all;
} judge;

static uint32_t see(void *context, gw_space *space, uint32_t node, gw_arc arc, uint32_t history) {
  (void)node;
  judge *j = context;
  if (gw_is_jump(space->graph, arc.element)) return history;
  uint32_t whole = gw_sequence_step(j->tree, &history, arc.element);
  if (!gw_passable(arc)) {
    j->tries[whole == GW_NONE ? history : whole]++;
    return history;
  }
  j->opens[arc.element] = true;
  uint32_t sequence = whole - j->tree->first_whole;
  if (whole == GW_NONE || j->is_seen[sequence]) return history;
  j->is_seen[sequence] = true;
  j->unseen -= j->is_sought[sequence];
  j->has_seen_all = !j->unseen;
  return history;
}

static bool is_open_question(const judge *j, uint32_t sequence) {
  return j->standings[sequence] != GW_ITEM_INFEASIBLE && !j->is_witnessed[sequence];
}

static bool all_edges_open(const judge *j, uint32_t node) {
  for (; node; node = j->tree->nodes.items[node].parent)
    if (!j->opens[j->tree->nodes.items[node].edge]) return false;
  return true;
}

/* By node of the tree: the most tries in vain at it, or at a part of it. */
static void spread_tries(judge *j, const bool *is_walked) {
  const gw_sequence *nodes = j->tree->nodes.items;
  for (uint32_t node = 1; node < j->tree->nodes.count; node++) {
    uint32_t *tries = &j->tries[node];
    if (j->tries[nodes[node].parent] > *tries) *tries = j->tries[nodes[node].parent];
    if (is_walked[node]) *tries = 0;
  }
  j->tries[0] = 0;
}

/* Each sequence in which a walk was cut off at the same place has had the same tries. */
static void share_tries(judge *j) {
  const gw_sequence_tree *tree = j->tree;
  const gw_sequence *nodes = tree->nodes.items;
  gw_arena scratch = {0};
  bool *is_walked = GW_NEW(&scratch, bool, tree->nodes.count);
  memcpy(is_walked + tree->first_whole, j->is_seen, j->count);
  for (uint32_t node = tree->nodes.count; --node;) {
    is_walked[nodes[node].parent] |= is_walked[node];
    is_walked[nodes[node].suffix] |= is_walked[node];
    j->tries[nodes[node].suffix] += j->tries[node];
  }
  j->tries[0] = 0;
  spread_tries(j, is_walked);
  gw_arena_free(&scratch);
}

/* Returns whether the survey ended. */
static bool look_for(judge *j, const bool *slice, gw_indexes sought, uint64_t work) {
  memset(j->is_sought, false, j->count);
  memset(j->is_seen, false, j->count);
  memset(j->tries, 0, j->tree->nodes.count * sizeof *j->tries);
  memset(j->opens, false, j->graph->element_count);
  gw_spend(&j->survey->effort, j->tree->nodes.count);
  j->unseen = 0;
  GW_EACH (sequence, sought) {
    j->is_sought[sequence] = is_open_question(j, sequence);
    j->unseen += j->is_sought[sequence];
  }
  j->has_seen_all = !j->unseen;
  if (gw_survey_run(j->survey, slice, &(gw_surveyor){j, see, &j->has_seen_all}, work)) {
    for (uint32_t i = 0; i < j->count; i++)
      if (!j->is_seen[i]) j->standings[i] = GW_ITEM_INFEASIBLE;
    return true;
  }
  return j->has_seen_all;
}

/* After a survey of the sought sequences' own variables that did not end. */
static void give_up_on_tried(judge *j, gw_indexes sought) {
  share_tries(j);
  GW_EACH (sequence, sought) {
    uint32_t node = j->tree->first_whole + sequence;
    if (j->is_sought[sequence] && j->tries[node] >= MANY_TRIES && all_edges_open(j, node))
      j->standings[sequence] = GW_ITEM_UNDECIDED;
  }
}

/* Fills in the slice of the sequence's last guard, or of all of them. False if it has none. */
static bool slice_of(judge *j, uint32_t sequence, bool of_all, bool *slice, gw_arena *scratch) {
  uint32_t slot_count = gw_program_slot_count(j->graph->program);
  bool has_guard = false;
  for (uint32_t node = j->tree->first_whole + sequence; node && (of_all || !has_guard);
       node = j->tree->nodes.items[node].parent) {
    uint32_t edge = j->tree->nodes.items[node].edge;
    if (!j->graph->elements[edge].guard) continue;
    if (!has_guard) memset(slice, false, slot_count);
    has_guard = true;
    gw_slice_add_edge(j->graph, edge, slice, scratch);
    gw_spend(&j->survey->effort, slot_count / 2);
  }
  return has_guard;
}

/* The sequences that are still in question, by their slices. */
static gw_groups group_by_slice(judge *j, bool of_all, uint64_t limit, uint32_t *group_count) {
  uint32_t slot_count = gw_program_slot_count(j->graph->program);
  gw_arena scratch = {0};
  bool *slice = GW_NEW(&scratch, bool, slot_count);
  gw_table slices = {.arena = &scratch};
  gw_text key = {.arena = &scratch};
  gw_pairs members = {0};
  for (uint32_t i = 0; i < j->count && !gw_spent(&j->survey->effort, limit); i++) {
    if (!is_open_question(j, i) || !slice_of(j, i, of_all, slice, &scratch)) continue;
    gw_text_clear(&key);
    for (uint32_t slot = 0; slot < slot_count; slot++)
      if (slice[slot]) gw_text_add_format(&key, "%u ", slot);
    uint32_t group = gw_table_add(&slices, 0, gw_copy_text(&scratch, gw_text_string(&key)));
    GW_PUSH(&scratch, &members, (gw_pair){group, i});
  }
  *group_count = slices.keys.count;
  gw_groups groups = gw_groups_of(j->arena, *group_count, members);
  gw_arena_free(&scratch);
  return groups;
}

static void look_in_slices(judge *j, bool of_all) {
  uint64_t more =
      (uint64_t)WORK_PER_SEQUENCE * (j->count < MOST_PAID_FOR ? j->count : MOST_PAID_FOR);
  uint64_t limit = gw_limit(&j->survey->effort, SLICES_WORK + (of_all ? 0 : USUAL_SLICES * more));
  bool *slice = GW_NEW(j->arena, bool, gw_program_slot_count(j->graph->program));
  uint32_t count;
  gw_groups groups = group_by_slice(j, of_all, limit, &count);
  for (uint32_t i = 0; i < count && !gw_spent(&j->survey->effort, limit); i++) {
    gw_indexes sought = gw_group(&groups, i);
    slice_of(j, sought.items[0], of_all, slice, j->arena);
    if (!look_for(j, slice, sought, SLICE_WORK + more)) give_up_on_tried(j, sought);
  }
}

static void look_at_data(judge *j) {
  gw_effort *effort = &j->survey->effort;
  j->is_witnessed = GW_NEW(j->arena, bool, j->count);
  j->is_sought = GW_NEW(j->arena, bool, j->count);
  j->is_seen = GW_NEW(j->arena, bool, j->count);
  j->tries = GW_NEW(j->arena, uint32_t, j->tree->nodes.count);
  j->opens = GW_NEW(j->arena, bool, j->graph->element_count);
  gw_indexes all = {GW_NEW(j->arena, uint32_t, j->count), j->count, 0};
  for (uint32_t i = 0; i < all.count; i++) all.items[i] = i;
  if (look_for(j, effort->tracked, all, WHOLE_WORK)) return;
  memcpy(j->is_witnessed, j->is_seen, j->count);
  look_in_slices(j, false);
  look_in_slices(j, true);
}

gw_item_standing *gw_judge_sequences(gw_arena *arena, const gw_criterion_request *request,
                                     const gw_subgraph *subgraph, const gw_sequence_tree *tree) {
  gw_arena scratch = {0};
  judge j = {&scratch, tree, subgraph->graph, gw_survey_new(&scratch, request, subgraph),
             .count = tree->nodes.count - tree->first_whole};
  j.standings = GW_NEW(arena, gw_item_standing, j.count);
  gw_flood flood = gw_flood_from(&scratch, subgraph, GW_FORWARD, NULL, j.survey->starts);
  bool *has_path = GW_NEW(&scratch, bool, tree->nodes.count), has_guard = false;
  has_path[0] = true;
  for (uint32_t i = 1; i < tree->nodes.count; i++) {
    gw_sequence node = tree->nodes.items[i];
    has_path[i] = has_path[node.parent] && gw_flood_has(&flood, node.edge);
    has_guard |= has_path[i] && j.graph->elements[node.edge].guard;
    if (i >= tree->first_whole && !has_path[i])
      j.standings[i - tree->first_whole] = GW_ITEM_INFEASIBLE;
  }
  if (has_guard) look_at_data(&j);
  gw_arena_free(&scratch);
  return j.standings;
}
