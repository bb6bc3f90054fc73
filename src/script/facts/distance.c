/* How far a guard is from opening: branch distance (Korel, 1990), in time linear in the guard. */
#include <math.h>
#include <string.h>

#include "script/facts/program.h"

#include "script/run/vm.h"

/* Keeps sums finite. */
static const double FARTHEST = 1e18;

static const gw_formula *condition_of(gw_arena *arena, const gw_tree *node, bool wanted) {
  if (node->kind == N_BLOCK && node->count == 1) return condition_of(arena, node->first, wanted);
  if (node->kind == N_OPERATE && node->op == OP_NOT)
    return condition_of(arena, node->first, !wanted);
  gw_formula *condition = GW_NEW(arena, gw_formula, 1);
  *condition = (gw_formula){.wanted = wanted, .code = node->code, .span = node->span};
  if (node->kind == N_LOGIC && node->op != OP_OR_IF_UNSET) {
    condition->op = (node->op == OP_AND) == wanted ? OP_AND : OP_OR;
    condition->parts[0] = condition_of(arena, node->first, wanted);
    condition->parts[1] = condition_of(arena, node->last, wanted);
  } else if (node->kind == N_OPERATE && GW_IS_COMPARISON(node->op)) {
    condition->op = node->op;
    condition->code.end--;
  }
  return condition;
}

static bool can_return(const gw_tree *node) {
  GW_EACH_CHILD(child, node) if (can_return(child)) return true;
  return node->kind == N_RETURN;
}

const gw_formula *gw_formula_new(gw_arena *arena, const gw_tree *guard) {
  return guard->has_effects && can_return(guard) ? NULL : condition_of(arena, guard, true);
}

/* For two numbers that compare the wrong way. */
static double gap(gw_opcode op, bool wanted, gw_value a, gw_value b) {
  bool must_pass = gw_comparison_holds(op, GW_EQUAL) != wanted; /* To meet is not enough. */
  /* Floats can be less than 1 apart, and nearer must still be better. */
  bool floats = a.type == GW_FLOAT || b.type == GW_FLOAT;
  double distance = fabs(gw_real(a) - gw_real(b)) + (must_pass || floats);
  return distance > 1 ? fmin(distance, FARTHEST) : 1;
}

/* For two strings that should be equal. Text is mostly built from the left, so one that begins the
 * other is nearer by how much of it it has. */
static double text_gap(gw_value a, gw_value b) {
  if (gw_count(a) > gw_count(b)) return text_gap(b, a);
  if (!gw_count(a) || memcmp(gw_bytes(a), gw_bytes(b), gw_count(a)) != 0) return 2;
  return 2 - (double)gw_count(a) / gw_count(b);
}

/* The values that a test compares. A bare value is tested for being other than 0. */
static bool operands_of(gw_vm *vm, const gw_chunk *chunk, const gw_formula *test,
                        gw_value operands[2]) {
  const gw_value *values = gw_vm_run(vm, chunk, test->code);
  if (!values) return false;
  operands[0] = values[0];
  operands[1] = test->op ? values[1] : gw_integer(0);
  const gw_patch *patch = vm->patch;
  bool off = test->op && patch && patch->chunk == chunk && patch->at == test->code.end &&
             gw_is_number(operands[0]) && gw_is_number(operands[1]);
  return !off || gw_vm_operate(vm, OP_ADD, &operands[1], gw_integer(patch->instruction.bits));
}

static double test_distance(gw_vm *vm, const gw_chunk *chunk, const gw_formula *test) {
  gw_value sides[2];
  if (!operands_of(vm, chunk, test, sides)) return 1;
  gw_value outcome = sides[0];
  if (test->op && !gw_vm_operate(vm, test->op, &outcome, sides[1])) return 1;
  if (gw_is_true(outcome) == test->wanted) return 0;
  gw_opcode op = test->op ? test->op : OP_NOT_EQUAL;
  bool wants_equal = op < OP_LESS && gw_comparison_holds(op, GW_EQUAL) == test->wanted;
  if (wants_equal && sides[0].type == GW_STRING && sides[1].type == GW_STRING)
    return text_gap(sides[0], sides[1]);
  return gw_is_number(sides[0]) && gw_is_number(sides[1])
             ? gap(op, test->wanted, sides[0], sides[1])
             : 1;
}

