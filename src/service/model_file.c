#include "service/model_file.h"

#include <string.h>
#include <strings.h>

#include "graphwalker/file.h"
#include "graphwalker/graphml.h"
#include "graphwalker/model_json.h"

static bool has_extension(const char *path, const char *wanted) {
  const char *extension = strrchr(path, '.');
  return extension && strcasecmp(extension, wanted) == 0;
}

bool gw_is_drawing(const char *path) {
  return has_extension(path, ".graphml") || has_extension(path, ".xml");
}

/* Of a file that could not be read, so only the message is at stake. */
static bool looks_like_dot(const char *path, const char *text) {
  static const char *const openings[] = {"digraph", "graph", "strict"};
  text += strspn(text, "\xEF\xBB\xBF \t\r\n");
  for (size_t i = 0; i < GW_COUNT(openings); i++) {
    size_t length = strlen(openings[i]);
    if (strncasecmp(text, openings[i], length) == 0 && strspn(text + length, " \t\r\n{\""))
      return true;
  }
  return has_extension(path, ".dot") || has_extension(path, ".gv");
}

static gw_document *parse(gw_arena *arena, const char *path, const gw_text *bytes,
                          gw_strings *warnings, gw_error *err) {
  if (gw_is_drawing(path)) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    name = gw_copy_span(arena, name, (size_t)(strrchr(name, '.') - name));
    gw_graphml graphml = {bytes->bytes, bytes->length, name, false};
    return gw_document_from_graphml(arena, &graphml, warnings, err);
  }
  gw_document *document = gw_document_from_json_text(arena, bytes->bytes, bytes->length, err);
  if (!document && !has_extension(path, ".json"))
    gw_error_place(err, err->code, "read as JSON, since its name does not end in .graphml");
  return document;
}

gw_document *gw_model_file_read(gw_arena *arena, FILE *file, const char *path, gw_strings *warnings,
                                gw_error *err) {
  gw_arena scratch = {0};
  gw_text bytes = {.arena = &scratch};
  gw_strings left_out = {0};
  bool is_read = gw_stream_read(file, &bytes, err);
  gw_document *document = is_read ? parse(arena, path, &bytes, &left_out, err) : NULL;
  if (is_read && !document && looks_like_dot(path, bytes.bytes))
    gw_error_set(err, GW_INVALID_INPUT,
                 "it is Graphviz DOT, which is written but not read; give the model as JSON or "
                 "GraphML");
  gw_arena_free(&scratch);
  if (!document) gw_error_place(err, GW_INVALID_INPUT, "%s", path);
  for (uint32_t i = 0; document && i < left_out.count; i++)
    GW_PUSH(arena, warnings, gw_format(arena, "%s: %s", path, left_out.items[i]));
  return document;
}
