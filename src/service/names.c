#include "service/names.h"

#include <string.h>

#include "graphwalker/text.h"

enum { LONGEST_QUOTE = 200 };

/* The first two elements that a reference may mean. */
typedef struct {
  uint32_t first, second;
} matches;

static const matches no_match = {GW_NONE, GW_NONE};

static void add_match(uint32_t *first, uint32_t *second, uint32_t element) {
  if (*first == GW_NONE)
    *first = element;
  else if (*second == GW_NONE)
    *second = element;
}

static void index_names(gw_resolver *resolver) {
  const gw_graph *graph = resolver->graph;
  gw_arena *arena = resolver->names.arena = resolver->service->arena;
  resolver->first_named = GW_NEW(arena, uint32_t, graph->element_count);
  resolver->second_named = GW_NEW(arena, uint32_t, graph->element_count);
  for (uint32_t i = 0; i < graph->element_count; i++) {
    const gw_graph_element *element = &graph->elements[i];
    resolver->first_named[i] = resolver->second_named[i] = GW_NONE;
    if (!element->written->name) continue;
    uint32_t name = gw_table_add(&resolver->names, element->model, element->written->name);
    add_match(&resolver->first_named[name], &resolver->second_named[name], i);
  }
}

/* These three look in the models from `first` up to `end`. */
static matches match_id(const gw_resolver *resolver, uint32_t first, uint32_t end, const char *id) {
  matches found = no_match;
  for (uint32_t model = first; model < end; model++)
    add_match(&found.first, &found.second, gw_graph_find(resolver->graph, model, id));
  return found;
}

static matches match_name(gw_resolver *resolver, uint32_t first, uint32_t end, const char *name) {
  matches found = no_match;
  if (!resolver->names.arena) index_names(resolver);
  for (uint32_t model = first; model < end; model++) {
    uint32_t index = gw_table_find(&resolver->names, model, name);
    if (index == GW_NONE) continue;
    add_match(&found.first, &found.second, resolver->first_named[index]);
    add_match(&found.first, &found.second, resolver->second_named[index]);
  }
  return found;
}

static matches match(gw_resolver *resolver, uint32_t first, uint32_t end, const char *reference) {
  matches found = match_id(resolver, first, end, reference);
  return found.first != GW_NONE ? found : match_name(resolver, first, end, reference);
}

static matches match_qualified(gw_resolver *resolver, const char *reference) {
  const gw_graph *graph = resolver->graph;
  for (uint32_t model = 0; model < graph->model_count; model++) {
    const gw_model *written = graph->models[model].written;
    const char *const prefixes[] = {written->id, written->name};
    for (size_t i = 0; i < GW_COUNT(prefixes) && prefixes[i]; i++) {
      size_t length = strlen(prefixes[i]);
      if (strncmp(reference, prefixes[i], length) != 0 || reference[length] != '/') continue;
      matches found = match(resolver, model, model + 1, reference + length + 1);
      if (found.first != GW_NONE) return found;
    }
  }
  return no_match;
}

static matches match_anywhere(gw_resolver *resolver, const char *reference) {
  matches found = match(resolver, 0, resolver->graph->model_count, reference);
  return found.first != GW_NONE ? found : match_qualified(resolver, reference);
}

/* A reference that means this element alone. */
static const char *qualified(const gw_resolver *resolver, uint32_t element) {
  const gw_graph_element *found = &resolver->graph->elements[element];
  if (resolver->graph->model_count == 1) return found->written->id;
  return gw_format(resolver->service->arena, "%s/%s",
                   resolver->graph->models[found->model].written->id, found->written->id);
}

static const char *quoted(const gw_resolver *resolver, const char *reference) {
  return gw_copy_span(resolver->service->arena, reference,
                      gw_utf8_prefix(reference, LONGEST_QUOTE));
}

static bool only_match(const gw_resolver *resolver, matches found, const char *reference,
                       uint32_t *element, gw_error *err) {
  *element = found.first;
  if (found.first == GW_NONE)
    return gw_fail(err, GW_INVALID_ELEMENT,
                   "no element is named '%s' or has that id; %s shows them all",
                   quoted(resolver, reference), resolver->service->vocabulary->lists_elements);
  return found.second == GW_NONE ||
         gw_fail(err, GW_INVALID_ELEMENT,
                 "'%s' could mean several elements; give an id instead, such as '%s' or '%s'",
                 quoted(resolver, reference), qualified(resolver, found.first),
                 qualified(resolver, found.second));
}

