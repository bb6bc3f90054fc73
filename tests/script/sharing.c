/* JavaScript's variables share objects from step to step, and no fact overlooks that. */
#include <string.h>

#include "graphwalker/random.h"
#include "scripts.h"

static void act(sample *s, uint32_t index, gw_value *slots) {
  gw_error err;
  REQUIRE_THAT(gw_action_run(&s->machine, s->scripts.items[index], slots, &err), "%s", err.message);
}

TEST(sharing_is_part_of_a_value_and_has_one_form) {
  sample s =
      SAMPLE("3b = a", "3b = [1]", "3c = a; b = c; c = null", "3:a = [1]; b = [1]; c = null");
  gw_value *shared = copy_of_slots(&s, s.slots), *again = copy_of_slots(&s, s.slots);
  uint32_t a = slot_named(&s, "a"), b = slot_named(&s, "b");
  act(&s, 0, shared);
  act(&s, 2, again);
  CHECK(!gw_value_same(shared[b], s.slots[b]));
  CHECK(gw_value_same(shared[b], again[b]) && gw_value_hash(shared[a]) == gw_value_hash(again[a]));
  act(&s, 1, shared);
  CHECK(gw_value_same(shared[a], s.slots[a]) && gw_value_same(shared[b], s.slots[b]));
}

/* The data of the JavaScript model after a script from the client, or the error. */
static const char *after_client(gw_data *data, const char *script) {
  gw_data_effect effect;
  gw_error err;
  if (gw_data_apply(data, &(gw_data_input){.model = 2, .script = script}, test_arena, &effect,
                    &err))
    return data_string(data, 2);
  return gw_copy_text(test_arena, err.message);
}

TEST(the_client_may_share_only_where_the_facts_stay_true) {
  sample s = SAMPLE("3:a = [1]; b = a; c = []");
  gw_data *data = gw_data_new(s.program);
  gw_error err;
  REQUIRE(gw_data_run(data, s.scripts, &err));
  CHECK_TEXT(after_client(data, "b.push(2)"), "a=[1, 2];b=[1, 2];c=[]");
  CHECK_CONTAINS(after_client(data, "c = a"), "would share an array");
  CHECK_TEXT(after_client(data, "c = structuredClone(a); x = []; y = x"),
             "a=[1, 2];b=[1, 2];c=[1, 2];x=[];y=[]");
  CHECK_TEXT(after_client(data, "y.push(3); c.pop()"), "a=[1, 2];b=[1, 2];c=[1];x=[3];y=[3]");
  gw_data_free(data);
}

TEST(rhai_takes_a_copy_of_what_javascript_shares) {
  sample s = SAMPLE("3:global.a = {z: null, k: 1}; b = global.a", "mine = global.a; global.a.k = 2",
                    "3b.k += 10; global.a.y = 0");
  gw_data *data = gw_data_new(s.program);
  gw_error err;
  REQUIRE(gw_data_run(data, s.scripts, &err));
  CHECK_CONTAINS(data_string(data, 0), "mine=#{\"k\": 1, \"z\": ()};");
  CHECK_TEXT(data_string(data, 2),
             "b={\"z\": null, \"k\": 11};global.a={\"k\": 2, \"z\": undefined, \"y\": 0}");
  gw_data_free(data);
}

TEST(an_argument_is_a_copy_that_variables_may_take_and_share) {
  gw_program *program = gw_program_new(test_arena, 1);
  gw_program_set_dialect(program, 0, GW_JAVASCRIPT);
  uint32_t user = gw_program_add_parameter(program, 0, "user");
  gw_program_allow_collections(program, user);
  gw_error err;
  const gw_script *keep = gw_program_add(program, 0, GW_ACTION, "all = [user]; last = user", &err);
  const gw_script *edit = gw_program_add(program, 0, GW_ACTION, "[user].forEach(u => u.n++)", &err);
  gw_program_link(program);
  gw_data *data = gw_data_new(program);
  gw_value value;
  REQUIRE(gw_value_from_json(test_arena, GW_JAVASCRIPT,
                             gw_json_parse(test_arena, "{\"n\":1}", 7, &err), &value, &err));
  gw_data_bind(data, user, value);
  CHECK(gw_data_run(data, (gw_scripts){&keep, 1, 0}, &err));
  CHECK(!gw_data_run(data, (gw_scripts){&edit, 1, 0}, &err));
  CHECK_CONTAINS(err.message, "the argument 'user' is a copy");
  gw_data_free(data);
}

