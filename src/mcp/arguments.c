/* Checking a tool's arguments against its rows, and reading them afterwards. */
#include <string.h>

#include "mcp/conversion.h"
#include "mcp/rows.h"

enum { MOST_UNKNOWN_NAMES = 8, LONGEST_QUOTE = 60 };

/* Where a value is. A chain on the stack, so that only a message pays for the text. */
typedef struct place {
  const struct place *parent;
  const char *name; /* NULL for an item of an array. */
  uint32_t index;
} place;

static void add_place(gw_text *text, const place *at) {
  if (at->parent) add_place(text, at->parent);
  if (!at->name)
    gw_text_add_format(text, "[%u]", at->index);
  else
    gw_text_add_format(text, "%s%.*s", at->parent ? "." : "",
                       (int)gw_utf8_prefix(at->name, LONGEST_QUOTE), at->name);
}

static const char *place_text(gw_arena *arena, const place *at) {
  gw_text text = {.arena = arena};
  add_place(&text, at);
  return text.bytes;
}

static const char *expected_text(gw_arena *arena, const gw_field *row) {
  static const char *const names[] = {[GW_FIELD_STRING] = "a string",
                                      [GW_FIELD_U64] = "an integer from 0 to 18446744073709551615",
                                      [GW_FIELD_I32] = "an integer from -2147483648 to 2147483647",
                                      [GW_FIELD_NUMBER] = "a number",
                                      [GW_FIELD_BOOL] = "true or false",
                                      [GW_FIELD_STRINGS] = "an array of strings",
                                      [GW_FIELD_OBJECT] = "an object",
                                      [GW_FIELD_MODEL] = "an object",
                                      [GW_FIELD_ANY] = "a value",
                                      [GW_FIELD_OBJECTS] = "an array of objects"};
  if (row->or_string)
    return gw_row_is_array(row) ? "an array of ids" : "an id, or an object with one";
  if (!row->choices) return names[row->type];
  gw_text text = {.arena = arena};
  for (const char *const *choice = row->choices; *choice; choice++)
    gw_text_add_format(&text, "%s\"%s\"", text.length ? ", " : "one of ", *choice);
  return text.bytes;
}

static const char *found_text(gw_arena *arena, const cJSON *value) {
  if (cJSON_IsArray(value)) return "an array";
  if (cJSON_IsObject(value)) return "an object";
  if (cJSON_IsString(value) && strlen(value->valuestring) > LONGEST_QUOTE) return "a string";
  return gw_json_text(arena, value);
}

static bool check_members(gw_arena *arena, const gw_field *rows, const cJSON *object,
                          const place *parent, gw_error *err);

static bool check_value(gw_arena *arena, const gw_field *row, const cJSON *value, const place *at,
                        gw_error *err) {
  if (row->or_string && row->type == GW_FIELD_OBJECT && cJSON_IsString(value)) return true;
  if (!gw_row_admits(row, value))
    return gw_fail(err, GW_INVALID_INPUT, "argument '%s' must be %s, not %s", place_text(arena, at),
                   expected_text(arena, row), found_text(arena, value));
  if (!gw_row_is_array(row)) return check_members(arena, row->fields, value, at, err);
  gw_field item_row = gw_row_of_items(row);
  place item_at = {.parent = at};
  for (const cJSON *item = value->child; item; item = item->next, item_at.index++)
    if (!check_value(arena, &item_row, item, &item_at, err)) return false;
  return true;
}

static bool check_members(gw_arena *arena, const gw_field *rows, const cJSON *object,
                          const place *parent, gw_error *err) {
  for (const gw_field *row = rows; row && row->name; row++) {
    if (row->type == GW_FIELD_GROUP) {
      if (!check_members(arena, row->fields, object, parent, err)) return false;
      continue;
    }
    const cJSON *value = gw_json_get(object, row->name);
    place at = {.parent = parent, .name = row->name};
    if (!value && gw_row_is_required(row))
      return gw_fail(err, GW_INVALID_INPUT, "argument '%s' is missing; give %s",
                     place_text(arena, &at), expected_text(arena, row));
    if (!value || (cJSON_IsNull(value) && gw_row_is_nullable(row))) continue;
    if (!check_value(arena, row, value, &at, err)) return false;
  }
  return true;
}

static void add_names(gw_text *text, const gw_field *rows) {
  for (const gw_field *row = rows; row && row->name; row++)
    if (row->type == GW_FIELD_GROUP)
      add_names(text, row->fields);
    else
      gw_text_add_format(text, "%s%s", text->length ? ", " : "", row->name);
}

