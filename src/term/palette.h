/* Which of the terminal's colours stands for each of ours, so that all read on its background. */
#ifndef TERM_PALETTE_H
#define TERM_PALETTE_H

#include "render/canvas.h"
#include "term/theme.h"

enum {
    TERMINAL_FOREGROUND = -1,
    CUBE_COLORS = 256, /* a direct-colour terminal has more than this, and no cube */
};

typedef struct {
    int index;     /* of the terminal's colour, or TERMINAL_FOREGROUND */
    Weight weight; /* bold makes one of the first eight brighter, and dim darker */
} Shade;

/* How a cell is shown. Each colour is an index, or TERMINAL_FOREGROUND for the terminal's own. */
typedef struct {
    Rune glyph;
    int foreground, background;
    Weight weight;
} Look;

/* `colors` is how many the terminal has; fewer than eight count as none. */
Shade palette_shade(Color color, int colors, Theme theme);
Look palette_look(const Cell *cell, int colors, Theme theme);

#endif
