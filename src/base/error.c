#include "base/error.h"

void error_set(Error *error, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_list(error->cause, sizeof error->cause, format, arguments);
    va_end(arguments);
    error->line = line;
}
