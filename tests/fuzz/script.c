/* Scripts with a blank line between them. Each is an action, but for a prefix: "2" is the second
 * model and "3" one in JavaScript, then "?" is a guard, ":" a model's own action, and "@" a script
 * from the client. */
#include <math.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "graphwalker/data.h"

enum { MODELS = 3, ROUNDS = 2, CLIENTS = '@' };

typedef struct {
  uint32_t model;
  char prefix;
  const char *source;
  const gw_script *script; /* NULL for the client's. */
} piece;

typedef struct {
  gw_arena *arena;
  gw_program *program;
  gw_data *data;
} subject;

static gw_text saved(gw_arena *arena, const gw_data *data) {
  gw_text bytes = {.arena = arena};
  gw_data_save(data, &bytes);
  return bytes;
}

static bool same_bytes(gw_text a, gw_text b) {
  return a.length == b.length && !memcmp(a.bytes, b.bytes, a.length);
}

static bool lists(gw_indexes slots, uint32_t slot) {
  for (uint32_t i = 0; i < slots.count; i++)
    if (slots.items[i] == slot) return true;
  return false;
}

/* Search keeps only what a script is said to read, so the rest is left unset here. */
static gw_value *sliced(const subject *s, const gw_script *script) {
  gw_value *slots = GW_NEW(s->arena, gw_value, gw_program_slot_count(s->program));
  gw_indexes reads = gw_script_describe(script)->reads;
  for (uint32_t i = 0; i < reads.count; i++)
    slots[reads.items[i]] = gw_data_slots(s->data)[reads.items[i]];
  return slots;
}

static bool test_guard(const subject *s, const piece *p) {
  gw_machine machine = {.heap = s->arena};
  gw_error err;
  bool open = false, alike = false;
  if (!gw_guard_test(&machine, p->script, gw_data_slots(s->data), &open, &err))
    return refused(&err, p->source);
  PROMISE(gw_guard_test(&machine, p->script, sliced(s, p->script), &alike, &err) && alike == open,
          "%s reads more than its facts say", p->source);
  double distance = gw_guard_distance(&machine, p->script, gw_data_slots(s->data));
  PROMISE(open ? distance == 0 : distance >= 1 && isfinite(distance), "%s: %g", p->source,
          distance);
  return true;
}

/* Runs it as search does, on bare slots, and then on the live data. */
static bool run_action(const subject *s, const piece *p) {
  uint32_t count = gw_program_slot_count(s->program);
  const gw_value *before = gw_data_slots(s->data);
  gw_value *slots = gw_copy(s->arena, before, count * sizeof *slots);
  uint64_t *hashes = GW_NEW(s->arena, uint64_t, count);
  gw_error err;
  if (!gw_action_run(&(gw_machine){.heap = s->arena}, p->script, slots, &err))
    return refused(&err, p->source);
  for (uint32_t i = 0; i < count; i++) {
    PROMISE(gw_value_same(slots[i], before[i]) || lists(gw_script_describe(p->script)->writes, i),
            "%s writes more than its facts say", p->source);
    hashes[i] = gw_value_hash(slots[i]);
  }
  const gw_script *script = p->script;
  if (!gw_data_run(s->data, (gw_scripts){&script, 1, 0}, &err)) return refused(&err, p->source);
  for (uint32_t i = 0; i < count; i++)
    PROMISE(gw_value_hash(gw_data_slots(s->data)[i]) == hashes[i], "%s differs in search",
            p->source);
  return true;
}

static bool apply(const subject *s, const piece *p) {
  gw_data_effect effect;
  gw_error err;
  return gw_data_apply(s->data, &(gw_data_input){p->model, NULL, p->source}, s->arena, &effect,
                       &err) ||
         refused(&err, p->source);
}

