#include "graphwalker/blob.h"

#include <string.h>

static const unsigned char version_mark[] = {0x80, 0x00};

void gw_pack_version(gw_text *out, uint32_t version) {
  if (version == 1) return;
  gw_text_add_bytes(out, version_mark, sizeof version_mark);
  gw_pack_number(out, version);
}

uint32_t gw_unpack_version(gw_reader *in, uint32_t newest) {
  if (in->size < sizeof version_mark || memcmp(in->bytes, version_mark, sizeof version_mark) != 0)
    return 1;
  in->bytes += sizeof version_mark;
  in->size -= sizeof version_mark;
  uint64_t version = gw_unpack_number(in);
  if (version > 1 && version <= newest) return (uint32_t)version;
  *in = (gw_reader){.damaged = true};
  return 1;
}
