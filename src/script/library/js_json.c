/* JSON.stringify and JSON.parse. */
#include "script/library/js_json.h"

#include <math.h>
#include <string.h>

#include "script/library/library.h"
#include "script/run/js_access.h"

typedef struct {
  gw_runtime *run;
  gw_text out;
  gw_value indent; /* A string; empty for one line. */
} writer;

static void write_string(gw_text *out, gw_value string) {
  static const char special[] = "\"\\\b\f\n\r\t", escaped[] = "\"\\bfnrt";
  gw_text_add_char(out, '"');
  for (uint32_t i = 0; i < gw_count(string); i++) {
    char byte = gw_bytes(string)[i];
    const char *found = strchr(special, byte);
    if (found)
      gw_text_add_format(out, "\\%c", escaped[found - special]);
    else if ((unsigned char)byte < ' ')
      gw_text_add_format(out, "\\u%04x", (unsigned)byte);
    else
      gw_text_add_char(out, byte);
  }
  gw_text_add_char(out, '"');
}

static void break_line(writer *w, uint32_t depth) {
  if (!gw_count(w->indent)) return;
  gw_text_add_char(&w->out, '\n');
  while (depth--) gw_text_add_bytes(&w->out, gw_bytes(w->indent), gw_count(w->indent));
}

static bool write_value(writer *w, gw_value value, uint32_t depth);

/* A Map or a Set has no properties, and so is `{}`. */
static bool write_collection(writer *w, gw_value whole, uint32_t depth) {
  bool array = whole.type == GW_ARRAY, any = false;
  uint32_t count = array || gw_is_record(whole) ? gw_count(whole) : 0;
  if (!gw_run_may_nest(w->run, depth)) return false;
  gw_text_add_char(&w->out, array ? '[' : '{');
  for (uint32_t at = !array; at < count; at += array ? 1 : 2) {
    if (!array && gw_items(whole)[at].type < GW_NULL) continue;
    if (any) gw_text_add_char(&w->out, ',');
    any = true;
    break_line(w, depth + 1);
    if (!array) {
      write_string(&w->out, gw_items(whole)[at - 1]);
      gw_text_add(&w->out, gw_count(w->indent) ? ": " : ":");
    }
    if (!write_value(w, gw_items(whole)[at], depth + 1)) return false;
  }
  if (any) break_line(w, depth);
  gw_text_add_char(&w->out, array ? ']' : '}');
  return true;
}

static bool write_value(writer *w, gw_value value, uint32_t depth) {
  enum { VALUE_WORK = 4, FLOAT_WORK = 64 };
  if (w->out.length > GW_MAX_WEIGHT) return gw_runtime_fail_memory(w->run);
  if (!gw_runtime_spend(w->run, value.type == GW_FLOAT ? FLOAT_WORK : VALUE_WORK)) return false;
  if (gw_is_collection(value)) return write_collection(w, value, depth);
  if (value.type == GW_STRING)
    write_string(&w->out, value);
  else if (gw_is_absent(value) || !isfinite(gw_real(value)))
    gw_text_add(&w->out, "null");
  else
    gw_value_print_as(&w->out, value, GW_JAVASCRIPT);
  return true;
}

static bool read_indent(gw_runtime *run, gw_value given, gw_value *indent) {
  static const char widest[] = "          ";
  uint32_t most = sizeof widest - 1;
  if (given.type == GW_STRING) {
    uint32_t length = gw_js_length(run, given);
    return gw_js_substring(run, given, 0, length < most ? length : most, indent);
  }
  double width = gw_is_number(given) ? fmin(fmax(gw_real(given), 0), most) : 0;
  return gw_runtime_new(run, GW_STRING, widest, (size_t)width, indent);
}

static bool stringify(gw_method_call *call) {
  writer w = {.run = call->run, .out.arena = gw_run_scratch(call->run)};
  if (gw_is_collection(call->arguments[1]))
    return gw_run_fail(call->run,
                       "JSON.stringify() takes no list of keys; build the object that you want");
  return call->arguments[0].type == GW_UNDEFINED ||
         (read_indent(call->run, call->arguments[2], &w.indent) &&
          write_value(&w, call->arguments[0], 0) && gw_runtime_spend(call->run, w.out.length / 2) &&
          gw_runtime_new(call->run, GW_STRING, w.out.bytes, w.out.length, &call->result));
}

bool gw_give_parsed_json(gw_method_call *call) {
  enum { WORK_PER_BYTE = 4 };
  gw_runtime *run = call->run;
  gw_value text = call->arguments[0];
  if (!gw_runtime_spend(run, (uint64_t)WORK_PER_BYTE * gw_count(text))) return false;
  const cJSON *json =
      gw_json_parse(run->heap, gw_value_text(run->heap, text), gw_count(text), run->err);
  if (!json) return gw_fail_at(run->err, GW_INVALID_DATA, "in the JSON text");
  return gw_value_from_json(run->heap, run->javascript ? GW_JAVASCRIPT : GW_RHAI, json,
                            &call->result, run->err);
}

static bool parse(gw_method_call *call) {
  return gw_give_parsed_json(call) && gw_thaw(call->run, GW_NONE, &call->result);
}

const gw_method gw_js_json[] = {{"JSON.stringify", "vvv", GW_PEEKS, stringify},
                                {"JSON.parse", "s", GW_READS, parse, "r=r."},
                                {0}};
