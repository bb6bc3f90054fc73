#include "mcp/files.h"

#include "graphwalker/model_json.h"

bool gw_args_check_source(const cJSON *args, const char *const *others, gw_error *err) {
  gw_arena scratch = {0};
  gw_text names = {.arena = &scratch};
  unsigned given = gw_arg(args, "file") != NULL;
  for (const char *const *name = others; *name; name++) {
    given += gw_arg(args, *name) != NULL;
    gw_text_add_format(&names, "'%s'%s", *name, name[1] ? ", " : " and 'file'");
  }
  if (given != 1) gw_error_set(err, GW_INVALID_INPUT, "give exactly one of %s", names.bytes);
  gw_arena_free(&scratch);
  return given == 1;
}

bool gw_args_check_revision(const cJSON *args, gw_error *err) {
  return gw_arg(args, "draft_id") || !gw_arg_u64(args, "revision", 0) ||
         gw_fail(err, GW_INVALID_INPUT, "revision goes with draft_id; give both, or leave it out");
}

gw_document *gw_arg_document(gw_call *call, const cJSON *args, gw_error *err) {
  const char *path = gw_arg_string(args, "file");
  return path ? gw_root_read_model(call->service, path, err)
              : gw_document_from_json(call->arena, gw_arg(args, "model"), err);
}

const gw_field gw_destination_input[] = {
    GW_FIELD("file", STRING, OPTIONAL, "Save it there, in --root, instead."),
    GW_FIELD("overwrite", BOOL, OPTIONAL, "Replace an existing file."),
    {0}};
const gw_field gw_destination_output[] = {GW_FIELD("file", STRING, SOMETIMES, "That was written."),
                                          {0}};

gw_destination gw_arg_destination(gw_call *call, const cJSON *args) {
  gw_destination to = {gw_arg_string(args, "file"), gw_arg_bool(args, "overwrite", false)};
  if (to.path) gw_json_add(call->result, "file", gw_json_string(to.path));
  return to;
}
