#include "engine/search/lookahead.h"

#include "engine/graph/groups.h"
#include "engine/search/tuples.h"

enum {
  MOST_CHAINS = 256,   /* For one edge. Each costs a search, in each state. */
  MOST_READERS = 4096, /* That are looked at for one edge, so that all edges take linear time. */
};

struct gw_lookaheads {
  gw_arena *arena;
  const gw_graph *graph;
  const bool *relevant;
  gw_scripts tests;
  /* By slot. A test is an edge's guard, or past the elements one of `tests`. */
  gw_groups tested_by, carried_by;
  gw_lookahead **of_edge;
  uint32_t *stamps, stamp; /* By slot. */
};

gw_lookaheads *gw_lookaheads_new(gw_arena *arena, const gw_graph *graph, const bool *relevant) {
  gw_lookaheads *all = GW_NEW(arena, gw_lookaheads, 1);
  *all = (gw_lookaheads){.arena = arena, .graph = graph, .relevant = relevant};
  for (uint32_t i = 0; i < graph->tests.count; i++)
    if (graph->tests.items[i].script) gw_lookaheads_add_test(all, graph->tests.items[i].script);
  return all;
}

void gw_lookaheads_add_test(gw_lookaheads *all, const gw_script *test) {
  GW_PUSH(all->arena, &all->tests, test);
}

/* Adds a reader of the script's slots, unless it has had the same script with the same parameters.
 */
static void add_reader(gw_tuples *known, const gw_script *script, const gw_signature *signature,
                       uint32_t reader, gw_pairs *readers) {
  uint64_t a = (uintptr_t)script, b = (uintptr_t)signature;
  if (!gw_tuples_add_new(
          known, (uint32_t[]){(uint32_t)a, (uint32_t)(a >> 32), (uint32_t)b, (uint32_t)(b >> 32)}))
    return;
  GW_EACH (slot, gw_script_describe(script)->reads)
    GW_PUSH(known->arena, readers, (gw_pair){slot, reader});
}

static void index_readers(gw_lookaheads *all) {
  const gw_graph *graph = all->graph;
  uint32_t slot_count = gw_program_slot_count(graph->program);
  gw_arena scratch = {0};
  gw_tuples known = {.arena = &scratch, .width = 4};
  gw_pairs tests = {0}, carriers = {0};
  for (uint32_t i = 0; i < all->tests.count; i++)
    add_reader(&known, all->tests.items[i], NULL, graph->element_count + i, &tests);
  for (uint32_t i = 0; i < graph->element_count; i++) {
    const gw_graph_element *element = &graph->elements[i];
    if (element->guard) add_reader(&known, element->guard, element->signature, i, &tests);
    for (uint32_t k = 0; k < element->actions.count; k++)
      add_reader(&known, element->actions.items[k], element->signature, i, &carriers);
  }
  all->tested_by = gw_groups_of(all->arena, slot_count, tests);
  all->carried_by = gw_groups_of(all->arena, slot_count, carriers);
  all->of_edge = GW_NEW(all->arena, gw_lookahead *, graph->element_count);
  all->stamps = GW_NEW(all->arena, uint32_t, slot_count);
  gw_arena_free(&scratch);
}

/* A chain of actions, and the slots that it leaves depending on the arguments. */
typedef struct {
  gw_def_use_chain chain;
  gw_indexes tainted;
} flow;

typedef struct {
  gw_lookaheads *all;
  gw_arena *scratch;
  gw_lookahead *result;
  uint32_t edge;
  uint32_t readers_left;
  GW_LIST(flow) flows;
  gw_tuples seen; /* A flow, and a reader that has followed it. */
} builder;

/* The relevant slots that the actions of `element` work out from the `tainted` ones. */
static gw_indexes taint(builder *b, gw_indexes tainted, uint32_t element) {
  gw_lookaheads *all = b->all;
  uint32_t source = ++all->stamp, result = ++all->stamp;
  GW_EACH (slot, tainted) all->stamps[slot] = source;
  gw_scripts actions = all->graph->elements[element].actions;
  gw_indexes written = {0};
  for (uint32_t before = GW_NONE; before != written.count;) {
    before = written.count;
    for (uint32_t i = 0; i < actions.count; i++) {
      GW_EACH (slot, gw_script_describe(actions.items[i])->writes) {
        if (!all->relevant[slot] || all->stamps[slot] == result) continue;
        bool depends = false;
        GW_EACH (input, gw_slot_describe(all->graph->program, slot)->inputs)
          depends |= all->stamps[input] >= source;
        if (!depends) continue;
        all->stamps[slot] = result;
        GW_PUSH(b->scratch, &written, slot);
      }
    }
  }
  return written;
}

static bool may_follow(builder *b, uint32_t from, uint32_t reader, bool tests) {
  if (!b->readers_left || b->result->chains.count >= MOST_CHAINS) return false;
  b->readers_left--;
  return gw_tuples_add_new(&b->seen, (uint32_t[]){from, reader, tests});
}

