/* Proofs by bounds: cases, and random models that are judged by running them. */
#include "engine/search/bounds.h"

#include <math.h>
#include <string.h>

#include "engine/graph/domains.h"
#include "engine/graph/start.h"
#include "graphwalker/random.h"
#include "sketch.h"

#define JS "model dialect \"javascript\"\n"
#define RHAI "model dialect \"rhai\"\n"

/* The state after the start edge, which is `e_In`. */
static gw_state first_state(const gw_graph *graph) {
  gw_error err;
  REQUIRE_THAT(gw_check_runnable(graph, &err), "%s", err.message);
  gw_data *fresh = gw_fresh_data(graph, NULL, &err);
  REQUIRE_THAT(fresh, "%s", err.message);
  gw_value *slots = GW_NEW(test_arena, gw_value, gw_program_slot_count(graph->program));
  for (uint32_t i = 0; i < gw_program_slot_count(graph->program); i++)
    slots[i] = gw_value_copy(test_arena, gw_data_slots(fresh)[i]);
  gw_data_free(fresh);
  return (gw_state){.slots = slots, .position = gw_landing(graph, element_named(graph, "e_In"))};
}

/* By element: why it never opens, or NULL. */
static const char **proofs_for(const gw_graph *graph, uint64_t work, uint64_t *spent) {
  gw_subgraph subgraph = gw_subgraph_of(test_arena, graph, &(gw_walk_options){0});
  gw_effort effort = gw_effort_new(test_arena, &subgraph);
  bool *guarded = GW_NEW(test_arena, bool, graph->element_count);
  for (uint32_t i = 0; i < graph->element_count; i++) guarded[i] = graph->elements[i].guard;
  const char **proofs = gw_closed_by_bounds(&effort, first_state(graph), guarded, work);
  if (spent) *spent = effort.machine.work;
  return proofs ? proofs : GW_NEW(test_arena, const char *, graph->element_count);
}

/* Cases. Each has a guard at v_A that never opens, with what is said of it, and one that does. */

#define LOOP "\nv_A -> v_A : e_"
#define AMOUNT "\ne_1 parameters {\"n\": {\"type\": \"integer\", \"minimum\": 1, \"maximum\": 500}}"

