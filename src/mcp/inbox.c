#include "mcp/inbox.h"

enum { MOST_DEFERRED = 1000 }; /* Each call that begins searches them all. */

typedef struct gw_deferred {
  gw_arena arena; /* Holds this and its line. */
  struct gw_deferred *next;
  gw_line line;
  bool is_cancellation;
  gw_request_key cancelled;
} deferred;

bool gw_inbox_next(gw_inbox *inbox, gw_line *line) {
  gw_arena_free(&inbox->answering);
  const deferred *first = inbox->first;
  inbox->in_lines = !first;
  if (!first) return inbox->lines.bytes && gw_lines_next(&inbox->lines, line);
  inbox->first = first->next;
  inbox->deferred_count--;
  inbox->deferred_bytes -= first->line.length;
  inbox->answering = first->arena;
  *line = first->line;
  return true;
}

bool gw_inbox_look_ahead(gw_inbox *inbox, gw_line *line) {
  if (inbox->in_lines && inbox->lines.bytes) inbox->answering = gw_lines_set_aside(&inbox->lines);
  inbox->in_lines = false;
  return inbox->lines.bytes && gw_lines_next(&inbox->lines, line);
}

void gw_inbox_defer(gw_inbox *inbox, const gw_line *line, const gw_request_key *cancels) {
  gw_arena arena = {0};
  deferred *added = GW_NEW(&arena, deferred, 1);
  added->line = (gw_line){gw_copy(&arena, line->text, line->length), line->length, NULL};
  if (line->too_long) added->line.too_long = gw_copy(&arena, line->too_long, sizeof(gw_outline));
  added->is_cancellation = cancels != NULL;
  added->cancelled = cancels ? *cancels : 0;
  added->arena = arena;
  *(inbox->first ? &inbox->last->next : &inbox->first) = added;
  inbox->last = added;
  inbox->deferred_count++;
  inbox->deferred_bytes += line->length;
}

bool gw_inbox_has_room(const gw_inbox *inbox) {
  return inbox->deferred_count < MOST_DEFERRED && inbox->deferred_bytes < inbox->lines.limit;
}

bool gw_inbox_cancels(const gw_inbox *inbox, gw_request_key request) {
  for (const deferred *each = inbox->first; each; each = each->next)
    if (each->is_cancellation && each->cancelled == request) return true;
  return false;
}

void gw_inbox_free(gw_inbox *inbox) {
  for (gw_line line; inbox->first;) gw_inbox_next(inbox, &line);
  gw_arena_free(&inbox->answering);
  gw_lines_free(&inbox->lines);
}
