/* The variables of a live execution. */
#include <string.h>

#include "script/live_data.h"
#include "scripts.h"

static gw_error err;
static gw_data_effect effect;

static bool apply(gw_data *data, uint32_t model, const char *values, const char *script) {
  const cJSON *json = values ? gw_json_parse(test_arena, values, strlen(values), &err) : NULL;
  return gw_data_apply(data, &(gw_data_input){model, json, script}, test_arena, &effect, &err);
}

static bool run(gw_data *data, const sample *s, uint32_t first, uint32_t count) {
  return gw_data_run(data, (gw_scripts){s->scripts.items + first, count, 0}, &err);
}

TEST(each_model_has_its_own_variables_and_shares_the_globals) {
  sample s = SAMPLE("count = 2; global.total = 3", "2count = 9; global.total += count; t = total");
  gw_data *data = gw_data_new(s.program);
  CHECK(run(data, &s, 0, 2));
  CHECK_TEXT(data_string(data, 0), "count=2;global.total=12");
  CHECK_TEXT(data_string(data, 1), "count=9;t=12;global.total=12");
  gw_variables seen = gw_data_variables(data, 0, test_arena);
  CHECK(seen.count == 2 && seen.items[1].global && seen.items[1].value.integer == 12);
  gw_data_free(data);
}

TEST(a_failure_undoes_everything_and_only_a_change_is_a_new_version) {
  sample s = SAMPLE("a = [1]", "a.push(2); b = 1", "c = 1 / 0");
  gw_data *data = gw_data_new(s.program);
  CHECK(run(data, &s, 0, 1));
  uint64_t version = gw_data_version(data);
  CHECK(!run(data, &s, 1, 2));
  CHECK(!apply(data, 0, "{\"a\":1,\"new\":2}", "other = 1; nothing()"));
  CHECK(!apply(data, 0, "{\"a\":1,\"a b\":2}", NULL));
  CHECK_CONTAINS(err.message, "'a b' cannot name a variable");
  CHECK(run(data, &s, 0, 1) && apply(data, 0, NULL, "a.push(1); a.pop()"));
  CHECK_TEXT(data_string(data, 0), "a=[1]");
  CHECK_NUMBER(gw_data_version(data), version);
  CHECK(apply(data, 0, NULL, "b = null") && gw_data_version(data) > version);
  gw_data_free(data);
}

TEST(the_client_cannot_copy_a_name_that_was_never_assigned) {
  sample s = SAMPLE("later = 1");
  gw_data *data = gw_data_new(s.program);
  const char *mistakes[] = {"user = bob", "bob", "n = 1; let a = b = bob;", "n = 1, m = later"};
  for (size_t i = 0; i < GW_COUNT(mistakes); i++) {
    CHECK(!apply(data, 0, NULL, mistakes[i]));
    CHECK_CONTAINS(err.message, "is not set; if it is text, put it in quotes");
  }
  CHECK_CONTAINS(err.message, "line 1, column 12: 'later'");
  CHECK(apply(data, 0, "{\"global.g\":1}", "a = null; b = a; c = g; if (bob) d = bob"));
  CHECK(apply(data, 0, NULL, "e = b; f = bob ?? 2"));
  CHECK_TEXT(data_string(data, 0), "a=;b=;c=1;e=;f=2;global.g=1");
  gw_data_free(data);
}

TEST(the_client_brings_values_names_and_calls_to_the_model) {
  sample s = SAMPLE("function twice(x) { return 2 * x }", "?n > 0");
  gw_data *data = gw_data_new(s.program);
  CHECK(apply(data, 0, "{\"n\":9007199254740993,\"m\":{\"k\":[1.0,null,\"s\"]},\"global.n\":true}",
              "!absent; z = twice(2)"));
  CHECK(effect.changed.count == 2 && effect.changed.items[0] == slot_named(&s, "n"));
  CHECK(effect.unread.count == 1 && !strcmp(effect.unread.items[0], "m"));
  CHECK(apply(data, GW_NONE, NULL, "g = 'a;b'"));
  CHECK(!apply(data, 1, NULL, "z = twice(2)"));
  gw_text json = {.arena = test_arena};
  gw_json_print(&json, gw_data_to_json(data, 0));
  CHECK_TEXT(json.bytes,
             "{\"n\":9007199254740993,\"m\":{\"k\":[1.0,null,\"s\"]},\"z\":4,"
             "\"global.n\":true,\"global.g\":\"a;b\"}");
  gw_data_free(data);
}

