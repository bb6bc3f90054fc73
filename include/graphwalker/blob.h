/* The version of a stored blob, which says how the packed values after it are laid out.
 *
 * A blob of version 2 or later begins with a mark and its version. One of version 1 has neither.
 * The mark is a zero spelled in two bytes, which gw_pack_number never writes, so no blob of version
 * 1 begins with it. A codec reads all its versions. Where the bytes give a thing its name, as with
 * a snapshot, it writes the lowest version that can hold the value. */
#ifndef GW_BLOB_H
#define GW_BLOB_H
#include "graphwalker/text.h"

void gw_pack_version(gw_text *out, uint32_t version);
/* From 1 to `newest`. Any other version is damage, and gives 1. */
uint32_t gw_unpack_version(gw_reader *in, uint32_t newest);
#endif
