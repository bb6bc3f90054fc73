/* The same request gives the same result, or the same error, through every front end. */
#include <string.h>

#include "cli/program.h"
#include "graphwalker/text.h"
#include "rest/client.h"
#include "support/client.h"

/* Both models have the ids n0 and e0, and a v_Start. In Hall, `v1` is one element's id and
 * another's name, and two edges are named e_Go. */
#define HALL(guard, weight)                                                                    \
  "{'id':'m0','name':'Hall','startElementId':'n0','actions':['n = 0;'],"                       \
  "'vertices':[{'id':'n0','name':'v_Start'},{'id':'v1','name':'v_Door','sharedState':'DOOR'}," \
  "{'id':'n2','name':'v1'},{'id':'n3','name':'v_Attic','properties':{'blocked':true}}],"       \
  "'edges':[{'id':'e0','name':'e_Go','sourceVertexId':'n0','targetVertexId':'v1'},"            \
  "{'id':'e1','name':'e_Go','sourceVertexId':'v1','targetVertexId':'n2','actions':['n++;']},"  \
  "{'id':'e2','name':'e_Back','sourceVertexId':'n2','targetVertexId':'n0','guard':'" guard     \
  "'},"                                                                                        \
  "{'id':'e3','name':'e_Up','sourceVertexId':'n2','targetVertexId':'n3','weight':" weight      \
  "},"                                                                                         \
  "{'id':'e4','name':'e_Down','sourceVertexId':'n3','targetVertexId':'n0'}]}"
#define YARD                                                                                 \
  "{'id':'m1','name':'Yard','vertices':[{'id':'n0','name':'v_Start','sharedState':'DOOR'}]," \
  "'edges':[{'id':'e0','name':'e_Dig','sourceVertexId':'n0','targetVertexId':'n0'}]}"

static const char *const models[] = {
    "{'models':[" HALL("n > 0", "0") "," YARD "]}", "{'models':[" HALL("n > 0", "0") "]}",
    "{'models':[" HALL("n >", "0") "]}",        /* A guard that does not parse. */
    "{'models':[" HALL("n < 0", "0") "]}",      /* One that never opens. */
    "{'models':[" HALL("n / 0 > 1", "7") "]}"}; /* One that fails, and a weight out of range. */
static const char *const generators[] = {"quick_random(edge_coverage(100))",
                                         "weighted_random(length(9))",
                                         "a_star(reached_vertex(v_Nowhere))", "random(length(3)"};

/* A request's other parts, as each front end spells them. */
static const struct {
  const char *arguments, *options;
} variations[] = {{"", ""},
                  {",\"start_element_id\":\"v1\"", "-e v1"},
                  {",\"start_element_id\":\"v_Start\"", "-e v_Start"},
                  {",\"start_element_id\":\"n0\"", "-e n0"},
                  {",\"start_element_id\":\"m1/n0\"", "-e m1/n0"},
                  {",\"start_element_id\":\"Hall/e_Back\"", "-e Hall/e_Back"},
                  {",\"start_element_id\":\"e_Go\"", "-e e_Go"},
                  {",\"start_element_id\":\"v_Attic\"", "-e v_Attic"},
                  {",\"blocked\":false", "-b false"},
                  {",\"global_data\":\"a = \"", "--global-data 'a = '"}};

/* The model, with `generator` in each of its parts, is also written to m.json. */
static const char *prepare(const char *model, const char *generator) {
  const char *start = gw_format(test_arena, "{'generator':'%s','id':'m", generator);
  write_json("m.json", replaced(model, "{'id':'m", start));
  return test_read_file(test_scratch_path("m.json"), NULL);
}

static const char *in_command_line_words(const char *message) {
  message = replaced(message, "start_element_id:", "--start-element:");
  message = replaced(message, "export_model", "'graphwalker convert'");
  return replaced(message, "validate_model", "'graphwalker check'");
}

