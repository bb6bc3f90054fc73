#include "script/run/method.h"

#include <ctype.h>
#include <string.h>

#include "script/run/access.h"

bool gw_method_takes(const gw_method *method, uint32_t count) {
  size_t letters = strlen(method->parameters);
  if (count >= letters) return count == letters || method->parameters[letters - 1] == '*';
  return !isupper((unsigned char)method->parameters[count]);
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

bool gw_method_invoke(const gw_method *method, gw_method_call *call) {
  const char *parameter = method->parameters;
  call->result = gw_unset();
  for (uint32_t i = 0; i < call->count; i++) {
    gw_value *argument = &call->arguments[i];
    int letter = (*parameter == '*' ? parameter[-1] : *parameter++) | ('a' - 'A');
    if (letter == 'i') gw_access_make_integer(argument);
    if (parameter_kinds[letter - 'a'].types & TYPE(argument->type)) continue;
    if (argument->type != GW_UNSET)
      return gw_run_fail(call->run, "expected %s here, not %s",
                         parameter_kinds[letter - 'a'].description, gw_value_kind(*argument));
    /* In a guard, arithmetic on an unset value is unset. */
    return (letter == 'n' && call->run->in_guard) || gw_runtime_fail_unset(call->run, i);
  }
  if (!method->call(call)) return false;
  gw_runtime_share(call->run, call->result);
  return true;
}

uint32_t gw_method_call_position(const gw_method_call *call, uint32_t argument, uint32_t absent) {
  if (argument >= call->count) return absent;
  int64_t length = gw_value_length(call->arguments[0]), at = call->arguments[argument].integer;
  if (at < 0) at += length;
  return (uint32_t)(at < 0 ? 0 : at > length ? length : at);
}
