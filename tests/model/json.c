/* JSON text in and out, exactly. */
#include "graphwalker/json.h"

#include <math.h>
#include <string.h>

#include "model/documents.h"
#include "support/test.h"

static cJSON *parsed(const char *text) {
  gw_error err;
  cJSON *json = gw_json_parse(test_arena, text, strlen(text), &err);
  REQUIRE_THAT(json, "%s: %s", text, err.message);
  return json;
}

/* The text is copied without its NUL, so that a read past the end shows. */
static const char *refusal(const char *text) {
  gw_error err;
  size_t length = strlen(text);
  if (gw_json_parse(test_arena, gw_copy(test_arena, text, length), length, &err)) return "accepted";
  return gw_copy_text(test_arena, err.message);
}

TEST(numbers_keep_their_text) {
  const char *text =
      "{\"a\":[1,18446744073709551615,\"2.0\",{\"b\":1.0}],\"c\":-7,\"d\":1e400,\"e\":-0,"
      "\"f\":2147483647,\"g\":0.10}";
  CHECK_TEXT(printed(parsed(text)), text);
  CHECK(cJSON_IsNumber(parsed("-2147483648")));
  CHECK(cJSON_IsRaw(parsed("2147483648")));
}

TEST(a_number_is_read_only_as_what_it_is) {
  uint64_t natural;
  int64_t integer;
  double real;
  CHECK(gw_json_to_unsigned(parsed("18446744073709551615"), &natural) && natural == UINT64_MAX);
  CHECK(!gw_json_to_unsigned(parsed("18446744073709551616"), &natural));
  CHECK(!gw_json_to_unsigned(parsed("-1"), &natural));
  CHECK(!gw_json_to_unsigned(parsed("1.0"), &natural));
  CHECK(!gw_json_to_unsigned(parsed("\"1\""), &natural));
  CHECK(gw_json_to_integer(parsed("-9223372036854775808"), &integer) && integer == INT64_MIN);
  CHECK(gw_json_to_integer(parsed("0"), &integer) && integer == 0);
  CHECK(!gw_json_to_integer(parsed("9223372036854775808"), &integer));
  CHECK(!gw_json_to_integer(NULL, &integer));
  CHECK(gw_json_to_double(parsed("25e-2"), &real) && real == 0.25);
  CHECK(!gw_json_to_double(parsed("1e400"), &real));
  CHECK(!gw_json_to_double(gw_json_raw("{}"), &real));
}

TEST(numbers_print_in_their_shortest_exact_form) {
  CHECK_TEXT(printed(gw_json_integer(INT64_MIN)), "-9223372036854775808");
  CHECK_TEXT(printed(gw_json_unsigned(UINT64_MAX)), "18446744073709551615");
  CHECK_TEXT(printed(gw_json_double(1)), "1.0");
  CHECK_TEXT(printed(gw_json_double(-0.1)), "-0.1");
  CHECK_TEXT(printed(gw_json_double(0.1 + 0.2)), "0.30000000000000004");
  CHECK_TEXT(printed(gw_json_double(1e300)), "1e+300");
  CHECK_TEXT(printed(gw_json_double(9007199254740994.0)), "9007199254740994.0");
  CHECK_TEXT(printed(gw_json_double(NAN)), "null");
}

TEST(members_are_found_by_their_exact_name) {
  const cJSON *object = parsed(" {\"Id\":1,\"id\":\"\\u00e5\\ud83d\\ude00å\"}\r\n");
  CHECK_TEXT(cJSON_GetStringValue(gw_json_get(object, "id")), "å😀å");
  CHECK(!gw_json_get(object, "ID"));
  CHECK(!gw_json_get(parsed("[1]"), "id"));
}

TEST(bad_text_is_refused_with_its_place_and_cause) {
  static const char *const cases[][2] = {
      {" ", "is empty"},
      {"{} x", "column 4: text after the end"},
      {"{}{}", "text after the end"},
      {"{\"å\":1,\n \"b\" 2}", "line 2, column 6"},
      {"[1,]", "column 3: a comma after the last item"},
      {"{\"a\":1,\r\n}", "line 1, column 7: a comma after the last item"},
      {"[1,,2]", "column 4: unexpected text"},
      {"{“a”:1}", "column 2: a curly quote"},
      {"[1,\xc2\xa0 2]", "column 4: a curly quote, no-break space"},
      {"{'a':1}", "column 2: a single quote"},
      {"```json\n{}\n```", "line 1, column 1: a backtick; remove the Markdown fence"},
      {"[1", "ends before"},
      {"\"a", "ends inside a string"},
      {"\"a\\", "unknown escape"},
      {"\"\\u12g4\"", "unknown escape"},
      {"\"a\\u0000\"", "\\u0000"},
      {"\"\\ud800\"", "unexpected text"},
      {"\"a\nb\"", "line break"},
      {"\"\xe5\"", "not UTF-8"},
      {"\"\xc0\x80\"", "not UTF-8"},
      {"\"\xed\xa0\x80\"", "not UTF-8"},
      {"\"\xf4\x90\x80\x80\"", "not UTF-8"},
      {"[01]", "malformed number"},
      {"[1.]", "malformed number"},
      {"-", "malformed number"},
      {"[\x01]", "control character"},
  };
  for (size_t i = 0; i < GW_COUNT(cases); i++) CHECK_CONTAINS(refusal(cases[i][0]), cases[i][1]);
}

TEST(nesting_is_bounded) {
  gw_text text = {.arena = test_arena};
  for (int i = 0; i < 2 * GW_JSON_MAX_DEPTH; i++)
    gw_text_add_char(&text, i < GW_JSON_MAX_DEPTH ? '[' : ']');
  CHECK_TEXT(refusal(text.bytes), "accepted");
  CHECK_CONTAINS(refusal(gw_format(test_arena, "[%s]", text.bytes)), "128 levels");
}
