/* What a person sees of a long command. The test holds the lock that the command waits for, so the
 * command is long on any machine. */
#include <fcntl.h>
#include <poll.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/program.h"
#include "graphwalker/text.h"

enum { PATIENCE_MS = 60000, CHUNK = 1000 };

static void read_until(int terminal, gw_text *seen, const char *wanted) {
  while (!strstr(gw_text_string(seen), wanted)) {
    char chunk[CHUNK];
    bool ready = poll(&(struct pollfd){terminal, POLLIN, 0}, 1, PATIENCE_MS) > 0;
    ssize_t got = ready ? read(terminal, chunk, sizeof chunk) : 0;
    REQUIRE_THAT(got > 0, "no '%s' in '%s'", wanted, gw_text_string(seen));
    gw_text_add_bytes(seen, chunk, (size_t)got);
  }
}

TEST(a_long_command_shows_its_progress_on_a_terminal_and_then_takes_it_away) {
  output_of("graphwalker offline \"$EXAMPLES/login.json\" --db runs.db");
  sqlite3 *db;
  REQUIRE(sqlite3_open(test_scratch_path("runs.db"), &db) == SQLITE_OK);
  REQUIRE(sqlite3_exec(db, "BEGIN IMMEDIATE", NULL, NULL, NULL) == SQLITE_OK);
  int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  REQUIRE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
  int kept_open =
      open(ptsname(terminal), O_RDWR | O_NOCTTY); /* Or reading fails before it starts. */
  FILE *command = popen(
      gw_format(test_arena, "'%s' prune --older-than 1d '%s' >%s 2>&1",
                test_build_path("graphwalker"), test_scratch_path("runs.db"), ptsname(terminal)),
      "r");
  REQUIRE(command);
  gw_text seen = {.arena = test_arena};
  read_until(terminal, &seen, "\r\033[Kwaiting for another program's lock on the database (");
  sqlite3_close(db);
  read_until(terminal, &seen, "deleted executions: 0");
  CHECK_CONTAINS(seen.bytes, gw_format(test_arena, " s)\r\033[K%s", test_scratch_path("runs.db")));
  CHECK_NUMBER(pclose(command), 0);
  close(kept_open);
  close(terminal);
}
