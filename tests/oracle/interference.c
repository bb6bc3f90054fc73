/* One greedy trial on models where opening one guard stands in the way of another. */
#include "oracle/drawing.h"

enum { TICKETS = 12, STATES = 4, KEYS = 16 };

static const char *state_of(uint32_t ticket, uint32_t state) {
  static const char *const names[STATES + 1] = {"new", "open", "held", "fixed", "closed"};
  return TEXT("n%u == \"%s\"", ticket, names[state]);
}

static const char *becomes(uint32_t ticket, uint32_t from, const char *state) {
  return TEXT("[%s] / n%u = \"%s\"", state_of(ticket, from), ticket, state);
}

/* One that is closed is always the earlier of the two, so closing them in order covers all. */
static const char *two_tickets(drawing *d) {
  uint32_t first = draw(d, TICKETS - 1), second = first + 1 + draw(d, TICKETS - 1 - first);
  const char *term = state_of(first, draw(d, STATES + 1));
  return TEXT("[%s && %s]", term, state_of(second, draw(d, STATES)));
}

/* Each goes round four states until it is closed for good. */
static void tickets(drawing *d) {
  static const char *const next[STATES] = {"open", "held", "fixed", "new"};
  set_up(d, TICKETS, "\"new\"");
  add_ring(d, "");
  for (uint32_t n = 0; n < TICKETS; n++) {
    for (uint32_t state = 0; state < STATES; state++) add_chord(d, becomes(n, state, next[state]));
    add_chord(d, becomes(n, 1, "closed"));
  }
  fill(d, two_tickets);
}

TEST(a_state_that_comes_round_again_is_told_from_one_that_does_not) {
  for (uint64_t seed = 1; seed <= 5; seed++)
    check_at_most(plan_drawn(tickets, 300, seed), UINT64_MAX, UINT64_MAX);
}

TEST(hundreds_of_edges_that_one_move_would_spoil_are_taken_leg_by_leg) {
  check_at_most(plan_drawn(tickets, 4000, 1), UINT64_MAX, 37000000);
}

/* A ticket can also be put off, and then goes back to the state that it was in. */
static void postponed_tickets(drawing *d) {
  tickets(d);
  for (uint32_t n = 0; n < TICKETS; n++) {
    gw_text_add_format(&d->lines, "\nINIT was%u = \"\"", n);
    add_chord(d, TEXT("[%s || %s] / was%u = n%u; n%u = \"later\"", state_of(n, 1), state_of(n, 2),
                      n, n, n));
    add_chord(d, TEXT("[n%u == \"later\"] / n%u = was%u; was%u = \"\"", n, n, n, n));
  }
}

TEST(so_is_one_that_another_variable_remembers) {
  check_at_most(plan_drawn(postponed_tickets, 300, 1), UINT64_MAX, UINT64_MAX);
}

static const char *two_phases(drawing *d) {
  uint32_t n = 1 + draw(d, TICKETS - 1), phase = draw(d, 6);
  return TEXT("[n%u == %u && n%u == 5]", n, phase, draw(d, n));
}

/* Each project moves on for good, by edges that differ only in the phase that they ask for. */
static void projects(drawing *d) {
  set_up(d, TICKETS, "0");
  add_ring(d, "");
  for (uint32_t n = 0; n < TICKETS; n++)
    for (uint32_t phase = 0; phase < 5; phase++)
      add_chord(d, TEXT("[n%u == %u && n%u < 9] / n%u++", n, phase, n ? n - 1 : n, n));
  fill(d, two_phases);
}

TEST(no_search_is_made_for_a_phase_that_has_passed) {
  check_at_most(plan_drawn(projects, 2000, 1), UINT64_MAX, 12000000);
}

static const char *giving_up(uint32_t key) { return TEXT("[n%u] / n%u = false; held--", key, key); }

/* Side rooms off a ring, which the walk needs a key to leave. It can hold three. The even keys hang
 * on the ring and the odd ones in rooms that need an even one, and each can be hung up again. */
static void key_ring(drawing *d) {
  uint32_t rooms = d->vertices / 2;
  set_up(d, KEYS, "false");
  gw_text_add(&d->lines, "\nINIT held = 0");
  d->vertices -= rooms;
  add_ring(d, "");
  for (uint32_t i = 0; i < rooms; i++) {
    uint32_t room = d->vertices + i, key = i < KEYS ? 2 * draw(d, KEYS / 2) : draw(d, KEYS);
    add_edge(d, draw(d, d->vertices), room, "");
    add_edge(d, room, draw(d, d->vertices), draw(d, 2) ? TEXT("[n%u]", key) : giving_up(key));
    add_edge(d, room, room, TEXT("[n%u]", draw(d, KEYS)));
    if (i >= KEYS) continue;
    uint32_t hook = i % 2 ? room : draw(d, d->vertices);
    add_edge(d, hook, hook, TEXT("[!n%u && held < 3] / n%u = true; held++", i, i));
    add_edge(d, hook, hook, giving_up(i));
  }
}

