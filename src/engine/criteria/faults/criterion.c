#include "engine/criteria/faults/criterion.h"

#include "engine/criteria/faults/witness.h"

/* For each of the two searches: a fifth of a second, and up to a second for a large model. */
enum { WORK_TO_DECIDE = 50 * 1000 * 1000, WORK_FOR_FAULT = 2000, MOST_WORK = 200 * 1000 * 1000 };

static void describe(const gw_criterion *self, uint32_t item, gw_text *out) {
  gw_fault_describe(&((const gw_fault_criterion *)self)->faults, item, out);
}

static void collect(const gw_criterion *self, const gw_transition *step,
                    uint32_t *history, /* NOLINT(readability-non-const-parameter) */
                    gw_machine *machine, gw_item_list *covered) {
  (void)history, (void)machine;
  const gw_faults *faults = &((const gw_fault_criterion *)self)->faults;
  for (uint32_t fault = faults->first[step->element];
       fault < faults->first[step->element + 1] && gw_shows_at_once(&faults->list.items[fault]);
       fault++)
    gw_item_list_add(covered, fault);
}

/* A guard may read what the client is to set, and a search knows only the model's own data. */
static bool may_wait_for_client(const gw_graph *graph, uint32_t element) {
  if (!graph->elements[element].guard) return false;
  GW_EACH (slot, gw_script_describe(graph->elements[element].guard)->reads) {
    const gw_slot_facts *facts = gw_slot_describe(graph->program, slot);
    bool falls_back = facts->global_slot != GW_NONE &&
                      gw_slot_describe(graph->program, facts->global_slot)->set_by_action;
    if (!facts->set_by_action && !facts->is_parameter && !facts->only_falls_back && !falls_back)
      return true;
  }
  return false;
}

/* Clears `sought` for the faults that have a witness. Returns whether the others have none. */
static bool search_all(const gw_criterion_request *request, gw_mutator *mutator, bool *sought,
                       gw_moves *witnesses, gw_arena *scratch) {
  const gw_graph *graph = request->subgraph->graph;
  uint64_t work = WORK_TO_DECIDE + (uint64_t)WORK_FOR_FAULT * mutator->faults->list.count;
  gw_witness_request search = {
      .mutator = mutator,
      .subgraph = request->subgraph,
      .lookaheads = gw_lookaheads_new(scratch, graph, request->subgraph->relevant),
      .work = work < MOST_WORK ? work : MOST_WORK,
      .state = {.slots = request->fresh, .position = GW_NONE},
      .finds_all = true};
  search.sought = sought;
  search.witnesses = witnesses;
  for (uint32_t i = 0; i <= graph->model_count; i++) {
    uint32_t start = i ? graph->models[i - 1].start : request->start;
    if (start != GW_NONE && gw_walkable(request->subgraph, start) &&
        (!i || start != request->start))
      GW_PUSH(scratch, &search.starts, (gw_move){.element = start, .kind = GW_MOVE_RESET});
  }
  return gw_find_witness(request->arena, &search).exhaustive;
}

static void decide(const gw_criterion_request *request, gw_fault_criterion *self) {
  const gw_faults *faults = &self->faults;
  gw_arena scratch = {0};
  gw_mutator mutator = gw_mutator_new(&scratch, faults, request->fresh);
  bool *sought = GW_NEW(&scratch, bool, faults->list.count);
  for (uint32_t i = 0; i < faults->list.count; i++) {
    uint32_t element = faults->list.items[i].element;
    sought[i] = gw_walkable(request->subgraph, element) &&
                request->models[faults->sight.graph->elements[element].model];
  }
  /* Without data, search never fails to find a witness again. */
  gw_moves *witnesses = request->may_reset && mutator.slot_count
                            ? GW_NEW(request->arena, gw_moves, faults->list.count)
                            : NULL;
  self->witnesses = witnesses;
  search_all(request, &mutator, sought, witnesses, &scratch);
  mutator.only_opens = self->only_opens =
      gw_copy(request->arena, sought, faults->list.count * sizeof *sought);
  bool is_proof = search_all(request, &mutator, sought, witnesses, &scratch);
  for (uint32_t i = 0; i < faults->list.count; i++)
    is_proof &= !(sought[i] && faults->list.items[i].kind == GW_WRONG_RESULT &&
                  may_wait_for_client(faults->sight.graph, faults->list.items[i].element));
  gw_item_standing unseen = !is_proof                       ? GW_ITEM_UNDECIDED
                            : request->options->avoid.count ? GW_ITEM_AVOIDED
                                                            : GW_ITEM_INFEASIBLE;
  for (uint32_t i = 0; i < faults->list.count; i++) {
    gw_item item = {faults->list.items[i].element, sought[i] ? unseen : GW_ITEM_WANTED};
    if (!gw_walkable(request->subgraph, item.element)) item.standing = GW_ITEM_AVOIDED;
    GW_PUSH(request->arena, &self->criterion.items, item);
  }
  gw_arena_free(&scratch);
}

const gw_criterion *gw_fault_criterion_new(const gw_criterion_request *request, gw_error *err) {
  gw_fault_criterion *self = GW_NEW(request->arena, gw_fault_criterion, 1);
  self->criterion =
      (gw_criterion){.label = "fault_coverage", .describe = describe, .collect = collect};
  self->faults = gw_faults_of(request->arena, request->whole, request->optional, request->start);
  if (!gw_check_item_count((double)self->faults.whole_count, "single faults",
                           "give vertices names of their own, or use explore(length(N)), which "
                           "samples the faults",
                           err))
    return NULL;
  decide(request, self);
  return &self->criterion;
}