static void add_tests(builder *b, uint32_t from, uint32_t slot) {
  const gw_graph *graph = b->all->graph;
  gw_indexes readers = gw_group(&b->all->tested_by, slot);
  for (uint32_t i = 0; i < readers.count && b->readers_left; i++) {
    uint32_t reader = readers.items[i];
    if (!may_follow(b, from, reader, true)) continue;
    gw_def_use_chain chain = b->flows.items[from].chain;
    chain.tested = reader < graph->element_count ? reader : GW_NONE;
    chain.test = reader < graph->element_count ? graph->elements[reader].guard
                                               : b->all->tests.items[reader - graph->element_count];
    GW_PUSH(b->all->arena, &b->result->chains, chain);
  }
}

static bool has_carrier(const gw_def_use_chain *chain, uint32_t element) {
  for (uint32_t i = 0; i < chain->carrier_count; i++)
    if (chain->carriers[i] == element) return true;
  return false;
}

static void add_carriers(builder *b, uint32_t from, uint32_t slot) {
  gw_indexes readers = gw_group(&b->all->carried_by, slot);
  for (uint32_t i = 0; i < readers.count && b->readers_left; i++) {
    uint32_t reader = readers.items[i];
    flow next = b->flows.items[from];
    if (next.chain.carrier_count == GW_LONGEST_CHAIN || reader == b->edge ||
        has_carrier(&next.chain, reader) || !may_follow(b, from, reader, false))
      continue;
    next.chain.carriers[next.chain.carrier_count++] = reader;
    gw_indexes written = taint(b, next.tainted, reader);
    if (!written.count) continue;
    GW_PUSH(b->all->arena, &b->result->chains, next.chain);
    /* An action that only changes the same slots again, as a counter's does, is not followed by
     * more. */
    uint32_t stamp = ++b->all->stamp;
    GW_EACH (old, next.tainted) b->all->stamps[old] = stamp;
    bool spreads = false;
    GW_EACH (fresh, written) spreads |= b->all->stamps[fresh] != stamp;
    next.tainted = written;
    if (spreads || next.chain.carrier_count == 1) GW_PUSH(b->scratch, &b->flows, next);
  }
}

static void add_reads(builder *b, gw_indexes slots) {
  GW_EACH (slot, slots) {
    if (b->all->stamps[slot] != b->all->stamp) GW_PUSH(b->all->arena, &b->result->reads, slot);
    b->all->stamps[slot] = b->all->stamp;
  }
}

static void add_reads_of(builder *b, uint32_t index) {
  const gw_graph_element *element = &b->all->graph->elements[index];
  if (element->guard) add_reads(b, gw_script_describe(element->guard)->reads);
  if (element->signature) add_reads(b, element->signature->list_reads);
  for (uint32_t i = 0; i < element->actions.count; i++) {
    add_reads(b, gw_script_describe(element->actions.items[i])->reads);
    add_reads(b, gw_script_describe(element->actions.items[i])->writes); /* It may leave them. */
  }
}

static void collect_reads(builder *b) {
  b->all->stamp++;
  add_reads_of(b, b->edge);
  add_reads_of(b, b->all->graph->elements[b->edge].target);
  for (uint32_t i = 0; i < b->result->chains.count; i++) {
    const gw_def_use_chain *chain = &b->result->chains.items[i];
    for (uint32_t k = 0; k < chain->carrier_count; k++) add_reads_of(b, chain->carriers[k]);
    if (chain->test) add_reads(b, gw_script_describe(chain->test)->reads);
    const gw_signature *signature = chain->test && chain->tested != GW_NONE
                                        ? b->all->graph->elements[chain->tested].signature
                                        : NULL;
    if (signature) add_reads(b, signature->list_reads);
  }
}

const gw_lookahead *gw_lookahead_of(gw_lookaheads *all, uint32_t edge) {
  if (!all->of_edge) index_readers(all);
  if (all->of_edge[edge]) return all->of_edge[edge];
  const gw_graph_element *element = &all->graph->elements[edge];
  gw_arena scratch = {0};
  builder b = {.all = all,
               .scratch = &scratch,
               .result = GW_NEW(all->arena, gw_lookahead, 1),
               .edge = edge,
               .readers_left = MOST_READERS,
               .seen = {.arena = &scratch, .width = 3}};
  gw_indexes parameters = {0};
  for (uint32_t i = 0; i < element->signature->count; i++)
    GW_PUSH(&scratch, &parameters, element->signature->items[i].slot);
  flow first = {.tainted = taint(&b, parameters, edge)};
  GW_EACH (slot, taint(&b, first.tainted, element->target)) GW_PUSH(&scratch, &first.tainted, slot);
  GW_PUSH(&scratch, &b.flows, first);
  for (uint32_t from = 0; from < b.flows.count; from++) {
    GW_EACH (slot, b.flows.items[from].tainted) add_tests(&b, from, slot);
    GW_EACH (slot, b.flows.items[from].tainted) add_carriers(&b, from, slot);
  }
  collect_reads(&b);
  gw_arena_free(&scratch);
  return all->of_edge[edge] = b.result;
}
