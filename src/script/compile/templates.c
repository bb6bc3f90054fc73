/* The methods that take a function. Since a function is no value, each call of one is replaced with
 * a loop that has the function's body in it. The receiver is `_0`, and a further argument `_1`.
 * An array named `kept` must be as GW_SIFTED says. */
#include <stdio.h>
#include <string.h>

#include "script/compile/parser.h"

/* Binary insertion, which is stable. Like V8 and Rust it asks about the later item first, so that a
 * comparison which never says "equal" leaves ties as they do. */
#define SORT_INTO_SORTED(items)                                                               \
  "let unsorted = " items                                                                     \
  ", sorted = [];"                                                                            \
  "for (let at = 0; at < unsorted.length; at++) {"                                            \
  "  let low = 0, high = at;"                                                                 \
  "  while (low < high) {"                                                                    \
  "    let middle = (low + high) >> 1;"                                                       \
  "    if (before(call(unsorted[at], sorted[middle]))) high = middle; else low = middle + 1;" \
  "  }"
#define JS_SORT                                          \
  SORT_INTO_SORTED("sortable(items)")                    \
  "sorted.splice(low, 0, unsorted[at]) } refill(items, " \
  "sorted)"
#define RHAI_SORT SORT_INTO_SORTED("array(_0)") "sorted.insert(low, unsorted[at]) }"

/* JavaScript's methods pass over holes, but for those that find. */
#define JS_EACH(start, round)                                                    \
  "let items = array(_0), end = items.length, result = " start "; for (" FORWARD \
  ") if (at in items) { let item = items[at];" round "} result"
#define JS_CALL "call(item, at, items)"
#define JS_FIND(loop, missing, found)                                           \
  "let items = array(_0), end = items.length, result = " missing "; for (" loop \
  ") {"                                                                         \
  "  let item = items[at]; if (call(item, at, items)) { result = " found "; break } } result"
#define FORWARD "let at = 0; at < end; at++"
#define BACKWARD "let at = end - 1; at >= 0; at--"
#define JS_REDUCE(loop, start, started)                                                            \
  "let items = array(_0), result = " start ", started = " started                                  \
  ", end = items.length;"                                                                          \
  "for (" loop                                                                                     \
  ") if (at in items) { result = started ? call(result, items[at], at, items) : items[at]; "       \
  "started = true }"                                                                               \
  "if (!started) throw 'reduce() needs a first value for an empty array, as its second argument';" \
  "result"

/* A name ends with `+` if the method has an argument beside its function. */
static const gw_template javascript[] = {
    {".forEach",
     "let items = _0, cursor = each(items); while (advance(cursor))"
     "  call(current(cursor), key(cursor), items); undefined",
     3},
    {".map", JS_EACH("[]; result.length = end", "result[at] = " JS_CALL), 3},
    {".flatMap", JS_EACH("[]", "result.push(" JS_CALL ")") ".flat()", 3},
    {".filter",
     "let items = array(_0), end = items.length, kept = []; for (" FORWARD
     ") if (at in items) { let item = items[at]; if (" JS_CALL ") kept.push(item) } kept",
     3},
    {".some", JS_EACH("false", "if (" JS_CALL ") { result = true; break }"), 3},
    {".every", JS_EACH("true", "if (!" JS_CALL ") { result = false; break }"), 3},
    {".find", JS_FIND(FORWARD, "undefined", "item"), 3},
    {".findIndex", JS_FIND(FORWARD, "-1", "at"), 3},
    {".findLast", JS_FIND(BACKWARD, "undefined", "item"), 3},
    {".findLastIndex", JS_FIND(BACKWARD, "-1", "at"), 3},
    {".reduce", JS_REDUCE(FORWARD, "undefined", "false"), 4},
    {".reduce+", JS_REDUCE(FORWARD, "_1", "true"), 4},
    {".reduceRight", JS_REDUCE(BACKWARD, "undefined", "false"), 4},
    {".reduceRight+", JS_REDUCE(BACKWARD, "_1", "true"), 4},
    {".sort", "let items = array(_0);" JS_SORT, 2},
    {".toSorted", "let items = [...array(_0)];" JS_SORT, 2},
    {"Array.from",
     "let items = Array.from(_0), result = [];"
     "for (let at = 0; at < items.length; at++) result.push(call(items[at], at)); result",
     2},
    {0}};

#define RHAI_FOR(from, round) \
  "for (let at = " from ", end = items.len(); at < end; at++) { let item = items[at];" round "}"
#define RHAI_LOOP(start, from, round) \
  "let items = elements(_0), result = " start ";" RHAI_FOR(from, round)
#define RHAI_EACH(start, round) RHAI_LOOP(start, "0", round) "result"
#define RHAI_SEARCH(names, start, round)                                                        \
  {names, RHAI_EACH(start, round), 0}, {                                                        \
    names "+",                                                                                  \
        RHAI_LOOP(                                                                              \
            start,                                                                              \
            "{ let from = _1; if from < 0 { Math.max(from + items.len(), 0) } else { from } }", \
            round) "result",                                                                    \
        0                                                                                       \
  }
#define RHAI_REVERSED(start)               \
  "let items = array(_0), result = " start \
  "; for (let at = items.len() - 1; at >= 0; at--) result = call(result, items[at], at); result"
