/* The man pages say what --help and the database say, and their examples work. */
#include <sqlite3.h>
#include <string.h>

#include "cli/program.h"
#include "graphwalker/text.h"

/* A filter that turns the heads of a page's list items into plain words: "-m, --model file". */
#define ITEMS "sed -n '/^[.]It /{s///; s/Fl /-/g; s/[AV][ra] //g; s/ ,/,/g; p;}'"
/* A filter that keeps "-m, --model" of each line that starts with an option. */
#define OPTIONS "sed -En 's/^ *((-., )?--[a-z-]+).*/\\1/p'"

static const char *page(const char *name) {
  return test_source_path(gw_format(test_arena, "man/%s", name));
}

/* A shell command that prints one part of a page, from its heading to the next. */
static const char *part(const char *name, const char *heading) {
  return gw_format(test_arena, "sed -n '/^[.]S[hs] %s$/,/^[.]S[hs] /p' '%s'", heading, page(name));
}

static const char *subsections(const char *name) {
  return output_of("sed -n 's/^[.]Ss //p' '%s' | sort", page(name));
}

static char *first_line(const char *lines) {
  REQUIRE(*lines);
  return strtok(gw_format(test_arena, "%s", lines), "\n");
}

TEST(the_page_of_graphwalker_has_each_command_with_exactly_its_options) {
  const char *commands =
      output_of("graphwalker --help | sed -n 's/^  \\([a-z][a-z]*\\)   *.*/\\1/p' | sort");
  CHECK_TEXT(subsections("graphwalker.1"), commands);
  for (const char *command = first_line(commands); command; command = strtok(NULL, "\n"))
    CHECK_TEXT(
        output_of("%s | " ITEMS " | " OPTIONS " | sort", part("graphwalker.1", command)),
        output_of("graphwalker %s --help | " OPTIONS " | grep -v -e --help | sort", command));
}

TEST(the_page_of_the_server_has_exactly_its_options_and_their_defaults) {
  const char *options = part("graphwalker-mcp.1", "OPTIONS");
  const char *wanted = output_of("graphwalker-mcp --help | " OPTIONS);
  CHECK_CONTAINS(wanted, "--db\n");
  CHECK_TEXT(output_of("%s | " ITEMS " | " OPTIONS, options), wanted);
  CHECK_TEXT(output_of("%s | sed -n 's/^The default is \\(.*\\)[.]$/\\1/p'", options),
             output_of("graphwalker-mcp --help | sed -n 's/.*(\\([0-9.]*\\))$/\\1/p'"));
}

static const char *columns_of(sqlite3 *db, const char *view) {
  sqlite3_stmt *query;
  const char *sql = gw_format(test_arena, "SELECT * FROM %s", view);
  REQUIRE(sqlite3_prepare_v2(db, sql, -1, &query, NULL) == SQLITE_OK);
  gw_text names = {.arena = test_arena};
  for (int i = 0; i < sqlite3_column_count(query); i++)
    gw_text_add_format(&names, "%s\n", sqlite3_column_name(query, i));
  sqlite3_finalize(query);
  return gw_text_string(&names);
}

TEST(the_page_of_the_database_has_each_public_view_with_exactly_its_columns) {
  const char *views = output_of(
      "sed -n 's/^CREATE VIEW \\([a-z_]*\\).*/\\1/p' '%s'/*.sql | grep -vx snapshot_result | sort",
      test_source_path("sql/views"));
  CHECK_TEXT(subsections("graphwalker-db.5"), views);
  output_of("graphwalker offline \"$EXAMPLES/login.json\" --db runs.db");
  sqlite3 *db;
  REQUIRE(sqlite3_open(test_scratch_path("runs.db"), &db) == SQLITE_OK);
  for (const char *view = first_line(views); view; view = strtok(NULL, "\n"))
    CHECK_TEXT(output_of("%s | " ITEMS " | tr -s ', ' '\\n\\n'", part("graphwalker-db.5", view)),
               columns_of(db, view));
  sqlite3_close(db);
}

static const char *run_examples(const char *name) {
  return output_of("%s | sed -n '/^[.]Bd/,/^[.]Ed/{/^[.]/!p;}' | sh -e", part(name, "EXAMPLES"));
}

TEST(the_examples_of_graphwalker_work) {
  output_of("cp \"$EXAMPLES\"/*.* .");
  /* A page without a drawing is a warning, and Graphviz need not be installed. */
  const char *commands = output_of("%s | grep '^graphwalker '", part("graphwalker.1", "EXAMPLES"));
  outcome result = shell("set -e\n%s", commands);
  CHECK_NUMBER(result.status, 1);
  CHECK_CONTAINS(result.output, "\"v_Receipt\"}\nPlanned.");
}

TEST(the_examples_of_the_database_work) {
  if (shell("command -v sqlite3").status) test_skip("the program sqlite3 is not installed");
  output_of("graphwalker offline -m \"$EXAMPLES/login.json\" 'random(length(1))' --db runs.db");
  CHECK_CONTAINS(run_examples("graphwalker-db.5"), "vertex|v_Locked\n");
}
