#include "operations.h"

#include <math.h>
#include <string.h>

/* A draft is changed before it is read or started, so that no cache can answer. */
#define CHANGE "update_vertex 'draft_id':'$D','vertex_id':'$V','name':'v_Changed$N'"
#define ADD_VERTEX "add_vertex 'draft_id':'$D','id':'added','name':'v_Added'"
#define ADD_EDGE \
  "add_edge "    \
  "'draft_id':'$D','id':'added','name':'e_Added','source_vertex_id':'$V','target_vertex_id':'$V'"
#define REMOVE "remove_element 'draft_id':'$D','element_id':'added'"
#define CREATE "create_model 'name':'Another'"
#define DISCARD "discard_model 'draft_id':'$d'"
#define START "start_execution 'draft_id':'$D','seed':$S"
#define STEP "next_step 'execution_id':'$e'"
#define STEPS STEP "\n" STEP "\n" STEP "\n" STEP "\n" STEP "\n" STEP "\n" STEP "\n" STEP
#define CLOSE "close_execution 'execution_id':'$e'"
#define FAIL "report_failure 'execution_id':'$e','message':'No.'"
#define ON_A_RUN .first = START "\n" STEPS, .last = CLOSE

const operation operations[] = {
    {"`health`", COMPARED, .timed = "health "},
    {"`create_model`", COMPARED, CREATE, .after = DISCARD},
    {"`discard_model`, empty", COMPARED, DISCARD, .before = CREATE},
    {"`add_vertex`", TARGETED, ADD_VERTEX, .after = REMOVE},
    {"`add_edge`", TARGETED, ADD_EDGE, .after = REMOVE},
    {"`update_vertex`", TARGETED, .timed = CHANGE},
    {"`update_edge`", TARGETED,
     .timed = "update_edge 'draft_id':'$D','edge_id':'$E','name':'e_Changed$N'"},
    {"`update_model`", TARGETED, .timed = "update_model 'draft_id':'$D','name':'Changed$N'"},
    {"`remove_element`", TARGETED, REMOVE, .before = ADD_VERTEX},
    {"`export_model`", TARGETED, "export_model 'draft_id':'$D'", .before = CHANGE},
    {"`validate_model`, draft", TARGETED, "validate_model 'draft_id':'$D'", .before = CHANGE},
    {"`validate_model`, inline", TARGETED, .timed = "validate_model 'model':$M"},
    {"`convert_graphml`", TARGETED, .timed = "convert_graphml 'graphml':$G"},
    {"`start_execution`, draft", TARGETED, START, .before = CHANGE, .after = CLOSE},
    {"`start_execution`, inline", TARGETED, "start_execution 'model':$M,'seed':$S", .after = CLOSE},
    {"`next_step`", TARGETED, STEP, .first = "start_execution 'model':$M,'seed':$S", .last = CLOSE},
    {"`execution_status`", TARGETED, "execution_status 'execution_id':'$e'", .before = STEP,
     ON_A_RUN},
    {"`execution_status`, elements", TARGETED,
     "execution_status 'execution_id':'$e','include_elements':true", .before = STEP, ON_A_RUN},
    {"`set_execution_data`", COMPARED,
     "set_execution_data 'execution_id':'$e','script':'number = $N;'", ON_A_RUN},
    {"`restart_execution`", COMPARED, "restart_execution 'execution_id':'$e'", .before = STEPS,
     ON_A_RUN},
    {"`close_execution`", COMPARED, CLOSE, .before = START "\n" STEPS},
    {"`quick_random`, first edge", OURS_ALONE,
     START ",'generator':'quick_random(edge_coverage(100))'\n" STEP "\n" STEP, .before = CHANGE,
     .after = CLOSE},
    {"`a_star`, first edge", OURS_ALONE,
     START ",'generator':'a_star(reached_vertex($L))'\n" STEP "\n" STEP, .before = CHANGE,
     .after = CLOSE},
    {"`import_model`", OURS_ALONE, "import_model 'model':$M", .after = DISCARD},
    {"`discard_model`, imported", OURS_ALONE, DISCARD, .before = "import_model 'model':$M"},
    {"`edit_model`", OURS_ALONE,
     .timed = "edit_model "
              "'draft_id':'$D','operations':[{'op':'add_vertex','id':'added'},{'op':'remove_"
              "element','element_id':'added'}]"},
    {"`list_drafts`", OURS_ALONE, .timed = "list_drafts "},
    {"`model_history`", OURS_ALONE, .timed = "model_history 'draft_id':'$D'"},
    {"`restore_revision`", OURS_ALONE, "restore_revision 'draft_id':'$d','revision':0",
     .before = "update_vertex 'draft_id':'$d','vertex_id':'$V','name':'v_Changed$N'",
     .first = "import_model 'model':$M", .last = DISCARD},
    {"`list_executions`", OURS_ALONE, "list_executions ", ON_A_RUN},
    {"`report_failure`", OURS_ALONE, FAIL, .before = START "\n" STEPS, .after = CLOSE},
    {"`shrink_failure`", OURS_ALONE, "shrink_failure 'execution_id':'$e'",
     .before = START "\n" STEPS "\n" STEPS "\n" FAIL, .after = CLOSE},
    {"`render_model`", OURS_ALONE, "render_model 'draft_id':'$D'", .before = CHANGE},
    {"`export_report`", OURS_ALONE, "export_report 'execution_id':'$e'", ON_A_RUN},
    /* Last, because a server that runs out of time is ended. */
    {"`generate_paths`", OURS_ALONE,
     "generate_paths 'draft_id':'$D','generator':'quick_random(edge_coverage(100))'",
     .before = CHANGE},
};
const uint32_t operation_count = GW_COUNT(operations);

