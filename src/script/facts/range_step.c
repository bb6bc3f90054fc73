/* Runs the bytecode of one step on ranges, along each path through it.
 *
 * Variables and operands hold terms, and a term stands for one value. So a test narrows all that
 * holds the value, and the `load + n` of an action is the term that the guard has just tested.
 *
 * In JavaScript the term of a collection stands for the object, and an edit changes the term. Once
 * the object may be held by anything but that term, it has escaped, and is unknown for good. */
#include <assert.h>
#include <math.h>
#include <string.h>

#include "script/facts/program.h"
#include "script/facts/range.h"

enum {
  MOST_WORK = 20000, /* Paths double at each `if`. Past this, all that a step writes is unknown. */
  MOST_CALLS = 8,    /* In progress. More is likely to be recursion. */
  INSTRUCTION_WORK = 4,
  METHOD_WORK = 20,
};

typedef struct {
  gw_range range;  /* If it has a `length`, that has its bounds. */
  uint32_t length; /* A term, or GW_NONE. */
  gw_opcode op;    /* What made it of its operands, if it is a number. */
  uint32_t operands[2];
  unsigned measures; /* Of a key such as "length": the kinds whose length it gives. */
} term;

typedef struct frame {
  const struct frame *caller;
  const gw_chunk *chunk;
  uint32_t base, resume, depth; /* Its first place, and the caller's next instruction. */
  const uint32_t *loop_ends;    /* By instruction: of the loop that starts there, or 0. */
} frame;

typedef struct {
  GW_LIST(term) terms;
  gw_indexes places; /* The term in each touched slot, and then the stack. */
  const frame *frame;
  struct loop *loop; /* The innermost that it is in. */
  uint32_t next, scripts_begun;
  bool says_no; /* It is the second side of a fork at its next instruction. */
} path;

typedef enum { UNCHANGED, EDITED, REPLACED } change;

typedef struct loop {
  const path *entry;
  uint32_t end;
  change *changes;  /* By place: what the rounds so far have done to it, */
  gw_range *ranges; /* and what it then holds at the start of a round. */
  bool grew, is_settled;
} loop;

typedef struct {
  gw_range_machine *machine;
  gw_arena *arena;
  const gw_script *guard;
  gw_scripts scripts; /* The guard, if any, and the actions. */
  bool javascript, gave_up, passed;
  gw_range *results; /* By place of a slot. */
} stepper;

static void follow(stepper *s, path *p);

/* Terms. */

static gw_range range_of(const path *p, uint32_t index) {
  const term *t = &p->terms.items[index];
  if (!(t->range.kinds & K_SIZED)) return t->range;
  gw_range length = p->terms.items[t->length].range;
  return gw_range_between(t->range, length.low, length.high);
}

static uint32_t new_term(stepper *s, path *p, gw_range range) {
  gw_range length = {K_WHOLE, range.steady, range.low, range.high};
  term made = {.range = range, .length = range.kinds & K_SIZED ? new_term(s, p, length) : GW_NONE};
  GW_PUSH(s->arena, &p->terms, made);
  return p->terms.count - 1;
}

static uint32_t unknown(stepper *s, path *p) { return new_term(s, p, gw_range_unknown()); }

static uint32_t whole(stepper *s, path *p, double low, double high) {
  return new_term(s, p, gw_range_new(K_WHOLE, low, high));
}

static uint32_t sized(stepper *s, path *p, unsigned kind, uint32_t length) {
  GW_PUSH(s->arena, &p->terms, (term){.range.kinds = kind, .length = length});
  return p->terms.count - 1;
}

static uint32_t constant(stepper *s, path *p, gw_value value) {
  gw_range range = gw_range_of(value);
  range.steady = true;
  uint32_t index = new_term(s, p, range);
  if (gw_value_is_text(value, "length") || (!s->javascript && gw_value_is_text(value, "len")))
    p->terms.items[index].measures = K_TEXT | K_ARRAY;
  if (s->javascript && gw_value_is_text(value, "size")) p->terms.items[index].measures = K_KEYED;
  return index;
}

/* For what fails on a value that is absent. */
static unsigned present_kinds(const path *p, uint32_t index) {
  return p->terms.items[index].range.kinds & ~(unsigned)(K_UNSET | K_ABSENT);
}

static bool narrow(path *p, uint32_t index, gw_range range) {
  p->terms.items[index].range = range;
  return range.kinds;
}

static void escape(const stepper *s, path *p, uint32_t index) {
  term *t = &p->terms.items[index];
  if (s->javascript && t->range.kinds & K_COLLECTION)
    *t = (term){.range = gw_range_new(t->range.kinds | K_OTHER, 0, 0), .length = GW_NONE};
}

