/* Users' text, made safe for each format. Every function takes any bytes and gives valid UTF-8 that
 * a reader of the format shows as that text, but for what gw_printable changes. */
#ifndef GW_ESCAPE_H
#define GW_ESCAPE_H
#include "graphwalker/text.h"

/* Line breaks become "\n" and tabs spaces. Other control characters become their pictures (␛), and
 * what XML cannot hold becomes U+FFFD. */
const char *gw_printable(gw_arena *arena, const char *text);
/* At most about `limit` bytes of `text`, with "…" if some were left out. */
const char *gw_shorten(gw_arena *arena, const char *text, size_t limit);

const char *gw_escape_html(gw_arena *arena, const char *text);    /* Content, or within "". */
const char *gw_escape_dot(gw_arena *arena, const char *text);     /* A label within "". */
const char *gw_escape_mermaid(gw_arena *arena, const char *text); /* A label within "". */
/* For one line or table cell, anywhere but at the start of the line. */
const char *gw_escape_markdown(gw_arena *arena, const char *text);
#endif
