/* Random small documents, where a plain search judges the verifier. That search holds every
 * variable as it is and runs every script each time: no slice, ceiling, packing or memo. */
#include <string.h>

#include "engine/check/exhaustive.h"
#include "engine/graph/domains.h"
#include "engine/graph/start.h"
#include "engine/sketch.h"
#include "graphwalker/random.h"
#include "graphwalker/verify.h"

enum { VERTICES = 2, MOST_STATES = 300, MOST_ELEMENTS = 32 };

/* In a script, # is a small number, and a script with `p` or `q` gives its edge that parameter. */
typedef struct {
  const char *both, *javascript; /* The second, if the dialects differ. */
} script;

static const script guards[] = {
    {"true", 0},          {"true", 0},          {"true", 0},       {"x == #", 0}, {"x != #", 0},
    {"y < #", 0},         {"n > #", 0},         {"n < # + 2", 0},  {"p > x", 0},  {"p + y == #", 0},
    {"global.g != #", 0}, {"a[x % 2] == 0", 0}, {"n == limit", 0}, {"q == x", 0}};
static const script actions[] = {
    {"x = (x + 1) % 3", 0},
    {"y = x", 0},
    {"if (x == #) { y = 2; }", 0},
    {"n += 1", 0},
    {"n += 1; x = 0", 0},
    {"n += 2; m += 1", 0},
    {"n = 0", 0},
    {"x = p", 0},
    {"y = q % 3", 0},
    {"total += p; y = 1", 0},
    {"log.push(x)", 0},
    {"m += 1", 0},
    {"if (n > #) { y = 1; }", 0},
    {"if (m > 3) { x = 2; }", 0},
    {"global.g = (global.g + x) % 3", 0},
    {"a[y % 2] = x", 0},
    {"b[0] = y", 0},
    {"b = a", 0},
    {"a[0] = 1; a[1] = a[1] + 0", "for (const list of [a, b]) list[0] = 1"},
    {"assert(m + x != # + 4, \"no\")", 0},
    {"if (total == 5) { throw \"five\"; }", 0},
    {"x = 1; unread = 6 / (m - 4)", "x = 1; unread = [a, a, a][m][0]"}};
static const script invariants[] = {{"n <= # + 3", 0},
                                    {"n != # + 4", 0},
                                    {"x + y < 4", 0},
                                    {"m < 5 || x != #", 0},
                                    {"total < 7", 0},
                                    {"a[0] + a[1] != 3", 0},
                                    {"global.g + y != 4", 0},
                                    {"b[0] != 2 || x > 0", 0},
                                    {"n >= 0", 0},
                                    {"log.len() < 4", "log.length < 4"},
                                    {"x < 3", 0},
                                    {"n < limit + 3 || y != 2", 0}};
static const script expects[] = {
    {"x", 0}, {"n", 0}, {"total + p", 0}, {"a[m / 3]", "a[m >> 2].toFixed()"}};

typedef struct {
  uint64_t random;
  bool javascript;
  gw_text text;
} author;

static uint32_t below(author *a, uint32_t bound) { return gw_random_below(&a->random, bound); }

static const char *pick(author *a, const script *scripts, size_t count) {
  script chosen = scripts[below(a, (uint32_t)count)];
  char *text = gw_copy_text(test_arena,
                            a->javascript && chosen.javascript ? chosen.javascript : chosen.both);
  char *number = strchr(text, '#');
  if (number) *number = (char)('0' + below(a, 3));
  return text;
}
#define PICK(a, scripts) pick(a, scripts, GW_COUNT(scripts))

static bool has_name(const char *text, char name) {
  for (const char *at = text; (at = strchr(at, name)); at++)
    if ((at == text || at[-1] == ' ') && (!at[1] || at[1] == ' ' || at[1] == ';')) return true;
  return false;
}

