/* A picture in Graphviz's DOT language. Each element's `class` is its mark and its `id` is its
 * anchor after "drawn-", which is how the page styles and finds it in the SVG. */
#include "graphwalker/task.h"
#include "report/escape.h"
#include "report/formats.h"

static const char *const layouts[] = {
    [GW_LAYERS_DOWNWARD] = "nodesep=0.6, ranksep=0.2",
    [GW_LAYERS_SIDEWAYS] = "rankdir=LR, ranksep=0.25",
    [GW_SPREAD] = "layout=sfdp, overlap=prism, sep=\"+18\", outputorder=edgesfirst"};

static void write_mark(gw_text *out, gw_mark mark) {
  const gw_mark_style *style = &gw_mark_styles[mark];
  gw_text_add_format(out, ", class=%s, color=\"%s\"%s", style->name, style->line_colour,
                     style->bold ? ", penwidth=3" : "");
}

static void write_node(gw_text *out, gw_arena *arena, const gw_node *node) {
  static const char *const shapes[] = {[GW_SHAPE_START] = "shape=point, width=0.14, class=start",
                                       [GW_SHAPE_MISSING] = "shape=plaintext",
                                       [GW_SHAPE_SHARED] = "shape=hexagon, style=dotted"};
  gw_text_add_format(out, "  %s [label=\"%s\", ", node->id, gw_escape_dot(arena, node->label));
  if (node->shape == GW_SHAPE_VERTEX) {
    const gw_mark_style *style = &gw_mark_styles[node->mark];
    gw_text_add_format(out, "id=\"drawn-%s\", style=\"rounded,filled%s\", fillcolor=\"%s\"",
                       node->id, style->dashed ? ",dashed" : "", style->fill_colour);
    write_mark(out, node->mark);
  } else {
    gw_text_add(out, shapes[node->shape]);
  }
  gw_text_add(out, "];\n");
}

static void write_nodes(gw_text *out, gw_arena *arena, gw_nodes nodes) {
  for (uint32_t i = 0; i < nodes.count && !gw_task_cancelled(); i++)
    write_node(out, arena, &nodes.items[i]);
}

static void write_link(gw_text *out, const gw_picture *picture, const gw_link *link) {
  gw_arena *arena = picture->arena;
  gw_text_add_format(out, "  %s -> %s", link->from, link->to);
  if (link->shared) gw_text_add(out, " [dir=none, style=dotted]");
  if (link->id) {
    gw_text_add_format(out, " [label=\"%s\", id=\"drawn-%s\"%s", gw_escape_dot(arena, link->label),
                       link->id, gw_mark_styles[link->mark].dashed ? ", style=dashed" : "");
    write_mark(out, link->mark);
    /* From corner to corner, an outer loop goes around the names of the inner ones. */
    if (link->nested && picture->layout != GW_LAYERS_SIDEWAYS)
      gw_text_add(out, ", tailport=ne, headport=se");
    gw_text_add_char(out, ']');
  }
  gw_text_add(out, ";\n");
}

void gw_write_dot(gw_text *out, const gw_picture *picture) {
  gw_arena *arena = picture->arena;
  gw_text_add_format(out,
                     "digraph model {\n"
                     "  graph [fontname=Helvetica, style=rounded, color=gray70, %s];\n"
                     "  node [fontname=Helvetica, fontsize=14, shape=box, height=0.4];\n"
                     "  edge [fontname=Helvetica, fontsize=12, arrowsize=0.7];\n",
                     layouts[picture->layout]);
  bool framed = picture->frames.count > 1;
  for (uint32_t i = 0; i < picture->frames.count; i++) {
    const gw_frame *frame = &picture->frames.items[i];
    if (framed)
      gw_text_add_format(out, "  subgraph cluster%u { label=\"%s\";\n", i,
                         gw_escape_dot(arena, frame->label));
    write_nodes(out, arena, frame->nodes);
    if (framed) gw_text_add(out, "  }\n");
  }
  write_nodes(out, arena, picture->shared_states);
  for (uint32_t i = 0; i < picture->links.count && !gw_task_cancelled(); i++)
    write_link(out, picture, &picture->links.items[i]);
  gw_text_add(out, "}\n");
}
