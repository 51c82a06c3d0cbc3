/* Decimal numbers. The program never leaves the C locale for numbers, so the point
 * is always '.'. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include "base/text.h"

typedef enum {
    NUMBER_OK,
    NUMBER_DECIMAL_COMMA, /* 1,5 */
    NUMBER_GROUPED,       /* 1,000,000 or 1,000.5 */
    NUMBER_EITHER_COMMA,  /* 1,000, which could be either of those */
    NUMBER_WITH_UNIT,     /* 20cm or 20 cm */
    NUMBER_MALFORMED,
} NumberForm;

/* Reads the whole slice: 2, +2, .5, 1e-3, also with a dash for a minus. Too large a number reads as
 * infinite, but "inf", "nan" and hexadecimal are malformed. Of a number with commas, `value` is
 * what it seems to mean, and 1,000 is taken for a thousand. */
NumberForm number_read(Slice slice, double *value);

/* It lasts until the end of the expression that asks for it. */
typedef struct {
    char text[32];
} Numeral;

/* A short form that reads back as exactly this value. */
Numeral numeral_of(double value);

/* The nearest number with so many decimals, which may be negative. */
double number_round(double value, int decimals);
/* A sum of terms no larger than `size`, without the error of rounding: 0.3 for 0.1 + 0.2. */
double number_tidy(double sum, double size);

#endif