static void note_limit(stepper *s, gw_range range) {
  if (range.steady && isfinite(range.low)) GW_PUSH(s->arena, &s->machine->limits, range.low);
  if (range.steady && isfinite(range.high)) GW_PUSH(s->arena, &s->machine->limits, range.high);
}

static bool are_equal(const path *p, uint32_t a, uint32_t b) {
  gw_range range = p->terms.items[a].range;
  return a == b || (range.kinds == K_WHOLE && range.low == range.high &&
                    gw_range_same(range, p->terms.items[b].range));
}

static bool is_made_of(const path *p, const term *t, gw_opcode op, uint32_t a, uint32_t b) {
  return t->op == op && are_equal(p, t->operands[0], a) && are_equal(p, t->operands[1], b);
}

/* Of two numbers. */
static uint32_t calculate(stepper *s, path *p, gw_opcode op, uint32_t a, uint32_t b) {
  gw_range range = gw_range_calculate(op, range_of(p, a), range_of(p, b), s->javascript);
  if (op == OP_REMAINDER) note_limit(s, range_of(p, b));
  s->machine->work += INSTRUCTION_WORK + p->terms.count / 4;
  for (uint32_t i = 0; i < p->terms.count; i++) {
    const term *t = &p->terms.items[i];
    if (!is_made_of(p, t, op, a, b) && !(op == OP_ADD && is_made_of(p, t, op, b, a))) continue;
    /* Its operands may have been narrowed since. */
    gw_range both =
        gw_range_between(t->range, fmax(t->range.low, range.low), fmin(t->range.high, range.high));
    if (gw_range_is_number(range) && both.kinds) narrow(p, i, both);
    return i;
  }
  GW_PUSH(s->arena, &p->terms,
          (term){.range = range, .length = GW_NONE, .op = op, .operands = {a, b}});
  return p->terms.count - 1;
}

/* Two strings, or two arrays, one after the other. */
static uint32_t joined(stepper *s, path *p, uint32_t a, uint32_t b) {
  uint32_t length = calculate(s, p, OP_ADD, p->terms.items[a].length, p->terms.items[b].length);
  return sized(s, p, present_kinds(p, a), length);
}

static uint32_t operate(stepper *s, path *p, gw_opcode op, uint32_t a, uint32_t b) {
  gw_range left = range_of(p, a), right = range_of(p, b);
  if (op == OP_INDEX && present_kinds(p, a) & p->terms.items[b].measures)
    return p->terms.items[a].length;
  if (op == OP_ADD_TO) op = OP_ADD;
  if (gw_range_is_number(left) && gw_range_is_number(right)) return calculate(s, p, op, a, b);
  bool is_digit = right.kinds == K_WHOLE && right.low >= 0 && right.high <= 9;
  if (op == OP_ADD && left.kinds == K_TEXT && is_digit)
    return joined(s, p, a, new_term(s, p, gw_range_new(K_TEXT, 1, 1)));
  bool joins = left.kinds == K_TEXT || (left.kinds == K_ARRAY && !s->javascript);
  return op == OP_ADD && joins && left.kinds == right.kinds ? joined(s, p, a, b) : unknown(s, p);
}

/* Paths. */

static void push(stepper *s, path *p, uint32_t index) { GW_PUSH(s->arena, &p->places, index); }
static uint32_t pop(path *p) { return p->places.items[--p->places.count]; }
static uint32_t *top(const path *p, uint32_t count) {
  return &p->places.items[p->places.count - count];
}

static bool replace_top(stepper *s, path *p, uint32_t count, uint32_t index) {
  p->places.count -= count;
  push(s, p, index);
  return true;
}

static bool give_up(stepper *s) {
  s->gave_up = true;
  return false;
}

static path copy_of(stepper *s, const path *p) {
  path copy = *p;
  copy.terms.items = gw_copy(s->arena, p->terms.items, p->terms.count * sizeof(term));
  copy.places.items = gw_copy(s->arena, p->places.items, p->places.count * sizeof(uint32_t));
  copy.terms.capacity = copy.terms.count;
  copy.places.capacity = copy.places.count;
  s->machine->work += INSTRUCTION_WORK + p->terms.count + p->places.count / 8;
  return copy;
}

/* If both answers are possible, a copy of the path runs the instruction again and is told no. So an
 * instruction may ask once, before it changes anything. */
static bool choose(stepper *s, path *p, bool may_be_yes, bool may_be_no) {
  if (p->says_no) return p->says_no = false;
  if (may_be_yes && may_be_no) {
    path other = copy_of(s, p);
    other.next--;
    other.says_no = true;
    follow(s, &other);
  }
  return may_be_yes;
}

