/* Costs as the page shows them, the table of targets, and the plot. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "bench.h"
#include "graphwalker/text.h"

typedef struct {
  const char *label;
  double ratio, target;
  direction wanted;
  bool is_bound; /* The peer was stopped, so the true ratio is higher. */
} figure;

static gw_arena kept;
static GW_LIST(figure) targets, speedups;

cost cost_measured(double wall, double cpu) {
  return (cost){bench.by_cpu ? cpu : wall, cpu, false};
}

cost cost_sum(cost a, cost b) {
  return (cost){a.wall + b.wall, a.cpu + b.cpu, a.stopped || b.stopped};
}

cost cost_of_failure(bool ours) {
  double seconds = ours ? INFINITY : NAN;
  return (cost){seconds, seconds, false};
}

static const char *show(double number, const char *unit) {
  if (!isfinite(number)) return isnan(number) ? "–" : "failed";
  if (number >= 1000) return gw_format(&kept, "%s%s", show_count((uint64_t)llround(number)), unit);
  return gw_format(&kept, "%.*f%s", number < 1.995 ? 2 : number < 9.95, number, unit);
}

const char *show_time(double seconds) {
  if (seconds >= 1) return show(seconds, " s");
  return seconds >= 1e-3 ? show(1e3 * seconds, " ms") : show(1e6 * seconds, " µs");
}

const char *show_ratio(double ratio) { return show(ratio, "x"); }

static const char *show_bound(double ratio, bool is_bound) {
  return gw_format(&kept, "%s%s", is_bound ? ">" : "", show_ratio(ratio));
}

const char *show_bytes(double bytes) {
  return bytes < 1e4 ? show(bytes, " B") : show(bytes / 1e6, " MB");
}

const char *show_count(uint64_t count) {
  if (count < 1000) return gw_format(&kept, "%" PRIu64, count);
  return gw_format(&kept, "%s,%03" PRIu64, show_count(count / 1000), count % 1000);
}

const char *show_speedup(cost peer, cost ours) {
  return show_bound(peer.wall / ours.wall, peer.stopped);
}

void note_target(double ratio, direction wanted, double target, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  GW_PUSH(&kept, &targets,
          (figure){gw_vformat(&kept, format, arguments), ratio, target, wanted, false});
  va_end(arguments);
}

static figure race(cost peer, cost ours, double target, const char *label) {
  return (figure){label, peer.wall / ours.wall, target, AT_LEAST, peer.stopped};
}

void note_race(cost peer, cost ours, double target, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  GW_PUSH(&kept, &targets, race(peer, ours, target, gw_vformat(&kept, format, arguments)));
  va_end(arguments);
}

void note_bar(cost peer, cost ours, const char *format, ...) {
  if (isnan(peer.wall / ours.wall)) return;
  va_list arguments;
  va_start(arguments, format);
  GW_PUSH(&kept, &speedups, race(peer, ours, 0, gw_vformat(&kept, format, arguments)));
  va_end(arguments);
}

static const char *verdict(figure f) {
  if (isnan(f.ratio)) return "not measured";
  if (f.wanted == AT_LEAST ? f.ratio >= f.target : f.ratio <= f.target) return "met";
  return f.is_bound ? "not shown" : "**missed**";
}

void print_targets(void) {
  puts("\n### Targets\n\n| Ratio | Target | Measured | |\n|---|---|--:|---|");
  for (uint32_t i = 0; i < targets.count; i++) {
    figure f = targets.items[i];
    printf("| %s | %s %gx | %s | %s |\n", f.label, f.wanted == AT_LEAST ? "≥" : "≤", f.target,
           show_bound(f.ratio, f.is_bound), verdict(f));
  }
}

enum { WIDTH = 800, LABEL_END = 310, ORIGIN = 360, DECADE = 92, DECADES = 4, TOP = 56, ROW = 20 };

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
                     "as the reference server or the peer named (log scale)</text>\n",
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
                       "<text x=\"%d\" y=\"%u\" text-anchor=\"end\">%s</text>"
                       "<path d=\"M%d %uH%.0f\" stroke=\"%s\" stroke-width=\"13\"/>"
                       "<text x=\"%.0f\" y=\"%u\">%s</text>\n",
                       LABEL_END, y + 13, without_marks(f.label), ORIGIN, y + 9, x,
                       f.ratio < 1 ? "#c2571a" : "#2a6fb0", fmax(x, ORIGIN) + 5, y + 13,
                       show_bound(f.ratio, f.is_bound));
  }
  gw_text_add(&svg, "</svg>\n");
  write_text(path, svg.bytes);
}
