/* Every tool against the reference server. */
#include <math.h>
#include <stdio.h>

#include "operations.h"

/* One under the limit, which leaves room for the vertex and the edge that are added. */
enum { LARGEST = 9999, KINDS = REFERENCE + 1 };

typedef struct {
  const char *title;
  cost *costs[KINDS]; /* By operation. */
  double peak[KINDS]; /* After the operations that both servers have. */
} column;
typedef GW_LIST(column) columns;

static column measure(gw_arena *arena, server **servers, gw_document *document, const char *title) {
  column c = {.title = title};
  for (int k = 0; k < KINDS; k++) c.costs[k] = GW_NEW(arena, cost, operation_count);
  for (uint32_t i = 0; i < operation_count; i++) {
    if (!row_is_chosen(operations[i].label)) continue;
    for (int k = 0; k < KINDS; k++) {
      bool shared = operations[i].standing != OURS_ALONE;
      c.costs[k][i] = shared || k != REFERENCE
                          ? operation_cost(servers[k], &operations[i], document)
                          : cost_of_failure(false);
      if (shared) c.peak[k] = server_peak_bytes(servers[k]);
    }
  }
  return c;
}

static server *largest_reference;

void begin_largest_draft(gw_arena *arena) {
  if (!size_is_chosen(LARGEST + 1)) return;
  largest_reference = server_start(REFERENCE, NULL);
  server_begin_draft(largest_reference,
                     seeded_model(arena, FAMILY_RING, LARGEST, false).document->models.items);
}

void await_largest_draft(void) {
  if (largest_reference) server_await_draft(largest_reference);
}

/* `reference` is NULL, or already has the draft. */
static void start_servers(server **servers, const gw_document *document, server *reference) {
  servers[REFERENCE] = reference;
  for (server_kind k = 0; k < (reference ? REFERENCE : (server_kind)KINDS); k++) {
    servers[k] = server_start(k, NULL);
    server_build_draft(servers[k], document->models.items);
  }
}

static void stop_servers(server **servers) {
  for (int k = 0; k < KINDS; k++) server_stop(servers[k]);
}

static void measure_seeded(gw_arena *arena, uint32_t vertices, columns *all) {
  server *servers[KINDS];
  gw_document *plain = seeded_model(arena, FAMILY_RING, vertices, false).document;
  gw_document *scripted = seeded_model(arena, FAMILY_RING, vertices, true).document;
  start_servers(servers, plain, vertices == LARGEST ? largest_reference : NULL);
  GW_PUSH(arena, all, measure(arena, servers, plain, show_count(vertices)));
  for (int k = 0; k < KINDS; k++) server_add_scripts(servers[k], scripted->models.items);
  const char *title = gw_format(arena, "%s, scripts", show_count(vertices));
  GW_PUSH(arena, all, measure(arena, servers, scripted, title));
  stop_servers(servers);
  if (vertices == LARGEST) largest_reference = NULL;
}

static void measure_real(gw_arena *arena, columns *all) {
  const char *path = largest_real_model(arena);
  if (!path) return;
  server *servers[KINDS];
  gw_document *document = real_model(arena, path);
  start_servers(servers, document, NULL);
  const char *title =
      gw_format(arena, "%s, real", show_count(document->models.items->vertices.count));
  GW_PUSH(arena, all, measure(arena, servers, document, title));
  stop_servers(servers);
}

static void print_table(columns all, server_kind kind) {
  printf("\n| Vertices |");
  for (uint32_t c = 0; c < all.count; c++) printf(" %s |", all.items[c].title);
  printf("\n|---|");
  for (uint32_t c = 0; c < all.count; c++) printf("--:|");
  for (uint32_t i = 0; i < operation_count; i++) {
    if (!row_is_chosen(operations[i].label)) continue;
    printf("\n| %s |", operations[i].label);
    for (uint32_t c = 0; c < all.count; c++) {
      cost ours = all.items[c].costs[kind][i], peer = all.items[c].costs[REFERENCE][i];
      printf(" %s", show_time(ours.wall));
      if (!isnan(peer.wall))
        printf(" (%s, %s)", show_speedup(peer, ours), show_ratio(peer.cpu / ours.cpu));
      printf(" |");
    }
  }
  printf("\n| Peak memory |");
  for (uint32_t c = 0; c < all.count; c++) {
    const double *peak = all.items[c].peak;
    printf(" %s (%s) |", show_bytes(peak[kind]), show_ratio(peak[REFERENCE] / peak[kind]));
  }
  puts("");
}

static void note_operation(columns all, uint32_t index) {
  const column *worst = NULL;
  double least = INFINITY;
  for (const column *c = all.items; c < all.items + all.count; c++) {
    cost peer = c->costs[REFERENCE][index], ours = c->costs[IN_MEMORY][index];
    if (worst && !(peer.wall / ours.wall < least)) continue;
    least = isnan(peer.wall) ? INFINITY : peer.wall / ours.wall;
    worst = c;
  }
  if (!worst) return;
  cost peer = worst->costs[REFERENCE][index], ours = worst->costs[IN_MEMORY][index];
  const char *label = operations[index].label;
  note_race(peer, ours, 2, "%s: the reference's time over ours, at worst (%s)", label,
            worst->title);
  note_bar(peer, ours, "%s, on its worst model", label);
}

void bench_tools(gw_arena *arena) {
  columns all = {0};
  if (size_is_chosen(10)) measure_seeded(arena, 10, &all);
  if (size_is_chosen(1000)) measure_seeded(arena, 1000, &all);
  if (size_is_chosen(LARGEST + 1)) measure_seeded(arena, LARGEST, &all);
  if (!bench.vertices) measure_real(arena, &all);
  puts(
      "\n### Tools in memory\n\nOur round trip and, in brackets, the reference's wall time and CPU "
      "time over ours.");
  print_table(all, IN_MEMORY);
  puts(
      "\n### Tools with `--db`\n\nEach change is on disk before its reply. The reference, in "
      "brackets as above, stores nothing.");
  print_table(all, ON_DISK);
  for (uint32_t i = 0; i < operation_count; i++)
    if (operations[i].standing == TARGETED && row_is_chosen(operations[i].label))
      note_operation(all, i);
}
