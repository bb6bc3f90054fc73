/* Linked with the server's main file, this makes allocation number GW_FAIL_ALLOCATION fail, whoever
 * asks for it: the server, cJSON, SQLite, libxml2 or the C library. */
#include "limits/starve.h"

#if CAN_STARVE
#include <errno.h>
#include <stdbool.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);

static long left;

static void relent(void) { left = 0; }

/* After the constructors of the libraries and until their destructors, which are not ours to test.
 */
__attribute__((constructor)) static void read_setting(void) {
  const char *number = getenv("GW_FAIL_ALLOCATION");
  if (number) left = strtol(number, NULL, 10);
  atexit(relent);
}

static bool fails(void) {
  if (!left || --left) return false;
  if (write(STDERR_FILENO, STARVED, sizeof STARVED - 1) < 0) abort();
  errno = ENOMEM;
  return true;
}

void *malloc(size_t size) { return fails() ? NULL : __libc_realloc(NULL, size); }
void *calloc(size_t count, size_t size) { return fails() ? NULL : __libc_calloc(count, size); }
void *realloc(void *old, size_t size) { return fails() ? NULL : __libc_realloc(old, size); }
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
#endif