static cJSON *parse_line(const char **lines) {
  size_t length = strcspn(*lines, "\n");
  gw_error err;
  cJSON *json = gw_json_parse(test_arena, *lines, length, &err);
  REQUIRE_THAT(json, "%s", err.message);
  *lines += length + 1;
  return json;
}

/* Returns whether the server's reply is an error. */
static bool check_same_error(const cJSON *reply, outcome command) {
  if (!json_at(reply, "code")) return false;
  CHECK_CONTAINS(command.errors, in_command_line_words(text_at(reply, "message")));
  CHECK(command.status != 0);
  return true;
}

typedef struct {
  unsigned finished, refused;
} tally;

static void compare_walks(client *server, const char *model, size_t variation, tally *seen) {
  outcome command = shell("graphwalker offline m.json -o -s 7 %s", variations[variation].options);
  cJSON *reply = client_call(server, "start_execution", "{'model':%s,'seed':7%s}", model,
                             variations[variation].arguments);
  if (check_same_error(reply, command)) {
    seen->refused++;
    return;
  }
  const char *run = text_at(reply, "execution_id"), *lines = command.output;
  while (*lines) {
    const cJSON *printed = parse_line(&lines);
    reply = CALL(server, "next_step", "{'execution_id':'%s'}", run);
    CHECK_TEXT(text_at(reply, "element.id"), text_at(printed, "currentElementID"));
    CHECK_TEXT(text_at(reply, "element.name"), text_at(printed, "currentElementName"));
  }
  reply = client_call(server, "next_step", "{'execution_id':'%s'}", run);
  if (!check_same_error(reply, command)) {
    CHECK_TEXT(text_at(reply, "completed"), "true");
    CHECK_NUMBER(command.status, 0);
    seen->finished++;
  }
  CALL(server, "close_execution", "{'execution_id':'%s'}", run);
}

/* `online` takes a file for JavaScript, where the others would take Rhai. */
static void compare_rest(client *server, const char *model, size_t variation, tally *seen) {
  model = replaced(model, "{\"generator\"", "{\"dialect\":\"javascript\",\"generator\"");
  cJSON *reply = client_call(server, "start_execution", "{'model':%s,'seed':7%s}", model,
                             variations[variation].arguments);
  http_server rest =
      http_start("online -s RESTFUL m.json -o --seed 7 %s", variations[variation].options);
  if (!rest.port) {
    outcome command = {0};
    command.status = client_wait(rest.process, &command.errors);
    CHECK(check_same_error(reply, command));
    seen->refused++;
    return;
  }
  const char *run = text_at(reply, "execution_id");
  const cJSON *step;
  do {
    reply = client_call(server, "next_step", "{'execution_id':'%s'}", run);
    bool completed = cJSON_IsTrue(json_at(reply, "completed"));
    CHECK_TEXT(text_at(rest_call(rest, "GET hasNext"), "hasNext"), completed ? "false" : "true");
    step = rest_call(rest, "GET getNext");
    CHECK_TEXT(text_at(step, "currentElementID"), text_at(reply, "element.id"));
    if (!completed) CHECK_TEXT(text_at(step, "error"), text_at(reply, "message"));
    seen->finished += completed;
  } while (json_at(step, "currentElementID") && json_at(reply, "element"));
  CALL(server, "close_execution", "{'execution_id':'%s'}", run);
  http_kill(rest);
}

static void compare_suites(client *server, const char *model, size_t variation, tally *seen) {
  outcome command = shell("graphwalker suite m.json -l 6 %s", variations[variation].options);
  cJSON *reply = client_call(server, "generate_paths", "{'model':%s,'max_length':6%s}", model,
                             variations[variation].arguments);
  if (check_same_error(reply, command)) {
    seen->refused++;
    return;
  }
  const char *lines = command.output;
  for (const cJSON *path = json_at(reply, "paths")->child; path; path = path->next)
    CHECK_TEXT(json_text(parse_line(&lines)), json_text(path));
  CHECK_TEXT(lines, "");
  CHECK_NUMBER(command.status, !cJSON_IsTrue(json_at(reply, "complete")));
  seen->finished += !command.status;
}

