#include "rest/watcher.h"

#include <poll.h>
#include <sodium.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "graphwalker/clock.h"
#include "service/reports.h"

enum { TOKEN_BYTES = GW_WATCH_TOKEN_SIZE / 2 };
enum { MAKING_MS = 300 }; /* A file cannot be read while its writer is making it. */
/* A file's times may be this coarse, and a commit shows a little after its last write. */
enum { SETTLING_SECONDS = 3 };
/* A large file is read less often, so that its writer keeps the processor: the rest after a reading
 * is this many times as long as the reading, but still lets a step show within a second. */
enum { REST_FACTOR = 20, LONGEST_REST_MS = 400 };

bool gw_watch_start(gw_watch *watcher, gw_arena *arena, const char *path, gw_error *err) {
  *watcher = (gw_watch){.path = path, .drawings = {.arena = arena}};
  if (sodium_init() < 0) return gw_fail(err, GW_INTERNAL, "libsodium cannot start");
  unsigned char secret[TOKEN_BYTES];
  randombytes_buf(secret, sizeof secret);
  sodium_bin2hex(watcher->secret, sizeof watcher->secret, secret, sizeof secret);
  gw_arena scratch = {0};
  const char *notice;
  gw_error cause;
  bool readable = gw_service_report_so_far(&scratch, path, &notice, &cause) != NULL;
  if (!readable) {
    poll(NULL, 0, MAKING_MS);
    readable = gw_service_report_so_far(&scratch, path, &notice, err) != NULL;
  }
  gw_arena_free(&scratch);
  return readable;
}

static void refuse(gw_http_reply *reply, gw_http_status status, const char *why) {
  reply->status = status;
  gw_text_add_format(&reply->body, "%s\n", why);
}

static void add_header(gw_http_reply *reply, const char *name, const char *value) {
  GW_PUSH(reply->body.arena, &reply->headers, (gw_http_header){name, value});
}

static bool write_page(gw_watch *watcher, bool whole, gw_http_reply *reply) {
  gw_error err;
  const char *notice;
  gw_report *report = gw_service_report_so_far(reply->body.arena, watcher->path, &notice, &err);
  if (!report) {
    refuse(reply, GW_HTTP_SERVER_ERROR, err.message);
    return false;
  }
  reply->content_type = "text/html; charset=utf-8";
  gw_report_write_live(&reply->body, report, &watcher->drawings, whole, notice);
  return true;
}

static bool has_changed_since(const char *path, int64_t seconds) {
  struct stat status;
  return stat(path, &status) == 0 && status.st_ctime + SETTLING_SECONDS > seconds;
}

static bool is_worth_reading(const gw_watch *watcher, gw_arena *arena) {
  if (gw_steady_ms() < watcher->rests_until_ms) return false;
  return access(watcher->path, F_OK) != 0 ||
         has_changed_since(watcher->path, watcher->read_at_seconds) ||
         has_changed_since(gw_format(arena, "%s-wal", watcher->path), watcher->read_at_seconds);
}

static bool read_changes(gw_watch *watcher, gw_http_reply *reply) {
  int64_t seconds = time(NULL), began = gw_steady_ms();
  if (!write_page(watcher, false, reply)) return false;
  unsigned char digest[TOKEN_BYTES];
  crypto_generichash(digest, sizeof digest, (const unsigned char *)reply->body.bytes,
                     reply->body.length, NULL, 0);
  sodium_bin2hex(watcher->version, sizeof watcher->version, digest, sizeof digest);
  int64_t ended = gw_steady_ms(), rest = REST_FACTOR * (ended - began);
  watcher->read_at_seconds = seconds;
  watcher->rests_until_ms = ended + (rest < LONGEST_REST_MS ? rest : LONGEST_REST_MS);
  return true;
}

static void write_changes(gw_watch *watcher, const char *known, gw_http_reply *reply) {
  bool is_behind = !*known || strcmp(known, watcher->version) != 0;
  if ((is_behind || is_worth_reading(watcher, reply->body.arena)) && !read_changes(watcher, reply))
    return;
  add_header(reply, "Page-Version", watcher->version);
  if (strcmp(known, watcher->version) != 0) return;
  reply->status = GW_HTTP_NO_CONTENT;
  gw_text_clear(&reply->body);
}

/* What follows "/SECRET/", or NULL. */
static const char *after_secret(const gw_watch *watcher, const char *path) {
  size_t size = strlen(watcher->secret);
  bool has_it = strlen(path) >= size + 2 && path[0] == '/' && path[size + 1] == '/' &&
                sodium_memcmp(path + 1, watcher->secret, size) == 0;
  return has_it ? path + size + 2 : NULL;
}

void gw_watch_answer(void *context, const gw_http_request *request, gw_http_reply *reply) {
  gw_watch *watcher = context;
  add_header(reply, "Cache-Control", "no-store");
  add_header(reply, "Referrer-Policy", "no-referrer");
  add_header(reply, "Content-Security-Policy", "frame-ancestors 'none'");
  const char *name = after_secret(watcher, request->path);
  if (!name)
    refuse(reply, GW_HTTP_FORBIDDEN, "Open the whole address that graphwalker watch has printed.");
  else if (strcmp(request->method, "GET") != 0)
    refuse(reply, GW_HTTP_BAD_METHOD, "graphwalker watch only reads; use GET.");
  else if (!*name)
    write_page(watcher, true, reply);
  else if (strcmp(name, "changes") == 0)
    write_changes(watcher, request->query, reply);
  else
    refuse(reply, GW_HTTP_NOT_FOUND, "There is no such page.");
}
