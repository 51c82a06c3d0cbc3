/* cmocka, and the few assertions that it lacks. */
#ifndef SUPPORT_CHECK_H
#define SUPPORT_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/array.h"
#include "base/text.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Fails the running test. Unlike fail_msg, it tells the compiler that it does not return. */
_Noreturn void check_failed(const char *file, int line, const char *format, ...) PRINTF_LIKE(3, 4);
#define require(condition, ...)                                                                    \
    ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, __VA_ARGS__))

void check_near(const char *file, int line, const char *what, double got, double want,
                double tolerance);
/* cmocka's own works in single precision. */
#define assert_near(got, want, tolerance) check_near(__FILE__, __LINE__, #got, got, want, tolerance)

void check_contains(const char *file, int line, const char *text, const char *part, bool wanted);
#define assert_contains(text, part) check_contains(__FILE__, __LINE__, text, part, true)
#define assert_lacks(text, part) check_contains(__FILE__, __LINE__, text, part, false)

/* A formatted string that lasts until the end of the enclosing block. */
enum { FORMATTED_SIZE = 4096 };
const char *formatted_in(char *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
#define formatted(...) formatted_in((char[FORMATTED_SIZE]){0}, __VA_ARGS__)

#endif
