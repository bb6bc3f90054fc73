/* A stored database of each format, which every later version must open and resume.
 *
 * They are never written again. With GW_TEST_WRITE_FORMAT=FILE, the same calls make a file of the
 * current format, to be stored beside it when that format is new. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "graphwalker/blob.h"
#include "graphwalker/history.h"
#include "runs/fixtures.h"
#include "store/connection.h"

enum { STORED_STEPS = 9 };

static void write_database(const char *path) {
  REQUIRE_THAT(access(path, F_OK) != 0, "%s exists", path);
  client *server = client_start("--db", path, NULL);
  const char *draft = text_at(CALL(server, "import_model", "{'model':%s}", ring(8)), "draft_id");
  CALL(server, "update_model", "{'draft_id':'%s','name':'Ring'}", draft);
  for (size_t i = 0; i < GW_COUNT(ring_generators); i++) {
    const char *run =
        text_at(CALL(server, "start_execution", "{'draft_id':'%s','generator':'%s','seed':1}",
                     draft, ring_generators[i]),
                "execution_id");
    CALL(server, "set_execution_data",
         "{'execution_id':'%s','values':{'key':true,'global.all':[1,2.5,'a',{'b':false}]}}", run);
    walk(server, run, STORED_STEPS);
  }
  const char *failed = start(server, shop(), "");
  walk(server, failed, 4);
  CALL(server, "report_failure", "{'execution_id':'%s','message':'empty'}", failed);
  CALL(server, "restart_execution", "{'execution_id':'%s','keep_coverage':true,'avoid':['again']}",
       failed);
  walk(server, failed, 3);
  client_close(server);
}

/* Which way a planner goes on is free; that the whole walk can be followed from the start is not.
 */
static void check_completes_legally(client *server, const char *path, const char *run) {
  CHECK_CONTAINS(text_at(status(server, run, ""), "variables"),
                 "'key':true,'global.all':[1,2.5,'a',{'b':false}]");
  CHECK_NUMBER(number_at(step(server, run, ""), "element.step"), STORED_STEPS + 1);
  walk(server, run, 5000);
  const cJSON *end = status(server, run, ",'include_elements':true");
  CHECK_TEXT(text_at(end, "status"), "completed");
  const char *steps =
      query(path,
            "SELECT json_group_array(json_object('id', element_id)) FROM "
            "(SELECT element_id FROM steps WHERE execution_id = '%s' ORDER BY step)",
            run);
  const char *replay =
      start(server, ring(8), gw_format(test_arena, ",'global_data':'key = true','path':%s", steps));
  walk(server, replay, (unsigned)number_at(end, "current.step"));
  const cJSON *replayed = status(server, replay, ",'include_elements':true");
  CHECK_TEXT(text_at(replayed, "elements"), text_at(end, "elements"));
  CHECK_TEXT(text_at(replayed, "variables.laps"), text_at(end, "variables.laps"));
}

static void check_opens_and_goes_on(const char *path) {
  client *server = client_start("--db", path, NULL);
  const cJSON *newest = json_at(CALL(server, "list_executions", "{}"), "executions.0");
  REQUIRE(newest && newest->next);
  CHECK_TEXT(walk(server, text_at(newest, "execution_id"), 99),
             "v_Cart e_Back v_Home e_Add v_Cart e_Pay v_Paid");
  CHECK_TEXT(text_at(status(server, text_at(newest, "execution_id"), ""), "requirements"),
             "{'failed':1,'untested':0,'passed':2}");
  for (const cJSON *run = newest->next; run; run = run->next)
    check_completes_legally(server, path, text_at(run, "execution_id"));
  CHECK_TEXT(query(path, "SELECT count(*) FROM runs WHERE revision = 1 AND status = 'completed'"),
             "7");

  const char *draft = text_at(newest->next, "draft_id");
  CHECK_TEXT(text_at(CALL(server, "export_model", "{'draft_id':'%s','revision':0}", draft),
                     "model.models.0.name"),
             "null");
  CHECK_NUMBER(number_at(CALL(server, "add_vertex", "{'draft_id':'%s'}", draft), "revision"), 2);
  client_close(server);

  gw_history history = {.arena = test_arena};
  gw_error err;
  CHECK_THAT(gw_history_add_file(&history, path, NULL, &err), "%s", err.message);
}

TEST(a_database_of_each_format_opens_and_its_runs_go_on) {
  const char *sample = getenv("GW_TEST_WRITE_FORMAT");
  if (sample) write_database(sample);
  for (int format = 1; format <= GW_FORMAT; format++) {
    const char *name = gw_format(test_arena, "format-%d.db", format);
    check_opens_and_goes_on(
        copy_file(test_source_path(gw_format(test_arena, "tests/runs/%s", name)), name));
  }
}

TEST(a_database_of_format_1_is_read_whole_and_left_as_it_is) {
  const char *path = copy_file(test_source_path("tests/runs/format-1.db"), "runs.db");
  size_t size = 0, size_after = 0;
  const char *before = test_read_file(path, &size);
  gw_history history = {.arena = test_arena};
  gw_error err;
  REQUIRE_THAT(gw_history_add_file(&history, path, NULL, &err), "%s", err.message);
  CHECK_NUMBER(history.executions.keys.count, GW_COUNT(ring_generators) + 1);
  const char *after = test_read_file(path, &size_after);
  CHECK(size == size_after && memcmp(before, after, size) == 0);
}

TEST(a_blob_gives_back_its_version_whatever_comes_first_in_it) {
  for (uint32_t version = 1; version <= 3; version++) {
    for (uint64_t first = 0; first <= 256; first++) {
      gw_text blob = {.arena = test_arena};
      gw_pack_version(&blob, version);
      gw_pack_number(&blob, first);
      gw_pack_number(&blob, 0);
      gw_reader in = {.bytes = (const unsigned char *)blob.bytes, .size = blob.length};
      uint32_t found = gw_unpack_version(&in, 2);
      CHECK(version <= 2 ? found == version && gw_unpack_number(&in) == first : in.damaged);
    }
  }
}
