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

/* Links to the first vertices of a shared state, but for `own`. */
static void write_sharers(const gw_page_writer *to, uint32_t state, uint32_t own, uint32_t most) {
  gw_indexes vertices = gw_group(&to->section->graph->shared_vertices, state);
  uint32_t others = vertices.count - (own != GW_NONE), written = 0;
  for (uint32_t i = 0; i < vertices.count && written < most; i++) {
    if (vertices.items[i] == own) continue;
    if (written++) GW_MARKUP(to, ", ");
    gw_page_full_link(to, vertices.items[i]);
  }
  if (others > written) GW_MARKUP(to, " and $ more", gw_number_text(to->arena, others - written));
}

static void write_jumps(const gw_page_writer *to, uint32_t vertex) {
  const gw_graph *graph = to->section->graph;
  gw_indexes states = gw_group(&graph->shared_states_of, vertex);
  for (uint32_t i = 0; i < states.count; i++) {
    if (gw_group(&graph->shared_vertices, states.items[i]).count < 2) continue;
    GW_MARKUP(to, " <span class=\"jumps\">The walk may go on from ");
    write_sharers(to, states.items[i], vertex, GW_SHOWN_NAMES);
    GW_MARKUP(to, "</span>");
  }
}

static void write_element(const gw_page_writer *to, uint32_t element) {
  const gw_graph *graph = to->section->graph;
  const gw_graph_element *it = &graph->elements[element];
  const gw_mark_style *style = &gw_mark_styles[to->section->marks[element]];
  GW_MARKUP(to, "<li id=\"$\" class=\"$ $\" data-id=\"$\" data-mark=\"$\">",
            gw_element_anchor(to->arena, to->section, element), gw_kind_name(it->kind), style->name,
            it->written->id, style->name);
  uint64_t visits = to->section->runs->elements[element].visits;
  if (visits) GW_MARKUP(to, "<small>$×</small> ", gw_number_text(to->arena, visits));
  GW_MARKUP(to, "$", style->sign);
  gw_page_link(to, element, gw_element_name(to->arena, graph, element));
  const char *note = gw_element_note(to->arena, graph, element);
  if (note) GW_MARKUP(to, " <code>$</code>", note);
  if (it->kind == GW_EDGE) {
    GW_MARKUP(to, " <span class=\"to\">→ ");
    gw_page_link(to, it->target, gw_element_name(to->arena, graph, it->target));
    GW_MARKUP(to, "</span>");
  } else {
    write_jumps(to, element);
  }
  if (to->section->reasons[element])
    GW_MARKUP(to, " <span class=\"reason\">$</span>", to->section->reasons[element]);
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
            "<div class=\"tools scripted\">"
            "<span>Click an element for details. Drag to pan; pinch, or Ctrl and scroll, to zoom."
            "</span><button value=\"-\" aria-label=\"Zoom out\">−</button>"
            "<button value=\"+\" aria-label=\"Zoom in\">+</button>"
            "<button value=\"0\">Fit</button></div>\n"
            "<div class=\"viewer\" data-own><div class=\"canvas$\" tabindex=\"0\" role=\"img\" "
            "aria-label=\"The model, drawn. The list below has the same facts.\">\n",
            drawing.spread ? " spread" : "");
  gw_text_add(to->out, drawing.svg);
  GW_MARKUP(to, "</div><aside hidden></aside></div>\n");
}

static void write_model(const gw_page_writer *to, uint32_t index, bool is_start) {
  const gw_graph *graph = to->section->graph;
  const gw_graph_model *model = &graph->models[index];
  const gw_coverage *coverage = &to->section->model_coverage[index];
  bool open =
      graph->model_count <= MOST_OPEN_MODELS || is_start || coverage->marked[GW_MARK_FAILED];
  GW_MARKUP(to,
            "<details class=\"card model\" data-key=\"model $\"$><summary><h2>$</h2>"
            "<span>$$ edges, $ vertices</span>",
            gw_number_text(to->arena, index), open ? " open" : "",
            gw_model_name(to->arena, model->written),
            is_start && graph->model_count > 1 ? "The walk starts here. " : "",
            gw_share_text(to->arena, coverage->edges),
            gw_share_text(to->arena, coverage->vertices));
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

static void write_shared_states(const gw_page_writer *to) {
  const gw_table *states = &to->section->graph->shared_states;
  if (!states->keys.count) return;
  GW_MARKUP(to,
            "<section class=\"card links\" data-key=\"links\"><header><h2>How the models link</h2>"
            "<span>⇄ marks a shared state: at any of its vertices, the walk may go on from any "
            "other.</span></header>\n<div class=\"rows\"><table><tbody>\n");
  for (uint32_t i = 0; i < states->keys.count; i++) {
    GW_MARKUP(to, "<tr><th>⇄ $</th><td>",
              gw_shorten(to->arena, states->keys.items[i].text, GW_SHOWN_NAME));
    write_sharers(to, i, GW_NONE, GW_SHOWN_ROWS);
    GW_MARKUP(to, "</td></tr>\n");
  }
  GW_MARKUP(to, "</tbody></table></div></section>\n");
}

/* The one that the first run began in, or else the first that has a start element. */
static uint32_t start_model(const gw_section *section) {
  const gw_graph *graph = section->graph;
  for (uint32_t i = 0; i < graph->element_count; i++)
    if (section->runs->elements[i].first_step == 1) return graph->elements[i].model;
  for (uint32_t i = 0; i < graph->model_count; i++)
    if (graph->models[i].start != GW_NONE) return i;
  return 0;
}

void gw_page_models(const gw_page_writer *to) {
  uint32_t start = start_model(to->section);
  write_shared_states(to);
  write_model(to, start, true);
  for (uint32_t i = 0; i < to->section->graph->model_count; i++)
    if (i != start) write_model(to, i, false);
}
