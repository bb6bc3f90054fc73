#include "engine/graph/arguments.h"

#include <string.h>

#include "engine/graph/domains.h"
#include "engine/graph/json_match.h"
#include "engine/graph/show.h"

void gw_arguments_print(gw_text *out, const gw_signature *signature, const gw_value *arguments) {
  for (uint32_t i = 0; i < signature->count; i++) {
    gw_text_add(out, i ? ",\"" : "{\"");
    gw_text_add(out, signature->items[i].written.name); /* A script's name needs no escape. */
    gw_text_add(out, "\":");
    gw_value_print_json(out, arguments[i]);
  }
  gw_text_add_char(out, '}');
}

gw_strings gw_arguments_of_steps(gw_arena *arena, const gw_graph *graph, gw_moves moves) {
  gw_strings texts = {0};
  gw_arena scratch = {0};
  gw_text text = {.arena = &scratch};
  uint32_t steps = 0;
  for (uint32_t i = 0; i < moves.count; i++) {
    gw_move move = moves.items[i];
    if (move.arguments) {
      if (!texts.items) texts.items = GW_NEW(arena, const char *, 2 * (size_t)moves.count);
      gw_text_clear(&text);
      gw_arguments_print(&text, graph->elements[move.element].signature, move.arguments);
      texts.items[steps] = gw_copy_text(arena, text.bytes);
    }
    steps += gw_is_jump(graph, move.element) ? 1 : 2;
  }
  gw_arena_free(&scratch);
  texts.count = texts.items ? steps : 0;
  return texts;
}

static const char *describe_domain(gw_arena *arena, const gw_parameter *written) {
  if (written->domain == GW_LISTED_DOMAIN)
    return gw_format(arena, "one of %s", gw_excerpt(arena, gw_json_text(arena, written->values)));
  const char *kind = written->domain == GW_INTEGER_DOMAIN  ? "an integer"
                     : written->domain == GW_NUMBER_DOMAIN ? "a number"
                                                           : "a string with a length";
  return gw_format(arena, "%s from %.16g to %.16g", kind, written->minimum, written->maximum);
}

/* An object of a list may be given with its keys in another order. */
static bool find_in_list(const gw_value_set *set, const cJSON *json, gw_value *member) {
  const gw_parameter *written = &set->parameter->written;
  uint32_t index = 0;
  for (const cJSON *item = written->domain == GW_LISTED_DOMAIN ? written->values->child : NULL;
       item; item = item->next, index++)
    if (gw_json_match(item, json)) {
      *member = set->values.items[index];
      return true;
    }
  return false;
}

static bool read_argument(gw_arena *arena, const gw_signature *signature, uint32_t index,
                          const cJSON *json, gw_value *argument, gw_error *err) {
  const gw_parameter *written = &signature->items[index].written;
  if (!json)
    return gw_fail(err, GW_INVALID_INPUT,
                   "its argument '%s' is missing; give all its arguments, or none", written->name);
  gw_value_set set;
  if (!gw_value_from_json(arena, signature->dialect, json, argument, err) ||
      !gw_value_set_at(NULL, signature, index, NULL, &set, err))
    return gw_fail_at(err, GW_INVALID_INPUT, "its argument '%s'", written->name);
  if (written->domain == GW_SCRIPTED_DOMAIN || gw_value_set_has(&set, *argument, argument) ||
      find_in_list(&set, json, argument))
    return true;
  return gw_fail(err, GW_INVALID_INPUT, "its argument '%s' is %s; give %s", written->name,
                 gw_excerpt(arena, gw_json_text(arena, json)), describe_domain(arena, written));
}

static bool check_no_others(const gw_signature *signature, const cJSON *object, gw_error *err) {
  uint32_t count = signature ? signature->count : 0, place = 0;
  for (const cJSON *member = object->child; member; member = member->next, place++) {
    bool known = false;
    for (uint32_t i = 0; i < count && !known; i++)
      known = !strcmp(signature->items[(place + i) % count].written.name, member->string);
    if (!known)
      return gw_fail(err, GW_INVALID_INPUT, "it has no parameter '%.100s'; leave that argument out",
                     member->string);
  }
  return true;
}

bool gw_arguments_parse(gw_arena *arena, const gw_graph *graph, uint32_t element, const char *text,
                        const gw_value **arguments, gw_error *err) {
  const gw_signature *signature = graph->elements[element].signature;
  gw_arena scratch = {0};
  const cJSON *object = gw_json_parse(&scratch, text, strlen(text), err);
  bool good =
      object &&
      (cJSON_IsObject(object) ||
       gw_fail(err, GW_INVALID_INPUT, "its arguments must be an object, such as {\"n\": 1}")) &&
      check_no_others(signature, object, err);
  gw_value *values = signature ? GW_NEW(arena, gw_value, signature->count) : NULL;
  for (uint32_t i = 0; good && signature && i < signature->count; i++)
    good = read_argument(arena, signature, i, gw_json_get(object, signature->items[i].written.name),
                         &values[i], err);
  gw_arena_free(&scratch);
  *arguments = values;
  return good;
}

gw_value *gw_arguments_copy(gw_arena *arena, const gw_signature *signature,
                            const gw_value *arguments) {
  gw_value *copy = gw_copy(arena, arguments, signature->count * sizeof *copy);
  for (uint32_t i = 0; i < signature->count; i++)
    if (signature->items[i].written.domain != GW_LISTED_DOMAIN)
      copy[i] = gw_value_copy(arena, copy[i]);
  return copy;
}
