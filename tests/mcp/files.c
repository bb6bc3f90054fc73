/* --root, and the argument `file`. "Outside" is the scratch folder, of which the root is a part. */
#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/client.h"

static const char model[] =
    "{\"models\":[{\"id\":\"m\",\"name\":\"Lamp\",\"generator\":\"random(edge_coverage(100))\","
    "\"startElementId\":\"a\",\"vertices\":[{\"id\":\"a\",\"name\":\"v_Off\"}],\"edges\":[{\"id\":"
    "\"e\",\"name\":\"e_Tap\",\"sourceVertexId\":\"a\",\"targetVertexId\":\"a\"}]}]}";

static const char *content_of(const char *name) {
  return test_read_file(test_scratch_path(name), NULL);
}

static unsigned entries_in(const char *name) {
  DIR *folder = opendir(test_scratch_path(name));
  REQUIRE(folder);
  unsigned count = 0;
  while (readdir(folder)) count++;
  closedir(folder);
  return count - 2;
}

static const char *make_root(void) {
  static const char *const folders[] = {"root", "root/sub", "root2"};
  static const char *const files[] = {"root/sub/lamp.json", "root2/lamp.json"};
  for (size_t i = 0; i < GW_COUNT(folders); i++)
    REQUIRE(mkdir(test_scratch_path(folders[i]), 0700) == 0);
  for (size_t i = 0; i < GW_COUNT(files); i++)
    test_write_file(test_scratch_path(files[i]), model, strlen(model));
  return test_scratch_path("root");
}

static const char *new_draft(client *server) {
  return text_at(CALL(server, "import_model", "{'model':%s}", model), "draft_id");
}

static const char *refusal_to_write(client *server, const char *path) {
  return text_at(
      CALL_FAILS(server, "export_model", "{'draft_id':'%s','file':'%s','overwrite':true}",
                 new_draft(server), path),
      "message");
}

static const char *const readers[] = {"import_model",    "convert_graphml", "validate_model",
                                      "start_execution", "generate_paths",  "render_model"};

TEST(every_tool_that_takes_a_model_reads_what_export_model_wrote) {
  const char *const paths[] = {"out.json", "./sub//out.GraphML",
                               test_scratch_path("root/abs.json")};
  client *server = client_start("--root", make_root(), NULL);
  for (size_t i = 0; i < GW_COUNT(paths); i++) {
    const cJSON *saved =
        CALL(server, "export_model", "{'draft_id':'%s','file':'%s'}", new_draft(server), paths[i]);
    CHECK_TEXT(text_at(saved, "file"), paths[i]);
    CHECK(!json_at(saved, "model"));
    for (size_t k = 0; k < GW_COUNT(readers); k++)
      CALL(server, readers[k], "{'file':'%s'}", paths[i]);
    CHECK_CONTAINS(text_at(CALL(server, "render_model", "{'file':'%s'}", paths[i]), "text"), "Tap");
  }
  CHECK_CONTAINS(content_of("root/sub/out.GraphML"), "<graphml");
  CHECK_REFUSED("invalid_input", server, "start_execution", "{'file':'out.json','model':%s}",
                model);
  client_close(server);
}

TEST(a_report_replaces_a_file_only_when_told_to) {
  client *server = client_start("--root", make_root(), NULL);
  const char *run =
      text_at(CALL(server, "start_execution", "{'file':'sub/lamp.json'}"), "execution_id");
  test_write_file(test_scratch_path("root/r.xml"), "mine", 4);
  CHECK_CONTAINS(
      text_at(CALL_FAILS(server, "export_report", "{'execution_id':'%s','file':'r.xml'}", run),
              "message"),
      "overwrite");
  CHECK_TEXT(content_of("root/r.xml"), "mine");
  const cJSON *saved =
      CALL(server, "export_report", "{'execution_id':'%s','file':'r.xml','overwrite':true}", run);
  CHECK_TEXT(text_at(saved, "outcome"), "incomplete");
  CHECK(!json_at(saved, "text"));
  CHECK_CONTAINS(content_of("root/r.xml"), "<testsuite");
  CHECK_NUMBER(entries_in("root"), 2);
  client_close(server);
}

