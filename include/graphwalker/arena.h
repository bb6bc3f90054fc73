/* Memory with one owner: a request, a model or an execution. All of it is freed at once.
 *
 * Allocation never returns NULL. When the system has no more memory the program says so and exits,
 * which is safe because everything durable is inside an SQLite transaction. */
#ifndef GW_ARENA_H
#define GW_ARENA_H
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define GW_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define GW_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define GW_NONE UINT32_MAX /* An index that refers to nothing. */

/* A zeroed arena is empty and ready. It may be moved by assignment. */
typedef struct gw_arena {
  struct gw_block *blocks; /* What small allocations are cut from, newest first. */
  struct gw_block *large;  /* One block for each large allocation. */
  char *next, *end;
  size_t used; /* Bytes handed out since the last reset. */
} gw_arena;

_Noreturn void gw_out_of_memory(void);

/* Aligned for pointers, doubles and 64-bit integers, and not initialised. */
void *gw_alloc(gw_arena *arena, size_t size) __attribute__((returns_nonnull));
void *gw_alloc_zeroed(gw_arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
/* `old` is NULL, or came from this arena with `old_size`; it is not valid afterwards. */
void *gw_grow(gw_arena *arena, void *old, size_t old_size, size_t new_size)
    __attribute__((returns_nonnull));
void *gw_copy(gw_arena *arena, const void *bytes, size_t size) __attribute__((returns_nonnull));
char *gw_copy_text(gw_arena *arena, const char *text);                /* NULL stays NULL. */
char *gw_copy_span(gw_arena *arena, const char *text, size_t length); /* Adds the NUL. */
char *gw_format(gw_arena *arena, const char *format, ...) GW_PRINTF(2, 3);
char *gw_vformat(gw_arena *arena, const char *format, va_list arguments) GW_PRINTF(2, 0);

void gw_arena_reset(gw_arena *arena); /* Ends all allocations, but keeps a block for the next. */
void gw_arena_free(gw_arena *arena);  /* Leaves the arena empty and ready. */

#define GW_NEW(arena, type, count) ((type *)gw_alloc_zeroed(arena, count, sizeof(type)))

/* A growing array; zeroed, it is empty. A list whose `capacity` is 0 only borrows its items, and
 * copies them on the first push. Pushing moves the items, so hold indexes rather than pointers. */
#define GW_LIST(type)         \
  struct {                    \
    __typeof__(type) *items;  \
    uint32_t count, capacity; \
  }
#define GW_PUSH(arena, list, ...)                                                                  \
  do {                                                                                             \
    if ((list)->count >= (list)->capacity)                                                         \
      (list)->items = gw_list_grow(arena, (void *)(list)->items, (list)->count, &(list)->capacity, \
                                   sizeof *(list)->items);                                         \
    (list)->items[(list)->count] = __VA_ARGS__;                                                    \
    (list)->count++;                                                                               \
  } while (0)
void *gw_list_grow(gw_arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t size)
    __attribute__((returns_nonnull));

typedef GW_LIST(const char *) gw_strings;
typedef GW_LIST(uint32_t) gw_indexes;
#endif
