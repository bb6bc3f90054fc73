/* graphwalker source */
#include "cli/console.h"
#include "cli/models.h"
#include "graphwalker/file.h"
#include "graphwalker/stubs.h"

static const gw_option language_option = {
    "language", "l", {"LANGUAGE"}, "python, javascript or java."};

/* Takes the last plain argument out of `call`. NULL if there is none. */
static const char *take_template(gw_invocation *call) {
  gw_argument *all =
      gw_copy(call->arena, call->arguments.items, call->arguments.count * sizeof *all);
  call->arguments.items = all;
  for (uint32_t i = call->arguments.count; i--;) {
    if (all[i].option) continue;
    const char *path = all[i].values[0];
    for (call->arguments.count--; i < call->arguments.count; i++) all[i] = all[i + 1];
    return path;
  }
  return NULL;
}

static bool write_source(gw_invocation call, gw_text *out, gw_error *err) {
  const char *language = gw_option_value(&call, &language_option);
  const char *path = language || call.arguments.count < 2 ? NULL : take_template(&call);
  if (!language && !path)
    return gw_fail(err, GW_INVALID_INPUT, "name a model and then a template, or give --language");
  const gw_document *document = gw_models_load_unblocked(&call, NULL, err);
  if (!document) return false;
  if (language)
    return gw_stubs_in_language(out, document, language) ||
           gw_option_refuse(&call, &language_option, "python, javascript or java", err);
  gw_text template_text = {.arena = call.arena};
  return (gw_file_read(path, &template_text, err) &&
          gw_stubs_from_template(out, document, gw_text_string(&template_text), err)) ||
         gw_fail_at(err, GW_INVALID_INPUT, "%s", path);
}

static gw_exit run(const gw_invocation *call, gw_error *err) {
  gw_text out = {.arena = call->arena};
  if (!write_source(*call, &out, err)) return GW_EXIT_TROUBLE;
  gw_print_page(gw_text_string(&out));
  return GW_EXIT_SUCCESS;
}

const gw_command gw_source_command = {
    "source", "[OPTION]... [FILE]... [TEMPLATE]",
    "Print a method for each name, for you to fill in.",
    (const gw_option *const[]){&gw_input_option, &language_option, &gw_blocked_option, NULL}, run};
