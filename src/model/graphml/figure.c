#include "model/graphml/figure.h"

#include <string.h>
#include <strings.h>

#include "graphwalker/model_json.h"

enum { LONGEST_QUOTE = 200 };

/* A key's default is repeated on every element, so a small file could make a huge model. */
enum { MOST_BYTES_OF_DEFAULTS = 64 << 20, BYTES_PER_PROPERTY = 16 };

/* Where editors other than yEd keep a label, the likeliest first. */
static const char *const label_properties[] = {"label", "Edge Label", "name", "text"};

const char *gw_figure_place(const gw_figure_reader *r, const gw_figure *figure) {
  gw_text place = {.arena = r->scratch};
  gw_text_add_format(&place, "line %d, %s", figure->line,
                     figure->kind == GW_EDGE ? "edge" : "node");
  if (figure->id) gw_text_add_format(&place, " '%s'", figure->id);
  if (figure->label && *figure->label) {
    gw_text_add(&place, ", label ");
    size_t length = gw_utf8_prefix(figure->label, LONGEST_QUOTE);
    gw_json_print(&place, gw_json_string(gw_copy_span(r->scratch, figure->label, length)));
  }
  return place.bytes;
}

bool gw_figure_blame(const gw_figure_reader *r, const gw_figure *figure) {
  return gw_fail_at(r->err, GW_INVALID_MODEL, "%s", gw_figure_place(r, figure));
}

static void list_new(gw_figure_reader *r, gw_properties all, gw_properties *list) {
  for (const gw_property *property = all.items; all.count--; property++) {
    if (r->listed_in[property->name] == r->listings) continue;
    r->listed_in[property->name] = r->listings;
    GW_PUSH(&r->json, list, *property);
  }
}

gw_properties gw_figure_properties(gw_figure_reader *r, const gw_figure *figure) {
  gw_properties list = {0};
  r->listings++;
  list_new(r, figure ? figure->properties : r->drawing.properties, &list);
  list_new(r, r->drawing.defaults[figure ? (int)figure->kind : GW_GRAPH_DEFAULTS], &list);
  return list;
}

/* The index of the first with this name that is not blank, or GW_NONE. */
static uint32_t find_property(const gw_figure_reader *r, gw_properties all, const char *name) {
  for (uint32_t i = 0; i < all.count; i++)
    if (*all.items[i].value && strcasecmp(gw_property_name(&r->drawing, all.items[i]), name) == 0)
      return i;
  return GW_NONE;
}

const char *gw_figure_own_id(gw_figure_reader *r, const gw_figure *figure) {
  uint32_t i = find_property(r, figure->properties, GW_ID_PROPERTY);
  if (i != GW_NONE) return figure->properties.items[i].value;
  i = find_property(r, figure->properties, GW_JSON_PROPERTY);
  if (i == GW_NONE) return NULL;
  const char *text = figure->properties.items[i].value;
  gw_error reported_later;
  return cJSON_GetStringValue(
      gw_json_get(gw_json_parse(r->scratch, text, strlen(text), &reported_later), "id"));
}

static bool take_label_property(const gw_figure_reader *r, gw_figure *figure) {
  gw_properties *all = &figure->properties;
  for (size_t k = 0; k < GW_COUNT(label_properties); k++) {
    uint32_t i = find_property(r, *all, label_properties[k]);
    if (i == GW_NONE) continue;
    figure->label = all->items[i].value;
    memmove(all->items + i, all->items + i + 1, (--all->count - i) * sizeof *all->items);
    return true;
  }
  return false;
}

/* Where no node has a label, as in what NetworkX writes, the ids are the names. */
static void label_plain_figures(const gw_figure_reader *r) {
  gw_figure *figures = r->drawing.figures.items, *end = figures + r->drawing.figures.count;
  bool has_labels = false;
  for (gw_figure *figure = figures; figure < end; figure++) {
    if (figure->form == GW_PLAIN_FIGURE && !figure->label) take_label_property(r, figure);
    has_labels |= figure->kind == GW_VERTEX && figure->label;
  }
  for (gw_figure *figure = figures; figure < end; figure++)
    if (!figure->label)
      figure->label = !has_labels && figure->kind == GW_VERTEX && figure->id ? figure->id : "";
}

static bool check_size_of_defaults(const gw_figure_reader *r) {
  uint64_t each[GW_EDGE + 1] = {0}, total = 0;
  for (size_t kind = 0; kind < GW_COUNT(each); kind++) {
    gw_properties all = r->drawing.defaults[kind];
    for (const gw_property *property = all.items; all.count--; property++)
      each[kind] += strlen(gw_property_name(&r->drawing, *property)) + strlen(property->value) +
                    BYTES_PER_PROPERTY;
  }
  for (uint32_t i = 0; i < r->drawing.figures.count; i++)
    total += each[r->drawing.figures.items[i].kind];
  return total <= MOST_BYTES_OF_DEFAULTS ||
         gw_fail(r->err, GW_INVALID_MODEL,
                 "the default values of the custom properties come to over 64 MiB on all elements "
                 "together; remove or shorten them");
}

