/* Usage: rest-client PORT STEPS COMMAND...
 * Starts a REST service that is to listen on that port of loopback, and calls getNext on one
 * connection. Prints the seconds to its first reply, those of the median step among the first 2,000
 * and among the last as many, and its peak kilobytes after the first of those spans. */
#include <arpa/inet.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "../clock.h"

enum { SPAN = 2000, MOST_SECONDS = 180, REPLY_SIZE = 1 << 16 };

static pid_t service;
static uint16_t port;

static void give_up(int status) {
  kill(service, SIGKILL);
  _exit(status);
}

static void require(bool holds, const char *complaint) {
  if (holds) return;
  fprintf(stderr, "rest-client: %s\n", complaint);
  give_up(1);
}

/* Each pause is a fiftieth of the wait so far, so that trying costs the service little. */
static int await_connection(double began) {
  struct sockaddr_in address = {
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  for (;;) {
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(connection, (struct sockaddr *)&address, sizeof address) == 0) return connection;
    close(connection);
    require(waitpid(service, NULL, WNOHANG) == 0, "the service has ended");
    double pause = (now() - began) / 50;
    nanosleep(&(struct timespec){.tv_nsec = (long)(pause < 0.5 ? pause * 1e9 : 5e8)}, NULL);
  }
}

/* Java's replies are chunked, and the others have a length. */
static bool is_whole(const char *reply, size_t size) {
  const char *body = strstr(reply, "\r\n\r\n"), *length = strstr(reply, "ength: ");
  if (!body) return false;
  if (!length || length > body) return strstr(body, "\r\n0\r\n\r\n");
  return size >= (size_t)(body + 4 - reply) + strtoul(length + strlen("ength: "), NULL, 10);
}

/* Java ends a connection after some hundred requests. Making the next is not timed. */
static double time_step(int *connection) {
  static const char request[] = "GET /graphwalker/getNext HTTP/1.1\r\nHost: localhost\r\n\r\n";
  static char reply[REPLY_SIZE];
  double began = now();
  require(write(*connection, request, strlen(request)) > 0, "cannot send");
  size_t size = 0;
  do {
    ssize_t more = read(*connection, reply + size, sizeof reply - size - 1);
    require(more > 0, "no whole reply");
    reply[size += (size_t)more] = '\0';
  } while (!is_whole(reply, size));
  double seconds = now() - began;
  require(strstr(reply, "\"result\":\"ok\"") && strstr(reply, "currentElementID"), reply);
  if (strstr(reply, "Connection: close")) {
    close(*connection);
    *connection = await_connection(now());
  }
  return seconds;
}

static long peak_kilobytes(void) {
  char path[64], line[256];
  snprintf(path, sizeof path, "/proc/%ld/status", (long)service);
  FILE *status = fopen(path, "r");
  long peak = 0;
  while (status && fgets(line, sizeof line, status))
    if (strncmp(line, "VmHWM:", strlen("VmHWM:")) == 0)
      peak = strtol(line + strlen("VmHWM:"), NULL, 10);
  if (status) fclose(status);
  return peak;
}

int main(int argc, char **argv) {
  if (argc < 4) return 2;
  double began = now();
  service = fork();
  if (service < 0) return 1;
  if (!service) {
    if (freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr))
      execvp(argv[3], argv + 3);
    _exit(1);
  }
  signal(SIGPIPE, SIG_IGN);
  signal(SIGALRM, give_up);
  alarm(MOST_SECONDS);
  port = (uint16_t)strtol(argv[1], NULL, 10);
  int connection = await_connection(began);
  time_step(&connection);
  double start = now() - began;
  static double times[SPAN];
  for (int i = 0; i < SPAN; i++) times[i] = time_step(&connection);
  double first = median(times, SPAN);
  long kilobytes = peak_kilobytes();
  for (long i = SPAN, steps = strtol(argv[2], NULL, 10); i < steps; i++)
    times[i % SPAN] = time_step(&connection);
  printf("%g %g %g %ld\n", start, first, median(times, SPAN), kilobytes);
  kill(service, SIGKILL);
  return waitpid(service, NULL, 0) != service;
}
