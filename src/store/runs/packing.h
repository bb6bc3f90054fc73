/* What the packed forms of options and of models are both made of. */
#ifndef GW_STORE_RUNS_PACKING_H
#define GW_STORE_RUNS_PACKING_H
#include <string.h>

#include "graphwalker/text.h"

/* A text keeps its NUL, so that it can be used where it lies; NULL has no bytes at all. */
static inline void gw_pack_text(gw_text *out, const char *text) {
  gw_pack_bytes(out, text, text ? strlen(text) + 1 : 0);
}

/* Points into the input. */
static inline const char *gw_unpack_text(gw_reader *in) {
  size_t size = 0;
  const char *bytes = gw_unpack_bytes(in, &size);
  bool ended = size && !bytes[size - 1];
  in->damaged |= size && !ended;
  return ended ? bytes : NULL;
}

#endif
