/* The parts of the HTML page. Each escapes the plain text that it is given. */
#ifndef GW_PAGE_H
#define GW_PAGE_H
#include "report/escape.h"
#include "report/picture.h"
#include "report/wording.h"

typedef struct {
  gw_text *out;
  gw_arena *arena;
  const gw_report *report;
  const gw_section *section;
} gw_page_writer;

/* The text of report.css and report.js. */
extern const char gw_page_css[], gw_page_js[];

/* Adds `markup`, with each `$` replaced by the next of the plain strings that follow, escaped. */
#define GW_MARKUP(to, ...) GW_MARKUP_WITH(to, __VA_ARGS__, NULL)
#define GW_MARKUP_WITH(to, markup, ...) gw_page_markup(to, markup, (const char *[]){__VA_ARGS__})
void gw_page_markup(const gw_page_writer *to, const char *markup, const char *const *strings);

/* The element's name, as a link to it in the drawing or the list of its model. */
void gw_page_link(const gw_page_writer *to, uint32_t element, const char *name);

void gw_page_models(const gw_page_writer *to);
void gw_page_chart(const gw_page_writer *to);
void gw_page_failures(const gw_page_writer *to);
void gw_page_requirements(const gw_page_writer *to);
void gw_page_conditions(const gw_page_writer *to);
void gw_page_gaps(const gw_page_writer *to);
void gw_page_runs(const gw_page_writer *to);
#endif
