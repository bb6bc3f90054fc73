#include "mcp/delivery.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* A client that is reading at all needs far less, and hosts wait seconds for a server to exit. */
enum { PATIENCE_MS = 250, PAUSE_MS = 2 };

/* Files and terminals keep nothing back. */
static int unread_bytes(void) {
  struct stat output;
  int unread = 0;
  if (fstat(STDOUT_FILENO, &output) != 0) return 0;
  if (S_ISFIFO(output.st_mode)) ioctl(STDOUT_FILENO, FIONREAD, &unread);
  if (S_ISSOCK(output.st_mode)) ioctl(STDOUT_FILENO, TIOCOUTQ, &unread);
  return unread;
}

bool gw_output_was_read(void) {
  /* With no events asked for, poll reports only that the other end is closed. The first pause lets
   * a client that is dying close this end as well as the other. */
  for (int waited = 0; waited < PATIENCE_MS; waited += PAUSE_MS) {
    if (poll(&(struct pollfd){.fd = STDOUT_FILENO}, 1, PAUSE_MS) != 0) return false;
    if (unread_bytes() == 0) return true;
  }
  return false;
}