/* In a pattern, A is an array of arrays, R one of its rows, N a number and S a statement. */
static void expand(gw_text *out, uint64_t *seed, const char *pattern, int depth) {
  enum { LEAVES = 3, CHOICES = 9 };
  static const char letters[] = "ARNS";
  static const char *const rules[][CHOICES] = {
      {"a", "b", "global.g", "[R, R]", "A.slice()", "A.filter(r => r[0] > N)", "same(A)",
       "[...A, R]", "[...new Map([[1, R]]).values()]"},
      {"x", "y", "z", "[N]", "(A[0] ?? R)", "(A.find(r => r.length > N) || R)", "({k: R}).k",
       "(N ? R : R)", "R.map(v => v + N)"},
      {"n", "m", "1", "R.length", "(R[0] ?? 0)", "A.indexOf(R)", "+(R === R)", "R.push(N)",
       "(N + N)"},
      {"n = N;", "R.push(N);", "x = R;", "y = R; m = N;", "a = A; S",
       "{ const r = R, q = r; q[0] = N; n = r[0]; S }",
       "for (const r of [...A]) if (N > 1) r.pop();", "put(A, R); S",
       "if (N > 1) { b = A } else { [z, y] = [R, R] }"}};
  for (; *pattern; pattern++) {
    const char *letter = strchr(letters, *pattern);
    if (letter)
      expand(out, seed,
             rules[letter - letters][gw_random_below(seed, depth > 0 ? CHOICES : LEAVES)],
             depth - 1);
    else
      gw_text_add_char(out, *pattern);
  }
}

static bool *closure_of_inputs(const sample *s, uint32_t slot) {
  bool *kept = GW_NEW(test_arena, bool, gw_program_slot_count(s->program));
  gw_indexes pending = {0};
  GW_PUSH(test_arena, &pending, slot);
  while (pending.count) {
    slot = pending.items[--pending.count];
    gw_indexes inputs = gw_slot_describe(s->program, slot)->inputs;
    for (uint32_t i = 0; !kept[slot] && i < inputs.count; i++)
      GW_PUSH(test_arena, &pending, inputs.items[i]);
    kept[slot] = true;
  }
  return kept;
}

TEST(a_slot_that_may_share_depends_only_on_its_inputs_and_on_theirs) {
  static const char *const patterns[] = {
      "3:a = [[1], [2, 3]]; b = [[]]; global.g = [[4]]; x = [0]; y = [5, 6]; z = []; n = 0; m = 2;"
      "function same(v) { return v } function put(all, row) { all.unshift(row) }",
      "3S S", "3S",
      "3:if (other) { a = [[7]]; b = [[2, 2], [1]]; global.g = []; x = [3, 1]; y = []; z = [9]; n "
      "= 3; m = 0 }"};
  uint64_t seed = 1;
  unsigned narrow = 0, rounds = test_rounds(1000, 100000);
  for (unsigned round = 0; round < rounds; round++) {
    const char *sources[GW_COUNT(patterns) + 1] = {0};
    for (size_t i = 0; i < GW_COUNT(patterns); i++) {
      gw_text text = {.arena = test_arena};
      expand(&text, &seed, patterns[i], 3);
      sources[i] = text.bytes;
    }
    sample s = sample_of(sources);
    uint32_t count = gw_program_slot_count(s.program);
    gw_value *others = copy_of_slots(&s, s.slots);
    others[slot_named(&s, "other")] = (gw_value){.type = GW_BOOLEAN, .integer = 1};
    act(&s, 3, others);
    for (uint32_t slot = 0; slot < count; slot++) {
      const bool *kept = closure_of_inputs(&s, slot);
      gw_value *whole = copy_of_slots(&s, s.slots), *mixed = copy_of_slots(&s, others);
      for (uint32_t i = 0; i < count; i++) mixed[i] = (kept[i] ? whole : others)[i];
      narrow += slot == slot_named(&s, "a") && !kept[slot_named(&s, "y")];
      for (uint32_t step = 0; step < 4; step++) {
        act(&s, 1 + step % 2, whole);
        act(&s, 1 + step % 2, mixed);
        REQUIRE_THAT(gw_value_same(whole[slot], mixed[slot]), "%s after\n%s\n%s",
                     gw_slot_describe(s.program, slot)->name, sources[1], sources[2]);
      }
    }
    gw_arena_reset(test_arena);
  }
  CHECK(narrow > rounds / 10); /* Facts that named every slot would pass too. */
}
