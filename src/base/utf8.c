#include "base/utf8.h"

#include <string.h>
#include <wchar.h>

enum { LAST_RUNE = 0x10ffff };

/* By the length of a sequence: the smallest rune that needs it, and the marks on its first byte. */
static const Rune SMALLEST[UTF8_LONGEST + 1] = {0, 0, 0x80, 0x800, 0x10000};
static const Rune LEAD[UTF8_LONGEST + 1] = {0, 0, 0xc0, 0xe0, 0xf0};

static int sequence_length(Rune first)
{
    int length = UTF8_LONGEST;
    while (length > 1 && first < LEAD[length])
        length--;
    return length;
}

Rune utf8_take(Slice *rest)
{
    const unsigned char *bytes = (const unsigned char *)rest->bytes;
    const int length = sequence_length(bytes[0]);
    Rune rune = bytes[0] - LEAD[length];
    int read = 1;
    for (; read < length && read < rest->length && (bytes[read] & 0xc0) == 0x80; read++)
        rune = rune << 6 | (bytes[read] & 0x3fU);
    const bool valid = read == length && rune >= SMALLEST[length] && rune <= LAST_RUNE;
    *rest = slice_between(*rest, valid ? length : 1, rest->length);
    return valid ? rune : bytes[0];
}

int utf8_encode(Rune rune, char bytes[UTF8_LONGEST])
{
    int length = UTF8_LONGEST;
    while (rune < SMALLEST[length])
        length--;
    for (int i = length - 1; i > 0; i--, rune >>= 6)
        bytes[i] = (char)(0x80 | (rune & 0x3f));
    bytes[0] = (char)(LEAD[length] | rune);
    return length;
}

void utf8_append(Text *text, Rune rune)
{
    char bytes[UTF8_LONGEST];
    text_append(text, (Slice){bytes, utf8_encode(rune, bytes)});
}

int rune_width(Rune rune)
{
    const int width = rune < 0x80 ? 1 : wcwidth((wchar_t)rune);
    return width < 0 ? 1 : width;
}

int utf8_width(Slice slice)
{
    int width = 0;
    while (slice.length > 0)
        width += rune_width(rune_harmless(utf8_take(&slice)));
    return width;
}

static bool between(Rune rune, Rune first, Rune last)
{
    return rune >= first && rune <= last;
}

/* Tabs, no-break and typographic spaces, and the byte-order mark that joining two files leaves. */
bool rune_is_space(Rune rune)
{
    return rune == ' ' || rune == '\t' || rune == '\f' || rune == '\v' || rune == 0xa0 ||
           between(rune, 0x2000, 0x200b) || rune == 0x202f || rune == 0x3000 || rune == 0xfeff;
}

bool rune_ends_line(Rune rune)
{
    return rune == '\n' || rune == '\r' || rune == '\v' || rune == 0x85 ||
           between(rune, 0x2028, 0x2029);
}

bool rune_is_direction_mark(Rune rune)
{
    return rune == 0x61c || between(rune, 0x200e, 0x200f) || between(rune, 0x202a, 0x202e) ||
           between(rune, 0x2066, 0x2069);
}

bool utf8_take_plain(Slice *rest, Rune *rune)
{
    while (rest->length > 0) {
        *rune = utf8_take(rest);
        if (between(*rune, 0x2010, 0x2014) || *rune == 0x2212)
            *rune = '-';
        if (!rune_is_direction_mark(*rune))
            return true;
    }
    return false;
}

Rune rune_harmless(Rune rune)
{
    if (rune_is_space(rune))
        return ' ';
    const bool control = rune < ' ' || between(rune, 0x7f, 0x9f);
    const bool reorders = rune_ends_line(rune) || rune_is_direction_mark(rune);
    const bool surrogate = between(rune, 0xd800, 0xdfff);
    return control || reorders || surrogate ? '?' : rune;
}

void utf8_append_harmless(Text *text, Slice slice)
{
    while (slice.length > 0) {
        const Rune rune = utf8_take(&slice);
        if (!rune_is_direction_mark(rune))
            utf8_append(text, rune_harmless(rune));
    }
}

Excerpt excerpt_of(Slice slice, int most_characters)
{
    static const char MORE[] = "...";
    Excerpt excerpt = {""};
    const int room = (int)(sizeof excerpt.text - sizeof MORE) - UTF8_LONGEST;
    int length = 0;
    for (int i = 0; i < most_characters && slice.length > 0 && length <= room; i++)
        length += utf8_encode(rune_harmless(utf8_take(&slice)), excerpt.text + length);
    if (slice.length > 0)
        memcpy(excerpt.text + length, MORE, sizeof MORE);
    return excerpt;
}