static void compare_all(void (*compare)(client *, const char *, size_t, tally *)) {
  client *server = client_start(NULL);
  tally seen = {0};
  for (size_t m = 0; m < GW_COUNT(models); m++) {
    for (size_t g = 0; g < GW_COUNT(generators); g++) {
      const char *model = prepare(models[m], generators[g]);
      size_t count = m < 2 && g == 0 ? GW_COUNT(variations) : 1;
      for (size_t v = 0; v < count; v++) compare(server, model, v, &seen);
    }
  }
  CHECK(seen.finished >= 10 && seen.refused >= 10);
  client_close(server);
}

TEST(offline_and_an_execution_take_the_same_steps_or_give_the_same_error) {
  compare_all(compare_walks);
}

TEST(online_and_an_execution_take_the_same_steps_or_give_the_same_error) {
  compare_all(compare_rest);
}

TEST(suite_and_generate_paths_give_the_same_paths_or_the_same_error) {
  compare_all(compare_suites);
}

static void add_lines(gw_text *out, const char *prefix, const cJSON *strings) {
  for (const cJSON *each = strings->child; each; each = each->next)
    gw_text_add_format(out, "%s%s\n", prefix, each->valuestring);
}

TEST(check_and_validate_model_have_the_same_findings) {
  client *server = client_start(NULL);
  for (size_t m = 0; m < GW_COUNT(models); m++) {
    for (size_t g = 0; g < GW_COUNT(generators); g++) {
      cJSON *reply =
          CALL(server, "validate_model", "{'model':%s}", prepare(models[m], generators[g]));
      bool valid = cJSON_IsTrue(json_at(reply, "valid"));
      gw_text expected = {.arena = test_arena};
      if (valid) gw_text_add(&expected, "No issues found with the model(s).\n");
      add_lines(&expected, "", json_at(reply, "issues"));
      add_lines(&expected, "warning: ", json_at(reply, "warnings"));
      outcome command = shell("graphwalker check m.json -b false");
      CHECK_TEXT(command.output, gw_text_string(&expected));
      CHECK_NUMBER(command.status, !valid);
    }
  }
  client_close(server);
}

TEST(report_and_export_report_write_the_same_report) {
  client *server = client_start("--db", test_scratch_path("runs.db"), NULL);
  const char *run =
      text_at(CALL(server, "start_execution", "{'model':%s}", prepare(models[0], generators[0])),
              "execution_id");
  for (int i = 0; i < 3; i++) CALL(server, "next_step", "{'execution_id':'%s'}", run);
  CALL(server, "report_failure", "{'execution_id':'%s','message':'No door.'}", run);
  static const char *const formats[] = {"markdown", "junit"};
  for (size_t i = 0; i < GW_COUNT(formats); i++) {
    cJSON *reply =
        CALL(server, "export_report", "{'execution_id':'%s','format':'%s'}", run, formats[i]);
    CHECK_TEXT(shell("graphwalker report runs.db --execution %s -f %s", run, formats[i]).output,
               text_at(reply, "text"));
  }
  CHECK(check_same_error(client_call(server, "export_report", "{'execution_id':'none'}"),
                         shell("graphwalker report runs.db --execution none")));
  client_close(server);
}

TEST(an_id_wins_over_a_name_and_the_user_is_told) {
  prepare(models[0], "random(length(1))");
  outcome command = shell("graphwalker offline m.json -e v1");
  CHECK(strncmp(names_in(command.output), "v_Door ", strlen("v_Door ")) == 0);
  CHECK_CONTAINS(command.errors, "for the element of that name, write 'm0/n2'");
}

TEST(offline_starts_where_suite_says_that_a_path_does) {
  prepare(models[0], generators[0]);
  const char *lines = output_of("graphwalker suite m.json");
  const char *start = text_at(parse_line(&lines), "start_element_id");
  CHECK_TEXT(start, "m0/n0");
  CHECK_CONTAINS(names_in(output_of("graphwalker offline m.json -e %s", start)), "v_Start e_Go");
}
