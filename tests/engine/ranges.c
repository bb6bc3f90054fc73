/* Each operator and each method of both libraries, on ranges and on values within them. */
#include <math.h>
#include <string.h>

#include "engine/graph/start.h"
#include "graphwalker/random.h"
#include "script/facts/ranges/range.h"
#include "script/library/library.h"
#include "sketch.h"

static const char *const samples[] = {
    [GW_RHAI] =
        "[(), #{}, #{k: 1, length: 2}, 9223372036854775807, 1.0, 1.0/0.0, -1.0/0.0, 0.0/0.0,",
    [GW_JAVASCRIPT] =
        "[null, undefined, {}, {k: 1, length: 2}, new Set([1, 2]), new Map([[1, 2]]), "
        "-0, 1e20, Infinity, -Infinity, NaN,"};
static const char common_samples[] =
    "true, false, 0, 0, 1, 1, 2, 3, 9, 10, -1, -2, -7, 0.5, -2.5, 0.3, 0.1 + 0.2, 1e-200, -1e-200, "
    "1e308, 1125899906842624, 9007199254740992, -9007199254740991, \"\", \"1\", \"abc\", \"k\", "
    "\"length\", \"len\", \"size\", \"a\\u{1F600}\", [], [], [1], [3, 1, 1, 2], [[1, 2], [3, 4]]]";

static bool holds(gw_range range, gw_value value, gw_dialect dialect) {
  gw_range exact = gw_range_of(value);
  if (range.kinds & K_OTHER && exact.kinds != K_UNSET) return true;
  if (value.type == GW_STRING) {
    for (uint32_t i = 0; dialect == GW_JAVASCRIPT && i < gw_count(value); i++)
      exact.low += (unsigned char)gw_bytes(value)[i] >= 0xf0; /* A pair of surrogates. */
    exact.high = exact.low;
  }
  if (exact.kinds == K_WHOLE) exact.kinds = K_NUMBER;
  if (exact.kinds == K_REAL && dialect == GW_JAVASCRIPT && value.real == trunc(value.real))
    exact.kinds = K_NUMBER;
  if (gw_is_number(value) && exact.kinds != K_NAN) exact.low = exact.high = gw_real(value);
  if (gw_is_absent(value) || exact.kinds == K_NAN) return range.kinds & exact.kinds;
  return range.kinds & exact.kinds && range.low <= exact.low && exact.high <= range.high;
}

/* A range that holds `value`, and often another sample of its type. */
static gw_range range_around(gw_value value, gw_values pool, uint64_t *random) {
  enum { TRIES = 8 };
  gw_value other = value;
  for (uint32_t tries = gw_random_below(random, TRIES); tries; tries--) {
    other = pool.items[gw_random_below(random, pool.count)];
    if (other.type == value.type) break;
    if (gw_random_below(random, TRIES)) other = value;
  }
  return gw_range_join(gw_range_of(value), gw_range_of(other));
}

/* Returns how often the action has run without failing. */
static unsigned compare_runs(gw_dialect dialect, const char *action) {
  const gw_graph *graph = sketch(gw_format(
      test_arena, "model dialect \"%s\"\nINIT pool = %s%s\n* -> v_A : e_Act / %s",
      dialect == GW_RHAI ? "rhai" : "javascript", samples[dialect], common_samples, action));
  if (!graph->runnable) return 0;
  gw_error err;
  gw_data *fresh = gw_fresh_data(graph, NULL, &err);
  REQUIRE_THAT(fresh, "%s", err.message);
  gw_values pool = {0};
  uint32_t count = gw_program_slot_count(graph->program), ran = 0;
  for (uint32_t slot = 0; !pool.count; slot++) gw_value_items(gw_data_slots(fresh)[slot], &pool);
  gw_scripts actions = graph->elements[element_named(graph, "e_Act")].actions;
  gw_value *values = GW_NEW(test_arena, gw_value, count);
  gw_range_machine ranges = {.slots = GW_NEW(test_arena, gw_range, count),
                             .place_of = gw_no_indexes(test_arena, count),
                             .fields = GW_NEW(test_arena, gw_range_fields, count)};
  uint64_t random = strlen(action);
  for (unsigned round = test_rounds(300, 2000); round; round--) {
    gw_text given = {.arena = test_arena};
    for (uint32_t slot = 0; slot < count; slot++) {
      const gw_slot_facts *variable = gw_slot_describe(graph->program, slot);
      bool is_drawn = variable->model != GW_NONE && strchr("abc", *variable->name);
      uint32_t sample = gw_random_below(&random, pool.count);
      values[slot] = is_drawn ? pool.items[sample] : gw_unset();
      ranges.slots[slot] =
          is_drawn ? range_around(values[slot], pool, &random) : gw_range_of(values[slot]);
      if (is_drawn) gw_text_add_format(&given, " %s = pool[%u]", variable->name, sample);
    }
    bool passes = gw_range_step(&ranges, NULL, actions);
    gw_machine machine = {.heap = test_arena};
    if (!gw_action_run(&machine, actions.items[0], values, &err)) continue;
    ran++;
    for (uint32_t slot = 0; slot < count; slot++)
      REQUIRE_THAT(passes && holds(ranges.slots[slot], values[slot], dialect),
                   "%s after `%s` in dialect %d with%s",
                   gw_slot_describe(graph->program, slot)->name, action, dialect,
                   gw_text_string(&given));
  }
  gw_arena_free(&ranges.scratch);
  gw_data_free(fresh);
  gw_arena_reset(test_arena);
  return ran;
}

