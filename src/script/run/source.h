/* A script while it is being compiled. The first error ends the whole compilation, which has
 * nothing to undo because its memory is in arenas. */
#ifndef GW_SOURCE_H
#define GW_SOURCE_H
#include <setjmp.h>

#include "graphwalker/dialect.h"
#include "graphwalker/error.h"

typedef struct {
  uint32_t start, end;
} gw_extent;

typedef struct {
  const char *text;
  gw_dialect dialect;
  gw_arena *scratch; /* For tokens and syntax. */
  gw_error *err;
  jmp_buf on_error;
} gw_script_source;

_Noreturn void gw_source_fail(gw_script_source *source, uint32_t offset, const char *format, ...)
    GW_PRINTF(3, 4);
/* Puts the line and column of `offset` before the message. */
void gw_source_place(gw_error *err, const char *text, uint32_t offset);
/* The arguments for "%.*s" that show a span, cut if it is long. */
#define GW_QUOTE(text, span) gw_source_quoted_length(text, span), (text) + (span).start
int gw_source_quoted_length(const char *text, gw_extent span);
#endif