static const struct {
  const char *model, *closed, *bounds, *open;
} cases[] = {
    /* Numbers. */
    {RHAI "INIT n = 0" LOOP "1 [n < 1000000] / n++", "n > 1000000", "n stays between 0 and 1000000",
     "n == 1000000"},
    {RHAI "INIT n = 0" LOOP "1 [n < 1000] / n += 3" LOOP "2 [n > 0] / n--", "n > 1002",
     "n stays between 0 and 1002", "n == 1002"},
    {JS "INIT n = 0" LOOP "1 / n = Math.min(n + 7, 5000)", "n > 5000", "between 0 and 5000",
     "n === 5000"},
    {JS "INIT n = 0" LOOP "1 / n = (n + 1) % 65536", "n >= 65536", "between 0 and 65535",
     "n >= 65535"},
    {JS "INIT n = 0" LOOP "1 / if (n === 999) n = 0; else n++", "n > 999", "between 0 and 999",
     "n > 998"},
    {JS "INIT n = 0; t = 0" LOOP "1 / t++; n = t % 60", "n == 60", "between 0 and 59", "n == 59"},
    {RHAI "INIT n = 5" LOOP "1 / n++" LOOP "2 [n > 0] / n--", "n < 0", "n never goes below 0",
     "!n"},
    {JS "INIT n = 9" LOOP "1 / n = Math.max(n - 4, -70)", "n < -70", "between -70 and 9",
     "n == -70"},
    {JS "INIT n = 0" LOOP "1 [n < 99] / n += 0.5", "n > 99.5", "between 0 and 99.5", "n == 99"},
    {RHAI "INIT n = 900" LOOP "1 / n = n/2", "n < 0", "between 0 and 900", "n == 0"},
    {JS "INIT n = 0; t = 0" LOOP "1 / t++; n = -Math.abs(Math.floor(t/3))", "n > 0",
     "never goes above 0", "n < -9"},
    {RHAI "INIT n = 0; done = false" LOOP "1 [n < 99] / n++; done = n > 99", "done",
     "done is always false", "!done"},
    /* Limits in variables, and arguments. */
    {RHAI "INIT n = 0; most = 400" LOOP "1 [n < 2 * most] / n++", "n > 2 * most",
     "most is always 400", "n == 2 * most"},
    {RHAI "INIT n = 0; most = 50" LOOP "1 [n < most] / n++" LOOP "2 / most = 700", "n > 700",
     "between 0 and 700", "n == 700"},
    {JS "INIT left = 0" LOOP "1 [n <= left] / left -= n" LOOP "2 / left += 20" AMOUNT, "left < 0",
     "left never goes below 0", "left == 7"},
    {RHAI "INIT load = 0" LOOP "1 [n + load <= 9000] / load += n" AMOUNT, "load > 9000",
     "between 0 and 9000", "load == 9000"},
    /* Lengths. */
    {RHAI "INIT q = []" LOOP "1 [q.len() < 80] / q.push(1)" LOOP "2 / q = q.filter(|x| x > 1)" LOOP
          "3 / q.retain(|x| x > 1)",
     "q.len() > 80", "q.length stays between 0 and 80", "q.len() == 80"},
    {JS "INIT q = []; done = []" LOOP "1 [q.length < 80] / q.push({id: 1})" LOOP
        "2 / done.push(q.shift())" LOOP "3 / q.sort((a, b) => a.id - b.id)",
     "q.length > 80", "between 0 and 80", "q.length == 80"},
    {JS "INIT q = []" LOOP "1 / q.push(1); if (q.length > 50) q.shift()", "q.length > 50",
     "between 0 and 50", "q.length == 50"},
    {JS "INIT q = []" LOOP "1 / q.push(1, 2); while (q.length > 50) q.shift()", "q.length > 50",
     "between 0 and 50", "q.length == 50"},
    {JS "INIT q = []" LOOP "1 / q = [...q, 1].slice(-50)", "q.length > 50", "between 0 and 50",
     "q.length == 50"},
    {JS "INIT s = new Set(); t = 0" LOOP "1 [s.size < 30] / s.add(t++)" LOOP "2 / s = new Set()",
     "s.size > 30", "the size of s stays between 0 and 30", "s.size == 30"},
    {RHAI "INIT m = #{}; t = 0" LOOP "1 [m.len() < 30] / t++; m[t] = 1", "m.len() > 30",
     "between 0 and 30", "m.len() == 30"},
    {JS "INIT pin = ''" LOOP "1 [pin.length < 40] / pin += 7" LOOP "2 / pin = pin.slice(0, -1)",
     "pin.length > 40", "pin.length stays between 0 and 40", "pin.length == 40"},
    /* Fields. */
    {JS "INIT shelf = {bolt: 0, nut: 5, log: []}" LOOP "1 [shelf.bolt < 900] / shelf.bolt++" LOOP
        "2 / shelf.nut++; shelf.log.push(1); shelf.name = 'x'" LOOP
        "3 / shelf = {bolt: 0, nut: 1, log: [shelf.nut]}",
     "shelf.bolt > 900", "where shelf.bolt stays between 0 and 900", "shelf.bolt == 900"},
    {RHAI "INIT shelf = #{bolt: 0, log: []}; most = #{bolt: 900}" LOOP
          "1 [shelf.bolt + n <= most.bolt] / shelf[\"bolt\"] += n; shelf.log.push(n)" LOOP
          "2 / shelf = #{bolt: 7, log: []}" AMOUNT,
     "shelf.bolt > most.bolt", "where shelf.bolt stays between 0 and 900", "shelf.bolt == 900"},
    /* Functions, vertices and models. */
    {JS "INIT n = 0; function full() { return n >= 70 } function add(k) { n += k }" LOOP
        "1 [!full()] / add(2)",
     "n > 71", "between 0 and 71", "n == 70"},
    {RHAI "INIT n = 0\nv_A -> v_B : e_1 [n < 70]\nv_B -> v_A : e_2\nv_B actions [\"n++\"]",
     "n > 70", "between 0 and 70", "n == 70"},
    {RHAI "INIT n = 0" LOOP "1 / n++; assert(n <= 70)", "n > 70", "between 0 and 70", "n == 70"},
    {RHAI "INIT global.n = 0\nv_A sharedState \"S\"\nMODEL Other\n" RHAI
          "v_B sharedState \"S\"\nv_B -> v_B : e_1 [n < 70] / global.n++",
     "n > 70", "global.n stays between 0 and 70", "n == 70"},

    /* What only looks bounded. */
    {JS "INIT o = {n: 0}; k = 'n'" LOOP "1 / o[k] = 9", .open = "o.n > 3"},
    {JS "INIT o = {1: 0}" LOOP "1 / o[1] = 9", .open = "o['1'] > 3"},
    {JS "INIT o = {n: 0}; k = 'n'" LOOP "1 / o = {n: 1, [k]: 9}", .open = "o.n > 3"},
    {JS "INIT o = {n: 0}; p = {}" LOOP "1 / p = o" LOOP "2 / p.n = 9", .open = "o.n > 3"},
    {JS "INIT o = {n: 0}" LOOP "1 / delete o.n", .open = "o.n !== 0"},
    {JS "INIT o = {n: 0}" LOOP "1 / o.n = []; o.n.push(1)", .open = "o.n.length"},
    {JS "INIT o = {n: 0}" LOOP "1 / o.n = 0; for (let i = 0; i < 5; i++) o.n++", .open = "o.n > 3"},
    {JS "INIT o = {n: 0}" LOOP "1 / o = {n: 0}; f(...[9])\nINIT function f(k) { o.n = k }",
     .open = "o.n > 3"},
    {JS "INIT o = {n: 0}; m = 0; global.m = 0" LOOP "1 / o.n = never; m = o.n", .open = "m !== 0"},
    {RHAI "INIT o = #{n: 1}" LOOP "1 / o.n.take()", .open = "!o.n"},
    {RHAI "INIT global.o = #{n: 0}" LOOP "1 / o.n = 9", .open = "o.n > 3 && global.o.n == 0"},
    {JS "INIT q = []; r = []" LOOP "1 / r = q" LOOP "2 / r.push(1)", .open = "q.length > 3"},
    {JS "INIT n = 0; q = []" LOOP
        "1\ne_1 parameters {\"p\": [[1, 2]]}\ne_1 actions [\"q = p; q.pop()\", \"n = p.length\"]",
     .open = "n == 2"},
    {JS "INIT s = ''" LOOP "1 [s.length < 1] / s += 10", .open = "s.length > 1"},
    {JS "INIT q = []; r = q" LOOP "1 [q.length < 3] / q.push(1)" LOOP "2 / r.push(1)",
     .open = "q.length > 3"},
    {JS "INIT q = []; all = []" LOOP "1 / all.push(q)" LOOP "2 / all.forEach(r => r.push(1))",
     .open = "q.length > 3"},
    {JS "INIT q = []; function add(r) { r.push(1) }" LOOP "1 / add(q)", .open = "q.length > 3"},
    {JS "INIT q = [1]" LOOP "1 [q.length < 3] / q.filter((x, i, r) => r.push(x))",
     .open = "q.length > 3"},
    {JS "INIT q = []" LOOP "1 [q.length < 3] / q[9] = 1", .open = "q.length > 3"},
    {JS "INIT n = '1'" LOOP "1 [n < 3] / n += 1", .open = "n > 10"},
    {JS "INIT n = 0" LOOP "1 [n < 3] / n++" LOOP "2 / n = n % 0", .open = "!(n <= 3)"},
    {JS "INIT n = 0" LOOP "1 [n < 3] / n += 0.75", .open = "n > 3 || n > 2 && n < 3"},
    {JS "INIT s = ''" LOOP "1 [s.length < 3] / s += '\\u{1F600}'", .open = "s.length > 3"},
    {JS "INIT n = 9007199254740990" LOOP "1 / n++", .open = "n + 1 == n"},
    {RHAI "INIT n = 9007199254740992" LOOP "1 [n < 9007199254740993] / n++",
     .open = "n > 9007199254740992"},
    {RHAI "INIT n = 1.0" LOOP "1 / n = 0.1 + 0.2", .open = "n <= 0.3"},
    {RHAI "INIT n = 0; global.n = 50" LOOP "1 [n < 3] / n++" LOOP "2 / n = ()", .open = "n > 3"},
    {RHAI "INIT n = 0" LOOP "1 [n = 0; n < 3] / n++", .open = "n > 3"},
    {RHAI "INIT n = 0" LOOP "1 [n < 3] / for i in 0..9 { n++ }", .open = "n > 3"},
    {JS "INIT n = 0; function up(k) { if (k) { up(k - 1); n++ } }" LOOP "1 [n < 3] / up(20)",
     .open = "n > 3"},
    {JS "INIT m = 0" LOOP "1 [m < 3] / m += n" AMOUNT, .open = "m > 400"},
    {RHAI
     "INIT global.s = \"ab\"\nv_A sharedState \"S\"\nMODEL Other\n" JS
     "v_B sharedState \"S\"\nv_B -> v_B : e_1 / t = '\\u{1F600}'; if (t.length > 1) global.s = t",
     .open = "s.len() == 1"},
};