bool gw_figures_prepare(gw_figure_reader *r) {
  r->listed_in = GW_NEW(r->scratch, uint32_t, r->drawing.property_names.keys.count);
  if (r->drawing.figures.count) label_plain_figures(r);
  return check_size_of_defaults(r);
}

/* From a label and properties to an element. */

static bool is_key(const gw_figure_reader *r, gw_property property) {
  return *property.value && gw_is_key_property(gw_property_name(&r->drawing, property));
}

/* Start is no vertex, so all its keys are the model's. */
static bool is_for_model(const char *name, const gw_label *label) {
  return label->is_start || gw_key_property_owners(name) == GW_KEY_OF_MODEL;
}

static bool read_model_keys(gw_figure_reader *r, gw_properties all, const gw_label *label,
                            cJSON *model_keys) {
  for (const gw_property *property = all.items; all.count--; property++) {
    const char *name = gw_property_name(&r->drawing, *property);
    if (is_key(r, *property) && is_for_model(name, label) &&
        !gw_key_property_read(r->scratch, name, property->value, GW_KEY_OF_MODEL, model_keys,
                              r->err))
      return false;
  }
  return true;
}

/* Leaves `keys` NULL if there is no such property. */
static bool read_own_keys(gw_figure_reader *r, gw_properties all, gw_kind kind,
                          const gw_label *label, cJSON **keys) {
  for (const gw_property *property = all.items; all.count--; property++) {
    const char *name = gw_property_name(&r->drawing, *property);
    if (!is_key(r, *property) || is_for_model(name, label)) continue;
    if (!*keys) *keys = gw_element_to_json(&label->element, kind);
    if (!gw_key_property_read(&r->json, name, property->value,
                              kind == GW_EDGE ? GW_KEY_OF_EDGE : GW_KEY_OF_VERTEX, *keys, r->err))
      return false;
  }
  return true;
}

static void add_coordinate(gw_figure_reader *r, cJSON *json, const char *name, const char *text) {
  gw_error ignored;
  cJSON *number = text ? gw_json_parse(&r->json, text, strlen(text), &ignored) : NULL;
  if ((cJSON_IsNumber(number) || cJSON_IsRaw(number)) && !gw_json_get(json, name))
    gw_json_add(json, name, gw_json_raw(gw_trim(&r->json, text)));
}

/* `given` is what gw.properties says, or NULL. It stands in for the position. */
static cJSON *properties_of(gw_figure_reader *r, const gw_figure *figure, gw_properties all,
                            cJSON *given, bool blocked) {
  cJSON *json = given ? given : cJSON_CreateObject();
  for (const gw_property *property = all.items; all.count--; property++) {
    const char *name = gw_property_name(&r->drawing, *property);
    if (!gw_is_key_property(name)) gw_json_add(json, name, gw_json_string(property->value));
  }
  if (!given) add_coordinate(r, json, "x", figure->x);
  if (!given) add_coordinate(r, json, "y", figure->y);
  if (blocked) {
    cJSON_DeleteItemFromObjectCaseSensitive(json, "blocked");
    gw_json_add(json, "blocked", cJSON_CreateTrue());
  }
  return json;
}

static bool read_element(gw_figure_reader *r, const gw_figure *figure, gw_properties all,
                         gw_label *label) {
  cJSON *keys = NULL;
  if (!read_own_keys(r, all, figure->kind, label, &keys)) return false;
  cJSON *given = cJSON_DetachItemFromObjectCaseSensitive(keys, "properties");
  const cJSON *properties =
      properties_of(r, figure, all, cJSON_IsObject(given) ? given : NULL, label->element.blocked);
  if (keys && !gw_json_get(keys, "id")) gw_json_add(keys, "id", gw_json_string(""));
  if (keys && !gw_element_from_json(r->arena, keys, figure->kind, &label->element, r->err))
    return false;
  gw_element_set_properties(r->arena, &label->element, properties);
  return true;
}

bool gw_figure_read(gw_figure_reader *r, const gw_figure *figure, cJSON *model_keys,
                    gw_label *label) {
  gw_arena_reset(&r->json);
  gw_properties all = gw_figure_properties(r, figure);
  bool read = gw_label_parse(r->arena, figure->label, figure->kind, label, r->err) &&
              read_model_keys(r, all, label, model_keys);
  gw_json_use(&r->json);
  read = read && read_element(r, figure, all, label);
  gw_json_use(r->scratch);
  return read || gw_figure_blame(r, figure);
}
