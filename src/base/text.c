#include "graphwalker/text.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>
#include <strings.h>

char *gw_text_reserve(gw_text *text, size_t size) {
  if (size >= text->capacity - text->length) {
    size_t capacity = text->length + size + 1;
    if (capacity < 2 * text->capacity) capacity = 2 * text->capacity;
    if (capacity < 64) capacity = 64;
    text->bytes = gw_grow(text->arena, text->bytes, text->capacity, capacity);
    text->capacity = capacity;
    text->bytes[text->length] = '\0';
  }
  return text->bytes + text->length;
}

void gw_text_add_bytes(gw_text *text, const void *bytes, size_t size) {
  char *end = gw_text_reserve(text, size);
  if (size) memcpy(end, bytes, size);
  end[size] = '\0';
  text->length += size;
}

void gw_text_add(gw_text *text, const char *string) {
  gw_text_add_bytes(text, string, strlen(string));
}

void gw_text_add_char(gw_text *text, char character) { gw_text_add_bytes(text, &character, 1); }

void gw_text_add_unsigned(gw_text *text, uint64_t number) {
  char digits[20];
  size_t first = sizeof digits;
  do {
    digits[--first] = (char)('0' + number % 10);
    number /= 10;
  } while (number);
  gw_text_add_bytes(text, digits + first, sizeof digits - first);
}

void gw_text_add_format(gw_text *text, const char *format, ...) {
  gw_arena scratch = {0};
  va_list arguments;
  va_start(arguments, format);
  gw_text_add(text, gw_vformat(&scratch, format, arguments));
  va_end(arguments);
  gw_arena_free(&scratch);
}

void gw_text_clear(gw_text *text) {
  text->length = 0;
  if (text->bytes) text->bytes[0] = '\0';
}

const char *gw_text_string(const gw_text *text) { return text->bytes ? text->bytes : ""; }

const char *gw_trim(gw_arena *arena, const char *string) {
  while (isspace((unsigned char)*string)) string++;
  size_t length = strlen(string);
  while (length && isspace((unsigned char)string[length - 1])) length--;
  return string[length] ? gw_copy_span(arena, string, length) : string;
}

size_t gw_utf8_prefix(const char *string, size_t limit) {
  size_t length = strnlen(string, limit);
  while (length && ((unsigned char)string[length] & 0xc0) == 0x80) length--;
  return length;
}

size_t gw_utf8_size(const char *text, size_t left) {
  const unsigned char *bytes = (const unsigned char *)text;
  if (bytes[0] < 0x80) return 1;
  static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  size_t size = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
  if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || size > left) return 0;
  uint32_t code = bytes[0] & (0x7fU >> size);
  for (size_t i = 1; i < size; i++) {
    if ((bytes[i] & 0xc0) != 0x80) return 0;
    code = code << 6 | (bytes[i] & 0x3fU);
  }
  bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return code >= least[size] && code <= 0x10ffff && !surrogate ? size : 0;
}

bool gw_is_nearly(const char *a, const char *b) {
  enum { SHORTEST = 4 }; /* Shorter names are all near each other. */
  if (strlen(a) < strlen(b)) return gw_is_nearly(b, a);
  size_t length = strlen(a);
  for (; *b && !strncasecmp(a, b, 1); a++) b++;
  if (!*a || length < SHORTEST) return !*a;
  return !strcasecmp(a + 1, b) || (*b && !strcasecmp(a + 1, b + 1)) ||
         (*b && b[1] && !strncasecmp(a, b + 1, 1) && !strncasecmp(a + 1, b, 1) &&
          !strcasecmp(a + 2, b + 2));
}

const char *gw_uuid_text(gw_arena *arena, const unsigned char bytes[GW_UUID_SIZE]) {
  char hex[2 * GW_UUID_SIZE + 1];
  sodium_bin2hex(hex, sizeof hex, bytes, GW_UUID_SIZE);
  hex[12] = '4';                         /* The version, */
  hex[16] = "89ab"[(bytes[8] >> 4) & 3]; /* and the variant. */
  return gw_format(arena, "%.8s-%.4s-%.4s-%.4s-%s", hex, hex + 8, hex + 12, hex + 16, hex + 20);
}

void gw_pack_number(gw_text *out, uint64_t number) {
  unsigned char *first = (unsigned char *)gw_text_reserve(out, 10), *next = first;
  for (; number >= 0x80; number >>= 7) *next++ = (unsigned char)(number | 0x80);
  *next++ = (unsigned char)number;
  *next = '\0';
  out->length += (size_t)(next - first);
}

void gw_pack_bytes(gw_text *out, const void *bytes, size_t size) {
  gw_pack_number(out, size);
  gw_text_add_bytes(out, bytes, size);
}

void gw_pack_indexes(gw_text *out, gw_indexes indexes) {
  gw_pack_number(out, indexes.count);
  for (uint32_t i = 0; i < indexes.count; i++) gw_pack_number(out, indexes.items[i]);
}

static uint32_t give_up(gw_reader *in) {
  in->damaged = true;
  in->size = 0;
  return 0;
}

uint64_t gw_unpack_number(gw_reader *in) {
  uint64_t number = 0;
  for (unsigned shift = 0; in->size && shift < 64; shift += 7) {
    unsigned char byte = *in->bytes++;
    in->size--;
    number |= (uint64_t)(byte & 0x7f) << shift;
    if (byte < 0x80) return number;
  }
  return give_up(in);
}

uint32_t gw_unpack_below(gw_reader *in, uint64_t bound) {
  uint64_t number = gw_unpack_number(in);
  return number < bound && number <= UINT32_MAX ? (uint32_t)number : give_up(in);
}

uint32_t gw_unpack_count(gw_reader *in) { return gw_unpack_below(in, in->size); }

gw_indexes gw_unpack_indexes(gw_reader *in, uint32_t bound, gw_arena *arena) {
  uint32_t count = gw_unpack_count(in);
  gw_indexes indexes = {GW_NEW(arena, uint32_t, count), count, 0};
  for (uint32_t i = 0; i < count; i++) indexes.items[i] = gw_unpack_below(in, bound);
  return indexes;
}

const char *gw_unpack_bytes(gw_reader *in, size_t *size) {
  uint64_t claimed = gw_unpack_number(in);
  *size = claimed <= in->size ? (size_t)claimed : give_up(in);
  if (!*size) return "";
  in->bytes += *size;
  in->size -= *size;
  return (const char *)in->bytes - *size;
}