/* Running a model. */

enum { MOST_ARGUMENTS = 7 };

typedef struct {
  const gw_graph *graph;
  gw_machine machine;
  GW_LIST(gw_state) states;
  gw_table seen;
  bool *opened; /* By element. */
} search;

static void add_state(search *s, gw_state state) {
  uint64_t hash = state.position;
  for (uint32_t i = 0; i < gw_program_slot_count(s->graph->program); i++) {
    enum { HEAVIEST = 4000 }; /* Some actions double a value. */
    if (gw_value_weight(state.slots[i]) > HEAVIEST) return;
    hash = gw_mix(hash + gw_value_hash(state.slots[i]));
  }
  const char *key = gw_format(test_arena, "%llx", (unsigned long long)hash);
  if (gw_table_add(&s->seen, 0, key) == s->states.count) GW_PUSH(test_arena, &s->states, state);
}

static void try_move(search *s, gw_state from, gw_move move) {
  gw_error err;
  gw_stepper stepper = gw_stepper_on_copy(test_arena, s->graph, &s->machine, from);
  if (gw_move_test(&stepper, move, &err) != GW_MOVED) return;
  s->opened[move.element] = true;
  if (gw_move_apply(&stepper, move, &err) == GW_MOVED) add_state(s, stepper.state);
}

