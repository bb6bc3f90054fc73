#include "store/stamp.h"

#include <stdio.h>
#include <string.h>

#include "graphwalker/arena.h"

enum {
  /* The file's header. */
  READ_VERSION_AT = 19,
  USES_LOG = 2,
  /* A page. */
  SMALLEST_PAGE = 512,
  LARGEST_PAGE = 65536,
  TABLE_LEAF = 13,
  CELL_COUNT_AT = 3,
  FIRST_CELL_AT = 8,
  /* The log's header. */
  LOG_MAGIC = 0x377f0682, /* Plus 1 if the checksums read words as big-endian. */
  LOG_PAGE_SIZE_AT = 8,
  LOG_SALTS_AT = 16,
  LOG_CHECKSUM_AT = 24,
  LOG_HEADER_SIZE = 32,
  /* The header of a frame, which is one page in the log. */
  FRAME_FILE_PAGES_AT = 4, /* 0 unless the frame ends a transaction. */
  FRAME_SALTS_AT = 8,
  FRAME_CHECKSUM_AT = 16,
  FRAME_HEADER_SIZE = 24,
  SALTS_SIZE = 8,
};

/* The row's size, its rowid, the header of its record, and its label. The two stamps follow. */
static const char row_start[] = "\x41\x01\x04\x1f\x41\x41log stamp";
enum { PREVIOUS_AT = sizeof row_start - 1, CURRENT_AT = PREVIOUS_AT + sizeof(gw_stamp) };
enum { ROW_SIZE = CURRENT_AT + sizeof(gw_stamp) };

/* Where the only row of a page begins, or 0 if the page cannot be that of log_stamp. */
static uint32_t only_row_at(const unsigned char *page, uint32_t page_size) {
  uint32_t rows = gw_big_endian(page + CELL_COUNT_AT) >> 16;
  uint32_t at = gw_big_endian(page + FIRST_CELL_AT) >> 16;
  return page[0] == TABLE_LEAF && rows == 1 && at + ROW_SIZE <= page_size ? at : 0;
}

static bool read_file(sqlite3_file *file, void *bytes, int size, int64_t at) {
  return file->pMethods->xRead(file, bytes, size, at) == SQLITE_OK;
}

gw_stamp gw_stamp_in_file(sqlite3_file *file, gw_file_page page) {
  unsigned char head[FIRST_CELL_AT + 4], row[ROW_SIZE];
  int64_t start = ((int64_t)page.number - 1) * page.size;
  uint32_t at =
      page.number && read_file(file, head, sizeof head, start) ? only_row_at(head, page.size) : 0;
  gw_stamp stamp;
  for (size_t i = 0; i < sizeof stamp.digits; i++) stamp.digits[i] = '0';
  if (at && read_file(file, row, sizeof row, start + at) &&
      memcmp(row, row_start, PREVIOUS_AT) == 0)
    memcpy(&stamp, row + CURRENT_AT, sizeof stamp);
  return stamp;
}

bool gw_stamp_is(gw_stamp stamp, const char *digits) {
  return digits && strncmp(stamp.digits, digits, sizeof stamp.digits) == 0;
}

typedef struct {
  FILE *stream;
  unsigned char header[LOG_HEADER_SIZE];
  uint32_t page_size, sums[2];
  unsigned char *frame;
} log_reader;

static uint32_t word_at(const log_reader *log, const unsigned char *b) {
  if (gw_big_endian(log->header) & 1) return gw_big_endian(b);
  return gw_big_endian((const unsigned char[]){b[3], b[2], b[1], b[0]});
}

static void add_to_sums(log_reader *log, const unsigned char *bytes, size_t size) {
  for (size_t i = 0; i < size; i += 8) {
    log->sums[0] += word_at(log, bytes + i) + log->sums[1];
    log->sums[1] += word_at(log, bytes + i + 4) + log->sums[0];
  }
}

static bool sums_are(const log_reader *log, const unsigned char *stored) {
  return log->sums[0] == gw_big_endian(stored) && log->sums[1] == gw_big_endian(stored + 4);
}

