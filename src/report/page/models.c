/* Each model in the page: its drawing, if Graphviz made one, and a list of its vertices with their
 * edges. The list is the target of all links to elements, and what the script shows on a click. */
#include "graphwalker/task.h"
#include "report/page/page.h"

enum { MOST_OPEN_MODELS = 3 };

static void write_legend(const gw_page_writer *to, const gw_coverage *coverage) {
  GW_MARKUP(to, "<ul class=\"legend\">");
  for (gw_mark mark = GW_MARK_COVERED; mark < GW_MARK_COUNT; mark++) {
    const gw_mark_style *style = &gw_mark_styles[mark];
    if (coverage->marked[mark])
      GW_MARKUP(to, "<li class=\"tag $\">$$ $</li>", style->name, style->sign,
                gw_number_text(to->arena, coverage->marked[mark]), style->name);
  }
  GW_MARKUP(to, "</ul>\n");
}

static void write_element(const gw_page_writer *to, uint32_t element) {
  const gw_graph *graph = to->section->graph;
  const gw_graph_element *it = &graph->elements[element];
  const gw_mark_style *style = &gw_mark_styles[to->section->marks[element]];
  GW_MARKUP(to, "<li id=\"$\" class=\"$ $\" title=\"$: $\">$",
            gw_element_anchor(to->arena, to->section, element), gw_kind_name(it->kind), style->name,
            it->written->id, style->name, style->sign);
  gw_page_link(to, element, gw_element_name(to->arena, graph, element));
  const char *note = gw_element_note(to->arena, graph, element);
  if (note) GW_MARKUP(to, " <code>$</code>", note);
  if (it->kind == GW_EDGE) {
    GW_MARKUP(to, " <span class=\"to\">→ ");
    gw_page_link(to, it->target, gw_element_name(to->arena, graph, it->target));
    GW_MARKUP(to, "</span>");
  }
  uint64_t visits = to->section->runs->elements[element].visits;
  if (visits) GW_MARKUP(to, " <small>$×</small>", gw_number_text(to->arena, visits));
  GW_MARKUP(to, "</li>\n");
}

static void write_list(const gw_page_writer *to, const gw_graph_model *model) {
  const gw_graph *graph = to->section->graph;
  GW_MARKUP(to, "<div class=\"places\">\n");
  for (uint32_t edge = model->first_edge; edge < model->end; edge++) {
    if (graph->elements[edge].source != GW_NONE) continue;
    GW_MARKUP(to, "<ul><li class=\"vertex\">● start</li>\n");
    write_element(to, edge);
    GW_MARKUP(to, "</ul>");
  }
  for (uint32_t vertex = model->first_vertex; vertex < model->first_edge && !gw_task_cancelled();
       vertex++) {
    GW_MARKUP(to, "<ul>");
    write_element(to, vertex);
    gw_indexes edges = gw_group(&graph->out_edges, vertex);
    for (uint32_t i = 0; i < edges.count; i++) write_element(to, edges.items[i]);
    GW_MARKUP(to, "</ul>");
  }
  GW_MARKUP(to, "</div>\n");
}

static void write_drawing(const gw_page_writer *to, gw_drawing drawing) {
  GW_MARKUP(to,
            "<div class=\"tools\" hidden><input type=\"search\" placeholder=\"Find an element\" "
            "aria-label=\"Find an element\">"
            "<span>Click an element for details. Drag to pan; Ctrl and scroll to zoom.</span>"
            "<button data-key=\"-\" aria-label=\"Zoom out\">−</button>"
            "<button data-key=\"+\" aria-label=\"Zoom in\">+</button>"
            "<button data-key=\"0\">Fit</button></div>\n"
            "<div class=\"viewer\"><div class=\"canvas$\" tabindex=\"0\" role=\"img\" "
            "aria-label=\"The model, drawn. The list below has the same facts.\">\n",
            drawing.spread ? " spread" : "");
  gw_text_add(to->out, drawing.svg);
  GW_MARKUP(to, "</div><aside hidden></aside></div>\n");
}

static void write_model(const gw_page_writer *to, uint32_t index) {
  const gw_graph *graph = to->section->graph;
  const gw_graph_model *model = &graph->models[index];
  const gw_coverage *coverage = &to->section->model_coverage[index];
  bool open = graph->model_count <= MOST_OPEN_MODELS || !index || coverage->marked[GW_MARK_FAILED];
  GW_MARKUP(
      to, "<details class=\"card model\"$><summary><h2>$</h2><span>$ edges, $ vertices</span>",
      open ? " open" : "", gw_model_name(to->arena, model->written),
      gw_share_text(to->arena, coverage->edges), gw_share_text(to->arena, coverage->vertices));
  write_legend(to, coverage);
  GW_MARKUP(to, "</summary>\n");
  gw_drawing drawing = to->section->drawings[index];
  if (drawing.svg) {
    write_drawing(to, drawing);
    GW_MARKUP(to, "<details><summary>As a list</summary>\n");
  }
  write_list(to, model);
  if (drawing.svg)
    GW_MARKUP(to, "</details>");
  else if (to->report->why_not_drawn)
    GW_MARKUP(to, "<p class=\"note\">Shown as a list ($).</p>", to->report->why_not_drawn);
  GW_MARKUP(to, "</details>\n");
}

void gw_page_models(const gw_page_writer *to) {
  for (uint32_t i = 0; i < to->section->graph->model_count; i++) write_model(to, i);
}
