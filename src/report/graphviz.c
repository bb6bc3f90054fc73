/* Has Graphviz lay out and draw each model: by running `dot`, with DOT on its standard
 * input and SVG on its standard output. */
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "graphwalker/clock.h"
#include "report/formats.h"
#include "report/wording.h"

extern char **environ;

enum { NOT_FOUND_STATUS = 127 }; /* Where posix_spawnp cannot report a failed exec itself. */
enum { WINDOW_WIDTH = 1160, WINDOW_HEIGHT = 700 };

static bool not_started(gw_error *err, int cause) {
  return gw_fail(err, GW_INTERNAL, "cannot start 'dot': %s; install Graphviz and put it on PATH",
                 strerror(cause));
}

/* Returns 0 or an errno. Warnings about fonts and the like are of no use to the reader. */
static int spawn_dot(pid_t *child, int input, int output) {
  posix_spawn_file_actions_t actions;
  if (posix_spawn_file_actions_init(&actions) ||
      posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO) ||
      posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) ||
      posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0))
    gw_out_of_memory();
  int cause = posix_spawnp(child, "dot", &actions, NULL, (char *[]){"dot", "-Tsvg", NULL}, environ);
  posix_spawn_file_actions_destroy(&actions);
  return cause;
}

/* False if the deadline comes before the end. */
static bool read_to_end(int from, gw_text *out, int64_t deadline) {
  for (int64_t left; (left = deadline - gw_steady_ms()) > 0;) {
    struct pollfd wanted = {.fd = from, .events = POLLIN};
    if (poll(&wanted, 1, left > 1000 ? 1000 : (int)left) <= 0) continue;
    char bytes[16384];
    ssize_t size = read(from, bytes, sizeof bytes);
    if (size == 0) return true;
    if (size > 0) gw_text_add_bytes(out, bytes, (size_t)size);
  }
  return false;
}

static bool collect(pid_t child, int from, gw_text *svg, int64_t deadline, gw_error *err) {
  bool in_time = read_to_end(from, svg, deadline);
  if (!in_time) kill(child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (!in_time) return gw_fail(err, GW_INTERNAL, "Graphviz ran out of time; raise --draw-timeout");
  if (WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND_STATUS) return not_started(err, ENOENT);
  /* A Graphviz built without GTS draws large models well enough, yet exits with an error. */
  const char *start = strstr(gw_text_string(svg), "<svg");
  if (!start || !strstr(start, "</svg>"))
    return gw_fail(err, GW_INTERNAL,
                   "Graphviz gave no drawing; to see why, write the format dot and run 'dot -Tsvg' "
                   "on it");
  return true;
}

static bool run_dot(FILE *input, gw_text *svg, int64_t deadline, gw_error *err) {
  int ends[2];
  if (pipe(ends) != 0) return not_started(err, errno);
  pid_t child;
  int cause = spawn_dot(&child, fileno(input), ends[1]);
  close(ends[1]);
  bool drawn = cause ? not_started(err, cause) : collect(child, ends[0], svg, deadline, err);
  close(ends[0]);
  return drawn;
}

/* The input is a file, so that neither process can wait for the other and no SIGPIPE can come. */
static const char *draw(const gw_picture *picture, int64_t deadline, gw_error *err) {
  gw_text dot = {.arena = picture->arena}, svg = {.arena = picture->arena};
  gw_write_dot(&dot, picture);
  FILE *input = tmpfile();
  bool ready = input && fputs(dot.bytes, input) >= 0 && fseek(input, 0, SEEK_SET) == 0;
  bool drawn =
      ready ? run_dot(input, &svg, deadline, err)
            : gw_fail(err, GW_INTERNAL, "cannot write a temporary file: %s", strerror(errno));
  if (input) fclose(input);
  return drawn ? strstr(gw_text_string(&svg), "<svg") : NULL;
}

static double size_of(const char *svg, const char *attribute) {
  const char *found = strstr(svg, attribute);
  return found ? strtod(found + strlen(attribute), NULL) : 0;
}

/* How many times too large the drawing is for a usual window. */
static double oversize(const char *svg) {
  return fmax(size_of(svg, "width=\"") / WINDOW_WIDTH, size_of(svg, "height=\"") / WINDOW_HEIGHT);
}

/* A deep model reads best downward and a bushy one sideways, and only trying tells which it is.
 * Where layers leave even the names of vertices too small to read, those of edges are given up. */
static gw_drawing best_fit(gw_picture *picture, const char *svg, int64_t deadline) {
  static const double bearable_oversize[] = {[GW_LAYERS_SIDEWAYS] = 1, [GW_SPREAD] = 2};
  gw_drawing best = {svg, picture->layout == GW_SPREAD};
  while (picture->layout++ < GW_SPREAD && oversize(best.svg) > bearable_oversize[picture->layout]) {
    gw_error ignored;
    const char *other = draw(picture, deadline, &ignored);
    if (other && oversize(other) < oversize(best.svg))
      best = (gw_drawing){other, picture->layout == GW_SPREAD};
  }
  return best;
}

static bool draw_model(gw_arena *arena, gw_section *section, uint32_t model, int64_t deadline,
                       gw_error *err) {
  gw_picture picture = {.arena = arena};
  gw_picture_add_model(&picture, section, model);
  const char *svg = draw(&picture, deadline, err);
  if (!svg)
    return gw_fail_at(err, GW_INTERNAL, "model '%s' is not drawn", picture.frames.items[0].label);
  section->drawings[model] = best_fit(&picture, svg, deadline);
  return true;
}

bool gw_report_draw(gw_report *report, unsigned seconds, gw_error *err) {
  int64_t deadline = gw_steady_ms() + 1000 * (int64_t)seconds;
  for (uint32_t i = 0; i < report->sections.count; i++) {
    gw_section *section = &report->sections.items[i];
    for (uint32_t model = 0; model < section->graph->model_count; model++) {
      gw_error cause;
      if (draw_model(report->arena, section, model, deadline, &cause) || report->why_not_drawn)
        continue;
      *err = cause;
      report->why_not_drawn = gw_copy_text(report->arena, cause.message);
    }
  }
  return !report->why_not_drawn;
}
