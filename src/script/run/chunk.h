/* Compiled code: one chunk for the top level of a script, and one for each function. */
#ifndef GW_CHUNK_H
#define GW_CHUNK_H
#include "script/run/method.h"
#include "script/run/opcodes.h"
#include "script/run/source.h"

typedef struct {
  uint8_t op;
  uint8_t type;     /* Of a constant or a collection; of others, the flags below. */
  uint16_t count;   /* Of arguments or keys. */
  uint32_t operand; /* A slot, a local, a jump's target or a count. */
  union {
    int64_t bits;      /* Of a constant. */
    uint32_t fallback; /* What a read gives while the slot `operand` is unset. */
    const gw_method *method;
    const struct gw_function *function;
  };
} gw_instruction;

enum {
  GW_SPREADS = 1,   /* Its last value is an array of arguments. */
  GW_STATEMENT = 2, /* Nothing needs its result, so the function may be the client's. */
  GW_FRESH = 4,     /* Its last argument is a literal, to which nothing else can refer. */
  /* Of a load: the local is an array that is never longer than the local before it says, which is
   * a length or an array. */
  GW_SIFTED = 8,
};

/* Where a single fault could be: a comparison, or a statement that may change a variable. */
typedef struct {
  gw_extent code, text;
  bool compares;
} gw_fault_site;

/* What a message says of an instruction that can fail. */
typedef struct {
  uint32_t instruction, at;
  gw_extent operands[2]; /* The first, and all the others. */
} gw_code_site;

typedef struct {
  const char *source;
  const gw_instruction *code;
  const gw_code_site *sites; /* In order. */
  const gw_fault_site *fault_sites;
  uint32_t length, site_count, fault_site_count;
  bool javascript;
  bool has_rest; /* Its last parameter takes all further arguments. */
  uint16_t parameter_count, local_count, frame_size; /* The locals come first in a frame. */
  struct gw_chunk_summary *summary;                  /* NULL in a client's script. */
} gw_chunk;

/* One instruction of a chunk, replaced for the length of a run. */
typedef struct {
  const gw_chunk *chunk;
  uint32_t at;
  gw_instruction instruction;
} gw_patch;

/* What calls of one name in one model reach. It exists from the first call or declaration on. */
typedef struct gw_function {
  const char *name;
  const gw_chunk *body;      /* NULL until it is declared. */
  gw_extent declaration;     /* In the body's source. */
  const gw_method *built_in; /* What stands in if it never is; may be NULL. */
  uint32_t index;            /* In its scope. */
  bool is_misspelt; /* It is `name.method`, and `name` is a variable. So it is not the client's. */
} gw_function;
#endif
