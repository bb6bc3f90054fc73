/* Runs to report on, made by the real server. */
#ifndef GW_TEST_REPORT_FIXTURE_H
#define GW_TEST_REPORT_FIXTURE_H
#include "graphwalker/report.h"
#include "support/client.h"

#define CHECK_LACKS(text, part) CHECK_THAT(!strstr(text, part), "'%s' is in: %s", part, text)

/* A model whose only walk is e_On v_Red e_Go v_Green e_Stop v_Red e_Go and so on, with the
 * requirements ON, GO (on e_Go and v_Green) and STOP. Its blocked e_Blink has BLINK. */
const char *lights(const char *name);

/* `more` is further arguments, each after a comma. Returns the execution's id. */
const char *start(client *server, const char *model, const char *more);
void take_steps(client *server, const char *execution, unsigned count);
void finish(client *server, const char *execution);
void fail_here(client *server, const char *execution, const char *message);
void restart(client *server, const char *execution, const char *more);

cJSON *exported(client *server, const char *execution, const char *format);
const char *exported_text(client *server, const char *execution, const char *format);

#define REPORT_OF_FILES(...) report_of_files((const char *[]){__VA_ARGS__, NULL})
gw_report *report_of_files(const char *const *paths);
const char *written(const gw_report *report, gw_report_format format);
#endif
