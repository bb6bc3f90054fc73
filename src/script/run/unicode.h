/* The little that scripts know of Unicode. It does not depend on the locale. */
#ifndef GW_UNICODE_H
#define GW_UNICODE_H
#include "graphwalker/text.h"

/* The length of the longest start of `bytes` that is UTF-8 without NUL. */
size_t gw_unicode_valid(const char *bytes, size_t size);

/* These need valid text. */
uint32_t gw_unicode_next(const char **text); /* Reads one character. */
uint32_t gw_unicode_count(const char *bytes, size_t size);

void gw_unicode_add(gw_text *out, uint32_t character);
bool gw_unicode_is_space(uint32_t character);
bool gw_unicode_is_letter(uint32_t character); /* What a name may start with. */
/* For the Latin, Greek and Cyrillic alphabets. */
uint32_t gw_unicode_change_case(uint32_t character, bool to_upper);
#endif
