/* Strings: growing ones, and formatting into fixed ones. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __GNUC__
#define PRINTF_LIKE(format_at, arguments_at)                                                       \
    __attribute__((format(printf, format_at, arguments_at)))
#else
#define PRINTF_LIKE(format_at, arguments_at)
#endif

/* Bytes that belong to someone else. They may include NULs. */
typedef struct {
    const char *bytes;
    int length;
} Slice;

/* All zeros is empty. Once an append runs out of memory, `failed` stays set and later appends do
 * nothing, so one check at the end covers them all. */
typedef struct {
    char *bytes;
    int length, capacity;
    bool failed;
} Text;

Slice slice_of(const char *string);
bool slice_equals(Slice a, Slice b);

static inline Slice slice_between(Slice whole, int from, int to)
{
    return (Slice){whole.bytes + from, to - from};
}

/* Never NULL, and always followed by a NUL. */
static inline const char *text_string(const Text *text)
{
    return text->bytes ? text->bytes : "";
}

static inline Slice text_slice(const Text *text)
{
    return (Slice){text_string(text), text->length};
}

void text_append(Text *text, Slice slice);
void text_add(Text *text, const char *string);
/* For a short piece: more than 127 bytes are cut off. */
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_free(Text *text);

/* Like snprintf, for strings that may be cut short. */
void format_into(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
void format_list(char *buffer, size_t size, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

#endif
