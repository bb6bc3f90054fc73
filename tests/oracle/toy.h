/* Tiny random models, with rules of their own for walking them. Nothing here calls the engine or
 * the script machine: guards, actions and conditions are plain data, which toy_document spells. */
#ifndef ORACLE_TOY_H
#define ORACLE_TOY_H
#include "graphwalker/model.h"

enum {
  TOY_MODELS = 3,
  TOY_ELEMENTS = 32,
  TOY_LOCALS = 2, /* Slot `model * TOY_LOCALS + i`; the globals are those of model TOY_MODELS. */
  TOY_SLOTS = (TOY_MODELS + 1) * TOY_LOCALS,
  TOY_VALUES = 4, /* Guards name 0 to 3, so a tally that is at 4 may as well stay there. */
};

typedef enum {
  WITH_GUARDS = 1,
  WITH_VERTEX_ACTIONS = 2,
  WITH_SHARED_STATES = 4,
  WITH_TALLIES = 8,       /* Counters without a bound. */
  WITH_OTHER_STARTS = 16, /* Models after the first have start elements too. */
} toy_features;

typedef enum { ALL_EDGES, ONE_TARGET, ANY_CONDITION } toy_aim;

typedef uint32_t toy_set; /* A bit for each element. */
static inline toy_set toy_bit(uint32_t element) { return UINT32_C(1) << element; }

typedef enum { FLAG, DIAL, TALLY } toy_type;

typedef struct {
  enum { ALWAYS, EQUAL, UNEQUAL, BELOW, AT_LEAST } test;
  uint8_t slot, value;
} toy_term;

typedef struct {
  enum { NOTHING, SET, RAISE, COPY } verb; /* RAISE turns a flag over, and a dial round. */
  uint8_t slot, operand;
} toy_action;

/* Numbered as the engine numbers them. */
typedef struct {
  bool is_edge, either; /* Whether one term of the guard is enough. */
  uint32_t model, source, target;
  uint32_t name, shared_state, requirement, dependency; /* 0 is none, but for the name. */
  toy_term guard[2];
  toy_action actions[2];
} toy_element;

/* A leaf is met when `needed` of its marks have a visited element. */
typedef struct toy_condition {
  const char *text;
  const struct toy_condition *left, *right;
  bool either, names_edges;
  GW_LIST(toy_set) marks;
  uint32_t needed;
} toy_condition;

typedef struct {
  uint32_t model_count, element_count;
  toy_element elements[TOY_ELEMENTS];
  uint32_t start[TOY_MODELS]; /* GW_NONE for a model that has none. */
  const toy_condition *conditions[TOY_MODELS];
  toy_type types[TOY_SLOTS];
  uint8_t first_values[TOY_SLOTS];
} toy;

typedef struct {
  uint32_t at; /* GW_NONE before the first step. */
  toy_set visited;
  uint8_t values[TOY_SLOTS];
} toy_state;

/* toy_draw.c */
const toy *toy_draw(gw_arena *arena, uint64_t seed, unsigned features, toy_aim aim);
/* toy_document.c. A generator is `name(condition)`, but the sweeper takes none. */
gw_document *toy_document(gw_arena *arena, const toy *t, const char *generator);
const char *toy_variable(gw_arena *arena, uint32_t slot);
const char *toy_assignment(gw_arena *arena, const toy *t, uint32_t slot, uint32_t value);

/* toy_rules.c */
toy_state toy_first_state(const toy *t);
bool toy_is_open(const toy *t, toy_state state, uint32_t element); /* A vertex always is. */
bool toy_are_linked(const toy *t, uint32_t vertex, uint32_t other);
toy_state toy_enter(const toy *t, toy_state state, uint32_t element);
bool toy_is_met(const toy_condition *condition, toy_set visited);
bool toy_is_done(const toy *t, toy_set visited);
toy_set toy_needed(const toy *t, toy_set visited); /* What would bring an unmet condition nearer. */

/* toy_search.c: tries every legal walk, but takes no other model's start. */
enum { TOY_MOST_STATES = 10000 };
typedef struct {
  bool too_large, can_finish;
  uint32_t edges, jumps; /* Of the shortest walk that finishes; fewer jumps break ties. */
  toy_set reachable;     /* What some walk visits before it finishes, or as it does. */
} toy_prospect;
toy_prospect toy_search(const toy *t, toy_state from);
#endif
