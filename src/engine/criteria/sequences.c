/* edge_pair_coverage and sequence_coverage: each sequence of N edges in a row (Chow, 1978). */
#include "engine/criteria/makers.h"
#include "engine/criteria/sequence_proofs.h"

typedef struct {
  gw_criterion criterion;
  const gw_graph *graph;
  const gw_namer *namer;
  gw_sequence_tree tree;
  uint32_t *sequence_of; /* By item. */
  uint32_t *item_of;     /* By whole sequence. */
} sequences;

static void collect(const gw_criterion *self, const gw_transition *step, uint32_t *history,
                    gw_machine *machine, gw_item_list *covered) {
  (void)machine;
  const sequences *all = (const sequences *)self;
  if (gw_is_jump(all->graph, step->element)) return;
  uint32_t whole = gw_sequence_step(&all->tree, history, step->element);
  if (whole != GW_NONE) gw_item_list_add(covered, all->item_of[whole - all->tree.first_whole]);
}

static void describe_node(const sequences *all, uint32_t node, gw_text *out) {
  gw_sequence sequence = all->tree.nodes.items[node];
  if (sequence.parent) {
    describe_node(all, sequence.parent, out);
    gw_text_add(out, " → ");
  }
  gw_name_element(all->namer, sequence.edge, out);
}

static void describe(const gw_criterion *self, uint32_t item, gw_text *out) {
  const sequences *all = (const sequences *)self;
  describe_node(all, all->tree.first_whole + all->sequence_of[item], out);
}

/* A run that cannot begin again takes its first edges once. Of several sequences that begin with
 * one of them, it thus walks one and cannot walk the others, so none is waited for. */
static void rule_out_second_beginnings(const gw_criterion_request *request, const sequences *all,
                                       gw_item_standing *standings, gw_arena *scratch) {
  const gw_graph *graph = all->graph;
  const bool *leads_in = gw_find_lead_in(scratch, request);
  uint32_t count = all->tree.nodes.count - all->tree.first_whole;
  uint32_t *begun = GW_NEW(scratch, uint32_t, graph->element_count);
  for (uint32_t i = 0; i < count; i++)
    begun[gw_sequence_head(&all->tree, all->tree.first_whole + i)] +=
        standings[i] != GW_ITEM_INFEASIBLE;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t head = gw_sequence_head(&all->tree, all->tree.first_whole + i);
    if (leads_in[head] && begun[head] > 1) standings[i] = GW_ITEM_INFEASIBLE;
  }
}

static gw_item_standing *judge(const gw_criterion_request *request, const sequences *all,
                               gw_arena *scratch) {
  if (request->options->path_items == GW_COVERS_ITEMS)
    return GW_NEW(scratch, gw_item_standing, all->tree.nodes.count);
  gw_item_standing *standings = gw_judge_sequences(scratch, request, request->whole, &all->tree);
  rule_out_second_beginnings(request, all, standings, scratch);
  if (!request->options->avoid.count) return standings;
  const gw_item_standing *now = gw_judge_sequences(scratch, request, request->subgraph, &all->tree);
  for (uint32_t i = 0; i < all->tree.nodes.count - all->tree.first_whole; i++)
    if (standings[i] == GW_ITEM_WANTED && now[i] != GW_ITEM_WANTED) standings[i] = GW_ITEM_AVOIDED;
  return standings;
}

static void list_items(const gw_criterion_request *request, sequences *all) {
  gw_arena scratch = {0};
  const gw_item_standing *standings = judge(request, all, &scratch);
  const gw_sequence *whole = all->tree.nodes.items + all->tree.first_whole;
  uint32_t count = all->tree.nodes.count - all->tree.first_whole;
  gw_pairs ends = {GW_NEW(&scratch, gw_pair, count), count, 0};
  for (uint32_t i = 0; i < count; i++) ends.items[i] = (gw_pair){whole[i].edge, i};
  all->sequence_of = gw_groups_of(request->arena, all->graph->element_count, ends).items;
  all->item_of = GW_NEW(request->arena, uint32_t, count);
  all->criterion.items.items = GW_NEW(request->arena, gw_item, count);
  all->criterion.items.count = count;
  for (uint32_t item = 0; item < count; item++) {
    uint32_t sequence = all->sequence_of[item];
    all->item_of[sequence] = item;
    all->criterion.items.items[item] = (gw_item){whole[sequence].edge, standings[sequence]};
  }
  gw_arena_free(&scratch);
}

const gw_criterion *gw_sequence_criterion(const gw_criterion_request *request, gw_error *err) {
  const gw_condition *condition = request->condition;
  bool of_pairs = condition->kind == GW_EDGE_PAIR_COVERAGE;
  const char *name = gw_condition_name(condition->kind);
  sequences *all = GW_NEW(request->arena, sequences, 1);
  if (!gw_sequence_tree_make(request, of_pairs ? 2 : condition->length, &all->tree, err))
    return NULL;
  all->graph = request->whole->graph;
  all->namer = gw_namer_new(request->arena, all->graph);
  all->criterion = (gw_criterion){
      .label = of_pairs ? name : gw_format(request->arena, "%s(%u)", name, condition->length),
      .describe = describe,
      .collect = collect,
      .history_count = all->tree.first_whole};
  list_items(request, all);
  return &all->criterion;
}
