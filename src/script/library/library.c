#include "script/library/library.h"

#include <string.h>

static bool has_name(const gw_method *method, const char *name, size_t length) {
  for (const char *at = method->names; (at = strstr(at, name)); at += length)
    if ((at == method->names || at[-1] == ' ') && (at[length] == ' ' || !at[length])) return true;
  return false;
}

const gw_method *gw_method_find(const char *name) {
  const gw_method *tables[] = {gw_collection_methods, gw_string_methods, gw_number_methods};
  size_t length = strlen(name);
  for (size_t i = 0; i < GW_COUNT(tables); i++)
    for (const gw_method *method = tables[i]; method->names; method++)
      if (has_name(method, name, length)) return method;
  return NULL;
}