/* An edge has at most one parameter. This tries its first values, and its last. */
static void try_edge(search *s, gw_state from, uint32_t edge) {
  const gw_signature *signature = s->graph->elements[edge].signature;
  gw_value_set set = {0};
  gw_error err;
  if (signature && !gw_value_set_at(&s->machine, signature, 0, from.slots, &set, &err)) return;
  for (int64_t i = 0; i < MOST_ARGUMENTS && set.low + i <= set.high; i++) {
    int64_t point = i == MOST_ARGUMENTS - 1 ? set.high : set.low + i;
    gw_value argument =
        signature ? gw_value_at_point(test_arena, &set, point, (gw_value){0}) : (gw_value){0};
    try_move(s, from, (gw_move){edge, GW_MOVE_EDGE, &argument});
  }
}

/* Goes on from `count` states: by turns the oldest, and the newest, which leads far. */
static search run_model(const gw_graph *graph, uint32_t count) {
  search s = {.graph = graph,
              .machine.heap = test_arena,
              .seen.arena = test_arena,
              .opened = GW_NEW(test_arena, bool, graph->element_count)};
  add_state(&s, first_state(graph));
  for (uint32_t i = 0; i < count && i / 2 < s.states.count; i++) {
    gw_state from = s.states.items[i % 2 ? s.states.count - 1 : i / 2];
    GW_EACH (edge, gw_group(&graph->out_edges, from.position)) try_edge(&s, from, edge);
    for (uint32_t to = 0; to < graph->element_count; to++)
      if (gw_can_jump(graph, from.position, to))
        try_move(&s, from, (gw_move){.element = to, .kind = GW_MOVE_JUMP});
  }
  return s;
}

TEST(bounds_close_the_guards_that_never_open_and_no_others) {
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    const gw_graph *graph = sketch(
        gw_format(test_arena, "* -> v_A : e_In" LOOP "Closed [%s]" LOOP "Open [%s]\n%s",
                  cases[i].closed ? cases[i].closed : "false", cases[i].open, cases[i].model));
    const char **proofs = proofs_for(graph, GW_WORK_GLANCE, NULL);
    const char *proof = proofs[element_named(graph, "e_Closed")];
    uint32_t open = element_named(graph, "e_Open");
    CHECK_THAT(proof && (!cases[i].bounds || strstr(proof, cases[i].bounds)), "%s\n%s",
               cases[i].model, proof ? proof : "no proof");
    CHECK_THAT(!proofs[open], "%s\n%s", cases[i].model, proofs[open]);
    if (!cases[i].closed) CHECK_THAT(run_model(graph, 100).opened[open], "%s", cases[i].model);
  }
}

TEST(data_from_the_client_opens_a_guard_that_bounds_had_closed) {
  static const char *const changes[] = {"o.n = 901", "most = 0", "o = {n: '999'}", "o = {}"};
  const gw_graph *graph =
      sketch(JS "INIT o = {n: 0}; most = 900; t = 0\n* -> v_A : e_In" LOOP "Tick / t++" LOOP
                "Up [o.n < 900] / o.n++\nv_A -> v_B : e_Over [!(o.n <= most) && t % 2]");
  for (size_t i = 0; i < GW_COUNT(changes); i++) {
    run *r = start(graph, "quick_random(edge_coverage(100))", (gw_walk_options){.offline = true});
    CHECK_TEXT(last_of(steps(r, 99)), "!needs_data");
    CHECK_CONTAINS(r->err.message, "where o.n stays between");
    set_data(r, changes[i]);
    CHECK_CONTAINS(steps(r, 99), "e_Over");
  }
}

