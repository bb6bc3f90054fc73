#include "report/section.h"

#include "report/wording.h"

const gw_mark_style gw_mark_styles[GW_MARK_COUNT] = {
    [GW_MARK_NONE] = {"plain", "", "#475569", "#f1f5f9", false, false},
    [GW_MARK_COVERED] = {"covered", "", "#15803d", "#dcfce7", false, false},
    [GW_MARK_PENDING] = {"pending", "… ", "#1d4ed8", "#dbeafe", false, false},
    [GW_MARK_PLANNED] = {"planned", "◇ ", "#1d4ed8", "#dbeafe", true, false},
    [GW_MARK_UNCOVERED] = {"uncovered", "○ ", "#b45309", "#fffbeb", true, false},
    [GW_MARK_EXCLUDED] = {"excluded", "⊘ ", "#64748b", "#f1f5f9", true, false},
    [GW_MARK_FAILED] = {"failed", "✕ ", "#b91c1c", "#fee2e2", false, true},
};

static bool got_to_its_end(const gw_attempt *attempt) {
  return attempt->status == GW_COMPLETED || attempt->status == GW_RUN_PLANNED;
}

bool gw_attempt_is_unfinished(const gw_attempt *attempt) {
  if (attempt->violated) return true;
  return !attempt->restarted && !got_to_its_end(attempt) && attempt->status != GW_FAILED;
}

bool gw_attempt_falls_short(const gw_attempt *attempt) {
  return !attempt->restarted && got_to_its_end(attempt) && *attempt->shortfall;
}

static gw_mark mark_of(const gw_element_runs *element) {
  if (element->result == GW_FAULTY) return GW_MARK_FAILED;
  if (element->result == GW_PASSED) return GW_MARK_COVERED;
  if (element->result == GW_PLANNED) return GW_MARK_PLANNED;
  if (element->result == GW_PENDING) return GW_MARK_PENDING;
  return element->wanted ? GW_MARK_UNCOVERED : GW_MARK_EXCLUDED;
}

static void count_element(gw_coverage *coverage, const gw_section *section, uint32_t element) {
  const gw_element_runs *runs = &section->runs->elements[element];
  coverage->marked[section->marks[element]]++;
  coverage->excluded += !runs->wanted;
  if (!runs->counts) return;
  bool is_edge = section->graph->elements[element].kind == GW_EDGE;
  gw_share *share = is_edge ? &coverage->edges : &coverage->vertices;
  share->total++;
  share->covered += runs->result > GW_PENDING;
}

static void mark_elements(gw_arena *arena, gw_section *section) {
  const gw_graph *graph = section->graph;
  section->model_coverage = GW_NEW(arena, gw_coverage, graph->model_count);
  for (uint32_t i = 0; i < graph->element_count; i++) {
    section->marks[i] = mark_of(&section->runs->elements[i]);
    count_element(&section->coverage, section, i);
    count_element(&section->model_coverage[graph->elements[i].model], section, i);
  }
}

static void list_gaps(gw_arena *arena, gw_section *section) {
  static const gw_mark order[] = {GW_MARK_UNCOVERED, GW_MARK_PENDING, GW_MARK_PLANNED,
                                  GW_MARK_EXCLUDED};
  for (size_t i = 0; i < GW_COUNT(order); i++)
    for (uint32_t element = 0; element < section->graph->element_count; element++)
      if (section->marks[element] == order[i]) GW_PUSH(arena, &section->gaps, element);
}

static gw_requirement_status status_of(const gw_section *section, gw_indexes elements) {
  gw_requirement_status status = GW_REQUIREMENT_UNTESTED;
  for (uint32_t i = 0; i < elements.count; i++) {
    gw_mark mark = section->marks[elements.items[i]];
    if (mark == GW_MARK_FAILED) return GW_REQUIREMENT_FAILED;
    if (mark == GW_MARK_COVERED) status = GW_REQUIREMENT_PASSED;
  }
  return status;
}

static void judge_requirements(gw_arena *arena, gw_section *section) {
  const gw_graph *graph = section->graph;
  uint32_t count = graph->requirements.keys.count;
  gw_traced_requirement *all = GW_NEW(arena, gw_traced_requirement, count);
  for (uint32_t element = 0; element < graph->element_count; element++) {
    if (!section->runs->elements[element].counts) continue;
    gw_indexes own = gw_group(&graph->requirements_of, element);
    for (uint32_t i = 0; i < own.count; i++) GW_PUSH(arena, &all[own.items[i]].elements, element);
  }
  for (uint32_t i = 0; i < count; i++) {
    all[i].name = graph->requirements.keys.items[i].text;
    all[i].status = status_of(section, all[i].elements);
    section->requirement_counts[all[i].status] += all[i].elements.count > 0;
  }
  for (unsigned status = 0; status < GW_REQUIREMENT_STATUSES; status++)
    for (uint32_t i = 0; i < count; i++)
      if (all[i].status == status && all[i].elements.count)
        GW_PUSH(arena, &section->requirements, all[i]);
}