TEST(no_path_leaves_the_root) {
  client *server = client_start("--root", make_root(), NULL);
  REQUIRE(symlink("../root2", test_scratch_path("root/folder")) == 0);
  REQUIRE(symlink("../root2/lamp.json", test_scratch_path("root/file.json")) == 0);
  REQUIRE(symlink("../root2/new.json", test_scratch_path("root/dangling.json")) == 0);
  const char *const paths[] = {"../root2/lamp.json",
                               "sub/../../root2/lamp.json",
                               "..",
                               "folder/lamp.json",
                               "folder/new.json",
                               "file.json",
                               "dangling.json",
                               test_scratch_path("root2/lamp.json"),
                               test_scratch_path("root/../root2/lamp.json")};
  for (size_t i = 0; i < GW_COUNT(paths); i++) {
    for (size_t k = 0; k < GW_COUNT(readers); k++)
      CHECK_CONTAINS(text_at(CALL_FAILS(server, readers[k], "{'file':'%s'}", paths[i]), "message"),
                     "outside --root");
    CHECK_CONTAINS(refusal_to_write(server, paths[i]), "outside --root");
  }
  CHECK_TEXT(content_of("root2/lamp.json"), model);
  CHECK_NUMBER(entries_in("root2"), 1);
  client_close(server);
}

TEST(a_database_a_pipe_and_a_folder_are_neither_read_nor_replaced) {
  static const char *const paths[] = {"runs.db", "runs.db-wal", "runs.db-shm",
                                      "pipe",    "sub",         "sub/"};
  client *server =
      client_start("--root", make_root(), "--db", test_scratch_path("root/runs.db"), NULL);
  REQUIRE(mkfifo(test_scratch_path("root/pipe"), 0600) == 0);
  for (size_t i = 0; i < GW_COUNT(paths); i++) {
    CHECK_CONTAINS(refusal_to_write(server, paths[i]), "name another");
    CHECK_CONTAINS(
        text_at(CALL_FAILS(server, "import_model", "{'file':'%s'}", paths[i]), "message"),
        "no model file");
  }
  client_close(server);
}

TEST(a_write_that_fails_leaves_what_was_there) {
  const char *const argv[] = {"/bin/sh",
                              "-c",
                              "trap '' XFSZ; ulimit -f 1; exec \"$0\" --root \"$1\"",
                              test_build_path("graphwalker-mcp"),
                              make_root(),
                              NULL};
  client *server = client_spawn_command(argv);
  client_shake_hands(server, "2025-06-18");
  test_write_file(test_scratch_path("root/old.graphml"), "mine", 4);
  CHECK_CONTAINS(refusal_to_write(server, "old.graphml"), "cannot write");
  CHECK_REFUSED("invalid_input", server, "export_model", "{'draft_id':'%s','file':'new.graphml'}",
                new_draft(server));
  CHECK_TEXT(content_of("root/old.graphml"), "mine");
  CHECK_NUMBER(entries_in("root"), 2);
  client_close(server);
}

TEST(without_a_root_no_tool_touches_a_file) {
  const char *root = make_root();
  client *server = client_start(NULL);
  for (size_t k = 0; k < GW_COUNT(readers); k++)
    CHECK_CONTAINS(
        text_at(CALL_FAILS(server, readers[k], "{'file':'%s/sub/lamp.json'}", root), "message"),
        "without --root");
  CHECK_CONTAINS(refusal_to_write(server, test_scratch_path("root/new.json")), "without --root");
  CHECK_NUMBER(entries_in("root"), 1);
  client_close(server);
}

static unsigned read_only_tools(client *server) {
  client_send(server, "{'jsonrpc':'2.0','id':1,'method':'tools/list'}");
  unsigned count = count_of(client_read_line(server), "\"readOnlyHint\":true");
  client_close(server);
  return count;
}

TEST(under_a_root_the_two_tools_that_write_files_are_not_called_read_only) {
  CHECK_NUMBER(read_only_tools(client_start("--root", make_root(), NULL)) + 2,
               read_only_tools(client_start(NULL)));
}
