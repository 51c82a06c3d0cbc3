/* One block with the fixed Huffman codes. Flat shapes need little search for matches: a pixel
 * nearly always repeats the one before it, one near it in the row above, or a recent one like it.
 */
#include "term/pixels/deflate.h"

#include <string.h>

#include "base/array.h"
#include "base/scalar.h"

enum {
    PIXEL_BYTES = 4,
    LONGEST_MATCH = 256 / PIXEL_BYTES, /* these two are pixels */
    FARTHEST_MATCH = 32768 / PIXEL_BYTES,
    HASH_BITS = 8,
    WAYS = 8, /* places that are remembered for each hash */
    END_OF_BLOCK = 256,
    ADLER_PRIME = 65521,
};

typedef struct {
    Text *out;
    uint32_t held;
    int count;
} Bits;

/* The lowest bit first. */
static void put_bits(Bits *bits, int value, int count)
{
    bits->held |= (uint32_t)value << bits->count;
    for (bits->count += count; bits->count >= 8; bits->count -= 8, bits->held >>= 8) {
        const char byte = (char)(bits->held & 0xff);
        text_append(bits->out, (Slice){&byte, 1});
    }
}

/* The highest bit first. */
static void put_code(Bits *bits, int code, int count)
{
    int reversed = 0;
    for (int i = 0; i < count; i++)
        reversed = reversed << 1 | (code >> i & 1);
    put_bits(bits, reversed, count);
}

static void put_symbol(Bits *bits, int symbol)
{
    if (symbol < 144)
        put_code(bits, 0x30 + symbol, 8);
    else if (symbol < 256)
        put_code(bits, 0x190 + symbol - 144, 9);
    else if (symbol < 280)
        put_code(bits, symbol - 256, 7);
    else
        put_code(bits, 0xc0 + symbol - 280, 8);
}

/* Lengths and distances are like floating-point numbers: the code has the exponent and the leading
 * bits, and the lower ones follow it as they are. This counts those. */
static int extra_bits(int value, int leading)
{
    int extra = 0;
    while (value >> extra >> leading)
        extra++;
    return extra;
}

/* In bytes. */
static void put_match(Bits *bits, int length, int distance)
{
    int value = length - 3;
    int extra = extra_bits(value, 3);
    put_symbol(bits, 257 + 4 * extra + (value >> extra));
    put_bits(bits, value & ((1 << extra) - 1), extra);
    value = distance - 1;
    extra = extra_bits(value, 2);
    put_code(bits, 2 * extra + (value >> extra), 5);
    put_bits(bits, value & ((1 << extra) - 1), extra);
}

static int byte_of(uint32_t word, int index)
{
    return (int)(word >> (24 - 8 * index) & 0xff);
}

static uint32_t adler32(const uint32_t *pixels, int count)
{
    uint64_t sum = 1;
    uint64_t sum_of_sums = 0; /* it has room for 90 million pixels */
    for (int at = 0; at < count; at++) {
        for (int i = 0; i < PIXEL_BYTES; i++) {
            sum += (uint64_t)byte_of(pixels[at], i);
            sum_of_sums += sum;
        }
    }
    return (uint32_t)(sum_of_sums % ADLER_PRIME << 16 | sum % ADLER_PRIME);
}

static int match_length(const uint32_t *pixels, int count, int at, int distance)
{
    if (distance < 1 || distance > int_min(at, FARTHEST_MATCH))
        return 0;
    const int longest = int_min(count - at, LONGEST_MATCH);
    int length = 0;
    while (length < longest && pixels[at + length] == pixels[at + length - distance])
        length++;
    return length;
}

/* Of the pixel and the next. */
static int hash_at(const uint32_t *pixels, int count, int at)
{
    const uint32_t next = pixels[int_min(at + 1, count - 1)];
    return (int)((pixels[at] * 2654435761U + next) * 2654435761U >> (32 - HASH_BITS));
}

void deflate_pixels(const uint32_t *pixels, int width, int height, Text *out)
{
    const int count = width * height;
    int last_seen[1 << HASH_BITS][WAYS] = {0};
    Bits bits = {out, 0, 0};
    text_add(out, "\x78\x01");
    put_bits(&bits, 3, 3); /* the last block, with fixed codes */
    for (int at = 0; at < count;) {
        int *seen = last_seen[hash_at(pixels, count, at)];
        const int near[] = {1, width, width - 1, width + 1};
        int length = 0;
        int distance = 0;
        for (int i = 0; i < COUNT_OF(near) + WAYS && length < LONGEST_MATCH; i++) {
            const int tried = i < COUNT_OF(near) ? near[i] : at - seen[i - COUNT_OF(near)];
            const int found = match_length(pixels, count, at, tried);
            if (found > length) {
                length = found;
                distance = tried;
            }
        }
        memmove(seen + 1, seen, (WAYS - 1) * sizeof *seen);
        seen[0] = at;
        if (length > 0)
            put_match(&bits, PIXEL_BYTES * length, PIXEL_BYTES * distance);
        for (int i = 0; length == 0 && i < PIXEL_BYTES; i++)
            put_symbol(&bits, byte_of(pixels[at], i));
        at += int_max(length, 1);
    }
    put_symbol(&bits, END_OF_BLOCK);
    put_bits(&bits, 0, (8 - bits.count) % 8);
    const uint32_t checksum = adler32(pixels, count);
    for (int i = 0; i < 4; i++)
        put_bits(&bits, byte_of(checksum, i), 8);
}
