#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

Slice slice_of(const char *string)
{
    return (Slice){string, (int)strlen(string)};
}

bool slice_equals(Slice a, Slice b)
{
    return a.length == b.length && memcmp(a.bytes, b.bytes, (size_t)a.length) == 0;
}

void text_append(Text *text, Slice slice)
{
    if (text->failed)
        return;
    char *bytes = array_reserve(text->bytes, &text->capacity, text->length + slice.length + 1, 1);
    if (!bytes) {
        text->failed = true;
        return;
    }
    memcpy(bytes + text->length, slice.bytes, (size_t)slice.length);
    text->bytes = bytes;
    text->length += slice.length;
    bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string)
{
    text_append(text, slice_of(string));
}

void text_format(Text *text, const char *format, ...)
{
    char piece[128];
    va_list arguments;
    va_start(arguments, format);
    format_list(piece, sizeof piece, format, arguments);
    va_end(arguments);
    text_add(text, piece);
}

void text_free(Text *text)
{
    free(text->bytes);
    *text = (Text){0};
}

void format_list(char *buffer, size_t size, const char *format, va_list arguments)
{
    if (vsnprintf(buffer, size, format, arguments) < 0)
        buffer[0] = '\0';
}

void format_into(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_list(buffer, size, format, arguments);
    va_end(arguments);
}
