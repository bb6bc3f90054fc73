/* Joins the summaries of all scripts, and reads the facts off their graph of dependences.
 *
 * Each fact is one search of the graph, so the cost is about the size of the facts. A program whose
 * facts would be huge gets, past GW_MAX_ANALYSIS steps, facts that name every slot. */
#include <string.h>

#include "script/facts/aliases.h"

typedef struct {
  gw_program *program;
  gw_arena scratch;
  uint64_t steps, naming_steps;
  gw_indexes every_slot;

  /* A node or a slot was met by the current search if its mark is `search`. */
  uint32_t search, *node_marks, *read_marks, *write_marks;
  gw_indexes pending, reads, writes;
  const gw_function *undefined, *clients;
  bool throws;
} linker;

static void note(linker *l, gw_indexes *found, uint32_t *marks, uint32_t index) {
  if (index == GW_NONE || marks[index] == l->search) return;
  marks[index] = l->search;
  GW_PUSH(&l->scratch, found, index);
}

static void follow(linker *l, gw_dependence edge) {
  const gw_function *function;
  switch (edge.kind) {
    case TO_NODE:
      note(l, &l->pending, l->node_marks, edge.index);
      break;
    case TO_READ:
      note(l, &l->reads, l->read_marks, l->program->slots.items[edge.index].facts.global_slot);
      note(l, &l->reads, l->read_marks, edge.index);
      break;
    case TO_WRITE:
      note(l, &l->writes, l->write_marks, edge.index);
      break;
    case TO_FUNCTION:
    case TO_CLIENT_FUNCTION:
      function = l->program->scope.functions.items[edge.index];
      if (function->body)
        note(l, &l->pending, l->node_marks, function->body->summary->reach);
      else if (!function->built_in) /* A node's edges come last first. */
        *(edge.kind == TO_FUNCTION || function->is_misspelt ? &l->undefined : &l->clients) =
            function;
      break;
    case TO_THROW:
      l->throws = true;
      break;
  }
}

/* Finds all that `root` depends on. Past the budget it looks at `root` alone, and is false. */
static bool search(linker *l, uint32_t root) {
  const gw_dependences *graph = &l->program->graph;
  l->search++;
  l->pending.count = l->reads.count = l->writes.count = 0;
  const gw_function *first_undefined = l->undefined = l->clients = NULL;
  l->throws = false;
  note(l, &l->pending, l->node_marks, root);
  uint32_t done = 0;
  for (; done < l->pending.count && (!done || l->steps < GW_MAX_ANALYSIS); done++) {
    uint32_t edge = graph->first_edges.items[l->pending.items[done]];
    for (; edge != GW_NONE; edge = graph->edges.items[edge].next, l->steps++)
      follow(l, graph->edges.items[edge]);
    if (!first_undefined) first_undefined = l->undefined;
  }
  l->undefined = first_undefined;
  return done == l->pending.count;
}

/* What a search found, in the order of the source; or every slot, if the search was cut short. */
static gw_indexes keep(linker *l, gw_indexes found, bool complete) {
  gw_program *program = l->program;
  if (!complete) {
    for (uint32_t slot = l->every_slot.count; slot < program->slots.count; slot++)
      GW_PUSH(program->arena, &l->every_slot, slot);
    return (gw_indexes){l->every_slot.items, l->every_slot.count, 0};
  }
  gw_indexes kept = {GW_NEW(program->arena, uint32_t, found.count), found.count, 0};
  for (uint32_t i = 0; i < found.count; i++) kept.items[i] = found.items[found.count - 1 - i];
  return kept;
}

typedef GW_LIST(gw_chunk_summary *) summaries;

static void mark_run_by(linker *l, summaries *reached, gw_chunk_summary *summary,
                        gw_script_kind kind) {
  if (summary->run_by & 1U << kind) return;
  summary->run_by |= (uint8_t)(1U << kind);
  GW_PUSH(&l->scratch, reached, summary);
}

static uint32_t model_of(const gw_program *program, const gw_function *function) {
  return program->scope.function_names.keys.items[function->index].scope;
}

/* `page.open()` is the client's, but where `page` is a variable it is a misspelt method. */
static bool is_misspelt(linker *l, const gw_function *function) {
  const char *dot = strchr(function->name, '.');
  if (!dot) return false;
  const char *owner = gw_copy_span(&l->scratch, function->name, (size_t)(dot - function->name));
  uint32_t slot = gw_scope_find(&l->program->scope, model_of(l->program, function), owner);
  return slot != GW_NONE &&
         (l->program->slots.items[slot].used || l->program->slots.items[slot].assigned);
}

