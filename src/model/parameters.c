/* A domain is a list, a script, or a small part of JSON Schema. A word of JSON Schema that is not
 * understood is refused: ignoring `pattern` would hand the client arguments that it has ruled out.
 */
#include "graphwalker/parameters.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "graphwalker/table.h"
#include "model/spelling.h"

#define LARGEST_EXACT_INTEGER 9007199254740991.0 /* 2^53 - 1, as in JavaScript. */

typedef enum { TYPE, ENUM, MINIMUM, MAXIMUM, MIN_LENGTH, MAX_LENGTH, TITLE, DESCRIPTION } word;
static const char *const words[] = {"type",      "enum",      "minimum", "maximum",
                                    "minLength", "maxLength", "title",   "description"};

typedef struct {
  const cJSON *members[GW_COUNT(words)]; /* NULL where it is absent or null. */
} schema;

typedef struct {
  const char *name;
  gw_domain domain;
  word low, high; /* Its bounds. */
  bool whole;
  double least, most; /* That a bound may be. */
  const char *wanted; /* Those three in words. */
} range_type;

static const range_type range_types[] = {
    {"integer", GW_INTEGER_DOMAIN, MINIMUM, MAXIMUM, true, -LARGEST_EXACT_INTEGER,
     LARGEST_EXACT_INTEGER, "a whole number within 2^53 of zero"},
    {"number", GW_NUMBER_DOMAIN, MINIMUM, MAXIMUM, false, -1e300, 1e300,
     "a number within 1e300 of zero"},
    {"string", GW_STRING_DOMAIN, MIN_LENGTH, MAX_LENGTH, true, 0, GW_MAX_ARGUMENT_LENGTH,
     "a whole number from 0 to 65536"},
};

static bool read_schema(const cJSON *json, schema *out, gw_error *err) {
  *out = (schema){0};
  for (const cJSON *member = json->child; member; member = member->next) {
    size_t w = 0;
    while (w < GW_COUNT(words) && !gw_spells(member->string, strlen(member->string), words[w])) w++;
    if (w == GW_COUNT(words))
      return gw_fail(err, GW_INVALID_MODEL,
                     "'%.100s' is not understood; use type, enum, minimum, maximum, minLength and "
                     "maxLength, and put any other limit in the edge's guard",
                     member->string);
    if (out->members[w])
      return gw_fail(err, GW_INVALID_MODEL, "it has '%s' twice; keep one", words[w]);
    if (!cJSON_IsNull(member)) out->members[w] = member;
  }
  return true;
}

/* Fails if it has a bound other than those of `type`, which may be NULL. */
static bool check_bounds(const schema *s, const range_type *type, const char *what, gw_error *err) {
  for (word w = MINIMUM; w <= MAX_LENGTH; w++)
    if (s->members[w] && !(type && (w == type->low || w == type->high)))
      return gw_fail(err, GW_INVALID_MODEL, "'%s' means nothing for %s; remove it", words[w], what);
  return true;
}

static bool read_list(const cJSON *json, gw_parameter *parameter, gw_error *err) {
  parameter->domain = GW_LISTED_DOMAIN;
  parameter->values = json;
  return (cJSON_IsArray(json) && json->child) ||
         gw_fail(err, GW_INVALID_MODEL, "its list is empty; give it at least one value");
}

static bool read_bound(const schema *s, const range_type *type, word w, double *bound,
                       gw_error *err) {
  return !s->members[w] ||
         (gw_json_to_double(s->members[w], bound) && *bound >= type->least &&
          *bound <= type->most && (!type->whole || *bound == trunc(*bound))) ||
         gw_fail(err, GW_INVALID_MODEL, "'%s' must be %s", words[w], type->wanted);
}

static void fill_missing_bounds(const schema *s, const range_type *type, gw_parameter *p) {
  bool lacks_low = !s->members[type->low], lacks_high = !s->members[type->high];
  if (type->domain == GW_STRING_DOMAIN) {
    if (lacks_high) p->maximum = fmin(p->minimum + GW_USUAL_ARGUMENT_LENGTH, type->most);
    return;
  }
  if (lacks_low) p->minimum = p->maximum >= INT32_MIN ? INT32_MIN : type->least;
  if (lacks_high) p->maximum = p->minimum <= INT32_MAX ? INT32_MAX : type->most;
}

