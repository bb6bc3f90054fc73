/* Finds a write into a copy: Rhai's `for line in cart { line.qty += 1 }` changes no variable.
 *
 * A local is reported if its last use in the text edits it, and no loop inside its scope could
 * bring an earlier use round again. */
#include "script/facts/program.h"

typedef struct {
  const char *edited; /* Its name, if its last use so far was an edit. */
  uint32_t loops;     /* Open at its declaration. */
  uint32_t read_in;   /* The clock at its last read. */
} local;

typedef struct {
  local locals[GW_MAX_LOCALS];
  uint32_t loop_starts[GW_MAX_HEIGHT + 1]; /* The clock at each open loop's start. */
  uint32_t loops, clock;
  const char *found;
} finder;

static void visit(finder *f, gw_tree *node, bool used);

static void end_local(finder *f, uint32_t index) {
  if (!f->found) f->found = f->locals[index].edited;
  f->locals[index] = (local){.loops = f->loops};
}

static void visit_keys(finder *f, gw_tree *place) {
  for (; place->kind != N_NAME; place = place->first) visit(f, place->last, true);
}

static void visit_edit(finder *f, gw_tree *node, const gw_tree *root) {
  for (gw_tree *other = node->first->next; other; other = other->next) visit(f, other, true);
  local *edited = &f->locals[root->address.index];
  uint32_t read_before = edited->read_in;
  visit_keys(f, node->first);
  bool comes_round = f->loops > edited->loops && read_before > f->loop_starts[edited->loops];
  if (!comes_round && *root->name != '@') edited->edited = root->name;
}

static void visit(finder *f, gw_tree *node, bool used) {
  const gw_tree *root = NULL;
  if (node->kind == N_ASSIGN && node->first->kind != N_NAME) root = gw_tree_root(node->first);
  if (node->kind == N_METHOD && !used &&
      !gw_names_include(".pop .shift .remove", node->method->names))
    root = gw_tree_edited_root(node, false);
  if (root && root->address.local) {
    visit_edit(f, node, root);
    return;
  }
  if (node->kind == N_NAME && node->address.local) {
    f->locals[node->address.index].edited = NULL;
    f->locals[node->address.index].read_in = ++f->clock;
  }
  bool is_list = node->kind == N_BLOCK || node->kind == N_SEQUENCE, is_loop = node->kind == N_LOOP;
  uint32_t index = 0;
  if (is_loop) f->loop_starts[f->loops++] = f->clock;
  GW_EACH_CHILD(child, node) {
    bool is_branch = node->kind == N_IF && (index % 2 || !child->next);
    visit(f, child,
          is_list     ? used && !child->next
          : is_branch ? used
          : is_loop   ? !index
                      : node->kind != N_SWITCH);
    index++;
  }
  f->loops -= is_loop;
  if (node->kind == N_DECLARE) end_local(f, node->address.index);
}

const char *gw_find_edited_copy(const gw_compilation *job) {
  const char *found = NULL;
  for (uint32_t i = 0; !found && i <= job->syntax.functions.count; i++) {
    if (!job->chunks[i].local_count) continue;
    finder f = {0};
    const gw_routine *routine = i ? &job->syntax.functions.items[i - 1] : &job->syntax.main;
    /* What a function's last statement gives is seldom meant as its result if it is an edit. */
    visit(&f, routine->body, !i && !gw_kind_is_action(job->kind));
    for (uint32_t k = 0; k < job->chunks[i].local_count; k++) end_local(&f, k);
    found = f.found;
  }
  return found;
}
