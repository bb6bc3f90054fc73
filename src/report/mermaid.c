/* A picture as a Mermaid flowchart. */
#include "graphwalker/task.h"
#include "report/escape.h"
#include "report/formats.h"

static void write_nodes(gw_text *out, gw_arena *arena, gw_nodes nodes) {
  static const struct {
    const char *open, *close;
  } shapes[] = {[GW_SHAPE_VERTEX] = {"(", ")"},
                [GW_SHAPE_START] = {"((", "))"},
                [GW_SHAPE_MISSING] = {">", "]"},
                [GW_SHAPE_SHARED] = {"{{", "}}"}};
  for (uint32_t i = 0; i < nodes.count && !gw_task_cancelled(); i++) {
    const gw_node *node = &nodes.items[i];
    const char *label = node->shape == GW_SHAPE_START ? "start" : node->label;
    gw_text_add_format(out, "  %s%s\"%s\"%s", node->id, shapes[node->shape].open,
                       gw_escape_mermaid(arena, label), shapes[node->shape].close);
    if (node->mark) gw_text_add_format(out, ":::%s", gw_mark_styles[node->mark].name);
    gw_text_add_char(out, '\n');
  }
}

static void write_link(gw_text *out, gw_arena *arena, const gw_link *link) {
  const gw_mark_style *style = &gw_mark_styles[link->mark];
  const char *arrow = style->bold ? "==>" : style->dashed ? "-.->" : "-->";
  gw_text_add_format(out, "  %s %s", link->from, link->shared ? "-.-" : arrow);
  if (link->label) gw_text_add_format(out, "|\"%s\"|", gw_escape_mermaid(arena, link->label));
  gw_text_add_format(out, " %s\n", link->to);
}

static void write_style(gw_text *out, const gw_picture *picture, gw_mark mark) {
  const gw_mark_style *style = &gw_mark_styles[mark];
  bool on_node = false, on_link = false;
  for (uint32_t i = 0; i < picture->frames.count; i++) {
    gw_nodes nodes = picture->frames.items[i].nodes;
    for (uint32_t j = 0; j < nodes.count; j++) on_node |= nodes.items[j].mark == mark;
  }
  if (on_node)
    gw_text_add_format(out, "  classDef %s fill:%s,stroke:%s,color:#0f172a%s%s\n", style->name,
                       style->fill_colour, style->line_colour,
                       style->dashed ? ",stroke-dasharray:5 3" : "",
                       style->bold ? ",stroke-width:3px" : "");
  for (uint32_t i = 0; i < picture->links.count; i++) {
    if (picture->links.items[i].mark != mark) continue;
    gw_text_add_format(out, "%s%u", on_link ? "," : "  linkStyle ", i);
    on_link = true;
  }
  if (on_link) gw_text_add_format(out, " stroke:%s\n", style->line_colour);
}

void gw_write_mermaid(gw_text *out, const gw_picture *picture) {
  gw_arena *arena = picture->arena;
  gw_text_add(out, "flowchart TD\n");
  bool framed = picture->frames.count > 1;
  for (uint32_t i = 0; i < picture->frames.count; i++) {
    const gw_frame *frame = &picture->frames.items[i];
    if (framed)
      gw_text_add_format(out, "  subgraph model%u[\"%s\"]\n", i,
                         gw_escape_mermaid(arena, frame->label));
    write_nodes(out, arena, frame->nodes);
    if (framed) gw_text_add(out, "  end\n");
  }
  write_nodes(out, arena, picture->shared_states);
  for (uint32_t i = 0; i < picture->links.count && !gw_task_cancelled(); i++)
    write_link(out, arena, &picture->links.items[i]);
  for (gw_mark mark = GW_MARK_COVERED; mark < GW_MARK_COUNT; mark++)
    write_style(out, picture, mark);
}
