/* Models and short cuts that the tests of executions share. Results are in test_arena. */
#ifndef GW_TEST_RUNS_FIXTURES_H
#define GW_TEST_RUNS_FIXTURES_H
#include "support/client.h"

/* e_Open -> v_Home (HOME) -e_Add-> v_Cart (CART) -e_Pay [items >= 2]-> v_Paid (PAY), with e_Back
 * and e_Again to v_Home, and a blocked e_Admin (ADMIN). Its predefined path gives SHOP_WALK. */
const char *shop(void);
#define SHOP_WALK "e_Open v_Home e_Add v_Cart e_Back v_Home e_Add v_Cart e_Pay v_Paid"
/* v_Shut -e_Push [unlocked]-> v_Open, where only the client can set `unlocked`. */
const char *door(void);
/* A ring of `size` vertices with chords, a counter, and a guard on the client's `key`. */
const char *ring(unsigned size);
extern const char *const ring_generators[7]; /* One of each kind. */

const char *double_quoted(const char *text); /* With " for each '. */

/* `more` is further arguments, each after a comma, with ' for ". */
const char *start(client *server, const char *model, const char *more);
cJSON *step(client *server, const char *run, const char *more);
cJSON *status(client *server, const char *run, const char *more);
/* The names of up to `most` steps, fewer if the run completes. */
const char *walk(client *server, const char *run, unsigned most);

/* Rows as "a|b c|d", through a connection of its own. */
const char *query(const char *database, const char *format, ...) GW_PRINTF(2, 3);
const char *copy_file(const char *path, const char *scratch_name);
#endif