TEST(a_proof_that_runs_out_of_work_proves_nothing) {
  const gw_graph *graph = sketch("INIT n = 0\n* -> v_A : e_In" LOOP "Up [n < 900] / n++" LOOP
                                 "Late [n == 900]" LOOP "Never [n > 900]");
  uint64_t needed, spent;
  REQUIRE(proofs_for(graph, GW_WORK_GLANCE, &needed)[element_named(graph, "e_Never")]);
  for (uint64_t work = 0; work < needed / 2; work += needed / 20) {
    const char **proofs = proofs_for(graph, work, &spent);
    CHECK(!proofs[element_named(graph, "e_Late")] && !proofs[element_named(graph, "e_Never")]);
    CHECK(spent < work + needed / 10);
  }
}

/* A ring in which each vertex has a counter, and a guard that its counter never opens. */
static uint64_t work_for_ring(unsigned size) {
  gw_text text = {.arena = test_arena};
  gw_text_add(&text, "* -> v_0 : e_In\n");
  for (unsigned i = 0; i < size; i++)
    gw_text_add_format(&text,
                       "INIT n%u = 0\nv_%u -> v_%u : e_Up%u [n%u < 900] / n%u++\n"
                       "v_%u -> v_0 : e_Full%u [n%u == 900]\nv_%u -> v_0 : e_Over%u [n%u > 900]\n",
                       i, i, (i + 1) % size, i, i, i, i, i, i, i, i, i);
  const gw_graph *graph = sketch(text.bytes);
  uint64_t spent;
  const char **proofs = proofs_for(graph, GW_WORK_SLICE, &spent);
  for (uint32_t i = 0; i < graph->element_count; i++)
    CHECK(!proofs[i] == !strstr(graph->elements[i].written->name, "Over"));
  return spent;
}

TEST(a_model_with_many_variables_takes_work_in_proportion_to_its_size) {
  uint64_t small = work_for_ring(500), large = work_for_ring(2000);
  CHECK_THAT(large < 5 * small, "%llu, then %llu", (unsigned long long)small,
             (unsigned long long)large);
}

TEST(an_action_with_too_many_paths_leaves_unknown_only_what_it_sets) {
  gw_text action = {.arena = test_arena};
  for (int i = 0; i < 40; i++) gw_text_add(&action, "if (q[0]) m++; q.shift();");
  const gw_graph *graph = sketch(
      gw_format(test_arena,
                JS "INIT n = 0; m = 0; q = Array(40).fill(1)\n* -> v_A : e_In" LOOP
                   "Up [n < 9] / n++" LOOP "Wide / %s" LOOP "All [m == 40]" LOOP "Never [n > 9]",
                action.bytes));
  const char **proofs = proofs_for(graph, GW_WORK_SLICE, NULL);
  CHECK(proofs[element_named(graph, "e_Never")] && !proofs[element_named(graph, "e_All")]);
}

/* Random models. In the grammar `$` and a letter stand for one of that row's choices, which `~`
 * parts. A row's first choices are common to both dialects. */

