#include "graphwalker/xml.h"

#include <libxml/parser.h>
#include <stdlib.h>
#include <string.h>

#include "graphwalker/arena.h"

static void *resize(void *old, size_t size) {
  void *memory = realloc(old, size ? size : 1);
  if (!memory) gw_out_of_memory();
  return memory;
}

static void *allocate(size_t size) { return resize(NULL, size); }

static char *copy_text(const char *text) {
  size_t size = strlen(text) + 1;
  return memcpy(allocate(size), text, size);
}

void gw_xml_prepare(void) {
  xmlMemSetup(free, allocate, resize, copy_text);
  xmlInitParser();
}
