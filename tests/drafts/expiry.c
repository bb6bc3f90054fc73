/* Idle drafts. The rules are tried on the store itself, whose clock a test can set; that the server
 * applies them is tried in real time. */
#include <time.h>

#include "drafts/fixture.h"
#include "graphwalker/drafts.h"

enum { MINUTE = 60 * 1000 };

static int64_t now;
static int64_t test_clock(void) { return now; }

static gw_store *open_store(const char *path, uint32_t max_drafts) {
  gw_store_options options = gw_store_defaults();
  options.path = path;
  options.clock = test_clock;
  options.max_drafts = max_drafts;
  gw_error err;
  gw_store *store = gw_store_open(&options, &err);
  REQUIRE_THAT(store, "%s", err.message);
  return store;
}

/* NULL if there is no room. */
static const char *create(gw_store *store) {
  gw_error err;
  gw_model model = {.id = "m"};
  return gw_draft_create(store, &(gw_document){.models = {&model, 1, 0}}, "test", test_arena, &err);
}

static const char *reading(gw_store *store, const char *id) {
  gw_error err;
  uint64_t revision;
  return gw_draft_text(store, (gw_draft_source){.id = id}, test_arena, &revision, &err)
             ? "ok"
             : gw_code_name(err.code);
}

static const char *adding(gw_store *store, const char *id, const char *vertex) {
  gw_error err;
  gw_edit edit = {.kind = GW_ADD_VERTEX, .element.id = vertex};
  gw_edit_request request = {.draft.id = id, .operation = "test", .edits = {&edit, 1, 0}};
  gw_edit_result result;
  return gw_draft_edit(store, &request, test_arena, &result, &err) ? "ok" : gw_code_name(err.code);
}

static void sweep(gw_store *store) {
  gw_error err;
  CHECK_THAT(gw_store_sweep(store, &err), "%s", err.message);
}

TEST(a_draft_expires_30_minutes_after_its_last_successful_use) {
  gw_store *store = open_store(NULL, 64);
  const char *id = create(store);
  now += INT64_C(30) * MINUTE - 1;
  sweep(store);
  CHECK_TEXT(reading(store, id), "ok");
  now += INT64_C(29) * MINUTE;
  CHECK_TEXT(adding(store, id, "a"), "ok");
  now += INT64_C(29) * MINUTE;
  CHECK_TEXT(adding(store, id, "a"), "duplicate_element_id");
  now += MINUTE;
  CHECK_TEXT(reading(store, id), "draft_expired");
  sweep(store);
  CHECK_TEXT(adding(store, id, "b"), "draft_expired");
  gw_store_close(store);
}

TEST(an_expired_draft_neither_counts_nor_is_listed_even_before_the_sweep) {
  gw_store *store = open_store(NULL, 1);
  create(store);
  CHECK(!create(store));
  now += INT64_C(30) * MINUTE;
  const char *id = create(store);
  REQUIRE(id);
  gw_error err;
  gw_draft_list list;
  REQUIRE(gw_drafts_list(store, 0, 10, test_arena, &list, &err));
  CHECK_NUMBER(list.total, 1);
  sweep(store);
  CHECK_TEXT(reading(store, id), "ok");
  gw_store_close(store);
}

TEST(the_last_1024_expired_drafts_are_known_as_such) {
  gw_store *store = open_store(NULL, 1);
  const char *ids[1026];
  for (size_t i = 0; i < GW_COUNT(ids); i++) {
    ids[i] = create(store);
    now += INT64_C(30) * MINUTE;
    sweep(store);
  }
  CHECK_TEXT(reading(store, ids[1]), "draft_not_found");
  CHECK_TEXT(reading(store, ids[2]), "draft_expired");
  CHECK_TEXT(reading(store, ids[1025]), "draft_expired");
  gw_store_close(store);
}

static const char *restoring(gw_store *store, const char *id, uint64_t wanted) {
  gw_error err;
  gw_revised revised;
  bool restored = gw_draft_restore(store, (gw_draft_source){.id = id}, wanted, &revised, &err);
  return restored ? "ok" : gw_code_name(err.code);
}