static const struct {
  char letter;
  const char *choices[3]; /* Common, Rhai's, JavaScript's. */
} grammar[] = {
    {'K', {"0~1~1~2~2~3~4~5~7~-1~-3", "", ""}},
    {'N', {"a~a~a~b~b~global.g~global.a~g~$R.x~$R.x~$R.y", "", ""}},
    {'R', {"o~o~o~w~global.o", "", ""}},
    {'F',
     {"$R = $R~$R[s] = $V~$R[key] = $V~$R.x = $A~$R.x.push(1)~$R.z = $V~touch($R)~$R = "
      "touch($R)~$A.push($R)~$A[0].x = $V~$R = $O~{ let t = $R; t.x = $V; $S }~{ let t = $R; for "
      "(let i = 0; i < 3; i++) { t.x++; t = $R } }",
      "$R = #{x: $V, y: $E}~$R = #{x: 1, y: "
      "2}~$R.remove(\"x\")~$R.clear()~$R.x.take()~$R.set(\"x\", $V)~$R += #{x: "
      "$V}~$R.mixin($R)~$R.fill_with($R)",
      "$R = {x: $V, y: $E}~$R = {x: 1, y: 2}~$R = {x: 1, [key]: $V}~$R = {...$R, y: $V}~delete "
      "$R.x~Object.assign($R, {x: $V})~$R.y = $R~$R = structuredClone($R)~({x: a, y: b} = $R)~$R.x "
      "&&= $V~for (const k in $R) { $R[k] += 1 }"}},
    {'A', {"q~q~r", "", ""}},
    {'C', {"<~<~<=~>~>=~==~!=", "", "===~!=="}},
    {'V', {"$N~$N~$N~$K~$K~$K~$P~$P~g~most~$A.length~s.length", "$A.len()~m.len()", "m.size"}},
    {'O',
     {"0.5~0.1~-2.5~(0.1 + 0.2)~true~\"1\"~never~1e308~9007199254740991~(0.0/0.0)~$A[0]~[1]", "()",
      "null~Infinity~-0"}},
    {'E',
     {"$V~$V~$V~$V~$V + $V~$V - $V~$V + $K~($E) * $V~($E) % $V~($E)/$V~-($V)~$O~Math.min($E, "
      "$V)~Math.max($E, $V)~Math.abs($E)~Math.floor($E)~Math.round(($E)/2.0)~clamp($E)~(($T) ? $V "
      ": $V)~($V ?? $K)~($V || $K)",
      "min($V, $K)", "b++~+$V"}},
    {'T',
     {"$N $C $K~$N < $K + 3~$V $C $V~$V $C $V~$E $C $E~$A.length < $K + 2~s.length $C "
      "$K~$V~!($T)~($T) && ($T)~($T) || ($T)~f~f == true~full()~s",
      "$A.is_empty()~m.len() < 3~$A.some(|x| x > $V)",
      "m.size < 3~$A.some(x => x > $V)~$A.includes($V)"}},
    {'G', {"$T~$T~$T~$T~$T~$T~$T~$T~$T~$T~$T~true~$S; $T", "", ""}},
    {'S',
     {"$F~$F~$F~$N++~$N--~$N += $V~$N -= $V~$N = $E~$N = $E~$N = $K~$N = $O~f = "
      "$T~$A.push($V)~$A.pop()~$A "
      "= []~$L~$L~$L~$L~$L~$B~$B~$B~$B~$B~s += \"x\"~s += $V~s = s.slice($K)~s = "
      "\"\\u{1F600}\"~m.clear()~assert($T)~bump($V)~log($V)",
      "m[$V] = 1~m.remove($V)~m.k.take()",
      "m.add($V)~m.delete($V)~m = new Set()~m = new Set($A)~m.add(1).add(2)"}},
    {'B',
     {"if ($T) { return }~$N = first($V)~for (let i = 0; i < 3; i++) { if ($T) { continue } $S "
      "}~if ($T) { $S }~if ($T) { $S } else { $S }~if ($N < $K + 3) { $N++ }~if ($V <= $N) { $N -= "
      "$V }~if ($N + $V <= 6) { $N += $V }~if ($A.length < 3) { $L }~{ let t = $N; $S; if (t $C "
      "$K) { $N = t } }~for (let i = 0; i < 3; i++) { $S }~for (let i = 0; i < 4; i++) { if ($T) { "
      "break } $S; $S }~{ let i = 0; do { $S; i++ } while (i < 2) }~while ($A.length > 2) { "
      "$A.shift() }",
      "for x in $A { $S }~for i in 0..3 { $S }~$N = switch $V { 0 => $V, 1..3 => $V, _ => $V "
      "}~$A.for_each(|| { $S })~loop { $S; if ($T) { break } $S; break }",
      "for (const x of [...$A]) { $S }~switch ($V) { case 0: $S; case 1: $S; break; default: $S "
      "}~[a, b = $K] = $A~out: for (let i = 0; i < 2; i++) { do { if ($T) continue out; $S } while "
      "(false) }~$A.map(x => { $S })~$N ||= $V"}},
    {'L',
     {"$A.shift()~$A.unshift(1, 2)~$A = $A~$A = [...$A, $V]~$A = $A.slice($V)~$A = $A.slice($K, "
      "$V)~$A = $A.concat($A)~$A.splice($K, 1)~$A.splice(0, 1, 5, 6)~$A[$V] = 1~$A.length = "
      "$V~$A.reverse()~$A.push($A)~$A[0].push(1)~$A = [$A]~grow($A)~$A = grow($A)~{ let t = $A; "
      "t.push(1) }~{ let t = $A; for (let i = 0; i < 3; i++) { t.push(1); t = $A } }",
      "$A = $A.filter(|x| { $S; $T })~$A = $A.filter(|x| x > 0)~$A.retain(|x| $T)~$A.drain(|x| "
      "$T)~$A += $V~$A += $A~$A.truncate($V)~$A.chop($V)~$A.insert(0, 1)~$A.pad(4, "
      "0)~$A.clear()~$A = m.keys()",
      "$A = $A.filter(x => { $S; return $T })~$A = $A.filter(x => x > 0)~$A.forEach((x, i, all) => "
      "{ if (i < 2) all.push(x) "
      "})~$A.reverse().push(1)~$A.valueOf().push(1)~[$A][0].push(1)~[].concat([$A], "
      "1)[0].push(1)~Array.of(0, $A)[1].push(1)~($T ? $A : $A).push(1)~$A.push(...$A)~$A.sort((x, "
      "y) => x - y)~$A = [...m]~Object.assign($A, [1, 2, 3])"}},
};

