/* The pieces that a label's text is made of. Each gw_skip_* gives the place past one at `c`. */
#ifndef GW_LABEL_TEXT_H
#define GW_LABEL_TEXT_H
#include <stdbool.h>

#include "graphwalker/arena.h"

bool gw_is_letter(const char *c); /* All that is not ASCII counts, and `_` and `$`. */
bool gw_is_in_word(const char *c);
bool gw_ends_line(char c); /* The end of the text does too. */

const char *gw_skip_word(const char *c);
const char *gw_skip_blanks(const char *c); /* Within the line. */
const char *gw_skip_space(const char *c);
/* Quoted text, or else one character: a lone quote is an apostrophe. */
const char *gw_skip_quoted(const char *c);
const char *gw_skip_brackets(const char *c); /* From a `[`; NULL if it is not closed. */

/* A space takes the place of each comment that is outside quotes and square brackets. NULL if one
 * is not closed. */
const char *gw_without_comments(gw_arena *arena, const char *text);
#endif
