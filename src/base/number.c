#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

enum { LONGEST_NUMBER = 1100 }; /* characters; enough to write any double out in full */

static const char DIGITS[] = "0123456789";

/* Moves the characters that numbers are made of from the front of `rest` to `plain`, as ASCII. */
static void take_plain(Slice *rest, char plain[LONGEST_NUMBER + 1])
{
    int length = 0;
    Rune rune = 0;
    for (Slice next = *rest; length < LONGEST_NUMBER && utf8_take_plain(&next, &rune);
         *rest = next) {
        if (rune == 0 || rune > 'z' || !strchr("0123456789+-.,eE", (int)rune))
            break;
        plain[length++] = (char)rune;
    }
    plain[length] = '\0';
}

/* The number of commas, if they part the whole number into groups of three digits; otherwise 0. */
static int count_groups(const char *plain)
{
    plain += strspn(plain, "+-");
    const size_t leading = strspn(plain, DIGITS);
    if (leading < 1 || leading > 3 || plain[0] == '0')
        return 0;
    int commas = 0;
    for (plain += leading; plain[0] == ',' && strspn(plain + 1, DIGITS) == 3; plain += 4)
        commas++;
    return plain[0] == '\0' || plain[0] == '.' ? commas : 0;
}

/* Rewrites the commas as strtod needs them, and says what they were for. */
static NumberForm mend_commas(char *plain)
{
    char *comma = strchr(plain, ',');
    if (!comma)
        return NUMBER_OK;
    if (comma[1] == '\0')
        return NUMBER_MALFORMED;
    const int groups = count_groups(plain);
    if (groups == 0) {
        *comma = '.';
        return NUMBER_DECIMAL_COMMA;
    }
    for (int i = 0; i < groups; i++, comma += 3)
        memmove(comma, comma + 1, strlen(comma));
    return groups == 1 && !strchr(plain, '.') ? NUMBER_EITHER_COMMA : NUMBER_GROUPED;
}

/* A unit has letters and signs, and digits only below a stroke, as in m/s2. */
static bool could_be_unit(Slice suffix)
{
    while (suffix.length > 0) {
        const Rune rune = utf8_take(&suffix);
        const bool letter = (rune >= 'a' && rune <= 'z') || (rune >= 'A' && rune <= 'Z');
        if (!letter && rune != '%' && rune < 0x80 && !rune_is_space(rune))
            return false;
        if (letter && suffix.length > 0 && suffix.bytes[0] == '/')
            break;
    }
    return true;
}

NumberForm number_read(Slice slice, double *value)
{
    char plain[LONGEST_NUMBER + 1];
    take_plain(&slice, plain);
    const NumberForm form = mend_commas(plain);
    char *end = NULL;
    *value = strtod(plain, &end);
    if (end == plain || *end != '\0')
        return NUMBER_MALFORMED;
    Rune next = 0;
    if (utf8_take_plain(&(Slice){slice.bytes, slice.length}, &next))
        return could_be_unit(slice) ? NUMBER_WITH_UNIT : NUMBER_MALFORMED;
    return form;
}

/* Writes digits / 10^decimals, without the zeros that would end it. */
static Numeral numeral_with_point(bool negative, long long digits, int decimals)
{
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    Numeral numeral = {""};
    char reversed[sizeof numeral.text];
    int length = 0;
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place == decimals && place > 0)
            reversed[length++] = '.';
        reversed[length++] = DIGITS[digits % 10];
    }
    if (negative)
        reversed[length++] = '-';
    for (int i = 0; i < length; i++)
        numeral.text[i] = reversed[length - 1 - i];
    return numeral;
}

/* As "%.15g", "%.16g" or "%.17g", whichever is the first to read back, in a fraction of the time. A
 * power of ten up to 1e22 is exact, and fma gives what a product has rounded off, so the value with
 * 17 digits before its point is exactly `whole` + `rest`. A decimal reads back if it is nearer to
 * the value than half the gap to the next double, here less a margin for rounding. */
static Numeral plain_numeral(double value)
{
    const double size = fabs(value);
    double scale = 1;
    int decimals = 0;
    for (; size * scale < 1e16; decimals++)
        scale *= 10;
    const long long whole = (long long)(size * scale);
    const double rest = fma(size, scale, -(double)whole);
    const double half_gap = (0.5 - 1e-13) * (size - nextafter(size, 0)) * scale;
    for (long long unit = 100;; unit /= 10) {
        const double excess = (double)(whole % unit) + rest;
        const long long change = llrint(excess / (double)unit) * unit;
        if (unit == 1 || fabs((double)change - excess) < half_gap)
            return numeral_with_point(value < 0, whole - whole % unit + change, decimals);
    }
}

Numeral numeral_of(double value)
{
    if (value == 0)
        return numeral_with_point(signbit(value), 0, 0);
    if (fabs(value) >= 1e-4 && fabs(value) < 1e15) /* where %g has no exponent */
        return plain_numeral(value);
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

double number_tidy(double sum, double size)
{
    if (size == 0 || fabs(sum) < 1e-14 * size)
        return 0;
    Numeral numeral;
    const int digits = 14 - (int)ceil(log10(size / fabs(sum)));
    format_into(numeral.text, sizeof numeral.text, "%.*g", digits, sum);
    return strtod(numeral.text, NULL);
}
