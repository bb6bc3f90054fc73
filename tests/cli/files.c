/* The files that commands write: who may read a report, and what is said of a database's log. */
#include <sqlite3.h>
#include <unistd.h>

#include "cli/program.h"
#include "support/client.h"

#define MODEL                                                                                    \
  "{'models':[{'id':'m','generator':'random(length(5))','startElementId':'v','vertices':[{'id':" \
  "'v','name':'v_A'}],'edges':[{'id':'e','name':'e_A','sourceVertexId':'v','targetVertexId':"    \
  "'v'}]}]}"

static void record_two_shards(void) {
  write_json("m.json", MODEL);
  shell("graphwalker offline m.json --db a.db; graphwalker offline m.json --db b.db");
}

static const char *mode_of_report(const char *before) {
  return shell(
             "rm -f r.md; umask 022; %s; graphwalker report a.db b.db -o r.md >/dev/null; "
             "ls -lL r.md | cut -c 1-10",
             before)
      .output;
}

TEST(a_report_is_no_more_open_than_its_sources) {
  record_two_shards();
  CHECK_TEXT(mode_of_report(":"), "-rw-------\n");
  CHECK_TEXT(mode_of_report("echo old >r.md"), "-rw-------\n");
  CHECK_TEXT(mode_of_report("ln -s new.md r.md"), "-rw-------\n");
  CHECK_CONTAINS(output_of("test -L r.md && cat new.md"), "|");
  CHECK_TEXT(mode_of_report("chmod 666 a.db; chmod 440 b.db"), "-rw-r-----\n");
  CHECK_TEXT(mode_of_report("chmod 666 b.db"), "-rw-r--r--\n");
  CHECK_TEXT(mode_of_report("echo old >r.md; chmod 600 r.md"), "-rw-------\n");
  if (getuid() == 0) CHECK_TEXT(mode_of_report("chmod 640 b.db; chgrp 1 b.db"), "-rw-------\n");
}

TEST(a_report_that_cannot_be_written_whole_leaves_what_was_there) {
  record_two_shards();
  output_of("mkdir out; echo old >out/r.html");
  /* Beside a log with no index, reading makes no file, so the limit is the report's alone. */
  outcome cut =
      shell(": >a.db-wal; ulimit -f 4; graphwalker report a.db --draw-timeout 0 -o out/r.html");
  CHECK_NUMBER(cut.status, 2);
  CHECK_CONTAINS(cut.errors, "cannot write out/r.html");
  CHECK_TEXT(output_of("ls -A out; cat out/r.html"), "r.html\nold\n");
}

TEST(a_report_goes_into_a_pipe_but_never_over_a_log) {
  record_two_shards();
  CHECK_CONTAINS(shell("graphwalker report a.db -f junit -o /dev/stdout | cat").output,
                 "<testsuite");
  CHECK_CONTAINS(shell("graphwalker report a.db -f dot -o b.db-wal").errors, "would overwrite");
}

TEST(work_that_a_reader_keeps_out_of_the_file_is_named_in_the_reply_and_at_exit) {
  record_two_shards();
  const char *path = test_scratch_path("a.db"), *errors = NULL;
  sqlite3 *reader = NULL;
  sqlite3_open(path, &reader);
  REQUIRE(sqlite3_exec(reader, "BEGIN; SELECT * FROM runs", NULL, NULL, NULL) == SQLITE_OK);
  client *server = client_start("--db", path, NULL);
  const cJSON *started = CALL(server, "start_execution", "{'model':" MODEL "}");
  const cJSON *stepped =
      CALL(server, "next_step", "{'execution_id':'%s'}", text_at(started, "execution_id"));
  CHECK(!json_at(stepped, "warnings"));
  const cJSON *closed =
      CALL(server, "close_execution", "{'execution_id':'%s'}", text_at(started, "execution_id"));
  CHECK_CONTAINS(text_at(closed, "warnings"), "a.db-wal");
  client_close_input(server);
  outcome walked = shell("graphwalker offline m.json --db a.db");
  CHECK_NUMBER(walked.status, 0);
  CHECK_NUMBER(count_of(walked.errors, "a.db-wal"), 1);
  CHECK_NUMBER(client_await_exit(server, &errors), 0);
  CHECK_CONTAINS(errors, "a.db-wal");
  sqlite3_close(reader);
}
