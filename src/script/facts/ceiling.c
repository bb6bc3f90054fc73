/* From which integer on a counter makes no difference: past every bound that it is compared with.
 *
 * Only reads matter. If none can tell two large values apart, two runs that differ in just those
 * take the same branches and store the same, and a raised value stays large. */
#include <float.h>
#include <math.h>

#include "script/facts/program.h"
#include "script/run/js_convert.h"
#include "script/run/vm.h"

typedef struct {
  const gw_program *program;
  const gw_value *slots;
  uint32_t counter;
  int64_t ceiling;
} survey;

static bool is_fixed(const survey *s, uint32_t index) {
  const gw_slot_record *slot = &s->program->slots.items[index];
  if (index == s->counter || slot->facts.set_by_action || slot->set_in_guard ||
      slot->facts.is_parameter)
    return false;
  return s->slots[index].type != GW_UNSET || slot->facts.global_slot == GW_NONE ||
         is_fixed(s, slot->facts.global_slot);
}

static bool operand_is_fixed(const survey *s, const gw_read_summary *read) {
  for (uint32_t i = read->operand.start; i < read->operand.end; i++) {
    const gw_instruction *instruction = &read->chunk->code[i];
    if (instruction->op == OP_LOAD_SLOT && !is_fixed(s, instruction->operand)) return false;
  }
  return true;
}

/* Of an object only the type is left. An operand that fails does so for every count, like unset. */
static gw_value operand_value(const survey *s, const gw_read_summary *read) {
  if (read->operand.start == read->operand.end) return gw_integer(1);
  gw_arena scratch = {0};
  gw_error err;
  gw_vm vm;
  gw_vm_start(&vm, &scratch, &s->program->sharing, (gw_value *)s->slots, &err);
  vm.run.in_guard = true;
  const gw_value *result = gw_vm_run(&vm, read->chunk, read->operand);
  gw_value value = result ? *result : gw_unset();
  /* JavaScript compares a number with anything by making a number of that. */
  double number;
  if (vm.run.javascript && read->kind != READS_TO_RAISE && !gw_is_number(value))
    value = gw_js_to_number(&vm.run, value, &number) ? gw_float(number) : gw_unset();
  gw_vm_end(&vm);
  gw_arena_free(&scratch);
  return value;
}

static bool allow_for(survey *s, const gw_read_summary *read) {
  if (read->kind == READS_ALL || !operand_is_fixed(s, read)) return false;
  gw_value operand = operand_value(s, read);
  if (read->kind == READS_TO_RAISE) return operand.type == GW_INTEGER && operand.integer >= 0;
  /* To anything but a number, all integers compare alike. */
  if (!gw_is_number(operand) || isnan(gw_real(operand)) || gw_real(operand) <= -0.5 ||
      isinf(gw_real(operand)))
    return true;
  /* Beyond this, Rhai's floats take neighbouring integers for equal, and JavaScript loses some. */
  if (gw_real(operand) >= 0x1p50) return false;
  int64_t whole =
      (int64_t)(gw_real(operand) * (1 + 2 * DBL_EPSILON)); /* 2.9999999999999996 is 3. */
  bool exceeded = read->kind == READS_ABOVE || (double)whole < gw_real(operand);
  if (whole + exceeded > s->ceiling) s->ceiling = whole + exceeded;
  return true;
}

static bool allow_for_reads_of(survey *s, const gw_slot_record *slot) {
  const unsigned during_walk = 1U << GW_GUARD | 1U << GW_ACTION | 1U << GW_EXPRESSION;
  for (const gw_read_summary *read = slot->reads; read; read = read->next)
    if (read->chunk->summary->run_by & during_walk && !allow_for(s, read)) return false;
  return true;
}

bool gw_slot_ceiling(const gw_program *program, uint32_t slot, const gw_value *slots,
                     int64_t *ceiling) {
  survey s = {program, slots, slot, 0};
  const gw_slot_record *all = program->slots.items;
  if (!allow_for_reads_of(&s, &all[slot])) return false;
  /* A global is also read through each plain name that is unset, or may become so. */
  uint32_t namesake = all[slot].facts.model == GW_NONE ? all[slot].next_namesake : GW_NONE;
  for (; namesake != GW_NONE; namesake = all[namesake].next_namesake) {
    bool falls_back = slots[namesake].type == GW_UNSET || all[namesake].may_become_unset;
    if (falls_back && !allow_for_reads_of(&s, &all[namesake])) return false;
  }
  *ceiling = s.ceiling;
  return true;
}
