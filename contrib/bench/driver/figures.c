/* Numbers as the page shows them, the table of targets, and the plot. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "bench.h"
#include "graphwalker/text.h"

typedef struct {
  const char *label;
  double ratio, target;
  direction wanted;
} figure;

static gw_arena kept;
static GW_LIST(figure) targets, speedups;

static const char *show(double number, const char *unit) {
  if (!isfinite(number)) return "–";
  if (number >= 1000) return gw_format(&kept, "%s%s", show_count((uint64_t)llround(number)), unit);
  return gw_format(&kept, "%.*f%s", number < 2 ? 2 : number < 10, number, unit);
}

const char *show_time(double seconds) {
  if (seconds >= 1) return show(seconds, " s");
  return seconds >= 1e-3 ? show(1e3 * seconds, " ms") : show(1e6 * seconds, " µs");
}

const char *show_ratio(double ratio) { return show(ratio, "x"); }

const char *show_bytes(double bytes) {
  return bytes < 1e4 ? show(bytes, " B") : show(bytes / 1e6, " MB");
}

const char *show_count(uint64_t count) {
  if (count < 1000) return gw_format(&kept, "%" PRIu64, count);
  return gw_format(&kept, "%s,%03" PRIu64, show_count(count / 1000), count % 1000);
}

void note_target(double ratio, direction wanted, double target, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  GW_PUSH(&kept, &targets, (figure){gw_vformat(&kept, format, arguments), ratio, target, wanted});
  va_end(arguments);
}

void note_speedup(double ratio, const char *format, ...) {
  if (!isfinite(ratio)) return;
  va_list arguments;
  va_start(arguments, format);
  GW_PUSH(&kept, &speedups,
          (figure){.label = gw_vformat(&kept, format, arguments), .ratio = ratio});
  va_end(arguments);
}

void print_targets(void) {
  puts("\n### Targets\n\n| Ratio | Target | Measured | |\n|---|---|--:|---|");
  for (uint32_t i = 0; i < targets.count; i++) {
    figure f = targets.items[i];
    bool met = f.wanted == AT_LEAST ? f.ratio >= f.target : f.ratio <= f.target;
    printf("| %s | %s %gx | %s | %s |\n", f.label, f.wanted == AT_LEAST ? "≥" : "≤", f.target,
           show_ratio(f.ratio),
           isnan(f.ratio) ? "not measured"
           : met          ? "met"
                          : "**missed**");
  }
}

enum { WIDTH = 860, ORIGIN = 430, DECADE = 92, DECADES = 4, TOP = 56, ROW = 20 };

static double position_of(double ratio) {
  return ORIGIN + DECADE * fmax(-0.5, fmin(log10(ratio), DECADES));
}

static const char *without_marks(const char *markdown) {
  gw_text text = {.arena = &kept};
  for (; *markdown; markdown++)
    if (*markdown != '`') gw_text_add_char(&text, *markdown);
  return gw_text_string(&text);
}

void write_plot(const char *path) {
  gw_text svg = {.arena = &kept};
  uint32_t bottom = TOP + ROW * speedups.count;
  gw_text_add_format(&svg,
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%u\" "
                     "font-family=\"sans-serif\" font-size=\"12\">\n"
                     "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
                     "<text x=\"12\" y=\"22\" font-size=\"15\" font-weight=\"bold\">Times as fast "
                     "as the peer, by wall time (log scale)</text>\n",
                     WIDTH, bottom + ROW);
  for (int decade = 0, x = ORIGIN; decade <= DECADES; decade++, x += DECADE)
    gw_text_add_format(&svg,
                       "<path d=\"M%d %dV%u\" stroke=\"%s\"/>"
                       "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\" fill=\"#555\">%sx</text>\n",
                       x, TOP - 4, bottom, decade ? "#ddd" : "#333", x, TOP - 10,
                       show_count((uint64_t)pow(10, decade)));
  for (uint32_t i = 0, y = TOP; i < speedups.count; i++, y += ROW) {
    figure f = speedups.items[i];
    double x = position_of(f.ratio);
    gw_text_add_format(&svg,
                       "<text x=\"12\" y=\"%u\">%s</text>"
                       "<path d=\"M%d %uH%.0f\" stroke=\"%s\" stroke-width=\"13\"/>"
                       "<text x=\"%.0f\" y=\"%u\">%s</text>\n",
                       y + 13, without_marks(f.label), ORIGIN, y + 9, x,
                       f.ratio < 1 ? "#c2571a" : "#2a6fb0", fmax(x, ORIGIN) + 5, y + 13,
                       show_ratio(f.ratio));
  }
  gw_text_add(&svg, "</svg>\n");
  write_text(path, svg.bytes);
}
