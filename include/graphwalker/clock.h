/* The system's clocks, in milliseconds. */
#ifndef GW_CLOCK_H
#define GW_CLOCK_H
#include <stdint.h>

int64_t gw_calendar_ms(void); /* Since 1970. */
int64_t gw_steady_ms(void);   /* For how long something takes: nobody can set this one. */
#endif
