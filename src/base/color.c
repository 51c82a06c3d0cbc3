#include "base/color.h"

#include "base/scalar.h"

enum { LEAST_CHROMA = 32 }; /* channels that differ by less than this look grey */

typedef enum { GROUND_MIDDLE, GROUND_DARK, GROUND_LIGHT } Ground;

/* For solid shapes, which would glare in a terminal's pure colours. Black and white are greys where
 * they would be lost. */
/* clang-format off */
static const uint32_t RICH_TONES[][INK_DEFAULT + 1] = {
    /*                 black     red       green     yellow    blue      magenta   cyan      white     default */
    [GROUND_MIDDLE] = {0x626262, 0xff5f5f, 0x5fd75f, 0xffaf00, 0x5f87ff, 0xd75fd7, 0x00afd7, 0xa8a8a8, 0x8a8a8a},
    [GROUND_DARK] =    {0x6c6c6c, 0xff5f5f, 0x5fd75f, 0xffd700, 0x5f87ff, 0xff5fd7, 0x00d7ff, 0xeeeeee, 0xbcbcbc},
    [GROUND_LIGHT] =   {0x303030, 0xff005f, 0x00af5f, 0xffaf00, 0x005fd7, 0xaf00d7, 0x00afd7, 0x9e9e9e, 0x585858},
};

static const uint32_t MATTE_TONES[][INK_DEFAULT + 1] = {
    [GROUND_MIDDLE] = {0x585858, 0xaf5f5f, 0x5faf87, 0xd7af5f, 0x5f5faf, 0xaf87d7, 0x5f87af, 0xa8a8a8, 0x808080},
    [GROUND_DARK] =    {0x585858, 0xaf5f5f, 0x5faf87, 0xd7af5f, 0x5f5faf, 0xaf87d7, 0x5f87af, 0xd0d0d0, 0x8a8a8a},
    [GROUND_LIGHT] =   {0x444444, 0xd78787, 0x5faf87, 0xd7af5f, 0x8787d7, 0xaf87d7, 0x5f87af, 0xb2b2b2, 0x8a8a8a},
};

/* For strokes. Those for the middle have a contrast of about 3:1 or more on both black and white. */
static const uint32_t VIVID_TONES[][INK_DEFAULT + 1] = {
    [GROUND_MIDDLE] = {0x767676, 0xff005f, 0x00af00, 0xd78700, 0x0087ff, 0xd700d7, 0x0087af, 0x949494, 0x8a8a8a},
    [GROUND_DARK] =    {0x8a8a8a, 0xff5f5f, 0x5fff5f, 0xffd700, 0x5fafff, 0xff5fff, 0x00ffff, 0xffffff, 0xe4e4e4},
    [GROUND_LIGHT] =   {0x1c1c1c, 0xaf0000, 0x008700, 0xd75f00, 0x0000d7, 0xaf00af, 0x005f87, 0x626262, 0x303030},
};

static const uint32_t QUIET_TONES[][INK_DEFAULT + 1] = {
    [GROUND_MIDDLE] = {0x6c6c6c, 0xaf5f5f, 0x5f875f, 0xaf875f, 0x5f5fd7, 0x875faf, 0x008787, 0x949494, 0x808080},
    [GROUND_DARK] =    {0x6c6c6c, 0xd75f5f, 0x00d75f, 0xd7875f, 0x5f87ff, 0xaf5fff, 0x00afd7, 0xbcbcbc, 0x9e9e9e},
    [GROUND_LIGHT] =   {0x444444, 0x875f5f, 0x00875f, 0x875f00, 0x5f5faf, 0x875faf, 0x008787, 0x808080, 0x6c6c6c},
};
/* clang-format on */

/* By hue. Plain distance would turn navy black and pink white, and so hide them on one background
 * or the other. */
Color color_nearest_ansi(Color color)
{
    color = color_toned(color, TONE_PLAIN);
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

int rgb_difference(uint32_t a, uint32_t b)
{
    int sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int difference = rgb_channel(a, channel) - rgb_channel(b, channel);
        sum += difference * difference;
    }
    return sum;
}

/* 0 to 255, with the weights of BT.601. */
static double luma_of(uint32_t rgb)
{
    return 0.299 * rgb_channel(rgb, 0) + 0.587 * rgb_channel(rgb, 1) + 0.114 * rgb_channel(rgb, 2);
}

bool rgb_is_light(uint32_t rgb)
{
    return luma_of(rgb) >= 0x80;
}

static Ground ground_of(uint32_t background)
{
    if (rgb_is_light(background))
        return GROUND_LIGHT;
    return luma_of(background) < 0x48 ? GROUND_DARK : GROUND_MIDDLE;
}

static bool is_lost(uint32_t rgb, Ground ground)
{
    enum { TOO_NEAR = 48 * 48 };
    return (ground != GROUND_LIGHT && rgb_difference(rgb, 0) < TOO_NEAR) ||
           (ground != GROUND_DARK && rgb_difference(rgb, COLOR_RGB_BITS) < TOO_NEAR);
}

static const uint32_t *named_in(Tone tone, Ground ground)
{
    if (tone == TONE_VIVID || tone == TONE_WANING)
        return VIVID_TONES[ground];
    if (tone == TONE_QUIET)
        return QUIET_TONES[ground];
    return tone == TONE_MATTE ? MATTE_TONES[ground] : RICH_TONES[ground];
}

uint32_t color_on(Color color, uint32_t background)
{
    static const double FADES[] = {
        [TONE_WANING] = 0.35, [TONE_FAINT] = 0.25, [TONE_FAINTER] = 0.47, [TONE_FAINTEST] = 0.66};
    const Ground ground = ground_of(background);
    const Tone tone = color_tone(color);
    const uint32_t *named = named_in(tone, ground);
    const bool as_given = color_is_rgb(color) && !is_lost(color_rgb(color), ground);
    const uint32_t rgb = as_given ? color_rgb(color) : named[color_nearest_ansi(color)];
    if (tone != TONE_PALE)
        return rgb_mix(rgb, background, FADES[tone]);
    const bool is_white = rgb_difference(rgb, COLOR_RGB_BITS) < 3 * 64 * 64;
    return is_white ? rgb_mix(rgb, 0, 0.3) : rgb_mix(rgb, COLOR_RGB_BITS, 0.5);
}