static bool choose_part(stepper *s, path *p, uint32_t index, gw_range yes, gw_range no) {
  bool answer = choose(s, p, yes.kinds, no.kinds);
  narrow(p, index, answer ? yes : no);
  return answer;
}

static bool is_true(stepper *s, path *p, uint32_t index) {
  gw_range range = range_of(p, index);
  return choose_part(s, p, index, gw_range_if(range, true), gw_range_if(range, false));
}

static bool is_absent(stepper *s, path *p, uint32_t index) {
  gw_range range = range_of(p, index);
  return choose_part(s, p, index, gw_range_only(range, K_UNSET | K_ABSENT | K_OTHER),
                     gw_range_only(range, present_kinds(p, index)));
}

/* What holds of `a` and `b` holds of `a - b` and 0, which keeps `stock -= n` above 0. */
static void narrow_difference(stepper *s, path *p, gw_opcode op, uint32_t a, uint32_t b,
                              bool outcome, bool is_left) {
  uint32_t difference = calculate(s, p, OP_SUBTRACT, a, b);
  gw_range all = range_of(p, difference);
  gw_range part = gw_range_compared(all, op, gw_range_new(K_WHOLE, 0, 0), outcome, is_left, true);
  part.kinds |= all.kinds & K_NAN; /* Infinities compare, but have no difference. */
  if (part.kinds) narrow(p, difference, part);
}

static bool compare(stepper *s, path *p, gw_opcode op) {
  uint32_t a = *top(p, 2), b = *top(p, 1);
  gw_range left = range_of(p, a), right = range_of(p, b), parts[2];
  bool numbers = gw_range_is_number(left) && gw_range_is_number(right);
  if (!numbers && (left.kinds | right.kinds) != K_BOOLEAN)
    return replace_top(
        s, p, 2, new_term(s, p, gw_range_new(K_BOOLEAN | (op < OP_LESS ? 0 : K_UNSET), 0, 1)));
  for (int outcome = 0; outcome < 2; outcome++)
    parts[outcome] = gw_range_compared(left, op, right, outcome, true, s->javascript);
  bool outcome = choose(s, p, parts[true].kinds, parts[false].kinds);
  note_limit(s, left);
  note_limit(s, right);
  if (!narrow(p, a, parts[outcome]) ||
      !narrow(p, b, gw_range_compared(range_of(p, b), op, left, outcome, false, s->javascript)))
    return false;
  bool is_exact = s->javascript || (left.kinds | right.kinds) == K_WHOLE;
  if (numbers && is_exact && left.low < left.high && right.low < right.high) {
    narrow_difference(s, p, op, a, b, outcome, true);
    narrow_difference(s, p, op, b, a, outcome, false);
  }
  return replace_top(s, p, 2, constant(s, p, gw_boolean(outcome)));
}

/* Methods. */

typedef enum {
  NOT_UNDERSTOOD,
  ADDS_ARGUMENTS,
  ADDS_ONE,
  MAY_ADD_ONE,
  ADDS_ITEMS,
  SETS_ITEM,
  TAKES_ONE,
  SHRINKS,
  SPLICES,
  CUTS_OFF,
  CLEARS,
  REORDERS,
  REPLACES,
  /* The rest leave the receiver as it is. */
  GIVES_ITSELF,
  GIVES_LENGTH,
  TESTS_EMPTINESS,
  LISTS,
  SLICES,
  CONCATENATES,
  GIVES_LEAST,
  GIVES_GREATEST,
  GIVES_MAGNITUDE,
  ROUNDS,
  MAKES_EMPTY,
} meaning;

