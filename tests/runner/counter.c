#include "runner/counter.h"

#include <string.h>

void write_counter(const char *faults) {
  write_json(
      "m.json",
      "{'name':'Counter','generator':'random(edge_coverage(100) and length(200))',"
      "'startElementId':'a','actions':['n = 0'],"
      "'vertices':[{'id':'a','name':'v_Home'},{'id':'b','name':'v_Seen'}],'edges':["
      "{'id':'up','name':'e_Up','sourceVertexId':'a','targetVertexId':'a','guard':'n < 5',"
      "'actions':['n++']},"
      "{'id':'down','name':'e_Down','sourceVertexId':'a','targetVertexId':'a','guard':'n > 3',"
      "'actions':['n--']},"
      "{'id':'look','name':'e_Look','sourceVertexId':'a','targetVertexId':'b'},"
      "{'id':'back','name':'e_Back','sourceVertexId':'b','targetVertexId':'a'}]}");
  const char *script =
      gw_format(test_arena,
                "echo started >>log\n"
                "while read -r line <&3; do\n"
                "  printf '%%s\\n' \"$line\" >>log\n"
                "  name=${line#*'\"name\":\"'}; name=${name%%%%'\"'*}; reply={}\n"
                "  case $line in *'\"do\":\"reset\"'*) name=reset n=0;; esac\n"
                "  case $name:$n in %s esac\n"
                "  case $name in e_Up) n=$((n + 1));; e_Down) n=$((n - 1));; esac\n"
                "  printf '%%s\\n' \"$reply\" >&4\n"
                "done\n",
                faults);
  test_write_file(test_scratch_path("steps.sh"), script, strlen(script));
}

outcome run_counter(const char *options) {
  return shell("rm -f log; graphwalker run m.json --seed 5 -r r.md %s -- sh steps.sh", options);
}

const char *scratch_text(const char *name) { return test_read_file(test_scratch_path(name), NULL); }
