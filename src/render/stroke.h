/* Thin lines. Their places are in cells, and may lie anywhere. */
#ifndef RENDER_STROKE_H
#define RENDER_STROKE_H

#include "base/scalar.h"
#include "render/canvas.h"

/* In braille dots, or in ASCII glyphs that follow the slope. */
void stroke_line(const Pane *pane, Vec2 from, Vec2 to, Ink ink);

/* In braille dots, or in the characters of `pattern`, repeated. */
void stroke_pattern(const Pane *pane, Vec2 from, Vec2 to, const char *pattern, Ink ink);

typedef struct {
    Vec2 centre;
    Vec2 radius; /* in columns, and in rows */
} Ellipse;

/* Half the chord of an ellipse, `offset` from its centre along the axis of half-length `along`. */
static inline double half_chord(double offset, double along, double across)
{
    return across * sqrt(greater(1 - square(offset / along), 0));
}

/* In ASCII, from the angle `start` counter-clockwise through `sweep`. */
void stroke_arc(const Pane *pane, Ellipse ellipse, double start, double sweep, Ink ink);

/* Whether a line in this direction, in cells, is drawn with slashes or bars. */
bool stroke_is_steep(Vec2 direction);

/* The ASCII glyph for a thin line that passes through a cell: `direction` is in cells, and `depth`
 * says how far down the cell it passes, from 0 to 1. */
Rune stroke_glyph(Vec2 direction, double depth);
/* The depth that such a glyph stands for, or NAN if it is not that of a shallow line. */
double stroke_depth(Rune glyph);

#endif
