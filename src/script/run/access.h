/* Reading, replacing and finding the parts of strings, arrays and maps. Positions count characters
 * or items from 0, or back from the end if negative. */
#ifndef GW_ACCESS_H
#define GW_ACCESS_H
#include "script/run/runtime.h"

/* Makes an integer of a whole float. False for anything else that is no integer. */
bool gw_access_make_integer(gw_value *value);

/* `whole[key]`. A key that a map lacks gives unset; a position out of range is an error. */
bool gw_access_get(gw_runtime *run, gw_value whole, gw_value key, gw_value *part);
/* `whole[key] = part`. The position just past an array's end appends. */
bool gw_access_set(gw_runtime *run, gw_value *whole, gw_value key, gw_value part);
/* Removes a key or a position; `*part` is what was there, or unset. */
bool gw_access_remove(gw_runtime *run, gw_value *whole, gw_value key, gw_value *part);
/* The characters or items from `from` up to `to`, both within the length. */
bool gw_access_slice(gw_runtime *run, gw_value whole, uint32_t from, uint32_t to, gw_value *slice);
bool gw_access_characters(gw_runtime *run, gw_value string, gw_value *array);

/* The first position, from `from` on, of a text in a string, an item in an array or a key in a map;
 * -1 if there is none. */
bool gw_access_search(gw_runtime *run, gw_value whole, gw_value part, uint32_t from,
                      int64_t *position);
/* Moves the byte offset `*at` on to where `part` next occurs in `string`, or else to GW_NONE. */
bool gw_access_search_bytes(gw_runtime *run, gw_value string, gw_value part, uint32_t *at);
bool gw_access_without(gw_runtime *run, gw_value *string,
                       gw_value part); /* Removes each occurrence. */
#endif