/* Fewer rounds than a server's 64 executions, for what may leave one open. */
enum { USUAL_ROUNDS = 5, MOST_ROUNDS = 1000, MOST_OPENING_ROUNDS = 15 };
static const double least_seconds = 0.03, most_seconds = 0.4;

typedef struct {
  server *server;
  gw_document *document;
  const char *draft;
  gw_arena arena;
} bindings;

static const char *value_of(bindings *b, char letter) {
  static unsigned number;
  gw_model *model = &b->document->models.items[0];
  switch (letter) {
    case 'D':
      return b->draft;
    case 'd':
      return b->server->draft;
    case 'e':
      return b->server->execution;
    case 'V':
      return model->vertices.items[0].id;
    case 'L':
      return model->vertices.items[model->vertices.count - 1].name;
    case 'E':
      return model->edges.items[0].id;
    case 'G':
      return quoted(&b->arena, as_graphml(&b->arena, model));
    case 'M': /* Each is new to the server. */
      model->name = gw_format(&b->arena, "Model%u", ++number);
      const char *json = family_json(&b->arena, b->document, "random(never)");
      model->name = "Model";
      return json;
    case 'S':
      return gw_format(&b->arena, "%llu", (unsigned long long)bench.seed);
    default:
      return gw_format(&b->arena, "%u", ++number);
  }
}

/* Gives the cost of them all. */
static cost make_calls(bindings *b, const char *calls) {
  cost taken = {0};
  while (calls && *calls) {
    const char *tool = gw_copy_span(&b->arena, calls, strcspn(calls, " "));
    gw_text members = {.arena = &b->arena};
    for (calls += strlen(tool) + 1; *calls && *calls != '\n'; calls++) {
      if (*calls == '$')
        gw_text_add(&members, value_of(b, *++calls));
      else
        gw_text_add_bytes(&members, *calls == '\'' ? "\"" : calls, 1);
    }
    calls += *calls == '\n';
    taken = cost_sum(taken, server_call(b->server, tool, "%s", gw_text_string(&members)));
    gw_arena_reset(&b->arena);
  }
  return taken;
}

static bool wants_more(const series *rounds, uint32_t most, double seconds) {
  uint32_t count = rounds->walls.count;
  if (count == 0) return true;
  if (!isfinite(rounds->cpu) || rounds->stopped || count == most) return false;
  return seconds < (count < USUAL_ROUNDS ? most_seconds : least_seconds);
}

cost operation_cost(server *s, const operation *op, gw_document *document) {
  if (s->broken) return cost_of_failure(s->ours); /* Its draft may be incomplete. */
  char draft[ID_SIZE];
  memcpy(draft, s->draft, ID_SIZE);
  bindings b = {s, document, draft, {0}};
  series rounds = {0};
  uint32_t most = op->before && strstr(op->before, FAIL) ? MOST_OPENING_ROUNDS : MOST_ROUNDS;
  make_calls(&b, op->first);
  for (double began = now(); wants_more(&rounds, most, now() - began);) {
    make_calls(&b, op->before);
    series_add(&s->arena, &rounds, make_calls(&b, op->timed));
    make_calls(&b, op->after);
  }
  make_calls(&b, op->last);
  gw_arena_free(&b.arena);
  memcpy(s->draft, draft, ID_SIZE);
  s->broken = !s->pid; /* One refusal does not spoil the other operations. */
  return series_cost(&rounds);
}
