/* The top of the page: the outcome, and a line for each thing that went wrong or is going on. */
#include "report/page/page.h"

/* Of each kind in one section. The cards below have the rest. */
enum { BANNER_LINES = 5 };

const gw_past_step *gw_page_current_step(const gw_page_writer *to, const gw_attempt *attempt) {
  bool goes_on = to->report->is_live && attempt->status == GW_RUNNING && attempt->trail.count;
  return goes_on ? &attempt->trail.items[attempt->trail.count - 1] : NULL;
}

static bool is_running(const gw_report *report) {
  if (!report->is_live || report->outcome == GW_OUTCOME_FAILED) return false;
  for (uint32_t i = 0; i < report->sections.count; i++) {
    const gw_snapshot_runs *runs = report->sections.items[i].runs;
    for (uint32_t j = 0; j < runs->attempts.count; j++)
      if (runs->attempts.items[j].status == GW_RUNNING) return true;
  }
  return false;
}

const char *gw_page_state(const gw_report *report) {
  if (report->notice) return "Waiting";
  return is_running(report) ? "Running" : gw_outcome_title(report->outcome);
}

static void write_more(const gw_page_writer *to, uint32_t count, const char *noun) {
  if (count > BANNER_LINES)
    GW_MARKUP(to, "<li>And $ below.</li>\n", gw_count_text(to->arena, count - BANNER_LINES, noun));
}

static void write_failures(const gw_page_writer *to) {
  const gw_section *section = to->section;
  for (uint32_t i = 0; i < section->failures.count && i < BANNER_LINES; i++) {
    const gw_attempt *attempt = section->failures.items[i].shortest;
    const char *message = gw_walks_of(to->arena, attempt).items[0].message;
    GW_MARKUP(to, "<li><a href=\"#s$failure$\">$</a> $</li>\n",
              gw_number_text(to->arena, section->number), gw_number_text(to->arena, i),
              gw_element_full_name(to->arena, section->graph, attempt->failed_element),
              gw_shorten(to->arena, message, GW_SHOWN_NAME));
  }
  write_more(to, section->failures.count, "more failure");
}

static void write_stops(const gw_page_writer *to) {
  const gw_section *section = to->section;
  for (uint32_t i = 0; i < section->stops.count && i < BANNER_LINES; i++) {
    const gw_attempt *attempt = &section->runs->attempts.items[section->stops.items[i]];
    if (!attempt->reasons.count)
      GW_MARKUP(to, "<li>$</li>\n", gw_attempt_sentence(to->arena, section->graph, attempt));
    for (uint32_t j = 0; j < attempt->reasons.count && j < BANNER_LINES; j++) {
      GW_MARKUP(to, "<li>");
      gw_page_full_link(to, attempt->reasons.items[j].element);
      GW_MARKUP(to, " $</li>\n", attempt->reasons.items[j].detail);
    }
    write_more(to, attempt->reasons.count, "more reason");
  }
  write_more(to, section->stops.count, "more run");
}

/* The latest runs first, since an earlier one may have been left open. */
static void write_current_steps(const gw_page_writer *to) {
  const gw_section *section = to->section;
  for (uint32_t i = section->runs->attempts.count, lines = 0; i-- && lines < BANNER_LINES;) {
    const gw_past_step *step = gw_page_current_step(to, &section->runs->attempts.items[i]);
    if (!step) continue;
    lines++;
    GW_MARKUP(to, "<li class=\"now\">Step $ is ", gw_number_text(to->arena, step->number));
    gw_page_full_link(to, step->element);
    GW_MARKUP(to, " <small>$</small></li>\n", section->run_names[i]);
  }
}

void gw_page_banner(const gw_page_writer *to, const char *title) {
  static const char *const signs[] = {[GW_OUTCOME_PASSED] = "✓",
                                      [GW_OUTCOME_PLANNED] = "◇",
                                      [GW_OUTCOME_INCOMPLETE] = "!",
                                      [GW_OUTCOME_FAILED] = "✕"};
  const gw_report *report = to->report;
  bool is_open = report->notice || is_running(report);
  GW_MARKUP(to,
            "<header id=\"verdict\" class=\"verdict $\">"
            "<span class=\"sign\" aria-hidden=\"true\">$</span><div>\n"
            "<h1><strong>$</strong> $</h1>\n<p>$</p>\n<ul>\n",
            is_open ? "pending" : gw_outcome_name(report->outcome),
            is_open ? "…" : signs[report->outcome], gw_page_state(report), title,
            report->notice ? report->notice : report->summary);
  gw_page_writer part = *to;
  for (uint32_t i = 0; i < report->sections.count; i++) {
    part.section = &report->sections.items[i];
    write_failures(&part);
    write_stops(&part);
    write_current_steps(&part);
  }
  GW_MARKUP(to, "</ul></div></header>\n");
}
