/* Puts a model into a draft with the tools that both servers have. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "graphwalker/json.h"
#include "program.h"
#include "server.h"

static const char *actions_of(gw_arena *arena, gw_strings actions) {
  gw_text out = {.arena = arena};
  gw_json_print(&out, gw_json_strings(actions));
  return out.bytes;
}

static cost send_edge(server *s, const char *tool, const char *id_key, const gw_element *edge) {
  gw_arena arena = {0};
  cost taken = server_call(s, tool,
                           "\"draft_id\":\"%s\",\"%s\":%s,\"name\":%s,\"source_vertex_id\":%s,"
                           "\"target_vertex_id\":%s,\"guard\":%s,\"actions\":%s",
                           s->draft, id_key, quoted(&arena, edge->id), quoted(&arena, edge->name),
                           quoted(&arena, edge->source_id), quoted(&arena, edge->target_id),
                           quoted(&arena, edge->guard), actions_of(&arena, edge->actions));
  gw_arena_free(&arena);
  return taken;
}

static void send_settings(server *s, const gw_model *model) {
  server_call(s, "update_model", "\"draft_id\":\"%s\",\"start_element_id\":%s,\"actions\":%s",
              s->draft, quoted(&s->arena, model->start_element_id),
              actions_of(&s->arena, model->actions));
}

static void create_draft(server *s) {
  server_call(s, "create_model", "\"name\":\"Bench\",\"generator\":\"random(never)\"");
}

static series fill_draft(server *s, const gw_model *model) {
  series edges = {0};
  for (uint32_t v = 0; v < model->vertices.count; v++) {
    const gw_element *vertex = &model->vertices.items[v];
    server_call(s, "add_vertex", "\"draft_id\":\"%s\",\"id\":%s,\"name\":%s,\"actions\":%s",
                s->draft, quoted(&s->arena, vertex->id), quoted(&s->arena, vertex->name),
                actions_of(&s->arena, vertex->actions));
  }
  for (uint32_t e = 0; e < model->edges.count; e++)
    series_add(&s->arena, &edges, send_edge(s, "add_edge", "id", &model->edges.items[e]));
  send_settings(s, model);
  return edges;
}

series server_build_draft(server *s, const gw_model *model) {
  create_draft(s);
  return fill_draft(s, model);
}

static void allow_cores(server *s, const char *cores) {
  run_program(&s->arena, gw_format(&s->arena, "taskset|-acp|%s|%d", cores, (int)s->pid), false);
}

void server_begin_draft(server *s, const gw_model *model) {
  create_draft(s);
  if (s->broken) return;
  allow_cores(s, bench.all_cores);
  s->builder = fork();
  s->broken = s->builder < 0;
  if (s->builder != 0) return;
  fill_draft(s, model);
  _exit(s->broken);
}

void server_await_draft(server *s) {
  int status;
  if (s->builder <= 0) return;
  s->broken = waitpid(s->builder, &status, 0) < 0 || status != 0;
  if (s->broken) fprintf(stderr, "bench: %s did not get its draft\n", s->program);
  s->builder = 0;
  allow_cores(s, bench.core);
}

void server_add_scripts(server *s, const gw_model *model) {
  for (uint32_t e = 0; e < model->edges.count; e++) {
    const gw_element *edge = &model->edges.items[e];
    if (edge->guard || edge->actions.count) send_edge(s, "update_edge", "edge_id", edge);
  }
  send_settings(s, model);
}
