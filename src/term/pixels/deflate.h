/* Pixels in zlib's format (RFC 1950 and 1951), which kitty's protocol takes. */
#ifndef TERM_PIXELS_DEFLATE_H
#define TERM_PIXELS_DEFLATE_H

#include <stdint.h>

#include "base/text.h"

/* Appends the pixels, each 0xrrggbbaa, as four bytes in that order. */
void deflate_pixels(const uint32_t *pixels, int width, int height, Text *out);

#endif
