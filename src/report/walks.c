#include "report/walks.h"

#include <inttypes.h>
#include <string.h>

#include "report/escape.h"
#include "report/wording.h"

static const char *message_text(gw_arena *arena, const char *message) {
  return gw_shorten(arena, message, GW_SHOWN_MESSAGE);
}

static gw_shown_walk own_walk(gw_arena *arena, const gw_attempt *attempt) {
  gw_shown_walk walk = {
      .caption = gw_format(arena, "The run's %s", gw_count_text(arena, attempt->steps, "step")),
      .steps = attempt->trail,
      .length = attempt->steps,
      .failed = attempt->status == GW_FAILED};
  if (walk.failed || attempt->status == GW_UNFULFILLABLE)
    walk.message = message_text(arena, attempt->message);
  if (attempt->history_cut)
    walk.advice =
        "This run's history was cut in memory; start the server with --db to keep every step.";
  else if (walk.failed && !attempt->cases.count)
    walk.advice = "The tool shrink_failure looks for a shorter walk.";
  return walk;
}

static gw_shown_walk walk_of_case(gw_arena *arena, const gw_past_case *rerun, const char *opening) {
  return (gw_shown_walk){
      .message = message_text(arena, rerun->message),
      .caption = gw_format(arena, "%s %s", opening, gw_count_text(arena, rerun->length, "step")),
      .steps = rerun->steps,
      .length = rerun->length,
      .failed = true};
}

static bool has_arguments(gw_past_steps steps) {
  for (uint32_t i = 0; i < steps.count; i++)
    if (steps.items[i].arguments) return true;
  return false;
}

static void add_other_reruns(gw_arena *arena, gw_shown_walks *walks, const gw_attempt *attempt) {
  const char *introduction = "Other reruns failed at the same element:";
  for (uint32_t i = 1; i < attempt->cases.count; i++) {
    const gw_past_case *rerun = &attempt->cases.items[i];
    if (rerun->length == attempt->steps && strcmp(rerun->message, attempt->message) == 0) continue;
    gw_shown_walk walk = walk_of_case(arena, rerun, "After");
    walk.introduction = introduction;
    introduction = NULL;
    GW_PUSH(arena, walks, walk);
  }
}

gw_shown_walks gw_walks_of(gw_arena *arena, const gw_attempt *attempt) {
  gw_shown_walks walks = {0};
  gw_shown_walk own = own_walk(arena, attempt);
  const gw_past_case *shortest = attempt->cases.items;
  if (attempt->cases.count &&
      (shortest->length < attempt->steps || has_arguments(shortest->steps))) {
    GW_PUSH(arena, &walks, walk_of_case(arena, shortest, "Shrunk to"));
    if (strcmp(shortest->message, attempt->message) == 0)
      own.message = NULL;
    else
      own.introduction = "The run itself failed with another message:";
  }
  GW_PUSH(arena, &walks, own);
  if (attempt->cases.count) walks.items[0].case_json = shortest->json;
  add_other_reruns(arena, &walks, attempt);
  return walks;
}

const char *gw_omission_note(gw_arena *arena, const gw_shown_walk *walk, uint32_t shown) {
  if (shown >= walk->length) return NULL;
  return gw_format(arena, "Not shown: %s.%s%s",
                   gw_count_text(arena, walk->length - shown, "earlier step"),
                   walk->advice ? " " : "", walk->advice ? walk->advice : "");
}

static const char *value_text(gw_arena *arena, const char *value) {
  return value && *value ? gw_shorten(arena, value, GW_SHOWN_DATA) : NULL;
}

const char *gw_expected_text(gw_arena *arena, const gw_past_step *step) {
  if (step->expected || !step->alternatives) return value_text(arena, step->expected);
  return gw_format(arena, "one of %s", value_text(arena, step->alternatives));
}

/* Data is printed as `a=1;b=2`. A string may hold a semicolon too, so a name and `=` must follow.
 */
static size_t variable_size(const char *data) {
  const char *end = data;
  while ((end = strchr(end, ';')) && end[1 + strcspn(end + 1, "=; \"")] != '=') end++;
  return end ? (size_t)(end - data) : strlen(data);
}

static bool has_variable(const char *data, const char *variable, size_t size) {
  for (size_t own; *data; data += own + (data[own] != '\0'))
    if ((own = variable_size(data)) == size && memcmp(data, variable, size) == 0) return true;
  return false;
}

/* Those of `data` that are not just so in `known`. */
static const char *variables_text(gw_arena *arena, const char *data, const char *known) {
  gw_text text = {.arena = arena};
  for (size_t size; *data; data += size + (data[size] != '\0')) {
    size = variable_size(data);
    if (has_variable(known, data, size)) continue;
    if (text.length) gw_text_add(&text, "; ");
    gw_text_add_bytes(&text, data, size);
  }
  return gw_shorten(arena, gw_text_string(&text), GW_SHOWN_DATA);
}

const char *gw_changes_text(gw_arena *arena, const gw_past_step *step) {
  return variables_text(arena, step->data, step->data_before ? step->data_before : "");
}

gw_step_facts gw_facts_of(gw_arena *arena, const gw_past_step *step) {
  const gw_step_fact all[] = {
      {"Arguments", value_text(arena, step->arguments)},
      {"Expected", gw_expected_text(arena, step)},
      {"Observed", value_text(arena, step->observed)},
      {"Data before", variables_text(arena, step->data_before ? step->data_before : "", "")},
      {"Data after", variables_text(arena, step->data, "")}};
  gw_step_facts facts = {0};
  for (size_t i = 0; i < GW_COUNT(all); i++)
    if (all[i].value && *all[i].value) GW_PUSH(arena, &facts, all[i]);
  return facts;
}

static const char *step_line(gw_arena *arena, const gw_graph *graph, const gw_past_step *step,
                             bool failed) {
  gw_text line = {.arena = arena};
  gw_text_add_format(&line, "%" PRIu64 ". %s%s", step->number,
                     gw_element_full_name(arena, graph, step->element),
                     step->reset ? ", after a reset" : "");
  if (failed) {
    gw_text_add(&line, " failed");
    gw_step_facts facts = gw_facts_of(arena, step);
    for (uint32_t i = 0; i < facts.count; i++)
      gw_text_add_format(&line, "\n  %s: %s", facts.items[i].name, facts.items[i].value);
    return line.bytes;
  }
  const char *expected = gw_expected_text(arena, step), *changes = gw_changes_text(arena, step);
  if (step->arguments) gw_text_add_format(&line, " %s", value_text(arena, step->arguments));
  if (expected) gw_text_add_format(&line, ", expected %s", expected);
  if (*changes) gw_text_add_format(&line, " => %s", changes);
  return line.bytes;
}

const char *gw_steps_text(gw_arena *arena, const gw_graph *graph, const gw_shown_walk *walk,
                          size_t room) {
  gw_strings lines = {0}; /* The last step first. */
  for (size_t size = 0; lines.count < walk->steps.count && size <= room;) {
    const gw_past_step *step = &walk->steps.items[walk->steps.count - 1 - lines.count];
    const char *line = step_line(arena, graph, step, walk->failed && !lines.count);
    size += strlen(line);
    GW_PUSH(arena, &lines, line);
  }
  gw_text text = {.arena = arena};
  const char *note = gw_omission_note(arena, walk, lines.count);
  if (note) gw_text_add(&text, note);
  for (uint32_t i = lines.count; i--;)
    gw_text_add_format(&text, "%s%s", text.length ? "\n" : "", lines.items[i]);
  return gw_text_string(&text);
}
