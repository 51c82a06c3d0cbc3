#include "support/check.h"

#include <stdio.h>

void check_failed(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments); /* cmocka would cut a screen short */
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_near(const char *file, int line, const char *what, double got, double want,
                double tolerance)
{
    if (!(fabs(got - want) <= tolerance))
        check_failed(file, line, "%s is %.17g, not %.17g within %g", what, got, want, tolerance);
}

void check_contains(const char *file, int line, const char *text, const char *part, bool wanted)
{
    if ((strstr(text, part) != NULL) != wanted)
        check_failed(file, line, "'%s' is %s:\n%s", part, wanted ? "not in" : "in", text);
}

const char *formatted_in(char *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_list(buffer, FORMATTED_SIZE, format, arguments);
    va_end(arguments);
    return buffer;
}
