/* A report as GitHub-flavoured Markdown, for a job summary, a pull request or an agent.
 *
 * An agent pays for all that it reads, so a report of one failure is to fit in 3 KB: beside a
 * failure, tables give only their first rows. */
#include <string.h>

#include "graphwalker/json.h"
#include "report/escape.h"
#include "report/formats.h"
#include "report/walks.h"
#include "report/wording.h"

/* In bytes. */
enum {
  STEPS_ROOM = 500,     /* About 25 steps of the walk to read, */
  OTHER_STEPS_ROOM = 0, /* and only the last of any other, */
  FAILURE_ROOM = 1800,  /* which is left out once its failure has taken this much. */
  WHOLE_CASE = 600,     /* A longer case is cut down to what a replay needs. */
  SHOWN_CASE = 20000,   /* About 500 steps. */
};
enum { ROWS_BESIDE_FAILURE = 3 };

typedef struct {
  gw_text *out;
  gw_arena *arena;
  const gw_section *section;
  uint32_t rows; /* The most that a table has. */
} writer;

#define WRITE_ROW(to, ...) write_row(to, (const char *[]){__VA_ARGS__, NULL})
static void write_row(const writer *to, const char *const *cells) {
  for (; *cells; cells++)
    gw_text_add_format(to->out, "| %s ", gw_escape_markdown(to->arena, *cells));
  gw_text_add(to->out, "|\n");
}

#define WRITE_HEAD(to, ...) write_head(to, (const char *[]){__VA_ARGS__, NULL})
static void write_head(const writer *to, const char *const *cells) {
  gw_text_add_char(to->out, '\n');
  write_row(to, cells);
  for (; *cells; cells++) gw_text_add(to->out, "|---");
  gw_text_add(to->out, "|\n");
}

/* `text` must begin with words of ours, since it begins a line. */
static void write_paragraph(const writer *to, const char *text) {
  gw_text_add_format(to->out, "\n%s\n", gw_escape_markdown(to->arena, text));
}

static void write_rest(const writer *to, uint32_t count) {
  if (count > to->rows) write_paragraph(to, gw_format(to->arena, "And %u more.", count - to->rows));
}

/* Indented, because no content can end such a block. */
static void write_verbatim(const writer *to, const char *text) {
  gw_text_add(to->out, "\n    ");
  for (const char *at = gw_printable(to->arena, text); *at; at++) {
    gw_text_add_char(to->out, *at);
    if (*at == '\n') gw_text_add(to->out, "    ");
  }
  gw_text_add_char(to->out, '\n');
}

static const char *share_cell(const writer *to, gw_share share) {
  return gw_format(to->arena, "%s (%s)", gw_share_text(to->arena, share),
                   gw_percent_text(to->arena, share));
}

static void write_coverage_row(const writer *to, const char *name, const gw_coverage *coverage) {
  WRITE_ROW(to, name, share_cell(to, coverage->edges), share_cell(to, coverage->vertices),
            gw_number_text(to->arena, coverage->marked[GW_MARK_FAILED]),
            gw_number_text(to->arena, coverage->excluded));
}

static void write_coverage(const writer *to) {
  const gw_graph *graph = to->section->graph;
  WRITE_HEAD(to, "Model", "Edges covered", "Vertices covered", "Failed", "Excluded");
  for (uint32_t i = 0; i < graph->model_count; i++)
    write_coverage_row(to, gw_model_name(to->arena, graph->models[i].written),
                       &to->section->model_coverage[i]);
  if (graph->model_count > 1) write_coverage_row(to, "All models", &to->section->coverage);
}

/* Without the names and kinds of its steps, or the message, which all stand above it. */
static const char *brief_case(gw_arena *arena, const char *text) {
  cJSON *json = gw_json_parse(arena, text, strlen(text), &(gw_error){0}), *step = NULL;
  cJSON_ArrayForEach(step, cJSON_GetObjectItem(json, "path")) {
    cJSON_DetachItemFromObject(step, "name");
    cJSON_DetachItemFromObject(step, "kind");
  }
  cJSON_DetachItemFromObject(json, "failure");
  return gw_json_text(arena, json);
}

static void write_case(const writer *to, const char *json) {
  if (strlen(json) > WHOLE_CASE) json = brief_case(to->arena, json);
  if (strlen(json) > SHOWN_CASE) {
    write_paragraph(to, "Its case is too long to show. The HTML and JUnit reports hold it.");
    return;
  }
  write_paragraph(to, GW_CASE_CAPTION ":");
  write_verbatim(to, json);
}

static void write_walk(const writer *to, const gw_shown_walk *walk, size_t room) {
  if (walk->introduction) write_paragraph(to, walk->introduction);
  if (walk->message) write_verbatim(to, walk->message);
  if (!walk->length) return;
  write_paragraph(to, gw_format(to->arena, "%s:", walk->caption));
  write_verbatim(to, gw_steps_text(to->arena, to->section->graph, walk, room));
  if (walk->case_json) write_case(to, walk->case_json);
}

static void write_heading(const writer *to, const char *text) {
  gw_text_add_format(to->out, "\n### %s\n", gw_escape_markdown(to->arena, text));
}

static void write_failure(const writer *to, const gw_failure *failure) {
  const gw_attempt *attempt = failure->shortest;
  size_t start = to->out->length;
  write_heading(to, gw_attempt_sentence(to->arena, to->section->graph, attempt));
  gw_shown_walks walks = gw_walks_of(to->arena, attempt);
  write_walk(to, walks.items, STEPS_ROOM);
  write_paragraph(to, gw_origin_sentence(to->arena, to->section, attempt, failure->attempts));
  uint32_t left_out = 0;
  for (uint32_t i = 1; i < walks.count; i++) {
    if (!walks.items[i].message) continue;
    if (to->out->length - start > FAILURE_ROOM)
      left_out++;
    else
      write_walk(to, &walks.items[i], OTHER_STEPS_ROOM);
  }
  if (left_out)
    write_paragraph(to, gw_format(to->arena, "HTML and JUnit have %s with other messages.",
                                  gw_count_text(to->arena, left_out, "longer walk")));
}

