/* Names of keys, generators and conditions, as people spell them. */
#ifndef GW_SPELLING_H
#define GW_SPELLING_H
#include <stdbool.h>
#include <stddef.h>

/* Whether `text` is `name` but for letter case and underscores. */
bool gw_spells(const char *text, size_t length, const char *name);
#endif
