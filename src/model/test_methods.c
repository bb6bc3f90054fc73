#include "graphwalker/test_methods.h"

#include <stdlib.h>
#include <string.h>

#include "graphwalker/table.h"
#include "graphwalker/text.h"

static void collect(gw_table *names, gw_elements elements, gw_test_methods *methods) {
  for (const gw_element *element = elements.items; elements.count--; element++) {
    const char *name = element->name ? gw_trim(names->arena, element->name) : "";
    if (!*name) continue;
    uint32_t index = gw_table_add(names, 0, name);
    if (!methods->items || index == methods->count)
      GW_PUSH(names->arena, methods, (gw_test_method){.name = name});
    GW_PUSH(names->arena, &methods->items[index].elements, element);
  }
}

static int by_name(const void *a, const void *b) {
  return strcmp(((const gw_test_method *)a)->name, ((const gw_test_method *)b)->name);
}

gw_test_methods gw_methods_of(gw_arena *arena, const gw_model *models, uint32_t count) {
  gw_table names = {.arena = arena};
  gw_test_methods methods = {0};
  for (uint32_t i = 0; i < count; i++) {
    collect(&names, models[i].vertices, &methods);
    collect(&names, models[i].edges, &methods);
  }
  if (methods.count) qsort(methods.items, methods.count, sizeof *methods.items, by_name);
  return methods;
}
