#include "report/wording.h"

#include <inttypes.h>
#include <string.h>

#include "graphwalker/generator.h"
#include "report/escape.h"

const char *gw_number_text(gw_arena *arena, uint64_t number) {
  if (number < 1000) return gw_format(arena, "%" PRIu64, number);
  return gw_format(arena, "%s,%03" PRIu64, gw_number_text(arena, number / 1000), number % 1000);
}

const char *gw_count_text(gw_arena *arena, uint64_t number, const char *noun) {
  return gw_format(arena, "%s %s%s", gw_number_text(arena, number), noun, number == 1 ? "" : "s");
}

const char *gw_percent_text(gw_arena *arena, gw_share share) {
  unsigned tenths = share.total ? (unsigned)(1000ULL * share.covered / share.total) : 1000;
  if (tenths % 10 == 0) return gw_format(arena, "%u%%", tenths / 10);
  return gw_format(arena, "%u.%u%%", tenths / 10, tenths % 10);
}

const char *gw_share_text(gw_arena *arena, gw_share share) {
  return gw_format(arena, "%s of %s", gw_number_text(arena, share.covered),
                   gw_number_text(arena, share.total));
}

/* NULL if `text` is absent or blank. */
static const char *shown(gw_arena *arena, const char *text) {
  const char *trimmed = gw_trim(arena, text ? text : "");
  return *trimmed ? gw_shorten(arena, trimmed, GW_SHOWN_NAME) : NULL;
}

static const char *name_or_id(gw_arena *arena, const char *name, const char *id) {
  const char *text = shown(arena, name);
  if (!text) text = shown(arena, id);
  return text ? text : "unnamed";
}

const char *gw_model_name(gw_arena *arena, const gw_model *model) {
  return name_or_id(arena, model->name, model->id);
}

const char *gw_document_title(gw_arena *arena, const gw_document *document) {
  uint32_t count = document->models.count;
  if (shown(arena, document->name) || !count) return name_or_id(arena, document->name, NULL);
  const char *first = gw_model_name(arena, &document->models.items[0]);
  if (count == 1) return first;
  return gw_format(arena, "%s and %s", first, gw_count_text(arena, count - 1, "more model"));
}

const char *gw_element_name(gw_arena *arena, const gw_graph *graph, uint32_t element) {
  const gw_element *written = graph->elements[element].written;
  return name_or_id(arena, written->name, written->id);
}

const char *gw_element_full_name(gw_arena *arena, const gw_graph *graph, uint32_t element) {
  const char *name = gw_element_name(arena, graph, element);
  if (graph->model_count == 1) return name;
  const gw_model *model = graph->models[graph->elements[element].model].written;
  return gw_format(arena, "%s › %s", gw_model_name(arena, model), name);
}

const char *gw_element_names(gw_arena *arena, const gw_graph *graph, gw_indexes elements) {
  gw_text out = {.arena = arena};
  for (uint32_t i = 0; i < elements.count && i < GW_SHOWN_NAMES; i++)
    gw_text_add_format(&out, "%s%s", i ? ", " : "",
                       gw_element_full_name(arena, graph, elements.items[i]));
  if (elements.count > GW_SHOWN_NAMES)
    gw_text_add_format(&out, " and %u more", elements.count - GW_SHOWN_NAMES);
  return gw_text_string(&out);
}

const char *gw_element_note(gw_arena *arena, const gw_graph *graph, uint32_t element) {
  const gw_graph_element *it = &graph->elements[element];
  gw_text states = {.arena = arena};
  for (uint32_t i = 0; i < it->written->shared_states.count; i++)
    gw_text_add_format(&states, i ? ", %s" : "%s", it->written->shared_states.items[i]);
  const char *text = shown(arena, it->kind == GW_EDGE ? it->written->guard : states.bytes);
  return text ? gw_format(arena, it->kind == GW_EDGE ? "[%s]" : "⇄ %s", text) : NULL;
}

const char *gw_element_place(gw_arena *arena, const gw_graph *graph, uint32_t element) {
  const gw_graph_element *edge = &graph->elements[element];
  if (edge->kind == GW_VERTEX) return "vertex";
  const char *guard = gw_element_note(arena, graph, element);
  return gw_format(arena, "%s → %s%s%s",
                   edge->source == GW_NONE ? "start" : gw_element_name(arena, graph, edge->source),
                   gw_element_name(arena, graph, edge->target), guard ? " " : "",
                   guard ? guard : "");
}

const char *gw_outcome_name(gw_outcome outcome) {
  static const char *const names[] = {"passed", "planned", "incomplete", "failed"};
  return names[outcome];
}

const char *gw_outcome_title(gw_outcome outcome) {
  static const char *const titles[] = {"Passed", "Planned", "Incomplete", "Failed"};
  return titles[outcome];
}

const char *gw_requirement_status_name(gw_requirement_status status) {
  static const char *const names[] = {"failed", "untested", "passed"};
  return names[status];
}

const char *gw_coverage_sentence(gw_arena *arena, const gw_section *section) {
  gw_text text = {.arena = arena};
  gw_text_add_format(&text, "%s edges and %s vertices covered in %s.",
                     gw_share_text(arena, section->coverage.edges),
                     gw_share_text(arena, section->coverage.vertices),
                     gw_count_text(arena, section->runs->steps, "step"));
  gw_condition_results conditions = section->runs->conditions;
  for (uint32_t i = 0; i < conditions.count; i++)
    gw_text_add_format(&text, " For %s, %s.", conditions.items[i].label,
                       gw_condition_sentence(arena, &conditions.items[i]));
  return text.bytes;
}

