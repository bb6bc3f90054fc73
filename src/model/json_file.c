/* JSON model files as editors and older tools save them: with a byte order mark, with comments, or
 * with one model and no `models` around it. */
#include <iconv.h>
#include <string.h>

#include "graphwalker/model_json.h"

static bool starts_with(const char *text, size_t length, const char *prefix) {
  return length >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

static bool add_utf16(gw_text *out, const char *bytes, size_t size, gw_error *err) {
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if ((intptr_t)converter == -1)
    return gw_fail(err, GW_INVALID_MODEL, "this system cannot read UTF-16; save the file as UTF-8");
  size_t room = 2 * size;
  char *in = (char *)bytes, *end = gw_text_reserve(out, room);
  bool converted = iconv(converter, &in, &size, &end, &room) != (size_t)-1;
  iconv_close(converter);
  *end = '\0';
  out->length = (size_t)(end - out->bytes);
  return converted ||
         gw_fail(err, GW_INVALID_MODEL, "the file's UTF-16 is damaged; save it again as UTF-8");
}

static bool decode(gw_text *out, const char *bytes, size_t size, gw_error *err) {
  if (starts_with(bytes, size, "\xff\xfe") || starts_with(bytes, size, "\xfe\xff"))
    return add_utf16(out, bytes, size, err);
  size_t mark = starts_with(bytes, size, "\xef\xbb\xbf") ? 3 : 0;
  gw_text_add_bytes(out, bytes + mark, size - mark);
  return true;
}

static char *end_of_string(char *c) {
  for (c++; *(c += strcspn(c, "\"\\")) == '\\' && c[1];) c += 2;
  return *c ? c + 1 : c;
}

/* Spaces take their place, so that lines and columns in messages stay true. */
static void blank_comments(char *c) {
  while (*(c += strcspn(c, "\"/"))) {
    if (*c == '"') {
      c = end_of_string(c);
      continue;
    }
    char *end = c[1] == '/' ? c + strcspn(c, "\r\n") : c[1] == '*' ? strstr(c + 2, "*/") : NULL;
    if (!end) return; /* The parser refuses this slash. */
    if (c[1] == '*') end += 2;
    for (; c < end; c++)
      if (*c != '\n') *c = ' ';
  }
}

static cJSON *as_document(gw_arena *arena, cJSON *json) {
  if (cJSON_GetObjectItem(json, "models") || !cJSON_IsObject(json) ||
      !cJSON_GetObjectItem(json, "vertices"))
    return json;
  gw_arena *before = gw_json_use(arena);
  cJSON *document = cJSON_CreateObject(), *seed = cJSON_DetachItemFromObject(json, "seed");
  if (seed) gw_json_add(document, "seed", seed);
  cJSON_AddItemToArray(gw_json_add(document, "models", cJSON_CreateArray()), json);
  gw_json_use(before);
  return document;
}

cJSON *gw_json_from_file(gw_arena *arena, const char *bytes, size_t size, gw_error *err) {
  gw_text text = {.arena = arena};
  if (!decode(&text, bytes, size, err)) return NULL;
  blank_comments(text.bytes);
  return gw_json_parse(arena, text.bytes, text.length, err);
}

gw_document *gw_document_from_json_text(gw_arena *arena, const char *text, size_t length,
                                        gw_error *err) {
  gw_arena scratch = {0};
  cJSON *json = gw_json_from_file(&scratch, text, length, err);
  if (!json) err->code = GW_INVALID_MODEL;
  gw_document *document =
      json ? gw_document_from_json(arena, as_document(&scratch, json), err) : NULL;
  gw_arena_free(&scratch);
  return document;
}
