/* A report as one HTML file that loads nothing else. All its facts are in the markup; the script
 * only adds panning, zooming and search. */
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
            "style-src 'unsafe-inline'; script-src 'sha256-$'\">\n",
            encoded);
}

static void write_head(const gw_page_writer *to, const char *title) {
  GW_MARKUP(to,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>$: $</title>\n",
            gw_outcome_title(to->report->outcome), title);
  write_policy(to);
  gw_text_add_format(to->out, "<style>\n%s</style>\n</head>\n", gw_page_css);
}

static void write_first_failure(const gw_page_writer *to) {
  for (uint32_t i = 0; i < to->report->sections.count; i++) {
    const gw_section *section = &to->report->sections.items[i];
    if (!section->failures.count) continue;
    const gw_attempt *attempt = section->failures.items[0].shortest;
    GW_MARKUP(to, "<p class=\"first\"><a href=\"#failures$\">$</a> $</p>\n",
              gw_number_text(to->arena, i),
              gw_element_full_name(to->arena, section->graph, attempt->failed_element),
              gw_shorten(to->arena, attempt->message, GW_SHOWN_NAME));
    return;
  }
}

static void write_verdict(const gw_page_writer *to, const char *title) {
  static const char *const signs[] = {[GW_OUTCOME_PASSED] = "✓",
                                      [GW_OUTCOME_PLANNED] = "◇",
                                      [GW_OUTCOME_INCOMPLETE] = "!",
                                      [GW_OUTCOME_FAILED] = "✕"};
  gw_outcome outcome = to->report->outcome;
  GW_MARKUP(to,
            "<header class=\"verdict $\"><span class=\"sign\" aria-hidden=\"true\">$</span><div>\n"
            "<h1><strong>$</strong> $</h1>\n<p>$</p>\n",
            gw_outcome_name(outcome), signs[outcome], gw_outcome_title(outcome), title,
            to->report->summary);
  write_first_failure(to);
  GW_MARKUP(to, "</div></header>\n");
}

static void write_figure(const gw_page_writer *to, const char *name, const char *value,
                         const char *detail, const gw_share *bar) {
  GW_MARKUP(to, "<div><dt>$</dt><dd><strong>$</strong> $", name, value, detail);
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
  GW_MARKUP(to, "<dl class=\"figures\">\n");
  write_share(to, "Edges covered", section->coverage.edges);
  write_share(to, "Vertices covered", section->coverage.vertices);
  gw_share passed = {section->requirement_counts[GW_REQUIREMENT_PASSED],
                     section->requirements.count};
  if (passed.total) write_share(to, "Requirements passed", passed);
  const char *runs = gw_count_text(to->arena, section->runs->attempts.count, "run");
  write_figure(to, "Steps", gw_number_text(to->arena, section->runs->steps),
               gw_format(to->arena, "in %s", runs), NULL);
  uint32_t excluded = section->coverage.excluded;
  if (excluded)
    write_figure(to, "Excluded", gw_number_text(to->arena, excluded), "blocked or avoided", NULL);
  GW_MARKUP(to, "</dl>\n");
}

static void write_section(const gw_page_writer *to) {
  GW_MARKUP(to, "<article>\n");
  if (to->report->sections.count > 1)
    GW_MARKUP(to, "<h2 class=\"snapshot\">$</h2>\n", to->section->title);
  write_figures(to);
  gw_page_models(to);
  gw_page_failures(to);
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
  gw_text_add(out, "<body>\n<main>\n");
  write_verdict(&to, title);
  for (uint32_t i = 0; i < report->sections.count; i++) {
    to.section = &report->sections.items[i];
    write_section(&to);
  }
  gw_text_add_format(out, "</main>\n<script type=\"module\">%s</script>\n</body>\n</html>\n",
                     gw_page_js);
}
