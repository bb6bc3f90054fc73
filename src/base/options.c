#include "graphwalker/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "graphwalker/text.h"

/* What getopt_long returns for a plain argument, and for the first long option. */
enum { PLAIN = 1, FIRST_LONG = 256 };

static const gw_option help_option = {"help", "h", {0}, "Show this help."};

typedef GW_LIST(const gw_option *) option_list;

static option_list options_of(const gw_invocation *call) {
  gw_arena *arena = call->arena;
  option_list all = {0};
  for (const gw_option *const *option = call->options; *option; option++)
    GW_PUSH(arena, &all, *option);
  GW_PUSH(arena, &all, &help_option);
  return all;
}

static const char *short_forms(option_list all, gw_arena *arena) {
  gw_text forms = {.arena = arena};
  gw_text_add(&forms, "-:"); /* Arguments come in order, and getopt prints nothing. */
  for (uint32_t i = 0; i < all.count; i++)
    for (const char *letter = all.items[i]->letters; *letter; letter++)
      gw_text_add_format(&forms, "%c%s", *letter, all.items[i]->values[0] ? ":" : "");
  return forms.bytes;
}

static const struct option *long_forms(option_list all, gw_arena *arena) {
  struct option *forms = GW_NEW(arena, struct option, all.count + 1);
  for (uint32_t i = 0; i < all.count; i++) {
    int takes = all.items[i]->values[0] ? required_argument : no_argument;
    forms[i] = (struct option){all.items[i]->name, takes, NULL, FIRST_LONG + (int)i};
  }
  return forms;
}

static const gw_option *option_with(option_list all, int code) {
  if (code >= FIRST_LONG) return all.items[code - FIRST_LONG];
  for (uint32_t i = 0; code && i < all.count; i++)
    if (strchr(all.items[i]->letters, code)) return all.items[i];
  return NULL;
}

static const char *usage_of(const gw_option *option, gw_arena *arena) {
  gw_text usage = {.arena = arena};
  gw_text_add_format(&usage, "--%s", option->name);
  for (size_t i = 0; i < GW_COUNT(option->values) && option->values[i]; i++)
    gw_text_add_format(&usage, " %s", option->values[i]);
  return usage.bytes;
}

static bool misused(const gw_option *option, gw_arena *arena, gw_error *err) {
  return gw_fail(err, GW_INVALID_INPUT, "write this option as %s", usage_of(option, arena));
}

static bool unknown(const gw_invocation *call, const char *word, gw_error *err) {
  return gw_fail(err, GW_INVALID_INPUT, "unknown option '%s'; see '%s --help'",
                 optopt ? gw_format(call->arena, "-%c", optopt) : word, call->program);
}

bool gw_options_parse(gw_invocation *call, int argc, char **argv, gw_error *err) {
  gw_arena *arena = call->arena;
  option_list all = options_of(call);
  const char *shorts = short_forms(all, arena);
  const struct option *longs = long_forms(all, arena);
  for (int code; (code = getopt_long(argc, argv, shorts, longs, NULL)) != -1;) {
    bool wrong = code == '?' || code == ':';
    gw_argument argument = {option_with(all, wrong ? optopt : code), {optarg}};
    if (code != PLAIN && !argument.option) return unknown(call, argv[optind - 1], err);
    if (argument.option && wrong) return misused(argument.option, arena, err);
    if (argument.option && argument.option->values[1]) {
      if (optind == argc || argv[optind][0] == '-') return misused(argument.option, arena, err);
      argument.values[1] = argv[optind++];
    }
    GW_PUSH(arena, &call->arguments, argument);
  }
  call->after_dashes = (gw_strings){(const char **)argv + optind, (uint32_t)(argc - optind), 0};
  for (; optind < argc; optind++)
    GW_PUSH(arena, &call->arguments, (gw_argument){NULL, {argv[optind]}});
  call->wants_help = gw_option_given(call, &help_option);
  return true;
}

void gw_options_print(const gw_invocation *call) {
  gw_arena *arena = call->arena;
  option_list all = options_of(call);
  for (uint32_t i = 0; i < all.count; i++) {
    const gw_option *option = all.items[i];
    const char *letter = *option->letters ? gw_format(arena, "-%c,", *option->letters) : "";
    printf("  %-3s %-23s %s\n", letter, usage_of(option, arena), option->help);
  }
}

static const gw_argument *last_use(const gw_invocation *call, const gw_option *option) {
  for (uint32_t i = call->arguments.count; i--;)
    if (call->arguments.items[i].option == option) return &call->arguments.items[i];
  return NULL;
}

bool gw_option_given(const gw_invocation *call, const gw_option *option) {
  return last_use(call, option);
}

const char *gw_option_value(const gw_invocation *call, const gw_option *option) {
  const gw_argument *argument = last_use(call, option);
  return argument ? argument->values[0] : NULL;
}

bool gw_option_refuse(const gw_invocation *call, const gw_option *option, const char *wanted,
                      gw_error *err) {
  return gw_fail(err, GW_INVALID_INPUT, "--%s takes %s, not '%s'", option->name, wanted,
                 gw_option_value(call, option));
}

gw_strings gw_option_values(const gw_invocation *call, const gw_option *option) {
  gw_strings values = {0};
  for (uint32_t i = 0; i < call->arguments.count; i++)
    if (call->arguments.items[i].option == option)
      GW_PUSH(call->arena, &values, call->arguments.items[i].values[0]);
  return values;
}

bool gw_option_truth(const gw_invocation *call, const gw_option *option, bool *truth,
                     gw_error *err) {
  const char *value = gw_option_value(call, option);
  if (!value) return true;
  *truth = strcasecmp(value, "true") == 0;
  return *truth || strcasecmp(value, "false") == 0 ||
         gw_option_refuse(call, option, "true or false", err);
}

bool gw_option_number(const gw_invocation *call, const gw_option *option, uint64_t most,
                      uint64_t *number, gw_error *err) {
  const char *value = gw_option_value(call, option);
  if (!value) return true;
  char *end;
  errno = 0;
  /* A negative number wraps around: too large for a limit, but a seed as Java writes one. */
  *number = strtoull(value, &end, 10);
  if (isdigit((unsigned char)value[*value == '-']) && !*end && !errno && *number <= most)
    return true;
  return gw_option_refuse(call, option,
                          gw_format(call->arena, "a whole number from 0 to %" PRIu64, most), err);
}

bool gw_option_count(const gw_invocation *call, const gw_option *option, uint32_t most,
                     uint32_t *count, gw_error *err) {
  uint64_t number = 0;
  if (!gw_option_given(call, option)) return true;
  if (!gw_option_number(call, option, most, &number, err) || !number)
    return gw_option_refuse(call, option,
                            gw_format(call->arena, "a whole number from 1 to %" PRIu32, most), err);
  *count = (uint32_t)number;
  return true;
}

bool gw_option_seconds(const gw_invocation *call, const gw_option *option, int64_t least_ms,
                       int64_t *ms, gw_error *err) {
  enum { MOST_SECONDS = 1000000000 }; /* Thirty years; times in milliseconds cannot overflow. */
  const char *value = gw_option_value(call, option);
  if (!value) return true;
  char *end;
  double seconds = strtod(value, &end), least = (double)least_ms / 1000;
  if (end > value && !*end && seconds >= least && seconds <= MOST_SECONDS) {
    *ms = (int64_t)ceil(1000 * seconds);
    return true;
  }
  return gw_option_refuse(
      call, option, gw_format(call->arena, "a number from %g to %d", least, MOST_SECONDS), err);
}
