#include "service/runner/case_files.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "graphwalker/file.h"
#include "graphwalker/model_json.h"
#include "service/output.h"

enum { LONGEST_STEM = 60, HASH_BYTES = 5 };

static int is_case_file(const struct dirent *entry) {
  const char *extension = strrchr(entry->d_name, '.');
  return entry->d_name[0] != '.' && extension && strcasecmp(extension, ".json") == 0;
}

bool gw_case_files_list(gw_arena *arena, const char *folder, gw_strings *paths, gw_error *err) {
  struct dirent **entries;
  int count = scandir(folder, &entries, is_case_file, alphasort);
  if (count < 0)
    return errno == ENOENT || gw_fail(err, GW_INVALID_INPUT, "cannot read the cases in %s: %s",
                                      folder, strerror(errno));
  for (int i = 0; i < count; i++) {
    GW_PUSH(arena, paths, gw_format(arena, "%s/%s", folder, entries[i]->d_name));
    free(entries[i]);
  }
  free((void *)entries);
  return true;
}

const cJSON *gw_case_file_read(gw_arena *arena, const char *path, gw_error *err) {
  gw_text bytes = {.arena = arena};
  return gw_file_read(path, &bytes, err) ? gw_json_from_file(arena, bytes.bytes, bytes.length, err)
                                         : NULL;
}

const cJSON *gw_case_last_step(const cJSON *failed) {
  const cJSON *path = gw_json_get(failed, "path");
  return cJSON_GetArrayItem(path, cJSON_GetArraySize(path) - 1);
}

static const char *file_name(gw_arena *arena, const cJSON *failed) {
  gw_text walk = {.arena = arena};
  for (const cJSON *member = failed->child; member; member = member->next)
    if (strcmp(member->string, "failure") != 0) gw_json_print(&walk, member);
  unsigned char hash[crypto_generichash_BYTES_MIN];
  char digits[2 * HASH_BYTES + 1];
  crypto_generichash(hash, sizeof hash, (const unsigned char *)walk.bytes, walk.length, NULL, 0);
  sodium_bin2hex(digits, sizeof digits, hash, HASH_BYTES);

  const char *name = cJSON_GetStringValue(gw_json_get(gw_case_last_step(failed), "name"));
  char *stem = gw_format(arena, "%.*s", LONGEST_STEM, name && *name ? name : "step");
  for (char *c = stem; *c; c++)
    if (!isalnum((unsigned char)*c)) *c = '_';
  return gw_format(arena, "%s-%s.json", stem, digits);
}

/* One step on each line, so that people can read it and see its changes. */
static void print_case(gw_text *out, const cJSON *failed) {
  for (const cJSON *member = failed->child; member; member = member->next) {
    gw_text_add_format(out, "%s\n  \"%s\": ", member == failed->child ? "{" : ",", member->string);
    const cJSON *item = cJSON_IsArray(member) ? member->child : NULL;
    if (!item) gw_json_print(out, member);
    for (; item; item = item->next) {
      gw_text_add(out, item == member->child ? "[\n    " : ",\n    ");
      gw_json_print(out, item);
      if (!item->next) gw_text_add(out, "\n  ]");
    }
  }
  gw_text_add(out, "\n}\n");
}

const char *gw_case_file_save(gw_arena *arena, const char *folder, const cJSON *failed,
                              gw_strings sources, gw_error *err) {
  if (mkdir(folder, S_IRWXU | S_IRWXG | S_IRWXO) != 0 && errno != EEXIST) {
    gw_error_set(err, GW_INVALID_INPUT, "cannot make the folder %s: %s; name another with --cases",
                 folder, strerror(errno));
    return NULL;
  }
  const char *path = gw_format(arena, "%s/%s", folder, file_name(arena, failed));
  gw_text text = {.arena = arena};
  print_case(&text, failed);
  return gw_output_write(path, "--cases", &text, sources, err) ? path : NULL;
}
