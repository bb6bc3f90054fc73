/* The tool table: what rows accept, what they publish, and what all tools together may cost. */
#include <string.h>

#include "mcp/dispatch.h"
#include "mcp/registry.h"
#include "mcp/schema.h"
#include "support/client.h"

static const char *const colours[] = {"red", "green", NULL};
static const gw_field point[] = {GW_FIELD("x", I32, REQUIRED, NULL), {0}};
static const gw_field extras[] = {
    GW_FIELD("tags", STRINGS, OPTIONAL, NULL), GW_FIELD("weight", NUMBER, PATCH, NULL), {0}};
static const gw_field input[] = {GW_FIELD("id", STRING, REQUIRED, "Which."),
                                 GW_FIELD("seed", U64, OPTIONAL, NULL),
                                 GW_FIELD("fail", BOOL, OPTIONAL, NULL),
                                 GW_FIELD("colour", STRING, OPTIONAL, NULL, .choices = colours),
                                 GW_FIELD("points", OBJECTS, OPTIONAL, NULL, .fields = point),
                                 GW_GROUP(extras),
                                 {0}};
static const gw_field output[] = {GW_FIELD("seed", U64, REQUIRED, NULL), {0}};
static const gw_field details[] = {GW_FIELD("reason", STRING, SOMETIMES, NULL), {0}};

static bool echo(gw_call *call, const cJSON *args, gw_error *err) {
  gw_json_add(call->result, "seed", gw_json_unsigned(gw_arg_u64(args, "seed", 5)));
  gw_json_add(call->details, "reason", gw_json_string("asked"));
  return !gw_arg_bool(args, "fail", false) || gw_fail(err, GW_INVALID_DATA, "no");
}

static const gw_tool tool = {"echo", "Echoes.", input, output, details, GW_TOOL_READS, echo};

static cJSON *parse(const char *text) {
  char *json = gw_copy_text(test_arena, text);
  for (char *quote = json; (quote = strchr(quote, '\''));) *quote = '"';
  gw_error err;
  cJSON *parsed = gw_json_parse(test_arena, json, strlen(json), &err);
  REQUIRE_THAT(parsed, "%s", err.message);
  return parsed;
}

static cJSON *call_echo(const char *args) {
  gw_text out = {.arena = test_arena};
  gw_text_add_char(&out, '{');
  gw_dispatch((gw_service){0}, &tool, parse(args), &out);
  gw_text_add_char(&out, '}');
  gw_error err;
  return json_at(gw_json_parse(test_arena, out.bytes, out.length, &err), "structuredContent");
}

TEST(a_missing_or_mistyped_argument_is_named) {
  static const char *const cases[][2] = {
      {"{}", "argument 'id' is missing; give a string"},
      {"{'ID':'a'}", "there is no argument 'ID'; did you mean 'id'?"},
      {"{'id':null}", "argument 'id' must be a string, not null"},
      {"{'id':'a','seed':1.5}",
       "'seed' must be an integer from 0 to 18446744073709551615, not 1.5"},
      {"{'id':'a','seed':'one'}", "not \"one\""},
      {"{'id':'a','seed':-1}", "not -1"},
      {"{'id':'a','seed':18446744073709551616}", "not 18446744073709551616"},
      {"{'id':'a','fail':1}", "'fail' must be true or false, not 1"},
      {"{'id':'a','colour':'Red'}", "must be one of \"red\", \"green\", not \"Red\""},
      {"{'id':'a','tags':'t'}", "'tags' must be an array of strings"},
      {"{'id':'a','tags':['t',{}]}", "'tags[1]' must be a string, not an object"},
      {"{'id':'a','weight':[1]}", "'weight' must be a number, not an array"},
      {"{'id':'a','weight':1e999}", "'weight' must be a number"},
      {"{'id':'a','points':[{'x':1},{}]}", "'points[1].x' is missing"},
      {"{'id':'a','points':[{'x':2147483648}]}",
       "'points[0].x' must be an integer from -2147483648"}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    cJSON *failure = call_echo(cases[i][0]);
    CHECK_TEXT(text_at(failure, "code"), "invalid_input");
    CHECK_CONTAINS(text_at(failure, "message"), cases[i][1]);
  }
}

