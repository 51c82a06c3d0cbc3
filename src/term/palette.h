/* Which of the terminal's colours stands for each of ours, so that all read on its background. */
#ifndef TERM_PALETTE_H
#define TERM_PALETTE_H

#include "render/canvas.h"
#include "term/traits.h"

enum {
    TERMINAL_FOREGROUND = -1,
    CUBE_COLORS = 256,
    DIRECT_COLORS = 1 << 24, /* the cube, and any other */
};

typedef struct {
    int index;     /* of the terminal's colour; or TERMINAL_FOREGROUND, or a Color of RGB */
    Weight weight; /* bold makes one of the first eight brighter, and dim darker */
} Shade;

/* How a cell is shown. Each colour is as the index of a Shade. */
typedef struct {
    Rune glyph;
    int foreground, background;
    Weight weight;
} Look;

/* 0xrrggbb; what a background of this theme is taken to be. */
uint32_t palette_background(Theme theme);

/* `colors` is how many the terminal has; fewer than eight count as none. */
Shade palette_shade(Color color, int colors, Theme theme);
Look palette_look(const Cell *cell, int colors, Theme theme);

#endif
