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
static bool is_database(const char *path, gw_strings sources) {
  static const char mark[] = "SQLite format 3";
  char start[sizeof mark];
  struct stat facts;
  if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode)) return false;
  if (is_source(&facts, sources)) return true;
  FILE *file = fopen(path, "rb");
  if (!file) return false;
  bool marked = fread(start, sizeof start, 1, file) == 1 && memcmp(start, mark, sizeof mark) == 0;
  fclose(file);
  return marked;
}

/* `-o *.db` would name the first shard as the output, and `-o a.db-*` its log's index. */
static bool belongs_to_database(gw_arena *arena, const char *path, gw_strings sources) {
  const char *ending = strrchr(path, '-');
  bool is_beside = ending && (strcmp(ending, "-wal") == 0 || strcmp(ending, "-shm") == 0);
  return (is_beside &&
          is_database(gw_format(arena, "%.*s", (int)(ending - path), path), sources)) ||
         is_database(path, sources);
}

/* What all of `limits` allow, for a file of `group`. The owner could read them, so keeps its
 * rights. */
static mode_t mode_within(gw_strings limits, const gid_t *group) {
  mode_t mode = 0666;
  struct stat limit;
  for (uint32_t i = 0; i < limits.count; i++) {
    if (stat(limits.items[i], &limit) != 0) return 0600;
    /* To that file, the members of another group may be just anybody. */
    if (group && limit.st_gid != *group && !(limit.st_mode & S_IROTH)) mode &= (mode_t)~S_IRWXG;
    mode &= limit.st_mode | S_IRWXU;
  }
  return mode;
}

/* Only a file that exists shows which group it gets, and one that was too open may be held open. */
static int create_within(const char *path, gw_strings limits) {
  int file = open(path, O_WRONLY | O_CREAT | O_EXCL, mode_within(limits, NULL));
  struct stat facts;
  if (file < 0 || fstat(file, &facts) != 0) return file;
  mode_t mode = mode_within(limits, &facts.st_gid);
  if (!(facts.st_mode & 0777 & ~mode)) return file;
  close(file);
  unlink(path);
  return open(path, O_WRONLY | O_CREAT | O_EXCL, mode);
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

static bool replace(gw_arena *arena, const char *path, const gw_text *text, gw_strings sources) {
  gw_strings limits = {0};
  for (uint32_t i = 0; i < sources.count; i++) GW_PUSH(arena, &limits, sources.items[i]);
  if (access(path, F_OK) == 0) {
    if (access(path, W_OK) != 0) return false;
    GW_PUSH(arena, &limits, path);
  }
  const char *unfinished =
      gw_format(arena, "%s/.graphwalker-%s", dirname(gw_copy_text(arena, path)), gw_new_id(arena));
  if (write_and_close(create_within(unfinished, limits), text, true) &&
      rename(unfinished, path) == 0)
    return true;
  int cause = errno;
  unlink(unfinished);
  errno = cause;
  return false;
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
  if (target && belongs_to_database(arena, target, sources))
    return gw_fail(err, GW_INVALID_INPUT, "%s would overwrite the database %s; name another file",
                   argument, path);
  struct stat facts;
  bool is_special = target && stat(path, &facts) == 0 && !S_ISREG(facts.st_mode);
  bool written = is_special ? write_and_close(open(path, O_WRONLY), text, false)
                            : target && replace(arena, target, text, sources);
  return written || gw_fail(err, GW_INVALID_INPUT, "cannot write %s: %s", path, strerror(errno));
}
