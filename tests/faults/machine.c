#include "machine.h"

#include "graphwalker/random.h"

machine draw_machine(uint64_t seed, bool has_data) {
  machine m = {.states = 2 + gw_random_below(&seed, MOST_STATES - 1)};
  for (unsigned state = 0; state < m.states; state++) {
    m.names[state] = !gw_random_below(&seed, 4);
    for (unsigned input = 0; input < INPUTS; input++) {
      machine_edge *edge = &m.edges[state][input];
      int output = (int)gw_random_below(&seed, 4) - 2;
      *edge = (machine_edge){gw_random_below(&seed, 6) > 0, gw_random_below(&seed, m.states),
                             .output = output < 0 ? output : COUNTER_VALUES + output};
      if (!has_data) continue;
      edge->guard = gw_random_below(&seed, 2) ? ALWAYS : IF_BELOW + gw_random_below(&seed, 2);
      edge->bound = 1 + (int)gw_random_below(&seed, COUNTER_VALUES - 1);
      edge->action = gw_random_below(&seed, 3);
    }
  }
  m.edges[0][0].exists = true;
  return m;
}

static void print_edge(gw_text *out, unsigned state, unsigned input, machine_edge edge) {
  gw_text_add_format(
      out,
      "{\"id\":\"e%u_%u\",\"name\":\"e_%u\",\"sourceVertexId\":\"s%u\",\"targetVertexId\":\"s%u\"",
      state, input, input, state, edge.target);
  if (edge.guard)
    gw_text_add_format(out, ",\"guard\":\"n %s %d\"",
                       edge.guard == IF_BELOW ? "<" : "==", edge.bound);
  if (edge.action)
    gw_text_add_format(out, ",\"actions\":[\"n = %s;\"]",
                       edge.action == COUNTS ? "(n + 1) % 4" : "0");
  if (edge.output == SHOWS_COUNTER) gw_text_add(out, ",\"expect\":\"n\"");
  if (edge.output >= 0) gw_text_add_format(out, ",\"expect\":\"%d\"", edge.output);
  gw_text_add(out, "}");
}

const gw_graph *graph_of_machine(const machine *m) {
  gw_text out = {.arena = test_arena};
  gw_text_add(&out,
              "{\"models\":[{\"name\":\"M\",\"startElementId\":\"s0\",\"actions\":[\"n = "
              "0;\"],\"vertices\":[");
  for (unsigned state = 0; state < m->states; state++)
    gw_text_add_format(&out, "%s{\"id\":\"s%u\",\"name\":\"v_%u\"}", state ? "," : "", state,
                       m->names[state]);
  gw_text_add(&out, "],\"edges\":[");
  for (unsigned arc = 0; arc < m->states * INPUTS; arc++) {
    machine_edge edge = m->edges[arc / INPUTS][arc % INPUTS];
    if (edge.exists && arc) gw_text_add(&out, ",");
    if (edge.exists) print_edge(&out, arc / INPUTS, arc % INPUTS, edge);
  }
  gw_text_add(&out, "]}]}");
  return graph_of_json(gw_text_string(&out));
}

void add_to_test(machine_test *test, const gw_graph *graph, uint32_t element, bool restarts) {
  if (restarts) GW_PUSH(test_arena, test, RESTART);
  if (graph->elements[element].kind == GW_EDGE)
    GW_PUSH(test_arena, test, (uint32_t)(graph->elements[element].written->name[2] - '0'));
}

static machine_edge *add_mutant(machine_mutants *mutants, const machine *m, unsigned arc,
                                bool is_of_guard) {
  GW_PUSH(test_arena, mutants, (machine_mutant){*m, is_of_guard});
  return &mutants->items[mutants->count - 1].changed.edges[arc / INPUTS][arc % INPUTS];
}

machine_mutants mutants_of_machine(const machine *m) {
  machine_mutants mutants = {0};
  for (unsigned arc = 0; arc < m->states * INPUTS; arc++) {
    machine_edge edge = m->edges[arc / INPUTS][arc % INPUTS];
    if (!edge.exists) continue;
    add_mutant(&mutants, m, arc, false)->output = 99;
    for (unsigned target = 0; target < m->states; target++)
      if (target != edge.target) add_mutant(&mutants, m, arc, false)->target = target;
    if (edge.guard) add_mutant(&mutants, m, arc, true)->bound++;
    if (edge.guard) add_mutant(&mutants, m, arc, true)->bound--;
    if (edge.action) add_mutant(&mutants, m, arc, false)->action = KEEPS;
  }
  return mutants;
}

typedef struct {
  unsigned state;
  int counter;
} place;

static bool is_open(const machine *m, place at, unsigned input) {
  machine_edge edge = m->edges[at.state][input];
  return edge.exists && (!edge.guard || (edge.guard == IF_BELOW ? at.counter < edge.bound
                                                                : at.counter == edge.bound));
}

static int take(const machine *m, place *at, unsigned input) {
  machine_edge edge = m->edges[at->state][input];
  at->state = edge.target;
  if (edge.action) at->counter = edge.action == COUNTS ? (at->counter + 1) % COUNTER_VALUES : 0;
  return edge.output == SHOWS_COUNTER ? at->counter : edge.output;
}

typedef struct {
  const machine *right, *wrong;
  bool sees_open;
  place of_right, of_wrong;
} comparison;

static bool opens_wrongly(const comparison *c) {
  for (unsigned input = 0; c->sees_open && input < INPUTS; input++)
    if (is_open(c->wrong, c->of_wrong, input) && !is_open(c->right, c->of_right, input))
      return true;
  return false;
}

static bool step_differs(comparison *c, unsigned input) {
  if (!is_open(c->wrong, c->of_wrong, input)) return true;
  int right = take(c->right, &c->of_right, input), wrong = take(c->wrong, &c->of_wrong, input);
  return (right != wrong && right != SHOWS_NOTHING && wrong != SHOWS_NOTHING) ||
         c->right->names[c->of_right.state] != c->wrong->names[c->of_wrong.state] ||
         opens_wrongly(c);
}

bool test_notices(const machine *right, const machine *wrong, machine_test test, bool sees_open) {
  const comparison fresh = {right, wrong, .sees_open = sees_open};
  comparison c = fresh;
  bool noticed = opens_wrongly(&c);
  for (uint32_t i = 0; i < test.count && !noticed; i++) {
    if (test.items[i] == RESTART) {
      c = fresh;
      continue;
    }
    REQUIRE(is_open(right, c.of_right, test.items[i]));
    noticed = step_differs(&c, test.items[i]);
  }
  return noticed;
}

typedef bool visited_places[MOST_STATES][COUNTER_VALUES][MOST_STATES][COUNTER_VALUES];

static bool differs_from(comparison c, visited_places visited) {
  bool *was_here =
      &visited[c.of_right.state][c.of_right.counter][c.of_wrong.state][c.of_wrong.counter];
  if (*was_here) return false;
  *was_here = true;
  for (unsigned input = 0; input < INPUTS; input++) {
    comparison next = c;
    if (is_open(c.right, c.of_right, input) &&
        (step_differs(&next, input) || differs_from(next, visited)))
      return true;
  }
  return false;
}

bool some_test_notices(const machine *right, const machine *wrong, bool sees_open) {
  comparison c = {right, wrong, .sees_open = sees_open};
  visited_places visited = {0};
  return opens_wrongly(&c) || differs_from(c, visited);
}
