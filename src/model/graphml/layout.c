#include "model/graphml/layout.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "graphwalker/table.h"

enum { COLUMN_WIDTH = 2 * GW_NODE_WIDTH, ROW_HEIGHT = 5 * GW_NODE_HEIGHT, LINE_GAP = 45 };

bool gw_position_in(const cJSON *properties, gw_point *position) {
  return gw_json_to_double(gw_json_get(properties, "x"), &position->x) &&
         gw_json_to_double(gw_json_get(properties, "y"), &position->y) && isfinite(position->x) &&
         isfinite(position->y);
}

static bool add_ids(gw_table *ids, gw_elements elements, gw_error *err) {
  for (const gw_element *element = elements.items; elements.count--; element++) {
    uint32_t known = ids->keys.count;
    if (gw_table_add(ids, 0, element->id) < known)
      return gw_fail(err, GW_INVALID_MODEL, "two elements have the id '%.200s'; change one",
                     element->id);
  }
  return true;
}

static bool find_ends(const gw_table *ids, const gw_model *model, gw_yed_line *lines,
                      gw_error *err) {
  uint32_t start = model->vertices.count;
  for (uint32_t i = 0; i < model->edges.count; i++) {
    const gw_element *edge = &model->edges.items[i];
    lines[i].source = edge->source_id ? gw_table_find(ids, 0, edge->source_id) : GW_NONE;
    if (lines[i].source > start) lines[i].source = start;
    lines[i].target = edge->target_id ? gw_table_find(ids, 0, edge->target_id) : GW_NONE;
    if (lines[i].target >= start)
      return gw_fail(err, GW_INVALID_MODEL,
                     "edge '%.200s' cannot be drawn, since its target is no vertex; give it one",
                     edge->id);
  }
  return true;
}

/* The row of each vertex and of Start. What `root` does not reach begins again in the second. */
static uint32_t *rows_of(gw_arena *arena, const gw_model *model, const gw_yed_line *lines,
                         uint32_t root) {
  uint32_t start = model->vertices.count;
  gw_indexes *onward = GW_NEW(arena, gw_indexes, start + 1), queue = {0};
  if (root < start) GW_PUSH(arena, &onward[start], root);
  for (uint32_t i = 0; i < model->edges.count; i++)
    GW_PUSH(arena, &onward[lines[i].source], lines[i].target);
  uint32_t *rows = GW_NEW(arena, uint32_t, start + 1), unplaced = 0;
  GW_PUSH(arena, &queue, start);
  for (uint32_t next = 0; next < queue.count; next++) {
    gw_indexes targets = onward[queue.items[next]];
    for (uint32_t k = 0; k < targets.count; k++) {
      if (rows[targets.items[k]]) continue;
      rows[targets.items[k]] = rows[queue.items[next]] + 1;
      GW_PUSH(arena, &queue, targets.items[k]);
    }
    while (unplaced < start && rows[unplaced]) unplaced++;
    if (next + 1 < queue.count || unplaced == start) continue;
    rows[unplaced] = 1;
    GW_PUSH(arena, &queue, unplaced);
  }
  return rows;
}

static void place_vertices(gw_arena *arena, const gw_model *model, const uint32_t *rows,
                           double left, gw_yed_layout *layout) {
  uint32_t start = model->vertices.count, *filled = GW_NEW(arena, uint32_t, start + 1);
  gw_point top = {left, ROW_HEIGHT};
  for (uint32_t i = 0; i < start; i++) {
    const char *text = model->vertices.items[i].properties;
    gw_error ignored;
    gw_point *corner = &layout->corners[i];
    if (!text || !gw_position_in(gw_json_parse(arena, text, strlen(text), &ignored), corner))
      *corner =
          (gw_point){left + (double)filled[rows[i]]++ * COLUMN_WIDTH, (double)rows[i] * ROW_HEIGHT};
    if (!i || corner->y < top.y) top = *corner;
    layout->right = fmax(layout->right, corner->x + 2 * COLUMN_WIDTH);
  }
  layout->corners[start] = (gw_point){top.x, top.y - ROW_HEIGHT};
}

/* `rank` counts the earlier edges between the same two vertices. */
static void bend(gw_yed_line *line, const gw_point *corners, uint32_t rank) {
  gw_point from = corners[line->source < line->target ? line->source : line->target];
  gw_point to = corners[line->source < line->target ? line->target : line->source];
  if (line->source == line->target) {
    double x = from.x + GW_NODE_WIDTH + LINE_GAP, y = from.y + (double)rank * LINE_GAP;
    line->bends[line->bend_count++] = (gw_point){x, y};
    line->bends[line->bend_count++] = (gw_point){x, y + GW_NODE_HEIGHT};
  } else if (rank) {
    double aside = ceil(rank / 2.0) * (rank % 2 ? LINE_GAP : -LINE_GAP);
    bool is_level = fabs(to.y - from.y) < fabs(to.x - from.x);
    line->bends[line->bend_count++] =
        (gw_point){(from.x + to.x + GW_NODE_WIDTH) / 2 + (is_level ? 0 : 2 * aside),
                   (from.y + to.y + GW_NODE_HEIGHT) / 2 + (is_level ? aside : 0)};
  }
}

static void bend_lines(gw_arena *arena, const gw_model *model, const gw_yed_layout *layout) {
  gw_table pairs = {.arena = arena};
  uint32_t *ranks = GW_NEW(arena, uint32_t, model->edges.count);
  for (uint32_t i = 0; i < model->edges.count; i++) {
    gw_yed_line *line = &layout->lines[i];
    bool rises = line->source < line->target;
    const char *higher = gw_format(arena, "%" PRIu32, rises ? line->target : line->source);
    bend(line, layout->corners,
         ranks[gw_table_add(&pairs, rises ? line->source : line->target, higher)]++);
  }
}

bool gw_layout_make(gw_arena *arena, const gw_model *model, double left, gw_yed_layout *layout,
                    gw_error *err) {
  *layout = (gw_yed_layout){GW_NEW(arena, gw_point, model->vertices.count + 1),
                            GW_NEW(arena, gw_yed_line, model->edges.count), left + COLUMN_WIDTH};
  gw_table ids = {.arena = arena};
  if (!add_ids(&ids, model->vertices, err) || !add_ids(&ids, model->edges, err) ||
      !find_ends(&ids, model, layout->lines, err))
    return false;
  uint32_t root =
      model->start_element_id ? gw_table_find(&ids, 0, model->start_element_id) : GW_NONE;
  place_vertices(arena, model, rows_of(arena, model, layout->lines, root), left, layout);
  bend_lines(arena, model, layout);
  return true;
}
