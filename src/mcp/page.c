/* The arguments and the result fields that all long lists share. */
#include "mcp/tool.h"

const gw_field gw_page_input[] = {GW_FIELD("offset", U64, OPTIONAL, "The last page's next_offset."),
                                  GW_FIELD("limit", U64, OPTIONAL, NULL),
                                  {0}};
const gw_field gw_page_output[] = {
    GW_FIELD("total", U64, REQUIRED, "Items on all pages."),
    GW_FIELD("next_offset", U64, NULLABLE, "The offset of the next page; null on the last."),
    {0}};

static uint32_t bounded(uint64_t number) {
  return number < INT32_MAX ? (uint32_t)number : INT32_MAX;
}

gw_page gw_arg_page(const cJSON *args, uint32_t usual_limit) {
  /* Pages of no items would never end. */
  uint32_t limit = bounded(gw_arg_u64(args, "limit", 0));
  return (gw_page){bounded(gw_arg_u64(args, "offset", 0)), limit ? limit : usual_limit};
}

void gw_call_end_page(gw_call *call, gw_page page, uint64_t total) {
  uint32_t next = page.offset + page.limit;
  gw_json_add(call->result, "total", gw_json_unsigned(total));
  gw_json_add(call->result, "next_offset",
              next < total ? gw_json_unsigned(next) : cJSON_CreateNull());
}
