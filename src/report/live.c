/* The page of `graphwalker watch`. */
#include "report/formats.h"

static gw_drawing *draw_unmarked(gw_live_drawings *drawings, gw_arena *scratch,
                                 const gw_section *section) {
  uint32_t count = section->graph->model_count;
  gw_section unmarked = *section;
  unmarked.marks = GW_NEW(scratch, gw_mark, section->graph->element_count);
  unmarked.drawings = GW_NEW(drawings->arena, gw_drawing, count);
  gw_report alone = {.arena = scratch, .sections = {&unmarked, 1, 0}};
  gw_error err;
  if (!gw_report_draw(&alone, GW_DRAW_SECONDS, &err))
    drawings->why_not_drawn = gw_copy_text(drawings->arena, err.message);
  for (gw_drawing *it = unmarked.drawings; it < unmarked.drawings + count; it++)
    if (it->svg) it->svg = gw_copy_text(drawings->arena, it->svg);
  return unmarked.drawings;
}

static const gw_drawing *drawings_of(gw_live_drawings *drawings, gw_arena *scratch,
                                     const gw_section *section) {
  /* A drawing's ids hold the number of its section. */
  uint32_t index = gw_table_find(&drawings->snapshots, section->number, section->runs->snapshot_id);
  if (index != GW_NONE) return drawings->models.items[index];
  drawings->snapshots.arena = drawings->arena;
  gw_table_add(&drawings->snapshots, section->number,
               gw_copy_text(drawings->arena, section->runs->snapshot_id));
  gw_drawing *drawn = draw_unmarked(drawings, scratch, section);
  GW_PUSH(drawings->arena, &drawings->models, drawn);
  return drawn;
}

void gw_report_write_live(gw_text *out, gw_report *report, gw_live_drawings *drawings, bool whole,
                          const char *notice) {
  for (uint32_t i = 0; i < report->sections.count; i++) {
    gw_section *section = &report->sections.items[i];
    const gw_drawing *drawn = drawings_of(drawings, report->arena, section);
    for (uint32_t model = 0; model < section->graph->model_count; model++) {
      section->drawings[model] = drawn[model];
      if (!whole && drawn[model].svg) section->drawings[model].svg = "";
    }
  }
  report->is_live = true;
  report->notice = notice;
  report->why_not_drawn = drawings->why_not_drawn;
  gw_write_page(out, report);
}
