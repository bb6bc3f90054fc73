#include "mcp/manual.h"

#include <string.h>

/* The pages link to each other by their names, which so resolve to each other's addresses. */
#define ADDRESS "graphwalker://docs/"
#define MEDIA_TYPE "text/markdown"
#define PROMPT_NAME "test_system"

static const char prompt[] =
    "Find the faults of %s with model-based testing.\n\n"
    "1. Read " ADDRESS "model-format.md and " ADDRESS
    "data.md. Work out from the system's documents, not its code, what it should do.\n"
    "2. Write a model in the dialect javascript: a vertex for each state that can be checked, and "
    "an edge for each action. Give edges parameters, keep what the system should hold in "
    "variables, "
    "and give an expect to all that shows a result, refusals too.\n"
    "3. Call validate_model, and mend each issue and warning.\n"
    "4. Call start_execution with the generator explore(length(200)), and with reset_cost if you "
    "can start the system afresh.\n"
    "5. Call next_step with edges 10, perform each step in the real system with its arguments, and "
    "compare with "
    "expected. At the first difference call report_failure with that step.\n"
    "6. After a failure call shrink_failure. For each execution that it gives, reset the system "
    "and "
    "run that in the same way, until done is true. Decide whether the system or the model is "
    "wrong.\n"
    "7. To look further, call restart_execution with keep_coverage, and avoid the failing edge.\n"
    "8. Call export_report, and give the user each fault with its shortest steps and its case.";

/* All but the braces, since the caller adds members of its own. */
static const char *members_of(gw_arena *arena, const cJSON *object) {
  char *text = gw_json_text(arena, object);
  text[strlen(text) - 1] = '\0';
  return text + 1;
}

static cJSON *new_item(cJSON *list) {
  cJSON *item = cJSON_CreateObject();
  cJSON_AddItemToArray(list, item);
  return item;
}

static cJSON *add_page(gw_arena *arena, cJSON *list, const gw_manual_page *page) {
  cJSON *json = new_item(list);
  gw_json_add(json, "uri", gw_json_string(gw_format(arena, ADDRESS "%s", page->name)));
  gw_json_add(json, "mimeType", gw_json_string(MEDIA_TYPE));
  return json;
}

const char *gw_resources_list(gw_arena *arena) {
  cJSON *result = cJSON_CreateObject(),
        *list = gw_json_add(result, "resources", cJSON_CreateArray());
  for (const gw_manual_page *page = gw_manual_pages; page->name; page++) {
    cJSON *json = add_page(arena, list, page);
    const char *heading = page->text + strspn(page->text, "# ");
    gw_json_add(json, "name", gw_json_string(page->name));
    gw_json_add(json, "title",
                gw_json_string(gw_copy_span(arena, heading, strcspn(heading, "\n"))));
    gw_json_add(json, "size", gw_json_unsigned(strlen(page->text)));
  }
  return members_of(arena, result);
}

const char *gw_resource_read(gw_arena *arena, const char *uri) {
  for (const gw_manual_page *page = gw_manual_pages; page->name; page++) {
    if (strcmp(gw_copy_span(arena, uri, strcspn(uri, "#")),
               gw_format(arena, ADDRESS "%s", page->name)) != 0)
      continue;
    cJSON *result = cJSON_CreateObject();
    gw_json_add(add_page(arena, gw_json_add(result, "contents", cJSON_CreateArray()), page), "text",
                gw_json_string(page->text));
    return members_of(arena, result);
  }
  return NULL;
}

const char *gw_prompts_list(void) {
  return "\"prompts\":[{\"name\":\"" PROMPT_NAME
         "\",\"title\":\"Test a system\",\"description\":\"Model a system, look for its faults, "
         "shrink them and report.\",\"arguments\":[{\"name\":\"system\",\"description\":\"What to "
         "test, and how to reach it.\",\"required\":false}]}]";
}

const char *gw_prompt_get(gw_arena *arena, const char *name, const cJSON *arguments) {
  if (strcmp(name, PROMPT_NAME) != 0) return NULL;
  const char *system = cJSON_GetStringValue(gw_json_get(arguments, "system"));
  const char *text = gw_format(arena, prompt, system && *system ? system : "the system at hand");
  return gw_format(arena,
                   "\"messages\":[{\"role\":\"user\",\"content\":{\"type\":\"text\",\"text\":%s}}]",
                   gw_json_text(arena, gw_json_string(text)));
}
