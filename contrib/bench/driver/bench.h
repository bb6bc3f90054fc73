/* The benchmark: each section prints its part of one Markdown page, and notes how it did against
 * the targets. It needs Linux, for a process's peak memory. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H
#include "../clock.h"
#include "../family.h"

typedef struct {
  const char *server, *command, *floor; /* Our programs. */
  const char *reference, *java_jar;     /* NULL for a peer that is absent. */
  const char *folder;                   /* For files and databases, on the disk to be measured. */
  gw_strings real_models;               /* Paths. */
  uint64_t seed;
  bool thorough;
} settings;
extern settings bench;

/* NAN stands for what could not be measured. */
typedef struct {
  double wall, cpu; /* Seconds. */
} cost;

void bench_walks(gw_arena *arena);
void bench_peer_planners(gw_arena *arena);
void bench_tools(gw_arena *arena);
void bench_growth(gw_arena *arena);
void bench_steps(gw_arena *arena);
void bench_durability(gw_arena *arena);
void bench_footprint(gw_arena *arena);
void bench_commands(gw_arena *arena);

/* inputs.c */
family_model seeded_model(gw_arena *arena, family_shape shape, uint32_t vertices, bool scripts);
gw_document *real_model(gw_arena *arena, const char *path);
const char *as_graphml(gw_arena *arena, const gw_model *model);
const char *quoted(gw_arena *arena, const char *text); /* As a JSON string, or null. */
const char *scratch_path(gw_arena *arena, const char *name);
const char *read_text(gw_arena *arena, const char *path); /* "" if it cannot be read. */
void write_text(const char *path, const char *text);

/* figures.c. The texts last as long as the program. */
const char *show_time(double seconds);
const char *show_ratio(double ratio);
const char *show_bytes(double bytes);
const char *show_count(uint64_t count);

typedef enum { AT_LEAST, AT_MOST } direction;
void note_target(double ratio, direction wanted, double target, const char *format, ...)
    GW_PRINTF(4, 5);
void note_speedup(double ratio, const char *format, ...) GW_PRINTF(2, 3); /* A bar of the plot. */
void print_targets(void);
void write_plot(const char *path);
#endif
