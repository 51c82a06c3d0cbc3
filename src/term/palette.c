#include "term/palette.h"

#include "base/scalar.h"

enum {
    FIRST_BRIGHT = 8,
    FIRST_IN_CUBE = 16,
    FIRST_GREY = 232,
    GREYS = 24,
};

/* Tones from the colour cube, which themes leave alone, with a contrast of at least 3:1 on both
 * black and white. The usual red and magenta have that already. */
static const int MID_TONES[INK_DEFAULT] = {
    [INK_GREEN] = 28,
    [INK_YELLOW] = 136,
    [INK_BLUE] = 33,
    [INK_CYAN] = 30,
};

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
    if (rgb_difference(rgb, 0x010101U * (uint32_t)(8 + 10 * grey)) < rgb_difference(rgb, nearest))
        return FIRST_GREY + grey;
    return FIRST_IN_CUBE + index;
}

uint32_t palette_background(Theme theme)
{
    return BACKGROUNDS[theme];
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

/* Whether it is to be shown just as the scene gives it, which the cube cannot do. */
static bool needs_direct_color(Color color, Theme theme)
{
    bool in_cube = true;
    for (int channel = 0; channel < 3; channel++) {
        const int value = rgb_channel(color, channel);
        in_cube &= value == 0 || (value >= 95 && value % 40 == 15);
    }
    return color_is_rgb(color) && color_tone(color) < TONE_PALE && !in_cube &&
           (theme == THEME_UNKNOWN || color_on(color, BACKGROUNDS[theme]) == color_rgb(color));
}

Shade palette_shade(Color color, int colors, Theme theme)
{
    if (colors == DIRECT_COLORS && needs_direct_color(color, theme))
        return (Shade){(int)color_of_rgb(color), WEIGHT_NORMAL};
    if (colors == DIRECT_COLORS)
        colors = CUBE_COLORS;
    if (colors == CUBE_COLORS && (color_is_rgb(color) || color_tone(color) != TONE_PLAIN))
        return (Shade){nearest_in_cube(color_on(color, BACKGROUNDS[theme])), WEIGHT_NORMAL};
    const Color named = color_nearest_ansi(color);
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
        colors < CUBE_COLORS && block.glyph == FULL_BLOCK && color_tone(block.color) == TONE_PALE;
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
    /* Bold makes the first eight brighter, and so the pale ones paler still. */
    const bool pales = cell->weight == WEIGHT_BOLD && is_too_pale((Color)shade.index, theme);
    const bool own_weight =
        (shade.weight == WEIGHT_NORMAL && !pales) || cell->weight == WEIGHT_REVERSE;
    return (Look){cell->glyph, shade.index, TERMINAL_FOREGROUND,
                  own_weight ? (Weight)cell->weight : shade.weight};
}