static meaning meaning_of(const gw_method *method, unsigned receiver) {
  enum { NO_RECEIVER = K_UNSET };
  static const struct {
    const char *names; /* The first that the library has for each method. */
    unsigned receivers;
    meaning meaning;
  } rows[] = {
      {".push .unshift", K_ARRAY, ADDS_ARGUMENTS},
      {".insert", K_ARRAY, ADDS_ONE},
      {".add .set @set", K_KEYED | K_RECORD, MAY_ADD_ONE},
      {"@join", K_ARRAY, ADDS_ITEMS},
      {".set @set", K_ARRAY, SETS_ITEM},
      {".pop .shift", K_ARRAY, TAKES_ONE},
      {".delete @delete .remove .pop .drain .retain .dedup", K_SIZED, SHRINKS},
      {".splice", K_ARRAY, SPLICES},
      {".truncate .chop", K_ARRAY | K_TEXT, CUTS_OFF},
      {".clear", K_SIZED, CLEARS},
      {".sort .sort_desc .reverse .fill @refill", K_ARRAY, REORDERS},
      {"@replace", K_ARRAY, REPLACES},
      {"@array", K_ARRAY, GIVES_ITSELF},
      {".len", K_SIZED, GIVES_LENGTH},
      {".is_empty", K_SIZED, TESTS_EMPTINESS},
      {"@elements @items", K_ARRAY | K_KEYED, LISTS},
      {".keys Object.keys", K_RECORD, LISTS},
      {".slice", K_ARRAY | K_TEXT, SLICES},
      {".concat", K_ARRAY | K_TEXT, CONCATENATES},
      {".min Math.min", K_NUMBER, GIVES_LEAST},
      {".max Math.max", K_NUMBER, GIVES_GREATEST},
      {".abs Math.abs", K_NUMBER, GIVES_MAGNITUDE},
      {"Math.floor Math.ceil Math.round Math.trunc .to_int", K_NUMBER, ROUNDS},
      {"new:Set new:Map", NO_RECEIVER, MAKES_EMPTY},
  };
  char name[sizeof "Number.isSafeInteger"] = {0};
  size_t length = strcspn(method->names, " ");
  if (length < sizeof name) memcpy(name, method->names, length);
  for (size_t i = 0; i < GW_COUNT(rows); i++)
    if (rows[i].receivers & (receiver ? receiver : NO_RECEIVER) &&
        gw_names_include(rows[i].names, name))
      return rows[i].meaning;
  return NOT_UNDERSTOOD;
}

typedef struct {
  const gw_method *method;
  uint32_t *arguments; /* The receiver comes first, and is what an edit leaves of it. */
  uint32_t count;
} call;

static gw_range whole_argument(const path *p, call c, uint32_t index) {
  bool is_whole = index < c.count && range_of(p, c.arguments[index]).kinds == K_WHOLE;
  return is_whole ? range_of(p, c.arguments[index]) : gw_range_new(K_WHOLE, -INFINITY, INFINITY);
}

/* These three give GW_NONE for arguments that they do not understand. */

static uint32_t length_after(stepper *s, path *p, meaning edit, call c) {
  uint32_t length = p->terms.items[*c.arguments].length, last = c.arguments[c.count - 1];
  gw_range old = range_of(p, length), first = whole_argument(p, c, 1);
  switch (edit) {
    case ADDS_ARGUMENTS:
      return calculate(s, p, OP_ADD, length, whole(s, p, c.count - 1, c.count - 1));
    case ADDS_ONE:
    case MAY_ADD_ONE:
      return calculate(s, p, OP_ADD, length, whole(s, p, edit == ADDS_ONE, 1));
    case ADDS_ITEMS:
      if (range_of(p, last).kinds != K_ARRAY) return GW_NONE;
      return calculate(s, p, OP_ADD, length, p->terms.items[last].length);
    case SETS_ITEM:
      if (!(p->terms.items[c.arguments[1]].measures & K_ARRAY))
        return whole(s, p, isinf(first.low) ? 0 : old.low, fmax(old.high, first.high + 1));
      return range_of(p, last).kinds == K_WHOLE && range_of(p, last).low >= 0 ? last : GW_NONE;
    case TAKES_ONE:
      return whole(s, p, fmax(old.low - 1, 0), fmax(old.high - 1, 0));
    case SPLICES: /* Its new items follow a position and a count. */
      return c.count > 3 ? GW_NONE : whole(s, p, 0, old.high);
    case CUTS_OFF:
      note_limit(s, first);
      return whole(s, p, 0, fmin(old.high, fmax(first.high, 0)));
    case REORDERS:
      return length;
    case REPLACES:
      return range_of(p, c.arguments[1]).kinds == K_ARRAY ? p->terms.items[c.arguments[1]].length
                                                          : GW_NONE;
    default:
      return whole(s, p, 0, edit == CLEARS ? 0 : old.high);
  }
}

static uint32_t number_from(stepper *s, path *p, meaning function, call c) {
  gw_range range = range_of(p, *c.arguments);
  for (uint32_t i = 0; i < c.count; i++) {
    gw_range other = range_of(p, c.arguments[i]);
    if (!gw_range_is_number(other)) return GW_NONE;
    if (function > GIVES_GREATEST) continue;
    double (*pick)(double, double) = function == GIVES_LEAST ? fmin : fmax;
    note_limit(s, other);
    range = gw_range_new(range.kinds | other.kinds, pick(range.low, other.low),
                         pick(range.high, other.high));
  }
  if (function == GIVES_MAGNITUDE)
    range = gw_range_between(range, fmax(0, fmax(range.low, -range.high)),
                             fmax(range.high, -range.low));
  if (function == ROUNDS)
    range = gw_range_new(K_WHOLE | (range.kinds & K_NAN), floor(range.low), ceil(range.high));
  return new_term(s, p, range);
}

