/* A report as JUnit XML. Each snapshot gives a suite of runs and one of requirements.
 *
 * A reader calls a file green when it has no <failure> and no <error>, so an execution that did
 * not get to its end, or was only planned, is an <error>, never a <skipped>. So is what a suite
 * lacks. The attributes are those that the schema of Jenkins's xUnit plugin allows. */
#include <inttypes.h>
#include <libxml/xmlwriter.h>

#include "graphwalker/xml.h"
#include "report/escape.h"
#include "report/formats.h"
#include "report/walks.h"
#include "report/wording.h"

typedef struct {
  xmlTextWriter *xml;
  gw_arena *arena;
  const gw_report *report;
} writer;

typedef enum { PASSED, FAILURE, ERROR, SKIPPED, RESULT_COUNT } result;

typedef struct {
  const char *name;
  result result;
  const char *type, *message, *detail; /* `type` and `detail` may be NULL. */
  uint64_t milliseconds;
} test_case;

typedef struct {
  const gw_section *section;
  const char *name;
  GW_LIST(test_case) cases;
} test_suite;
typedef GW_LIST(test_suite) test_suites;

/* The message of an attempt that has one walk is an attribute already. */
static void add_walks(gw_text *out, const gw_graph *graph, gw_shown_walks walks) {
  for (uint32_t i = 0; i < walks.count; i++) {
    const gw_shown_walk *walk = &walks.items[i];
    if (!walk->length || (i && !walk->message)) continue;
    if (walk->introduction) gw_text_add_format(out, "\n%s\n", walk->introduction);
    if (walks.count > 1) gw_text_add_format(out, "\n%s\n", walk->message);
    gw_text_add_format(out, "\n%s:\n%s\n", walk->caption,
                       gw_steps_text(out->arena, graph, walk, SIZE_MAX));
    if (walk->case_json) gw_text_add_format(out, "\n" GW_CASE_CAPTION ":\n%s\n", walk->case_json);
  }
}

static const char *detail_of(gw_arena *arena, const gw_section *section,
                             const gw_attempt *attempt) {
  gw_text out = {.arena = arena};
  gw_text_add_format(&out, "%s\n%s\n", gw_attempt_sentence(arena, section->graph, attempt),
                     gw_origin_sentence(arena, section, attempt, 1));
  for (uint32_t i = 0; i < attempt->reasons.count; i++) {
    gw_past_reason reason = attempt->reasons.items[i];
    gw_text_add_format(&out, "%s: %s\n",
                       gw_element_full_name(arena, section->graph, reason.element), reason.detail);
  }
  add_walks(&out, section->graph, gw_walks_of(arena, attempt));
  return out.bytes;
}

static test_case case_of_attempt(gw_arena *arena, const gw_section *section, uint32_t index) {
  const gw_graph *graph = section->graph;
  const gw_attempt *attempt = &section->runs->attempts.items[index];
  test_case it = {.name = section->run_names[index],
                  .message = gw_attempt_sentence(arena, graph, attempt),
                  .detail = detail_of(arena, section, attempt),
                  .milliseconds = attempt->milliseconds};
  if (attempt->status == GW_FAILED) {
    it.result = FAILURE;
    it.type = gw_element_full_name(arena, graph, attempt->failed_element);
    it.message = gw_shorten(arena, attempt->message, GW_SHOWN_MESSAGE);
  } else if (gw_attempt_falls_short(attempt)) {
    it.result = ERROR;
    it.type = gw_outcome_name(GW_OUTCOME_INCOMPLETE);
  } else if (gw_attempt_is_unfinished(attempt) || attempt->status == GW_RUN_PLANNED) {
    it.result = ERROR;
    it.type = gw_run_status_name(attempt->status);
  } else if (attempt->status != GW_COMPLETED) {
    it.result = SKIPPED;
  }
  return it;
}

static test_case case_of_requirement(gw_arena *arena, const gw_graph *graph,
                                     const gw_traced_requirement *requirement) {
  static const result results[] = {[GW_REQUIREMENT_FAILED] = FAILURE,
                                   [GW_REQUIREMENT_UNTESTED] = SKIPPED,
                                   [GW_REQUIREMENT_PASSED] = PASSED};
  return (test_case){.name = requirement->name,
                     .result = results[requirement->status],
                     .message = gw_format(arena, "Requirement %s; it is on %s.",
                                          gw_requirement_status_name(requirement->status),
                                          gw_element_names(arena, graph, requirement->elements))};
}

static void add_suites(gw_arena *arena, test_suites *suites, const gw_section *section) {
  test_suite runs = {.section = section, .name = gw_format(arena, "%s: runs", section->title)};
  test_case cut = {
      .name = "earlier attempts", .result = SKIPPED, .message = gw_cut_note(arena, section)};
  if (cut.message) GW_PUSH(arena, &runs.cases, cut);
  for (uint32_t i = 0; i < section->runs->attempts.count; i++)
    GW_PUSH(arena, &runs.cases, case_of_attempt(arena, section, i));
  for (uint32_t i = 0; i < section->shortfalls.count; i++) {
    const gw_shortfall_note *note = &section->shortfalls.items[i];
    test_case it = {.name = note->name,
                    .result = ERROR,
                    .type = gw_outcome_name(GW_OUTCOME_INCOMPLETE),
                    .message = note->text};
    if (note->name) GW_PUSH(arena, &runs.cases, it);
  }
  GW_PUSH(arena, suites, runs);

  test_suite requirements = {.section = section,
                             .name = gw_format(arena, "%s: requirements", section->title)};
  for (uint32_t i = 0; i < section->requirements.count; i++)
    GW_PUSH(arena, &requirements.cases,
            case_of_requirement(arena, section->graph, &section->requirements.items[i]));
  if (requirements.cases.count) GW_PUSH(arena, suites, requirements);
}

