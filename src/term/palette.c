#include "term/palette.h"

#include "base/scalar.h"

enum {
    CUBE_COLORS = 256,
    LEAST_CHROMA = 32, /* channels that differ by less than this look grey */
};

/* Tones from the colour cube, which themes leave alone, with a contrast of at least 3:1 on both
 * black and white. The usual red and magenta have that already. */
static const int MID_TONES[INK_DEFAULT] = {
    [INK_GREEN] = 28,
    [INK_YELLOW] = 136,
    [INK_BLUE] = 33,
    [INK_CYAN] = 30,
};

static bool is_too_pale(Color color, Theme theme)
{
    return theme != THEME_DARK && (color == INK_GREEN || color == INK_YELLOW || color == INK_CYAN);
}

static bool is_too_dark(Color color, Theme theme)
{
    return theme != THEME_LIGHT && color == INK_BLUE;
}

/* By hue. Plain distance would turn navy black and pink white, and so hide them on one background
 * or the other. */
Color palette_nearest_ansi(Color color)
{
    if (!color_is_rgb(color))
        return color < INK_DEFAULT ? color : INK_DEFAULT;
    const int red = rgb_channel(color, 0);
    const int green = rgb_channel(color, 1);
    const int blue = rgb_channel(color, 2);
    const int most = int_max(red, int_max(green, blue));
    const int least = int_min(red, int_min(green, blue));
    const int middle = (most + least) / 2;
    if (most - least < LEAST_CHROMA)
        return middle > 0x7f ? INK_WHITE : INK_BLACK;
    /* ANSI numbers its colours with one bit for each primary. */
    return (Color)((red > middle) * INK_RED + (green > middle) * INK_GREEN +
                   (blue > middle) * INK_BLUE);
}

Shade palette_shade(Color color, int colors, Theme theme)
{
    color = palette_nearest_ansi(color);
    if (color == INK_DEFAULT || (color == INK_BLACK && theme != THEME_LIGHT) ||
        (color == INK_WHITE && theme != THEME_DARK))
        return (Shade){TERMINAL_FOREGROUND, WEIGHT_NORMAL};
    /* A direct-colour terminal has more than this, and no cube. */
    if (colors == CUBE_COLORS && (is_too_pale(color, theme) || is_too_dark(color, theme)))
        return (Shade){MID_TONES[color], WEIGHT_NORMAL};
    if (is_too_dark(color, theme))
        return (Shade){(int)color, WEIGHT_BOLD};
    const bool darken = theme == THEME_LIGHT && is_too_pale(color, theme);
    return (Shade){(int)color, darken ? WEIGHT_DIM : WEIGHT_NORMAL};
}
