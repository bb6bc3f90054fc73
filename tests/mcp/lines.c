/* Cutting a stream into lines, however it arrives. */
#include "mcp/lines.h"

#include <stdlib.h>
#include <string.h>

#include "graphwalker/text.h"
#include "support/test.h"

enum { LIMIT = 200000, LINES = 40 };

static size_t random_size(unsigned *seed, size_t below) {
  size_t size = (size_t)rand_r(seed) % below;
  return size >> rand_r(seed) % 4 * 5;
}

static void check_line(const gw_line *line, size_t length, char letter) {
  CHECK_NUMBER(line->too_long != NULL, length > LIMIT);
  if (line->too_long) {
    CHECK_NUMBER(line->too_long->text[0], letter);
    return;
  }
  char *expected = memset(gw_alloc(test_arena, length + 1), letter, length);
  CHECK(line->length == length && memcmp(line->text, expected, length) == 0);
}

static void check_stream(unsigned seed) {
  gw_text stream = {.arena = test_arena};
  size_t lengths[LINES];
  for (int i = 0; i < LINES; i++) {
    lengths[i] = i % 8 == 0 ? LIMIT + (size_t)i / 8 % 2 : random_size(&seed, (size_t)3 * LIMIT);
    memset(gw_text_reserve(&stream, lengths[i]), '0' + i, lengths[i]);
    stream.length += lengths[i];
    gw_text_add_char(&stream, '\n');
  }
  gw_lines lines = {.limit = LIMIT};
  size_t taken = 0, usual_capacity = 0;
  for (size_t at = 0, size; at < stream.length; at += size) {
    char *room = gw_lines_room(&lines, &size);
    if (!at) usual_capacity = lines.capacity;
    CHECK(lines.capacity <= LIMIT + usual_capacity);
    size = 1 + random_size(&seed, size < stream.length - at ? size : stream.length - at);
    memcpy(room, stream.bytes + at, size);
    gw_lines_received(&lines, size);
    for (gw_line line; taken < LINES + 1 && gw_lines_next(&lines, &line); taken++)
      if (taken < LINES) check_line(&line, lengths[taken], (char)('0' + taken));
  }
  CHECK_NUMBER(taken, LINES);
  CHECK_NUMBER(lines.arena.used, usual_capacity);
  gw_lines_free(&lines);
}

TEST(lines_come_out_whole_in_bounded_memory_that_is_given_back) {
  for (unsigned seed = 1; seed <= test_rounds(5, 50); seed++) check_stream(seed);
}
