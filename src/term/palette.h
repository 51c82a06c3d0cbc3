/* Which of the terminal's colours stands for each of ours, so that all read on its background. */
#ifndef TERM_PALETTE_H
#define TERM_PALETTE_H

#include "render/canvas.h"
#include "term/theme.h"

enum { TERMINAL_FOREGROUND = -1 };

typedef struct {
    int index;     /* of the terminal's colour, or TERMINAL_FOREGROUND */
    Weight weight; /* bold makes one of the first eight brighter, and dim darker */
} Shade;

/* The one of the eight ANSI colours that looks most like it, or else INK_DEFAULT. */
Color palette_nearest_ansi(Color color);

/* `colors` is how many the terminal has, eight or more. */
Shade palette_shade(Color color, int colors, Theme theme);

#endif