static void write_stop(const writer *to, const gw_attempt *attempt) {
  write_heading(to, gw_stop_title(to->arena, attempt));
  if (gw_attempt_was_not_run(attempt)) {
    write_verbatim(to, gw_shorten(to->arena, attempt->label, GW_SHOWN_MESSAGE));
    return;
  }
  write_walk(to, gw_walks_of(to->arena, attempt).items, STEPS_ROOM);
  if (attempt->reasons.count) WRITE_HEAD(to, "Element", "Reason");
  for (uint32_t i = 0; i < attempt->reasons.count; i++) {
    gw_past_reason reason = attempt->reasons.items[i];
    WRITE_ROW(to, gw_element_full_name(to->arena, to->section->graph, reason.element),
              reason.detail);
  }
  write_paragraph(to, gw_origin_sentence(to->arena, to->section, attempt, 1));
}

static void write_requirements(const writer *to) {
  const gw_section *section = to->section;
  if (!section->requirements.count) return;
  gw_text_add(to->out, "\n### Requirements\n");
  write_paragraph(to, gw_requirements_sentence(to->arena, section));
  WRITE_HEAD(to, "Requirement", "Status", "Elements");
  for (uint32_t i = 0; i < section->requirements.count && i < to->rows; i++) {
    const gw_traced_requirement *it = &section->requirements.items[i];
    WRITE_ROW(to, it->name, gw_requirement_status_name(it->status),
              gw_element_names(to->arena, section->graph, it->elements));
  }
  write_rest(to, section->requirements.count);
}

static void write_condition(const writer *to, const gw_condition_result *condition) {
  write_heading(to, condition->label);
  write_paragraph(to, gw_condition_sentence(to->arena, condition));
  gw_indexes left = gw_items_left(to->arena, condition);
  if (left.count) WRITE_HEAD(to, "Item", "Status");
  for (uint32_t i = 0; i < left.count && i < to->rows; i++) {
    const gw_item_result *item = &condition->items.items[left.items[i]];
    WRITE_ROW(to, gw_shorten(to->arena, item->words, GW_SHOWN_DATA),
              gw_item_status_name(gw_item_status_of(item)));
  }
  write_rest(to, left.count);
}

static void write_gaps(const writer *to) {
  const gw_section *section = to->section;
  if (!section->gaps.count) return;
  gw_text_add(to->out, "\n### Not tested\n");
  WRITE_HEAD(to, "Element", "Id", "Where", "State");
  for (uint32_t i = 0; i < section->gaps.count && i < to->rows; i++) {
    uint32_t element = section->gaps.items[i];
    WRITE_ROW(to, gw_element_full_name(to->arena, section->graph, element),
              section->graph->elements[element].written->id,
              gw_element_place(to->arena, section->graph, element),
              gw_mark_styles[section->marks[element]].name);
  }
  write_rest(to, section->gaps.count);
}

static void write_runs(const writer *to) {
  const gw_section *section = to->section;
  const gw_attempt *attempts = section->runs->attempts.items;
  gw_text_add(to->out, "\n### Runs\n");
  WRITE_HEAD(to, "Run", "Status", "Result", "Generator", "Seed", "Started", "Execution");
  for (uint32_t i = 0; i < section->listed_runs.count; i++) {
    uint32_t index = section->listed_runs.items[i];
    const gw_attempt *it = &attempts[index];
    WRITE_ROW(to, section->run_names[index], gw_run_status_name(it->status),
              gw_attempt_sentence(to->arena, section->graph, it), it->generator, it->seed,
              it->started_at, it->execution_id);
  }
  write_rest(to, section->runs->attempts.count);
  if (section->runs->attempts.count == 1 && !section->stops.count)
    write_walk(to, gw_walks_of(to->arena, attempts).items, STEPS_ROOM);
}

static void write_section(const writer *to) {
  const gw_section *section = to->section;
  gw_text_add_format(to->out, "\n## %s\n", gw_escape_markdown(to->arena, section->title));
  write_coverage(to);
  for (uint32_t i = 0; i < section->failures.count && i < GW_SHOWN_FAILURES; i++)
    write_failure(to, &section->failures.items[i]);
  const char *note = gw_failures_note(to->arena, section);
  if (note) write_paragraph(to, note);
  for (uint32_t i = 0; i < section->stops.count && i < GW_SHOWN_FAILURES; i++)
    write_stop(to, &section->runs->attempts.items[section->stops.items[i]]);
  write_requirements(to);
  for (uint32_t i = 0; i < section->runs->conditions.count; i++)
    write_condition(to, &section->runs->conditions.items[i]);
  write_gaps(to);
  if (!section->failures.count) write_runs(to);
  write_paragraph(to, gw_format(to->arena, "Snapshot %s.", section->runs->snapshot_id));
}

void gw_write_markdown(gw_text *out, const gw_report *report) {
  gw_text_add_format(out, "# %s\n\n%s\n", gw_outcome_title(report->outcome),
                     gw_escape_markdown(report->arena, report->summary));
  for (uint32_t i = 0; i < report->sections.count; i++) {
    const gw_section *section = &report->sections.items[i];
    uint32_t rows = section->failures.count ? ROWS_BESIDE_FAILURE : GW_SHOWN_ROWS;
    write_section(&(writer){out, report->arena, section, rows});
  }
}
