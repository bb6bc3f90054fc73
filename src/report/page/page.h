/* The parts of the HTML page. Each escapes the plain text that it is given. */
#ifndef GW_PAGE_H
#define GW_PAGE_H
#include "report/escape.h"
#include "report/picture.h"
#include "report/walks.h"
#include "report/wording.h"

typedef struct {
  gw_text *out;
  gw_arena *arena;
  const gw_report *report;
  const gw_section *section;
} gw_page_writer;

/* The style sheet, and the modules of script/ joined into one. */
extern const char gw_page_css[], gw_page_js[];

/* Adds `markup`, with each `$` replaced by the next of the plain strings that follow, escaped. */
#define GW_MARKUP(to, ...) GW_MARKUP_WITH(to, __VA_ARGS__, NULL)
#define GW_MARKUP_WITH(to, markup, ...) gw_page_markup(to, markup, (const char *[]){__VA_ARGS__})
void gw_page_markup(const gw_page_writer *to, const char *markup, const char *const *strings);

/* The element's name, as a link to it in the drawing or the list of its model. */
void gw_page_link(const gw_page_writer *to, uint32_t element, const char *name);

/* The same, after its model's name if there are several. */
void gw_page_full_link(const gw_page_writer *to, uint32_t element);
/* A walk's caption and steps, folded unless `open`. */
void gw_page_steps(const gw_page_writer *to, const gw_shown_walk *walk, bool open);

void gw_page_banner(const gw_page_writer *to, const char *title);
void gw_page_failures(const gw_page_writer *to);
void gw_page_stops(const gw_page_writer *to);
void gw_page_models(const gw_page_writer *to);
void gw_page_chart(const gw_page_writer *to);
void gw_page_requirements(const gw_page_writer *to);
void gw_page_conditions(const gw_page_writer *to);
void gw_page_gaps(const gw_page_writer *to);
void gw_page_runs(const gw_page_writer *to);

/* The latest step of an attempt that a live page follows; otherwise NULL. */
const gw_past_step *gw_page_current_step(const gw_page_writer *to, const gw_attempt *attempt);
/* The outcome, or "Running" or "Waiting" on a live page. */
const char *gw_page_state(const gw_report *report);
#endif
