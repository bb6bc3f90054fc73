/* A second walk that crashes before every step: it is saved, freed, made anew and restored. */
#ifndef ORACLE_TWIN_H
#define ORACLE_TWIN_H
#include "graphwalker/walk.h"

typedef struct twin twin;

twin *twin_new(gw_arena *arena, const gw_graph *graph,
               const gw_walk_options *options); /* Borrows. */
void twin_free(twin *t);                        /* Accepts NULL. */
void twin_set_data(twin *t, const gw_data_input *input);
/* Tries the step that `original` has just tried. Says how the two differ, or gives NULL. */
const char *twin_follow(twin *t, const gw_walk *original, bool stepped);
#endif