bool gw_resolve_model(const gw_resolver *resolver, const char *reference, uint32_t *model,
                      gw_error *err) {
  const gw_graph *graph = resolver->graph;
  *model = gw_graph_find_model(graph, reference);
  if (*model != GW_NONE) return true;
  uint32_t second = GW_NONE;
  for (uint32_t i = 0; i < graph->model_count; i++) {
    const char *name = graph->models[i].written->name;
    if (name && strcmp(name, reference) == 0) add_match(model, &second, i);
  }
  return (*model != GW_NONE && second == GW_NONE) ||
         gw_fail(err, GW_INVALID_INPUT,
                 "model_id '%s' is the id of no model here; %s shows them all",
                 quoted(resolver, reference), resolver->service->vocabulary->lists_elements);
}

/* Whether `element` is among those that a reference may mean, of which `first` is one. */
static bool also_matches(const gw_graph *graph, gw_reference reference, uint32_t first,
                         uint32_t element) {
  const gw_graph_element *known = &graph->elements[first], *other = &graph->elements[element];
  if (strcmp(known->written->id, reference.element) == 0)
    return strcmp(other->written->id, reference.element) == 0;
  const char *name = known->written->name;
  if (!name || !other->written->name || strcmp(name, other->written->name) != 0) return false;
  bool names_model = reference.model || strcmp(name, reference.element) != 0;
  return !names_model || known->model == other->model;
}

/* Those of `found` that can be the step after `last`, or `last` itself if it is the start; or all.
 */
static matches narrow(const gw_graph *graph, gw_reference reference, matches found, uint32_t last,
                      bool at_start) {
  matches fitting = no_match;
  uint32_t here = graph->elements[last].kind == GW_EDGE ? graph->elements[last].target : last;
  if (at_start && also_matches(graph, reference, found.first, last))
    add_match(&fitting.first, &fitting.second, last);
  if (here == GW_NONE) return found;
  if (here != last && also_matches(graph, reference, found.first, here))
    add_match(&fitting.first, &fitting.second, here);
  gw_indexes edges = gw_group(&graph->out_edges, here);
  for (uint32_t i = 0; i < edges.count; i++)
    if (also_matches(graph, reference, found.first, edges.items[i]))
      add_match(&fitting.first, &fitting.second, edges.items[i]);
  return fitting.first == GW_NONE ? found : fitting;
}

/* `start` is GW_NONE unless the list is a walk. */
static bool resolve_list(gw_resolver *resolver, gw_references references, const char *list_name,
                         uint32_t start, gw_indexes *elements, gw_error *err) {
  *elements = (gw_indexes){0};
  uint32_t element = start;
  for (uint32_t i = 0, model = GW_NONE; i < references.count; i++) {
    gw_reference reference = references.items[i];
    if (reference.model && !gw_resolve_model(resolver, reference.model, &model, err))
      return gw_fail_at(err, GW_INVALID_ELEMENT, "%s[%u]", list_name, i);
    matches found = reference.model ? match(resolver, model, model + 1, reference.element)
                                    : match_anywhere(resolver, reference.element);
    if (start != GW_NONE && found.second != GW_NONE)
      found = narrow(resolver->graph, reference, found, element, i == 0);
    if (!only_match(resolver, found, reference.element, &element, err))
      return gw_fail_at(err, GW_INVALID_ELEMENT, "%s[%u]", list_name, i);
    GW_PUSH(resolver->service->arena, elements, element);
  }
  return true;
}

bool gw_resolve_elements(gw_resolver *resolver, gw_references references, const char *list_name,
                         gw_indexes *elements, gw_error *err) {
  return resolve_list(resolver, references, list_name, GW_NONE, elements, err);
}

bool gw_resolve_path(gw_resolver *resolver, gw_references references, uint32_t start,
                     gw_indexes *elements, gw_error *err) {
  for (uint32_t model = 0; start == GW_NONE && model < resolver->graph->model_count; model++)
    start = resolver->graph->models[model].start;
  return resolve_list(resolver, references, "path", start, elements, err);
}

bool gw_resolve_start(gw_resolver *resolver, const char *reference, uint32_t *element,
                      gw_error *err) {
  const gw_graph *graph = resolver->graph;
  const gw_service *service = resolver->service;
  matches found = match_id(resolver, 0, graph->model_count, reference);
  matches named = no_match;
  for (uint32_t model = 0; model < graph->model_count && named.first == GW_NONE; model++)
    named = match_name(resolver, model, model + 1, reference);
  if (found.first == GW_NONE) found = named;
  if (found.first == GW_NONE) found = match_qualified(resolver, reference);
  if (!only_match(resolver, found, reference, element, err))
    return gw_fail_at(err, err->code, "%s", service->vocabulary->start);
  if (named.first != GW_NONE && named.first != *element && named.second != *element)
    gw_service_warn(
        service, "%s: '%s' is taken as the id of %s; for the element of that name, write '%s'",
        service->vocabulary->start, quoted(resolver, reference),
        gw_graph_place(graph, *element, service->arena), qualified(resolver, named.first));
  return true;
}