TEST(the_object_global_holds_globals) {
  sample s = SAMPLE("n = 0", "?global.role == 'admin'");
  gw_data *data = gw_data_new(s.program);
  CHECK(apply(data, 0, "{\"global\":{\"role\":\"admin\"},\"n\":1}", NULL));
  CHECK_NUMBER(effect.unread.count, 1);
  CHECK_TEXT(data_string(data, 0), "n=1;global.role=admin");
  gw_data_free(data);
}

TEST(long_runs_and_many_client_scripts_take_no_more_memory) {
  sample s = SAMPLE("n = 0", "s = 'x' + n++; a = [s, #{s}]");
  gw_data *data = gw_data_new(s.program);
  bool done = run(data, &s, 0, 1);
  for (unsigned i = 0; i < 10000; i++)
    done &= run(data, &s, 1, 1) &&
            apply(data, 0, NULL, gw_format(test_arena, "fn f%u() {} t = x%u ?? 'text'", i, i));
  CHECK(done && data->heap.used + data->arena.used < 20000);
  CHECK_TEXT(data_string(data, 0), "n=10000;s=x9999;a=[\"x9999\", #{\"s\": \"x9999\"}];t=text");
  gw_data_free(data);
}

TEST(data_that_doubles_step_by_step_meets_a_limit) {
  sample s = SAMPLE("a = [a, a]");
  gw_data *data = gw_data_new(s.program);
  for (unsigned steps = 0; steps < 30 && run(data, &s, 0, 1); steps++) continue;
  CHECK_CONTAINS(err.message, "limit of 4 MiB");
  CHECK(!apply(data, 0, NULL, "b = c = d = e = f = g = h = i = j = a"));
  CHECK_CONTAINS(err.message, "limit of 32 MiB");
  gw_data_free(data);
}

TEST(saved_data_loads_by_name_and_damage_changes_nothing) {
  sample first = SAMPLE("b = -5; a = [1.5, {k: 'v'}, null, true]; global.g = ''", "2x = null");
  sample second = SAMPLE("?x + a");
  gw_data *saved = gw_data_new(first.program), *loaded = gw_data_new(second.program);
  CHECK(run(saved, &first, 0, 2));
  gw_text bytes = {.arena = test_arena};
  gw_data_save(saved, &bytes);
  for (size_t i = 0; i < bytes.length * 256; i++) {
    unsigned char *copy = gw_copy(test_arena, bytes.bytes, bytes.length);
    copy[i / 256] = (unsigned char)i;
    const char *before = data_string(loaded, 0);
    if (!gw_data_load(loaded, &(gw_reader){copy, bytes.length, false}))
      CHECK_TEXT(data_string(loaded, 0), before);
  }
  for (size_t size = 0; size <= bytes.length; size++)
    CHECK_NUMBER(gw_data_load(loaded, &(gw_reader){(unsigned char *)bytes.bytes, size, false}),
                 size == bytes.length);
  for (uint32_t model = 0; model < 2; model++)
    CHECK_TEXT(data_string(loaded, model), data_string(saved, model));
  gw_value a = gw_data_slots(saved)[slot_named(&first, "a")];
  gw_value b = gw_data_slots(loaded)[slot_named(&second, "a")];
  CHECK(gw_value_same(a, b) && gw_value_hash(a) == gw_value_hash(b));
  gw_data_free(saved);
  gw_data_free(loaded);
}