TEST(an_optional_argument_may_be_null_and_a_large_one_stays_exact) {
  CHECK_TEXT(text_at(call_echo("{'id':'','seed':null,'colour':null,'weight':null}"), ""),
             "{'seed':5}");
  CHECK_TEXT(text_at(call_echo("{'id':'','seed':18446744073709551615}"), "seed"),
             "18446744073709551615");
}

TEST(a_failure_has_its_details_and_none_of_the_result) {
  CHECK_TEXT(text_at(call_echo("{'id':'a','fail':true}"), ""),
             "{'code':'invalid_data','message':'no','reason':'asked'}");
}

TEST(unknown_arguments_are_named_but_only_the_first_few) {
  CHECK_TEXT(text_at(call_echo("{'key':'a'}"), "warnings.0"),
             "unknown argument 'key' was ignored; known arguments: id, seed, fail, colour, points, "
             "tags, weight");
  cJSON *result =
      call_echo("{'id':'','a':1,'b':1,'c':1,'d':1,'e':1,'f':1,'g':1,'h':1,'i':1,'j':1}");
  CHECK_NUMBER(cJSON_GetArraySize(json_at(result, "warnings")), 9);
  CHECK_TEXT(text_at(result, "warnings.8"), "more unknown arguments were ignored");
}

TEST(arguments_inside_another_tools_are_named_with_their_place) {
  gw_call call = {.arena = test_arena};
  gw_error err;
  CHECK(!gw_args_check(&call, point, parse("{'y':1}"), "operations[3]", &err));
  CHECK_CONTAINS(err.message, "'operations[3].x' is missing");
  CHECK_CONTAINS(call.warnings.items[0], "'operations[3].y'");
}

TEST(a_patch_tells_absent_from_null) {
  const cJSON *args = parse("{'weight':null}");
  CHECK(gw_arg_patches(args, "weight") && !gw_arg(args, "weight"));
  CHECK(!gw_arg_patches(args, "tags"));
}

static const char *page_of(const char *args, uint64_t total) {
  gw_call call = {.arena = test_arena, .result = cJSON_CreateObject()};
  gw_call_end_page(&call, gw_arg_page(parse(args), 50), total);
  return text_at(call.result, "");
}

TEST(a_page_says_where_the_next_begins) {
  CHECK_TEXT(page_of("{}", 51), "{'total':51,'next_offset':50}");
  CHECK_TEXT(page_of("{'limit':0}", 51), "{'total':51,'next_offset':50}");
  CHECK_TEXT(page_of("{'offset':50,'limit':10}", 60), "{'total':60,'next_offset':null}");
  CHECK_TEXT(page_of("{'offset':4294967296,'limit':18446744073709551615}", 9),
             "{'total':9,'next_offset':null}");
}

TEST(the_schemas_say_what_the_rows_say) {
  cJSON *described = gw_tool_describe(test_arena, &tool);
  CHECK_TEXT(text_at(described, "inputSchema"),
             "{'type':'object','properties':{"
             "'id':{'type':'string','description':'Which.'},"
             "'seed':{'type':'integer','minimum':0},"
             "'fail':{'type':'boolean'},"
             "'colour':{'type':'string','enum':['red','green']},"
             "'points':{'type':'array','items':"
             "{'type':'object','properties':{'x':{'type':'integer'}},'required':['x']}},"
             "'tags':{'type':'array','items':{'type':'string'}},"
             "'weight':{'type':'number','description':'0 to 1.'}},'required':['id']}");
  CHECK_TEXT(text_at(described, "outputSchema.anyOf"),
             "[{'required':['seed']},{'required':['code','message']}]");
  CHECK_TEXT(text_at(described, "outputSchema.properties.reason"), "{'type':'string'}");
}

TEST(tools_are_listed_by_name_within_an_agents_budget) {
  size_t bytes = 0;
  const char *previous = "";
  for (const cJSON *listed = gw_tools_list(test_arena, false)->child; listed;
       listed = listed->next) {
    const char *name = text_at(listed, "name");
    CHECK_THAT(strcmp(previous, name) < 0, "%s comes after %s", name, previous);
    previous = name;
    bytes += strlen(name) + strlen(text_at(listed, "description")) +
             strlen(text_at(listed, "inputSchema"));
  }
  CHECK_THAT(bytes < 32000, "names, descriptions and input schemas take %zu bytes", bytes);
}
