/* A report's verdict, and the choice of its writer. */
#include <string.h>
#include <strings.h>

#include "report/escape.h"
#include "report/formats.h"
#include "report/wording.h"

enum { SHOWN_SHORTFALLS = 10 }; /* In the summary, which is one paragraph. */

bool gw_report_format_named(const char *name, gw_report_format *format) {
  static const char *const names[] = {[GW_MERMAID] = "mermaid",
                                      [GW_DOT] = "dot",
                                      [GW_JUNIT] = "junit",
                                      [GW_MARKDOWN] = "markdown",
                                      [GW_HTML] = "html"};
  for (size_t i = 0; i < GW_COUNT(names); i++) {
    if (strcasecmp(name, names[i]) != 0) continue;
    *format = (gw_report_format)i;
    return true;
  }
  return false;
}

typedef struct {
  uint64_t runs, failed, unfinished, planned, shortfalls, cut;
} totals;

static totals add_up(const gw_report *report) {
  totals sum = {0};
  for (uint32_t i = 0; i < report->sections.count; i++) {
    const gw_section *section = &report->sections.items[i];
    sum.runs += section->runs->attempts.count;
    sum.failed += section->failed_attempts;
    sum.unfinished += section->unfinished_executions;
    sum.cut += section->runs->cut_attempts;
    sum.planned += section->planned_executions;
    sum.shortfalls += section->shortfalls.count;
  }
  return sum;
}

static gw_outcome outcome_of(totals sum) {
  if (sum.failed) return GW_OUTCOME_FAILED;
  if (sum.unfinished || sum.shortfalls || !sum.runs) return GW_OUTCOME_INCOMPLETE;
  return sum.planned ? GW_OUTCOME_PLANNED : GW_OUTCOME_PASSED;
}

static const char *runs_sentence(gw_arena *arena, totals sum) {
  const char *runs = gw_count_text(arena, sum.runs, "run");
  const char *failed = gw_number_text(arena, sum.failed);
  const char *unfinished = gw_number_text(arena, sum.unfinished);
  if (sum.failed && sum.unfinished)
    return gw_format(arena, "%s of %s failed, and %s did not finish.", failed, runs, unfinished);
  if (sum.failed) return gw_format(arena, "%s of %s failed.", failed, runs);
  if (sum.unfinished) return gw_format(arena, "%s of %s did not finish.", unfinished, runs);
  if (sum.planned)
    return gw_format(arena, "%s of %s only planned a walk, and tested nothing.",
                     gw_number_text(arena, sum.planned), runs);
  return gw_format(arena, "No failure in %s.", gw_count_text(arena, sum.runs + sum.cut, "run"));
}

static void add_shortfalls(gw_text *text, const gw_report *report) {
  uint64_t count = 0;
  for (uint32_t i = 0; i < report->sections.count; i++) {
    const gw_section *section = &report->sections.items[i];
    for (uint32_t j = 0; j < section->shortfalls.count; j++)
      if (count++ < SHOWN_SHORTFALLS)
        gw_text_add_format(text, " %s",
                           gw_printable(report->arena, section->shortfalls.items[j].text));
  }
  if (count > SHOWN_SHORTFALLS)
    gw_text_add_format(text, " The JUnit report has %s more of these.",
                       gw_number_text(report->arena, count - SHOWN_SHORTFALLS));
}

static const char *summary_of(const gw_report *report, totals sum) {
  gw_arena *arena = report->arena;
  gw_text text = {.arena = arena};
  gw_text_add(&text, runs_sentence(arena, sum));
  if (report->sections.count == 1)
    gw_text_add_format(&text, " %s", gw_coverage_sentence(arena, &report->sections.items[0]));
  else
    gw_text_add_format(&text, " They walked %s, each with its own coverage.",
                       gw_count_text(arena, report->sections.count, "different snapshot"));
  for (uint32_t i = 0; i < report->sections.count; i++) {
    const char *cut = gw_cut_note(arena, &report->sections.items[i]);
    if (cut) gw_text_add_format(&text, " %s", cut);
  }
  add_shortfalls(&text, report);
  if (report->part) gw_text_add_format(&text, " %s", report->part);
  return text.bytes;
}

static uint32_t count_titled(gw_arena *arena, const gw_history *history, const char *title) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < history->snapshots.count; i++)
    count += !strcmp(gw_document_title(arena, history->snapshots.items[i].graph->document), title);
  return count;
}

gw_report *gw_report_new(gw_arena *arena, const gw_history *history) {
  gw_report *report = GW_NEW(arena, gw_report, 1);
  report->arena = arena;
  for (uint32_t i = 0; i < history->snapshots.count; i++) {
    gw_section section = gw_section_of_runs(arena, &history->snapshots.items[i], i);
    gw_section_find_shortfalls(arena, &section, history);
    /* Two versions of one model have one name. */
    if (count_titled(arena, history, section.title) > 1)
      section.title = gw_format(arena, "%s (%.8s)", section.title, section.runs->snapshot_id);
    GW_PUSH(arena, &report->sections, section);
  }
  totals sum = add_up(report);
  report->outcome = outcome_of(sum);
  report->part = gw_part_sentence(arena, history);
  report->summary = summary_of(report, sum);
  return report;
}

gw_outcome gw_report_outcome(const gw_report *report) { return report->outcome; }

uint64_t gw_report_excluded(const gw_report *report) {
  uint64_t count = 0;
  for (uint32_t i = 0; i < report->sections.count; i++)
    count += report->sections.items[i].coverage.excluded;
  return count;
}

const char *gw_report_summary(const gw_report *report) {
  return gw_format(report->arena, "%s. %s", gw_outcome_title(report->outcome), report->summary);
}

static void write_diagram(gw_text *out, gw_arena *arena, const gw_section *sections, uint32_t count,
                          gw_report_format format) {
  gw_picture picture = {.arena = arena};
  for (uint32_t i = 0; i < count; i++) {
    uint32_t first = picture.frames.count;
    gw_picture_add_section(&picture, &sections[i]);
    for (uint32_t j = first; count > 1 && j < picture.frames.count; j++) {
      gw_frame *frame = &picture.frames.items[j];
      frame->label = gw_format(arena, "%s (%.8s)", frame->label, sections[i].runs->snapshot_id);
    }
  }
  if (format == GW_DOT)
    gw_write_dot(out, &picture);
  else
    gw_write_mermaid(out, &picture);
}

void gw_diagram_write(gw_text *out, const gw_document *document, gw_report_format format) {
  gw_arena scratch = {0};
  gw_section section = gw_section_of_graph(&scratch, gw_graph_new(&scratch, document));
  write_diagram(out, &scratch, &section, 1, format);
  gw_arena_free(&scratch);
}

void gw_report_write(gw_text *out, const gw_report *report, gw_report_format format) {
  if (format == GW_JUNIT)
    gw_write_junit(out, report);
  else if (format == GW_MARKDOWN)
    gw_write_markdown(out, report);
  else if (format == GW_HTML)
    gw_write_page(out, report);
  else
    write_diagram(out, report->arena, report->sections.items, report->sections.count, format);
}
