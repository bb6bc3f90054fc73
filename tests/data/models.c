#include "data/models.h"

#include <string.h>

const char *model_with(const char *keys, const char *edges) {
  return double_quoted(gw_format(
      test_arena,
      "{'dialect':'javascript','models':[{'id':'m','name':'M','startElementId':'v_Home',%s"
      "'generator':'quick_random(edge_coverage(100))','vertices':[{'id':'v_Home','name':'v_Home'},"
      "{'id':'v_Away','name':'v_Away'}],'edges':[%s]}]}",
      keys, edges));
}

const char *adder(void) {
  return model_with(
      "'actions':['sum = 0'],",
      LOOP("e_Add",
           "'parameters':{'n':" INTEGER(
               1, 100) "},'actions':['sum += n'],'expect':'sum',"
                       "'requirements':['ADD']") "," EDGE("e_Leave", "e_Leave", "v_Home", "v_Away",
                                                          "'guard':'sum == 150'"));
}

cJSON *report_of(client *server, const char *run, const char *format) {
  return CALL(server, "export_report", "{'execution_id':'%s','format':'%s'}", run, format);
}

const char *edges_text(const cJSON *path) {
  gw_text text = {.arena = test_arena};
  const cJSON *entry = NULL;
  cJSON_ArrayForEach(entry, path) {
    const char *name = text_at(entry, "name");
    if (strncmp(name, "e_", 2) == 0)
      gw_text_add_format(&text, "%s%s%s", text.length ? " " : "", name,
                         json_at(entry, "arguments") ? text_at(entry, "arguments") : "");
  }
  return gw_text_string(&text);
}
