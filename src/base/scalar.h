/* Arithmetic that libm lacks, or has only as a call too slow for an inner loop. */
#ifndef BASE_SCALAR_H
#define BASE_SCALAR_H

#include <math.h>

#define PI 3.14159265358979323846
#define DEGREE (PI / 180) /* rad */

static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

/* greater(value, 0), which compilers make a branch, in a form that they don't. */
static inline double positive_part(double value)
{
    return (value + fabs(value)) / 2;
}

/* Not-a-number gives `low`, so the result is always safe to convert to an integer. */
static inline double clamp(double value, double low, double high)
{
    return lesser(greater(value, low), high);
}

static inline double square(double value)
{
    return value * value;
}

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int int_clamp(int value, int low, int high)
{
    return int_min(int_max(value, low), high);
}

/* The remainder in 0 to count - 1, for negative values too. */
static inline int int_wrap(int value, int count)
{
    return (value % count + count) % count;
}

#endif
