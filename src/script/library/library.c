#include "script/library/library.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

bool gw_names_include(const char *names, const char *name) {
  size_t length = strlen(name);
  for (const char *at = names; length && (at = strstr(at, name)); at += length)
    if ((at == names || at[-1] == ' ') && (at[length] == ' ' || !at[length])) return true;
  return false;
}

const gw_method *gw_library_find(gw_dialect dialect, const char *name) {
  static const gw_method *const rhai[] = {gw_rhai_collections, gw_rhai_strings, gw_rhai_numbers,
                                          NULL};
  static const gw_method *const javascript[] = {
      gw_js_iteration, gw_js_arrays, gw_js_keyed, gw_js_strings, gw_js_numbers, gw_js_json, NULL};
  for (const gw_method *const *table = dialect == GW_RHAI ? rhai : javascript; *table; table++)
    for (const gw_method *method = *table; method->names; method++)
      if (gw_names_include(method->names, name)) return method;
  return NULL;
}

const gw_method *gw_library_function(gw_dialect dialect, const char *name) {
  enum { LONGEST = 32 };
  char method_name[LONGEST];
  const gw_method *found = gw_library_find(dialect, name);
  if (found || dialect != GW_RHAI || snprintf(method_name, LONGEST, ".%s", name) >= LONGEST)
    return found;
  found = gw_library_find(dialect, method_name);
  return found && found->effect < GW_EDITS ? found : NULL;
}

bool gw_library_constant(gw_dialect dialect, const char *name, gw_value *value) {
  static const struct {
    const char *names;
    double value;
  } constants[] = {{"Math.PI", M_PI},
                   {"Math.E", M_E},
                   {"Math.LN2", M_LN2},
                   {"Math.LN10", M_LN10},
                   {"Math.LOG2E", M_LOG2E},
                   {"Math.LOG10E", M_LOG10E},
                   {"Math.SQRT2", M_SQRT2},
                   {"Math.SQRT1_2", M_SQRT1_2},
                   {"Number.EPSILON", DBL_EPSILON},
                   {"Number.MAX_VALUE", DBL_MAX},
                   {"Number.MIN_VALUE", DBL_TRUE_MIN},
                   {"Number.MAX_SAFE_INTEGER", 0x1p53 - 1},
                   {"Number.MIN_SAFE_INTEGER", 1 - 0x1p53},
                   {"Infinity Number.POSITIVE_INFINITY", INFINITY},
                   {"Number.NEGATIVE_INFINITY", -INFINITY},
                   {"NaN Number.NaN", NAN}};
  for (size_t i = 0; i < GW_COUNT(constants); i++) {
    if (!gw_names_include(constants[i].names, name)) continue;
    *value = gw_value_of_number(dialect, constants[i].value);
    return true;
  }
  return false;
}
