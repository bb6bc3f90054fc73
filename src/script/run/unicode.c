#include "script/run/unicode.h"

static bool continues(char byte) { return ((unsigned char)byte & 0xc0) == 0x80; }
static unsigned announced_size(unsigned char lead) {
  return lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}
static unsigned encoded_size(uint32_t character) {
  return character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
}

uint32_t gw_unicode_next(const char **text) {
  unsigned char lead = (unsigned char)*(*text)++;
  if (lead < 0x80) return lead;
  unsigned size = announced_size(lead);
  uint32_t character = lead & (0xffU >> size);
  while (--size) character = character << 6 | ((unsigned char)*(*text)++ & 0x3f);
  return character;
}

size_t gw_unicode_valid(const char *bytes, size_t size) {
  size_t at = 0;
  while (at < size && bytes[at]) {
    size_t step = (unsigned char)bytes[at] < 0x80 ? 1 : gw_utf8_size(bytes + at, size - at);
    if (!step) break;
    at += step;
  }
  return at;
}

uint32_t gw_unicode_count(const char *bytes, size_t size) {
  uint32_t count = 0;
  for (size_t i = 0; i < size; i++) count += !continues(bytes[i]);
  return count;
}

void gw_unicode_add(gw_text *out, uint32_t character) {
  unsigned size = encoded_size(character);
  unsigned char bytes[4];
  for (unsigned i = size - 1; i > 0; i--, character >>= 6) bytes[i] = 0x80 | (character & 0x3f);
  bytes[0] = (unsigned char)(size == 1 ? character : 0xff00U >> size | character);
  gw_text_add_bytes(out, bytes, size);
}

bool gw_unicode_is_space(uint32_t c) {
  if (c < 0x80) return c == ' ' || (c >= '\t' && c <= '\r');
  return c == 0xa0 || (c >= 0x2000 && c <= 0x200b) || c == 0x2028 || c == 0x2029 || c == 0x202f ||
         c == 0x3000 || c == 0xfeff;
}

/* Beyond ASCII, all but the blocks of punctuation and signs, so that a typographic quote or a `≤`
 * is an error rather than part of a name. */
bool gw_unicode_is_letter(uint32_t c) {
  if (c < 0x80) return (c | 0x20) - 'a' < 26 || c == '_' || c == '$';
  return c >= 0xc0 && c != 0xd7 && c != 0xf7 && !(c >= 0x2000 && c < 0x2c00) &&
         !(c >= 0x3000 && c < 0x3005) && !(c >= 0xfe00 && c < 0xff21);
}

uint32_t gw_unicode_change_case(uint32_t character, bool to_upper) {
  /* Capitals from `first` to `last`, each `distance` before its small letter. With a distance of 1
   * the two come by turns. */
  static const struct {
    uint32_t first, last, distance;
  } capitals[] = {{'A', 'Z', 32},     {0xc0, 0xd6, 32},   {0xd8, 0xde, 32},   {0x100, 0x12e, 1},
                  {0x132, 0x136, 1},  {0x139, 0x147, 1},  {0x14a, 0x176, 1},  {0x179, 0x17d, 1},
                  {0x391, 0x3a1, 32}, {0x3a3, 0x3ab, 32}, {0x400, 0x40f, 80}, {0x410, 0x42f, 32}};
  for (size_t i = 0; i < GW_COUNT(capitals); i++) {
    uint32_t distance = capitals[i].distance, capital = to_upper ? character - distance : character;
    if (capital < capitals[i].first || capital > capitals[i].last) continue;
    if (distance == 1 && (capital - capitals[i].first) % 2) continue;
    return to_upper ? capital : capital + distance;
  }
  return character;
}
