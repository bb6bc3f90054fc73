/* Shrinking walks with arguments, against planted faults whose simplest case is known. */
#include <string.h>

#include "data/models.h"

/* Whether the last of `edges` fails, on a system that has done just those since it was fresh. */
typedef bool planted_fault(const cJSON *edges, const cJSON *last);

/* A fault shows as a wrong result where one is expected. Every step of a candidate must be legal.
 */
static bool fails(client *server, const char *run, planted_fault *fault) {
  cJSON *edges = cJSON_CreateArray();
  for (cJSON *reply; json_at(reply = step(server, run, ""), "element.step");) {
    cJSON *element = cJSON_DetachItemFromObject(reply, "element");
    if (json_at(element, "reset")) edges = cJSON_CreateArray();
    if (strcmp(text_at(element, "kind"), "edge") != 0) continue;
    cJSON_AddItemToArray(edges, element);
    if (!fault(edges, element)) continue;
    if (json_at(element, "expected"))
      CHECK_TEXT(text_at(step(server, run, ",'observed':'wrong'"), "code"), "execution_halted");
    else
      CALL(server, "report_failure", "{'execution_id':'%s','message':'after %d'}", run,
           cJSON_GetArraySize(edges));
    return true;
  }
  CHECK_TEXT(text_at(status(server, run, ""), "status"), "completed");
  return false;
}

static const cJSON *shrink_fully(client *server, const char *run, planted_fault *fault) {
  for (;;) {
    const cJSON *reply = CALL(server, "shrink_failure", "{'execution_id':'%s'}", run);
    if (!json_at(reply, "execution_id")) return reply;
    fails(server, text_at(reply, "execution_id"), fault);
  }
}

static const char *start_at_random(client *server, const char *model, unsigned seed,
                                   const char *more) {
  return start(
      server, model,
      gw_format(test_arena, ",'generator':'random(length(20000))','seed':%u%s", seed, more));
}

static void check_shrinks(const char *model, planted_fault *fault, const char *simplest,
                          int64_t most_reruns) {
  client *server = client_start(NULL);
  for (unsigned seed = 1; seed <= test_rounds(3, 40); seed++) {
    const char *run = start_at_random(server, model, seed, "");
    REQUIRE(fails(server, run, fault));
    const cJSON *result = shrink_fully(server, run, fault);
    CHECK_TEXT(edges_text(json_at(result, "path")), simplest);
    CHECK_TEXT(text_at(result, "minimal"), "true");
    CHECK_THAT(number_at(result, "reruns") <= most_reruns, "%s reruns for %s",
               text_at(result, "reruns"), simplest);
    CHECK(fails(server,
                start(server, model,
                      gw_format(test_arena, ",'case':%s", json_text(json_at(result, "case")))),
                fault));
  }
  client_close(server);
}

static bool is_edge(const cJSON *edge, const char *name) {
  return strcmp(text_at(edge, "name"), name) == 0;
}

static double number_of(const cJSON *edge) {
  double number = 0;
  gw_json_to_double(json_at(edge, "arguments.n"), &number);
  return number;
}

/* e_Set has the parameter `n`, and e_Other is noise. */
static const char *setter(const char *domain, const char *guard) {
  return model_with(
      "", gw_format(test_arena,
                    LOOP("e_Set", "'parameters':{'n':%s},'guard':'%s','expect':'n'") "," LOOP(
                        "e_Other", "'parameters':{'m':[1,2,3]}"),
                    domain, guard));
}

static bool from_613(const cJSON *edges, const cJSON *last) {
  return edges && number_of(last) >= 613;
}
static bool below_minus_40(const cJSON *edges, const cJSON *last) {
  return edges && number_of(last) < -40;
}

TEST(a_number_shrinks_to_the_least_that_fails_in_few_reruns) {
  check_shrinks(setter(INTEGER(1, 1000), "true"), from_613, "e_Set{'n':613}", 30);
  check_shrinks(setter(INTEGER(1, 1000000), "true"), from_613, "e_Set{'n':613}", 30);
  check_shrinks(setter("{'type':'integer'}", "true"), from_613, "e_Set{'n':613}", 30);
  check_shrinks(setter("{'type':'number','minimum':0.5,'maximum':1e6}", "true"), from_613,
                "e_Set{'n':613}", 30);
  check_shrinks(setter("{'type':'integer'}", "true"), below_minus_40, "e_Set{'n':-41}", 30);
  check_shrinks(setter(INTEGER(0, 100000), "n % 7 == 0"), from_613, "e_Set{'n':616}", 30);
  check_shrinks(setter("[5,700,9,800,900]", "true"), from_613, "e_Set{'n':700}", 10);
}

