#include "mcp/lines.h"

#include <string.h>

enum { USUAL_CAPACITY = 64 * 1024 }; /* What a pipe holds. */

gw_arena gw_lines_set_aside(gw_lines *lines) {
  gw_arena old = lines->arena;
  size_t left = lines->end - lines->start;
  lines->arena = (gw_arena){0};
  lines->capacity = left < USUAL_CAPACITY ? USUAL_CAPACITY : left;
  lines->bytes =
      memcpy(gw_alloc(&lines->arena, lines->capacity), lines->bytes + lines->start, left);
  lines->searched -= lines->start;
  lines->start = 0;
  lines->end = left;
  return old;
}

/* Moves the unfinished line to the front, and gives back the room that a large one took. */
static void drop_taken_lines(gw_lines *lines) {
  size_t left = lines->end - lines->start;
  if (lines->capacity > USUAL_CAPACITY && left < USUAL_CAPACITY) {
    gw_arena large = gw_lines_set_aside(lines);
    gw_arena_free(&large);
    return;
  }
  memmove(lines->bytes, lines->bytes + lines->start, left);
  lines->start = 0;
  lines->searched = lines->end = left;
}

char *gw_lines_room(gw_lines *lines, size_t *size) {
  if (lines->end == lines->capacity) {
    size_t capacity = lines->capacity ? 2 * lines->capacity : USUAL_CAPACITY;
    if (capacity > lines->limit + USUAL_CAPACITY) capacity = lines->limit + USUAL_CAPACITY;
    lines->bytes = gw_grow(&lines->arena, lines->bytes, lines->capacity, capacity);
    lines->capacity = capacity;
  }
  *size = lines->capacity - lines->end;
  return lines->bytes + lines->end;
}

void gw_lines_received(gw_lines *lines, size_t size) { lines->end += size; }

/* Lets go of the current line as far as `end`, if it is too long. */
static void outline_if_too_long(gw_lines *lines, size_t end) {
  if (!lines->too_long && end - lines->start <= lines->limit) return;
  if (!lines->too_long) lines->outline = (gw_outline){0};
  lines->too_long = true;
  gw_outline_add(&lines->outline, lines->bytes + lines->start, end - lines->start);
  lines->start = end;
}

bool gw_lines_next(gw_lines *lines, gw_line *line) {
  const char *feed = memchr(lines->bytes + lines->searched, '\n', lines->end - lines->searched);
  size_t end = feed ? (size_t)(feed - lines->bytes) : lines->end;
  outline_if_too_long(lines, end);
  if (!feed) {
    lines->searched = end;
    if (lines->start) drop_taken_lines(lines);
    return false;
  }
  *line = (gw_line){.text = lines->bytes + lines->start,
                    .length = end - lines->start,
                    .too_long = lines->too_long ? &lines->outline : NULL};
  lines->too_long = false;
  lines->start = lines->searched = end + 1;
  return true;
}

void gw_lines_free(gw_lines *lines) { gw_arena_free(&lines->arena); }
