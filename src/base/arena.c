#include "graphwalker/arena.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "graphwalker/sanitizer.h"
#include "graphwalker/task.h"

enum { ALIGNMENT = 8, FIRST_BLOCK = 2048, LARGEST_BLOCK = 256 * 1024 };

/* A large allocation has a block of its own, so it can grow in place. Under AddressSanitizer every
 * one has, or overruns would go unseen. */
enum { LARGE = GW_ADDRESSES_ARE_CHECKED ? 1 : 16 * 1024 };

typedef struct gw_block {
  struct gw_block *older, *newer;
  size_t size;
} block;

void gw_out_of_memory(void) {
  fputs("graphwalker: out of memory\n", stderr);
  _Exit(EXIT_FAILURE);
}

static block *resize_block(block *old, size_t size) {
  gw_task_work(size); /* Filling a byte with a result takes about a unit. */
  block *resized = size < SIZE_MAX / 2 ? realloc(old, sizeof(block) + size) : NULL;
  if (!resized) gw_out_of_memory();
  resized->size = size;
  return resized;
}

static void *push_block(block **newest, size_t size) {
  block *added = resize_block(NULL, size);
  added->older = *newest;
  added->newer = NULL;
  if (*newest) (*newest)->newer = added;
  *newest = added;
  return added + 1;
}

static void free_blocks(block *newest) {
  while (newest) {
    block *older = newest->older;
    free(newest);
    newest = older;
  }
}

void *gw_alloc(gw_arena *arena, size_t size) {
  arena->used += size;
  if (size >= LARGE) return push_block(&arena->large, size);
  size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
  if (!arena->next || size > (size_t)(arena->end - arena->next)) {
    size_t block_size = arena->blocks ? 2 * arena->blocks->size : FIRST_BLOCK;
    if (block_size > LARGEST_BLOCK) block_size = LARGEST_BLOCK;
    if (block_size < size) block_size = size;
    arena->next = push_block(&arena->blocks, block_size);
    arena->end = arena->next + block_size;
  }
  arena->next += size;
  return arena->next - size;
}

void *gw_alloc_zeroed(gw_arena *arena, size_t count, size_t size) {
  size_t total;
  if (__builtin_mul_overflow(count, size, &total)) gw_out_of_memory();
  return memset(gw_alloc(arena, total), 0, total);
}

void *gw_grow(gw_arena *arena, void *old, size_t old_size, size_t new_size) {
  if (!old) return gw_alloc(arena, new_size);
  if (old_size < LARGE) return memcpy(gw_alloc(arena, new_size), old, old_size);
  block *moved = resize_block((block *)old - 1, new_size);
  if (moved->older) moved->older->newer = moved;
  *(moved->newer ? &moved->newer->older : &arena->large) = moved;
  arena->used += new_size - old_size;
  return moved + 1;
}

void *gw_list_grow(gw_arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t size) {
  if (count >= UINT32_MAX / 2) gw_out_of_memory();
  bool borrowed = *capacity == 0;
  *capacity = count < 2 ? 4 : 2 * count;
  if (!borrowed) return gw_grow(arena, items, count * size, *capacity * size);
  void *owned = gw_alloc(arena, *capacity * size);
  return count ? memcpy(owned, items, count * size) : owned;
}

void *gw_copy(gw_arena *arena, const void *bytes, size_t size) {
  void *copy = gw_alloc(arena, size);
  return size ? memcpy(copy, bytes, size) : copy;
}

char *gw_copy_text(gw_arena *arena, const char *text) {
  return text ? gw_copy(arena, text, strlen(text) + 1) : NULL;
}

char *gw_copy_span(gw_arena *arena, const char *text, size_t length) {
  char *copy = gw_alloc(arena, length + 1);
  if (length) memcpy(copy, text, length);
  copy[length] = '\0';
  return copy;
}

char *gw_vformat(gw_arena *arena, const char *format, va_list arguments) {
  char usual[256];
  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(usual, sizeof usual, format, arguments);
  if (length < 0) gw_out_of_memory();
  size_t size = (size_t)length + 1;
  char *text = gw_alloc(arena, size);
  if (size <= sizeof usual)
    memcpy(text, usual, size);
  else
    vsnprintf(text, size, format, again);
  va_end(again);
  return text;
}

char *gw_format(gw_arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = gw_vformat(arena, format, arguments);
  va_end(arguments);
  return text;
}

void gw_arena_reset(gw_arena *arena) {
  free_blocks(arena->large);
  arena->large = NULL;
  arena->used = 0;
  if (!arena->blocks) return;
  free_blocks(arena->blocks->older);
  arena->blocks->older = NULL;
  arena->next = (char *)(arena->blocks + 1);
}

void gw_arena_free(gw_arena *arena) {
  /* The arena may itself be inside one of its blocks. */
  gw_arena old = *arena;
  *arena = (gw_arena){0};
  free_blocks(old.large);
  free_blocks(old.blocks);
}
