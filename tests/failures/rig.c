#include "failures/rig.h"

#include <stdlib.h>

#include "graphwalker/random.h"

enum { FULL = 3, SOON = 3 };

static const char *const scripts[] = {
    [PLAIN] = "",
    [SIGNS_IN] = ",\"actions\":[\"global.member = true\"]",
    [SIGNS_OUT] = ",\"actions\":[\"global.member = false\"]",
    [NEEDS_SIGN_IN] = ",\"guard\":\"global.member\"",
    [ADDS] = ",\"guard\":\"global.items < 3\",\"actions\":[\"global.items++\"]",
    [REMOVES] = ",\"guard\":\"global.items > 0\",\"actions\":[\"global.items--\"]",
    [NEEDS_DATA] = ",\"guard\":\"global.ready\",\"actions\":[\"global.ready = false\"]"};

static void add_edge(rig *system, uint32_t source, uint32_t target, effect kind) {
  uint32_t edge = system->element_count++;
  system->source[edge] = source;
  system->target[edge] = target;
  system->effects[edge] = kind;
}

/* A ring, and as many edges again that have scripts or not. */
static void draw_model(rig *system, uint32_t first, uint32_t count, uint64_t *random) {
  static const effect usual[] = {SIGNS_IN, ADDS, NEEDS_SIGN_IN, REMOVES, SIGNS_OUT, ADDS};
  for (uint32_t i = 0; i < count; i++) add_edge(system, first + i, first + (i + 1) % count, PLAIN);
  for (uint32_t i = 0; i < count + count / 2; i++) {
    uint32_t source = first + gw_random_below(random, count);
    add_edge(system, source, first + gw_random_below(random, count),
             i < GW_COUNT(usual) ? usual[i] : PLAIN);
  }
}

static uint32_t draw_edge(const rig *system, uint64_t *random) {
  return system->vertex_count +
         gw_random_below(random, system->element_count - system->vertex_count);
}

rig rig_draw(uint64_t seed, fault_kind fault) {
  uint64_t random = seed;
  uint32_t count = 10 + gw_random_below(&random, 11);
  rig system = {.vertex_count = count, .element_count = count, .fault = fault};
  system.second_model = gw_random_below(&random, 3) == 0 ? count / 2 : GW_NONE;
  uint32_t first_size = system.second_model == GW_NONE ? count : system.second_model;
  draw_model(&system, 0, first_size, &random);
  if (first_size < count) draw_model(&system, first_size, count - first_size, &random);
  system.reporting = gw_random_below(&random, 3) == 0 ? 2 : GW_NONE;
  if (system.reporting != GW_NONE) system.effects[count + system.reporting] = NEEDS_DATA;
  system.victim = draw_edge(&system, &random);
  if (gw_random_below(&random, 2)) system.victim = system.target[system.victim];
  for (size_t i = 0; i < GW_COUNT(system.causes); i++)
    system.causes[i] = draw_edge(&system, &random);
  return system;
}

static bool is_portal(const rig *system, uint32_t vertex) {
  return system->second_model != GW_NONE && (vertex == 1 || vertex == system->second_model);
}

static void write_model(gw_text *out, const rig *system, uint32_t first, uint32_t end) {
  gw_text_add_format(out, "{\"id\":\"m%u\",\"generator\":\"random(length(3000))\",%s\"vertices\":[",
                     first,
                     first ? "" : "\"startElementId\":\"0\",\"actions\":[\"global.items = 0\"],");
  for (uint32_t i = first; i < end; i++)
    gw_text_add_format(out, "%s{\"id\":\"%u\",\"name\":\"v_%u\"%s}", i > first ? "," : "", i, i,
                       is_portal(system, i) ? ",\"sharedState\":\"HALL\"" : "");
  const char *before = "],\"edges\":[";
  for (uint32_t i = system->vertex_count; i < system->element_count; i++) {
    if (system->source[i] < first || system->source[i] >= end) continue;
    gw_text_add_format(out,
                       "%s{\"id\":\"%u\",\"name\":\"e_%u\",\"sourceVertexId\":\"%u\","
                       "\"targetVertexId\":\"%u\"%s}",
                       before, i, i, system->source[i], system->target[i],
                       scripts[system->effects[i]]);
    before = ",";
  }
  gw_text_add(out, "]}");
}

