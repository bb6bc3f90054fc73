/* Whether a log continues the file that it lies beside.
 *
 * SQLite applies any FILE-wal to FILE, and so ruins a copy that is put back beside a later log. We
 * therefore keep a stamp in the table log_stamp, with the one before it. It is renewed in
 * the last transaction before a checkpoint and in the first one after, so each state of the file
 * has its own, and each log names the one that it began from. Stamps form one chain, so the file's
 * own log is never taken for a foreign one, whoever else wrote or checkpointed.
 *
 * Both files are read as bytes (https://sqlite.org/fileformat.html), since SQLite shows only their
 * sum. Nothing here takes a lock or changes anything. */
#ifndef GW_STORE_STAMP_H
#define GW_STORE_STAMP_H
#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

/* A count in 10 digits, so that a later stamp sorts higher, 15 random ones, and a mark: '.' if a
 * checkpoint followed at once, or '+' if more transactions may share the stamp. */
typedef struct {
  char digits[26];
} gw_stamp;

static inline bool gw_stamp_is_last(gw_stamp stamp) {
  return stamp.digits[sizeof stamp.digits - 1] == '.';
}

typedef struct {
  uint32_t number, size;
} gw_file_page;

/* The current stamp in that page of the file alone; all '0' if there is none, as in format 1. */
gw_stamp gw_stamp_in_file(sqlite3_file *file, gw_file_page page);
bool gw_stamp_is(gw_stamp stamp, const char *digits); /* Accepts NULL. */

typedef enum {
  GW_LOG_CONTINUES,
  GW_LOG_FOREIGN,
  GW_LOG_UNKNOWN, /* It is missing, has no stamp, or a server moved it while it was read. */
} gw_log_origin;
/* Reads the log up to the first stamp that the file has. */
gw_log_origin gw_stamp_trace_log(sqlite3_file *file, const char *log_path);

static inline uint32_t gw_big_endian(const unsigned char *bytes) {
  return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}
#endif