static unsigned compare_calls(gw_dialect dialect, const char *name, int length) {
  static const char *const arguments[] = {"", "a", "a, b", "a, b, c", "a, b, c, c"};
  unsigned ran = 0;
  for (size_t i = 0; i < GW_COUNT(arguments) && *name != '@'; i++) {
    const char *rest =
        *name == '.' && *arguments[i] ? arguments[i] + strspn(arguments[i], "a, ") : arguments[i];
    bool is_new = !strncmp(name, "new:", 4);
    const char *start = is_new ? "new " : *name == '.' ? "a" : "";
    int skipped = is_new ? 4 : 0;
    for (int used = 0; used < 2 && (i || *name != '.'); used++)
      ran += compare_runs(dialect, gw_format(test_arena, "%s%s%.*s(%s)", used ? "x = " : "", start,
                                             length - skipped, name + skipped, rest));
  }
  return ran;
}

TEST(ranges_hold_what_each_method_gives_and_leaves) {
  static const struct {
    gw_dialect dialect;
    const gw_method *methods;
  } libraries[] = {{GW_RHAI, gw_rhai_collections},  {GW_RHAI, gw_rhai_strings},
                   {GW_RHAI, gw_rhai_numbers},      {GW_JAVASCRIPT, gw_js_arrays},
                   {GW_JAVASCRIPT, gw_js_keyed},    {GW_JAVASCRIPT, gw_js_strings},
                   {GW_JAVASCRIPT, gw_js_numbers},  {GW_JAVASCRIPT, gw_js_json},
                   {GW_JAVASCRIPT, gw_js_iteration}};
  for (size_t i = 0; i < GW_COUNT(libraries); i++) {
    unsigned ran = 0;
    for (const gw_method *method = libraries[i].methods; method->names; method++)
      if (*method->names)
        ran += compare_calls(libraries[i].dialect, method->names, (int)strcspn(method->names, " "));
    CHECK(ran);
  }
}

TEST(ranges_hold_what_each_operator_gives) {
  static const char *const patterns[] = {
      "x = a @ b", "x = (a @ b) ? 1 : 2", "if (a @ b) { x = a - b } else { x = b - a }",
      "if (a @ b) { x = a / b } else { x = c % a }", "if (a + c @ b) { x = c + a }"};
  static const char *const operators[] = {"+",   "-",   "*",  "/",  "%", "**", "&",
                                          "<<",  "<",   "<=", ">=", ">", "==", "!=",
                                          "===", "!==", "&&", "||", "??"};
  static const char *const others[] = {"x = -a",
                                       "x = +a",
                                       "x = !a",
                                       "x = ~a",
                                       "x = a++",
                                       "x = --a",
                                       "a += b",
                                       "x = a[b]",
                                       "x = a.length",
                                       "a[b] = c",
                                       "a.length = b",
                                       "a[b] += c",
                                       "x = a[b]++",
                                       "x = [a, b]",
                                       "x = [...a, b]",
                                       "x = a?.length",
                                       "x = a.filter(y => y)"};
  for (gw_dialect dialect = 0; dialect < GW_COUNT(samples); dialect++) {
    for (size_t i = 0; i < GW_COUNT(others); i++)
      CHECK_THAT(compare_runs(dialect, others[i]), "%s", others[i]);
    for (size_t i = 0; i < GW_COUNT(patterns) * GW_COUNT(operators); i++) {
      const char *pattern = patterns[i % GW_COUNT(patterns)], *gap = strchr(pattern, '@');
      CHECK(compare_runs(dialect, gw_format(test_arena, "%.*s%s%s", (int)(gap - pattern), pattern,
                                            operators[i / GW_COUNT(patterns)], gap + 1)));
    }
  }
}
