/* How the driver and the floor program both take a time. */
#ifndef BENCH_CLOCK_H
#define BENCH_CLOCK_H
#include <stdint.h>

double now(void);                              /* In seconds. */
double median(double *values, uint32_t count); /* Sorts them. */
#endif