static bool read_range(gw_arena *arena, const schema *s, const range_type *type, gw_parameter *p,
                       gw_error *err) {
  p->domain = type->domain;
  if (!check_bounds(s, type, gw_format(arena, "the type %s", type->name), err) ||
      !read_bound(s, type, type->low, &p->minimum, err) ||
      !read_bound(s, type, type->high, &p->maximum, err))
    return false;
  fill_missing_bounds(s, type, p);
  return p->minimum <= p->maximum ||
         gw_fail(err, GW_INVALID_MODEL, "its %s, %.15g, is above its %s, %.15g; swap them",
                 words[type->low], p->minimum, words[type->high], p->maximum);
}

static bool read_typed(gw_arena *arena, const cJSON *json, gw_parameter *parameter, gw_error *err) {
  schema s;
  if (!read_schema(json, &s, err)) return false;
  if (s.members[ENUM])
    return check_bounds(&s, NULL, "an enum", err) && read_list(s.members[ENUM], parameter, err);
  const char *type = cJSON_GetStringValue(s.members[TYPE]);
  if (type && strcasecmp(type, "boolean") == 0) {
    static const char both[] = "[false,true]";
    return check_bounds(&s, NULL, "the type boolean", err) &&
           read_list(gw_json_parse(arena, both, strlen(both), err), parameter, err);
  }
  for (size_t i = 0; type && i < GW_COUNT(range_types); i++)
    if (strcasecmp(type, range_types[i].name) == 0)
      return read_range(arena, &s, &range_types[i], parameter, err);
  return gw_fail(err, GW_INVALID_MODEL,
                 "its 'type' must be \"integer\", \"number\", \"string\" or \"boolean\"; for "
                 "other values, list them");
}

static bool is_identifier(const char *name) {
  static const char letters[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$";
  for (const char *c = name; *c; c++)
    if ((unsigned char)*c < 0x80 && !strchr(letters, *c)) return false;
  return *name && !(*name >= '0' && *name <= '9');
}

static bool read_parameter(gw_arena *arena, const cJSON *json, gw_parameter *parameter,
                           gw_error *err) {
  *parameter = (gw_parameter){.name = json->string};
  if (!is_identifier(parameter->name))
    return gw_fail(err, GW_INVALID_MODEL,
                   "a script could not spell its name; use letters, digits and _, and no digit "
                   "first");
  if (cJSON_IsArray(json)) return read_list(json, parameter, err);
  if (cJSON_IsObject(json)) return read_typed(arena, json, parameter, err);
  parameter->domain = GW_SCRIPTED_DOMAIN;
  parameter->script = cJSON_IsString(json) ? gw_trim(arena, json->valuestring) : "";
  return *parameter->script ||
         gw_fail(err, GW_INVALID_MODEL,
                 "it must be a list such as [1, 2], a range such as {\"type\": \"integer\", "
                 "\"minimum\": 1, \"maximum\": 9}, or a script that gives a list");
}

bool gw_parameters_read(gw_arena *arena, const cJSON *json, gw_parameters *parameters,
                        gw_error *err) {
  *parameters = (gw_parameters){0};
  if (cJSON_GetArraySize(json) > GW_MAX_PARAMETERS)
    return gw_fail(err, GW_INVALID_MODEL, "it has over %d parameters; split the edge",
                   GW_MAX_PARAMETERS);
  gw_table names = {.arena = arena};
  for (const cJSON *member = json->child; member; member = member->next) {
    gw_parameter parameter;
    if (gw_table_add(&names, 0, member->string) < parameters->count)
      return gw_fail(err, GW_INVALID_MODEL, "it has the parameter '%.100s' twice; keep one",
                     member->string);
    if (!read_parameter(arena, member, &parameter, err))
      return gw_fail_at(err, GW_INVALID_MODEL, "parameter '%.100s'", member->string);
    GW_PUSH(arena, parameters, parameter);
  }
  return true;
}

bool gw_parameters_parse(gw_arena *arena, const char *text, gw_parameters *parameters,
                         gw_error *err) {
  *parameters = (gw_parameters){0};
  if (!text) return true;
  const cJSON *json = gw_json_parse(arena, text, strlen(text), err);
  if (!cJSON_IsObject(json))
    return gw_fail(err, GW_INVALID_MODEL, "its parameters are not a JSON object");
  return gw_parameters_read(arena, json, parameters, err);
}
