/* Cuts a stream into lines. Each byte is searched once, and a line that is too long is not held.
 *
 * Read into gw_lines_room, say how much came with gw_lines_received, then take lines until none is
 * left. A line is valid until the next call of any of these. */
#ifndef GW_LINES_H
#define GW_LINES_H
#include "graphwalker/arena.h"
#include "mcp/outline.h"

/* Start with `{.limit = bytes}`. */
typedef struct {
  size_t limit; /* The longest line, without its line feed. */
  gw_arena arena;
  char *bytes;
  size_t capacity;
  size_t start, searched, end; /* No line feed lies from `start` to `searched`. */
  bool too_long;               /* The current line's earlier bytes went into `outline`. */
  gw_outline outline;
} gw_lines;

typedef struct {
  const char *text;
  size_t length;
  const gw_outline *too_long; /* If not NULL, this is all that is left of the line. */
} gw_line;

char *gw_lines_room(gw_lines *lines, size_t *size); /* At least one byte. */
void gw_lines_received(gw_lines *lines, size_t size);
bool gw_lines_next(gw_lines *lines, gw_line *line);
/* Gives away the memory of the lines taken so far, which stay valid until the caller frees it. */
gw_arena gw_lines_set_aside(gw_lines *lines);
void gw_lines_free(gw_lines *lines);
#endif
