/* Coverage over time, as SVG. Time is counted in steps, with the runs laid end to end. A line has
 * at most one corner for each unit of width, so its size does not grow with the run. */
#include "report/page/page.h"

enum { LEFT = 48, TOP = 22, WIDTH = 1060, HEIGHT = 160, MOST_MARKED_RUNS = 50 };

static unsigned column_of(const gw_section *section, uint64_t step) {
  uint64_t steps = section->runs->steps;
  return step >= steps ? WIDTH : (unsigned)((double)step / (double)steps * WIDTH);
}

static void write_axes(const gw_page_writer *to) {
  for (unsigned percent = 0; percent <= 100; percent += 25) {
    unsigned y = TOP + HEIGHT - HEIGHT * percent / 100;
    gw_text_add_format(to->out,
                       "<path class=\"grid\" d=\"M%d %uh%d\"/><text x=\"%d\" y=\"%u\" "
                       "text-anchor=\"end\">%u%%</text>\n",
                       LEFT, y, WIDTH, LEFT - 8, y + 4, percent);
  }
  uint64_t steps = to->section->runs->steps, tick = 1;
  for (unsigned i = 0; steps / tick > 10; i++) tick = i % 3 == 1 ? tick / 2 * 5 : tick * 2;
  for (uint64_t step = 0; step <= steps; step += tick)
    gw_text_add_format(to->out, "<text x=\"%u\" y=\"%d\" text-anchor=\"middle\">%s</text>\n",
                       LEFT + column_of(to->section, step), TOP + HEIGHT + 18,
                       gw_number_text(to->arena, step));
}

static void write_run_ends(const gw_page_writer *to) {
  const gw_snapshot_runs *runs = to->section->runs;
  uint64_t step = 0;
  uint32_t failures = 0;
  for (uint32_t i = 0; i < runs->attempts.count; i++) {
    step += runs->attempts.items[i].steps;
    unsigned x = LEFT + column_of(to->section, step);
    if (runs->attempts.items[i].status == GW_FAILED && failures++ < MOST_MARKED_RUNS)
      gw_text_add_format(to->out,
                         "<g class=\"failed\"><path d=\"M%u %dv%d\"/><text x=\"%u\" y=\"%d\" "
                         "text-anchor=\"middle\">✕</text></g>\n",
                         x, TOP, HEIGHT, x, TOP - 7);
    else if (i + 1 < runs->attempts.count && runs->attempts.count <= MOST_MARKED_RUNS)
      gw_text_add_format(to->out, "<path class=\"end\" d=\"M%u %dv%d\"/>\n", x, TOP, HEIGHT);
  }
}

static void write_line(const gw_page_writer *to, gw_kind kind, uint32_t total) {
  const gw_section *section = to->section;
  uint32_t gained[WIDTH + 1] = {0}, covered = 0;
  for (uint32_t i = 0; i < section->graph->element_count; i++) {
    const gw_element_runs *element = &section->runs->elements[i];
    if (element->result > GW_PENDING && section->graph->elements[i].kind == kind)
      gained[column_of(section, element->first_step)]++;
  }
  gw_text_add_format(to->out, "<path class=\"%s\" d=\"M%d %d", gw_kind_name(kind), LEFT,
                     TOP + HEIGHT);
  for (unsigned column = 0; column <= WIDTH; column++) {
    if (!gained[column]) continue;
    covered += gained[column];
    gw_text_add_format(to->out, "H%uV%.1f", LEFT + column,
                       TOP + HEIGHT - (double)HEIGHT * covered / total);
  }
  gw_text_add_format(to->out, "H%d\"/>\n", LEFT + WIDTH);
}

static const char *caption(const gw_page_writer *to) {
  const gw_snapshot_runs *runs = to->section->runs;
  uint64_t last = 0;
  for (uint32_t i = 0; i < runs->graph->element_count; i++)
    if (runs->elements[i].first_step > last) last = runs->elements[i].first_step;
  return gw_format(to->arena, "The last new element came at step %s of %s%s.",
                   gw_number_text(to->arena, last), gw_number_text(to->arena, runs->steps),
                   runs->attempts.count > 1 ? ", with the runs laid end to end" : "");
}

void gw_page_chart(const gw_page_writer *to) {
  if (!to->section->runs->steps) return;
  GW_MARKUP(to,
            "<section class=\"card chart\"><header><h2>Coverage over time</h2><span>$</span>"
            "<ul class=\"legend\"><li class=\"edge\">edges</li><li class=\"vertex\">vertices</li>"
            "</ul></header>\n",
            caption(to));
  gw_text_add_format(to->out,
                     "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Coverage by step\">\n",
                     LEFT + WIDTH + 32, TOP + HEIGHT + 26);
  write_axes(to);
  write_run_ends(to);
  write_line(to, GW_VERTEX, to->section->coverage.vertices.total);
  write_line(to, GW_EDGE, to->section->coverage.edges.total);
  GW_MARKUP(to, "</svg></section>\n");
}
