/* Nothing here knows what a label can hold: a field is added, and stays if the parser gives it
 * back.
 */
#include "model/graphml/label_write.h"

#include <string.h>

#include "graphwalker/model_json.h"
#include "model/graphml/key_properties.h"
#include "model/graphml/label.h"

/* In the order of a label. The actions are last, since a script runs on over what follows it. */
static const struct {
  const char *key, *before, *between, *after;
} fields[] = {
    {"name", "", "", ""},
    {"sharedState", "SHARED: ", ", ", ""},
    {"guard", "[", "", "]"},
    {"weight", "weight=", "", ""},
    {"dependency", "dependency=", "", ""},
    {"requirements", "REQTAG: ", ", ", ""},
    {"actions", "/ ", "\n/ ", ""},
};

static const char *with_field(gw_arena *arena, const char *label, size_t field,
                              const cJSON *value) {
  gw_text text = {.arena = arena};
  gw_text_add_format(&text, *label ? "%s\n%s" : "%s%s", label, fields[field].before);
  bool is_list = cJSON_IsArray(value);
  for (const cJSON *item = is_list ? value->child : value; item;
       item = is_list ? item->next : NULL) {
    gw_text_add(&text, cJSON_IsString(item) ? item->valuestring : gw_json_text(arena, item));
    gw_text_add(&text, is_list && item->next ? fields[field].between : fields[field].after);
  }
  return text.bytes;
}

/* Whether the label says what `wanted` does, which has some of the keys of `fields`. */
static bool reads_back(gw_arena *arena, const char *text, gw_kind kind, const cJSON *wanted) {
  gw_label label;
  gw_error not_a_label;
  if (!gw_survives_xml(text) || !gw_label_parse(arena, text, kind, &label, &not_a_label) ||
      label.is_start || label.init || label.element.blocked)
    return false;
  const cJSON *found = gw_element_to_json(&label.element, kind);
  for (size_t f = 0; f < GW_COUNT(fields); f++) {
    const cJSON *one = gw_json_get(found, fields[f].key),
                *other = gw_json_get(wanted, fields[f].key);
    if (one != other && !cJSON_Compare(one, other, true)) return false;
  }
  return true;
}

const char *gw_label_write(gw_arena *arena, gw_kind kind, cJSON *keys, bool blocked) {
  const char *label = "";
  cJSON *written = cJSON_CreateObject();
  for (size_t f = 0; f < GW_COUNT(fields); f++) {
    cJSON *value = cJSON_DetachItemFromObjectCaseSensitive(keys, fields[f].key);
    if (!value) continue;
    const char *longer = with_field(arena, label, f, gw_json_add(written, fields[f].key, value));
    if (reads_back(arena, longer, kind, written))
      label = longer;
    else
      gw_json_add(keys, fields[f].key, cJSON_DetachItemViaPointer(written, value));
  }
  /* A name that no label can hold is still shown, as a comment. */
  const char *name = cJSON_GetStringValue(gw_json_get(keys, "name"));
  if (name && gw_survives_xml(name) && !strstr(name, "*/"))
    label = gw_format(arena, "/* %s */\n%s", name, label);
  return blocked ? gw_format(arena, "BLOCKED\n%s", label) : label;
}
