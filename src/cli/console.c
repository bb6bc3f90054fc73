#include "cli/console.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "graphwalker/meter.h"
#include "graphwalker/task.h"

enum { PROGRESS_AFTER_MS = 1000 };
#define ERASE_LINE "\r\033[K"

static bool notes_are_muted, status_is_shown;
static gw_meter meter = {.wait_ms = PROGRESS_AFTER_MS};

static void show_status(const char *text) {
  fprintf(stderr, ERASE_LINE "%s", text);
  status_is_shown = true;
}

void gw_console_set_status(const char *text) {
  show_status(text);
  meter = (gw_meter){.wait_ms = PROGRESS_AFTER_MS}; /* Or the task's own words would cover these. */
}

void gw_console_end_status(void) {
  if (status_is_shown) fputs(ERASE_LINE, stderr);
  status_is_shown = false;
  meter = (gw_meter){.wait_ms = PROGRESS_AFTER_MS};
}

static void show_progress(void *unused) {
  (void)unused;
  gw_arena scratch = {0};
  const char *progress = gw_meter_read(&meter, &scratch);
  if (progress) show_status(progress);
  gw_arena_free(&scratch);
}

void gw_console_show_progress(void) {
  static gw_observer observer = {.look = show_progress};
  if (isatty(STDERR_FILENO)) gw_task_observe(&observer);
}

GW_PRINTF(3, 0)
static void write_line(FILE *stream, const char *prefix, const char *format, va_list arguments) {
  gw_arena scratch = {0};
  gw_text line = {.arena = &scratch};
  gw_add_harmless(&line, gw_vformat(&scratch, format, arguments));
  gw_console_end_status();
  fprintf(stream, "%s%s\n", prefix, line.bytes);
  gw_arena_free(&scratch);
}

void gw_print_line(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  write_line(stdout, "", format, arguments);
  va_end(arguments);
}

void gw_print_page(const char *text) {
  gw_arena scratch = {0};
  gw_text page = {.arena = &scratch};
  gw_add_harmless_but(&page, text, "\n\t");
  gw_console_end_status();
  fwrite(page.bytes, 1, page.length, stdout);
  gw_arena_free(&scratch);
}

bool gw_console_flush(gw_error *err) {
  bool written = fflush(stdout) == 0 && !ferror(stdout);
  clearerr(stdout);
  return written || errno == EPIPE ||
         gw_fail(err, GW_INVALID_INPUT, "cannot write the output: %s", strerror(errno));
}

void gw_print_aside(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  write_line(stderr, "", format, arguments);
  va_end(arguments);
}

void gw_print_error(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  write_line(stderr, "graphwalker: ", format, arguments);
  va_end(arguments);
}

void gw_print_note(const char *format, ...) {
  if (notes_are_muted) return;
  va_list arguments;
  va_start(arguments, format);
  write_line(stderr, "graphwalker: ", format, arguments);
  va_end(arguments);
}

void gw_console_mute_notes(void) { notes_are_muted = true; }
