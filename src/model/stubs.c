#include "graphwalker/stubs.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "graphwalker/parameters.h"
#include "graphwalker/table.h"
#include "graphwalker/test_methods.h"

/* Java's templates: HEADER<{{ header }}>HEADER body FOOTER<{{ footer }}>FOOTER. */

static const char *const marks[] = {"HEADER<{{", "}}>HEADER", "FOOTER<{{", "}}>FOOTER"};
enum { HEADER, BODY, FOOTER, PART_COUNT };

static void add_replacing(gw_text *out, const char *text, const char *old, const char *new) {
  for (const char *at; (at = strstr(text, old)); text = at + strlen(old)) {
    gw_text_add_bytes(out, text, (size_t)(at - text));
    gw_text_add(out, new);
  }
  gw_text_add(out, text);
}

static bool split(gw_arena *arena, const char *text, const char *parts[PART_COUNT], gw_error *err) {
  for (size_t i = 0; i < GW_COUNT(marks); i++) {
    const char *mark = strstr(text, marks[i]);
    if (!mark)
      return gw_fail(
          err, GW_INVALID_INPUT,
          "the template lacks %s; write HEADER<{{ header }}>HEADER, a body with {LABEL}, "
          "and FOOTER<{{ footer }}>FOOTER",
          marks[i]);
    if (i) parts[i - 1] = gw_copy_span(arena, text, (size_t)(mark - text));
    text = mark + strlen(marks[i]);
  }
  return true;
}

bool gw_stubs_from_template(gw_text *out, const gw_document *document, const char *template_text,
                            gw_error *err) {
  gw_text text = {.arena = out->arena};
  add_replacing(&text, template_text, "\r\n", "\n");
  const char *parts[PART_COUNT];
  if (!split(out->arena, gw_text_string(&text), parts, err)) return false;
  for (uint32_t m = 0; m < document->models.count; m++) {
    gw_test_methods methods = gw_methods_of(out->arena, &document->models.items[m], 1);
    gw_text_add_format(out, "%s\n", parts[HEADER]);
    for (uint32_t i = 0; i < methods.count; i++) {
      add_replacing(out, parts[BODY], "{LABEL}", methods.items[i].name);
      gw_text_add_char(out, '\n');
    }
    gw_text_add_format(out, "%s\n", parts[FOOTER]);
  }
  return true;
}

/* Programs for the adapters. */

typedef struct {
  const char *name;       /* As the language can spell it. */
  const char *parameters; /* Joined by commas; NULL if it cannot spell one of them. */
  bool observes;
} stub;

typedef struct {
  const char *name, *header, *footer;
  const char *reserved; /* Each between spaces. */
  bool allows_dollar;
  void (*write)(gw_text *out, stub method);
} language;

#define OBSERVE "Return what the system shows instead."

static void write_python(gw_text *out, stub method) {
  gw_text_add_format(out, "\n    def %s(self%s", method.name, method.observes ? ", step" : "");
  if (!method.parameters || *method.parameters)
    gw_text_add_format(out, ", %s", method.parameters ? method.parameters : "**arguments");
  gw_text_add(out, method.observes ? "):\n        return step.get(\"expected\")  # " OBSERVE "\n"
                                   : "):\n        pass\n");
}

static void write_javascript(gw_text *out, stub method) {
  gw_text_add_format(out, "\n  async %s(", method.name);
  if (method.parameters && *method.parameters)
    gw_text_add_format(out, "{ %s }", method.parameters);
  else if (!method.parameters || method.observes)
    gw_text_add(out, "args");
  gw_text_add(out, method.observes ? ", step) {\n    return step.expected; // " OBSERVE "\n  }\n"
                                   : ") {}\n");
}

static void write_java(gw_text *out, stub method) {
  bool has_parameters = !method.parameters || *method.parameters;
  gw_text_add_format(out, "\n  public %s %s(%s) {\n", method.observes ? "Object" : "void",
                     method.name,
                     has_parameters || method.observes ? "Map<String, Object> step" : "");
  if (has_parameters)
    gw_text_add_format(out, "    // step.get(\"arguments\") is a Map of %s.\n",
                       method.parameters ? method.parameters : "them");
  if (method.observes) gw_text_add(out, "    return step.get(\"expected\"); // " OBSERVE "\n");
  gw_text_add(out, "  }\n");
}

