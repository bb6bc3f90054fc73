#include "model/graphml/key_properties.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "model/spelling.h"

/* How a value is typed. Each kind of list may also be a JSON array. */
typedef enum { TEXT, JSON, LINES, SCRIPT } notation;

enum {
  VERTEX = GW_KEY_OF_VERTEX,
  EDGE = GW_KEY_OF_EDGE,
  MODEL = GW_KEY_OF_MODEL,
  ALL = VERTEX | EDGE | MODEL,
  PREFIX_LENGTH = sizeof "gw." - 1,
};

typedef struct {
  const char *name;
  notation notation;
  unsigned owners;
} key_property;

static const key_property key_properties[] = {
    {GW_ID_PROPERTY, TEXT, ALL},
    {"gw.name", TEXT, ALL},
    {"gw.actions", SCRIPT, ALL},
    {"gw.requirements", LINES, ALL},
    {"gw.properties", JSON, ALL},
    {"gw.sharedState", LINES, VERTEX},
    {"gw.expect", TEXT, VERTEX | EDGE},
    {"gw.parameters", JSON, EDGE},
    {"gw.optional", TEXT, EDGE},
    {"gw.guard", TEXT, EDGE},
    {"gw.generator", TEXT, MODEL},
    {"gw.dialect", TEXT, MODEL},
    {"gw.invariants", LINES, MODEL},
    {"gw.startElementId", TEXT, MODEL},
    {"gw.predefinedPathEdgeIds", LINES, MODEL},
    {"gw.file", JSON, GW_KEY_OF_FILE},
    {GW_JSON_PROPERTY, JSON, ALL},
};

static const char *key_of(const key_property *property) { return property->name + PREFIX_LENGTH; }

static const key_property *find(const char *key) {
  for (size_t i = 0; i < GW_COUNT(key_properties); i++)
    if (gw_spells(key, strlen(key), key_of(&key_properties[i]))) return &key_properties[i];
  return NULL;
}

bool gw_is_key_property(const char *name) { return strncasecmp(name, "gw.", PREFIX_LENGTH) == 0; }

unsigned gw_key_property_owners(const char *name) {
  const key_property *property = gw_is_key_property(name) ? find(name + PREFIX_LENGTH) : NULL;
  return property ? property->owners : 0;
}

static bool is_array_of_strings(const cJSON *json) {
  for (const cJSON *item = json ? json->child : NULL; item; item = item->next)
    if (!cJSON_IsString(item)) return false;
  return cJSON_IsArray(json);
}

static cJSON *parse_list(gw_arena *arena, const char *text, notation written) {
  gw_error not_json;
  cJSON *list = gw_json_parse(arena, text, strlen(text), &not_json);
  if (is_array_of_strings(list)) return list;
  list = cJSON_CreateArray();
  for (size_t length; *text; text += length + (text[length] != '\0')) {
    length = written == LINES ? strcspn(text, "\n") : strlen(text);
    const char *item = gw_trim(arena, gw_copy_span(arena, text, length));
    if (*item) cJSON_AddItemToArray(list, gw_json_string(item));
  }
  return list;
}

static cJSON *parse(gw_arena *arena, const char *text, notation written, gw_error *err) {
  if (written == TEXT) return gw_json_string(text);
  if (written != JSON) return parse_list(arena, text, written);
  cJSON *json = gw_json_parse(arena, text, strlen(text), err);
  if (!json || cJSON_IsObject(json)) return json;
  gw_error_set(err, GW_INVALID_MODEL, "it must be a JSON object, in { }");
  return NULL;
}

static bool add_key(cJSON *keys, const char *key, cJSON *value, gw_error *err) {
  cJSON *earlier = gw_json_get(keys, key);
  if (!earlier) return gw_json_add(keys, key, value);
  if (!cJSON_IsArray(earlier) || !cJSON_IsArray(value))
    return gw_fail(err, GW_INVALID_MODEL,
                   "a label or another property gives '%.100s' too; keep one", key);
  while (value->child) cJSON_AddItemToArray(earlier, cJSON_DetachItemFromArray(value, 0));
  return true;
}

