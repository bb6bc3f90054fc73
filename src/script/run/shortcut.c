#include "script/run/shortcut.h"

typedef struct {
  const gw_instruction *at, *end;
} reader;

static gw_opcode op_at(const reader *in, int ahead) {
  return in->end - in->at > ahead ? in->at[ahead].op : OP_NONE;
}

static gw_value constant_at(const reader *in) {
  return op_at(in, 0) == OP_CONSTANT ? (gw_value){.type = in->at->type, .integer = in->at->bits}
                                     : gw_unset();
}

static bool read_operand(reader *in, gw_plain_step *step) {
  if (op_at(in, 0) != OP_LOAD_SLOT) return false;
  step->slot = in->at++->operand;
  gw_value constant = constant_at(in);
  if (op_at(in, 1) == OP_INDEX && constant.type == GW_INTEGER &&
      (uint64_t)constant.integer < GW_NONE) {
    step->index = (uint32_t)constant.integer;
    in->at += 2 + (op_at(in, 2) == OP_CLAIM);
  }
  if (op_at(in, 0) == OP_INCREMENT || op_at(in, 0) == OP_DECREMENT) {
    step->operation = OP_ADD;
    step->amount = gw_integer(in->at++->op == OP_INCREMENT ? 1 : -1);
  } else if (op_at(in, 1) >= OP_ADD && op_at(in, 1) <= OP_BIT_XOR &&
             constant_at(in).type == GW_INTEGER) {
    step->operation = in->at[1].op;
    step->amount = constant_at(in);
    in->at += 2;
  }
  return true;
}

static bool read_term(reader *in, gw_plain_step *step) {
  if (!read_operand(in, step)) return false;
  if (op_at(in, 0) == OP_NOT) {
    step->relation = in->at++->op;
  } else if (GW_IS_COMPARISON(op_at(in, 1)) &&
             (gw_is_plain(constant_at(in)) || op_at(in, 0) == OP_LOAD_SLOT)) {
    if (op_at(in, 0) == OP_LOAD_SLOT) step->other = in->at->operand;
    step->constant = constant_at(in);
    step->relation = in->at[1].op;
    in->at += 2;
  }
  return in->at == in->end || (op_at(in, 0) == OP_AND && ++in->at < in->end);
}

static bool read_statement(reader *in, gw_plain_step *step) {
  step->constant = constant_at(in);
  if (gw_is_plain(step->constant))
    in->at++;
  else if (!read_operand(in, step))
    return false;
  if (op_at(in, 0) != OP_STORE_SLOT) return false;
  step->target = in->at++->operand;
  return true;
}

/* A term that is false jumps from `&&` to `&&` up to the end, and each of those is work. */
static uint32_t jumps_from(const gw_chunk *chunk, const gw_instruction *at) {
  uint32_t count = 0;
  while (at->op == OP_AND && at->operand < chunk->length) {
    at = chunk->code + at->operand;
    count++;
  }
  return count;
}

gw_shortcut gw_shortcut_find(gw_arena *arena, const gw_chunk *chunk, bool is_guard) {
  enum { MOST_STEPS = 32 };
  gw_plain_step steps[MOST_STEPS];
  uint32_t count = 0;
  for (reader in = {chunk->code, chunk->code + chunk->length}; in.at < in.end; count++) {
    if (count == (is_guard ? MOST_STEPS : GW_MOST_PLAIN_STORES)) return (gw_shortcut){0};
    steps[count] =
        (gw_plain_step){.slot = GW_NONE, .target = GW_NONE, .index = GW_NONE, .other = GW_NONE};
    if (!(is_guard ? read_term : read_statement)(&in, &steps[count])) return (gw_shortcut){0};
    const gw_instruction *last = in.at - 1;
    if (last->op == OP_AND && last->operand < chunk->length &&
        chunk->code[last->operand].op != OP_AND)
      return (gw_shortcut){0};
    steps[count].work = (uint16_t)(in.at - chunk->code + jumps_from(chunk, last));
  }
  return (gw_shortcut){gw_copy(arena, steps, count * sizeof *steps), count, 0};
}

bool gw_shortcut_act(gw_shortcut shortcut, gw_value *slots, uint64_t *work) {
  gw_value old[GW_MOST_PLAIN_STORES];
  uint32_t done = 0;
  for (; done < shortcut.count; done++) {
    const gw_plain_step *step = &shortcut.items[done];
    gw_value value = step->constant;
    old[done] = slots[step->target];
    if (gw_is_collection(old[done]) ||
        (step->slot != GW_NONE && !gw_plain_operand(step, slots, &value)))
      break;
    slots[step->target] = value;
  }
  if (done == shortcut.count) {
    *work += shortcut.items[done - 1].work;
    return true;
  }
  while (done--) slots[shortcut.items[done].target] = old[done];
  return false;
}
