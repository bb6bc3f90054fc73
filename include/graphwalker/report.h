/* Diagrams of a model, and reports of what its runs did.
 *
 * Whatever a model or a client wrote stays text in every format. Time and output grow with the
 * model and the number of attempts, never with the number of steps. */
#ifndef GW_REPORT_H
#define GW_REPORT_H
#include "graphwalker/history.h"
#include "graphwalker/text.h"

typedef enum { GW_MERMAID, GW_DOT, GW_JUNIT, GW_MARKDOWN, GW_HTML } gw_report_format;

/* "mermaid", "dot", "junit", "markdown" or "html", in any letter case; false for another name. */
bool gw_report_format_named(const char *name, gw_report_format *format);

/* A document with no run behind it, as GW_MERMAID or GW_DOT. The document may be faulty. */
void gw_diagram_write(gw_text *out, const gw_document *document, gw_report_format format);

/* From best to worst. */
typedef enum {
  GW_OUTCOME_PASSED,     /* Nothing failed, and each execution's last attempt completed. */
  GW_OUTCOME_PLANNED,    /* The same, but some had no client to perform their steps. */
  GW_OUTCOME_INCOMPLETE, /* Nothing failed, but one did not finish, or all together fall short. */
  GW_OUTCOME_FAILED,
} gw_outcome;

const char *gw_outcome_name(gw_outcome outcome); /* "passed" and so on. */

typedef struct gw_report gw_report;

/* Sums up `history`, which it borrows. The report lives in `arena`. */
gw_report *gw_report_new(gw_arena *arena, const gw_history *history);
gw_outcome gw_report_outcome(const gw_report *report);
uint64_t gw_report_excluded(const gw_report *report); /* Blocked or avoided elements. */
/* "Failed. 1 of 2 runs failed. 12 of 14 edges and 7 of 7 vertices covered in 31 steps." */
const char *gw_report_summary(const gw_report *report);
void gw_report_write(gw_text *out, const gw_report *report, gw_report_format format);

enum { GW_DRAW_SECONDS = 60 }; /* A time limit that suits most users. */

/* Has Graphviz draw the models for GW_HTML. False, with the cause and the fix in `err`, if a model
 * was not drawn within `seconds` in all; the report is still whole, and its page then lists that
 * model and gives the cause. */
bool gw_report_draw(gw_report *report, unsigned seconds, gw_error *err);

/* The drawings of a page that follows runs as they go. Each snapshot is drawn once, with no marks:
 * the page's script adds those, so nothing moves. Start with `{.arena = arena}`. */
typedef struct {
  gw_arena *arena;
  gw_table snapshots;
  GW_LIST(struct gw_drawing *) models; /* Of each snapshot. */
  const char *why_not_drawn;
} gw_live_drawings;

/* The same page as GW_HTML, which asks for "changes" beside its own address. Those are this page
 * again, without `whole` and so without its drawings. `notice` is NULL, or says why there are no
 * runs yet. */
void gw_report_write_live(gw_text *out, gw_report *report, gw_live_drawings *drawings, bool whole,
                          const char *notice);
#endif
