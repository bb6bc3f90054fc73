#include "service/output.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "graphwalker/drafts.h"

static bool is_source(const struct stat *file, gw_strings sources) {
  struct stat source;
  for (uint32_t i = 0; i < sources.count; i++)
    if (stat(sources.items[i], &source) == 0 && source.st_dev == file->st_dev &&
        source.st_ino == file->st_ino)
      return true;
  return false;
}

/* A source is not opened to find out: closing it would drop this process's locks on it. */
static bool is_database(int folder, const char *path, gw_strings sources) {
  static const char mark[] = "SQLite format 3";
  char start[sizeof mark];
  struct stat facts;
  bool follows = folder == AT_FDCWD;
  if (fstatat(folder, path, &facts, follows ? 0 : AT_SYMLINK_NOFOLLOW) != 0 ||
      !S_ISREG(facts.st_mode))
    return false;
  if (is_source(&facts, sources)) return true;
  int file = openat(folder, path, O_RDONLY | O_NONBLOCK | (follows ? 0 : O_NOFOLLOW));
  if (file < 0) return false;
  bool marked = read(file, start, sizeof start) == (ssize_t)sizeof start &&
                memcmp(start, mark, sizeof mark) == 0;
  close(file);
  return marked;
}

/* `-o *.db` would name the first shard as the output, and `-o a.db-*` its log's index. */
bool gw_belongs_to_database(gw_arena *arena, int folder, const char *path, gw_strings sources) {
  const char *ending = strrchr(path, '-');
  bool is_beside = ending && (strcmp(ending, "-wal") == 0 || strcmp(ending, "-shm") == 0);
  return (is_beside &&
          is_database(folder, gw_format(arena, "%.*s", (int)(ending - path), path), sources)) ||
         is_database(folder, path, sources);
}

typedef struct {
  int folder; /* Or AT_FDCWD. */
  const char *path;
  gw_strings sources;
  const struct stat *old; /* The file that is to be replaced, or NULL. */
  bool must_be_new;
} output;

/* What `limit` allows, for a file of `group`. The owner could read it, so keeps its rights. */
static mode_t allowed_by(const struct stat *limit, const gid_t *group) {
  mode_t mode = limit->st_mode | S_IRWXU;
  /* To that file, the members of another group may be just anybody. */
  if (group && limit->st_gid != *group && !(limit->st_mode & S_IROTH)) mode &= (mode_t)~S_IRWXG;
  return mode;
}

static mode_t mode_within(const output *out, const gid_t *group) {
  mode_t mode = out->old ? 0666 & allowed_by(out->old, group) : 0666;
  struct stat source;
  for (uint32_t i = 0; i < out->sources.count; i++) {
    if (stat(out->sources.items[i], &source) != 0) return 0600;
    mode &= allowed_by(&source, group);
  }
  return mode;
}

static int create(const output *out, const char *path, mode_t mode) {
  return openat(out->folder, path, O_WRONLY | O_CREAT | O_EXCL, mode);
}

/* Only a file that exists shows which group it gets, and one that was too open may be held open. */
static int create_within(const output *out, const char *path) {
  int file = create(out, path, mode_within(out, NULL));
  struct stat facts;
  if (file < 0 || fstat(file, &facts) != 0) return file;
  mode_t mode = mode_within(out, &facts.st_gid);
  if (!(facts.st_mode & 0777 & ~mode)) return file;
  close(file);
  unlinkat(out->folder, path, 0);
  return create(out, path, mode);
}

static bool write_and_close(int file, const gw_text *text, bool syncs) {
  FILE *stream = file < 0 ? NULL : fdopen(file, "w");
  if (!stream) return false;
  bool written = fwrite(gw_text_string(text), 1, text->length, stream) == text->length &&
                 fflush(stream) == 0 && (!syncs || fsync(file) == 0);
  int cause = errno;
  bool closed = fclose(stream) == 0;
  if (!written) errno = cause;
  return written && closed;
}

/* Always false, and leaves `errno` as it is. */
static bool take_back(const output *out, const char *path) {
  int cause = errno;
  unlinkat(out->folder, path, 0);
  errno = cause;
  return false;
}

/* Renaming would replace a file that has appeared meanwhile, so a new name is first claimed. */
static bool put_in_place(const output *out, const char *finished) {
  if (out->must_be_new) {
    int claim = create(out, out->path, 0600);
    if (claim < 0) return false;
    close(claim);
  }
  return renameat(out->folder, finished, out->folder, out->path) == 0 ||
         (out->must_be_new && take_back(out, out->path));
}

static bool replace(output out, const gw_text *text) {
  gw_arena *arena = text->arena;
  struct stat old;
  if (fstatat(out.folder, out.path, &old, AT_SYMLINK_NOFOLLOW) == 0) {
    if (faccessat(out.folder, out.path, W_OK, 0) != 0) return false;
    out.old = &old;
  }
  const char *unfinished = gw_format(arena, "%s/.graphwalker-%s",
                                     dirname(gw_copy_text(arena, out.path)), gw_new_id(arena));
  return (write_and_close(create_within(&out, unfinished), text, true) &&
          put_in_place(&out, unfinished)) ||
         take_back(&out, unfinished);
}

/* Unlike realpath, this also finds where a link points that has no file yet. NULL for a circle. */
static const char *follow_links(gw_arena *arena, const char *path) {
  enum { MOST_LINKS = 40, LONGEST_TARGET = 4096 }; /* As in Linux. */
  for (int links = 0; links < MOST_LINKS; links++) {
    char target[LONGEST_TARGET] = "";
    if (readlink(path, target, sizeof target - 1) < 0) return path;
    path = *target == '/' ? gw_copy_text(arena, target)
                          : gw_format(arena, "%s/%s", dirname(gw_copy_text(arena, path)), target);
  }
  errno = ELOOP;
  return NULL;
}

bool gw_output_write(const char *path, const char *argument, const gw_text *text,
                     gw_strings sources, gw_error *err) {
  gw_arena *arena = text->arena;
  const char *target = follow_links(arena, path);
  if (target && gw_belongs_to_database(arena, AT_FDCWD, target, sources))
    return gw_fail(err, GW_INVALID_INPUT, "%s would overwrite the database %s; name another file",
                   argument, path);
  struct stat facts;
  bool is_special = target && stat(path, &facts) == 0 && !S_ISREG(facts.st_mode);
  bool written =
      is_special
          ? write_and_close(open(path, O_WRONLY), text, false)
          : target &&
                replace((output){.folder = AT_FDCWD, .path = target, .sources = sources}, text);
  return written || gw_fail(err, GW_INVALID_INPUT, "cannot write %s: %s", path, strerror(errno));
}

bool gw_output_write_in(int folder, const char *name, bool overwrite, const gw_text *text,
                        gw_strings sources, gw_error *err) {
  if (gw_belongs_to_database(text->arena, folder, name, sources))
    return gw_fail(err, GW_INVALID_INPUT, "it belongs to a database; name another file");
  struct stat facts;
  bool exists = fstatat(folder, name, &facts, AT_SYMLINK_NOFOLLOW) == 0;
  if (exists && !S_ISREG(facts.st_mode))
    return gw_fail(err, GW_INVALID_INPUT, "it is not a regular file; name another");
  if (exists && !overwrite)
    return gw_fail(err, GW_INVALID_INPUT, "it exists; pass overwrite: true, or name another file");
  output out = {.folder = folder, .path = name, .sources = sources, .must_be_new = !overwrite};
  return replace(out, text) ||
         gw_fail(err, GW_INVALID_INPUT, "cannot write it: %s", strerror(errno));
}
