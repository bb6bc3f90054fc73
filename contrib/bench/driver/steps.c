/* What one step and one edit cost, against the floors: in memory, and on disk. */
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

#include "program.h"
#include "server.h"

/* Servers take turns, so that a change in the machine's speed hits them alike. */
enum { TURNS = 15, STEPS_A_TURN = 400, SAMPLE = 1000 };

static server *walking(gw_arena *arena, server_kind kind, const char *database, uint32_t vertices,
                       bool scripts) {
  server *s = server_start(kind, database);
  gw_document *document = seeded_model(arena, FAMILY_RING, vertices, scripts).document;
  server_start_execution(s, family_json(arena, document, "random(never)"));
  return s;
}

/* Every edge has two parameters, which its guard and its action read, and expects a result. */
static server *walking_with_data(gw_arena *arena, bool observes) {
  static const char *actions[] = {"sum = (sum + amount) % 1000;"}, *setup[] = {"sum = 0;"};
  server *s = server_start(IN_MEMORY, NULL);
  gw_document *document = seeded_model(arena, FAMILY_RING, 10, false).document;
  gw_model *model = document->models.items;
  model->actions = (gw_strings){setup, 1, 0};
  for (gw_element *edge = model->edges.items; edge < model->edges.items + model->edges.count;
       edge++) {
    edge->parameters =
        "{\"role\":[\"teller\",\"manager\"],"
        "\"amount\":{\"type\":\"integer\",\"minimum\":1,\"maximum\":150}}";
    edge->guard = "amount <= 100 || role == \"manager\"";
    edge->actions = (gw_strings){actions, 1, 0};
    edge->expect = "sum";
  }
  s->observes = observes;
  server_start_execution(s, family_json(arena, document, "random(never)"));
  return s;
}

static void take_turns(gw_arena *arena, server **servers, cost *costs, size_t count) {
  series *turns = GW_NEW(arena, series, count);
  for (int turn = 0; turn < TURNS; turn++)
    for (size_t i = 0; i < count; i++)
      series_add(arena, &turns[i], server_steps(servers[i], STEPS_A_TURN));
  for (size_t i = 0; i < count; i++) {
    costs[i] = series_cost(&turns[i]);
    server_stop(servers[i]);
  }
}

static void print_cost(const char *label, cost each) {
  printf("| %s | %s | %s |\n", label, show_time(each.wall), show_time(each.cpu));
}

static void measure_building(gw_arena *arena) {
  server *s = server_start(IN_MEMORY, NULL);
  const gw_model *small =
      seeded_model(arena, FAMILY_RING, SAMPLE / 10, false).document->models.items;
  series early = server_build_draft(s, small);
  series late =
      server_build_draft(s, seeded_model(arena, FAMILY_RING, 10000, false).document->models.items);
  double first = median(early.walls.items, early.walls.count);
  double last = median(late.walls.items + late.walls.count - early.walls.count, early.walls.count);
  server_stop(s);
  print_cost("`add_edge`, a small draft's", (cost){.wall = first, .cpu = NAN});
  print_cost("`add_edge`, the last of 20,000", (cost){.wall = last, .cpu = NAN});
  note_target(last / first, AT_MOST, 2, "A full draft's last additions over a small one's");
}

void bench_steps(gw_arena *arena) {
  enum { PLAIN, PEER_PLAIN, GUARDS, PEER_GUARDS, LARGE, ARGUMENTS, OBSERVED, PIPE, COUNT };
  static const char *const labels[] = {
      "`next_step`, 10 vertices",         "The reference's",
      "`next_step`, 10 vertices, guards", "The reference's",
      "`next_step`, 10,000 vertices",     "`next_step`, 10 vertices, arguments and `expect`",
      "The same with `observed`",         "Floor: a line through the pipes and back"};
  server *servers[] = {walking(arena, IN_MEMORY, NULL, 10, false),
                       walking(arena, REFERENCE, NULL, 10, false),
                       walking(arena, IN_MEMORY, NULL, 10, true),
                       walking(arena, REFERENCE, NULL, 10, true),
                       walking(arena, IN_MEMORY, NULL, 10000, false),
                       walking_with_data(arena, false),
                       walking_with_data(arena, true),
                       server_start(FLOOR, NULL)};
  cost costs[COUNT];
  take_turns(arena, servers, costs, COUNT);
  double json = floor_seconds(arena, "json"), transaction = floor_seconds(arena, "commit");
  puts("\n### A step in memory\n\n| Work | Wall time | Server's CPU time |\n|---|--:|--:|");
  for (int i = 0; i < COUNT; i++) print_cost(labels[i], costs[i]);
  print_cost("Floor: cJSON reads a request and writes a reply", (cost){.wall = json, .cpu = json});
  print_cost("Floor: a transaction of one INSERT and one UPDATE",
             (cost){.wall = transaction, .cpu = transaction});
  for (int i = PLAIN; i <= GUARDS; i += GUARDS) {
    const char *kind = i == GUARDS ? "with" : "without";
    note_target(costs[i + 1].cpu / costs[i].cpu, AT_LEAST, 2,
                "`next_step` %s guards: the reference's CPU time over ours", kind);
    note_target(costs[i + 1].wall / costs[i].wall, AT_LEAST, 2,
                "`next_step` %s guards: the reference's round trip over ours", kind);
    note_target(costs[i].cpu / (costs[PIPE].cpu + json + transaction), AT_MOST, 1.5,
                "`next_step` %s guards: CPU time over the sum of the floors", kind);
    note_target(costs[i].wall / (costs[PIPE].wall + json + transaction), AT_MOST, 1.5,
                "`next_step` %s guards: round trip over the sum of the floors", kind);
    note_bar(costs[i + 1], costs[i], "`next_step` %s guards, 10 vertices", kind);
  }
  note_target(costs[LARGE].wall / costs[PLAIN].wall, AT_MOST, 2,
              "`next_step` on 10,000 vertices over 10");
  note_target(costs[ARGUMENTS].cpu / costs[PLAIN].cpu, AT_MOST, 1.5,
              "`next_step` with arguments and `expect`: CPU time over a plain one's");
  note_target(costs[OBSERVED].cpu / costs[PLAIN].cpu, AT_MOST, 1.5, "The same with `observed`");
  measure_building(arena);
}