static bool has_a_bracket(const cJSON *edges, const cJSON *last) {
  return edges && strchr(text_at(last, "arguments.n"), '<');
}

static bool is_long(const cJSON *edges, const cJSON *last) {
  unsigned characters = 0;
  for (const char *byte = text_at(last, "arguments.n"); *byte; byte++)
    characters += (*byte & 0xc0) != 0x80;
  return edges && is_edge(last, "e_Set") && characters > 4;
}

TEST(a_string_loses_both_ends_and_then_its_odd_letters) {
  check_shrinks(setter("{'type':'string','maxLength':60}", "true"), has_a_bracket, "e_Set{'n':'<'}",
                30);
  check_shrinks(setter("{'type':'string','maxLength':60}", "true"), is_long, "e_Set{'n':'aaaaa'}",
                30);
}

static bool sum_reaches_90(const cJSON *edges, const cJSON *last) {
  double sum = 0;
  for (const cJSON *edge = edges->child; edge; edge = edge->next) sum += number_of(edge);
  return is_edge(last, "e_Set") && sum >= 90;
}

TEST(steps_merge_although_the_model_keeps_no_sum) {
  client *server = client_start(NULL);
  const char *run = start_at_random(server, setter(INTEGER(1, 9), "true"), 1, "");
  REQUIRE(fails(server, run, sum_reaches_90));
  const char *edges = edges_text(json_at(shrink_fully(server, run, sum_reaches_90), "path"));
  CHECK_NUMBER(count_of(edges, "e_"), 10);
  CHECK_NUMBER(count_of(edges, "e_Set{'n':9}"), 10);
  client_close(server);
}

static const char *bank(void) {
  return model_with(
      "'actions':['funds = {ann: 0, bob: 0, cy: 0}'],",
      LOOP(
          "e_In",
          "'parameters':{'who':['ann','bob','cy'],'n':" INTEGER(
              1,
              9000) "},'actions':['"
                    "funds[who] += "
                    "n']") "," LOOP("e_Out",
                                    "'parameters':{'who':'Object.keys(funds).filter(k => "
                                    "funds[k])','n':" INTEGER(
                                        1,
                                        9000) "},"
                                              "'guard':'n <= funds[who]','actions':['funds[who] -= "
                                              "n'],'expect':'funds[who]'"));
}

static bool cannot_be_emptied(const cJSON *edges, const cJSON *last) {
  return edges && strcmp(text_at(last, "expected"), "0") == 0 && number_of(last) >= 20;
}

TEST(arguments_that_must_fit_each_other_shrink_together) {
  check_shrinks(bank(), cannot_be_emptied, "e_In{'who':'ann','n':20} e_Out{'who':'ann','n':20}",
                200);
}

static bool two_flags_clash(const cJSON *edges, const cJSON *last) {
  return edges && cJSON_IsTrue(json_at(last, "arguments.p17")) &&
         cJSON_IsTrue(json_at(last, "arguments.p60"));
}

TEST(most_of_a_hundred_arguments_become_the_simplest_in_runs) {
  gw_text parameters = {.arena = test_arena}, simplest = {.arena = test_arena};
  for (int i = 0; i < 100; i++) {
    gw_text_add_format(&parameters, "%s'p%d':{'type':'boolean'}", i ? "," : "", i);
    gw_text_add_format(&simplest, "%s'p%d':%s", i ? "," : "e_Set{", i,
                       i == 17 || i == 60 ? "true" : "false");
  }
  gw_text_add_char(&simplest, '}');
  check_shrinks(
      model_with("", gw_format(test_arena, LOOP("e_Set", "'parameters':{%s}"), parameters.bytes)),
      two_flags_clash, simplest.bytes, 70);
}

