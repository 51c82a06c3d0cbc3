#include "term/palette.h"

#include "base/scalar.h"

enum {
    FIRST_BRIGHT = 8,
    FIRST_IN_CUBE = 16,
    FIRST_GREY = 232,
    GREYS = 24,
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

/* For solid shapes, which would glare in a terminal's pure colours. Black and white are greys where
 * they would be lost. */
/* clang-format off */
static const uint32_t RICH_TONES[][INK_DEFAULT + 1] = {
    /*                 black     red       green     yellow    blue      magenta   cyan      white     default */
    [THEME_UNKNOWN] = {0x626262, 0xff5f5f, 0x5fd75f, 0xffaf00, 0x5f87ff, 0xd75fd7, 0x00afd7, 0xa8a8a8, 0x8a8a8a},
    [THEME_DARK] =    {0x6c6c6c, 0xff5f5f, 0x5fd75f, 0xffd700, 0x5f87ff, 0xff5fd7, 0x00d7ff, 0xeeeeee, 0xbcbcbc},
    [THEME_LIGHT] =   {0x303030, 0xff005f, 0x00af5f, 0xffaf00, 0x005fd7, 0xaf00d7, 0x00afd7, 0x9e9e9e, 0x585858},
};

static const uint32_t MATTE_TONES[][INK_DEFAULT + 1] = {
    [THEME_UNKNOWN] = {0x585858, 0xaf5f5f, 0x5faf87, 0xd7af5f, 0x5f5faf, 0xaf87d7, 0x5f87af, 0xa8a8a8, 0x808080},
    [THEME_DARK] =    {0x585858, 0xaf5f5f, 0x5faf87, 0xd7af5f, 0x5f5faf, 0xaf87d7, 0x5f87af, 0xd0d0d0, 0x8a8a8a},
    [THEME_LIGHT] =   {0x444444, 0xd78787, 0x5faf87, 0xd7af5f, 0x8787d7, 0xaf87d7, 0x5f87af, 0xb2b2b2, 0x8a8a8a},
};
/* clang-format on */

static const uint32_t BACKGROUNDS[] = {
    [THEME_UNKNOWN] = 0x505050, [THEME_DARK] = 0x101010, [THEME_LIGHT] = 0xffffff};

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
static Color nearest_ansi(Color color)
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

static int rgb_distance(uint32_t a, uint32_t b)
{
    int sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int difference = rgb_channel(a, channel) - rgb_channel(b, channel);
        sum += difference * difference;
    }
    return sum;
}

/* The cube's levels are 0 and then 95 to 255 by 40; the greys run from 8 to 238 by 10. */
static int nearest_in_cube(uint32_t rgb)
{
    uint32_t nearest = 0;
    int index = 0;
    int sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int value = rgb_channel(rgb, channel);
        const int level = value < 48 ? 0 : int_max((value - 35) / 40, 1);
        nearest = nearest << 8 | (uint32_t)(level > 0 ? 55 + 40 * level : 0);
        index = 6 * index + level;
        sum += value;
    }
    const int grey = int_clamp((sum / 3 - 3) / 10, 0, GREYS - 1);
    if (rgb_distance(rgb, 0x010101U * (uint32_t)(8 + 10 * grey)) < rgb_distance(rgb, nearest))
        return FIRST_GREY + grey;
    return FIRST_IN_CUBE + index;
}

/* Whether a colour would be lost on the background, or on either if that is not known. */
static bool is_lost(uint32_t rgb, Theme theme)
{
    enum { TOO_NEAR = 48 * 48 };
    return (theme != THEME_LIGHT && rgb_distance(rgb, 0) < TOO_NEAR) ||
           (theme != THEME_DARK && rgb_distance(rgb, COLOR_RGB_BITS) < TOO_NEAR);
}

static int cube_index(Color color, Theme theme)
{
    static const double FADES[] = {
        [TONE_FAINT] = 0.25, [TONE_FAINTER] = 0.47, [TONE_FAINTEST] = 0.66};
    const Color plain = color_toned(color, TONE_PLAIN);
    const uint32_t *named =
        color_tone(color) == TONE_MATTE ? MATTE_TONES[theme] : RICH_TONES[theme];
    const bool as_given = color_is_rgb(plain) && !is_lost(color_rgb(plain), theme);
    const uint32_t rgb = as_given ? color_rgb(plain) : named[nearest_ansi(plain)];
    if (color_tone(color) != TONE_PALE)
        return nearest_in_cube(rgb_mix(rgb, BACKGROUNDS[theme], FADES[color_tone(color)]));
    const int pale = nearest_in_cube(rgb_mix(rgb, COLOR_RGB_BITS, 0.5));
    const bool is_white = rgb_distance(rgb, COLOR_RGB_BITS) < 3 * 64 * 64;
    return is_white ? nearest_in_cube(rgb_mix(rgb, 0, 0.3)) : pale;
}