#define RHAI_KEEP(more, round) "let items = elements(_0), kept = []" more ";" RHAI_FOR("0", round)
#define RHAI_SIFT(kept, dropped)                                                    \
  RHAI_KEEP(", result = []",                                                        \
            "if (call(item, at)) " kept ".push(item); else " dropped ".push(item)") \
  "array(items); replace(_place, kept, result)"

static const gw_template rhai[] = {
    {".forEach", RHAI_EACH("()", "call(item, at);"), 1},
    {".for_each",
     "let items = array(_0); for at in 0..items.len() { let self = items[at]; call(at); items[at] "
     "= self } replace(_place, items, ())",
     0},
    {".map", RHAI_EACH("[]", "result.push(call(item, at))"), 1},
    {".filter", RHAI_KEEP("", "if (call(item, at)) kept.push(item)") "kept", 1},
    {".some", RHAI_EACH("false", "if (call(item, at)) { result = true; break }"), 1},
    {".all .every", RHAI_EACH("true", "if (!call(item, at)) { result = false; break }"), 1},
    RHAI_SEARCH(".find", "()", "if (call(item, at)) { result = item; break }"),
    RHAI_SEARCH(".find_map", "()", "result = call(item, at); if (result != ()) break"),
    RHAI_SEARCH(".findIndex .index_of", "-1", "if (call(item, at)) { result = at; break }"),
    {".reduce", RHAI_EACH("()", "result = call(result, item, at)"), 2},
    {".reduce+", RHAI_EACH("_1", "result = call(result, item, at)"), 2},
    {"@reduce_from_first", RHAI_EACH("()", "result = at ? call(result, item, at) : item"), 2},
    {".reduce_rev", RHAI_REVERSED("()"), 2},
    {".reduce_rev+", RHAI_REVERSED("_1"), 2},
    {".retain", RHAI_SIFT("kept", "result"), 0},
    {".drain", RHAI_SIFT("result", "kept"), 0},
    {".dedup",
     RHAI_LOOP(
         "[]", "0",
         "if (!at || !call(item, result[-1])) result.push(item)") "replace(_place, result, ())",
     2},
    {".zip+",
     "let items = array(_0), others = array(_1), result = [];"
     "for at in 0..Math.min(items.len(), others.len()) { result.push(call(items[at], others[at], "
     "at)) } result",
     0},
    {".sort .sort_by", RHAI_SORT "replace(_place, sorted, sorted)", 2},
    {".order .order_by", RHAI_SORT "sorted", 2},
    {0}};

const gw_template *gw_template_find(gw_dialect dialect, const char *name, uint32_t extra) {
  enum { LONGEST = 32 };
  char key[LONGEST];
  if (extra > 1 || snprintf(key, LONGEST, "%s%s", name, extra ? "+" : "") >= LONGEST) return NULL;
  for (const gw_template *row = dialect == GW_RHAI ? rhai : javascript; row->names; row++)
    if (gw_names_include(row->names, key)) return row;
  return NULL;
}

typedef struct {
  gw_parser *p;
  gw_extent span;
  gw_tree *const *parts;
  gw_tree *place;
  const gw_callback *callback;
} expansion;

/* What to write a changed array back to. A value that is no place takes no change. */
static gw_tree *place_of(gw_parser *p, gw_tree *receiver) {
  if (!gw_tree_root(receiver)) return gw_tree_nothing(p);
  if (receiver->has_effects)
    gw_parser_fail(p, receiver->at, "keep the position in a variable first");
  return gw_tree_copy(p, receiver);
}

static gw_tree *instantiate(const expansion *x, const gw_tree *model) {
  gw_parser *p = x->p;
  if (model->kind == N_NAME && *model->name == '_')
    return model->name[1] == 'p' ? x->place : x->parts[model->name[1] - '0'];
  bool calls_back = model->kind == N_CALL && !strcmp(model->name, "call");
  bool named = model->kind == N_NAME || model->kind == N_DECLARE || model->kind == N_CALL;
  const char *name = named ? gw_format(gw_parser_arena(p), "@%s", model->name) : NULL;
  gw_tree *node;
  if (model->kind == N_CALL && !calls_back) {
    node = gw_tree_method(p, x->span, name, NULL, NULL);
  } else {
    node = gw_copy(gw_parser_arena(p), model, sizeof *model);
    node->first = node->last = NULL;
    node->count = node->height = 0;
    node->span = x->span;
    node->at = x->span.start;
    node->fault_site = false;
    if (named) node->name = name;
    if (node->kind == N_BLOCK) node->declared = (gw_strings){0};
  }
  GW_EACH_CHILD(child, model) gw_tree_add(p, node, instantiate(x, child));
  return calls_back ? gw_callback_inline(p, x->callback, node) : node;
}

gw_tree *gw_template_expand(gw_parser *p, gw_extent span, const char *text, gw_tree *const parts[],
                            const gw_callback *callback) {
  gw_script_source *source = p->lexer.source;
  const char *script = source->text;
  expansion x = {p, span, parts, strstr(text, "_place") ? place_of(p, parts[0]) : NULL, callback};
  source->text = text; /* It has no errors, and its nesting is its own. */
  gw_parser inner = {.grammar = p->grammar,
                     .lexer = gw_lexer_start(source),
                     .javascript = p->javascript,
                     .blocks = 1};
  const gw_tree *model = gw_parse_statements(&inner, T_END);
  source->text = script;
  return instantiate(&x, model);
}
