/* A report as one HTML file that loads nothing else. All its facts are in the markup; the script
 * only adds panning, zooming and search, and keeps a live page current. */
#include "report/page/page.h"

#include <sodium.h>
#include <string.h>

#include "report/formats.h"

/* Browsers then run our script and nothing else, and fetch nothing, whatever a drawing holds. */
static void write_policy(const gw_page_writer *to) {
  unsigned char hash[crypto_hash_sha256_BYTES];
  char encoded[sodium_base64_ENCODED_LEN(sizeof hash, sodium_base64_VARIANT_ORIGINAL)];
  crypto_hash_sha256(hash, (const unsigned char *)gw_page_js, strlen(gw_page_js));
  sodium_bin2base64(encoded, sizeof encoded, hash, sizeof hash, sodium_base64_VARIANT_ORIGINAL);
  GW_MARKUP(to,
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "style-src 'unsafe-inline'; script-src 'sha256-$'$\">\n",
            encoded, to->report->is_live ? "; connect-src 'self'" : "");
}

static void write_head(const gw_page_writer *to, const char *title) {
  GW_MARKUP(to,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>$: $</title>\n",
            gw_page_state(to->report), title);
  write_policy(to);
  gw_text_add_format(to->out, "<style>\n%s</style>\n</head>\n", gw_page_css);
}

static void write_search(const gw_page_writer *to) {
  GW_MARKUP(to,
            "<nav id=\"search\" class=\"search scripted\" data-own><input type=\"search\" "
            "placeholder=\"Find a name, id or guard\" aria-label=\"Find an element\">"
            "<output></output><ul></ul></nav>\n");
}

static void write_figure(const gw_page_writer *to, const char *name, const char *value,
                         const char *detail, const gw_share *bar) {
  GW_MARKUP(to, "<div><dt>$</dt><dd><strong>$</strong> <span>$</span>", name, value, detail);
  if (bar)
    GW_MARKUP(to, "<span class=\"bar\"><span style=\"width:$\"></span></span>",
              gw_percent_text(to->arena, *bar));
  GW_MARKUP(to, "</dd></div>\n");
}

static void write_share(const gw_page_writer *to, const char *name, gw_share share) {
  write_figure(to, name, gw_percent_text(to->arena, share), gw_share_text(to->arena, share),
               &share);
}

static void write_figures(const gw_page_writer *to) {
  const gw_section *section = to->section;
  GW_MARKUP(to, "<dl class=\"figures\" data-key=\"figures\">\n");
  write_share(to, "Edges covered", section->coverage.edges);
  write_share(to, "Vertices covered", section->coverage.vertices);
  gw_share passed = {section->requirement_counts[GW_REQUIREMENT_PASSED],
                     section->requirements.count};
  if (passed.total) write_share(to, "Requirements passed", passed);
  gw_condition_results conditions = section->runs->conditions;
  for (uint32_t i = 0; i < conditions.count; i++) {
    gw_item_tally tally = gw_count_items(&conditions.items[i]);
    if (tally.total)
      write_share(to, conditions.items[i].label,
                  (gw_share){tally.of[GW_ITEM_IS_PASSED], tally.total});
  }
  const char *runs = gw_count_text(to->arena, section->runs->attempts.count, "run");
  write_figure(to, "Steps", gw_number_text(to->arena, section->runs->steps),
               gw_format(to->arena, "in %s", runs), NULL);
  uint32_t excluded = section->coverage.excluded;
  if (excluded)
    write_figure(to, "Excluded", gw_number_text(to->arena, excluded), "blocked or avoided", NULL);
  GW_MARKUP(to, "</dl>\n");
}

static void write_section(const gw_page_writer *to) {
  GW_MARKUP(to, "<article data-key=\"$ $\">\n", gw_number_text(to->arena, to->section->number),
            to->section->runs->snapshot_id);
  if (to->report->sections.count > 1)
    GW_MARKUP(to, "<h2 class=\"snapshot\">$</h2>\n", to->section->title);
  gw_page_failures(to);
  gw_page_stops(to);
  write_figures(to);
  gw_page_models(to);
  gw_page_chart(to);
  gw_page_requirements(to);
  gw_page_conditions(to);
  gw_page_gaps(to);
  gw_page_runs(to);
  GW_MARKUP(to, "<footer>Snapshot <code>$</code></footer>\n</article>\n",
            to->section->runs->snapshot_id);
}

void gw_write_page(gw_text *out, const gw_report *report) {
  gw_page_writer to = {out, report->arena, report, NULL};
  const char *title = report->sections.count == 1 ? report->sections.items[0].title : "Test report";
  write_head(&to, title);
  GW_MARKUP(&to, "<body$>\n<main>\n", report->is_live ? " data-live" : "");
  gw_page_banner(&to, title);
  write_search(&to);
  for (uint32_t i = 0; i < report->sections.count; i++) {
    to.section = &report->sections.items[i];
    write_section(&to);
  }
  gw_text_add_format(out, "</main>\n<script type=\"module\">%s</script>\n</body>\n</html>\n",
                     gw_page_js);
}