/* It holds three keys, and overwriting any but the oldest when it is full loses the oldest. */
static bool overwriting_evicts(const cJSON *edges, const cJSON *last) {
  char held[8] = "";
  bool evicts = false;
  for (const cJSON *edge = edges->child; edge; edge = edge->next) {
    char key = text_at(edge, "arguments.key")[0], *at = strchr(held, key);
    if (!at && !is_edge(edge, "e_Put")) continue;
    evicts = is_edge(edge, "e_Put") && at > held && strlen(held) == 3;
    if (!at && strlen(held) == 3) at = held;
    if (at) memmove(at, at + 1, strlen(at));
    held[strlen(held) + 1] = '\0';
    held[strlen(held)] = key;
  }
  return evicts && last;
}

TEST(a_step_that_only_changes_an_order_gives_way_to_the_one_that_it_moves) {
  const char *model = model_with("", LOOP("e_Put", "'parameters':{'key':['a','b','c']}") "," LOOP(
                                         "e_Touch", "'parameters':{'key':['a','b','c']}"));
#define PUT(key) "{'id':'e_Put','arguments':{'key':'" key "'}},"
  client *server = client_start(NULL);
  const char *run =
      start(server, model,
            ",'path':[" PUT("a") PUT("b")
                PUT("c") "{'id':'e_Touch','arguments':{'key':'a'}}," PUT("a") "'e_Touch']");
  REQUIRE(fails(server, run, overwriting_evicts));
  CHECK_NUMBER(number_at(shrink_fully(server, run, overwriting_evicts), "steps"), 8);
  client_close(server);
}

static bool leaves_after_a_large_step(const cJSON *edges, const cJSON *last) {
  static unsigned walks;
  bool large = false;
  for (const cJSON *edge = edges->child; edge; edge = edge->next) large |= number_of(edge) >= 30;
  /* The first walks pass, so that the failure comes after resets. */
  return is_edge(last, "e_Leave") && large && ++walks > 40;
}

TEST(only_what_follows_the_last_reset_is_shrunk_even_if_the_rest_is_gone) {
  const char *model = model_with(
      "'actions':['sum = 0'],",
      LOOP("e_Add", "'parameters':{'n':" INTEGER(1, 100) "},'actions':['sum += n']") "," EDGE(
          "e_Leave", "e_Leave", "v_Home", "v_Away", "'expect':'sum'"));
  client *server = client_start("--kept-steps", "100", NULL);
  const char *run = start_at_random(server, model, 1, ",'reset_cost':0");
  REQUIRE(fails(server, run, leaves_after_a_large_step));
  const cJSON *result = shrink_fully(server, run, leaves_after_a_large_step);
  CHECK(number_at(result, "original_steps") > 300);
  CHECK_TEXT(edges_text(json_at(result, "path")), "e_Add{'n':30} e_Leave");
  CHECK_CONTAINS(text_at(report_of(server, run, "junit"), "text"),
                 "e_Add {&quot;n&quot;:30} =&gt; sum=30\n3. v_Home\n4. e_Leave failed\n"
                 "  Expected: 30\n  Observed: &quot;wrong&quot;\n  Data before: sum=30\n");
  client_close(server);
}

TEST(undoing_steps_after_a_reset_takes_the_data_back_too) {
  const char *model = model_with(
      "'actions':['sum = 0'],",
      LOOP("e_Add", "'parameters':{'n':" INTEGER(1, 100) "},'actions':['sum += n']") "," EDGE(
          "e_Leave", "e_Leave", "v_Home", "v_Away", "'actions':['sum = -1']"));
  client *server = client_start(NULL);
  const char *run = start_at_random(server, model, 1, ",'reset_cost':0");
  const cJSON *blamed = NULL;
  for (bool was_reset = false; !was_reset || !json_at(blamed, "arguments");) {
    blamed = json_at(step(server, run, ""), "element");
    REQUIRE(blamed);
    was_reset |= json_at(blamed, "reset") != NULL;
  }
  walk(server, run, 2);
  const cJSON *reply = CALL(server, "report_failure", "{'execution_id':'%s','step':%s}", run,
                            text_at(blamed, "step"));
  CHECK_TEXT(text_at(reply, "element.arguments"), text_at(blamed, "arguments"));
  CHECK_TEXT(text_at(status(server, run, ""), "data"), text_at(blamed, "data"));
  client_close(server);
}

