#include "cli/adapters.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *real_path(gw_arena *arena, const char *path) {
  char *found = realpath(path, NULL);
  const char *copy = gw_copy_text(arena, found);
  free(found);
  return copy;
}

static const char *find_program(gw_arena *arena, const char *name) {
  if (strchr(name, '/')) return real_path(arena, name);
  size_t length;
  for (const char *folders = getenv("PATH"); folders && *folders;
       folders += length + (folders[length] == ':')) {
    length = strcspn(folders, ":");
    const char *path = gw_format(arena, "%.*s%s%s", (int)length, folders, length ? "/" : "", name);
    if (access(path, X_OK) == 0) return real_path(arena, path);
  }
  return NULL;
}

/* Beside the program in a build folder, or in its prefix, wherever that now is. */
static const char *find_adapters(gw_arena *arena, const char *name) {
  static const char *const places[] = {"adapters", "../share/graphwalker-mcp/adapters"};
  const char *program = find_program(arena, name), *found = NULL;
  for (size_t i = 0; program && !found && i < GW_COUNT(places); i++)
    found = real_path(arena, gw_format(arena, "%.*s/%s", (int)(strrchr(program, '/') - program),
                                       program, places[i]));
  return found;
}

void gw_offer_adapters(gw_arena *arena, const char *program) {
  const char *folder = getenv("GRAPHWALKER_ADAPTERS"), *python = getenv("PYTHONPATH");
  folder = folder ? gw_copy_text(arena, folder) : find_adapters(arena, program);
  if (!folder) return;
  if (setenv("GRAPHWALKER_ADAPTERS", folder, 1) != 0 ||
      setenv("PYTHONPATH", python && *python ? gw_format(arena, "%s:%s", python, folder) : folder,
             1) != 0)
    gw_out_of_memory();
}
