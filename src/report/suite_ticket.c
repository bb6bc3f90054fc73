#include "graphwalker/suite_ticket.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "engine/graph/arguments.h"
#include "report/wording.h"

/* Bytes. They tell suites apart and catch slips; they guard against no forger. */
enum { ID_SIZE = 8, CHECK_SIZE = 4 };
/* Every path carries the shortfall, so it is kept short. */
enum { LONGEST_NAME = 60, LONGEST_LIST = 300 };

static const char *hash_text(gw_arena *arena, const gw_text *text, size_t size) {
  unsigned char hash[crypto_generichash_BYTES];
  crypto_generichash(hash, sizeof hash, (const unsigned char *)text->bytes, text->length, NULL, 0);
  return sodium_bin2hex(gw_alloc(arena, 2 * size + 1), 2 * size + 1, hash, size);
}

static const char *unreached_text(gw_arena *arena, const gw_graph *graph,
                                  const gw_verdict *verdict) {
  gw_text text = {.arena = arena};
  gw_text_add(&text, "The suite does not meet its stop condition");
  uint32_t listed = 0;
  for (; listed < verdict->count && text.length < LONGEST_LIST; listed++) {
    const char *name = gw_element_full_name(arena, graph, verdict->unreached[listed].element);
    gw_text_add_format(&text, "%s%.*s", listed ? ", " : ": no path reaches ",
                       (int)gw_utf8_prefix(name, LONGEST_NAME), name);
  }
  if (listed && verdict->total > listed)
    gw_text_add_format(&text, " and %u more", verdict->total - listed);
  gw_text_add_char(&text, '.');
  return text.bytes;
}

static bool has_nothing_to_cover(const gw_graph *graph, const gw_suite_options *options) {
  gw_error ignored;
  gw_walk *walk = gw_walk_new(graph, &options->walk, &ignored);
  bool empty = walk && gw_walk_has_nothing_to_cover(walk);
  gw_walk_free(walk);
  return empty;
}

static const char *shortfall_of(gw_arena *arena, const gw_graph *graph,
                                const gw_suite_options *options, const gw_suite *suite) {
  if (suite->verdict.reason != GW_NO_REASON) return unreached_text(arena, graph, &suite->verdict);
  /* With nothing to cover, a suite is its start alone. */
  return suite->edges <= 1 && has_nothing_to_cover(graph, options) ? GW_NOTHING_TO_COVER : NULL;
}

static const char *id_of(gw_arena *arena, const gw_suite *suite, const char *shortfall) {
  gw_arena scratch = {0};
  gw_text packed = {.arena = &scratch};
  for (uint32_t i = 0; i < suite->paths.count; i++) {
    const gw_suite_path *path = &suite->paths.items[i];
    gw_pack_indexes(&packed, path->steps);
    for (uint32_t step = 0; step < path->arguments.count; step++)
      if (path->arguments.items[step]) gw_text_add(&packed, path->arguments.items[step]);
  }
  gw_text_add(&packed, shortfall ? shortfall : "");
  const char *id = hash_text(arena, &packed, ID_SIZE);
  gw_arena_free(&scratch);
  return id;
}

const gw_suite_ticket *gw_suite_tickets(gw_arena *arena, const gw_graph *graph,
                                        const gw_suite_options *options, const gw_suite *suite) {
  const char *shortfall = shortfall_of(arena, graph, options, suite);
  const char *id = id_of(arena, suite, shortfall);
  gw_suite_ticket *tickets = GW_NEW(arena, gw_suite_ticket, suite->paths.count);
  for (uint32_t i = 0; i < suite->paths.count; i++) {
    uint32_t shard = suite->paths.items[i].shard;
    tickets[i] = (gw_suite_ticket){.suite = id,
                                   .number = i + 1,
                                   .paths = suite->paths.count,
                                   .shard = shard + 1,
                                   .shards = options->shards,
                                   .shard_paths = suite->shards[shard].paths,
                                   .shortfall = shortfall};
  }
  return tickets;
}

/* In our own spelling, since a client's JSON library may have written them in another. */
static void add_arguments(gw_text *out, const gw_graph *graph, uint32_t element, const char *text) {
  const gw_value *values = NULL;
  gw_error ignored;
  if (text && gw_arguments_parse(out->arena, graph, element, text, &values, &ignored) && values)
    gw_arguments_print(out, graph->elements[element].signature, values);
}

/* The check is of ids, so that a suite that was saved still fits after an edit elsewhere. */
const char *gw_suite_ticket_text(gw_arena *arena, const gw_graph *graph,
                                 const gw_suite_ticket *ticket, gw_trace entries) {
  const char *head = gw_format(arena, "%s:%u/%u:%u/%u:%u", ticket->suite, ticket->number,
                               ticket->paths, ticket->shard, ticket->shards, ticket->shard_paths);
  const char *tail = ticket->shortfall ? gw_format(arena, ":%s", ticket->shortfall) : "";
  gw_arena scratch = {0};
  gw_text checked = {.arena = &scratch};
  gw_text_add_format(&checked, "%s%s", head, tail);
  for (uint32_t i = 0; i < entries.steps.count; i++) {
    const gw_graph_element *element = &graph->elements[entries.steps.items[i]];
    gw_pack_number(&checked, element->model);
    gw_pack_bytes(&checked, element->written->id, strlen(element->written->id));
    add_arguments(&checked, graph, entries.steps.items[i], gw_trace_arguments(entries, i));
  }
  const char *check = hash_text(arena, &checked, CHECK_SIZE);
  gw_arena_free(&scratch);
  return gw_format(arena, "%s:%s%s", head, check, tail);
}

/* Reads loosely, and then demands that writing gives the same text. */
bool gw_suite_ticket_read(gw_arena *arena, const gw_graph *graph, const char *text,
                          gw_trace entries, gw_suite_ticket *ticket) {
  size_t id_length = strcspn(text, ":");
  *ticket = (gw_suite_ticket){.suite = gw_copy_span(arena, text, id_length)};
  uint32_t *const numbers[] = {&ticket->number, &ticket->paths, &ticket->shard, &ticket->shards,
                               &ticket->shard_paths};
  const char *at = text + id_length;
  for (size_t i = 0; i < GW_COUNT(numbers) && *at; i++) {
    char *end = NULL;
    *numbers[i] = (uint32_t)strtoul(at + 1, &end, 10);
    at = end;
  }
  const char *tail = *at ? strchr(at + 1, ':') : NULL;
  if (tail) ticket->shortfall = tail + 1;
  return ticket->number >= 1 && ticket->number <= ticket->paths && ticket->shard >= 1 &&
         ticket->shard <= ticket->shards &&
         strcmp(text, gw_suite_ticket_text(arena, graph, ticket, entries)) == 0;
}