static uint32_t result_of(stepper *s, path *p, meaning function, call c) {
  if (function == MAKES_EMPTY) return c.count ? GW_NONE : sized(s, p, K_KEYED, whole(s, p, 0, 0));
  if (function >= GIVES_LEAST) return number_from(s, p, function, c);
  uint32_t receiver = *c.arguments, length = p->terms.items[receiver].length;
  unsigned kind = present_kinds(p, receiver);
  if (function == GIVES_ITSELF) return receiver;
  if (function == GIVES_LENGTH) return length;
  if (function == TESTS_EMPTINESS) return constant(s, p, gw_boolean(!is_true(s, p, length)));
  if (function == LISTS) return sized(s, p, K_ARRAY, length);
  if (function == CONCATENATES)
    return c.count == 2 && range_of(p, c.arguments[1]).kinds == kind
               ? joined(s, p, receiver, c.arguments[1])
               : GW_NONE;
  gw_range from = whole_argument(p, c, 1), to = whole_argument(p, c, 2);
  double most = fmax(range_of(p, length).high - fmax(from.low, 0), 0);
  double cap = fmin(from.high < 0 ? -from.low : INFINITY, to.low >= 0 ? to.high : INFINITY);
  note_limit(s, (gw_range){K_WHOLE, from.steady || to.steady, cap, cap});
  return sized(s, p, kind, whole(s, p, 0, fmin(most, cap)));
}

/* Whether JavaScript's result may be the receiver, or hold it. */
static bool exposes_receiver(const gw_method *method) {
  for (const char *at = method->flow; at && *at; at++)
    if (at[0] == '0' && at[1] != '.') return true;
  return false;
}

static uint32_t invoke(stepper *s, path *p, call c, bool spreads) {
  s->machine->work += METHOD_WORK;
  unsigned kinds = c.count ? present_kinds(p, *c.arguments) : 0;
  meaning does = spreads || (c.count && !kinds) ? NOT_UNDERSTOOD : meaning_of(c.method, kinds);
  bool edits = c.method->effect >= GW_EDITS || (does && does < GIVES_ITSELF);
  uint32_t known = !does ? GW_NONE : edits ? length_after(s, p, does, c) : result_of(s, p, does, c);
  if (known != GW_NONE && !edits) return known;
  if (known != GW_NONE && s->javascript)
    p->terms.items[*c.arguments].length = known;
  else if (c.count && s->javascript && (edits || exposes_receiver(c.method)))
    escape(s, p, *c.arguments);
  else if (c.count && edits)
    *c.arguments = known == GW_NONE ? unknown(s, p) : sized(s, p, kinds, known);
  for (uint32_t i = 1; i < c.count && (edits || c.method->flow); i++) escape(s, p, c.arguments[i]);
  return known != GW_NONE && exposes_receiver(c.method) ? *c.arguments : unknown(s, p);
}

/* Variables. */

/* The place that a load, a store or an edit names. */
static uint32_t *variable(const stepper *s, const path *p, const gw_instruction *at) {
  bool local = at->op == OP_LOAD_LOCAL || at->op == OP_STORE_LOCAL || at->op == OP_EDIT_LOCAL;
  uint32_t place = local ? p->frame->base + at->operand : s->machine->place_of[at->operand];
  assert(place < p->places.count); /* The facts name each slot that a script uses. */
  return &p->places.items[place];
}

static uint32_t load(stepper *s, path *p, const gw_instruction *at) {
  uint32_t own = *variable(s, p, at);
  if (at->op == OP_LOAD_LOCAL || at->op == OP_EDIT_LOCAL) return own;
  uint32_t global = p->places.items[s->machine->place_of[at->fallback]];
  gw_range range = range_of(p, own);
  if (own == global || range_of(p, global).kinds == K_UNSET) return own;
  return choose_part(s, p, own, gw_range_only(range, K_UNSET),
                     gw_range_only(range, ~(unsigned)K_UNSET))
             ? global
             : own;
}

static bool narrow_sifted(path *p, const uint32_t *local) {
  gw_range bound = range_of(p, local[-1]);
  if (range_of(p, *local).kinds != K_ARRAY || !(bound.kinds & (K_WHOLE | K_ARRAY))) return true;
  uint32_t index = p->terms.items[*local].length;
  gw_range length = range_of(p, index);
  return narrow(p, index, gw_range_between(length, length.low, fmin(length.high, bound.high)));
}