static void write_edge(author *a, uint32_t model, uint32_t number) {
  const char *guard = PICK(a, guards), *action = PICK(a, actions);
  const char *expect = below(a, 8) ? "" : PICK(a, expects);
  const char *all = gw_format(test_arena, "%s %s %s", guard, action, expect);
  gw_text_add_format(&a->text,
                     "%s{'id':'e%u','name':'e%u_%u','sourceVertexId':'v%u','targetVertexId':'v%u',"
                     "'guard':'%s','actions':[%s],'expect':'%s','parameters':{",
                     number ? "," : "", number, model, number, number ? below(a, VERTICES) : 0,
                     below(a, VERTICES), guard, gw_json_text(test_arena, gw_json_string(action)),
                     expect);
  if (has_name(all, 'p')) gw_text_add(&a->text, "'p':{'type':'integer','minimum':0,'maximum':2}");
  if (has_name(all, 'q'))
    gw_text_add(&a->text, has_name(all, 'p') ? ",'q':'[y, a[0]]'" : "'q':'[y, a[0]]'");
  gw_text_add(&a->text, "}}");
}

static void write_model(author *a, uint32_t model) {
  gw_text_add_format(
      &a->text,
      "%s{'id':'m%u','name':'m%u',%s'invariants':['%s'],'actions':['x = 0; y = 0; n = 0; m = 0; "
      "total = 0; limit = 3; log = []; a = [0, 0]; b = [0, 0]; global.g = 0;'],'vertices':[",
      model ? "," : "", model, model, model ? "" : "'startElementId':'v0',", PICK(a, invariants));
  for (uint32_t i = 0; i < VERTICES; i++)
    gw_text_add_format(&a->text, "%s{'id':'v%u','name':'v%u_%u'%s%s}", i ? "," : "", i, model, i,
                       below(a, 3) ? ",'sharedState':'S'" : "",
                       below(a, 6) ? "" : ",'actions':['y = (y + 1) % 3']");
  gw_text_add(&a->text, "],'edges':[");
  for (uint32_t i = 0, count = 2 + below(a, 4); i < count; i++) write_edge(a, model, i);
  gw_text_add(&a->text, "]}");
}

static const char *document_of(uint64_t seed) {
  author a = {.random = seed, .javascript = seed % 2, .text = {.arena = test_arena}};
  gw_text_add_format(&a.text, "{'dialect':'%s','models':[", a.javascript ? "javascript" : "rhai");
  for (uint32_t model = 0, count = 1 + below(&a, 2); model < count; model++) write_model(&a, model);
  gw_text_add(&a.text, "]}");
  for (char *quote = a.text.bytes; (quote = strchr(quote, '\''));) *quote = '"';
  return a.text.bytes;
}

typedef struct {
  gw_state state;
  uint32_t edges;
} visit;

typedef struct {
  const gw_graph *graph;
  gw_machine machine;
  gw_table keys;
  GW_LIST(visit) visits;
  bool complete;
  uint32_t depth;       /* All walks of so many edges were taken. */
  uint32_t fault_edges; /* Of the shortest walk to any fault, or GW_NONE; */
  bool fault_is_stated; /* and whether one such is an invariant's, an assert's or a throw's. */
  bool opened[MOST_ELEMENTS];
  uint32_t dead_end_edges[MOST_ELEMENTS];
} judge;

/* Whether the move is open. */
static bool take(judge *j, visit from, gw_move move, bool keeps) {
  gw_stepper stepper = gw_stepper_on_copy(test_arena, j->graph, &j->machine, from.state);
  stepper.checks = true;
  gw_error err;
  gw_move_result result = gw_move_apply(&stepper, move, &err);
  uint32_t edges = from.edges + !gw_is_jump(j->graph, move.element);
  if (result == GW_GUARD_CLOSED || !keeps) return result != GW_GUARD_CLOSED;
  if (result != GW_MOVED) {
    if (edges < j->fault_edges) j->fault_edges = edges;
    j->fault_is_stated |=
        edges == j->fault_edges &&
        (result == GW_INVARIANT_BROKEN || gw_script_describe(stepper.refusing_script)->can_throw);
    return true;
  }
  j->opened[move.element] = true;
  gw_text key = {.arena = test_arena};
  for (uint32_t slot = 0; slot < gw_program_slot_count(j->graph->program); slot++)
    gw_text_add_unsigned(&key, gw_value_hash(stepper.slots[slot]));
  if (gw_table_add(&j->keys, stepper.state.position, key.bytes) == j->visits.count)
    GW_PUSH(test_arena, &j->visits, (visit){stepper.state, edges});
  return true;
}