static bool read_header(log_reader *log) {
  if (fread(log->header, LOG_HEADER_SIZE, 1, log->stream) != 1) return false;
  uint32_t size = log->page_size = gw_big_endian(log->header + LOG_PAGE_SIZE_AT);
  add_to_sums(log, log->header, LOG_CHECKSUM_AT);
  return (gw_big_endian(log->header) & ~1U) == LOG_MAGIC && size >= SMALLEST_PAGE &&
         size <= LARGEST_PAGE && size % SMALLEST_PAGE == 0 &&
         sums_are(log, log->header + LOG_CHECKSUM_AT);
}

/* False at the end, and at a frame that is torn or left over from before the log began again. */
static bool read_frame(log_reader *log) {
  if (fread(log->frame, FRAME_HEADER_SIZE + log->page_size, 1, log->stream) != 1) return false;
  add_to_sums(log, log->frame, FRAME_SALTS_AT);
  add_to_sums(log, log->frame + FRAME_HEADER_SIZE, log->page_size);
  return memcmp(log->frame + FRAME_SALTS_AT, log->header + LOG_SALTS_AT, SALTS_SIZE) == 0 &&
         sums_are(log, log->frame + FRAME_CHECKSUM_AT);
}

static const char *stamps_in_frame(const log_reader *log) {
  const unsigned char *page = log->frame + FRAME_HEADER_SIZE;
  uint32_t at = only_row_at(page, log->page_size);
  return at && memcmp(page + at, row_start, PREVIOUS_AT) == 0 ? (const char *)page + at : NULL;
}

static gw_log_origin trace_frames(sqlite3_file *file, log_reader *log) {
  unsigned char version = 0;
  /* A file that was rebuilt, by VACUUM INTO or .recover, has the old stamp in other pages. */
  if (read_file(file, &version, 1, READ_VERSION_AT) && version != USES_LOG) return GW_LOG_FOREIGN;
  gw_log_origin origin = GW_LOG_UNKNOWN;
  for (uint32_t written = 1; read_frame(log); written++) {
    uint32_t file_pages = gw_big_endian(log->frame + FRAME_FILE_PAGES_AT);
    /* VACUUM moves the stamp, but writes every page (except SQLite's lock page), so fits any file.
     */
    if (file_pages && written + 1 >= file_pages) return GW_LOG_CONTINUES;
    if (file_pages) written = 0;
    const char *row = stamps_in_frame(log);
    if (!row) continue;
    gw_stamp stamp =
        gw_stamp_in_file(file, (gw_file_page){gw_big_endian(log->frame), log->page_size});
    if (gw_stamp_is(stamp, row + PREVIOUS_AT) || gw_stamp_is(stamp, row + CURRENT_AT))
      return GW_LOG_CONTINUES;
    origin = GW_LOG_FOREIGN;
  }
  return origin;
}

static gw_log_origin trace_once(sqlite3_file *file, const char *log_path, log_reader *log) {
  *log = (log_reader){.stream = fopen(log_path, "rb")};
  if (!log->stream) return GW_LOG_UNKNOWN;
  gw_arena arena = {0};
  gw_log_origin origin = GW_LOG_UNKNOWN;
  if (read_header(log)) {
    log->frame = GW_NEW(&arena, unsigned char, FRAME_HEADER_SIZE + log->page_size);
    origin = trace_frames(file, log);
  }
  gw_arena_free(&arena);
  fclose(log->stream);
  return origin;
}

/* A server may checkpoint meanwhile, so a log is foreign only if it is so twice, and is the same.
 */
gw_log_origin gw_stamp_trace_log(sqlite3_file *file, const char *log_path) {
  log_reader first, second;
  gw_log_origin origin = trace_once(file, log_path, &first);
  if (origin != GW_LOG_FOREIGN) return origin;
  origin = trace_once(file, log_path, &second);
  bool same = memcmp(first.header, second.header, LOG_HEADER_SIZE) == 0;
  return origin == GW_LOG_FOREIGN && !same ? GW_LOG_UNKNOWN : origin;
}
