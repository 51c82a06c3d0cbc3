#include "term/traits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/color.h"

enum { MOST_NUMBERS = 32, LARGEST_CELL = 256 /* pixels */ };

/* The parts of a control sequence such as ESC [ ? 2026 ; 2 $ y. */
typedef struct {
    bool is_private; /* it has the question mark */
    long numbers[MOST_NUMBERS];
    int count;
    const char *ending;
} Sequence;

static Sequence sequence_of(const char *body)
{
    Sequence sequence = {.is_private = body[0] == '?'};
    sequence.ending = body + sequence.is_private;
    do {
        char *end = NULL;
        sequence.numbers[sequence.count] = strtol(sequence.ending + (sequence.count > 0), &end, 10);
        sequence.ending = end;
    } while (++sequence.count < MOST_NUMBERS && *sequence.ending == ';');
    return sequence;
}

/* "rgb:RRRR/GGGG/BBBB", with one to four digits each. */
static bool learn_background(Traits *traits, const char *body)
{
    char *end = strchr(body, ':');
    uint32_t rgb = 0;
    for (int channel = 0; channel < 3; channel++) {
        if (!end || *end != (channel == 0 ? ':' : '/'))
            return false;
        const char *digits = end + 1;
        const double number = (double)strtoul(digits, &end, 16);
        if (end == digits)
            return false;
        const double level = fmin(number / (pow(16, (double)(end - digits)) - 1), 1);
        rgb = rgb << 8 | (uint32_t)lround(255 * level);
    }
    const bool changed = traits->theme == THEME_UNKNOWN || traits->background != rgb;
    traits->theme = rgb_is_light(rgb) ? THEME_LIGHT : THEME_DARK;
    traits->background = rgb;
    return changed;
}

bool traits_learn_cell(Traits *traits, long width, long height)
{
    if (width < 2 || height < 2 || width > LARGEST_CELL || height > LARGEST_CELL ||
        2 * height < width || height > 4 * width ||
        (width == traits->cell_width && height == traits->cell_height))
        return false;
    traits->cell_width = (int)width;
    traits->cell_height = (int)height;
    return true;
}

static bool learn_sequence(Traits *traits, const Sequence *reply)
{
    enum { MODE_SET = 1, MODE_RESET = 2, HAS_SIXEL = 4 };
    const long *numbers = reply->numbers;
    if (strcmp(reply->ending, "t") == 0 && numbers[0] == 6)
        return traits_learn_cell(traits, numbers[2], numbers[1]);
    if (strcmp(reply->ending, "$y") == 0 && reply->is_private && numbers[0] == 2026)
        traits->synchronizes = numbers[1] == MODE_SET || numbers[1] == MODE_RESET;
    if (strcmp(reply->ending, "c") == 0 && reply->is_private) {
        for (int i = 1; i < reply->count; i++) /* the first is the terminal's class */
            traits->sixel |= numbers[i] == HAS_SIXEL;
        traits->told_attributes = true;
    }
    if (strcmp(reply->ending, "R") == 0)
        return traits->wide_blocks = numbers[1] > 2;
    return false;
}

bool traits_learn(Traits *traits, Slice reply)
{
    char text[128];
    format_into(text, sizeof text, "%.*s", reply.length, reply.bytes);
    if (strncmp(text, "\x1b]11;", 5) == 0)
        return learn_background(traits, text);
    traits->kitty |= strcmp(text, "\x1b_Gi=31;OK") == 0;
    if (strncmp(text, "\x1b[", 2) != 0)
        return false;
    const Sequence sequence = sequence_of(text + 2);
    return learn_sequence(traits, &sequence);
}