static bool take_edges(judge *j, visit from, bool keeps) {
  bool open = false;
  GW_EACH (edge, gw_group(&j->graph->out_edges, from.state.position)) {
    const gw_signature *signature = j->graph->elements[edge].signature;
    gw_error err;
    gw_value_set *sets =
        signature ? gw_value_sets_at(&j->machine, signature, from.state.slots, &err) : NULL;
    for (int64_t first = 0; first <= (sets ? sets[0].high : 0); first++) {
      for (int64_t second = 0; second <= (sets && signature->count > 1 ? sets[1].high : 0);
           second++) {
        gw_value arguments[2];
        for (uint32_t i = 0; sets && i < signature->count; i++)
          arguments[i] = gw_value_at_point(test_arena, &sets[i], i ? second : first, (gw_value){0});
        open |= take(j, from, (gw_move){edge, GW_MOVE_EDGE, sets ? arguments : NULL}, keeps);
      }
    }
  }
  return open;
}

/* Jumps change only the `y` of each model, so all that they lead to is soon seen. */
static bool is_dead_end(judge *j, visit from) {
  judge around = {.graph = j->graph, .machine = j->machine, .keys = {.arena = test_arena}};
  if (take_edges(&around, from, false)) return false;
  for (uint32_t next = 0;; from = around.visits.items[next++]) {
    if (take_edges(&around, from, false)) return false;
    for (uint32_t peer = 0; peer < j->graph->element_count; peer++)
      if (gw_can_jump(j->graph, from.state.position, peer))
        take(&around, from, (gw_move){.element = peer, .kind = GW_MOVE_JUMP}, true);
    if (next == around.visits.count) return true;
  }
}

static void search(judge *j, const gw_value *fresh) {
  memset(j->dead_end_edges, 0xff, sizeof j->dead_end_edges);
  take(j, (visit){{.slots = fresh, .position = GW_NONE}, 0}, gw_move_to(j->graph, GW_NONE, 0),
       true);
  for (uint32_t first = 0;; j->depth++) {
    for (uint32_t i = first; i < j->visits.count; i++)
      for (uint32_t peer = 0; peer < j->graph->element_count; peer++)
        if (gw_can_jump(j->graph, j->visits.items[i].state.position, peer))
          take(j, j->visits.items[i], (gw_move){.element = peer, .kind = GW_MOVE_JUMP}, true);
    j->complete = first == j->visits.count;
    if (j->complete || j->fault_edges != GW_NONE || j->visits.count > MOST_STATES || j->depth > 30)
      return;
    for (uint32_t end = j->visits.count; first < end; first++) {
      visit from = j->visits.items[first];
      uint32_t *nearest = &j->dead_end_edges[from.state.position];
      if (!take_edges(j, from, true) && *nearest == GW_NONE && is_dead_end(j, from))
        *nearest = from.edges;
    }
  }
}

/* How many documents of each kind were judged. */
typedef struct {
  unsigned broken[2], failing[2], proved[2]; /* By dialect. */
  unsigned deep, with_arguments, with_jump, dead_ends, closed_edges;
  unsigned sliced_faults, ceiling_faults, endless_proofs;
} census;

static uint32_t edges_in(const gw_graph *graph, gw_moves moves) {
  uint32_t edges = 0;
  for (uint32_t i = 0; i < moves.count; i++) edges += !gw_is_jump(graph, moves.items[i].element);
  return edges;
}

/* The verifier would find so near a fault before it slices, so the slice is searched directly. */
static void judge_slice(const judge *j, const gw_value *fresh, const char *text, census *seen) {
  gw_subgraph subgraph = gw_subgraph_of(test_arena, j->graph, &(gw_walk_options){0});
  gw_tracking slice = gw_track_slice(test_arena, &subgraph, fresh, (gw_scripts){0});
  gw_tracking whole = gw_track_whole(test_arena, &subgraph, fresh);
  gw_exhaustion found =
      gw_search_exhaustively(test_arena, &slice, 0, (gw_search_limits){1 << 24, 1 << 24, 9});
  REQUIRE_THAT(found.refusing_script && edges_in(j->graph, found.to_fault) <= j->fault_edges,
               "the slice hides a fault of %s", text);
  seen->sliced_faults += gw_tracking_lacks(test_arena, &slice, &whole).count > 0;
  bool has_ceiling = false;
  GW_EACH (slot, gw_script_describe(found.refusing_script)->reads)
    has_ceiling |= slice.ceilings[slot] != INT64_MAX;
  seen->ceiling_faults += has_ceiling;
}

