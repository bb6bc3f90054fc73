#include "service/root.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "graphwalker/graphml.h"
#include "graphwalker/model_json.h"
#include "service/model_file.h"
#include "service/output.h"

/* Only to read, and without waiting for the other end of a pipe. */
enum { OPEN_FLAGS = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC };

struct gw_root {
  gw_arena arena; /* Holds the root itself. */
  int folder;
  const char *given, *real; /* Its paths. */
};

gw_root *gw_root_open(const char *path, gw_error *err) {
  char *real = realpath(path, NULL);
  int folder = real ? open(real, OPEN_FLAGS | O_DIRECTORY) : -1;
  gw_root *root = NULL;
  if (folder < 0) {
    gw_error_set(err, GW_INVALID_INPUT, "--root: cannot open the folder '%s': %s", path,
                 strerror(errno));
  } else {
    gw_arena arena = {0};
    root = GW_NEW(&arena, gw_root, 1);
    root->folder = folder;
    root->given = gw_copy_text(&arena, path);
    root->real = gw_copy_text(&arena, real);
    root->arena = arena;
  }
  free(real);
  return root;
}

void gw_root_close(gw_root *root) {
  if (!root) return;
  close(root->folder);
  gw_arena arena = root->arena;
  gw_arena_free(&arena);
}

/* What follows `folder` in `path`, or NULL. */
static const char *below(const char *folder, const char *path) {
  size_t length = strlen(folder);
  while (length && folder[length - 1] == '/') length--;
  return *folder == '/' && strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length
                                                                                     : NULL;
}

static const char *relative_to(const gw_root *root, const char *path) {
  if (*path != '/') return path;
  const char *rest = below(root->real, path);
  return rest ? rest : below(root->given, path);
}

/* A name in a folder that is open. */
typedef struct {
  int folder;
  const char *name;
} place;

/* This only words the refusal: O_NOFOLLOW is what holds if the name changes afterwards. */
static bool check_name(place at, gw_error *err) {
  struct stat facts;
  if (strcmp(at.name, "..") == 0)
    return gw_fail(err, GW_INVALID_INPUT, "'..' could lead outside --root; give a path without it");
  return fstatat(at.folder, at.name, &facts, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISLNK(facts.st_mode) ||
         gw_fail(err, GW_INVALID_INPUT,
                 "'%s' is a link, which could lead outside --root; give the real path", at.name);
}

static bool descend(place *at, char *path, gw_error *err) {
  for (char *slash; (slash = strchr(path, '/')); path = slash + 1) {
    *slash = '\0';
    at->name = *path ? path : ".";
    if (!check_name(*at, err)) return false;
    int inner = openat(at->folder, at->name, OPEN_FLAGS | O_DIRECTORY);
    if (inner < 0)
      return gw_fail(err, GW_INVALID_INPUT, "cannot open the folder '%s': %s", at->name,
                     strerror(errno));
    close(at->folder);
    at->folder = inner;
  }
  at->name = *path ? path : ".";
  return check_name(*at, err);
}

/* If it succeeds, the caller closes `at->folder`. */
static bool locate(const gw_service *service, const char *path, place *at, gw_error *err) {
  const gw_root *root = service->root;
  if (!root)
    return gw_fail(err, GW_INVALID_INPUT,
                   "this server touches no file, because it was started without --root DIR; leave "
                   "out file, and pass or take the content in the call itself");
  const char *relative = relative_to(root, path);
  if (!relative)
    return gw_fail(err, GW_INVALID_INPUT, "%s is outside --root; name a file in %s", path,
                   root->real);
  at->folder = fcntl(root->folder, F_DUPFD_CLOEXEC, 0);
  if (at->folder < 0) return gw_fail(err, GW_INVALID_INPUT, "%s: %s", path, strerror(errno));
  if (descend(at, gw_copy_text(service->arena, relative), err)) return true;
  close(at->folder);
  return gw_fail_at(err, GW_INVALID_INPUT, "%s", path);
}

static gw_strings databases_of(const gw_service *service) {
  gw_strings paths = {0};
  const char *path = service->store ? gw_store_settings(service->store)->path : NULL;
  if (path) GW_PUSH(service->arena, &paths, path);
  return paths;
}

static gw_document *read_at(const gw_service *service, place at, const char *path, gw_error *err) {
  struct stat facts;
  if (gw_belongs_to_database(service->arena, at.folder, at.name, databases_of(service)) ||
      (fstatat(at.folder, at.name, &facts, AT_SYMLINK_NOFOLLOW) == 0 && !S_ISREG(facts.st_mode))) {
    gw_error_set(err, GW_INVALID_INPUT, "%s is no model file; name one in JSON or GraphML", path);
    return NULL;
  }
  int file = openat(at.folder, at.name, OPEN_FLAGS);
  return gw_model_file_read(service->arena, file < 0 ? NULL : fdopen(file, "rb"), path,
                            service->warnings, err);
}

gw_document *gw_root_read_model(const gw_service *service, const char *path, gw_error *err) {
  place at;
  if (!locate(service, path, &at, err)) return NULL;
  gw_document *document = read_at(service, at, path, err);
  close(at.folder);
  return document;
}

bool gw_root_write(const gw_service *service, gw_destination to, const gw_text *text,
                   gw_error *err) {
  place at;
  if (!locate(service, to.path, &at, err)) return false;
  bool written =
      gw_output_write_in(at.folder, at.name, to.overwrite, text, databases_of(service), err);
  close(at.folder);
  return written || gw_fail_at(err, err->code, "%s", to.path);
}

bool gw_root_write_model(const gw_service *service, gw_destination to, const gw_document *document,
                         gw_error *err) {
  gw_text text = {.arena = service->arena};
  if (gw_is_drawing(to.path))
    return gw_document_to_graphml(&text, document, err) && gw_root_write(service, to, &text, err);
  gw_text_add(&text, cJSON_Print(gw_document_to_json(document)));
  gw_text_add(&text, "\n");
  return gw_root_write(service, to, &text, err);
}
