#include "script/run/method.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "script/run/access.h"
#include "script/run/js_access.h"

static bool has_other_form(const gw_method *method) { return method[1].names && !*method[1].names; }

static bool form_takes(const gw_method *form, uint32_t count) {
  size_t letters = strlen(form->parameters);
  if (count >= letters)
    return count == letters || (letters && form->parameters[letters - 1] == '*');
  return !isupper((unsigned char)form->parameters[count]);
}

bool gw_method_takes(const gw_method *method, uint32_t count) {
  return form_takes(method, count) ||
         (has_other_form(method) && gw_method_takes(method + 1, count));
}

#define TYPE(type) (1U << (type))
static const struct {
  unsigned types;
  const char *description;
} parameter_kinds[] = {
    ['a' - 'a'] = {TYPE(GW_ARRAY), "an array"},
    ['c' - 'a'] = {TYPE(GW_ARRAY) | TYPE(GW_MAP), "an array or a map"},
    ['i' - 'a'] = {TYPE(GW_INTEGER), "an integer"},
    ['m' - 'a'] = {TYPE(GW_MAP), "a map"},
    ['n' - 'a'] = {TYPE(GW_INTEGER) | TYPE(GW_FLOAT), "a number"},
    ['o' - 'a'] = {TYPE(GW_STRING) | TYPE(GW_ARRAY) | TYPE(GW_MAP), "a string, an array or a map"},
    ['q' - 'a'] = {TYPE(GW_STRING) | TYPE(GW_ARRAY), "a string or an array"},
    ['s' - 'a'] = {TYPE(GW_STRING), "a string"},
    ['v' - 'a'] = {~0U, "a value"},
};

static int small(char letter) { return letter | ('a' - 'A'); }

static bool suits_rhai(char letter, gw_value value) {
  return parameter_kinds[small(letter) - 'a'].types & TYPE(value.type);
}

static bool invoke_rhai(gw_method_call *call) {
  const gw_method *first = call->method;
  for (const gw_method *form = first; has_other_form(form); form++)
    if (suits_rhai(form[1].parameters[0], call->arguments[0]) || !form_takes(first, call->count))
      call->method = form + 1;
  if (call->method != first && !form_takes(call->method, call->count))
    return gw_run_fail(call->run, "for %s this takes another count of arguments",
                       gw_value_kind(call->arguments[0]));
  const char *parameter = call->method->parameters;
  for (uint32_t i = 0; i < call->count; i++) {
    gw_value *argument = &call->arguments[i];
    char letter = (char)small(*(*parameter == '*' ? parameter - 1 : parameter++));
    if (letter == 'i') gw_access_make_integer(argument);
    if (suits_rhai(letter, *argument)) continue;
    if (argument->type != GW_UNSET)
      return gw_run_fail(call->run, "expected %s here, not %s",
                         parameter_kinds[letter - 'a'].description, gw_value_kind(*argument));
    /* In a guard, arithmetic on an unset value is unset. */
    return (letter == 'n' && call->run->in_guard) || gw_runtime_fail_unset(call->run, i);
  }
  if (!call->method->call(call)) return false;
  gw_runtime_share(call->run, call->result);
  return true;
}

static bool suits_receiver(char letter, gw_value receiver) {
  switch (letter) {
    case 'A':
      return receiver.type == GW_ARRAY;
    case 'S':
      return receiver.type == GW_STRING;
    case 'N':
      return gw_is_number(receiver);
    case 'D':
      return receiver.type == GW_DICTIONARY;
    case 'T':
      return receiver.type == GW_SET;
    default:
      return letter != 'V' || !gw_is_absent(receiver);
  }
}

static bool choose_form(gw_method_call *call) {
  gw_value receiver = call->count ? call->arguments[0] : gw_undefined();
  const char *name = call->method->names;
  for (; !suits_receiver(*call->method->parameters, receiver); call->method++) {
    if (has_other_form(call->method)) continue;
    if (gw_is_absent(receiver)) return gw_runtime_fail_absent(call->run, 0, receiver);
    if (*name == '@')
      return gw_run_fail(call->run,
                         "expected an array here, not %s; Object.values(x) or [...x] makes one",
                         gw_value_kind(receiver));
    return gw_run_fail(call->run, "%s has no method '%.*s()'; check the type of the value",
                       gw_value_kind(receiver), (int)strcspn(name + 1, " "), name + 1);
  }
  return true;
}

static bool convert_argument(gw_runtime *run, char letter, uint32_t index, gw_value *argument) {
  if (letter < 'a' || letter == 'w') return true;
  if (argument->type == GW_UNSET && letter != 'v' && !run->in_guard)
    return gw_runtime_fail_unset(run, index);
  *argument = gw_defined(*argument);
  if (letter == 'v' || (argument->type == GW_UNDEFINED && (letter == 'u' || letter == 'e')))
    return true;
  if (letter == 's' || letter == 'u') return gw_js_to_text(run, argument);
  if (argument->type == GW_UNDEFINED && letter == 'i') *argument = gw_integer(0);
  if (argument->type == GW_INTEGER) return true;
  double number, most = (double)GW_EXACT_INTEGERS;
  if (!gw_js_to_number(run, *argument, &number)) return false;
  *argument = letter == 'n'
                  ? gw_number(number)
                  : gw_integer(isnan(number) ? 0 : (int64_t)fmax(-most, fmin(number, most)));
  return true;
}

static bool invoke_javascript(gw_method_call *call) {
  enum { MOST_NAMED = 5 };
  if (!choose_form(call)) return false;
  const char *parameter = call->method->parameters;
  uint32_t named = 0, count = call->count;
  while (parameter[named] && parameter[named] != '*') named++;
  bool repeats = parameter[named];
  named -= repeats;
  gw_value *given = call->arguments, padded[MOST_NAMED];
  if (count < named) {
    for (uint32_t i = 0; i < named; i++) padded[i] = i < count ? given[i] : gw_undefined();
    call->arguments = padded;
  }
  bool done = true;
  for (uint32_t i = 0; done && (i < named || (repeats && i < count)); i++)
    done = convert_argument(call->run, parameter[i < named ? i : named], i, &call->arguments[i]);
  call->result = gw_undefined();
  done = done && call->method->call(call);
  if (count) given[0] = call->arguments[0];
  call->arguments = given;
  return done;
}

bool gw_method_invoke(gw_runtime *run, const gw_method *method, gw_value *arguments, uint32_t count,
                      gw_value *result) {
  gw_method_call call = {.run = run, .method = method, .arguments = arguments, .count = count};
  if (!(!method->parameters ? method->call(&call)
        : run->javascript   ? invoke_javascript(&call)
                            : invoke_rhai(&call)))
    return false;
  *result = call.result;
  return true;
}

uint32_t gw_argument_position(const gw_method_call *call, uint32_t argument, uint32_t length,
                              uint32_t absent) {
  if (argument >= call->count || call->arguments[argument].type != GW_INTEGER) return absent;
  int64_t at = call->arguments[argument].integer;
  if (at < 0) at += length;
  return (uint32_t)(at < 0 ? 0 : at > length ? length : at);
}