const char *rig_model(const rig *system) {
  gw_text out = {.arena = test_arena};
  bool split = system->second_model != GW_NONE;
  gw_text_add(&out, "{\"models\":[");
  write_model(&out, system, 0, split ? system->second_model : system->vertex_count);
  if (split) gw_text_add(&out, ",");
  if (split) write_model(&out, system, system->second_model, system->vertex_count);
  gw_text_add(&out, "]}");
  return out.bytes;
}

typedef struct {
  uint32_t position, items, visits, edges;
  bool begun, member;
  uint32_t taken[3], last_taken[3]; /* Of each cause: how often, and as which edge of the walk. */
  uint32_t in_order;                /* How many of the causes have come one after another. */
} state;

static bool can_take(const rig *system, const state *now, uint32_t element) {
  if (!now->begun) return element == 0;
  if (now->position >= system->vertex_count) return element == system->target[now->position];
  if (element < system->vertex_count)
    return element != now->position && is_portal(system, element) &&
           is_portal(system, now->position);
  effect kind = system->effects[element];
  return system->source[element] == now->position && (kind != NEEDS_SIGN_IN || now->member) &&
         (kind != ADDS || now->items < FULL) && (kind != REMOVES || now->items > 0);
}

static bool is_triggered(fault_kind fault, const state *now) {
  switch (fault) {
    case AFTER_A:
      return now->taken[0];
    case AFTER_A_THEN_B:
      return now->in_order >= 2;
    case AFTER_A_THEN_B_THEN_C:
      return now->in_order >= 3;
    case AFTER_A_AND_B:
      return now->taken[0] && now->taken[1];
    case AFTER_A_UNLESS_B_SINCE:
      return now->last_taken[0] > now->last_taken[1];
    case AFTER_A_THREE_TIMES:
      return now->taken[0] >= 3;
    case AFTER_ODD_A_AND_ANY_B:
      return now->taken[0] % 2 && now->taken[1];
    case SOON_AFTER_A:
      return now->taken[0] && now->edges - now->last_taken[0] < SOON;
    case ON_THIRD_VISIT:
      return now->visits >= 3;
    case WHEN_FULL_AND_SIGNED_IN:
      return now->items == FULL && now->member;
    default:
      return true;
  }
}

static ending take(const rig *system, state *now, uint32_t element) {
  if (!can_take(system, now, element)) return ILLEGAL;
  now->begun = true;
  now->position = element;
  now->visits += element == system->victim;
  if (element == system->victim && is_triggered(system->fault, now)) return FAILS;
  if (element < system->vertex_count) return PASSES;
  effect kind = system->effects[element];
  now->edges++;
  now->member = kind == SIGNS_IN || (now->member && kind != SIGNS_OUT);
  now->items += (uint32_t)(kind == ADDS) - (uint32_t)(kind == REMOVES);
  now->in_order += now->in_order < 3 && element == system->causes[now->in_order];
  for (size_t i = 0; i < GW_COUNT(system->causes); i++) {
    now->taken[i] += element == system->causes[i];
    if (element == system->causes[i]) now->last_taken[i] = now->edges;
  }
  return PASSES;
}

ending rig_replay(const rig *system, gw_indexes steps) {
  state now = {0};
  ending end = PASSES;
  for (uint32_t i = 0; i < steps.count && end == PASSES; i++)
    end = take(system, &now, steps.items[i]);
  return end;
}

static uint32_t element_of(const cJSON *element) {
  return (uint32_t)strtoul(text_at(element, "id"), NULL, 10);
}

bool rig_run(const rig *system, client *server, const char *execution_id, bool sets_data,
             gw_indexes *steps) {
  state now = {0};
  *steps = (gw_indexes){0};
  for (;;) {
    bool reports = sets_data && now.begun && now.position == system->reporting;
    cJSON *reply = CALL(server, "next_step", "{'execution_id':'%s'%s}", execution_id,
                        reports ? ",\"values\":{\"global.ready\":true}" : "");
    if (cJSON_IsTrue(json_at(reply, "completed"))) return false;
    uint32_t element = element_of(json_at(reply, "element"));
    GW_PUSH(test_arena, steps, element);
    ending end = take(system, &now, element);
    REQUIRE_THAT(end != ILLEGAL, "step %u, element %u, is not legal", steps->count, element);
    if (end == PASSES) continue;
    CALL(server, "report_failure", "{'execution_id':'%s'}", execution_id);
    return true;
  }
}

gw_indexes rig_steps_of(const cJSON *path) {
  gw_indexes steps = {0};
  const cJSON *element = NULL;
  cJSON_ArrayForEach(element, path) GW_PUSH(test_arena, &steps, element_of(element));
  return steps;
}
