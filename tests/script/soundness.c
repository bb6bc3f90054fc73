/* Seeded random programs, run on random slots, never contradict their facts. */
#include <math.h>

#include "graphwalker/random.h"
#include "scripts.h"

static uint64_t seed;
#define PICK(list) (list)[gw_random_below(&seed, GW_COUNT(list))]

/* In a pattern, V is a variable, K a constant, E an expression, S a statement, B one in a loop. */
static void expand(gw_text *out, const char *pattern, int depth) {
  static const char *const variables[] = {"a", "b", "c", "d", "global.a", "global.b", "t"};
  static const char *const constants[] = {"0", "1", "2", "3", "-1", "2.5", "null", "true", "'2'"};
  static const char *const leaves[] = {"V", "K", "(V < K)", "(V == K)", "(K >= V)", "(V > V)"};
  static const char *const expressions[] = {"!E",          "(E && E)", "(E || E)",  "(E ?? E)",
                                            "(E ? E : E)", "(E + E)",  "(E != E)",  "f(E)",
                                            "V++",         "(V = E)",  "[E, E][1]", "(V <= E)"};
  static const char *const steps[] = {"V++;", "V++;", "V += K;", "V = K;", "V--;", "V = E;"};
  static const char *const statements[] = {
      "if (E) {S} else {S}",
      "if (E) return E;",
      "S S",
      "for (let i = 0; i < 2; i++) {B B}",
      "f(E);",
      "E;",
      "{ let u = E; { let t = u; S S } }",
      "switch (E) { case 1: S case 2: if (E) break; default: S }",
      "V = [E]; V.push(E);",
      "[E, E].map(x => { if (E) return; V = x });",
      "assert(E, V);"};
  static const char *const in_loops[] = {"S", "if (E) break;", "if (E) continue;"};
  for (; *pattern; pattern++) {
    bool stops = depth <= 0 || gw_random_below(&seed, 2);
    const char *part = *pattern == 'V'   ? PICK(variables)
                       : *pattern == 'K' ? PICK(constants)
                       : *pattern == 'E' ? (stops ? PICK(leaves) : PICK(expressions))
                       : *pattern == 'S' ? (stops ? PICK(steps) : PICK(statements))
                       : *pattern == 'B' ? PICK(in_loops)
                                         : NULL;
    if (part)
      expand(out, part, depth - 1);
    else
      gw_text_add_char(out, *pattern);
  }
}

typedef struct {
  sample s;
  const char *sources[4];
  const gw_script *guard, *action;
  uint32_t slot; /* The one that is looked at. */
} trial;

static gw_value random_value(void) {
  if (!gw_random_below(&seed, 8)) return (gw_value){.type = GW_UNSET};
  return (gw_value){.type = GW_INTEGER, .integer = gw_random_below(&seed, 4)};
}

static void for_random_programs(void (*check)(trial *t)) {
  static const char *const patterns[] = {"?E", "S S", ":function f(t) { S return E } a"};
  seed = 1;
  for (unsigned round = 0; round < test_rounds(3000, 300000); round++) {
    trial t = {0};
    for (int i = 0; i < 3; i++) {
      gw_text text = {.arena = test_arena};
      gw_text_add(&text, round % 2 ? "3" : "");
      expand(&text, patterns[i], i == 2 ? 1 : 4);
      t.sources[i] = text.bytes;
    }
    t.s = sample_of(t.sources);
    t.guard = t.s.scripts.items[0];
    t.action = t.s.scripts.items[1];
    uint32_t count = gw_program_slot_count(t.s.program);
    for (t.slot = 0; t.slot < count; t.slot++) {
      for (uint32_t i = 0; i < count; i++) t.s.slots[i] = random_value();
      check(&t);
    }
    gw_arena_reset(test_arena);
  }
}

#define HOLDS(t, condition)                                                                        \
  REQUIRE_THAT(condition, "%s for slot %u of\n%s\n%s\n%s", #condition, (t)->slot, (t)->sources[0], \
               (t)->sources[1], (t)->sources[2])

static bool has(gw_indexes list, uint32_t slot) {
  for (uint32_t i = 0; i < list.count; i++)
    if (list.items[i] == slot) return true;
  return false;
}