static const char *nearest_function(linker *l, const gw_function *missing) {
  static const char *const built_in[] = {"assert", "parseInt", "parseFloat", "structuredClone"};
  const gw_scope *scope = &l->program->scope;
  for (uint32_t i = 0; i < scope->functions.count && l->naming_steps++ < GW_MAX_ANALYSIS; i++) {
    const gw_function *other = scope->functions.items[i];
    if (other->body && model_of(l->program, other) == model_of(l->program, missing) &&
        gw_is_nearly(other->name, missing->name))
      return other->name;
  }
  for (size_t i = 0; i < GW_COUNT(built_in); i++)
    if (strcmp(built_in[i], missing->name) != 0 && gw_is_nearly(built_in[i], missing->name))
      return built_in[i];
  return NULL;
}

/* Of the client's functions that it calls, one that is nearly a defined one matters most. */
static void describe_calls(linker *l, gw_script *script) {
  gw_script_facts *facts = &script->facts;
  facts->undefined_function = l->undefined ? l->undefined->name : NULL;
  facts->client_function = l->clients ? l->clients->name : NULL;
  if (l->undefined || l->clients)
    facts->near_function = nearest_function(l, l->undefined ? l->undefined : l->clients);
  for (const gw_call_summary *call = script->chunks->summary->calls;
       call && l->clients && !l->undefined && !facts->near_function; call = call->next) {
    if (call->function->body || call->function->built_in) continue;
    facts->near_function = nearest_function(l, call->function);
    if (facts->near_function) facts->client_function = call->function->name;
  }
}

static bool does_nothing(const gw_script *script) {
  const gw_chunk_summary *summary = script->chunks->summary;
  if (!gw_kind_is_action(script->facts.kind) || !summary->only_calls || summary->stores ||
      summary->edits.count)
    return false;
  bool any = false;
  for (const gw_call_summary *call = summary->calls; call; call = call->next) {
    if (call->function->body || call->function->is_misspelt) return false;
    any |= !call->function->built_in;
  }
  return any;
}

/* The chunks that scripts of one kind can run. */
static summaries reached_by(linker *l, gw_script_kind kind) {
  summaries reached = {0};
  for (uint32_t i = 0; i < l->program->scripts.count; i++) {
    gw_script *script = l->program->scripts.items[i];
    if (!script || script->facts.kind != kind) continue;
    script->facts.left_to_client = does_nothing(script);
    if (!script->facts.left_to_client) mark_run_by(l, &reached, script->chunks->summary, kind);
  }
  for (uint32_t i = 0; i < reached.count; i++)
    for (const gw_call_summary *call = reached.items[i]->calls; call; call = call->next)
      if (call->function->body) mark_run_by(l, &reached, call->function->body->summary, kind);
  return reached;
}

/* How actions change one slot. */
typedef struct {
  const gw_store_summary *first;
  uint32_t node; /* Depends on all of them. */
} changes;

static void note_action_store(gw_program *program, changes *so_far, const gw_store_summary *store) {
  gw_slot_record *slot = &program->slots.items[store->slot];
  if (!so_far->first) {
    *so_far = (changes){store, gw_dependences_add_node(program)};
    slot->facts.set_by_action = true;
    slot->facts.one_way = store->shape != STORES_ANYTHING;
  }
  if (store->shape != so_far->first->shape ||
      !gw_value_same(store->constant, so_far->first->constant))
    slot->facts.one_way = false;
  gw_dependences_add(program, so_far->node, TO_NODE, store->node);
}

static void join_store(gw_program *program, const gw_store_summary *store, gw_script_kind kind,
                       changes *by_slot) {
  gw_slot_record *slot = &program->slots.items[store->slot];
  slot->holds_floats |= store->stores_float;
  slot->set_in_guard |= !gw_kind_is_action(kind);
  slot->set_at_start |= kind == GW_SETUP && !store->needs_old_value;
  slot->facts.initialised |= gw_kind_is_action(kind) && !store->needs_old_value;
  slot->may_become_unset |=
      kind != GW_SETUP && store->shape <= STORES_CONSTANT && store->constant.type == GW_UNSET;
  if (kind == GW_ACTION) note_action_store(program, &by_slot[store->slot], store);
}