TEST(restoring_brings_back_any_of_the_last_64_drafts_that_expired) {
  for (int sweeps_often = 0; sweeps_often < 2; sweeps_often++) {
    gw_store *store = open_store(NULL, 70);
    const char *ids[70];
    for (size_t i = 0; i < GW_COUNT(ids); i++) {
      ids[i] = create(store);
      CHECK_TEXT(adding(store, ids[i], "a"), "ok");
      now += MINUTE;
      if (sweeps_often) sweep(store);
    }
    now += INT64_C(30) * MINUTE;
    sweep(store);
    CHECK_TEXT(restoring(store, ids[69], 2), "invalid_input");
    for (size_t i = 0; i < GW_COUNT(ids); i++) {
      CHECK_TEXT(reading(store, ids[i]), "draft_expired");
      CHECK_TEXT(restoring(store, ids[i], 1), i < 6 ? "draft_expired" : "ok");
      if (i >= 6) CHECK_TEXT(adding(store, ids[i], "a"), "duplicate_element_id");
    }
    gw_error err;
    CHECK(gw_draft_discard(store, ids[69], &err));
    CHECK_TEXT(restoring(store, ids[69], 1), "draft_not_found");
    gw_store_close(store);
  }
}

TEST(an_expired_draft_says_how_to_bring_it_back_and_then_needs_a_slot) {
  gw_store *store = open_store(NULL, 1);
  const char *old = create(store);
  CHECK_TEXT(adding(store, old, "a"), "ok");
  now += INT64_C(30) * MINUTE;
  gw_error err;
  CHECK(!gw_draft_discard(store, old, &err));
  CHECK_CONTAINS(err.message, "restore_revision with revision 1 brings it back");
  const char *other = create(store);
  CHECK_TEXT(restoring(store, old, 1), "draft_limit_reached");
  CHECK(gw_draft_discard(store, other, &err));
  CHECK_TEXT(restoring(store, old, 1), "ok");
  gw_store_close(store);
}

TEST(in_a_file_an_idle_draft_gives_up_only_its_slot) {
  gw_store *store = open_store(database_path(), 1);
  const char *old = create(store);
  now += INT64_C(30) * MINUTE;
  sweep(store);
  CHECK_TEXT(reading(store, old), "ok");
  CHECK(create(store));
  CHECK_TEXT(adding(store, old, "a"), "ok");
  CHECK(!create(store));
  gw_store_close(store);
}

TEST(pruning_deletes_only_the_drafts_that_were_discarded_earlier) {
  gw_error err;
  gw_store *store = open_store(database_path(), 64);
  const char *kept = create(store), *early = create(store), *late = create(store);
  CHECK_TEXT(adding(store, early, "a"), "ok");
  CHECK(gw_draft_discard(store, early, &err));
  now += MINUTE;
  CHECK(gw_draft_discard(store, late, &err));
  REQUIRE(gw_store_begin(store, GW_WRITE, &err));
  CHECK_NUMBER(gw_drafts_prune(store, now), 1);
  CHECK(gw_store_end(store, true, &err));
  CHECK_TEXT(reading(store, kept), "ok");
  gw_store_close(store);
  CHECK_TEXT(query("SELECT draft_id FROM draft_revisions WHERE discarded"), late);
  CHECK_TEXT(query("SELECT count(*) FROM draft_part"), "2");
}

static void wait_ms(long milliseconds) {
  nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

TEST(a_draft_with_an_open_execution_is_not_idle) {
  client *server = client_start("--draft-idle", "2", NULL);
  draft idle = loop_draft(server), running = loop_draft(server);
  const char *run = text_at(ASK(running, "start_execution"), "execution_id");
  wait_ms(2100);
  CHECK_ASKING_REFUSED("draft_expired", idle, "export_model");
  CALL(server, "close_execution", "{'execution_id':'%s'}", run);
  ASK(running, "export_model");
  wait_ms(2100);
  CHECK_ASKING_REFUSED("draft_expired", running, "add_vertex");
  client_close(server);
}