TEST(keys_are_fetched_with_few_hands) {
  for (uint64_t seed = 1; seed <= 10; seed++)
    check_at_most(plan_drawn(key_ring, 200, seed), UINT64_MAX, 35000000);
}

static const char *date_and_time(drawing *d) {
  uint32_t n = 1 + draw(d, 8), value = draw(d, 12);
  return TEXT("[n%u == %u && n0 == %u]", n, value, draw(d, 4));
}

/* Every step ticks n0. Each of the others is turned in one place. */
static void clock_and_dials(drawing *d) {
  const char *tick = "/ n0 = (n0 + 1) % 4";
  set_up(d, 9, "0");
  for (uint32_t i = 0; i < 2 * d->vertices; i++) add_edge(d, i / 2, i % d->vertices, tick);
  for (uint32_t n = 1; n <= 8; n++) add_chord(d, TEXT("/ n%u = (n%u + 1) %% 12", n, n));
  for (uint32_t i = 0; i < d->vertices / 10; i++) add_chord(d, date_and_time(d));
}

TEST(a_clock_is_met_by_a_slightly_longer_way) {
  check_at_most(plan_drawn(clock_and_dials, 2000, 1), 20000, 50000000);
}

enum { CHANNELS = 6 };

static const char *in_flight(uint32_t channel) {
  return TEXT("(n%u + 8 - n%u) %% 8", 2 * channel, 2 * channel + 1);
}

static const char *state_of_channel(drawing *d, uint32_t channel) {
  uint32_t sent = draw(d, 8);
  return TEXT("n%u == %u && %s == %u", 2 * channel, sent, in_flight(channel), draw(d, 5));
}

static const char *two_channels(drawing *d) {
  uint32_t channel = draw(d, CHANNELS);
  const char *first = state_of_channel(d, channel);
  return TEXT("[%s && %s]", first, state_of_channel(d, (channel + 1) % CHANNELS));
}

/* Each channel counts what it has sent and what was acknowledged, and has a window of four. */
static void sliding_windows(drawing *d) {
  set_up(d, 2 * CHANNELS, "0");
  add_ring(d, "");
  for (uint32_t channel = 0; channel < CHANNELS; channel++) {
    uint32_t sent = 2 * channel, acked = sent + 1;
    add_chord(d, TEXT("[%s < 4] / n%u = (n%u + 1) %% 8", in_flight(channel), sent, sent));
    add_chord(d, TEXT("[n%u != n%u] / n%u = (n%u + 1) %% 8", sent, acked, acked, acked));
    add_chord(d, TEXT("[%s == 4] / n%u = n%u", in_flight(channel), sent, acked));
  }
  fill(d, two_channels);
}

TEST(terms_that_pull_against_each_other_are_made_true_together) {
  check_at_most(plan_drawn(sliding_windows, 300, 1), UINT64_MAX, 20000000);
}

static const char *first_and_last_copy(drawing *d) {
  uint32_t n = 3 * draw(d, CHANNELS), value = draw(d, 9);
  return TEXT("[n%u == %u && n%u == %u]", n, value, n + 2, draw(d, 9));
}

/* In threes: a counter, its copy, and a copy of that. */
static void copies(drawing *d) {
  set_up(d, 3 * CHANNELS, "0");
  add_ring(d, "");
  for (uint32_t n = 0; n < 3 * CHANNELS; n++) {
    add_chord(d, n % 3 ? TEXT("/ n%u = n%u", n, n - 1) : TEXT("/ n%u = (n%u + 1) %% 9", n, n));
    add_chord(d, TEXT("/ n%u = 0", n));
  }
  fill(d, first_and_last_copy);
}

TEST(a_long_run_of_actions_is_found_without_a_search_of_the_graph) {
  check_at_most(plan_drawn(copies, 1000, 1), UINT64_MAX, UINT64_MAX);
}

TEST(what_is_fetched_for_a_later_guard_is_not_dropped_on_the_way_out) {
  planned made =
      first_trial(sketch("INIT key = false; seen = false\n* -> v_Hall : e_In"
                         "\nv_Hall -> v_Shed : e_Take / key = true\nv_Shed -> v_Lane : e_Walk"
                         "\nv_Lane -> v_Gate : e_Arrive / seen = true\nv_Gate -> v_Hall : e_Back"
                         "\nv_Shed -> v_Gate : e_Drop [seen] / key = false"
                         "\nv_Gate -> v_Yard : e_Jump\nv_Yard -> v_Yard : e_Unlock [key]"));
  CHECK_NUMBER(made.missed, 0);
}
