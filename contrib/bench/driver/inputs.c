/* The models that are measured, in the forms that programs take them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "graphwalker/model_json.h"

family_model seeded_model(gw_arena *arena, family_shape shape, uint32_t vertices, bool scripts) {
  uint32_t variables = vertices / 2 < MOST_VARIABLES ? vertices / 2 : MOST_VARIABLES;
  return family_build(arena,
                      (family_options){shape, vertices, scripts ? variables : 0, 0, bench.seed});
}

gw_document *real_model(gw_arena *arena, const char *path) {
  gw_error err;
  const char *text = read_text(arena, path);
  return gw_document_from_json_text(arena, text, strlen(text), &err);
}

const char *largest_real_model(gw_arena *arena) {
  const char *largest = NULL;
  uint32_t most = 0;
  for (uint32_t i = 0; i < bench.real_models.count; i++) {
    const gw_document *document = real_model(arena, bench.real_models.items[i]);
    if (!document || document->models.count != 1 || document->models.items->edges.count <= most)
      continue;
    most = document->models.items->edges.count;
    largest = bench.real_models.items[i];
  }
  return largest;
}

static void add_label(gw_text *out, const char *text) {
  for (; text && *text; text++) {
    if (*text == '&' || *text == '<' || *text == '>' || *text == '"')
      gw_text_add_format(out, "&#%d;", *text);
    else
      gw_text_add_char(out, *text);
  }
}

static void add_node(gw_text *out, const char *id, const char *name) {
  gw_text_add_format(out,
                     "<node id=\"%s\"><data key=\"d0\"><y:ShapeNode><y:Geometry x=\"0\" y=\"0\" "
                     "width=\"90\" height=\"30\"/><y:NodeLabel>",
                     id);
  add_label(out, name);
  gw_text_add(out, "</y:NodeLabel></y:ShapeNode></data></node>\n");
}

static void add_edge(gw_text *out, const gw_element *edge) {
  gw_text_add_format(out,
                     "<edge id=\"%s\" source=\"%s\" target=\"%s\"><data key=\"d1\"><y:PolyLineEdge>"
                     "<y:EdgeLabel>",
                     edge->id, edge->source_id ? edge->source_id : "start", edge->target_id);
  add_label(out, edge->name);
  if (edge->guard && *edge->guard) add_label(out, gw_format(out->arena, " [%s]", edge->guard));
  if (edge->actions.count) add_label(out, " / ");
  for (uint32_t i = 0; i < edge->actions.count; i++) add_label(out, edge->actions.items[i]);
  gw_text_add(out, "</y:EdgeLabel></y:PolyLineEdge></data></edge>\n");
}

const char *as_graphml(gw_arena *arena, const gw_model *model) {
  gw_text out = {.arena = arena};
  gw_text_add(&out,
              "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\" "
              "xmlns:y=\"http://www.yworks.com/xml/graphml\">\n"
              "<key id=\"d0\" for=\"node\" yfiles.type=\"nodegraphics\"/>\n"
              "<key id=\"d1\" for=\"edge\" yfiles.type=\"edgegraphics\"/>\n"
              "<graph id=\"G\" edgedefault=\"directed\">\n");
  add_node(&out, "start", "Start");
  for (uint32_t v = 0; v < model->vertices.count; v++)
    add_node(&out, model->vertices.items[v].id, model->vertices.items[v].name);
  bool entered = false;
  for (uint32_t e = 0; e < model->edges.count; e++) {
    add_edge(&out, &model->edges.items[e]);
    entered |= !model->edges.items[e].source_id;
  }
  if (!entered)
    add_edge(&out, &(gw_element){
                       .id = "enter", .name = "e_Enter", .target_id = model->vertices.items[0].id});
  gw_text_add(&out, "</graph></graphml>\n");
  return out.bytes;
}

const char *quoted(gw_arena *arena, const char *text) {
  gw_text out = {.arena = arena};
  gw_json_print(&out, gw_json_string(text));
  return out.bytes;
}

const char *scratch_path(gw_arena *arena, const char *name) {
  static unsigned count;
  return gw_format(arena, "%s/%u-%s", bench.folder, ++count, name);
}

const char *read_text(gw_arena *arena, const char *path) {
  gw_text text = {.arena = arena};
  FILE *file = fopen(path, "rb");
  if (!file) return "";
  char chunk[BUFSIZ];
  for (size_t size; (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
    gw_text_add_bytes(&text, chunk, size);
  fclose(file);
  return gw_text_string(&text);
}

uint32_t count_of(const char *part, const char *text) {
  uint32_t count = 0;
  for (; (text = strstr(text, part)); text++) count++;
  return count;
}

void write_text(const char *path, const char *text) {
  FILE *file = fopen(path, "w");
  if (file && fputs(text, file) >= 0 && fclose(file) == 0) return;
  perror(path);
  exit(2);
}
