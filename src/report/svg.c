#include "report/svg.h"

#include "config.h"

#ifdef GW_LIBGVC
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "graphwalker/clock.h"
#include "graphwalker/task.h"

enum { DRAWN, NOT_DRAWN, NO_LIBRARY }; /* The child's exit status. */
enum { LOOK_MS = 50 };                 /* How often the task's observers get their turn. */

/* The functions are those of gvc.h and cgraph.h, whose types are opaque here. Nothing is freed,
 * since the process ends next. */
static int render(const char *dot, FILE *out) {
  void *(*new_context)(void), *(*read_graph)(const char *dot);
  int (*lay_out)(void *context, void *graph, const char *engine);
  int (*write_graph)(void *context, void *graph, const char *format, FILE *out);
  void *library = dlopen(GW_LIBGVC, RTLD_LAZY | RTLD_GLOBAL);
#define FIND(function, name) (*(void **)&(function) = dlsym(library, name))
  if (!library || !FIND(new_context, "gvContext") || !FIND(read_graph, "agmemread") ||
      !FIND(lay_out, "gvLayout") || !FIND(write_graph, "gvRender"))
    return NO_LIBRARY;
  void *context = new_context(), *graph = read_graph(dot);
  bool drawn = out && graph && lay_out(context, graph, "dot") == 0 &&
               write_graph(context, graph, "svg", out) == 0 && fflush(out) == 0;
  return drawn ? DRAWN : NOT_DRAWN;
}

static _Noreturn void be_the_child(const char *dot, int output, int64_t deadline) {
  /* The standard streams may carry a protocol, and warnings about fonts help nobody. */
  int nothing = open("/dev/null", O_RDWR);
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    if (stream != output) dup2(nothing, stream);
  /* It must end even if its parent is killed. */
  signal(SIGALRM, SIG_DFL);
  alarm((unsigned)((deadline - gw_steady_ms()) / 1000) + 2);
  _exit(render(dot, fdopen(output, "w")));
}

/* False if the deadline or a cancellation comes before the end. */
static bool read_to_end(int from, gw_text *out, int64_t deadline) {
  while (gw_steady_ms() < deadline && !gw_task_cancelled()) {
    struct pollfd wanted = {.fd = from, .events = POLLIN};
    if (poll(&wanted, 1, LOOK_MS) <= 0) {
      gw_task_look();
      continue;
    }
    char bytes[BUFSIZ];
    ssize_t size = read(from, bytes, sizeof bytes);
    if (size == 0) return true;
    if (size > 0) gw_text_add_bytes(out, bytes, (size_t)size);
  }
  return false;
}

static bool out_of_time(gw_error *err) {
  return gw_fail(err, GW_INTERNAL,
                 "Graphviz ran out of time; 'graphwalker report --draw-timeout' gives it more");
}

static bool collect(pid_t child, int from, gw_text *svg, int64_t deadline, gw_error *err) {
  bool whole = read_to_end(from, svg, deadline);
  if (!whole) kill(child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (!whole) return gw_task_goes_on(err) && out_of_time(err);
  if (WIFEXITED(status) && WEXITSTATUS(status) == NO_LIBRARY)
    return gw_fail(err, GW_INTERNAL, "cannot load " GW_LIBGVC "; install Graphviz");
  const char *start = strstr(gw_text_string(svg), "<svg");
  return (start && strstr(start, "</svg>")) ||
         gw_fail(err, GW_INTERNAL,
                 "Graphviz gave no drawing; to see why, write the format dot and run 'dot -Tsvg' "
                 "on it");
}

static bool not_started(gw_error *err) {
  return gw_fail(err, GW_INTERNAL, "cannot start a process to draw in: %s", strerror(errno));
}

static bool draw_in_child(const char *dot, gw_text *svg, int64_t deadline, gw_error *err) {
  if (gw_steady_ms() >= deadline) return out_of_time(err);
  int ends[2];
  if (pipe(ends) != 0) return not_started(err);
  pid_t child = fork();
  if (child == 0) be_the_child(dot, ends[1], deadline);
  bool started = child > 0 || not_started(err);
  close(ends[1]);
  bool drawn = started && collect(child, ends[0], svg, deadline, err);
  close(ends[0]);
  return drawn;
}

const char *gw_svg_of_dot(gw_arena *arena, const char *dot, int64_t deadline, gw_error *err) {
  gw_text svg = {.arena = arena};
  return draw_in_child(dot, &svg, deadline, err) ? strstr(gw_text_string(&svg), "<svg") : NULL;
}
#else
const char *gw_svg_of_dot(gw_arena *arena, const char *dot, int64_t deadline, gw_error *err) {
  (void)arena, (void)dot, (void)deadline;
  gw_fail(err, GW_INTERNAL, "this build has no Graphviz; install its library and build again");
  return NULL;
}
#endif