/* The writer only fills memory, so it can fail in no other way. */
static void must(int written) {
  if (written < 0) gw_out_of_memory();
}

static void open_tag(const writer *to, const char *name) {
  must(xmlTextWriterStartElement(to->xml, BAD_CAST name));
}

static void close_tag(const writer *to) { must(xmlTextWriterEndElement(to->xml)); }

static void attribute(const writer *to, const char *name, const char *value) {
  must(
      xmlTextWriterWriteAttribute(to->xml, BAD_CAST name, BAD_CAST gw_printable(to->arena, value)));
}

static void write_time(const writer *to, uint64_t milliseconds) {
  attribute(
      to, "time",
      gw_format(to->arena, "%" PRIu64 ".%03" PRIu64, milliseconds / 1000, milliseconds % 1000));
}

/* Returns how many were skipped, which only a <testsuite> may say. */
static uint32_t write_totals(const writer *to, const test_suite *suites, uint32_t count) {
  uint32_t tests = 0, results[RESULT_COUNT] = {0};
  uint64_t milliseconds = 0;
  for (uint32_t i = 0; i < count; i++) {
    for (uint32_t j = 0; j < suites[i].cases.count; j++, tests++) {
      results[suites[i].cases.items[j].result]++;
      milliseconds += suites[i].cases.items[j].milliseconds;
    }
  }
  attribute(to, "tests", gw_format(to->arena, "%u", tests));
  attribute(to, "failures", gw_format(to->arena, "%u", results[FAILURE]));
  attribute(to, "errors", gw_format(to->arena, "%u", results[ERROR]));
  write_time(to, milliseconds);
  return results[SKIPPED];
}

static void write_properties(const writer *to, const gw_section *section) {
  const gw_coverage *coverage = &section->coverage;
  const char *properties[][2] = {
      {"snapshot_id", section->runs->snapshot_id},
      {"edges", gw_format(to->arena, "%u", coverage->edges.total)},
      {"covered_edges", gw_format(to->arena, "%u", coverage->edges.covered)},
      {"vertices", gw_format(to->arena, "%u", coverage->vertices.total)},
      {"covered_vertices", gw_format(to->arena, "%u", coverage->vertices.covered)},
      {"excluded", gw_format(to->arena, "%u", coverage->excluded)},
      {"outcome", gw_outcome_name(to->report->outcome)},
      {"part", to->report->part}};
  open_tag(to, "properties");
  for (size_t i = 0; i < GW_COUNT(properties); i++) {
    if (!properties[i][1]) continue;
    open_tag(to, "property");
    attribute(to, "name", properties[i][0]);
    attribute(to, "value", properties[i][1]);
    close_tag(to);
  }
  close_tag(to);
}

static void write_case(const writer *to, const test_suite *suite, const test_case *it) {
  static const char *const tags[] = {
      [PASSED] = "system-out", [FAILURE] = "failure", [ERROR] = "error", [SKIPPED] = "skipped"};
  open_tag(to, "testcase");
  attribute(to, "classname", suite->name);
  attribute(to, "name", it->name);
  write_time(to, it->milliseconds);
  if (it->result != PASSED || it->detail) {
    open_tag(to, tags[it->result]);
    if (it->type) attribute(to, "type", it->type);
    if (it->result != PASSED) attribute(to, "message", it->message);
    if (it->detail)
      must(xmlTextWriterWriteString(to->xml, BAD_CAST gw_printable(to->arena, it->detail)));
    close_tag(to);
  }
  close_tag(to);
}

static void write_suite(const writer *to, const test_suite *suite) {
  open_tag(to, "testsuite");
  attribute(to, "name", suite->name);
  attribute(to, "skipped", gw_format(to->arena, "%u", write_totals(to, suite, 1)));
  write_properties(to, suite->section);
  for (uint32_t i = 0; i < suite->cases.count; i++) write_case(to, suite, &suite->cases.items[i]);
  close_tag(to);
}

static int add_output(void *out, const char *bytes, int size) {
  gw_text_add_bytes(out, bytes, (size_t)size);
  return size;
}

void gw_write_junit(gw_text *out, const gw_report *report) {
  test_suites suites = {0};
  for (uint32_t i = 0; i < report->sections.count; i++)
    add_suites(report->arena, &suites, &report->sections.items[i]);

  gw_xml_prepare();
  writer to = {xmlNewTextWriter(xmlOutputBufferCreateIO(add_output, NULL, out, NULL)),
               report->arena, report};
  must(xmlTextWriterSetIndent(to.xml, 1));
  must(xmlTextWriterStartDocument(to.xml, NULL, "UTF-8", NULL));
  open_tag(&to, "testsuites");
  attribute(&to, "name", "graphwalker");
  write_totals(&to, suites.items, suites.count);
  for (uint32_t i = 0; i < suites.count; i++) write_suite(&to, &suites.items[i]);
  must(xmlTextWriterEndDocument(to.xml));
  xmlFreeTextWriter(to.xml);
}
