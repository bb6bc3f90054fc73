#include "report/picture.h"

#include "graphwalker/task.h"
#include "report/escape.h"
#include "report/wording.h"

enum { LONGEST_NOTE = 60 };        /* In bytes; a longer guard would push the vertices apart. */
enum { MOST_LAYERED_EDGES = 200 }; /* More make layers too wide to read and too slow to lay out. */

const char *gw_element_anchor(gw_arena *arena, const gw_section *section, uint32_t element) {
  return gw_format(arena, "s%ue%u", section->number, element);
}

static const char *label_of(gw_arena *arena, const gw_section *section, uint32_t element) {
  const gw_graph *graph = section->graph;
  const gw_graph_element *it = &graph->elements[element];
  bool starts_midway =
      it->kind == GW_EDGE && it->source != GW_NONE && graph->models[it->model].start == element;
  const char *note = gw_element_note(arena, graph, element);
  return gw_format(arena, "%s%s%s%s%s", gw_mark_styles[section->marks[element]].sign,
                   starts_midway ? "● " : "", gw_element_name(arena, graph, element),
                   note ? "\n" : "", note ? gw_shorten(arena, note, LONGEST_NOTE) : "");
}

static const char *add_node(gw_picture *picture, gw_node node) {
  GW_PUSH(picture->arena, &picture->frames.items[picture->frames.count - 1].nodes, node);
  return node.id;
}

/* For the end of a link that has no vertex: a start dot, or the id that names nothing. */
static const char *add_loose_end(gw_picture *picture, const char *end, const char *written_id) {
  gw_arena *arena = picture->arena;
  gw_node node = {.id = gw_format(arena, "%s%u", end, picture->links.count), .label = ""};
  node.shape = written_id && *written_id ? GW_SHAPE_MISSING : GW_SHAPE_START;
  if (node.shape == GW_SHAPE_MISSING)
    node.label = gw_format(arena, "? %s", gw_shorten(arena, written_id, GW_SHOWN_NAME));
  return add_node(picture, node);
}

static void add_edge(gw_picture *picture, const gw_section *section, uint32_t element,
                     bool nested) {
  gw_arena *arena = picture->arena;
  const gw_graph_element *edge = &section->graph->elements[element];
  const char *target_id = edge->written->target_id;
  gw_link link = {.id = gw_element_anchor(arena, section, element),
                  .label = label_of(arena, section, element),
                  .mark = section->marks[element],
                  .nested = nested};
  link.from = edge->source == GW_NONE ? add_loose_end(picture, "from", edge->written->source_id)
                                      : gw_element_anchor(arena, section, edge->source);
  link.to = edge->target == GW_NONE
                ? add_loose_end(picture, "to", target_id && *target_id ? target_id : "no target")
                : gw_element_anchor(arena, section, edge->target);
  GW_PUSH(arena, &picture->links, link);
  if (++picture->edge_count > MOST_LAYERED_EDGES) picture->layout = GW_SPREAD;
}

static bool is_loop(const gw_graph_element *edge) {
  return edge->source != GW_NONE && edge->source == edge->target;
}

static void add_edges(gw_picture *picture, const gw_section *section, const gw_graph_model *model) {
  const gw_graph_element *elements = section->graph->elements;
  uint32_t first = model->first_vertex;
  uint32_t *loops = GW_NEW(picture->arena, uint32_t, model->first_edge - first);
  for (uint32_t i = model->first_edge; i < model->end && !gw_task_cancelled(); i++)
    if (is_loop(&elements[i])) loops[elements[i].source - first]++;
  for (uint32_t i = model->first_edge; i < model->end && !gw_task_cancelled(); i++)
    add_edge(picture, section, i, is_loop(&elements[i]) && loops[elements[i].source - first] > 1);
}

void gw_picture_add_model(gw_picture *picture, const gw_section *section, uint32_t model) {
  gw_arena *arena = picture->arena;
  const gw_graph_model *it = &section->graph->models[model];
  GW_PUSH(arena, &picture->frames, (gw_frame){.label = gw_model_name(arena, it->written)});
  if (it->start < it->first_edge) {
    gw_link arrow = {.from = add_loose_end(picture, "from", NULL),
                     .to = gw_element_anchor(arena, section, it->start)};
    GW_PUSH(arena, &picture->links, arrow);
  }
  for (uint32_t i = it->first_vertex; i < it->first_edge && !gw_task_cancelled(); i++)
    add_node(picture, (gw_node){gw_element_anchor(arena, section, i), label_of(arena, section, i),
                                GW_SHAPE_VERTEX, section->marks[i]});
  add_edges(picture, section, it);
}

static void add_shared_state(gw_picture *picture, const gw_section *section, uint32_t state) {
  gw_arena *arena = picture->arena;
  gw_indexes vertices = gw_group(&section->graph->shared_vertices, state);
  if (vertices.count < 2) return;
  gw_node hub = {.id = gw_format(arena, "shared%u", picture->shared_states.count),
                 .label = gw_element_note(arena, section->graph, vertices.items[0]),
                 .shape = GW_SHAPE_SHARED};
  GW_PUSH(arena, &picture->shared_states, hub);
  for (uint32_t i = 0; i < vertices.count; i++) {
    const char *vertex = gw_element_anchor(arena, section, vertices.items[i]);
    GW_PUSH(arena, &picture->links, (gw_link){.from = vertex, .to = hub.id, .shared = true});
  }
}

void gw_picture_add_section(gw_picture *picture, const gw_section *section) {
  const gw_graph *graph = section->graph;
  for (uint32_t i = 0; i < graph->model_count; i++) gw_picture_add_model(picture, section, i);
  for (uint32_t i = 0; i < graph->shared_states.keys.count; i++)
    add_shared_state(picture, section, i);
}
