/* What a report says, worked out once for all formats: one section for each snapshot. */
#ifndef GW_SECTION_H
#define GW_SECTION_H
#include "graphwalker/report.h"

/* How many rows of a table, and how many failures, are shown before the rest is only counted. */
enum { GW_SHOWN_ROWS = 200, GW_SHOWN_FAILURES = 50 };

typedef enum {
  GW_MARK_NONE, /* No run stands behind the diagram. */
  GW_MARK_COVERED,
  GW_MARK_PENDING, /* Handed out, but no visit has passed yet. */
  GW_MARK_PLANNED, /* Only walks that nobody performed have visited it. */
  GW_MARK_UNCOVERED,
  GW_MARK_EXCLUDED,
  GW_MARK_FAILED,
  GW_MARK_COUNT,
} gw_mark;

/* Each mark differs from the others in more than colour. */
typedef struct {
  const char *name, *sign, *line_colour, *fill_colour;
  bool dashed, bold;
} gw_mark_style;
extern const gw_mark_style gw_mark_styles[GW_MARK_COUNT];

typedef struct {
  uint32_t covered, total;
} gw_share;

/* A visit covers unless it is pending, and blocked elements do not count. */
typedef struct {
  gw_share edges, vertices;
  uint32_t marked[GW_MARK_COUNT];
  uint32_t excluded; /* Blocked or avoided, also if an earlier attempt has given it another mark. */
} gw_coverage;

/* In the order that reports list them. */
typedef enum {
  GW_REQUIREMENT_FAILED,
  GW_REQUIREMENT_UNTESTED,
  GW_REQUIREMENT_PASSED,
  GW_REQUIREMENT_STATUSES,
} gw_requirement_status;

typedef struct {
  const char *name;
  gw_requirement_status status;
  gw_indexes elements;
} gw_traced_requirement;

/* The attempts that failed at one element with one signature, or else one message. */
typedef struct {
  const gw_attempt *shortest; /* One that was shrunk counts as its shorter walk. */
  uint32_t attempts;
} gw_failure;

/* Why runs that completed are no success. */
typedef struct {
  const char *name; /* Of the check, if it is a suite's; NULL if it is a run's own. */
  const char *text;
} gw_shortfall_note;

typedef struct gw_drawing {
  const char *svg; /* An <svg> element, or NULL. */
  bool spread;     /* Not in layers, so the names of its edges overlap. */
} gw_drawing;

typedef struct {
  const gw_graph *graph;
  const gw_snapshot_runs *runs; /* NULL for a document alone, which has only the next three. */
  uint32_t number;              /* From 0. */
  const char *title;
  gw_mark *marks; /* By element. */
  gw_coverage coverage, *model_coverage;
  GW_LIST(gw_traced_requirement) requirements;
  uint32_t requirement_counts[GW_REQUIREMENT_STATUSES];
  gw_indexes gaps; /* Elements with no result: uncovered, pending, planned, then excluded. */
  GW_LIST(gw_failure) failures;
  /* Attempts that are stuck, or that `graphwalker run` could not begin; one for each reason. */
  gw_indexes stops;
  const char **reasons;   /* By element: why a stuck attempt did not get past it, or NULL. */
  const char **run_names; /* By attempt. They differ, and hold nothing that is random. */
  gw_indexes listed_runs; /* In order; if there are too many, those that went wrong are kept. */
  uint32_t failed_attempts, unfinished_executions, planned_executions;
  GW_LIST(gw_shortfall_note) shortfalls;
  gw_drawing *drawings; /* By model. */
} gw_section;

struct gw_report {
  gw_arena *arena;
  GW_LIST(gw_section) sections;
  gw_outcome outcome;
  const char *summary;
  const char *part;          /* A sentence, if the report is of a part; otherwise NULL. */
  bool is_live;              /* Of `graphwalker watch`, whose page follows the runs. */
  const char *notice;        /* For a live page: why it shows no runs, or NULL. */
  const char *why_not_drawn; /* NULL unless gw_report_draw failed. */
};

gw_section gw_section_of_graph(gw_arena *arena, const gw_graph *graph);
gw_section gw_section_of_runs(gw_arena *arena, const gw_snapshot_runs *runs, uint32_t number);

/* Whether the attempt keeps its execution from being a success, although it did not fail. */
bool gw_attempt_is_unfinished(const gw_attempt *attempt);
/* The same, although it got to its end. */
bool gw_attempt_falls_short(const gw_attempt *attempt);

/* shortfalls.c */
void gw_section_find_shortfalls(gw_arena *arena, gw_section *section, const gw_history *history);
const char *gw_part_sentence(gw_arena *arena, const gw_history *history);
#endif
