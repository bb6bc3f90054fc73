/* Seeded random edits, valid and not, against a model of a draft that is plain arrays. Ids are
 * single letters from a small set, so that they often collide. */
#include <string.h>

#include "drafts/fixture.h"
#include "graphwalker/random.h"

enum { IDS = 8, LONGEST_PATH = 4, LONGEST_BATCH = 3, CALLS = 150 };

typedef struct {
  char id, source, target; /* Only an edge has a target. */
  unsigned name;
} element;

typedef struct {
  element elements[IDS]; /* In the order of their addition. */
  unsigned count;
  char start, path[LONGEST_PATH + 1];
} plain_model;

static uint64_t random_state;
static unsigned below(unsigned bound) { return gw_random_below(&random_state, bound); }
static char any_id(void) { return (char)('a' + below(IDS)); }

static element *find(plain_model *model, char id) {
  for (unsigned i = 0; i < model->count; i++)
    if (model->elements[i].id == id) return &model->elements[i];
  return NULL;
}

static bool is_edge(plain_model *model, char id) {
  return find(model, id) && find(model, id)->target;
}
static bool is_vertex(plain_model *model, char id) {
  return find(model, id) && !is_edge(model, id);
}

/* Each makes up an edit, writes its arguments, applies it and returns its error code or NULL. */
typedef const char *random_edit(plain_model *model, gw_text *args);

static const char *add_vertex(plain_model *model, gw_text *args) {
  element vertex = {.id = any_id(), .name = below(99)};
  gw_text_add_format(args, "'id':'%c','name':'n%u'", vertex.id, vertex.name);
  if (find(model, vertex.id)) return "duplicate_element_id";
  model->elements[model->count++] = vertex;
  return NULL;
}

static const char *add_edge(plain_model *model, gw_text *args) {
  element edge = {.id = any_id()};
  edge.target = any_id();
  if (below(4)) edge.source = any_id();
  gw_text_add_format(args, "'id':'%c','name':'n0','target_vertex_id':'%c'", edge.id, edge.target);
  if (edge.source) gw_text_add_format(args, ",'source_vertex_id':'%c'", edge.source);
  if (find(model, edge.id)) return "duplicate_element_id";
  if (!is_vertex(model, edge.target) || (edge.source && !is_vertex(model, edge.source)))
    return "unknown_vertex";
  model->elements[model->count++] = edge;
  return NULL;
}

static const char *update_vertex(plain_model *model, gw_text *args) {
  char id = any_id();
  unsigned name = below(99);
  gw_text_add_format(args, "'vertex_id':'%c','name':'n%u'", id, name);
  if (!is_vertex(model, id)) return "invalid_element";
  find(model, id)->name = name;
  return NULL;
}

static const char *update_edge(plain_model *model, gw_text *args) {
  char id = any_id(), vertex = any_id();
  bool source = below(2);
  gw_text_add_format(args, "'edge_id':'%c','%s_vertex_id':'%c'", id, source ? "source" : "target",
                     vertex);
  if (!is_edge(model, id)) return "invalid_element";
  if (!is_vertex(model, vertex)) return "unknown_vertex";
  *(source ? &find(model, id)->source : &find(model, id)->target) = vertex;
  return NULL;
}

static const char *set_start(plain_model *model, gw_text *args) {
  model->start = any_id();
  gw_text_add_format(args, "'start_element_id':'%c'", model->start);
  return find(model, model->start) ? NULL : "invalid_element";
}

static void add_path(gw_text *out, const char *key, const char *path) {
  gw_text_add_format(out, "'%s':[", key);
  for (const char *id = path; *id; id++)
    gw_text_add_format(out, "%s'%c'", id == path ? "" : ",", *id);
  gw_text_add(out, "]");
}

static const char *set_path(plain_model *model, gw_text *args) {
  memset(model->path, 0, sizeof model->path);
  for (unsigned tries = below(4 * LONGEST_PATH), length = 0; tries-- && length < LONGEST_PATH;) {
    char id = any_id();
    if (is_edge(model, id)) model->path[length++] = id;
  }
  add_path(args, "predefined_path_edge_ids", model->path);
  return NULL;
}

static const char *remove_element(plain_model *model, gw_text *args) {
  char id = any_id();
  bool cascade = below(2), cleanup = below(2);
  gw_text_add_format(args, "'element_id':'%c','cascade':%s,'cleanup_references':%s", id,
                     cascade ? "true" : "false", cleanup ? "true" : "false");
  if (!find(model, id)) return "invalid_element";
  plain_model rest = {0};
  for (unsigned i = 0; i < model->count; i++) {
    element kept = model->elements[i];
    if (kept.id != id && kept.source != id && kept.target != id) rest.elements[rest.count++] = kept;
  }
  if (find(&rest, model->start)) rest.start = model->start;
  for (const char *step = model->path; *step; step++)
    if (find(&rest, *step)) rest.path[strlen(rest.path)] = *step;
  bool referenced = rest.start != model->start || strcmp(rest.path, model->path) != 0;
  if ((!cascade && rest.count + 1 < model->count) || (!cleanup && referenced))
    return "referenced_element";
  *model = rest;
  return NULL;
}

