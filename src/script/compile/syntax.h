/* The syntax tree. Both dialects, and all their loops and switches, become these few kinds of node,
 * so the compiler and the analysis know neither dialect. Every node has a value. */
#ifndef GW_SYNTAX_H
#define GW_SYNTAX_H
#include "script/library/library.h"
#include "script/run/opcodes.h"
#include "script/run/source.h"

/* Each with its children. */
typedef enum {
  N_LITERAL,
  N_NAME,
  N_ARRAY,    /* Items. */
  N_MAP,      /* Keys and values by turns. */
  N_OPERATE,  /* One or two operands of `op`. */
  N_LOGIC,    /* Two operands of `op`; the second may be skipped. */
  N_RANGE,    /* Two bounds, the upper one tested with `op`. The parser uses it up. */
  N_METHOD,   /* The receiver, then arguments. */
  N_CALL,     /* Arguments. */
  N_ASSIGN,   /* The place, then the value, which `op` combines with the old one if it is set. */
  N_DECLARE,  /* The first value of a local variable. */
  N_SEQUENCE, /* Parts; the last gives the value. */
  N_BLOCK,    /* The same, and the end of its local variables. */
  N_IF,       /* Conditions and branches by turns, then the branch for otherwise. */
  N_LOOP,     /* Condition, step, body. */
  N_SWITCH,   /* A body that `break` leaves. */
  N_BREAK,
  N_CONTINUE,
  N_RETURN, /* The value. */
} gw_tree_kind;

/* Where a variable lives: in a frame, or in a slot with another to read while that one is unset. */
typedef struct {
  bool local;
  uint32_t index, fallback;
} gw_address;

typedef struct gw_tree {
  gw_tree_kind kind;
  gw_opcode op;
  struct gw_tree *first, *last, *next;
  uint32_t count, height;
  gw_extent span;
  uint32_t at;      /* What messages point to. */
  bool has_effects; /* It, or something within, assigns, calls or jumps. */
  bool global;      /* Of N_NAME. */
  bool constant;    /* Of N_DECLARE. */
  bool postfix;     /* Of N_ASSIGN: its value is the old one. */
  bool body_first;  /* Of N_LOOP. */
  union {
    gw_value value;          /* Of N_LITERAL. */
    const char *name;        /* Of N_NAME, N_DECLARE and N_CALL. */
    const gw_method *method; /* Of N_METHOD. */
  };

  /* The compiler fills these in. */
  gw_extent code; /* The instructions that give its value. */
  union {
    gw_address address;           /* Of N_NAME and N_DECLARE. */
    struct gw_function *function; /* Of N_CALL. */
  };
} gw_tree;

#define GW_EACH_CHILD(child, node) \
  for (gw_tree * (child) = (node)->first; (child); (child) = (child)->next)

/* A function, or the top level of a script. */
typedef struct {
  const char *name;
  gw_extent span;
  gw_strings locals; /* The parameters, then what `var` declares. */
  uint32_t parameter_count;
  gw_tree *body;
} gw_routine;

typedef struct {
  gw_routine main;
  GW_LIST(gw_routine) functions;
} gw_syntax;

static inline bool gw_kind_is_action(gw_script_kind kind) {
  return kind == GW_ACTION || kind == GW_SETUP;
}

/* The tree is in the source's scratch arena. */
gw_syntax gw_syntax_parse(gw_script_source *source, gw_script_kind kind);

/* The variable that `a`, `a.b` or `a[i][j]` is a part of; NULL for any other expression. */
gw_tree *gw_tree_root(gw_tree *node);
/* The variable that an N_METHOD changes, if any. */
gw_tree *gw_tree_edited_root(gw_tree *method, bool value_is_used);
#endif
