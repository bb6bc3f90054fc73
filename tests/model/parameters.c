/* The keys for data, as a file gives them. */
#include "graphwalker/parameters.h"

#include <string.h>

#include "model/documents.h"
#include "support/test.h"

/* The one parameter `p` in words, or the error. */
static const char *domain(const char *json) {
  gw_parameters all;
  gw_error err;
  if (!gw_parameters_parse(test_arena, quoted(gw_format(test_arena, "{'p':%s}", json)), &all, &err))
    return gw_copy_text(test_arena, err.message);
  const gw_parameter *p = all.items;
  static const char *const names[] = {[GW_INTEGER_DOMAIN] = "integer",
                                      [GW_NUMBER_DOMAIN] = "number",
                                      [GW_STRING_DOMAIN] = "string"};
  if (p->domain == GW_LISTED_DOMAIN) return printed(p->values);
  if (p->domain == GW_SCRIPTED_DOMAIN) return p->script;
  return gw_format(test_arena, "%s %.16g to %.16g", names[p->domain], p->minimum, p->maximum);
}

TEST(a_parameter_is_a_list_a_range_or_a_script) {
  static const char *const cases[][2] = {
      {"[1,null,{}]", "[1,null,{}]"},
      {"' ids '", "ids"},
      {"{'type':'Boolean'}", "[false,true]"},
      {"{'type':'string','enum':[7],'description':'d'}", "[7]"},
      {"{'type':'integer','minimum':1.0,'maximum':150}", "integer 1 to 150"},
      {"{'type':'integer','maximum':null}", "integer -2147483648 to 2147483647"},
      {"{'type':'integer','minimum':3e9}", "integer 3000000000 to 9007199254740991"},
      {"{'type':'number','minimum':-0.5,'maximum':-0.5}", "number -0.5 to -0.5"},
      {"{'type':'string'}", "string 0 to 20"},
      {"{'type':'string','min_length':30}", "string 30 to 50"},
  };
  for (size_t i = 0; i < GW_COUNT(cases); i++) CHECK_TEXT(domain(cases[i][0]), cases[i][1]);
}

TEST(a_faulty_parameter_is_named_with_the_fix) {
  static const char *const cases[][2] = {
      {"[]", "parameter 'p': its list is empty; give it at least one value"},
      {"{'type':'integer','minimum':9,'maximum':1}", "its minimum, 9, is above its maximum, 1"},
      {"{'type':'string','minLength':2,'maxLength':1}", "its minLength, 2, is above"},
      {"{'type':'integer','minimum':0.5}", "'minimum' must be a whole number"},
      {"{'type':'integer','maximum':1e17}", "'maximum' must be a whole number within 2^53"},
      {"{'type':'string','maxLength':1e6}", "from 0 to 65536"},
      {"{'type':'string','maximum':3}", "'maximum' means nothing for the type string"},
      {"{'type':'string','pattern':'a+'}", "'pattern' is not understood"},
      {"{'type':'array'}", "its 'type' must be"},
      {"7", "it must be a list such as"},
      {"' '", "it must be a list such as"},
      {"[1],'p':[2]", "the parameter 'p' twice"},
      {"[1],'two words':[2]", "parameter 'two words': a script could not spell its name"},
  };
  for (size_t i = 0; i < GW_COUNT(cases); i++) CHECK_CONTAINS(domain(cases[i][0]), cases[i][1]);
}

static const char *loaded(const char *json) {
  gw_error err;
  json = quoted(json);
  const gw_document *document = gw_document_from_json_text(test_arena, json, strlen(json), &err);
  return document ? exported(document) : gw_copy_text(test_arena, err.message);
}

TEST(the_keys_for_data_load_as_people_type_them) {
  CHECK_TEXT(loaded("{'id':'m','Invariants':'n > 0','vertices':[{'id':'a','sharedState':['S'],"
                    "'expect':7}],'edges':[{'id':'e','parameters':[],'optional':'True'}]}"),
             quoted("{'models':[{'id':'m','name':null,'invariants':['n > 0'],'vertices':[{'id':'a',"
                    "'sharedState':'S','expect':'7'}],'edges':[{'id':'e','targetVertexId':null,"
                    "'optional':true}]}]}"));
  CHECK_CONTAINS(loaded("{'vertices':[],'edges':[{'id':'e','parameters':{'p':[]}}]}"),
                 "model 1: edge 1 ('e'): parameter 'p': its list is empty");
  CHECK_CONTAINS(loaded("{'vertices':[],'edges':[{'id':'e','optional':1}]}"),
                 "'optional' must be true or false, not 1");
}

TEST(a_dialect_is_the_files_unless_its_models_differ) {
  CHECK_CONTAINS(loaded("{'models':[{'id':'a'},{'id':'b'}],'dialect':' JavaScript'}"),
                 quoted("{'dialect':'javascript','models':[{'id':'a','name':null,'vertices'"));
  const char *mixed = loaded("{'dialect':'javascript','models':[{'id':'a'},{'dialect':'rhai'}]}");
  CHECK_CONTAINS(mixed, quoted("{'models':[{'id':'a','name':null,'dialect':'javascript',"));
  CHECK_CONTAINS(mixed, quoted("'dialect':'rhai'"));
  CHECK_CONTAINS(loaded("{'dialect':'python','models':[]}"), "'dialect' must be");
}
