/* One path through the scripts of a step, and what is known along it.
 *
 * Variables and operands hold symbols, and a symbol stands for one value. So a test narrows all
 * that holds the value, and the `load + n` of an action is the symbol that the guard has tested.
 *
 * In JavaScript the symbol of a collection stands for the object, and an edit changes the symbol.
 * Once anything but that symbol may hold the object, it has escaped, and is unknown for good. */
#ifndef GW_RANGE_PATH_H
#define GW_RANGE_PATH_H
#include "script/facts/ranges/range.h"
#include "script/run/chunk.h"

enum { GW_RANGE_WORK = 4 }; /* Of one instruction. */

/* Paths share these lists, so they never change. An entry hides later ones with its key. */
typedef struct gw_known_field {
  const struct gw_known_field *next;
  gw_value key;
  uint32_t symbol; /* GW_NONE if it is no longer known. */
} gw_known_field;

typedef struct {
  gw_range range;  /* If it has a `length`, that has its bounds. */
  uint32_t length; /* A symbol, or GW_NONE. */
  gw_opcode op;    /* What made it of its operands, if it is a number. */
  uint32_t operands[2];
  gw_value literal;             /* Unset unless it is one. */
  const gw_known_field *fields; /* Of an object or a map. */
} gw_symbol;

typedef struct gw_range_frame {
  const struct gw_range_frame *caller;
  const gw_chunk *chunk;
  uint32_t base, resume, depth; /* Its first place, and the caller's next instruction. */
  const uint32_t *loop_ends;    /* By instruction: of the loop that starts there, or 0. */
} gw_range_frame;

typedef struct {
  struct gw_range_run *run;
  GW_LIST(gw_symbol) symbols;
  gw_indexes places; /* The symbol in each touched slot, and then the stack. */
  const gw_range_frame *frame;
  struct gw_range_loop *loop; /* The innermost that it is in. */
  uint32_t next, scripts_begun;
  bool says_no; /* It is the second side of a fork at its next instruction. */
} gw_range_path;

/* What all paths of a step share. */
typedef struct gw_range_run {
  gw_range_machine *machine;
  gw_arena *arena;
  bool javascript;
  GW_LIST(gw_range_path) forks; /* Yet to be followed. */
} gw_range_run;

uint32_t gw_symbol_new(gw_range_path *p, gw_range range);
uint32_t gw_symbol_unknown(gw_range_path *p);
uint32_t gw_symbol_whole(gw_range_path *p, double low, double high);
uint32_t gw_symbol_sized(gw_range_path *p, unsigned kind, uint32_t length);
uint32_t gw_symbol_literal(gw_range_path *p, gw_value value);

gw_range gw_symbol_range(const gw_range_path *p, uint32_t symbol);
static inline uint32_t gw_symbol_length(const gw_range_path *p, uint32_t symbol) {
  return p->symbols.items[symbol].length;
}
/* For operations that fail on a value that is absent. */
static inline unsigned gw_symbol_present_kinds(const gw_range_path *p, uint32_t symbol) {
  return p->symbols.items[symbol].range.kinds & ~(unsigned)(K_UNSET | K_ABSENT);
}
/* Whether `whole[key]` is the length of `whole`. */
bool gw_symbol_measures(const gw_range_path *p, uint32_t key, uint32_t whole);

/* The symbol of `whole[key]`, which is unknown unless it has been set. */
uint32_t gw_symbol_field(gw_range_path *p, uint32_t whole, gw_value key);
/* `value` may be GW_NONE. A key that is no string may stand for any, so all fields are forgotten.
 */
void gw_symbol_set_field(gw_range_path *p, uint32_t whole, gw_value key, uint32_t value);

/* Returns false if no value is left, and so the path cannot be taken. */
bool gw_symbol_narrow(gw_range_path *p, uint32_t symbol, gw_range range);
void gw_symbol_escape(gw_range_path *p, uint32_t symbol);

gw_range_path gw_range_path_copy(const gw_range_path *p);
void gw_range_path_note_limit(const gw_range_path *p, gw_range range);

/* Questions. If both answers are possible this path is told yes, and a fork of it runs the
 * instruction again and is told no. So an instruction may ask once, before it changes anything. */
bool gw_range_path_ask(gw_range_path *p, bool may_be_yes, bool may_be_no);
/* These narrow the symbol to suit the answer. */
bool gw_symbol_is_true(gw_range_path *p, uint32_t symbol);
bool gw_symbol_is_absent(gw_range_path *p, uint32_t symbol);
bool gw_symbol_is_unset(gw_range_path *p, uint32_t symbol);
#endif
