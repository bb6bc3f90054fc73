#include "graphwalker/harmless.h"

#include <string.h>

void gw_add_harmless_but(gw_text *out, const char *text, const char *kept) {
  const char *plain = text, *c = text;
  for (; *c; c++) {
    unsigned char byte = (unsigned char)*c;
    bool upper_control = byte == 0xc2 && ((unsigned char)c[1] & 0xe0) == 0x80;
    if (!upper_control && byte != 0x7f && (byte >= ' ' || strchr(kept, byte))) continue;
    gw_text_add_bytes(out, plain, (size_t)(c - plain));
    c += upper_control;
    gw_text_add_format(out, "\\u%04x", (unsigned char)*c);
    plain = c + 1;
  }
  gw_text_add_bytes(out, plain, (size_t)(c - plain));
}

void gw_add_harmless(gw_text *out, const char *text) { gw_add_harmless_but(out, text, ""); }