static const struct {
  const char *tool;
  random_edit *make;
} edits[] = {{"add_vertex", add_vertex},
             {"add_edge", add_edge},
             {"add_edge", add_edge},
             {"add_edge", add_edge},
             {"update_vertex", update_vertex},
             {"update_edge", update_edge},
             {"update_model", set_start},
             {"update_model", set_path},
             {"remove_element", remove_element}};

static void add_elements(gw_text *out, const plain_model *model, bool edges) {
  const char *separator = "";
  for (const element *e = model->elements; e < model->elements + model->count; e++) {
    if ((e->target != 0) != edges) continue;
    gw_text_add_format(out, "%s{'id':'%c','name':'n%u'", separator, e->id, e->name);
    if (e->source) gw_text_add_format(out, ",'sourceVertexId':'%c'", e->source);
    if (e->target) gw_text_add_format(out, ",'targetVertexId':'%c'", e->target);
    gw_text_add(out, "}");
    separator = ",";
  }
}

static const char *as_json(const plain_model *model) {
  gw_text out = {.arena = test_arena};
  gw_text_add(&out, "{'id':'m','name':null,");
  if (model->start) gw_text_add_format(&out, "'startElementId':'%c',", model->start);
  gw_text_add(&out, "'vertices':[");
  add_elements(&out, model, false);
  gw_text_add(&out, "],'edges':[");
  add_elements(&out, model, true);
  gw_text_add(&out, *model->path ? "]," : "]");
  if (*model->path) add_path(&out, "predefinedPathEdgeIds", model->path);
  gw_text_add(&out, "}");
  return out.bytes;
}

typedef struct {
  const char *tool, *code; /* No code if it is to succeed. */
  gw_text args;
  plain_model after;
} planned_call;

static void plan_batch(planned_call *call) {
  call->tool = "edit_model";
  gw_text_add(&call->args, "'operations':[");
  for (unsigned i = 0, count = 1 + below(LONGEST_BATCH); i < count && !call->code; i++) {
    unsigned which = below(GW_COUNT(edits));
    gw_text_add_format(&call->args, "%s{'op':'%s',", i ? "," : "", edits[which].tool);
    call->code = edits[which].make(&call->after, &call->args);
    gw_text_add(&call->args, "}");
  }
  gw_text_add(&call->args, "]");
}

static planned_call plan_call(const plain_model *revisions, unsigned current) {
  planned_call call = {.args.arena = test_arena, .after = revisions[current]};
  unsigned choice = below(20);
  if (choice == 0) {
    unsigned wanted = below(current + 1);
    call.tool = "restore_revision";
    call.after = revisions[wanted];
    gw_text_add_format(&call.args, "'revision':%u", wanted);
  } else if (choice < 6) {
    plan_batch(&call);
  } else {
    unsigned which = below(GW_COUNT(edits));
    call.tool = edits[which].tool;
    call.code = edits[which].make(&call.after, &call.args);
  }
  return call;
}

static void check_revision(draft d, const plain_model *revisions, unsigned revision) {
  cJSON *reply = EDIT(d, "export_model", "'revision':%u", revision);
  CHECK_TEXT(text_at(reply, "model.models.0"), as_json(&revisions[revision]));
}

static void edit_at_random(draft d) {
  plain_model *revisions = GW_NEW(test_arena, plain_model, CALLS + 1);
  unsigned current = 0;
  for (unsigned i = 0; i < CALLS; i++) {
    planned_call call = plan_call(revisions, current);
    cJSON *reply = client_call(
        d.server, call.tool,
        ON(d, "'expected_revision':%u,%s", current, with_double_quotes(call.args.bytes)));
    REQUIRE_THAT(strcmp(text_at(reply, "code"), call.code ? call.code : "(absent)") == 0,
                 "%s {%s} on %s gave %s", call.tool, call.args.bytes, as_json(&revisions[current]),
                 json_text(reply));
    if (!call.code) revisions[++current] = call.after;
    check_revision(d, revisions, current);
  }
  for (unsigned old = 0; old < current; old++) check_revision(d, revisions, old);
}

DRAFT_TEST(random_edits_do_what_they_do_to_plain_arrays_and_every_revision_stays) {
  for (unsigned seed = 0; seed < test_rounds(8, 300); seed++) {
    random_state = seed;
    draft d = empty_draft(server);
    edit_at_random(d);
    ASK(d, "discard_model");
  }
}
