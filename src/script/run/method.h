/* What a built-in method or function is, and how one is called. The library has the tables. */
#ifndef GW_METHOD_H
#define GW_METHOD_H
#include "script/run/runtime.h"

/* `arguments[0]` is the receiver. The types were checked against the row, and `result` is unset, or
 * in JavaScript undefined. */
typedef struct {
  gw_runtime *run;
  const struct gw_method *method;
  gw_value *arguments;
  uint32_t count;
  gw_value result;
} gw_method_call;

typedef enum {
  GW_READS,
  GW_PEEKS,    /* Reads, and its result never holds the receiver. In JavaScript it may be a part. */
  GW_FLOATS,   /* Reads, and its result is a float. */
  GW_ITERATES, /* Reads. JavaScript gives an iterator, and this an array: only a loop may have it.
                */
  GW_EDITS,    /* Changes its receiver. */
  GW_TIDIES, /* Changes it in Rhai but not in JavaScript; so here, only if the result is unused. */
} gw_method_effect;

/* A row with no names is another form of the one before, for another type of receiver. */
typedef struct gw_method {
  /* With spaces between: `.name` is a method, `name` or `Math.name` a function, `new:Name` a
   * constructor, and `@name` can be called only by the parser. */
  const char *names;
  /* A letter for each argument, and `*` repeats the one before. NULL if only the parser calls it,
   * and nothing need be checked.
   *
   * In Rhai: integer, number, string, array, map, any value, sequence (`q`: a string or an array),
   * collection (an array or a map) or object (any of the three). Capitals are required.
   *
   * In JavaScript a capital is a receiver's type: array, string, number, dictionary (a Map), set
   * (`T`) or any value that is present. A small letter converts: to a string, a number or an
   * integer; `u` and `e` are `s` and `i` that leave undefined as it is; `v` takes any value, and
   * `w` also one that is unset. Missing arguments are undefined. */
  const char *parameters;
  gw_method_effect effect;
  bool (*call)(gw_method_call *call);
  /* In JavaScript, where objects can go: `r` is the result, `0` the receiver, `*` each other
   * argument, and a dot stands for the parts of what is before it. So "r=0." gives an item, and
   * "0.=*" stores the arguments. NULL if the result is no collection and nothing is stored. */
  const char *flow;
  double (*real)(double); /* For a `call` that serves many functions of one number. */
} gw_method;

bool gw_method_takes(const gw_method *method, uint32_t count); /* In Rhai. */
/* May change `arguments`. */
bool gw_method_invoke(gw_runtime *run, const gw_method *method, gw_value *arguments, uint32_t count,
                      gw_value *result);

/* For the methods themselves. */
static inline bool gw_give(gw_method_call *call, gw_value result) {
  call->result = result;
  return true;
}
/* An optional argument as a position within `length`; a negative one counts from the end. */
uint32_t gw_argument_position(const gw_method_call *call, uint32_t argument, uint32_t length,
                              uint32_t absent);
#endif
