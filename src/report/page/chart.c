/* Coverage over time, as SVG. Time is counted in steps, with the runs laid end to end. A line has
 * at most one corner for each unit of width, so its size does not grow with the run. Lines
 * stretch with the window, and labels are placed by percent, so that they keep their size. */
#include "report/page/page.h"

enum { WIDTH = 1000, HEIGHT = 100, MOST_MARKED_RUNS = 50 };
enum { MOST_TICKS = 4 }; /* Their numbers fit side by side on a phone. */

static unsigned column_of(const gw_section *section, uint64_t step) {
  uint64_t steps = section->runs->steps;
  return step >= steps ? WIDTH : (unsigned)((double)step / (double)steps * WIDTH);
}

static double percent_of(const gw_section *section, uint64_t step) {
  return 100.0 * column_of(section, step) / WIDTH;
}

static void write_axes(const gw_page_writer *to) {
  for (unsigned percent = 0; percent <= 100; percent += 25)
    gw_text_add_format(to->out,
                       "<line x2=\"100%%\" y1=\"%u%%\" y2=\"%u%%\"/><text x=\"-8\" y=\"%u%%\" "
                       "dy=\"4\" text-anchor=\"end\">%u%%</text>\n",
                       percent, percent, percent, 100 - percent);
  uint64_t steps = to->section->runs->steps, tick = 1;
  for (unsigned i = 0; steps / tick > MOST_TICKS; i++) tick = i % 3 == 1 ? tick / 2 * 5 : tick * 2;
  for (uint64_t step = 0; step <= steps; step += tick)
    gw_text_add_format(
        to->out, "<text x=\"%.1f%%\" y=\"100%%\" dy=\"18\" text-anchor=\"middle\">%s</text>\n",
        percent_of(to->section, step), gw_number_text(to->arena, step));
}

static void write_run_ends(const gw_page_writer *to) {
  const gw_snapshot_runs *runs = to->section->runs;
  uint64_t step = 0;
  uint32_t failures = 0;
  for (uint32_t i = 0; i < runs->attempts.count; i++) {
    step += runs->attempts.items[i].steps;
    double x = percent_of(to->section, step);
    bool failed = runs->attempts.items[i].status == GW_FAILED && failures++ < MOST_MARKED_RUNS;
    if (failed || (i + 1 < runs->attempts.count && runs->attempts.count <= MOST_MARKED_RUNS))
      gw_text_add_format(to->out, "<line class=\"%s\" x1=\"%.1f%%\" x2=\"%.1f%%\" y2=\"100%%\"/>\n",
                         failed ? "failed" : "end", x, x);
    if (failed)
      gw_text_add_format(
          to->out, "<text class=\"failed\" x=\"%.1f%%\" y=\"-6\" text-anchor=\"middle\">✕</text>\n",
          x);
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
  gw_text_add_format(to->out, "<path class=\"%s\" d=\"M0 %d", gw_kind_name(kind), HEIGHT);
  for (unsigned column = 0; column <= WIDTH; column++) {
    if (!gained[column]) continue;
    covered += gained[column];
    gw_text_add_format(to->out, "H%uV%.1f", column, HEIGHT - (double)HEIGHT * covered / total);
  }
  gw_text_add_format(to->out, "H%d\"/>\n", WIDTH);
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
            "<section class=\"card chart\" data-key=\"chart\"><header><h2>Coverage over "
            "time</h2><span>$</span>"
            "<ul class=\"legend\"><li class=\"edge\">edges</li><li class=\"vertex\">vertices</li>"
            "</ul></header>\n",
            caption(to));
  GW_MARKUP(to, "<svg role=\"img\" aria-label=\"Coverage by step\">\n");
  write_axes(to);
  write_run_ends(to);
  gw_text_add_format(to->out, "<svg viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\">\n", WIDTH,
                     HEIGHT);
  write_line(to, GW_VERTEX, to->section->coverage.vertices.total);
  write_line(to, GW_EDGE, to->section->coverage.edges.total);
  GW_MARKUP(to, "</svg></svg></section>\n");
}
