#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

enum {
    UNICODE_MINUS = 0x2212,
    LONGEST_NUMBER = 1100, /* characters; enough to write any double out in full */
};

NumberForm number_read(Slice slice, double *value)
{
    char plain[LONGEST_NUMBER + 1];
    int length = 0;
    bool comma = false;
    while (slice.length > 0) {
        Rune rune = utf8_take(&slice);
        comma |= rune == ',' && slice.length > 0;
        if (rune == UNICODE_MINUS)
            rune = '-';
        if (length == LONGEST_NUMBER || rune == 0 || rune > 'z' ||
            !strchr("0123456789+-.,eE", (int)rune))
            return NUMBER_MALFORMED;
        plain[length++] = (char)rune;
    }
    if (comma)
        return NUMBER_DECIMAL_COMMA;
    plain[length] = '\0';
    char *end = NULL;
    *value = strtod(plain, &end);
    return length > 0 && *end == '\0' ? NUMBER_OK : NUMBER_MALFORMED;
}

Numeral numeral_of(double value)
{
    Numeral numeral = {""};
    for (int digits = DBL_DIG;; digits++) {
        format_into(numeral.text, sizeof numeral.text, "%.*g", digits, value);
        if (digits == DBL_DECIMAL_DIG || strtod(numeral.text, NULL) == value)
            return numeral;
    }
}

double number_round(double value, int decimals)
{
    const double scale = pow(10, abs(decimals));
    const double rounded =
        decimals < 0 ? round(value / scale) * scale : round(value * scale) / scale;
    return rounded == 0 ? 0 : rounded; /* never -0 */
}