static void judge_fault(const judge *j, const gw_verification *found, const char *text,
                        census *seen) {
  REQUIRE_THAT(found->fault.message && found->shortest && found->fault.edges == j->fault_edges,
               "a fault after %u edges, not %u, in %s", j->fault_edges, found->fault.edges, text);
  bool javascript = j->graph->models[0].written->dialect == GW_JAVASCRIPT;
  (found->result == GW_INVARIANT_DISPROVED ? seen->broken : seen->failing)[javascript]++;
  seen->deep += j->fault_edges >= 5;
  seen->with_arguments += found->fault.trace.arguments.count > 0;
  bool jumps = false;
  GW_EACH (step, found->fault.trace.steps) jumps |= j->graph->elements[step].model > 0;
  seen->with_jump += jumps;
}

static void judge_proof(const judge *j, const gw_verification *found, const char *text,
                        census *seen) {
  for (uint32_t i = 0; i < j->graph->element_count; i++) {
    bool closed = false;
    for (uint32_t k = 0; k < found->never_open.count; k++)
      closed |= strstr(found->never_open.items[k], gw_graph_place(j->graph, i, test_arena)) != NULL;
    if (!gw_is_jump(j->graph, i) && (j->opened[i] || j->complete))
      REQUIRE_THAT(closed != j->opened[i], "element %u of %s", i, text);
    uint32_t edges = GW_NONE;
    for (uint32_t k = 0; k < found->dead_ends.count; k++) {
      gw_indexes steps = found->dead_ends.items[k].trace.steps;
      if (steps.items[steps.count - 1] == i) edges = found->dead_ends.items[k].edges;
    }
    if (j->dead_end_edges[i] != GW_NONE || j->complete)
      REQUIRE_THAT(edges == j->dead_end_edges[i], "dead end %u of %s", i, text);
  }
  seen->proved[j->graph->models[0].written->dialect == GW_JAVASCRIPT]++;
  seen->dead_ends += found->dead_ends.count > 0;
  seen->closed_edges += found->never_open.count > 0;
  seen->endless_proofs += !j->complete;
}

static void judge_document(const char *text, census *seen) {
  const gw_graph *graph = graph_of_json(text);
  gw_error err = {0};
  gw_verification found;
  REQUIRE_THAT(gw_verify(test_arena, graph, &(gw_walk_options){0}, (gw_verify_limits){.work = 4},
                         &found, &err),
               "%s: %s", err.message, text);
  gw_data *fresh = gw_fresh_data(graph, NULL, &err);
  judge j = {.graph = graph,
             .machine = {.heap = test_arena},
             .keys = {.arena = test_arena},
             .fault_edges = GW_NONE};
  search(&j, gw_data_slots(fresh));
  if (j.fault_is_stated) judge_slice(&j, gw_data_slots(fresh), text, seen);
  gw_data_free(fresh);
  if (j.fault_edges != GW_NONE) {
    judge_fault(&j, &found, text, seen);
    return;
  }
  REQUIRE_THAT(!found.fault.message || (!j.complete && found.fault.edges > j.depth),
               "no fault is within %u edges of %s", j.depth, text);
  REQUIRE_THAT(found.result == GW_PROVED || !j.complete, "no proof of %s", text);
  if (found.result == GW_PROVED) judge_proof(&j, &found, text, seen);
}

TEST(verifying_agrees_with_brute_force) {
  census seen = {0};
  unsigned rounds = test_rounds(500, 20000), few = rounds / 100;
  for (unsigned seed = 1; seed <= rounds; seed++) {
    judge_document(document_of(seed), &seen);
    gw_arena_reset(test_arena);
  }
  const unsigned kinds[] = {seen.broken[0],      seen.broken[1],      seen.failing[0],
                            seen.failing[1],     seen.proved[0],      seen.proved[1],
                            seen.deep,           seen.with_arguments, seen.with_jump,
                            seen.dead_ends,      seen.closed_edges,   seen.sliced_faults,
                            seen.ceiling_faults, seen.endless_proofs};
  for (size_t i = 0; i < GW_COUNT(kinds); i++)
    CHECK_THAT(kinds[i] >= few, "kind %zu came only %u times in %u", i, kinds[i], rounds);
}