TEST(shrinking_goes_on_in_another_server_and_reports_show_the_simplest_case) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  const char *run = start(server, setter(INTEGER(1, 1000), "true"),
                          ",'path':[{'id':'e_Set','arguments':{'n':900}}]");
  REQUIRE(fails(server, run, from_613));
  for (const cJSON *reply; json_at(
           reply = CALL(server, "shrink_failure", "{'execution_id':'%s'}", run), "execution_id");) {
    client_kill(server);
    server = client_start("--db", path, NULL);
    fails(server, text_at(reply, "execution_id"), from_613);
  }
  CALL(server, "close_execution", "{'execution_id':'%s'}", run);
  CHECK_TEXT(edges_text(json_at(shrink_fully(server, run, from_613), "path")), "e_Set{'n':613}");
  CHECK_CONTAINS(
      text_at(report_of(server, run, "junit"), "text"),
      "Shrunk to 2 steps:\n1. v_Home\n2. e_Set failed\n  Arguments: {&quot;n&quot;:613}");
  client_close(server);
}

TEST(a_case_whose_arguments_no_longer_fit_is_refused) {
  static const struct {
    const char *arguments, *message;
  } cases[] = {{",'arguments':{'n':1001}", "step 2: its argument 'n' is 1001"},
               {"", "step 2: its argument 'n' is missing"},
               {",'arguments':{'n':3}", "step 2 no longer fits"}};
  client *server = client_start(NULL);
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    const cJSON *refusal =
        CALL_FAILS(server, "start_execution",
                   "{'model':%s,'case':{'path':[{'id':'v_Home','model_id':'m'},{'id':'e_Set','"
                   "model_id':'m'%s}]}}",
                   setter(INTEGER(1, 1000), "n > 5"), double_quoted(cases[i].arguments));
    CHECK_CONTAINS(text_at(refusal, "message"), cases[i].message);
  }
  client_close(server);
}

static bool sends_much(const cJSON *edges, const cJSON *last) {
  return edges && number_of(last) >= 40;
}

TEST(an_unlisted_result_is_shrunk_like_any_failure) {
#define SEND(id) \
  EDGE(id, "e_Send", "v_Home", "v_Home", "'parameters':{'n':" INTEGER(1, 99) "},'expect':'" id "'")
  const char *model = model_with("", SEND("200") "," SEND("503"));
  client *server = client_start(NULL);
  const char *run = start(server, model, ",'path':[{'id':'200','arguments':{'n':90}}]");
  REQUIRE(fails(server, run, sends_much));
  const cJSON *reply = NULL;
  while (json_at(reply = CALL(server, "shrink_failure", "{'execution_id':'%s'}", run),
                 "execution_id")) {
    const char *candidate = text_at(reply, "execution_id");
    step(server, candidate, "");
    const cJSON *send = json_at(step(server, candidate, ""), "element");
    step(server, candidate, sends_much(send, send) ? ",'observed':500" : ",'observed':503");
    step(server, candidate, "");
  }
  CHECK_TEXT(edges_text(json_at(reply, "path")), "e_Send{'n':40}");
  client_close(server);
}

TEST(a_walk_is_not_minimal_if_another_legal_result_cut_a_candidate_short) {
  const char *model =
      model_with("", SEND("200") "," SEND("503") "," LOOP("e_Check", "'expect':'0'"));
  client *server = client_start(NULL);
  const char *run = start(server, model, ",'path':[{'id':'200','arguments':{'n':90}},'e_Check']");
  walk(server, run, 2);
  step(server, run, ",'observed':200");
  step(server, run, "");
  CHECK_TEXT(text_at(step(server, run, ",'observed':1"), "code"), "execution_halted");
  const cJSON *reply = NULL;
  while (json_at(reply = CALL(server, "shrink_failure", "{'execution_id':'%s'}", run),
                 "execution_id")) {
    const char *candidate = text_at(reply, "execution_id");
    for (const cJSON *next = step(server, candidate, ""); json_at(next, "element.step");)
      next =
          step(server, candidate, json_at(next, "element.alternatives") ? ",'observed':503" : "");
  }
  CHECK_TEXT(edges_text(json_at(reply, "path")), "e_Send{'n':90} e_Check");
  CHECK_TEXT(text_at(reply, "minimal"), "false");
  client_close(server);
}
