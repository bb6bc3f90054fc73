#include "cli/report_file.h"

#include <string.h>
#include <strings.h>

#include "cli/console.h"

gw_report_format gw_format_of_file(const char *path) {
  static const struct {
    const char *extension;
    gw_report_format format;
  } usual[] = {{".md", GW_MARKDOWN},
               {".xml", GW_JUNIT},
               {".mmd", GW_MERMAID},
               {".dot", GW_DOT},
               {".gv", GW_DOT}};
  const char *extension = path ? strrchr(path, '.') : NULL;
  for (size_t i = 0; extension && i < GW_COUNT(usual); i++)
    if (strcasecmp(extension, usual[i].extension) == 0) return usual[i].format;
  return GW_HTML;
}

gw_text gw_report_text(gw_arena *arena, gw_report *report, gw_report_format format,
                       unsigned draw_seconds) {
  gw_error undrawn;
  if (format == GW_HTML && draw_seconds && !gw_report_draw(report, draw_seconds, &undrawn))
    gw_print_note("warning: %s", undrawn.message);
  gw_text text = {.arena = arena};
  gw_report_write(&text, report, format);
  return text;
}
