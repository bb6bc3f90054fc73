/* The outline of a message: its top level, with every nested value left empty.
 *
 * A client waits for the reply that has its request's id, and may send the id last. The outline
 * keeps the id of a message that is too large to hold or cannot be parsed, in constant memory. */
#ifndef GW_OUTLINE_H
#define GW_OUTLINE_H
#include <stdbool.h>
#include <stddef.h>

/* Zeroed, it is empty. What does not fit in `text` is dropped. */
typedef struct {
  char text[1024];
  size_t length, depth;
  bool in_string, escaped;
} gw_outline;

void gw_outline_add(gw_outline *outline, const char *bytes, size_t size); /* The next piece. */
#endif