typedef struct {
  uint64_t random;
  bool javascript, has_parameter;
  gw_text text;
} author;

static const char *choice_for(author *a, char letter) {
  if (letter == 'P') return a->has_parameter ? "p" : "$K";
  size_t row = 0;
  while (grammar[row].letter != letter) row++;
  const char *own = grammar[row].choices[1 + a->javascript];
  const char *all = gw_format(test_arena, "%s%s%s", grammar[row].choices[0], *own ? "~" : "", own);
  for (uint32_t skip = gw_random_below(&a->random, count_of(all, "~") + 1); skip; skip--)
    all = strchr(all, '~') + 1;
  return gw_copy_span(test_arena, all, strcspn(all, "~"));
}

static void expand(author *a, const char *pattern) {
  for (; *pattern; pattern++)
    if (*pattern == '$')
      expand(a, choice_for(a, *++pattern));
    else
      gw_text_add_format(&a->text, "%c", *pattern);
}

static bool one_in(author *a, uint32_t count) { return !gw_random_below(&a->random, count); }

static void write_model(author *a, char name) {
  static const char *const domains[] = {"{\"type\": \"integer\", \"minimum\": 1, \"maximum\": 4}",
                                        "{\"type\": \"integer\", \"minimum\": -2, \"maximum\": 30}",
                                        "{\"type\": \"number\", \"minimum\": 0, \"maximum\": 1.5}",
                                        "{\"type\": \"string\", \"maxLength\": 2}",
                                        "[0, 2, 5]",
                                        "[1, [1, 2]]",
                                        "\"q\""};
  expand(a, a->javascript ? JS
                "INIT m = new Set(); o = {x: $K, y: 0}; w = {x: 0, y: 1}; global.o = {x: 2, y: 2}\n"
                          : RHAI
                "INIT m = #{}; o = #{x: $K, y: 0}; w = #{x: 0, y: 1}; global.o = #{x: 2, y: 2}\n");
  expand(a,
         "INIT a = $K; b = $K; most = $K; f = false; s = \"\"; q = []; r = [1, 2]; global.g = $K; "
         "global.a = $K\n"
         "INIT function full() { return a >= most } function bump(k) { b += k } function clamp(k) "
         "{ if (k > 4) { return 4 } return k } function grow(t) { t.push(1); return t }\n"
         "INIT key = \"x\"; function touch(t) { t.x += 1; return t } function first(k) { for (let "
         "i = 0; i < 4; i++) { if (i >= k) { return i } b++ } return k }\n");
  if (one_in(a, 8)) expand(a, "INIT $L\n");
  for (uint32_t i = 0, count = 2 + gw_random_below(&a->random, 3); i < count; i++) {
    int from = i == 1 || (i && one_in(a, 3)), to = !i || (i > 1 && one_in(a, 3));
    gw_text_add_format(&a->text, "v_%c%d -> v_%c%d : e_%c%u", name, from, name, to, name, i);
    a->has_parameter = one_in(a, 4);
    expand(a, one_in(a, 3) ? " [$G] / $S; $S\n" : one_in(a, 2) ? " [$G] / $S\n" : " / $S\n");
    if (a->has_parameter)
      gw_text_add_format(&a->text, "e_%c%u parameters {\"p\": %s}\n", name, i,
                         domains[gw_random_below(&a->random, GW_COUNT(domains))]);
    a->has_parameter = false;
  }
  gw_text_add_format(&a->text, "v_%c0 sharedState \"S\"\nv_%c1 actions [\"", name, name);
  expand(a, one_in(a, 4) ? "$N = $V + $K\"]\n" : "\"]\n");
}

static const char *random_model(uint64_t seed) {
  author a = {.random = seed, .javascript = seed % 2, .text.arena = test_arena};
  write_model(&a, 'A');
  expand(&a, "* -> v_A0 : e_In\n");
  if (one_in(&a, 5)) {
    a.javascript ^= one_in(&a, 3);
    expand(&a, "MODEL Other\n");
    write_model(&a, 'B');
  }
  return a.text.bytes;
}