/* One of the eight, or a stand-in if it would be hard to see. */
static Shade ansi_shade(Color color, int colors, Theme theme)
{
    if (color == INK_DEFAULT || (color == INK_BLACK && theme != THEME_LIGHT) ||
        (color == INK_WHITE && theme != THEME_DARK))
        return (Shade){TERMINAL_FOREGROUND, WEIGHT_NORMAL};
    if (colors == CUBE_COLORS && (is_too_pale(color, theme) || is_too_dark(color, theme)))
        return (Shade){MID_TONES[color], WEIGHT_NORMAL};
    /* The usual ones can be read there, but a ball of thin strokes in them is easily missed. */
    if (colors == CUBE_COLORS && theme == THEME_DARK && (color == INK_RED || color == INK_MAGENTA))
        return (Shade){FIRST_BRIGHT + (int)color, WEIGHT_NORMAL};
    if (is_too_dark(color, theme))
        return (Shade){(int)color, WEIGHT_BOLD};
    const bool darken = theme == THEME_LIGHT && is_too_pale(color, theme);
    return (Shade){(int)color, darken ? WEIGHT_DIM : WEIGHT_NORMAL};
}

Shade palette_shade(Color color, int colors, Theme theme)
{
    if (colors == CUBE_COLORS && (color_is_rgb(color) || color_tone(color) != TONE_PLAIN))
        return (Shade){cube_index(color, theme), WEIGHT_NORMAL};
    const Color named = nearest_ansi(color_toned(color, TONE_PLAIN));
    Shade shade = ansi_shade(colors < INK_DEFAULT ? INK_DEFAULT : named, colors, theme);
    if (color_tone(color) >= TONE_FAINTER)
        shade.weight = WEIGHT_DIM;
    return shade;
}

/* Reverse video puts a colour behind a glyph of the terminal's own background. A full cell is a
 * reversed blank, since the full block of many fonts leaves seams. Bold and dim do not work on a
 * reversed cell everywhere, so only the walls, which would glare without, keep them. */
static Look block_look(Block block, int colors, Theme theme)
{
    const Color color = block.color == INK_NONE ? block.paper : block.color;
    const Shade shade = palette_shade(color, colors, theme);
    Look look = {block.glyph, shade.index, TERMINAL_FOREGROUND, WEIGHT_NORMAL};
    if (color_tone(block.color) == TONE_FAINTEST && shade.weight == WEIGHT_DIM)
        look.weight = WEIGHT_DIM;
    else if (block.color == INK_NONE || block.glyph == FULL_BLOCK)
        look.weight = WEIGHT_REVERSE;
    if (look.weight == WEIGHT_REVERSE && look.glyph == FULL_BLOCK)
        look.glyph = ' ';
    return look;
}

static Look solid_look(Block block, int colors, Theme theme)
{
    const bool is_hole =
        colors != CUBE_COLORS && block.glyph == FULL_BLOCK && color_tone(block.color) == TONE_PALE;
    if (block.glyph == ' ' || is_hole)
        return (Look){' ', TERMINAL_FOREGROUND, TERMINAL_FOREGROUND, WEIGHT_NORMAL};
    if (block.color == INK_NONE || block.paper == INK_NONE)
        return block_look(block, colors, theme);
    const int front = palette_shade(block.color, colors, theme).index;
    const int back = palette_shade(block.paper, colors, theme).index;
    /* The terminal's own foreground gets behind a glyph only in reverse. And a ball costs fewer
     * bytes if its spot is always the background. */
    if (front != back && (back == TERMINAL_FOREGROUND || color_tone(block.color) == TONE_PALE))
        return (Look){block.glyph, back, front, WEIGHT_REVERSE};
    if (front != back)
        return (Look){block.glyph, front, back, WEIGHT_NORMAL};
    /* With too few colours to tell them apart, a pale mark is a hole, and other things merge. */
    if (color_tone(block.color) == TONE_PALE)
        block.color = INK_NONE;
    else if (color_tone(block.paper) == TONE_PALE)
        block.paper = INK_NONE;
    else
        block.glyph = FULL_BLOCK;
    return block_look(block, colors, theme);
}

Look palette_look(const Cell *cell, int colors, Theme theme)
{
    if (cell->solid)
        return solid_look((Block){cell->glyph, cell->color, cell->paper}, colors, theme);
    const Shade shade = palette_shade(cell->color, colors, theme);
    const bool own_weight = shade.weight == WEIGHT_NORMAL || cell->weight == WEIGHT_REVERSE;
    return (Look){cell->glyph, shade.index, TERMINAL_FOREGROUND,
                  own_weight ? (Weight)cell->weight : shade.weight};
}
