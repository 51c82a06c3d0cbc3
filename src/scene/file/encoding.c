#include "scene/file/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>

static const struct {
    Slice mark;
    const char *name; /* for iconv; NULL if the bytes stay as they are */
} ENCODINGS[] = {
    [ENCODING_UTF8_MARKED] = {{"\xef\xbb\xbf", 3}, NULL},
    [ENCODING_UTF16_LITTLE] = {{"\xff\xfe", 2}, "UTF-16LE"},
    [ENCODING_UTF16_BIG] = {{"\xfe\xff", 2}, "UTF-16BE"},
    [ENCODING_PLAIN] = {{"", 0}, NULL},
};

static Encoding marked_as(Slice bytes)
{
    for (Encoding encoding = 0; encoding < ENCODING_PLAIN; encoding++) {
        const Slice mark = ENCODINGS[encoding].mark;
        if (bytes.length >= mark.length &&
            memcmp(bytes.bytes, mark.bytes, (size_t)mark.length) == 0)
            return encoding;
    }
    return ENCODING_PLAIN;
}

/* Appends to `out`, and leaves in `in` what it could not convert. Returns 0, or the errno. */
static int convert(Slice *in, const char *from, const char *to, Text *out)
{
    if (!from || !to) {
        text_append(out, *in);
        return 0;
    }
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return ENOTSUP;
    char *next = NULL; /* iconv only reads through it, but is not declared so */
    memcpy(&next, &in->bytes, sizeof next);
    size_t left = (size_t)in->length;
    int failure = E2BIG;
    while (failure == E2BIG) {
        char chunk[4096];
        char *end = chunk;
        size_t spare = sizeof chunk;
        failure = iconv(converter, &next, &left, &end, &spare) == (size_t)-1 ? errno : 0;
        text_append(out, (Slice){chunk, (int)(end - chunk)});
    }
    iconv_close(converter);
    *in = (Slice){next, (int)left};
    return failure;
}

bool encoding_decode(Slice bytes, Text *text, Encoding *encoding, Error *error)
{
    *encoding = marked_as(bytes);
    Slice body = slice_between(bytes, ENCODINGS[*encoding].mark.length, bytes.length);
    int failure = convert(&body, ENCODINGS[*encoding].name, "UTF-8", text);
    while (failure && failure != ENOTSUP && body.length >= 2) { /* half of a surrogate pair */
        text_add(text, "\xef\xbf\xbd");
        body = slice_between(body, 2, body.length);
        failure = convert(&body, ENCODINGS[*encoding].name, "UTF-8", text);
    }
    if (failure == ENOTSUP)
        return FAIL(error, "this system cannot read UTF-16; save the file as UTF-8");
    if (failure)
        return FAIL(error, "this UTF-16 file is cut off in the middle of a character");
    return !text->failed || FAIL_MEMORY(error);
}

void encoding_encode(Slice text, Encoding encoding, Text *bytes)
{
    text_append(bytes, ENCODINGS[encoding].mark);
    if (convert(&text, "UTF-8", ENCODINGS[encoding].name, bytes) != 0)
        bytes->failed = true;
}