static double file_size(const char *path) {
  struct stat file;
  return stat(path, &file) == 0 ? (double)file.st_size : NAN;
}

/* Seconds that a new server takes for the run's next step. */
static double time_to_resume(const char *database, const char *execution) {
  server *s = server_start(ON_DISK, database);
  double seconds = server_call(s, "next_step", "\"execution_id\":\"%s\"", execution).wall;
  server_stop(s);
  return seconds;
}

static double time_to_begin(gw_arena *arena, uint32_t vertices) {
  const char *model = family_json(arena, seeded_model(arena, FAMILY_RING, vertices, false).document,
                                  "random(never)");
  server *s = server_start(ON_DISK, NULL);
  double seconds = server_start_execution(s, model).wall;
  seconds += server_step(s).wall;
  server_stop(s);
  return seconds;
}

/* The run grows old where syncs are free, and is then moved to the disk. Gives its id. */
static const char *store_old_run(gw_arena *arena, const char *database, uint32_t vertices,
                                 uint32_t steps) {
  const char *nursery = gw_format(arena, "%s/old.db", bench.memory_folder);
  server *s = walking(arena, ON_DISK, nursery, vertices, false);
  const char *execution = gw_copy_text(arena, s->execution);
  server_hurry(s, steps);
  server_stop(s);
  run_program(arena, gw_format(arena, "mv|%s|%s", nursery, database), true);
  run_program(arena, gw_format(arena, "sync|%s", database), true);
  return execution;
}

void bench_durability(gw_arena *arena) {
  enum { YOUNG, OLD, LARGE, COMMIT, PIPE, COUNT, VERTICES = 1000, TRIES = 5 };
  uint32_t steps = bench.quick ? 100000 : 1000000;
  const char *database = scratch_path(arena, "old.db");
  const char *execution = store_old_run(arena, database, VERTICES, steps - TURNS * STEPS_A_TURN);
  server *servers[] = {walking(arena, ON_DISK, NULL, VERTICES, false),
                       server_start(ON_DISK, database), walking(arena, ON_DISK, NULL, 10000, false),
                       server_start(FLOOR, scratch_path(arena, "floor.db")),
                       server_start(FLOOR, NULL)};
  snprintf(servers[OLD]->execution, ID_SIZE, "%s", execution);
  cost costs[COUNT];
  take_turns(arena, servers, costs, COUNT);
  double commit = costs[COMMIT].wall - costs[PIPE].wall;
  double bytes = file_size(database) / steps, resume = NAN, begin = NAN;
  for (int i = 0; i < TRIES; i++) {
    resume = fmin(resume, time_to_resume(database, execution));
    begin = fmin(begin, time_to_begin(arena, VERTICES));
  }

  puts("\n### A step with `--db`\n\n| Work | Wall time | Server's CPU time |\n|---|--:|--:|");
  print_cost("`next_step`, 1,000 vertices", costs[YOUNG]);
  print_cost(gw_format(arena, "The same, near step %s", show_count(steps)), costs[OLD]);
  print_cost("`next_step`, 10,000 vertices", costs[LARGE]);
  print_cost("Floor: a bare commit, WAL and `synchronous=FULL`",
             (cost){.wall = commit, .cpu = costs[COMMIT].cpu - costs[PIPE].cpu});
  print_cost("A new server starts a run and takes a step", (cost){.wall = begin, .cpu = NAN});
  print_cost(gw_format(arena, "A new server takes step %s of a stored run", show_count(steps + 1)),
             (cost){.wall = resume, .cpu = NAN});
  printf("\nThe file holds %s for each step.\n", show_bytes(bytes));
  note_target(costs[YOUNG].wall / commit, AT_MOST, 1.5,
              "`next_step` with `--db` over a bare commit");
  note_target(costs[OLD].wall / commit, AT_MOST, 1.5, "The same near step %s", show_count(steps));
  note_target(costs[LARGE].wall / commit, AT_MOST, 1.5, "The same on 10,000 vertices");
  note_target(resume / begin, AT_MOST, 2, "Resuming that run over starting it");
  note_target(bytes / 200, AT_MOST, 1, "A step on disk over 200 bytes");
}
