/* Runs the programs on standard input, and prints a line of JSON for each. Takes the dialect.
 *
 * A program is a line with an array of scripts: a model's own action, then the actions of steps,
 * and last a guard. The reply has the variables as text and the guard's answer, or else an `error`.
 * Each step runs on data that was just saved and loaded, and again as a search would run it; if the
 * two differ, or the facts of the action were untrue, the reply has a `fault`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "graphwalker/data.h"
#include "script/run/print.h"

typedef struct {
  gw_arena arena;
  gw_dialect dialect;
  gw_program *program;
  gw_scripts scripts;
  gw_data *data;
  gw_error err;
  const char *fault;
} trial;

static bool compile(trial *t, const cJSON *sources) {
  t->program = gw_program_new(&t->arena, 1);
  gw_program_set_dialect(t->program, 0, t->dialect);
  for (const cJSON *source = sources->child; source; source = source->next) {
    gw_script_kind kind = !source->next ? GW_GUARD : t->scripts.count ? GW_ACTION : GW_SETUP;
    const gw_script *script = gw_program_add(t->program, 0, kind, source->valuestring, &t->err);
    if (!script) return false;
    GW_PUSH(&t->arena, &t->scripts, script);
  }
  gw_program_link(t->program);
  t->data = gw_data_new(t->program);
  return true;
}

static void mark(bool *marks, gw_indexes slots) {
  for (uint32_t i = 0; i < slots.count; i++) marks[slots.items[i]] = true;
}

/* Copies of the `kept` slots. The others are unset. */
static gw_value *sliced(trial *t, const bool *kept) {
  gw_value *slots = GW_NEW(&t->arena, gw_value, gw_program_slot_count(t->program));
  for (uint32_t slot = 0; slot < gw_program_slot_count(t->program); slot++)
    if (!kept || kept[slot]) slots[slot] = gw_value_copy(&t->arena, gw_data_slots(t->data)[slot]);
  return slots;
}

static bool *marks_of(trial *t, gw_indexes slots) {
  bool *marks = GW_NEW(&t->arena, bool, gw_program_slot_count(t->program));
  mark(marks, slots);
  return marks;
}

static bool step(trial *t, const gw_script *action) {
  const gw_script_facts *facts = gw_script_describe(action);
  bool *writes = marks_of(t, facts->writes), *needed = marks_of(t, facts->reads);
  mark(needed, facts->writes);
  gw_value *before = sliced(t, NULL), *searched = sliced(t, needed);
  bool ran = gw_action_run(&(gw_machine){.heap = &t->arena}, action, searched, &t->err);
  if (ran != gw_data_run(t->data, (gw_scripts){&action, 1, 0}, &t->err))
    t->fault = "it fails in a search, or only there";
  for (uint32_t slot = 0; ran && slot < gw_program_slot_count(t->program); slot++)
    if (!gw_value_same(gw_data_slots(t->data)[slot], (writes[slot] ? searched : before)[slot]))
      t->fault =
          gw_format(&t->arena, "a search has another %s", gw_slot_describe(t->program, slot)->name);
  gw_text saved = {.arena = &t->arena};
  gw_data_save(t->data, &saved);
  if (!gw_data_load(t->data, &(gw_reader){(unsigned char *)saved.bytes, saved.length, false}))
    t->fault = "its data does not load";
  return ran;
}

static bool run(trial *t, cJSON *reply) {
  for (uint32_t i = 0; i + 1 < t->scripts.count; i++)
    if (!step(t, t->scripts.items[i])) return false;
  const gw_script *guard = t->scripts.items[t->scripts.count - 1];
  bool open;
  if (!gw_guard_test(&(gw_machine){.heap = &t->arena}, guard,
                     sliced(t, marks_of(t, gw_script_describe(guard)->reads)), &open, &t->err))
    return false;
  cJSON_AddBoolToObject(reply, "open", open);
  gw_text data = {.arena = &t->arena};
  gw_data_print(t->data, 0, &data);
  if (t->dialect == GW_RHAI) cJSON_AddStringToObject(reply, "data", gw_text_string(&data));
  cJSON *shown = cJSON_AddObjectToObject(reply, "variables");
  gw_variables variables = gw_data_variables(t->data, 0, &t->arena);
  for (uint32_t i = 0; i < variables.count; i++) {
    gw_text text = {.arena = &t->arena};
    gw_value_print_quoted(&text, variables.items[i].value, t->dialect);
    cJSON_AddStringToObject(shown, variables.items[i].name, text.bytes);
  }
  return true;
}

int main(int argc, char **argv) {
  char *line = NULL;
  size_t room = 0;
  for (ssize_t length; (length = getline(&line, &room, stdin)) > 0;) {
    trial t = {.dialect = argc > 1 && !strcmp(argv[1], "rhai") ? GW_RHAI : GW_JAVASCRIPT};
    gw_json_use(&t.arena);
    cJSON *sources = gw_json_parse(&t.arena, line, (size_t)length, &t.err),
          *reply = cJSON_CreateObject();
    if (!sources || !compile(&t, sources) || !run(&t, reply))
      cJSON_AddStringToObject(reply, "error", t.err.message);
    if (t.fault) cJSON_AddStringToObject(reply, "fault", t.fault);
    puts(gw_json_text(&t.arena, reply));
    gw_data_free(t.data);
    gw_json_use(NULL);
    gw_arena_free(&t.arena);
  }
  free(line);
  return 0;
}
