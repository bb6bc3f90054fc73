#include "verdicts/fixture.h"

#include <string.h>

const char *star(unsigned spokes, const char *more) {
  gw_text vertices = {.arena = test_arena}, edges = {.arena = test_arena};
  for (unsigned i = 0; i < spokes; i++) {
    gw_text_add_format(&vertices, ",{'id':'tip%u','name':'tip%u','requirements':['tip%u']}", i, i,
                       i);
    gw_text_add_format(&edges,
                       "%s{'id':'out%u','name':'out%u','requirements':['out%u'],'sourceVertexId':"
                       "'hub','targetVertexId':'tip%u','actions':['trips++;']},"
                       "{'id':'back%u','name':'back%u','requirements':['back%u'],'sourceVertexId':"
                       "'tip%u','targetVertexId':'hub'}",
                       i ? "," : "", i, i, i, i, i, i, i, i);
  }
  return double_quoted(gw_format(
      test_arena,
      "{'models':[{'id':'star','generator':'quick_random(edge_coverage(100))','startElementId':"
      "'hub','actions':['trips = 0;'],'vertices':[{'id':'hub','name':'hub','requirements':['hub']}"
      "%s],'edges':[%s%s]}]}",
      vertices.bytes, edges.bytes, more));
}

void cancel_next_step(client *server, const char *run, unsigned edges, bool after_reply) {
  static unsigned calls;
  const char *call = double_quoted(
      gw_format(test_arena,
                "{'jsonrpc':'2.0','id':'c%u','method':'tools/call','params':{'name':'next_step',"
                "'arguments':{'execution_id':'%s','edges':%u}}}\n",
                ++calls, run, edges));
  if (after_reply) {
    client_send_bytes(server, call, strlen(call));
    client_receive(server);
  }
  client_send(
      server,
      "%s{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':'c%u'}}\n"
      "{'jsonrpc':'2.0','id':'sync','method':'tools/call','params':{'name':'health'}}",
      after_reply ? "" : call, calls);
  while (strcmp(text_at(client_receive(server), "id"), "sync") != 0) continue;
}

void lose_step_in_a_crash(client *server, const char *run, unsigned edges) {
  step(server, run, gw_format(test_arena, ",'edges':%u", edges));
  client_kill(server);
}

const char *start_path(client *server, const char *model, const cJSON *path) {
  const cJSON *entries = json_at(path, json_at(path, "steps") ? "steps" : "edges");
  return start(server, model,
               gw_format(test_arena, ",'start_element_id':'%s','path':%s",
                         text_at(path, "start_element_id"), json_text(entries)));
}

cJSON *report(client *server, const char *run, const char *more) {
  return CALL(server, "export_report", "{'execution_id':'%s','format':'junit'%s}", run,
              double_quoted(more));
}
