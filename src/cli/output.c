#include "cli/output.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

enum { LONGEST_MESSAGE = 5000 }; /* bytes; a whole path and a cause */

void output(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vprintf(format, arguments);
    va_end(arguments);
}

void output_bytes(Slice bytes)
{
    (void)fwrite(bytes.bytes, 1, (size_t)bytes.length, stdout);
}

bool output_is_broken(void)
{
    return ferror(stdout) != 0;
}

ExitCode output_finish(ExitCode code)
{
    if (fflush(stdout) == 0 && !output_is_broken())
        return code;
    return complain("cannot write to standard output: %s", strerror(errno));
}

ExitCode complain(const char *format, ...)
{
    char message[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    format_list(message, sizeof message, format, arguments);
    va_end(arguments);
    /* A file's name can hold control characters too. If this write fails, nobody can be told. */
    Text harmless = {0};
    utf8_append_harmless(&harmless, slice_of(message));
    (void)fprintf(stderr, "fallterm: %s\n",
                  harmless.failed ? "out of memory" : text_string(&harmless));
    text_free(&harmless);
    return EXIT_TROUBLE;
}

ExitCode complain_about(const char *file, const Error *error)
{
    if (error->line)
        return complain("%s:%d: %s", file, error->line, error->cause);
    return complain("%s: %s", file, error->cause);
}

ExitCode complain_of_option(const char *name, const Error *error)
{
    complain("--%s: %s", name, error->cause);
    return EXIT_USAGE;
}
