/* A disk that fails: for every N, the Nth write or sync of a scenario. The tools run in this
 * process, over a VFS that is SQLite's own but for those two calls. */
#include <sqlite3.h>
#include <string.h>
#include <unistd.h>

#include "mcp/dispatch.h"
#include "mcp/registry.h"
#include "runs/fixtures.h"
#include "store/database.h"

static struct {
  unsigned calls, failing; /* `failing` is 0 for none. */
  bool full;               /* Then every later write fails too, until the disk is mended. */
} disk;

/* What is seen on the way, of a file in WAL mode. */
static struct {
  const char *path;
  unsigned partial_syncs, checkpoint_writes, unlocked_writes;
} watch;

static void note_checkpoint_write(void) {
  sqlite3 *other = NULL;
  sqlite3_open_v2(watch.path, &other, SQLITE_OPEN_READWRITE, "unix");
  watch.checkpoint_writes++;
  watch.unlocked_writes += sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL) == SQLITE_OK;
  sqlite3_close(other);
}

static sqlite3_vfs *real_vfs;
static const sqlite3_io_methods *real_methods[2]; /* Of the database, and of its journals. */
static sqlite3_io_methods faulty_methods[2];

static bool fails_now(void) {
  disk.calls++;
  return disk.failing && (disk.full ? disk.calls >= disk.failing : disk.calls == disk.failing);
}

static int faulty_write(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset) {
  if (watch.path && file->pMethods == faulty_methods) note_checkpoint_write();
  bool fails = fails_now();
  int result = real_methods[file->pMethods - faulty_methods]->xWrite(
      file, bytes, fails ? size / 2 : size, offset);
  if (!fails) return result;
  return disk.full ? SQLITE_FULL : SQLITE_IOERR_WRITE;
}

static int faulty_sync(sqlite3_file *file, int flags) {
  (void)file;
  watch.partial_syncs += (flags & 0x0f) != SQLITE_SYNC_FULL;
  return fails_now() ? SQLITE_IOERR_FSYNC : SQLITE_OK;
}

static int faulty_open(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags,
                       int *used) {
  (void)vfs;
  int result = real_vfs->xOpen(real_vfs, name, file, flags, used);
  if (result != SQLITE_OK) return result;
  int kind = !(flags & SQLITE_OPEN_MAIN_DB);
  real_methods[kind] = file->pMethods;
  faulty_methods[kind] = *file->pMethods;
  faulty_methods[kind].xWrite = faulty_write;
  faulty_methods[kind].xSync = faulty_sync;
  file->pMethods = &faulty_methods[kind];
  return SQLITE_OK;
}

static sqlite3_vfs *install_faulty_vfs(void) {
  static sqlite3_vfs faulty;
  real_vfs = sqlite3_vfs_find("unix");
  faulty = *real_vfs;
  faulty.zName = "faulty";
  faulty.xOpen = faulty_open;
  sqlite3_vfs_register(&faulty, true);
  return &faulty;
}

/* Each call also gets the ids of the draft and the run. */
static const struct {
  const char *tool, *arguments;
} scenario[] = {{"import_model", NULL},
                {"update_vertex", "'vertex_id':'home','name':'v_Start'"},
                {"start_execution", "'seed':1,'generator':'quick_random(edge_coverage(100))'"},
                {"next_step", "'expected_step':1"},
                {"set_execution_data", "'script':'items += 1'"},
                {"next_step", "'script':'items += 1'"},
                {"next_step", "'expected_step':3"},
                {"report_failure", "'message':'broken'"},
                {"restart_execution", "'keep_coverage':true,'avoid':['back']"},
                {"next_step", "'expected_step':1"},
                {"close_execution", "'expected_step':1"}};
enum { CALLS = GW_COUNT(scenario) };

typedef struct {
  gw_store *store;
  const char *draft, *run;
} session;

static const cJSON *call(session *it, const char *tool, const char *arguments) {
  gw_error err;
  const char *text =
      !arguments ? gw_format(test_arena, "{\"model\":%s}", shop())
                 : double_quoted(gw_format(test_arena, "{'draft_id':'%s','execution_id':'%s'%s%s}",
                                           it->draft, it->run, *arguments ? "," : "", arguments));
  gw_text out = {.arena = test_arena};
  gw_text_add_char(&out, '{');
  gw_dispatch((gw_service){.store = it->store}, gw_tools_find(tool),
              gw_json_parse(test_arena, text, strlen(text), &err), &out);
  gw_text_add_char(&out, '}');
  cJSON *reply =
      json_at(gw_json_parse(test_arena, out.bytes, out.length, &err), "structuredContent");
  if (json_at(reply, "draft_id")) it->draft = text_at(reply, "draft_id");
  if (json_at(reply, "execution_id")) it->run = text_at(reply, "execution_id");
  return reply;
}

static const char *rows_of(const char *path) {
  return query(
      path,
      "SELECT count(*) FROM draft_revisions; SELECT count(*) FROM snapshot; "
      "SELECT closed_at FROM execution; SELECT *, hex(cursor) FROM attempt; "
      "SELECT * FROM step; SELECT * FROM visit; SELECT * FROM avoided; "
      "SELECT * FROM data_call; SELECT id, hex(bytes) FROM walk_part; PRAGMA integrity_check");
}

