/* The built-in methods and functions. Each is a row in the table of its subject. */
#ifndef GW_METHOD_H
#define GW_METHOD_H
#include "script/run/runtime.h"

/* `arguments[0]` is the receiver. The types were checked against the row, and `result` is unset. */
typedef struct {
  gw_runtime *run;
  gw_value *arguments;
  uint32_t count;
  gw_value result;
} gw_method_call;

typedef enum {
  GW_READS,
  GW_PEEKS,  /* Reads, and its result never holds the receiver. */
  GW_FLOATS, /* Reads, and its result is a float. */
  GW_EDITS,  /* Changes its receiver. */
  GW_TIDIES, /* Changes it in Rhai but not in JavaScript; so here, only if the result is unused. */
} gw_method_effect;

typedef struct {
  /* With spaces between: `.name` is a method, `name` or `Math.name` a function, and `@name` can be
   * called only by the parser. */
  const char *names;
  /* A letter for each argument: integer, number, string, array, map, any value, sequence (`q`: a
   * string or an array), collection (an array or a map) or object (any of the three). Capitals are
   * required; `*` repeats the one before. */
  const char *parameters;
  gw_method_effect effect;
  bool (*call)(gw_method_call *call);
} gw_method;

bool gw_method_takes(const gw_method *method, uint32_t count);
bool gw_method_invoke(const gw_method *method, gw_method_call *call);

/* For the methods themselves. */
static inline bool gw_give(gw_method_call *call, gw_value result) {
  call->result = result;
  return true;
}
/* An optional argument as a position in the receiver, moved within its length. */
uint32_t gw_method_call_position(const gw_method_call *call, uint32_t argument, uint32_t absent);
#endif
