/* Every tool against the reference server, and how its cost grows with the model. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "operations.h"

/* One under the limit, which leaves room for the vertex and the edge that are added. */
enum { LARGEST = 9999, PLOTTED = 1000, KINDS = REFERENCE + 1 };

typedef struct {
  const char *title;
  bool plotted;
  cost *costs[KINDS]; /* By operation. */
  double peak[KINDS]; /* After the operations that both servers have. */
} column;
typedef GW_LIST(column) columns;

static column measure(gw_arena *arena, server **servers, gw_document *document, const char *title) {
  column c = {.title = title};
  for (int k = 0; k < KINDS; k++) c.costs[k] = GW_NEW(arena, cost, operation_count);
  for (uint32_t i = 0; i < operation_count; i++) {
    for (int k = 0; k < KINDS; k++) {
      bool shared = operations[i].standing != OURS_ALONE;
      c.costs[k][i] = shared || k != REFERENCE
                          ? operation_cost(servers[k], &operations[i], document)
                          : (cost){NAN, NAN};
      if (shared) c.peak[k] = server_peak_bytes(servers[k]);
    }
  }
  return c;
}

static void start_servers(server **servers, const gw_document *document) {
  for (server_kind k = 0; k < (server_kind)KINDS; k++) {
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
  start_servers(servers, plain);
  GW_PUSH(arena, all, measure(arena, servers, plain, show_count(vertices)));
  all->items[all->count - 1].plotted = vertices == PLOTTED;
  for (int k = 0; k < KINDS; k++) server_add_scripts(servers[k], scripted->models.items);
  const char *title = gw_format(arena, "%s, scripts", show_count(vertices));
  GW_PUSH(arena, all, measure(arena, servers, scripted, title));
  stop_servers(servers);
}

static void measure_real(gw_arena *arena, const char *path, columns *all) {
  server *servers[KINDS];
  gw_document *document = real_model(arena, path);
  start_servers(servers, document);
  const char *slash = strrchr(path, '/');
  GW_PUSH(arena, all, measure(arena, servers, document, slash ? slash + 1 : path));
  stop_servers(servers);
}

static void print_table(columns all, server_kind kind) {
  printf("\n| Vertices |");
  for (uint32_t c = 0; c < all.count; c++) printf(" %s |", all.items[c].title);
  printf("\n|---|");
  for (uint32_t c = 0; c < all.count; c++) printf("--:|");
  for (uint32_t i = 0; i < operation_count; i++) {
    printf("\n| %s |", operations[i].label);
    for (uint32_t c = 0; c < all.count; c++) {
      cost ours = all.items[c].costs[kind][i], peer = all.items[c].costs[REFERENCE][i];
      printf(" %s", show_time(ours.wall));
      if (!isnan(peer.wall))
        printf(" (%s, %s)", show_ratio(peer.wall / ours.wall), show_ratio(peer.cpu / ours.cpu));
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
  double least = NAN;
  for (uint32_t c = 0; c < all.count; c++) {
    double ratio =
        all.items[c].costs[REFERENCE][index].wall / all.items[c].costs[IN_MEMORY][index].wall;
    least = fmin(least, ratio);
    if (all.items[c].plotted)
      note_speedup(ratio, "%s, %s vertices", operations[index].label, all.items[c].title);
  }
  note_target(least, AT_LEAST, 2, "%s in memory: the reference's time over ours, at the worst size",
              operations[index].label);
}

void bench_tools(gw_arena *arena) {
  static const uint32_t sizes[] = {10, PLOTTED, LARGEST};
  columns all = {0};
  for (size_t i = 0; i < GW_COUNT(sizes); i++) measure_seeded(arena, sizes[i], &all);
  for (uint32_t i = 0; i < bench.real_models.count; i++)
    measure_real(arena, bench.real_models.items[i], &all);
  puts(
      "\n### Tools in memory\n\nOur round trip and, in brackets, the reference's wall time and CPU "
      "time over ours.");
  print_table(all, IN_MEMORY);
  puts(
      "\n### Tools with `--db`\n\nEach change is on disk before its reply. The reference, in "
      "brackets as above, stores nothing.");
  print_table(all, ON_DISK);
  for (uint32_t i = 0; i < operation_count; i++)
    if (operations[i].standing == TARGETED) note_operation(all, i);
}

/* Gives the cost of each operation, and in `peak` the memory. */
static cost *costs_at(gw_arena *arena, uint32_t vertices, double *peak) {
  gw_document *document = seeded_model(arena, FAMILY_RING, vertices, false).document;
  server *s = server_start_unlimited();
  server_call(s, "import_model", "\"model\":%s", family_json(arena, document, "random(never)"));
  cost *costs = GW_NEW(arena, cost, operation_count);
  for (uint32_t i = 0; i < operation_count; i++)
    costs[i] = operation_cost(s, &operations[i], document);
  *peak = server_peak_bytes(s);
  server_stop(s);
  return costs;
}

void bench_growth(gw_arena *arena) {
  double usual_peak, large_peak, worst = 0;
  const cost *usual = costs_at(arena, 10000, &usual_peak),
             *large = costs_at(arena, 100000, &large_peak);
  const char *worst_label = "";
  puts(
      "\n### Ten times the limits\n\n| CPU time in memory | 10,000 vertices | 100,000 | Growth "
      "|\n|---|--:|--:|--:|");
  for (uint32_t i = 0; i < operation_count; i++) {
    double growth = large[i].cpu / usual[i].cpu;
    printf("| %s | %s | %s | %s |\n", operations[i].label, show_time(usual[i].cpu),
           show_time(large[i].cpu), show_ratio(growth));
    bool exact_tour = strstr(operations[i].timed, "generate_paths");
    if (exact_tour || !(growth > worst)) continue;
    worst = growth;
    worst_label = operations[i].label;
  }
  printf("| Peak memory | %s | %s | %s |\n", show_bytes(usual_peak), show_bytes(large_peak),
         show_ratio(large_peak / usual_peak));
  note_target(worst, AT_MOST, 15, "Growth in time at ten times the limits, at worst (%s)",
              worst_label);
  note_target(large_peak / usual_peak, AT_MOST, 15, "Growth in memory at ten times the limits");
}