/* What the next process would find if this one died now. */
static const char *rows_after_a_crash(const char *path) {
  copy_file(gw_format(test_arena, "%s-wal", path), "crashed.db-wal");
  return rows_of(copy_file(path, "crashed.db"));
}

static const char *live_state(session *it) {
  const cJSON *reply = call(it, "execution_status", "'include_elements':true");
  return json_at(reply, "code") ? text_at(reply, "code") : json_text(reply);
}

static int64_t stopped_clock(void) { return 1; }

static session open_session(const char *path) {
  gw_store_options options = gw_store_defaults();
  gw_error err;
  options.path = path;
  options.clock = stopped_clock;
  unlink(path);
  gw_store *store = gw_store_open(&options, &err);
  if (!store) {
    CHECK_NUMBER(err.code, GW_STORAGE_ERROR);
    disk.failing = 0;
    store = gw_store_open(&options, &err);
  }
  REQUIRE_THAT(store, "%s", err.message);
  return (session){store, "", ""};
}

/* Before the first call, and after each. */
typedef struct {
  const char *rows[CALLS + 1], *live[CALLS + 1];
} states;

static states run_without_faults(const char *path) {
  states after;
  session it = open_session(path);
  for (int i = 0; i <= CALLS; i++) {
    const cJSON *reply = i ? call(&it, scenario[i - 1].tool, scenario[i - 1].arguments) : NULL;
    CHECK_TEXT(text_at(reply, "message"), "(absent)");
    after.live[i] = live_state(&it);
    after.rows[i] = rows_of(path);
  }
  gw_store_close(it.store);
  return after;
}

/* Returns how many calls were refused. */
static unsigned run_with_a_fault(const char *path, const states *after) {
  unsigned refused = 0;
  session it = open_session(path);
  for (int i = 0; i < CALLS; i++) {
    const cJSON *reply = call(&it, scenario[i].tool, scenario[i].arguments);
    if (json_at(reply, "code")) {
      refused++;
      disk.failing = 0;
      CHECK_TEXT(text_at(reply, "code"), "storage_error");
      CHECK_CONTAINS(text_at(reply, "message"), "space");
      CHECK_TEXT(live_state(&it), after->live[i]);
      CHECK_TEXT(rows_of(path), after->rows[i]);
      const char *crashed = rows_after_a_crash(path);
      CHECK(strcmp(crashed, after->rows[i]) == 0 || strcmp(crashed, after->rows[i + 1]) == 0);
      call(&it, scenario[i].tool, scenario[i].arguments);
    }
    CHECK_TEXT(live_state(&it), after->live[i + 1]);
  }
  gw_store_close(it.store);
  CHECK_TEXT(rows_of(path), after->rows[CALLS]);
  return refused;
}

TEST(a_failing_disk_leaves_each_call_whole_or_absent) {
  sqlite3_vfs *faulty = install_faulty_vfs();
  const char *path = test_scratch_path("runs.db");
  states after = run_without_faults(path);
  unsigned operations = disk.calls, refused = 0;
  for (unsigned n = 1; n <= operations; n++) {
    /* Every N in one way or the other, and in the long mode in both. */
    for (unsigned way = 0; way < test_rounds(1, 2); way++) {
      disk.calls = 0;
      disk.failing = n;
      disk.full = (n + way) % 2;
      refused += run_with_a_fault(path, &after);
    }
  }
  CHECK(refused > 2 * CALLS);
  sqlite3_vfs_unregister(faulty);
}

static void begin_writing(void *connection, bool committed) {
  CHECK(committed);
  CHECK_NUMBER(sqlite3_exec(*(sqlite3 **)connection, "BEGIN IMMEDIATE", NULL, NULL, NULL),
               SQLITE_OK);
}

TEST(syncs_are_full_and_no_checkpoint_runs_beside_a_writer) {
  sqlite3_vfs *faulty = install_faulty_vfs();
  const char *path = test_scratch_path("runs.db");
  disk.failing = watch.partial_syncs = 0;
  session it = open_session(path);
  watch.path = path;
  for (int i = 0; i < 3; i++) call(&it, scenario[i].tool, scenario[i].arguments);
  /* Until the log is full, and is moved without being asked for. */
  watch.checkpoint_writes = 0;
  for (int i = 0; i < 2000 && !watch.checkpoint_writes; i++)
    call(&it, "set_execution_data", "'script':'items += 1'");
  CHECK(watch.checkpoint_writes > 0);
  CHECK_NUMBER(watch.unlocked_writes, 0);
  CHECK_NUMBER(watch.partial_syncs, 0);

  /* Another server takes the lock between our commit and our checkpoint. */
  call(&it, "set_execution_data", "'script':'items += 1'");
  sqlite3 *writer = NULL;
  sqlite3_open_v2(path, &writer, SQLITE_OPEN_READWRITE, "unix");
  static const gw_db_module intruder = {.size = sizeof(sqlite3 *), .ended = begin_writing};
  *(sqlite3 **)gw_db_state(it.store, &intruder) = writer;
  watch.checkpoint_writes = 0;
  gw_error err;
  CHECK(!gw_store_settle(it.store, &err));
  CHECK_NUMBER(watch.checkpoint_writes, 0);
  sqlite3_close(writer);
  watch.path = NULL;
  gw_store_close(it.store);
  sqlite3_vfs_unregister(faulty);
}