static bool edit(stepper *s, path *p, const gw_instruction *at) {
  uint32_t root = load(s, p, at);
  call c = {at[1].method, top(p, at[1].count), at[1].count};
  *c.arguments = at->count ? unknown(s, p) : root;
  uint32_t result = invoke(s, p, c, false);
  /* Rhai writes an edited part back, which may add its key to a map. */
  if (at->count && !s->javascript && present_kinds(p, root) != K_ARRAY) root = unknown(s, p);
  if (!s->javascript) *variable(s, p, at) = at->count ? root : *c.arguments;
  p->next++;
  return replace_top(s, p, at->count + c.count, result);
}

/* Calls and loops. */

/* The arguments are on top. */
static bool enter(stepper *s, path *p, const gw_chunk *chunk, uint32_t count) {
  uint32_t depth = p->frame ? p->frame->depth + 1 : 0;
  if (depth > MOST_CALLS || chunk->has_rest) return give_up(s);
  uint32_t *loop_ends = GW_NEW(s->arena, uint32_t, (size_t)chunk->length + 1);
  for (uint32_t i = 0; i < chunk->length; i++)
    if (chunk->code[i].op == OP_REPEAT) loop_ends[chunk->code[i].operand] = i;
  s->machine->work += INSTRUCTION_WORK + chunk->length / 4 + chunk->local_count;
  frame entered = {p->frame, chunk, p->places.count - count, p->next, depth, loop_ends};
  if (count > chunk->parameter_count) p->places.count = entered.base + chunk->parameter_count;
  for (uint32_t missing = unknown(s, p); p->places.count < entered.base + chunk->local_count;)
    push(s, p, missing);
  p->frame = gw_copy(s->arena, &entered, sizeof entered);
  p->next = 0;
  return true;
}

static void finish(stepper *s, path *p) {
  uint32_t count = p->places.count;
  bool *is_held = GW_NEW(s->arena, bool, p->terms.count);
  for (uint32_t i = 0; i < count; i++) {
    if (is_held[p->places.items[i]]) escape(s, p, p->places.items[i]);
    is_held[p->places.items[i]] = true;
  }
  for (uint32_t i = 0; i < count; i++)
    s->results[i] = gw_range_join(s->results[i], range_of(p, p->places.items[i]));
  s->machine->work += (uint64_t)INSTRUCTION_WORK * count;
  s->passed = true;
}

static bool begin_script(stepper *s, path *p) {
  if (p->scripts_begun < s->scripts.count)
    return enter(s, p, s->scripts.items[p->scripts_begun++]->chunks, 0);
  finish(s, p);
  return false;
}

static bool leave(stepper *s, path *p) {
  const frame *left = p->frame;
  if (left->caller) {
    p->frame = left->caller;
    p->next = left->resume;
    return replace_top(s, p, p->places.count - left->base, *top(p, 1));
  }
  if (s->guard && p->scripts_begun == 1) {
    if (!narrow(p, *top(p, 1), gw_range_if(range_of(p, *top(p, 1)), true))) return false;
    s->machine->opened = true;
  }
  p->frame = NULL;
  p->places.count = left->base;
  return begin_script(s, p);
}

/* Makes the loop's ranges hold what a round has left. A bound that moves is given up. */
static void end_round(stepper *s, path *p) {
  loop *l = p->loop;
  const path *entry = l->entry;
  for (uint32_t i = 0; i < entry->places.count; i++) {
    if (p->places.items[i] == entry->places.items[i]) continue;
    l->grew |= l->changes[i] != REPLACED;
    l->changes[i] = REPLACED;
    escape(s, p, p->places.items[i]);
  }
  for (uint32_t i = 0; i < entry->places.count; i++) {
    uint32_t now = p->places.items[i];
    if (!l->changes[i] && p->terms.items[now].length == entry->terms.items[now].length) continue;
    gw_range old = l->ranges[i], all = gw_range_join(old, range_of(p, now));
    l->ranges[i] = gw_range_between(all, all.low < old.low ? -INFINITY : all.low,
                                    all.high > old.high ? INFINITY : all.high);
    l->grew |= !l->changes[i] || !gw_range_same(old, l->ranges[i]);
    if (!l->changes[i]) l->changes[i] = EDITED;
  }
  s->machine->work += 2 * (uint64_t)entry->places.count;
}

static void run_round(stepper *s, loop *l) {
  path p = copy_of(s, l->entry);
  p.loop = l;
  for (uint32_t i = 0; i < p.places.count; i++) {
    if (!l->changes[i]) continue;
    uint32_t old = p.places.items[i], fresh = new_term(s, &p, l->ranges[i]);
    if (l->changes[i] == REPLACED) {
      escape(s, &p, old);
      escape(s, &p, p.places.items[i] = fresh);
    } else if (l->ranges[i].kinds & K_OTHER) {
      escape(s, &p, old);
    } else {
      p.terms.items[old].length = p.terms.items[fresh].length;
    }
  }
  follow(s, &p);
}

