/* Lays out and draws each model of a page: in layers if that can be read, otherwise spread out. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "graphwalker/clock.h"
#include "report/formats.h"
#include "report/svg.h"
#include "report/wording.h"

enum { WINDOW_WIDTH = 1160, WINDOW_HEIGHT = 700 }; /* The room for a drawing on a usual screen. */

static const char *draw(const gw_picture *picture, int64_t deadline, gw_error *err) {
  gw_text dot = {.arena = picture->arena};
  gw_write_dot(&dot, picture);
  return gw_svg_of_dot(picture->arena, dot.bytes, deadline, err);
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
