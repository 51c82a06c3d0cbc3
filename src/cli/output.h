/* Standard output, messages and exit codes. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "base/error.h"

typedef enum { EXIT_OK, EXIT_TROUBLE, EXIT_USAGE } ExitCode;

/* A failed write is remembered by the stream, and output_finish reports it. */
void output(const char *format, ...) PRINTF_LIKE(1, 2);
void output_bytes(Slice bytes);
bool output_is_broken(void);
/* Flushes. Returns `code`, or EXIT_TROUBLE if any write has failed. */
ExitCode output_finish(ExitCode code);

/* "fallterm: ..." on standard error. Returns EXIT_TROUBLE. */
ExitCode complain(const char *format, ...) PRINTF_LIKE(1, 2);
/* "fallterm: FILE:LINE: cause" */
ExitCode complain_about(const char *file, const Error *error);

/* The same for an option that does not suit the scene. Returns EXIT_USAGE. */
ExitCode complain_of_option(const char *name, const Error *error);

#endif
