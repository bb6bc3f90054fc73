/* A report as GitHub-flavoured Markdown, for a job summary, a pull request or an agent. */
#include <string.h>

#include "report/escape.h"
#include "report/failure_blocks.h"
#include "report/formats.h"
#include "report/wording.h"

enum { SHOWN_CASE = 20000 }; /* Bytes: about 300 steps. An agent pays for all that it reads. */

typedef struct {
  gw_text *out;
  gw_arena *arena;
  const gw_section *section;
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
  if (count > GW_SHOWN_ROWS)
    write_paragraph(to, gw_format(to->arena, "And %u more.", count - GW_SHOWN_ROWS));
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

static void write_blocks(const writer *to, gw_failure_blocks blocks) {
  for (uint32_t i = 0; i < blocks.count; i++) {
    gw_failure_block block = blocks.items[i];
    if (block.kind == GW_BLOCK_MESSAGE) {
      write_verbatim(to, block.text);
    } else if (block.kind != GW_BLOCK_CASE) {
      write_paragraph(to, block.text);
    } else if (strlen(block.text) > SHOWN_CASE) {
      write_paragraph(to, "Its case is too long to show. The HTML and JUnit reports hold it.");
    } else {
      write_paragraph(to, GW_CASE_CAPTION ":");
      write_verbatim(to, block.text);
    }
  }
}

static void write_failure(const writer *to, const gw_failure *failure) {
  gw_arena *arena = to->arena;
  const gw_graph *graph = to->section->graph;
  const gw_attempt *attempt = failure->shortest;
  gw_text_add_format(to->out, "\n### %s\n",
                     gw_escape_markdown(arena, gw_attempt_sentence(arena, graph, attempt)));
  write_blocks(to, gw_blocks_before_steps(arena, graph, attempt));
  write_paragraph(to, gw_failure_sentence(arena, failure));
  const char *note = gw_trail_note(arena, attempt);
  if (note) write_paragraph(to, note);
  if (attempt->trail.count) WRITE_HEAD(to, "Step", "Element", "Data");
  for (uint32_t i = 0; i < attempt->trail.count; i++) {
    const gw_past_step *step = &attempt->trail.items[i];
    WRITE_ROW(to, gw_number_text(arena, step->number),
              gw_format(arena, "%s%s", gw_element_full_name(arena, graph, step->element),
                        gw_step_values_text(arena, step)),
              gw_shorten(arena, step->data, GW_SHOWN_DATA));
  }
  write_blocks(to, gw_blocks_after_steps(arena, graph, attempt));
}

static void write_requirements(const writer *to) {
  const gw_section *section = to->section;
  if (!section->requirements.count) return;
  gw_text_add(to->out, "\n### Requirements\n");
  write_paragraph(to, gw_requirements_sentence(to->arena, section));
  WRITE_HEAD(to, "Requirement", "Status", "Elements");
  for (uint32_t i = 0; i < section->requirements.count && i < GW_SHOWN_ROWS; i++) {
    const gw_traced_requirement *it = &section->requirements.items[i];
    WRITE_ROW(to, it->name, gw_requirement_status_name(it->status),
              gw_element_names(to->arena, section->graph, it->elements));
  }
  write_rest(to, section->requirements.count);
}

static void write_condition(const writer *to, const gw_condition_result *condition) {
  gw_text_add_format(to->out, "\n### %s\n", gw_escape_markdown(to->arena, condition->label));
  write_paragraph(to, gw_condition_sentence(to->arena, condition));
  gw_indexes left = gw_items_left(to->arena, condition);
  if (left.count) WRITE_HEAD(to, "Item", "Status");
  for (uint32_t i = 0; i < left.count && i < GW_SHOWN_ROWS; i++) {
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
  for (uint32_t i = 0; i < section->gaps.count && i < GW_SHOWN_ROWS; i++) {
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
  gw_text_add(to->out, "\n### Runs\n");
  WRITE_HEAD(to, "Run", "Status", "Result", "Generator", "Seed", "Started");
  for (uint32_t i = 0; i < section->listed_runs.count; i++) {
    const gw_attempt *it = &section->runs->attempts.items[section->listed_runs.items[i]];
    WRITE_ROW(to, gw_attempt_name(to->arena, it), gw_run_status_name(it->status),
              gw_attempt_sentence(to->arena, section->graph, it), it->generator, it->seed,
              it->started_at);
  }
  write_rest(to, section->runs->attempts.count);
}

static void write_section(const writer *to) {
  const gw_section *section = to->section;
  gw_text_add_format(to->out, "\n## %s\n", gw_escape_markdown(to->arena, section->title));
  write_coverage(to);
  for (uint32_t i = 0; i < section->failures.count && i < GW_SHOWN_FAILURES; i++)
    write_failure(to, &section->failures.items[i]);
  const char *note = gw_failures_note(to->arena, section);
  if (note) write_paragraph(to, note);
  write_requirements(to);
  for (uint32_t i = 0; i < section->runs->conditions.count; i++)
    write_condition(to, &section->runs->conditions.items[i]);
  write_gaps(to);
  write_runs(to);
  write_paragraph(to, gw_format(to->arena, "Snapshot %s.", section->runs->snapshot_id));
}

void gw_write_markdown(gw_text *out, const gw_report *report) {
  gw_text_add_format(out, "# %s\n\n%s\n", gw_outcome_title(report->outcome),
                     gw_escape_markdown(report->arena, report->summary));
  for (uint32_t i = 0; i < report->sections.count; i++)
    write_section(&(writer){out, report->arena, &report->sections.items[i]});
}
