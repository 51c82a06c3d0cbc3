/* The cause of a failure, for whoever will tell the user. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "base/text.h"

typedef struct {
    int line; /* of the scene file, from 1; or 0 */
    char cause[512];
} Error;

void error_set(Error *error, int line, const char *format, ...) PRINTF_LIKE(3, 4);

/* For `return FAIL(error, ...)` in a function that returns whether it succeeded. */
#define FAIL_AT(error, line, ...) (error_set(error, line, __VA_ARGS__), false)
#define FAIL(error, ...) FAIL_AT(error, 0, __VA_ARGS__)
#define FAIL_MEMORY(error) FAIL(error, "out of memory")

#endif
