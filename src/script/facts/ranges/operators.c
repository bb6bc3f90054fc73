#include "script/facts/ranges/operators.h"

#include <math.h>

#include "script/run/value.h"

static bool are_equal(const gw_range_path *p, uint32_t a, uint32_t b) {
  gw_range range = p->symbols.items[a].range;
  return a == b || (range.kinds == K_WHOLE && range.low == range.high &&
                    gw_range_same(range, p->symbols.items[b].range));
}

static bool is_made_of(const gw_range_path *p, const gw_symbol *made, gw_opcode op, uint32_t a,
                       uint32_t b) {
  return made->op == op && are_equal(p, made->operands[0], a) && are_equal(p, made->operands[1], b);
}

uint32_t gw_symbol_calculate(gw_range_path *p, gw_opcode op, uint32_t a, uint32_t b) {
  gw_range right = gw_symbol_range(p, b);
  gw_range range = gw_range_calculate(op, gw_symbol_range(p, a), right, p->run->javascript);
  if (op == OP_REMAINDER) gw_range_path_note_limit(p, right);
  p->run->machine->work += GW_RANGE_WORK + p->symbols.count / 4;
  for (uint32_t i = 0; i < p->symbols.count; i++) {
    const gw_symbol *old = &p->symbols.items[i];
    if (!is_made_of(p, old, op, a, b) && !(op == OP_ADD && is_made_of(p, old, op, b, a))) continue;
    /* Its operands may have been narrowed since. */
    gw_range both = gw_range_between(old->range, fmax(old->range.low, range.low),
                                     fmin(old->range.high, range.high));
    if (gw_range_is_number(range) && both.kinds) gw_symbol_narrow(p, i, both);
    return i;
  }
  GW_PUSH(p->run->arena, &p->symbols,
          (gw_symbol){.range = range, .length = GW_NONE, .op = op, .operands = {a, b}});
  return p->symbols.count - 1;
}

uint32_t gw_symbol_concatenate(gw_range_path *p, uint32_t a, uint32_t b) {
  uint32_t length = gw_symbol_calculate(p, OP_ADD, gw_symbol_length(p, a), gw_symbol_length(p, b));
  return gw_symbol_sized(p, gw_symbol_present_kinds(p, a), length);
}

uint32_t gw_symbol_operate_unary(gw_range_path *p, gw_opcode op, uint32_t operand) {
  if (op == OP_INVERT || !gw_range_is_number(gw_symbol_range(p, operand)))
    return gw_symbol_unknown(p);
  if (op == OP_PLUS) return operand;
  if (op == OP_NEGATE)
    return gw_symbol_calculate(p, OP_SUBTRACT, gw_symbol_literal(p, gw_integer(0)), operand);
  return gw_symbol_calculate(p, op == OP_INCREMENT ? OP_ADD : OP_SUBTRACT, operand,
                             gw_symbol_literal(p, gw_integer(1)));
}

uint32_t gw_symbol_operate(gw_range_path *p, gw_opcode op, uint32_t a, uint32_t b) {
  if (op == OP_INDEX)
    return gw_symbol_measures(p, b, a) ? gw_symbol_length(p, a)
                                       : gw_symbol_field(p, a, p->symbols.items[b].literal);
  if (op == OP_ADD_TO) op = OP_ADD;
  gw_range left = gw_symbol_range(p, a), right = gw_symbol_range(p, b);
  if (gw_range_is_number(left) && gw_range_is_number(right))
    return gw_symbol_calculate(p, op, a, b);
  bool is_digit = right.kinds == K_WHOLE && right.low >= 0 && right.high <= 9;
  if (op == OP_ADD && left.kinds == K_TEXT && is_digit)
    return gw_symbol_concatenate(p, a, gw_symbol_new(p, gw_range_new(K_TEXT, 1, 1)));
  bool joins = left.kinds == K_TEXT || (left.kinds == K_ARRAY && !p->run->javascript);
  return op == OP_ADD && joins && left.kinds == right.kinds ? gw_symbol_concatenate(p, a, b)
                                                            : gw_symbol_unknown(p);
}

/* What holds of `a` and `b` holds of `a - b` and 0, which keeps `stock -= n` above 0. */
static void narrow_difference(gw_range_path *p, gw_opcode op, uint32_t a, uint32_t b, bool outcome,
                              bool is_left) {
  uint32_t difference = gw_symbol_calculate(p, OP_SUBTRACT, a, b);
  gw_range all = gw_symbol_range(p, difference);
  gw_range part = gw_range_compared(all, op, gw_range_new(K_WHOLE, 0, 0), outcome, is_left, true);
  part.kinds |= all.kinds & K_NAN; /* Infinities compare, but have no difference. */
  if (part.kinds) gw_symbol_narrow(p, difference, part);
}

uint32_t gw_symbol_compare(gw_range_path *p, gw_opcode op, uint32_t a, uint32_t b) {
  bool javascript = p->run->javascript;
  gw_range left = gw_symbol_range(p, a), right = gw_symbol_range(p, b);
  bool numbers = gw_range_is_number(left) && gw_range_is_number(right);
  if (!numbers && (left.kinds | right.kinds) != K_BOOLEAN)
    return gw_symbol_new(p, gw_range_new(K_BOOLEAN | (op < OP_LESS ? 0 : K_UNSET), 0, 1));
  gw_range if_true = gw_range_compared(left, op, right, true, true, javascript);
  gw_range if_false = gw_range_compared(left, op, right, false, true, javascript);
  bool outcome = gw_range_path_ask(p, if_true.kinds, if_false.kinds);
  gw_range_path_note_limit(p, left);
  gw_range_path_note_limit(p, right);
  if (!gw_symbol_narrow(p, a, outcome ? if_true : if_false) ||
      !gw_symbol_narrow(
          p, b, gw_range_compared(gw_symbol_range(p, b), op, left, outcome, false, javascript)))
    return GW_NONE;
  bool is_exact = javascript || (left.kinds | right.kinds) == K_WHOLE;
  if (numbers && is_exact && left.low < left.high && right.low < right.high) {
    narrow_difference(p, op, a, b, outcome, true);
    narrow_difference(p, op, b, a, outcome, false);
  }
  return gw_symbol_literal(p, gw_boolean(outcome));
}
