/* The instruction set of a stack machine. */
#ifndef GW_OPCODES_H
#define GW_OPCODES_H
#include <stdbool.h>

/* Each opcode with what it does to the height of the stack, and the operator that messages show.
 * Those marked "less" also take as many values as their instruction says. */
#define GW_OPCODES(X)                                                                              \
  X(CONSTANT, 1, "")                                                                               \
  X(PICK, 1, "")       /* Copies the value at place `operand` of the frame's operands. */          \
  X(PLACE, -1, "")     /* Moves the top there. */                                                  \
  X(POP, 0, "")        /* Less `operand`. */                                                       \
  X(LOAD_LOCAL, 1, "") /* `count` is 1 if the value is only borrowed. */                           \
  X(LOAD_SLOT, 1, "")                                                                              \
  X(STORE_LOCAL, -1, "")                                                                           \
  X(STORE_SLOT, -1, "")                                                                            \
  X(EDIT_LOCAL, 0, "") /* Less `count` keys: runs the METHOD after it on a part of a variable. */  \
  X(EDIT_SLOT, 0, "")                                                                              \
  X(COLLECT, 1, "") /* Less `operand`, which become an array or a map. */                          \
  X(THAW, 0, "")                                                                                   \
  X(CLAIM, 0,                                                                                      \
    "") /* If the top is frozen, thaws what the load at `operand` read, and goes there. */         \
  X(METHOD, 1, "")     /* Less `count`. With GW_SPREADS the last of them holds the arguments. */   \
  X(CALL, 1, "")       /* Less `count`. */                                                         \
  X(SKIP_CALL, 0, "")  /* Jumps over a statement that is the client's to run. */                   \
  X(SKIP_UNSET, 0, "") /* Jumps if the slot that the next instruction names is unset. */           \
  X(THROW, 0, "")      /* Less `count`: a heading, a message, then names and values by turns. */   \
  X(RETURN, -1, "")                                                                                \
  X(JUMP, 0, "")                                                                                   \
  X(REPEAT, 0, "") /* A jump back, which checks the limit on work. */                              \
  X(JUMP_UNLESS, -1, "")                                                                           \
  X(AND, -1, "&&") /* These three keep the value when they jump. */                                \
  X(OR, -1, "||")                                                                                  \
  X(OR_IF_UNSET, -1, "??")                                                                         \
  X(NOT, 0, "!")                                                                                   \
  X(IS_UNSET, 0, "")                                                                               \
  X(NEGATE, 0, "-")                                                                                \
  X(PLUS, 0, "+")                                                                                  \
  X(INVERT, 0, "~")                                                                                \
  X(INCREMENT, 0, "++")                                                                            \
  X(DECREMENT, 0, "--")                                                                            \
  X(EQUAL, -1, "==")                                                                               \
  X(NOT_EQUAL, -1, "!=")                                                                           \
  X(SAME, -1, "===")                                                                               \
  X(NOT_SAME, -1, "!==")                                                                           \
  X(LESS, -1, "<")                                                                                 \
  X(LESS_OR_EQUAL, -1, "<=")                                                                       \
  X(GREATER, -1, ">")                                                                              \
  X(GREATER_OR_EQUAL, -1, ">=")                                                                    \
  X(COMPARE_OFF, -1, "") /* A mutant's: the comparison `count`, with `bits` added on the right. */ \
  X(ADD, -1, "+")                                                                                  \
  X(ADD_TO, -1, "+=") /* In Rhai an array gains the value as an item. */                           \
  X(SUBTRACT, -1, "-")                                                                             \
  X(MULTIPLY, -1, "*")                                                                             \
  X(DIVIDE, -1, "/")                                                                               \
  X(REMAINDER, -1, "%")                                                                            \
  X(POWER, -1, "**")                                                                               \
  X(BIT_AND, -1, "&")                                                                              \
  X(BIT_OR, -1, "|")                                                                               \
  X(BIT_XOR, -1, "^")                                                                              \
  X(SHIFT_LEFT, -1, "<<")                                                                          \
  X(SHIFT_RIGHT, -1, ">>")                                                                         \
  X(SHIFT_RIGHT_UNSIGNED, -1, ">>>")                                                               \
  X(IN, -1, "in")                                                                                  \
  X(INDEX, -1, "[]")

#define GW_OPCODE_CONSTANT(name, effect, symbol) OP_##name,
typedef enum { OP_NONE, GW_OPCODES(GW_OPCODE_CONSTANT) } gw_opcode;

#define GW_IS_COMPARISON(op) ((op) >= OP_EQUAL && (op) <= OP_GREATER_OR_EQUAL)

/* Whether it holds of a left side that is less (-1), equal (0) or greater (1). */
static inline bool gw_comparison_holds(gw_opcode op, int order) {
  enum { LESS = 1, EQUAL = 2, GREATER = 4 };
  static const unsigned char accepted[] = {
      [OP_EQUAL] = EQUAL,     [OP_NOT_EQUAL] = LESS | GREATER,
      [OP_SAME] = EQUAL,      [OP_NOT_SAME] = LESS | GREATER,
      [OP_LESS] = LESS,       [OP_LESS_OR_EQUAL] = LESS | EQUAL,
      [OP_GREATER] = GREATER, [OP_GREATER_OR_EQUAL] = GREATER | EQUAL};
  return accepted[op] >> (order + 1) & 1;
}
#endif