static double distance(gw_vm *vm, const gw_chunk *chunk, const gw_formula *formula) {
  if (formula->op != OP_AND && formula->op != OP_OR) return test_distance(vm, chunk, formula);
  double first = distance(vm, chunk, formula->parts[0]);
  double second = distance(vm, chunk, formula->parts[1]);
  return formula->op == OP_AND ? first + second : fmin(first, second);
}

static double measure(gw_machine *machine, const gw_script *guard, const gw_formula *formula,
                      const gw_value *slots) {
  gw_error err;
  gw_arena scratch = {0};
  gw_vm vm;
  gw_vm_start(&vm, &scratch, &guard->program->sharing, (gw_value *)slots, &err);
  gw_vm_ration(&vm, machine);
  vm.run.in_guard = true;
  vm.run.comparisons = NULL;
  vm.patch = guard->patch;
  double far = distance(&vm, guard->chunks, formula);
  gw_vm_charge(&vm, machine);
  gw_vm_end(&vm);
  gw_arena_free(&scratch);
  return far;
}

static bool has_formula(const gw_script *guard) {
  return guard->condition && !guard->needs_own_slots;
}

double gw_guard_distance(gw_machine *machine, const gw_script *guard, const gw_value *slots) {
  gw_error err;
  bool open;
  if (gw_guard_test(machine, guard, slots, &open, &err) && open) return 0;
  if (!has_formula(guard)) return 1;
  return fmax(measure(machine, guard, guard->condition, slots), 1);
}

/* The slots that some instructions load. A call may read whatever the guard does. */
static gw_indexes reads_of(gw_program *program, const gw_script *guard, gw_extent code) {
  enum { MOST_APART = 32 }; /* Beyond this, looking for repeats would take quadratic time. */
  gw_indexes reads = {0};
  for (uint32_t i = code.start; i < code.end; i++) {
    const gw_instruction *at = &guard->chunks->code[i];
    if ((at->op == OP_CALL && at->function->body) || reads.count > MOST_APART)
      return guard->facts.reads;
    if (at->op != OP_LOAD_SLOT) continue;
    const uint32_t loaded[] = {at->operand, at->fallback};
    for (size_t k = 0; k < GW_COUNT(loaded); k++) {
      uint32_t seen = 0;
      while (seen < reads.count && reads.items[seen] != loaded[k]) seen++;
      if (seen == reads.count) GW_PUSH(program->arena, &reads, loaded[k]);
    }
  }
  return reads;
}

static void add_terms(gw_program *program, gw_script *guard, const gw_formula *formula) {
  if (formula->op != OP_AND) {
    GW_PUSH(program->arena, &guard->terms,
            (gw_term){formula, reads_of(program, guard, formula->code)});
    return;
  }
  add_terms(program, guard, formula->parts[0]);
  add_terms(program, guard, formula->parts[1]);
}

void gw_guard_list_terms(gw_program *program, gw_script *guard) {
  if (has_formula(guard) && guard->condition->op == OP_AND)
    add_terms(program, guard, guard->condition);
}

uint32_t gw_guard_term_count(const gw_script *guard) {
  return guard->terms.count ? guard->terms.count : 1;
}

gw_indexes gw_guard_term_reads(const gw_script *guard, uint32_t term) {
  return guard->terms.count ? guard->terms.items[term].reads : guard->facts.reads;
}

const char *gw_guard_term_text(gw_arena *arena, const gw_script *guard, uint32_t term) {
  if (!has_formula(guard)) return guard->facts.source;
  const gw_formula *formula =
      guard->terms.count ? guard->terms.items[term].formula : guard->condition;
  return gw_format(arena, formula->wanted ? "%.*s" : "!(%.*s)",
                   (int)(formula->span.end - formula->span.start),
                   guard->facts.source + formula->span.start);
}

double gw_guard_term_distance(gw_machine *machine, const gw_script *guard, uint32_t term,
                              const gw_value *slots) {
  if (!guard->terms.count) return gw_guard_distance(machine, guard, slots);
  return measure(machine, guard, guard->terms.items[term].formula, slots);
}
