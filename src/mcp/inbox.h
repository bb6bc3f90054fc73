/* The client's messages, in the order of their coming. While one is being answered, those after it
 * can be looked at; each is then either dealt with at once, or deferred to its turn. */
#ifndef GW_INBOX_H
#define GW_INBOX_H
#include "mcp/lines.h"

/* Equal request ids have equal keys. */
typedef uint64_t gw_request_key;

/* Start with `{.lines.limit = bytes}`, and feed `lines` as lines.h says. */
typedef struct {
  gw_lines lines;
  struct gw_deferred *first, *last;
  size_t deferred_count, deferred_bytes;
  gw_arena answering; /* Holds the line of gw_inbox_next, unless `lines` still does. */
  bool in_lines;
} gw_inbox;

/* The line is valid until the next call of this function. */
bool gw_inbox_next(gw_inbox *inbox, gw_line *line);

/* The first line that has not been seen yet. It is valid until the next call of any of these. */
bool gw_inbox_look_ahead(gw_inbox *inbox, gw_line *line);
/* `cancels` is NULL unless the line cancels that request. */
void gw_inbox_defer(gw_inbox *inbox, const gw_line *line, const gw_request_key *cancels);
/* False while so much is deferred that the client had better wait. */
bool gw_inbox_has_room(const gw_inbox *inbox);
/* Whether a deferred line cancels that request. */
bool gw_inbox_cancels(const gw_inbox *inbox, gw_request_key request);

void gw_inbox_free(gw_inbox *inbox);
#endif
