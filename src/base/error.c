#include "graphwalker/error.h"

#include <stdio.h>
#include <string.h>

#include "graphwalker/text.h"

#define CODE_NAME(constant, name) name,

const char *gw_code_name(gw_code code) {
  static const char *const names[] = {GW_CODES(CODE_NAME)};
  return names[code];
}

/* Formats with room to spare, so that a message that is too long is cut between characters. */
GW_PRINTF(4, 0)
static void write_message(gw_error *err, gw_code code, bool is_place, const char *format,
                          va_list arguments) {
  char whole[sizeof err->message + 8];
  vsnprintf(whole, sizeof whole, format, arguments);
  if (is_place) {
    /* A huge name in the place must not push the cause out. */
    size_t place = gw_utf8_prefix(whole, sizeof err->message / 2);
    snprintf(whole + place, sizeof whole - place, ": %s", err->message);
  }
  size_t length = gw_utf8_prefix(whole, sizeof err->message - 1);
  memcpy(err->message, whole, length);
  err->message[length] = '\0';
  err->code = code;
}

void gw_error_set(gw_error *err, gw_code code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  write_message(err, code, false, format, arguments);
  va_end(arguments);
}

void gw_error_place(gw_error *err, gw_code code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  write_message(err, code, true, format, arguments);
  va_end(arguments);
}
