#include "scene/encoding.h"

#include <string.h>

#include "base/utf8.h"

static const Slice MARKS[] = {
    [ENCODING_UTF8_MARKED] = {"\xef\xbb\xbf", 3},
    [ENCODING_UTF16_LITTLE] = {"\xff\xfe", 2},
    [ENCODING_UTF16_BIG] = {"\xfe\xff", 2},
    [ENCODING_PLAIN] = {"", 0},
};

/* UTF-16 writes a rune from FIRST_PAIRED on as two units, each carrying ten bits. */
enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, TEN_BITS = 0x3ff, FIRST_PAIRED = 0x10000 };

static bool is_utf16(Encoding encoding)
{
    return encoding == ENCODING_UTF16_LITTLE || encoding == ENCODING_UTF16_BIG;
}

static Encoding detect(Slice bytes)
{
    for (Encoding encoding = 0; encoding < ENCODING_PLAIN; encoding++) {
        const Slice mark = MARKS[encoding];
        if (bytes.length >= mark.length &&
            memcmp(bytes.bytes, mark.bytes, (size_t)mark.length) == 0)
            return encoding;
    }
    return ENCODING_PLAIN;
}

static Rune unit_at(Slice bytes, int at, Encoding encoding)
{
    const int high = encoding == ENCODING_UTF16_LITTLE;
    return (Rune)(unsigned char)bytes.bytes[at + high] << 8 |
           (unsigned char)bytes.bytes[at + 1 - high];
}

static void decode_utf16(Slice bytes, Encoding encoding, Text *text)
{
    for (int at = 0; at < bytes.length; at += 2) {
        Rune rune = unit_at(bytes, at, encoding);
        const Rune next = at + 2 < bytes.length ? unit_at(bytes, at + 2, encoding) : 0;
        if (rune - HIGH_SURROGATE <= TEN_BITS && next - LOW_SURROGATE <= TEN_BITS) {
            rune = FIRST_PAIRED + ((rune & TEN_BITS) << 10 | (next & TEN_BITS));
            at += 2;
        }
        utf8_append(text, rune);
    }
}

bool encoding_decode(Slice bytes, Text *text, Encoding *encoding, Error *error)
{
    *encoding = detect(bytes);
    const Slice body = slice_between(bytes, MARKS[*encoding].length, bytes.length);
    if (!is_utf16(*encoding))
        text_append(text, body);
    else if (body.length % 2 == 0)
        decode_utf16(body, *encoding, text);
    else
        return FAIL(error, "this UTF-16 file ends in the middle of a character");
    return !text->failed || FAIL_MEMORY(error);
}

static void append_unit(Text *bytes, Rune unit, Encoding encoding)
{
    const int high = encoding == ENCODING_UTF16_LITTLE;
    char pair[2];
    pair[high] = (char)(unit >> 8);
    pair[1 - high] = (char)(unit & 0xff);
    text_append(bytes, (Slice){pair, 2});
}

void encoding_encode(Slice text, Encoding encoding, Text *bytes)
{
    text_append(bytes, MARKS[encoding]);
    if (!is_utf16(encoding)) {
        text_append(bytes, text);
        return;
    }
    while (text.length > 0) {
        Rune rune = utf8_take(&text);
        if (rune >= FIRST_PAIRED) {
            append_unit(bytes, HIGH_SURROGATE + ((rune - FIRST_PAIRED) >> 10), encoding);
            rune = LOW_SURROGATE + (rune & TEN_BITS);
        }
        append_unit(bytes, rune, encoding);
    }
}
