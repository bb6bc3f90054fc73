/* What the rows of tool.h mean, for both the check of arguments and the published schemas. */
#ifndef GW_ROWS_H
#define GW_ROWS_H
#include "mcp/tool.h"

/* What any failure has, and what any reply may have, beside its tool's own rows. */
extern const gw_field gw_failure_rows[], gw_warning_rows[];

const gw_field *gw_rows_find(const gw_field *rows, const char *name); /* Also in groups; or NULL. */
bool gw_row_is_required(const gw_field *row);
bool gw_row_is_nullable(const gw_field *row);
bool gw_row_is_array(const gw_field *row);
gw_field gw_row_of_items(const gw_field *array_row);
/* Whether its members are the client's to choose, so that it can also be given as JSON text. */
bool gw_row_has_twin(const gw_field *row);
bool gw_row_admits(const gw_field *row, const cJSON *value); /* By its type and its choices. */
unsigned gw_choice_index(const char *const *choices, const char *name); /* That of NULL, if none. */
#endif
