#include "family.h"

#include "graphwalker/model_json.h"
#include "graphwalker/random.h"
#include "planting.h"
#include "tour.h"

const char *const family_names[FAMILY_COUNT] = {"ring", "grid", "lock", "stages", "linked"};

typedef struct {
  gw_arena *arena;
  gw_document *document;
  uint64_t random;
  uint32_t vertex_count, region;
  drawn_edges edges;
} drawing;

static gw_model *latest_model(const drawing *d) {
  return &d->document->models.items[d->document->models.count - 1];
}

static void add_model(drawing *d, uint32_t vertices) {
  uint32_t index = d->document->models.count;
  gw_model model = {.id = gw_format(d->arena, "m%u", index),
                    .name = gw_format(d->arena, "Model%u", index),
                    .generator = "quick_random(edge_coverage(100))",
                    .start_element_id = index == 0 ? "n0" : NULL,
                    .vertices = {GW_NEW(d->arena, gw_element, vertices), 0, vertices}};
  for (uint32_t v = 0; v < vertices; v++, d->vertex_count++) {
    gw_element vertex = {.id = gw_format(d->arena, "n%u", d->vertex_count),
                         .name = gw_format(d->arena, "v_%u", d->vertex_count)};
    GW_PUSH(d->arena, &model.vertices, vertex);
  }
  GW_PUSH(d->arena, &d->document->models, model);
}

/* Between vertices of the latest model. */
static void add_edge(drawing *d, uint32_t from, uint32_t to, edge_role role) {
  gw_model *model = latest_model(d);
  gw_element edge = {.id = gw_format(d->arena, "e%u", d->edges.count),
                     .name = gw_format(d->arena, "e_%u", d->edges.count),
                     .source_id = model->vertices.items[from].id,
                     .target_id = model->vertices.items[to].id};
  GW_PUSH(d->arena, &d->edges,
          (drawn_edge){role, d->region, d->document->models.count - 1, model->edges.count});
  GW_PUSH(d->arena, &model->edges, edge);
}

static void add_ring(drawing *d, uint32_t first, uint32_t size, uint32_t spare) {
  for (uint32_t i = 0; i < size; i++) add_edge(d, first + i, first + (i + 1) % size, ROLE_BACKBONE);
  for (uint32_t i = 0; i < spare; i++) {
    uint32_t from = first + gw_random_below(&d->random, size);
    add_edge(d, from, first + gw_random_below(&d->random, size), ROLE_SPARE);
  }
}

static uint32_t square_root(uint32_t number) {
  uint32_t root = 0;
  while ((root + 1) * (root + 1) <= number) root++;
  return root;
}

static uint32_t region_count(uint32_t vertices) {
  uint32_t count = square_root(vertices) / 3;
  return count < 2 ? 2 : count;
}

static uint32_t region_start(uint32_t vertices, uint32_t region) {
  return (uint32_t)((uint64_t)vertices * region / region_count(vertices));
}

static uint32_t region_size(uint32_t vertices, uint32_t region) {
  return region_start(vertices, region + 1) - region_start(vertices, region);
}

static void draw_ring(drawing *d, uint32_t vertices) {
  add_model(d, vertices);
  add_ring(d, 0, vertices, vertices);
}

/* Vertices are numbered along the rows as they are driven, so each row mirrors the one before. */
static void draw_grid(drawing *d, uint32_t vertices) {
  uint32_t width = square_root(vertices);
  add_model(d, vertices);
  add_ring(d, 0, vertices, 0);
  for (uint32_t v = 0; v < vertices; v++) {
    uint32_t below = v + 2 * (width - v % width) - 1;
    if (below >= vertices) continue;
    bool down = gw_random_below(&d->random, 2);
    add_edge(d, down ? v : below, down ? below : v, ROLE_SPARE);
  }
}

static void draw_lock(drawing *d, uint32_t vertices) {
  add_model(d, vertices);
  for (uint32_t v = 0; v + 1 < vertices; v++) {
    bool gated = gw_random_below(&d->random, 4) == 0;
    add_edge(d, v, v + 1, gated ? ROLE_GATE : ROLE_BACKBONE);
    add_edge(d, v, 0, gated ? ROLE_BACKBONE : ROLE_SPARE);
  }
  add_edge(d, vertices - 1, 0, ROLE_BACKBONE);
}

static void draw_stages(drawing *d, uint32_t vertices) {
  add_model(d, vertices);
  for (d->region = 0; d->region < region_count(vertices); d->region++) {
    uint32_t first = region_start(vertices, d->region), size = region_size(vertices, d->region);
    add_ring(d, first, size, size - 1);
    if (first + size < vertices)
      add_edge(d, first + gw_random_below(&d->random, size), first + size, ROLE_GATE);
  }
}

/* Each model shares one state with the one before, and every other one a state with the first. */
static void draw_linked(drawing *d, uint32_t vertices) {
  for (d->region = 0; d->region < region_count(vertices); d->region++) {
    uint32_t size = region_size(vertices, d->region);
    add_model(d, size);
    add_ring(d, 0, size, size);
    gw_element *own = latest_model(d)->vertices.items;
    if (d->region % 2 == 0) GW_PUSH(d->arena, &own[1].shared_states, "Home");
    if (d->region == 0) continue;
    gw_elements before = latest_model(d)[-1].vertices;
    GW_PUSH(d->arena, &own[0].shared_states, gw_format(d->arena, "Link%u", d->region));
    before.items[2 + gw_random_below(&d->random, before.count - 2)].shared_states =
        own[0].shared_states;
  }
}

family_model family_build(gw_arena *arena, family_options options) {
  static void (*const draw[FAMILY_COUNT])(drawing *, uint32_t) = {draw_ring, draw_grid, draw_lock,
                                                                  draw_stages, draw_linked};
  family_model model = {.document = GW_NEW(arena, gw_document, 1)};
  drawing d = {.arena = arena, .document = model.document, .random = options.seed};
  model.document->name = family_names[options.shape];
  draw[options.shape](&d, options.vertices);
  if (options.variables > 0)
    plant_variables(arena, options, d.edges, &model);
  else
    model.optimum = tour_length(arena, model.document);
  return model;
}

const char *family_json(gw_arena *arena, gw_document *document, const char *generator) {
  for (uint32_t m = 0; m < document->models.count; m++)
    document->models.items[m].generator = generator;
  gw_arena *before = gw_json_use(arena);
  gw_text text = {.arena = arena};
  gw_json_print(&text, gw_document_to_json(document));
  gw_json_use(before);
  return text.bytes;
}
