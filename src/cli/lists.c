/* graphwalker methods and graphwalker requirements: words from the models, sorted and distinct. */
#include <stdlib.h>
#include <string.h>

#include "cli/console.h"
#include "cli/models.h"

typedef gw_strings words_of_element(gw_element *element);

static gw_strings name_of(gw_element *element) {
  return (gw_strings){&element->name, element->name ? 1 : 0, 0};
}

static gw_strings requirements_of(gw_element *element) { return element->requirements; }

static void collect(gw_arena *arena, gw_elements elements, words_of_element *words_of,
                    gw_strings *all) {
  for (uint32_t i = 0; i < elements.count; i++) {
    gw_strings words = words_of(&elements.items[i]);
    for (uint32_t j = 0; j < words.count; j++) GW_PUSH(arena, all, gw_trim(arena, words.items[j]));
  }
}

static int compare(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static gw_exit list(const gw_invocation *call, words_of_element *words_of, gw_error *err) {
  const gw_document *document = gw_models_load_unblocked(call, NULL, err);
  if (!document) return GW_EXIT_TROUBLE;
  gw_strings all = {0};
  for (uint32_t i = 0; i < document->models.count; i++) {
    collect(call->arena, document->models.items[i].vertices, words_of, &all);
    collect(call->arena, document->models.items[i].edges, words_of, &all);
  }
  if (all.count) qsort((void *)all.items, all.count, sizeof *all.items, compare);
  for (uint32_t i = 0; i < all.count; i++)
    if (strcmp(all.items[i], i ? all.items[i - 1] : "") != 0) gw_print_line("%s", all.items[i]);
  return GW_EXIT_SUCCESS;
}

static gw_exit list_methods(const gw_invocation *call, gw_error *err) {
  return list(call, name_of, err);
}

static gw_exit list_requirements(const gw_invocation *call, gw_error *err) {
  return list(call, requirements_of, err);
}

static const gw_option *const options[] = {&gw_model_option, &gw_blocked_option, NULL};

const gw_command gw_methods_command = {"methods", "[OPTION]... [FILE]...",
                                       "List the names of all vertices and edges.", options,
                                       list_methods};
const gw_command gw_requirements_command = {"requirements", "[OPTION]... [FILE]...",
                                            "List the requirements of all vertices and edges.",
                                            options, list_requirements};
