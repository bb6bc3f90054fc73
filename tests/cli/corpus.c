/* What must hold for any model file: for our examples, and for a corpus of other people's files if
 * it lies beside the source tree. Its index gives each file's size and what its authors expect. */
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "cli/program.h"
#include "graphwalker/graphml.h"
#include "graphwalker/model_json.h"

typedef struct {
  const char *path, *note;
  long vertices, edges;
  bool retired; /* In the dialect of GraphWalker 2. */
} entry;
typedef GW_LIST(entry) entries;

static entries corpus(void) {
  enum { FILE_NAME, VERTICES = 5, EDGES, NOTE = 9, COLUMNS };
  char *index =
      gw_copy_text(test_arena, test_read_file(test_shared_path("corpus/INDEX.tsv"), NULL));
  entries all = {0};
  char *lines, *cells;
  strtok_r(index, "\n", &lines);
  for (char *line; (line = strtok_r(NULL, "\n", &lines));) {
    const char *row[COLUMNS];
    for (int i = 0; i < COLUMNS; i++) REQUIRE((row[i] = strtok_r(i ? NULL : line, "\t", &cells)));
    GW_PUSH(test_arena, &all,
            (entry){test_shared_path(gw_format(test_arena, "corpus/%s", row[FILE_NAME])), row[NOTE],
                    strtol(row[VERTICES], NULL, 10), strtol(row[EDGES], NULL, 10),
                    strstr(row[FILE_NAME], "-zz-GraphWalker/")});
  }
  REQUIRE(all.count);
  return all;
}

static const gw_document *load_bytes(const char *path, const char *bytes, size_t size,
                                     gw_error *err) {
  gw_strings warnings = {0};
  if (!strstr(path, ".graphml")) return gw_document_from_json_text(test_arena, bytes, size, err);
  return gw_document_from_graphml(test_arena, &(gw_graphml){bytes, size, "M", false}, &warnings,
                                  err);
}

static const gw_document *load(const char *path, gw_error *err) {
  size_t size;
  const char *bytes = test_read_file(path, &size);
  return load_bytes(path, bytes, size, err);
}

static void for_each_example(void (*check)(const char *path)) {
  check(test_source_path("contrib/examples/models/cart.graphml"));
  check(test_source_path("contrib/examples/models/login.json"));
}

static void for_each_current_file(void (*check)(const char *path)) {
  entries all = corpus();
  gw_error err;
  for (uint32_t i = 0; i < all.count; i++)
    if (!all.items[i].retired && load(all.items[i].path, &err)) check(all.items[i].path);
}

static bool is_true_cause(const entry *file, const char *message) {
  static const char *const causes[][2] = {
      {"an obsolete request message", "no 'models' array"},
      {"broken on purpose: XML is not well-formed", "XML is not well-formed"},
      {"broken on purpose: only a Start node", "has no vertex"},
      {"expect: syntax error", "a name that starts with a letter"},
      {"label syntax of this fork only", "'<html>"},
      {"label syntax of this fork only", "DEGREE"},
      {"label syntax of this fork only", "'{username"},
      {"yFiles for HTML dialect", "only an edge can have / action"},
  };
  for (size_t i = 0; i < GW_COUNT(causes); i++)
    if (strstr(file->note, causes[i][0]) && strstr(message, causes[i][1])) return true;
  return false;
}

TEST(a_corpus_file_loads_whole_or_is_refused_with_the_true_cause) {
  entries all = corpus();
  for (const entry *file = all.items; all.count--; file++) {
    gw_error err;
    const gw_document *document = load(file->path, &err);
    if (!document) {
      CHECK_THAT(file->retired || is_true_cause(file, err.message), "%s: %s", file->path,
                 err.message);
      continue;
    }
    long vertices = 0, edges = 0;
    for (uint32_t i = 0; i < document->models.count; i++) {
      vertices += document->models.items[i].vertices.count;
      edges += document->models.items[i].edges.count;
    }
    CHECK_THAT(vertices == file->vertices && edges == file->edges, "%s: %ld vertices and %ld edges",
               file->path, vertices, edges);
    CHECK_THAT(!strstr(file->note, "expect: syntax error"), "%s loads", file->path);
  }
}

/* Converting. */