/* Paths may leave the loop only once its ranges hold at the start of every round. */
static void run_loop(stepper *s, const path *entry) {
  uint32_t count = entry->places.count;
  loop l = {.entry = entry,
            .end = entry->frame->loop_ends[entry->next],
            .changes = GW_NEW(s->arena, change, count),
            .ranges = GW_NEW(s->arena, gw_range, count),
            .grew = true};
  for (uint32_t i = 0; i < count; i++) l.ranges[i] = range_of(entry, entry->places.items[i]);
  while (!l.is_settled && !s->gave_up) {
    l.is_settled = !l.grew;
    l.grew = false;
    run_round(s, &l);
  }
}

static bool is_in_loop_at(const path *p, uint32_t head) {
  return p->loop && p->loop->entry->frame == p->frame && p->loop->entry->next == head;
}

/* Instructions. Each gives false if the path ends. */

static bool jump_if(path *p, const gw_instruction *at, bool jumps) {
  if (jumps) p->next = at->operand;
  return true;
}

/* As the virtual machine decides it. */
static bool is_clients(const gw_instruction *skip, const gw_instruction *end) {
  for (const gw_instruction *at = skip; at < end; at++)
    if (at->op == OP_CALL && at->function->body) return false;
  return !skip->function->is_misspelt;
}

static bool call_method(stepper *s, path *p, const gw_instruction *at, const gw_method *method) {
  call c = {method, top(p, at->count), at->count};
  return replace_top(s, p, c.count,
                     method ? invoke(s, p, c, at->type & GW_SPREADS) : unknown(s, p));
}

static bool run_instruction(stepper *s, path *p, const gw_instruction *at) {
  uint32_t bottom = p->frame->base + p->frame->chunk->local_count;
  gw_opcode op = at->op;
  switch (op) {
    case OP_CONSTANT:
      return replace_top(s, p, 0, constant(s, p, (gw_value){at->type, {at->bits}}));
    case OP_PICK:
      return replace_top(s, p, 0, p->places.items[bottom + at->operand]);
    case OP_PLACE:
      p->places.items[bottom + at->operand] = pop(p);
      return true;
    case OP_POP:
      p->places.count -= at->operand;
      return true;
    case OP_LOAD_LOCAL:
    case OP_LOAD_SLOT:
      if (at->type & GW_SIFTED && !narrow_sifted(p, variable(s, p, at))) return false;
      return replace_top(s, p, 0, load(s, p, at));
    case OP_STORE_LOCAL:
    case OP_STORE_SLOT:
      *variable(s, p, at) = pop(p);
      return true;
    case OP_EDIT_LOCAL:
    case OP_EDIT_SLOT:
      return edit(s, p, at);
    case OP_COLLECT: {
      for (uint32_t i = 1; i <= at->operand; i++) escape(s, p, *top(p, i));
      gw_range made = at->type == GW_ARRAY ? gw_range_new(K_ARRAY, at->operand, at->operand)
                                           : gw_range_new(K_RECORD, 0, at->operand / 2.0);
      return replace_top(s, p, at->operand, new_term(s, p, made));
    }
    case OP_THAW:
    case OP_CLAIM:
      return true;
    case OP_METHOD:
      return call_method(s, p, at, at->method);
    case OP_CALL:
      if (!at->function->body) return call_method(s, p, at, at->function->built_in);
      return at->type & GW_SPREADS ? give_up(s) : enter(s, p, at->function->body, at->count);
    case OP_SKIP_CALL:
      if (!is_clients(at, p->frame->chunk->code + at->operand)) return true;
      return replace_top(s, p, 0, unknown(s, p)) && jump_if(p, at, true);
    case OP_SKIP_UNSET: {
      gw_range own = range_of(p, *variable(s, p, at + 1));
      if (choose(s, p, own.kinds & K_UNSET, true)) return jump_if(p, at, true);
      p->next++;
      return true;
    }
    case OP_THROW:
      return false;
    case OP_RETURN:
      p->next = p->frame->chunk->length;
      return true;
    case OP_REPEAT:
      if (!is_in_loop_at(p, at->operand)) return jump_if(p, at, true);
      end_round(s, p);
      return false;
    case OP_JUMP:
      return jump_if(p, at, true);
    case OP_JUMP_UNLESS:
      jump_if(p, at, !is_true(s, p, *top(p, 1)));
      pop(p);
      return true;
    case OP_AND:
    case OP_OR:
    case OP_OR_IF_UNSET:
      if (op == OP_OR_IF_UNSET ? !is_absent(s, p, *top(p, 1))
                               : is_true(s, p, *top(p, 1)) == (op == OP_OR))
        return jump_if(p, at, true);
      pop(p);
      return true;
    case OP_NOT:
      return replace_top(s, p, 1, constant(s, p, gw_boolean(!is_true(s, p, *top(p, 1)))));
    case OP_IS_UNSET:
      return replace_top(s, p, 1, constant(s, p, gw_boolean(is_absent(s, p, *top(p, 1)))));
    case OP_NEGATE:
    case OP_PLUS:
    case OP_INVERT:
    case OP_INCREMENT:
    case OP_DECREMENT: {
      uint32_t operand = *top(p, 1);
      if (op == OP_INVERT || !gw_range_is_number(range_of(p, operand)))
        return replace_top(s, p, 1, unknown(s, p));
      if (op == OP_PLUS) return true;
      uint32_t other = constant(s, p, gw_integer(op != OP_NEGATE));
      return replace_top(
          s, p, 1,
          op == OP_NEGATE
              ? calculate(s, p, OP_SUBTRACT, other, operand)
              : calculate(s, p, op == OP_INCREMENT ? OP_ADD : OP_SUBTRACT, operand, other));
    }
    default:
      if (GW_IS_COMPARISON(op)) return compare(s, p, op);
      return replace_top(s, p, 2, operate(s, p, op, *top(p, 2), *top(p, 1)));
  }
}

