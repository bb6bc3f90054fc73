/* Building, reading and printing trees. Parsing is in json_parse.c. */
#include "graphwalker/json.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Up to here, a double holds every integer. */
static const double largest_exact = 9007199254740992.0;

/* cJSON's allocator takes no context, so the arena has to be found here. */
static gw_arena *current_arena;

static void *allocate(size_t size) { return gw_alloc(current_arena, size); }
static void leave_to_arena(void *memory) { (void)memory; }

gw_arena *gw_json_use(gw_arena *arena) {
  gw_arena *before = current_arena;
  if (!before) cJSON_InitHooks(&(cJSON_Hooks){allocate, leave_to_arena});
  current_arena = arena;
  return before;
}

/* Enough for the printed tree, unless its strings need many escapes. */
static size_t likely_size(const cJSON *json) {
  enum { PUNCTUATION = 8, LONGEST_NUMBER = 26 };
  size_t size = PUNCTUATION + (json->string ? strlen(json->string) : 0);
  if (json->valuestring) return size + strlen(json->valuestring) / 8 * 9 + 8;
  if (!json->child) return size + LONGEST_NUMBER;
  for (const cJSON *child = json->child; child; child = child->next) size += likely_size(child);
  return size;
}

/* Straight into `out`: a buffer that cJSON grew in an arena would leave each size behind. */
void gw_json_print(gw_text *out, const cJSON *json) {
  if (!json) {
    gw_text_add(out, "null");
    return;
  }
  for (size_t room = likely_size(json);; room *= 2) {
    if (room > INT_MAX) gw_out_of_memory();
    char *printed = gw_text_reserve(out, room);
    if (!cJSON_PrintPreallocated((cJSON *)json, printed, (int)room, false)) continue;
    out->length += strlen(printed);
    return;
  }
}

char *gw_json_text(gw_arena *arena, const cJSON *json) {
  gw_text text = {.arena = arena};
  gw_json_print(&text, json);
  return text.bytes;
}

cJSON *gw_json_get(const cJSON *object, const char *name) {
  if (!cJSON_IsObject(object)) return NULL;
  for (cJSON *member = object->child; member; member = member->next)
    if (member->string[0] == name[0] && strcmp(member->string, name) == 0) return member;
  return NULL;
}

static const char *number_text(const cJSON *json) {
  if (!cJSON_IsRaw(json)) return NULL;
  const char *text = json->valuestring;
  return *text == '-' || isdigit((unsigned char)*text) ? text : NULL;
}

static bool is_whole(double number) {
  return fabs(number) <= largest_exact && number == trunc(number);
}

static bool read_whole(const cJSON *json, bool *negative, uint64_t *magnitude) {
  if (cJSON_IsNumber(json) && is_whole(json->valuedouble)) {
    *negative = json->valuedouble < 0;
    *magnitude = (uint64_t)fabs(json->valuedouble);
    return true;
  }
  const char *text = number_text(json);
  if (!text) return false;
  char *end;
  errno = 0;
  *magnitude = strtoull(text + (*text == '-'), &end, 10);
  *negative = *text == '-' && *magnitude;
  return !errno && !*end;
}

bool gw_json_to_unsigned(const cJSON *json, uint64_t *number) {
  bool negative;
  uint64_t magnitude;
  if (!read_whole(json, &negative, &magnitude) || negative) return false;
  *number = magnitude;
  return true;
}

bool gw_json_to_integer(const cJSON *json, int64_t *number) {
  bool negative;
  uint64_t magnitude;
  if (!read_whole(json, &negative, &magnitude) || magnitude - negative > INT64_MAX) return false;
  *number = negative ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
  return true;
}

bool gw_json_to_double(const cJSON *json, double *number) {
  const char *text = number_text(json);
  if (!text && !cJSON_IsNumber(json)) return false;
  double value = text ? strtod(text, NULL) : json->valuedouble;
  if (!isfinite(value)) return false;
  *number = value;
  return true;
}

/* Not cJSON's constructors, which copy the text. */
static cJSON *new_node(int type, const char *text) {
  cJSON *node = gw_alloc(current_arena, sizeof *node);
  *node = (cJSON){.type = text ? type : cJSON_NULL, .valuestring = (char *)text};
  return node;
}

cJSON *gw_json_string(const char *string) { return new_node(cJSON_String, string); }

cJSON *gw_json_raw(const char *json_text) { return new_node(cJSON_Raw, json_text); }

cJSON *gw_json_strings(gw_strings strings) {
  cJSON *array = cJSON_CreateArray();
  for (uint32_t i = 0; i < strings.count; i++)
    cJSON_AddItemToArray(array, gw_json_string(strings.items[i]));
  return array;
}

/* Numbers are made as text: cJSON would print each with sprintf and read it back with sscanf. */
static cJSON *new_whole(bool negative, uint64_t magnitude, const char *suffix) {
  gw_text text = {.arena = current_arena};
  if (negative) gw_text_add_char(&text, '-');
  gw_text_add_unsigned(&text, magnitude);
  gw_text_add(&text, suffix);
  cJSON *node = gw_json_raw(text.bytes);
  node->valuedouble = negative ? -(double)magnitude : (double)magnitude;
  return node;
}

cJSON *gw_json_unsigned(uint64_t number) { return new_whole(false, number, ""); }

cJSON *gw_json_integer(int64_t number) {
  return new_whole(number < 0, number < 0 ? -(uint64_t)number : (uint64_t)number, "");
}

cJSON *gw_json_double(double number) {
  if (!isfinite(number)) return gw_json_raw(NULL);
  if (is_whole(number)) return new_whole(signbit(number), (uint64_t)fabs(number), ".0");
  char text[32];
  /* %g drops trailing zeros, so DBL_DIG digits give every form that is shorter, too. */
  for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, number);
    if (strtod(text, NULL) == number) break;
  }
  cJSON *node = gw_json_raw(strpbrk(text, ".e") ? gw_copy_text(current_arena, text)
                                                : gw_format(current_arena, "%s.0", text));
  node->valuedouble = number;
  return node;
}

cJSON *gw_json_add(cJSON *object, const char *name, cJSON *member) {
  cJSON_AddItemToObjectCS(object, name, member);
  return member;
}
