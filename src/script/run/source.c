#include "script/run/source.h"

#include "script/run/unicode.h"

void gw_source_fail(gw_script_source *source, uint32_t offset, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  gw_error_set(source->err, GW_INVALID_DATA, "%s", gw_vformat(source->scratch, format, arguments));
  va_end(arguments);
  gw_source_place(source->err, source->text, offset);
  longjmp(source->on_error, 1);
}

void gw_source_place(gw_error *err, const char *text, uint32_t offset) {
  uint32_t line = 1, line_start = 0;
  for (uint32_t i = 0; i < offset; i++) {
    if (text[i] != '\n') continue;
    line++;
    line_start = i + 1;
  }
  gw_error_place(err, GW_INVALID_DATA, "line %u, column %u", line,
                 gw_unicode_count(text + line_start, offset - line_start) + 1);
}

int gw_source_quoted_length(const char *text, gw_extent span) {
  enum { LONGEST = 60 };
  uint32_t length = span.end - span.start;
  return (int)gw_utf8_prefix(text + span.start, length < LONGEST ? length : LONGEST);
}
