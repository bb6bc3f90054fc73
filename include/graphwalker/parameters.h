/* The `parameters` of an edge: the values that each of its arguments may have. A document keeps
 * them as the JSON that was written; this gives that its meaning. */
#ifndef GW_PARAMETERS_H
#define GW_PARAMETERS_H
#include "graphwalker/json.h"

enum {
  GW_MAX_PARAMETERS = 1000,       /* Of one edge. */
  GW_MAX_ARGUMENT_LENGTH = 65536, /* In characters; a string's longest value is always tried. */
  GW_USUAL_ARGUMENT_LENGTH = 20,  /* How far a missing `maxLength` lies above `minLength`. */
};

typedef enum {
  GW_LISTED_DOMAIN, /* `boolean` is the list of false and true. */
  GW_INTEGER_DOMAIN,
  GW_NUMBER_DOMAIN,
  GW_STRING_DOMAIN,
  GW_SCRIPTED_DOMAIN,
} gw_domain;

typedef struct {
  const char *name; /* One that a script can spell. */
  gw_domain domain;
  const cJSON *values; /* Listed: an array that is not empty. */
  const char *script;  /* Scripted: an expression that gives a list. */
  /* The ends of the integers, the numbers, or a string's lengths, both included and always set.
   * Integers lie within 2^53 of zero, so a double holds them exactly. */
  double minimum, maximum;
} gw_parameter;
typedef GW_LIST(gw_parameter) gw_parameters;

/* From the object `json`, in its order. The result is in `arena` and borrows from `json`. Fails
 * with GW_INVALID_MODEL, and names the parameter. */
bool gw_parameters_read(gw_arena *arena, const cJSON *json, gw_parameters *parameters,
                        gw_error *err);
/* The same from an element's text, where NULL is none. */
bool gw_parameters_parse(gw_arena *arena, const char *text, gw_parameters *parameters,
                         gw_error *err);
#endif