static void join_indirect_changes(linker *l, changes *by_slot) {
  const gw_indirect_change *indirect = gw_aliases_link(l->program, &l->scratch);
  for (uint32_t slot = 0; slot < l->program->slots.count; slot++) {
    gw_store_summary store = {.slot = slot, .node = indirect[slot].node, .needs_old_value = true};
    for (gw_script_kind kind = GW_GUARD; kind <= GW_EXPECTATION; kind++)
      if (indirect[slot].kinds & 1U << kind)
        join_store(l->program, gw_copy(&l->scratch, &store, sizeof store), kind, by_slot);
  }
}

static void join_summary(gw_program *program, const gw_chunk_summary *summary, gw_script_kind kind,
                         changes *by_slot) {
  for (const gw_store_summary *store = summary->stores; store; store = store->next)
    join_store(program, store, kind, by_slot);
  for (const gw_call_summary *call = summary->calls; call && kind == GW_ACTION; call = call->next)
    if (call->function->body)
      gw_dependences_add(program, call->function->body->summary->entry, TO_NODE, call->node);
}

static bool divides_integers(linker *l, const gw_script *script) {
  for (uint32_t i = 0; i < script->chunk_count; i++) {
    if (script->chunks[i].summary->divided == GW_NONE) continue;
    search(l, script->chunks[i].summary->divided);
    bool floats = false;
    for (uint32_t k = 0; k < l->reads.count; k++)
      floats |= l->program->slots.items[l->reads.items[k]].holds_floats;
    if (!floats) return true;
  }
  return false;
}

static void describe_script(linker *l, gw_script *script) {
  gw_script_facts *facts = &script->facts;
  bool complete = search(l, script->chunks->summary->reach);
  describe_calls(l, script);
  if (facts->left_to_client) return;
  facts->can_throw = l->throws || !complete;
  if (script->facts.kind <= GW_ACTION)
    script->shortcut =
        gw_shortcut_find(l->program->arena, script->chunks, script->facts.kind == GW_GUARD);
  facts->reads = keep(l, l->reads, complete);
  if (!gw_kind_is_action(script->facts.kind)) {
    facts->assigns_in_guard = l->writes.count > 0;
    script->needs_own_slots = facts->assigns_in_guard || !complete;
  } else {
    facts->writes = keep(l, l->writes, complete);
  }
  for (uint32_t i = 0; script->facts.kind == GW_EXPECTATION && i < facts->reads.count; i++)
    l->program->slots.items[facts->reads.items[i]].facts.read_by_expectation = true;
  if (script->facts.kind == GW_GUARD) gw_guard_list_terms(l->program, script);
  facts->divides_integers = divides_integers(l, script);
}

static void describe_slot(linker *l, uint32_t index, changes by_actions) {
  gw_slot_record *slots = l->program->slots.items, *slot = &slots[index];
  slot->facts.only_falls_back = slot->facts.model == GW_NONE && !slot->reads;
  if (slot->facts.global_slot != GW_NONE) {
    slot->next_namesake = slots[slot->facts.global_slot].next_namesake;
    slots[slot->facts.global_slot].next_namesake = index;
  }
  if (!by_actions.first) return;
  bool complete = search(l, by_actions.node);
  slot->facts.inputs = keep(l, l->reads, complete);
}

void gw_program_link(gw_program *program) {
  linker l = {.program = program};
  uint32_t slot_count = program->slots.count;
  changes *by_slot = GW_NEW(&l.scratch, changes, slot_count);
  for (uint32_t i = 0; i < program->scope.functions.count; i++)
    program->scope.functions.items[i]->is_misspelt =
        is_misspelt(&l, program->scope.functions.items[i]);
  for (gw_script_kind kind = GW_GUARD; kind <= GW_EXPECTATION; kind++) {
    summaries reached = reached_by(&l, kind);
    for (uint32_t i = 0; i < reached.count; i++)
      join_summary(program, reached.items[i], kind, by_slot);
  }
  join_indirect_changes(&l, by_slot);
  l.node_marks = GW_NEW(&l.scratch, uint32_t, program->graph.first_edges.count);
  l.read_marks = GW_NEW(&l.scratch, uint32_t, slot_count);
  l.write_marks = GW_NEW(&l.scratch, uint32_t, slot_count);
  for (uint32_t i = 0; i < program->scripts.count; i++)
    if (program->scripts.items[i]) describe_script(&l, program->scripts.items[i]);
  for (uint32_t slot = 0; slot < slot_count; slot++) describe_slot(&l, slot, by_slot[slot]);
  gw_arena_free(&l.scratch);
}
