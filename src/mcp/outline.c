#include "mcp/outline.h"

void gw_outline_add(gw_outline *outline, const char *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) {
    char c = bytes[i];
    bool structural = !outline->in_string;
    if (c == '"' && !outline->escaped) outline->in_string = !outline->in_string;
    outline->escaped = outline->in_string && c == '\\' && !outline->escaped;
    if (structural && (c == '}' || c == ']') && outline->depth) outline->depth--;
    if (outline->depth <= 1 && outline->length < sizeof outline->text)
      outline->text[outline->length++] = c;
    if (structural && (c == '{' || c == '[')) outline->depth++;
  }
}
