/* The page's tables: requirements, conditions, what is not tested, and the runs. */
#include "report/page/page.h"

static void open_table(const gw_page_writer *to, const char *title, const char *summary,
                       const char *head) {
  GW_MARKUP(to,
            "<section data-key=\"$\" class=\"card\"><header><h2>$</h2><span>$</span></header>\n",
            title, title, summary);
  gw_text_add_format(to->out, "<div class=\"rows\"><table><thead><tr>%s</tr></thead><tbody>\n",
                     head);
}

static void close_table(const gw_page_writer *to, uint32_t rows) {
  GW_MARKUP(to, "</tbody></table></div>");
  if (rows > GW_SHOWN_ROWS)
    GW_MARKUP(to, "<p class=\"note\">And $ more.</p>",
              gw_number_text(to->arena, rows - GW_SHOWN_ROWS));
  GW_MARKUP(to, "</section>\n");
}

static void write_tag_cell(const gw_page_writer *to, gw_mark look, const char *text) {
  const gw_mark_style *style = &gw_mark_styles[look];
  GW_MARKUP(to, "<td><span class=\"tag $\">$$</span></td>", style->name, style->sign, text);
}

static void write_requirement(const gw_page_writer *to, const gw_traced_requirement *requirement) {
  static const gw_mark looks[] = {[GW_REQUIREMENT_FAILED] = GW_MARK_FAILED,
                                  [GW_REQUIREMENT_UNTESTED] = GW_MARK_UNCOVERED,
                                  [GW_REQUIREMENT_PASSED] = GW_MARK_COVERED};
  GW_MARKUP(to, "<tr><th>$</th>", requirement->name);
  write_tag_cell(to, looks[requirement->status], gw_requirement_status_name(requirement->status));
  GW_MARKUP(to, "<td>");
  gw_indexes elements = requirement->elements;
  for (uint32_t i = 0; i < elements.count && i < GW_SHOWN_NAMES; i++) {
    GW_MARKUP(to, "$$", i ? ", " : "", gw_mark_styles[to->section->marks[elements.items[i]]].sign);
    gw_page_full_link(to, elements.items[i]);
  }
  if (elements.count > GW_SHOWN_NAMES)
    GW_MARKUP(to, " and $ more", gw_number_text(to->arena, elements.count - GW_SHOWN_NAMES));
  GW_MARKUP(to, "</td></tr>\n");
}

void gw_page_requirements(const gw_page_writer *to) {
  const gw_section *section = to->section;
  if (!section->requirements.count) return;
  open_table(to, "Requirements", gw_requirements_sentence(to->arena, section),
             "<th>Requirement</th><th>Status</th><th>Elements</th>");
  for (uint32_t i = 0; i < section->requirements.count && i < GW_SHOWN_ROWS; i++)
    write_requirement(to, &section->requirements.items[i]);
  close_table(to, section->requirements.count);
}

static void write_condition(const gw_page_writer *to, const gw_condition_result *condition) {
  static const gw_mark looks[GW_ITEM_STATUSES] = {[GW_ITEM_IS_FAILED] = GW_MARK_FAILED,
                                                  [GW_ITEM_IS_UNTESTED] = GW_MARK_UNCOVERED,
                                                  [GW_ITEM_IS_PENDING] = GW_MARK_PENDING,
                                                  [GW_ITEM_IS_UNDECIDED] = GW_MARK_EXCLUDED,
                                                  [GW_ITEM_IS_INFEASIBLE] = GW_MARK_EXCLUDED};
  gw_indexes left = gw_items_left(to->arena, condition);
  open_table(to, condition->label, gw_condition_sentence(to->arena, condition),
             left.count ? "<th>Item</th><th>Status</th><th>Element</th>" : "");
  for (uint32_t i = 0; i < left.count && i < GW_SHOWN_ROWS; i++) {
    const gw_item_result *item = &condition->items.items[left.items[i]];
    gw_item_status status = gw_item_status_of(item);
    GW_MARKUP(to, "<tr><th>$</th>", gw_shorten(to->arena, item->words, GW_SHOWN_DATA));
    write_tag_cell(to, looks[status], gw_item_status_name(status));
    GW_MARKUP(to, "<td>");
    gw_page_full_link(to, item->element);
    GW_MARKUP(to, "</td></tr>\n");
  }
  close_table(to, left.count);
}

