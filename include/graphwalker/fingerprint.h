/* Tells whether two requests are for the same walk, without keeping either. O(size). */
#ifndef GW_FINGERPRINT_H
#define GW_FINGERPRINT_H
#include "graphwalker/walk.h"

typedef struct {
  unsigned char bytes[32];
} gw_fingerprint;

/* Of all in the two that can change a first attempt's steps. */
gw_fingerprint gw_fingerprint_of(const gw_document *document, const gw_walk_options *options);
#endif