const char *gw_condition_sentence(gw_arena *arena, const gw_condition_result *condition) {
  gw_item_tally tally = gw_count_items(condition);
  if (!condition->items.count)
    return strcmp(condition->label, gw_condition_name(GW_CHANGED_COVERAGE))
               ? "nothing to cover"
               : "no element is new or changed";
  gw_text text = {.arena = arena};
  gw_text_add_format(&text, "%s passed",
                     gw_share_text(arena, (gw_share){tally.of[GW_ITEM_IS_PASSED], tally.total}));
  static const gw_item_status others[] = {GW_ITEM_IS_FAILED,    GW_ITEM_IS_UNTESTED,
                                          GW_ITEM_IS_PENDING,   GW_ITEM_IS_PLANNED,
                                          GW_ITEM_IS_UNDECIDED, GW_ITEM_IS_INFEASIBLE};
  for (size_t i = 0; i < GW_COUNT(others); i++) {
    bool counts = others[i] != GW_ITEM_IS_UNDECIDED && others[i] != GW_ITEM_IS_INFEASIBLE;
    if (tally.of[others[i]])
      gw_text_add_format(&text, ", %s%s %s", gw_number_text(arena, tally.of[others[i]]),
                         counts ? "" : " more", gw_item_status_name(others[i]));
  }
  return text.bytes;
}

const char *gw_cut_note(gw_arena *arena, const gw_section *section) {
  if (!section->runs->cut_attempts) return NULL;
  return gw_format(arena,
                   "Memory no longer holds %s, of which none failed; start the server with --db "
                   "to keep them all.",
                   gw_count_text(arena, section->runs->cut_attempts, "earlier attempt"));
}

const char *gw_requirements_sentence(gw_arena *arena, const gw_section *section) {
  const uint32_t *counts = section->requirement_counts;
  return gw_format(arena, "%u passed, %u failed, %u untested", counts[GW_REQUIREMENT_PASSED],
                   counts[GW_REQUIREMENT_FAILED], counts[GW_REQUIREMENT_UNTESTED]);
}

const char *gw_failures_note(gw_arena *arena, const gw_section *section) {
  if (section->failures.count <= GW_SHOWN_FAILURES) return NULL;
  return gw_format(
      arena, "Not shown: %s. The JUnit report has them all.",
      gw_count_text(arena, section->failures.count - GW_SHOWN_FAILURES, "more failure"));
}

const char *gw_execution_name(gw_arena *arena, const gw_graph *graph, const gw_attempt *attempt) {
  const char *name = shown(arena, attempt->label);
  const char *generator = shown(arena, attempt->generator);
  if (!name)
    name = gw_format(arena, "%s%s%s", gw_document_title(arena, graph->document),
                     generator ? ": " : "", generator ? generator : "");
  return attempt->path ? gw_format(arena, "%s, path %u", name, attempt->path) : name;
}

const char *gw_attempt_sentence(gw_arena *arena, const gw_graph *graph, const gw_attempt *attempt) {
  const char *steps = gw_count_text(arena, attempt->steps, "step");
  const char *shortfall = *attempt->shortfall ? gw_format(arena, " %s", attempt->shortfall) : "";
  switch (attempt->status) {
    case GW_COMPLETED:
      return gw_format(arena, "Completed in %s.%s", steps, shortfall);
    case GW_RUN_PLANNED:
      return gw_format(arena, "Planned %s, which nothing performed.%s", steps, shortfall);
    case GW_FAILED:
      return gw_format(arena, "Failed at step %s, %s.", gw_number_text(arena, attempt->steps),
                       gw_element_full_name(arena, graph, attempt->failed_element));
    case GW_UNFULFILLABLE:
      return gw_format(arena, "%s %s", gw_stop_title(arena, attempt),
                       gw_shorten(arena, attempt->message, GW_SHOWN_MESSAGE));
    case GW_ABANDONED:
      if (gw_attempt_was_not_run(attempt))
        return gw_format(arena, "Not run: %s", gw_shorten(arena, attempt->label, GW_SHOWN_MESSAGE));
      return gw_format(arena, "%s after %s, before its end.",
                       attempt->restarted ? "Restarted" : "Closed", steps);
    default:
      return gw_format(arena, "Not finished: still open after %s.", steps);
  }
}

const char *gw_stop_title(gw_arena *arena, const gw_attempt *attempt) {
  if (gw_attempt_was_not_run(attempt)) return "Not run.";
  return gw_format(arena,
                   attempt->violated ? "The model broke an invariant or assertion, after %s."
                                     : "Could not meet its stop condition, after %s.",
                   gw_count_text(arena, attempt->steps, "step"));
}

const char *gw_origin_sentence(gw_arena *arena, const gw_section *section,
                               const gw_attempt *attempt, uint32_t alike) {
  gw_text text = {.arena = arena};
  if (alike > 1)
    gw_text_add_format(
        &text, "The shortest of %s that failed this way: ", gw_count_text(arena, alike, "run"));
  else
    gw_text_add(&text, "In ");
  gw_text_add(&text, section->run_names[attempt - section->runs->attempts.items]);
  if (*attempt->label && *attempt->generator) gw_text_add_format(&text, ", %s", attempt->generator);
  gw_text_add_format(&text, ", seed %s (%s).", attempt->seed, attempt->execution_id);
  return text.bytes;
}
