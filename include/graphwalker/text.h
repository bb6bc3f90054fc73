/* Text and bytes built piece by piece in an arena, and read back. */
#ifndef GW_TEXT_H
#define GW_TEXT_H
#include <stdbool.h>

#include "graphwalker/arena.h"

/* Start with `{.arena = arena}`. Once anything was added, `bytes` ends with a NUL. */
typedef struct {
  gw_arena *arena;
  char *bytes;
  size_t length, capacity;
} gw_text;

/* Makes room for `size` more bytes and a NUL, and returns where they go. */
char *gw_text_reserve(gw_text *text, size_t size);
void gw_text_add_bytes(gw_text *text, const void *bytes, size_t size);
void gw_text_add(gw_text *text, const char *string);
void gw_text_add_char(gw_text *text, char character);
void gw_text_add_unsigned(gw_text *text, uint64_t number);
void gw_text_add_format(gw_text *text, const char *format, ...) GW_PRINTF(2, 3);
void gw_text_clear(gw_text *text);
const char *gw_text_string(const gw_text *text); /* "" while it is empty. */

/* `string` without the white space around it: the string itself, if it has none at the end. */
const char *gw_trim(gw_arena *arena, const char *string);
/* The greatest length, up to `limit`, that does not end inside a UTF-8 character. */
size_t gw_utf8_prefix(const char *string, size_t limit);
/* Of the first character of `left` bytes, which are at least one; 0 unless RFC 3629 allows it. */
size_t gw_utf8_size(const char *text, size_t left);
/* Whether one letter more, less, other or swapped makes them the same, whatever their case. */
bool gw_is_nearly(const char *a, const char *b);

enum { GW_UUID_SIZE = 16 };
/* Spells random-looking bytes as a UUID of version 4 (RFC 9562). */
const char *gw_uuid_text(gw_arena *arena, const unsigned char bytes[GW_UUID_SIZE]);

/* Stored state is a row of base-128 numbers and counted bytes, the same on every machine. */
typedef struct {
  const unsigned char *bytes;
  size_t size;
  bool damaged; /* A read went past the end. It, and every later one, gave 0 or "". */
} gw_reader;

void gw_pack_number(gw_text *out, uint64_t number);
void gw_pack_bytes(gw_text *out, const void *bytes, size_t size);
void gw_pack_indexes(gw_text *out, gw_indexes indexes);
uint64_t gw_unpack_number(gw_reader *in);
uint32_t gw_unpack_below(gw_reader *in, uint64_t bound); /* Anything else is damage. */
/* Each item takes a byte at least, so damage cannot ask for more memory than the input is worth. */
uint32_t gw_unpack_count(gw_reader *in);
gw_indexes gw_unpack_indexes(gw_reader *in, uint32_t bound, gw_arena *arena);
const char *gw_unpack_bytes(gw_reader *in, size_t *size); /* Points into the input; no NUL. */
#endif
