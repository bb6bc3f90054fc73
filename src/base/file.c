#include "graphwalker/file.h"

#include <errno.h>
#include <string.h>

enum { READ_SIZE = 64 * 1024, LARGEST_FILE = 256 * 1024 * 1024 };

bool gw_file_read(const char *path, gw_text *bytes, gw_error *err) {
  return gw_stream_read(fopen(path, "rb"), bytes, err);
}

bool gw_stream_read(FILE *file, gw_text *bytes, gw_error *err) {
  size_t size = READ_SIZE;
  while (file && size == READ_SIZE && bytes->length <= LARGEST_FILE)
    bytes->length += size = fread(gw_text_reserve(bytes, READ_SIZE), 1, READ_SIZE, file);
  int cause = !file || ferror(file) ? errno : 0;
  *gw_text_reserve(bytes, 0) = '\0';
  if (file) fclose(file);
  if (cause) return gw_fail(err, GW_INVALID_INPUT, "cannot read it: %s", strerror(cause));
  return bytes->length <= LARGEST_FILE ||
         gw_fail(err, GW_INVALID_INPUT, "it is over 256 MiB; split it into several files");
}