/* The model format's sourceVertexId is near to source_vertex_id. */
static const char *without_underscores(gw_arena *arena, const char *name) {
  char *letters = gw_copy_span(arena, name, gw_utf8_prefix(name, LONGEST_QUOTE)), *end = letters;
  for (const char *c = letters; *c; c++)
    if (*c != '_') *end++ = *c;
  *end = '\0';
  return letters;
}

static const char *find_near(gw_arena *arena, const gw_field *rows, const char *name) {
  const char *near = NULL;
  for (const gw_field *row = rows; row && row->name && !near; row++) {
    if (row->type == GW_FIELD_GROUP)
      near = find_near(arena, row->fields, name);
    else if (gw_is_nearly(name, without_underscores(arena, row->name)))
      near = row->name;
  }
  return near;
}

static void warn_of_unknown(gw_call *call, const gw_field *rows, const place *at) {
  gw_strings *named = &call->unknown_names;
  for (uint32_t i = 0; i < named->count; i++)
    if (named->count > MOST_UNKNOWN_NAMES || strcmp(named->items[i], at->name) == 0) return;
  GW_PUSH(call->arena, named, at->name);
  if (named->count > MOST_UNKNOWN_NAMES) {
    gw_call_warn(call, "more unknown arguments were ignored");
    return;
  }
  gw_text known = {.arena = call->arena};
  add_names(&known, rows);
  gw_call_warn(call, "unknown argument '%s' was ignored; known arguments: %s",
               place_text(call->arena, at), known.length ? known.bytes : "none");
}

static bool check_names(gw_call *call, const gw_field *rows, const cJSON *args, const place *parent,
                        gw_error *err) {
  for (const cJSON *member = args->child; member; member = member->next) {
    if (gw_rows_find(rows, member->string)) continue;
    const place at = {.parent = parent, .name = member->string};
    const char *meant =
        call->refuses_misspellings
            ? find_near(call->arena, rows, without_underscores(call->arena, at.name))
            : NULL;
    if (meant)
      return gw_fail(err, GW_INVALID_INPUT, "there is no argument '%s'; did you mean '%s'?",
                     place_text(call->arena, &at), meant);
    warn_of_unknown(call, rows, &at);
  }
  return true;
}

bool gw_args_check(gw_call *call, const gw_field *rows, const cJSON *args, const char *within,
                   gw_error *err) {
  const place root = {.name = within}, *parent = within ? &root : NULL;
  return check_names(call, rows, args, parent, err) &&
         check_members(call->arena, rows, args, parent, err);
}

bool gw_args_accept(gw_call *call, const gw_field *rows, cJSON *args, const char *within,
                    gw_error *err) {
  if (gw_args_convert(call->arena, rows, args, err))
    return gw_args_check(call, rows, args, within, err);
  return within && gw_fail_at(err, err->code, "%s", within);
}

void gw_call_warn(gw_call *call, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  GW_PUSH(call->arena, &call->warnings, gw_vformat(call->arena, format, arguments));
  va_end(arguments);
}

const cJSON *gw_arg(const cJSON *args, const char *name) {
  const cJSON *value = gw_json_get(args, name);
  return cJSON_IsNull(value) ? NULL : value;
}

const char *gw_arg_string(const cJSON *args, const char *name) {
  return cJSON_GetStringValue(gw_json_get(args, name));
}

gw_strings gw_arg_strings(gw_arena *arena, const cJSON *args, const char *name) {
  gw_strings strings = {0};
  const cJSON *array = gw_arg(args, name);
  for (const cJSON *item = array ? array->child : NULL; item; item = item->next)
    GW_PUSH(arena, &strings, item->valuestring);
  return strings;
}

uint64_t gw_arg_u64(const cJSON *args, const char *name, uint64_t otherwise) {
  uint64_t number;
  return gw_json_to_unsigned(gw_json_get(args, name), &number) ? number : otherwise;
}

int32_t gw_arg_i32(const cJSON *args, const char *name, int32_t otherwise) {
  int64_t number;
  return gw_json_to_integer(gw_json_get(args, name), &number) ? (int32_t)number : otherwise;
}

double gw_arg_number(const cJSON *args, const char *name, double otherwise) {
  double number;
  return gw_json_to_double(gw_json_get(args, name), &number) ? number : otherwise;
}

bool gw_arg_bool(const cJSON *args, const char *name, bool otherwise) {
  const cJSON *value = gw_arg(args, name);
  return value ? cJSON_IsTrue(value) : otherwise;
}

unsigned gw_arg_choice(const cJSON *args, const char *name, const char *const *choices,
                       unsigned otherwise) {
  const char *chosen = gw_arg_string(args, name);
  return chosen ? gw_choice_index(choices, chosen) : otherwise;
}

bool gw_arg_patches(const cJSON *args, const char *name) { return gw_json_get(args, name) != NULL; }
