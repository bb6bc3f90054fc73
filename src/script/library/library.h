/* The built-in methods and functions, by name. */
#ifndef GW_LIBRARY_H
#define GW_LIBRARY_H
#include "script/run/method.h"

/* Each ends with an empty row. */
extern const gw_method gw_collection_methods[], gw_string_methods[], gw_number_methods[];

const gw_method *gw_method_find(const char *name); /* NULL if there is none. */
#endif