/* Equal to the trial's slots in `kept` and in its own slot, and random elsewhere. */
static gw_value *scrambled(trial *t, gw_indexes kept) {
  gw_value *slots = copy_of_slots(&t->s, t->s.slots);
  for (uint32_t i = 0; i < gw_program_slot_count(t->s.program); i++)
    if (i != t->slot && !has(kept, i)) slots[i] = random_value();
  return slots;
}

static bool act(trial *t, gw_value *slots) {
  gw_error err;
  return gw_action_run(&t->s.machine, t->action, slots, &err);
}

/* 1 if open, 0 if closed, -1 if it fails. */
static int answer(trial *t, const gw_value *slots) {
  gw_error err;
  bool open;
  return gw_guard_test(&t->s.machine, t->guard, slots, &open, &err) ? open : -1;
}

static void check_guard(trial *t) {
  gw_value before = t->s.slots[t->slot];
  int open = answer(t, t->s.slots);
  double distance = gw_guard_distance(&t->s.machine, t->guard, t->s.slots);
  HOLDS(t, open == 1 ? distance == 0 : distance >= 1 && isfinite(distance));
  HOLDS(t, gw_value_same(before, t->s.slots[t->slot]));
  HOLDS(t, open == answer(t, scrambled(t, gw_script_describe(t->guard)->reads)));
}
TEST(a_guard_needs_only_its_reads_and_is_at_no_distance_only_if_open) {
  for_random_programs(check_guard);
}

static void check_action(trial *t) {
  const gw_script_facts *facts = gw_script_describe(t->action);
  gw_value *slots = t->s.slots, before = slots[t->slot], *other = scrambled(t, facts->reads);
  HOLDS(t, act(t, slots) == act(t, other) && gw_value_same(slots[t->slot], other[t->slot]));
  HOLDS(t, gw_value_same(before, slots[t->slot]) ||
               (has(facts->writes, t->slot) &&
                gw_slot_describe(t->s.program, t->slot)->set_by_action));
}
TEST(an_action_needs_only_its_reads_and_changes_only_its_writes) {
  for_random_programs(check_action);
}

static void check_inputs(trial *t) {
  gw_indexes all = {0};
  GW_PUSH(test_arena, &all, t->slot);
  for (uint32_t i = 0; i < all.count; i++) {
    gw_indexes inputs = gw_slot_describe(t->s.program, all.items[i])->inputs;
    for (uint32_t k = 0; k < inputs.count; k++)
      if (!has(all, inputs.items[k])) GW_PUSH(test_arena, &all, inputs.items[k]);
  }
  gw_value *slots = t->s.slots, *other = scrambled(t, all);
  if (act(t, slots) && act(t, other)) HOLDS(t, gw_value_same(slots[t->slot], other[t->slot]));
}
TEST(a_slot_depends_only_on_its_inputs_and_on_theirs) { for_random_programs(check_inputs); }

static double number(gw_value value) {
  return value.type == GW_FLOAT ? value.real : (double)value.integer;
}

static void check_one_way(trial *t) {
  gw_value *value = &t->s.slots[t->slot];
  if (!gw_slot_describe(t->s.program, t->slot)->one_way || value->type != GW_INTEGER) return;
  bool rose = false, fell = false;
  for (int step = 0; step < 6; step++) {
    gw_value *next = scrambled(t, (gw_indexes){0});
    if (!act(t, next) || next[t->slot].type == GW_STRING) continue;
    rose |= number(next[t->slot]) > number(*value);
    fell |= number(next[t->slot]) < number(*value);
    *value = next[t->slot];
  }
  HOLDS(t, !(rose && fell));
}
TEST(a_one_way_slot_never_turns_back) { for_random_programs(check_one_way); }

static void check_ceiling(trial *t) {
  int64_t ceiling;
  gw_value *low = t->s.slots;
  low[t->slot] = (gw_value){.type = GW_INTEGER};
  if (!gw_slot_ceiling(t->s.program, t->slot, low, &ceiling)) return;
  low[t->slot].integer = ceiling;
  gw_value *high = copy_of_slots(&t->s, low);
  high[t->slot].integer += 1 + gw_random_below(&seed, 4);
  for (int step = 0; step < 4; step++) {
    HOLDS(t, answer(t, low) == answer(t, high));
    bool done = act(t, low);
    HOLDS(t, done == act(t, high));
    if (!done) return;
  }
}
TEST(no_guard_can_tell_a_ceiling_from_what_is_above_it) { for_random_programs(check_ceiling); }
