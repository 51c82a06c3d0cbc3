/* How shapes look where there is no grid: pixels and SVG both paint these fills. */
#ifndef RENDER_BACKEND_SMOOTH_H
#define RENDER_BACKEND_SMOOTH_H

#include "render/canvas.h"
#include "render/shapes/convex.h"

typedef struct {
    Vec2 cell;           /* pixels */
    double aspect;       /* the canvas's */
    uint32_t background; /* 0xrrggbb; colours are chosen to suit it */
    /* `convex` is in pixels, from the canvas's corner. `part` is the disc, line or quad that it
     * belongs to, of which it is the first fill, or else a `detail` on that. */
    void (*fill)(void *target, const Convex *convex, uint32_t rgb, const Shape *part, bool detail);
    void *target;
} Smoother;

/* A mark has no fills, for it is a word. */
void smooth_draw(const Smoother *smoother, const Shape *shape);

/* 0xrrggbb; that of a word's letters, or of the bar behind them if they are reversed. */
uint32_t smooth_word_color(const Cell *cell, uint32_t background);

#endif
