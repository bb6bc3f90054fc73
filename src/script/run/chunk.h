/* Compiled code: one chunk for the top level of a script, and one for each function. */
#ifndef GW_CHUNK_H
#define GW_CHUNK_H
#include "script/run/method.h"
#include "script/run/opcodes.h"
#include "script/run/source.h"

typedef struct {
  uint8_t op;
  uint8_t type;     /* Of a constant or a collection. */
  uint16_t count;   /* Of arguments or keys. */
  uint32_t operand; /* A slot, a local, a jump's target or a count. */
  union {
    int64_t bits;      /* Of a constant. */
    uint32_t fallback; /* What a read gives while the slot `operand` is unset. */
    const gw_method *method;
    const struct gw_function *function;
  };
} gw_instruction;

/* What a message says of an instruction that can fail. */
typedef struct {
  uint32_t instruction, at;
  gw_extent operands[2]; /* The first, and all the others. */
} gw_code_site;

typedef struct {
  const char *source;
  const gw_instruction *code;
  const gw_code_site *sites; /* In order. */
  uint32_t length, site_count;
  uint16_t parameter_count, local_count, frame_size; /* The locals come first in a frame. */
  struct gw_chunk_summary *summary;                  /* NULL in a client's script. */
} gw_chunk;

/* What calls of one name in one model reach. It exists from the first call or declaration on. */
typedef struct gw_function {
  const char *name;
  const gw_chunk *body;      /* NULL until it is declared. */
  gw_extent declaration;     /* In the body's source. */
  const gw_method *built_in; /* What stands in if it never is; may be NULL. */
  uint32_t index;            /* In its scope. */
} gw_function;
#endif