static const language languages[] = {
    {"python",
     "# graphwalker run MODEL -- python3 THIS_FILE\nimport graphwalker\n\n\nclass Steps:\n"
     "    def __init__(self):\n        pass  # Before each walk: start the system afresh.\n",
     "\n\nif __name__ == \"__main__\":\n    graphwalker.serve(Steps)\n",
     " False None True and as assert async await break class continue def del elif else except "
     "finally for from global if import in is lambda nonlocal not or pass raise return try while "
     "with yield self step ",
     false, write_python},
    {"javascript",
     "// graphwalker run MODEL -- node THIS_FILE\nclass Steps {\n  constructor() {\n"
     "    // Before each walk: start the system afresh.\n  }\n",
     "}\n\nimport(`${process.env.GRAPHWALKER_ADAPTERS}/graphwalker.mjs`).then(({ serve }) => "
     "serve(Steps));\n",
     " arguments await break case catch class const constructor continue debugger default delete "
     "do "
     "else enum eval export extends false finally for function if implements import in instanceof "
     "interface let new null package private protected public return static super switch then this "
     "throw true try typeof var void while with yield step ",
     true, write_javascript},
    {"java",
     "// graphwalker run MODEL -- java Steps.java\nimport java.net.*;\nimport java.nio.file.*;\n"
     "import java.util.Map;\nimport javax.tools.ToolProvider;\n\npublic class Steps {\n"
     "  public Steps() {\n    // Before each walk: start the system afresh.\n  }\n",
     "\n  // In a project, copy the adapter in and call GraphWalkerAdapter.serve(Steps.class) "
     "instead.\n"
     "  public static void main(String[] words) throws Exception {\n"
     "    Path classes = Files.createDirectories(Path.of(\"graphwalker-classes\"));\n"
     "    String adapter = System.getenv(\"GRAPHWALKER_ADAPTERS\") + "
     "\"/GraphWalkerAdapter.java\";\n"
     "    ToolProvider.getSystemJavaCompiler().run(null, null, null, \"-d\", \"\" + classes, "
     "adapter);\n"
     "    new URLClassLoader(new URL[] {classes.toUri().toURL()})\n"
     "        .loadClass(\"graphwalker.GraphWalkerAdapter\")\n"
     "        .getMethod(\"serve\", Class[].class).invoke(null, (Object) new Class<?>[] "
     "{Steps.class});\n"
     "  }\n}\n",
     " abstract assert boolean break byte case catch char class clone const continue default do "
     "double else enum extends false final finally float for getClass goto hashCode if implements "
     "import instanceof int interface long native new notify notifyAll null package private "
     "protected public return short static strictfp super switch synchronized this throw throws "
     "toString main transient true try void volatile wait while ",
     true, write_java},
};

/* As the adapters look for it: `_` for each character that an identifier cannot have, and after a
 * reserved word. So no name can become code. */
static const char *identifier(gw_arena *arena, const language *in, const char *name) {
  char *spelt = gw_format(arena, isdigit((unsigned char)*name) ? "_%s" : "%s", name);
  for (char *c = spelt; *c; c++)
    if ((unsigned char)*c < 0x80 && !isalnum((unsigned char)*c) &&
        !(*c == '$' && in->allows_dollar))
      *c = '_';
  return strstr(in->reserved, gw_format(arena, " %s ", spelt)) ? gw_format(arena, "%s_", spelt)
                                                               : spelt;
}

/* Only a parameter that every element of the name has is sure to be given. */
static const char *common_parameters(gw_arena *arena, const language *in,
                                     const gw_test_method *method) {
  gw_table names = {.arena = arena};
  uint64_t uses = 0;
  for (uint32_t i = 0; i < method->elements.count; i++) {
    gw_parameters parameters;
    gw_error reported_by_validation;
    gw_parameters_parse(arena, method->elements.items[i]->parameters, &parameters,
                        &reported_by_validation);
    for (uint32_t k = 0; k < parameters.count; k++, uses++)
      gw_table_add(&names, 0, parameters.items[k].name);
  }
  if (uses != (uint64_t)names.keys.count * method->elements.count) return NULL;
  gw_text list = {.arena = arena};
  for (uint32_t i = 0; i < names.keys.count; i++) {
    const char *name = names.keys.items[i].text;
    if (strcmp(identifier(arena, in, name), name) != 0) return NULL;
    gw_text_add_format(&list, i ? ", %s" : "%s", name);
  }
  return gw_text_string(&list);
}

static bool observes(gw_arena *arena, const gw_test_method *method) {
  for (uint32_t i = 0; i < method->elements.count; i++) {
    const char *expect = method->elements.items[i]->expect;
    if (expect && *gw_trim(arena, expect)) return true;
  }
  return false;
}

static void write_program(gw_text *out, const gw_document *document, const language *in) {
  gw_arena *arena = out->arena;
  gw_test_methods methods = gw_methods_of(arena, document->models.items, document->models.count);
  gw_table written = {.arena = arena};
  gw_text_add(out, in->header);
  for (const gw_test_method *method = methods.items; methods.count--; method++) {
    const char *name = identifier(arena, in, method->name);
    uint32_t count = written.keys.count;
    if (gw_table_add(&written, 0, name) == count)
      in->write(out, (stub){name, common_parameters(arena, in, method), observes(arena, method)});
  }
  gw_text_add(out, in->footer);
}

bool gw_stubs_in_language(gw_text *out, const gw_document *document, const char *name) {
  for (size_t i = 0; i < GW_COUNT(languages); i++) {
    if (strcasecmp(name, languages[i].name) != 0) continue;
    write_program(out, document, &languages[i]);
    return true;
  }
  return false;
}
