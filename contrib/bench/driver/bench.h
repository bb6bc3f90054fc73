/* The benchmark: each section prints its part of one Markdown page, and notes how it did against
 * the targets. It needs Linux, for a process's peak memory. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H
#include "../clock.h"
#include "../family.h"

typedef struct {
  const char *server, *command, *floor;    /* Our programs. */
  const char *reference, *rust, *java_jar; /* NULL for a peer that is absent. */
  const char *folder;           /* For files and databases, on the disk to be measured. */
  const char *memory_folder;    /* Where a sync costs nothing. */
  const char *core, *all_cores; /* As taskset lists them. */
  gw_strings real_models;       /* Paths. */
  const char *only;             /* What the labels of the chosen rows contain. */
  uint32_t vertices;            /* The one size to measure; 0 is all. */
  uint64_t seed;
  bool quick, by_cpu;
} settings;
extern settings bench;

bool row_is_chosen(const char *label);
bool size_is_chosen(uint32_t vertices);

/* In seconds. A failure of ours costs INFINITY, so that it misses its target; a peer's costs NAN,
 * so that it meets none. */
typedef struct {
  double wall, cpu;
  bool stopped; /* A peer ran out of time, and this is what it had cost by then. */
} cost;

cost cost_measured(double wall, double cpu);
cost cost_sum(cost a, cost b);
cost cost_of_failure(bool ours);

void bench_lengths(gw_arena *arena);
void bench_walks(gw_arena *arena);
void bench_peer_planners(gw_arena *arena);
void bench_tools(gw_arena *arena);
void bench_growth(gw_arena *arena);
void bench_steps(gw_arena *arena);
void bench_durability(gw_arena *arena);
void bench_start(gw_arena *arena);
void bench_memory(gw_arena *arena);
void bench_commands(gw_arena *arena);

/* The reference takes minutes to build the largest draft, so it starts early. */
void begin_largest_draft(gw_arena *arena);
void await_largest_draft(void);

/* inputs.c */
enum { MOST_VARIABLES = 50 };
family_model seeded_model(gw_arena *arena, family_shape shape, uint32_t vertices, bool scripts);
gw_document *real_model(gw_arena *arena, const char *path); /* NULL if it does not load. */
const char *largest_real_model(gw_arena *arena); /* Of the files with one model; may be NULL. */
const char *as_graphml(gw_arena *arena, const gw_model *model);
const char *quoted(gw_arena *arena, const char *text); /* As a JSON string, or null. */
const char *scratch_path(gw_arena *arena, const char *name);
const char *read_text(gw_arena *arena, const char *path); /* "" if it cannot be read. */
uint32_t count_of(const char *part, const char *text);
void write_text(const char *path, const char *text);

/* figures.c. The texts last as long as the program. */
const char *show_time(double seconds);
const char *show_ratio(double ratio);
const char *show_speedup(cost peer, cost ours); /* By wall time. */
const char *show_bytes(double bytes);
const char *show_count(uint64_t count);

typedef enum { AT_LEAST, AT_MOST } direction;
void note_target(double ratio, direction wanted, double target, const char *format, ...)
    GW_PRINTF(4, 5);
/* As AT_LEAST, for the peer's wall time over ours. */
void note_race(cost peer, cost ours, double target, const char *format, ...) GW_PRINTF(4, 5);
void note_bar(cost peer, cost ours, const char *format, ...) GW_PRINTF(3, 4); /* For the plot. */
void print_targets(void);
void write_plot(const char *path);
#endif