void gw_page_conditions(const gw_page_writer *to) {
  gw_condition_results conditions = to->section->runs->conditions;
  for (uint32_t i = 0; i < conditions.count; i++) write_condition(to, &conditions.items[i]);
}

void gw_page_gaps(const gw_page_writer *to) {
  const gw_section *section = to->section;
  if (!section->gaps.count) return;
  open_table(to, "Not tested", gw_count_text(to->arena, section->gaps.count, "element"),
             "<th>Element</th><th>State</th><th>Where</th><th>Id</th>");
  for (uint32_t i = 0; i < section->gaps.count && i < GW_SHOWN_ROWS; i++) {
    uint32_t element = section->gaps.items[i];
    GW_MARKUP(to, "<tr><th>");
    gw_page_full_link(to, element);
    GW_MARKUP(to, "</th>");
    write_tag_cell(to, section->marks[element], gw_mark_styles[section->marks[element]].name);
    GW_MARKUP(to, "<td>$", gw_element_place(to->arena, section->graph, element));
    if (section->reasons[element])
      GW_MARKUP(to, "<span class=\"reason\">$</span>", section->reasons[element]);
    GW_MARKUP(to, "</td><td><code>$</code></td></tr>\n",
              section->graph->elements[element].written->id);
  }
  close_table(to, section->gaps.count);
}

static gw_mark look_of(const gw_attempt *attempt) {
  if (gw_attempt_falls_short(attempt)) return GW_MARK_UNCOVERED;
  if (attempt->status == GW_RUNNING) return GW_MARK_PENDING;
  if (attempt->status == GW_COMPLETED) return GW_MARK_COVERED;
  if (attempt->status == GW_RUN_PLANNED) return GW_MARK_PLANNED;
  if (attempt->status == GW_FAILED) return GW_MARK_FAILED;
  return gw_attempt_is_unfinished(attempt) ? GW_MARK_UNCOVERED : GW_MARK_EXCLUDED;
}

static void write_run(const gw_page_writer *to, uint32_t index) {
  const gw_section *section = to->section;
  const gw_attempt *it = &section->runs->attempts.items[index];
  GW_MARKUP(to, "<tr><th>$<small>$</small></th>", section->run_names[index], it->started_at);
  write_tag_cell(to, look_of(it), gw_run_status_name(it->status));
  GW_MARKUP(to, "<td>$</td><td><code>$</code><small>seed $</small><small>$</small></td></tr>\n",
            gw_attempt_sentence(to->arena, section->graph, it), it->generator, it->seed,
            it->execution_id);
  if (!it->trail.count || it->status == GW_FAILED) return; /* A failure's steps are in its card. */
  GW_MARKUP(to, "<tr class=\"walked\"><td colspan=\"4\">");
  gw_page_steps(to, gw_walks_of(to->arena, it).items,
                section->runs->attempts.count == 1 && !section->stops.count);
  GW_MARKUP(to, "</td></tr>\n");
}

void gw_page_runs(const gw_page_writer *to) {
  const gw_section *section = to->section;
  open_table(to, "Runs", gw_count_text(to->arena, section->runs->attempts.count, "run"),
             "<th>Run</th><th>Status</th><th>Result</th><th>Generator</th>");
  for (uint32_t i = 0; i < section->listed_runs.count; i++)
    write_run(to, section->listed_runs.items[i]);
  close_table(to, section->runs->attempts.count);
}
