/* Drafts in a database file: across restarts, kills and several servers. */
#include <time.h>

#include "drafts/fixture.h"
#include "graphwalker/random.h"

enum { SERVERS = 4 };

static client *file_server(void) { return client_start("--db", database_path(), NULL); }

TEST(old_drafts_are_all_there_after_a_restart_and_block_no_new_one) {
  client *server = client_start("--db", database_path(), "--max-drafts", "1", NULL);
  draft old = loop_draft(server);
  EDIT(old, "add_vertex", "'id':'c'");
  const char *history = text_at(ASK(old, "model_history"), "");
  client_close(server);

  old.server = server = client_start("--db", database_path(), "--max-drafts", "1", NULL);
  CHECK_TEXT(each(CALL(server, "list_drafts", "{}"), "drafts", "draft_id"), old.id);
  CHECK_TEXT(text_at(ASK(old, "model_history"), ""), history);
  empty_draft(server);
  EDIT(old, "add_vertex", "'id':'d','expected_revision':1");
  client_close(server);
}

TEST(a_discarded_draft_stays_in_the_view_of_revisions) {
  client *server = file_server();
  draft d = loop_draft(server);
  ASK(d, "add_vertex");
  EDIT(d, "restore_revision", "'revision':0");
  ASK(d, "discard_model");
  CHECK_TEXT(query("SELECT group_concat(revision || ' ' || operation || ' ' || vertices, ', ')"
                   " FROM (SELECT * FROM draft_revisions WHERE discarded ORDER BY revision)"),
             "0 import_model 2, 1 add_vertex 3, 2 restore_revision 2");
  CHECK_TEXT(query("SELECT draft_id FROM draft_revisions WHERE restored_from = 0"
                   " AND abs(unixepoch(at) - unixepoch()) < 600"),
             d.id);
  client_close(server);
}

TEST(a_draft_that_another_server_discards_frees_its_slot) {
  client *owner = client_start("--db", database_path(), "--max-drafts", "1", NULL);
  client *other = file_server();
  draft d = empty_draft(owner);
  ASK(((draft){other, d.id}), "discard_model");
  CHECK_ASKING_REFUSED("draft_not_found", d, "add_vertex");
  empty_draft(owner);
  client_close(owner);
  client_close(other);
}

TEST(a_damaged_element_is_a_storage_error_and_can_be_removed) {
  client *server = file_server();
  draft d = loop_draft(server);
  query("UPDATE draft_part SET json = substr(json, 1, 9) WHERE id = 'ba'");
  static const char *const tools[] = {"export_model", "validate_model", "update_model",
                                      "model_history"};
  for (size_t i = 0; i < GW_COUNT(tools); i++) CHECK_ASKING_REFUSED("storage_error", d, tools[i]);
  CHECK_REFUSED("storage_error", server, "update_edge", ON(d, "'edge_id':'ba'"));
  EDIT(d, "remove_element", "'element_id':'ba','expected_revision':0");
  CHECK_TEXT(each(ASK(d, "export_model"), "model.models.0.edges", "id"), "start ab");
  client_close(server);
}

/* Every server tries to add a vertex at once. Returns how many did. */
static unsigned race(client **servers, draft d, unsigned round, const char *expected_revision) {
  for (unsigned i = 0; i < SERVERS; i++)
    client_begin_call(servers[(i + round) % SERVERS], "add_vertex",
                      ON(d, "'expected_revision':%s", expected_revision));
  unsigned winners = 0;
  for (unsigned i = 0; i < SERVERS; i++) {
    cJSON *reply = client_end_call(servers[i]);
    if (json_at(reply, "code"))
      CHECK_TEXT(text_at(reply, "code"), "revision_conflict");
    else
      winners++;
  }
  return winners;
}

TEST(of_four_servers_one_wins_each_revision_and_none_meets_a_lock) {
  client *servers[SERVERS];
  for (unsigned i = 0; i < SERVERS; i++) servers[i] = file_server();
  draft d = empty_draft(servers[0]);
  unsigned rounds = test_rounds(50, 2000);
  for (unsigned round = 0; round < rounds; round++)
    CHECK_NUMBER(race(servers, d, round, gw_format(test_arena, "%u", round)), 1);
  for (unsigned round = 0; round < rounds; round++)
    CHECK_NUMBER(race(servers, d, round, "null"), SERVERS);

  for (unsigned i = 0; i < SERVERS; i++) {
    d.server = servers[i];
    cJSON *reply = ASK(d, "export_model");
    CHECK_NUMBER(number_at(reply, "revision"), rounds * (1 + SERVERS));
    CHECK_NUMBER(cJSON_GetArraySize(json_at(reply, "model.models.0.vertices")),
                 rounds * (1 + SERVERS));
    client_close(servers[i]);
  }
}

/* Revision n adds the vertex vn and an edge to it, so that half of one would show. */
static void begin_revision(draft d, int64_t revision) {
  int n = (int)revision;
  client_begin_call(d.server, "edit_model",
                    ON(d,
                       "'expected_revision':%d,'operations':[{'op':'add_vertex','id':'v%d'},"
                       "{'op':'add_edge','target_vertex_id':'v%d'}]",
                       n - 1, n, n));
}

TEST(acknowledged_revisions_survive_sigkill_and_none_is_half_there) {
  uint64_t random = 4;
  draft d = empty_draft(file_server());
  int64_t revision = 0;
  for (unsigned kills = test_rounds(25, 1000); kills--;) {
    for (uint32_t edits = gw_random_below(&random, 3); edits--;) {
      begin_revision(d, ++revision);
      CHECK_NUMBER(number_at(client_end_call(d.server), "revision"), revision);
    }
    begin_revision(d, revision + 1);
    nanosleep(&(struct timespec){.tv_nsec = gw_random_below(&random, 600000)}, NULL);
    client_kill(d.server);

    d.server = file_server();
    cJSON *listed = json_at(CALL(d.server, "list_drafts", "{}"), "drafts.0");
    if (number_at(listed, "revision") != revision) revision++;
    CHECK_NUMBER(number_at(listed, "revision"), revision);
    CHECK_NUMBER(number_at(listed, "edges"), revision);
  }
  for (int64_t old = revision; old; old /= 2) {
    cJSON *model = json_at(EDIT(d, "export_model", "'revision':%d", (int)old), "model.models.0");
    CHECK_NUMBER(cJSON_GetArraySize(json_at(model, "vertices")), old);
    CHECK_NUMBER(cJSON_GetArraySize(json_at(model, "edges")), old);
  }
  client_close(d.server);
  CHECK_TEXT(query("PRAGMA integrity_check"), "ok");
}
