/* The walks in the page: a card for each failure, and for each run that is stuck. */
#include "report/page/page.h"

enum { OPEN_FAILURES = 3 }; /* The cards of later ones are folded. */
enum { OPEN_STEPS = 30 };   /* Of a longer walk, the steps before these are folded. */

static void write_value(const gw_page_writer *to, const char *name, const char *value) {
  if (value && *value)
    GW_MARKUP(to, "<span><small>$</small> <code>$</code></span> ", name,
              gw_shorten(to->arena, value, GW_SHOWN_DATA));
}

static void write_facts(const gw_page_writer *to, const gw_past_step *step) {
  gw_step_facts facts = gw_facts_of(to->arena, step);
  GW_MARKUP(to, "<dl class=\"facts\">");
  for (uint32_t i = 0; i < facts.count; i++)
    GW_MARKUP(to, "<dt>$</dt><dd><code>$</code></dd>", facts.items[i].name, facts.items[i].value);
  GW_MARKUP(to, "</dl>");
}

static void write_step(const gw_page_writer *to, const gw_past_step *step, bool failed) {
  GW_MARKUP(to, "<tr class=\"$$\"><th>$</th><td>$",
            gw_kind_name(to->section->graph->elements[step->element].kind), failed ? " failed" : "",
            gw_number_text(to->arena, step->number),
            failed ? gw_mark_styles[GW_MARK_FAILED].sign : "");
  gw_page_full_link(to, step->element);
  GW_MARKUP(to, step->reset ? " <small>after a reset</small></td><td>" : "</td><td>");
  if (failed) {
    write_facts(to, step);
  } else {
    write_value(to, "arguments", step->arguments);
    write_value(to, "expected", gw_expected_text(to->arena, step));
    write_value(to, "observed", step->observed);
    write_value(to, step->data_before ? "sets" : "data after", gw_changes_text(to->arena, step));
  }
  GW_MARKUP(to, "</td></tr>\n");
}

static void write_table(const gw_page_writer *to, const gw_shown_walk *walk, uint32_t first,
                        uint32_t end) {
  GW_MARKUP(to, "<table class=\"steps\"><tbody>\n");
  for (uint32_t i = first; i < end; i++)
    write_step(to, &walk->steps.items[i], walk->failed && i + 1 == walk->steps.count);
  GW_MARKUP(to, "</tbody></table>\n");
}

void gw_page_steps(const gw_page_writer *to, const gw_shown_walk *walk, bool open) {
  uint32_t count = walk->steps.count;
  if (!walk->length) return;
  GW_MARKUP(to, "<details class=\"walk\"$><summary>$</summary>\n", open ? " open" : "",
            walk->caption);
  const char *note = gw_omission_note(to->arena, walk, count);
  if (note) GW_MARKUP(to, "<p class=\"note\">$</p>\n", note);
  uint32_t folded = open && count > OPEN_STEPS + OPEN_STEPS / 2 ? count - OPEN_STEPS : 0;
  if (folded) {
    GW_MARKUP(to, "<details><summary>The $ before these</summary>",
              gw_count_text(to->arena, folded, "step"));
    write_table(to, walk, 0, folded);
    GW_MARKUP(to, "</details>");
  }
  write_table(to, walk, folded, count);
  GW_MARKUP(to, "</details>\n");
}

static void write_walk(const gw_page_writer *to, const gw_shown_walk *walk, bool open) {
  if (walk->introduction) GW_MARKUP(to, "<p class=\"note\">$</p>\n", walk->introduction);
  if (walk->message) GW_MARKUP(to, "<pre class=\"message\">$</pre>\n", walk->message);
  gw_page_steps(to, walk, open);
  if (walk->case_json)
    GW_MARKUP(to,
              "<details class=\"case\"><summary>" GW_CASE_CAPTION
              " <button class=\"copy scripted\">Copy</button></summary><pre>$</pre></details>\n",
              walk->case_json);
}

static void write_failure(const gw_page_writer *to, uint32_t index) {
  const gw_failure *failure = &to->section->failures.items[index];
  const gw_attempt *attempt = failure->shortest;
  GW_MARKUP(to,
            "<details id=\"s$failure$\" class=\"card failure\"$><summary><h2>Failed at $</h2>"
            "<span>$ to reproduce</span></summary>\n",
            gw_number_text(to->arena, to->section->number), gw_number_text(to->arena, index),
            index < OPEN_FAILURES ? " open" : "",
            gw_element_full_name(to->arena, to->section->graph, attempt->failed_element),
            gw_count_text(to->arena, gw_steps_to_reproduce(attempt), "step"));
  gw_shown_walks walks = gw_walks_of(to->arena, attempt);
  write_walk(to, walks.items, true);
  if (walks.count > 1) {
    GW_MARKUP(to, "<details class=\"others\"><summary>Before shrinking: $</summary>\n",
              gw_count_text(to->arena, walks.count - 1, "walk"));
    for (uint32_t i = 1; i < walks.count; i++) write_walk(to, &walks.items[i], walks.count == 2);
    GW_MARKUP(to, "</details>\n");
  }
  GW_MARKUP(to, "<p class=\"note\">$</p></details>\n",
            gw_origin_sentence(to->arena, to->section, attempt, failure->attempts));
}

void gw_page_failures(const gw_page_writer *to) {
  for (uint32_t i = 0; i < to->section->failures.count && i < GW_SHOWN_FAILURES; i++)
    write_failure(to, i);
  const char *note = gw_failures_note(to->arena, to->section);
  if (note) GW_MARKUP(to, "<p class=\"note\">$</p>", note);
}

static void write_stop(const gw_page_writer *to, const gw_attempt *attempt) {
  GW_MARKUP(to, "<details class=\"card stop\" open><summary><h2>$</h2></summary>\n",
            gw_stop_title(to->arena, attempt));
  if (!attempt->reasons.count)
    GW_MARKUP(to, "<pre class=\"message\">$</pre>\n",
              gw_shorten(to->arena, attempt->message, GW_SHOWN_MESSAGE));
  GW_MARKUP(to, "<ul class=\"reasons\">");
  for (uint32_t i = 0; i < attempt->reasons.count; i++) {
    GW_MARKUP(to, "<li>");
    gw_page_full_link(to, attempt->reasons.items[i].element);
    GW_MARKUP(to, " $</li>\n", attempt->reasons.items[i].detail);
  }
  GW_MARKUP(to, "</ul>\n");
  gw_page_steps(to, gw_walks_of(to->arena, attempt).items, attempt->violated);
  GW_MARKUP(to, "<p class=\"note\">$</p></details>\n",
            gw_origin_sentence(to->arena, to->section, attempt, 1));
}

void gw_page_stops(const gw_page_writer *to) {
  const gw_section *section = to->section;
  for (uint32_t i = 0; i < section->stops.count && i < GW_SHOWN_FAILURES; i++) {
    const gw_attempt *attempt = &section->runs->attempts.items[section->stops.items[i]];
    if (!gw_attempt_was_not_run(attempt)) write_stop(to, attempt);
  }
}