/* No mutant may crash, or write what its original cannot. */
static void run_mutants(const subject *s, const piece *p) {
  enum { MOST = 4 };
  gw_mutants mutants = gw_script_mutants(p->script, MOST, s->arena);
  const gw_value *before = gw_data_slots(s->data);
  uint32_t count = gw_program_slot_count(s->program);
  for (uint32_t i = 0; i < mutants.count; i++) {
    gw_machine machine = {.heap = s->arena, .rationed = true, .costly_work = UINT32_MAX};
    gw_value *slots = gw_copy(s->arena, before, count * sizeof *slots);
    gw_error err;
    if (p->prefix == '?')
      gw_guard_distance(&machine, mutants.items[i].script, slots);
    else
      gw_action_run(&machine, mutants.items[i].script, slots, &err);
    for (uint32_t slot = 0; slot < count; slot++)
      PROMISE(gw_value_same(slots[slot], before[slot]) ||
                  lists(gw_script_describe(p->script)->writes, slot),
              "%s writes more than its facts say", mutants.items[i].description);
  }
}

static bool run_piece(const subject *s, const piece *p) {
  gw_text before = saved(s->arena, s->data);
  bool guard = p->prefix == '?';
  if (p->script) run_mutants(s, p);
  bool ran = guard ? test_guard(s, p) : p->script ? run_action(s, p) : apply(s, p);
  PROMISE((ran && !guard) || same_bytes(before, saved(s->arena, s->data)), "%s changed the data",
          p->source);
  return ran;
}

static void check_output(const subject *s) {
  gw_text bytes = saved(s->arena, s->data), text = {.arena = s->arena};
  gw_data_print(s->data, MODELS - 1, &text);
  const char *printed = gw_text_string(&text);
  PROMISE(is_utf8(printed) && strlen(printed) == text.length, "%s", printed);
  gw_text json = {.arena = s->arena};
  gw_json_print(&json, gw_data_to_json(s->data, MODELS - 1));
  gw_error err;
  PROMISE(gw_json_parse(s->arena, json.bytes, json.length, &err), "%s", err.message);
  gw_reader reader = {(const unsigned char *)bytes.bytes, bytes.length, false};
  PROMISE(gw_data_load(s->data, &reader) && same_bytes(bytes, saved(s->arena, s->data)),
          "%s does not load as it was saved", printed);
}

static bool compile(gw_program *program, const char *text, piece *p) {
  *p = (piece){.model = *text == '3' ? 2 : *text == '2'};
  text += p->model > 0;
  if (*text && strchr("?:@", *text)) p->prefix = *text++;
  p->source = text;
  gw_script_spellings(text);
  if (p->prefix == CLIENTS) return true;
  gw_script_kind kind = p->prefix == '?' ? GW_GUARD : p->prefix == ':' ? GW_SETUP : GW_ACTION;
  gw_error err;
  p->script = gw_program_add(program, p->model, kind, text, &err);
  return p->script || refused(&err, "");
}

static bool run(gw_arena *arena, const char *text, size_t size) {
  subject s = {.arena = arena, .program = gw_program_new(arena, MODELS)};
  gw_program_set_dialect(s.program, MODELS - 1, GW_JAVASCRIPT);
  GW_LIST(piece) pieces = {0};
  bool accepted = true;
  for (const char *end = text + size, *gap; text < end; text = gap + 2) {
    gap = strstr(text, "\n\n");
    piece next;
    if (compile(s.program, gap ? gw_copy_span(arena, text, (size_t)(gap - text)) : text, &next))
      GW_PUSH(arena, &pieces, next);
    else
      accepted = false;
    if (!gap) break;
  }
  gw_program_link(s.program);
  s.data = gw_data_new(s.program);
  for (unsigned round = 0; round < ROUNDS && (accepted || !round); round++)
    for (uint32_t i = 0; i < pieces.count; i++) accepted &= run_piece(&s, &pieces.items[i]);
  int64_t ceiling;
  for (uint32_t slot = 0; slot < gw_program_slot_count(s.program); slot++)
    gw_slot_ceiling(s.program, slot, gw_data_slots(s.data), &ceiling);
  check_output(&s);
  gw_data_free(s.data);
  return accepted;
}

const fuzz_target fuzz_script = {"script", run, false};
