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

static gw_trace edges_of(gw_arena *arena, const gw_graph *graph, gw_trace all) {
  gw_trace edges = {0};
  for (uint32_t i = 0; i < all.steps.count; i++)
    if (is_edge(graph, all.steps.items[i]))
      gw_trace_push(arena, &edges, all.steps.items[i], gw_trace_arguments(all, i));
  return edges;
}

/* To the object that `text` ends with. */
static void add_member(gw_text *text, const char *name, const char *json) {
  text->length--;
  gw_text_add_format(text, ",\"%s\":%s}", name, json);
}

/* `ticket` may be NULL. */
static cJSON *entries_json(gw_arena *arena, const gw_path_writer *writer, gw_trace entries,
                           const gw_suite_ticket *ticket) {
  gw_text list = {.arena = arena};
  gw_text_add_char(&list, '[');
  for (uint32_t i = 0; i < entries.steps.count; i++) {
    if (i) gw_text_add_char(&list, ',');
    gw_text_add(&list, element_text(writer, entries.steps.items[i]));
    const char *arguments = gw_trace_arguments(entries, i);
    if (arguments) add_member(&list, "arguments", arguments);
    if (i || !ticket) continue;
    const char *text = gw_suite_ticket_text(arena, writer->graph, ticket, entries);
    add_member(&list, "suite", gw_json_text(arena, gw_json_string(text)));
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
  gw_trace all = {.steps = path->steps, .arguments = path->arguments};
  bool needs_steps = !edges_tell_all(graph, path->steps);
  gw_json_add(
      json, "edges",
      entries_json(arena, writer, edges_of(arena, graph, all), needs_steps ? NULL : ticket));
  if (needs_steps) gw_json_add(json, "steps", entries_json(arena, writer, all, ticket));
  return json;
}