static bool advance(stepper *s, path *p) {
  if ((s->machine->work += INSTRUCTION_WORK) > MOST_WORK) return give_up(s);
  const loop *l = p->loop;
  if (l && l->entry->frame == p->frame && p->next > l->end) {
    p->loop = l->entry->loop;
    return l->is_settled;
  }
  if (p->next == p->frame->chunk->length) return leave(s, p);
  if (!p->frame->loop_ends[p->next] || is_in_loop_at(p, p->next))
    return run_instruction(s, p, &p->frame->chunk->code[p->next++]);
  run_loop(s, p);
  return false;
}

static void follow(stepper *s, path *p) {
  while (!s->gave_up && advance(s, p)) continue;
}

/* Steps. */

static void touch(stepper *s, path *p, gw_indexes slots) {
  gw_range_machine *machine = s->machine;
  for (uint32_t i = 0; i < slots.count; i++, machine->work += INSTRUCTION_WORK) {
    uint32_t slot = slots.items[i];
    if (machine->place_of[slot] != GW_NONE) continue;
    machine->place_of[slot] = machine->touched.count;
    GW_PUSH(s->arena, &machine->touched, slot);
    push(s, p, new_term(s, p, machine->slots[slot]));
  }
}

static void add_script(stepper *s, path *p, const gw_script *script) {
  if (!script || script->facts.left_to_client) return;
  GW_PUSH(s->arena, &s->scripts, script);
  s->javascript = script->chunks->javascript;
  touch(s, p, script->facts.reads);
  touch(s, p, script->facts.writes);
}

static void store_results(stepper *s) {
  gw_range_machine *machine = s->machine;
  /* What is only read keeps its range, though the step lost sight of it. */
  for (uint32_t i = 0; i < machine->touched.count && !s->gave_up; i++)
    if (!(s->results[i].kinds & K_OTHER)) machine->slots[machine->touched.items[i]] = s->results[i];
  for (uint32_t i = 0; i < s->scripts.count; i++) {
    gw_indexes writes = s->scripts.items[i]->facts.writes;
    for (const uint32_t *slot = writes.items; writes.count--; slot++)
      machine->slots[*slot] =
          s->gave_up ? gw_range_unknown() : s->results[machine->place_of[*slot]];
  }
}

bool gw_range_step(gw_range_machine *machine, const gw_script *guard, gw_scripts actions) {
  gw_arena_reset(&machine->scratch);
  *machine = (gw_range_machine){
      .slots = machine->slots, .place_of = machine->place_of, .scratch = machine->scratch};
  /* What a guard assigns is discarded, and so would be what it has learned. */
  stepper s = {.machine = machine,
               .arena = &machine->scratch,
               .guard = guard && !guard->needs_own_slots ? guard : NULL};
  path p = {0};
  add_script(&s, &p, s.guard);
  for (uint32_t i = 0; i < actions.count; i++) add_script(&s, &p, actions.items[i]);
  s.results = GW_NEW(s.arena, gw_range, machine->touched.count);
  if (begin_script(&s, &p)) follow(&s, &p);
  machine->opened |= !s.guard || s.gave_up;
  if (s.passed || s.gave_up) store_results(&s);
  for (uint32_t i = 0; i < machine->touched.count; i++)
    machine->place_of[machine->touched.items[i]] = GW_NONE;
  return s.passed || s.gave_up;
}
