#include "model/spelling.h"

#include <ctype.h>

bool gw_spells(const char *text, size_t length, const char *name) {
  for (const char *end = text + length;; text++, name++) {
    while (text < end && *text == '_') text++;
    while (*name == '_') name++;
    if (text == end || !*name) return text == end && !*name;
    if (tolower((unsigned char)*text) != tolower((unsigned char)*name)) return false;
  }
}
