/* The colour of a thing, as a scene asks for it. term/palette.h says what a terminal shows. */
#ifndef BASE_COLOR_H
#define BASE_COLOR_H

#include <stdbool.h>
#include <stdint.h>

/* One of the inks below, or what color_of_rgb gives; in the picture, with a tone as well. */
typedef uint32_t Color;

/* The eight ANSI colours come first, in their usual order. */
enum {
    INK_BLACK,
    INK_RED,
    INK_GREEN,
    INK_YELLOW,
    INK_BLUE,
    INK_MAGENTA,
    INK_CYAN,
    INK_WHITE,
    INK_DEFAULT,  /* the terminal's own */
    INK_BY_SPEED, /* a ball's; the picture puts a colour in its place */
    INK_NONE,     /* the terminal's background */
};

enum { COLOR_RGB_BITS = 0xffffff, COLOR_IS_RGB = 0x1000000, COLOR_TONE_SHIFT = 25 };

/* The picture does not know its background, so it names a tone and leaves the mixing to
 * color_on. */
typedef enum {
    TONE_PLAIN, /* as the terminal's theme has it */
    TONE_RICH,  /* from our own palette, where there are 256 colours */
    TONE_MATTE, /* the same but quieter, so that balls stand out against it */
    TONE_VIVID, /* these two are the same for thin strokes, which need more contrast */
    TONE_QUIET,
    /* The rest change a colour that the scene gives as RGB too. */
    TONE_PALE,   /* a mark on something rich */
    TONE_WANING, /* vivid, but on its way to the background */
    TONE_FAINT,  /* these three are ever nearer to the background */
    TONE_FAINTER,
    TONE_FAINTEST,
} Tone;

static inline Color color_toned(Color color, Tone tone)
{
    return (color & (COLOR_IS_RGB | COLOR_RGB_BITS)) | (Color)tone << COLOR_TONE_SHIFT;
}

static inline Tone color_tone(Color color)
{
    return (Tone)(color >> COLOR_TONE_SHIFT);
}

/* `rgb` is 0xrrggbb. */
static inline Color color_of_rgb(uint32_t rgb)
{
    return COLOR_IS_RGB | (rgb & COLOR_RGB_BITS);
}

static inline bool color_is_rgb(Color color)
{
    return (color & COLOR_IS_RGB) != 0;
}

static inline uint32_t color_rgb(Color color)
{
    return color & COLOR_RGB_BITS;
}

/* 0 to 255; channel 0 is red, 1 green and 2 blue. */
static inline int rgb_channel(uint32_t rgb, int channel)
{
    return (int)(rgb >> (16 - 8 * channel) & 0xff);
}

/* Goes from `from` at a share of 0 to `to` at 1. */
static inline uint32_t rgb_mix(uint32_t from, uint32_t to, double share)
{
    uint32_t mixed = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int start = rgb_channel(from, channel);
        mixed = mixed << 8 | (uint32_t)(start + share * (rgb_channel(to, channel) - start) + 0.5);
    }
    return mixed;
}

/* The square of how far apart two are. */
int rgb_difference(uint32_t a, uint32_t b);

bool rgb_is_light(uint32_t rgb);

/* One of the eight ANSI inks, or INK_DEFAULT. */
Color color_nearest_ansi(Color color);

/* 0xrrggbb; the colour in its tone, so that it reads on this background. One that is neither dark
 * nor light gets colours that read on both. */
uint32_t color_on(Color color, uint32_t background);

#endif
