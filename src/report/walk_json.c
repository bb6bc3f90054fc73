#include "graphwalker/walk_json.h"

cJSON *gw_element_json(const gw_graph *graph, uint32_t element) {
  const gw_graph_element *shown = &graph->elements[element];
  cJSON *json = cJSON_CreateObject();
  gw_json_add(json, "id", gw_json_string(shown->written->id));
  gw_json_add(json, "name", gw_json_string(shown->written->name ? shown->written->name : ""));
  gw_json_add(json, "model_id", gw_json_string(graph->models[shown->model].written->id));
  gw_json_add(json, "kind", gw_json_string(gw_kind_name(shown->kind)));
  return json;
}

static bool is_edge(const gw_graph *graph, uint32_t element) {
  return graph->elements[element].kind == GW_EDGE;
}

/* They do not if there are none, or if it visits a vertex without taking an edge from or to it. */
static bool edges_tell_all(const gw_graph *graph, gw_indexes steps) {
  bool after_edge = false;
  for (uint32_t i = 1; i < steps.count; i++) {
    after_edge = is_edge(graph, steps.items[i - 1]);
    bool before_edge = i + 1 < steps.count && is_edge(graph, steps.items[i + 1]);
    if (!is_edge(graph, steps.items[i]) && !after_edge && !before_edge) return false;
  }
  return after_edge;
}

gw_path_writer gw_path_writer_new(gw_arena *arena, const gw_graph *graph) {
  return (gw_path_writer){arena, graph, GW_NEW(arena, const char *, graph->element_count)};
}

static const char *element_text(const gw_path_writer *writer, uint32_t element) {
  if (writer->texts[element]) return writer->texts[element];
  cJSON *json = gw_element_json(writer->graph, element);
  cJSON_DetachItemFromObjectCaseSensitive(json, "kind");
  return writer->texts[element] = gw_json_text(writer->arena, json);
}

static gw_indexes edges_of(gw_arena *arena, const gw_graph *graph, gw_indexes steps) {
  gw_indexes edges = {0};
  for (uint32_t i = 0; i < steps.count; i++)
    if (is_edge(graph, steps.items[i])) GW_PUSH(arena, &edges, steps.items[i]);
  return edges;
}

/* `ticket` may be NULL. */
static cJSON *entries_json(gw_arena *arena, const gw_path_writer *writer, gw_indexes entries,
                           const gw_suite_ticket *ticket) {
  gw_text list = {.arena = arena};
  gw_text_add_char(&list, '[');
  for (uint32_t i = 0; i < entries.count; i++) {
    if (i) gw_text_add_char(&list, ',');
    gw_text_add(&list, element_text(writer, entries.items[i]));
    if (i || !ticket) continue;
    list.length--; /* The object goes on. */
    gw_text_add(&list, ",\"suite\":");
    gw_json_print(&list,
                  gw_json_string(gw_suite_ticket_text(arena, writer->graph, ticket, entries)));
    gw_text_add_char(&list, '}');
  }
  gw_text_add_char(&list, ']');
  return gw_json_raw(list.bytes);
}

cJSON *gw_path_json(gw_arena *arena, const gw_path_writer *writer, const gw_suite *suite,
                    const gw_suite_ticket *ticket) {
  const gw_graph *graph = writer->graph;
  const gw_suite_path *path = &suite->paths.items[ticket->number - 1];
  const gw_graph_element *start = &graph->elements[path->steps.items[0]];
  const char *start_id = start->written->id;
  if (graph->model_count > 1)
    start_id = gw_format(arena, "%s/%s", graph->models[start->model].written->id, start_id);
  cJSON *json = cJSON_CreateObject();
  gw_json_add(json, "number", gw_json_unsigned(ticket->number));
  gw_json_add(json, "shard", gw_json_unsigned(path->shard + 1));
  gw_json_add(json, "length", gw_json_unsigned(path->edges));
  gw_json_add(json, "start_element_id", gw_json_string(start_id));
  bool needs_steps = !edges_tell_all(graph, path->steps);
  gw_json_add(json, "edges",
              entries_json(arena, writer, edges_of(arena, graph, path->steps),
                           needs_steps ? NULL : ticket));
  if (needs_steps) gw_json_add(json, "steps", entries_json(arena, writer, path->steps, ticket));
  return json;
}