static double measure_of(gw_value value) {
  gw_values parts;
  if (value.type == GW_STRING) return (double)strlen(gw_value_text(test_arena, value));
  if (gw_value_items(value, &parts)) return parts.count;
  if (gw_value_entries(value, &parts)) return parts.count / 2.0;
  return value.type == GW_FLOAT ? value.real : (double)value.integer;
}

/* Edges whose guards lie just within, and just beyond, what a run has seen at each vertex. */
static const char *probes_for(const search *s) {
  const gw_program *program = s->graph->program;
  gw_text text = {.arena = test_arena};
  for (uint32_t vertex = 0; vertex < 2; vertex++) {
    for (uint32_t slot = 0; slot < gw_program_slot_count(program); slot++) {
      const gw_slot_facts *variable = gw_slot_describe(program, slot);
      if (!variable->set_by_action || variable->model == 1) continue;
      bool has_fields = strchr("ow", *variable->name);
      double low = INFINITY, high = -INFINITY;
      for (uint32_t i = 0; i < s->states.count; i++) {
        if (s->states.items[i].position != vertex) continue;
        gw_value value = s->states.items[i].slots[slot];
        gw_values entries;
        if (has_fields && gw_value_entries(value, &entries) && entries.count)
          value = entries.items[1];
        low = fmin(low, measure_of(value));
        high = fmax(high, measure_of(value));
      }
      if (!(fabs(low) < 1e15 && fabs(high) < 1e15)) continue;
      const char *size = gw_program_dialect(program, 0) == GW_RHAI ? ".len()" : ".size";
      const char *x = gw_format(test_arena, "%s%s%s", variable->model == GW_NONE ? "global." : "",
                                variable->name,
                                strchr("qrs", *variable->name) ? ".length"
                                : has_fields                   ? ".x"
                                : *variable->name == 'm'       ? size
                                                               : "");
      const char *guards[] = {gw_format(test_arena, "%s >= %.17g", x, high),
                              gw_format(test_arena, "%s <= %.17g", x, low),
                              gw_format(test_arena, "!(%s <= %.17g)", x, high),
                              gw_format(test_arena, "%s < %.17g", x, low),
                              gw_format(test_arena, "!%s", x)};
      for (size_t i = 0; i < GW_COUNT(guards); i++)
        gw_text_add_format(&text, "v_A%u -> v_End : e_Probe%zu [%s]\n", vertex, text.length,
                           guards[i]);
    }
  }
  return gw_text_string(&text);
}

/* Enough variables and elements that the vertices must share their ranges. */
static const char *ballast(void) {
  enum { COUNT = 600 };
  gw_text text = {.arena = test_arena};
  for (unsigned i = 0; i < COUNT; i++)
    gw_text_add_format(&text, "v_Far%u -> v_End : e_Far%u [z%u] / z%u = 1\n", i, i, i, i);
  return text.bytes;
}

static bool can_start(const gw_graph *graph) {
  gw_error err;
  gw_data *fresh = graph->runnable ? gw_fresh_data(graph, NULL, &err) : NULL;
  gw_data_free(fresh);
  return fresh;
}

TEST(no_run_of_a_random_model_opens_a_guard_that_bounds_have_closed) {
  enum { STATES = 60 };
  unsigned rounds = test_rounds(1500, 60000), started = 0, with_interval[2] = {0};
  for (uint64_t seed = 0; seed < rounds; seed++) {
    gw_arena_reset(test_arena);
    const char *model = random_model(seed);
    const gw_graph *graph = sketch(model);
    if (!can_start(graph)) continue;
    started++;
    search first = run_model(graph, STATES);
    const char *own_end = strstr(model, "* -> ");
    model = gw_format(test_arena, "%.*s%s%s%s", (int)(own_end - model), model, probes_for(&first),
                      seed % 32 < 2 ? ballast() : "", own_end);
    graph = sketch(model);
    const char **proofs = proofs_for(graph, GW_WORK_SLICE, NULL);
    const bool *opened = run_model(graph, 2 * STATES).opened;
    bool has_interval = false;
    for (uint32_t i = 0; i < graph->element_count; i++) {
      if (!proofs[i]) continue;
      REQUIRE_THAT(!opened[i], "seed %u: %s\n%s", (unsigned)seed, proofs[i], model);
      has_interval |= strstr(proofs[i], "stays between") || strstr(proofs[i], "never goes");
    }
    with_interval[seed % 2] += has_interval;
  }
  CHECK(started > rounds * 9 / 10);
  CHECK(with_interval[0] > rounds / 5 && with_interval[1] > rounds / 5);
}
