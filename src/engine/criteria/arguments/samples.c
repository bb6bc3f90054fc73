#include "engine/criteria/arguments/samples.h"

#include "engine/criteria/survey.h"
#include "graphwalker/random.h"

enum {
  MOST_SAMPLES = 2000, /* For an edge: enough for a counter to pass the usual limits. */
  WHOLE_WORK = GW_WORK_SLICE / 2,
  SLICE_WORK = GW_WORK_SLICE / 4,
  SLICES_WORK = GW_WORK_UTMOST,
};

typedef struct {
  gw_arena *arena;
  const gw_graph *graph;
  gw_edge_samples *samples;
  gw_indexes *reads;  /* As `samples`. */
  uint32_t *index_of; /* By element: into those, or GW_NONE if its data is not sought. */
  gw_tuples known;    /* An edge, and the hash of a sample. */
  bool is_full;       /* The latest edge that got a sample can take no more. */
} sampler;

gw_indexes gw_data_read_by(gw_arena *arena, const gw_graph *graph, uint32_t edge) {
  const gw_graph_element *element = &graph->elements[edge];
  gw_indexes reads = {0};
  GW_EACH (slot, element->guard ? gw_script_describe(element->guard)->reads : (gw_indexes){0})
    if (!gw_slot_describe(graph->program, slot)->is_parameter) GW_PUSH(arena, &reads, slot);
  GW_EACH (slot, element->signature->list_reads) GW_PUSH(arena, &reads, slot);
  return reads;
}

const gw_value *gw_copy_data(gw_arena *arena, const gw_graph *graph, gw_indexes reads,
                             const gw_value *slots) {
  gw_value *copy = GW_NEW(arena, gw_value, gw_program_slot_count(graph->program));
  GW_EACH (slot, reads) copy[slot] = gw_value_copy(arena, slots[slot]);
  return copy;
}

static uint32_t see(void *context, gw_space *space, uint32_t node, gw_arc arc, uint32_t tag) {
  sampler *s = context;
  uint32_t index = s->index_of[arc.element];
  if (index == GW_NONE || s->samples[index].data.count >= MOST_SAMPLES) return tag;
  const gw_value *slots = gw_space_slots(space, node);
  uint64_t hash = 0, weight = 0;
  GW_EACH (slot, s->reads[index]) {
    hash = gw_mix(hash + 1) ^ gw_value_hash(slots[slot]);
    weight += gw_value_weight(slots[slot]);
  }
  gw_spend(space->effort, weight / 4);
  if (!gw_tuples_add_new(&s->known, (uint32_t[]){index, (uint32_t)hash, (uint32_t)(hash >> 32)}))
    return tag;
  gw_spend(space->effort, weight + sizeof(gw_value) * gw_program_slot_count(s->graph->program));
  GW_PUSH(s->arena, &s->samples[index].data,
          gw_copy_data(s->arena, s->graph, s->reads[index], slots));
  s->is_full = s->samples[index].data.count == MOST_SAMPLES;
  return tag;
}

static bool reads_any(gw_indexes reads, const bool *slots, bool value) {
  GW_EACH (slot, reads)
    if (slots[slot] == value) return true;
  return false;
}

/* The edge's own variables allow more than the model does, and are far fewer to look at. */
static bool sample_slice(sampler *s, gw_survey *survey, uint32_t edge, uint32_t index) {
  bool *slice = GW_NEW(s->arena, bool, gw_program_slot_count(s->graph->program));
  gw_slice_add_edge(s->graph, edge, slice, s->arena);
  s->index_of[edge] = index;
  s->is_full = s->samples[index].data.count == MOST_SAMPLES;
  bool is_whole = gw_survey_run(survey, slice, &(gw_surveyor){s, see, &s->is_full}, SLICE_WORK);
  s->index_of[edge] = GW_NONE;
  return is_whole;
}

gw_edge_samples *gw_sample_data(gw_arena *arena, const gw_criterion_request *request,
                                gw_indexes edges) {
  const gw_graph *graph = request->whole->graph;
  gw_survey *survey = gw_survey_new(arena, request, request->whole);
  sampler s = {arena,
               graph,
               GW_NEW(arena, gw_edge_samples, edges.count),
               GW_NEW(arena, gw_indexes, edges.count),
               gw_no_indexes(arena, graph->element_count),
               .known = {.arena = arena, .width = 3}};
  gw_indexes sought = {0};
  for (uint32_t i = 0; i < edges.count; i++) {
    s.reads[i] = gw_data_read_by(arena, graph, edges.items[i]);
    s.samples[i].is_whole = !reads_any(s.reads[i], survey->effort.constant, false);
    if (s.samples[i].is_whole) continue;
    s.index_of[edges.items[i]] = i;
    GW_PUSH(arena, &sought, i);
  }
  bool is_whole = sought.count && gw_survey_run(survey, survey->effort.tracked,
                                                &(gw_surveyor){&s, see, NULL}, WHOLE_WORK);
  GW_EACH (i, sought) s.index_of[edges.items[i]] = GW_NONE;
  uint64_t limit = gw_limit(&survey->effort, SLICES_WORK);
  GW_EACH (i, sought)
    s.samples[i].is_whole =
        (is_whole ||
         (!gw_spent(&survey->effort, limit) && sample_slice(&s, survey, edges.items[i], i))) &&
        s.samples[i].data.count < MOST_SAMPLES && !reads_any(s.reads[i], survey->is_unknown, true);
  for (uint32_t i = 0; i < edges.count; i++)
    if (!s.samples[i].data.count) GW_PUSH(arena, &s.samples[i].data, request->fresh);
  return s.samples;
}