static void judge_attempts(gw_arena *arena, gw_section *section) {
  gw_table seen = {.arena = arena};
  for (uint32_t i = 0; i < section->runs->attempts.count; i++) {
    const gw_attempt *attempt = &section->runs->attempts.items[i];
    section->unfinished_executions += gw_attempt_is_unfinished(attempt);
    section->planned_executions += attempt->status == GW_RUN_PLANNED;
    if (attempt->status != GW_FAILED) continue;
    section->failed_attempts++;
    uint32_t group = gw_table_add(&seen, attempt->failed_element,
                                  *attempt->signature ? attempt->signature : attempt->message);
    if (group >= section->failures.count)
      GW_PUSH(arena, &section->failures, (gw_failure){attempt, 0});
    gw_failure *failure = &section->failures.items[group];
    failure->attempts++;
    if (gw_steps_to_reproduce(attempt) < gw_steps_to_reproduce(failure->shortest))
      failure->shortest = attempt;
  }
}

static void find_stops(gw_arena *arena, gw_section *section) {
  gw_table seen = {.arena = arena};
  section->reasons = GW_NEW(arena, const char *, section->graph->element_count);
  for (uint32_t i = 0; i < section->runs->attempts.count; i++) {
    const gw_attempt *it = &section->runs->attempts.items[i];
    bool is_stuck = it->status == GW_UNFULFILLABLE && gw_attempt_is_unfinished(it);
    if (!is_stuck && !gw_attempt_was_not_run(it)) continue;
    if (gw_table_add(&seen, 0, is_stuck ? it->message : it->label) == section->stops.count)
      GW_PUSH(arena, &section->stops, i);
    for (uint32_t j = 0; j < it->reasons.count; j++) {
      gw_past_reason reason = it->reasons.items[j];
      bool got_there_since = !it->violated && section->marks[reason.element] == GW_MARK_COVERED;
      if (!got_there_since) section->reasons[reason.element] = reason.detail;
    }
  }
}

/* Executions of one name are numbered from the second on. */
static void name_runs(gw_arena *arena, gw_section *section) {
  uint32_t count = section->runs->attempts.count;
  section->run_names = GW_NEW(arena, const char *, count);
  gw_table names = {.arena = arena};
  uint32_t *uses = GW_NEW(arena, uint32_t, count);
  const char *execution_id = NULL, *name = NULL;
  for (uint32_t i = 0; i < count; i++) {
    const gw_attempt *it = &section->runs->attempts.items[i];
    if (it->execution_id != execution_id) {
      execution_id = it->execution_id;
      name = gw_execution_name(arena, section->graph, it);
      uint32_t use = ++uses[gw_table_add(&names, 0, name)];
      if (use > 1) name = gw_format(arena, "%s #%u", name, use);
    }
    section->run_names[i] = it->number == 1 ? name
                                            : gw_format(arena, "%s, attempt %s", name,
                                                        gw_number_text(arena, it->number));
  }
}

static void list_runs(gw_arena *arena, gw_section *section) {
  uint32_t wrong = section->failed_attempts + section->unfinished_executions;
  uint32_t room_for_others = wrong < GW_SHOWN_ROWS ? GW_SHOWN_ROWS - wrong : 0;
  gw_indexes *listed = &section->listed_runs;
  for (uint32_t i = 0; i < section->runs->attempts.count && listed->count < GW_SHOWN_ROWS; i++) {
    const gw_attempt *attempt = &section->runs->attempts.items[i];
    if (attempt->status != GW_FAILED && !gw_attempt_is_unfinished(attempt)) {
      if (!room_for_others) continue;
      room_for_others--;
    }
    GW_PUSH(arena, listed, i);
  }
}

gw_section gw_section_of_graph(gw_arena *arena, const gw_graph *graph) {
  gw_section section = {.graph = graph,
                        .title = gw_document_title(arena, graph->document),
                        .marks = GW_NEW(arena, gw_mark, graph->element_count)};
  for (uint32_t i = 0; i < graph->element_count; i++)
    if (graph->elements[i].blocked) section.marks[i] = GW_MARK_EXCLUDED;
  return section;
}

gw_section gw_section_of_runs(gw_arena *arena, const gw_snapshot_runs *runs, uint32_t number) {
  gw_section section = gw_section_of_graph(arena, runs->graph);
  section.runs = runs;
  section.number = number;
  section.drawings = GW_NEW(arena, gw_drawing, runs->graph->model_count);
  mark_elements(arena, &section);
  judge_requirements(arena, &section);
  judge_attempts(arena, &section);
  find_stops(arena, &section);
  name_runs(arena, &section);
  list_gaps(arena, &section);
  list_runs(arena, &section);
  return section;
}
