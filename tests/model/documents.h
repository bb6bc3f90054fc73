/* Documents as text, for tests to compare. */
#ifndef GW_TEST_DOCUMENTS_H
#define GW_TEST_DOCUMENTS_H
#include "graphwalker/model_json.h"

const char *printed(const cJSON *json);
const char *exported(const gw_document *document);
/* `text` with each ' made a ", so that JSON in a test needs no backslashes. */
const char *quoted(const char *text);
#endif