/* What is refused here must be what `check` calls an issue too. */
static void check_drawing(const char *path) {
  if (shell("graphwalker convert -f graphml '%s' >m.graphml", path).status != 0) {
    CHECK_THAT(shell("graphwalker check '%s'", path).status == 1, "%s is not drawn", path);
    return;
  }
  outcome again = shell("graphwalker convert m.graphml"),
          first = shell("graphwalker convert '%s'", path);
  gw_error err;
  CHECK_THAT(
      cJSON_Compare(gw_json_parse(test_arena, first.output, strlen(first.output), &err),
                    gw_json_parse(test_arena, again.output, strlen(again.output), &err), true),
      "%s reads back as another model: %s", path, again.errors);
}

static void check_conversion(const char *path) {
  check_drawing(path);
  if (!strstr(path, ".graphml")) return;
  outcome converted = shell("graphwalker convert '%s' >m.json && cat m.json", path);
  CHECK_THAT(converted.status == 0, "%s: %s", path, converted.errors);
  CHECK_TEXT(output_of("graphwalker convert m.json"), converted.output);
  const char *walk = "gw offline -os 11 -m '%s' 'weighted_random(length(60))'";
  outcome drawn = shell(walk, path), saved = shell(walk, "m.json");
  CHECK_NUMBER(saved.status, drawn.status);
  CHECK_TEXT(saved.output, drawn.output);
}

TEST(converting_an_example_changes_neither_it_nor_its_walk) { for_each_example(check_conversion); }
TEST(converting_a_corpus_file_changes_neither_it_nor_its_walk) {
  for_each_current_file(check_conversion);
}

/* Saving in another way. */

static const char *meaning(const char *path, const char *bytes, size_t size) {
  gw_error err;
  const gw_document *document = load_bytes(path, bytes, size, &err);
  if (!document) return gw_copy_text(test_arena, err.message);
  /* An id that was derived from names changes with them. */
  for (uint32_t i = 0; i < document->models.count; i++) document->models.items[i].id = "";
  gw_text json = {.arena = test_arena};
  gw_json_print(&json, gw_document_to_json(document));
  return json.bytes;
}

static void check_saved(const char *path, const char *how, const char *text, const char *encoding,
                        const char *expected) {
  iconv_t converter = iconv_open(encoding, "UTF-8");
  size_t left = strlen(text), room = 2 * left + 2;
  char *in = (char *)text, *bytes = gw_alloc(test_arena, room), *end = bytes;
  bool fits = iconv(converter, &in, &left, &end, &room) != (size_t)-1;
  iconv_close(converter);
  if (!fits) return; /* Such as Cyrillic in Latin-1. */
  const char *found = meaning(path, bytes, (size_t)(end - bytes));
  CHECK_THAT(strcmp(found, expected) == 0, "%s, %s in %s: %.300s", path, how, encoding, found);
}

static const char *in_other_case(const char *text) {
  static const char *const words[][2] = {{"SHARED:", "Shared:"},
                                         {"INIT:", "init:"},
                                         {"REQTAG", "ReqTag"},
                                         {"BLOCKED", "blocked"},
                                         {">Start<", ">START<"},
                                         {"\nweight=", "\nWEIGHT="},
                                         {"\"startElementId\"", "\"startElementID\""},
                                         {"\"sourceVertexId\"", "\"SourceVertexId\""}};
  for (size_t i = 0; i < GW_COUNT(words); i++) text = replaced(text, words[i][0], words[i][1]);
  return text;
}

static void check_other_ways_of_saving(const char *path) {
  const char *text = replaced(test_read_file(path, NULL), "\r\n", "\n");
  const char *clean = meaning(path, text, strlen(text));
  check_saved(path, "CRLF", replaced(text, "\n", "\r\n"), "UTF-8", clean);
  check_saved(path, "other case", in_other_case(text), "UTF-8", clean);

  text = replaced(replaced(text, "v_", "v_é"), "ISO-8859-1", "UTF-8");
  clean = replaced(clean, "v_", "v_é");
  check_saved(path, "accents", text, "UTF-8", clean);
  check_saved(path, "BOM", gw_format(test_arena, "\xef\xbb\xbf%s", text), "UTF-8", clean);
  static const char *const encodings[] = {"UTF-16", "ISO-8859-1", "windows-1252"};
  check_saved(path, "BOM", text, encodings[0], clean);
  for (size_t i = 0; strstr(text, "encoding=\"UTF-8\"") && i < GW_COUNT(encodings); i++)
    check_saved(path, "declared", replaced(text, "UTF-8", encodings[i]), encodings[i], clean);
}

TEST(an_example_means_the_same_however_it_is_saved) {
  for_each_example(check_other_ways_of_saving);
}
TEST(a_corpus_file_means_the_same_however_it_is_saved) {
  for_each_current_file(check_other_ways_of_saving);
}
