#include "scene/rgb.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/scalar.h"

enum {
    RGB_DIGITS = 6,
    FULL = 0xff,
    LEAST_CHROMA = 32, /* channels that differ by less than this look grey */
};

bool rgb_read(Slice text, Rgb *rgb)
{
    if (text.length != 1 + RGB_DIGITS || text.bytes[0] != '#')
        return false;
    char digits[RGB_DIGITS + 1] = "";
    for (int i = 0; i < RGB_DIGITS; i++) {
        digits[i] = text.bytes[1 + i];
        if (!isxdigit((unsigned char)digits[i]))
            return false;
    }
    *rgb = (Rgb)strtoul(digits, NULL, 16);
    return true;
}

void rgb_write(Rgb rgb, Text *text)
{
    char written[sizeof "#rrggbb"];
    format_into(written, sizeof written, "#%06lx", (unsigned long)rgb);
    text_add(text, written);
}

/* By hue. Plain distance would turn navy black and pink white, and so hide them on one background
 * or the other. */
Color rgb_nearest(Rgb rgb)
{
    const int red = (int)(rgb >> 16 & FULL);
    const int green = (int)(rgb >> 8 & FULL);
    const int blue = (int)(rgb & FULL);
    const int most = int_max(red, int_max(green, blue));
    const int least = int_min(red, int_min(green, blue));
    const int middle = (most + least) / 2;
    if (most - least < LEAST_CHROMA)
        return middle > FULL / 2 ? INK_WHITE : INK_BLACK;
    /* ANSI numbers its colours with one bit for each primary. */
    return (Color)((red > middle) * INK_RED + (green > middle) * INK_GREEN +
                   (blue > middle) * INK_BLUE);
}
