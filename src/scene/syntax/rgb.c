#include "scene/syntax/rgb.h"

#include <ctype.h>
#include <stdlib.h>

enum { RGB_DIGITS = 6 };

bool rgb_read(Slice text, Color *color)
{
    if (text.length != 1 + RGB_DIGITS || text.bytes[0] != '#')
        return false;
    char digits[RGB_DIGITS + 1] = "";
    for (int i = 0; i < RGB_DIGITS; i++) {
        digits[i] = text.bytes[1 + i];
        if (!isxdigit((unsigned char)digits[i]))
            return false;
    }
    *color = color_of_rgb((uint32_t)strtoul(digits, NULL, 16));
    return true;
}

void rgb_write(Color color, Text *text)
{
    char written[sizeof "#rrggbb"];
    format_into(written, sizeof written, "#%06lx", (unsigned long)color_rgb(color));
    text_add(text, written);
}