static bool add_keys(cJSON *keys, cJSON *object, gw_error *err) {
  /* There are few keys, and a limit keeps the search for each in `keys` short. */
  if (cJSON_GetArraySize(object) > (int)GW_COUNT(key_properties))
    return gw_fail(err, GW_INVALID_MODEL, "it has more keys than the format; remove the others");
  while (object->child) {
    cJSON *member = cJSON_DetachItemFromArray(object, 0);
    if (!add_key(keys, member->string, member, err)) return false;
  }
  return true;
}

static bool refuse_name(gw_arena *arena, gw_key_owner owner, gw_error *err) {
  gw_text known = {.arena = arena};
  for (size_t i = 0; i < GW_COUNT(key_properties); i++)
    if (key_properties[i].owners & owner)
      gw_text_add_format(&known, known.length ? ", %s" : "%s", key_properties[i].name);
  return gw_fail(err, GW_INVALID_MODEL, "it means nothing here; use one of %s", known.bytes);
}

static bool read_property(gw_arena *arena, const char *name, const char *text, gw_key_owner owner,
                          cJSON *keys, gw_error *err) {
  const key_property *property = find(name + PREFIX_LENGTH);
  if (!property || !(property->owners & owner)) return refuse_name(arena, owner, err);
  cJSON *value = parse(arena, text, property->notation, err);
  if (!value) return false;
  bool holds_keys = strcmp(property->name, GW_JSON_PROPERTY) == 0 || owner == GW_KEY_OF_FILE;
  return holds_keys ? add_keys(keys, value, err) : add_key(keys, key_of(property), value, err);
}

bool gw_key_property_read(gw_arena *arena, const char *name, const char *text, gw_key_owner owner,
                          cJSON *keys, gw_error *err) {
  return read_property(arena, name, text, owner, keys, err) ||
         gw_fail_at(err, GW_INVALID_MODEL, "property '%.100s'", name);
}

/* XML forbids most of these, and a terminal is shown the others as JSON's escapes. */
static bool is_control(const unsigned char *c) {
  return (*c < ' ' && *c != '\n' && *c != '\t') || *c == 0x7f || (*c == 0xc2 && c[1] < 0xa0);
}

bool gw_survives_xml(const char *text) {
  const char *c = text;
  for (; *c; c++)
    if (is_control((const unsigned char *)c)) return false;
  return c > text && !isspace((unsigned char)*text) && !isspace((unsigned char)c[-1]) &&
         !strstr(text, "\xef\xbf\xbe") && !strstr(text, "\xef\xbf\xbf");
}

/* One item on each line, if that reads back the same. */
static const char *list_text(gw_arena *arena, const cJSON *list, notation written) {
  gw_text lines = {.arena = arena};
  for (const cJSON *item = list->child; item; item = item->next)
    gw_text_add_format(&lines, item == list->child ? "%s" : "\n%s", item->valuestring);
  const char *text = gw_text_string(&lines);
  return gw_survives_xml(text) && cJSON_Compare(parse_list(arena, text, written), list, true)
             ? text
             : gw_json_text(arena, list);
}

bool gw_key_property_write(gw_arena *arena, const cJSON *key, const char **name,
                           const char **text) {
  const key_property *property = find(key->string);
  if (!property || cJSON_IsNull(key)) return false;
  *name = property->name;
  if (cJSON_IsArray(key))
    *text = list_text(arena, key, property->notation);
  else if (cJSON_IsString(key) && property->notation == TEXT)
    *text = key->valuestring;
  else
    *text = gw_json_text(arena, key);
  return gw_survives_xml(*text) && (property->notation == TEXT || !cJSON_IsString(key));
}
